"""Reading card images. Those that pnp wrote take a third of Pillow's time, or less."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy
from isal import isal_zlib
from numpy.typing import NDArray
from PIL import Image
from xxhash import xxh3_128_digest

from pnp.render.made_once import MadeOnce
from pnp.render.png import KEPT_BANDS, LAST_BLOCK, SIGNATURE, ZLIB_HEADER, read_png
from pnp.render.raster import FILTER_UP, Raster, Size

_PLAIN_RGB = bytes((8, 2, 0, 0, 0))  # in the header: bits, colours, and no interlacing
_MOST_PIXELS = 4_000_000  # Pillow reads a board, which is wanted as an image anyway
_MOST_BAND_BYTES = 200_000
_ADLER_BASE = 65521


class _Band(NamedTuple):
    rows: NDArray[numpy.uint8]  # each as its difference from the row above the band
    checksum: int


_bands: MadeOnce[_Band | None] = MadeOnce(KEPT_BANDS)


def png_pixels(data: bytes) -> Raster | Image.Image:
    """Any PNG's, in RGB. Raises OSError, ValueError or SyntaxError if it is damaged."""
    image = read_png(data)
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


def _from_bands(chunks: list[bytes], size: Size) -> Raster | None:
    """None unless each chunk is a band, as `encode_png` writes them."""
    height, stride = size[1], 3 * size[0] + 1
    raster = Raster(size, bytearray((height + 1) * stride + 1))
    rows = numpy.frombuffer(raster.data, numpy.uint8, (height + 1) * stride).reshape(-1, stride)
    done, low, high = 0, 1, 0  # the last two are the halves of zlib's checksum
    for chunk in chunks[1:-1]:
        band = _bands.get((xxh3_128_digest(chunk), stride), partial(_inflated, chunk, stride))
        if band is None or done + len(band.rows) > height:
            return None
        numpy.add(band.rows, rows[done], rows[done + 1 :][: len(band.rows)])
        done += len(band.rows)
        high = (high + (band.checksum >> 16) + band.rows.size * (low - 1)) % _ADLER_BASE
        low = (low + (band.checksum & 0xFFFF) - 1) % _ADLER_BASE
    if done < height or chunks[-1][:-4] != LAST_BLOCK:
        return None
    if chunks[-1][-4:] != (high << 16 | low).to_bytes(4):
        raise ValueError("the pixels' checksum is wrong")
    return raster


def _inflated(chunk: bytes, stride: int) -> _Band | None:
    inflater = isal_zlib.decompressobj(-15)
    try:
        data = bytearray(inflater.decompress(chunk + LAST_BLOCK, _MOST_BAND_BYTES))
    except isal_zlib.error:  # type: ignore[misc]
        return None
    count, rest = divmod(len(data), stride)
    if rest or not inflater.eof or inflater.unused_data or data[::stride].count(FILTER_UP) != count:
        return None
    band = _Band(numpy.frombuffer(data, numpy.uint8).reshape(-1, stride), isal_zlib.adler32(data))
    for above, row in pairwise(band.rows):
        numpy.add(above, row, row)
    return band
