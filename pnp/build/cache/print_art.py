"""Artwork encoded for print, kept on disk so that a rebuild need not scale it again."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pnp.build.cache.store import Store
from pnp.render.artwork import EncodedImage, Size, encode_for_print
from pnp.render.stamp import Bitmap, Stamp


@dataclass(frozen=True, slots=True)
class PrintArt:
    """An `Encoder` for `Pdf`."""

    folder: Path

    def __call__(self, bitmap: Bitmap, size: Size) -> EncodedImage:
        name = f"{bitmap.artwork.digest}.{size[0]}x{size[1]}.{int(bitmap.is_mask)}"
        store = Store(self.folder / name)
        image = store.load(EncodedImage)
        if image is None:
            image = encode_for_print(bitmap, size)
            store.save(image)
        return image

    def keep_only(self, stamps: Iterable[Stamp]) -> None:
        used = {bitmap.artwork.digest for stamp in stamps for bitmap, _ in stamp.bitmaps()}
        with suppress(OSError):
            for file in self.folder.iterdir():
                if file.name.partition(".")[0] not in used:
                    file.unlink()
