"""Lua modules and data joined into one script, as Tabletop Simulator has no `require`."""

import math
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from pnp.errors import Place, failure
from pnp.source.formats.decoding import read_text

DATA_MODULE = "data"

# Comments and strings are matched too, so that a `require` inside one is left alone.
_TOKEN = re.compile(
    r"""(?:--)?\[(?P<level>=*)\[.*?\](?P=level)\] | --[^\n]*
    | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*'
    | (?<![\w.:])require\s*
      (?:\(\s*["'](?P<called>[\w./-]+)["']\s*\) | ["'](?P<bare>[\w./-]+)["'])""",
    re.VERBOSE | re.DOTALL,
)
_KEYWORD = re.compile(
    "and|break|do|else|elseif|end|false|for|function|goto|if|in|local|nil|not|or|repeat|return"
    "|then|true|until|while"
)
_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n"}

_LOADER = """\
local pnp_sources, pnp_loaded = {}, {}
local function pnp_module(name)
  if pnp_loaded[name] == nil then
    pnp_loaded[name] = { pnp_sources[name]() }
  end
  return pnp_loaded[name][1]
end
"""

# No escape means the same letter to both interpreters: MoonSharp's strings are UTF-16.
_LETTERS = """\
local pnp_wide = pcall(string.char, 256)
local function pnp_letters(codes)
  local parts = {}
  for index, code in ipairs(codes) do
    if code < 128 or (pnp_wide and code < 65536) then
      parts[index] = string.char(code)
    elseif pnp_wide then
      parts[index] = string.char(55232 + math.floor(code / 1024), 56320 + code % 1024)
    else
      local tail, room = "", 64
      while code >= room do
        tail = string.char(128 + code % 64) .. tail
        code, room = math.floor(code / 64), room / 2
      end
      parts[index] = string.char(256 - 2 * room + code) .. tail
    end
  end
  return table.concat(parts)
end
"""


class LuaSource(str):
    """Lua that we generated. In a bundle's data it stays code, where any other text is quoted."""


def bundle(entry: Path, folders: Sequence[Path], data: Any) -> str:
    """One script that runs `entry`. `require("a.b")` is a/b.lua in the first of `folders` that
    has it, and `require("data")` is `data`. The script returns nothing, so more may follow it."""
    literal = lua_literal(data)
    sources = {DATA_MODULE: f"return {literal}"}

    def linked(file: Path) -> str:
        pieces = []
        for before, name, line in _around_requires(read_text(file)):
            if name and name not in sources:
                sources[name] = ""  # taken, in case modules require each other
                sources[name] = linked(_module_file(name, folders, Place(file, line)))
            pieces.append(f'{before}pnp_module("{name}")' if name else before)
        return "".join(pieces).rstrip()

    main = linked(entry)
    parts = [_LOADER, _LETTERS] if "pnp_letters(" in literal else [_LOADER]
    parts += [
        f'pnp_sources["{name}"] = function()\n{text}\nend\n' for name, text in sources.items()
    ]
    parts.append(f"local function pnp_main()\n{main}\nend\npnp_main()\n")
    return "\n".join(parts)


@lru_cache(maxsize=256)
def _around_requires(text: str) -> list[tuple[str, str, int]]:
    """The text before each `require`, the module's name and the line; and last, the rest alone."""
    found, done = [], 0
    for token in _TOKEN.finditer(text):
        if name := token["called"] or token["bare"]:
            line = text.count("\n", 0, token.start()) + 1
            found.append((text[done : token.start()], name.replace("/", "."), line))
            done = token.end()
    return [*found, (text[done:], "", 0)]


def _module_file(name: str, folders: Sequence[Path], place: Place) -> Path:
    relative = "/".join(filter(None, name.split("."))) + ".lua"
    for folder in folders:
        if (folder / relative).is_file():
            return folder / relative
    raise failure(f"there is no Lua module `{name}`; add {relative} to the rules' folder", place)


def lua_literal(value: Any, indent: str = "") -> str:
    """JSON data as ASCII Lua for a bundle. A null in a list is `false`: lists hold no nil."""
    if type(value) is str:
        return _string(value)
    if type(value) is int:
        return repr(value)
    if value is None:
        return "nil"
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, (int, float)) and math.isfinite(value):
        return repr(value)
    if isinstance(value, LuaSource):
        return str(value)
    if isinstance(value, str):
        return _string(value)
    inner = indent + "  "
    if isinstance(value, (list, tuple)):
        items = [lua_literal(False if item is None else item, inner) for item in value]
    elif isinstance(value, (dict, Mapping)):
        pairs = value.items()
        items = [f"{_key(key)} = {lua_literal(v, inner)}" for key, v in pairs if v is not None]
    else:
        raise TypeError(f"{value!r} is not JSON data")
    if sum(map(len, items)) < 90:
        return "{" + ", ".join(items) + "}"
    return "{\n" + inner + f",\n{inner}".join(items) + f",\n{indent}}}"


@lru_cache(maxsize=4096, typed=True)
def _key(key: Any) -> str:
    is_name = isinstance(key, str) and key.isascii() and key.isidentifier()
    return key if is_name and not _KEYWORD.fullmatch(key) else f"[{lua_literal(key)}]"


def _string(text: str) -> str:
    if not text.isascii():
        return "pnp_letters({" + ", ".join(str(ord(letter)) for letter in text) + "})"
    if text.isprintable():
        return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
    escaped = (
        _ESCAPES.get(letter) or (letter if letter.isprintable() else f"\\{ord(letter):03}")
        for letter in text
    )
    return '"' + "".join(escaped) + '"'
