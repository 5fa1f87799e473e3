"""The cards as the preview shows them: the last good look of each, and what is wrong."""

import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from pnp.build.cache.fingerprints import Fingerprint, Inputs
from pnp.build.cache.memory import LaidOutCard, memory_folder, recipe
from pnp.build.cache.source import ReadSource, read_source
from pnp.build.laid_out_cards import LaidOutCards
from pnp.build.other_problems import other_problems
from pnp.errors import Place, PnpError, Problem, problem_of
from pnp.game import Game, with_rules
from pnp.printing.inspection import safe_margin
from pnp.render.stamp import Stamp
from pnp.source.model import Card, Project
from pnp.source.request import Request
from pnp.watch.marks import Look, Marks, differences
from pnp.watch.statistics import deck_statistics


def preview_folder(request: Request) -> Path:
    """In the cache, for the marks and the pictures of one game."""
    source = Path(request.game)
    named = replace(request, game=str(source.resolve()) if source.exists() else request.game)
    return memory_folder(Path("preview", recipe(replace(named, trust=False))))


class Gallery:
    def __init__(self, request: Request) -> None:
        self._request = request
        self._faces: Mapping[str, LaidOutCard] = {}
        self._source: ReadSource | None = None
        self._game: Game | None = None
        self._last_save: dict[str, list[str]] = {"changed": [], "removed": []}
        self.marks = Marks(preview_folder(request))
        self.looks: dict[str, Look] = {}
        self.problems: Sequence[Problem] = ()
        self.files: Mapping[Path, Fingerprint] = {}

    @property
    def project(self) -> Project | None:
        return self._game.project if self._game else None

    @property
    def is_broken(self) -> bool:
        return any(problem.severity == "error" for problem in self.problems)

    def refresh(self) -> None:
        """Read the source again. Whatever is wrong with it goes into `problems`."""
        problems: list[Problem] = []
        try:
            problems += self._read()  # those found before a failure are kept
        except PnpError as error:
            problems += error.problems
        except OSError as error:
            problems.append(problem_of(error))
        except Exception as error:  # a fault of pnp's or of a project's Python must not end it
            problems.append(Problem(f"the cards could not be drawn: {error!r}"))
        self.problems = list(dict.fromkeys(problems))
        if not self.marks.before and not self.is_broken:
            self.clear_marks()

    def clear_marks(self) -> None:
        self.marks.clear(self.looks)
        self._last_save = {"changed": [], "removed": []}

    def _read(self) -> Iterator[Problem]:
        inputs = Inputs(time.time_ns(), self.files)
        try:
            self._source = read_source(self._request, inputs, self._source)
            game = with_rules(self._source.project)
        except PnpError as error:
            yield from error.problems
            yield from self._mistakes_beside_the_lists(inputs)
            return
        inputs.use(game.project.inputs)
        yield from game.project.problems
        faces = LaidOutCards(game.project, inputs, self._faces)
        self._take(game, faces)
        self.files = inputs.used
        yield from faces.problems
        if any(problem.severity == "error" for problem in faces.problems):
            yield from other_problems(game)  # no build will run to find these

    def _mistakes_beside_the_lists(self, inputs: Inputs) -> Iterator[Problem]:
        """The layouts and the rulebook can still be tried, on the last cards that were read."""
        if not (game := self._game):
            return
        outdated = {card.place.file for _, card in game.project.faces()}
        outdated.add(game.project.document.file)
        faces = LaidOutCards(game.project, inputs, self._faces)
        for problem in (*faces.problems, *other_problems(game)):
            if problem.severity == "error" and problem.place.file not in outdated:
                yield problem

    def _take(self, game: Game, faces: LaidOutCards) -> None:
        old, looks = self.looks, dict[str, Look]()
        edit = max((look.edit + 1 for look in old.values()), default=0)
        cards = [card for _, card in game.project.faces()]
        for card in sorted(cards, key=lambda card: not card.is_back):
            face, back = faces.by_key[card.key], looks.get(card.back_key or "")
            if not any(problem.severity == "error" for problem in face.problems):
                name = card.name or card.id
                back_name = back.stamp.name if back else None
                past = _past(old.get(card.key), face.stamp, edit)
                looks[card.key] = Look(name, face.stamp, back_name, card.copies, face.texts, *past)
            elif card.key in old:
                looks[card.key] = old[card.key]
        changed = [key for key, look in looks.items() if differences(old.get(key), look)]
        removed = [look.name for key, look in old.items() if key not in faces.by_key]
        if old and (changed or removed):
            self._last_save = {"changed": changed, "removed": removed}
        self._faces = faces.reusable
        self._game, self.looks = game, looks

    def describe(self, more_problems: Sequence[Problem] = ()) -> dict[str, Any]:
        """All that the page shows of the cards, as JSON data."""
        project = self.project
        cards = [card for _, card in project.faces()] if project else []
        by_row = {
            _row_of(card.place): card.key for card in cards if card.place.row and not card.is_back
        }
        problems = [
            {
                "severity": problem.severity,
                "text": str(problem),
                "message": problem.message,
                "card": problem.place.card or by_row.get(_row_of(problem.place)),
            }
            for problem in dict.fromkeys((*self.problems, *more_problems))
        ]
        decks = [
            {
                "id": deck.id,
                "name": deck.name,
                "width": deck.width,
                "height": deck.height,
                "safe": safe_margin(deck.width, deck.height),
                "outline": deck.outline,
                "cards": [self._describe_card(card) for card in (*deck.cards, *deck.backs)],
                "plots": deck_statistics(deck),
            }
            for deck in (project.decks if project else ())
        ]
        return {
            "title": project.title if project else Path(self._request.game).resolve().name,
            "lastSave": self._last_save,
            "problems": problems,
            "decks": decks,
        }

    def _describe_card(self, card: Card) -> dict[str, Any]:
        look, old = self.looks.get(card.key), self.marks.before.get(card.key)
        changes = self.marks.of(card.key, look)
        before = old and {"front": old.stamp.name, "back": old.back, "copies": old.copies}
        return {
            "key": card.key,
            "name": card.name or card.id,
            "copies": card.copies,
            "fields": dict(card.fields),
            "text": " ".join(look.texts) if look else card.text,
            "isBack": card.is_back,
            "back": card.back_key,
            "look": look and look.stamp.name,
            "changes": changes,
            "before": before if changes else None,
        }


def _past(old: Look | None, stamp: Stamp, edit: int) -> tuple[str | None, int]:
    if old and old.stamp.name == stamp.name:
        return old.before, old.edit
    return old.stamp.name if old else None, edit


def _row_of(place: Place) -> Place:
    return Place(place.file, sheet=place.sheet, row=place.row)
