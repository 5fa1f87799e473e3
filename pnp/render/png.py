"""A PNG writer several times as quick as Pillow's: one row filter, and ISA-L's deflate.

Each band of rows is deflated on its own, in its own chunk. So a band that cards share is deflated
once, and `png_reading` inflates it once.
"""

import io
import struct
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import pairwise

from isal import isal_zlib
from PIL import Image, ImageChops
from PIL.PngImagePlugin import PngImageFile
from xxhash import xxh3_128_digest

from pnp.render.made_once import MadeOnce
from pnp.render.raster import FILTER_UP, Raster, Size
from pnp.units import PRINT_DPI

SIGNATURE = b"\x89PNG\r\n\x1a\n"
ZLIB_HEADER, LAST_BLOCK = b"\x78\x01", b"\x03\x00"
_COLOUR_TYPES = {"RGB": 2, "RGBA": 6}
_BAND_PIXELS = 32_000  # rows are filtered and deflated this many at a time
KEPT_BANDS = 500
_INCHES_PER_METRE = 1 / 0.0254

Band = bytearray | memoryview  # some rows, filtered

_deflated: MadeOnce[bytes] = MadeOnce(KEPT_BANDS)


def encode_png(image: Image.Image, dpi: float = PRINT_DPI) -> bytes:
    """An RGB or RGBA image as a PNG file."""
    bands = (_filtered(image, *rows) for rows in _bands(image.size))
    return _file(image.size, image.mode, bands, dpi)


def raster_png(raster: Raster) -> bytes:
    rows, stride = memoryview(raster.filtered()), raster.stride
    bands = (rows[top * stride : bottom * stride] for top, bottom in _bands(raster.size))
    return _file(raster.size, "RGB", bands, PRINT_DPI)


def _bands(size: Size) -> Iterator[tuple[int, int]]:
    width, height = size
    return pairwise([*range(0, height, max(1, _BAND_PIXELS // width)), height])


def _filtered(image: Image.Image, top: int, bottom: int) -> bytearray:
    """Some rows, each as its difference from the row above."""
    above = image.crop((0, top - 1, image.width, bottom - 1))
    band = image.crop((0, top, image.width, bottom))
    stride = image.width * len(image.mode) + 1
    rows = bytearray(1)  # each row's spare byte at the end becomes the next row's filter byte
    rows += ImageChops.subtract_modulo(band, above).tobytes("raw", image.mode, stride)
    del rows[-1]
    rows[::stride] = bytes([FILTER_UP]) * band.height
    return rows


def _file(size: Size, mode: str, bands: Iterable[Band], dpi: float) -> bytes:
    density = round(dpi * _INCHES_PER_METRE)
    parts = [
        SIGNATURE,
        *_chunk(b"IHDR", struct.pack(">IIBBBBB", *size, 8, _COLOUR_TYPES[mode], 0, 0, 0)),
        *_chunk(b"pHYs", struct.pack(">IIB", density, density, 1)),
    ]
    parts += _chunk(b"IDAT", ZLIB_HEADER)
    checksum = 1
    for band in bands:
        parts += _chunk(b"IDAT", _deflated.get(xxh3_128_digest(band), partial(_deflate, band)))
        checksum = isal_zlib.adler32(band, checksum)
    parts += _chunk(b"IDAT", LAST_BLOCK + checksum.to_bytes(4))
    return b"".join((*parts, *_chunk(b"IEND", b"")))


def _deflate(band: Band) -> bytes:
    # With no history to start from, ISA-L's bytes vary with its place in memory. So the first few
    # are stored as they are, and serve as that.
    start, rest = bytes(band[:8]), band[8:]
    stored = struct.pack("<BHH", 0, len(start), len(start) ^ 0xFFFF) + start
    deflater = isal_zlib.compressobj(1, wbits=-15, zdict=start)
    return stored + deflater.compress(rest) + deflater.flush(isal_zlib.Z_SYNC_FLUSH)


def _chunk(kind: bytes, data: bytes) -> tuple[bytes, ...]:
    checksum = isal_zlib.crc32(data, isal_zlib.crc32(kind))
    return len(data).to_bytes(4), kind, data, checksum.to_bytes(4)


def read_png(data: bytes) -> PngImageFile:
    """Not loaded yet. `Image.open` would warn of the size of a large board."""
    return PngImageFile(io.BytesIO(data))
