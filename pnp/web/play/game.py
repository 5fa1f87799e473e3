"""What a game with rules and a table without them have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, Literal

from pnp.simtable import observations
from pnp.simtable.switches import BEHAVIOURS, DELAYS
from pnp.simtable.table import Table
from pnp.table.reading import State
from pnp.web.play.edition import Edition
from pnp.web.play.looks import Looks
from pnp.web.play.messages import Message, Refusal
from pnp.web.play.pictures import Pictures
from pnp.web.play.sight import Camera, Eyes, Sight

Chance = Callable[[], float]
Stage = Literal["set-up", "playing", "over"]
Data = dict[str, Any]  # JSON

STEP_SECONDS = 0.1
LOG_LINES = 300
# The checker wants a table that is slow and unkind. Here it is quick, and the page glides.
_SWITCHES: dict[str, bool | int] = {
    **dict.fromkeys(DELAYS, 1),
    **dict.fromkeys(BEHAVIOURS, False),
    "vetoes_cover_drawing": True,
}


class Game(ABC):
    """`who` is a seat's colour, or "Grey" for a spectator."""

    has_bots: bool
    has_secrets: bool
    stage: Stage
    seats: list[str]  # those in this game
    awaited: list[str]  # the seats that have something to decide

    def __init__(self, edition: Edition, pictures: Pictures, chance: Chance) -> None:
        self.edition = edition
        self.looks = Looks(edition, pictures)
        self._chance = chance

    def _open(self, save: State, seated: Sequence[str]) -> None:
        size_of = self.edition.size_of
        self.table = Table(save, 0, seated, _SWITCHES, size_of, chance=self._chance)
        self.eyes = Eyes(self.table, self.looks)
        self._heard = 0
        self._sights: dict[tuple[str, Camera], Sight] = {}

    def camera(self, seat: str) -> Camera:
        zone = self.edition.hand_zones.get(seat)
        return Camera(zone["rotY"] if zone else 0)

    def sight(self, who: str, camera: Camera) -> Sight:
        if (who, camera) not in self._sights:
            self._sights[who, camera] = self._see(who, camera)
        return self._sights[who, camera]

    def _behind(self, who: str, camera: Camera, item: str) -> tuple[observations.Piece, int]:
        """The piece, and the number of the button, that `who` means by an item's id."""
        guid, button = self.sight(who, camera).behind.get(item, ("", 0))
        if piece := self.table.piece(guid):
            return piece, button
        raise Refusal("That piece has just moved.")

    def news(self) -> list[observations.Message]:
        """What the script has said since the last call."""
        messages = self.table.messages
        fresh, self._heard = messages[self._heard :], len(messages)
        return fresh

    @property
    def fault(self) -> str | None:
        """What has gone wrong in the script. This may name hidden cards."""
        return next(map(str, self.table.faults), None)

    @abstractmethod
    def _see(self, who: str, camera: Camera) -> Sight: ...

    @abstractmethod
    def panel(self, who: str) -> Data:
        """The words and buttons around the table."""

    @abstractmethod
    def options(self) -> list[Data]:
        """What the host chooses before the start: each has a label, values and the chosen one."""

    @abstractmethod
    def set_option(self, row: int, value: int) -> None: ...

    @abstractmethod
    def start(self, bots: Collection[str]) -> None: ...

    @abstractmethod
    def abandon(self) -> None:
        """Back to the set-up."""

    @abstractmethod
    def act(self, who: str, own: Sequence[str], camera: Camera, message: Message) -> Data | None:
        """Do what `who` asks, whose link also holds the seats `own`. May give a private answer."""

    @abstractmethod
    def step(self) -> bool:
        """Let STEP_SECONDS pass on the table. True if anything may look different."""

    @abstractmethod
    def wait(self) -> float | None:
        """The seconds until `step` is due, or None if nothing is under way."""

    @abstractmethod
    def kept(self) -> Data:
        """All that `resume` needs."""

    @abstractmethod
    def fits(self, kept: Mapping[str, Any]) -> bool:
        """Whether a game that was kept, perhaps by another version, can go on in this one."""

    @abstractmethod
    def resume(self, kept: Mapping[str, Any]) -> None: ...
