"""The words of the card lists, read into effects and realms."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar, get_args

from pnp.gamekit import Card, Problem, rule_cells, suggestion
from pnp.games.kingdom_realms.pieces import (
    COUNTS,
    ORDERS,
    Against,
    Condition,
    Effect,
    Goal,
    Realm,
    Relation,
    Trait,
)

Meaning = TypeVar("Meaning")

REALM_COLUMNS = ("test", "must be", "against", "toll", "side effect", "goal")
MAX_NUMBER = 99


def plain(text: str) -> str:
    """Text without the differences of case, spacing and spelling that mean nothing."""
    spaced = re.sub(r"_|(?<=[^\W\d])-", " ", text.casefold().replace("’", "'"))
    return " ".join(spaced.split()).replace("color", "colour")


def _words(meanings: tuple[Meaning, ...], other: dict[Meaning, str]) -> dict[str, Meaning]:
    """Each meaning by its own name first, then by its other names."""
    names = {str(meaning): meaning for meaning in meanings}
    return names | {name: meaning for meaning in other for name in other[meaning].split("|")}


_BLANK = ("", "none", "no", "-", "–", "—")
EFFECTS: dict[str, Effect] = _words(get_args(Effect), {"none": "|".join(_BLANK), "swap": "trade"})
_TRAITS: dict[str, Trait] = _words(
    get_args(Trait),
    {
        "value": "rank",
        "cards a side": "how many|cards|count|cards per side|cards on your side|your cards",
        "cards in the lane": "cards in lane|cards here",
    },
)
_RELATIONS: dict[str, Relation] = _words(
    get_args(Relation),
    {
        "at least": ">=|≥",
        "at most": "<=|≤",
        "more than": ">|higher than|greater than|above",
        "less than": "<|lower than|fewer than|below",
        "same as": "=|is|same|the same as|equal to|equals|one of",
        "different from": "≠|<>|!=|not|is not|different|different to|differs|differs from",
    },
)
_LAST_CARDS: dict[str, Against] = _words(
    get_args(Against)[1:],
    {
        "your last card": "your last|own last card|my last card",
        "their last card": "opponent's last card|your opponent's last card",
        "the last card": "last card|last",
    },
)
_GOALS: dict[str, Goal] = _words(
    get_args(Goal),
    {
        "most cards": "count|most",
        "fewest cards": "fewest|least cards",
        "highest total": "total",
        "lowest total": "lowest",
        "highest card": "highest single card|high card",
        "last card": "last",
    },
)
_TOLLS = dict.fromkeys(("yes", "y", "x", "true", "1", "toll"), True) | dict.fromkeys(
    (*_BLANK, "n", "false", "0"), False
)
_SIDE_EFFECTS = {"quiet": {"quiet"}, "muster": {"muster"}, "both": {"quiet", "muster"}}


class Cells:
    """One row's cells by their plain headers. Mistakes are added to `problems`."""

    def __init__(self, card: Card, problems: list[Problem]) -> None:
        self._card = card
        self._cells = rule_cells(card)
        self._headers = {plain(header): header for header in self._cells}
        self._problems = problems

    def typed(self, column: str) -> str:
        return self._cells.get(self._headers.get(column, ""), "").strip()

    def printed(self, column: str) -> str:
        """In the language of the build, where `typed` is in the project's own."""
        return self._card.fields.get(self._headers.get(column, ""), "").strip()

    def complain(self, column: str, message: str) -> None:
        place = replace(self._card.place, column=self._headers.get(column, column), card=None)
        self._problems.append(Problem(message, place))

    def choose(
        self, column: str, words: Mapping[str, Meaning], typed: str | None = None
    ) -> Meaning | None:
        """The meaning of a cell, or of the part `typed` of it."""
        typed = self.typed(column) if typed is None else typed
        if plain(typed) in words:
            return words[plain(typed)]
        first_names: dict[str, str] = {}
        for name, meaning in words.items():
            first_names.setdefault(repr(meaning), name or "nothing")
        wrong = f"`{typed}` is not understood" if typed else "this cell is empty"
        choices = ", ".join(first_names.values())
        self.complain(column, f"{wrong}; write one of: {choices}{suggestion(typed, words)}")
        return None

    def number(self, column: str, typed: str | None = None) -> int | None:
        typed = self.typed(column) if typed is None else typed
        if whole := re.fullmatch(r"0*([0-9]{1,2})([.,]00?)?", typed):
            return int(whole[1])
        wrong = f"`{typed}` is not understood" if typed else "this cell is empty"
        self.complain(column, f"{wrong}; write a whole number from 0 to {MAX_NUMBER}")
        return None


