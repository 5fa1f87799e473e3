"""JPEG files in which a band of rows can be read or replaced apart from the rest.

A restart marker follows each row of blocks, so a row's bytes depend only on its own pixels.
"""

import io
from functools import cached_property
from typing import Any

from PIL import Image
from PIL.JpegImagePlugin import JpegImageFile

BLOCK = 8  # pixels
_QUALITY = 95
_START_OF_FRAME, _START_OF_SCAN = 0xC0, 0xDA
_END = b"\xff\xd9"
_FILTER_REACH = 5  # in pixels of the result; above that of any of Pillow's filters


def encode_jpeg(image: Image.Image) -> bytes:
    stream = io.BytesIO()
    image.save(stream, "JPEG", quality=_QUALITY, subsampling="4:4:4", restart_marker_rows=1)
    return stream.getvalue()


def replace_band(jpeg: bytes, band: Image.Image, top: int) -> bytes:
    """What `encode_jpeg` would give with `band` pasted at row `top`. The band is as wide as the
    picture, starts at a block, and ends at a block or at the bottom."""
    header, rows = _split(jpeg)
    _, fresh = _split(encode_jpeg(band))
    first = top // BLOCK
    rows[first : first + len(fresh)] = fresh
    return _joined(header, rows)


class SmallJpeg(JpegImageFile):
    """A file of `encode_jpeg`, with a pixel for each block. To resize a part of it, only the rows
    around that part are decoded."""

    def __init__(self, jpeg: bytes) -> None:
        super().__init__(io.BytesIO(jpeg))
        self._jpeg, self._whole_height = jpeg, self.height
        self._decoded: set[int] = set()
        self.draft(None, (max(1, self.width // BLOCK), max(1, self.height // BLOCK)))

    @cached_property
    def _parts(self) -> tuple[bytes, list[memoryview], Image.Image]:
        return *_split(self._jpeg), Image.new("RGB", self.size)

    def resize(
        self, size: Any, resample: Any = None, box: Any = None, reducing_gap: Any = None
    ) -> Image.Image:
        header, rows, canvas = self._parts
        if not box or len(rows) != self.height:
            return super().resize(size, resample, box, reducing_gap)
        reach = _FILTER_REACH * max(1, (box[3] - box[1]) / size[1])
        needed = range(max(0, int(box[1] - reach)), min(len(rows), int(box[3] + reach) + 1))
        if not self._decoded.issuperset(needed):
            height = min(needed.stop * BLOCK, self._whole_height) - needed.start * BLOCK
            at = _segment(header, _START_OF_FRAME) + 5
            header = header[:at] + height.to_bytes(2) + header[at + 2 :]
            band = _joined(header, rows[needed.start : needed.stop])
            canvas.paste(SmallJpeg(band), (0, needed.start))
            self._decoded.update(needed)
        return canvas.resize(size, resample, box, reducing_gap)


def _segment(jpeg: bytes, marker: int) -> int:
    """Where it starts in the header."""
    at = 2
    while jpeg[at + 1] != marker:
        at += 2 + int.from_bytes(jpeg[at + 2 : at + 4])
    return at


def _restart(number: int) -> bytes:
    return bytes((0xFF, 0xD0 + number % 8))


def _split(jpeg: bytes) -> tuple[bytes, list[memoryview]]:
    """The header, and the data of each row of blocks."""
    scan = _segment(jpeg, _START_OF_SCAN)
    start = scan + 2 + int.from_bytes(jpeg[scan + 2 : scan + 4])
    header, view, rows = jpeg[:start], memoryview(jpeg), list[memoryview]()
    while (end := jpeg.find(_restart(len(rows)), start)) >= 0:
        rows.append(view[start:end])
        start = end + 2
    return header, [*rows, view[start : -len(_END)]]


def _joined(header: bytes, rows: list[memoryview]) -> bytes:
    parts: list[bytes | memoryview] = [header]
    for number, row in enumerate(rows):
        parts += row, _restart(number)
    parts[-1] = _END
    return b"".join(parts)
