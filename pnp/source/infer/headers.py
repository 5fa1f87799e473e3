"""Finds a sheet's header, below any title, or finds that it has none."""

from collections import Counter
from dataclasses import replace

from pnp.errors import Problem, failure
from pnp.source.cells import column_letter, is_number, is_picture, listed, quoted, share, word_set
from pnp.source.infer.column_words import exact_meaning
from pnp.source.infer.non_card_rows import drop_asides, is_comment, named_rows
from pnp.source.infer.sheet_extras import settle_styles, with_floating_pictures, without_stray_cells
from pnp.source.rows import CardList, Grid, Line, ReadOptions, Row, check_extent

_SEARCHED_LINES = 30
_TITLE_LINES = 6  # the most, if they are as wide as the list
_SAMPLE_LINES = 200
_SURE_KINDS = frozenset(("name", "quantity", "id", "text", "image"))
# Headers that could as well be a card's name or type.
_ALSO_ON_CARDS = word_set(
    """action actions ability effect rule rules question answer art count card word
    term front portrait label body content description"""
)
_LONGEST_HEADER = 40


def list_of(grid: Grid, options: ReadOptions) -> CardList:
    if not grid.lines:
        raise failure("the list is empty; give it a header row and a row for each card", grid.place)
    problems = list(grid.problems)
    above, header, body = _split(grid, options, problems)
    if above:
        message = f"skipped {named_rows(above)} as a title; if that is wrong, use "
        problems.append(Problem(message + options.how("header-row", "N"), grid.place, "note"))
    body = without_stray_cells(header, body, grid, problems)
    header, body = with_floating_pictures(header, body, grid, problems)
    if not options.all_rows:
        body = drop_asides(header, body, grid.place, options, problems)
    if not body:
        message = "the list has a header but no cards; add a row for each card"
        if header and options.header_row is None:
            message += f", or use {options.how('header-row', '0')} if that row is a card"
        raise failure(message, grid.place)
    names = _column_names(header, body, grid, problems)
    check_extent(len(body), len(names), grid.place)
    problems += settle_styles(body, grid, options)
    rows = tuple(
        Row(
            {name: line.cells.get(index, "") for index, name in names.items()},
            replace(grid.place, row=line.number),
            {names[index]: number for index, number in line.stored.items() if index in names},
        )
        for line in body
    )
    problems += _overlong_rows(header, body, grid)
    margins = tuple(
        name
        for index, name in names.items()
        if header
        and index not in header.cells
        and not 0 < header.length <= index
        and 2 * sum(index in line.cells for line in body) <= len(body)
    )
    overflow = names.get(header.length) if header and header.length else None
    return CardList(tuple(names.values()), rows, grid.place, tuple(problems), margins, overflow)


def _split(
    grid: Grid, options: ReadOptions, problems: list[Problem]
) -> tuple[list[Line], Line | None, list[Line]]:
    """The title rows, the header and the rest."""
    lines = grid.lines
    if options.header_row == 0:
        return [], None, lines
    if options.header_row:
        at = next((at for at, line in enumerate(lines) if line.number == options.header_row), None)
        if at is None:
            message = f"row {options.header_row} is empty, so it cannot be the header"
            raise failure(message, grid.place)
        return [], lines[at], lines[at + 1 :]
    if (at := _sure_header(lines)) is not None:
        header, body = lines[at], lines[at + 1 :]
        if _is_sideways(header, body):
            raise failure(
                "the cards seem to run across, one to a column; copy them and use Paste Special > "
                f"Transpose, or use {options.how('header-row', str(header.number))} if they do not",
                grid.place,
            )
        if _is_second_header(header, body):
            return lines[:at], replace(header, cells=header.cells | body[0].cells), body[1:]
        return lines[:at], header, body
    at = _first_full_line(lines)
    first, rest = lines[at], lines[at + 1 :]
    evidence = _header_evidence(first, rest[:_SAMPLE_LINES])
    place = replace(grid.place, row=first.number)
    if evidence < 0:
        message = f"found no header, so {named_rows([first])} is a card; if it is the header, use "
        problems.append(
            Problem(message + options.how("header-row", str(first.number)), place, "note")
        )
        return lines[:at], None, lines[at:]
    if evidence < 2 and len(_known(first)) < 2 and not options.in_project:
        message = f"took {quoted(first.cells.values(), 4)} for the header; if it is a card, use "
        problems.append(Problem(message + options.how("header-row", "0"), place, "warning"))
    return lines[:at], first, rest


def _known(line: Line) -> dict[str, str]:
    """The kind of each cell that is a usual header."""
    return {cell: found[0] for cell in line.cells.values() if (found := exact_meaning(cell))}


def _is_sure(line: Line) -> bool:
    known = _known(line)
    sure = [cell for cell, kind in known.items() if kind in _SURE_KINDS]
    if not sure or share(is_number, line.cells.values()) > 0.6:
        return False
    if any(cell.lower().rstrip(".!") not in _ALSO_ON_CARDS for cell in sure):
        return True
    return len(known) == len(line.cells) and len(set(line.cells.values())) == len(line.cells)


def _sure_header(lines: list[Line]) -> int | None:
    """The line with the most usual headers, among those that only titles precede."""
    best, most = None, 0
    several_columns = _usual_width(lines) > 1
    for at, line in enumerate(lines[:_SEARCHED_LINES]):
        count = len(_known(line))
        if count <= most or not _is_sure(line):
            continue
        if best is not None and at > best + 1 and (most > 1 or at > _TITLE_LINES):
            break
        lone = len(line.cells) == 1
        if count == 1 and not lone and _is_a_card(line, lines[at + 1 : _SAMPLE_LINES]):
            continue
        if lone and several_columns and not line.length:
            continue
        set_apart = 0 < at <= _TITLE_LINES and lines[at - 1].number < line.number - 1
        outranks = best is None or len(lines[best].cells) < len(line.cells) or set_apart
        several_kinds = len(set(_known(line).values())) > 1
        is_plain = (several_kinds or lone) and not any(map(is_number, line.cells.values()))
        # In a list of words, one of them may be Title or Picture.
        is_near = at <= 2 and (not lone or _is_surest_word(line))
        if all(_is_title(each, line) for each in lines[:at]) or (
            is_plain and outranks and (set_apart or is_near)
        ):
            best, most = at, count
    return best


