"""A finished card, and what its picture tells of its size and its bleed."""

import math
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from pnp.drawing.picture_files import lies_sideways
from pnp.source.sizes import NAMED_SIZES
from pnp.units import INCH, MM

Size = tuple[float, float]  # in points, unless it is said to be in pixels

POKER = NAMED_SIZES["poker"]
# 63 x 88 mm and the 3.5 inch square are not named sizes, but print services sell them.
_CARDS = (*list(NAMED_SIZES.values())[:9], (63 * MM, 88 * MM), (3.5 * INCH, 3.5 * INCH))
_BLEEDS = (INCH / 8, 0.12 * INCH, 3 * MM)
_RESOLUTIONS = (300, 600, 1200, 800, 400)
_SLACK = 2.5 / 300 * INCH  # exporters round to whole pixels


@dataclass(frozen=True, slots=True)
class FinishedCard:
    deck: str
    name: str
    picture: str  # as `find_file` takes it
    size: Size
    back: str = ""
    copies: int = 1


def pixel_size(file: Path) -> tuple[int, int] | None:
    """None for a drawing, or for a file whose fault the layout will report."""
    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file) as picture:
            turned = picture.format != "PNG" and lies_sideways(picture.getexif())
            return (picture.height, picture.width) if turned else picture.size
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None


def known_size(printed: Size) -> Size | None:
    """The usual card that is this large, with or without bleed."""
    for bleed in (0, *_BLEEDS):
        for card in _either_way(printed):
            if all(
                abs(cut + 2 * bleed - side) <= _SLACK
                for cut, side in zip(card, printed, strict=True)
            ):
                return card
    return None


def size_of_pixels(pixels: Size) -> Size:
    """A usual card at a usual resolution, or else a card of that shape as long as a poker card."""
    for dpi in _RESOLUTIONS:
        if card := known_size((pixels[0] / dpi * INCH, pixels[1] / dpi * INCH)):
            return card
    return size_of_shape(pixels)


def size_of_shape(pixels: Size) -> Size:
    poker = next(_either_way(pixels))
    if math.isclose(pixels[0] / pixels[1], poker[0] / poker[1], rel_tol=0.02) or bleed_of(
        pixels, poker
    ):
        return poker
    if math.isclose(*pixels, rel_tol=0.02):
        return NAMED_SIZES["square"]
    scale = POKER[1] / max(pixels)
    return max(pixels[0] * scale, 10 * MM), max(pixels[1] * scale, 10 * MM)


def bleed_of(pixels: Size, card: Size) -> float:
    """How much bleed a picture of such a card has on each side. Its shape tells, except that a
    square one has the same shape either way, and so its resolution must tell."""
    width, height = sorted(card, reverse=pixels[0] > pixels[1])
    for dpi in _RESOLUTIONS:
        for bleed in (0, *_BLEEDS):
            sides = zip((width, height), pixels, strict=True)
            if all(abs(cut + 2 * bleed - side / dpi * INCH) <= _SLACK / 2 for cut, side in sides):
                return bleed
    shape = pixels[0] / pixels[1]
    misfit = {b: abs((width + 2 * b) / (height + 2 * b) / shape - 1) for b in (0, *_BLEEDS)}
    best = min(misfit, key=misfit.__getitem__)
    return best if misfit[best] < 0.002 and misfit[0] > 0.01 else 0


def _either_way(shape: Size) -> Iterator[Size]:
    return ((height, width) if shape[0] > shape[1] else (width, height) for width, height in _CARDS)
