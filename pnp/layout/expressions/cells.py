"""The data that expressions see: cells that print as typed but count as numbers."""

import operator
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from pnp.source.styled_text import Run, StyledText, runs_of

_NUMBER = re.compile(r"[-+−]?(?:\d{1,15}(?:[.,]\d{0,20})?|[.,]\d{1,20})")
_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2},\d{3}")  # 1,000: one, or a thousand?
_FALSE = frozenset(("", "no", "false"))


def number_in(text: str) -> float | None:
    text = text.strip()
    if not _NUMBER.fullmatch(text) or _THOUSANDS.fullmatch(text):
        return None
    number: float = tidy(float(text.replace(",", ".").replace("−", "-")))
    return number


def tidy(value: Any) -> Any:
    """A whole float as an int, so that it prints as 3 and not 3.0."""
    return int(value) if type(value) is float and value.is_integer() else value


def quoted(value: object) -> str:
    """A user's value, short enough for a message."""
    text = " ".join(str(value).split())
    return f"`{text if len(text) <= 60 else text[:57] + '...'}`"


class Cell(str):
    """Text as typed. Beside a number it is a number, and a blank one is 0."""

    __slots__ = ()
    __hash__ = str.__hash__

    def __bool__(self) -> bool:
        return self.strip().lower() not in _FALSE

    def __eq__(self, other: object) -> bool:
        if isinstance(other, bool):
            return bool(self) is other
        if isinstance(other, int | float):
            return number_in(self) == other
        return str.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def _compare(self, other: Any, holds: Callable[[Any, Any], bool]) -> bool:
        if isinstance(other, str) and None in (number_in(self or "0"), number_in(other or "0")):
            return holds(str(self), str(other))
        return holds(as_number(self), as_number(other))

    def __lt__(self, other: Any) -> bool:
        return self._compare(other, operator.lt)

    def __le__(self, other: Any) -> bool:
        return self._compare(other, operator.le)

    def __gt__(self, other: Any) -> bool:
        return self._compare(other, operator.gt)

    def __ge__(self, other: Any) -> bool:
        return self._compare(other, operator.ge)

    def __float__(self) -> float:
        return float(as_number(self))

    def __int__(self) -> int:
        return int(as_number(self))

    __index__ = __int__

    def __abs__(self) -> float:
        return abs(as_number(self))

    def __round__(self, digits: int = 0) -> float:
        return round(as_number(self), digits)

    def __radd__(self, other: Any) -> Any:
        return other + (str(self) if isinstance(other, str) else as_number(self))


class StyledCell(Cell, StyledText):
    """A cell that a workbook shows in bold, struck through or the like. It keeps those styles
    when it is printed, and is its plain meaning everywhere else."""

    def __new__(cls, meaning: str, runs: Iterable[Run] = ()) -> "StyledCell":
        cell = super().__new__(cls, meaning)
        cell.runs = tuple(runs)
        return cell


def cell_of(text: str) -> Cell:
    return StyledCell(text, text.runs) if isinstance(text, StyledText) else Cell(text)


def joined(texts: Sequence[str]) -> str:
    """Their styles are kept."""
    if not any(isinstance(text, StyledText) for text in texts):
        return "".join(texts)
    return StyledCell("".join(texts), (run for text in texts for run in runs_of(text)))


def as_number(value: Any) -> float:
    if not isinstance(value, str):
        return value + 0  # type: ignore[no-any-return]  # an undefined value raises its own error
    number = number_in(value) if value.strip() else 0
    if number is None:
        raise ValueError(
            f"{quoted(value)} is not a number; change it, or add `| number` to count it as 0"
        )
    return number


def as_cells(data: Any) -> Any:
    """JSON data with every text in it as a Cell."""
    if isinstance(data, str):
        return cell_of(data)
    if isinstance(data, Mapping):
        return {key: as_cells(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [as_cells(value) for value in data]
    return data


@lru_cache(maxsize=4096)
def plain_name(header: str) -> str:
    """A header as an expression can spell it: `Coût (or)` is `cout_or`."""
    letters = unicodedata.normalize("NFKD", header.casefold())
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.sub(r"[\W_]+", "_", unicodedata.normalize("NFC", bare)).strip("_")


class Record(Mapping[str, Any]):
    """Named values, such as `card`. A function among them is called when its value is wanted."""

    def __init__(self, title: str, entries: Mapping[str, Any]) -> None:
        self.title = title
        self._entries = entries

    def __getitem__(self, key: str) -> Any:
        entry = self._entries[key]
        return entry() if callable(entry) else entry

    def __contains__(self, key: object) -> bool:
        return key in self._entries

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __repr__(self) -> str:
        return self.title


def matching_key(table: Mapping[Any, Any], wanted: Any) -> Any:
    """The key of `table` that is `wanted` but for case, accents and spacing; else None."""
    if not isinstance(wanted, str | int | float):
        return None
    if wanted in table:
        return wanted
    if (text := str(wanted)) in table:
        return text
    if (number := number_in(text)) is not None:
        return number if number in table else None
    for fold in (str.casefold, plain_name):
        if folded := fold(text):
            for key in table:
                if isinstance(key, str) and fold(key) == folded and number_in(key) is None:
                    return key
    return None
