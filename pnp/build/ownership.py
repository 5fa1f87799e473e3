"""Which files of an output folder a build may replace or remove: only those that pnp wrote."""

import json
from collections.abc import Mapping
from pathlib import Path

from pnp.build.cache.fingerprints import MISSING, Fingerprint, fingerprint
from pnp.build.cache.memory import Memory
from pnp.errors import Place, Problem, raise_errors
from pnp.files import leaving_link, refuse_link
from pnp.manifest import read_manifest
from pnp.outputs import MANIFEST

_LISTED_CONFLICTS = 10


class ExistingOutput:
    """An output folder as the build found it."""

    def __init__(self, folder: Path, memory: Memory) -> None:
        self.folder = folder
        self.manifest = read_manifest(folder)
        self._known = memory.files
        self._found: dict[str, Fingerprint] = {}
        if self.manifest:
            listed = self.manifest.files
            self._ours = {path: listed[path] for path in listed if not leaving_link(folder, path)}
        else:  # the cache can still vouch for files that are just as we left them
            self._ours = {
                made.path: made.content
                for made in memory.made.values()
                if self.content(made.path) == made.content
            }

    def content(self, path: str) -> str:
        if path not in self._found:
            refuse_link(self.folder, path)
            file = self.folder / path
            self._found[path] = fingerprint(file, self._known.get(file))
        return self._found[path].content

    def plan(self, files: Mapping[str, str]) -> tuple[list[str], list[str]]:
        """What to replace and what to remove so that the folder holds `files`."""
        remove = [
            path
            for path, content in self._ours.items()
            if path not in files and self.content(path) == content
        ]
        # On Windows and macOS, a file renamed only in case is found under its old name.
        renamed = {path.casefold() for path in remove}
        replace = [
            path
            for path, content in files.items()
            if self.content(path) != content or path.casefold() in renamed
        ]
        in_the_way = [
            path
            for path in replace
            if self.content(path) != MISSING
            and path.casefold() not in renamed
            and (path not in self._ours or (self.folder / path).is_dir())
        ]
        if self._has_foreign_manifest(was_built_here=len(replace) < len(files)):
            in_the_way.append(MANIFEST)
        message = "pnp did not write this and will not replace it; move it, or build elsewhere (-o)"
        raise_errors(
            Problem(message, Place(self.folder / path)) for path in in_the_way[:_LISTED_CONFLICTS]
        )
        return replace, remove

    def _has_foreign_manifest(self, was_built_here: bool) -> bool:
        if self.manifest or self.content(MANIFEST) == MISSING:
            return False
        try:
            data = json.loads((self.folder / MANIFEST).read_bytes())
        except OSError:
            return True
        except (ValueError, RecursionError):
            data = None
        is_damaged = not data or (isinstance(data, dict) and "pnp" in data)
        return not (is_damaged and (was_built_here or self._ours))
