"""Whether a text is where the layout puts it, in its size and colour, and can be seen."""

import math
import re
from collections.abc import Sequence
from typing import Any

from PIL import Image

from pnp.check.printed.card_image import BLOCK, CardImage
from pnp.check.printed.contents import Content, inner_part
from pnp.check.printed.objects import Run
from pnp.check.printed.shapes import Rgb
from pnp.check.printed.wording import is_in_room
from pnp.drawing.geometry import contains, inset, moved_box, overlap
from pnp.drawing.items import Box, Colour
from pnp.units import INCH, MM, PRINT_DPI

_FLAT = 4  # levels of 255
_NEAR = 48  # two colours this close may hide each other
_USUAL_SIZE, _USUAL_FLOOR = 9.0, 6.0
_SMALLEST_SHARE = 0.6  # of its floor, for small capitals and code; a stack may halve that
_COLOUR_MARKUP = re.compile(r"\[[#\w]{3,30}\]")
_BLACK, _WHITE = Colour(0, 0, 0), Colour(1, 1, 1)


def rgb_of(colour: Colour) -> Rgb:
    return round(colour.red * 255), round(colour.green * 255), round(colour.blue * 255)


def _distance(one: Rgb, other: Rgb) -> int:
    return max(abs(a - b) for a, b in zip(one, other, strict=True))


def style_fault(content: Content, runs: Sequence[Run], side: float, keywords: bool) -> str | None:
    """`side` is the card's shorter one; `keywords` says whether the project styles any."""
    frame, first = content.frame, runs[0]
    if not is_in_room(content, runs):
        x, y = first.box.x / MM, first.box.y / MM
        return f"is {x:.0f} mm across and {y:.0f} mm down, which is outside its box"
    wanted = rgb_of(content.get("colour", _BLACK))
    if not (keywords or content.has_colours or _COLOUR_MARKUP.search(content.value)):
        for run in runs:
            if not run.is_clear and _distance(run.colour, wanted) > 2:
                return f"is printed in #{bytes(run.colour).hex()}, not #{bytes(wanted).hex()}"
    a, b, c, d, _, _ = frame.matrix
    across, up = first.matrix[:2], first.matrix[2:4]  # a glyph's own y runs up, a card's down
    is_straight = content.get("curve", "none") == "none"
    if is_straight and (across[0] * a + across[1] * b <= 0 or up[0] * c + up[1] * d >= 0):
        return "is mirrored or turned"
    size = given.of(side) if (given := content.get("size")) else _USUAL_SIZE
    floor = given.of(side) if (given := content.get("min-size")) else _USUAL_FLOOR
    floor = min(size, floor) if content.get("shrink", True) else size
    found = max(run.size for run in runs) / math.hypot(a, b)
    smallest = floor * _SMALLEST_SHARE / 2 ** len(frame.slots)
    if frame.is_scale_known and not smallest <= found <= size * 1.02 + 0.1:
        return f"is set in {found:.1f} pt, but the layout asks for {size:.1f}"
    return None


def should_show(content: Content) -> bool:
    """Faint or clipped text may rightly leave no mark."""
    frame = content.frame
    return bool(frame.unclipped) and frame.opacity * content.get("colour", _BLACK).alpha > 0.3


def has_ink(image: CardImage, box: Box) -> bool | None:
    """Whether the box is more than one flat colour; None if it is off the card."""
    scale = PRINT_DPI / INCH
    grown = inset(Box(*(each * scale for each in box)), -2, -2, -2, -2)
    if not (window := overlap(grown, Box(0, 0, *image.size))) or min(window[2:]) < 6:
        return None
    x, y, width, height = map(int, window)
    # The means of the blocks that are wholly inside it mostly tell.
    left, top = -(-x // BLOCK), -(-y // BLOCK)
    right, bottom = (x + width) // BLOCK, (y + height) // BLOCK
    blocks = image.means(BLOCK).crop((left, top, right, bottom))
    if blocks.width and blocks.height and _is_varied(blocks):
        return True
    return _is_varied(image.crop((x, y, x + width, y + height)))


def _is_varied(picture: Image.Image) -> bool:
    extremes: Any = picture.getextrema()
    return any(high - low > _FLAT for low, high in extremes)


def is_hidden_by_design(content: Content, box: Box, contents: Sequence[Content]) -> bool:
    """Whether the layout itself covers that box, or may put the content's colour behind it."""
    colour = rgb_of(content.get("colour", _BLACK))
    at = next(index for index, each in enumerate(contents) if each is content)
    if not (content.frame.unclipped and overlap(content.frame.unclipped, box)):
        return True
    near = [
        (index, each)
        for index, each in enumerate(contents)
        if _paints(each)
        and not each.frame.is_apart_from(content.frame)
        and (each.kind in ("path", "polygon") or overlap(each.frame.room, box))
    ]
    if any(index > at for index, _ in near):
        return True
    for _, each in reversed(near):
        fill = each.get("background") or each.get("fill")
        if not isinstance(fill, Colour) or fill.alpha * each.frame.opacity < 1:
            return True
        if _distance(rgb_of(fill), colour) < _NEAR:
            return True
        shape = each.get("shape", "rectangle") if each.kind not in ("path", "polygon") else None
        inner = each.frame.box and inner_part(each.element, shape, each.frame.box)
        if inner and each.frame.unclipped and contains(moved_box(inner, each.frame.matrix), box):
            return False
    return _distance(rgb_of(_WHITE), colour) < _NEAR


def _paints(content: Content) -> bool:
    is_black = content.kind in ("shape", "path", "polygon") and not content.get("stroke")
    return content.kind == "art" or is_black or bool(content.get("fill"))
