"""A checked program: routines of simple steps that Python and Lua can both say, and data."""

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
    return Code(name, _as_codes(args))


def run(helper: str, *args: Code | int) -> Code:
    """A call of the engine's function of this name, which gets the state first."""
    return Code("run", _as_codes(args), helper)


def _as_codes(args: tuple[Code | int, ...]) -> tuple[Code, ...]:
    return tuple([arg if isinstance(arg, Code) else Code("literal", (), arg) for arg in args])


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
_WITH_BLOCKS = frozenset((If, For, Loop, Wait))


def when(condition: Code, *steps: Step) -> If:
    return If([(condition, list(steps))])


# These walk every step several times for each save, and `match` is too slow for that.


def blocks_of(step: Step) -> list[list[Step]]:
    if type(step) is If:
        return [*[body for _, body in step.branches], step.otherwise]
    if type(step) is For or type(step) is Loop:
        return [step.body]
    if type(step) is Wait:
        return [step.body, *[body for _, body in step.branches]]
    return []


def all_steps(steps: list[Step]) -> list[Step]:
    found = []
    for step in steps:
        found.append(step)
        if type(step) in _WITH_BLOCKS:
            for block in blocks_of(step):
                found += all_steps(block)
    return found


def expressions_of(steps: list[Step]) -> list[Code]:
    """Those of the steps in their blocks too."""
    found = []
    for step in all_steps(steps):
        if type(step) is Set or type(step) is Return or type(step) is Do:
            found += [step.code] if step.code else []
        elif type(step) is If:
            found += [condition for condition, _ in step.branches]
        elif type(step) is Store:
            found += step.target, step.code
        elif type(step) is For:
            found.append(step.items)
    return found


def all_codes(steps: list[Step]) -> list[Code]:
    """The steps' expressions and all their parts, in no set order."""
    found = expressions_of(steps)
    for code in found:
        found += code.args
    return found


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
