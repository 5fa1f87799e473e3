"""The cards that are on paper already, so that only the changed ones need printing."""

import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import BaseModel, ConfigDict, NonNegativeInt, ValidationError

from pnp.errors import Place, failure
from pnp.files import remove_drafts, write_atomically
from pnp.resources import PROJECT_FILE, named_games
from pnp.source.model import Project

FORMAT = 1
MOST_STEPS = 20  # prints that can be undone


@dataclass(frozen=True, slots=True)
class Printed:
    key: str
    name: str
    copies: NonNegativeInt
    front: str  # a hash of the drawing
    back: str = ""  # empty when no back was printed

    def looks_like(self, other: "Printed") -> bool:
        has_same_back = self.back == other.back or not (self.back and other.back)
        return self.front == other.front and has_same_back


@dataclass(frozen=True, slots=True)
class Step:
    """What one print changed in the history."""

    name: str
    language: str
    added: list[Printed]
    removed: list[Printed]


class History(BaseModel):
    model_config = ConfigDict(defer_build=True)

    format: int = FORMAT
    prints: NonNegativeInt = 0
    languages: dict[str, list[Printed]] = {}
    steps: list[Step] = []  # the latest last; histories of pnp 0.1.0 have none

    def after(self, name: str, language: str, cards: list[Printed]) -> "History":
        """With a print that leaves these cards on paper."""
        old, new = Counter(self.languages.get(language, ())), Counter(cards)
        step = Step(name, language, [*(new - old).elements()], [*(old - new).elements()])
        return History(
            prints=self.prints + 1,
            languages={**self.languages, language: cards},
            steps=[*self.steps, step][-MOST_STEPS:],
        )

    def undone(self) -> "History":
        """Without its last print. That keeps its number, so that no later file replaces its own."""
        *steps, last = self.steps
        kept = Counter(self.languages.get(last.language, ())) - Counter(last.added)
        languages = {**self.languages, last.language: [*kept.elements(), *last.removed]}
        return History(prints=self.prints, languages=languages, steps=steps)


@dataclass(frozen=True, slots=True)
class Difference:
    to_print: dict[str, int]  # copies, by Card.key
    discards: list[str]
    afterwards: list[Printed]  # what is on paper once both are done


def history_file(project: Project) -> Path:
    """Beside the source; for a game that ships with pnp, in the current folder."""
    if project.folder in named_games().values():
        return Path.cwd() / f"{project.id}.print-history.json"
    if project.document.file.name == PROJECT_FILE:
        return project.folder / "print-history.json"
    return project.folder / f"{project.id}.print-history.json"


def read_history(file: Path) -> History:
    if not file.is_file():
        return History()
    try:
        data = json.loads(file.read_bytes())
        if data["format"] > FORMAT:
            raise failure("a newer pnp wrote this print history; upgrade pnp", Place(file))
        return History.model_validate({**data, "languages": data["languages"]})
    except (ValueError, LookupError, TypeError, RecursionError, ValidationError):
        message = "this print history is damaged; restore it, or delete it to start afresh"
        raise failure(message, Place(file)) from None


def write_history(file: Path, history: History) -> None:
    write_atomically(file, history.model_dump_json(indent=1).encode() + b"\n")
    remove_drafts(file.parent)


def compare(old: list[Printed], now: Mapping[str, Printed], chosen: set[str]) -> Difference:
    """Match cards by their look, so that a card whose id changed is not printed again.

    Only `chosen` cards are judged, and removed ones from the decks that were chosen whole.
    """
    partial_decks = {key.partition("/")[0] for key in now.keys() - chosen}
    judged = [
        each.key in chosen
        or (each.key not in now and each.key.partition("/")[0] not in partial_decks)
        for each in old
    ]
    afterwards = [each for each, is_judged in zip(old, judged, strict=True) if not is_judged]
    spare = {index: each.copies for index, each in enumerate(old) if judged[index]}
    by_front: dict[str, list[int]] = {}
    for index in spare:
        by_front.setdefault(old[index].front, []).append(index)

    to_print = {}
    for key, card in now.items():
        needed = card.copies if key in chosen else 0
        for index in sorted(by_front.get(card.front, ()), key=lambda at: old[at].key != key):
            if card.looks_like(old[index]) and (kept := min(needed, spare[index])):
                afterwards.append(replace(card, copies=kept, back=old[index].back))
                spare[index] -= kept
                needed -= kept
        if needed:
            to_print[key] = needed
            afterwards.append(replace(card, copies=needed))

    thrown: Counter[str] = Counter()
    for index, count in spare.items():
        each = old[index]
        if each.key not in now:
            reason = "removed"
        else:
            reason = "fewer are needed" if each.looks_like(now[each.key]) else "changed"
        thrown[f"{each.name} ({each.key}): {reason}"] += count
    discards = [f"{count} × {what}" for what, count in thrown.items() if count]
    return Difference(to_print, discards, afterwards)
