"""Pixels that are worked out when they are wanted, a few rows at a time. So few stay in the
processor's cache, and a whole card does not."""

from collections.abc import Callable
from dataclasses import dataclass

from PIL import Image

from pnp.render.raster import Raster, Size, Window

_STRIP_PIXELS = 160_000


@dataclass(frozen=True)
class LazyRaster:
    size: Size
    rows: Callable[[int, int], Raster]  # from the first of these, up to the second

    def crop(self, box: Window) -> Image.Image:
        """`box` lies within it."""
        left, top, right, bottom = box
        return self.rows(top, bottom).crop((left, 0, right, bottom - top))

    def reduce(self, side: int) -> Image.Image:
        """As `Image.reduce`."""
        width, height = self.size
        means = Image.new("RGB", (-(-width // side), -(-height // side)), None)
        step = side * (1 + _STRIP_PIXELS // (side * width))
        for top in range(0, height, step):
            means.paste(self.rows(top, min(top + step, height)).reduce(side), (0, top // side))
        return means


def rows_of(raster: Raster, top: int, bottom: int) -> Raster:
    """A copy of some of its rows."""
    data = raster.data[top * raster.stride : (bottom + 1) * raster.stride + 1]
    return Raster((raster.size[0], bottom - top), data)
