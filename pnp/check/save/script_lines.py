"""Problems in the save's Global script, traced to the project's own Lua file."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from pnp.errors import Place, PnpError, Problem
from pnp.rules.interface import Rules
from pnp.source.formats.decoding import read_text
from pnp.source.model import Project
from pnp.source.paths import find_file
from pnp.table.rules_script import MODULES

_GLOBAL_LINE = re.compile(r"(?:the Global script|Global), line (\d+): ")
_MODULE = re.compile(r'pnp_sources\["([\w.-]+)"\] = function\(\)|local function pnp_main\(\)')


def traced_to_source(
    project: Project, problems: Iterable[Problem], rules: Rules[Any] | None = None, script: str = ""
) -> Iterator[Problem]:
    """A game with rules needs them, and the script whose lines the problems name."""
    for problem in problems:
        place = None
        if match := _GLOBAL_LINE.search(problem.message):
            line = int(match[1])
            place = _module_line(rules, script, line) if rules else _own_line(project, line)
        if match and place:
            yield replace(problem, message=problem.message.replace(match[0], "", 1), place=place)
        else:
            yield problem


def _module_line(rules: Rules[Any], script: str, line: int) -> Place | None:
    """None unless the file still has that line, as a save may have been edited or be stale."""
    lines = script.split("\n")[:line]
    heads = [(at, head) for at, text in enumerate(lines, 1) if (head := _MODULE.match(text))]
    if not heads or len(lines) < line:
        return None
    start, head = heads[-1]
    name = (head[1] or "runtime.main").replace(".", "/") + ".lua"
    files = (folder / name for folder in (*rules.game_parts.lua_folders, *MODULES))
    file = next((each for each in files if each.is_file()), None)
    try:
        own = read_text(file).split("\n")[line - start - 1 : line - start] if file else []
    except PnpError:
        return None
    is_same = own and (own[0].strip() == lines[-1].strip() or "require" in own[0])
    return Place(file, line - start) if is_same else None


def _own_line(project: Project, line: int) -> Place | None:
    """The project's Lua starts the script, so the two have the same line numbers."""
    try:
        typed = None if project.rules else project.table.script
        file = find_file(project, typed, Place()).path if typed else None
        return Place(file, line) if file and line <= read_text(file).count("\n") + 1 else None
    except PnpError:  # the check of the save reports it
        return None
