"""The pieces on a PDF's pages: where each lies, and which card its pixels show."""

import ctypes
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c
from PIL import Image, ImageChops, ImageDraw

from pnp.check.likeness import look_alike
from pnp.drawing.geometry import hexagon_points, moved_point, multiply
from pnp.drawing.items import Box, Matrix
from pnp.render.pdf import Pdf
from pnp.render.pixels import render_view
from pnp.render.stamp import Stamp
from pnp.source.model import Deck, Project
from pnp.units import MM

TOLERANCE = 0.1 * MM

_EDGE = 2  # pixels; what lies just outside a cut reaches this far into the picture
_SEARCHED = 12  # of the faces most like a piece


@dataclass(frozen=True, slots=True)
class Piece:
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


def pieces_on(page: Any, bleed: float) -> Iterator[Piece]:
    flip: Matrix = (1, 0, 0, -1, 0, page.get_height())
    for form in page.get_objects([pdfium_c.FPDF_PAGEOBJ_FORM], max_depth=1):
        matrix = form.get_matrix().get()
        inverse = _inverse(matrix)
        if inverse is None:
            continue
        windows = list(_clip_boxes(form, inverse))
        if not windows:  # pdfium forgets a clip that cuts nothing off, as on a white card
            yield Piece(multiply(flip, matrix), 0, 0, Box(0, 0, 0, 0))
            continue
        whole = max(windows, key=lambda box: box.width * box.height)
        left, top = max(box.x for box in windows), max(box.y for box in windows)
        right = min(box.x + box.width for box in windows)
        bottom = min(box.y + box.height for box in windows)
        shown = Box(left + bleed, top + bleed, right - left - 2 * bleed, bottom - top - 2 * bleed)
        if min(shown.width, shown.height) > 0:
            size = whole.width - 2 * bleed, whole.height - 2 * bleed
            yield Piece(multiply(flip, matrix), *size, shown)


def _inverse(matrix: Matrix) -> Matrix | None:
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


class Recogniser:
    """Names pieces by their pixels."""

    def __init__(self, project: Project, stamps: Mapping[str, Stamp]) -> None:
        """`stamps` are those that are printed."""
        self._decks = {card.key: deck for deck, card in project.faces() if card.key in stamps}
        self._pictures: dict[str, Image.Image] = {}
        self._pages = {key: index for index, key in enumerate(self._decks)}
        # One document, as the sheets are, so that shared art has the same pixels in both.
        pdf = Pdf()
        for key in self._decks:
            pdf.new_page(stamps[key].width, stamps[key].height)
            pdf.place(stamps[key], 0, 0)
        self._document = pdfium.PdfDocument(pdf.finish())

    def close(self) -> None:
        self._document.close()

    def shows(self, page: Any, piece: Piece, key: str) -> bool:
        piece = self._sized(piece, key)
        return self._fits(key, piece) and self._matches(_look_at(page, piece), piece, key)

    def name(self, page: Any, piece: Piece, due: Sequence[str]) -> tuple[str | None, Piece]:
        """The card, and the piece with its size known.

        Cards can differ by less than the eye sees, so those that are `due` come first.
        """
        tried = set()
        for like in chain(due, self._decks):
            if (sized := self._sized(piece, like)) not in tried:
                tried.add(sized)
                if key := self._search(page, sized, due):
                    return key, sized
        return None, piece

    def _sized(self, piece: Piece, key: str) -> Piece:
        if piece.width:
            return piece
        deck = self._decks[key]
        return Piece(piece.matrix, deck.width, deck.height, Box(0, 0, deck.width, deck.height))

    def _search(self, page: Any, piece: Piece, due: Sequence[str]) -> str | None:
        seen = _look_at(page, piece)
        next_due = islice((key for key in due if self._fits(key, piece)), 1)
        nearest = (self._nearest(seen, piece, keys) for keys in (due, self._decks))
        candidates = chain(next_due, chain.from_iterable(nearest))
        return next((key for key in candidates if self._matches(seen, piece, key)), None)

    def _fits(self, key: str, piece: Piece) -> bool:
        deck = self._decks[key]
        return max(abs(deck.width - piece.width), abs(deck.height - piece.height)) < TOLERANCE

    def _nearest(self, seen: Image.Image, piece: Piece, keys: Iterable[str]) -> Iterator[str]:
        def distance(key: str) -> int:
            counts = self._difference(seen, piece, key).convert("L").histogram()
            return sum(level * count for level, count in enumerate(counts))

        yield from sorted((key for key in keys if self._fits(key, piece)), key=distance)[:_SEARCHED]

    def _difference(self, seen: Image.Image, piece: Piece, key: str) -> Image.Image:
        expected = self._picture(key, piece)
        inside = _inside(self._decks[key], piece, expected.size)
        return ImageChops.difference(Image.composite(seen, expected, inside), expected)

    def _matches(self, seen: Image.Image, piece: Piece, key: str) -> bool:
        difference = self._difference(seen, piece, key)
        return look_alike(difference, Image.new("RGB", difference.size))

    def _picture(self, key: str, piece: Piece) -> Image.Image:
        if key not in self._pictures:
            page = self._document[self._pages[key]]
            self._pictures[key] = render_view(page, _NUDGE, _size(piece))
            page.close()
        return self._pictures[key]


# One pixel a point. The odd shift keeps edges off pixel borders, where rounding is fickle.
_NUDGE: Matrix = (1, 0, 0, 1, 0.2371, 0.2371)


def _size(piece: Piece) -> tuple[int, int]:
    return math.floor(piece.width + 0.37), math.floor(piece.height + 0.37)


def _look_at(page: Any, piece: Piece) -> Image.Image:
    inverse = _inverse(piece.matrix)
    assert inverse is not None
    return render_view(page, multiply(_NUDGE, inverse), _size(piece))


def _inside(deck: Deck, piece: Piece, size: tuple[int, int]) -> Image.Image:
    """A mask of the pixels that are surely the card's."""
    mask = Image.new("1", size)
    x, y, width, height = piece.shown
    box = (
        x + _EDGE,
        y + _EDGE,
        max(x + width - _EDGE, x + _EDGE),
        max(y + height - _EDGE, y + _EDGE),
    )
    if deck.outline == "circle":
        ImageDraw.Draw(mask).ellipse(box, fill=1)
    elif deck.outline == "hexagon":
        corners = hexagon_points(Box(box[0], box[1], box[2] - box[0], box[3] - box[1]))
        ImageDraw.Draw(mask).polygon(corners, fill=1)
        # A smaller box moves the slanting sides in by less than it does the others.
        ImageDraw.Draw(mask).line([*corners, corners[0]], fill=0, width=_EDGE + 1)
    else:
        ImageDraw.Draw(mask).rectangle(box, fill=1)
    return mask
