"""Carries what touches the cut on past it, so that a stray cut shows no white."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from pnp.drawing import geometry
from pnp.drawing.geometry import Radii
from pnp.drawing.items import BLEED, Box, Group, Item, Matrix, Shape

_TOUCHING = 0.15  # points; rounding in a designer's sums must not lose the bleed
_OVERLAP = 0.3  # points by which a mirrored strip lies under its picture, to leave no seam


class Edges(NamedTuple):
    """The cut and the end of the bleed, in the coordinates now in use."""

    cut: Box
    limit: Box

    @classmethod
    def of(cls, cut: Box) -> "Edges":
        return cls(cut, geometry.inset(cut, -BLEED, -BLEED, -BLEED, -BLEED))

    def inside(self, matrix: Matrix) -> "Edges | None":
        """The edges as content moved by `matrix` meets them; None if they lie at a slant."""
        a, b, c, d, e, f = matrix
        scale = a * d - b * c
        if not scale or ((a or d) and (b or c)):
            return None
        turn = (d / scale, -b / scale, -c / scale, a / scale, 0, 0)
        back = geometry.multiply(turn, geometry.translation(-e, -f))
        return Edges(*(geometry.moved_box(box, back) for box in self))

    def is_whole(self, box: Box) -> bool:
        return all(abs(a - b) <= _TOUCHING for a, b in zip(box, self.cut, strict=True))


def reach(box: Box, edges: Edges | None, radii: Radii = (0, 0, 0, 0)) -> Box:
    """`box`, with each square-cornered side that meets the cut moved to the end of the bleed."""
    if edges is None or not box.width or not box.height:
        return box
    growth = []
    for side, (own, cut, limit) in enumerate(zip(*map(_outward, (box, *edges)), strict=True)):
        meets = cut - _TOUCHING <= own < limit and not radii[side] and not radii[(side + 1) % 4]
        growth.append(own - limit if meets else 0.0)
    return geometry.inset(box, *growth) if any(growth) else box


def _outward(box: Box) -> tuple[float, ...]:
    """Top, right, bottom and left, each growing away from the middle."""
    return -box.y, box.x + box.width, box.y + box.height, -box.x


def mirrored(item: Item, box: Box, outer: Box) -> Iterator[Item]:
    """Reflections of what fills `box`, which fill `outer` when drawn behind it."""
    for (across, left, right), (down, top, bottom) in product(
        _bands(box.x, box.width, outer.x, outer.width),
        _bands(box.y, box.height, outer.y, outer.height),
    ):
        if across is None and down is None:
            continue
        flips = (1 if across is None else -1, 1 if down is None else -1)
        matrix = geometry.about((across or 0, down or 0), 0, *flips)
        source = geometry.moved_box(Box(left, top, right - left, bottom - top), matrix)
        if items := tuple(_touching([item], source, geometry.IDENTITY)):
            yield Group(items, matrix, geometry.rectangle(source))


def _bands(
    start: float, size: float, outer_start: float, outer_size: float
) -> Iterator[tuple[float | None, float, float]]:
    """Along one axis: the line to reflect in, if any, and the two ends of each band."""
    end, outer_end = start + size, outer_start + outer_size
    yield None, start, end
    if outer_start < start - 1e-6:
        yield start + _OVERLAP, outer_start, start + _OVERLAP
    if outer_end > end + 1e-6:
        yield end - _OVERLAP, end - _OVERLAP, outer_end


def _touching(items: Iterable[Item], region: Box, matrix: Matrix) -> Iterator[Item]:
    """Leaves out the shapes that lie clear of a region, which is most of a drawing."""
    for item in items:
        if isinstance(item, Group):
            inner = geometry.multiply(matrix, item.matrix) if item.matrix else matrix
            if kept := tuple(_touching(item.items, region, inner)):
                yield replace(item, items=kept)
        elif isinstance(item, Shape):
            slack = -2 * item.stroke.width if item.stroke else 0.0
            extent = geometry.inset(geometry.hull(item.contour), slack, slack, slack, slack)
            if geometry.overlap(geometry.moved_box(extent, matrix), region):
                yield item
        else:
            yield item
