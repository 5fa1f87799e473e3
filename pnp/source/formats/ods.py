"""OpenDocument spreadsheets, which store each cell's text as it was shown."""

from dataclasses import replace
from functools import partial
from typing import Any

from pnp.drawing.colours import parse_colour
from pnp.errors import Place, PnpError
from pnp.source.cells import PictureLink, clean, is_link
from pnp.source.formats.number_formats import show_number
from pnp.source.formats.office import (
    Attributes,
    Doubts,
    Handler,
    Package,
    Sheet,
    fill_down,
    pictured_link,
)
from pnp.source.rows import (
    MAX_CELL_LETTERS,
    MAX_CELLS,
    MAX_COLUMNS,
    FloatingPicture,
    Grid,
    Line,
    too_large,
)
from pnp.source.styled_text import PLAIN, Run, RunStyle, ink, styled_text

_NOT_CELL_TEXT = ("annotation", "frame", "custom-shape", "shapes")
_BOLD = ("bold", "600", "700", "800", "900")
_CELLS = ("table-cell", "covered-table-cell")
_STORED = ("string-value", "date-value", "boolean-value", "time-value")


def read_sheets(package: Package) -> list[Sheet]:
    content = _Content(package)
    package.parse("content.xml", content)
    return content.sheets


class _Content(Handler):
    def __init__(self, package: Package) -> None:
        self.sheets: list[Sheet] = []
        self._package, self._path = package, package.path
        self._hidden_styles: set[str] = set()
        self._styles: dict[str, dict[str, Any]] = {}  # what each changes in a `RunStyle`
        self._column_styles: list[str] = []
        self._open_styles = [PLAIN]  # the cell's, and then those of the spans inside it
        self._style = ""
        self._grid = Grid(Place())
        self._refusal: PnpError | None = None
        self._merges: list[tuple[int, int, int]] = []
        self._doubts = Doubts()
        self._table: Attributes = {}
        self._row: Attributes = {}
        self._cell: Attributes = {}
        self._line = Line(1, {})
        self._repeats = self._column = self._skipping = self._paragraphs = self._made = 0
        self._pieces: list[Run] = []
        self._has_picture = True  # whether the open frame has given its picture

    def start(self, tag: str, attributes: Attributes) -> None:
        if self._skipping or tag in _NOT_CELL_TEXT:
            self._skipping += 1
            self._note_picture(tag, attributes)
        elif tag in _CELLS:
            self._cell, self._pieces = attributes, []
            usual = "".join(self._column_styles[self._column : self._column + 1])
            self._open_styles = [self._styled(PLAIN, attributes.get("table:style-name", usual))]
        elif tag == "span":
            name = attributes.get("text:style-name", "")
            self._open_styles.append(self._styled(self._open_styles[-1], name))
        elif tag == "table-column" and len(self._column_styles) < MAX_COLUMNS:
            count = min(int(attributes.get("table:number-columns-repeated", 1)), MAX_COLUMNS)
            self._column_styles += [attributes.get("table:default-cell-style-name", "")] * count
        elif tag in ("p", "h"):
            self._paragraphs += 1
            self._write("\n")
        elif tag == "s":
            self._write(" " * min(int(attributes.get("text:c", 1)), 100))
        elif tag in ("line-break", "tab"):
            self._write("\t" if tag == "tab" else "\n")
        elif tag == "table-row":
            self._line, self._row = Line(self._line.number + self._repeats, {}, True), attributes
            self._repeats, self._column = int(attributes.get("table:number-rows-repeated", 1)), 0
        elif tag == "table":
            self._grid = Grid(Place(self._path, sheet=attributes.get("table:name", "Sheet")))
            self._table, self._merges, self._refusal = attributes, [], None
            self._column_styles = []
            self._line, self._repeats, self._doubts = Line(1, {}), 0, Doubts()
        elif tag == "style":
            self._style = attributes.get("style:name", "")
        elif attributes.get("table:display") == "false":
            self._hidden_styles.add(self._style)
        elif tag == "text-properties" and self._style:
            self._styles[self._style] = _changes(attributes)

    def _styled(self, style: RunStyle, name: str) -> RunStyle:
        return style._replace(**self._styles[name]) if name in self._styles else style

    def _write(self, text: str) -> None:
        self._pieces.append(Run(text, self._open_styles[-1]))

    def _note_picture(self, tag: str, attributes: Attributes) -> None:
        """A frame may hold one picture in two formats. One outside any row is tied to the page."""
        if tag == "frame":
            self._has_picture = False
        elif tag == "image" and not self._has_picture:
            self._has_picture, target = True, attributes.get("xlink:href", "")
            if target and "ObjectReplacements" not in target:  # a chart
                picture = PictureLink(target) if is_link(target) else self._package.picture(target)
                row = self._line.number if self._repeats else 0
                self._grid.floating.append(FloatingPicture(row, self._column, picture))

    def text(self, text: str) -> None:
        if self._paragraphs and not self._skipping:
            self._write(text[: MAX_CELL_LETTERS + 1])

    def end(self, tag: str) -> None:
        if self._skipping:
            self._skipping -= 1
        elif tag in ("p", "h"):
            self._paragraphs -= 1
        elif tag == "span":
            self._open_styles.pop()
        elif tag == "style":
            self._style = ""
        elif tag in _CELLS:
            self._end_cell(covered=tag != "table-cell")
        elif tag == "table-row" and self._line.cells and not self._refusal:
            self._end_row()
        elif tag == "table":
            fill_down(self._grid, self._merges)
            self._grid.problems += self._doubts.problems(self._grid.place)
            hidden = self._table.get("table:style-name") in self._hidden_styles
            read = partial(_finished, self._grid, self._refusal)
            self.sheets.append(Sheet(self._grid.place.sheet or "", hidden, read))

    def _end_cell(self, covered: bool) -> None:
        cell, line = self._cell, self._line
        repeats = int(cell.get("table:number-columns-repeated", 1))
        span = range(self._column, self._column + min(repeats, MAX_COLUMNS + 1))
        if not covered and "office:value" in cell and len(line.stored) <= MAX_COLUMNS:
            line.stored.update(dict.fromkeys(span, show_number(float(cell["office:value"]))))
        if not covered and (text := self._picture_link() or self._shown() or self._stored()):
            if len(line.cells) <= MAX_COLUMNS:
                line.cells.update(dict.fromkeys(span, text))
            if cell.get("calcext:value-type") == "error":
                self._doubts.add("error", self._column, line.number)
            elif "office:date-value" in cell and len(text) <= len("12-Dec"):
                self._doubts.add("date", self._column, line.number)
            line.stands_out &= (
                self._open_styles[0].bold or cell.get("table:number-columns-spanned", "1") != "1"
            )
            if (rows := int(cell.get("table:number-rows-spanned", 1))) > 1:
                self._merges.append((self._column, line.number, line.number + rows - 1))
        self._column += repeats

    def _shown(self) -> str:
        return styled_text(self._pieces) if self._pieces else ""

    def _picture_link(self) -> str:
        formula = self._cell.get("table:formula")
        link = formula and pictured_link(formula, self._line, self._grid)
        return PictureLink(link) if link else ""

    def _stored(self) -> str:
        """The value of a cell that a program wrote without its text."""
        cell = self._cell
        if self._pieces:
            return ""
        if "office:value" in cell:
            return show_number(float(cell["office:value"]))
        if "table:formula" in cell and "office:value-type" not in cell:
            self._doubts.add("formula", self._column, self._line.number)
        return clean(next((cell[key] for kind in _STORED if (key := f"office:{kind}") in cell), ""))

    def _end_row(self) -> None:
        """A sheet past a limit is refused only if it is asked for."""
        line = self._line
        if self._row.get("table:visibility") in ("collapse", "filter"):
            self._doubts.hidden_rows.append(line.number)
        try:
            for number in range(line.number, line.number + self._repeats):
                self._made += len(line.cells)
                self._grid.add(replace(line, number=number, cells=dict(line.cells)))
        except PnpError as error:
            self._refusal = error
        if self._made > 2 * MAX_CELLS or (self._refusal and not self.sheets):
            raise self._refusal or too_large(f"{2 * MAX_CELLS:,} cells in all", Place(self._path))


def _changes(properties: Attributes) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    for key, value in properties.items():
        if key == "fo:font-weight":
            changes["bold"] = value in _BOLD
        elif key == "fo:font-style":
            changes["italic"] = value != "normal"
        elif key == "style:text-underline-style":
            changes["underline"] = value != "none"
        elif key == "style:text-line-through-style":
            changes["strike"] = value != "none"
        elif key == "style:text-position":  # like `super 58%`, `-33% 58%` or `0% 100%`
            is_low = value.startswith(("sub", "-"))
            changes["script"] = "" if value.startswith("0%") else "lowered" if is_low else "raised"
        elif key == "fo:color" and value.startswith("#"):
            changes["colour"] = ink(parse_colour(value))
    return changes


def _finished(grid: Grid, refusal: PnpError | None, most: int | None) -> Grid:
    if refusal and most is None:
        raise refusal
    floating = [] if most else grid.floating
    return Grid(grid.place, grid.lines[:most], grid.problems, floating=floating)
