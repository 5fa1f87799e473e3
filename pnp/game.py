"""A project together with its rules: where every command starts."""

from dataclasses import dataclass
from typing import Any

from pnp.rules.interface import Rules
from pnp.rules.loading import load_rules
from pnp.source.model import Project
from pnp.source.project.completing import complete_project
from pnp.source.project.loading import load_project
from pnp.source.request import Request


@dataclass(frozen=True)
class Game:
    project: Project  # with the text that its rules generate
    rules: Rules[Any] | None


def open_game(request: Request) -> Game:
    return with_rules(load_project(request))


def with_rules(project: Project) -> Game:
    rules = load_rules(project)
    if rules is None:
        return Game(project, None)
    rules.project = complete_project(rules.project)
    return Game(rules.project, rules)
