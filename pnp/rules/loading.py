"""Finding the game that a project's `rules` key names."""

import pkgutil
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any

import pnp.games
from pnp.errors import Place, failure, suggestion
from pnp.released.own_rules import open_class
from pnp.rules.interface import Rules
from pnp.rules.own_code import blamed_on, blamed_on_folder, import_folder
from pnp.rules.parts import GameParts, Supplies
from pnp.source.model import Project
from pnp.source.paths import find_file

__all__ = ["blamed_on", "built_in_rules", "load_rules"]

RULES_SUFFIX = ".rules"


def built_in_rules() -> list[str]:
    packages = pkgutil.iter_modules(pnp.games.__path__)
    return sorted(package.name.replace("_", "-") for package in packages if package.ispkg)


def load_rules(project: Project) -> Rules[Any] | None:
    """The project's rules: a built-in set, a rules file, or a trusted project's Python package."""
    if project.rules is None:
        return None
    name = "-".join(project.rules.casefold().replace("_", " ").split())
    if name in built_in_rules():
        parts: GameParts[Rules[Any]] = import_module(f"pnp.games.{name.replace('-', '_')}").GAME
        return parts.open(project)
    folder = project.folder / project.rules.replace("\\", "/")
    if name.endswith(RULES_SUFFIX) and not folder.is_dir():
        return _rules_file(project, project.rules)
    return _own_package(project, project.rules, folder.resolve())


def _rules_file(project: Project, name: str) -> Rules[Any]:
    place = project.document.place("rules")
    found = find_file(project, name, place)
    if found.path is None:
        nearby = [file.name for file in project.folder.glob(f"*{RULES_SUFFIX}*")]
        fix = suggestion(name, nearby) or "; put it beside the project file"
        raise failure(f"there is no rules file `{name}`{fix}", place)
    parts: GameParts[Rules[Any]] = import_module("pnp.rules.language").game_parts(found.path)
    return parts.open(Supplies(inputs=found.inputs).added_to(project))


def _own_package(project: Project, name: str, folder: Path) -> Rules[Any]:
    place = project.document.place("rules")
    if not (folder / "__init__.py").is_file():
        known = built_in_rules()
        raise failure(
            f"there are no rules called `{name}`; name built-in rules ({', '.join(known)}), a "
            f"{RULES_SUFFIX} file, or a folder of the project that holds an __init__.py"
            + suggestion(name, known),
            place,
        )
    if not project.trusted:
        raise failure(
            f"the rules in `{name}` are Python, which can do anything on this computer; "
            "if you trust their author, run the command again with --trust",
            place,
        )
    with blamed_on_folder(folder):
        rules = _open_package(project, folder)
    code = _code_in({folder, *rules.game_parts.lua_folders})
    rules.project = Supplies(inputs=code).added_to(rules.project)
    return rules


def _open_package(project: Project, folder: Path) -> Rules[Any]:
    package = import_folder(folder)
    parts: GameParts[Rules[Any]] | None = getattr(package, "GAME", None)
    if isinstance(parts, GameParts):
        # The project's own Lua files come first, so that one can stand in for an inherited file.
        folders = tuple(dict.fromkeys((folder, *parts.lua_folders)))
        return replace(parts, lua_folders=folders).open(project)
    kind = getattr(package, "RULES", None)
    if isinstance(kind, type) and issubclass(kind, Rules):
        return open_class(kind, project, folder)
    raise failure(
        "add the line `GAME = GameParts(MyRules)`, with GameParts from pnp.gamekit and your own "
        "subclass of Rules",
        Place(folder / "__init__.py"),
    )


def _code_in(folders: set[Path]) -> tuple[Path, ...]:
    """The files of code, and the folders too, so that a file that appears counts as an edit."""
    files = {file for each in folders for kind in ("*.py", "*.lua") for file in each.rglob(kind)}
    return tuple(sorted({*folders, *files, *(file.parent for file in files)}))
