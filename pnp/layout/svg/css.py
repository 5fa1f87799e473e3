"""The CSS that editors write and renderers lack: variables, and the newer ways to write colours."""

import math
import re
from collections.abc import Mapping, Sequence

from pnp.drawing.colours import hex_code, parse_colour
from pnp.drawing.items import Colour
from pnp.layout.svg.pathdata import NUMBER

Declarations = list[tuple[str, str]]

_MAX_SUBSTITUTIONS = 20  # in one value, since variables may name each other in a circle
_MAX_VALUE = 10_000
_ARGUMENT = r"((?:[^(),]|\([^()]*\))*)"
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\([^()]*\))*))?\)")
_LIGHT_DARK = re.compile(rf"light-dark\({_ARGUMENT},{_ARGUMENT}\)")
_FOR_PRESS = re.compile(r"(?<=\S)\s+(?:icc-color|icc-named-color|device-\w+|cielab)\([^()]*\)")
_FUNCTION = re.compile(r"(?:color\(\s*([\w-]+)|(oklab|oklch|device-cmyk)\()([^()]*)\)")
_SYSTEM_COLOURS = {"windowtext": "black", "canvastext": "black", "window": "white"}
# Matrices to linear sRGB, and from Oklab to the cube roots of its cone responses.
_FROM_P3 = ((1.22494, -0.22494, 0.0), (-0.04206, 1.04206, 0.0), (-0.01964, -0.07864, 1.09827))
_FROM_CONES = (
    (4.07674, -3.30771, 0.23097),
    (-1.26844, 2.60976, -0.34132),
    (-0.00420, -0.70342, 1.70761),
)
_FROM_OKLAB = ((1, 0.39634, 0.21580), (1, -0.10556, -0.06385), (1, -0.08948, -1.29149))


def without_comments(text: str) -> str:
    first, *others = text.split("/*")
    return first + "".join(piece.partition("*/")[2] for piece in others)


def declarations_in(text: str) -> Declarations:
    pairs = (each.partition(":") for each in without_comments(text).split(";"))
    return [(name.strip(), value.strip()) for name, colon, value in pairs if colon]


def rules_in(sheet: str) -> list[tuple[str, Declarations]]:
    """Each rule's selectors and declarations. Rules such as @media, for screens, are left out."""
    rules, depth, selectors, start = [], 0, "", 0
    sheet = without_comments(sheet)
    for brace in re.finditer("[{}]", sheet):
        depth = max(0, depth + (1 if brace[0] == "{" else -1))
        if (brace[0], depth) == ("{", 1):
            selectors, start = sheet[start : brace.start()].rpartition(";")[2].strip(), brace.end()
        elif (brace[0], depth) == ("}", 0):
            if not selectors.startswith("@"):
                rules.append((selectors, declarations_in(sheet[start : brace.start()])))
            start = brace.end()
    return rules


def substituted(value: str, variables: Mapping[str, str]) -> str:
    """`value` with each var() filled in. One that has no value stays."""
    for _ in range(_MAX_SUBSTITUTIONS):
        found = (each for each in _VARIABLE.finditer(value) if each[1] in variables or each[2])
        if len(value) > _MAX_VALUE or not (match := next(found, None)):
            break
        given = variables[match[1]] if match[1] in variables else match[2]
        value = value[: match.start()] + given.strip() + value[match.end() :]
    return value


def plain_colour(typed: str) -> str | None:
    """The colour as every renderer reads it; None if it is no colour that we know."""
    if len(typed) > _MAX_VALUE:
        return None
    typed = _FOR_PRESS.sub("", _LIGHT_DARK.sub(r"\1", typed.lower())).strip()
    if typed == "currentcolor":
        return "currentColor"
    try:
        if match := _FUNCTION.fullmatch(typed):
            return hex_code(_converted(match[1] or match[2], match[3]))
        return hex_code(parse_colour(_SYSTEM_COLOURS.get(typed, typed)))
    except (ValueError, OverflowError):
        return None


def _converted(space: str, arguments: str) -> Colour:
    channels, _, opacity = arguments.partition("/")
    numbers, (alpha,) = _numbers(channels), _numbers(opacity) or [1.0]
    if space == "device-cmyk":
        *inks, black = numbers
        red, green, blue = ((1 - ink) * (1 - black) for ink in inks)
        return Colour(red, green, blue, alpha)
    first, second, third = numbers
    if space == "oklch":
        numbers[1:] = (second * turn(math.radians(third)) for turn in (math.cos, math.sin))
    if space in ("oklab", "oklch"):
        numbers = _times(_FROM_CONES, [each**3 for each in _times(_FROM_OKLAB, numbers)])
    elif space == "display-p3":
        numbers = _times(_FROM_P3, list(map(_to_linear, numbers)))
    elif space == "srgb":
        return Colour(first, second, third, alpha)
    elif space != "srgb-linear":
        raise ValueError(space)
    red, green, blue = map(_from_linear, numbers)
    return Colour(red, green, blue, alpha)


def _numbers(text: str) -> list[float]:
    found = re.findall(rf"({NUMBER})(%?)", text.replace("none", "0"))
    return [float(number) / (100 if percent else 1) for number, percent in found]


def _times(matrix: Sequence[Sequence[float]], vector: Sequence[float]) -> list[float]:
    return [sum(a * b for a, b in zip(row, vector, strict=True)) for row in matrix]


def _to_linear(level: float) -> float:
    return level / 12.92 if level <= 0.04045 else float(((level + 0.055) / 1.055) ** 2.4)


def _from_linear(level: float) -> float:
    return level * 12.92 if level <= 0.0031308 else float(1.055 * level ** (1 / 2.4) - 0.055)
