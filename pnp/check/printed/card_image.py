"""A card's pixels. Several checks want their means, so those are worked out once."""

from functools import cached_property

from PIL import Image

from pnp.render.raster import Raster, as_image

_MOST_HALVED = 20_000_000  # pixels; a larger image has no room for its halves


class CardImage:
    def __init__(self, source: Raster | Image.Image) -> None:
        self._source = source
        self._means: dict[int, Image.Image] = {}
        self.size = self.width, self.height = source.size
        self.crop = source.crop

    @cached_property
    def pixels(self) -> Image.Image:
        """In RGB."""
        return as_image(self._source)

    def means(self, side: int) -> Image.Image:
        """A pixel for each block of that side."""
        if side not in self._means:
            by_halves = side > 2 and not side % 2 and self.width * self.height <= _MOST_HALVED
            larger = self.means(side // 2) if by_halves else self._source
            self._means[side] = larger.reduce(2 if by_halves else side)
        return self._means[side]
