"""A deck in low ink, in which cards that differed can still be told apart."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from pnp.drawing.colours import BLACK, WHITE
from pnp.drawing.geometry import centred, extent_of, rectangle
from pnp.drawing.items import Box, Drawing, GlyphRun, Shape
from pnp.printing.grid import grown
from pnp.printing.inspection import placed_items, safe_area
from pnp.printing.lettering import LABEL, Lettering
from pnp.printing.low_ink import low_ink
from pnp.render.stamp import compile_drawing
from pnp.source.model import Card, Deck
from pnp.units import MM

_PALE_ART = 0.4
_FAINT_ART = 0.15  # on a back that all the cards share, where nothing needs to be read
_CAPTION = replace(LABEL, size=9, min_size=4, weight=700, colour=BLACK, wrap=False)
_CAPTION_HEIGHT = 4 * MM
_CODE = re.compile(r"#[0-9a-f]{3,8}|.*\.(png|jpe?g|webp|svg)", re.I)  # cells that are not words


def low_ink_deck(
    deck: Deck, plain: Mapping[str, Drawing], colour_hashes: Mapping[str, str], lettering: Lettering
) -> dict[str, Drawing]:
    """`plain` is each wanted face as laid out for low ink, and `colour_hashes` each front's hash
    in colour. Either all the fronts are wanted, or none."""

    def thinned(card: Card, keeps_art: bool) -> Drawing:
        drawing = plain[card.key]
        has_words = any(isinstance(item, GlyphRun) for item, _ in placed_items(drawing.items))
        opacity = _FAINT_ART if card.is_back and len(deck.backs) == 1 else _PALE_ART
        return low_ink(drawing, opacity if keeps_art or not has_words else 0.0)

    def twins_in(drawings: Mapping[str, Drawing]) -> list[list[Card]]:
        groups: dict[str, list[Card]] = {}
        for card in deck.cards:
            groups.setdefault(compile_drawing(drawings[card.key]).name, []).append(card)
        return [
            each for each in groups.values() if len({colour_hashes[card.key] for card in each}) > 1
        ]

    backs = {back.key: thinned(back, False) for back in deck.backs if back.key in plain}
    if not colour_hashes:
        return backs
    fronts = {card.key: thinned(card, deck.kind == "board") for card in deck.cards}
    if twins_in(fronts):
        fronts = {card.key: thinned(card, True) for card in deck.cards}
    if twins := twins_in(fronts):
        caption_of = _telling_cell(deck, twins, colour_hashes)
        for card in deck.cards:
            fronts[card.key] = _captioned(fronts[card.key], caption_of(card), lettering)
    return fronts | backs


def _telling_cell(
    deck: Deck, twins: Sequence[Sequence[Card]], colour_hashes: Mapping[str, str]
) -> Callable[[Card], str]:
    """The shortest column of words that tells all the twins apart, or else the id."""

    def tells_apart(column: str, cards: Sequence[Card]) -> bool:
        pairs = {(card.fields.get(column, ""), colour_hashes[card.key]) for card in cards}
        cells = {cell for cell, _ in pairs}
        return len(cells) == len(pairs) and not any(map(_CODE.fullmatch, cells))

    named = (each for each in deck.columns if each.casefold() != "id")
    columns = [each for each in named if all(tells_apart(each, cards) for cards in twins)]
    if not columns:
        return lambda card: card.id
    best = min(columns, key=lambda each: sum(len(c.fields.get(each, "")) for c in deck.cards))
    return lambda card: card.fields.get(best, "")


def _captioned(drawing: Drawing, caption: str, lettering: Lettering) -> Drawing:
    safe = safe_area(drawing)
    height = min(_CAPTION_HEIGHT, safe.height / 3)
    box = Box(safe.x, safe.y + safe.height - height, safe.width, height)
    if drawing.outline in ("circle", "hexagon"):
        box = centred(box._replace(y=box.y - safe.height / 12), safe.width * 0.55, height)
    words = lettering.set(" ".join(caption.split()), box, _CAPTION)
    plates = (Shape(rectangle(grown(extent_of(word), 0.3 * MM)), WHITE) for word in words)
    return replace(drawing, items=(*drawing.items, *plates, *words))
