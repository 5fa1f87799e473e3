"""The shapes that a card list takes on its way in, and the limits on its size."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from pnp.errors import Place, PnpError, Problem, failure
from pnp.source.cells import column_letter

MAX_DECKS = 200
MAX_ROWS = 20_000
MAX_COLUMNS = 500  # that hold something
MAX_CELLS = 1_000_000  # rows times columns
MAX_CELL_LETTERS = 32_767  # as in Excel
MAX_LETTERS = 20_000_000
_COLUMNS_IN_EXCEL = 16_384


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """What settles an ambiguous file."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    header_row: int | None = None  # 0 for none
    all_rows: bool = False
    in_project: bool = True
    plain_text: bool = False

    def how(self, setting: str, value: str = "") -> str:
        """How this user gives a setting: in the project file, or on the command line."""
        if not self.in_project:
            is_plain = re.fullmatch(r"[\w=.-]*", value)
            return f"--{setting} {value}".strip() if is_plain else f'--{setting} "{value}"'
        if setting == "column":
            return f"`columns: {{{value.replace('=', ': ', 1)}}}` in the deck's settings"
        return f"`{setting}: {value or 'yes'}` in the deck's settings"


@dataclass(slots=True)
class Line:
    """A row of a sheet that holds something."""

    number: int
    cells: dict[int, str]  # the filled ones, by their column's index
    stands_out: bool = False  # bold, or merged across columns
    length: int = 0  # in a text file, how many cells were typed
    stored: dict[int, str] = field(default_factory=dict)  # numbers that a format shows otherwise


@dataclass(frozen=True, slots=True)
class FloatingPicture:
    """A picture that lies over a sheet."""

    row: int  # 0 if it is tied to no row
    column: int
    name: str  # in the cache, or a link


@dataclass(slots=True)
class Grid:
    """A sheet before its header is known."""

    place: Place
    lines: list[Line] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    floating: list[FloatingPicture] = field(default_factory=list, kw_only=True)
    _columns: set[int] = field(default_factory=set)
    _letters: int = 0
    _cells: int = 0

    def add(self, line: Line) -> None:
        """Keeps a line unless it is empty. Raises as soon as a limit is passed."""
        if not line.cells:
            return
        self.lines.append(line)
        self._columns.update(line.cells)
        letters = sum(map(len, line.cells.values()))
        self._letters += letters
        if letters > MAX_CELL_LETTERS:
            for index, cell in line.cells.items():
                check_cell(cell, replace(self.place, row=line.number, column=column_letter(index)))
        self._cells += len(line.cells)
        # Stray cells may lie in any column, so the list's own are counted once they are known.
        columns = len(self._columns) if len(self._columns) > _COLUMNS_IN_EXCEL else 0
        check_extent(len(self.lines) - 1, columns, self.place)
        if self._cells > MAX_CELLS + MAX_COLUMNS:
            raise too_large(f"{MAX_CELLS:,} cells", self.place)
        if self._letters > MAX_LETTERS:
            raise too_large(f"{MAX_LETTERS:,} letters", self.place)


@dataclass(frozen=True, slots=True)
class Row:
    cells: Mapping[str, str]  # by column; every column is present
    place: Place
    stored: Mapping[str, str] = field(default_factory=dict)  # as in `Line`

    def place_of(self, column: str) -> Place:
        return replace(self.place, column=column)


@dataclass(frozen=True, slots=True)
class CardList:
    columns: tuple[str, ...]
    rows: tuple[Row, ...]
    place: Place
    problems: tuple[Problem, ...] = ()  # warnings and notes; errors are raised
    margins: tuple[str, ...] = ()  # columns of jottings beside the list, with no header
    overflow: str | None = None  # in a text file, the first column past the end of the header

    def column(self, name: str) -> list[str]:
        return [row.cells[name] for row in self.rows]


def check_extent(rows: int, columns: int, place: Place) -> None:
    if rows > MAX_ROWS:
        raise too_large(f"{MAX_ROWS:,} rows", place)
    if columns > MAX_COLUMNS:
        raise too_large(f"{MAX_COLUMNS} columns with something in them", place)
    if rows * columns > MAX_CELLS:
        raise too_large(f"{MAX_CELLS:,} cells", place)


def check_cell(cell: str, place: Place) -> None:
    if len(cell) > MAX_CELL_LETTERS:
        message = f"the cell is longer than the limit of {MAX_CELL_LETTERS:,} letters; shorten it"
        raise failure(message, place)


def too_large(limit: str, place: Place) -> PnpError:
    message = f"the list has more than the limit of {limit}; check that it is the right file"
    return failure(f"{message}, or split it", place)
