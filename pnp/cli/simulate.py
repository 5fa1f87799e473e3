"""pnp simulate"""

import json
from pathlib import Path
from typing import Any

import click

from pnp.cli.options import json_option, output_option, reading_options
from pnp.cli.reporting import Progress, report, say
from pnp.errors import Problem, short_path
from pnp.outputs import default_folder
from pnp.source.request import Request

MOST_GAMES = 1_000_000
FOLDER = "balance"


@click.command("simulate")
@click.argument("game")
@click.option(
    "--games",
    type=click.IntRange(1, MOST_GAMES),
    metavar="N",
    help="Games between equal bots, for each matchup if the game has them; the other trials "
    "scale with it.  [default: set by the game]",
)
@click.option(
    "--seed", type=int, default=1, show_default=True, metavar="S", help="Fixes every game."
)
@click.option(
    "--compare",
    "other",
    metavar="OTHER",
    help="Compare with another version of the project, or a house rule off with it on.",
)
@json_option
@output_option
@reading_options
def command(
    game: str,
    games: int | None,
    seed: int,
    other: str | None,
    as_json: bool,
    output: Path | None,
    **reading: Any,
) -> None:
    """Play bot games and write a balance report.

    GAME is a bundled game's name, or a project folder with rules.
    """
    from pnp.balance import page, summary
    from pnp.balance.comparison import compare, versions_to_compare
    from pnp.balance.simulation import LONGEST_GAME, Version, simulate
    from pnp.ledger import write_file

    request = Request(game, **reading)
    versions = [Version(request, game)] if other is None else versions_to_compare(request, other)
    reports = []
    for version in versions:
        with Progress() as progress:
            reports.append(simulate(version, games, seed, progress))
        games = reports[0].games
    if other is None:
        (only,) = reports
        data, text = summary.report_json(only), summary.report_text(only)
        name, html = "report.html", page.report_page(only)
    else:
        both = compare(*reports)
        data, text = summary.comparison_json(both), summary.comparison_text(both)
        name, html = "comparison.html", page.comparison_page(both)
    click.echo(json.dumps(data, indent=2) if as_json else text)
    if unfinished := sum(each.unfinished for each in reports):
        message = (
            f"{unfinished:,} games ran past {LONGEST_GAME:,} moves or left a player with no move; "
            "they are in no figure"
        )
        report([Problem(message, severity="warning")])
    folder = output or default_folder(reports[0].game)
    say(f"The full report is {short_path(write_file(folder, FOLDER, name, html.encode()))}")
