"""Where an object of a PDF lies and what colour it has, as pdfium tells."""

import ctypes
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import pypdfium2.raw as pdfium_c

from pnp.drawing.geometry import hull, polyline
from pnp.drawing.items import Box, Matrix

Corners = Sequence[tuple[float, float]]
Rgb = tuple[int, int, int]


def matrix_of(handle: Any) -> Matrix:
    found = pdfium_c.FS_MATRIX()
    pdfium_c.FPDFPageObj_GetMatrix(handle, found)
    return found.a, found.b, found.c, found.d, found.e, found.f


def fill_of(handle: Any) -> tuple[Rgb, bool]:
    """The colour, and whether it is wholly see-through."""
    red, green, blue, alpha = (ctypes.c_uint() for _ in range(4))
    pdfium_c.FPDFPageObj_GetFillColor(handle, red, green, blue, alpha)
    return (red.value, green.value, blue.value), not alpha.value


def bounds_of(handle: Any) -> Box:
    sides = [ctypes.c_float() for _ in range(4)]
    pdfium_c.FPDFPageObj_GetBounds(handle, *sides)
    left, top, right, bottom = (side.value for side in sides)
    return Box(left, top, right - left, bottom - top)


def stream_of(picture: Any) -> bytes:
    """As it is in the file."""
    buffer = ctypes.create_string_buffer(pdfium_c.FPDFImageObj_GetImageDataRaw(picture, None, 0))
    pdfium_c.FPDFImageObj_GetImageDataRaw(picture, buffer, len(buffer))
    return buffer.raw


def clips_of(handle: Any) -> Iterator[Corners]:
    clip = pdfium_c.FPDFPageObj_GetClipPath(handle)
    x, y = ctypes.c_float(), ctypes.c_float()
    for path in range(pdfium_c.FPDFClipPath_CountPaths(clip)):
        points = []
        for index in range(pdfium_c.FPDFClipPath_CountPathSegments(clip, path)):
            segment = pdfium_c.FPDFClipPath_GetPathSegment(clip, path, index)
            pdfium_c.FPDFPathSegment_GetPoint(segment, x, y)
            points.append((x.value, y.value))
        if points:
            yield points


def is_box(path: Corners) -> bool:
    is_square = all(a[0] == b[0] or a[1] == b[1] for a, b in pairwise([*path, path[0]]))
    return is_square and len(path) <= 5 and len(set(path)) == 4


def box_round(path: Corners) -> Box:
    return hull(polyline(path))
