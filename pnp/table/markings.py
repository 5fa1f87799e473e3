"""What marks out the table in a save: snap points, and the outlines of areas."""

import math
from collections.abc import Iterator, Sequence

from pnp.source.model import Deck
from pnp.table import sizes
from pnp.table.objects import ink_of, tint
from pnp.table.plan import Area, Pile, Spot, TablePlan, turned
from pnp.table.reading import State

_LINE_WIDTH = 0.06
_LINE_LIFT = 0.005
_CORNER = 0.22


class Ground:
    """The height at which things rest: on a board if there is one, or else on the table."""

    def __init__(self, decks: Sequence[Deck], plan: TablePlan) -> None:
        boards = {deck.id: deck for deck in decks if deck.kind == "board"}
        self._boards = [
            (pile, Area(at.x, at.z, *sizes.footprint(boards[pile.deck], pile.scale), at.turn))
            for pile in plan.piles
            if pile.deck in boards
            for at in [pile.spot]
        ]

    def boards_at(self, spot: Spot, before: Pile | None = None) -> list[Pile]:
        """From the lowest up. A board lies on those that come before it in the plan."""
        found = []
        for pile, extent in self._boards:
            if pile is before:
                break
            if extent.holds(spot.x, spot.z):
                found.append(pile)
        return found

    def at(self, spot: Spot, before: Pile | None = None) -> float:
        return sizes.SURFACE + sizes.TILE_THICKNESS * len(self.boards_at(spot, before))


def add_snap_points(plan: TablePlan, ground: Ground, states: Sequence[State]) -> list[State]:
    """The table's own snap points. Those of an area on a board are added to that board, among
    the `states` of the plan's piles, so that they move with it."""
    state_of = {id(pile): state for pile, state in zip(plan.piles, states, strict=True)}
    loose = [_snap_point(spot, ground.at(spot)) for spot in plan.snap_points]
    for area in plan.areas:
        for slot in area.slots:
            if not area.on or not (boards := ground.boards_at(slot)):
                loose.append(_snap_point(slot, ground.at(slot)))
                continue
            board = state_of[id(boards[0] if len(boards) == 1 else _named(boards, area.on))]
            at = board["Transform"]
            x, z = turned(slot.x - at["posX"], slot.z - at["posZ"], -at["rotY"])
            side = -1 if at["rotZ"] else 1
            own = Spot(
                side * x / at["scaleX"], z / at["scaleZ"], side * (slot.turn - at["rotY"]) % 360
            )
            point = _snap_point(own, sizes.TILE_THICKNESS * (side > 0))
            board.setdefault("AttachedSnapPoints", []).append(point)
    return loose


def _named(boards: Sequence[Pile], key: str) -> Pile:
    return next((each for each in boards if key.startswith(f"{each.deck}/")), boards[-1])


def _vector(x: float, y: float, z: float) -> State:
    return {"x": round(float(x), 4), "y": round(float(y), 4), "z": round(float(z), 4)}


def _snap_point(spot: Spot, height: float) -> State:
    return {"Position": _vector(spot.x, height, spot.z), "Rotation": _vector(0, spot.turn, 0)}


def outlines(plan: TablePlan, ground: Ground) -> Iterator[State]:
    """A line round each slot, or round an area that has none."""
    for area in (each for each in plan.areas if each.outline):
        size = area.slot_size if area.slots else (area.width, area.depth)
        for slot in area.slots or [area.spot]:
            centre = Spot(slot.x, slot.z, area.turn)
            spots = [centre.beside(*point) for point in _contour(area.outline, *size)]
            height = min(map(ground.at, spots)) + _LINE_LIFT
            yield {
                "points3": [_vector(spot.x, height, spot.z) for spot in spots],
                "color": tint(ink_of(plan.seats[area.seat - 1].colour if area.seat else "")),
                "thickness": round(_LINE_WIDTH * area.scale, 4),
                "rotation": _vector(0, 0, 0),
                "loop": True,
                "square": area.outline == "rectangle",
            }


def _contour(outline: str, width: float, depth: float) -> list[tuple[float, float]]:
    x, z = width / 2, depth / 2
    if outline == "hexagon":
        return [(x, 0), (x / 2, z), (-x / 2, z), (-x, 0), (-x / 2, -z), (x / 2, -z)]
    if outline == "circle":
        angles = [math.tau * step / 32 for step in range(32)]
        return [(x * math.cos(angle), z * math.sin(angle)) for angle in angles]
    corners = (1, 1), (-1, 1), (-1, -1), (1, -1)
    if outline == "rectangle":
        return [(right * x, far * z) for right, far in corners]
    radius = min(_CORNER, x / 2, z / 2)
    return [
        (
            right * (x - radius) + radius * math.cos(angle),
            far * (z - radius) + radius * math.sin(angle),
        )
        for quarter, (right, far) in enumerate(corners)
        for angle in (math.radians(90 * quarter + 30 * step) for step in range(4))
    ]
