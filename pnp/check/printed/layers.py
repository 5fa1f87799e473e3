"""Drawing a printed piece. Many cards start with the same flat panels, and then have one of a few
pictures. Each of those is drawn once, and of a card only the rows that hold anything else."""

import ctypes
import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from itertools import takewhile
from typing import Any, NamedTuple

import numpy
import pypdfium2.raw as pdfium_c
from numpy.typing import NDArray
from PIL import Image, ImageChops

from pnp.check.printed.card_image import BLOCK, CardImage
from pnp.check.printed.forms import Hashed
from pnp.check.printed.shapes import (
    bounds_of,
    box_round,
    clips_of,
    fill_of,
    is_box,
    matrix_of,
    stream_of,
)
from pnp.drawing.geometry import moved_box, multiply, translation
from pnp.drawing.items import Matrix
from pnp.render.lazy_raster import LazyRaster, rows_of
from pnp.render.pixels import draw_view
from pnp.render.raster import Raster, Size, Window

_MOST_PANELS = 4
_MOST_SEGMENTS = 40
_ROUNDING = 0.01  # pixels; an edge this near to a pixel's may fall on either side of it
_SMOOTHING = 3  # pixels; an object may colour these beyond its bounds
_NEAR = 32  # rows; a smaller gap is not worth leaving out
_MOST_KEPT_BYTES = 40_000_000


class _Picture(NamedTuple):
    likeness: Hashable  # all there is to it
    window: Window  # it hides all of this, and touches nothing else


class _Layer(NamedTuple):
    raster: Raster
    blocks: Image.Image  # each layer is black where the other shows, so their means add up


_layers: dict[Hashable, _Layer] = {}  # the last used is last


