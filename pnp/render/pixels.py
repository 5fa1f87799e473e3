"""Drawings as pixels. They go through PDF, so the images show just what is printed."""

import ctypes
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c
from PIL import Image

from pnp.drawing.geometry import multiply, translation
from pnp.drawing.items import BLEED, Drawing, Matrix
from pnp.render.artwork import Encoder, Size, encode_for_pixels
from pnp.render.grounds import is_blank, split_off_grounds
from pnp.render.patches import split_at_patch
from pnp.render.pdf import Pdf
from pnp.render.png import encode_png, raster_png
from pnp.render.raster import Raster, as_image
from pnp.render.stamp import Bitmap, Stamp, compile_drawing
from pnp.units import INCH, PRINT_DPI, pixels

Spans = set[tuple[float, float]]
View = tuple[pdfium.PdfPage, Matrix, Size]
Drawn = tuple[Raster | Image.Image, Callable[[], bytes]]  # a card, and what gives its PNG file

_MOST_ART = 60 * INCH**2  # in one PDF: 16 MB of pixels
_LARGE_PIXELS = 4_000_000
_BAND_PIXELS = 10_000_000  # a board is drawn in bands, to spare memory
_KEPT_GROUNDS, _KEPT_PATCHES = 6, 24
PDFIUM = threading.RLock()  # pdfium may be used by one thread at a time
# Reuse freed pixel memory, as fresh pages are slow to touch.
Image.core.set_blocks_max(8)  # type: ignore[attr-defined]


@dataclass(frozen=True)
class Shared:
    """What one run of cards drew, for later runs. `is_shared` tells art that is on many cards."""

    is_shared: Callable[[Bitmap, Size], bool] = lambda *_: False
    grounds: dict[str, Raster] = field(default_factory=dict)
    patches: dict[str, list[bytearray]] = field(default_factory=dict)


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
    with _pages([stamp], encode_for_pixels, dpi, bleed, size) as view_of:
        return render_view(*view_of(stamp))


def rasterise_each(stamps: Iterable[Stamp]) -> Iterator[Image.Image]:
    return (as_image(drawn) for drawn, _ in draw_each(stamps))


def draw_each(
    stamps: Iterable[Stamp], encoder: Encoder = encode_for_pixels, shared: Shared | None = None
) -> Iterator[Drawn]:
    """What `rasterise` gives for each, but quicker, as cards in one PDF share their fonts.

    A PDF holds an artwork at one size, so cards that need different sizes of it are kept apart.
    """
    shared = shared or Shared()
    batch: list[Stamp] = []
    held: dict[Bitmap, Spans] = {}
    for stamp in stamps:
        needed: dict[Bitmap, Spans] = {}
        for bitmap, span in stamp.bitmaps():
            needed.setdefault(bitmap, set()).add(span)
        is_large = pixels(stamp.width) * pixels(stamp.height) > _LARGE_PIXELS
        clashes = any(held.get(bitmap, spans) != spans for bitmap, spans in needed.items())
        area = sum(width * height for spans in held.values() for width, height in spans)
        if batch and (is_large or clashes or area > _MOST_ART):
            yield from _draw_together(batch, encoder, shared)
            batch, held = [], {}
        if is_large:
            with _pages([stamp], encoder) as view_of:
                image = render_view(*view_of(stamp))
            yield image, partial(encode_png, image)
        else:
            batch.append(stamp)
            held |= needed
    if batch:
        yield from _draw_together(batch, encoder, shared)


