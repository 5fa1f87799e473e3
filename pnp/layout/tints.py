"""Pictures that are all black or all white, as icons are, and so can be given any colour."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from pnp.drawing.colours import BLACK, faded, parse_colour
from pnp.drawing.items import Artwork, Colour, Gradient, Group, Item, Shape
from pnp.layout.svg.document import Svg
from pnp.layout.svg.repair import stated_properties

_DARKEST_WHITE, _LIGHTEST_BLACK = 0.9, 0.27  # icon sets use blacks such as #231f20 and #444
_MOST_SPREAD = 0.1  # between its channels; more is a colour
_MAX_PIXELS = 2048**2  # anything larger is a painting, and slow to read
_MAX_BYTES = 400_000
_VISIBLE = 96  # of 255; the colour of fainter pixels is often left over from an editor


def ink_of_shapes(items: Iterable[Item]) -> Colour | None:
    return _ink(_colours(items))


def ink_of_svg(svg: Svg) -> Colour | None:
    """For one that is drawn as pixels, from the colours that it names."""
    if any(tag.name in ("image", "feImage", "feColorMatrix") for tag in svg.tags):
        return None
    colours = []
    for name, value in set(stated_properties(svg)):
        if name in ("fill", "stroke", "stop-color", "flood-color"):
            with suppress(ValueError):
                colours.append(parse_colour(value))
    return _ink([each for each in colours if each.alpha] or [BLACK])


@lru_cache(maxsize=1024)
def ink_of_pixels(artwork: Artwork) -> Colour | None:
    """Only a picture on a see-through ground has one."""
    from PIL import Image

    with suppress(OSError, ValueError, SyntaxError, RuntimeError):  # the renderer will report it
        if artwork.width * artwork.height > _MAX_PIXELS or artwork.file.stat().st_size > _MAX_BYTES:
            return None
        with Image.open(artwork.file) as image:
            if not image.has_transparency_data:
                return None
            sample = image.resize((96, 96), Image.Resampling.NEAREST).convert("RGBA").tobytes()
        pixels = {sample[at : at + 4] for at in range(0, len(sample), 4)}
        if any(each[3] < 255 for each in pixels):
            seen = (each for each in pixels if each[3] >= _VISIBLE)
            return _ink(Colour(each[0] / 255, each[1] / 255, each[2] / 255) for each in seen)
    return None


def tinted(items: Iterable[Item], colour: Colour) -> Iterator[Item]:
    """The same shapes in `colour`, each as see-through as it was."""
    for item in items:
        if isinstance(item, Group):
            yield replace(item, items=tuple(tinted(item.items, colour)))
        elif isinstance(item, Shape):
            fill, stroke = item.fill, item.stroke
            if isinstance(fill, Gradient):
                stops = tuple((at, faded(colour, each.alpha)) for at, each in fill.stops)
                fill = replace(fill, stops=stops)
            elif fill:
                fill = faded(colour, fill.alpha)
            stroke = stroke and replace(stroke, colour=faded(colour, stroke.colour.alpha))
            yield replace(item, fill=fill, stroke=stroke)


def _colours(items: Iterable[Item]) -> Iterator[Colour]:
    for item in items:
        if isinstance(item, Group):
            yield from _colours(item.items)
        elif isinstance(item, Shape):
            if isinstance(item.fill, Gradient):
                yield from (colour for _, colour in item.fill.stops)
            elif item.fill:
                yield item.fill
            if item.stroke:
                yield item.stroke.colour


def _ink(colours: Iterable[Colour]) -> Colour | None:
    low, high, first = 1.0, 0.0, None
    for colour in colours:
        if colour.alpha:
            low, high, first = min(low, *colour[:3]), max(high, *colour[:3]), first or colour
            if high - low > _MOST_SPREAD or (low < _DARKEST_WHITE and high > _LIGHTEST_BLACK):
                return None
    return first and first._replace(alpha=1.0)
