"""The `table` section of the project file."""

import re
from collections.abc import Sequence
from dataclasses import field
from typing import Annotated, Any

from pnp.drawing.colours import hex_code, parse_colour
from pnp.errors import Problem, suggestion
from pnp.source.cards import DIE_SIDES, Deck
from pnp.source.formats.documents import Document
from pnp.source.settings.areas import MAX_AREAS, AreaSettings, area_mistakes
from pnp.source.settings.base import Section, after, before, limits
from pnp.units import PRINT_DPI

MAX_DICE = 100


def _as_list(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [] if value is None else [value]


DeckIds = Annotated[tuple[str, ...], before(_as_list)]
HandSize = Annotated[int, limits(ge=0, le=100)]


def _known_die(sides: int) -> int:
    if sides not in DIE_SIDES:
        raise ValueError(f"TTS has no d{sides}; use d4, d6, d8, d10, d12 or d20")
    return sides


def _as_hex(colour: str) -> str:
    try:
        return hex_code(parse_colour(colour)._replace(alpha=1))
    except ValueError:
        raise ValueError(f"`{colour}` is no colour; write it like red or '#c03020'") from None


class Dice(Section):
    sides: Annotated[int, after(_known_die)] = 6
    count: Annotated[int, limits(ge=1, le=MAX_DICE)] = 1
    colour: Annotated[str, after(_as_hex)] = "white"

    @classmethod
    def spelt_out(cls, written: Any) -> Any:
        if not isinstance(written, str):
            return written
        match = re.fullmatch(r"\s*(\d*)\s*d(\d+)(?:\s+(\S.*?))?\s*", written, re.I)
        if not match:
            raise ValueError(f"`{written}` names no dice; write it like d20, 2d6 or 2d6 red")
        return {"count": match[1] or 1, "sides": match[2], "colour": match[3] or "white"}


def _by_deck(value: Any) -> Any:
    """A bare number is for the first deck."""
    return value if isinstance(value, dict) else {} if value is None else {"": value}


def _not_too_many(value: Any) -> Any:
    if isinstance(value, dict) and len(value) > MAX_AREAS:
        raise ValueError(f"there are more than {MAX_AREAS}; join some into areas with `slots`")
    return {} if value is None else value


class TableSettings(Section):
    areas: Annotated[dict[str, AreaSettings], before(_not_too_many)] = field(default_factory=dict)
    # By deck, the cards for each player.
    deal: Annotated[dict[str, HandSize], before(_by_deck)] = field(default_factory=dict)
    button: str = "Shuffle and deal"
    dice: Annotated[tuple[Dice, ...], limits(max_length=MAX_DICE), before(_as_list)] = ()
    face_up: DeckIds = ()
    each_player: DeckIds = ()
    base: str | None = None
    script: str | None = None
    ui: str | None = None
    dpi: Annotated[int, limits(ge=50, le=PRINT_DPI)] = PRINT_DPI

    def for_decks(self, decks: Sequence[Deck]) -> "TableSettings":
        """These settings, with what they leave to the decks filled in."""
        first = next((deck.id for deck in decks if deck.kind == "cards"), None)
        filled: dict[str, Any] = {}
        if first and "" in self.deal:
            filled["deal"] = {first: self.deal[""]}
        if self.areas and "button" not in self.model_fields_set:
            filled["button"] = "Set up"
        return self.model_copy(update=filled)


def table_mistakes(
    settings: TableSettings, decks: Sequence[Deck], players: tuple[int, int], document: Document
) -> list[Problem]:
    """Where the section disagrees with the rest of the project."""
    problems: list[Problem] = []

    def complain(message: str, *address: str | int) -> None:
        place = document.place("table", *address)
        problems.append(Problem(f"`table.{address[0]}`: {message}", place))

    def named(deck_id: str, *address: str | int) -> Deck | None:
        deck = next((each for each in decks if each.id == deck_id), None)
        if deck is None:
            ids = [each.id for each in decks]
            hint = suggestion(deck_id, ids) or f"; the decks are {', '.join(ids)}"
            complain(f"there is no deck `{deck_id or 'of cards'}`{hint}", *address)
        return deck

    for key, ids in (("face-up", settings.face_up), ("each-player", settings.each_player)):
        for index, deck_id in enumerate(ids):
            named(deck_id, key, index)
    for deck_id, hand in settings.deal.items():
        if not (deck := named(deck_id, "deal", deck_id)):
            continue
        total, fewest = sum(card.copies for card in deck.cards), players[0]
        if deck.kind != "cards":
            complain(f"only cards can be dealt; take `{deck_id}` out", "deal", deck_id)
        elif deck_id in settings.each_player:
            complain(f"`{deck_id}` is also under `each-player`; keep one", "deal", deck_id)
        elif hand * fewest > total:
            complain(
                f"{hand} each for {fewest} players is more than the {total} in `{deck_id}`; "
                "deal fewer or add cards",
                "deal",
                deck_id,
            )
    if document.get("rules"):
        for key in ("deal", "script", "ui"):
            if getattr(settings, key):
                complain("this game's rules supply its script; remove the key, or `rules`", key)
    for deck in [each for each in decks if each.kind == "surface"][1:]:
        problems.append(Problem("the table has one surface; remove this deck", deck.place))
    extras = [*["dice"] * bool(settings.dice), *["rulebook"] * bool(document.get("rulebook"))]
    for name, address, message in area_mistakes(settings.areas, decks, extras):
        place = document.place("table", "areas", name, *address)
        problems.append(Problem(f"area `{name}`: {message}", place))
    return problems
