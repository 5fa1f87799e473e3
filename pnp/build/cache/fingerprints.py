"""Whether files have changed, told from their status where that is safe, else their content."""

import os
import re
import stat
import time
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from pnp.files import digest, file_digest

_CLOCK_STEP_NS = 2_000_000_000  # the coarsest file times, FAT's
# These come and go beside a source: builds, print histories, and office programs' locks.
_NO_SOURCE = re.compile(
    r"output|.*print-history\.json|~\$.*|\.~lock\..*|\.DS_Store|\.pnp-staging|__pycache__"
)
MISSING = "missing"
FOLDER = "folder:"
UNSETTLED = "unsettled"


class Fingerprint(NamedTuple):
    content: str
    status: tuple[int, ...] = ()  # empty if a later edit could leave the status as it is


def file_status(path: Path) -> tuple[int, ...]:
    """Mode, size, inode and the times; empty for a file that is not there."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return ()
    return status.st_mode, status.st_size, status.st_ino, status.st_mtime_ns, status.st_ctime_ns


def _names_in(folder: Path) -> list[str]:
    try:
        names = os.listdir(folder)  # noqa: PTH208 (a Path for each entry is too slow)
    except OSError:
        return []
    return sorted(name for name in names if not _NO_SOURCE.fullmatch(name))


def fingerprint(path: Path, known: Fingerprint | None = None) -> Fingerprint:
    status = file_status(path)
    if not status:
        return Fingerprint(MISSING)
    if known and known.status == status:
        return known
    try:
        if stat.S_ISDIR(status[0]):
            content = FOLDER + digest(ascii(_names_in(path)).encode())
        else:
            content = file_digest(path) if stat.S_ISREG(status[0]) else MISSING
    except OSError:
        return Fingerprint(MISSING)
    is_settled = time.time_ns() - max(status[-2:]) > _CLOCK_STEP_NS
    return Fingerprint(content, status if is_settled else ())


def fresh_output(path: Path, content: str) -> Fingerprint:
    """The fingerprint of a file that the build has just put in place."""
    return Fingerprint(content, file_status(path))


class Inputs:
    """The source files' contents as one build saw them. Each file is looked at once."""

    def __init__(self, started_ns: int, known: Mapping[Path, Fingerprint]) -> None:
        self._started_ns = started_ns
        self._known = known
        self._seen: dict[Path, Fingerprint] = {}
        self.used: dict[Path, Fingerprint] = {}

    def use(self, paths: Iterable[Path]) -> dict[Path, str]:
        """Note that the build depends on these files, and give their contents."""
        found = {path: self._look(path) for path in paths}
        self.used.update(found)
        return {path: each.content for path, each in found.items()}

    def use_if_same(self, contents: Mapping[Path, str]) -> bool:
        is_same = all(
            UNSETTLED != content == self._look(path).content for path, content in contents.items()
        )
        if is_same:
            self.use(contents)
        return is_same

    def _look(self, path: Path) -> Fingerprint:
        if path not in self._seen:
            found = fingerprint(path, known := self._known.get(path))
            is_unsettled = found is not known and self._was_saved_meanwhile(path)
            if is_unsettled or (found.content == MISSING and _has_twin(path)):
                found = Fingerprint(UNSETTLED)
            self._seen[path] = found
        return self._seen[path]

    def _was_saved_meanwhile(self, path: Path) -> bool:
        """If so, the build may have read the file before its content was noted."""
        if not self._is_new(path):
            return False
        return not path.is_dir() or any(self._is_new(path / name) for name in _names_in(path))

    def _is_new(self, path: Path) -> bool:
        return any(self._started_ns < moment <= time.time_ns() for moment in file_status(path)[-2:])


def _has_twin(path: Path) -> bool:
    """Whether a missing `fonts` has turned up as `Fonts`, which pnp would read as well."""
    wanted = path.name.casefold()
    return any(name.casefold() == wanted and name != path.name for name in _names_in(path.parent))
