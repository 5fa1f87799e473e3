"""Makes a program quicker without changing what it does. Calls are dear in both languages."""

from collections.abc import Callable, Mapping
from functools import partial

from pnp.rules.language.engine.state import EVERYONE, PLAYERS
from pnp.rules.language.program import (
    LOOP,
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
    all_codes,
    literal,
    local,
    op,
    run,
    when,
)

_SMALL = 24  # parts of an expression that is copied to where it is used
_SIMPLE = ("local", "literal", "constant")
_LONG = ("call", "map", "filter", "function")
_TAKE_ANY_NUMBER = ("<", "<=", ">", ">=", "==", "!=")


def simplify(program: Program) -> None:
    simplifier = _Simplifier()
    for routine in program.routines:
        simplifier.routine(routine)
    for routine in list(program.routines):
        if not {code.op for code in all_codes(routine.body)}.isdisjoint(("map", "filter")):
            routine.body = _rewritten(routine.body, partial(_with_loops, program, routine.line))


def _rewritten(steps: list[Step], change: Callable[[Code], Code]) -> list[Step]:
    def rewritten(step: Step) -> Step:
        match step:
            case Reach():
                pass
            case Set():
                return Set(step.name, change(step.code))
            case Return() if step.code:
                return Return(change(step.code))
            case Do():
                return Do(Code(step.code.op, tuple(map(change, step.code.args)), step.code.value))
            case Store():
                return Store(change(step.target), change(step.code))
            case If():
                ways = [(change(test), _rewritten(body, change)) for test, body in step.branches]
                return If(ways, _rewritten(step.otherwise, change))
            case For():
                return For(step.name, change(step.items), _rewritten(step.body, change))
            case Loop():
                return Loop(_rewritten(step.body, change))
            case Wait():
                branches = [(label, _rewritten(body, change)) for label, body in step.branches]
                return Wait(step.label, _rewritten(step.body, change), branches)
        return step

    return list(map(rewritten, steps))


def _with_loops(program: Program, line: int, code: Code) -> Code:
    """Each `map` and `filter` becomes a routine with a plain loop, which needs no closure. Where
    only its count, its last item or its sum is wanted, no list is made."""
    if not code.args:
        return code
    inner = code.args[0]
    is_fused = (code.op, inner.op) in (("count", "filter"), ("last", "filter"))
    is_fused = is_fused or (_is_run(code, "total") and inner.op == "map")
    loop = inner if is_fused else code
    if loop.op not in ("map", "filter"):
        args = [_with_loops(program, line, arg) for arg in code.args]
        return Code(code.op, tuple(args), code.value)
    source, body = (_with_loops(program, line, arg) for arg in loop.args)
    items, result, each = program.new_local("list"), program.new_local("list"), local(loop.value)
    start: Code = op("list")
    step: Step = Do(op("append", local(result), each if loop.op == "filter" else body))
    if code.op == "last":
        start, step = code.args[1], Set(result, each)
    elif is_fused:
        added = literal(1) if code.op == "count" else body
        start, step = literal(0), Set(result, op("+", local(result), added))
    free = sorted(body.reads() - {loop.value})
    routine = program.new_routine(line, [items, *free], LOOP)
    step = when(body, step) if loop.op == "filter" else step
    routine.body = [
        Set(result, start),
        For(loop.value, local(items), [step]),
        Return(local(result)),
    ]
    call = routine.call(source, *map(local, free))
    return run("bounded", call, code.args[1]) if _is_run(code, "total") else call


def _is_run(code: Code, helper: str) -> bool:
    return code.op == "run" and code.value == helper


def _unwrapped(code: Code, helper: str) -> Code:
    return code.args[0] if _is_run(code, helper) else code


def _substituted(code: Code, values: Mapping[str, Code]) -> Code:
    if code.op == "local":
        return values.get(code.value, code)
    return Code(code.op, tuple(_substituted(arg, values) for arg in code.args), code.value)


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
        routine.body = body = _rewritten(routine.body, self._code)
        self._depth -= 1
        lines = [step.line for step in body if isinstance(step, Reach)]
        last = body[-1] if len(body) == len(lines) + 1 else None
        if isinstance(last, Return) and last.code and len(last.code.parts()) <= _SMALL:
            self._copies[routine] = Code("reach", (last.code,), lines[0]) if lines else last.code

    def _code(self, code: Code) -> Code:
        if code.op in _SIMPLE:
            return code
        args = [arg if arg.op in _SIMPLE else self._code(arg) for arg in code.args]
        if code.op == "call":
            self.routine(code.value)
            if code.value in self._copies and all(arg.op in _SIMPLE for arg in args):
                values = dict(zip(code.value.parameters, args, strict=True))
                return _substituted(self._copies[code.value], values)
        elif code.op == "run" and code.value in ("divided", "remainder"):
            if args[1].op == "literal" and args[1].value > 0:
                return op(code.value, *args[:2])
        elif code.op == "not" and args[0].op == "not":
            return args[0].args[0]
        elif code.op in _TAKE_ANY_NUMBER:  # a sum of bounded numbers is still exact in Lua
            args = [a.args[0] if _is_run(a, "bounded") and a.args[0].op != "*" else a for a in args]
        elif code.op in ("map", "filter") and not any(part.op in _LONG for part in args[1].parts()):
            items = _unwrapped(args[0], "walk")
            args[0] = items if _is_short(items) else args[0]
        return Code(code.op, tuple(args), code.value)
