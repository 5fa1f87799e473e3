"""Pixels held as the rows of a PNG file, so that they need no copying before they are encoded."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from PIL import Image, ImageChops

from pnp.render.artwork import Size as Size

Window = tuple[int, int, int, int]  # in pixels: left, top, right and bottom

FILTER_UP = 2  # a PNG row that is stored as its difference from the row above


@dataclass(frozen=True)
class Raster:
    """A row of zeros, and then the picture's rows. Each is a filter byte and then RGB values. The
    filter bytes count up, so that the difference of any two rows starts with FILTER_UP."""

    size: Size
    data: bytearray

    @classmethod
    def white(cls, size: Size) -> "Raster":
        return cls(size, _white(size))

    @property
    def stride(self) -> int:
        return 3 * self.size[0] + 1

    @property
    def pixels(self) -> memoryview:
        """From the first pixel on."""
        return memoryview(self.data)[self.stride + 1 :]

    def copy(self) -> "Raster":
        return Raster(self.size, self.data.copy())

    def cut(self, window: Window) -> list[bytearray]:
        """The window's rows of pixels, for `patch`."""
        return [self.data[row] for row in self._rows_in(window)]

    def patch(self, window: Window, rows: Sequence[bytearray]) -> None:
        for row, pixels in zip(self._rows_in(window), rows, strict=True):
            self.data[row] = pixels

    def _rows_in(self, window: Window) -> Iterator[slice]:
        left, top, right, bottom = window
        starts = range((top + 1) * self.stride + 1, (bottom + 1) * self.stride + 1, self.stride)
        return (slice(start + 3 * left, start + 3 * right) for start in starts)

    def image(self) -> Image.Image:
        return self.crop((0, 0, *self.size))

    def crop(self, box: Window) -> Image.Image:
        """`box` lies within it."""
        left, top, right, bottom = box
        image = Image.new("RGB", (right - left, bottom - top), None)
        image.frombytes(self.pixels[top * self.stride + 3 * left :], "raw", "RGB", self.stride)
        return image

    def paste_into(self, image: Image.Image, left: int, top: int) -> None:
        """It must lie within that RGB image. This spares making an image of its own first."""
        decoder = Image.core.raw_decoder("RGB", "RGB", self.stride)  # type: ignore[attr-defined]
        decoder.setimage(image.im, (left, top, left + self.size[0], top + self.size[1]))
        decoder.decode(self.pixels)

    def reduce(self, side: int) -> Image.Image:
        """As `Image.reduce`, but halving needs no image of the full size."""
        width, height = self.size
        if side != 2 or width % 2 or height % 2:
            return self.image().reduce(side)
        import numpy

        rows = numpy.frombuffer(self.pixels, numpy.uint8).reshape(height, -1)
        pairs = numpy.add(rows[0::2], rows[1::2], dtype=numpy.uint16).ravel()
        sums = pairs[:-3] + pairs[3:]  # of each pixel and the next, of which every other is used
        sums += 2
        means = numpy.empty(len(pairs), numpy.uint8)
        numpy.right_shift(sums, 2, out=means[:-3], casting="unsafe")
        image = Image.new("RGB", (width // 2, height // 2), None)
        image.frombytes(means.data, "raw", "RGBXXX", self.stride)
        return image

    def filtered(self) -> bytes:
        """What a PNG file deflates."""
        length = self.stride * self.size[1]
        view: Any = memoryview(self.data)  # Pillow's annotations leave this type out
        rows, above = (
            Image.frombuffer("L", (length, 1), view[start:], "raw", "L", 0, 1)
            for start in (self.stride, 0)
        )
        return ImageChops.subtract_modulo(rows, above).tobytes()


def _white(size: Size) -> bytearray:
    stride, height = 3 * size[0] + 1, size[1]
    data = bytearray(b"\xff") * (stride * (height + 1) + 1)  # pdfium wants a whole last stride
    data[:stride] = bytes(stride)
    data[::stride] = bytes(FILTER_UP * row % 256 for row in range(height + 2))
    return data


def as_image(pixels: Raster | Image.Image) -> Image.Image:
    return pixels.image() if isinstance(pixels, Raster) else pixels
