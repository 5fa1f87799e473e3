"""All that a program's code is generated from, as a value that can be compared."""

from functools import cached_property
from typing import Any

from pnp.rules.language.program import Code, Program, Routine


class Shape:
    """Generating gives routines new bodies and leaves the old ones, so those can be read later."""

    def __init__(self, program: Program) -> None:
        results = [each["routine"] for each in program.data["results"]]
        forms, routines = repr(program.data["forms"]), program.routines
        heads = [(each.line, list(each.parameters), each.kind) for each in routines]
        names = dict(program.kinds), dict(program.guards)
        self._outline = names, program.labels, results, forms, heads
        self._bodies = [routine.body for routine in routines]

    def matches(self, other: "Shape") -> bool:
        """Most new rules show in the outline already."""
        return self._outline == other._outline and self._steps == other._steps

    @cached_property
    def _steps(self) -> list[object]:
        shape: list[object] = []
        _add(shape, self._bodies)
        return shape


def _add(shape: list[object], part: Any) -> None:
    """Types go in too, as True equals 1."""
    kind = type(part)
    if kind is Code:
        inner, value = part.args, part.value
        shape += part.op, len(inner)
        if value is None or type(value) is str:
            shape.append(value)
        else:
            _add(shape, value)
    elif kind is list or kind is tuple:
        shape += kind, len(part)
        inner = part
    elif hasattr(kind, "__slots__"):  # a step
        shape.append(kind)
        inner = [getattr(part, name) for name in kind.__slots__]
    else:
        shape += kind, part.number if kind is Routine else part
        return
    for each in inner:
        _add(shape, each)
