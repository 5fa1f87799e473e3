"""JSON values read as columns. A form is a list: whether it is there, and then its parts."""

from collections.abc import Mapping
from typing import Any

from pnp.errors import suggestion
from pnp.rules.language import kinds, limits

Forms = Mapping[str, list[dict[str, Any]]]


class BadCell(Exception):
    pass


def blank_of(kind: str, forms: Forms) -> Any:
    if form := kinds.form_of(kind):
        return [False, *(blank_of(part["kind"], forms) for part in forms[form])]
    return kinds.blank(kind)


def read_value(value: Any, column: Mapping[str, Any], forms: Forms, kind: str = "") -> Any:
    kind, name = kind or column["kind"], column["name"]
    if value in (None, "") and not column["required"]:
        return blank_of(kind, forms)
    if item := kinds.item_of(kind):
        if value != {} and not isinstance(value, list | tuple):  # Lua may write [] as {}
            raise BadCell(f"`{name}` must be a list")
        return [read_value(each, {**column, "required": True}, forms, item) for each in value]
    if form := kinds.form_of(kind):
        keys = [part["name"] for part in forms[form]]
        if not isinstance(value, Mapping):
            raise BadCell(
                f"{kinds.in_words(kind)} must be an object with the keys {', '.join(keys)}"
            )
        for key in value.keys() - keys:
            known = f"its keys are {', '.join(keys)}{suggestion(key, keys)}"
            raise BadCell(f"{kinds.in_words(kind)} has no `{key}`; {known}")
        return [True, *(read_value(value.get(part["name"]), part, forms) for part in forms[form])]
    if choices := column["choices"]:
        if value not in choices or type(value) is not type(choices[0]):
            words = list(map(str, choices))
            hint = suggestion(str(value), words)
            raise BadCell(f"`{name}` must be one of {', '.join(words)}{hint}")
    elif kind == kinds.NUMBER:
        least, most = column["least"], column["most"]
        if type(value) is not int or not least <= value <= most:
            raise BadCell(f"`{name}` must be a whole number from {least:,} to {most:,}")
    elif kind == kinds.FLAG:
        if not isinstance(value, bool):
            raise BadCell(f"`{name}` must be true or false, without quotes; in a list, yes or no")
    elif not isinstance(value, str) or not 0 < len(value) <= limits.LENGTH:
        raise BadCell(f"`{name}` must be text, of at most {limits.LENGTH:,} characters")
    return value