def draw_in_layers(
    page: Any, form: Any, hashed: Hashed, onto: Matrix, view: Matrix, size: Size
) -> CardImage:
    """Only `form` may be in sight. `onto` takes the page to pixels, and `view` the form."""
    count = pdfium_c.FPDFFormObj_CountObjects(form)
    parts = [pdfium_c.FPDFFormObj_GetObject(form, at) for at in range(count)]
    panels = tuple(takewhile(bool, map(_panel, parts[:_MOST_PANELS])))
    picture = _picture(parts[len(panels)], hashed, view, size) if len(panels) < count else None
    left, top, right, bottom = window = picture.window if picture else (0, 0, 0, 0)
    x, y = _down(left), _down(top)  # where its layer starts
    shared = len(panels) + bool(picture)

    def draw(start: int, end: int, raster: Raster, across: int = 0, down: int = 0) -> Raster:
        """Some of the parts, on a raster that starts at that pixel."""
        with _left_out(parts[:start] + parts[end:]):
            return draw_view(page, multiply(translation(-across, -down), onto), raster.size, raster)

    def make_ground() -> _Layer:
        raster = draw(0, len(panels), Raster.white(size))
        _pixels(raster)[top:bottom, 3 * left : 3 * right] = 0
        return _Layer(raster, CardImage(raster).means(BLOCK))

    def make_art() -> _Layer:
        width, height = min(size[0], _up(right)) - x, min(size[1], _up(bottom)) - y
        black = Raster((width, height), bytearray((height + 1) * (3 * width + 1) + 1))
        raster = draw(len(panels), shared, black, x, y)
        return _Layer(raster, CardImage(raster).means(BLOCK))

    ground = _made_once((panels, window, view, size), make_ground)
    art = _made_once((picture, view, size), make_art) if picture else None

    def rows(first: int, last: int) -> Raster:
        raster = rows_of(ground.raster, first, last)
        if art and (start := max(first, top)) < (end := min(last, bottom)):
            there = _pixels(art.raster)[start - y : end - y, 3 * (left - x) : 3 * (right - x)]
            _pixels(raster)[start - first : end - first, 3 * left : 3 * right] = there
        return draw(shared, count, raster, 0, first)

    blocks = ground.blocks.copy()
    if art:
        place = x // BLOCK, y // BLOCK, _up(right) // BLOCK, _up(bottom) // BLOCK
        blocks.paste(ImageChops.add(blocks.crop(place), art.blocks), place)
    for first, last in _touched_rows(parts[shared:], view, size[1]):
        blocks.paste(CardImage(rows(first, last)).means(BLOCK), (0, first // BLOCK))
    return CardImage(LazyRaster(size, rows), blocks)


def _made_once(key: Hashable, make: Callable[[], _Layer]) -> _Layer:
    if is_new := key not in _layers:
        _layers[key] = make()
    layer = _layers[key] = _layers.pop(key)
    while is_new and sum(map(_bytes_of, _layers.values())) > _MOST_KEPT_BYTES:
        del _layers[next(iter(_layers))]
    return layer


def _bytes_of(layer: _Layer) -> int:
    return len(layer.raster.data) + 4 * math.prod(layer.blocks.size)


def _down(at: float) -> int:
    """To the edge of a block."""
    return math.floor(at / BLOCK) * BLOCK


def _up(at: float) -> int:
    return -_down(-at)


def _pixels(raster: Raster) -> NDArray[numpy.uint8]:
    """Its own bytes, row by row."""
    return numpy.frombuffer(raster.pixels, numpy.uint8).reshape(-1, raster.stride)[:, :-1]


@contextmanager
def _left_out(parts: Sequence[Any]) -> Iterator[None]:
    for part in parts:
        pdfium_c.FPDFPageObj_SetIsActive(part, False)
    try:
        yield
    finally:
        for part in parts:
            pdfium_c.FPDFPageObj_SetIsActive(part, True)


def _touched_rows(parts: Sequence[Any], view: Matrix, height: int) -> list[list[int]]:
    """Where each run of the rows that they may touch starts and ends, in whole blocks."""
    runs: list[list[int]] = []
    for box in sorted((moved_box(bounds_of(part), view) for part in parts), key=lambda box: box.y):
        top = max(0, _down(box.y - _SMOOTHING))
        bottom = min(height, _up(box.y + box.height + _SMOOTHING))
        if top >= bottom:
            continue
        if runs and top < runs[-1][1] + _NEAR:
            runs[-1][1] = max(runs[-1][1], bottom)
        else:
            runs.append([top, bottom])
    return runs


def _picture(part: Any, form: Hashed, view: Matrix, size: Size) -> _Picture | None:
    """None for anything but a picture that is sure to hide a box of whole pixels."""
    if pdfium_c.FPDFPageObj_GetType(part) != pdfium_c.FPDF_PAGEOBJ_IMAGE:
        return None
    matrix, clips = matrix_of(part), tuple(map(tuple, clips_of(part)))
    is_square = not any(matrix[1:3] + view[1:3]) and all(map(is_box, clips))
    if not is_square or pdfium_c.FPDFPageObj_HasTransparency(part):
        return None
    boxes = [moved_box(box, view) for box in (bounds_of(part), *map(box_round, clips))]
    starts = [max(box[axis] for box in boxes) for axis in (0, 1)]
    ends = [min(box[axis] + box[axis + 2] for box in boxes) for axis in (0, 1)]

    def reach(slack: float) -> list[int]:
        """pdfium gives a picture every pixel that it touches."""
        sides = *(math.floor(at - slack) for at in starts), *(math.ceil(at + slack) for at in ends)
        return [min(max(at, 0), most) for at, most in zip(sides, size * 2, strict=True)]

    left, top, right, bottom = most = reach(_ROUNDING)
    if left >= right or top >= bottom or most != reach(-_ROUNDING):
        return None
    hashed = form.part_with(stream_of(part))
    if not (hashed and hashed.is_opaque):
        return None
    return _Picture((hashed.hash, matrix), (left, top, right, bottom))


def _panel(part: Any) -> Hashable:
    """All there is to a simple shape of one solid colour; None for anything else."""
    rule, is_stroked = ctypes.c_int(), ctypes.c_int()
    if not pdfium_c.FPDFPath_GetDrawMode(part, rule, is_stroked) or is_stroked.value:
        return None
    count = pdfium_c.FPDFPath_CountSegments(part)
    if count > _MOST_SEGMENTS or pdfium_c.FPDFPageObj_HasTransparency(part):
        return None
    x, y, outline = ctypes.c_float(), ctypes.c_float(), []
    for at in range(count):
        segment = pdfium_c.FPDFPath_GetPathSegment(part, at)
        pdfium_c.FPDFPathSegment_GetPoint(segment, x, y)
        outline.append((pdfium_c.FPDFPathSegment_GetType(segment), x.value, y.value))
    return rule.value, fill_of(part), matrix_of(part), *outline, *map(tuple, clips_of(part))
