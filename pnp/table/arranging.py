"""Places for what the project gives none."""

import collections
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product

from pnp.table import sizes
from pnp.table.blocks import Part, Room, Thing, put
from pnp.table.packing import Block, column, row, wrapped
from pnp.table.plan import Area, Seat, Spot, turned

MARGIN = 0.5  # kept clear along the table's edge
_HALF_WIDTH, _HALF_DEPTH = sizes.HALF_WIDTH - MARGIN, sizes.HALF_DEPTH - MARGIN
_FEW_PARTS = 12  # more are placed in groups
_SLACK = 1e-6

_Box = tuple[float, float, float, float]  # left, right, near and far


@dataclass(slots=True)
class Unplaced:
    personal: list[list[Part]]  # by seat
    boards: list[Part] = field(default_factory=list)
    cards: list[Part] = field(default_factory=list)
    supply: list[Part] = field(default_factory=list)

    def of(self, kind: str, seat: int) -> list[Part]:
        """The list for a kind of piece."""
        shared = {"board": self.boards, "cards": self.cards}.get(kind, self.supply)
        return self.personal[seat - 1] if seat else shared


def edge_of(seat: Seat) -> Spot:
    """The middle of a player's edge of the table, reading upright for them."""
    turn = seat.hand.turn
    along, _ = turned(seat.hand.x, seat.hand.z, -turn)
    edge = sizes.HALF_WIDTH if turn % 180 else sizes.HALF_DEPTH
    return Spot(*turned(along, -edge, turn), (turn + 180) % 360)


def _reach(on_side: Mapping[float, int]) -> float:
    """How much of the edge each player has."""
    reach = 2 * sizes.HALF_WIDTH / on_side[0] - 2 * MARGIN
    return min(reach, 11.0) if on_side[90] else reach


def on_an_empty_table(parts: Unplaced, seats: Sequence[Seat], gap: float) -> list[Thing] | None:
    """Boards in the centre, and each player's things before them. None if they do not fit."""
    on_side = collections.Counter(seat.hand.turn for seat in seats)
    reach = _reach(on_side)
    personal = [wrapped(own, reach, gap) for own in parts.personal]
    band = max(own.depth + gap if own.things else 0 for own in personal)
    if any(own.width > reach for own in personal):
        return None
    if on_side[90] and band > _HALF_DEPTH - (12.0 if on_side[90] > 1 else reach / 2):
        return None
    width = 2 * (_HALF_WIDTH - band * bool(on_side[90]))
    middle = _middle(parts, width, 2 * (_HALF_DEPTH - band), gap)
    if middle is None:
        return None
    things = list(put(middle, Spot(0, 0)))
    for seat, own in zip(seats, personal, strict=True):
        things += put(own, edge_of(seat).beside(0, MARGIN + own.depth / 2))
    return things


def _middle(parts: Unplaced, width: float, depth: float, gap: float) -> Part | None:
    """The handsomest arrangement of the shared pieces that fits."""
    cards, supply = parts.cards, parts.supply
    boards = wrapped(parts.boards, width, gap)
    choices = []
    if boards.things:  # in the centre, with cards to the left and the rest to the right
        room = (width - boards.width) / 2 - 2 * gap
        for most in (min(room, 7), min(room, 14), room):
            left, right = wrapped(cards, most, gap), wrapped(supply, most, gap)
            wing = max(left.width, right.width)
            spare: list[Part] = [Block(wing - side.width, 0) for side in (left, right)]
            choices.append(row([spare[0], row([left, boards, right], 2 * gap), spare[1]], 0))
        rest = wrapped([*cards, *supply], 2 * room + 2 * gap, gap)
        choices.append(row([rest, boards], 2 * gap))
    else:
        most = width * 0.7
        choices.append(column([wrapped(cards, most, 2 * gap), wrapped(supply, most, gap)], 3 * gap))
    choices.append(column([boards, wrapped([*cards, *supply], width, gap)], gap))
    return next((each for each in choices if each.width <= width and each.depth <= depth), None)


