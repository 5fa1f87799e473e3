"""Lines and expressions as they are written, and the shapes of sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any


@dataclass(frozen=True, slots=True)
class Node:
    """An item of a line: an expression, or a `sign` such as a comma."""

    op: str
    value: Any = None
    args: tuple["Node", ...] = ()
    depth: int = 1
    word: str = field(init=False)  # the text of a bare name or a sign

    def __post_init__(self) -> None:
        object.__setattr__(self, "word", self.value if self.op in ("name", "sign") else "")


@dataclass(slots=True)
class Line:
    number: int  # 0 in the library
    items: list[Node]
    block: list["Line"] = field(default_factory=list)

    @property
    def word(self) -> str:
        return self.items[0].word


def all_lines(lines: Sequence[Line]) -> Iterator[Line]:
    for line in lines:
        yield line
        yield from all_lines(line.block)


_WILD = {"@": "name", "$": "text", "#": "number"}


def shaped(items: Sequence[Node], shape: str) -> list[Node] | None:
    """The items at the wildcards of `shape`, if they have that shape. `_` is an expression,
    `@` a name, `$` a text, `#` a number, and a final `~` an expression or a range."""
    words = shape.split()
    if words[-1] == "~" and len(items) == len(words) + 2 and items[-2].word == "to":
        items = [*items[:-3], Node("span", None, (items[-3], items[-1]))]
    if len(items) != len(words):
        return None
    found = []
    for item, word in zip(items, words, strict=True):
        if (word in ("_", "~") and item.op not in ("sign", "blank")) or _WILD.get(word) == item.op:
            found.append(item)
        elif item.word != word:
            return None
    return found


def says(items: Sequence[Node], words: str) -> bool:
    return shaped(items, words) is not None


def clauses(items: Sequence[Node]) -> list[list[Node]]:
    """The items between commas."""
    parts: list[list[Node]] = [[]]
    for item in items:
        if item.word == ",":
            parts.append([])
        elif item.word == ", or":
            parts.append([Node("name", "or")])
        else:
            parts[-1].append(item)
    return [part for part in parts if part]


def without_commas(items: Sequence[Node]) -> list[Node]:
    return [item for item in items if item.word != ","]


@lru_cache(maxsize=1024)
def name_of(typed: str) -> str:
    """A column's or a deck's name, as the rules write it."""
    return "_".join("".join(c if c.isalnum() else " " for c in typed.casefold()).split())


def key_of(name: str) -> str:
    """A name, as a record or the project file writes it."""
    return name.replace("_", "-")
