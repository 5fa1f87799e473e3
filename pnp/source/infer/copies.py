"""How many copies of each card, and which column says so."""

import re
import unicodedata
from decimal import Decimal

from pnp.errors import Problem, failure
from pnp.source.cells import is_number, quoted, share, word_set
from pnp.source.infer.column_words import header_words, kind_of, meaning
from pnp.source.rows import CardList, ReadOptions, Row

MAX_COPIES = 1_000  # of one card
MAX_TOTAL_COPIES = 50_000  # in a project
_MANY_COPIES = 2_000
_PLAUSIBLE = {"amount": 100, "number": 30}
_VAGUE = word_set("count total repeat repeats")  # these may be about something else
_HINTS = word_set("qty quantity copies stock supply")
_FACE_VALUE_KINDS = ("suit", "colour", "color", "couleur", "farbe")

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
    free: list[str],
    options: ReadOptions,
    problems: list[Problem],
    *,
    wary: bool,
) -> str | None:
    """A wary guess, for a list whose columns a designer's own layout reads, takes only a header
    that can mean nothing else."""
    kinds = {column: found for column in free if (found := meaning(column))}
    # French for "number", but Spanish for "name"; the cells decide.
    kinds |= {column: ("number", 0) for column in free if column.lower() == "nombre"}
    sure = [
        column
        for column, (kind, _) in kinds.items()
        if kind == "quantity" and not _is_about_something_else(card_list, column)
    ]
    if sure:
        return _surest(card_list, sure, options)
    for wanted in _PLAUSIBLE:
        for column in (column for column, (kind, _) in kinds.items() if kind == wanted):
            if not (numbers := _whole_numbers(card_list.column(column))):
                continue
            if max(numbers) > _PLAUSIBLE[wanted] or (
                wanted == "number" and _is_index(card_list, column, numbers)
            ):
                continue
            take = options.how("column", f"quantity={column}")
            leave = options.how("column", "quantity=none")
            if wary:
                message = f"`{column}` was not taken as the quantity; use {take} or {leave}"
            else:
                message = f"took `{column}` as the quantity; if it is a value, use {leave}"
            problems.append(Problem(message, card_list.place, "warning"))
            return None if wary else column
    if "column A" in free and card_list.columns[1:] and _may_be_copies(card_list, "column A"):
        take = options.how("column", "quantity=A")
        message = f"column A holds small numbers but has no header; if they are copies, use {take}"
        problems.append(Problem(message, card_list.place, "warning"))
    elif not wary and (near := [column for column in free if _is_near_miss(card_list, column)]):
        take = options.how("column", f"quantity={near[0]}")
        message = f"did not take {quoted(near, 3)} as the quantity; if it gives copies, use {take}"
        problems.append(Problem(message, card_list.place, "warning"))
    return None


def _is_about_something_else(card_list: CardList, column: str) -> bool:
    """Whether a header such as `Repeat` has only words below it."""
    cells = "".join(card_list.column(column))
    is_vague = not _VAGUE.isdisjoint(header_words(column))
    return is_vague and bool(cells) and not any(map(str.isdigit, cells))


def _is_near_miss(card_list: CardList, column: str) -> bool:
    """Whether a column that was passed over could still be the quantity."""
    words, cells = header_words(column), [cell for cell in card_list.column(column) if cell]
    is_headed = kind_of(column) in _PLAUSIBLE or words == ["total"] or _HINTS.intersection(words)
    if not is_headed or share(is_number, cells) <= 0.5:
        return False
    numbers = _whole_numbers(cells)
    is_serial = bool(numbers) and (numbers == sorted(set(numbers)) or max(numbers) > 100)
    return not is_serial and not any(re.fullmatch(r"0\d+", cell) for cell in cells)


def _may_be_copies(card_list: CardList, column: str) -> bool:
    numbers = _whole_numbers(card_list.column(column))
    return 1 < max(numbers, default=0) <= _PLAUSIBLE["number"] and len(set(numbers)) < len(numbers)


def _surest(card_list: CardList, columns: list[str], options: ReadOptions) -> str:
    """`Count` may count something else, so `Qty` or `Copies` beside it wins."""
    filled = [column for column in columns if any(card_list.column(column))] or columns
    numeric = [
        column for column in filled if share(is_number, card_list.column(column)) > 0.5
    ] or filled
    best = [column for column in numeric if _VAGUE.isdisjoint(header_words(column))] or numeric
    if any(card_list.column(other) != card_list.column(best[0]) for other in best[1:]):
        message = f"{quoted(best)} could each be the quantity; choose with "
        raise failure(message + options.how("column", f"quantity={best[0]}"), card_list.place)
    return best[0]


def _whole_numbers(cells: list[str]) -> list[int]:
    """Nothing if the cells are mostly something else, or are padded like serial numbers."""
    filled = [cell for cell in cells if cell]
    numbers = [int(cell) for cell in filled if re.fullmatch(r"0|[1-9][0-9]{0,8}", cell)]
    padded = any(re.fullmatch(r"0\d+", cell) for cell in filled)
    return numbers if len(numbers) > len(filled) / 2 and not padded else []


def _is_index(card_list: CardList, column: str, numbers: list[int]) -> bool:
    """Whether the numbers tell cards apart: a serial, or a face value within a suit."""
    distinct = set(numbers)
    is_run = max(distinct) - min(distinct) == len(distinct) - 1
    if len(distinct) == len(card_list.rows):
        if column.lower().rstrip(".") in ("#", "no", "nr") or len(distinct) > 4:
            return True
        if is_run and (len(distinct) > 2 or min(distinct) == 1):
            return True
    others = [each for each in card_list.columns if each != column]
    faces = {tuple(row.cells[each] for each in others) for row in card_list.rows}
    suited = any(each.lower() in _FACE_VALUE_KINDS for each in others) and len(others) == 1
    restarts = is_run and len(distinct) > 5 and numbers.count(min(distinct)) <= len(numbers) / 5
    return not others or suited or restarts or len(faces) < 0.8 * len(card_list.rows)
