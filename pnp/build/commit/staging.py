"""New files wait beside the build and then replace the old ones all together, or not at all.

While they are being swapped a journal lists them and the manifest is out of place. So a build
that is killed there cannot pass for good, and the next one first puts the old files back.
"""

import json
import shutil
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pnp.files import digest
from pnp.manifest import is_inside
from pnp.outputs import MANIFEST, STAGING


@dataclass(frozen=True, slots=True)
class Staging:
    folder: Path

    @property
    def _journal(self) -> Path:
        return self.folder / STAGING / "journal.json"

    def draft(self, path: str) -> Path:
        return self.folder / STAGING / f"new-{digest(path.encode())}"

    def _backup(self, path: str) -> Path:
        return self.folder / STAGING / f"old-{digest(path.encode())}"

    def begin(self) -> None:
        self.end()
        (self.folder / STAGING).mkdir(parents=True)

    def write(self, path: str, data: bytes) -> str:
        """Hold a new file, and return its hash."""
        self.draft(path).write_bytes(data)
        return digest(data)

    def commit(self, replace: Sequence[str], remove: Sequence[str]) -> None:
        """Swap the files in, the manifest last. If this fails, `end` undoes it."""
        leaving = list(dict.fromkeys([MANIFEST, *replace, *remove]))
        entering = [*replace, MANIFEST]
        unfinished = self._journal.with_suffix(".draft")
        unfinished.write_text(json.dumps([leaving, entering]), encoding="utf-8")
        unfinished.replace(self._journal)
        for path in leaving:
            try:
                (self.folder / path).rename(self._backup(path))
            except FileNotFoundError:
                pass
            except OSError as error:
                raise OSError(error.errno, error.strerror, self.folder / path) from None
        for path in entering:
            (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
            self.draft(path).rename(self.folder / path)
        self._journal.unlink()
        self._prune(remove)

    def end(self) -> None:
        """Undo any unfinished commit, ours or a killed build's, and clear up."""
        leaving, entering = self._unfinished()
        for path in entering:
            if not self.draft(path).exists():
                with suppress(FileNotFoundError):
                    (self.folder / path).rename(self.draft(path))
        for path in reversed(leaving):
            if self._backup(path).exists():
                self._backup(path).replace(self.folder / path)
        self._journal.unlink(missing_ok=True)
        self._prune(entering)
        shutil.rmtree(self.folder / STAGING, ignore_errors=True)

    def _unfinished(self) -> tuple[list[str], list[str]]:
        try:
            leaving, entering = json.loads(self._journal.read_bytes())
            is_sound = all(map(is_inside, [*leaving, *entering]))
        except (OSError, ValueError, TypeError):
            return [], []
        return (leaving, entering) if is_sound else ([], [])

    def _prune(self, paths: Sequence[str]) -> None:
        """Remove the folders that these files have left empty."""
        parents = {parent for path in paths for parent in Path(path).parents if parent.parts}
        for parent in sorted(parents, reverse=True):
            with suppress(OSError):
                (self.folder / parent).rmdir()
