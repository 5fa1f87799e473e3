"""Pydantic's findings, in a designer's words."""

import re
from collections.abc import Iterator
from typing import Any, get_args

from pydantic import BaseModel, ValidationError

from pnp.errors import suggestion
from pnp.source.formats.yaml_tree import Address

_WANTED = {
    "int": "a whole number",
    "float": "a number",
    "decimal": "a number",
    "finite": "a number",
    "bool": "yes or no",
    "string": "text",
    "path": "a file name",
    "list": "a list, like [a, b]",
    "tuple": "a list, like [a, b]",
    "set": "a list, like [a, b]",
    "frozen": "a list, like [a, b]",
    "dict": "indented `name: value` lines",
    "mapping": "indented `name: value` lines",
    "model": "indented `name: value` lines",
}
_BOUNDS = {
    "greater_than": "more than {gt}",
    "greater_than_equal": "at least {ge}",
    "less_than": "less than {lt}",
    "less_than_equal": "at most {le}",
    "too_short": "a list of at least {min_length}",
    "too_long": "a list of at most {max_length}",
    "string_too_short": "at least {min_length} letters long",
    "string_too_long": "at most {max_length} letters long",
}
_MOST_LISTED = 20


def explain_errors(
    error: ValueError, model: Any, data: Any, section: Address
) -> Iterator[tuple[Address, str]]:
    """Each mistake's address within `data`, and its message."""
    if not isinstance(error, ValidationError):
        raise error
    found: dict[Address, list[Any]] = {}
    for each in error.errors(include_url=False):
        found.setdefault(_address(each, data), []).append(each)
    around = {address[:length] for address in found for length in range(len(address))}
    for address, errors in found.items():
        # A value that may take several forms fails once for each; the deepest failure tells most.
        if address in around and all(each["type"].endswith("_type") for each in errors):
            continue
        yield address, _message(errors, (*section, *address), _keys(model, address[:-1]))


def _address(error: Any, data: Any) -> Address:
    """The error's location, less the names that pydantic gives to a union's members."""
    steps = []
    for step in error["loc"]:
        if (isinstance(data, dict) and step in data) or (
            isinstance(data, list) and isinstance(step, int) and step < len(data)
        ):
            data = data[step]
            steps.append(step)
    return (*steps, *error["loc"][-1:]) if error["type"] == "missing" else tuple(steps)


def _message(errors: list[Any], address: Address, keys: list[str]) -> str:
    error = next((each for each in errors if not each["type"].endswith("_type")), errors[0])
    kind, value = error["type"], error["input"]
    name = _name(address)
    if kind == "extra_forbidden":
        listed = (
            f"; the settings here are {', '.join(keys)}" if 0 < len(keys) <= _MOST_LISTED else ""
        )
        hint = suggestion(str(address[-1]), keys) or listed or "; remove it"
        return f"there is no setting {name}{hint}"
    if kind == "missing":
        return f"{name} is missing; add it"
    if kind in ("value_error", "assertion_error"):
        return f"{name}: {error['ctx']['error']}"
    wanted = " or ".join(dict.fromkeys(filter(None, map(_wanted, errors))))
    if not wanted:
        return f"{name}: {error['msg']}"
    if value is None:
        return f"{name} is empty; give it {wanted}, or remove the line"
    if isinstance(value, list | dict):
        quotes = "; if it is text, put it in quotes" if wanted == "text" else ""
        got = "a list" if isinstance(value, list) else "a section"
        return f"{name} must be {wanted}, not {got}{quotes}"
    typed = str(value)[:60]
    if unspaced := re.match(r"([\w-]+):([^\s/\\]\S*)", typed):
        return f"a space must follow the colon: `{unspaced[1]}: {unspaced[2]}`"
    return f"{name} must be {wanted}, not `{typed}`{suggestion(typed, _choices(error))}"


def _name(address: Address) -> str:
    if not address:
        return "the file"
    if isinstance(address[-1], int):
        return f"item {address[-1] + 1} of {_name(address[:-1])}"
    return f"`{address[-1]}`"


def _wanted(error: Any) -> str:
    if error["type"] in _BOUNDS:
        return _BOUNDS[error["type"]].format(**error["ctx"])
    if error["type"] in ("literal_error", "enum"):
        return str(error["ctx"]["expected"]).replace("'", "`")
    return "" if "pattern" in error["type"] else _WANTED.get(error["type"].split("_")[0], "")


def _choices(error: Any) -> list[str]:
    return re.findall("'([^']*)'", str(error.get("ctx", {}).get("expected", "")))


def _keys(model: type[BaseModel], address: Address) -> list[str]:
    """The settings allowed at an address below `model`."""
    models = [model]
    for step in address:
        inner = [
            field.annotation
            for each in models
            for name, field in each.model_fields.items()
            if step in (name, field.alias)
        ]
        if inner:  # otherwise the step is an index, or a name of the user's own
            models = [each for annotation in inner for each in _models_in(annotation)]
    fields = (item for each in models for item in each.model_fields.items())
    return list(dict.fromkeys(field.alias or name for name, field in fields))


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    for argument in get_args(annotation):
        yield from _models_in(argument)
    if not get_args(annotation) and hasattr(annotation, "model_fields"):
        yield annotation
