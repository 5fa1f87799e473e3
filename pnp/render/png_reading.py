"""Reading card images. Those that pnp wrote take a third of Pillow's time, or less."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy
from isal import isal_zlib
from numpy.typing import NDArray
from PIL import Image
from PIL.PngImagePlugin import PngImageFile
from xxhash import xxh3_128_digest

from pnp.render.lazy_raster import LazyRaster
from pnp.render.made_once import MadeOnce
from pnp.render.png import LAST_BLOCK, SIGNATURE, ZLIB_HEADER, read_png
from pnp.render.raster import FILTER_UP, Raster, Size

_PLAIN_RGB = bytes((8, 2, 0, 0, 0))  # in the header: bits, colours, and no interlacing
_MOST_PIXELS = 4_000_000  # Pillow reads a board, which is wanted as an image anyway
_MOST_BAND_BYTES = 200_000
_DENSE_BYTES = 20_000  # of a band in its file
_ADLER_BASE = 65521


class _Band(NamedTuple):
    rows: NDArray[numpy.uint8]  # each as its difference from the row above the band
    checksum: int


class _Placed(NamedTuple):
    top: int
    differences: NDArray[numpy.uint8]
    above: NDArray[numpy.uint8]


# Bands of art are slow to inflate, and come again. Those of text must not push them out.
_dense: MadeOnce[_Band | None] = MadeOnce(300)
_sparse: MadeOnce[_Band | None] = MadeOnce(40)


def png_pixels(data: bytes) -> Raster | Image.Image:
    """Any PNG's, in RGB. Raises OSError, ValueError or SyntaxError if it is damaged."""
    pixels = lazy_pixels(data, read_png(data))
    return pixels.rows(0, pixels.size[1]) if isinstance(pixels, LazyRaster) else pixels


def lazy_pixels(data: bytes, image: PngImageFile) -> LazyRaster | Image.Image:
    """As `png_pixels`, and damage shows at once. `image` is what `read_png` gave."""
    if data[24:29] == _PLAIN_RGB and image.width * image.height <= _MOST_PIXELS:
        chunks = list(_pixel_chunks(data))
        if chunks[:1] == [ZLIB_HEADER] and (raster := _from_bands(chunks, image.size)):
            return raster
    image.load()
    return image if image.mode == "RGB" else image.convert("RGB")


def _pixel_chunks(data: bytes) -> Iterator[bytes]:
    at = len(SIGNATURE)
    while (kind := data[at + 4 : at + 8]) != b"IEND":
        end = at + 8 + int.from_bytes(data[at : at + 4])
        chunk = data[at + 8 : end]
        if data[end : end + 4] != isal_zlib.crc32(chunk, isal_zlib.crc32(kind)).to_bytes(4):
            raise ValueError("a chunk's checksum is wrong")
        if kind == b"IDAT":
            yield chunk
        at = end + 4


def _from_bands(chunks: list[bytes], size: Size) -> LazyRaster | None:
    """None unless each chunk is a band, as `encode_png` writes them."""
    height, stride = size[1], 3 * size[0] + 1
    placed, above = [], numpy.zeros(stride, numpy.uint8)
    done, low, high = 0, 1, 0  # the last two are the halves of zlib's checksum
    for chunk in chunks[1:-1]:
        kept = _dense if len(chunk) > _DENSE_BYTES else _sparse
        band = kept.get((xxh3_128_digest(chunk), stride), partial(_inflated, chunk, stride))
        if band is None or done + len(band.rows) > height:
            return None
        placed.append(_Placed(done, band.rows, above))
        done, above = done + len(band.rows), above + band.rows[-1]
        high = (high + (band.checksum >> 16) + band.rows.size * (low - 1)) % _ADLER_BASE
        low = (low + (band.checksum & 0xFFFF) - 1) % _ADLER_BASE
    if done < height or chunks[-1][:-4] != LAST_BLOCK:
        return None
    if chunks[-1][-4:] != (high << 16 | low).to_bytes(4):
        raise ValueError("the pixels' checksum is wrong")
    return LazyRaster(size, partial(_rows, placed, size[0]))


def _rows(bands: Sequence[_Placed], width: int, top: int, bottom: int) -> Raster:
    height, stride = bottom - top, 3 * width + 1
    raster = Raster((width, height), bytearray((height + 1) * stride + 1))
    rows = numpy.frombuffer(raster.data, numpy.uint8, height * stride, stride).reshape(-1, stride)
    for start, differences, above in bands:
        if top - len(differences) < start < bottom:
            wanted = differences[max(0, top - start) : bottom - start]
            numpy.add(wanted, above, rows[max(0, start - top) :][: len(wanted)])
    return raster


def _inflated(chunk: bytes, stride: int) -> _Band | None:
    inflater = isal_zlib.decompressobj(-15)
    try:
        data = bytearray(inflater.decompress(chunk + LAST_BLOCK, _MOST_BAND_BYTES))
    except isal_zlib.error:  # type: ignore[misc]
        return None
    rest = len(data) % stride
    if rest or not inflater.eof or inflater.unused_data or set(data[::stride]) != {FILTER_UP}:
        return None
    band = _Band(numpy.frombuffer(data, numpy.uint8).reshape(-1, stride), isal_zlib.adler32(data))
    for above, row in pairwise(band.rows):
        numpy.add(above, row, row)
    return band
