"""Makes a program quicker without changing what it does. Calls are dear in both languages."""

from collections.abc import Mapping
from dataclasses import replace

from pnp.rules.language.engine.state import EVERYONE, PLAYERS
from pnp.rules.language.program import (
    Code,
    Do,
    For,
    If,
    Loop,
    Program,
    Reach,
    Return,
    Routine,
    Set,
    Step,
    Store,
    Wait,
)

_SMALL = 24  # parts of an expression that is copied to where it is used
_SIMPLE = ("local", "literal", "constant")
_LONG = ("call", "map", "filter", "function")
_TAKE_ANY_NUMBER = ("<", "<=", ">", ">=", "==", "!=")


def simplify(program: Program) -> None:
    simplifier = _Simplifier()
    for routine in program.routines:
        simplifier.routine(routine)


def _is_run(code: Code, helper: str) -> bool:
    return code.op == "run" and code.value == helper


def _unwrapped(code: Code, helper: str) -> Code:
    return code.args[0] if _is_run(code, helper) else code


def _substituted(code: Code, values: Mapping[str, Code]) -> Code:
    if code.op == "local":
        return values.get(code.value, code)
    return replace(code, args=tuple(_substituted(arg, values) for arg in code.args))


def _is_short(items: Code) -> bool:
    """Whether this is a zone's cards, its slots or the players, which cannot be many."""
    if items.op != "entry":
        return items.op == "of zone"
    index = items.args[0]
    return index.op == "zone" or (index.op == "literal" and index.value in (PLAYERS, EVERYONE))


class _Simplifier:
    def __init__(self) -> None:
        self._seen: set[Routine] = set()
        self._copies: dict[Routine, Code] = {}
        self._depth = 0

    def routine(self, routine: Routine) -> None:
        if routine in self._seen or self._depth > 5:
            return
        self._seen.add(routine)
        self._depth += 1
        routine.body = body = self._steps(routine.body)
        self._depth -= 1
        lines = [step.line for step in body if isinstance(step, Reach)]
        last = body[-1] if len(body) == len(lines) + 1 else None
        if isinstance(last, Return) and last.code and len(list(last.code.parts())) <= _SMALL:
            self._copies[routine] = Code("reach", (last.code,), lines[0]) if lines else last.code

    def _steps(self, steps: list[Step]) -> list[Step]:
        return [self._step(step) for step in steps]

    def _step(self, step: Step) -> Step:
        match step:
            case Set() | Return() if step.code:
                return replace(step, code=self._code(step.code))
            case Do():
                return Do(replace(step.code, args=tuple(map(self._code, step.code.args))))
            case Store():
                return Store(self._code(step.target), self._code(step.code))
            case If():
                branches = [(self._code(test), self._steps(body)) for test, body in step.branches]
                return If(branches, self._steps(step.otherwise))
            case For():
                return For(step.name, self._code(step.items), self._steps(step.body))
            case Loop():
                return Loop(self._steps(step.body))
            case Wait():
                ways = [(label, self._steps(body)) for label, body in step.branches]
                return Wait(step.label, self._steps(step.body), ways)
        return step

    def _code(self, code: Code) -> Code:
        args = [self._code(arg) for arg in code.args]
        if code.op == "call":
            self.routine(code.value)
            if code.value in self._copies and all(arg.op in _SIMPLE for arg in args):
                values = dict(zip(code.value.parameters, args, strict=True))
                return _substituted(self._copies[code.value], values)
        elif code.op == "not" and args[0].op == "not":
            return args[0].args[0]
        elif code.op in _TAKE_ANY_NUMBER:  # a sum of bounded numbers is still exact in Lua
            args = [a.args[0] if _is_run(a, "bounded") and a.args[0].op != "*" else a for a in args]
        elif code.op in ("map", "filter") and not any(part.op in _LONG for part in args[1].parts()):
            items = _unwrapped(args[0], "walk")
            args[0] = items if _is_short(items) else args[0]
        return replace(code, args=tuple(args))
