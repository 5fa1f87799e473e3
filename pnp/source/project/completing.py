"""The last step of loading: the checks that need every deck, even those that rules supply."""

from dataclasses import replace

from pnp.errors import PnpError, Problem
from pnp.source.model import Project
from pnp.source.settings.table import table_mistakes
from pnp.source.settings.workshop import workshop_mistakes


class SettingsError(PnpError):
    """Mistakes that leave the cards readable. `project` has defaults in place of the faulty
    settings, and holds the errors among its problems, so a build can go on to find more."""

    project: Project


def complete_project(project: Project) -> Project:
    """The project as every later stage sees it. Raises PnpError with all of its errors."""
    decks = project.decks
    table = project.table.for_decks(decks)
    document = project.document
    unpublishable = dict.fromkeys(
        (*project.workshop_errors, *workshop_mistakes(project.workshop, decks, document))
    )
    problems = [
        *project.problems,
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
        problems=tuple(dict.fromkeys(problems)),
        table=table,
        workshop_errors=tuple(unpublishable),
    )
    if errors:
        error = SettingsError(*errors, *unpublishable)
        error.project = complete
        raise error
    return complete
