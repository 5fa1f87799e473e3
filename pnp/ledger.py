"""Writing into a folder that may hold other people's files, without ever replacing one."""

import json
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from pnp.commit.staging import Staging, staged
from pnp.errors import Place, Problem, failure, raise_errors
from pnp.files import file_digest, remove_drafts
from pnp.manifest import is_inside

LEDGER = ".pnp-written.json"
FORMAT = 1


class Ledger:
    """The files that pnp wrote in one `part` of a staged folder, and the changes to be made to
    them. A file that was changed since is no longer ours. Nothing changes until `commit`."""

    def __init__(self, staging: Staging, part: str = "", name: str = LEDGER) -> None:
        self._staging = staging
        self._part = PurePosixPath(part)
        self._name = name
        self._added: dict[str, str] = {}  # hashes, by path
        self._assets: list[str] = []
        self.folder = staging.file(part)
        file = self.file(name)
        try:
            data = json.loads(file.read_bytes() if file.is_file() else b"")
            if data["format"] > FORMAT:
                raise failure("a newer pnp wrote this; upgrade pnp", Place(file))
            files = data["files"]
            self._files = {path: list(files[path]) for path in files if is_inside(path)}
            self.source = str(data.get("source", ""))  # what the files were made from, if noted
        except (OSError, ValueError, LookupError, TypeError, RecursionError):
            self._files, self.source = {}, ""

    def _staged_path(self, path: str) -> str:
        return str(self._part / path)

    def file(self, path: str) -> Path:
        return self._staging.file(self._staged_path(path))

    def _content(self, path: str) -> str | None:
        file = self.file(path)
        return file_digest(file) if file.is_file() else None

    def is_ours(self, path: str) -> bool:
        is_reached = self._staging.reaches(self._staged_path(path))
        return is_reached and self._content(path) in self._files.get(path, ())

    def add(self, path: str, data: bytes) -> None:
        self._added[path] = self._staging.write(self._staged_path(path), data)

    def add_assets(self, names: Iterable[str], source: Path, target: str) -> list[str]:
        """Copy those that the subfolder `target` lacks, and give their names. A name is its file's
        hash, so only a damaged copy is replaced. None is removed, as older saves link to them."""
        lacking = [name for name in names if self._content(f"{target}/{name}") != Path(name).stem]
        for name in lacking:
            self._assets.append(self._staged_path(f"{target}/{name}"))
            self._staging.write(self._assets[-1], (source / name).read_bytes())
        return lacking

    def commit(self, way_out: str = "move or rename it", *, keep_others: bool = False) -> None:
        """Put the added files in place, and remove our others. If that would replace any file
        that is not ours, name them all and change nothing."""
        changed = [path for path, content in self._added.items() if self._content(path) != content]
        raise_errors(
            self._conflict(path, way_out)
            for path in changed
            if self.file(path).exists() and not self.is_ours(path)
        )
        others = {path: known for path, known in self._files.items() if path not in self._added}
        gone = [] if keep_others else sorted(filter(self.is_ours, others))
        if gone:  # on Windows and macOS, a file renamed only in case is found under its old name
            renamed = {path.casefold() for path in gone}
            changed += (p for p in self._added if p.casefold() in renamed and p not in changed)
        files = {path: [content] for path, content in self._added.items()}
        data = {"format": FORMAT, "files": others | files if keep_others else files}
        record = self._staged_path(self._name)
        noted = {"source": self.source} if self.source else {}
        self._staging.write(record, json.dumps(data | noted, sort_keys=True).encode())
        replace = [*self._assets, *map(self._staged_path, changed)]
        self._staging.commit(replace, list(map(self._staged_path, gone)), record)
        for folder in {self._staging.file(path).parent for path in (*replace, record)}:
            remove_drafts(folder)

    def _conflict(self, path: str, way_out: str) -> Problem:
        reason = (
            "this was changed or saved over since pnp wrote it, so pnp will not replace it"
            if path in self._files
            else "pnp did not write this and will not replace it"
        )
        return Problem(f"{reason}; {way_out}", Place(self.file(path)))


def write_file(output: Path, part: str, name: str, data: bytes) -> Path:
    """Add one file to a part of a game's output folder."""
    with staged(output) as staging:
        ledger = Ledger(staging, part)
        ledger.add(name, data)
        ledger.commit(keep_others=True)
    return output / part / name
