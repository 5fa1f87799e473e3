"""Conditions on a card's cells, such as `cost >= 3 and type = Spell`."""

import operator
import re
from collections.abc import Callable, Iterable

from pnp.errors import failure, suggestion
from pnp.source.model import Card

Test = Callable[[Card], bool]

_ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_COMPARISON = re.compile(r"\s*(.+?)\s*(==|!=|<=|>=|=|<|>|(?<=\s)contains(?=\s))\s*(.*?)\s*", re.S)
_QUOTED = re.compile(r"""(?<![^\s=<>])(?:"[^"]*"|'[^']*')(?![^\s=!<>])""")


def _split(text: str, word: str) -> list[str]:
    """Split at `word`, but not inside quotes."""
    masked = _QUOTED.sub(lambda match: "_" * len(match[0]), text)
    joints = [match.span() for match in re.finditer(rf"\s{word}\s", masked, re.I)]
    starts, ends = [0, *(end for _, end in joints)], [*(start for start, _ in joints), len(text)]
    return [text[start:end] for start, end in zip(starts, ends, strict=True)]


def condition(text: str, cards: Iterable[Card]) -> Test:
    """`cards` give the columns that it may name."""
    columns = {column.casefold(): column for card in cards for column in card.fields}
    options = [
        [_comparison(part, columns) for part in _split(option, "and")]
        for option in _split(text, "or")
    ]
    return lambda card: any(all(test(card) for test in tests) for tests in options)


def _unquoted(text: str) -> str:
    return text[1:-1] if _QUOTED.fullmatch(text) else text


def _number(text: str) -> float | None:
    is_number = re.fullmatch(r"[-+]?\d+([.,]\d+)?", text)
    return float(text.replace(",", ".")) if is_number else None


def _comparison(text: str, columns: dict[str, str]) -> Test:
    match = _COMPARISON.fullmatch(text)
    if not match:
        raise failure(
            f"`{text.strip()}` is not a condition; write it like `cost >= 3 and type = Spell`, "
            "with quotes round a value that holds the word and, or the word or"
        )
    name, sign, wanted = _unquoted(match[1]), match[2], _unquoted(match[3]).casefold()
    if name.casefold() not in columns:
        hint = suggestion(name, columns.values()) or f"; there are {', '.join(columns.values())}"
        raise failure(f"the condition names no column `{name}`{hint}")
    limit = _number(wanted)
    if sign in _ORDERINGS and limit is None:
        raise failure(f"`{text.strip()}` needs a number after {sign}")

    def test(card: Card) -> bool:
        cells = {column.casefold(): cell for column, cell in card.fields.items()}
        cell = cells.get(name.casefold(), "").strip().casefold()
        if sign == "contains":
            return wanted in cell
        if sign in _ORDERINGS and limit is not None:
            number = _number(cell)
            return number is not None and bool(_ORDERINGS[sign](number, limit))
        return (cell == wanted) == (sign != "!=")

    return test
