"""pnp install"""

from pathlib import Path
from typing import Any

import click

from pnp.build import build
from pnp.cli.options import output_option, reading_options
from pnp.cli.reporting import Progress, report
from pnp.source.request import Request


@click.command("install")
@click.argument("game", default=".")
@click.option(
    "--saves",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Tabletop Simulator's Saves folder.  [default: where it usually is]",
)
@click.option("--name", metavar="NAME", help="Install it under this name, beside other versions.")
@output_option
@reading_options
def command(
    game: str, saves: Path | None, name: str | None, output: Path | None, **reading: Any
) -> None:
    """Build the mod and put it where Tabletop Simulator finds it.

    GAME is a bundled game's name, a project folder or a card list; by default, the project in
    this folder. A save that pnp did not write is never replaced.
    """
    from pnp.install.installing import install
    from pnp.install.saves_folder import saves_folder, unknown_folder

    target = saves_folder(saves)
    with Progress() as progress:
        built = build(Request(game, **reading), output, progress)
    report(built.problems)
    warnings = list(unknown_folder(target)) if saves else []
    installed = install(built.folder, target, name, built.source)
    report([*warnings, *installed.problems])
    click.echo(f"Installed {installed.save}")
    click.echo(f"In Tabletop Simulator, open Games > Save & Load > {installed.title}.")
    click.echo(
        f"For other tables, its decks are in Objects > Saved Objects > {installed.objects.name}."
    )
    click.echo("Its pictures are local files, so to play online, run `pnp publish`.")
