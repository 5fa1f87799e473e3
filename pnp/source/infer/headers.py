"""From a sheet's cells to lists of cards with named columns."""

from collections import Counter
from dataclasses import replace

from pnp.errors import Problem, failure, suggestion
from pnp.source.cells import column_letter, listed, quoted
from pnp.source.infer.header_row import split_at_header
from pnp.source.infer.non_card_rows import card_rows, named_rows
from pnp.source.infer.several_lists import Block, blocks_of, side_columns
from pnp.source.infer.sheet_extras import settle_styles, with_floating_pictures, without_stray_cells
from pnp.source.rows import CardList, Grid, Line, ReadOptions, Row, check_extent


def list_of(grid: Grid, options: ReadOptions) -> CardList:
    """The sheet as one list."""
    return lists_of(grid, options, may_split=False)[0]


def lists_of(
    grid: Grid, options: ReadOptions, wanted: str = "", *, may_split: bool = True
) -> list[CardList]:
    """The sheet's list, or its several lists; `wanted` is the title of one of those."""
    if not grid.lines:
        raise failure("the list is empty; give it a header row and a row for each card", grid.place)
    problems = list(grid.problems)
    above, header, body = split_at_header(grid, options, problems)
    if above:
        message = f"skipped {named_rows(above)} as a title; if that is wrong, use "
        problems.append(Problem(message + options.how("header-row", "N"), grid.place, "note"))
    body = without_stray_cells(header, body, grid, problems)
    header, body = with_floating_pictures(header, body, grid, problems)
    title = "".join(above[-1].cells.values()) if above and len(above[-1].cells) == 1 else ""
    whole = Block(header, body, title)
    blocks = blocks_of(whole, grid.place, options, problems) if may_split else [whole]
    if len(blocks) == 1:
        if wanted:
            message = f"there is only one list here, so `{wanted}` was ignored"
            problems.append(Problem(message, grid.place, "warning"))
        return [_block_list(whole, grid, options, problems)]
    chosen = [each for each in blocks if wanted.casefold() in ("", each.title.casefold())]
    if not chosen:
        titles = [each.title for each in blocks]
        message = f"there is no list `{wanted}` among {quoted(titles)}{suggestion(wanted, titles)}"
        raise failure(message, grid.place)
    sheet = f"{grid.place.sheet}/" if grid.place.sheet else ""
    return [
        replace(
            _block_list(each, grid, options, list(problems)),
            place=replace(grid.place, sheet=sheet + each.title),
        )
        for each in chosen
    ]


def _block_list(
    block: Block, grid: Grid, options: ReadOptions, problems: list[Problem]
) -> CardList:
    header, body = block.header, block.body
    side = side_columns(header, body) if header and not options.in_project else set()
    if not options.all_rows:
        body = card_rows(header, body, side, grid.place, options, problems)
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
        if index in side
        or (
            header
            and index not in header.cells
            and not 0 < header.length <= index
            and 2 * sum(index in line.cells for line in body) <= len(body)
        )
    )
    overflow = names.get(header.length) if header and header.length else None
    return CardList(tuple(names.values()), rows, grid.place, tuple(problems), margins, overflow)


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
