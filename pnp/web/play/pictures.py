"""The pictures that a page may ask for.

Each has a name that cannot be guessed, so only someone who was shown it can ask for it. The name
follows from the picture's content: two backs that look alike have one name.
"""

import hmac
import io
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache, partial
from pathlib import Path

import pypdfium2 as pdfium
from PIL import Image

from pnp import outputs
from pnp.build.cache.fingerprints import file_status
from pnp.errors import PnpError
from pnp.files import digest
from pnp.manifest import Manifest, read_manifest
from pnp.render.pixels import PDFIUM, rasterise, render_view
from pnp.render.png import read_png
from pnp.render.stamp import Stamp
from pnp.table.sheet_pixels import cell_of
from pnp.table.sheets import AssetPlan
from pnp.web.play.edition import Edition

SIZES = {"small": 420, "large": 2400}  # the longest side, in pixels
_PAGE_WIDTH = 1200
_QUALITY = 86


@dataclass(frozen=True)
class _Source:
    content: str  # differs between two pictures
    draw: Callable[[], Image.Image] = field(compare=False)


class Pictures:
    def __init__(self, salt: str) -> None:
        self._salt = salt.encode()
        self._sources: dict[str, _Source] = {}

    def of_face(self, edition: Edition, key: str | None) -> str | None:
        if key is None or key not in edition.faces:
            return None
        return self._name(_Source(edition.faces[key].name, _face(edition, key)))

    def of_cell(self, edition: Edition, plan: AssetPlan | None, index: int) -> str | None:
        """One cell of a picture of the save's."""
        if plan is None or index >= len(plan.cells):
            return None
        key = plan.cells[index]
        face = _face(edition, key) if key else None
        shown = edition.faces[key].name if key else plan.deck
        content = f"{shown} {plan.cell_size} {plan.sideways}"
        return self._name(_Source(content, lambda: cell_of(plan, face() if face else None)))

    def _name(self, source: _Source) -> str:
        name = hmac.digest(self._salt, source.content.encode(), "sha256").hex()[:24]
        self._sources[name] = source
        return name

    def webp(self, name: str, size: str) -> bytes | None:
        if name not in self._sources or size not in SIZES:
            return None
        try:
            return _reduced(self._sources[name], SIZES[size])
        except (OSError, PnpError):  # its art has been removed
            return None


def _face(edition: Edition, key: str) -> Callable[[], Image.Image]:
    return partial(_built_or_drawn, edition.folder, key, edition.faces[key])


def _built_or_drawn(folder: Path, key: str, stamp: Stamp) -> Image.Image:
    manifest = _manifest(folder, file_status(folder / outputs.MANIFEST))
    path = outputs.card_image(key)
    if manifest and key in manifest.cards and manifest.cards[key].drawing == stamp.name:
        with suppress(OSError):
            if digest(data := (folder / path).read_bytes()) == manifest.files.get(path):
                return read_png(data)
    return rasterise(stamp)


@lru_cache(maxsize=1)
def _manifest(folder: Path, status: tuple[int, ...]) -> Manifest | None:
    return read_manifest(folder)


def _encoded(image: Image.Image) -> bytes:
    stream = io.BytesIO()
    image.save(stream, "WEBP", quality=_QUALITY, method=0)
    return stream.getvalue()


@lru_cache(maxsize=1000)
def _reduced(source: _Source, longest: int) -> bytes:
    image = source.draw()
    image.thumbnail((longest, longest), Image.Resampling.LANCZOS, reducing_gap=1)
    return _encoded(image)


@lru_cache(maxsize=2)
def page_count(pdf: bytes) -> int:
    with PDFIUM, pdfium.PdfDocument(pdf) as document:
        return len(document)


@lru_cache(maxsize=50)
def page_webp(pdf: bytes, index: int) -> bytes:
    with PDFIUM, pdfium.PdfDocument(pdf) as document:
        width, height = document.get_page_size(index)
        scale = _PAGE_WIDTH / width
        size = _PAGE_WIDTH, round(height * scale)
        return _encoded(render_view(document[index], (scale, 0, 0, scale, 0, 0), size))
