"""What the last build of an output folder worked out, for the next one to reuse."""

import shutil
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from pnp.build.cache.fingerprints import Fingerprint
from pnp.build.cache.store import Store
from pnp.errors import Problem
from pnp.files import digest
from pnp.render.stamp import Stamp
from pnp.resources import cache_folder

_KEEP_SECONDS = 30 * 24 * 3600


@dataclass(frozen=True)
class LaidOutCard:
    """One laid-out face or back."""

    stamp: Stamp
    problems: tuple[Problem, ...]
    credits: tuple[str, ...]
    inputs: Mapping[Path, str]  # each file's content at the time
    texts: tuple[str, ...] = ()  # the words that it shows
    # By its path, the recipe of each of the project's values that it may have read.
    values: Mapping[tuple[str, ...], str] = field(default_factory=dict)


@dataclass(frozen=True)
class Made:
    """An output file, and all that it was made from."""

    recipe: str
    path: str
    content: str
    problems: tuple[Problem, ...] = ()
    inputs: Mapping[Path, str] = field(default_factory=dict)
    shown: Mapping[str, str] = field(default_factory=dict)  # stamp names, by Card.key


@dataclass(frozen=True, slots=True)
class Memory:
    cards: Mapping[str, LaidOutCard] = field(default_factory=dict)  # by recipe
    made: Mapping[str, Made] = field(default_factory=dict)  # by recipe
    files: Mapping[Path, Fingerprint] = field(default_factory=dict)


def recipe(*ingredients: object) -> str:
    return digest(ascii(ingredients).encode())


def memory_folder(output: Path) -> Path:
    return cache_folder() / "builds" / recipe(output)


def memory_store(output: Path) -> Store:
    return Store(memory_folder(output) / "memory")


def forget_old_builds() -> None:
    """Drop what belongs to output folders and commands unused for a month."""
    limit = time.time() - _KEEP_SECONDS
    with suppress(OSError):
        for entry in cache_folder().glob("builds/*"):
            if entry.stat().st_mtime < limit:
                shutil.rmtree(entry)
        for entry in (*cache_folder().glob("last-builds/*"), *cache_folder().glob("locks/*")):
            if entry.stat().st_mtime < limit:
                entry.unlink()
