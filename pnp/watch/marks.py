"""Which cards have changed since the designer last cleared the marks."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from pnp.build.cache.store import Store
from pnp.render.stamp import Stamp


@dataclass(frozen=True, slots=True)
class Look:
    """All of a card that a player would notice."""

    name: str
    stamp: Stamp
    back: str | None  # the name of its back's stamp
    copies: int
    texts: tuple[str, ...]
    before: str | None = None  # the name of the stamp that it replaced
    edit: int = 0  # which save changed its stamp; 0 if none has


@dataclass(frozen=True, slots=True)
class _Stored:
    looks: Mapping[str, Look]


def differences(old: Look | None, new: Look) -> list[str]:
    """`new` alone, or any of `front`, `back` and `copies`."""
    if old is None:
        return ["new"]
    parts = {
        "front": old.stamp.name != new.stamp.name,
        "back": old.back != new.back,
        "copies": old.copies != new.copies,
    }
    return [part for part, differs in parts.items() if differs]


class Marks:
    """The cards as they were are kept in `folder`, so that a restart loses no mark."""

    def __init__(self, folder: Path) -> None:
        self._store = Store(folder / "before")
        stored = self._store.load(_Stored)
        self.before: Mapping[str, Look] = stored.looks if stored else {}

    def clear(self, looks: Mapping[str, Look]) -> None:
        self.before = looks
        self._store.save(_Stored(looks))

    def of(self, key: str, look: Look | None) -> list[str]:
        return differences(self.before.get(key), look) if look and self.before else []
