"""pnp build"""

import time
from pathlib import Path
from typing import Any

import click

from pnp.build import build
from pnp.build.report import BuildReport
from pnp.cli.games import chosen_games
from pnp.cli.options import output_option, reading_options
from pnp.cli.reporting import Progress, report
from pnp.errors import short_path

_NAMED_CARDS = 12


@click.command("build")
@click.argument("game", required=False)
@output_option
@reading_options
def command(game: str | None, output: Path | None, **reading: Any) -> None:
    """Build the PDFs, card images and Tabletop Simulator save.

    GAME is a bundled game's name, a project folder or a card list. Without it, pnp builds the
    project in this folder, or else every bundled game.
    """
    for request, folder in chosen_games(game, output, reading):
        started = time.perf_counter()
        with Progress() as progress:
            built = build(request, folder, progress, is_new_process=True)
        report(built.problems)
        click.echo(summary(built, time.perf_counter() - started))


def summary(built: BuildReport, seconds: float | None = None) -> str:
    count = f"{built.copies} card{'s' * (built.copies != 1)}"
    if built.faces != built.copies:
        count += f" ({built.faces} different)"
    where = short_path(built.folder)
    took = "" if seconds is None else f" ({seconds:.1f} s)"
    state = f"built in {where}{took}" if built.written else f"up to date in {where}"
    lines = [f"{built.title}: {count}, {state}"]
    changes = built.changes
    for label, keys in (
        ("New", changes.added),
        ("Changed", changes.changed),
        ("Removed", changes.removed),
    ):
        if keys:
            more = f" and {len(keys) - _NAMED_CARDS} more" if len(keys) > _NAMED_CARDS else ""
            lines.append(f"  {label}: {', '.join(keys[:_NAMED_CARDS])}{more}")
    return "\n".join(lines if len(lines) > 1 else [*lines, "  No card changed."])
