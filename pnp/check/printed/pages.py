"""Reading a print PDF's pages one sheet at a time."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pypdfium2 as pdfium

from pnp.check.printed.forms import FormHashes
from pnp.check.printed.pieces import PrintedPiece, pieces_on
from pnp.source.settings.printing import PrintSettings

_PAGES_AN_OPENING = 16  # pdfium keeps all that it has read until the document is closed

Side = tuple[Any, list[PrintedPiece]]  # a page, and its pieces


def count_pieces(file: Path, indexes: range, settings: PrintSettings) -> int:
    count = 0
    with file.open("rb") as stream:
        hashes = FormHashes(stream)
        for index in indexes:
            if (found := hashes.count_on_page(index)) is None:
                with pdfium.PdfDocument(file) as document:
                    found = len(list(pieces_on(document[index], index + 1, settings)))
            count += found
    return count


def sheets_in(file: Path, indexes: range, settings: PrintSettings) -> Iterator[list[Side]]:
    """The sides of each sheet, which last until the next. The step is the pages in a sheet."""
    with file.open("rb") as stream:
        hashes = FormHashes(stream)
        for start in range(indexes.start, indexes.stop, _PAGES_AN_OPENING):
            with pdfium.PdfDocument(file) as document:
                end = min(start + _PAGES_AN_OPENING, indexes.stop)
                for first in range(start, end, indexes.step):
                    pages = {
                        at: document[at] for at in range(first, min(first + indexes.step, end))
                    }
                    yield [
                        (page, list(pieces_on(page, at + 1, settings, hashes.on_page(at))))
                        for at, page in pages.items()
                    ]
                    for page in pages.values():
                        page.close()