def _draw_together(stamps: Sequence[Stamp], encoder: Encoder, shared: Shared) -> Iterator[Drawn]:
    def suits(bitmap: Bitmap, size: Size) -> bool:
        return shared.is_shared(bitmap, size) and not encoder(bitmap, size).alpha

    unders, patches = zip(*(split_at_patch(stamp, suits) for stamp in stamps), strict=True)
    layers = [
        (ground, None if is_blank(rest) else rest) for ground, rest in split_off_grounds(unders)
    ]
    grounds, pasted = shared.grounds.copy(), shared.patches.copy()
    last_use = {ground.name: at for at, (ground, _) in enumerate(layers) if ground}
    wanted = [each for pair in layers for each in pair if each]
    wanted += (each for patch in patches if patch for each in (patch.picture, patch.over))
    known = {*grounds, *pasted}
    with _pages([each for each in wanted if each.name not in known], encoder) as view_of:
        for at, ((ground, rest), patch) in enumerate(zip(layers, patches, strict=True)):
            if ground:
                kept = grounds.pop(ground.name, None) or draw_view(*view_of(ground))
                if at < last_use[ground.name]:
                    grounds[ground.name] = kept
                _keep(shared.grounds, ground.name, kept, _KEPT_GROUNDS)
                raster = kept.copy()
            else:
                raster = Raster.white((pixels(stamps[at].width), pixels(stamps[at].height)))
            if rest:
                draw_view(*view_of(rest), raster)
            if patch:
                if (name := patch.picture.name) in pasted:
                    raster.patch(patch.window, pasted[name])
                else:
                    pasted[name] = draw_view(*view_of(patch.picture), raster).cut(patch.window)
                _keep(shared.patches, name, pasted[name], _KEPT_PATCHES)
                draw_view(*view_of(patch.over), raster)
            yield raster, partial(raster_png, raster)


def _keep(kept: dict[str, Any], name: str, value: object, most: int) -> None:
    kept.pop(name, None)
    kept[name] = value
    for oldest in list(kept)[:-most]:  # another thread may be doing the same
        kept.pop(oldest, None)


@contextmanager
def _pages(
    stamps: Sequence[Stamp],
    encoder: Encoder,
    dpi: float = PRINT_DPI,
    bleed: float = 0.0,
    size: Size | None = None,
) -> Iterator[Callable[[Stamp], View]]:
    """A PDF with a page for each."""
    pdf = Pdf(encoder=encoder, dpi=dpi)
    views: dict[str, tuple[int, Matrix, Size]] = {}
    for number, stamp in enumerate({stamp.name: stamp for stamp in stamps}.values()):
        width, height = stamp.width + 2 * bleed, stamp.height + 2 * bleed
        if size:
            width, height = size[0] * INCH / dpi, size[1] * INCH / dpi
        pdf.new_page(width, height)
        pdf.place(stamp, (width - stamp.width) / 2, (height - stamp.height) / 2, bleed=BLEED)
        across, down = pixels(width, dpi), pixels(height, dpi)
        views[stamp.name] = number, (across / width, 0, 0, down / height, 0, 0), (across, down)
    if not views:  # pdfium refuses a file with no page
        pdf.new_page(1, 1)
    data = pdf.finish()
    with PDFIUM:
        document = pdfium.PdfDocument(data)
    pages = []  # open pages keep their fonts loaded

    def view_of(stamp: Stamp) -> View:
        number, matrix, size = views[stamp.name]
        with PDFIUM:
            pages.append(document[number])
        return pages[-1], matrix, size

    try:
        yield view_of
    finally:
        with PDFIUM:
            document.close()


def render_view(page: pdfium.PdfPage, view: Matrix, size: tuple[int, int]) -> Image.Image:
    """Part of a PDF page; `view` takes points from its top left corner to pixels."""
    return as_image(view_pixels(page, view, size))


def view_pixels(page: pdfium.PdfPage, view: Matrix, size: Size) -> Raster | Image.Image:
    width, height = size
    step = max(1, _BAND_PIXELS // width)
    if height <= step:
        return draw_view(page, view, size)
    image = Image.new("RGB", size)
    for top in range(0, height, step):
        lifted = multiply(translation(0, -top), view)
        image.paste(draw_view(page, lifted, (width, min(step, height - top))).image(), (0, top))
    return image


def draw_view(page: pdfium.PdfPage, view: Matrix, size: Size, onto: Raster | None = None) -> Raster:
    raster = onto or Raster.white(size)
    first = ctypes.byref(ctypes.c_char.from_buffer(raster.pixels))
    matrix, window = pdfium_c.FS_MATRIX(*view), pdfium_c.FS_RECTF(0, 0, *size)
    with PDFIUM:
        bitmap = pdfium_c.FPDFBitmap_CreateEx(*size, pdfium_c.FPDFBitmap_BGR, first, raster.stride)
        if not bitmap:
            raise pdfium.PdfiumError("no bitmap could be made")
        as_rgb = pdfium_c.FPDF_REVERSE_BYTE_ORDER
        pdfium_c.FPDF_RenderPageBitmapWithMatrix(bitmap, page, matrix, window, as_rgb)
        pdfium_c.FPDFBitmap_Destroy(bitmap)
    return raster
