"""The preview's pictures: cards, print pages and the table."""

import io
import json
import os
import re
import threading
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

import pypdfium2 as pdfium
from PIL import Image

from pnp.errors import PnpError
from pnp.files import write_atomically
from pnp.outputs import ASSETS
from pnp.printing.single import USUAL_BLEED
from pnp.render.pixels import PDFIUM, rasterise, render_view
from pnp.render.png import encode_png
from pnp.render.stamp import Stamp
from pnp.table.base.own_part import own_part
from pnp.table.links import file_name
from pnp.units import INCH, PRINT_DPI

_LONGEST_SIDE = 2400  # pixels, for boards
_PAGE_SCALE = 1.5  # pixels a point


class CardPictures:
    """Kept on disk, as a card's earlier look cannot be drawn once its art has been replaced."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._stamps: dict[str, Stamp] = {}
        self._drawing = threading.Lock()

    def show(self, stamps: Iterable[Stamp]) -> None:
        self._stamps = {stamp.name: stamp for stamp in stamps}
        with suppress(OSError):
            os.utime(self._folder)  # the cache drops folders that lie unused
        for file in self._folder.glob("X*"):
            if file.name not in self._stamps:
                with suppress(OSError):  # on Windows, while it is being sent
                    file.unlink()

    def png(self, name: str) -> bytes | None:
        if not re.fullmatch("X[0-9a-f]{20}", name):
            return None
        with self._drawing:
            file = self._folder / name
            if file.is_file():
                return file.read_bytes()
            if (stamp := self._stamps.get(name)) is None:
                return None
            dpi = min(PRINT_DPI, _LONGEST_SIDE * INCH / max(stamp.width, stamp.height))
            data = encode_png(rasterise(stamp, dpi, USUAL_BLEED), dpi)
            write_atomically(file, data)
            return data

    def draw_one_ahead(self) -> bool:
        """Draw a card that nobody has asked for yet; False once there is none."""
        drawn = {file.name for file in self._folder.glob("X*")}
        name = next((name for name in self._stamps if name not in drawn), None)
        if name:
            try:
                self.png(name)
            except (PnpError, OSError):  # the build reports it
                self._stamps = {key: each for key, each in self._stamps.items() if key != name}
        return name is not None


def page_count(pdf: Path) -> int:
    with PDFIUM, pdfium.PdfDocument(pdf.read_bytes()) as document:
        return len(document)


def page_png(pdf: Path, index: int) -> bytes | None:
    """The file is read at once, as on Windows an open file could not be replaced."""
    with PDFIUM, pdfium.PdfDocument(pdf.read_bytes()) as document:
        if index >= len(document):
            return None
        width, height = (round(side * _PAGE_SCALE) for side in document.get_page_size(index))
        view = (_PAGE_SCALE, 0, 0, _PAGE_SCALE, 0, 0)
        image = render_view(document[index], view, (width, height))
    return encode_png(image, _PAGE_SCALE * INCH)


def table_png(folder: Path, save: Path) -> bytes:
    from pnp.simtable.picture import table_picture

    @cache
    def image_of(link: str) -> Image.Image:
        return Image.open(io.BytesIO((folder / ASSETS / file_name(link)).read_bytes()))

    ours = own_part(
        json.loads(save.read_bytes()), {file.name for file in folder.glob(f"{ASSETS}/*")}
    )
    return encode_png(table_picture(ours, image_of).convert("RGB"), 96)
