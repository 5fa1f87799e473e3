"""The shape of all that a drawing covers, for a piece that is cut round its picture."""

import pypdfium2 as pdfium
from PIL import Image, ImageDraw, ImageOps

from pnp.render.pdf import Pdf
from pnp.render.pixels import PDFIUM
from pnp.render.stamp import Stamp
from pnp.units import INCH

_OUTSIDE = 128


def silhouette(stamp: Stamp, size: tuple[int, int]) -> Image.Image:
    """A mask of `size` pixels: 255 in the piece, holes included, and 0 round it. A drawing that
    covers nothing keeps its whole rectangle."""
    scale = min(size[0], 1000) / stamp.width  # filling is slow, and no cut is finer than this
    pdf = Pdf(dpi=scale * INCH)
    pdf.new_page(stamp.width, stamp.height)
    pdf.place(stamp, 0, 0)
    with PDFIUM, pdfium.PdfDocument(pdf.finish()) as document:
        drawn = document[0].render(scale, fill_color=(0, 0, 0, 0)).to_pil()
        covered = drawn.getchannel("A").point(lambda level: 255 * (level >= 128))
    if not covered.getbbox():
        return Image.new("L", size, 255)
    framed = ImageOps.expand(covered, 1)
    ImageDraw.floodfill(framed, (0, 0), _OUTSIDE)
    mask = ImageOps.crop(framed, 1).point(lambda level: 255 * (level != _OUTSIDE))
    return mask.resize(size, Image.Resampling.NEAREST)
