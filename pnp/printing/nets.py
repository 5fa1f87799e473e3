"""Pieces that are printed flat and then folded: standees and dice."""

from dataclasses import dataclass
from typing import NamedTuple

from pnp.drawing.geometry import Point, polyline, rectangle
from pnp.drawing.items import Box, Contour
from pnp.render.pdf import Turn
from pnp.source.model import Card, Deck
from pnp.units import MM

Fold = tuple[Point, Point]

_FOOT = (8 * MM, 20 * MM)  # the least and the most that a standee's flap is long
_DIE_GAP = 1 * MM  # round a die's net, so that scissors pass between two
# The column and row of each side. As on any die, the first is opposite the sixth.
_CROSS = ((1, 0), (1, 1), (0, 1), (2, 1), (1, 3), (1, 2))


class Panel(NamedTuple):
    card: Card
    box: Box
    turn: Turn = 0


@dataclass(frozen=True, slots=True)
class Net:
    width: float
    height: float
    panels: tuple[Panel, ...]
    outline: Contour
    folds: tuple[Fold, ...]
    flaps: tuple[Contour, ...]  # the parts that take glue


def standee_net(deck: Deck, card: Card) -> Net:
    """A strip with both sides head to head, and a flap under each."""
    width, height = deck.width, deck.height
    foot = min(max(0.35 * height, _FOOT[0]), _FOOT[1])
    length = 2 * (height + foot)
    panels = (
        Panel(card, Box(0, foot + height, width, height)),
        Panel(deck.back_of(card) or card, Box(0, foot, width, height), 180),
    )
    folds = tuple(((0.0, y), (width, y)) for y in (foot, foot + height, length - foot))
    flaps = tuple(rectangle(Box(0, y, width, foot)) for y in (0, length - foot))
    return Net(width, length, panels, rectangle(Box(0, 0, width, length)), folds, flaps)


def die_net(deck: Deck) -> Net:
    """A cross of six sides, with a flap for each of the seven edges that are glued."""
    side = deck.width
    depth = min(0.3 * side, 8 * MM)

    def at(column: float, row: float) -> Point:
        return _DIE_GAP + depth + column * side, _DIE_GAP + row * side

    # Clockwise. A corner is followed by a flap if the edge that starts there has one.
    corners = (
        *((1, 0, False), (2, 0, False), (2, 1, True), (3, 1, True), (3, 2, True), (2, 2, False)),
        *((2, 4, True), (1, 4, False), (1, 2, True), (0, 2, True), (0, 1, True), (1, 1, False)),
    )
    points: list[Point] = []
    flaps, folds = [], [(at(1, row), at(2, row)) for row in (1, 2, 3)]
    folds += [(at(column, 1), at(column, 2)) for column in (1, 2)]
    for (*here, has_flap), (*there, _) in zip(corners, (*corners[1:], corners[0]), strict=True):
        start, end = at(*here), at(*there)
        points.append(start)
        if has_flap:
            tip = flap_tip(start, end, depth, depth)
            points += tip
            flaps.append(polyline((start, *tip, end), closed=True))
            folds.append((start, end))
    panels = tuple(
        Panel(face, Box(*at(*cell), side, side))
        for face, cell in zip(deck.sides, _CROSS, strict=True)
    )
    width, height = 3 * side + 2 * (depth + _DIE_GAP), 4 * side + depth + 2 * _DIE_GAP
    return Net(width, height, panels, polyline(points, closed=True), tuple(folds), tuple(flaps))


def flap_tip(start: Point, end: Point, depth: float, taper: float) -> tuple[Point, Point]:
    """The outer corners of a flap on an edge of a clockwise outline."""
    length = abs(end[0] - start[0]) + abs(end[1] - start[1])
    x, y = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    return (
        (start[0] + x * taper + y * depth, start[1] + y * taper - x * depth),
        (end[0] - x * taper + y * depth, end[1] - y * taper - x * depth),
    )
