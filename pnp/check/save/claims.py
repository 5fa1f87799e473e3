"""What a save says that its pictures show, and what TTS asks of any picture."""

import math
from dataclasses import dataclass

from PIL import Image

from pnp.source.model import Deck

MAX_PIXELS = 4096
UNREADABLE = (OSError, ValueError, SyntaxError, Image.DecompressionBombError)


@dataclass(frozen=True, slots=True)
class Claim:
    """The save says that a cell shows a face. With no `face`, only the cell's shape is judged."""

    asset: str
    columns: int
    rows: int
    slot: int
    deck: str
    face: str | None  # a Card.key
    sideways: bool


def cell_points(deck: Deck, sideways: bool) -> tuple[float, float]:
    """The size that a cell stands for. A hexagon's reaches to its circumscribed circle."""
    height = deck.height / math.sin(math.pi / 3) if deck.outline == "hexagon" else deck.height
    return (height, deck.width) if sideways else (deck.width, height)
