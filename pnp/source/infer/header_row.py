"""Which row of a sheet is the header, if any is."""

from dataclasses import replace

from pnp.errors import Problem, failure
from pnp.source.cells import is_number, is_picture, quoted, share
from pnp.source.infer.column_words import PART, exact_meaning, meaning
from pnp.source.infer.columns import is_sentence
from pnp.source.infer.evidence import LIKELY, NEVER, best, weigh, words
from pnp.source.infer.non_card_rows import is_comment, named_rows
from pnp.source.rows import Grid, Line, ReadOptions

_SEARCHED_LINES = 30
_TITLE_LINES = 6  # the most, if they are as wide as the list
_SAMPLE_LINES = 200
_MAIN_KINDS = frozenset(("name", "quantity", "id", "text", "image"))
_LONGEST_HEADER = 40


def split_at_header(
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
    first = _first_full_line(lines)
    weights = {
        at: _header_weight(lines, at)
        for at, line in enumerate(lines[:_SEARCHED_LINES])
        if at == first or _main_words(line) or _is_all_words(line)
    }
    if (at := best(weights, weights.__getitem__, least=0)) is None:
        number = lines[first].number
        message = f"found no header, so {named_rows([lines[first]])} is a card; if it is the "
        message += f"header, use {options.how('header-row', str(number))}"
        problems.append(Problem(message, replace(grid.place, row=number), "note"))
        return lines[:first], None, lines[first:]
    header, body = lines[at], lines[at + 1 :]
    if _is_sideways(header, body):
        raise failure(
            "the cards seem to run across, one to a column; copy them and use Paste Special > "
            f"Transpose, or use {options.how('header-row', str(header.number))} if they do not",
            grid.place,
        )
    if weights[at] < LIKELY and not options.in_project:
        message = f"took {quoted(header.cells.values(), 4)} for the header; if it is a card, use "
        place = replace(grid.place, row=header.number)
        problems.append(Problem(message + options.how("header-row", "0"), place, "warning"))
    if _main_words(header) and _continues_header(header, body):
        return lines[:at], replace(header, cells=header.cells | body[0].cells), body[1:]
    return lines[:at], header, body


def _header_weight(lines: list[Line], at: int) -> float:
    """Above zero if the line is more like a header than a card."""
    line, above, below = lines[at], lines[:at], lines[at + 1 : at + _SAMPLE_LINES]
    known, main = known_headers(line), _main_words(line)
    surest = {kind for kind, rank in main if rank == 0 or kind == "quantity"}
    contrast = _contrast(line, below)
    if surest or (main and len(known) > 1):
        contrast = max(contrast, 0)  # beside these, even a number or a sentence is a header
    # Whatever is above the header is lost, so it had better be a title.
    lost = [each for each in above if not _is_title(each, line)]
    is_set_apart = (
        0 < at <= _TITLE_LINES
        and above[-1].number < line.number - 1
        and all(len(known_headers(each)) < len(known) for each in lost)
    )
    earlier = (
        n for n, each in enumerate(above) if _main_words(each) and len(known_headers(each)) > 1
    )
    cards_of_another = at - 1 - next(earlier, at - 1)
    return weigh(
        (-3, cards_of_another),
        (1, min(8, len(known))),
        (2, min(2, len({kind for kind, _ in main}))),
        (3, bool(surest)),
        (1, any(meaning(cell) == ("name", PART) for cell in line.cells.values())),
        (2, _is_all_words(line)),
        (1, min(contrast, 5)),
        (5, _opens_each_list(line, below)),
        (-5, len(line.cells) == 1 and _usual_width(lines) > 1),
        (NEVER, main and share(is_number, line.cells.values()) > 0.6 and not surest),
        (NEVER, lost and len(line.cells) > 1 and len(set(known.values())) < 2),
        (-0.5 if is_set_apart else -5.5, len(lost)),
        (-3, 0 if is_set_apart else sum(any(map(is_number, x.cells.values())) for x in lost)),
    )


def _contrast(line: Line, below: list[Line]) -> float:
    """How much the line differs from those below it, as a header would."""
    indices = {index for each in below for index in each.cells} | set(line.cells)
    weight = weigh(
        (1.5, line.stands_out and not any(each.stands_out for each in below)),
        (-1, len(indices) == 1),
    )
    for index in indices:
        cell = line.cells.get(index, "")
        cells = [each.cells[index] for each in below if index in each.cells]
        if not cell:
            weight += weigh((-0.4, 2 * len(cells) > len(below)))
            continue
        numbers, is_wordy = share(is_number, cells), " " in cell and cell[-1] in ".!"
        is_like_a_card = is_picture(cell) or (is_number(cell) and numbers > 0.5)
        is_seen_again = cell in cells or len(cell) > _LONGEST_HEADER or is_wordy
        heads_values = max(numbers, share(is_picture, cells)) > 0.7 and len(cell) > 1
        signs = (
            (-3, is_like_a_card),
            (-2.25, is_seen_again),
            (3, heads_values),
            (-1.5, is_number(cell) or len(cell.split()) > 3),
            (2, len(cells) > 2 and " " not in cell and share(is_sentence, cells) > 0.9),
        )
        weight += next((each for each, found in signs if found), 0)  # the most telling one
    return weight


def known_headers(line: Line) -> dict[str, str]:
    """The meaning of each cell that is a usual header."""
    return {cell: found[0] for cell in line.cells.values() if (found := exact_meaning(cell))}


def _main_words(line: Line) -> list[tuple[str, int]]:
    """The meaning and rank of each cell that hardly anything but a header would hold."""
    cells = (c for c in line.cells.values() if c.lower().rstrip(".!") not in words("also_on_cards"))
    return [found for found in map(exact_meaning, cells) if found and found[0] in _MAIN_KINDS]


def _is_all_words(line: Line) -> bool:
    known = known_headers(line)
    return len(known) == len(line.cells) and not _MAIN_KINDS.isdisjoint(known.values())


def _opens_each_list(line: Line, below: list[Line]) -> bool:
    """Whether the first cell comes back above each run of cards, like `Pile` above `Crew`, `Crew`
    and later above `Ports`, `Ports`."""
    index, first = next(iter(line.cells.items()))
    runs: list[list[str | None]] = [[]]
    for each in below:
        if each.cells.get(index) == first:
            runs.append([])
        elif len(each.cells) > 1:
            runs[-1].append(each.cells.get(index))
    return len(runs) > 1 and all(len(set(run)) == 1 and len(run) > 1 for run in runs)


def _is_sideways(header: Line, body: list[Line]) -> bool:
    """Whether the usual headers run down the first column."""
    labels = [line.cells.get(min(header.cells), "") for line in body[:_SEARCHED_LINES]]
    kinds = [found[0] for found in map(exact_meaning, labels) if found]
    telling = {"quantity", "cost", "image", "type", "flavour"}.intersection(kinds)
    is_odd = len(known_headers(header)) == 1 and len(header.cells) > 2 and _main_words(header)
    return bool(is_odd and telling) and len(kinds) >= max(2, 0.6 * len(labels))


def _continues_header(header: Line, body: list[Line]) -> bool:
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
    return len(cells) < len(header.cells) and (len(cells) == 1 or len(known_headers(header)) > 1)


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
            return min(at + 1, _SEARCHED_LINES - 1)
    return 0
