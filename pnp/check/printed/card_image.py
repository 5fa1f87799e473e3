"""A card's pixels. Several checks want their means, so those are worked out once."""

from functools import cached_property, partial

from PIL import Image

from pnp.render.lazy_raster import LazyRaster, rows_of
from pnp.render.raster import Raster

BLOCK = 4  # pixels a side; JPEG noise averages out over a block, and a blot does not
_MOST_HALVED = 20_000_000  # pixels; a larger image has no room for its halves


class CardImage:
    def __init__(
        self, source: Raster | LazyRaster | Image.Image, blocks: Image.Image | None = None
    ) -> None:
        """`blocks` is `means(BLOCK)`, if the caller has that."""
        self._source = source
        self._means = {BLOCK: blocks} if blocks else {}
        self.size = self.width, self.height = source.size
        self.crop = source.crop

    @cached_property
    def pixels(self) -> Image.Image:
        """In RGB."""
        source = self._source
        return source if isinstance(source, Image.Image) else source.crop((0, 0, *self.size))

    def means(self, side: int) -> Image.Image:
        """A pixel for each block of that side."""
        if side not in self._means:
            by_halves = side > 2 and not side % 2 and self.width * self.height <= _MOST_HALVED
            larger = self.means(side // 2) if by_halves else self._source
            if isinstance(larger, Raster):  # by the strip is quicker
                larger = LazyRaster(self.size, partial(rows_of, larger))
            self._means[side] = larger.reduce(2 if by_halves else side)
        return self._means[side]

    def lightened(self) -> "CardImage":
        """The same, holding only the means of BLOCK."""
        return CardImage(self._source, self._means.get(BLOCK))
