"""A game's Lua rules, driven from Python as the model is."""

from pathlib import Path
from random import Random
from typing import Any

from pnp.lua.bundling import bundle
from pnp.lua.sandbox import LuaFailure, Sandbox, from_lua
from pnp.resources import TTS
from pnp.rules.interface import BadRecord, IllegalMove, Record, Rules

_FUNCTIONS = ("new_record", "start", "player", "legal", "apply", "result", "standing", "view")

# While a script loads, whatever it asks of Tabletop Simulator does nothing.
_INERT_TABLE = """
local inert = {}
local function itself() return inert end
setmetatable(inert, { __index = itself, __call = itself, __newindex = function() end })
setmetatable(_G, { __index = itself })
"""
_EXPORTED = """
local exported = rawget(_G, "PNP")
local found = type(exported) == "table" and type(exported.rules) == "table" and exported.rules[...]
return type(found) == "function" and found
"""


def rules_script(rules: Rules[Any]) -> str:
    """A script that holds the Lua rules alone."""
    entry = Path(__file__).with_name("engine.lua")
    return bundle(entry, [*rules.game_parts.lua_folders, TTS / "runtime", TTS], rules.lua_data())


class LuaRules:
    """The table `PNP.rules` of a script. Every method may raise LuaFailure."""

    def __init__(self, script: str, name: str = "rules") -> None:
        self._sandbox = Sandbox()
        try:
            self._sandbox.run(script, name)
        except LuaFailure as failure:
            if "attempt to" not in str(failure):
                raise
            self._sandbox = Sandbox()
            self._sandbox.run(_INERT_TABLE)
            self._sandbox.run(script, name)
            self._sandbox.run("setmetatable(_G, nil)")
        exported = self._sandbox.run(f"return function(...) {_EXPORTED} end")
        self._functions = {name: self._sandbox.call(exported, name) for name in _FUNCTIONS}

    def new_record(self, chance: Random) -> Any:
        return from_lua(self._call("new_record", lambda most: chance.randint(1, int(most)))[0])

    def start(self, record: Record) -> Any:
        state, reason = self._call("start", self._sandbox.to_lua(record))
        if not state:
            raise BadRecord(reason)
        return state

    def player(self, state: Any) -> Any:
        return self._call("player", state)[0]

    def legal(self, state: Any) -> Any:
        return from_lua(self._call("legal", state)[0])

    def apply(self, state: Any, move: str) -> Any:
        after, reason = self._call("apply", state, move)
        if not after:
            raise IllegalMove(reason)
        return after

    def result(self, state: Any) -> Any:
        return from_lua(self._call("result", state)[0])

    def view(self, state: Any, player: int) -> Any:
        return from_lua(self._call("view", state, player)[0])

    def standing(self, state: Any) -> Any:
        return from_lua(self._call("standing", state)[0])

    def _call(self, name: str, *arguments: Any) -> tuple[Any, str]:
        """The function's first result, and its second if that is a reason."""
        if not self._functions[name]:
            raise LuaFailure(f"the script does not define the function PNP.rules.{name}")
        answer = self._sandbox.call(self._functions[name], *arguments)
        if not isinstance(answer, tuple):
            return answer, ""
        return answer[0], answer[1] if isinstance(answer[1], str) else ""
