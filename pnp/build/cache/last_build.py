"""Proof that a command has nothing to do, quick to read and to verify."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from pnp.build.cache.fingerprints import Fingerprint, fingerprint
from pnp.build.cache.store import Store
from pnp.build.report import BuildReport
from pnp.files import digest
from pnp.resources import PROJECT_FILE, cache_folder
from pnp.source.request import Request


@dataclass(frozen=True, slots=True)
class LastBuild:
    report: BuildReport  # as a build that changes nothing gives it
    files: Mapping[Path, Fingerprint]  # inputs and outputs alike
    online: bool
    settings: Mapping[str, bytes] = field(default_factory=dict)  # see `knowing`

    def is_current(self) -> bool:
        return not self.online and all(
            fingerprint(path, known).content == known.content for path, known in self.files.items()
        )


def last_build_store(request: Request, folder: Path | None) -> Store:
    named = Path(request.game)
    found = (named.resolve(), named.is_file(), (named / PROJECT_FILE).is_file())
    command = (request, Path.cwd(), folder and folder.resolve(), found)
    return Store(cache_folder() / "last-builds" / digest(ascii(command).encode()))
