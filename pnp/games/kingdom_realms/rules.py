"""Kingdom Realms behind the rules interface."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Any

from pnp.gamekit import IllegalMove, Problem, Project, Record, Rules
from pnp.games.kingdom_realms import coverage
from pnp.games.kingdom_realms.evaluation import outlook
from pnp.games.kingdom_realms.findings import findings
from pnp.games.kingdom_realms.lua_data import lua_data
from pnp.games.kingdom_realms.pieces import HOUSE_RULES
from pnp.games.kingdom_realms.play import after
from pnp.games.kingdom_realms.reading import PLAYING, REALMS, read_edition
from pnp.games.kingdom_realms.records import Dealer, view_of
from pnp.games.kingdom_realms.refusals import refusal
from pnp.games.kingdom_realms.scoring import standing
from pnp.games.kingdom_realms.state import State


class KingdomRealms(Rules[State]):
    house_rules = HOUSE_RULES
    result_order = ("lanes", "hands", "winner")

    def __init__(self, project: Project) -> None:
        super().__init__(project)
        self.edition = read_edition(project)
        self._dealer = Dealer(self.edition)

    def new_record(self, chance: Random) -> dict[str, Any]:
        return self._dealer.new_record(chance)

    def start(self, record: Record) -> State:
        return self._dealer.start(record)

    def player(self, state: State) -> int | None:
        return state.player or None

    def legal(self, state: State) -> list[str]:
        return list(state.legal)

    def apply(self, state: State, move: str) -> State:
        if move not in state.legal:
            raise IllegalMove(refusal(state, move))
        return after(state, move)

    def result(self, state: State) -> dict[str, Any] | None:
        if state.step != "over":
            return None
        final = standing(state)
        leaders = [lane.leader for lane in final.lanes]
        return {"lanes": leaders, "hands": list(final.hands), "winner": final.winner}

    def view(self, state: State, player: int) -> Any:
        return view_of(state)

    def imagine(self, view: Any, chance: Random) -> State:
        return self._dealer.imagine(view, chance)

    def evaluate(self, state: State, player: int) -> float:
        return outlook(state) if player == 1 else -outlook(state)

    def standing(self, state: State) -> Any:
        now = standing(state)
        leaders = [lane.leader for lane in now.lanes]
        return {
            "lanes": [
                {"scores": list(lane.scores), "bonus": list(lane.bonus), "leader": lane.leader}
                for lane in now.lanes
            ],
            "won": [leaders.count(1), leaders.count(2)],
            "hands": list(now.hands),
            "winner": now.winner,
            "decided_by": now.decided_by,
        }

    def lua_data(self) -> Any:
        return lua_data(self.edition)

    def components(self) -> Mapping[str, Mapping[str, int]]:
        return {
            PLAYING: dict.fromkeys(self.edition.cards, 1),
            REALMS: dict.fromkeys(self.edition.realms, 1),
        }

    def findings(self) -> Iterable[Problem]:
        return findings(self.project, self.edition)

    def features(self) -> frozenset[str]:
        return frozenset(coverage.features(self.edition))

    def reached(self, state: State, move: str) -> Iterable[str]:
        return coverage.reached(state, move)
