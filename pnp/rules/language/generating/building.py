"""A checked program as text and data, from which either engine can be started."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from inspect import isfunction
from pathlib import Path
from typing import Any

from pnp.rules.language.engine import cards, chance, turns, values, words
from pnp.rules.language.engine.state import DETAIL, Game, State
from pnp.rules.language.generating.bytecode import bytecode_of
from pnp.rules.language.generating.dialects import lua_source, python_source
from pnp.rules.language.generating.flow import Flow
from pnp.rules.language.generating.simplifying import simplify
from pnp.rules.language.program import Code, Program, Reach, Routine, all_steps, expressions_of

Trace = Callable[[State, int, bool], None]  # gets a line, and whether it may change anything

_HELPERS = {
    name: function
    for module in (values, cards, chance, words, turns)
    for name, function in vars(module).items()
    if isfunction(function) and function.__module__ == module.__name__
}


class Sources:
    """A program's routines in both languages. Making them changes the program. Raises Mistake."""

    def __init__(self, program: Program) -> None:
        simplify(program)
        self._flow, main = Flow(program), program.routines[0]
        self.data = {
            "start": self._flow.entries[main],
            "frames": self._flow.frames(),
            "later_chance": self._flow.has_later_chance(),
        }
        results = [program.routines[each["routine"] - 1] for each in program.data["results"]]
        self.lines = _lines_of([main, *results])  # those that a game can reach
        self.python, self.lua = python_source(self._flow), lua_source(self._flow)

    @cached_property
    def traced_python(self) -> str:
        return python_source(self._flow, traced=True)

    def __getstate__(self) -> dict[str, Any]:
        """The routines are too deep to pickle."""
        return vars(self) | {"traced_python": self.traced_python, "_flow": None}


@dataclass(frozen=True)
class Built:
    data: dict[str, Any]
    sources: Sources

    def game(self, file: Path, trace: Trace | None = None) -> Game:
        """The Python engine. `trace` is called at the start of each line of the rules."""
        game = Game(self.data, file)
        constants = {f"k{at}": value for at, value in enumerate(self.data["constants"], 1)}
        names: dict[str, Any] = {**_HELPERS, **constants, "Z": game.zones, "trace": trace}
        names["SLOTS"] = {at: dict(enumerate(zone.slots, 1)) for at, zone in game.zones.items()}
        names["__builtins__"] = {"len": len, "max": max, "min": min}
        python = self.sources.traced_python if trace else self.sources.python
        for source in re.split(r"\n(?=def )", python):
            name = source[len("def ") : source.index("(")]
            table = game.functions if name[0] == "f" else game.blocks
            names[name] = table[int(name[1:])] = _stand_in(name, source, names, table)
        return game


def _stand_in(name: str, source: str, names: dict[str, Any], table: dict[int, Any]) -> Any:
    """It compiles the function at its first call, as a build or a preview calls few of them."""

    def first_call(*arguments: Any) -> Any:
        if names[name] is first_call:
            exec(bytecode_of(source), names)
            table[int(name[1:])] = names[name]
        return names[name](*arguments)

    return first_call


def _is_only_read(code: Code) -> bool:
    """Whether these are words that are worked out only for a reader."""
    if code.op == "if" and code.args[0].op == "entry":
        index = code.args[0].args[0]
        return index.op == "literal" and index.value == DETAIL
    return code.op == "run" and code.value in ("note", "prompt")


def _lines_of(first: list[Routine]) -> list[int]:
    """The lines that playing can reach from these routines."""
    routines, lines = list(first), set()
    for routine in routines:
        lines |= {step.line for step in all_steps(routine.body) if type(step) is Reach}
        codes = expressions_of(routine.body)
        for code in codes:
            if code.op == "reach":
                lines.add(code.value)
            elif code.op == "call" and code.value not in routines:
                routines.append(code.value)
            if code.args and not _is_only_read(code):
                codes += code.args
    return sorted(lines)
