"""A game with rules. Its script referees; bridge.lua lets us read its screen."""

import json
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

from pnp.lua.bundling import lua_literal
from pnp.simtable.observations import SPECTATOR
from pnp.simtable.table import FRAMES_PER_SECOND
from pnp.table.objects import ink_of
from pnp.web.play.edition import Edition
from pnp.web.play.game import LOG_LINES, STEP_SECONDS, Chance, Data, Game
from pnp.web.play.messages import Message, Refusal
from pnp.web.play.pictures import Pictures
from pnp.web.play.plain_view import PlainView
from pnp.web.play.sight import Camera, Mark, Sight

_LANDING_FRAMES, _LANDING_TRIES = 7, 10
_STOPPED = "The game's script has stopped."


class RefereedGame(Game):
    has_bots = True

    def __init__(
        self, edition: Edition, pictures: Pictures, chance: Chance, script_state: str = ""
    ) -> None:
        super().__init__(edition, pictures, chance)
        self._report: Data = {}
        self.resume({"script": script_state})

    def resume(self, kept: Mapping[str, Any]) -> None:
        bridge = Path(__file__).with_name("bridge.lua").read_text(encoding="utf-8")
        save = self.edition.save
        script = f"{save['LuaScript']}\n;(function()\n{bridge}\nend)()\n"
        # TTS's host is a spectator, so that no seat hears what the script prints.
        seated = (SPECTATOR, *self.edition.hand_zones)
        self._open({**save, "LuaScript": script, "LuaScriptState": kept["script"]}, seated)
        self._lifted: dict[str, str] = {}
        self._version, self._state = None, kept["script"]
        if house_rules := self.edition.house_rules:
            self._call("offer_house_rules", list(house_rules), house_rules)
        self._catch_up()

    def _call(self, name: str, *arguments: Any) -> Any:
        source = f"return PNP.browser('{name}', {lua_literal(json.dumps(arguments))})"
        return self.table.evaluate(source)

    def _catch_up(self) -> bool:
        """Let the pieces land, and read the game if it has changed."""
        began = self.table.frame
        for _ in range(_LANDING_TRIES):
            if not (pulse := self._call("pulse")) or pulse["still"]:
                break
            self.table.advance(_LANDING_FRAMES)
        self._skipped = (self.table.frame - began) / FRAMES_PER_SECOND
        if pulse and pulse["version"] == self._version and not self._skipped:
            return False
        self._version = pulse and pulse["version"]
        self._report = report = self._call("report") or self._stopped()
        self.stage, self.seats, self.awaited = report["stage"], report["seats"], report["awaited"]
        self.has_secrets = report["has_secrets"]
        self._marks = {guid: Mark(*row) for guid, row in dict(report.get("marks", ())).items()}
        self._sights.clear()
        self._panels: dict[str, Data] = {}
        return True

    def _stopped(self) -> Data:
        """The last report, with the reason why there is no new one."""
        nothing = {"stage": "set-up", "seats": [], "awaited": [], "has_secrets": True}
        pulse, faults = self._version or "", self.table.faults
        reason = str(faults[0]) if faults else str(pulse).lstrip("0123456789") or _STOPPED
        return {**nothing, **self._report, "fault": reason, "marks": {}}

    @property
    def fault(self) -> str | None:
        return self._report.get("fault")

    @property
    def match(self) -> object:
        """Differs from game to game."""
        return self._report.get("match")

    @property
    def moves(self) -> int:
        return int(self._report.get("moves", 0))

    @property
    def result(self) -> str:
        return self._report["heading"] if self.stage == "over" else "Unfinished"

    def record(self) -> str | None:
        text: str | None = self._call("record") if self.match else None
        return text

    def review(self, record: str, moves: int, players: int) -> bool:
        """Show a record after that many moves. Nobody can play on this table afterwards."""
        fits = bool(self._call("review", record, moves, players))
        self._catch_up()
        return fits

    # Looking

    def _read_by(self, who: str) -> Data:
        if who not in self._panels:
            read = self._call("panel", who, LOG_LINES) if self.stage != "set-up" else None
            self._panels[who] = read or {"turn": {"prompt": "", "choices": []}}
        return self._panels[who]

    def _plain_view(self, who: str) -> PlainView | None:
        view = self._read_by(who).get("view")
        return None if view is None else PlainView(view, self.edition, self.looks, self.seats)

    def _see(self, who: str, camera: Camera) -> Sight:
        if view := self._plain_view(who):
            return view.sight
        marks = {
            guid: mark._replace(presser="" if who == SPECTATOR else who)
            if mark.presser == "anyone"
            else mark
            for guid, mark in self._marks.items()
        }
        sight = self.eyes.see(who, camera, marks)
        # The areas of empty chairs, known by their ink, would only make the rest smaller.
        unused = {ink_of(seat) for seat in self.edition.hand_zones if seat not in self.seats}
        sight.lines = [line for line in sight.lines if line["colour"] not in unused]
        sight.items = [
            item for item in sight.items if item["kind"] != "words" or item["ink"] not in unused
        ]
        return sight

    def panel(self, who: str) -> Data:
        report = self._report
        if self.stage == "set-up":
            return {"notes": report.get("notes", [])}
        panel = {key: report.get(key, "") for key in ("heading", "prompt", "scores", "facts")}
        panel |= self._read_by(who)
        if view := self._plain_view(who):
            del panel["view"]
            panel |= view.words(panel, self.stage == "over", report["is_asking"])
        return panel

    def options(self) -> list[Data]:
        options: list[Data] = self._report.get("options", [])
        return options

    # Acting

    def _do(self, name: str, *arguments: Any) -> None:
        self._call(name, *arguments)
        self._catch_up()

    def set_option(self, row: int, value: int) -> None:
        self._do("set_option", row, value + 1)

    def start(self, bots: Collection[str]) -> None:
        self._do("start", dict.fromkeys(bots, True))
        if self.stage == "set-up":
            raise Refusal(next((text for text, _ in self.news()), _STOPPED))

    def abandon(self) -> None:
        self._do("abandon")
        if self.fault:
            self.resume({"script": ""})

    def act(self, who: str, own: Sequence[str], camera: Camera, message: Message) -> None:
        lifted = self._lifted.pop(who, None)
        if self.fault:
            raise Refusal(_STOPPED)
        if message.do == "choose":
            choices = self._read_by(who)["turn"]["choices"]
            labels = {index: choice["label"] for index, choice in enumerate(choices)}
            if labels.get(message.number) != message.text:
                raise Refusal("That choice is no longer open.")
            self._do("choose", who, message.number + 1)
        elif message.do == "undo":
            self._do("undo", who, list(own))
        elif message.do in ("press", "lift"):
            guid = self._behind(who, camera, message.piece)[0].guid
            mark = self._marks.get(guid, Mark())
            if (mark.mover if message.do == "lift" else mark.presser) not in (who, "anyone"):
                raise Refusal("You cannot move that piece now.")
            self._do(message.do, who, guid)
            if message.do == "lift":
                self._lifted[who] = guid
        elif message.do == "drop":
            self._drop(who, lifted, *camera.to_table(message.x, message.y))
        else:
            raise Refusal("The rules do not allow that.")

    def _drop(self, who: str, lifted: str | None, x: float, z: float) -> None:
        picked = (guid for guid, mark in self._marks.items() if mark.picked and mark.mover == who)
        guid = lifted or next(picked, None)
        if not guid or not self.table.pick_up(who, guid):
            raise Refusal("Pick up one of the lit pieces first.")
        self.table.drop(who, x, z)
        self._catch_up()

    def step(self) -> bool:
        self.table.settle(STEP_SECONDS)
        return self._catch_up()

    def wait(self) -> float | None:
        # The time that pieces took to land was skipped. It is made up for, so that bots keep pace.
        return None if self.table.settle(0) else STEP_SECONDS + self._skipped

    # Keeping

    def kept(self) -> Data:
        if not self.fault:
            self._state = self.table.script_state()
        return {"script": self._state}

    def fits(self, kept: Mapping[str, Any]) -> bool:
        return "script" in kept and (not kept["script"] or bool(self._call("fits", kept["script"])))
