"""New files wait beside the old ones and then replace them all together, or not at all.

While they are being swapped, a journal lists them and the folder's record of them is out of place.
So a command that is killed there cannot pass for good, and the next one first puts the old files
back. A stranger can ship a journal, so each step is checked for links just before it is taken.
"""

import errno
import json
import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from pnp.errors import Place, failure
from pnp.files import digest, is_link, leaving_link, naming, refuse_link, write_atomically
from pnp.manifest import is_inside
from pnp.outputs import MANIFEST, STAGING
from pnp.parallel import OnProgress, no_progress


@dataclass(frozen=True, slots=True)
class Staging:
    """Paths are relative to `folder`. `own_links` names subfolders that the user may have linked
    to another place."""

    folder: Path
    own_links: tuple[str, ...] = ()

    @property
    def _journal(self) -> Path:
        return self.folder / STAGING / "journal.json"

    def draft(self, path: str) -> Path:
        return self.folder / STAGING / f"new-{digest(os.fsencode(path))}"

    def _backup(self, path: str) -> Path:
        return self.folder / STAGING / f"old-{digest(os.fsencode(path))}"

    def _split(self, path: str) -> tuple[Path, str]:
        """The folder that `path` must stay in, and the way from there."""
        first, _, rest = path.partition("/")
        return (self.folder / first, rest) if first in self.own_links else (self.folder, path)

    def reaches(self, path: str) -> bool:
        """Whether no link on `path` leaves the folder."""
        return leaving_link(*self._split(path)) is None

    def file(self, path: str) -> Path:
        """Where `path` is. Raises if a link on it leaves the folder."""
        refuse_link(*self._split(path))
        return self.folder / path

    def begin(self) -> None:
        self.end()
        (self.folder / STAGING).mkdir(parents=True)

    def write(self, path: str, data: bytes) -> str:
        """Hold a new file, and return its hash."""
        with naming(self.folder / path):
            self.draft(path).write_bytes(data)
        return digest(data)

    def commit(self, replace: Sequence[str], remove: Sequence[str], record: str = MANIFEST) -> None:
        """Swap the files in, and last the `record` that lists them. `end` undoes a failure."""
        leaving = list(dict.fromkeys([record, *replace, *remove]))
        entering = [*replace, record]
        for path in leaving:
            if self.file(path).is_dir():
                raise failure("this folder is in the way; move it", Place(self.folder / path))
        with naming(self.folder / record):
            write_atomically(self._journal, json.dumps([leaving, entering]).encode())
        for path in leaving:
            with naming(self.file(path)), suppress(FileNotFoundError):
                _move(self.folder / path, self._backup(path))
        for path in entering:
            with naming(self.file(path)):
                (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
                _move(self.draft(path), self.folder / path)
        self._journal.unlink()
        self._prune(remove)

    def end(self) -> None:
        """Undo any unfinished commit, ours or a killed command's, and clear up."""
        if is_link(self.folder / STAGING):
            message = "this is a link, where pnp keeps its unfinished files; remove it"
            raise failure(message, Place(self.folder / STAGING))
        leaving, entering = self._unfinished()
        for path in entering:
            if not os.path.lexists(self.draft(path)) and self._is_file(path):
                _move(self.folder / path, self.draft(path))
        for path in reversed(leaving):
            backup, file = self._backup(path), self.folder / path
            if os.path.lexists(backup) and self.reaches(path) and not os.path.lexists(file):
                file.parent.mkdir(parents=True, exist_ok=True)
                _move(backup, file)
        with suppress(FileNotFoundError, NotADirectoryError):
            self._journal.unlink()
        self._prune(entering)
        shutil.rmtree(self.folder / STAGING, ignore_errors=True)

    def _is_file(self, path: str) -> bool:
        return self.reaches(path) and (self.folder / path).is_file()

    def _unfinished(self) -> tuple[list[str], list[str]]:
        if is_link(self._journal) or not self._journal.is_file():
            return [], []
        try:
            leaving, entering = map(list, json.loads(self._journal.read_bytes()))
            is_sound = all(map(is_inside, [*leaving, *entering]))
        except (OSError, ValueError, TypeError, RecursionError):
            return [], []
        return (leaving, entering) if is_sound else ([], [])

    def _prune(self, paths: Sequence[str]) -> None:
        """Remove the folders that these files have left empty."""
        parents = {parent for path in paths for parent in Path(path).parents if parent.parts}
        for parent in sorted(parents, reverse=True):
            if self.reaches(parent.as_posix()) and not is_link(self.folder / parent):
                with suppress(OSError):
                    (self.folder / parent).rmdir()


@contextmanager
def staged(
    folder: Path, progress: OnProgress = no_progress, own_links: tuple[str, ...] = ()
) -> Iterator[Staging]:
    """Have `folder` to oneself. Whatever is not committed by the end is thrown away."""
    from pnp.commit.lock import locked

    folder = Path(os.path.realpath(folder))
    if folder.is_file():
        raise failure("this is a file; give -o a folder for the build", Place(folder))
    with locked(folder, lambda: progress("Waiting for another pnp to finish here", 0, 0)):
        is_new = not folder.exists()
        staging = Staging(folder, own_links)
        try:
            staging.begin()
            yield staging
        finally:
            staging.end()
            if is_new:
                with suppress(OSError):  # it is empty only if the command failed
                    folder.rmdir()


def _move(file: Path, target: Path) -> None:
    try:
        file.rename(target)
    except OSError as error:
        if error.errno != errno.EXDEV or is_link(file):
            raise
        write_atomically(target, file.read_bytes())  # one of `own_links`, on another disk
        file.unlink()
