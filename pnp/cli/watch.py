"""pnp watch"""

import gc
import sys
import threading
import time
import webbrowser
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from pnp.build.report import BuildReport
from pnp.cli import cli
from pnp.cli.build import summary
from pnp.cli.options import output_option, reading_options
from pnp.cli.reporting import report
from pnp.resources import named_games
from pnp.source.request import Request


@click.command("watch")
@click.argument("game", required=False)
@output_option
@click.option("--port", type=click.IntRange(0, 65535), help="[default: 8347, or any free one]")
@click.option(
    "--open/--no-open",
    "opens_browser",
    default=None,
    help="Open the studio in a browser.  [default: when run from a terminal]",
)
@click.option("--start-page", is_flag=True, help="Begin there even if this folder holds a game.")
@reading_options
def command(
    game: str | None,
    output: Path | None,
    port: int | None,
    opens_browser: bool | None,
    start_page: bool,
    **reading: Any,
) -> None:
    """Open the studio: a live preview that rebuilds on every save, with a button for each command.
    Ctrl-C ends it.

    Without GAME it shows the game in this folder, or else the start page.
    """
    from pnp.game import open_game
    from pnp.studio.desk import ACTIONS, Desk, is_game_at_hand
    from pnp.studio.routes import USUAL_PORT, Studio
    from pnp.studio.shelf import Shelf, projects_folder
    from pnp.web.server import listen, local_origin, serving

    if game is None and not start_page and is_game_at_hand(Path.cwd()):
        game = "."
    if game and not Path(game).exists() and game not in named_games():
        open_game(Request(game, **reading))  # a mistyped name is an error, not to be waited out
    gc.freeze()  # or a collection would go through all that was imported, and hold up the page
    context = click.get_current_context()
    commands = {name: found for name in ACTIONS if (found := cli.get_command(context, name))}
    with (
        suppress(KeyboardInterrupt),
        TemporaryDirectory(prefix="pnp-studio-", ignore_cleanup_errors=True) as scratch,
        listen(port, USUAL_PORT) as listener,
        closing(Desk(Shelf(projects_folder()), commands, report, _announce)) as desk,
    ):
        url = f"{local_origin(listener)}/"
        click.echo(f"The {'preview' if game else 'studio'} is at {url}  Press Ctrl-C to stop.")
        if game:
            desk.watch(Request(game, **reading), output)
        with serving(listener, Studio(desk, Path(scratch).resolve()).routes()):
            if sys.stdout.isatty() if opens_browser is None else opens_browser:
                threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
            while True:
                time.sleep(60)  # unlike a lock, this lets Ctrl-C through on Windows


def _announce(built: BuildReport) -> None:
    report(built.problems)
    click.echo(summary(built))
