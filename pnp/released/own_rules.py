"""Rules as pnp 0.1.0 took them: a class called `RULES`, which may replace `self.project`, and
beside it modules that are found by their names: `table`, `table_check` and `report`."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any

from pnp.rules.interface import Rules
from pnp.rules.own_code import no_bytecode
from pnp.rules.parts import GameParts
from pnp.source.model import Project


def open_class(kind: type[Rules[Any]], project: Project, folder: Path) -> Rules[Any]:
    """The model of a package in `folder` that sets `RULES` to `kind`."""
    rules = kind(project)
    if not hasattr(rules, "lua_folder"):
        rules.lua_folder = folder
    if rules.project is project:
        rules.project = rules.game_parts.supplied(rules, project)
    return rules


def released_class(parts: GameParts[Any]) -> Any:
    """A bundled game's `RULES`, for others to extend. Its constructor leaves the game's supplies
    in `self.project`, and a subclass inherits the game's other parts."""
    model: Any = parts.rules

    class Released(model):  # type: ignore[misc]
        lua_folder = parts.lua_folders[0]
        _declared_parts = parts

        def __init__(self, project: Project) -> None:
            super().__init__(project)
            # A subclass may seat more players than the game that it extends.
            self.project = replace(parts, players=None).supplied(self, project)
            self.__dict__.pop("game_parts", None)  # a subclass may yet set its `lua_folder`

    Released.__name__ = model.__name__
    return Released


def parts_by_name(rules: Rules[Any]) -> GameParts[Any]:
    """The parts of a model that declared none. Each module is imported when its part is used."""
    parts: GameParts[Any] = GameParts(type(rules))
    for kind in reversed(_classes(rules)):
        package = _package(kind)
        declared = vars(kind).get("_declared_parts") or getattr(package, "GAME", None)
        if isinstance(declared, GameParts):
            parts = declared
        elif package:
            parts = replace(parts, **dict(_named_parts(package.__name__)))
    folders = parts.lua_folders
    if (own := getattr(rules, "lua_folder", None)) and own not in folders:
        folders = (own, *folders[1:])
    return replace(parts, rules=type(rules), players=None, lua_folders=folders)


def part_of(rules: Rules[Any], name: str) -> ModuleType | None:
    """The module `name` of the rules' package, or of the package of rules that they extend."""
    for package in filter(None, map(_package, _classes(rules))):
        if find_spec(f"{package.__name__}.{name}"):
            return _imported(package.__name__, name)
    return None


def _named_parts(package: str) -> Iterator[tuple[str, Any]]:
    def table_data(rules: Rules[Any]) -> Any:
        lua_data = getattr(_imported(package, "table"), "lua_data", None)
        return lua_data(rules) if lua_data else {}

    def report(rules: Rules[Any]) -> Any:
        from pnp.balance.study import Study

        return getattr(_imported(package, "report"), "STUDY", Study)(rules)

    if find_spec(f"{package}.table"):
        yield "table_plan", lambda rules: _imported(package, "table").plan(rules)
        yield "table_data", table_data
    if find_spec(f"{package}.table_check"):
        yield "table_guide", lambda rules: _imported(package, "table_check").GUIDE(rules)
    if find_spec(f"{package}.report"):
        yield "report", report


def _classes(rules: Rules[Any]) -> tuple[type, ...]:
    classes = type(rules).__mro__
    return classes[: classes.index(Rules)]


def _package(kind: type) -> ModuleType | None:
    return sys.modules.get(getattr(sys.modules.get(kind.__module__), "__package__", None) or "")


def _imported(package: str, name: str) -> ModuleType:
    with no_bytecode():
        return import_module(f"{package}.{name}")
