"""SVG path data as a contour. Unlike the usual parsers, it skips nothing that it cannot read."""

import cmath
import math
import re
from collections.abc import Iterator
from functools import lru_cache

from pnp.drawing import geometry
from pnp.drawing.items import Box, Contour, Segment
from pnp.layout.expressions.cells import quoted

NUMBER = r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"

_GAP = r"[\s,]*+"
_NUMBER = f"{_GAP}((?>{NUMBER}))"
_FLAG = f"{_GAP}([01])"
_COMMAND = re.compile(f"{_GAP}([MmZzLlHhVvCcSsQqTtAa])")
_COUNTS = {"M": 2, "L": 2, "H": 1, "V": 1, "C": 6, "S": 4, "Q": 4, "T": 2, "Z": 0}
_ARGUMENTS = {letter: re.compile(_NUMBER * count) for letter, count in _COUNTS.items()}
_ARGUMENTS["A"] = re.compile(_NUMBER * 3 + _FLAG * 2 + _NUMBER * 2)
_LARGEST = 1e9


@lru_cache(maxsize=2048)
def parse_path(data: str) -> Contour:
    """Raises ValueError, saying where the data goes wrong."""
    segments: list[Segment] = []
    here = start = control = 0j
    previous = "M"
    for letter, numbers in _commands(data):
        kind, origin = letter.upper(), here if letter.islower() else 0j
        points = [origin + point for point in map(complex, numbers[::2], numbers[1::2])]
        if previous == "Z" and kind not in "MZ":
            segments.append(_segment("M", here))
        if kind == "H":
            points = [complex(origin.real + numbers[0], here.imag)]
        elif kind == "V":
            points = [complex(here.real, origin.imag + numbers[0])]
        elif kind in "ST":
            is_smooth = previous in ("CS" if kind == "S" else "QT")
            points.insert(0, 2 * here - control if is_smooth else here)

        if kind == "Z":
            segments.append(("Z",))
            points = [start]
        elif kind == "M":
            start = points[0]
            segments.append(_segment("M", start))
        elif kind in "LHV":
            segments.append(_segment("L", points[0]))
        elif kind in "CS":
            control = points[1]
            segments.append(_segment("C", *points))
        elif kind in "QT":
            control, end = points
            segments.append(_segment("C", (here + 2 * control) / 3, (end + 2 * control) / 3, end))
        else:
            points = [origin + complex(*numbers[5:])]
            segments.extend(_arc(here, points[0], *numbers[:5]))
        here, previous = points[-1], kind
    return tuple(segments)


def _segment(kind: str, *points: complex) -> Segment:
    if kind == "C":
        first, second, end = points
        return (kind, first.real, first.imag, second.real, second.imag, end.real, end.imag)
    return (kind, points[0].real, points[0].imag)


def _commands(data: str) -> Iterator[tuple[str, list[float]]]:
    data = data.rstrip(" ,\t\r\n")
    position, letter = 0, ""
    while position < len(data):
        if match := _COMMAND.match(data, position):
            if not letter and match[1] not in "Mm":
                raise ValueError("path data must start with M, as in `M0 0 L10 5`")
            position, letter = match.end(), match[1]
        elif letter in ("", "Z", "z"):
            raise _unreadable(data, position)
        else:
            letter = {"M": "L", "m": "l"}.get(letter, letter)
        match = _ARGUMENTS[letter.upper()].match(data, position)
        numbers = list(map(float, match.groups())) if match else []
        if not match or (numbers and max(map(abs, numbers)) > _LARGEST):
            raise _unreadable(data, position)
        position = match.end()
        yield letter, numbers


def _unreadable(data: str, position: int) -> ValueError:
    rest = data[position : position + 20].strip()
    where = f"cannot be read at {quoted(rest)}" if rest else "ends too soon"
    return ValueError(f"the path data {where}; write it like `M0 0 L10 5 Z`")


def _arc(
    start: complex, end: complex, rx: float, ry: float, tilt: float, large: float, sweep: float
) -> Contour:
    """An elliptical arc, worked out on the unit circle that it is a stretched copy of."""
    rx, ry = abs(rx), abs(ry)
    if abs(start - end) < 1e-9:
        return ()
    if min(rx, ry) < 1e-9:
        return (_segment("L", end),)
    half = (end - start) / 2 * cmath.rect(1, -math.radians(tilt))
    half = complex(half.real / rx, half.imag / ry)
    if (excess := abs(half)) > 1:
        rx, ry, half = rx * excess, ry * excess, half / excess
    side = 1j if large != sweep else -1j
    centre = side * half / abs(half) * math.sqrt(max(0.0, 1 - abs(half) ** 2))
    first = math.degrees(cmath.phase(-half - centre)) + 90
    turn = (math.degrees(cmath.phase(half - centre)) + 90 - first) % 360
    circle = Box(centre.real - 1, centre.imag - 1, 2, 2)
    curves = geometry.arc(circle, first, first + (turn if sweep else turn - 360))[1:]
    middle = (start + end) / 2
    back = geometry.multiply(
        geometry.translation(middle.real, middle.imag), geometry.about((0, 0), tilt, rx, ry)
    )
    return geometry.moved(curves, back)
