"""Any drawing in black line on white.

Grounds and panels become outlines, text becomes black and large art is left out or paled. Small
shapes such as icons keep three tones (black, grey for a colour, white).
"""

import math
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace

from PIL import Image

from pnp.drawing.colours import BLACK, WHITE
from pnp.drawing.geometry import IDENTITY, bounds, extent_of, moved, moved_point, multiply
from pnp.drawing.items import (
    Box,
    Colour,
    Drawing,
    GlyphRun,
    Gradient,
    Group,
    Item,
    Matrix,
    Paint,
    Picture,
    Shape,
    Stroke,
)
from pnp.printing.inspection import placed_items, scale_of
from pnp.render.artwork import EncodedImage, Size, encode_raw
from pnp.render.stamp import Bitmap
from pnp.units import MM

_GREY = Colour(0.6, 0.6, 0.6)
_LINE_WIDTH = 0.45
_WIDEST_LINE = 1.2
_LARGEST_SOLID = (9 * MM) ** 2
_LARGEST_TINTED = (16 * MM) ** 2


def low_ink(drawing: Drawing, art: float = 0.0) -> Drawing:
    """`art` is the opacity at which large pictures stay."""
    words = [
        moved_point(matrix, item.x + item.width / 2, item.y - item.size / 3)
        for item, matrix in placed_items(drawing.items)
        if isinstance(item, GlyphRun)
    ]
    return replace(drawing, items=tuple(_thin(drawing.items, IDENTITY, words, art)))


def encode_in_grey(bitmap: Bitmap, size: Size) -> EncodedImage:
    raw = encode_raw(bitmap, size)
    grey = Image.frombytes("L" if raw.is_grey else "RGB", size, raw.data).convert("L")
    return replace(raw, data=zlib.compress(grey.tobytes()), filter="FlateDecode", is_grey=True)


def _thin(
    items: Sequence[Item], matrix: Matrix, words: Sequence[tuple[float, float]], art: float
) -> Iterator[Item]:
    for item in items:
        match item:
            case GlyphRun():
                bolder = item.outline and replace(item.outline, colour=BLACK)
                yield replace(item, fill=BLACK, outline=bolder)
            case Group(role="art") if not _is_symbol(item, matrix):
                if art:
                    yield replace(
                        item, items=tuple(_greyed(item.items)), opacity=item.opacity * art
                    )
            case Group():
                inner = multiply(matrix, item.matrix) if item.matrix else matrix
                if item.opacity > 0.4:
                    thinned = tuple(_thin(item.items, inner, words, art))
                    yield replace(item, items=thinned, opacity=1.0)
            case Picture():
                yield item
            case Shape():
                if shape := _line_art(item, matrix, words):
                    yield shape


def _is_symbol(art: Group, matrix: Matrix) -> bool:
    """Art this small is a suit, a cost or the like, which the game needs."""
    box = extent_of(art)
    return box.width * box.height * scale_of(matrix) ** 2 <= _LARGEST_TINTED


def _greyed(items: Sequence[Item]) -> Iterator[Item]:
    for item in items:
        match item:
            case Group():
                yield replace(item, items=tuple(_greyed(item.items)))
            case Shape(fill=fill, stroke=stroke):
                if isinstance(fill, Gradient):
                    fill = replace(fill, stops=tuple((at, _grey(each)) for at, each in fill.stops))
                elif fill:
                    fill = _grey(fill)
                stroke = stroke and replace(stroke, colour=_grey(stroke.colour))
                yield replace(item, fill=fill, stroke=stroke)
            case _:
                yield item


def _grey(colour: Colour) -> Colour:
    brightness = 0.3 * colour.red + 0.59 * colour.green + 0.11 * colour.blue
    return Colour(brightness, brightness, brightness, colour.alpha)


def _average(paint: Paint) -> Colour:
    if not isinstance(paint, Gradient):
        return paint
    channels = zip(*(colour for _, colour in paint.stops), strict=True)
    return Colour(*(math.fsum(channel) / len(paint.stops) for channel in channels))


def _tone(colour: Colour) -> Colour:
    red, green, blue, _ = colour
    brightness = _grey(colour).red
    if brightness > 0.72:
        return WHITE
    is_colourful = max(red, green, blue) - min(red, green, blue) > 0.3
    return _GREY if is_colourful or brightness > 0.45 else BLACK


def _line_art(shape: Shape, matrix: Matrix, words: Sequence[tuple[float, float]]) -> Shape | None:
    fill = _average(shape.fill) if shape.fill else None
    is_filled = fill is not None and fill.alpha > 0.55  # less is a shadow, a glow or a texture
    stroke = shape.stroke if shape.stroke and shape.stroke.colour.alpha > 0.55 else None
    scale = scale_of(matrix)
    if not scale or not (is_filled or stroke):
        return None
    box = bounds(moved(shape.contour, matrix))
    area = box.width * box.height
    if stroke:
        width = stroke.width if area < _LARGEST_SOLID else min(stroke.width, _WIDEST_LINE / scale)
        stroke = replace(stroke, colour=BLACK, width=width)
    if fill is None or not is_filled:
        return replace(shape, fill=None, stroke=stroke)
    tone = _tone(fill)
    if area > _LARGEST_TINTED or any(_holds(box, *word) for word in words):
        tone = WHITE
    elif area > _LARGEST_SOLID and tone == BLACK:
        tone = Colour(0.3, 0.3, 0.3)
    edge = Stroke(BLACK, min(_LINE_WIDTH, math.sqrt(area) / 25) / scale, join="round")
    return replace(shape, fill=tone, stroke=stroke or (None if tone == BLACK else edge))


def _holds(box: Box, x: float, y: float) -> bool:
    return box.x <= x <= box.x + box.width and box.y <= y <= box.y + box.height
