"""Excel workbooks. Read here because the fast libraries drop number formats, and the others
need seconds for a large sheet."""

import posixpath
import re
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial

from pnp.errors import Place
from pnp.source.cells import clean
from pnp.source.formats.number_formats import BUILT_IN, is_day_and_month, show_number
from pnp.source.formats.office import Attributes, Doubts, Handler, Package, Sheet, fill_down
from pnp.source.rows import MAX_COLUMNS, Grid, Line, check_extent

_RANGE = re.compile(r"([A-Z]{1,3})(\d+):([A-Z]{1,3})(\d+)")
_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")


@dataclass(frozen=True, slots=True)
class _Style:
    code: str = "General"
    bold: bool = False


class Workbook:
    def __init__(self, package: Package) -> None:
        self.package = package
        self._main = next(
            (part for kind, part in self._links("").values() if kind == "officeDocument"),
            "xl/workbook.xml",
        )
        self._parts = self._links(self._main)
        self._elements = package.elements(self._main)
        self.from_1904 = any(each.get("date1904") in ("1", "true") for _, each in self._elements)

    def sheets(self) -> list[Sheet]:
        return [
            Sheet(
                each["name"],
                "idden" in each.get("state", ""),
                partial(self._read, each["name"], part),
            )
            for tag, each in self._elements
            if tag == "sheet"
            for kind, part in [self._parts[each["id"]]]
            if kind == "worksheet"
        ]

    @cached_property
    def strings(self) -> list[str]:
        handler = _Strings()
        if part := self._part("sharedStrings"):
            self.package.parse(part, handler)
        return handler.strings

    @cached_property
    def styles(self) -> list[_Style]:
        codes, bold, styles = dict(BUILT_IN), list[bool](), []
        section = ""
        for tag, each in self.package.elements(self._part("styles")):
            if tag in (
                "numFmts",
                "fonts",
                "fills",
                "cellStyleXfs",
                "cellXfs",
                "cellStyles",
                "dxfs",
            ):
                section = tag
            elif (section, tag) == ("numFmts", "numFmt"):
                codes[int(each["numFmtId"])] = each.get("formatCode") or "General"
            elif (section, tag) == ("fonts", "font"):
                bold.append(False)
            elif (section, tag) == ("fonts", "b"):
                bold[-1] = each.get("val") not in ("0", "false")
            elif (section, tag) == ("cellXfs", "xf"):
                font = int(each.get("fontId", 0))
                code = codes.get(int(each.get("numFmtId", 0)), "General")
                styles.append(_Style(code, any(bold[font : font + 1])))
        return styles

    def _part(self, wanted: str) -> str:
        parts = (part for kind, part in self._parts.values() if kind == wanted)
        return next((part for part in parts if part in self.package), "")

    def _links(self, source: str) -> dict[str, tuple[str, str]]:
        """By id, the kind and the name of each part that `source` refers to."""
        folder, name = posixpath.split(source)
        return {
            each["Id"]: (
                each["Type"].rpartition("/")[2],
                posixpath.normpath(posixpath.join(folder, each["Target"])).lstrip("/"),
            )
            for tag, each in self.package.elements(posixpath.join(folder, "_rels", f"{name}.rels"))
            if tag == "Relationship"
        }

    def _read(self, name: str, part: str, most: int | None) -> Grid:
        cells = _Cells(self, Grid(Place(self.package.path, sheet=name)), most)
        self.package.parse(part, cells)
        return cells.finish()


class _Strings(Handler):
    """Gathers the text of <t> and <v>, but not the phonetic guides of Japanese text."""

    def __init__(self) -> None:
        self.strings: list[str] = []
        self.pieces: list[str] = []
        self._listening = self._phonetic = False

    def start(self, tag: str, attributes: Attributes) -> None:
        self._phonetic |= tag == "rPh"
        self._listening = tag in ("t", "v") and not self._phonetic

    def end(self, tag: str) -> None:
        self._listening = False
        if tag == "si":
            self.strings.append(self.take())
        elif tag == "rPh":
            self._phonetic = False

    def text(self, text: str) -> None:
        if self._listening:
            self.pieces.append(text)

    def take(self) -> str:
        text, self.pieces = "".join(self.pieces), []
        return clean(
            _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text) if "_x" in text else text
        )


class _Cells(_Strings):
    def __init__(self, book: Workbook, grid: Grid, most: int | None) -> None:
        super().__init__()
        self._book, self._grid, self._most = book, grid, most
        self._line = Line(0, {})
        self._column = -1
        self._cell: Attributes = {}
        self._formula = False
        self._merges: list[tuple[int, int, int]] = []
        self._banners: set[int] = set()
        self._doubts = Doubts()
        self._hidden = False

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == "c":
            letters = attributes.get("r", "").rstrip("0123456789")
            self._column = _column_index(letters) if letters else self._column + 1
            self._cell, self._formula = attributes, False
        elif tag == "row":
            self._line = Line(int(attributes.get("r") or self._line.number + 1), {}, True)
            self._column, self._hidden = -1, attributes.get("hidden") in ("1", "true")
        elif tag == "f":
            self._formula = True
        elif tag == "mergeCell" and (span := _RANGE.fullmatch(attributes.get("ref", ""))):
            self._merges.append((_column_index(span[1]), int(span[2]), int(span[4])))
            if span[1] != span[3]:
                self._banners.add(int(span[2]))
        else:
            super().start(tag, attributes)

    def end(self, tag: str) -> None:
        if tag == "c":
            if self.pieces:
                self._keep(self.take())
            elif self._formula and self._cell.get("t") != "str":
                self._doubt("formula")
        elif tag == "row":
            self._grid.add(self._line)
            if self._hidden and self._line.cells:
                self._doubts.hidden_rows.append(self._line.number)
            self.done = self._most is not None and len(self._grid.lines) >= self._most
        else:
            super().end(tag)

    def _keep(self, stored: str) -> None:
        kind, index, styles = (
            self._cell.get("t", "n"),
            int(self._cell.get("s") or 0),
            self._book.styles,
        )
        style = styles[index] if index < len(styles) else _Style()
        text = stored
        if kind == "s":
            text = self._book.strings[int(stored)]
        elif kind == "b":
            text = "TRUE" if stored in ("1", "true") else "FALSE"
        elif kind == "e":
            self._doubt("error")
        elif kind == "d":
            text = stored.removesuffix("Z").removesuffix("T00:00:00")
        elif kind == "n" and stored:
            text = show_number(float(stored), style.code, from_1904=self._book.from_1904)
            if is_day_and_month(style.code):
                self._doubt("date")
            if style.code != "General":
                self._line.stored[self._column] = show_number(float(stored))
        if text:
            self._line.cells[self._column] = text
            self._line.stands_out &= style.bold
            if len(self._line.cells) > MAX_COLUMNS:
                check_extent(0, len(self._line.cells), self._grid.place)

    def _doubt(self, kind: str) -> None:
        self._doubts.add(kind, self._column, self._line.number)

    def finish(self) -> Grid:
        grid = self._grid
        fill_down(grid, [merge for merge in self._merges if merge[2] > merge[1]])
        for line in grid.lines:
            line.stands_out |= line.number in self._banners
        grid.problems += self._doubts.problems(grid.place)
        return grid


@lru_cache(maxsize=1024)
def _column_index(letters: str) -> int:
    if not re.fullmatch("[A-Za-z]{1,3}", letters):
        raise ValueError(letters)
    return sum(26**at * (ord(each) - 64) for at, each in enumerate(reversed(letters.upper()))) - 1
