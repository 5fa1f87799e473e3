"""Finds black or white icons that cannot be seen on what is drawn behind them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from pnp.drawing import geometry
from pnp.drawing.colours import WHITE, contrast_ratio, mix
from pnp.drawing.geometry import IDENTITY, Point
from pnp.drawing.items import Colour, Contour, Gradient, Group, Item, Matrix, Picture, Shape
from pnp.errors import Place, Problem

_LEAST_CONTRAST = 1.35
_MOST_CHECKED = 50  # icons on one face
_CURVE_STEPS = (0.25, 0.5, 0.75, 1.0)


def unseen_icons(items: Sequence[Item], layout: Path | None) -> Iterator[Problem]:
    """The warning names no card, so that an icon is reported once for a whole deck."""
    for _, (icon, matrix) in zip(range(_MOST_CHECKED), _icons(items, IDENTITY), strict=False):
        assert icon.ink
        box = geometry.moved_box(geometry.extent_of(icon), matrix)
        points = (
            (box.x + box.width * x, box.y + box.height * y)
            for x, y in ((0.5, 0.5), (0.3, 0.3), (0.7, 0.7))
        )
        grounds = (_ground(items, icon, point) for point in points)
        if all(
            each and contrast_ratio(each, icon.ink.colour) < _LEAST_CONTRAST for each in grounds
        ):
            shade, ground = ("white", "light") if icon.ink.colour.red > 0.5 else ("black", "dark")
            where = f" in {layout.name}" if layout else ""
            message = (
                f"this picture is all {shade}, and cannot be seen on its {ground} ground{where}; "
                "give it a `tint` in the layout, or a `colour` under `icons` in the project file"
            )
            yield Problem(message, Place(icon.ink.file), "warning")


def _icons(items: Iterable[Item], matrix: Matrix) -> Iterator[tuple[Group, Matrix]]:
    for item in items:
        if isinstance(item, Group):
            if item.ink:
                yield item, matrix
            else:
                inner = geometry.multiply(matrix, item.matrix) if item.matrix else matrix
                yield from _icons(item.items, inner)


def _ground(items: Sequence[Item], icon: Group, point: Point) -> Colour | None:
    """The colour at a point just before the icon is drawn there; None if it is a picture's."""
    ground: Colour | None = WHITE
    for item, colour in _layers(items, point, IDENTITY, 1.0):
        if item is icon:
            return ground
        if colour is None or colour.alpha >= 1:
            ground = colour
        elif ground:
            ground = mix(ground, colour._replace(alpha=1.0), colour.alpha)
    return None  # the icon is clipped away there


def _layers(
    items: Iterable[Item], point: Point, matrix: Matrix, opacity: float
) -> Iterator[tuple[Item, Colour | None]]:
    """What covers the point, from the back to the front."""
    for item in items:
        if isinstance(item, Group) and not item.ink:
            inner = geometry.multiply(matrix, item.matrix) if item.matrix else matrix
            if item.clip is None or _covers(item.clip, inner, point):
                yield from _layers(item.items, point, inner, opacity * item.opacity)
        elif isinstance(item, Group | Picture):
            if _covers(geometry.rectangle(geometry.extent_of(item)), matrix, point):
                yield item, None
        elif (
            isinstance(item, Shape)
            and item.fill
            and _covers(item.contour, matrix, point, item.even_odd)
        ):
            colour = _plain(item.fill)
            yield item, colour and colour._replace(alpha=colour.alpha * opacity)


def _plain(fill: Colour | Gradient) -> Colour | None:
    """A gradient counts only if its colours are all much alike."""
    if not isinstance(fill, Gradient):
        return fill
    first = fill.stops[0][1]
    is_even = all(
        contrast_ratio(first, each) < _LEAST_CONTRAST and each.alpha == first.alpha
        for _, each in fill.stops
    )
    return first if is_even else None


def _covers(contour: Contour, matrix: Matrix, point: Point, even_odd: bool = False) -> bool:
    x, y = point
    hull = geometry.moved_box(geometry.hull(contour), matrix)
    if not (0 <= x - hull.x <= hull.width and 0 <= y - hull.y <= hull.height):
        return False
    winding = 0
    for loop in _loops(geometry.moved(contour, matrix)):
        for a, b in pairwise((*loop, loop[0])):
            if (a.imag <= y) != (b.imag <= y):
                crossing = a.real + (y - a.imag) / (b.imag - a.imag) * (b.real - a.real)
                winding += (1 if b.imag > a.imag else -1) * (crossing > x)
    return bool(winding % 2 if even_odd else winding)


def _loops(contour: Contour) -> list[list[complex]]:
    """Each part of a contour as a polygon."""
    loops: list[list[complex]] = []
    for segment in contour:
        numbers = segment[1:]
        points = [complex(x, y) for x, y in zip(numbers[::2], numbers[1::2], strict=True)]
        if segment[0] == "M":
            loops.append([])
        elif segment[0] == "C":
            a, b, c, d = loops[-1][-1], *points
            points = [
                (1 - t) ** 3 * a + 3 * (1 - t) * t * ((1 - t) * b + t * c) + t**3 * d
                for t in _CURVE_STEPS
            ]
        loops[-1] += points
    return loops
