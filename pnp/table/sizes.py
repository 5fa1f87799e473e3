"""How large things are on TTS's table, in its units."""

import math

from pnp.source.model import Deck
from pnp.units import INCH, MM

SURFACE = 0.96  # the height of the table called Rectangle
HALF_WIDTH = 27.0
HALF_DEPTH = 17.0

# At scale 1 a card and a tile have these depths, and a width that follows their picture.
CARD_DEPTH = 3.06
TILE_DEPTH = 2.0
CARD_THICKNESS = 0.01
TILE_THICKNESS = 0.1

BAG_SIZE = (3.0, 3.0)
DIE_SIZE = (1.2, 1.2)
COUNTER_SIZE = (2.2, 2.2)
FONT_SIZE_PER_UNIT = 80  # of a label on the table
LETTER_WIDTH = 0.55  # as a share of the size of its type
RULEBOOK_SCALE = 1.5
RULEBOOK_SIZE = (5.0, 6.6)

# A poker card has TTS's scale 1, and every other piece is in proportion to it.
UNITS_PER_POINT = CARD_DEPTH / (3.5 * INCH)
UNITS_PER_MM = UNITS_PER_POINT * MM


def footprint(deck: Deck, scale: float = 1.0) -> tuple[float, float]:
    """The width and depth of one piece, lying so that it reads upright from the near side."""
    return deck.width * UNITS_PER_POINT * scale, deck.height * UNITS_PER_POINT * scale


def is_sideways(deck: Deck) -> bool:
    """TTS wants landscape cards turned clockwise on their sheet, and marked as sideways."""
    return deck.kind == "cards" and deck.outline != "hexagon" and deck.width > deck.height


def rotation(deck: Deck, turn: float = 180.0) -> float:
    """The rotY at which a piece faces the way that an ordinary card does at rotY `turn`."""
    return (turn - 90 * is_sideways(deck)) % 360


def picture_size(deck: Deck) -> tuple[float, float]:
    """The size in points of the picture that TTS gets for one piece."""
    if deck.outline == "hexagon":  # TTS cuts a regular hexagon out of a square
        return deck.width, deck.height * 2 / math.sqrt(3)
    return (deck.height, deck.width) if is_sideways(deck) else (deck.width, deck.height)


def object_scale(deck: Deck, scale: float = 1.0) -> float:
    """The scaleX and scaleZ that give a piece its footprint."""
    depth = CARD_DEPTH if deck.kind == "cards" else TILE_DEPTH
    return picture_size(deck)[1] * UNITS_PER_POINT * scale / depth
