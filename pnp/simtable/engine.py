"""Starts the table's Lua engine in a sandbox, and carries saves in and out of it."""

from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from pnp.errors import suggestion
from pnp.lua.sandbox import LuaFailure, Sandbox, compile_own, from_lua
from pnp.simtable.switches import Switches
from pnp.simtable.xml_ui import BadXml, parse_ui

SizeOf = Callable[[str], tuple[int, int] | None]  # an asset's size in pixels, by its link

# The keys of a save that the engine reads or changes.
_PLAYED = ("LuaScript", "LuaScriptState", "XmlUI", "Note", "TabStates", "SnapPoints", "Turns")
# Keys whose value is a mapping, which Lua cannot tell from a list when it is empty.
_MAPPINGS = frozenset({"TabStates", "CustomDeck", "States", "ColorDiffuse"})

_LOADER = """
local modules, host = ...
local loaded = { host = host }
function require(name)
  loaded[name] = loaded[name] or assert(host.load(modules[name]))() or true
  return loaded[name]
end
return require("main")
"""


@cache
def compiled_modules() -> dict[str, bytes]:
    files = Path(__file__).with_name("lua").glob("*.lua")
    return compile_own({file.stem: file.read_text(encoding="utf-8") for file in files})


class Engine:
    """Calls the functions of main.lua. A script that passes a limit becomes a fault, and halts."""

    def __init__(
        self,
        seed: int,
        switches: Switches,
        half_size: tuple[float, float],
        size_of: SizeOf | None,
        instructions: int,
        hotseat: bool = False,
        chance: Callable[[], float] | None = None,
    ) -> None:
        self._sandbox = sandbox = Sandbox(instructions)
        to_lua = sandbox.to_lua

        def aspect_of(link: str) -> float | None:
            size = size_of and size_of(link)
            return size[0] / size[1] if size else None

        def parse_xml(xml: str) -> tuple[Any, str | None, int | None]:
            try:
                return to_lua(parse_ui(xml)), None, None
            except BadXml as error:
                return to_lua(()), str(error), error.line

        host = sandbox.host
        host.seed, host.switches, host.hotseat = seed, to_lua(switches), hotseat
        host.chance = chance
        host.half_width, host.half_depth = half_size
        host.aspect_of, host.parse_xml, host.standard_lua = aspect_of, parse_xml, _standard_lua
        host.suggest = lambda word, choices: suggestion(word, choices.split())
        functions = sandbox.call(host.load(_LOADER, "=loader"), to_lua(compiled_modules()), host)
        self._functions = dict(functions.items())

    def __call__(self, name: str, *arguments: Any) -> Any:
        try:
            return self._sandbox.call(self._functions[name], *arguments)
        except LuaFailure as failure:
            self._halt(failure)
            return None

    def _halt(self, failure: Exception) -> None:
        self._sandbox.call(self._functions["halt"], str(failure))

    def data(self, name: str, *arguments: Any) -> Any:
        """What a function returns, with its tables as JSON data."""
        try:
            return from_lua(self(name, *arguments))
        except LuaFailure as failure:
            self._halt(failure)
            return None

    def open(self, save: Mapping[str, Any]) -> None:
        played = {key: save[key] for key in _PLAYED if key in save}
        played["ObjectStates"] = _objects_of(save)
        try:
            converted = self._sandbox.to_lua(played)
        except (UnicodeError, OverflowError, RecursionError):
            self._halt(LuaFailure("the save holds text or numbers that TTS could not have written"))
            converted = self._sandbox.to_lua({})
        self("open", converted)

    def save(self, loaded: Mapping[str, Any]) -> dict[str, Any]:
        """The save `loaded`, with all that play has changed."""
        save = {**loaded, **_with_mappings(self.data("save") or {})}
        if isinstance(hands := save.get("Hands"), dict):  # its zones are objects by now
            save["Hands"] = {key: hands[key] for key in hands if key != "HandTransforms"}
        return save


def _standard_lua(source: str) -> str:
    from pnp.lua.syntax import standard_lua

    return standard_lua(source)


def _objects_of(save: Mapping[str, Any]) -> list[Any]:
    """A save's objects, with the hand zones that TTS before v13 kept apart from them."""
    objects, hands = save.get("ObjectStates"), save.get("Hands")
    old_zones = hands.get("HandTransforms") if isinstance(hands, dict) else None
    zones = [
        {"Name": "HandTrigger", "Locked": True, "FogColor": zone.get("Color"), **zone}
        for zone in (old_zones if isinstance(old_zones, list) else ())
        if isinstance(zone, dict)
    ]
    return [*(objects if isinstance(objects, list) else ()), *zones]


def _with_mappings(data: Any) -> Any:
    if isinstance(data, list):
        return [_with_mappings(item) for item in data]
    if not isinstance(data, dict):
        return data
    return {
        key: {} if key in _MAPPINGS and not data[key] else _with_mappings(data[key])
        for key in sorted(data, key=str)
    }
