"""The last step of loading: what a game's rules add, and the checks that need every deck."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from pnp.errors import PnpError, Problem
from pnp.source.model import Deck, Project
from pnp.source.settings.table import table_mistakes
from pnp.source.settings.workshop import workshop_mistakes


@dataclass(frozen=True, slots=True)
class Supplied:
    """What a game's rules add to its project."""

    decks: tuple[Deck, ...] | None = None  # every deck, in place of those that the lists state
    values: Mapping[str, Any] = field(default_factory=dict)  # for the layouts and the rulebook
    inputs: tuple[Path, ...] = ()  # files that the rules read, or looked for
    problems: tuple[Problem, ...] = ()


class SettingsError(PnpError):
    """Mistakes that leave the cards readable. `project` has defaults in place of the faulty
    settings, and holds the errors among its problems, so a build can go on to find more."""

    project: Project


def complete_project(project: Project, supplied: Supplied | None = None) -> Project:
    """The project as every later stage sees it. Raises PnpError with all of its errors."""
    supplied = supplied or Supplied()
    decks = project.decks if supplied.decks is None else supplied.decks
    table = project.table.for_decks(decks)
    document = project.document
    unpublishable = dict.fromkeys(
        (*project.workshop_errors, *workshop_mistakes(project.workshop, decks, document))
    )
    problems = [
        *project.problems,
        *supplied.problems,
        *table_mistakes(table, decks, project.players, document),
    ]
    errors = list(dict.fromkeys(each for each in problems if each.severity == "error"))
    if errors:
        problems += unpublishable
    else:
        problems += (
            Problem(f"{each.message} (`pnp publish` will refuse this)", each.place, "warning")
            for each in unpublishable
        )
    complete = replace(
        project,
        decks=decks,
        values={**project.values, **supplied.values},
        inputs=tuple(dict.fromkeys((*project.inputs, *supplied.inputs))),
        problems=tuple(dict.fromkeys(problems)),
        table=table,
        workshop_errors=tuple(unpublishable),
    )
    if errors:
        error = SettingsError(*errors, *unpublishable)
        error.project = complete
        raise error
    return complete
