"""What each kind of piece takes for granted, and what it cannot be."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from pnp.errors import Severity
from pnp.source.cards import COLOURED, DIE_SIDES, Card, Deck
from pnp.source.infer.card_colours import colours_of
from pnp.source.model import Outline
from pnp.source.project.reading import STARTER
from pnp.source.seats import SEAT_COLOURS
from pnp.source.settings.project import DeckSettings

SURFACE_SHAPE = 22 / 13  # of TTS's custom table


class Usual(NamedTuple):
    size: str
    outline: Outline
    layout: str


_USUAL = {
    "cards": Usual("poker", "rounded", f"{STARTER}classic"),
    "tokens": Usual("25mm", "circle", f"{STARTER}token"),
    "board": Usual("a4", "rectangle", f"{STARTER}poster"),
    "standees": Usual("25x40mm", "rectangle", f"{STARTER}standee"),
    "dice": Usual("20mm", "rectangle", f"{STARTER}token"),
    "pawns": Usual("20mm", "circle", f"{STARTER}marker"),
    "cubes": Usual("10mm", "rectangle", f"{STARTER}marker"),
    "surface": Usual("440x260mm", "rectangle", f"{STARTER}surface"),
}
_CUT_OUT = Usual("30mm", "rectangle", f"{STARTER}cut-out")


def usual(settings: DeckSettings) -> Usual:
    return _CUT_OUT if settings.outline == "picture" else _USUAL[settings.kind]


def coloured(cards: Sequence[Card], column: str | None) -> list[Card]:
    """Pawns or cubes, each with the colour that its cell names, or else its name."""
    words = [
        (card.source_fields or card.fields).get(column or "") or card.id.replace("-", " ")
        for card in cards
    ]
    inks = colours_of(words)
    finished = []
    for card, word in zip(cards, words, strict=True):
        seat = word.title() if word.title() in SEAT_COLOURS else ""
        values = {"piece_colour": SEAT_COLOURS.get(seat) or inks[word], "piece_seat": seat}
        finished.append(replace(card, values={**card.values, **values}))
    return finished


def kind_problems(deck: Deck, settings: DeckSettings) -> Iterator[tuple[str, str, Severity]]:
    """Each with the key that it concerns."""
    kind, faces = deck.kind, sum(card.copies for card in deck.cards)
    is_listed = settings.cards is not None or bool(settings.combine)
    if settings.count and kind != "dice" and (is_listed or kind not in COLOURED):
        fix = "use a `copies` column in the list"
        yield "count", f"`count` is for dice, and for pawns or cubes with no list; {fix}", "error"
    if settings.outline == "picture" and kind != "tokens":
        yield "outline", "only tokens are cut round their picture; add `kind: tokens`", "error"
    if kind in ("standees", "dice", "cubes", "surface") and deck.outline in ("circle", "hexagon"):
        yield "outline", f"`kind: {kind}` has straight sides; remove `outline`", "error"
    if kind in ("dice", *COLOURED) and abs(deck.width - deck.height) > 0.01:
        yield "size", f"{kind} are as wide as they are deep; write one length, like 16mm", "error"
    if deck.backs and (kind in ("dice", "surface", *COLOURED) or deck.is_cut_out):
        what = "a token that is cut round its picture" if deck.is_cut_out else f"`kind: {kind}`"
        printed = "not used" if kind == "dice" else "only printed"
        yield "back", f"in TTS {what} has no back, so the back is {printed}", "warning"
    if kind == "dice" and faces and faces not in (2, 3, *DIE_SIDES):
        message = (
            f"this die has {faces} faces, one for each copy of each row; "
            "give it 2, 3, 4, 6, 8, 10, 12 or 20"
        )
        yield "cards", message, "error"
    elif kind == "dice" and len(deck.sides) not in (0, 6):
        message = (
            f"pnp puts pictures only on six-sided dice, so in TTS this is a numbered d{faces} "
            "whose tooltip says what each number means"
        )
        yield "cards", message, "warning"
    if kind == "surface" and faces > 1:
        yield "cards", "the table has one surface; list one row", "error"
    if kind == "surface" and abs(deck.width / deck.height / SURFACE_SHAPE - 1) > 0.01:
        message = "TTS's table is 22 wide to 13 deep; remove `size`, or write it like 880x520mm"
        yield "size", message, "error"
