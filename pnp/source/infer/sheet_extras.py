"""What a sheet holds besides its list's text: stray cells, floating pictures and styles."""

from collections import Counter
from dataclasses import replace

from pnp.errors import Problem
from pnp.source.cells import column_letter, is_picture, listed
from pnp.source.rows import Grid, Line, ReadOptions
from pnp.source.styled_text import StyledText, without_usual_style

_MARGIN_COLUMNS = 20  # more than this, nearly empty and past the header, were filled by accident


def without_stray_cells(
    header: Line | None, body: list[Line], grid: Grid, problems: list[Problem]
) -> list[Line]:
    """A cell that was dragged far to the right would make hundreds of columns."""
    filled = Counter(index for line in body for index in line.cells)
    usual = [index for index, count in filled.items() if 2 * count > len(body)]
    last = max(header.cells if header else usual, default=0)
    stray = {index for index in filled if index > last}
    if len(stray) <= _MARGIN_COLUMNS:
        return body
    rows = [line.number for line in body if not stray.isdisjoint(line.cells)]
    message = (
        f"left out stray cells in columns {column_letter(min(stray))} to "
        f"{column_letter(max(stray))} of row{'s' * (len(rows) > 1)} {listed(rows)}; "
        "clear them, or give a column a header to print it"
    )
    problems.append(Problem(message, grid.place, "warning"))
    kept = (
        replace(line, cells={at: cell for at, cell in line.cells.items() if at not in stray})
        for line in body
    )
    return [line for line in kept if line.cells]


def with_floating_pictures(
    header: Line | None, body: list[Line], grid: Grid, problems: list[Problem]
) -> tuple[Line | None, list[Line]]:
    """Each picture becomes a cell of the row that it lies on. Pictures that lie over text, or in
    columns with no header, get a column called `picture`."""
    if not grid.floating:
        return header, body
    lines = {line.number: replace(line, cells=dict(line.cells)) for line in body}
    below = [each for each in grid.floating if each.row > (header.number if header else 0)]
    if not body:
        lines = {each.row: Line(each.row, {}) for each in below}
    placed = [each for each in below if each.row in lines]
    headers = dict(header.cells) if header else {}
    covered = {each.column for each in placed if each.column in lines[each.row].cells}
    spare = 1 + max((index for line in grid.lines for index in line.cells), default=0)
    for each in sorted(placed, key=lambda each: each.column):
        cells = lines[each.row].cells
        column = each.column if each.column in headers and each.column not in covered else spare
        while column in cells:
            column = max(column + 1, spare)
        cells[column] = each.name
        headers.setdefault(column, "picture" + f" {column - spare + 1}" * (column > spare))
    if loose := len(grid.floating) - len(placed):
        is_logo = all(each.row for each in grid.floating) and len(below) == len(placed)
        message = (
            f"left out {loose} picture{'s' * (loose > 1)} on no card's row; to print a picture, "
            "anchor it to a cell in its card's row"
        )
        problems.append(Problem(message, grid.place, "note" if is_logo else "warning"))
    body = [replace(line, cells=dict(sorted(line.cells.items()))) for line in lines.values()]
    return header and replace(header, cells=headers), sorted(body, key=lambda line: line.number)


def settle_styles(body: list[Line], grid: Grid, options: ReadOptions) -> list[Problem]:
    """Leaves in the cells only the styles that belong on the cards, and says where they are."""
    styled = {at for line in body for at, cell in line.cells.items() if type(cell) is StyledText}
    rows: set[int] = set()
    for index in styled:
        lines = [line for line in body if index in line.cells]
        cells = without_usual_style([line.cells[index] for line in lines])
        for line, cell in zip(lines, cells, strict=True):
            if isinstance(cell, StyledText) and not (options.plain_text or is_picture(cell)):
                rows.add(line.number)
            elif isinstance(cell, StyledText):
                cell = str(cell)
            line.cells[index] = cell
    message = (
        f"kept the bold, italic, struck, raised or coloured text of row{'s' * (len(rows) > 1)} "
        f"{listed(sorted(rows))}; to print it plain, use {options.how('plain-text')}"
    )
    return [Problem(message, grid.place, "note")] if rows else []
