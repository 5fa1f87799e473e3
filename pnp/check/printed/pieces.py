"""The pieces on a PDF's pages: where each lies, and what it looks like."""

import math
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import pypdfium2.raw as pdfium_c
from PIL import Image

from pnp.check.printed.card_image import CardImage
from pnp.check.printed.forms import Hashed
from pnp.check.printed.layers import draw_in_layers
from pnp.check.printed.shapes import Corners, bounds_of, box_round, clips_of, is_box
from pnp.drawing.geometry import inset, moved_box, moved_point, multiply, overlap
from pnp.drawing.items import Box, Matrix
from pnp.render.pixels import view_pixels
from pnp.source.model import Deck
from pnp.source.settings.printing import PrintSettings
from pnp.units import MM

TOLERANCE = 0.1 * MM
_MOST_CARD_PIXELS = 2_000_000
_CUT_MARKS = 2.0  # points; they may reach this far into a piece


@dataclass(frozen=True, eq=False)
class PrintedPiece:
    page: Any
    number: int  # of the page
    form: Any  # the PDF object that holds all of it
    matrix: Matrix  # from the card's own space to the page's, y downward in both
    width: float  # of the cut, in the card's own space; 0 if only the source can tell
    height: float
    shown: Box  # the part of it that is on this page, in the card's own space
    hashed: Hashed | None = None  # if it is known, and only boxes clip the piece
    others: tuple[Box, ...] = ()  # where on the page anything else may be drawn

    @cached_property
    def likeness(self) -> Hashable:
        """Equal for pieces that are sure to have the same pixels. None if that cannot be told."""
        inner = moved_box(inset(self.shown, *[_CUT_MARKS] * 4), self.matrix)
        if self.hashed is None or any(overlap(inner, other) for other in self.others):
            return None
        return self.hashed.hash, *(round(each, 2) for each in self.shown)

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
        return self.look_at(view, size).pixels

    def look_at(self, view: Matrix, size: tuple[int, int]) -> CardImage:
        """`view` takes the card's own space to pixels."""
        back = inverse(self.matrix)
        assert back is not None
        onto = multiply(view, back)
        if self.hashed and self.likeness and size[0] * size[1] <= _MOST_CARD_PIXELS:
            return draw_in_layers(self.page, self.form.raw, self.hashed, onto, view, size)
        return CardImage(view_pixels(self.page, onto, size))


def pieces_on(
    page: Any, number: int, settings: PrintSettings, hashes: Sequence[Hashed] | None = None
) -> Iterator[PrintedPiece]:
    """`hashes` are those of the page's forms."""
    bleed, reach = settings.bleed, max(settings.bleed, settings.outer_bleed)
    flip: Matrix = (1, 0, 0, -1, 0, page.get_height())
    forms = list(page.get_objects([pdfium_c.FPDF_PAGEOBJ_FORM], max_depth=1))
    clips = [list(clips_of(form)) for form in forms]
    if hashes and len(hashes) != len(forms):
        hashes = None
    inked = [moved_box(box, flip) for box in _inked(page, clips)] if hashes else []
    for at, (form, paths) in enumerate(zip(forms, clips, strict=True)):
        matrix = form.get_matrix().get()
        into = inverse(matrix)
        if into is None:
            continue
        piece = PrintedPiece(page, number, form, multiply(flip, matrix), 0, 0, Box(0, 0, 0, 0))
        if hashes and all(map(is_box, paths)) and not matrix[0] * matrix[1]:
            piece = replace(piece, hashed=hashes[at], others=(*inked[:at], *inked[at + 1 :]))
        windows = [box_round([moved_point(into, *point) for point in path]) for path in paths]
        if not windows:  # pdfium forgets a clip that cuts nothing off, as on a white card
            yield piece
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
            yield replace(piece, width=width, height=height, shown=shown)


def inverse(matrix: Matrix) -> Matrix | None:
    a, b, c, d, e, f = matrix
    area = a * d - b * c
    if not area:
        return None
    return d / area, -b / area, -c / area, a / area, (c * f - d * e) / area, (b * e - a * f) / area


def _inked(page: Any, clips: Sequence[Sequence[Corners]]) -> list[Box]:
    """Where each of the page's objects may draw: first the forms, whose `clips` these are."""
    forms, marks = list[Box](), list[Box]()
    for at in range(pdfium_c.FPDFPage_CountObjects(page)):
        handle = pdfium_c.FPDFPage_GetObject(page, at)
        if pdfium_c.FPDFPageObj_GetType(handle) != pdfium_c.FPDF_PAGEOBJ_FORM:
            marks.append(inset(bounds_of(handle), -0.1, -0.1, -0.1, -0.1))  # a line has no area
            continue
        box = bounds_of(handle)
        for path in clips[len(forms)]:
            box = overlap(box, box_round(path)) or box
        forms.append(box)
    return forms + marks
