"""A picture that hides a box of whole pixels. Cards that share it can have those pasted in."""

import math
import re
import zlib
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from pnp.files import digest
from pnp.render.artwork import Size, size_needed
from pnp.render.grounds import open_groups
from pnp.render.raster import Window
from pnp.render.stamp import Bitmap, Resources, Stamp
from pnp.units import PRINT_DPI, pixels

_ROUNDING = 0.01  # pixels; an edge this near to a pixel's may fall on either side of it
# As a `Pen` writes one that is upright and has no mask, with the box that it is cropped to.
_PICTURE = re.compile(
    rb"^q\n(?:(\S+) (\S+) (\S+) (\S+) re W n\n)?"
    rb"([\d.]+) 0\.0+ 0\.0+ -([\d.]+) (\S+) (\S+) cm\n/(I\w+) Do\nQ$",
    re.MULTILINE,
)


class Patch(NamedTuple):
    picture: Stamp
    window: Window
    over: Stamp  # what is drawn after it


def split_at_patch(
    stamp: Stamp, suits: Callable[[Bitmap, Size], bool]
) -> tuple[Stamp, Patch | None]:
    """What lies under a stamp's only picture, and its patch; or else the whole stamp. A picture
    that `suits` must be opaque."""
    shown = list(stamp.bitmaps())
    if len(shown) != 1:
        return stamp, None
    ((bitmap, span),) = shown
    if not suits(bitmap, size_needed(bitmap.artwork, span, PRINT_DPI)):
        return stamp, None
    content = zlib.decompress(stamp.content)
    found = _PICTURE.search(content)
    if not found or content.count(b"/%s Do" % found[9]) != 1:
        return stamp, None
    start = content[: found.start()]
    *groups, _ = open_groups(start + b"q")  # the last is the picture's own
    if b"".join(groups).translate(None, b"q\n") or not (window := _window(stamp, found)):
        return stamp, None

    def part(name: str, operators: bytes, resources: Resources) -> Stamp:
        return replace(stamp, name=name, content=zlib.compress(operators, 0), resources=resources)

    others = replace(stamp.resources, bitmaps={})
    alone = Resources(bitmaps=stamp.resources.bitmaps, spans=stamp.resources.spans)
    name = digest(repr((stamp.bounds, span)).encode() + found[0])
    depth = len(groups) - 1
    over = part(f"{stamp.name}over", b"q\n" * depth + content[found.end() :], others)
    under = part(f"{stamp.name}under", start + b"Q\n" * depth, others)
    return under, Patch(part(f"Patch{name}", found[0], alone), window, over)


def _window(stamp: Stamp, picture: re.Match[bytes]) -> Window | None:
    """pdfium gives a picture every pixel that it touches. None if that is in doubt, or nothing."""
    width, height, x, bottom = map(float, picture.group(5, 6, 7, 8))
    boxes = [(x, bottom - height, width, height)]
    if picture[1]:
        x, y, width, height = map(float, picture.group(1, 2, 3, 4))
        boxes.append((x, y, width, height))
    sides = []
    for axis, length in enumerate((stamp.width, stamp.height)):
        count = pixels(length)
        start = max(box[axis] for box in boxes) * count / length
        end = min(box[axis] + box[axis + 2] for box in boxes) * count / length
        narrow, wide = (
            (max(0, math.floor(start - slack)), min(count, math.ceil(end + slack)))
            for slack in (-_ROUNDING, _ROUNDING)
        )
        if narrow != wide or wide[0] >= wide[1]:
            return None
        sides.append(wide)
    (left, right), (top, bottom) = sides
    return left, top, right, bottom
