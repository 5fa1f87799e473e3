"""The zipped XML that xlsx and ods files are made of, streamed and bounded."""

import zipfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from xml.parsers import expat

from pnp.errors import Place, Problem, failure
from pnp.source.cells import column_letter, listed
from pnp.source.formats.decoding import MEGABYTE
from pnp.source.rows import Grid, Line

MAX_PART_BYTES = 50 * MEGABYTE
MAX_ELEMENTS = 2_000_000  # in all the parts that are read
MAX_SHEETS = 200
_MAX_DEPTH = 100
_CHUNK = 1 << 16
_DOUBTS = {
    "formula": "has a formula with no saved result, so it reads as blank; open the workbook in a "
    "spreadsheet program and save it",
    "error": "shows a formula's error; mend the formula",
    "date": "is a date, which a spreadsheet makes of a typed 1/2 or 2-4; if you meant text, "
    "format the column as Text and type it again",
}

Attributes = Mapping[str, str]


@dataclass(frozen=True, slots=True)
class Sheet:
    name: str
    hidden: bool
    read: Callable[[int | None], Grid]  # takes the most rows that are wanted


class Doubts:
    """What a sheet holds that its designer may not expect on the cards."""

    def __init__(self) -> None:
        self._cells: dict[tuple[str, int], list[int]] = {}
        self.hidden_rows: list[int] = []

    def add(self, kind: str, column: int, row: int) -> None:
        self._cells.setdefault((kind, column), []).append(row)

    def problems(self, sheet: Place) -> list[Problem]:
        problems = []
        for (kind, column), (first, *others) in self._cells.items():
            also = f" (also row{'s' * (len(others) > 1)} {listed(others)})" if others else ""
            place = replace(sheet, row=first, column=column_letter(column))
            problems.append(Problem(f"the cell{also} {_DOUBTS[kind]}", place, "warning"))
        if self.hidden_rows:
            message = (
                f"hidden rows ({listed(self.hidden_rows)}) are read too; "
                "a quantity of 0 leaves a card out"
            )
            problems.append(Problem(message, sheet, "note"))
        return problems


class Handler:
    """Receives an XML part's elements, named without their prefix."""

    done = False

    def start(self, tag: str, attributes: Attributes) -> None:
        """An element opens."""

    def end(self, tag: str) -> None:
        """An element closes."""

    def text(self, text: str) -> None:
        """Text between tags."""


class Package:
    def __init__(self, archive: zipfile.ZipFile, path: Path) -> None:
        self.path = path
        self._archive = archive
        self._parts = {each.filename.lower().replace("\\", "/"): each for each in archive.filelist}
        self._elements = 0

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._parts

    def parse(self, name: str, handler: Handler) -> None:
        part = self._parts[name.lower()]
        if part.file_size > MAX_PART_BYTES:
            raise self._too_large(f"{MAX_PART_BYTES // MEGABYTE} MB a sheet when unpacked")
        depth = 0

        def start(tag: str, attributes: Attributes) -> None:
            nonlocal depth
            depth += 1
            self._elements += 1
            handler.start(tag.rpartition(":")[2], attributes)

        def end(tag: str) -> None:
            nonlocal depth
            depth -= 1
            handler.end(tag.rpartition(":")[2])

        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = start, end
        parser.CharacterDataHandler = handler.text
        parser.EntityDeclHandler = _refuse_entities
        with self._archive.open(part) as stream:
            while not handler.done:
                chunk = stream.read(_CHUNK)
                parser.Parse(chunk, not chunk)
                if depth > _MAX_DEPTH or self._elements > MAX_ELEMENTS:
                    raise self._too_large(f"{MAX_ELEMENTS:,} XML elements, {_MAX_DEPTH} deep")
                if not chunk:
                    break

    def elements(self, name: str) -> list[tuple[str, dict[str, str]]]:
        """Every element of a small part, with its attributes named without their prefix."""
        found = []

        class Collector(Handler):
            def start(self, tag: str, attributes: Attributes) -> None:
                found.append((tag, {key.rpartition(":")[2]: v for key, v in attributes.items()}))
                self.done = len(found) > MAX_ELEMENTS // 20

        if name in self:
            self.parse(name, Collector())
        return found

    def _too_large(self, limit: str) -> Exception:
        return failure(
            f"the workbook is larger than the limit of {limit}; "
            "copy just the cards into a new workbook, or save them as CSV",
            Place(self.path),
        )


def _refuse_entities(*declaration: object) -> None:
    raise expat.ExpatError("no spreadsheet program declares entities")


def fill_down(grid: Grid, merges: list[tuple[int, int, int]]) -> None:
    """A cell merged down several rows (column, first row, last row) is seen in each of them."""
    spans = {(column, first): last for column, first, last in merges}
    running: dict[int, tuple[Line, int]] = {}
    for line in grid.lines if spans else ():
        running = {column: span for column, span in running.items() if span[1] >= line.number}
        for column in line.cells:
            if last := spans.get((column, line.number)):
                running[column] = (line, last)
        for column, (top, _) in running.items():
            if column not in line.cells:
                line.cells[column] = top.cells[column]
                if column in top.stored:
                    line.stored[column] = top.stored[column]
        line.cells = dict(sorted(line.cells.items()))
