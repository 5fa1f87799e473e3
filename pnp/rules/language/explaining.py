"""Which line of the rules did what, from a game replayed on an engine that reports its lines."""

from dataclasses import dataclass, field
from typing import Any

from pnp.rules.language.engine import state as at
from pnp.rules.language.engine.memory import owners
from pnp.rules.language.engine.state import State
from pnp.rules.language.engine.words import DESIGNER, in_words, sentence

_MOST_STEPS = 500  # for one move; an endless loop would otherwise fill the memory


@dataclass
class Explained:
    move: str  # none for the set-up
    player: int
    steps: list[tuple[int, str, list[str]]] = field(default_factory=list)  # line, text, changes


class Explainer:
    def __init__(self, lines: list[str]) -> None:
        self._lines = lines
        self._last: State | None = None
        self.explained: list[Explained] = []

    def begin(self, move: str, state: State | None) -> None:
        self._last = state and [*state[: at.LOG], [], *state[at.LOG + 1 :]]
        self.explained.append(Explained(move, state[at.MOVER] if state else 0))

    def trace(self, s: State, line: int, may_change: bool) -> None:
        if not may_change:
            return
        self.note_changes(s)
        steps = self.explained[-1].steps
        if len(steps) < _MOST_STEPS:
            steps.append((line, self._lines[line - 1].strip(), []))

    def note_changes(self, s: State) -> None:
        steps = self.explained[-1].steps
        if len(steps) < _MOST_STEPS:
            if self._last and steps:
                steps[-1][2].extend(_changes(self._last, s))
            self._last = s[:]


def _changes(old: State, new: State) -> list[str]:
    def words(value: Any, kind: str) -> str:
        return in_words(new, value, kind, DESIGNER)

    game, cards, changes = new[at.GAME], new[at.SETUP].cards, []
    moved: dict[int, list[int]] = {}
    for card in cards:
        if old[card + at.WHERE] != new[card + at.WHERE]:
            moved.setdefault(new[card + at.WHERE], []).append(card)
    for zone, arrived in moved.items():
        what = words(arrived, "list of card") if len(arrived) < 6 else f"{len(arrived)} cards"
        changes.append(f"{what} to {words(zone, 'zone')}")
    for zone in game.zones:
        if old[zone] != new[zone] and sorted(old[zone]) == sorted(new[zone]):
            changes += [f"{words(zone, 'zone')} has a new order"] * (not game.zones[zone].slots)
    for variable in game.data["variables"]:
        for owner in cards if variable["each"] == "card" else owners(new, variable):
            value = new[variable["at"] + owner]
            if value != old[variable["at"] + owner]:
                whose = f"{words(owner, variable['each'])}'s " if owner else ""
                changes.append(f"{whose}{variable['name']} is {words(value, variable['kind'])}")
    changes += [f"player {p} is out" for p in old[at.PLAYERS] if p not in new[at.PLAYERS]]
    changes += [f'says "{sentence(new, m, DESIGNER)}"' for _, m in new[at.LOG][len(old[at.LOG]) :]]
    if new[at.ENDING] and not old[at.ENDING]:
        winners = new[at.ENDING][0]
        changes.append(f"won by {words(winners, 'list of player') if winners else 'nobody'}")
    return changes
