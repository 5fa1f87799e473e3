"""The folders in which a file that appears counts as an edit."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from pnp.files import is_link
from pnp.resources import PROJECT_FILE
from pnp.source.model import Project

_MOST_FOLDERS = 500
_NO_SOURCE = ("output", "__pycache__", "node_modules", "venv")


def source_folders(project: Project, read: Iterable[Path], output: Path) -> list[Path]:
    """Those that hold a file that was `read`, and all of a project's own. A bare list may lie
    among anything, so the folders beside it are left out."""
    folders = [project.folder]
    if project.document.file.name == PROJECT_FILE:
        for folder in folders:
            folders += _subfolders(folder, output)[: _MOST_FOLDERS - len(folders)]
    holding = {file.parent for file in read}
    folders += sorted(folder for folder in holding if folder.is_relative_to(project.folder))
    return list(dict.fromkeys(folders))


def _subfolders(folder: Path, output: Path) -> list[Path]:
    found = []
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            is_source = not entry.name.startswith(".") and entry.name not in _NO_SOURCE
            if is_source and entry.is_dir(follow_symlinks=False) and not is_link(entry.path):
                found.append(Path(entry))
    return sorted(each for each in found if each != output)
