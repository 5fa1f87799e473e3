"""Drawing a printed piece. The flat panels that it starts with are drawn once for many cards."""

import ctypes
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from itertools import takewhile
from typing import Any

import pypdfium2.raw as pdfium_c

from pnp.check.printed.shapes import clips_of, fill_of, matrix_of
from pnp.drawing.items import Matrix
from pnp.render.made_once import MadeOnce
from pnp.render.pixels import draw_view
from pnp.render.raster import Raster, Size

_MOST_PANELS = 4
_MOST_SEGMENTS = 40

_grounds: MadeOnce[Raster] = MadeOnce(8)


def draw_on_panels(page: Any, form: Any, view: Matrix, size: Size, window: Hashable) -> Raster:
    """Only `form` may lie in view. `window` says which part of it that is, and at what scale."""
    parts = [
        pdfium_c.FPDFFormObj_GetObject(form, at)
        for at in range(pdfium_c.FPDFFormObj_CountObjects(form))
    ]
    panels = tuple(takewhile(bool, map(_panel, parts[:_MOST_PANELS])))
    if not panels:
        return draw_view(page, view, size)

    def ground() -> Raster:
        with _left_out(parts[len(panels) :]):
            return draw_view(page, view, size)

    under = _grounds.get((panels, window, size), ground).copy()
    with _left_out(parts[: len(panels)]):
        return draw_view(page, view, size, under)


@contextmanager
def _left_out(parts: Sequence[Any]) -> Iterator[None]:
    for part in parts:
        pdfium_c.FPDFPageObj_SetIsActive(part, False)
    try:
        yield
    finally:
        for part in parts:
            pdfium_c.FPDFPageObj_SetIsActive(part, True)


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
