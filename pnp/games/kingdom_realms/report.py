"""Kingdom Realms' part of the balance report."""

from itertools import combinations
from random import Random
from typing import Any

from pnp.gamekit import Column, Played, Row, Section, Study, Tally, Trial, part
from pnp.games.kingdom_realms.pieces import LANES
from pnp.games.kingdom_realms.rules import KingdomRealms
from pnp.games.kingdom_realms.scoring import standing
from pnp.games.kingdom_realms.state import State

_FAULTS = ("off the lanes", "stuck")
_SUSPECTS_A_FAULT = 5
_WEIGHED_REALMS = 24  # of a larger set, only the worst are combined into trios
_DOUBT = 10  # games that a part must have before its own average counts for half
_DECIDERS = {
    "lanes": "Won with two or three lanes",
    "majority": "Won with one lane against none",
    "hands": "Won by the higher hand",
}

Trio = tuple[str, ...]


class RealmsStudy(Study[KingdomRealms]):
    default_games = 2000

    def follow_ups(self, tally: Tally, games: int) -> list[Trial]:
        """Any one trio has few games, and the worst of many small samples is mostly bad luck. So
        the first games only name suspects, which are measured on fresh ones."""
        suspects = [trio for fault in _FAULTS for trio in self._suspects(tally, fault)]
        return [Trial("trio", part(games, 16), trio) for trio in dict.fromkeys(suspects)]

    def _suspects(self, tally: Tally, fault: str) -> list[Trio]:
        usual = tally.share(fault)
        if usual is None:
            return []

        def excess(*realms: str) -> float:
            own, games = tally.share(fault, *realms), tally.games(fault, *realms)
            return (own.value - usual.value) * games / (games + _DOUBT) if own else 0.0

        def suspicion(trio: Trio) -> float:
            return sum(excess(*each) for size in (1, 2, 3) for each in combinations(trio, size))

        worst = sorted(self.rules.edition.realms, key=excess, reverse=True)[:_WEIGHED_REALMS]
        trios = combinations(sorted(worst), LANES)
        return sorted(trios, key=suspicion, reverse=True)[:_SUSPECTS_A_FAULT]

    def deal(self, trial: Trial, player: int, chance: Random) -> dict[str, Any]:
        record = self.rules.new_record(chance)
        return record | {"realms": list(trial.subject)} if trial.subject else record

    def observe(self, game: Played, tally: Tally) -> None:
        super().observe(game, tally)
        end: State = game.end
        final = standing(end)
        takes = [(state, move) for state, move in game.steps if state.step == "take"]
        off_the_lanes = final.decided_by in ("hands", "draw")
        stuck = sum(map(_unplayable, (state for state, _ in takes)))
        offered = sum(len(state.supply) for state, _ in takes)
        trio = tuple(sorted(realm.id for realm in end.setup.realms))
        groups: list[Trio] = []
        if game.trial.kind == "trio":
            groups = [("", *trio)]  # no realm has an empty id
        elif game.trial.kind == "even":
            groups = [each for size in range(LANES + 1) for each in combinations(trio, size)]
            for decider in _DECIDERS:
                tally.add(("decided", decider), final.decided_by == decider)
            for number, (realm, lane) in enumerate(
                zip(end.setup.realms, final.lanes, strict=True), 1
            ):
                tally.add(("tied", realm.id), not lane.leader)
                tally.add(("cards", realm.id), len(end.lanes[number - 1]))
                tally.add(("refused", realm.id), *_refusals([state for state, _ in takes], number))
        for group in groups:
            tally.add(("off the lanes", *group), off_the_lanes)
            tally.add(("stuck", *group), stuck, offered)

    def sections(self, tally: Tally) -> list[Section]:
        return [*super().sections(tally), _endings(tally), self._realms(tally), self._trios(tally)]

    def _realms(self, tally: Tally) -> Section:
        rows = [
            Row(
                realm.id,
                realm.name,
                {
                    "ties": tally.share("tied", realm.id),
                    "refused": tally.share("refused", realm.id),
                    "cards": tally.mean("cards", realm.id),
                },
                realm.id,
            )
            for realm in self.rules.edition.realms.values()
        ]
        return Section(
            "realms",
            "Each realm",
            "Ties: how often its lane goes to nobody. Refused plays: of the supply cards on offer "
            "when a player could use the lane, those that its rule or toll turned away.",
            (
                Column("ties", "Ties"),
                Column("refused", "Refused plays"),
                Column("cards", "Cards at the end", "number"),
            ),
            _worst_first(rows, "ties"),
        )

    def _trios(self, tally: Tally) -> Section:
        realms = self.rules.edition.realms
        rows = [
            Row(
                "+".join(map(str, trio)),
                ", ".join(realms[str(each)].name for each in trio),
                {
                    "off_the_lanes": tally.share("off the lanes", "", *trio),
                    "unplayable": tally.share("stuck", "", *trio),
                },
                ", ".join(map(str, trio)),
            )
            for trio in tally.under("stuck", "")
        ]
        usual = [tally.share(fault) for fault in _FAULTS]
        off_the_lanes, stuck = (figure.value if figure else None for figure in usual)
        return Section(
            "trios",
            "The worst trios",
            "The trios most likely to leave the game to the hands, or to offer cards that no lane "
            "takes. They were picked from the main games, then measured on fresh ones. The line is "
            "the average over all trios.",
            (
                Column("off_the_lanes", "Not decided by lanes", fair=off_the_lanes),
                Column("unplayable", "Unplayable cards", fair=stuck),
            ),
            _worst_first(rows, "off_the_lanes"),
        )


def _refusals(takes: list[State], number: int) -> tuple[int, int]:
    """The supply cards that a lane refused, and those offered while it was not barred."""
    offers = [
        f"play {card} {number}" not in state.legal
        for state in takes
        if state.barred[state.player - 1] != number
        for card in state.supply
    ]
    return sum(offers), len(offers)


def _unplayable(state: State) -> int:
    playable = {move.rpartition(" ")[0] for move in state.legal if move.startswith("play ")}
    return len(state.supply) - len(playable)


def _worst_first(rows: list[Row], column: str) -> tuple[Row, ...]:
    def badness(row: Row) -> float:
        figure = row.figures[column]
        return figure.value if figure else 0.0

    return tuple(sorted(rows, key=badness, reverse=True))


def _endings(tally: Tally) -> Section:
    return Section(
        "endings",
        "How games are decided",
        "Between equal greedy bots. The rest are draws.",
        (Column("rate", "Share of games"),),
        tuple(
            Row(decider, label, {"rate": tally.share("decided", decider)})
            for decider, label in _DECIDERS.items()
        ),
    )


STUDY = RealmsStudy
