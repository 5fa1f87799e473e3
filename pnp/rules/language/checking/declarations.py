"""What a rules file declares, apart from the meaning of its blocks."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from pnp.errors import suggestion
from pnp.rules.language import kinds, limits
from pnp.rules.language.faults import Mistake
from pnp.rules.language.reading.sentences import Pattern
from pnp.rules.language.reading.syntax import (
    Line,
    Node,
    key_of,
    shaped,
    without_commas,
)
from pnp.rules.language.reading.texts import plain_text

RECORD_KEYS = ("game", "format", "moves", "options", "players", "seed", "names")
OWN_WORDS = ("me", "it", "this", "everyone", "nobody", "none", "true", "false", "empty", "box")
OUTPUT_WORDS = ("write", "publish", "display", "result", "estimate", "check")
DECLARING_WORDS = (
    "players", "teams", "plugin", "uses", "zone", "die", "house", "setting", "column", "form",
    "number", "flag", "text", "card", "player", "slot", "numbers", "texts", "cards", "slots",
    "bring", "define", "rule", "to", "phrase", "by", *OUTPUT_WORDS,
)  # fmt: skip


@dataclass
class ZoneDeclaration:
    name: str
    line: int
    label: str
    each_player: bool = False
    sight: str = "nobody"
    showing: Node | None = None
    holds: list[str] = field(default_factory=list)
    slots: int = 0
    columns: int = 0
    sides: bool = False
    at: int = 0  # its index in a state; a player's number is added to it


@dataclass
class Variable:
    name: str
    line: int
    label: str
    kind: str
    start: Any
    role: str = "value"  # or "die", "house rule" or "setting"
    each: str = ""
    sight: str = "all"
    listed: bool = True
    key: str = ""
    values: list[Any] = field(default_factory=list)  # a die's faces, or a setting's choices
    listing: int = 0
    fixed: bool = False
    at: int = 0  # its index in a state; a player's number, or a card, is added to it


@dataclass
class Column:
    """Also a part of a form."""

    name: str
    kind: str = kinds.TEXT
    required: bool = False
    choices: list[Any] = field(default_factory=list)
    least: int = -limits.NUMBER
    most: int = limits.NUMBER


@dataclass(eq=False)
class Definition:
    name: str  # a procedure's is its words, with `_` for each blank
    mode: str  # "define", "rule" or "steps"
    parameters: list[str]
    line: Line
    body: list[Line]


@dataclass(eq=False)
class Phrase:
    pattern: Pattern
    line: Line
    body: list[Line]  # none if it is done by hand
    mode: str = "steps"
    zone: str = ""
    timing: str = ""  # "before", "after" or "changes"
    target: str = ""


@dataclass
class Bring:
    name: str
    deck: str
    zone: str
    line: Line


@dataclass
class Declarations:
    players: tuple[int, int] | None = None
    teams: int = 0
    zones: dict[str, ZoneDeclaration] = field(default_factory=dict)
    variables: dict[str, Variable] = field(default_factory=dict)
    columns: dict[str, Column] = field(default_factory=dict)
    forms: dict[str, list[Column]] = field(default_factory=dict)
    sentence_columns: dict[str, int] = field(default_factory=dict)  # with the line that says so
    definitions: dict[str, Definition] = field(default_factory=dict)
    procedures: dict[str, Definition] = field(default_factory=dict)
    phrases: list[Phrase] = field(default_factory=list)
    all_by_hand: bool = False
    bring: Bring | None = None
    outputs: list[Line] = field(default_factory=list)
    steps: list[Line] = field(default_factory=list)

    def procedure_of(self, line: Line) -> tuple[Definition, list[Node]] | None:
        """The procedure that a line calls, and its values. The file's own come first."""
        items = without_commas(line.items)
        known = (each for each in self.procedures.values() if each.name.startswith(line.word))
        for procedure in sorted(known, key=lambda p: (not p.line.number, len(p.parameters))):
            words = procedure.name.split()
            for at, (word, item) in enumerate(zip(words, items, strict=False)):
                if at and word != "_" and item.word in (word + "s", word.removesuffix("s")):
                    words[at] = item.word  # `take 1 card` calls `take <n> cards`
            if not line.block and (found := shaped(items, " ".join(words))) is not None:
                return procedure, found
        return None

    def claim(self, name: str) -> None:
        if name in OWN_WORDS or name in RECORD_KEYS:
            raise Mistake(f"`{name}` already means something; choose another name")
        taken = self.zones.get(name) or self.variables.get(name)
        line = (
            taken.line if taken else name in self.definitions and self.definitions[name].line.number
        )
        if line:
            raise Mistake(f"`{name}` is already declared on line {line}; choose another name")


def need(items: Sequence[Node], shape: str, example: str) -> list[Node]:
    found = shaped(items, shape)
    if found is None:
        raise Mistake(f"write this as in `{example}`")
    return found


def unknown_words(clause: Sequence[Node], known: str) -> Mistake:
    typed = " ".join(item.word or "…" for item in clause)
    hint = suggestion(typed, known.split(", "))
    return Mistake(f"`{typed}` is not understood here; put commas between any of: {known}{hint}")


def record_key(node: Node) -> str:
    key = plain_text(node.value) if node.op == "text" else key_of(node.value)
    if key in RECORD_KEYS or not key:
        raise Mistake(f"a record already has a use for `{key}`; choose another name")
    return key
