"""PNG files, written and read much quicker than by Pillow: one row filter, and ISA-L's deflate."""

import io
import struct
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

from isal import isal_zlib
from PIL import Image, ImageChops
from PIL.PngImagePlugin import PngImageFile
from xxhash import xxh3_128_digest

from pnp.render.raster import FILTER_UP, Raster, Size
from pnp.units import PRINT_DPI

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_COLOUR_TYPES = {"RGB": 2, "RGBA": 6}
_BAND_PIXELS = 32_000  # rows are filtered and deflated this many at a time
_KEPT_BANDS = 500
_MOST_QUICK_PIXELS = 4_000_000  # Pillow reads a board, as it needs less memory
_INCHES_PER_METRE = 1 / 0.0254
_ZLIB_HEADER, _LAST_BLOCK = b"\x78\x01", b"\x03\x00"

Band = bytearray | memoryview  # some rows, filtered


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
        _SIGNATURE,
        *_chunk(b"IHDR", struct.pack(">IIBBBBB", *size, 8, _COLOUR_TYPES[mode], 0, 0, 0)),
        *_chunk(b"pHYs", struct.pack(">IIB", density, density, 1)),
    ]
    stream, checksum = [_ZLIB_HEADER], 1
    for band in bands:
        stream.append(_deflated(band))
        checksum = isal_zlib.adler32(band, checksum)
    parts += _chunk(b"IDAT", *stream, _LAST_BLOCK, checksum.to_bytes(4))
    return b"".join((*parts, *_chunk(b"IEND")))


def _deflated(band: Band) -> bytes:
    """Cards share bands, such as those of a frame or an artwork, and each is deflated once."""
    if not (kept := _place_for(xxh3_128_digest(band))):
        # With no history to start from, ISA-L's bytes vary with its place in memory. So the first
        # few are stored as they are, and serve as that.
        start, rest = bytes(band[:8]), band[8:]
        stored = struct.pack("<BHH", 0, len(start), len(start) ^ 0xFFFF) + start
        deflater = isal_zlib.compressobj(1, wbits=-15, zdict=start)
        kept.append(stored + deflater.compress(rest) + deflater.flush(isal_zlib.Z_SYNC_FLUSH))
    return kept[0]


@lru_cache(maxsize=_KEPT_BANDS)
def _place_for(band_hash: bytes) -> list[bytes]:
    return []


def _chunk(kind: bytes, *data: bytes) -> tuple[bytes, ...]:
    checksum = 0
    for part in (kind, *data):
        checksum = isal_zlib.crc32(part, checksum)
    return sum(map(len, data)).to_bytes(4), kind, *data, checksum.to_bytes(4)


def read_png(data: bytes) -> Image.Image:
    """Not loaded yet. `Image.open` would warn of the size of a large board."""
    return PngImageFile(io.BytesIO(data))


def decode_png(data: bytes) -> Image.Image:
    """Any PNG's pixels, in RGB. Raises OSError, ValueError or SyntaxError if it is damaged."""
    image = read_png(data)
    is_plain = data[24:29] == bytes((8, _COLOUR_TYPES["RGB"], 0, 0, 0))
    is_small = image.width * image.height <= _MOST_QUICK_PIXELS
    if is_plain and is_small and (raster := _unfiltered(data, image.size)):
        return raster.image()
    image.load()
    return image if image.mode == "RGB" else image.convert("RGB")


def _unfiltered(data: bytes, size: Size) -> Raster | None:
    """None if a row has another filter than ours."""
    import numpy

    height, stride = size[1], 3 * size[0] + 1
    inflater = isal_zlib.decompressobj()
    try:
        inflated = inflater.decompress(b"".join(_pixel_chunks(data)), height * stride + 1)
    except isal_zlib.IsalError as error:
        raise ValueError(error) from None
    if not inflater.eof or len(inflated) != height * stride:
        raise ValueError("it has too many pixels or too few")
    if inflated[::stride] != bytes([FILTER_UP]) * height:
        return None
    raster = Raster(size, bytearray((height + 1) * stride + 1))
    rows = numpy.frombuffer(raster.data, numpy.uint8, (height + 1) * stride).reshape(-1, stride)
    differences = numpy.frombuffer(inflated, numpy.uint8).reshape(-1, stride)
    for (above, row), difference in zip(pairwise(rows), differences, strict=True):
        numpy.add(above, difference, row)
    return raster


def _pixel_chunks(data: bytes) -> Iterator[memoryview]:
    view, at = memoryview(data), len(_SIGNATURE)
    while (kind := data[at + 4 : at + 8]) != b"IEND":
        end = at + 8 + int.from_bytes(data[at : at + 4])
        if data[end : end + 4] != isal_zlib.crc32(view[at + 4 : end]).to_bytes(4):
            raise ValueError("a checksum is wrong")
        if kind == b"IDAT":
            yield view[at + 8 : end]
        at = end + 4
