"""Workbooks of any kind, and which of their sheets lists the cards."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO
from xml.etree.ElementTree import ParseError
from xml.parsers.expat import ExpatError

from pnp.errors import Place, PnpError, Problem, failure, suggestion
from pnp.source.cells import clean, quoted
from pnp.source.formats import ods
from pnp.source.formats.number_formats import show_number
from pnp.source.formats.office import MAX_SHEETS, Package, Sheet, fill_down
from pnp.source.infer.column_words import header_words, kind_of
from pnp.source.infer.evidence import weigh, words
from pnp.source.infer.headers import lists_of
from pnp.source.rows import CardList, Grid, Line, ReadOptions, check_extent

ALL_SHEETS = "all"
_SAMPLE_ROWS = 60
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, ExpatError, EOFError, NotImplementedError, RuntimeError),
    *(LookupError, ValueError, ArithmeticError, OSError, TypeError, ParseError),
)
_WORTH = {"name": 3, "quantity": 2, "text": 2, "image": 1, "cost": 1, "type": 1}
_A_CARD_LIST = 3
_SURELY_CARDS = 7


def read_workbook(stream: BinaryIO, path: Path, options: ReadOptions) -> list[CardList]:
    """The sheet that was asked for, else the likeliest; or every sheet that lists cards."""
    with _reporting_damage(path):
        sheets = _sheets(stream, path)
        if not 0 < len(sheets) <= MAX_SHEETS:
            message = f"a workbook must have from 1 to {MAX_SHEETS} sheets; this has {len(sheets)}"
            raise failure(message, Place(path))
        # `Cards/Crew` is one of several lists on a sheet. Excel allows no / in a sheet's name.
        name, _, title = (options.sheet or "").partition("/")
        if options.sheet in [sheet.name for sheet in sheets] or not title:
            chosen, notes, title = *_choose(sheets, path, options), ""
        else:
            chosen, notes = _choose(sheets, path, replace(options, sheet=name))
        grids = [sheet.read(None) for sheet in chosen]
    first, *others = (each for grid in grids for each in lists_of(grid, options, title))
    return [replace(first, problems=(*notes, *first.problems)), *others]


@contextmanager
def _reporting_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except _DAMAGE:
        message = "the workbook is damaged or was not copied whole; open it and save it again"
        raise failure(message, Place(path)) from None


def _sheets(stream: BinaryIO, path: Path) -> list[Sheet]:
    is_zip = stream.read(2) == b"PK"
    stream.seek(0)
    if not is_zip:
        return _old_sheets(stream, path)
    package = Package(zipfile.ZipFile(stream), path)
    if "xl/workbook.bin" in package:
        kind = "a binary Excel workbook"
    elif "xl/workbook.xml" in package or "xl/_rels/workbook.xml.rels" in package:
        from pnp.source.formats.xlsx import Workbook

        return Workbook(package).sheets()
    elif "content.xml" in package:
        if package.tree("META-INF/manifest.xml").find(".//{*}encryption-data") is not None:
            raise _locked(path)
        return ods.read_sheets(package)
    elif "encrypted-package" in package:
        raise _locked(path)
    elif "Index/Document.iwa" in package:
        kind = "an Apple Numbers file"
    else:
        kind = "a Word document" if "word/document.xml" in package else "a zip archive"
    raise failure(f"this is {kind}; save or export the cards as .xlsx, .ods or .csv", Place(path))


def _locked(path: Path) -> PnpError:
    return failure("the workbook has a password; save a copy without one", Place(path))


def _old_sheets(stream: BinaryIO, path: Path) -> list[Sheet]:
    """Excel 97 files. A workbook with a password has the same wrapping."""
    import python_calamine as calamine

    if "EncryptedPackage".encode("utf-16-le") in stream.read(1 << 20):
        raise _locked(path)
    stream.seek(0)
    try:
        book = calamine.CalamineWorkbook.from_filelike(stream)
    except calamine.PasswordError:
        raise _locked(path) from None
    except BaseException as error:  # a panic in the reader is no Exception
        raise error if isinstance(error, KeyboardInterrupt) else ValueError() from None
    return [
        Sheet(
            each.name,
            each.visible != calamine.SheetVisibleEnum.Visible,
            partial(_old_grid, book, path, each.name),
        )
        for each in book.sheets_metadata
    ]


def _old_grid(book: Any, path: Path, name: str, most: int | None) -> Grid:
    grid = Grid(Place(path, sheet=name))
    message = (
        "an .xls file's formats are not read, so 007 prints as 7, 25% as 0.25 and a formula's "
        "error as nothing; save it as .xlsx to keep them"
    )
    grid.problems.append(Problem(message, Place(path), "warning"))
    sheet = book.get_sheet_by_name(name)
    check_extent(0 if most else sheet.height - 1, sheet.width, grid.place)
    for number, row in enumerate(sheet.to_python(skip_empty_area=False, nrows=most), 1):
        cells = {index: text for index, value in enumerate(row) if (text := _shown(value))}
        grid.add(Line(number, cells))
    merges = sheet.merged_cell_ranges or ()
    fill_down(grid, [(left, top + 1, bottom + 1) for (top, left), (bottom, _) in merges])
    return grid


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    return show_number(value) if isinstance(value, float) else clean(str(value))


def _choose(
    sheets: list[Sheet], path: Path, options: ReadOptions
) -> tuple[list[Sheet], list[Problem]]:
    if options.sheet is not None and (named := _named(sheets, path, options.sheet)):
        return [named], []
    if len(sheets) == 1:
        return sheets, []
    visible = [sheet for sheet in sheets if not sheet.hidden] or sheets
    worths = {
        sheet.name: worth for sheet in visible if (worth := _worth(sheet, options)) is not None
    }
    filled = [sheet for sheet in visible if sheet.name in worths] or visible[:1]
    lists = [sheet for sheet in filled if worths.get(sheet.name, 0) >= _A_CARD_LIST]
    if options.sheet is not None:
        return lists or filled, []
    likely = [
        sheet for sheet in lists if words("card_sheet") & set(header_words(sheet.name))
    ] or filled
    enough = min(_SURELY_CARDS, max(worths.get(sheet.name, 0) for sheet in likely) - 1)
    chosen = next(sheet for sheet in likely if worths.get(sheet.name, 0) >= enough)
    others = [sheet.name for sheet in filled if sheet is not chosen]
    if not others:
        return [chosen], []
    message = f"read the sheet `{chosen.name}`, not {quoted(others)}; "
    message += f"choose another with {options.how('sheet', 'NAME')}"
    if any(sheet is not chosen for sheet in lists):
        message += f", or make a deck of each list with {options.how('sheet', ALL_SHEETS)}"
        return [chosen], [Problem(message, Place(path), "warning")]
    return [chosen], [Problem(message, Place(path), "note")]


def _named(sheets: list[Sheet], path: Path, wanted: str) -> Sheet | None:
    """The sheet with this name or number; None if all are wanted."""
    for fold in (str, lambda name: clean(name).casefold()):
        if found := [sheet for sheet in sheets if fold(sheet.name) == fold(wanted)]:
            return found[0]
    if wanted.lower() == ALL_SHEETS:
        return None
    if wanted in map(str, range(1, len(sheets) + 1)):
        return sheets[int(wanted) - 1]
    names = [sheet.name for sheet in sheets]
    message = f"there is no sheet `{wanted}` among {quoted(names, 30)}{suggestion(wanted, names)}"
    raise failure(message, Place(path))


def _worth(sheet: Sheet, options: ReadOptions) -> float | None:
    """How much a sheet looks like a list of cards; None if it is empty."""
    grid = sheet.read(_SAMPLE_ROWS)
    try:
        card_list = lists_of(grid, options)[0]
    except PnpError:
        return -1 if grid.lines else None
    kinds = {kind_of(column) for column in card_list.columns}
    name = set(header_words(sheet.name))
    is_other = bool(name & words("other_sheet"))
    return weigh(
        *((weight, kind in kinds) for kind, weight in _WORTH.items()),
        (2, len(card_list.rows) >= 10 and len(card_list.columns) > 1),
        (-2, len(card_list.columns) == 1),
        (-6, is_other),
        (3, name & words("card_sheet") and not is_other),
    )
