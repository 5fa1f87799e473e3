"""pnp print"""

from dataclasses import fields
from pathlib import Path
from typing import Any

import click

from pnp.cli.options import output_option, reading_options
from pnp.cli.reporting import Progress, report
from pnp.errors import short_path
from pnp.outputs import default_folder
from pnp.source.request import Request

_FORMATS = [
    "sheets",
    "single",
    "proof",
    "calibration",
    "game-crafter",
    "makeplayingcards",
    "screentop",
]


@click.command("print")
@click.argument("game", default=".")
@output_option
@click.option(
    "--format",
    type=click.Choice(_FORMATS),
    help="Sheets to cut (the default); one card a page; a proof with cut and safe lines; a sheet "
    "that measures the printer's shift; images for a print service; or sheets for a browser "
    "tabletop.",
)
@click.option("--paper", metavar="SIZE", help="a4 (the default), letter, a3, or like 320x450mm.")
@click.option(
    "--backs",
    type=click.Choice(["long-edge", "short-edge", "gutterfold", "none"]),
    help="Duplex on either edge, folded, or fronts only.  [default: long-edge]",
)
@click.option("--bleed", metavar="MM", help="Background beyond each cut, up to 5.  [default: 0]")
@click.option("--gutter", metavar="MM", help="White space between cards.  [default: 0]")
@click.option(
    "--margin", metavar="MM", help="The edge that the printer cannot reach.  [default: 5]"
)
@click.option("--offset-x", metavar="MM", help="Move the backs to the right.")
@click.option("--offset-y", metavar="MM", help="Move the backs down.")
@click.option("--marks/--no-marks", default=None, help="Crop marks.  [default: marks]")
@click.option("--instructions/--no-instructions", default=None, help="The first page.")
@click.option(
    "--dice",
    type=click.Choice(["net", "stickers"]),
    help="A paper die to fold, or faces for a blank one.  [default: net]",
)
@click.option("--low-ink/--full-ink", default=None, help="Black line on white, without art.")
@click.option("--deck", multiple=True, metavar="DECK", help="Only this deck. May be repeated.")
@click.option(
    "--card", multiple=True, metavar="CARD", help="Only this id or name; * is a wildcard."
)
@click.option("--where", metavar="CONDITION", help='Only cards like "cost >= 3 and type = Spell".')
@click.option("--changed/--all", default=None, help="Only the cards changed since the last print.")
@click.option("--no-record", is_flag=True, help="Leave the print history as it is.")
@click.option("--mark-printed", is_flag=True, help="Make no file; note these cards as printed.")
@reading_options
def command(
    game: str, output: Path | None, no_record: bool, mark_printed: bool, **options: Any
) -> None:
    """Make print files with other paper, backs or cards.

    Each flag overrides the key of its name under `print` in the project file.
    """
    from pnp.game import open_game
    from pnp.printing.order import Order

    reading = {
        each.name: options.pop(each.name) for each in fields(Request) if each.name in options
    }
    project = open_game(Request(game, **reading)).project
    flags = {name: value for name, value in options.items() if value not in (None, ())}
    settings = project.print.with_flags(flags)
    with Progress() as progress:
        order = Order(project, settings, output or default_folder(project.id), progress)
        done = order.mark_printed() if mark_printed else order.make(record=not no_record)
    report([*project.problems, *done.problems])
    count = f"{done.copies} card{'s' * (done.copies != 1)}"
    if done.file is None:
        click.echo("Nothing new to print.")
    elif mark_printed:
        click.echo(f"Noted {count} as printed in {short_path(done.file)}")
    else:
        click.echo(f"Wrote {short_path(done.file)}" + (f" ({count})" if done.copies else ""))
    if done.discards:
        click.echo("\n  ".join(("Throw these away:", *done.discards)))
