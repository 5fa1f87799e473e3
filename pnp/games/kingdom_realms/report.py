"""Kingdom Realms' part of the balance report."""

from itertools import combinations
from random import Random
from typing import Any

from pnp.gamekit import Column, Played, Row, Section, Study, Tally, Trial, part
from pnp.games.kingdom_realms.cells import REALMS, deck_cards
from pnp.games.kingdom_realms.rules import KingdomRealms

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

    def __init__(self, rules: KingdomRealms) -> None:
        super().__init__(rules)
        self._names = {card.id: card.name for card in deck_cards(rules.project, REALMS)}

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

        lanes = len(self.rules.lanes)
        worst = sorted(self._names, key=excess, reverse=True)
        trios = combinations(sorted(worst[: _WEIGHED_REALMS if lanes <= 3 else lanes + 4]), lanes)
        return sorted(trios, key=suspicion, reverse=True)[:_SUSPECTS_A_FAULT]

    def deal(self, trial: Trial, player: int, chance: Random) -> dict[str, Any]:
        record = self.rules.new_record(chance)
        return record | {"realms": list(trial.subject)} if trial.subject else record

    def observe(self, game: Played, tally: Tally) -> None:
        super().observe(game, tally)
        rules, end = self.rules, game.end
        final, numbers = rules.standing(end), range(1, len(rules.lanes) + 1)
        realms = rules.realms_in(end)
        # In each position where a card was taken: the supply's size, and what could be played.
        takes = [
            (state, len(rules.cards_in(state, "supply")), _plays(rules.moves(state)))
            for state, move in game.steps
            if move.startswith(("play ", "keep "))
        ]
        offered = sum(size for _, size, _ in takes)
        stuck = offered - sum(len({card for card, _ in plays}) for _, _, plays in takes)
        groups: list[Trio] = []
        if game.trial.kind == "trio":
            groups = [("", *sorted(realms))]  # no realm has an empty id
        elif game.trial.kind == "even":
            groups = [each for size in range(4) for each in combinations(sorted(realms), size)]
            for decider in _DECIDERS:
                tally.add(("decided", decider), final["decided_by"] == decider)
            for number, realm, lane in zip(numbers, realms, rules.lanes, strict=True):
                tried = admitted = 0
                for state, size, plays in takes:
                    if rules.value(state, "is_open", lane, me=rules.player(state) or 0):
                        tried += size
                        admitted += sum(where == str(number) for _, where in plays)
                tally.add(("tied", realm), not final["lanes"][number - 1]["leader"])
                tally.add(("cards", realm), len(rules.cards_in(end, f"lanes:{number}")))
                tally.add(("refused", realm), tried - admitted, tried)
        for group in groups:
            tally.add(("off the lanes", *group), final["decided_by"] in ("hands", "draw"))
            tally.add(("stuck", *group), stuck, offered)

    def sections(self, tally: Tally) -> list[Section]:
        return [*super().sections(tally), _endings(tally), self._realms(tally), self._trios(tally)]

    def _realms(self, tally: Tally) -> Section:
        rows = []
        for realm, name in self._names.items():
            shares = {"ties": tally.share("tied", realm), "refused": tally.share("refused", realm)}
            rows.append(Row(realm, name, {**shares, "cards": tally.mean("cards", realm)}, realm))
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
        rows = [
            Row(
                "+".join(map(str, trio)),
                ", ".join(self._names[str(each)] for each in trio),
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
            advice="Try easing the rule or toll of one realm in that trio, and then compare.",
        )


def _plays(moves: list[str]) -> list[list[str]]:
    """The card and the lane of each."""
    return [move.split(" ")[1:3] for move in moves if move.startswith("play ")]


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
