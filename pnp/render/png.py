"""A PNG writer several times as quick as Pillow's: one row filter, and ISA-L's deflate."""

import io
import struct

from isal import isal_zlib
from PIL import Image, ImageChops
from PIL.PngImagePlugin import PngImageFile

from pnp.units import PRINT_DPI

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_COLOUR_TYPES = {"RGB": 2, "RGBA": 6}
_FILTER_UP = b"\x02"
_BAND_PIXELS = 4_000_000  # a board is encoded in bands, to spare memory
_INCHES_PER_METRE = 1 / 0.0254


def _chunk(kind: bytes, data: bytes) -> bytes:
    checksum = isal_zlib.crc32(data, isal_zlib.crc32(kind))
    return b"".join((struct.pack(">I", len(data)), kind, data, struct.pack(">I", checksum)))


def _filtered(image: Image.Image, top: int, bottom: int) -> bytearray:
    """Some rows, each as its difference from the row above."""
    above = image.crop((0, top - 1, image.width, bottom - 1))
    band = image if above.size == image.size else image.crop((0, top, image.width, bottom))
    stride = image.width * len(image.mode) + 1
    rows = bytearray(1)  # each row's spare byte at the end becomes the next row's filter byte
    rows += ImageChops.subtract_modulo(band, above).tobytes("raw", image.mode, stride)
    del rows[-1]
    rows[::stride] = _FILTER_UP * band.height
    return rows


def encode_png(image: Image.Image, dpi: float = PRINT_DPI) -> bytes:
    """An RGB or RGBA image as a PNG file."""
    width, height = image.size
    step = max(1, _BAND_PIXELS // width)
    deflater = isal_zlib.compressobj(1)
    bands = (_filtered(image, top, min(top + step, height)) for top in range(0, height, step))
    data = [*map(deflater.compress, bands), deflater.flush()]
    density = round(dpi * _INCHES_PER_METRE)
    header = struct.pack(">IIBBBBB", width, height, 8, _COLOUR_TYPES[image.mode], 0, 0, 0)
    return b"".join(
        (
            _SIGNATURE,
            _chunk(b"IHDR", header),
            _chunk(b"pHYs", struct.pack(">IIB", density, density, 1)),
            *(_chunk(b"IDAT", part) for part in data if part),
            _chunk(b"IEND", b""),
        )
    )


def read_png(data: bytes) -> Image.Image:
    """Not loaded yet. `Image.open` would warn of the size of a large board."""
    return PngImageFile(io.BytesIO(data))
