"""A command's options as a form, and the filled form as a command line."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import fields
from typing import Any

import click

from pnp.errors import failure
from pnp.source.request import Request

# The studio sets these itself, so that a page can never ask for trust or another output folder.
_NOT_ASKED = {
    *(field.name for field in fields(Request)),
    *("output", "as_json", "port", "opens_browser"),
}
_DEFAULT = re.compile(r"\s*\[default: (.*?)\]")
_REPEATED = " May be repeated."
_MEANING = re.compile(r"^([\w-]+): (.*)$", re.M)  # a line of help that explains one choice


def form_of(command: click.Command, section: object) -> list[dict[str, Any]]:
    """`section` is the project file's for this command, whose keys replace the defaults."""
    stated = section if isinstance(section, dict) else {}
    form = [_field(option) for option in _asked(command)]
    return [each | {"default": str(stated.get(each["name"], each["default"]))} for each in form]


def arguments_for(command: click.Command, values: Mapping[str, str]) -> list[str]:
    """A switch's value is the flag that was chosen. Several values are parted by commas."""
    options = {_name(option): option for option in _asked(command)}
    arguments = []
    for name, value in values.items():
        if (option := options.get(name)) is None or "\0" in value:
            raise failure(f"`{name}` cannot be set here; reload the page")
        if not option.is_flag:
            typed = value.split(",") if option.multiple else [value]
            arguments += [f"--{name}={each.strip()}" for each in typed if each.strip()]
        elif value in _flags(option):
            arguments.append(f"--{value}")
        elif value:
            raise failure(f"`{value}` is no choice for `{name}`; reload the page")
    return arguments


def reading_arguments(request: Request) -> Iterator[str]:
    """The options that make a command read the game as `request` does."""
    for field in fields(Request):
        value, flag = getattr(request, field.name), f"--{field.name.replace('_', '-')}"
        if value is True:
            yield flag
        elif field.name != "game" and value is not None and value is not False:
            yield from (f"{flag}={each}" for each in (value if type(value) is tuple else [value]))


def _asked(command: click.Command) -> Iterator[click.Option]:
    for option in command.params:
        if isinstance(option, click.Option) and option.name not in _NOT_ASKED and not option.hidden:
            yield option


def _name(option: click.Option) -> str:
    return option.opts[-1].removeprefix("--")


def _flags(option: click.Option) -> list[str]:
    return [_name(option), *(flag.removeprefix("--") for flag in option.secondary_opts)]


def _field(option: click.Option) -> dict[str, Any]:
    meanings = dict(_MEANING.findall(option.help or ""))
    text = _MEANING.sub("", option.help or "").strip("\b\n")
    default = found[1] if (found := _DEFAULT.search(text)) else ""
    choices = list(map(str, option.type.choices)) if isinstance(option.type, click.Choice) else []
    return {
        "name": _name(option),
        "help": _DEFAULT.sub("", text).replace(_REPEATED, " For several, use commas."),
        "default": str(option.default) if option.show_default else default,
        "unit": "mm" if option.metavar == "MM" else "",
        "choices": _flags(option) if option.is_flag else choices,
        "meanings": meanings,
        "isSwitch": option.is_flag and not option.secondary_opts,
    }
