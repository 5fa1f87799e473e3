"""A checked program as text and data, from which either engine can be started."""

from collections.abc import Callable
from dataclasses import dataclass
from inspect import isfunction
from pathlib import Path
from typing import Any

from pnp.rules.language.engine import cards, chance, turns, values, words
from pnp.rules.language.engine.state import Game, State
from pnp.rules.language.generating.dialects import lua_source, python_source
from pnp.rules.language.generating.flow import Flow
from pnp.rules.language.generating.simplifying import simplify
from pnp.rules.language.program import Program, Reach, all_codes, all_steps

Trace = Callable[[State, int, bool], None]  # gets a line, and whether it may change anything

_HELPERS = {
    name: function
    for module in (values, cards, chance, words, turns)
    for name, function in vars(module).items()
    if isfunction(function) and function.__module__ == module.__name__
}


@dataclass(frozen=True)
class Built:
    data: dict[str, Any]
    python: str
    traced_python: str
    lua: str
    lines: list[int]  # those that a game can reach

    def game(self, file: Path, trace: Trace | None = None) -> Game:
        """The Python engine. `trace` is called at the start of each line of the rules."""
        game = Game(self.data, file)
        constants = {f"k{at}": value for at, value in enumerate(self.data["constants"], 1)}
        names: dict[str, Any] = {**_HELPERS, **constants, "Z": game.zones, "trace": trace}
        names["SLOTS"] = {at: dict(enumerate(zone.slots, 1)) for at, zone in game.zones.items()}
        names["__builtins__"] = {"len": len, "max": max, "min": min}
        exec(compile(self.traced_python if trace else self.python, "<rules>", "exec"), names)
        for name, function in names.items():
            if name[0] in "fb" and name[1:].isdigit():
                (game.functions if name[0] == "f" else game.blocks)[int(name[1:])] = function
        return game


def build(program: Program) -> Built:
    """Raises Mistake."""
    simplify(program)
    flow, main = Flow(program), program.routines[0]
    data: dict[str, Any] = program.data | {
        "start": flow.entries[main],
        "frames": flow.frames(),
        "later_chance": flow.has_later_chance(),
    }
    results = [program.routines[each["routine"] - 1] for each in data["results"]]
    lines: set[int] = set()
    for routine in flow.reached([main, *results]):
        lines |= {step.line for step in all_steps(routine.body) if isinstance(step, Reach)}
        lines |= {code.value for code in all_codes(routine.body) if code.op == "reach"}
    return Built(
        data, python_source(flow), python_source(flow, True), lua_source(flow), sorted(lines)
    )
