"""A JSON Schema of layout files, for editors."""

import json
from collections.abc import Mapping
from typing import Any

from pnp.layout.language.vocabulary import FILE_KEYS, KINDS, PART_KEYS, STYLE_KEYS, Key

_SCALAR = ["string", "number", "boolean", "null"]


def schema_text() -> str:
    """Each key is defined once and referred to, which keeps the file small."""
    definitions: dict[str, Any] = {}

    def table(keys: Mapping[str, Key], owner: str) -> dict[str, Any]:
        properties = {}
        for name, key in keys.items():
            described = {"description": key.help, **_value(key)}
            is_shared = definitions.setdefault(name, described) == described
            properties[name] = _reference(name) if is_shared else described
        if "colour" in properties:
            properties["color"] = properties["colour"]
        return {
            "title": owner,
            "type": "object",
            "properties": properties,
            "additionalProperties": False,
        }

    for kind, keys in KINDS.items():
        definitions[f"{kind}-element"] = table(keys, kind) | {"required": [kind]}
    changeable = STYLE_KEYS | {key: KINDS["use"][key] for key in KINDS["use"] if key != "use"}
    definitions["change-element"] = table(changeable, "change") | {"required": ["name"]}
    options = [_reference(f"{kind}-element") for kind in (*KINDS, "change")]
    definitions["elements"] = {"type": ["array", "null"], "items": {"anyOf": options}}

    root = table(FILE_KEYS, "pnp layout")
    definitions["styles"]["additionalProperties"] = table(STYLE_KEYS, "style")
    definitions["parts"]["additionalProperties"] = {
        "anyOf": [table(PART_KEYS, "part"), _reference("elements")]
    }
    head = {"$schema": "http://json-schema.org/draft-07/schema#", **root}
    lines = [f" {json.dumps(name)}: {json.dumps(each)}" for name, each in definitions.items()]
    return json.dumps(head)[:-1] + ', "definitions": {\n' + ",\n".join(lines) + "\n}}\n"


def _reference(name: str) -> dict[str, str]:
    return {"$ref": f"#/definitions/{name}"}


def _value(key: Key) -> dict[str, Any]:
    if key.form == "elements":
        return {"allOf": [_reference("elements")]}
    if key.form == "table":
        return {"type": ["object", "null"]}
    if key.form == "paint":
        colours, value = {"type": "array", "minItems": 2}, {"type": [*_SCALAR, "array"]}
        keys = {"linear": colours, "radial": colours} | dict.fromkeys(
            ("angle", "centre", "center", "radius"), value
        )
        return {
            "type": [*_SCALAR, "array", "object"],
            "properties": keys,
            "additionalProperties": False,
        }
    # Any value may be an expression, so choices are offered and not enforced.
    offered = {"examples": list(key.choices)} if key.choices else {}
    return {"type": [*_SCALAR, "array"] if key.form == "values" else _SCALAR, **offered}
