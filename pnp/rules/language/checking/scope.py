"""What the names mean at a point of the file, and how one kind of value stands for another."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple

from pnp.rules.language import kinds, limits
from pnp.rules.language.checking.declarations import OWN_WORDS
from pnp.rules.language.engine.cells import blank_of
from pnp.rules.language.faults import Mistake
from pnp.rules.language.program import Code, Routine, Set, Step, literal, local, op, run

if TYPE_CHECKING:
    from pnp.rules.language.checking.checker import Checker

CARDS = kinds.list_of(kinds.CARD)
PLAYERS = kinds.list_of(kinds.PLAYER)
ZONES = kinds.list_of(kinds.ZONE)


class Value(NamedTuple):
    code: Code
    kind: str


@dataclass
class Scope:
    checker: "Checker"
    routine: Routine
    mode: str  # "steps"; or "define" or "rule", in which nothing changes
    line: int
    names: dict[str, Value] = field(default_factory=dict)
    me: Code | None = None
    it: Value | None = None
    leaves: tuple[str, ...] = ("done",)  # which of `stop` and `done` may stand here
    requires: str = ""  # what a `require` does: "refuses" a move, a "set-up", or is "settled"
    asked: Any = None  # in an option, the choice that `can` asks about
    in_library: bool = False

    def inner(self, **changes: Any) -> "Scope":
        return replace(self, names=dict(self.names), **changes)

    def temporary(self, kind: str) -> str:
        return self.checker.program.new_local(kind)

    def bind(self, name: str, kind: str) -> str:
        if name in OWN_WORDS:
            raise Mistake(f"`{name}` already means something; choose another name")
        if len(self.names) > limits.NAMES // 2:
            raise Mistake("there are too many names here; move some steps to a procedure")
        made = self.temporary(kind)
        self.names[name] = Value(local(made), kind)
        return made

    def guard(self, name: str) -> str:
        """Gives a name a guard: a list of the cards that one must know, and minus the player that
        one must be, to know its value. A card needs none, as views mask it by itself."""
        program = self.checker.program
        if self.mode == "steps" and program.kinds[name] not in (kinds.CARD, kinds.EFFECT):
            program.guards[name] = self.temporary("guard")
        return name

    def guard_of(self, code: Code) -> Code:
        guards, parts = self.checker.program.guards, code.parts()
        reads = any(p.op in ("row", "call") or (p.op, p.value) == ("run", "secret") for p in parts)
        guard = run("watch", Code("function", (code,), "")) if reads else op("list")
        for other in sorted(code.reads() & guards.keys()):
            guard = run("merged", guard, local(guards[other]))
        return guard

    def setting(self, name: str, code: Code) -> list[Step]:
        """The guard is worked out only if the name outlasts a choice."""
        guard = self.checker.program.guards.get(name) if self.mode == "steps" else None
        return [Set(guard, self.guard_of(code)), Set(name, code)] if guard else [Set(name, code)]

    def player(self) -> Code:
        if self.me is None:
            raise Mistake("no player is `me` here; put this inside `each player:` or `as …:`")
        return self.me

    def constant(self, value: Any) -> Code:
        return self.checker.constant(value)

    def blank(self, kind: str) -> Code:
        return self.constant(blank_of(kind, self.checker.cards.forms))

    def walked(self, items: Code) -> Code:
        """A list whose length counts towards the limit on steps."""
        return run("walk", items, self.line)

    def fitted(self, value: Value, kind: str) -> Code | None:
        code, given = value
        if given == kind or (given == kinds.list_of(kinds.NONE) and _takes_none(kind, code)):
            return code
        if given == kinds.NONE and (kind in kinds.THINGS or kinds.form_of(kind)):
            return self.blank(kind)
        if given == kinds.ZONE and kind == CARDS:
            return op("entry", code)
        if given == kinds.NUMBER and kind == kinds.PLAYER:
            return run("player", code)
        return None

    def fit(self, value: Value, kind: str, purpose: str = "this") -> Code:
        code = self.fitted(value, kind)
        if code is None:
            hint = "; `my` may be missing" if kinds.item_of(value.kind) == kind else ""
            given, needed = kinds.in_words(value.kind), kinds.in_words(kind)
            raise Mistake(f"{purpose} needs {needed}, but gets {given}{hint}")
        return code

    def common(self, values: list[Value], purpose: str) -> tuple[list[Code], str]:
        """Values as one kind."""
        for kind in sorted({v.kind: 0 for v in values}, key=lambda kind: kind.endswith(kinds.NONE)):
            codes = [self.fitted(value, kind) for value in values]
            if all(codes):
                return [code for code in codes if code], kind
        found = " and ".join(dict.fromkeys(kinds.in_words(value.kind) for value in values))
        raise Mistake(f"{purpose} needs values of one kind, but gets {found}")

    def listed(self, value: Value, purpose: str = "this") -> tuple[Code, str]:
        """A list or a zone's cards, and the kind of its items."""
        if value.kind == kinds.ZONE:
            return op("entry", value.code), kinds.CARD
        if not kinds.item_of(value.kind):
            raise Mistake(
                f"{purpose} needs a list or a zone, but gets {kinds.in_words(value.kind)}"
            )
        return value.code, kinds.item_of(value.kind)


def _takes_none(kind: str, code: Code) -> bool:
    item = kinds.item_of(kind)
    return item in kinds.THINGS or (bool(item) and code.op == "list" and not code.args)


FALSE, TRUE, ZERO = literal(False), literal(True), literal(0)
