"""Excel workbooks. openpyxl reads the parts one at a time: loading a whole workbook would keep
no limits, give a formula or its result but never both, and fail on parts that cards do not need."""

import re
from collections.abc import Iterator
from functools import cached_property, partial
from typing import Any

from openpyxl.reader.strings import read_rich_text
from openpyxl.utils.cell import range_boundaries
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import CELL_TAG, FORMULA_TAG, ROW_TAG, WorkSheetParser
from openpyxl.xml.functions import iterparse

from pnp.errors import Place
from pnp.source.cells import PictureLink, clean
from pnp.source.formats.number_formats import is_day_and_month, show_number
from pnp.source.formats.office import Doubts, Package, Sheet, fill_down, pictured_link
from pnp.source.formats.xlsx_pictures import PicturesInCells, floating_pictures
from pnp.source.formats.xlsx_styles import Styles
from pnp.source.rows import Grid, Line
from pnp.source.styled_text import PLAIN, Run, RunStyle, styled_text

_PICTURE_FORMULA = re.compile(r"\b(IMAGE|DISPIMG)\(", re.I)


class Workbook:
    def __init__(self, package: Package) -> None:
        self.package = package
        self._main = package.linked("", "officeDocument") or "xl/workbook.xml"
        self._root = package.tree(self._main)
        dates = (each.get("date1904") for each in self._root.iterfind("{*}workbookPr"))
        self.from_1904 = next(dates, None) in ("1", "true")

    def sheets(self) -> list[Sheet]:
        links = self.package.links(self._main)
        return [
            Sheet(name, "idden" in each.get("state", ""), partial(self._read, name, link.target))
            for each in self._root.iterfind("{*}sheets/{*}sheet")
            for name, link in [(each.attrib["name"], links[self.package.link_id(each)])]
            if link.kind == "worksheet"
        ]

    @cached_property
    def strings(self) -> list[Any]:
        if part := self.package.linked(self._main, "sharedStrings"):
            with self.package.open(part) as stream:
                return read_rich_text(stream)
        return []

    @cached_property
    def styles(self) -> Styles:
        parts = (self.package.linked(self._main, kind) for kind in ("styles", "theme"))
        return Styles(*map(self.package.tree, parts))

    @cached_property
    def pictures(self) -> PicturesInCells:
        return PicturesInCells(self.package)

    def _read(self, name: str, part: str, most: int | None) -> Grid:
        return _SheetReader(self, Grid(Place(self.package.path, sheet=name))).read(part, most)


class _SheetReader:
    def __init__(self, book: Workbook, grid: Grid) -> None:
        self._book, self._grid = book, grid
        self._parser: Any = WorkSheetParser(None, book.strings, data_only=True, rich_text=True)  # type: ignore[arg-type]
        self._doubts = Doubts()
        self._merges: list[Any] = []  # each is left, top, right and bottom, from 1
        self._widths: list[dict[str, str]] = []

    def read(self, part: str, most: int | None) -> Grid:
        grid, package = self._grid, self._book.package
        with package.open(part) as stream:
            for row in self._rows(stream):
                grid.add(line := self._line(row))
                if row.get("hidden") in ("1", "true") and line.cells:
                    self._doubts.hidden_rows.append(line.number)
                if most is not None and len(grid.lines) >= most:
                    return grid
        fill_down(grid, [(left - 1, top, end) for left, top, _, end in self._merges if end > top])
        banners = {top for left, top, right, _ in self._merges if right > left}
        for line in grid.lines:
            line.stands_out |= line.number in banners
        grid.floating = floating_pictures(package, part, self._parser.row_dimensions, self._widths)
        grid.problems += self._doubts.problems(grid.place)
        return grid

    def _rows(self, stream: Any) -> Iterator[Any]:
        for _, element in iterparse(stream):
            if element.tag == ROW_TAG:
                yield element
                element.clear()
            elif element.tag.endswith("}mergeCell") and None not in (
                span := range_boundaries(element.attrib["ref"])
            ):
                self._merges.append(span)
            elif element.tag.endswith("}col"):
                self._widths.append(element.attrib)

    def _line(self, row: Any) -> Line:
        row[:] = elements = row.findall(CELL_TAG)
        number, cells = self._parser.parse_row(row)
        line, pictured = Line(number, {}, stands_out=True), {}
        for element, cell in zip(elements, cells, strict=True):
            column, formula = cell["column"] - 1, element.find(FORMULA_TAG)
            typed = "" if formula is None else self._formula(element)
            if picture := self._book.pictures.of_cell(element.get("vm"), typed):
                line.cells[column] = picture
            elif _PICTURE_FORMULA.search(typed):
                pictured[column] = typed
            elif cell["value"] is not None:
                self._keep(line, column, cell)
            elif formula is not None and element.get("t") != "str":
                self._doubts.add("formula", column, number)
        for column, typed in pictured.items():
            if link := pictured_link(typed, line, self._grid):
                line.cells = dict(sorted((line.cells | {column: PictureLink(link)}).items()))
            elif link is None:
                self._doubts.add("picture", column, number)
        return line

    def _formula(self, element: Any) -> str:
        """Only a picture's formula is worth spelling out for each cell that shares it."""
        formula = element.find(FORMULA_TAG)
        is_shared = formula.get("si") in self._parser.shared_formulae
        if not (is_shared or _PICTURE_FORMULA.search(formula.text or "")):
            return ""
        parsed = self._parser.parse_formula(element)
        return str(getattr(parsed, "text", parsed))

    def _keep(self, line: Line, column: int, cell: dict[str, Any]) -> None:
        code, style = self._book.styles.of_cell(cell["style_id"] or 0)
        value, kind = cell["value"], cell["data_type"]
        if kind == "b":
            value = str(value).upper()
        elif kind == "e":
            self._doubts.add("error", column, line.number)
        elif kind == "d":
            value = value.isoformat().removesuffix("T00:00:00")
        elif kind == "n":
            if is_day_and_month(code):
                self._doubts.add("date", column, line.number)
            if code != "General":
                line.stored[column] = show_number(float(value))
            value = show_number(float(value), code, from_1904=self._book.from_1904)
        if text := self._text(value, style):
            line.cells[column] = text
            line.stands_out &= style.bold

    def _text(self, value: Any, style: RunStyle) -> str:
        """A run without a font of its own has the cell's."""
        if isinstance(value, str) and style == PLAIN:
            return clean(unescape(value))
        return styled_text(
            Run(unescape(each), style)
            if isinstance(each, str)
            else Run(unescape(each.text), self._book.styles.of_font(each.font))
            for each in ([value] if isinstance(value, str) else value)
        )
