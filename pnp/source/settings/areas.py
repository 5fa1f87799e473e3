"""The `table.areas` section: where things lie. Lengths are in millimetres."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Annotated, Any, Literal

from pnp.errors import suggestion
from pnp.source.cards import Deck
from pnp.source.settings.base import SparseSection, before, limits
from pnp.source.sizes import NAMED_SIZES, parse_size
from pnp.units import MM, parse_length

MAX_AREAS = 200
MAX_SLOTS = 400
FARTHEST = 5000  # from the middle
_YES, _NO = ("yes", "true", "on"), ("no", "false", "off", "none")

Point = tuple[float, float]
Outline = Literal["rounded", "rectangle", "circle", "hexagon", "none"]


def _length(value: Any) -> float:
    text = str(value).strip().replace("\u2212", "-")  # as word processors write a minus
    try:
        length = parse_length(text.removeprefix("-").removeprefix("+"), "mm") / MM
    except ValueError:
        raise ValueError(f"`{text[:40]}` is not a length; write it like 120 or -4.5cm") from None
    if not abs(length) <= FARTHEST:
        raise ValueError(f"`{text[:40]}` is more than {FARTHEST} mm; use a smaller length")
    return round(-length if text.startswith("-") else length, 3)


def _point(value: Any) -> Point:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ValueError("write a point as two lengths in mm, like [-120, 60]")
    return _length(value[0]), _length(value[1])


class Slots(SparseSection):
    """A grid, or a list of points."""

    columns: int = 0
    rows: int = 0
    points: tuple[Point, ...] = ()

    @property
    def count(self) -> int:
        return len(self.points) or self.columns * self.rows


def _slots(value: Any) -> Any:
    if isinstance(value, Slots):
        return value
    if isinstance(value, list):
        slots = Slots(points=tuple(map(_point, value)))
    elif grid := re.fullmatch(r"\s*(\d{1,9})\s*(?:[x×*]\s*(\d{1,9})\s*)?", str(value), re.I):
        slots = Slots(columns=int(grid[1]), rows=int(grid[2] or 1))
    else:
        raise ValueError("write a row like 5, a grid like 3x2, or points like [[0, 0], [40, 25]]")
    if not 1 <= slots.count <= MAX_SLOTS:
        raise ValueError(f"an area has from 1 to {MAX_SLOTS} slots, not {slots.count}")
    return slots


class Size(SparseSection):
    width: float
    depth: float
    is_named: bool = False  # like `poker`, which is the size of one slot


def _size(value: Any) -> Size:
    if isinstance(value, list):
        width, depth = _point(value)
        if min(width, depth) <= 0:
            raise ValueError("both sides must be more than 0")
        return Size(width=width, depth=depth)
    width, depth = (side / MM for side in parse_size(str(value)))
    is_named = re.sub(r"[ _]", "-", str(value).strip().lower()) in NAMED_SIZES
    return Size(width=width, depth=depth, is_named=is_named)


class Held(SparseSection):
    """Some pieces of one deck."""

    deck: str
    where: str = ""
    count: Annotated[int | None, limits(ge=1, le=100_000)] = None


def _held(value: Any) -> Any:
    items = value if isinstance(value, list | tuple) else [value]
    return [{"deck": item} if isinstance(item, str) else item for item in items]


def _word(value: Any, yes: str, no: str) -> Any:
    word = value.strip().lower() if isinstance(value, str) else value
    return yes if word in _YES else no if word in _NO else word


_yes_or_no = partial(_word, yes="yes", no="no")


class AreaSettings(SparseSection):
    at: Annotated[Point | None, before(_point)] = None
    turn: Annotated[float, limits(ge=-360, le=360)] = 0
    on: str = ""
    holds: Annotated[tuple[Held, ...], limits(max_length=MAX_SLOTS), before(_held)] = ()
    face: Annotated[Literal["up", "down"] | None, before(_yes_or_no)] = None
    shuffle: bool = True
    slots: Annotated[Slots | None, before(_slots)] = None
    size: Annotated[Size | None, before(_size)] = None
    outline: Annotated[Outline | None, before(partial(_word, yes="rounded", no="none"))] = None
    bag: Annotated[Literal["yes", "no", "endless"] | None, before(_yes_or_no)] = None
    counter: Annotated[int | None, limits(ge=-1_000_000, le=1_000_000)] = None
    each_player: bool = False
    label: Annotated[str, limits(max_length=100)] = ""

    def check(self) -> None:
        if self.slots and self.is_bag:
            raise ValueError("a bag has no slots; remove `slots` or `bag`")
        if self.bag == "endless" and not self.holds:
            raise ValueError("an endless bag needs something to give; add `holds`")

    @property
    def is_bag(self) -> bool:
        return self.bag in ("yes", "endless")


Mistake = tuple[tuple[str | int, ...], str]  # the address within an area, and the message


def area_mistakes(
    areas: Mapping[str, AreaSettings], decks: Sequence[Deck], extras: Sequence[str]
) -> Iterator[tuple[str, tuple[str | int, ...], str]]:
    """By area, what disagrees with the decks. `extras` are what else an area may hold."""
    by_id = {deck.id: deck for deck in decks}
    boards = [deck for deck in decks if deck.kind == "board"]
    bases = [*(d.id for d in boards), *(card.key for d in boards for card in d.cards), *areas]
    unplaced = [extra for extra in extras if extra not in by_id]
    for name, area in areas.items():
        for address, message in _holding_mistakes(area, by_id, extras, unplaced):
            yield name, address, message
        if area.on and area.on not in bases:
            listed = f"the boards are {', '.join(d.id for d in boards)}"
            fix = listed if boards else "add a deck with `kind: board`, or remove `on`"
            hint = suggestion(area.on, bases) or f"; {fix}"
            yield name, ("on",), f"there is no board `{area.on}`{hint}"


def _holding_mistakes(
    area: AreaSettings, decks: Mapping[str, Deck], extras: Sequence[str], unplaced: list[str]
) -> Iterator[Mistake]:
    for number, held in enumerate(area.holds):
        address, deck = ("holds", number), decks.get(held.deck)
        if deck and deck.kind == "board" and area.is_bag:
            yield address, f"`{deck.id}` is a board, which cannot go in a bag; remove `bag`"
        elif deck and deck.kind == "surface":
            yield address, f"`{deck.id}` is the table's surface, which lies under every area"
        elif deck and held.where and deck.kind == "dice":
            yield address, f"the rows of `{deck.id}` are the faces of one die; remove `where`"
        elif deck and held.count and area.bag == "endless":
            yield address, "an endless bag never runs out; remove `count`"
        elif not deck and held.deck not in extras:
            names = [*decks, *extras]
            hint = suggestion(held.deck, names) or f"; an area may hold {', '.join(names)}"
            yield address, f"there is no deck `{held.deck}`{hint}"
        elif not deck and held.deck not in unplaced:
            yield address, f"another area holds the {held.deck}; keep one"
        elif not deck:
            unplaced.remove(held.deck)
            if held.where or held.count or area.slots or area.is_bag or area.each_player:
                keys = "`where`, `count`, `slots`, `bag` or `each-player`"
                yield address, f"an area that holds the {held.deck} cannot have {keys}"
    counted = sum(held.count or 0 for held in area.holds)
    is_mixed = len({held.deck for held in area.holds}) > 1
    if area.slots and is_mixed and counted > area.slots.count != len(area.holds):
        message = f"{counted} pieces of different decks do not fit {area.slots.count} slots"
        yield ("slots",), f"{message}; add slots, or lower a `count`"
