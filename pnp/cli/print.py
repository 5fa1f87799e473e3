"""pnp print"""

import re
from dataclasses import fields
from pathlib import Path
from typing import Any

import click

from pnp.cli.options import output_option, reading_options
from pnp.cli.reporting import Progress, report
from pnp.errors import short_path
from pnp.outputs import default_folder
from pnp.source.request import Request

_FORMATS = {
    "sheets": "pages to cut by hand (the default)",
    "cutter": "pages and cut files for a Silhouette",
    "booklet": "the rulebook, to fold and staple",
    "tuck-box": "a box for the cards",
    "calibration": "a sheet that measures the printer's shift",
    "single": "one card a page",
    "proof": "cards with their cut and safe lines",
    "game-crafter": "images for that print service",
    "makeplayingcards": "images for that print service",
    "screentop": "sheets for a browser tabletop",
}


@click.command("print")
@click.argument("game", default=".")
@output_option
@click.option(
    "--format",
    type=click.Choice(list(_FORMATS)),
    metavar="FORMAT",
    help="\b\n" + "\n".join(f"{name}: {what}" for name, what in _FORMATS.items()),
)
@click.option("--paper", metavar="SIZE", help="a4 (the default), letter, a3, or like 320x450mm.")
@click.option(
    "--backs",
    type=click.Choice(["long-edge", "short-edge", "gutterfold", "none"]),
    help="Duplex on either edge, folded, or fronts only.  [default: long-edge]",
)
@click.option("--bleed", metavar="MM", help="Background beyond each cut, up to 5.  [default: 0]")
@click.option("--outer-bleed", metavar="MM", help="Bleed only round the outside of a page's cards.")
@click.option(
    "--outer-bleed-on",
    type=click.Choice(["both", "backs"]),
    help="The sides that have it.  [default: both]",
)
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
@click.option("--low-ink-backs/--full-ink-backs", default=None, help="Only the backs in low ink.")
@click.option(
    "--stock",
    metavar="MM",
    help="A card's thickness, or like 300gsm, for a tuck box.  [default: 0.32]",
)
@click.option(
    "--sleeves",
    type=click.Choice(["none", "thin", "standard", "thick"]),
    help="The sleeves that a tuck box must hold.",
)
@click.option("--mark-length", metavar="MM", help="Of a cutter's marks, 5 to 20.  [default: 20]")
@click.option("--deck", multiple=True, metavar="DECK", help="Only this deck. May be repeated.")
@click.option(
    "--card", multiple=True, metavar="CARD", help="Only this id or name; * is a wildcard."
)
@click.option("--where", metavar="CONDITION", help='Only cards like "cost >= 3 and type = Spell".')
@click.option("--changed/--all", default=None, help="Only the cards changed since the last print.")
@click.option("--no-record", is_flag=True, help="Leave the print history as it is.")
@click.option("--mark-printed", is_flag=True, help="Make no file; note these cards as printed.")
@click.option("--undo", is_flag=True, help="Make no file; take the last print out of the history.")
@reading_options
def command(
    game: str, output: Path | None, no_record: bool, mark_printed: bool, undo: bool, **options: Any
) -> None:
    """Make print files with other paper, backs or cards.

    Each flag overrides the key of its name under `print` in the project file.
    """
    from pnp.game import open_game
    from pnp.printing.order import Order

    if undo and (mark_printed or no_record):
        raise click.UsageError("--undo goes with neither --mark-printed nor --no-record.")
    reading = {
        each.name: options.pop(each.name) for each in fields(Request) if each.name in options
    }
    request = Request(game, **reading)
    project = open_game(request).project
    flags = {name: value for name, value in options.items() if value not in (None, ())}
    settings = project.print.with_flags(flags)
    with Progress() as progress:
        order = Order(project, settings, output or default_folder(project.id), progress)
        if undo:
            click.echo(f"Took {order.undo()} out of the print history.")
            return
        done = order.mark_printed() if mark_printed else order.make(record=not no_record)
    report([*project.problems, *done.problems])
    count = f"{done.copies} card{'s' * (done.copies != 1)}"
    if done.file is None:
        click.echo("Nothing new to print.")
    elif mark_printed:
        click.echo(f"Noted {count} as printed in {short_path(done.file)}")
    else:
        click.echo(f"Wrote {short_path(done.file)}" + (f" ({count})" if done.copies else ""))
    if done.is_noted:
        click.echo(f"If this was only a trial, undo it: {_undo_command(request)}")
    if done.discards:
        click.echo("\n  ".join(("Throw these away:", *done.discards)))


def _undo_command(request: Request) -> str:
    """Double quotes suit every shell."""
    game = f'"{request.game}"' if re.search(r"[^\w./:-]", request.game) else request.game
    words = ["pnp print", *([] if game == "." else [game]), *["--trust"] * request.trust, "--undo"]
    return " ".join(words)
