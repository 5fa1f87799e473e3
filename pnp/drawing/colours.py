"""Colours as CSS writes them, and the sums that layouts do with them."""

import colorsys
import re
from functools import lru_cache

from pnp.drawing.items import Colour
from pnp.errors import suggestion

BLACK = Colour(0, 0, 0)
WHITE = Colour(1, 1, 1)
TRANSPARENT = Colour(0, 0, 0, 0)

_END_ROOM = 0.005  # viewers look at a gradient in 256 steps
_HEX = re.compile(r"#([0-9a-f]{3,4})|#?([0-9a-f]{6}|[0-9a-f]{8})")
_FUNCTION = re.compile(r"(rgb|hsl)a?\(([^()]*)\)")
_NUMBER = re.compile(r"([-+]?(?:\d{1,9}\.?\d*|\.\d+))(%|deg)?")


@lru_cache(maxsize=4096)
def parse_colour(text: str) -> Colour:
    """A CSS name, hex code, rgb() or hsl(). Raises ValueError with the fix."""
    typed = text.strip().lower()
    if match := _HEX.fullmatch(typed):
        digits = match[2] or "".join(digit * 2 for digit in match[1])
        return Colour(*(byte / 255 for byte in bytes.fromhex(digits)))
    if (match := _FUNCTION.fullmatch(typed)) and (colour := _from_function(match[1], match[2])):
        return colour
    if typed in ("transparent", "none"):
        return TRANSPARENT

    from PIL.ImageColor import colormap, getrgb

    name = typed.replace(" ", "")
    if name in colormap:
        return Colour(*(byte / 255 for byte in getrgb(name)))
    hint = suggestion(name, colormap) or '; write a name such as teal, or a code such as "#1a7f8e"'
    raise ValueError(f"`{text[:60]}` is not a colour{hint}")


def _from_function(kind: str, arguments: str) -> Colour | None:
    words = re.split(r"[\s,/]+", arguments.strip())
    numbers = [match for word in words if (match := _NUMBER.fullmatch(word))]
    if len(numbers) != len(words) or len(numbers) not in (3, 4):
        return None

    def share(number: re.Match[str], whole: float) -> float:
        return min(1.0, max(0.0, float(number[1]) / (100 if number[2] == "%" else whole)))

    alpha = share(numbers[3], 1) if len(numbers) == 4 else 1.0
    if kind == "rgb":
        red, green, blue = (share(number, 255) for number in numbers[:3])
    else:
        hue = float(numbers[0][1]) / 360 % 1
        red, green, blue = colorsys.hls_to_rgb(hue, share(numbers[2], 100), share(numbers[1], 100))
    return Colour(red, green, blue, alpha)


def hex_code(colour: Colour) -> str:
    channels = colour if colour.alpha < 1 else colour[:3]
    return "#" + bytes(round(min(1, max(0, channel)) * 255) for channel in channels).hex()


def mix(first: Colour, second: Colour, share: float) -> Colour:
    """`first`, moved `share` of the way to `second`."""
    return Colour(*(a + (b - a) * share for a, b in zip(first, second, strict=True)))


def faded(colour: Colour, opacity: float) -> Colour:
    return colour._replace(alpha=colour.alpha * opacity)


def held_apart(stops: list[tuple[float, Colour]]) -> tuple[tuple[float, Colour], ...]:
    """A gradient's stops, with room left at each end for the colour that carries on outward."""
    offsets = [offset for offset, _ in stops]
    low = _END_ROOM if offsets.count(0) > 1 else 0.0
    high = 1 - _END_ROOM if offsets.count(1) > 1 else 1.0
    return tuple((min(max(offset, low), high), colour) for offset, colour in stops)


def contrast_ratio(first: Colour, second: Colour) -> float:
    """From 1 to 21, as WCAG defines it."""
    darker, lighter = sorted((_luminance(first), _luminance(second)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: Colour) -> float:
    red, green, blue = (
        channel / 12.92 if channel <= 0.04045 else ((channel + 0.055) / 1.055) ** 2.4
        for channel in colour[:3]
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
