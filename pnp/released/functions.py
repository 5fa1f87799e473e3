"""Functions of pnp 0.1.0 that nothing else needs any more. `moved` leads here."""

from pnp.errors import raise_errors
from pnp.source.model import Project
from pnp.source.settings.printing import PrintSettings
from pnp.source.settings.table import TableSettings
from pnp.source.settings.workshop import WorkshopSettings


def print_settings(project: Project) -> PrintSettings:
    return project.print


def table_settings(project: Project) -> TableSettings:
    return project.table


def workshop_settings(project: Project) -> WorkshopSettings:
    raise_errors(project.workshop_errors)
    return project.workshop
