"""When one stage fails, what the others would have said, so that all can be fixed in one go."""

from collections.abc import Callable, Iterator

from pnp.errors import PnpError, Problem
from pnp.game import Game
from pnp.layout.engine import LayoutEngine
from pnp.rulebook.rulebook import make_rulebook
from pnp.table.free_script import own_script


def other_problems(game: Game) -> Iterator[Problem]:
    project = game.project
    stages: list[Callable[[], object]] = []
    if not game.rules:
        stages.append(lambda: own_script(project, project.table))
    if project.rulebook:
        stages.append(lambda: make_rulebook(project, LayoutEngine(project).drawing_of))
    for stage in stages:
        try:
            stage()
        except PnpError as error:
            yield from error.problems