def _is_surest_word(line: Line) -> bool:
    """Whether a cell is the very word for its kind, such as `name`, or any word for a quantity."""
    meanings = filter(None, map(exact_meaning, _known(line)))
    return any(kind in _SURE_KINDS and (rank == 0 or kind == "quantity") for kind, rank in meanings)


def _is_a_card(line: Line, rest: list[Line]) -> bool:
    """Whether a line with one usual header, such as `Picture`, is otherwise like those below."""
    return not _is_surest_word(line) and _header_evidence(line, rest) < -1


def _is_sideways(header: Line, body: list[Line]) -> bool:
    """Whether the usual headers run down the first column."""
    labels = [line.cells.get(min(header.cells), "") for line in body[:_SEARCHED_LINES]]
    kinds = [found[0] for found in map(exact_meaning, labels) if found]
    telling = {"quantity", "cost", "image", "type", "flavour"}.intersection(kinds)
    is_odd = len(_known(header)) == 1 and len(header.cells) > 2
    return is_odd and bool(telling) and len(kinds) >= max(2, 0.6 * len(labels))


def _is_second_header(header: Line, body: list[Line]) -> bool:
    """Whether the next line names the number columns under a group's header, such as `Stats`."""
    if len(body) < 2:
        return False
    new = {at: cell for at, cell in body[0].cells.items() if cell != header.cells.get(at)}
    below = body[1:_SAMPLE_LINES]
    return bool(new.keys() - header.cells.keys()) and all(
        not is_number(cell) and share(is_number, (line.cells.get(at, "") for line in below)) > 0.6
        for at, cell in new.items()
    )


def _is_title(line: Line, header: Line) -> bool:
    cells = list(line.cells.values())
    if cells[0].endswith(":") or is_comment(cells[0]):
        return True
    return len(cells) < len(header.cells) and (len(cells) == 1 or len(_known(header)) > 1)


def _usual_width(lines: list[Line]) -> int:
    widths = sorted(len(line.cells) for line in lines[:_SAMPLE_LINES])
    return widths[len(widths) * 2 // 3]


def _first_full_line(lines: list[Line]) -> int:
    width = _usual_width(lines)
    for at, line in enumerate(lines[: min(_SEARCHED_LINES, len(lines) - 1)]):
        first = next(iter(line.cells.values()))
        narrow = len(line.cells) == 1 and width > 1 and not is_number(first)
        labelled = first.endswith(":") and len(line.cells) <= 2 < width
        if not (narrow or labelled or is_comment(first)):
            return at
        if at + 2 == len(lines):
            return at + 1
    return 0


def _header_evidence(first: Line, rest: list[Line]) -> float:
    """Above zero if the first line differs from the others as a header would."""
    evidence = 0.5 * len(_known(first)) + first.stands_out * (not any(x.stands_out for x in rest))
    columns = {index for line in rest for index in line.cells} | set(first.cells)
    if len(columns) == 1:
        evidence -= 0.75
    for index in columns:
        cell = first.cells.get(index, "")
        below = [line.cells[index] for line in rest if index in line.cells]
        if not cell:
            evidence -= 0.25 * (2 * len(below) > len(rest))
        elif is_picture(cell) or (is_number(cell) and share(is_number, below) > 0.5):
            evidence -= 2
        elif cell in below or len(cell) > _LONGEST_HEADER or (" " in cell and cell[-1] in ".!"):
            evidence -= 1.5
        elif max(share(is_number, below), share(is_picture, below)) > 0.7 and len(cell) > 1:
            evidence += 2
        elif is_number(cell) or len(cell.split()) > 3:
            evidence -= 1
    return evidence


def _column_names(
    header: Line | None, body: list[Line], grid: Grid, problems: list[Problem]
) -> dict[int, str]:
    typed = {
        index: " ".join(cell.split()) for index, cell in (header.cells if header else {}).items()
    }
    names: dict[int, str] = {}
    taken = set(typed.values())
    seen: Counter[str] = Counter()
    for index in sorted({index for line in body for index in line.cells} | set(typed)):
        name = wanted = typed.get(index) or f"column {column_letter(index)}"
        seen[wanted] += 1
        if seen[wanted] > 1 or (index not in typed and name in taken):
            while name in taken:
                name = f"{wanted} {seen[wanted]}"
                seen[wanted] += name in taken
            place = replace(
                grid.place, row=header.number if header else None, column=column_letter(index)
            )
            message = f"another column is also called `{wanted}`, so this one is `{name}`"
            problems.append(Problem(message, place, "warning"))
        taken.add(name)
        names[index] = name
    return names


def _overlong_rows(header: Line | None, body: list[Line], grid: Grid) -> list[Problem]:
    overlong = [line for line in body if header and 0 < header.length <= max(line.cells)]
    if not overlong:
        return []
    message = (
        f"{_rows(overlong)} {'have' if overlong[1:] else 'has'} more cells than the header; "
        "if a text holds a comma or semicolon, put it in double quotes"
    )
    return [Problem(message, grid.place, "warning")]


def _rows(lines: list[Line]) -> str:
    return f"row{'s' * (len(lines) > 1)} {listed(line.number for line in lines)}"
