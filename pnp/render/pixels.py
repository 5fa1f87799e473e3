"""Drawings as pixels. They go through PDF, so the images show just what is printed."""

import threading
from collections.abc import Iterable, Iterator, Sequence

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c
from PIL import Image

from pnp.drawing.geometry import multiply, translation
from pnp.drawing.items import BLEED, Drawing, Matrix
from pnp.render.artwork import EncodedImage, Size, encode_for_print, encode_raw
from pnp.render.pdf import Pdf
from pnp.render.stamp import Bitmap, Stamp, compile_drawing
from pnp.units import INCH, PRINT_DPI, pixels

Spans = set[tuple[float, float]]

_MOST_ART = 40 * INCH**2  # in one PDF: 11 MB of pixels
_MOST_RAW_PIXELS = 20_000_000
_BAND_PIXELS = 10_000_000  # a board is drawn in bands, to spare memory
PDFIUM = threading.RLock()  # pdfium may be used by one thread at a time
# Reuse freed pixel memory, as fresh pages are slow to touch.
Image.core.set_blocks_max(8)  # type: ignore[attr-defined]


def rasterise(
    drawing: Drawing | Stamp,
    dpi: float = PRINT_DPI,
    bleed: float = 0.0,
    *,
    size: tuple[int, int] | None = None,
) -> Image.Image:
    """The card on white, in RGB, with `bleed` points beyond each edge, or as much as fills
    `size` pixels."""
    stamp = compile_drawing(drawing) if isinstance(drawing, Drawing) else drawing
    (image,) = _rasterise_together([stamp], dpi, bleed, size)
    return image


def rasterise_each(stamps: Iterable[Stamp]) -> Iterator[Image.Image]:
    """What `rasterise` gives for each, but quicker, as cards in one PDF share their fonts.

    A PDF holds an artwork at one size, so cards that need different sizes of it are kept apart.
    """
    batch: list[Stamp] = []
    held: dict[Bitmap, Spans] = {}
    for stamp in stamps:
        needed: dict[Bitmap, Spans] = {}
        for bitmap, span in stamp.bitmaps():
            needed.setdefault(bitmap, set()).add(span)
        clashes = any(held.get(bitmap, spans) != spans for bitmap, spans in needed.items())
        area = sum(width * height for spans in held.values() for width, height in spans)
        if batch and (clashes or area > _MOST_ART):
            yield from _rasterise_together(batch, PRINT_DPI, 0.0, None)
            batch, held = [], {}
        batch.append(stamp)
        held |= needed
    if batch:
        yield from _rasterise_together(batch, PRINT_DPI, 0.0, None)


def _encode(bitmap: Bitmap, size: Size) -> EncodedImage:
    """Raw pixels are copied several times on their way, which a board's art cannot afford."""
    return (encode_raw if size[0] * size[1] <= _MOST_RAW_PIXELS else encode_for_print)(bitmap, size)


def _rasterise_together(
    stamps: Sequence[Stamp], dpi: float, bleed: float, size: tuple[int, int] | None
) -> Iterator[Image.Image]:
    pdf = Pdf(encoder=_encode, dpi=dpi)
    views: list[tuple[Matrix, tuple[int, int]]] = []
    for stamp in stamps:
        width, height = stamp.width + 2 * bleed, stamp.height + 2 * bleed
        if size:
            width, height = size[0] * INCH / dpi, size[1] * INCH / dpi
        pdf.new_page(width, height)
        pdf.place(stamp, (width - stamp.width) / 2, (height - stamp.height) / 2, bleed=BLEED)
        across, down = pixels(width, dpi), pixels(height, dpi)
        views.append(((across / width, 0, 0, down / height, 0, 0), (across, down)))
    data = pdf.finish()
    with PDFIUM:
        document = pdfium.PdfDocument(data)
    pages = []
    try:
        for index, view in enumerate(views):
            with PDFIUM:
                pages.append(document[index])  # open pages keep their fonts loaded
                image = render_view(pages[-1], *view)
                if index == len(views) - 1:
                    document.close()  # frees the decoded art before the caller works on
            yield image
    finally:
        with PDFIUM:
            document.close()


def render_view(page: pdfium.PdfPage, view: Matrix, size: tuple[int, int]) -> Image.Image:
    """Part of a PDF page; `view` takes points from its top left corner to pixels."""
    width, height = size
    step = max(1, _BAND_PIXELS // width)
    if height <= step:
        return _render_band(page, view, size)
    image = Image.new("RGB", size)
    for top in range(0, height, step):
        lifted = multiply(translation(0, -top), view)
        image.paste(_render_band(page, lifted, (width, min(step, height - top))), (0, top))
    return image


def _render_band(page: pdfium.PdfPage, view: Matrix, size: tuple[int, int]) -> Image.Image:
    with PDFIUM:
        bitmap = pdfium.PdfBitmap.new_native(*size, pdfium_c.FPDFBitmap_BGRx)
        pdfium_c.FPDFBitmap_FillRect(bitmap, 0, 0, *size, 0xFFFFFFFF)
        matrix, window = pdfium_c.FS_MATRIX(*view), pdfium_c.FS_RECTF(0, 0, *size)
        pdfium_c.FPDF_RenderPageBitmapWithMatrix(bitmap, page, matrix, window, 0)
        image = Image.frombuffer("RGB", size, bitmap.buffer, "raw", "BGRX", bitmap.stride, 1)
        bitmap.close()
    return image
