"""Hashing and safe writing of files, and finding links that leave a folder."""

import hashlib
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath

from pnp.errors import Place, failure

DRAFT = ".pnp-draft"


def digest(data: bytes) -> str:
    """The content hash used in asset names, caches and the manifest."""
    return hashlib.sha256(data).hexdigest()[:20]


def file_digest(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()[:20]


@contextmanager
def naming(file: Path) -> Iterator[None]:
    """Make any refusal of the system's name `file`. A failed write names none by itself."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), file) from None


def write_atomically(path: Path, data: bytes) -> None:
    """Replace one file in one step. Files that belong together go through `pnp.commit`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}{DRAFT}")
    with naming(path):
        try:
            draft.unlink(missing_ok=True)  # it could be a link
            draft.write_bytes(data)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def remove_drafts(folder: Path) -> None:
    """Remove what `write_atomically` left in `folder` when it was killed."""
    for draft in folder.glob(f".*.[0-9]*{DRAFT}"):
        draft.unlink(missing_ok=True)


def is_link(path: Path | str) -> bool:
    """Whether this is a symbolic link, or a junction on Windows."""
    try:
        status = os.lstat(path)
    except (OSError, ValueError):
        return False
    junction = 0xA0000003  # `stat` names this tag only on Windows
    return stat.S_ISLNK(status.st_mode) or getattr(status, "st_reparse_tag", 0) == junction


def leaving_link(folder: Path, path: str | PurePath) -> Path | None:
    """The first link on the way from `folder` along `path` that leads out of `folder`.
    `folder` may itself be a link."""
    step = str(folder)
    for part in PurePath(path).parts:
        step += os.sep + part  # a Path for each step is slow for thousands of cards
        if is_link(step) and not Path(os.path.realpath(step)).is_relative_to(folder.resolve()):
            return Path(step)
    return None


def refuse_link(folder: Path, path: str | PurePath, way_out: str = "remove the link") -> None:
    if link := leaving_link(folder, path):
        message = f"this is a link that leads out of its folder, so pnp will not use it; {way_out}"
        raise failure(message, Place(link))
