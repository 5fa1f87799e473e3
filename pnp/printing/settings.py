"""The old home of `pnp.source.settings.printing`."""

from collections.abc import Mapping
from typing import Any

from pnp.source.model import Project
from pnp.source.settings.printing import PAPERS, Paper, PrintSettings, Service

__all__ = ["PAPERS", "Paper", "PrintSettings", "Service", "print_settings"]


def print_settings(project: Project, flags: Mapping[str, Any] | None = None) -> PrintSettings:
    return project.document.section(PrintSettings, "print").with_flags(flags or {})
