"""All that a program's code is generated from, as a value that can be compared."""

from typing import Any

from pnp.rules.language.program import Code, Program, Routine


def shape_of(program: Program) -> list[object]:
    """It shares nothing that generating changes."""
    results = [each["routine"] for each in program.data["results"]]
    shape: list[object] = [dict(program.kinds), dict(program.guards), program.labels, results]
    shape.append(repr(program.data["forms"]))
    for routine in program.routines:
        _add(shape, [routine.line, routine.parameters, routine.kind, routine.body])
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
