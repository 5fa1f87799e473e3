"""The old home of `pnp.source.settings.workshop`."""

from pnp.errors import raise_errors
from pnp.source.model import Project
from pnp.source.settings.workshop import WorkshopSettings, folder_url, workshop_mistakes

__all__ = ["WorkshopSettings", "folder_url", "workshop_settings"]


def workshop_settings(project: Project) -> WorkshopSettings:
    mistakes = workshop_mistakes(project.workshop, project.decks, project.document)
    raise_errors((*project.workshop_errors, *mistakes))
    return project.workshop
