"""Functions of pnp 0.1.0 that nothing else needs any more. `moved` leads here."""

from pathlib import Path

from pnp.errors import Place, failure, raise_errors
from pnp.source.lists.files import read_lists
from pnp.source.model import Project
from pnp.source.rows import CardList, ReadOptions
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


def read_table(path: Path, options: ReadOptions | None = None) -> CardList:
    first, *others = read_lists(path, options or ReadOptions())
    if others:
        raise failure("there are several lists; choose one with the option `sheet`", Place(path))
    return first
