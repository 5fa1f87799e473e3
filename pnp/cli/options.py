"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])

output_option = click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="The game's output folder.  [default: output/<game>]",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
trust_option = click.option(
    "--trust", is_flag=True, help="Let the project run its Python and read outside its folder."
)


_READING_OPTIONS = (
    click.option("--sheet", metavar="NAME", help="The sheet that lists the cards, or `all`."),
    click.option(
        "--column",
        metavar="ROLE=COLUMN",
        multiple=True,
        help="Correct a guess, like quantity=Stock, image=none or skip=Notes. May be repeated.",
    ),
    click.option(
        "--header-row", type=click.IntRange(0), metavar="N", help="The header's row; 0 for none."
    ),
    click.option("--all-rows", is_flag=True, help="Keep rows that look like headings or totals."),
    click.option("--plain-text", is_flag=True, help="Ignore a workbook's bold, colours and so on."),
    click.option("--download-pictures", is_flag=True, help="Fetch the pictures that are links."),
    click.option("--encoding", metavar="NAME", help="A text list's encoding, like cp1252."),
    click.option("--separator", metavar="NAME", help="comma, semicolon, tab, none or a character."),
    click.option("--language", metavar="CODE", help="Use this translation."),
    trust_option,
)


def reading_options(command: Command) -> Command:
    """The options that fill a `Request`; the command takes them as `**reading`."""
    for option in reversed(_READING_OPTIONS):
        command = option(command)
    return command
