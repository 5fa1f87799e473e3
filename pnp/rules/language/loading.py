"""The parts of a game that a rules file describes."""

import pkgutil
from dataclasses import replace
from functools import partial
from importlib import import_module
from operator import methodcaller
from pathlib import Path
from typing import Any

from pnp.errors import Place, failure, suggestion
from pnp.rules.language.faults import Mistake
from pnp.rules.language.model import LUA_FOLDER, WrittenRules, read_rules
from pnp.rules.language.reading.parsing import parse
from pnp.rules.language.reading.syntax import key_of, name_of, shaped
from pnp.rules.parts import GameParts

PLUG_INS = "pnp.games"

WRITTEN: GameParts[Any] = GameParts(
    WrittenRules, lua_folders=(LUA_FOLDER,), supplies=methodcaller("supplies")
)


def parts_for(file: Path) -> GameParts[Any]:
    try:
        lines = parse(read_rules(file))
    except Mistake as mistake:
        raise failure(mistake.message, Place(file, mistake.line or 1)) from None
    for line in lines:
        if found := shaped(line.items, "plugin $"):
            return _plug_in(found[0].value, Place(file, line.number))
    return replace(WRITTEN, rules=partial(WrittenRules, file=file))


def _plug_in(name: str, place: Place) -> GameParts[Any]:
    packages = pkgutil.iter_modules(import_module(PLUG_INS).__path__)
    known = [key_of(package.name) for package in packages if package.ispkg]
    if key_of(name_of(name)) not in known:
        hint = suggestion(name, known) or f"; those that ship with pnp are {', '.join(known)}"
        raise failure(f"there is no plug-in `{name}`{hint}", place)
    parts: GameParts[Any] = import_module(f"{PLUG_INS}.{name_of(name)}").GAME
    return parts
