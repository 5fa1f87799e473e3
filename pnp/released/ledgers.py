"""The `Ledger` of pnp 0.1.0, which took a folder and changed it at once. `moved` leads here."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from pnp.commit.staging import Staging, staged
from pnp.errors import raise_errors
from pnp.files import digest
from pnp.ledger import LEDGER, Ledger


def init(self: Ledger, folder: Path, name: str = LEDGER) -> None:
    Ledger.__init__(self, Staging(folder), name=name)


def refuse_conflicts(
    self: Ledger, files: Mapping[str, bytes], way_out: str = "move or rename it"
) -> None:
    """Raise, naming them all, if writing `files` would replace any that are not ours."""
    now = Ledger(Staging(self.folder), name=self._name)
    raise_errors(
        now._conflict(path, way_out)
        for path, data in files.items()
        if now.file(path).exists() and now._content(path) != digest(data) and not now.is_ours(path)
    )


def write(self: Ledger, path: str, data: bytes) -> Path:
    refuse_conflicts(self, {path: data})
    with staged(self.folder) as staging:
        now = Ledger(staging, name=self._name)
        now.add(path, data)
        now.commit(keep_others=True)
    return self.folder / path


def keep_only(self: Ledger, paths: Iterable[str]) -> None:
    with staged(self.folder) as staging:
        now = Ledger(staging, name=self._name)
        for path in now._files.keys() - set(paths):
            if now.is_ours(path):
                now.file(path).unlink()
            del now._files[path]
        now.commit(keep_others=True)
