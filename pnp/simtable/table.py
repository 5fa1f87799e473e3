"""The simulated table, and what people can do at it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from pnp.lua.sandbox import INSTRUCTIONS
from pnp.simtable.engine import Engine, SizeOf
from pnp.simtable.knowledge import is_masked, sightings
from pnp.simtable.observations import SPECTATOR, Line, Sighting, rgb_of
from pnp.simtable.observer import Observer
from pnp.simtable.switches import draw_switches

FRAMES_PER_SECOND = 60
_FRAMES_PER_CALL = 120  # scripts get the sandbox's budget of instructions for each such stretch
# Half the width and depth of the usable surface. Other tables are taken to be large.
_HALF_SIZES = {"Table_RPG": (27.0, 17.0)}
_LARGE_TABLE = (44.0, 26.0)


class Table(Observer):
    """A game loaded from a save. The seed decides the switches, every delay and all chance.
    A player could work a seed out from their cards, so a real game gives `chance`, a source of
    numbers in [0, 1) that takes its place.

    `who` is a seat's colour, or "Grey" for a spectator; the first of `seated` is the host. An
    action gives False or None if a person could not do it, or if a script vetoed it. No action
    lets time pass, so that people can act in the middle of an effect. In a `hotseat` game, all
    share one Steam id, and only the colour whose turn it is can act.
    """

    def __init__(
        self,
        save: Mapping[str, Any],
        seed: int = 0,
        seated: Sequence[str] = ("White",),
        switches: Mapping[str, bool | int] | None = None,
        size_of: SizeOf | None = None,
        instructions: int = INSTRUCTIONS,
        hotseat: bool = False,
        chance: Callable[[], float] | None = None,
    ) -> None:
        seeded = Random(seed)
        self.switches = draw_switches(seeded, switches or {})
        self.half_size = _HALF_SIZES.get(str(save.get("Table")), _LARGE_TABLE)
        self.surface_link = str(save.get("TableURL") or "")
        self.frame = 0
        seed = seeded.getrandbits(30)
        engine = Engine(seed, self.switches, self.half_size, size_of, instructions, hotseat, chance)
        super().__init__(engine)
        for colour in (*seated, SPECTATOR):
            engine("arrive", colour)
        self.load(save)
        self.settle()

    # Time

    def advance(self, frames: int) -> None:
        self._run(frames, until_settled=False)

    def settle(self, seconds: float = 10.0) -> bool:
        """Run until nothing is spawning, moving or waited for, endless repeats aside."""
        return self._run(round(seconds * FRAMES_PER_SECOND), until_settled=True)

    def _run(self, frames: int, until_settled: bool) -> bool:
        last = self.frame + frames
        while True:
            answer = self._change("run", min(last - self.frame, _FRAMES_PER_CALL), until_settled)
            if answer is None:  # a script passed a limit
                return False
            settled, self.frame = answer
            if self.frame >= last or (settled and until_settled):
                return bool(settled)

    # Saving

    def save(self) -> dict[str, Any]:
        self._is_stale = True
        return self._engine.save(self._loaded)

    def load(self, save: Mapping[str, Any]) -> None:
        """Start afresh from a save and run its onLoad. Waits, buttons, highlights, hiding,
        `interactable` and changes to the UI are lost; people stay where they sit."""
        self._loaded, self._is_stale = save, True
        self._engine.open(save)

    def lines(self) -> list[Line]:
        """The lines that the save draws on the table."""
        lines = []
        for line in self._loaded.get("VectorLines") or ():
            with suppress(LookupError, TypeError, ValueError):  # TTS would draw no such line
                corners = [*line["points3"], *line["points3"][: bool(line.get("loop"))]]
                points = tuple((float(each["x"]), float(each["z"])) for each in corners)
                width = float(line.get("thickness", 0.1))
                lines.append(Line(points, float(corners[0]["y"]), rgb_of(line["color"]), width))
        return lines

    def script_state(self) -> str:
        """What the Global script's onSave gives now."""
        return str(self._change("script_state") or "")

    def reload(self) -> None:
        """Save and load, as one quick step."""
        self._change("reload")

    def store_rewind(self) -> None:
        """Store a rewind point, as happens by itself every ten seconds."""
        self._change("store_rewind")

    def rewind(self, steps: int = 1) -> bool:
        """Load the latest rewind point, or an earlier one. False if there is none."""
        return bool(self._change("rewind", steps))

    def evaluate(self, source: str) -> Any:
        """Run Lua among the globals of the Global script, and give what it returns."""
        self._is_stale = True
        return self._engine.data("evaluate", source)

    # Seats

    def sit(self, colour: str) -> bool:
        """Someone joins the game and takes a free seat."""
        self._screens.clear()
        return bool(self._change("sit", colour))

    def change_seat(self, who: str, colour: str) -> bool:
        if who == SPECTATOR:  # there is always another spectator
            return self.sit(colour)
        self._screens.clear()
        return self._act("change_seat", who, colour)

    def leave(self, who: str) -> bool:
        """Disconnect; the host only stands up."""
        self._screens.clear()
        return self._act("leave", who)

    def end_turn(self, who: str) -> bool:
        """Press TTS's End Turn button."""
        return self._act("end_turn", who)

    def say(self, who: str, text: str) -> bool:
        return self._act("say", who, text)

    def _act(self, action: str, who: str, *arguments: Any) -> bool:
        return bool(self._change("act", action, who, *arguments))

    # The screen

    def click(self, who: str, element: str, alt: bool = False) -> bool:
        return self._act("click", who, element, alt)

    def toggle(self, who: str, element: str) -> bool:
        return self.click(who, element)

    def choose(self, who: str, dropdown: str, option: str) -> bool:
        return self._act("choose", who, dropdown, option)

    def enter(self, who: str, element: str, text: str) -> bool:
        """Type into an input field, or set a slider."""
        return self._act("enter", who, element, text)

    # Pieces

    def press(self, who: str, guid: str, button: int, alt: bool = False) -> bool:
        """Click a button on a piece, unless it is covered or faces away."""
        return self._act("press", who, guid, button, alt)

    def pick_up(self, who: str, guid: str) -> bool:
        return self._act("pick_up", who, guid)

    def draw(self, who: str, container: str) -> str | None:
        """Drag the top piece off a deck or out of a bag, and give its GUID."""
        return self._change("act", "draw", who, container) or None

    def drop(self, who: str, x: float, z: float) -> bool:
        """Let go of what `who` holds. It snaps, falls and may fuse with what it lands on."""
        return self._act("drop", who, x, z)

    def throw(self, who: str, x: float, z: float) -> bool:
        """Let go at once of what `who` holds, so that it lands at x, z later."""
        return self._act("throw", who, x, z)

    def flip(self, who: str, guid: str) -> bool:
        return self._act("flip", who, guid)

    def rotate(self, who: str, guid: str, degrees: float) -> bool:
        return self._act("rotate", who, guid, degrees)

    def shuffle(self, who: str, guid: str) -> bool:
        """Shuffle a container, or roll a die."""
        return self._act("shuffle", who, guid)

    def delete(self, who: str, guid: str) -> bool:
        return self._act("delete", who, guid)

    def copy(self, who: str, guid: str, x: float, z: float) -> str | None:
        """Copy a piece, paste it above x, z and give the new GUID."""
        return self._change("act", "copy", who, guid, x, z) or None

    def toggle_lock(self, who: str, guid: str) -> bool:
        return self._act("toggle_lock", who, guid)

    def group(self, who: str, guids: Iterable[str]) -> bool:
        return self._act("group", who, *guids)

    def type_number(self, who: str, guid: str, number: int) -> bool:
        """Draw that many cards to the hand, or turn a die to that value."""
        return self._act("type_number", who, guid, number)

    def count(self, who: str, guid: str, step: int) -> bool:
        """Click a counter up or down."""
        return self._act("count", who, guid, step)

    def menu(self, who: str, guid: str, label: str) -> bool:
        """Choose an item that a script has added to a piece's menu."""
        return self._act("menu", who, guid, label)

    def enlarge(self, who: str, guid: str) -> Sighting | None:
        """Hold Alt over a piece, and give the face that `who` has now seen."""
        piece = self.piece(guid)
        if not piece or not self._act("enlarge", who, guid):
            return None
        return next((each for each in sightings(piece, who) if each.how == "face"), None)

    def peek(self, who: str, guid: str) -> Sighting | None:
        """Look under a piece, and give the face that `who` has now seen."""
        piece = self.piece(guid)
        if not piece or not self._act("peek", who, guid) or is_masked(piece, who):
            return None
        return next(sightings(piece, who))

    def search(self, who: str, guid: str) -> tuple[Sighting, ...]:
        piece = self.piece(guid)
        if not piece or not self._act("search", who, guid):
            return ()
        return tuple(face for face in sightings(piece, who) if face.how == "search")
