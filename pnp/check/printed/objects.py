"""The text and the pictures that a printed piece is made of, read from the PDF."""

import ctypes
import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from pnp.check.printed.pieces import PrintedPiece
from pnp.check.printed.shapes import Rgb, bounds_of, fill_of, matrix_of
from pnp.drawing.geometry import IDENTITY, moved_box, multiply, overlap
from pnp.drawing.items import Box, Matrix
from pnp.units import INCH, PRINT_DPI

_LOOK_BACK = 5  # pdfium gives no text for a run that lies on an equal one this recent
_USUAL_LETTERS = 200


@dataclass(frozen=True, slots=True, eq=False)
class Run:
    """Letters of one style on one line. Lengths are in the card's own space."""

    text: str  # empty for a shadow or an outline
    box: Box
    colour: Rgb
    size: float
    matrix: Matrix
    is_clear: bool = False  # as are the letters behind an emoji's picture


@dataclass(frozen=True, slots=True)
class EmbeddedPicture:
    image: Any  # pdfium's
    box: Box
    matrix: Matrix


def objects_of(piece: PrintedPiece, words: Any) -> tuple[list[Run], list[EmbeddedPicture]]:
    """`words` is the text page of the piece's page."""
    runs: list[Run] = []
    pictures: list[EmbeddedPicture] = []
    extracted: list[tuple[str, Box]] = []
    spans: set[int] = set()
    for kind, handle, outer in _walk(piece.form.raw, IDENTITY):
        box, matrix = moved_box(bounds_of(handle), outer), multiply(outer, matrix_of(handle))
        if kind == pdfium_c.FPDF_PAGEOBJ_IMAGE:
            image = pdfium.PdfObject(handle, page=piece.page, pdf=piece.page.pdf)
            pictures.append(EmbeddedPicture(image, box, matrix))
            continue
        text = _utf16(pdfium_c.FPDFTextObj_GetText, handle, words.raw)
        if not text and box.width and box.height:
            alike = (each for each in extracted[-_LOOK_BACK:] if _lies_on(box, each[1]))
            text = min(alike, key=lambda each: math.dist(each[1], box), default=("",))[0]
        extracted.append((text, box))
        stated, size = _actual_text(handle, spans), ctypes.c_float()
        pdfium_c.FPDFTextObj_GetFontSize(handle, size)
        points = size.value * math.hypot(*matrix[:2])
        colour, is_clear = fill_of(handle)
        runs.append(Run(text if stated is None else stated, box, colour, points, matrix, is_clear))
    return runs, pictures


def shrunk_pictures(piece: PrintedPiece) -> Iterator[Box]:
    """Those that have more pixels than they need here, as another card shows them larger. On a
    board that is cut into pages, all are: each page rounds their edges in its own way."""
    for kind, handle, outer in _walk(piece.form.raw, IDENTITY):
        if kind == pdfium_c.FPDF_PAGEOBJ_IMAGE:
            width, height = ctypes.c_uint(), ctypes.c_uint()
            pdfium_c.FPDFImageObj_GetImagePixelSize(handle, width, height)
            a, b, c, d, _, _ = multiply(outer, matrix_of(handle))
            density = max(
                width.value / math.hypot(a, b, 1e-9), height.value / math.hypot(c, d, 1e-9)
            )
            if density * INCH > PRINT_DPI * 1.02 or piece.share < 0.99:
                yield moved_box(bounds_of(handle), outer)


def _lies_on(one: Box, other: Box) -> bool:
    return bool(other.width) and overlap(one, other) is not None


def _walk(form: Any, outer: Matrix) -> Iterator[tuple[int, Any, Matrix]]:
    for index in range(pdfium_c.FPDFFormObj_CountObjects(form)):
        handle = pdfium_c.FPDFFormObj_GetObject(form, index)
        kind = pdfium_c.FPDFPageObj_GetType(handle)
        if kind == pdfium_c.FPDF_PAGEOBJ_FORM:
            yield from _walk(handle, multiply(outer, matrix_of(handle)))
        elif kind in (pdfium_c.FPDF_PAGEOBJ_TEXT, pdfium_c.FPDF_PAGEOBJ_IMAGE):
            yield kind, handle, outer


def _utf16(read: Any, *arguments: Any) -> str:
    """Each reading searches the whole page, so the first has room for most texts."""
    buffer = (pdfium_c.FPDF_WCHAR * _USUAL_LETTERS)()
    if (length := read(*arguments, buffer, 2 * len(buffer))) > 2 * len(buffer):
        buffer = (pdfium_c.FPDF_WCHAR * (length // 2 + 1))()
        read(*arguments, buffer, length)
    return bytes(buffer)[:length].decode("utf-16-le", "replace").rstrip("\0")


def _actual_text(handle: Any, spans: set[int]) -> str | None:
    """What the PDF says that a run reads as, where its glyphs alone would not tell. Runs may
    share one such span, and then the first has its text; `spans` are those met so far."""
    for index in range(pdfium_c.FPDFPageObj_CountMarks(handle)):
        mark, length = pdfium_c.FPDFPageObj_GetMark(handle, index), ctypes.c_ulong()
        if pdfium_c.FPDFPageObjMark_GetParamBlobValue(mark, b"ActualText", None, 0, length):
            if (address := ctypes.addressof(mark.contents)) in spans:
                return ""
            spans.add(address)
            buffer = (ctypes.c_ubyte * length.value)()
            pdfium_c.FPDFPageObjMark_GetParamBlobValue(mark, b"ActualText", buffer, length, length)
            return bytes(buffer).decode("utf-16", "replace")
    return None
