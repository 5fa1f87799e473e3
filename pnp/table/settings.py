"""The old home of `pnp.source.settings.table`."""

from pnp.errors import raise_errors
from pnp.source.model import Project
from pnp.source.settings.table import Dice, TableSettings, table_mistakes

__all__ = ["Dice", "TableSettings", "table_settings"]


def table_settings(project: Project) -> TableSettings:
    settings = project.document.section(TableSettings, "table").for_decks(project.decks)
    raise_errors(table_mistakes(settings, project.decks, project.players, project.document))
    return settings
