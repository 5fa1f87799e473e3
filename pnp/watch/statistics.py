"""The figures for the preview's plots."""

import math
import re
from collections import Counter
from collections.abc import Collection, Iterable
from typing import Any

from pnp.source.cells import is_picture
from pnp.source.infer.column_words import meaning
from pnp.source.model import Deck

_GROUPED = {  # by the decimal mark
    ".": re.compile(r"[-+]?[1-9]\d{0,2}(?:[,\s'’]\d{3}){1,3}(?:\.\d{1,9})?"),
    ",": re.compile(r"[-+]?[1-9]\d{0,2}(?:[.\s'’]\d{3}){1,3}(?:,\d{1,9})?"),
}
_PLAIN = re.compile(r"[-+]?(?:\d{1,12}(?:[.,]\d{1,9})?|[.,]\d{1,9})")
_DECIMAL_COMMA = re.compile(r"[^,]*,(?:\d\d?|\d{4,})|[-+]?0,\d+|.*\.\d{3}[.,].*")
_MOST_BARS = 16
_MOST_APART = 4  # bars for values that are no numbers, and for outliers at either end
_LONGEST_TYPE = 30  # letters
_LONGEST_SYMBOL = 3  # such as X, or 1+X
_NUMBER_SHARE = 0.8  # of the filled cells, unless the rest are symbols
_FAR = 3  # an outlier lies this many times the others' whole range away from them

Bars = list[tuple[str, int]]


def deck_statistics(deck: Deck) -> list[dict[str, Any]]:
    """Every copy counts, except in the plot of the quantities themselves."""
    plots = []
    columns = list(dict.fromkeys(column for card in deck.cards for column in card.fields))
    quantity = _quantity_column(deck, columns)
    for column in columns:
        counts: Counter[str] = Counter()
        if column == quantity:
            counts.update(str(card.copies) for card in deck.cards)
        else:
            for card in deck.cards:
                counts[card.fields.get(column, "").strip()] += card.copies
        blank = counts.pop("", 0)
        is_id = column.casefold() == "id"
        if counts and not is_id and (plot := _spread(counts) or _types(counts, len(deck.cards))):
            plots.append({"column": column, "blank": blank, "once": column == quantity, **plot})
    return plots


def _quantity_column(deck: Deck, columns: Iterable[str]) -> str | None:
    def gives_copies(column: str) -> bool:
        cells = ((re.search(r"\d+", card.fields.get(column, "")), card) for card in deck.cards)
        return all((found[0] if found else "1") == str(card.copies) for found, card in cells)

    fitting = list(filter(gives_copies, columns))
    headed = [column for column in fitting if (meaning(column) or ("",))[0] == "quantity"]
    has_copies = any(card.copies > 1 for card in deck.cards)
    return next(iter(headed or (fitting if has_copies else ())), None)


def _types(counts: Counter[str], cards: int) -> dict[str, Any] | None:
    is_repeated = 1 < len(counts) <= min(2 * _MOST_BARS, cards * 0.75)
    if not is_repeated or any(map(is_picture, counts)) or max(map(len, counts)) > _LONGEST_TYPE:
        return None
    return {"kind": "types", "bars": counts.most_common()}


def _numbers(cells: Collection[str]) -> dict[str, float]:
    """`1,000` is a thousand, unless another cell shows that the comma is the decimal mark."""
    plain = {cell: cell.replace("−", "-").replace("–", "-") for cell in cells}
    numeric = [each for each in plain.values() if re.fullmatch(r"[-+]?[\d.,\s'’]+", each)]
    mark = "," if any(map(_DECIMAL_COMMA.fullmatch, numeric)) else "."
    numbers = {}
    for cell, text in plain.items():
        if _GROUPED[mark].fullmatch(text):
            text = re.sub(rf"[^-\d{mark}]", "", text)
        elif not _PLAIN.fullmatch(text):
            continue
        numbers[cell] = float(text.replace(",", "."))
    return numbers


def _spread(counts: Counter[str]) -> dict[str, Any] | None:
    read = _numbers(counts)
    numbers: Counter[float] = Counter()
    for cell, number in read.items():
        numbers[number] += counts[cell]
    others = [(cell, count) for cell, count in counts.most_common() if cell not in read]
    total = numbers.total()
    are_symbols = len(others) <= len(numbers) and all(
        len(cell) <= _LONGEST_SYMBOL for cell, _ in others
    )
    if not total or (total < counts.total() * _NUMBER_SHARE and not are_symbols):
        return None
    if len(others) > _MOST_APART:
        others[_MOST_APART - 1 :] = [("other", sum(n for _, n in others[_MOST_APART - 1 :]))]
    low, usual, high = _without_outliers(sorted(numbers))
    groups = [
        [(_shown(number), numbers[number]) for number in low],
        _bins(Counter({number: numbers[number] for number in usual})),
        [(_shown(number), numbers[number]) for number in high],
        others,
    ]
    bars: Bars = []
    gaps = []  # the bars that do not follow on from the one before
    for group in filter(None, groups):
        gaps += [len(bars)] if bars else []
        bars += group
    return {
        "kind": "numbers",
        "bars": bars,
        "gaps": gaps,
        "least": min(numbers),
        "most": max(numbers),
        "mean": round(sum(number * count for number, count in numbers.items()) / total, 2),
    }


def _without_outliers(values: list[float]) -> tuple[list[float], list[float], list[float]]:
    """The sorted values as those far below the rest, the rest, and those far above."""
    most = min(_MOST_APART, (len(values) - 1) // 2)
    if values[-1] - values[0] >= _MOST_BARS:
        for apart in range(most, 0, -1):
            for below in range(apart + 1):
                end = len(values) - apart + below
                low, usual, high = values[:below], values[below:end], values[end:]
                reach = _FAR * (usual[-1] - usual[0])
                if (not low or usual[0] - low[-1] > reach) and (
                    not high or high[0] - usual[-1] > reach
                ):
                    return low, usual, high
    return [], values, []


def _shown(number: float) -> str:
    return f"{round(number, 9) + 0.0:,.12g}"


def _bins(numbers: Counter[float]) -> Bars:
    least, most = min(numbers), max(numbers)
    is_whole = all(number.is_integer() for number in numbers)
    if is_whole and most - least < _MOST_BARS:
        return [(_shown(number), numbers[number]) for number in range(int(least), int(most) + 1)]
    if least == most:
        return [(_shown(least), numbers[least])]
    rough = (most - least) / (_MOST_BARS - 6)
    power = 10 ** math.floor(math.log10(rough))
    step = next(factor * power for factor in (1, 2, 5, 10) if factor * power >= rough)
    bins: Counter[int] = Counter()
    for number, count in numbers.items():
        bins[math.floor(number / step + 1e-9)] += count
    return [(f"{_shown(at * step)}+", bins[at]) for at in range(min(bins), max(bins) + 1)]
