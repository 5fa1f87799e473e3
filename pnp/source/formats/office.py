"""The zipped XML that xlsx and ods files are made of, streamed and bounded."""

import posixpath
import re
import zipfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple
from urllib.parse import unquote
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.parsers import expat

from pnp.errors import Place, PnpError, Problem, failure, problem_of
from pnp.source.cells import column_letter, is_link, listed
from pnp.source.formats.decoding import MEGABYTE
from pnp.source.picture_cache import keep_picture
from pnp.source.rows import Grid, Line

MAX_PART_BYTES = 50 * MEGABYTE
MAX_PICTURES_BYTES = 400 * MEGABYTE
MAX_ELEMENTS = 2_000_000  # in all the parts that are read
MAX_SHEETS = 200
_MAX_DEPTH = 100
_CHUNK = 1 << 16
# Excel's "Strict" files differ from the usual ones by their namespace.
_STRICT_AND_USUAL = (
    b"http://purl.oclc.org/ooxml/spreadsheetml/main",
    b"http://schemas.openxmlformats.org/spreadsheetml/2006/main",
)
_TERM = r'\s*(?:"((?:[^"]|"")*)"|\[?\.?\$?([A-Z]{1,3})\$?(\d{1,7})\]?)\s*'  # a text, or a cell
_PICTURED = re.compile(rf"IMAGE\(((?:{_TERM}&)*{_TERM})[,;)]", re.I)
_DOUBTS = {
    "picture": "shows a picture whose link pnp cannot work out; put the link itself in the cell",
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

    done = False  # set it to leave the rest of the part unread

    def start(self, tag: str, attributes: Attributes) -> None:
        """An element opens."""

    def end(self, tag: str) -> None:
        """An element closes."""

    def text(self, text: str) -> None:
        """Text between tags."""


class Link(NamedTuple):
    """From one part to another, or to the web."""

    kind: str
    target: str


class Package:
    def __init__(self, archive: zipfile.ZipFile, path: Path) -> None:
        self.path = path
        self._archive = archive
        self._parts = {each.filename.lower().replace("\\", "/"): each for each in archive.filelist}
        self._links: dict[str, dict[str, Link]] = {}
        self._pictures: dict[str, str] = {}
        self._elements = self._picture_bytes = 0

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._parts

    @contextmanager
    def open(self, name: str, handler: Handler | None = None) -> Iterator[Any]:
        """A stream of an XML part, which raises as soon as a limit is passed. What is read from
        it also goes to `handler`."""
        part = self._parts[name.lower()]
        if part.file_size > MAX_PART_BYTES:
            raise self._too_large(f"{MAX_PART_BYTES // MEGABYTE} MB a sheet when unpacked")
        depth = 0

        def start(tag: str, attributes: Attributes) -> None:
            nonlocal depth
            depth += 1
            self._elements += 1
            if handler:
                handler.start(tag.rpartition(":")[2], attributes)

        def end(tag: str) -> None:
            nonlocal depth
            depth -= 1
            if handler:
                handler.end(tag.rpartition(":")[2])

        def read(size: int = _CHUNK) -> bytes:
            is_first = not stream.tell()
            chunk = stream.read(_CHUNK)
            parser.Parse(chunk, not chunk)
            if depth > _MAX_DEPTH or self._elements > MAX_ELEMENTS:
                raise self._too_large(f"{MAX_ELEMENTS:,} XML elements, {_MAX_DEPTH} deep")
            return chunk.replace(*_STRICT_AND_USUAL) if is_first else chunk

        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = start, end
        parser.CharacterDataHandler = handler.text if handler else None
        parser.EntityDeclHandler = _refuse_entities
        with self._archive.open(part) as stream:
            yield SimpleNamespace(read=read)

    def parse(self, name: str, handler: Handler) -> None:
        with self.open(name, handler) as stream:
            while not handler.done and stream.read():
                pass

    def tree(self, name: str) -> Element:
        """A small part, whole. One that is absent is empty."""
        if name not in self:
            return Element("")
        with self.open(name) as stream:
            return ElementTree.parse(stream).getroot()

    def links(self, part: str) -> dict[str, Link]:
        """By id, what a part of an xlsx file refers to."""
        folder, name = posixpath.split(part)
        if part not in self._links:
            self._links[part] = {
                each.attrib["Id"]: Link(
                    each.attrib["Type"].rpartition("/")[2],
                    target
                    if is_link(target := each.get("Target", ""))
                    else posixpath.normpath(posixpath.join(folder, target)).lstrip("/"),
                )
                for each in self.tree(posixpath.join(folder, "_rels", f"{name}.rels"))
            }
        return self._links[part]

    def linked(self, part: str, kind: str) -> str:
        """The name of the part of this kind that `part` refers to, or nothing."""
        targets = (link.target for link in self.links(part).values() if link.kind == kind)
        return next((target for target in targets if target in self), "")

    @staticmethod
    def link_id(element: Element) -> str:
        ids = (value for key, value in element.items() if key.endswith(("}id", "}embed", "}link")))
        return next(ids, "")

    def picture(self, name: str) -> str:
        """Puts a picture in the cache, and gives its name there. For a picture that the workbook
        only refers to, gives the name of its file."""
        if name not in self:
            return posixpath.basename(unquote(name).replace("\\", "/"))
        if name not in self._pictures:
            part = self._parts[name.lower()]
            self._picture_bytes += part.file_size
            if part.file_size > MAX_PART_BYTES or self._picture_bytes > MAX_PICTURES_BYTES:
                each, total = MAX_PART_BYTES // MEGABYTE, MAX_PICTURES_BYTES // MEGABYTE
                raise self._too_large(f"{each} MB a picture and {total} MB of pictures")
            data = self._archive.read(part)
            try:
                self._pictures[name] = keep_picture(data, posixpath.splitext(name)[1])
            except OSError as error:  # the cache's fault, not the workbook's
                raise PnpError(problem_of(error)) from None
        return self._pictures[name]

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


def pictured_link(formula: str, line: Line, grid: Grid) -> str | None:
    """The link in `IMAGE("...")` or `IMAGE($B$1 & C2)`; None if it takes more to work out."""
    if "DUMMYFUNCTION" in formula:  # Google Sheets exports its own functions inside a text
        formula = formula.replace('""', '"')
    if not (found := _PICTURED.search(formula[:10_000])):
        return None
    pieces = []
    for text, letters, number in re.findall(_TERM, found[1], re.I):
        if not letters:
            pieces.append(text.replace('""', '"'))
            continue
        named = next(
            (each for each in chain([line], grid.lines) if each.number == int(number)), None
        )
        cells = named.cells.items() if named else ()
        piece = next((cell for at, cell in cells if column_letter(at) == letters.upper()), "")
        if not piece:
            return "" if named is line else None  # a card that has no picture yet
        pieces.append(piece)
    return "".join(pieces)