def around(
    rooms: Sequence[Room], parts: Unplaced, seats: Sequence[Seat], gap: float
) -> list[Thing] | None:
    """Each part in the free place nearest to its seat or to the middle. None if one has none."""
    taken = _merged(rooms)
    whole = (-_HALF_WIDTH, _HALF_WIDTH, -_HALF_DEPTH, _HALF_DEPTH)
    reach = _reach(collections.Counter(seat.hand.turn for seat in seats))
    wishes: list[tuple[Part, Spot, _Box]] = [(each, Spot(0, 0), whole) for each in parts.boards]
    for seat, own in zip(seats, parts.personal, strict=True):
        edge, deep = edge_of(seat), _HALF_DEPTH - gap
        strip = _box(Room(edge.beside(0, MARGIN + deep / 2), reach, deep))
        wishes += [(each, edge, strip) for each in _grouped(own, gap)]
    for group in (parts.cards, parts.supply):
        wishes += [(each, Spot(0, 0), whole) for each in _grouped(group, gap)]
    things: list[Thing] = []
    for part, near, within in wishes:
        size = (part.depth, part.width) if near.turn % 180 else (part.width, part.depth)
        if not (found := _free_place(size, near, within, taken, gap)):
            return None
        things += put(part, found)
        taken.append(_box(Room(found, part.width, part.depth)))
    return things


def spare_place(size: tuple[float, float], near: Spot, areas: Sequence[Area]) -> Spot | None:
    """The nearest place that is clear of the areas, and of the labels below them."""
    rooms = (
        Room(area.spot.beside(0, -MARGIN), area.width, area.depth + 2 * MARGIN) for area in areas
    )
    whole = (-_HALF_WIDTH, _HALF_WIDTH, -_HALF_DEPTH, _HALF_DEPTH)
    return _free_place(size, near, whole, [_box(room) for room in rooms], MARGIN / 2)


def _grouped(parts: Sequence[Part], gap: float) -> list[Part]:
    size = math.ceil(len(parts) / _FEW_PARTS)
    groups = (parts[start : start + size] for start in range(0, len(parts), size or 1))
    return [wrapped(group, 14 * gap, gap) for group in groups]


def _box(*rooms: Room) -> _Box:
    xs, zs = zip(*(corner for room in rooms for corner in room.area.corners()), strict=True)
    return min(xs), max(xs), min(zs), max(zs)


def _merged(rooms: Sequence[Room]) -> list[_Box]:
    """One box for each area, so that nothing is put between its slots."""
    by_area = collections.defaultdict(list)
    for room in rooms:
        by_area[room.name, room.seat].append(room)
    return [_box(*own) for own in by_area.values()]


def _free_place(
    size: tuple[float, float], near: Spot, within: _Box, taken: Sequence[_Box], gap: float
) -> Spot | None:
    """The nearest place lines up with `near`, with a bound, or with a side of something else."""
    x, z = size[0] / 2, size[1] / 2
    barred = [(a - x - gap, b + x + gap, c - z - gap, d + z + gap) for a, b, c, d in taken]

    def stops(axis: int, half: float, wish: float) -> list[float]:
        low, high = within[axis] + half, within[axis + 1] - half
        edges = {wish, low, high, *(box[axis + end] for box in barred for end in (0, 1))}
        return sorted(each for each in edges if low - _SLACK <= each <= high + _SLACK)

    places: list[tuple[float, float]] = []
    ahead = stops(2, z, near.z)
    for across in stops(0, x, near.x):
        spans = [box[2:] for box in barred if box[0] + _SLACK < across < box[1] - _SLACK]
        free = (each for each in ahead if not any(a + _SLACK < each < b - _SLACK for a, b in spans))
        places += product([across], free)

    def effort(place: tuple[float, float]) -> tuple[float, float, float]:
        right, far = turned(place[0] - near.x, place[1] - near.z, 180 - near.turn)
        return round(math.hypot(right, far), 2), far, right

    return Spot(*min(places, key=effort), near.turn) if places else None
