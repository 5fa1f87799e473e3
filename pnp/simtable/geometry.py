"""What overlaps on the table, what leaves it, and which labels outgrow their buttons."""

import math
from collections.abc import Sequence
from itertools import combinations

from pnp.simtable import text_metrics
from pnp.simtable.observations import Button, Piece
from pnp.simtable.table import Table
from pnp.table.sizes import SURFACE

Point = tuple[float, float]  # x and z
_SLACK = 1e-3


def footprint(thing: Piece | Button) -> list[Point]:
    """The corners of what a piece or a button covers, anticlockwise."""
    sin, cos = math.sin(math.radians(thing.turn)), math.cos(math.radians(thing.turn))
    half_width, half_depth = abs(thing.width) / 2, abs(thing.depth) / 2
    corners = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    offsets = ((across * half_width, along * half_depth) for across, along in corners)
    return [(thing.x + x * cos + z * sin, thing.z - x * sin + z * cos) for x, z in offsets]


def _edges(polygon: Sequence[Point]) -> list[tuple[Point, Point]]:
    return list(zip(polygon, [*polygon[1:], *polygon[:1]], strict=True))


def _clipped(polygon: Sequence[Point], start: Point, end: Point) -> list[Point]:
    """The part of a convex polygon to the left of a line."""

    def side(point: Point) -> float:
        along_x, along_z = end[0] - start[0], end[1] - start[1]
        return along_x * (point[1] - start[1]) - along_z * (point[0] - start[0])

    kept = []
    for here, there in _edges(polygon):
        near, far = side(here), side(there)
        if near >= 0:
            kept.append(here)
        if near * far < 0:
            share = near / (near - far)
            x, z = (a + (b - a) * share for a, b in zip(here, there, strict=True))
            kept.append((x, z))
    return kept


def shared_area(first: Piece | Button, second: Piece | Button) -> float:
    reach = math.hypot(first.width, first.depth) + math.hypot(second.width, second.depth)
    if 2 * math.hypot(first.x - second.x, first.z - second.z) >= reach:
        return 0.0
    common = footprint(first)
    for start, end in _edges(footprint(second)):
        common = _clipped(common, start, end)
    return abs(sum(a[0] * b[1] - a[1] * b[0] for a, b in _edges(common))) / 2


def on_view(table: Table) -> list[Piece]:
    """The pieces, from the lowest up, but for zones and what a script has put under the table."""
    pieces = (piece for piece in table.pieces() if not piece.is_zone and piece.y > SURFACE - 0.5)
    return sorted(pieces, key=lambda piece: piece.y)


def overlaps(table: Table) -> list[tuple[Piece, Piece, float]]:
    """Each lower and upper piece that overlap, and the share of the smaller that the two have in
    common. Cards in hands are left out."""
    found = []
    for lower, upper in combinations((piece for piece in on_view(table) if not piece.hand), 2):
        if (area := shared_area(lower, upper)) > _SLACK:
            smaller = min(abs(piece.width * piece.depth) for piece in (lower, upper))
            found.append((lower, upper, min(1.0, area / smaller)))
    return found


def off_table(table: Table) -> list[Piece]:
    """The pieces outside hands that reach past the table's usable surface, or whose buttons do."""
    half_width, half_depth = table.half_size

    def sticks_out(thing: Piece | Button) -> bool:
        corners = footprint(thing)
        return any(max(abs(x) - half_width, abs(z) - half_depth) > _SLACK for x, z in corners)

    return [
        piece
        for piece in on_view(table)
        if not piece.hand and (sticks_out(piece) or any(map(sticks_out, piece.buttons)))
    ]


def cramped_labels(table: Table) -> list[Button]:
    """The buttons that are smaller than their labels."""

    def is_cramped(button: Button) -> bool:
        label = text_metrics.without_markup(button.label)
        height = (label.count("\n") + 1) * button.font_size
        width = text_metrics.width_of(label, button.font_size)
        return bool(label) and (width > button.width or height > button.depth + _SLACK)

    buttons = (button for piece in on_view(table) for button in piece.buttons)
    return [button for button in buttons if button.clickable and is_cramped(button)]
