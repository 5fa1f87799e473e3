"""Findings in the save's Global script, traced to the project's own Lua file."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from pnp.errors import Place, PnpError, Problem
from pnp.source.formats.decoding import read_text
from pnp.source.model import Project
from pnp.source.paths import find_file
from pnp.table.settings import table_settings

_GLOBAL_LINE = re.compile(r"(?:the Global script|Global), line (\d+): ")


def traced_to_source(project: Project, problems: Iterable[Problem]) -> Iterator[Problem]:
    """The project's Lua starts the script, so the two have the same line numbers."""
    for problem in problems:
        match = _GLOBAL_LINE.search(problem.message)
        if match and (place := _own_line(project, int(match[1]))):
            yield replace(problem, message=problem.message.replace(match[0], "", 1), place=place)
        else:
            yield problem


def _own_line(project: Project, line: int) -> Place | None:
    try:
        typed = None if project.rules else table_settings(project).script
        file = find_file(project, typed, Place()).path if typed else None
        return Place(file, line) if file and line <= read_text(file).count("\n") + 1 else None
    except PnpError:  # the check of the save reports it
        return None
