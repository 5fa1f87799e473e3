"""Values kept between builds.

They lie in the user's cache folder, never in a project, which may come from a stranger. A value
that is damaged, or that another version of pnp wrote, reads as missing.
"""

import os
import pickle
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TypeVar

from pnp.files import digest, write_atomically
from pnp.resources import PACKAGE, TEMPLATES, TTS

Value = TypeVar("Value")

_NOT_THE_PROGRAM = ("__pycache__", "data", "layouts")  # layouts are left to the cards that use them


@cache
def program_fingerprint() -> str:
    """Changes with pnp's own files, and with any installed package's version."""
    parts = [sys.version]
    for root in (PACKAGE, TTS, TEMPLATES):
        parts += sorted(_files_in(str(root)))
    for entry in sys.path:
        if entry.endswith("-packages"):
            with suppress(OSError), os.scandir(entry) as found:
                parts += sorted(each.name for each in found if each.name.endswith(".dist-info"))
    return digest(repr(parts).encode())


def _files_in(folder: str) -> Iterator[str]:
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if not entry.is_dir():
                status = entry.stat()
                yield f"{entry.name} {status.st_size} {status.st_mtime_ns}"
            elif entry.name not in _NOT_THE_PROGRAM:
                yield from _files_in(entry.path)


@dataclass(frozen=True, slots=True)
class Store:
    file: Path

    def load(self, kind: type[Value]) -> Value | None:
        try:
            seal, _, data = self.file.read_bytes().partition(b"\n")
        except OSError:
            return None
        value = pickle.loads(data) if seal == _seal(data) else None
        return value if isinstance(value, kind) else None

    def save(self, value: object) -> None:
        data = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
        with suppress(OSError):  # without a cache, the next build is only slower
            write_atomically(self.file, _seal(data) + b"\n" + data)


def _seal(data: bytes) -> bytes:
    return f"{program_fingerprint()} {digest(data)}".encode()
