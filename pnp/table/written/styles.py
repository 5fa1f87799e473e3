"""How each zone's cards are to lie, and how much room they need."""

import math
from dataclasses import dataclass
from typing import Any

from pnp.rules.language.model import WrittenRules
from pnp.source.model import Deck
from pnp.table.written.survey import Survey, Use, survey_of

_LONGEST_SPREAD = 15  # more cards than this, if seldom chosen from, are a pile
_LONGEST_RECYCLED = 10  # and more than this, if they are shuffled back
_SELDOM = 0.1  # of all choices
_SQUEEZE = 1.2  # a row holds this many times its room, with smaller cards


@dataclass(frozen=True, slots=True)
class Style:
    deck: Deck | None  # of most of its pieces
    room: int = 1
    rows: int = 1
    is_hand: bool = False  # sorted and centred
    is_grouped: bool = False  # copies of a card share a stack
    is_fanned: bool = False  # a slot's cards overlap in a column
    has_feet: bool = False  # there are buttons or names below its cards

    @property
    def is_pile(self) -> bool:
        return self.room == self.rows == 1 and not self.is_fanned


def game_decks(rules: WrittenRules) -> list[Deck]:
    """The decks whose pieces the rules move."""
    used = rules.components()
    return [deck for deck in rules.project.decks if deck.id in used]


def styles_of(rules: WrittenRules) -> dict[str, Style]:
    survey = survey_of(rules)
    return {zone["name"]: _style(rules, zone, survey) for zone in rules.outline["zones"]}


def _deck_of(rules: WrittenRules, zone: Any, use: Use) -> Deck | None:
    names = [*(name for name, _ in use.decks.most_common()), *zone["holds"]]
    decks = sorted(game_decks(rules), key=lambda deck: deck.kind != "cards")
    return next(
        (deck for name in names for deck in decks if deck.id == name), next(iter(decks), None)
    )


def _style(rules: WrittenRules, zone: Any, survey: Survey) -> Style:
    use = survey.uses[zone["name"]]
    deck = _deck_of(rules, zone, use)
    is_chosen = use.choices > _SELDOM * survey.choices
    is_grouped = zone["sight"] == "all" and use.most > 12 and use.most >= 3 * use.most_kinds
    is_grouped = is_grouped and bool(is_chosen or use.most_kinds <= 3)
    count = use.most_kinds if is_grouped else use.most
    # The last card of a trick has left again before the next move.
    count += zone["sides"] and not zone["slots"] and count < rules.outline["players"][1]
    is_heap = count > (_LONGEST_RECYCLED if use.is_recycled else _LONGEST_SPREAD)
    is_heap = is_heap or zone["name"].startswith("discard")
    is_unseen = zone["sight"] == "nobody" and not zone["showing"]
    if is_unseen or count <= 1 or (is_heap and not is_chosen):
        return Style(deck)
    if zone["slots"]:
        if use.most_kinds == 1 and deck and deck.kind == "cards":
            return Style(deck)
        is_open = zone["sight"] == "all" and not zone["sides"] and not is_chosen
        if is_open and deck and deck.kind == "cards":
            return Style(deck, is_fanned=True)
        is_grid = 0 < zone["columns"] < zone["slots"]
        rows = 1 if count <= 3 and not is_grid else 2
        count = max(count, 4) if is_grid else count  # its squares stay square
        return Style(deck, min(math.ceil(count / rows), 4), rows, is_grouped=is_grouped)
    is_wide = not zone["each_player"] or rules.outline["players"][1] <= 2
    across = (13 if is_wide else 7) if is_chosen else (6 if is_wide else 4)
    rows = 1 if count <= across * (_SQUEEZE if is_chosen else 1.5) else 2
    # Random play seldom collects as many cards as people do.
    room = min(across, max(math.ceil(count / rows), 3 * (zone["sight"] == "all")))
    is_hand = zone["each_player"] and zone["sight"] != "all" and bool(use.choices)
    return Style(deck, room, rows, is_hand, is_grouped, has_feet=bool(use.choices or zone["sides"]))