def read_realm(
    card: Card, constants: Mapping[Trait, Mapping[str, str]], problems: list[Problem]
) -> Realm:
    """`constants` has the colours, suits and parities that a row may name."""
    cells = Cells(card, problems)
    side_effects: set[str] = set()
    for part in _parts(cells.typed("side effect")):
        side_effects |= cells.choose("side effect", _SIDE_EFFECTS, part) or set()
    # Without a name, the card list's reader falls back on another column.
    has_name = cells.typed("name") or card.name not in map(
        cells.printed, (*REALM_COLUMNS, "landscape")
    )
    return Realm(
        id=card.id,
        name=card.name if has_name else card.id.replace("-", " ").title(),
        condition=_condition(cells, constants),
        toll=bool(cells.choose("toll", _TOLLS)),
        goal=cells.choose("goal", _GOALS) or "most cards",
        quiet="quiet" in side_effects,
        muster="muster" in side_effects,
    )


def _parts(typed: str) -> list[str]:
    parts = re.split(r",|;|\bor\b|\band\b", typed, flags=re.IGNORECASE)
    return [part.strip() for part in parts if plain(part) not in _BLANK]


def _condition(cells: Cells, constants: Mapping[Trait, Mapping[str, str]]) -> Condition | None:
    named = _parts(cells.typed("test"))
    if not named:
        if _parts(cells.typed("must be")) or _parts(cells.typed("against")):
            cells.complain("test", "say what is tested, or clear `must be` and `against`")
        return None
    chosen = [cells.choose("test", _TRAITS, part) for part in named]
    relation = cells.choose("must be", _RELATIONS)
    if relation is None or None in chosen:
        return None
    traits = tuple(dict.fromkeys(trait for trait in chosen if trait))
    joiners = {"and", "or"} & set(plain(cells.typed("test")).split())
    against = _LAST_CARDS.get(plain(cells.typed("against")), "constant")
    if len(traits) > 1 and len(joiners) != 1:
        cells.complain("test", "join several tests with `or` alone, or with `and` alone")
    elif relation in ORDERS and not set(traits) <= {"value", *COUNTS}:
        cells.complain("must be", "only numbers have an order; write same as or different from")
    elif set(traits) & set(COUNTS) and (against != "constant" or len(traits) > 1):
        cells.complain("against", "a count of cards is tested alone, against a number such as 3")
    elif against != "constant":
        return Condition(traits, relation, against, needs_all="and" in joiners)
    elif len(traits) > 1:
        cells.choose("against", _LAST_CARDS)
    elif values := _constants(cells, constants.get(traits[0])):
        if len(values) == 1 or relation not in ORDERS:
            return Condition(traits, relation, against, values)
        cells.complain("against", f"`{relation}` takes a single number")
    return None


def _constants(cells: Cells, known: Mapping[str, str] | None) -> tuple[int | str, ...]:
    """The cell's list of `known` names, or of numbers if there are none."""
    typed = cells.typed("against")
    if "last" in plain(typed).split() and plain(typed) not in (known or ()):
        cells.choose("against", _LAST_CARDS)
        return ()
    values = [
        cells.choose("against", known, part) if known else cells.number("against", part)
        for part in ([typed] if re.fullmatch(r"\d+,00?", typed) else _parts(typed) or [typed])
    ]
    return () if None in values else tuple(dict.fromkeys(v for v in values if v is not None))
