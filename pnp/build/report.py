"""What a build tells its caller."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from pnp.errors import Problem
from pnp.manifest import BuiltCard


@dataclass(frozen=True, slots=True)
class Changes:
    """The keys of the cards that differ from the folder's last build."""

    added: tuple[str, ...] = ()
    changed: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()

    @classmethod
    def between(cls, old: Mapping[str, BuiltCard], new: Mapping[str, BuiltCard]) -> "Changes":
        return cls(
            added=tuple(key for key in new if key not in old),
            changed=tuple(key for key, card in new.items() if old.get(key, card) != card),
            removed=tuple(key for key in old if key not in new),
        )


@dataclass(frozen=True, slots=True)
class BuildReport:
    game: str
    title: str
    folder: Path
    faces: int  # distinct
    copies: int
    problems: tuple[Problem, ...] = ()  # warnings and notes
    inputs: tuple[Path, ...] = ()  # every file read, and every folder searched in vain
    changes: Changes = Changes()
    written: tuple[str, ...] = ()  # the files that were replaced or added
    source: str = ""  # the project file, list or link
