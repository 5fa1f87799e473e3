"""Checks a file's routines. One that takes values is checked anew for each set of their kinds."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from pnp.rules.language import kinds, limits
from pnp.rules.language.checking import functions, steps
from pnp.rules.language.checking.cards import Cards
from pnp.rules.language.checking.declarations import Declarations, Definition
from pnp.rules.language.checking.effects import Effects
from pnp.rules.language.checking.places import Places
from pnp.rules.language.checking.scope import CARDS, FALSE, Scope, Value
from pnp.rules.language.faults import Mistake
from pnp.rules.language.program import Code, If, Program, Return, Routine, Step, literal, local, op
from pnp.rules.language.reading.syntax import Line, Node
from pnp.rules.language.reading.texts import spaced


class Checker:
    # For the modules that `steps` and `functions` import, which cannot import them in turn.
    block = staticmethod(steps.block)
    refusal = staticmethod(steps.refusal)
    function = staticmethod(functions.function)

    def __init__(
        self, declared: Declarations, places: Places, cards: Cards, words: Mapping[str, str]
    ) -> None:
        self.declared, self.places, self.cards, self.words = declared, places, cards, words
        self.program = Program()
        self.main = self.program.new_routine(1, [])
        self.effects = Effects(self)
        self.constants: list[Any] = []
        self.templates: list[dict[str, Any]] = []
        self.options: list[dict[str, Any]] = []
        self.warnings: dict[tuple[str, int], None] = {}
        self.used: set[Definition] = set()
        self.recursive: set[Routine] = set()
        self.later: list[Callable[[], None]] = []  # to do once the cells are read
        self.players_drop_out = False
        self.has_waited = False  # whether the steps checked so far may have asked for a move
        self.score: tuple[Node, int, int] | None = None  # of the last `highest` or `lowest`
        self._instances: dict[Any, Routine] = {}
        self._open: list[Routine] = []
        self._numbers: dict[str, int] = {}
        self._size = 0

    @contextmanager
    def at(self, line: int) -> Iterator[None]:
        """Blames this line for a mistake that names none."""
        try:
            yield
        except Mistake as mistake:
            mistake.line = mistake.line or line
            raise
        except RecursionError:
            raise Mistake("too many definitions build on each other here", line) from None

    def grow(self) -> None:
        self._size += 1
        if self._size > limits.PROGRAM_SIZE:
            raise Mistake(f"the rules have more than {limits.PROGRAM_SIZE:,} parts; simplify them")

    def warn(self, message: str, line: int) -> None:
        self.warnings[message, line] = None

    def translated(self, text: str) -> str:
        return self.words.get(spaced(text), text)

    def _number(self, table: list[Any], entry: Any) -> int:
        key = f"{id(table)} {entry!r}"
        if key not in self._numbers:
            table.append(entry)
            self._numbers[key] = len(table)
        return self._numbers[key]

    def constant(self, value: Any) -> Code:
        """Text and lists stay out of the generated code, which reads them from the data."""
        if isinstance(value, int):
            return literal(value)
        return Code("constant", (), self._number(self.constants, value))

    def template(self, parts: list[str], of_kinds: list[str]) -> int:
        return self._number(self.templates, {"parts": parts, "kinds": of_kinds})

    def option(self, verb: str, parts: list[dict[str, str]], says: bool, secret: bool) -> int:
        option = {"verb": verb, "parts": parts, "says": says, "secret": secret}
        return self._number(self.options, option)

    def open_routine(
        self, line: int, mode: str, parameters: Sequence[tuple[str, str]], has_me: bool
    ) -> Scope:
        routine = self.program.new_routine(line, [], "reason" if mode == "rule" else "")
        scope = Scope(self, routine, mode, line, requires="refuses" if mode == "rule" else "")
        if has_me:
            scope.me = local(scope.temporary(kinds.PLAYER))
            routine.parameters.append(scope.me.value)
        for name, kind in parameters:
            routine.parameters.append(scope.temporary(kind))
            scope.names[name] = Value(local(routine.parameters[-1]), kind)
        return scope

    def fill(self, scope: Scope, lines: list[Line], changes: bool = False) -> None:
        """Check a routine's lines. With `changes`, it gives its parameter `value`."""
        routine = scope.routine
        ending: list[Step] = [Return(FALSE)] if scope.mode == "rule" else []
        if changes:
            value = scope.names["value"]
            routine.kind, ending = value.kind, [Return(value.code)]
        elif scope.mode == "define":
            scope.leaves = ()
        self._open.append(routine)
        try:
            routine.body = [*steps.block(scope, lines), *ending]
        finally:
            self._open.pop()
        if scope.mode == "define" and not _always_gives(routine.body):
            raise Mistake("this may end without a value; end it with a `give`", routine.line)

    def _guard_parameters(self, scope: Scope) -> None:
        """A procedure also gets the guards of its values. The library's ask for no move."""
        if not scope.in_library:
            names = [scope.guard(value.code.value) for value in scope.names.values()]
            guards = self.program.guards
            scope.routine.parameters += [guards[name] for name in names if name in guards]

    def use(self, scope: Scope, definition: Definition, values: list[Value]) -> Value:
        """A call of a `define`, a rule or a procedure."""
        self.used.add(definition)
        names = definition.parameters
        values = [
            Value(v.code, CARDS) if v.code.op == "list" and not v.code.args else v for v in values
        ]
        if any(value.kind == kinds.EFFECT for value in values):  # an effect brings its card along
            names, values = [*names, "this"], [*values, scope.names["this"]]
        in_library = not definition.line.number
        line = scope.line if in_library else definition.line.number
        key = (definition, line, scope.me is not None, *(value.kind for value in values))
        if key not in self._instances:
            parameters = [(n, v.kind) for n, v in zip(names, values, strict=True)]
            inner = self.open_routine(line, definition.mode, parameters, scope.me is not None)
            inner.in_library = in_library
            self._guard_parameters(inner)
            self._instances[key] = inner.routine
            try:
                self.fill(inner, definition.body)
            except Mistake as mistake:
                del self._instances[key]
                if not mistake.names_caller and (in_library or mistake.line != scope.line):
                    name = " ".join("…" if w == "_" else w for w in definition.name.split())
                    where = "in the library's" if in_library else f"line {scope.line} uses"
                    mistake.message += f" ({where} `{name}`)"
                    mistake.names_caller = True
                raise
            if definition in self.effects.hooks:
                outer = self.open_routine(line, definition.mode, parameters, scope.me is not None)
                outer.in_library = in_library
                self._guard_parameters(outer)
                outer.routine.kind = inner.routine.kind
                self._instances[key] = outer.routine
                self.later.append(lambda: self.effects.hook(outer, inner.routine, definition))
        routine = self._instances[key]
        if routine in self._open:
            self.recursive.add(routine)
            if definition.mode == "define" and not routine.kind:
                raise Mistake(f"`{definition.name}` uses itself; first `give` its simplest case")
        codes = [*([scope.me] if scope.me else []), *(value.code for value in values)]
        given = zip(routine.parameters, codes, strict=False)
        guards = [scope.guard_of(code) for name, code in given if name in self.program.guards]
        code = routine.call(*codes, *guards)
        if definition.mode == "rule":
            return Value(op("allowed", code), kinds.FLAG)
        return Value(code, routine.kind)


def _always_gives(body: list[Step]) -> bool:
    last = body[-1] if body else None
    if isinstance(last, If):
        return all(map(_always_gives, [*(each for _, each in last.branches), last.otherwise]))
    return isinstance(last, Return)
