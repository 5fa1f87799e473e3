"""A table without rules: people move the pieces, and a log says what they did."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from pnp.files import digest
from pnp.simtable.observations import SPECTATOR
from pnp.table.reading import objects_in
from pnp.web.play.edition import Edition
from pnp.web.play.game import LOG_LINES, STEP_SECONDS, Chance, Data, Game
from pnp.web.play.handling import Handling
from pnp.web.play.messages import Message, Refusal
from pnp.web.play.pictures import Pictures
from pnp.web.play.sight import Camera, Sight, plain

_SET_UP_BUTTON = "shuffle-and-deal"
_SETTLING_SECONDS = 3
_PLAYED = ("ObjectStates", "LuaScriptState", "TabStates", "Note")  # what play changes in a save


class FreeGame(Game):
    has_bots = False
    has_secrets = True

    def __init__(self, edition: Edition, pictures: Pictures, chance: Chance) -> None:
        super().__init__(edition, pictures, chance)
        self.awaited = []
        self._colours = list(edition.hand_zones) or ["White"]
        self.seats = self._colours[: edition.project.players[0]]
        self._lay({})
        self.stage = "set-up"

    def _lay(self, played: Mapping[str, Any]) -> None:
        self._open({**self.edition.save, **played}, self.seats)
        self._log: list[str] = []
        self._logged = 0
        self._searched: dict[str, str] = {}
        self.stage = "playing"

    def _settle(self) -> None:
        self.table.settle(_SETTLING_SECONDS)
        self._sights.clear()

    def _note(self, line: str) -> None:
        self._log = [*self._log[1 - LOG_LINES :], line]
        self._logged += 1

    def _see(self, who: str, camera: Camera) -> Sight:
        return self.eyes.see(who, camera)

    def panel(self, who: str) -> Data:
        if self.stage == "set-up":
            return {"notes": []}
        controls = self.table.controls(who)
        used = {control.id for control in controls}
        texts = [text for name, text in self.table.ui_text(who).items() if name not in used]
        held = [piece.hand for piece in self.table.pieces() if not piece.is_zone]
        return {
            "scores": [{"detail": plain(text)} for text in texts],
            "controls": [
                {**control._asdict(), "text": plain(control.text)}
                for control in controls
                if who != SPECTATOR
            ],
            "hands": {seat: held.count(seat) for seat in self.seats},
            "log": self._log,
            "logged": self._logged,
        }

    def options(self) -> list[Data]:
        values = [{"label": str(count + 1)} for count in range(len(self._colours))]
        return [{"row": 0, "label": "Players", "values": values, "chosen": len(self.seats) - 1}]

    def set_option(self, row: int, value: int) -> None:
        self.seats = self._colours[: max(0, value) + 1]

    def start(self, bots: Collection[str]) -> None:
        self._lay({})
        self.table.click(self.seats[0], _SET_UP_BUTTON)
        self._settle()

    def abandon(self) -> None:
        self._lay({})
        self.stage = "set-up"

    def act(self, who: str, own: Sequence[str], camera: Camera, message: Message) -> Data | None:
        try:
            if message.do == "control":
                self._use_control(who, message)
                return None
            piece, button = self._behind(who, camera, message.piece)
            if message.do == "take" and self._searched.pop(who, None) != piece.guid:
                raise Refusal("Search it first.")
            handling = Handling(self, who, camera, piece, button, message)
            if line := handling.perform():
                self._note(f"{who} {line}.")
            if message.do == "search":
                self._searched[who] = piece.guid
                return {"found": {"piece": message.piece, "items": handling.contents()}}
            return None
        finally:
            self._settle()

    def _use_control(self, who: str, message: Message) -> None:
        """A button or a field that the table's script has put on the screen."""
        control = next((each for each in self.table.controls(who) if each.id == message.name), None)
        if control is None:
            raise Refusal("That button is gone.")
        if control.tag == "Dropdown":
            self.table.choose(who, control.id, message.text)
        elif control.tag in ("InputField", "Slider"):
            self.table.enter(who, control.id, message.text)
        else:
            self.table.click(who, control.id)
            if control.id == _SET_UP_BUTTON:
                self._note(f"{who} sets the table up again.")

    def step(self) -> bool:
        self.table.settle(STEP_SECONDS)
        self._sights.clear()
        return True

    def wait(self) -> float | None:
        return None if self.table.settle(0) else STEP_SECONDS

    def _contents(self) -> str:
        """Changes with the game's pieces and where they start, but not with their looks."""
        save = self.edition.save
        pieces = [(each.get("Name"), each.get("GMNotes")) for each, _ in objects_in(save)]
        places = [each.get("Transform") for each in save["ObjectStates"]]
        return digest(repr((pieces, places)).encode())

    def kept(self) -> Data:
        kept: Data = {"contents": self._contents(), "players": len(self.seats)}
        if self.stage == "playing":
            save = self.table.save()
            kept |= {"table": {key: save[key] for key in _PLAYED if key in save}, "log": self._log}
        return kept

    def fits(self, kept: Mapping[str, Any]) -> bool:
        return "contents" in kept and ("table" not in kept or kept["contents"] == self._contents())

    def resume(self, kept: Mapping[str, Any]) -> None:
        self.seats = self._colours[: kept["players"]]
        if "table" in kept:
            self._lay(kept["table"])
            self._log, self._logged = list(kept["log"]), len(kept["log"])
