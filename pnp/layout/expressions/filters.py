"""The filters and functions that pnp adds to Jinja."""

import math
from collections.abc import Callable
from typing import Any

from jinja2 import Undefined

from pnp.drawing import colours
from pnp.drawing.items import Colour
from pnp.layout.expressions.cells import Cell, StyledCell, as_number, number_in, plain_name
from pnp.layout.limits import MAX_VALUE_SIZE


def _colour(value: Any) -> Colour:
    return colours.parse_colour(str(value))


def _share(value: Any) -> float:
    text = str(value).strip()
    share = as_number(text[:-1]) / 100 if text.endswith("%") else as_number(value)
    return min(1.0, max(0.0, share))


def _mix(first: Any, second: Any, share: Any = 0.5) -> str:
    return colours.hex_code(colours.mix(_colour(first), _colour(second), _share(share)))


def _towards(target: Colour) -> Callable[..., str]:
    def shade(value: Any, share: Any = 0.2) -> str:
        colour = _colour(value)
        mixed = colours.mix(colour, target._replace(alpha=colour.alpha), _share(share))
        return colours.hex_code(mixed)

    return shade


def _alpha(value: Any, opacity: Any) -> str:
    return colours.hex_code(colours.faded(_colour(value), _share(opacity)))


def _contrast(value: Any, dark: Any = "black", light: Any = "white") -> str:
    ground = _colour(value)
    return str(max((light, dark), key=lambda ink: colours.contrast_ratio(ground, _colour(ink))))


def _split(value: Any, separator: Any = ",") -> list[Cell]:
    pieces = str(value).split(str(separator)) if str(separator) else list(str(value))
    return [Cell(piece.strip()) for piece in pieces if piece.strip()]


def _icon(name: Any) -> str:
    return f"{{{str(name).strip()}}}" if str(name).strip() else ""


def _plain(value: Any) -> str:
    from pnp.layout.text.markup import escape

    if isinstance(value, StyledCell):
        return StyledCell(
            escape(value), (run._replace(text=escape(run.text)) for run in value.runs)
        )
    return escape(str(value))


def _number(value: Any, fallback: Any = 0) -> Any:
    number = value if isinstance(value, int | float) else number_in(str(value))
    return fallback if number is None else number


def _default(value: Any, default_value: Any = "", boolean: bool = False) -> Any:
    """As Jinja's, but a blank cell counts as missing too."""
    is_missing = isinstance(value, Undefined) or (isinstance(value, Cell) and not value.strip())
    return default_value if is_missing or (boolean and not value) else value


def _round(value: Any, precision: Any = 0, method: str = "common") -> float:
    """As Jinja's, but for cells too, and halves go up as they do in a spreadsheet."""
    scale = 10.0 ** as_number(precision)
    scaled = round(as_number(value) * scale, 9)
    if method in ("ceil", "floor"):
        return float((math.ceil if method == "ceil" else math.floor)(scaled) / scale)
    return float(math.copysign(math.floor(abs(scaled) + 0.5), scaled) / scale)


def _range(*ends: Any) -> list[int]:
    numbers = range(*(int(as_number(end)) for end in ends))
    if len(numbers) > MAX_VALUE_SIZE:
        raise ValueError(f"this range has more than {MAX_VALUE_SIZE:,} numbers; make it shorter")
    return list(numbers)


FILTERS: dict[str, Callable[..., Any]] = {
    "lighten": _towards(colours.WHITE),
    "darken": _towards(colours.BLACK),
    "mix": _mix,
    "alpha": _alpha,
    "contrast": _contrast,
    "split": _split,
    "icon": _icon,
    "plain": _plain,
    "slug": lambda value: plain_name(str(value)).replace("_", "-"),
    "number": _number,
    "default": _default,
    "d": _default,
    "round": _round,
}

FUNCTIONS: dict[str, Callable[..., Any]] = {
    "range": _range,
    "min": min,
    "max": max,
    "abs": lambda value: abs(as_number(value)),
    "floor": lambda value: math.floor(as_number(value)),
    "ceil": lambda value: math.ceil(as_number(value)),
    "sqrt": lambda value: math.sqrt(as_number(value)),
    # Rounded, because the last digits differ between systems.
    "sin": lambda degrees: round(math.sin(math.radians(as_number(degrees))), 12),
    "cos": lambda degrees: round(math.cos(math.radians(as_number(degrees))), 12),
}
