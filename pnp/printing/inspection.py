"""What would print badly: text near the cut, tiny type and coarse art."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pnp.drawing.geometry import IDENTITY, centre_of, moved_point, multiply
from pnp.drawing.items import Box, Drawing, GlyphRun, Group, Item, Matrix, Picture
from pnp.errors import Problem
from pnp.printing.grid import grown
from pnp.render.font_subsets import ink_of
from pnp.source.model import Card, Outline
from pnp.units import INCH, MM, PRINT_DPI

SAFE_MARGIN = INCH / 8
SMALLEST_TYPE = 6.0
_TOLERANCE = 0.1 * MM


def placed_items(items: Sequence[Item], matrix: Matrix = IDENTITY) -> Iterator[tuple[Item, Matrix]]:
    """Every item that is not a group, with the matrix that puts it on the card."""
    for item in items:
        if isinstance(item, Group):
            inner = multiply(matrix, item.matrix) if item.matrix else matrix
            yield from placed_items(item.items, inner)
        else:
            yield item, matrix


def scale_of(matrix: Matrix) -> float:
    a, b, c, d, _, _ = matrix
    return math.sqrt(abs(a * d - b * c))


def safe_margin(width: float, height: float) -> float:
    return min(SAFE_MARGIN, min(width, height) / 8)


def safe_area(drawing: Drawing) -> Box:
    margin = safe_margin(drawing.width, drawing.height)
    return grown(Box(0, 0, drawing.width, drawing.height), -margin)


def inspect(card: Card, drawing: Drawing) -> list[Problem]:
    safe = grown(safe_area(drawing), _TOLERANCE)
    messages: dict[object, str] = {}  # the first of each kind
    for item, matrix in placed_items(drawing.items):
        scale = scale_of(matrix)
        if isinstance(item, GlyphRun):
            text = "".join(glyph.text for glyph in item.glyphs).strip()[:30]
            if text and (size := item.size * scale) < SMALLEST_TYPE - 0.01:
                fix = f"make it at least {SMALLEST_TYPE:g} pt"
                messages.setdefault("size", f'"{text}" is set in {size:.1f} pt; {fix}')
            corners = (moved_point(matrix, x, y) for x, y in _corners(item))
            if not all(_is_inside(drawing.outline, safe, *corner) for corner in corners):
                margin = safe_area(drawing).x / MM
                fix = f"keep text {margin:.1f} mm inside the cut"
                messages.setdefault("safe", f'"{text}" is outside the safe area; {fix}')
        elif isinstance(item, Picture) and not item.artwork.is_scalable and scale:
            art, box, crop = item.artwork, item.box, item.crop
            across, down = art.width * crop.width / box.width, art.height * crop.height / box.height
            dpi = min(across, down) * INCH / scale
            if dpi < PRINT_DPI - 1:
                needed = math.ceil(art.width * PRINT_DPI / dpi)
                fix = f"for {PRINT_DPI} dpi it needs to be {needed} pixels wide"
                messages.setdefault(art.file, f"{art.file.name} prints at {dpi:.0f} dpi; {fix}")
    place = replace(card.place, card=card.key)
    return [Problem(message, place, "warning") for message in messages.values()]


def _corners(run: GlyphRun) -> Iterator[tuple[float, float]]:
    for glyph in run.glyphs:
        ink = ink_of(run.font, glyph.id)
        if ink.width:
            for x in (ink.x, ink.x + ink.width):
                for y in (ink.y, ink.y + ink.height):
                    yield run.x + glyph.x + x * run.size, run.y + glyph.y + y * run.size


def _is_inside(outline: Outline, box: Box, x: float, y: float) -> bool:
    middle_x, middle_y = centre_of(box)
    across, down = abs(x - middle_x) / (box.width / 2), abs(y - middle_y) / (box.height / 2)
    if outline == "circle":
        return math.hypot(across, down) <= 1
    return down <= 1 and across + (down / 2 if outline == "hexagon" else 0) <= 1
