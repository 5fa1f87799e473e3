"""Scaled artwork, kept on disk so that neither another worker nor a rebuild scales it again."""

import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from pnp.build.cache.store import Store
from pnp.render.artwork import (
    EncodedImage,
    Encoder,
    Size,
    encode_for_pixels,
    encode_for_print,
    is_small,
)
from pnp.render.stamp import Bitmap, Stamp


@dataclass(frozen=True, slots=True)
class PrintArt:
    """An `Encoder` for `Pdf`. `shared` has the digests of the artwork on more than one face."""

    folder: Path
    shared: frozenset[str] = frozenset()
    made_ns: int = field(default_factory=time.time_ns)  # tells one build's from another's

    def __call__(self, bitmap: Bitmap, size: Size) -> EncodedImage:
        return _kept(self._store(bitmap, size, "print"), encode_for_print, bitmap, size)

    def prepare(self, bitmap: Bitmap, size: Size) -> None:
        if not self._store(bitmap, size, "print").file.exists():
            self(bitmap, size)

    def keeps_pixels(self, bitmap: Bitmap, size: Size) -> bool:
        return bitmap.artwork.digest in self.shared and is_small(size)

    def pixels(self, bitmap: Bitmap, size: Size) -> EncodedImage:
        """The `Encoder` for card images. Its answers are large, so few of them are kept."""
        if not self.keeps_pixels(bitmap, size):
            return encode_for_pixels(bitmap, size)
        return _kept_pixels(self._store(bitmap, size, "pixels"), encode_for_pixels, bitmap, size)

    def _store(self, bitmap: Bitmap, size: Size, use: str) -> Store:
        name = f"{bitmap.artwork.digest}.{size[0]}x{size[1]}.{int(bitmap.is_mask)}.{use}"
        return Store(self.folder / name)

    def keep_only(self, stamps: Iterable[Stamp]) -> None:
        used = {bitmap.artwork.digest for stamp in stamps for bitmap, _ in stamp.bitmaps()}
        with suppress(OSError):
            for file in self.folder.iterdir():
                if file.name.partition(".")[0] not in used:
                    file.unlink()


def _kept(store: Store, encode: Encoder, bitmap: Bitmap, size: Size) -> EncodedImage:
    image = store.load(EncodedImage)
    if image is None:
        store.save(image := encode(bitmap, size))
    return image


_kept_pixels = lru_cache(maxsize=24)(_kept)
