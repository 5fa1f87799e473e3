"""Where things lie when the save is loaded. Positions are TTS's: x to the right, z away."""

from dataclasses import dataclass

from pnp.errors import Problem
from pnp.source.model import Deck


@dataclass(frozen=True, slots=True)
class Spot:
    x: float
    z: float
    turn: float = 180.0  # rotY; 180 reads upright from the near side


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
    snap_points: tuple[Spot, ...] = ()
    rulebook: Spot | None = None
    props: tuple[Deck, ...] = ()  # drawn for the table only, such as a mat; piles may name them
    problems: tuple[Problem, ...] = ()  # warnings about the arrangement
