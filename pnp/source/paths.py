"""Files that a project names: found as Windows would find them, and only inside its folder."""

import os
import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path, PureWindowsPath
from typing import Protocol

from pnp.errors import Place, failure
from pnp.files import is_link
from pnp.source.picture_cache import cached_picture

MAX_PATH_LETTERS = 1000
_MAX_NAME_BYTES = 255


class Confined(Protocol):
    """A `Project`, or as much of one as is known while it loads."""

    @property
    def folder(self) -> Path: ...
    @property
    def trusted(self) -> bool: ...


@dataclass(frozen=True, slots=True)
class Found:
    path: Path | None
    inputs: tuple[Path, ...] = ()  # the file, and the folders in which it was sought in vain


def find_file(project: Confined, typed: str, place: Place, *, beside: Path | None = None) -> Found:
    """The file that `typed` names, from the folder `beside` (or that file's), else from the
    project's. Raises if the path, or a link on it, leaves an untrusted project's folder."""
    text = typed.strip().strip('"').replace("\\", "/")
    if not text or len(text) > MAX_PATH_LETTERS or re.search(r"[\x00-\x1f]", text):
        return Found(None)
    if cached := cached_picture(text.rpartition("/")[2]):
        return Found(cached, (cached,))
    if text.startswith("/") or PureWindowsPath(text).drive:
        return _find_absolute(project, text, typed, place)
    starts = [project.folder]
    if beside is not None:
        starts.insert(0, beside.parent if beside.is_file() else beside)
    searched: list[Path] = []
    permitted = False
    for start in dict.fromkeys(starts):
        if not _permits(project, Path(os.path.normpath(start / text)), start):
            continue
        permitted = True
        path, exists = _walk(start, os.path.normpath(text).split(os.sep))  # noqa: PTH206
        if not _permits(project, path.resolve(), start):
            raise _outside(typed, place)
        if exists:
            return Found(path, (*searched, path))
        searched.append(path)
    if not permitted:
        raise _outside(typed, place)
    return Found(None, tuple(searched))


def _find_absolute(project: Confined, text: str, typed: str, place: Place) -> Found:
    """A full path. One typed on another computer is matched by its longest tail in the project."""
    searched = [project.folder]
    if Path(text).is_absolute():
        whole = Path(os.path.normpath(text))
        if _permits(project, whole, project.folder):
            path, exists = _walk(Path(whole.anchor), list(whole.parts[1:]))
            if not _permits(project, path.resolve(), project.folder):
                raise _outside(typed, place)
            if exists:
                return Found(path, (path,))
            searched.append(path)
    parts = [part for part in PureWindowsPath(text).parts[1:] if part != ".."]
    for skipped in range(len(parts)):
        path, exists = _walk(project.folder, parts[skipped:])
        if may_read(project, path):
            searched.append(path)
            if exists:
                return Found(path, tuple(dict.fromkeys(searched)))
    if not _permits(project, Path(os.path.normpath(text)), project.folder):
        raise _outside(typed, place)
    return Found(None, tuple(dict.fromkeys(searched)))


def may_read(project: Confined, path: Path) -> bool:
    """Whether a file or folder is the project's own, wherever the links on its path lead."""
    return _permits(project, Path(os.path.realpath(path)), project.folder)


def entries(project: Confined, folder: Path) -> list[Path]:
    """What a folder holds, without hidden files and what the project may not read."""
    try:
        found = sorted(folder.iterdir()) if may_read(project, folder) else []
    except OSError:
        return []
    return [
        each
        for each in found
        if not each.name.startswith(".") and (not is_link(each) or may_read(project, each))
    ]


def _permits(project: Confined, path: Path, start: Path) -> bool:
    """Without trust: the project's folder, and what ships with pnp for a search begun there."""
    from pnp.resources import TEMPLATES

    roots = [project.folder, project.folder.resolve()]
    if start.is_relative_to(TEMPLATES):
        roots.append(TEMPLATES)
    return project.trusted or any(path.is_relative_to(root) for root in roots)


def _outside(typed: str, place: Place) -> Exception:
    return failure(
        f"`{typed}` is outside the project's folder; copy it into the folder, "
        "or add --trust if you trust this project",
        place,
    )


def _walk(start: Path, parts: list[str]) -> tuple[Path, bool]:
    """The file and True; or the last folder reached and False."""
    path = start
    for index, part in enumerate(parts):
        step = path.parent if part == ".." else _entry(path, part)
        is_last = index == len(parts) - 1
        if step is None or not (step.is_file() if is_last else step.is_dir()):
            return path, False
        path = step
    return path, True


def _entry(folder: Path, name: str) -> Path | None:
    if len(name.encode(errors="replace")) > _MAX_NAME_BYTES:
        return None
    try:
        if (folder / name).exists():
            return folder / name
        wanted = fold_name(name)
        names = os.listdir(folder)  # noqa: PTH208 (a Path for each entry is too slow)
        return next((folder / each for each in sorted(names) if fold_name(each) == wanted), None)
    except OSError:
        return None


@lru_cache(maxsize=1 << 15)
def fold_name(name: str) -> str:
    """What Windows and macOS regard as one file name."""
    return unicodedata.normalize("NFC", name).casefold().rstrip(". ")
