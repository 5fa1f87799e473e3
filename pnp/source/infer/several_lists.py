"""Sheets that hold several lists, one below or beside another."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise

from pnp.errors import Place, Problem
from pnp.source.cells import is_number, is_picture, quoted
from pnp.source.infer.columns import is_sentence
from pnp.source.infer.evidence import LIKELY, NEVER, POSSIBLE, SURE, weigh
from pnp.source.infer.header_row import known_headers
from pnp.source.infer.non_card_rows import named_rows, numeric_columns, repeats_header
from pnp.source.rows import MAX_DECKS, Line, ReadOptions, too_large


@dataclass(frozen=True, slots=True)
class Block:
    """One list's part of a sheet."""

    header: Line | None
    body: list[Line]
    title: str = ""


def blocks_of(
    whole: Block, place: Place, options: ReadOptions, problems: list[Problem]
) -> list[Block]:
    """The lists, each with a title of its own if there are several. A project has named its decks
    already, so it takes more to split one of them."""
    if whole.header is None or options.all_rows:
        return [whole]
    least = SURE if options.in_project and not options.sheet else LIKELY
    blocks, doubtful = [], []
    for band in _side_by_side(whole, least):
        weights = _header_weights(band)
        blocks += _stacked(band, [at for at, weight in weights.items() if weight >= least])
        doubtful += [band.body[at] for at, weight in weights.items() if POSSIBLE <= weight < least]
    if doubtful:
        message = (
            f"made a card of {named_rows(doubtful)}, which looks like a header; if another list "
            "starts there, give it a sheet or a file of its own"
        )
        problems.append(Problem(message, place, "warning"))
    if len(blocks) == 1:
        return [whole]
    if len(blocks) > MAX_DECKS:
        raise too_large(f"{MAX_DECKS} decks", place)
    titles = [_title(block) for block in blocks]
    titles = [
        title if title and titles.count(title) == 1 else f"{title or 'list'} {number}"
        for number, title in enumerate(titles, 1)
    ]
    if not options.sheet:
        message = (
            f"found {len(blocks)} lists, {quoted(titles)}, and made a deck of each; to read them "
            f"as one list, use {options.how('all-rows')}"
        )
        problems.append(Problem(message, place, "warning"))
    return [replace(block, title=title) for block, title in zip(blocks, titles, strict=True)]


def column_bands(header: Line, body: list[Line]) -> list[set[int]]:
    """The columns in groups, divided where a column is wholly empty."""
    bands: list[set[int]] = []
    for index in sorted({index for line in (header, *body) for index in line.cells}):
        if not bands or index - 1 not in bands[-1]:
            bands.append(set())
        bands[-1].add(index)
    return bands


def side_columns(header: Line, body: list[Line]) -> set[int]:
    """The columns of a small table beside the list, such as a count of each type. It starts at the
    top and has no gaps, as a column that few cards use would have."""
    first, *others = column_bands(header, body)
    last_card = max((at for at, x in enumerate(body) if not first.isdisjoint(x.cells)), default=0)
    side: set[int] = set()
    for band in others if len(first) > 1 else ():
        rows = [at for at, line in enumerate(body) if not band.isdisjoint(line.cells)]
        is_table = len(band) > 1 and len(rows) > 1 and rows[0] == 0 and rows[-1] <= len(rows)
        if is_table and (rows[-1] < 0.6 * last_card or rows[-1] > last_card):
            side |= band
    return side


def _side_by_side(whole: Block, least: float) -> list[Block]:
    assert whole.header
    groups: list[set[int]] = []
    for band in column_bands(whole.header, whole.body):
        if groups and _neighbour_weight(_within(whole, groups[0]), _within(whole, band)) < least:
            groups[-1] |= band
        else:
            groups.append(band)
    return [_within(whole, group) for group in groups] if groups[1:] else [whole]


def _neighbour_weight(first: Block, other: Block) -> float:
    """Whether columns past an empty one are a list of their own."""
    assert first.header and other.header
    names = [
        {cell.casefold() for cell, kind in known_headers(header).items() if kind == "name"}
        for header in (first.header, other.header)
    ]
    return weigh(
        (NEVER, not (names[0] and names[1] and first.body and other.body)),
        (3, bool(names[0] & names[1])),
        (3, len(first.body) != len(other.body) and len(other.header.cells) > 1),
    )


def _within(block: Block, columns: set[int]) -> Block:
    def cut(line: Line) -> Line:
        return replace(line, cells={at: cell for at, cell in line.cells.items() if at in columns})

    body = [cut(line) for line in block.body if not columns.isdisjoint(line.cells)]
    return Block(block.header and cut(block.header), body)


def _header_weights(block: Block) -> dict[int, float]:
    """By its place in the body, how much each line is like the header of a further list."""
    header, body = block.header, block.body
    assert header
    index, first = next(iter(header.cells.items()))
    numeric = numeric_columns(body)
    firsts = Counter(line.cells.get(index) for line in body)
    is_spaced = body and body[-1].number - body[0].number >= 2 * len(body) - 2
    weights = {}
    for at, (above, line) in enumerate(pairwise(body[:-1]), 1):
        cells = line.cells
        is_set_apart = len(above.cells) == 1 or (above.number < line.number - 1 and not is_spaced)
        starts_alike = cells.get(index) == first
        if len(cells) < 2 or not (is_set_apart or starts_alike) or repeats_header(header, line):
            continue
        kinds = list(known_headers(line).values())
        is_worded = len(set(kinds)) > 1 and 2 * len(kinds) > len(cells)
        following = body[at + 1].cells
        weights[at] = weigh(
            (NEVER, any(is_number(c) or is_picture(c) or is_sentence(c) for c in cells.values())),
            (NEVER, len(set(cells.values())) < len(cells)),
            (-1, True),
            (2, starts_alike),
            (2, starts_alike and is_set_apart),
            (2, starts_alike and firsts[following.get(index)] > 1),
            (NEVER, starts_alike and following.get(index) == first),
            (2, starts_alike and is_worded),
            (11 if "name" in kinds else 2, is_worded and is_set_apart),
            (2, line.stands_out and header.stands_out and not body[at + 1].stands_out),
            (2, min(2, sum(len(cells.get(at, "")) > 1 for at in numeric))),
        )
    return weights


def _stacked(block: Block, starts: list[int]) -> list[Block]:
    """A single cell just above a header is that list's title."""
    blocks = [replace(block, body=[])]
    for at, line in enumerate(block.body):
        if at in starts:
            body = blocks[-1].body
            title = body.pop().cells if len(body) > 1 and len(body[-1].cells) == 1 else {}
            blocks.append(Block(line, [], "".join(title.values())))
        else:
            blocks[-1].body.append(line)
    return [each for each in blocks if each.body] or [block]


def _title(block: Block) -> str:
    """Its own, or else what all of its cards have in the first column."""
    firsts = {next(iter(line.cells.values())) for line in block.body}
    shared = firsts.pop() if len(firsts) == 1 and len(block.body) > 1 else ""
    return " ".join((block.title or shared).replace("/", " ").strip("-=#*: ").split())[:60]
