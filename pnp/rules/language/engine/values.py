"""Numbers, lists, texts and players, for generated code. Each function gets the state first."""

from collections.abc import Callable
from string import ascii_lowercase, ascii_uppercase
from typing import Any

from pnp.rules.language.engine.state import (
    DEPTH,
    EVERYONE,
    GAME,
    PLAYERS,
    ROWS,
    SPY,
    STEPS,
    State,
    fault,
)
from pnp.rules.language.limits import CALL_DEPTH, LENGTH, NUMBER
from pnp.rules.language.limits import STEPS as MOST_STEPS

_LOWER = str.maketrans(ascii_uppercase, ascii_lowercase)
_UPPER = str.maketrans(ascii_lowercase, ascii_uppercase)
_ENDLESS = f"this has run for {MOST_STEPS:,} steps without a move; it may be an endless loop"


def tick(s: State, line: int) -> None:
    s[STEPS] += 1
    if s[STEPS] > MOST_STEPS:
        raise fault(s, line, _ENDLESS)


def walk(s: State, items: list[Any], line: int) -> list[Any]:
    s[STEPS] = steps = s[STEPS] + len(items)
    if steps > MOST_STEPS:
        raise fault(s, line, _ENDLESS)
    return items


def deep(s: State, line: int, cost: int, routine: Callable[..., Any], *arguments: Any) -> Any:
    s[STEPS] += cost
    tick(s, line)
    s[DEPTH] += 1
    if s[DEPTH] > CALL_DEPTH:
        raise fault(s, line, f"this uses itself more than {CALL_DEPTH} deep")
    given = routine(s, *arguments)
    s[DEPTH] -= 1
    return given


def something(s: State, thing: int, line: int) -> int:
    if not thing:
        raise fault(s, line, "this needs a card or a player, but gets `none`")
    return thing


def bounded(s: State, number: int, line: int) -> int:
    if not -NUMBER <= number <= NUMBER:
        raise fault(s, line, f"a number has grown past {NUMBER:,}")
    return number


def divided(s: State, number: int, by: int, line: int) -> int:
    if not by:
        raise fault(s, line, "this divides by 0")
    return number // by


def remainder(s: State, number: int, by: int, line: int) -> int:
    return number - divided(s, number, by, line) * by


def absolute(s: State, number: int) -> int:
    return abs(number)


def total(s: State, numbers: list[int], line: int) -> int:
    return bounded(s, sum(numbers), line)


def highest(s: State, numbers: list[int]) -> int:
    return max(numbers) if numbers else 0


def lowest(s: State, numbers: list[int]) -> int:
    return min(numbers) if numbers else 0


def short(s: State, value: Any, line: int) -> Any:
    if len(value) > LENGTH:
        raise fault(s, line, f"a list or a text has grown past {LENGTH:,}")
    return value


def span(s: State, low: int, high: int, line: int) -> list[int]:
    return walk(s, short(s, list(range(low, min(high, low + LENGTH) + 1)), line), line)


def item(s: State, items: list[Any], at: int, blank: Any) -> Any:
    return items[at - 1] if 1 <= at <= len(items) else blank


def first_few(s: State, items: list[Any], count: int) -> list[Any]:
    return items[:count] if count > 0 else []


def last_few(s: State, items: list[Any], count: int) -> list[Any]:
    return items[: -count - 1 : -1] if count > 0 else []


def backwards(s: State, items: list[Any]) -> list[Any]:
    return items[::-1]


def distinct(s: State, items: list[Any]) -> list[Any]:
    return list(dict.fromkeys(items))


def position(s: State, items: list[Any], wanted: Any) -> int:
    return items.index(wanted) + 1 if wanted in items else 0


def ordered(s: State, items: list[Any], key: Callable[[Any], int]) -> list[Any]:
    return sorted(items, key=key)


def joined(s: State, items: list[Any], more: list[Any], line: int) -> list[Any]:
    return walk(s, short(s, items + more, line), line)


def without(s: State, items: list[Any], removed: list[Any], line: int) -> list[Any]:
    """Each of `removed` takes away one item."""
    rest = walk(s, items, line)[:]
    for each in walk(s, removed, line):
        if each in rest:
            rest.remove(each)
    return rest


def contains(s: State, whole: str, part: str) -> bool:
    return part in whole


def number(s: State, text: str) -> int:
    digits = text.removeprefix("-")
    return int(text) if digits.isascii() and digits.isdigit() and len(digits) < 10 else 0


def lower(s: State, text: str) -> str:
    return text.translate(_LOWER)


def capital(s: State, text: str) -> str:
    return text[:1].translate(_UPPER) + text[1:]


def join(s: State, items: list[Any], sign: str, last_sign: str, line: int) -> str:
    text = ""
    for at, each in enumerate(walk(s, items, line), 1):
        before = "" if at == 1 else last_sign if at == len(items) else sign
        text = short(s, f"{text}{before}{each}", line)
    return text


def player(s: State, number: int) -> int:
    return number if 1 <= number <= len(s[EVERYONE]) else 0


def in_order(s: State, start: int) -> list[int]:
    """The players who are still in, from this one on."""
    players: list[int] = s[PLAYERS]
    at = 0
    while at < len(players) and players[at] < start:
        at += 1
    return players[at:] + players[:at]


def next_player(s: State, after: int) -> int:
    players: list[int] = s[PLAYERS]
    if not after or not players:
        return 0
    for each in players:
        if each > after:
            return each
    return players[0]


def previous_player(s: State, before: int) -> int:
    return in_order(s, before)[-1] if before and s[PLAYERS] else 0


def team(s: State, member: int) -> int:
    teams: int = s[GAME].data["teams"]
    return (member - 1) % teams + 1 if teams and member else member


class _Watched:
    def __init__(self, rows: Any, read: list[int]) -> None:
        self._rows, self._read = rows, read

    def __getitem__(self, card: int) -> Any:
        if card:
            self._read.append(card)
        return self._rows[card]


def watch(s: State, expression: Callable[[], Any]) -> list[int]:
    """The cards whose cells an expression reads, and minus the owners of its secret values."""
    twin = s[ROWS], s[STEPS]
    read: list[int] = []
    s[SPY] = read
    s[ROWS] = _Watched(s[ROWS], read)
    expression()
    s[ROWS], s[STEPS], s[SPY] = *twin, False
    return list(dict.fromkeys(read))


def secret(s: State, value: Any, owner: int) -> Any:
    if s[SPY] is not False:
        s[SPY].append(-owner)
    return value


def merged(s: State, guard: list[int], other: list[int]) -> list[int]:
    return distinct(s, guard + other)
