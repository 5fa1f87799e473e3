"""One layout file, checked for structure, with the place of every key."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from pnp.errors import Place, Problem, suggestion
from pnp.layout.language.vocabulary import (
    AXES,
    CONTAINERS,
    FILE_KEYS,
    KINDS,
    OTHER_WORDS,
    PART_KEYS,
    STYLE_KEYS,
)
from pnp.layout.limits import MAX_WRITTEN, Exhausted
from pnp.source.formats.documents import Address, Document

Value = TypeVar("Value")


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    """A key's value as typed."""

    value: Any
    document: Document
    address: Address
    unit: str

    @property
    def place(self) -> Place:
        return self.document.place(*self.address)

    def inner(self, step: str | int) -> "Entry":
        return Entry(self.value[step], self.document, (*self.address, step), self.unit)


@dataclass(frozen=True, slots=True)
class Spec:
    """An element as written. One without a kind changes an inherited element."""

    kind: str | None
    keys: Mapping[str, Entry]
    children: tuple["Spec", ...]
    place: Place

    def word(self, key: str) -> str | None:
        entry = self.keys.get(key)
        return entry.value if entry and isinstance(entry.value, str) else None


@dataclass(slots=True)
class Sheet:
    """A layout as written, or as merged with those that it extends and includes."""

    background: Entry | None = None
    vars: dict[str, Entry] = field(default_factory=dict)
    styles: dict[str, dict[str, Entry]] = field(default_factory=dict)
    parts: dict[str, Spec] = field(default_factory=dict)
    draw: tuple[Spec, ...] = ()


def overlay(base: Mapping[str, Value], over: Mapping[str, Value], kind: str) -> dict[str, Value]:
    """`base` with the keys of `over`, less those of its own that they contradict."""
    dropped = {"weight"} if "bold" in over else set()
    for near, far, middle, extent in AXES:
        if "size" in over and kind != "text":
            dropped.add(extent)
        if middle in over or "inset" in over:
            dropped |= {near, far}
        if near in over or far in over or "inset" in over:
            dropped.add(middle)
        if near in over and far in over:
            dropped.add(extent)
        elif any(extent in keys or ("size" in keys and kind != "text") for keys in (base, over)):
            dropped |= {near, far} if near in over or far in over else set()
    return {**{key: value for key, value in base.items() if key not in dropped}, **over}


def names_in(entry: Entry | None) -> list[str]:
    """The names in a list, or in a text like `title, dark`."""
    if entry is None or entry.value is None:
        return []
    given = entry.value if isinstance(entry.value, list) else re.split(",", str(entry.value))
    return [str(name).strip() for name in given]


def unknown_key(key: str, known: Collection[str], owner: str) -> str:
    other = OTHER_WORDS.get(key, "")
    hint = f"; did you mean `{other}`?" if other.partition(":")[0] in known else ""
    hint = hint or suggestion(key, known)
    if key in KINDS and "draw" not in known and not hint:
        hint = "; start each element on a line of its own with `- `"
    users = [kind for kind, keys in KINDS.items() if key in keys and key != kind]
    if users and "draw" not in known and not other:
        hint = f"; it is a key of {', '.join(users)}"
    return f"{owner} has no key `{key}`{hint or '; remove it'}"


class SheetReader:
    """Notes each mistake in `problems`, and reads on without the part that holds it."""

    def __init__(self, document: Document, problems: list[Problem]) -> None:
        self._problems = problems
        self._count = 0
        unit = str(document.get("unit") or "mm")
        try:
            unit = FILE_KEYS["unit"].parse(unit, "")
        except ValueError as error:
            problems.append(Problem(f"`unit`: {error}", document.place("unit")))
            unit = "mm"
        root = Entry(document.data, document, (), unit)
        if document.data is None:
            self._note("this layout is empty; give it a `draw` list", root)
        self.keys = self._known(self._keys(root, "a layout"), FILE_KEYS, "a layout")

    def sheet(self) -> Sheet:
        styles = self.table(self.keys.get("styles"), "`styles`")
        parts = self.table(self.keys.get("parts"), "`parts`")
        return Sheet(
            self.keys.get("background"),
            self.table(self.keys.get("vars"), "`vars`"),
            {
                name: self._known(self._keys(entry, "a style"), STYLE_KEYS, "a style")
                for name, entry in styles.items()
            },
            {name: self._part(entry) for name, entry in parts.items()},
            self._elements(self.keys.get("draw")),
        )

    def _note(self, message: str, entry: Entry) -> None:
        self._problems.append(Problem(message, entry.place))

    def table(self, entry: Entry | None, what: str) -> dict[str, Entry]:
        if entry is None or entry.value is None:
            return {}
        if not isinstance(entry.value, dict):
            self._note(f"{what} must be written as `key: value` lines", entry)
            return {}
        return {key: entry.inner(key) for key in entry.value}

    def _keys(self, entry: Entry, what: str) -> dict[str, Entry]:
        keys: dict[str, Entry] = {}
        for typed, inner in self.table(entry, what).items():
            key = typed.lower().replace("_", "-")
            key = "colour" if key == "color" else key
            if key in keys:
                self._note(f"`{key}` is given twice; remove one", inner)
            keys[key] = inner
        return keys

    def _known(
        self, keys: dict[str, Entry], known: Collection[str], owner: str
    ) -> dict[str, Entry]:
        for key, entry in keys.items():
            if key not in known:
                self._note(unknown_key(key, known, owner), entry)
        return {key: entry for key, entry in keys.items() if key in known}

    def _part(self, entry: Entry) -> Spec:
        if isinstance(entry.value, list):
            return Spec("use", {}, self._elements(entry), entry.place)
        keys = self._known(self._keys(entry, "a part"), PART_KEYS, "a part")
        children = self._elements(keys.pop("draw", None))
        return Spec("use", keys, children, entry.place)

    def _elements(self, entry: Entry | None) -> tuple[Spec, ...]:
        if entry is None or entry.value is None:
            return ()
        if not isinstance(entry.value, list):
            self._note(f"`{entry.address[-1]}` must be a list; start each element with `- `", entry)
            return ()
        return tuple(
            spec for i in range(len(entry.value)) for spec in self._element(entry.inner(i))
        )

    def _element(self, entry: Entry) -> Iterator[Spec]:
        self._count += 1
        if self._count > MAX_WRITTEN:
            raise Exhausted(f"it has more than {MAX_WRITTEN:,} elements; use `repeat` and parts")
        if not (keys := self._keys(entry, "an element")):
            return
        kind = next((key for key in keys if key in KINDS), None)
        if kind is None and "name" in keys and "extends" in self.keys:
            yield Spec(None, keys, (), entry.place)
        elif kind is None:
            first = next(iter(keys))
            other = OTHER_WORDS.get(first, "")
            hint = f"; did you mean `{other}`?" if other.partition(":")[0] in KINDS else ""
            hint = hint or ("" if first in STYLE_KEYS else suggestion(first, KINDS))
            hint = hint or f"; give it one of {', '.join(KINDS)}"
            self._note(f"the element that starts with `{first}` says nothing to draw{hint}", entry)
        else:
            children = self._elements(keys.pop(kind)) if kind in CONTAINERS else ()
            yield Spec(kind, keys, children, entry.place)
