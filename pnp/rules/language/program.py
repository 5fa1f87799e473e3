"""A checked program: routines of simple steps that Python and Lua can both say, and data."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

LOOP = "loop"  # the kind of a routine that was made from a `map` or a `filter`


@dataclass(slots=True, eq=False)  # a frozen one takes three times as long to make
class Code:
    """An expression, which never changes. generating/dialects.py spells each `op`."""

    op: str
    args: tuple["Code", ...] = ()
    value: Any = None

    def parts(self) -> list["Code"]:
        found, waiting = [], [self]
        while waiting:
            found.append(code := waiting.pop())
            if code.args:
                waiting += code.args[::-1]
        return found

    def reads(self) -> set[str]:
        """The local names that it uses, apart from those that it binds itself."""
        if self.op == "local":
            return {self.value}
        names: set[str] = set()
        for arg in self.args:
            names |= arg.reads()
        return names - {self.value} if self.op in ("map", "filter", "function") else names


def literal(value: int | bool) -> Code:
    return Code("literal", (), value)


def local(name: str) -> Code:
    return Code("local", (), name)


def op(name: str, *args: Code | int) -> Code:
    return Code(name, tuple(arg if isinstance(arg, Code) else literal(arg) for arg in args))


def run(helper: str, *args: Code | int) -> Code:
    """A call of the engine's function of this name, which gets the state first."""
    return Code("run", op("", *args).args, helper)


def frame(label: int) -> Code:
    """The place to go on from: a label, the caller's frame, and the names needed there."""
    return Code("frame", (), label)


@dataclass(frozen=True, slots=True)
class Set:
    name: str
    code: Code


@dataclass(frozen=True, slots=True)
class Store:
    target: Code
    code: Code


@dataclass(frozen=True, slots=True)
class Do:
    code: Code


@dataclass(frozen=True, slots=True)
class If:
    branches: list[tuple[Code, list["Step"]]]
    otherwise: list["Step"] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class For:
    name: str
    items: Code
    body: list["Step"]


@dataclass(frozen=True, slots=True)
class Loop:
    body: list["Step"]


@dataclass(frozen=True, slots=True)
class Break:
    pass


@dataclass(frozen=True, slots=True)
class Return:
    code: Code | None = None


@dataclass(frozen=True, slots=True)
class Wait:
    """Steps that may return to the engine. It may resume at `label`, or at one of the branches."""

    label: int
    body: list["Step"]
    branches: list[tuple[int, list["Step"]]] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Reach:
    """The start of a line of the file. Only the traced engine has code for it."""

    line: int
    may_change: bool = True


Step = Set | Store | Do | If | For | Loop | Break | Return | Wait | Reach


def when(condition: Code, *steps: Step) -> If:
    return If([(condition, list(steps))])


def blocks_of(step: Step) -> list[list[Step]]:
    match step:
        case If():
            return [*(body for _, body in step.branches), step.otherwise]
        case For() | Loop():
            return [step.body]
        case Wait():
            return [step.body, *(body for _, body in step.branches)]
    return []


def codes_of(step: Step) -> list[Code]:
    match step:
        case Store():
            return [step.target, step.code]
        case Set() | Do() | Return():
            return [step.code] if step.code else []
        case If():
            return [condition for condition, _ in step.branches]
        case For():
            return [step.items]
    return []


def all_steps(steps: list[Step]) -> Iterator[Step]:
    for step in steps:
        yield step
        for block in blocks_of(step):
            yield from all_steps(block)


def all_codes(steps: list[Step]) -> Iterator[Code]:
    for step in all_steps(steps):
        for code in codes_of(step):
            yield from code.parts()


@dataclass(eq=False)
class Routine:
    """Called by a Code whose op is `call` and whose value is the routine."""

    number: int
    line: int
    parameters: list[str]
    body: list[Step] = field(default_factory=list)
    kind: str = ""  # of what it gives

    def call(self, *args: Code) -> Code:
        return Code("call", args, self)


@dataclass
class Program:
    routines: list[Routine] = field(default_factory=list)  # the first is the game itself
    kinds: dict[str, str] = field(default_factory=dict)  # of every local name
    guards: dict[str, str] = field(default_factory=dict)  # the name that says who may know a name
    labels: int = 0
    data: dict[str, Any] = field(default_factory=dict)  # JSON, for both engines

    def new_label(self) -> int:
        self.labels += 1
        return self.labels

    def new_local(self, kind: str) -> str:
        name = f"v{len(self.kinds)}"
        self.kinds[name] = kind
        return name

    def new_routine(self, line: int, parameters: list[str], kind: str = "") -> Routine:
        self.routines.append(Routine(len(self.routines) + 1, line, parameters, kind=kind))
        return self.routines[-1]
