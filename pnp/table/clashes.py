"""Warnings of areas that overlap, or that leave the table or their board."""

import collections
import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, product

from pnp.errors import Problem
from pnp.source.model import Project
from pnp.table import sizes
from pnp.table.blocks import Room
from pnp.table.plan import Area, Seat, turned

MOST_WARNINGS = 20
_SLACK = 0.05  # table units, about 1.5 mm

AreaKey = tuple[str, int]  # its name and seat
Bounds = tuple[float, float, float, float]  # the least and the greatest x, and then z


def clashes(
    project: Project,
    rooms: Sequence[Room],
    boards: Mapping[AreaKey, tuple[Area, AreaKey]],
    seats: Sequence[Seat],
) -> list[Problem]:
    """`boards` has, for each area with `on`, its board and the area that holds the board."""
    taken: dict[AreaKey, list[Area]] = collections.defaultdict(list)
    for room in rooms:
        taken[room.name, room.seat].append(room.area)

    def title(key: AreaKey) -> str:
        return f"{seats[key[1] - 1].colour}'s `{key[0]}`" if key[1] else f"`{key[0]}`"

    def is_on(key: AreaKey, other: AreaKey) -> bool:
        return key in boards and (boards[key][1] == other or is_on(boards[key][1], other))

    found: dict[tuple[str, ...], str] = {}  # by the names, so that seats are not told of twice
    for key, own in taken.items():
        for kind, fault in _strays(own, boards[key][0] if key in boards else None):
            found.setdefault((key[0], "", kind), f"the area {title(key)} {fault}")
    bounds = {key: _bounds(own) for key, own in taken.items()}
    for first, second in combinations(taken, 2):
        if _are_apart(bounds[first], bounds[second]):
            continue
        names = (second[0], first[0])
        if names in found or names[::-1] in found or is_on(first, second) or is_on(second, first):
            continue
        depth = max(_overlap(one, other) for one, other in product(taken[first], taken[second]))
        if depth > _SLACK:
            found[names] = (
                f"the areas {title(first)} and {title(second)} overlap by {_mm(depth)} mm; "
                f"move one of them{_or_on(project, first[0], second[0])}"
            )
    return [
        Problem(message, project.document.place("table", "areas", names[0]), "warning")
        for names, message in list(found.items())[:MOST_WARNINGS]
    ]


def _mm(units: float) -> int:
    return math.ceil(units / sizes.UNITS_PER_MM - 1e-3)


def _or_on(project: Project, *names: str) -> str:
    for name in names:
        area = project.table.areas.get(name)
        decks = (project.deck(held.deck) for held in (area.holds if area else ()))
        if any(deck and deck.kind == "board" for deck in decks):
            return f", or give the other `on: {name}` if it lies on that board"
    return ""


def _strays(own: Sequence[Area], board: Area | None) -> Iterator[tuple[str, str]]:
    corners = [corner for each in own for corner in each.corners()]
    past = max(max(abs(x) - sizes.HALF_WIDTH, abs(z) - sizes.HALF_DEPTH) for x, z in corners)
    if past > _SLACK:
        right, far = (
            int(half / sizes.UNITS_PER_MM) for half in (sizes.HALF_WIDTH, sizes.HALF_DEPTH)
        )
        yield (
            "table",
            f"reaches {_mm(past)} mm past the edge of the table, which runs from "
            f"[-{right}, -{far}] to [{right}, {far}]; move it in",
        )
    if board and not all(board.holds(each.x, each.z) for each in own):
        yield (
            "board",
            f"is not all on the board `{board.name}`; "
            "measure from the board's middle, with x to the right and y away from you",
        )


def _bounds(own: Sequence[Area]) -> Bounds:
    xs, zs = zip(*(corner for each in own for corner in each.corners()), strict=True)
    return min(xs), max(xs), min(zs), max(zs)


def _are_apart(one: Bounds, other: Bounds) -> bool:
    return one[1] <= other[0] or other[1] <= one[0] or one[3] <= other[2] or other[3] <= one[2]


def _overlap(first: Area, second: Area) -> float:
    """How far one rectangle must move to be clear of the other; not above 0 if it is."""
    reach = (math.hypot(first.width, first.depth) + math.hypot(second.width, second.depth)) / 2
    if math.hypot(first.x - second.x, first.z - second.z) >= reach:
        return 0.0
    depths: list[float] = []
    for own, other in ((first, second), (second, first)):
        seen = [turned(x - own.x, z - own.z, 180 - own.turn) for x, z in other.corners()]
        for axis, side in zip(zip(*seen, strict=True), (own.width, own.depth), strict=True):
            depths.append(min(side / 2 - min(axis), max(axis) + side / 2))
    return min(depths)
