"""What can be seen on the simulated table. Positions are TTS's: x to the right, z away."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

SPECTATOR = "Grey"
GAME_MASTER = "Black"
ZONE_TYPES = frozenset({"Hand", "Scripting", "Fog", "FogOfWar", "Layout", "Randomize"})


def rgb_of(colour: Mapping[str, float]) -> tuple[int, ...]:
    """A save's colour, with parts from 0 to 255."""
    return tuple(round(255 * min(1, max(0, colour.get(part, 1)))) for part in "rgb")


class Fault(NamedTuple):
    """A Lua error that reached TTS, or a misuse of its API or UI."""

    message: str
    script: str  # "Global", "object <guid>" or "the XML UI"
    line: int | None

    def __str__(self) -> str:
        return f"{self.script}{f', line {self.line}' if self.line else ''}: {self.message}"


class Button(NamedTuple):
    """A button on an object, measured in the table's units."""

    index: int  # type: ignore[assignment]  # TTS's word; it hides tuple.index
    label: str
    tooltip: str
    function: str
    colour: str
    font_colour: str
    x: float
    y: float
    z: float
    turn: float
    width: float
    depth: float
    font_size: float
    faces_up: bool

    @property
    def clickable(self) -> bool:
        return self.faces_up and self.width > 0 and self.depth > 0


class Piece(NamedTuple):
    """An object on the table, zones included."""

    guid: str
    kind: str  # its Name in a save
    type: str  # "Card", "Deck", "Tile", "Dice", "Bag", "Hand", ...
    notes: str  # GMNotes
    name: str
    description: str
    memo: str
    x: float
    y: float
    z: float
    turn: float  # rotY
    width: float
    depth: float
    scale_x: float
    scale_z: float
    face_down: bool
    locked: bool
    interactable: bool
    moving: bool
    tooltip: bool
    hide_when_face_down: bool
    tags: tuple[str, ...]
    hidden_from: frozenset[str]
    invisible_to: frozenset[str]
    contents: tuple[str, ...]  # the GMNotes of what it holds, from the top down
    content_names: tuple[str, ...]
    highlight: str | None  # "#rrggbbaa"
    held_by: str | None
    hand: str | None  # whose hand it is in; for a zone, whose it is
    value: int | str | None  # of a die or a counter; a die's faces may have names
    buttons: tuple[Button, ...]
    text: str = ""  # of words on the table

    @property
    def is_zone(self) -> bool:
        return self.type in ZONE_TYPES


class Line(NamedTuple):
    """A line that is drawn on the table."""

    points: tuple[tuple[float, float], ...]  # x and z; a loop ends where it began
    y: float
    colour: tuple[int, ...]
    width: float


class Control(NamedTuple):
    """An element of the screen UI that a person can use. One without an id gets "#<number>"."""

    id: str
    tag: str
    text: str
    is_on: bool
    options: tuple[str, ...]


class Screen(NamedTuple):
    """The screen UI as one person has it."""

    controls: list[Control]
    texts: dict[str, str]  # by id
    tooltips: tuple[str, ...]


class Message(NamedTuple):
    text: str
    to: str | None  # None is everyone


class Tab(NamedTuple):
    title: str
    body: str
    colour: str


class Sighting(NamedTuple):
    """A face that someone can get to see, and the piece on the table that gives it away."""

    guid: str
    notes: str
    how: Literal["face", "peek", "search"]


@dataclass(frozen=True, slots=True)
class Knowledge:
    """All that one person can learn without changing the table."""

    sightings: tuple[Sighting, ...]
    texts: tuple[str, ...]  # tooltips, labels, the screen UI, chat and the notebook

    @property
    def faces(self) -> frozenset[str]:
        return frozenset(face.notes for face in self.sightings)
