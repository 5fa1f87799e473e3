"""Routines that may wait for a move, cut into blocks that the engine can stop between.

A block gives the frame to go on from: its label, the caller's frame, and the values that are still
needed there. So a game in progress is plain data."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from pnp.rules.language import kinds
from pnp.rules.language.engine.cells import blank_of
from pnp.rules.language.program import (
    LOOP,
    Break,
    Code,
    Do,
    For,
    If,
    Loop,
    Program,
    Return,
    Routine,
    Set,
    Step,
    Store,
    Wait,
    all_codes,
    all_steps,
    blocks_of,
    frame,
    literal,
    local,
    op,
    run,
    when,
)

CALLER = Code("caller")
_CHANCE = ("shuffle", "pick", "pick_one", "roll")
_CHEAP = 200  # calls that one call may lead to, before it counts towards the limit on steps


@dataclass
class Block:
    body: list[Step]
    line: int
    saved: list[str] = field(default_factory=list)


def _callees(steps: list[Step]) -> list[Routine]:
    return [code.value for code in all_codes(steps) if code.op == "call"]


class Flow:
    def __init__(self, program: Program) -> None:
        self.program = program
        self._calls = {routine: _callees(routine.body) for routine in program.routines}
        self._reach = {routine: self.reached(calls) for routine, calls in self._calls.items()}
        stops = {r for r in program.routines if any(type(s) is Wait for s in all_steps(r.body))}
        self.waiting = stops | {r for r in program.routines if self._reach[r] & stops}
        self.counted: dict[Routine, int] = {}  # the steps that a call counts for
        self._count_the_costly()
        self.entries = {r: program.new_label() for r in program.routines if r in self.waiting}
        self.blocks: dict[int, Block] = {}
        self._line = 0
        for routine, label in self.entries.items():
            self._line = routine.line
            body = self._lower(routine.body, CALLER, CALLER)
            tick: list[Step] = [Do(run("tick", routine.line))] if routine in self.counted else []
            self.blocks[label] = Block([*tick, *body], routine.line, routine.parameters)
        self.needed: set[str] = set()  # the guards that some frame holds
        self._uses: dict[Code, tuple[set[str], list[Block]]] = {}  # names, and blocks led to
        self._find_saved()

    def reached(self, first: Iterable[Routine]) -> set[Routine]:
        found = set(first)
        waiting = list(found)
        while waiting:
            fresh = set(self._calls[waiting.pop()]) - found
            found |= fresh
            waiting += fresh
        return found

    def _count_the_costly(self) -> None:
        costs: dict[Routine, int] = {}
        for routine in sorted(self._calls, key=lambda routine: len(self._reach[routine])):
            costs[routine] = 1 + sum(costs.get(callee, 1) for callee in self._calls[routine])
            if costs[routine] > _CHEAP or (
                routine in self._reach[routine] and routine.kind != LOOP
            ):
                self.counted[routine] = 1 + costs[routine] // 10
                costs[routine] = 1

    def has_later_chance(self) -> bool:
        """Whether anything is left to chance after the first move."""
        body = self.program.routines[0].body
        later = body[next(at for at, step in enumerate(body) if self._waits(step)) :]
        bodies = [later, *(routine.body for routine in self.reached(_callees(later)))]
        return any(c.op == "run" and c.value in _CHANCE for each in bodies for c in all_codes(each))

    def _waits(self, step: Step) -> bool:
        if isinstance(step, Do) and step.code.op == "call":
            return step.code.value in self.waiting
        inner = (each for block in blocks_of(step) for each in block)
        return isinstance(step, Wait) or any(map(self._waits, inner))

    def _block(self, body: list[Step], label: int = 0) -> Code:
        """The frame that runs these steps."""
        first = body[0]
        if not label and isinstance(first, Return) and first.code and first.code.op == "frame":
            return first.code
        label = label or self.program.new_label()
        self.blocks[label] = Block(body, self._line)
        return frame(label)

    def _lower(self, steps: list[Step], then: Code, stop: Code) -> list[Step]:
        """Steps that end by returning a frame: `then` at their end, and `stop` for a Break."""
        tail: list[Step] = [Return(then)]
        for step in reversed(steps):
            if not self._waits(step):
                tail.insert(0, _plain(step, stop))
                continue
            after = then if len(tail) == 1 and tail[0] == Return(then) else self._block(tail)
            tail = self._cut(step, after, stop)
        return tail

    def _cut(self, step: Step, after: Code, stop: Code) -> list[Step]:
        match step:
            case Do():
                return [
                    Return(Code("enter", (after, *step.code.args), self.entries[step.code.value]))
                ]
            case If():
                branches = [(test, self._lower(body, after, stop)) for test, body in step.branches]
                return [If(branches, self._lower(step.otherwise, after, stop))]
            case Wait():
                for label, body in step.branches:
                    self._block(self._lower(body, after, stop), label)
                return [Return(self._block([*step.body, Return(after)], step.label))]
            case Loop():
                label = self.program.new_label()
                return [Return(self._block(self._lower(step.body, frame(label), after), label))]
        assert isinstance(step, For)
        is_named = step.items.op == "local"
        kind = kinds.list_of(self.program.kinds[step.name])
        items = step.items.value if is_named else self.program.new_local(kind)
        at = self.program.new_local(kinds.NUMBER)
        head: list[Step] = [
            when(op(">=", local(at), op("count", local(items))), Break()),
            Set(at, op("+", local(at), 1)),
            Set(step.name, op("nth", local(items), local(at))),
        ]
        loop = self._cut(Loop([*head, *step.body]), after, stop)
        return [*([] if is_named else [Set(items, step.items)]), Set(at, literal(0)), *loop]

    def _find_saved(self) -> None:
        self._guards = set(self.program.guards.values())
        entries, changed = set(self.entries.values()), True
        plain = (routine.body for routine in self.program.routines if routine not in self.waiting)
        guarding = [body for body in plain if any(map(self._sets_a_guard, all_steps(body)))]
        leads_to = {
            label: [self.blocks[code.value] for code in all_codes(block.body) if code.op == "frame"]
            for label, block in self.blocks.items()
        }
        known: dict[int, int] = {}  # by label, how many names its last turn had to go on
        while changed:
            changed, needed = False, len(self.needed)
            for body in guarding:
                self._live(body, set(), set())
            for label, block in self.blocks.items():
                count = len(self.needed) + sum(len(each.saved) for each in leads_to[label])
                if known.get(label) == count:
                    continue
                known[label], live = count, self._live(block.body, set(), set())
                live |= {self.program.guards[n] for n in live if n in self.program.guards}
                if label not in entries and len(live) > len(block.saved):
                    block.saved, changed = sorted(live, key=lambda name: int(name[1:])), True
            changed = changed or len(self.needed) > needed

    def _sets_a_guard(self, step: Step) -> bool:
        return isinstance(step, Set) and step.name in self._guards

    def frames(self) -> list[dict[str, Any]]:
        """By label, what a frame holds: the kinds, and which values are guarded by which."""
        program, frames = self.program, []
        for label in range(1, program.labels + 1):
            is_kept = label in self.blocks and label not in self.entries.values()
            saved = self.blocks[label].saved if is_kept else []
            of_kinds = [program.kinds[name] for name in saved]
            guarded = [
                [at, saved.index(program.guards[name]) + 1, blank_of(kind, program.data["forms"])]
                for at, (name, kind) in enumerate(zip(saved, of_kinds, strict=True), 1)
                if name in program.guards
            ]
            frames.append({"kinds": of_kinds, "guarded": guarded})
        return frames

    def _reads(self, code: Code) -> set[str]:
        if code not in self._uses:
            blocks = [self.blocks[part.value] for part in code.parts() if part.op == "frame"]
            self._uses[code] = code.reads(), blocks
        names, blocks = self._uses[code]
        return names.union(*[block.saved for block in blocks])

    def _live(self, steps: list[Step], live: set[str], at_break: set[str]) -> set[str]:
        """The names needed before these steps, given those needed after them."""
        for step in reversed(steps):
            match step:
                case Set() if step.name in self._guards and step.name not in self.needed | live:
                    pass
                case Set():
                    self.needed |= {step.name} & self._guards
                    live = (live - {step.name}) | self._reads(step.code)
                case Store():
                    live = live | self._reads(step.target) | self._reads(step.code)
                case Do():
                    live = live | self._reads(step.code)
                case Return():
                    live = self._reads(step.code) if step.code else set()
                case Break():
                    live = at_break
                case If():
                    ways = [self._live(body, live, at_break) for body in blocks_of(step)]
                    live = set().union(*ways, *(self._reads(test) for test, _ in step.branches))
                case For():
                    inside = self._live(step.body, live, live) - {step.name}
                    live = live | inside | self._reads(step.items)
                case Loop():
                    live = live | self._live(step.body, live, live)
        return live


def _plain(step: Step, stop: Code | None) -> Step:
    """A step that does not wait, with its ways out leading to frames."""
    match step:
        case Return():
            return Return(CALLER)
        case Break() if stop:
            return Return(stop)
        case If():
            branches = [
                (test, [_plain(each, stop) for each in body]) for test, body in step.branches
            ]
            return If(branches, [_plain(each, stop) for each in step.otherwise])
        case For():
            return For(step.name, step.items, [_plain(each, None) for each in step.body])
        case Loop():
            return Loop([_plain(each, None) for each in step.body])
    return step
