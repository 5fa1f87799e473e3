"""A state is one flat list, so a copy is cheap. Nothing inside it is ever changed in place.

After the entries named here come the declared values, the zones and the cards. A zone is the
index of its list of cards, and `card + WHERE` is the index of that card's zone. Both are 0 for
none, so entry 0 is an empty list, and the entries from WHERE on describe no card."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pnp.errors import Place, Problem
from pnp.rules.language.faults import RulesFault

State = list[Any]
Frame = tuple[Any, ...]  # a label, the caller's frame, and the values needed from there on

ROWS = 1  # by card, its cells
GAME = 2
SETUP = 3
EVERYONE = 4
PLAYERS = 5  # those still in
MOVER = 6
FRAME = 7  # where the open choice is worked out
OFFERS = 8  # by legal move, the frame that it leads to
LOG = 9  # of the last move: pairs of a reader (0 for all) and a message
RANDOM = 10  # the generator's state; 0 without a seed
USED = 11  # by key of the record, how often it has been drawn on
POOLS = 12  # the last pool's number
TOGETHER = 13  # in a step made at once: the state before it, its moves, and who acts alone
ACTORS = 14
ENDING = 15  # the winners and the scores
DETAIL = 16  # while a choice is put into words, what has been noted of it
STEPS = 17
DEPTH = 18
SPY = 19  # while a `let` is watched, the secrets that it has read
BY_HAND = 20  # the sentence that the mover is doing by hand
RECORD = 21
WRITTEN = 22  # while a record is made, the chance that it can list

WHERE = 23
KNOWN = 24  # a bit for each player who knows the card; bit 0 is a spectator's
POOL = 25  # cards that someone may confuse with each other share a pool
SHOWN = 26
SIDE = 27
MARKS = 28  # the first value that is declared for each card

ALL = 2047
ID, NAME, KEY, DECK, LABEL = 1, 2, 3, 4, 5  # a row's first cells, counted from 1 as in Lua


@dataclass(frozen=True, slots=True)
class Zone:
    at: int
    key: str
    name: str = ""
    label: str = ""
    owner: int = 0
    sight: int = 0
    loose: bool = False  # like a hand: who does not see it cannot tell its cards apart
    sides: bool = False
    showing: int = 0  # the routine that says which of its cards all see
    slots: list[int] = field(default_factory=list)
    parent: int = 0
    number: int = 0
    row: int = 0
    column: int = 0
    neighbours: list[int] = field(default_factory=list)


@dataclass(slots=True)
class Setup:
    """What is fixed when a game starts."""

    blank: State  # before any card is placed
    cards: list[int]
    first_copy: dict[int, int]
    brought: list[list[Any]]  # each player's deck, sorted
    names: list[str]


class Game:
    """A program's data and its generated functions."""

    def __init__(self, data: dict[str, Any], file: Path) -> None:
        self.data, self.file = data, file
        self.zones = {0: Zone(0, "")} | {each["at"]: Zone(**each) for each in data["zones"]}
        self.zone_at = {zone.key: at for at, zone in self.zones.items() if zone.key}
        self.owned = [
            [z.at for z in self.zones.values() if z.owner == player > 0 and not z.parent]
            for player in range(data["players"][1] + 1)
        ]
        self.showing = [zone for zone in self.zones.values() if zone.showing and not zone.slots]
        self.functions: dict[int, Any] = {}  # by a routine's number
        self.blocks: dict[int, Any] = {}  # by label
        self.setups: dict[Any, Setup] = {}
        self.read_cards: dict[str, list[tuple[Any, list[Any]]]] = {}  # by id: as spelt, and read


def fault(s: State, line: int, message: str) -> RulesFault:
    return RulesFault(Problem(message, Place(s[GAME].file, line)))


def call(s: State, routine: int, *arguments: Any) -> Any:
    """What a routine that changes nothing gives."""
    s[STEPS] = s[DEPTH] = 0
    return s[GAME].functions[routine](s, *arguments)


def resume(s: State, frame: Frame | None) -> State:
    """Play on to the next choice, or to the end."""
    blocks = s[GAME].blocks
    s[STEPS] = s[DEPTH] = 0
    while frame:
        frame = blocks[frame[0]](s, frame)
    return s
