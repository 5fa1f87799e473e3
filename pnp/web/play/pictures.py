"""The pictures that a page may ask for.

Each has a name that cannot be guessed, so only someone who was shown it can ask for it. The name
follows from the picture's content: two backs that look alike have one name.
"""

import hmac
import io
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from pnp.web.play.edition import Edition

SIZES = {"small": 420, "large": 2400}  # the longest side, in pixels
_PAGE_WIDTH = 1200
_QUALITY = 86


class _Source(NamedTuple):
    file: Path
    content: str  # its hash
    cell: tuple[int, int, int]  # columns, rows and index


class Pictures:
    def __init__(self, salt: str) -> None:
        self._salt = salt.encode()
        self._sources: dict[str, _Source] = {}

    def name(self, edition: Edition, path: str | None, cell: tuple[int, int, int]) -> str | None:
        """The name for a built file, or for one cell of a sheet."""
        if path is None or (content := edition.files.get(path)) is None:
            return None
        name = hmac.digest(self._salt, f"{content} {cell}".encode(), "sha256").hex()[:24]
        self._sources[name] = _Source(edition.folder / path, content, cell)
        return name

    def webp(self, name: str, size: str) -> bytes | None:
        if name not in self._sources or size not in SIZES:
            return None
        try:
            return _reduced(self._sources[name], SIZES[size])
        except OSError:  # a later build has removed it
            return None


def _encoded(image: Image.Image) -> bytes:
    stream = io.BytesIO()
    image.save(stream, "WEBP", quality=_QUALITY, method=0)
    return stream.getvalue()


@lru_cache(maxsize=1000)
def _reduced(source: _Source, longest: int) -> bytes:
    columns, rows, index = source.cell
    # Read at once, as on Windows a build could not replace an open file.
    image: Image.Image = Image.open(io.BytesIO(source.file.read_bytes()))
    if columns * rows > 1:
        row, column = divmod(index, columns)
        width, height = image.width // columns, image.height // rows
        image = image.crop((column * width, row * height, (column + 1) * width, (row + 1) * height))
    image.thumbnail((longest, longest), Image.Resampling.LANCZOS, reducing_gap=1)
    return _encoded(image)


@lru_cache(maxsize=2)
def page_count(pdf: bytes) -> int:
    import pypdfium2 as pdfium

    from pnp.render.pixels import PDFIUM

    with PDFIUM, pdfium.PdfDocument(pdf) as document:
        return len(document)


@lru_cache(maxsize=50)
def page_webp(pdf: bytes, index: int) -> bytes:
    import pypdfium2 as pdfium

    from pnp.render.pixels import PDFIUM, render_view

    with PDFIUM, pdfium.PdfDocument(pdf) as document:
        width, height = document.get_page_size(index)
        scale = _PAGE_WIDTH / width
        size = _PAGE_WIDTH, round(height * scale)
        return _encoded(render_view(document[index], (scale, 0, 0, scale, 0, 0), size))
