"""Where things lie when the save is loaded. Positions are TTS's: x to the right, z away."""

import math
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from pnp.errors import Problem
from pnp.source.cards import Deck

MAT_MM_PER_UNIT = 5.0  # of a mat's layout: sharp enough on the table, and quick to draw


def turned(right: float, ahead: float, turn: float) -> tuple[float, float]:
    """The x and z of a point as seen by someone who looks along rotY `turn`."""
    sine, cosine = math.sin(math.radians(turn)), math.cos(math.radians(turn))
    return round(right * cosine + ahead * sine, 3), round(ahead * cosine - right * sine, 3)


def every_copy(deck: Deck) -> tuple[str, ...]:
    """An id for each object that a deck puts on the table."""
    return tuple(card.id for card in deck.pieces for _ in range(card.copies))


@dataclass(frozen=True, slots=True)
class Spot:
    x: float
    z: float
    turn: float = 180.0  # rotY; 180 reads upright from the near side

    def beside(self, right: float, ahead: float, turn: float = 180.0) -> "Spot":
        """Another spot, measured as someone sees it for whom this one reads upright."""
        x, z = turned(right, ahead, self.turn - 180)
        return Spot(round(self.x + x, 3), round(self.z + z, 3), (self.turn + turn - 180) % 360)


@dataclass(frozen=True, slots=True)
class Area:
    """A rectangle of the table, by its centre. Its width and depth turn with it."""

    x: float
    z: float
    width: float
    depth: float
    turn: float = 180.0
    name: str = ""
    seat: int = 0  # from 1, or 0 for a shared area
    slots: tuple[Spot, ...] = ()  # in reading order
    columns: int = 0  # of a grid of slots
    label: str = ""
    outline: str = ""
    scale: float = 1.0  # of the pieces on this table
    on: str = ""  # the Card.key of the board under it
    slot_size: tuple[float, float] = (0.0, 0.0)

    @property
    def spot(self) -> Spot:
        return Spot(self.x, self.z, self.turn)

    def holds(self, x: float, z: float) -> bool:
        right, ahead = turned(x - self.x, z - self.z, 180 - self.turn)
        return abs(right) <= self.width / 2 and abs(ahead) <= self.depth / 2

    def corners(self) -> list[tuple[float, float]]:
        signs = (-1, -1), (1, -1), (1, 1), (-1, 1)
        spots = (self.spot.beside(x * self.width / 2, z * self.depth / 2) for x, z in signs)
        return [(spot.x, spot.z) for spot in spots]

    def somewhere(self, chance: Random) -> tuple[float, float]:
        """The x and z of a random point in it."""
        right, ahead = chance.uniform(-0.5, 0.5), chance.uniform(-0.5, 0.5)
        spot = self.spot.beside(right * self.width, ahead * self.depth)
        return spot.x, spot.z

    def for_lua(self) -> dict[str, Any]:
        box = {name: round(getattr(self, name), 3) for name in ("x", "z", "width", "depth")}
        if not self.name:
            return box
        return box | {
            "name": self.name,
            "seat": self.seat,
            "turn": self.turn,
            "size": round(self.scale, 4),
            "columns": self.columns,
            "slots": [{"x": slot.x, "z": slot.z} for slot in self.slots],
        }

    def on_mat(self, mat: "Area") -> dict[str, float]:
        """As a layout's box, in millimetres."""
        box = {
            "x": self.x - mat.x + mat.width / 2,
            "y": mat.z - self.z + mat.depth / 2,
            "width": self.width,
            "height": self.depth,
        }
        return {name: round(value * MAT_MM_PER_UNIT, 2) for name, value in box.items()}


class Draw(NamedTuple):
    """How the set-up button fills a pile or a bag: at random, from the pieces that are left."""

    pool: tuple[str, ...]  # the Card.keys that may be drawn
    count: int | None  # type: ignore[assignment]  # None takes them all
    is_late: bool = False  # it waits until the areas that state a count have drawn


@dataclass(frozen=True, slots=True)
class Pile:
    """Pieces of one deck in one place: a TTS deck, a lone card, a bag of tokens or a board."""

    deck: str
    spot: Spot
    cards: tuple[str, ...] | None = None  # an id per copy, top first; None is the whole deck
    name: str = ""
    face_up: bool = False
    locked: bool = False
    scale: float = 1.0  # of its usual size on the table
    tooltips: bool = True  # False leaves the pieces nameless, for cards that must stay secret
    area: str = ""
    seat: int = 0
    shuffled: bool = False  # by the set-up button
    draws: tuple[Draw, ...] = ()  # without any, the button puts the same pieces back


@dataclass(frozen=True, slots=True)
class Bag:
    """The bag of an area. It may be empty, or hold pieces of several decks."""

    spot: Spot
    keys: tuple[str, ...]  # a Card.key per copy, first out first
    name: str
    area: str
    seat: int = 0
    is_endless: bool = False
    face_up: bool = True
    scale: float = 1.0
    shuffled: bool = True
    draws: tuple[Draw, ...] = ()


@dataclass(frozen=True, slots=True)
class Counter:
    spot: Spot
    value: int
    name: str
    area: str
    seat: int = 0
    scale: float = 1.0


@dataclass(frozen=True, slots=True)
class Label:
    spot: Spot
    text: str
    size: float  # of its type
    seat: int = 0


@dataclass(frozen=True, slots=True)
class Die:
    spot: Spot
    sides: int = 6
    colour: str = "#ffffff"
    role: str = ""  # scripts find it by this


@dataclass(frozen=True, slots=True)
class Seat:
    colour: str
    hand: Spot


@dataclass(frozen=True, slots=True)
class TablePlan:
    piles: tuple[Pile, ...]
    seats: tuple[Seat, ...]
    dice: tuple[Die, ...] = ()
    snap_points: tuple[Spot, ...] = ()  # but for the slots of areas
    rulebook: Spot | None = None
    props: tuple[Deck, ...] = ()  # drawn for the table only, such as a mat; piles may name them
    problems: tuple[Problem, ...] = ()  # warnings about the arrangement
    areas: tuple[Area, ...] = ()
    bags: tuple[Bag, ...] = ()
    counters: tuple[Counter, ...] = ()
    labels: tuple[Label, ...] = ()
    empty_piles: tuple[Pile, ...] = ()  # which only the set-up button may fill

    def area(self, name: str, seat: int = 0) -> Area | None:
        return next((each for each in self.areas if (each.name, each.seat) == (name, seat)), None)

    def notes_of(self, thing: Bag | Counter) -> str:
        """The GMNotes by which scripts find it."""
        notes = f"{'bag' if isinstance(thing, Bag) else 'counter'}:{thing.area}"
        return f"{notes}:{self.seats[thing.seat - 1].colour}" if thing.seat else notes
