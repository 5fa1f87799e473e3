"""How many copies of each card, and which column says so."""

import re
import unicodedata
from decimal import Decimal

from pnp.errors import Problem, failure
from pnp.source.cells import is_number, quoted, share
from pnp.source.infer.column_words import kind_of, starts_with_quantity
from pnp.source.infer.columns import Column, is_unnamed
from pnp.source.infer.evidence import LIKELY, NEVER, POSSIBLE, SURE, best, weigh, words
from pnp.source.rows import CardList, ReadOptions, Row

MAX_COPIES = 1_000  # of one card
MAX_TOTAL_COPIES = 50_000  # in a project
_MANY_COPIES = 2_000
_MOST_OF_AMOUNT, _MOST_OF_NUMBER = 100, 30  # copies that a doubtful header may stand over

_QUANTITY = re.compile(r"[x×]?\s*([-+−]?\d{1,15}(?:[.,]\d{1,20})?(?:e[-+]?\d{1,2})?)\s*[x×]?", re.I)


def parse_quantity(cell: str) -> int:
    """Blank means 1. Raises ValueError with the reason."""
    if not cell:
        return 1
    match = _QUANTITY.fullmatch(unicodedata.normalize("NFKC", cell[:60]))
    if not match:
        raise ValueError("is not a number")
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", match[1]):
        raise ValueError("could be thousands or a fraction")
    number = Decimal(match[1].replace(",", ".").replace("−", "-"))
    if number < 0:
        raise ValueError("is negative")
    if number != int(number):
        raise ValueError("is not a whole number")
    if number > MAX_COPIES:
        raise ValueError(f"is more than the limit of {MAX_COPIES:,} copies of a card")
    return int(number)


def read_quantities(
    card_list: CardList, column: str | None, options: ReadOptions, problems: list[Problem]
) -> list[int]:
    """Each row's copies. A bad cell adds an error to `problems` and counts as 1."""
    if column is None:
        return [1] * len(card_list.rows)
    copies, bad = [], []
    for row in card_list.rows:
        try:
            copies.append(parse_quantity(_typed(row, column)))
        except ValueError as reason:
            copies.append(1)
            bad.append((row, reason))
    way_out = f"if it is not the quantity, use {options.how('column', 'quantity=none')}"
    fix = "write a whole number, 0 to leave the card out, or nothing for 1"
    for row, why in bad:
        message = f"the quantity `{_typed(row, column)[:30]}` {why}; "
        is_shifted = card_list.overflow is not None and row.cells[card_list.overflow]
        message += "if a text on this row holds a comma, put it in quotes" if is_shifted else fix
        doubted = 2 * len(bad) > len(copies) and row is bad[0][0]
        problems.append(Problem(message + f"; {way_out}" * doubted, row.place_of(column)))
    if sum(copies) > max(_MANY_COPIES, 10 * len(copies)):
        message = f"`{column}` makes {sum(copies):,} cards from {len(copies):,} rows; {way_out}"
        problems.append(Problem(message, card_list.place, "warning"))
    return copies


def _typed(row: Row, column: str) -> str:
    """A number format may hide a 0 or round a fraction, so the number behind it counts."""
    return row.stored.get(column, row.cells[column])


def guess_quantity(
    card_list: CardList,
    free: list[Column],
    options: ReadOptions,
    problems: list[Problem],
    *,
    wary: bool,
) -> Column | None:
    """A wary guess, for a list whose columns a designer's own layout reads, takes only a header
    that can mean nothing else."""
    weights = {column: _quantity_weight(card_list, column) for column in free}
    if sure := [column for column in free if weights[column] >= SURE]:
        return _surest(card_list, sure, options)
    if (column := best(free, weights.__getitem__, POSSIBLE)) is None:
        return None
    header, is_likely = column.header, weights[column] >= LIKELY
    take = options.how("column", f"quantity={header.removeprefix('column ')}")
    leave = options.how("column", "quantity=none")
    if is_likely and not wary:
        message = f"took `{header}` as the quantity; if it is a value, use {leave}"
    elif is_likely:
        message = f"`{header}` was not taken as the quantity; use {take} or {leave}"
    elif is_unnamed(header):
        message = f"{header} holds small numbers but has no header, so it may be the quantity; "
        message += f"if they are copies, use {take}"
    elif wary:
        return None
    else:
        near = quoted((each.header for each in free if weights[each] >= POSSIBLE), 3)
        message = f"did not take {near} as the quantity; if it gives copies, use {take}"
    problems.append(Problem(message, card_list.place, "warning"))
    return column if is_likely and not wary else None


