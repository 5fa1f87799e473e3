"""How large things are on TTS's table, in its units."""

import math

from pnp.source.cards import Deck
from pnp.units import INCH, MM

SURFACE = 0.96  # the height of the table called Rectangle
HALF_WIDTH = 27.0
HALF_DEPTH = 17.0

# At scale 1 a card and a tile have these depths, and a width that follows their picture.
CARD_DEPTH = 3.06
TILE_DEPTH = 2.0
CUT_TOKEN_DEPTH = 3.6
STANDEE_HEIGHT = 1.5
PAWN_WIDTH = 0.9
CARD_THICKNESS = 0.01
TILE_THICKNESS = 0.1

BAG_SIZE = (3.0, 3.0)
DIE_SIZE = (1.2, 1.2)
COUNTER_SIZE = (2.2, 2.2)
FONT_SIZE_PER_UNIT = 80  # of a label on the table
LETTER_WIDTH = 0.55  # as a share of the size of its type
RULEBOOK_SCALE = 1.5
RULEBOOK_SIZE = (5.0, 6.6)

STANDING = ("standees", "pawns", "dice")
SOLID = (*STANDING, "cubes")  # these have no underside, and grow in all three directions

# A poker card has TTS's scale 1, and every other piece is in proportion to it.
UNITS_PER_POINT = CARD_DEPTH / (3.5 * INCH)
UNITS_PER_MM = UNITS_PER_POINT * MM


def footprint(deck: Deck, scale: float = 1.0) -> tuple[float, float]:
    """The width and depth of one piece, lying so that it reads upright from the near side.
    A standee gets the room that it would need if it fell, and a die is as large as a plain one."""
    if deck.kind == "dice":
        return DIE_SIZE[0] * scale, DIE_SIZE[1] * scale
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
    if deck.kind == "dice":
        return scale
    depths = {"cards": CARD_DEPTH, "standees": STANDEE_HEIGHT, "pawns": PAWN_WIDTH, "cubes": 1.0}
    depth = CUT_TOKEN_DEPTH if deck.is_cut_out else depths.get(deck.kind, TILE_DEPTH)
    return picture_size(deck)[1] * UNITS_PER_POINT * scale / depth


def lift(deck: Deck, scale: float = 1.0) -> float:
    """How far above the ground the position of a piece is. A tile's is its underside."""
    if deck.kind in ("dice", "cubes"):
        return footprint(deck, scale)[0] / 2
    return TILE_THICKNESS / 2 if deck.is_cut_out else 0.0
