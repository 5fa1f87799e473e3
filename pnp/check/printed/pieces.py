"""The pieces on a PDF's pages: where each lies, and what it looks like."""

import ctypes
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import pypdfium2.raw as pdfium_c
from PIL import Image

from pnp.drawing.geometry import moved_point, multiply
from pnp.drawing.items import Box, Matrix
from pnp.render.pixels import render_view
from pnp.source.model import Deck
from pnp.source.settings.printing import PrintSettings
from pnp.units import MM

TOLERANCE = 0.1 * MM


@dataclass(frozen=True, slots=True, eq=False)
class PrintedPiece:
    page: Any
    number: int  # of the page
    form: Any  # the PDF object that holds all of it
    matrix: Matrix  # from the card's own space to the page's, y downward in both
    width: float  # of the cut, in the card's own space; 0 if only the source can tell
    height: float
    shown: Box  # the part of it that is on this page, in the card's own space

    @property
    def scale(self) -> float:
        return math.hypot(*self.matrix[:2])

    @property
    def share(self) -> float:
        return self.shown.width * self.shown.height / (self.width * self.height)

    def as_one_of(self, deck: Deck) -> "PrintedPiece | None":
        """The piece with its size known; None if that is not the deck's."""
        if not self.width:
            whole = Box(0, 0, deck.width, deck.height)
            return replace(self, width=deck.width, height=deck.height, shown=whole)
        fits = max(abs(deck.width - self.width), abs(deck.height - self.height)) < TOLERANCE
        return self if fits else None

    def pixels(self, view: Matrix, size: tuple[int, int]) -> Image.Image:
        """`view` takes the card's own space to pixels."""
        back = inverse(self.matrix)
        assert back is not None
        return render_view(self.page, multiply(view, back), size)


def pieces_on(page: Any, number: int, settings: PrintSettings) -> Iterator[PrintedPiece]:
    bleed, reach = settings.bleed, max(settings.bleed, settings.outer_bleed)
    flip: Matrix = (1, 0, 0, -1, 0, page.get_height())
    for form in page.get_objects([pdfium_c.FPDF_PAGEOBJ_FORM], max_depth=1):
        matrix = form.get_matrix().get()
        into = inverse(matrix)
        if into is None:
            continue
        windows = list(_clip_boxes(form, into))
        if not windows:  # pdfium forgets a clip that cuts nothing off, as on a white card
            yield PrintedPiece(page, number, form, multiply(flip, matrix), 0, 0, Box(0, 0, 0, 0))
            continue
        whole = max(windows, key=lambda box: box.width * box.height)
        left, top = max(box.x for box in windows), max(box.y for box in windows)
        right = min(box.x + box.width for box in windows)
        bottom = min(box.y + box.height for box in windows)
        width, height = whole.width - 2 * reach, whole.height - 2 * reach
        # Where a large piece goes on to another page, the bleed repeats a strip of it.
        left, top = (0 if abs(edge) < TOLERANCE else max(0, edge + bleed) for edge in (left, top))
        right, bottom = (
            side if abs(edge - side) < TOLERANCE else min(side, edge - bleed)
            for edge, side in ((right, width), (bottom, height))
        )
        if min(right - left, bottom - top) > 0:
            shown = Box(left, top, right - left, bottom - top)
            yield PrintedPiece(page, number, form, multiply(flip, matrix), width, height, shown)


def inverse(matrix: Matrix) -> Matrix | None:
    a, b, c, d, e, f = matrix
    area = a * d - b * c
    if not area:
        return None
    return d / area, -b / area, -c / area, a / area, (c * f - d * e) / area, (b * e - a * f) / area


def _clip_boxes(form: Any, into: Matrix) -> Iterator[Box]:
    clip = pdfium_c.FPDFPageObj_GetClipPath(form)
    x, y = ctypes.c_float(), ctypes.c_float()
    for path in range(pdfium_c.FPDFClipPath_CountPaths(clip)):
        points = []
        for index in range(pdfium_c.FPDFClipPath_CountPathSegments(clip, path)):
            segment = pdfium_c.FPDFClipPath_GetPathSegment(clip, path, index)
            pdfium_c.FPDFPathSegment_GetPoint(segment, x, y)
            points.append(moved_point(into, x.value, y.value))
        if points:
            xs, ys = zip(*points, strict=True)
            yield Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
