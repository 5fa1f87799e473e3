"""The rules of Loot Line. rules.lua says the same for the table."""

from random import Random
from typing import Any, NamedTuple

from pnp.rules.interface import BadRecord, IllegalMove, Record, Rules
from pnp.source.model import Project


class State(NamedTuple):
    line: tuple[str, ...]
    scores: tuple[int, ...]
    player: int


class LootLine(Rules[State]):
    def __init__(self, project: Project) -> None:
        super().__init__(project)
        cards = project.decks[0].cards
        self.gold = {card.id: int(card.fields["gold"]) for card in cards}
        self.deck = [card.id for card in cards for _ in range(card.copies)]

    def lua_data(self) -> Any:
        return {"gold": self.gold, "deck": self.deck}

    def new_record(self, chance: Random) -> dict[str, Any]:
        return {"game": "loot-line", "line": chance.sample(self.deck, len(self.deck)), "moves": []}

    def start(self, record: Record) -> State:
        line = record.get("line")
        if not isinstance(line, list) or sorted(map(str, line)) != sorted(self.deck):
            raise BadRecord("`line` must list every card of the deck")
        return State(tuple(line), (0, 0), 1)

    def player(self, state: State) -> int | None:
        return state.player if state.line else None

    def legal(self, state: State) -> list[str]:
        return ["left", "right"] if state.line else []

    def apply(self, state: State, move: str) -> State:
        if move not in self.legal(state):
            raise IllegalMove("take the card on the left or the right, while there is one")
        line, scores = list(state.line), list(state.scores)
        scores[state.player - 1] += self.gold[line.pop(0 if move == "left" else -1)]
        return State(tuple(line), tuple(scores), 3 - state.player)

    def result(self, state: State) -> dict[str, Any] | None:
        if state.line:
            return None
        first, second = state.scores
        return {"winner": 1 if first > second else 2 if second > first else 0}

    def view(self, state: State, player: int) -> Any:
        return {"line": list(state.line), "scores": list(state.scores), "player": state.player}

    def imagine(self, view: Any, chance: Random) -> State:
        return State(tuple(view["line"]), tuple(view["scores"]), view["player"])


RULES = LootLine