def _quantity_weight(card_list: CardList, column: Column) -> float:
    numbers, kind = column.whole_numbers, column.kind
    if kind == "quantity":
        has_digits = any(map(str.isdigit, "".join(column.cells)))
        return weigh((SURE, True), (NEVER, _is_vague(column) and column.cells and not has_digits))
    if column.header.lower() == "nombre":  # French for "number", but Spanish for "name"
        kind = "number"
    kinds = [kind_of(word) for word in column.words]
    is_phrase = starts_with_quantity(column.header) and not {"other", "cost"} & {*kinds}
    is_amount = kind == "amount" or (is_phrase and not _is_vague(column))
    is_hinted = is_phrase or (
        ("quantity" in kinds and not _is_vague(column))
        or not words("near_quantity").isdisjoint(column.words[-1:])
    )
    most = _MOST_OF_AMOUNT if is_amount else _MOST_OF_NUMBER
    is_small = bool(numbers) and max(numbers) <= most
    is_taken = is_small and (is_amount or (kind == "number" and not _is_index(card_list, column)))
    is_serial = bool(numbers) and (
        numbers == sorted(set(numbers)) or max(numbers) > _MOST_OF_AMOUNT
    )
    return weigh(
        (NEVER, column.is_padded or share(is_number, column.cells) <= 0.5),
        (2, is_amount or is_hinted or kind == "number"),
        (1, is_unnamed(column.header) and is_small and max(numbers) > 1 and min(numbers) > 0),
        (1 + is_amount + (kind == "amount"), is_taken),
        (NEVER, is_serial and not is_taken and (len(numbers) > 2 or not is_unnamed(column.header))),
    )


def _is_vague(column: Column) -> bool:
    return not words("vague_quantity").isdisjoint(column.words)


def _surest(card_list: CardList, columns: list[Column], options: ReadOptions) -> Column:
    """`Count` may count something else, so `Qty` or `Copies` beside it wins."""
    weights = {
        each: weigh((4, each.cells), (2, share(is_number, each.cells) > 0.5), (-1, _is_vague(each)))
        for each in columns
    }
    first, *rivals = (each for each in columns if weights[each] == max(weights.values()))
    if any(card_list.column(each.header) != card_list.column(first.header) for each in rivals):
        headers = quoted(each.header for each in (first, *rivals))
        how = options.how("column", f"quantity={first.header}")
        raise failure(f"{headers} could each be the quantity; choose with {how}", card_list.place)
    return first


def _is_index(card_list: CardList, column: Column) -> bool:
    """Whether the numbers tell cards apart: a serial, or a face value within a suit."""
    numbers, rows = column.whole_numbers, card_list.rows
    distinct = set(numbers)
    is_run = max(distinct) - min(distinct) == len(distinct) - 1
    are_unique = len(distinct) == len(rows)
    others = [each for each in card_list.columns if each != column.header]
    faces = {tuple(row.cells[each] for each in others) for row in rows}
    return (
        weigh(
            (3, are_unique and (words("serial").issuperset(column.words) or len(distinct) > 4)),
            (3, are_unique and is_run and (len(distinct) > 2 or min(distinct) == 1)),
            (3, is_run and len(distinct) > 5 and numbers.count(min(distinct)) <= len(numbers) / 5),
            (3, len(others) <= 1 and words("suit").issuperset(map(str.lower, others))),
            (3, len(faces) < 0.8 * len(rows)),
        )
        >= LIKELY
    )
