"""game.rules, with tidied cells and a guess at who will win."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from math import sqrt, tanh
from typing import Any, ClassVar

from pnp.gamekit import Card, Place, PnpError, Problem, Project, failure, raise_errors
from pnp.games.kingdom_realms.cells import REALMS, deck_cards, named, tidied, unreadable
from pnp.resources import CARD_DATA
from pnp.rules.language.engine.state import State
from pnp.rules.language.model import WrittenRules

GAME = "kingdom-realms"
ZONES = ("deck", "supply", "realm", "lanes", "hand")
_HAND_SWING = 3


class KingdomRealms(WrittenRules):
    default_file = CARD_DATA / GAME / "game.rules"
    exposed: ClassVar = {
        **dict.fromkeys(("hand_totals", "lanes_won", "lanes_to_win", "decided_by", "victor"), ()),
        **dict.fromkeys(
            ("rounds", "round_number", "turns_left", "verdict", "acting", "traded"), ()
        ),
        **dict.fromkeys(("holder", "leads", "is_open"), ("zone",)),
        **dict.fromkeys(("score", "muster"), ("zone", "player")),
    }

    def __init__(self, project: Project) -> None:
        raise_errors(dict.fromkeys(unreadable(project)))
        self._tidied: dict[str, tuple[Card, Mapping[str, Any]]] = {}
        decks = (
            replace(deck, cards=tuple(named(card, project) for card in deck.cards))
            for deck in project.decks
        )
        self.named = replace(project, decks=tuple(decks), players=(2, 2))
        try:
            super().__init__(self.named)
        except PnpError as error:  # a rank's mistake is named once, and not in each suit
            once = (replace(each, place=replace(each.place, card=None)) for each in error.problems)
            raise PnpError(*dict.fromkeys(once)) from None
        self.outline["game"] = GAME  # in the records of an edited copy too
        parts = (*self.outline["zones"], *self.outline["values"])
        hidden = [each["name"] for each in parts if each["sight"] != "all"]
        self.outline["has_secrets"] = hidden != ["deck"]  # neither player knows more of the deck
        slots = {zone["name"]: zone["slots"] for zone in self.outline["zones"]}
        lacking = [name for name in ZONES if name not in slots]
        lacking += [name for name in self.exposed if name not in self._game.data["exposed"]]
        if lacking:
            message = f"the plug-in needs `{lacking[0]}` as the bundled rules have it; put it back"
            raise failure(message, Place(self.file))
        self.lanes = [self.zone(f"lanes:{number + 1}") for number in range(slots["lanes"])]
        # The definitions serve every realm that a row could describe, so some lie idle in any one
        # edition. The checker need not name those that are still as they shipped.
        shipped = re.findall(r"(?m)^define .*(?:\n .*)*", self.default_file.read_text("utf-8"))
        idle = {line.strip() for block in shipped for line in block.split("\n")}
        self.lines = {number: line for number, line in self.lines.items() if line not in idle}

    def cells(self, card: Card) -> Mapping[str, Any]:
        if card.key not in self._tidied or self._tidied[card.key][0] is not card:
            self._tidied[card.key] = card, tidied(card, self.project)
        return self._tidied[card.key][1]

    def columns_read(self) -> Iterable[str]:
        return self._columns

    def standing(self, state: State) -> Any:
        """The outcome if the game ended now. rules.lua gives the same."""
        return {
            "lanes": [
                {
                    "scores": [self.value(state, "score", lane, side) for side in (1, 2)],
                    "bonus": [self.value(state, "muster", lane, side) for side in (1, 2)],
                    "leader": self.value(state, "holder", lane),
                }
                for lane in self.lanes
            ],
            "won": self.value(state, "lanes_won"),
            "hands": self.value(state, "hand_totals"),
            "winner": self.value(state, "victor"),
            "decided_by": self.value(state, "decided_by"),
        }

    def evaluate(self, state: State, player: int) -> float:
        """The player's chance of winning, less the other's. rules.lua guesses in the same way."""
        if (winners := self.winners(state)) is not None:
            return (player in winners) - (3 - player in winners)
        doubt = sqrt(max(0, self.value(state, "turns_left")) + 0.1)
        needed = self.value(state, "lanes_to_win")
        leads = zip(*(self.value(state, "leads", lane) for lane in self.lanes), strict=True)
        win, loss = (
            _at_least(needed, [(1 + tanh(lead / 100 / doubt)) / 2 for lead in own]) for own in leads
        )
        first, second = self.value(state, "hand_totals")
        outlook = win - loss + (1 - win - loss) * tanh((first - second) / (_HAND_SWING * doubt))
        return outlook if player == 1 else -outlook

    def features(self) -> frozenset[str]:
        """Endings that few games have, and that a wrong comparison would change."""
        wins = (f"{c.id}: player {n} wins it" for c in deck_cards(self.named, REALMS) for n in "12")
        return frozenset({"draw", "hands", "lanes", "majority against hands", *wins})

    def reached(self, state: State, move: str) -> Iterable[str]:
        if self.value(state, "turns_left") > 1 or self.player(end := self.apply(state, move)):
            return
        final = self.standing(end)
        yield final["decided_by"]
        if final["decided_by"] == "majority" and final["hands"][final["winner"] - 1] < max(
            final["hands"]
        ):
            yield "majority against hands"
        for realm, lane in zip(self.realms_in(end), final["lanes"], strict=True):
            yield f"{realm}: player {lane['leader']} wins it"

    def realms_in(self, state: State) -> list[str]:
        places = (f"realm:{number + 1}" for number in range(len(self.lanes)))
        return [self.cell(state, self.cards_in(state, place)[0], "id") for place in places]

    def findings(self) -> Iterable[Problem]:
        yield from super().findings()
        realms, count = deck_cards(self.named, REALMS), len(self.lanes)
        tolls = [card.id for card in realms if self.cells(card)["toll"] == "yes"]
        if len(tolls) >= count:
            yield Problem(
                f"no card can enter any lane when all {count} have a toll, which can happen with "
                f"{', '.join(tolls)}; keep to {count - 1} such realms",
                self.project.document.place("decks", REALMS),
                "error" if len(tolls) == len(realms) else "warning",
            )


def _at_least(needed: int, chances: list[float]) -> float:
    """The chance that at least so many of these come true."""
    reached = [1.0] + [0.0] * needed
    for chance in chances:
        for count in range(needed, 0, -1):
            reached[count] += (reached[count - 1] - reached[count]) * chance
    return reached[needed]
