"""The values of a layout's keys. Each parser raises ValueError with the fix."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from pnp.drawing import geometry
from pnp.drawing.colours import held_apart, parse_colour
from pnp.drawing.items import Colour, Contour
from pnp.errors import suggestion
from pnp.layout.expressions.cells import Cell, number_in, quoted
from pnp.layout.expressions.environment import as_styled_text, as_text
from pnp.layout.limits import MAX_LENGTH, MAX_REPEAT
from pnp.layout.svg.pathdata import parse_path
from pnp.units import UNITS

Parser = Callable[[Any, str], Any]  # from a value, and the unit of its file

AUTO = "auto"
SPELLINGS = {"center": "centre", "color": "colour", "rect": "rectangle"}

_TERM = re.compile(r'\s*([-+]?)\s*([-+]?)(\d{1,9}(?:[.,]\d*)?|[.,]\d+)\s*(mm|cm|in|"|pt|px|%)?')
_SIDES = {"left": (0, 0.0), "right": (0, 1.0), "top": (1, 0.0), "bottom": (1, 1.0)}
_FLAGS = dict.fromkeys(("true", "yes", "on", "1"), True)
_FLAGS |= dict.fromkeys(("false", "no", "off", "0"), False)


class Length(NamedTuple):
    points: float
    share: float = 0.0

    def of(self, whole: float) -> float:
        return self.points + self.share * whole


ZERO = Length(0.0)
HALF = Length(0.0, 0.5)


@dataclass(frozen=True, slots=True)
class Blend:
    """A gradient before it has a box."""

    stops: tuple[tuple[float, Colour], ...]
    is_radial: bool
    angle: float
    centre: tuple[Length, ...]
    radius: Length | None


def text(value: Any, unit: str = "") -> str:
    return as_text(value)


def styled_text(value: Any, unit: str = "") -> str:
    return as_styled_text(value)


def length(value: Any, unit: str) -> Length:
    return _length(as_text(value), unit)


@lru_cache(maxsize=4096)
def _length(typed: str, unit: str) -> Length:
    rest, position, points, share = typed.strip().lower(), 0, 0.0, 0.0
    while position == 0 or position < len(rest):
        term = _TERM.match(rest, position)
        if not term or (position and not term[1]):
            raise ValueError(
                f"{quoted(typed)} is not a length; write it like 5, 0.2in, 9pt, 50% or 100% - 6mm"
            )
        number = float(term[3].replace(",", ".")) * (-1) ** (term[1] + term[2]).count("-")
        if term[4] == "%":
            share += number / 100
        else:
            points += number * UNITS[term[4] or unit]
        position = term.end()
    if abs(points) > MAX_LENGTH or abs(share) > 100:
        raise ValueError(f"{quoted(typed)} is far larger than any page; make it smaller")
    return Length(points, share)


def extent(value: Any, unit: str) -> Length:
    result = length(value, unit)
    if min(result) < 0 and max(result) <= 0:
        raise ValueError(f"{quoted(as_text(value))} is below zero; use a positive length")
    return result


def dimension(value: Any, unit: str) -> Length | str:
    return AUTO if as_text(value).strip().lower() == AUTO else extent(value, unit)


def in_points(parser: Parser) -> Parser:
    return lambda value, unit: parser(value, "pt")


def words(value: Any) -> list[Any]:
    """The entries of a list, or of a text like `0 0, 100% - 2 mm 5`."""
    if isinstance(value, list | tuple):
        return [word for entry in value for word in words(entry)]
    spaced = " ".join(as_text(value).split())
    joined = re.sub(r" ([-+]) | (?=(?:mm|cm|in|pt|px)\b|%)", lambda gap: gap[1] or "", spaced)
    return joined.replace(",", " ").split()


def several(parser: Parser, counts: tuple[int, ...], example: str) -> Parser:
    def parse(value: Any, unit: str) -> tuple[Any, ...]:
        # A lone `1,5` has a decimal comma.
        is_one = 1 in counts and isinstance(value, str) and number_in(value) is not None
        entries = [value] if is_one else words(value)
        if counts and len(entries) not in counts:
            raise ValueError(f"{quoted(as_text(value))} has the wrong number of values; {example}")
        return tuple(parser(entry, unit) for entry in entries)

    return parse


def sides(value: Any, unit: str) -> tuple[Length, ...]:
    """Top, right, bottom and left."""
    given = several(length, (1, 2, 3, 4), "give one to four lengths")(value, unit)
    order = ((0, 0, 0, 0), (0, 1, 0, 1), (0, 1, 2, 1), (0, 1, 2, 3))[len(given) - 1]
    return tuple(given[index] for index in order)


def points(value: Any, unit: str) -> tuple[tuple[Length, Length], ...]:
    lengths = [length(word, unit) for word in words(value)]
    if len(lengths) < 4 or len(lengths) % 2:
        raise ValueError("give an x and a y for two or more points, like `0 0, 100% 50%`")
    return tuple(zip(lengths[::2], lengths[1::2], strict=True))


def canvas(value: Any, unit: str) -> tuple[float, ...]:
    given = several(length, (2, 4), "give a width and a height, like `100 100`")(value, unit)
    if any(each.share for each in given) or min(each.points for each in given[-2:]) <= 0:
        raise ValueError("give a width and a height above zero, like `100 100`")
    return (0.0, 0.0, *(each.points for each in given))[-4:]


def number(least: float, most: float, *, whole: bool = False) -> Parser:
    def parse(value: Any, unit: str) -> float:
        typed = as_text(value).strip()
        result = number_in(typed.removesuffix("%").removesuffix("°").removesuffix("deg"))
        if result is not None and typed.endswith("%"):
            result /= 100
        if result is None or not least <= result <= most or (whole and result % 1):
            kind = "a whole number" if whole else "a number"
            also = ", or a percentage" if most == 1 else ""
            raise ValueError(
                f"{quoted(typed)} will not do; give {kind} from {least:,} to {most:,}{also}"
            )
        return int(result) if whole else result

    return parse


share = number(0, 1)
angle = number(-36_000, 36_000)


def flag(value: Any, unit: str) -> bool:
    if (result := _FLAGS.get(as_text(value).strip().lower())) is None:
        raise ValueError(f"{quoted(as_text(value))} will not do; write true or false")
    return result


def condition(value: Any, unit: str) -> bool:
    return bool(Cell(value) if isinstance(value, str) else value)


def rounds(value: Any, unit: str) -> list[Any]:
    if isinstance(value, Mapping | list | tuple):
        entries = list(value)
    else:
        count = number_in(as_text(value).strip() or "0")
        if count is None or count < 0 or count % 1:
            raise ValueError(
                f"{quoted(as_text(value))} is not a count or a list; add `| number` to count it "
                "as 0, or `| split` to make a list of it"
            )
        entries = list(range(1, int(min(count, MAX_REPEAT + 1)) + 1))
    if len(entries) > MAX_REPEAT:
        raise ValueError(f"this repeats more than {MAX_REPEAT:,} times; use a smaller number")
    return entries


def choice(*choices: str) -> Parser:
    def parse(value: Any, unit: str) -> str:
        word = as_text(value).strip().lower()
        if (word := SPELLINGS.get(word, word)) not in choices:
            hint = suggestion(word, choices) or f"; use {', '.join(choices[:-1])} or {choices[-1]}"
            raise ValueError(f"{quoted(word)} is not one of its choices{hint}")
        return word

    return parse


def colour(value: Any, unit: str = "") -> Colour:
    if isinstance(value, Mapping):
        raise ValueError("only `fill` and `background` take a gradient; give one colour")
    return parse_colour(as_text(value))


def paint(value: Any, unit: str) -> Colour | Blend:
    if isinstance(value, list):
        value = {"linear": value}
    if not isinstance(value, Mapping):
        return colour(value)
    given = {SPELLINGS.get(key, key): entry for key, entry in value.items()}
    known = ("radial", "centre", "radius") if "radial" in given else ("linear", "angle")
    for key in (key for key in given if key not in known):
        hint = suggestion(str(key), (*known, "radial")) or f"; it takes {', '.join(known)}"
        raise ValueError(f"this gradient has no key `{key}`{hint}")
    stops = given.get(known[0])
    if not isinstance(stops, list) or not 2 <= len(stops) <= 256:
        raise ValueError("a gradient needs 2 to 256 colours, like `linear: [white, teal 80%]`")
    return Blend(
        _stops(stops),
        "radial" in given,
        angle(given.get("angle", 180), unit),
        position(given.get("centre", "centre"), unit),
        extent(given["radius"], unit) if "radius" in given else None,
    )


def _stops(entries: list[Any]) -> tuple[tuple[float, Colour], ...]:
    colours, placed = [], {0: 0.0, len(entries) - 1: 1.0}
    for index, entry in enumerate(entries):
        name, _, last = as_text(entry).strip().rpartition(" ")
        has_position = name and last.endswith("%")
        colours.append(colour(name if has_position else entry))
        if has_position:
            placed[index] = share(last, "")
    stops, reached = [], 0.0
    for index, each in enumerate(colours):
        before = max(known for known in placed if known <= index)
        after = min(known for known in placed if known >= index)
        way = (index - before) / max(1, after - before)
        reached = max(reached, placed[before] + (placed[after] - placed[before]) * way)
        # A fade to `transparent` keeps its neighbour's hue, and does not pass through grey.
        neighbours = [colours[i] for i in (index - 1, index + 1) if 0 <= i < len(colours)]
        hues = [each] if each.alpha else [other._replace(alpha=0) for other in neighbours]
        stops += [(reached, hue) for hue in hues]
    return held_apart(stops)


def position(value: Any, unit: str) -> tuple[Length, ...]:
    """A point such as `30% 20%`, `top` or `bottom left`."""
    given = [SPELLINGS.get(word.lower(), word.lower()) for word in words(value)]
    if len(given) not in (1, 2):
        raise ValueError("write a point like `30% 20%`, `top` or `bottom left`")
    named = dict(_SIDES[word] for word in given if word in _SIDES)
    rest = [word for word in given if word not in _SIDES]
    result = []
    for axis in (0, 1):
        if axis in named:
            result.append(Length(0, named[axis]))
        else:
            word = rest.pop(0) if rest else "centre"
            result.append(HALF if word in ("centre", "middle") else length(word, unit))
    return tuple(result)


def focus(value: Any, unit: str) -> tuple[float, ...]:
    """Shares of a picture; a bare number is one from 0 to 1."""
    shares = tuple(each.of(1) for each in position(value, "pt"))
    if not all(0 <= each <= 1 for each in shares):
        raise ValueError("write a point inside the picture, like `30% 20%` or `top`")
    return shares


def path(value: Any, unit: str) -> Contour:
    return _path(as_text(value), unit)


@lru_cache(maxsize=512)
def _path(data: str, unit: str) -> Contour:
    return geometry.moved(parse_path(data), geometry.about((0, 0), 0, UNITS[unit], UNITS[unit]))


def clip(shapes: tuple[str, ...]) -> Parser:
    def parse(value: Any, unit: str) -> str | Contour | None:
        typed = as_text(value).strip()
        if typed.lower() in _FLAGS:
            return "rectangle" if flag(typed, unit) else None
        return (
            path(typed, unit) if re.match(r"[Mm][-+.\s\d]", typed) else choice(*shapes)(typed, unit)
        )

    return parse
