"""The cards as the preview shows them: the last good look of each, and the one before."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pnp.build.cache.fingerprints import Fingerprint, Inputs
from pnp.build.cache.memory import LaidOutCard
from pnp.build.laid_out_cards import LaidOutCards
from pnp.errors import Place, PnpError, Problem, problem_of
from pnp.game import open_game
from pnp.printing.inspection import safe_margin
from pnp.render.stamp import Stamp
from pnp.source.model import Card, Project
from pnp.source.request import Request
from pnp.watch.statistics import deck_statistics


@dataclass(frozen=True, slots=True)
class Look:
    stamp: Stamp
    before: str | None = None  # the name of the stamp that it replaced
    edit: int = 0  # which save changed it; 0 if none has


class Gallery:
    def __init__(self, request: Request) -> None:
        self._request = request
        self._faces: Mapping[str, LaidOutCard] = {}
        self._edit = -1
        self._removed: list[str] = []
        self.project: Project | None = None
        self.looks: dict[str, Look] = {}
        self.problems: Sequence[Problem] = ()
        self.files: Mapping[Path, Fingerprint] = {}

    @property
    def is_broken(self) -> bool:
        return any(problem.severity == "error" for problem in self.problems)

    def refresh(self) -> None:
        """Read the source again. Whatever is wrong with it goes into `problems`."""
        inputs = Inputs(time.time_ns(), self.files)
        try:
            project = open_game(self._request).project
            inputs.use(project.inputs)
            faces = LaidOutCards(project, inputs, self._faces)
        except PnpError as error:
            self.problems = error.problems
        except OSError as error:
            self.problems = [problem_of(error)]
        except Exception as error:  # a fault of pnp's or of a project's Python must not end it
            self.problems = [Problem(f"the cards could not be drawn: {error!r}")]
        else:
            self._take(project, faces)
            self.files = inputs.used

    def _take(self, project: Project, faces: LaidOutCards) -> None:
        edit = self._edit + 1
        looks: dict[str, Look] = {}
        for key, face in faces.by_key.items():
            old = self.looks.get(key)
            if any(problem.severity == "error" for problem in face.problems):
                looks |= {key: old} if old else {}
            elif old and old.stamp.name == face.stamp.name:
                looks[key] = replace(old, stamp=face.stamp)
            else:
                looks[key] = Look(face.stamp, old.stamp.name if old else None, edit)
        removed = [key for key in self.looks if key not in faces.by_key]
        if removed or any(look.edit == edit for look in looks.values()):
            self._edit, self._removed = edit, removed
        self._faces = faces.reusable
        self.project, self.looks = project, looks
        self.problems = list(dict.fromkeys((*project.problems, *faces.problems)))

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
            "title": project.title if project else self._request.game,
            "edit": self._edit,
            "removed": self._removed,
            "problems": problems,
            "decks": decks,
        }

    def _describe_card(self, card: Card) -> dict[str, Any]:
        look = self.looks.get(card.key)
        return {
            "key": card.key,
            "name": card.name or card.id,
            "copies": card.copies,
            "fields": dict(card.fields),
            "text": card.text,
            "isBack": card.is_back,
            "back": card.back_key,
            "look": look and look.stamp.name,
            "before": look and look.before,
            "edit": look.edit if look else 0,
        }


def _row_of(place: Place) -> Place:
    return Place(place.file, sheet=place.sheet, row=place.row)
