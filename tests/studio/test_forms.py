"""Forms follow the commands' own options."""

from dataclasses import fields

import click
import pytest

from pnp.cli.print import command
from pnp.source.request import Request
from pnp.studio.forms import arguments_for, form_of, reading_arguments


def test_a_new_option_becomes_a_field_and_trust_does_not():
    @click.command()
    @click.option("--fold", type=click.Choice(["once", "twice"]), help="Folds.  [default: once]")
    @click.option("--trust", is_flag=True)
    def folding(**options):
        pass

    (field,) = form_of(folding, None)
    assert (field["choices"], field["default"], field["help"]) == (
        ["once", "twice"],
        "once",
        "Folds.",
    )
    assert form_of(folding, {"fold": "twice"})[0]["default"] == "twice"


def test_each_print_format_is_explained_on_its_own():
    field = next(each for each in form_of(command, None) if each["name"] == "format")
    assert (list(field["meanings"]), field["help"]) == (field["choices"], "")


def test_what_is_typed_stays_a_value():
    values = {"where": "--trust", "card": "Ash, Elm", "marks": "no-marks", "paper": " "}
    read = command.make_context("print", arguments_for(command, values)).params
    wanted = {"where": "--trust", "card": ("Ash", "Elm"), "marks": False, "paper": None}
    assert read == read | wanted | {"trust": False}


@pytest.mark.parametrize(
    "asked",
    [Request("."), Request(".", trust=True, header_row=0, sheet="-a b", column=("a=b", "c=d"))],
)
def test_a_command_reads_the_game_as_the_preview_does(asked):
    read = command.make_context("print", list(reading_arguments(asked))).params
    assert Request(**{field.name: read[field.name] for field in fields(Request)}) == asked
