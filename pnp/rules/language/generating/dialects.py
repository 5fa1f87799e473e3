"""A program as Python source and as Lua source. Neither holds any text of the user's: names are
numbered, and texts are read from the program's data."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

from pnp.rules.language import limits
from pnp.rules.language.engine.state import ROWS
from pnp.rules.language.faults import Mistake
from pnp.rules.language.generating.flow import Flow
from pnp.rules.language.program import (
    Break,
    Code,
    Do,
    For,
    If,
    Loop,
    Reach,
    Return,
    Set,
    Step,
    Store,
    all_steps,
)

# {0}, {1}... are the arguments, {all} is all of them, and {value} is the code's value.
_SHARED = {
    **{sign: f"({{0}} {sign} {{1}})" for sign in ("+", "-", "*", "<", "<=", ">", ">=", "==")},
    "and": "({0} and {1})",
    "or": "({0} or {1})",
    "not": "(not {0})",
    "allowed": "(not {0})",
    "max": "max({0}, {1})",
    "min": "min({0}, {1})",
    "caller": "up",
    "entry": "s[{0}]",
    "row": f"s[{ROWS}][{{0}}]",
    "at": "{0}[{1}]",
    "zone": "{0}",
    "reach": "{0}",
    "of zone": "Z[{0}].{value}",
    "table": "{{}}",
}


class _Dialect(ABC):
    templates: dict[str, str]

    def __init__(self, flow: Flow) -> None:
        self.flow = flow
        self._unneeded = set(flow.program.guards.values()) - flow.needed

    @abstractmethod
    def special(self, code: Code, args: list[str]) -> str: ...

    @abstractmethod
    def step(self, step: Step) -> Iterator[str]: ...

    def code(self, code: Code) -> str:
        if code.op == "local":
            return str(code.value)
        args = [self.code(arg) for arg in code.args]
        template = code.op
        if code.op == "frame":
            template, args = "enter", ["up", *self.flow.blocks[code.value].saved]
        elif code.op == "call":
            routine = code.value
            name = self.templates["routine"].format(routine.number)
            if routine in self.flow.counted:
                name, args = (
                    self.templates["helper"].format("deep"),
                    [str(routine.line), str(self.flow.counted[routine]), name, *args],
                )
            return f"{name}({', '.join(['s', *args])})"
        elif code.op == "run":
            return f"{self.templates['helper'].format(code.value)}({', '.join(['s', *args])})"
        if template not in self.templates:
            return self.special(code, args)
        return self.templates[template].format(*args, all=", ".join(args), value=code.value)

    def steps(self, steps: Sequence[Step]) -> list[str]:
        kept = (s for s in steps if not (isinstance(s, Set) and s.name in self._unneeded))
        return ["  " + line for step in kept for line in self.step(step)]


class _Python(_Dialect):
    templates = _SHARED | {
        "routine": "f{0}",
        "helper": "{0}",
        "constant": "k{value}",
        "literal": "({value})",
        "!=": "({0} != {1})",
        "..": "({0} + {1})",
        "if": "({1} if {0} else {2})",
        "if flag": "({1} if {0} else {2})",
        "list": "[{all}]",
        "enter": "({value}, {all})",
        "count": "len({0})",
        "empty": "(not {0})",
        "has": "{0}.__contains__({1})",
        "nth": "{0}[{1} - 1]",
        "first": "({0} or ({1},))[0]",
        "last": "({0} or ({1},))[-1]",
        "slot": "SLOTS[{0}].get({1}, 0)",
        "append": "{0}.append({1})",
        "divided": "({0} // {1})",
        "remainder": "({0} % {1})",
        "function": "(lambda {value}: {0})",
        "offer": "{0}.setdefault({1}, {2})",
        "holds": "({1} in {0})",
        "filled": "{0}",
    }

    def __init__(self, flow: Flow, traced: bool) -> None:
        super().__init__(flow)
        self._traced = traced
        if traced:
            self.templates = self.templates | {"reach": "(trace(s, {value}, False) or {0})"}

    def special(self, code: Code, args: list[str]) -> str:
        if code.op == "part":
            return f"{args[0]}[{code.value - 1}]"
        return "f'" + " ".join(f"{{{arg}}}" for arg in args) + "'"

    def body(self, steps: Sequence[Step]) -> list[str]:
        return self.steps(steps) or ["  pass"]

    def step(self, step: Step) -> Iterator[str]:
        match step:
            case Set():
                yield f"{step.name} = {self.code(step.code)}"
            case Store():
                yield f"{self.code(step.target)} = {self.code(step.code)}"
            case Do():
                yield self.code(step.code)
            case If():
                for at, (test, body) in enumerate(step.branches):
                    yield f"{'elif' if at else 'if'} {self.code(test)}:"
                    yield from self.body(body)
                if step.otherwise:
                    yield from ("else:", *self.body(step.otherwise))
            case For():
                yield from (f"for {step.name} in {self.code(step.items)}:", *self.body(step.body))
            case Loop():
                yield from ("while True:", *self.body(step.body))
            case Break():
                yield "break"
            case Return():
                yield f"return {self.code(step.code) if step.code else ''}"
            case Reach() if self._traced:
                yield f"trace(s, {step.line}, {step.may_change})"


class _Lua(_Dialect):
    templates = _SHARED | {
        "routine": "F[{0}]",
        "helper": "H.{0}",
        "constant": "K[{value}]",
        "!=": "({0} ~= {1})",
        "..": "({0} .. {1})",
        "if": "({0} and {1} or {2})",
        "if flag": "(({0} and {{{1}}} or {{{2}}})[1])",
        "list": "({{{all}}})",
        "enter": "{{{value}, {all}}}",
        "count": "(#{0})",
        "empty": "(#{0} == 0)",
        "has": "has({0}, {1})",
        "nth": "{0}[{1}]",
        "first": "H.first(s, {0}, {1})",
        "last": "H.last(s, {0}, {1})",
        "slot": "(Z[{0}].slots[{1}] or 0)",
        "part": "{0}[{value}]",
        "append": "{0}[#{0} + 1] = {1}",
        "divided": "floor({0} / {1})",
        "remainder": "({0} % {1} + 0)",
        "function": "function({value}) return {0} end",
        "offer": "offer({0}, {1}, {2})",
        "holds": "({0}[{1}] == true)",
        "filled": "(#{0} > 0)",
    }

    def special(self, code: Code, args: list[str]) -> str:
        if code.op == "literal":
            return f"({code.value})" if code.value < 0 else str(code.value).lower()
        return "(" + ' .. " " .. '.join(args) + ")"

    def step(self, step: Step) -> Iterator[str]:
        match step:
            case Set():
                yield f"{step.name} = {self.code(step.code)}"
            case Store():
                yield f"{self.code(step.target)} = {self.code(step.code)}"
            case Do():
                yield self.code(step.code)
            case If():
                for at, (test, body) in enumerate(step.branches):
                    yield f"{'elseif' if at else 'if'} {self.code(test)} then"
                    yield from self.steps(body)
                yield from ("else", *self.steps(step.otherwise)) if step.otherwise else ()
                yield "end"
            case For():
                yield f"do local list = {self.code(step.items)} for index = 1, #list do"
                yield from (f"  {step.name} = list[index]", *self.steps(step.body), "end end")
            case Loop():
                yield from ("while true do", *self.steps(step.body), "end")
            case Break():
                yield "do break end"
            case Return():
                yield f"do return {self.code(step.code) if step.code else ''} end"

    def function(self, head: str, given: Sequence[str], body: list[Step], line: int) -> list[str]:
        names = [step.name for step in all_steps(body) if isinstance(step, Set | For)]
        own = [n for n in dict.fromkeys(names) if n not in given and n not in self._unneeded]
        if len(own) + len(given) > limits.NAMES:
            raise Mistake("too much is named from here on; move some steps to a procedure", line)
        declared = [f"  local {', '.join(own)} = {', '.join(['nil'] * len(own))}"] if own else []
        return [head, *declared, *self.steps(body), "end"]


def python_source(flow: Flow, traced: bool = False) -> str:
    """Defines `f1`... for routines and `b1`... for blocks."""
    python, lines = _Python(flow, traced), []
    for routine in flow.program.routines:
        if routine not in flow.waiting:
            lines += [f"def f{routine.number}({', '.join(['s', *routine.parameters])}):"]
            lines += python.body(routine.body)
    for label, block in flow.blocks.items():
        lines += [f"def b{label}(s, k):", f"  {', '.join(['_', 'up', *block.saved])} = k"]
        lines += python.body(block.body)
    return "\n".join(lines)


def lua_source(flow: Flow) -> str:
    """A function that fills the tables of routines and blocks."""
    lua = _Lua(flow)
    lines = [
        "function(F, B, H, K, Z)",
        "local has, offer = H.has, H.offer",
        "local floor, max, min = math.floor, math.max, math.min",
    ]
    for routine in flow.program.routines:
        if routine not in flow.waiting:
            head = f"F[{routine.number}] = function({', '.join(['s', *routine.parameters])})"
            lines += lua.function(head, routine.parameters, routine.body, routine.line)
    for label, block in flow.blocks.items():
        names = ["up", *block.saved]
        values = ", ".join(f"k[{at}]" for at in range(2, len(names) + 2))
        head = f"B[{label}] = function(s, k)\n  local {', '.join(names)} = {values}"
        lines += lua.function(head, block.saved, block.body, block.line)
    return "\n".join([*lines, "end"])
