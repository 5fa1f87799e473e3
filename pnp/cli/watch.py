"""pnp watch"""

import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from pnp.build.report import BuildReport
from pnp.cli.build import summary
from pnp.cli.options import output_option, reading_options
from pnp.cli.reporting import report
from pnp.resources import named_games
from pnp.source.request import Request


@click.command("watch")
@click.argument("game", default=".")
@output_option
@click.option("--port", type=click.IntRange(0, 65535), help="[default: 8347, or any free one]")
@click.option(
    "--open/--no-open",
    "opens_browser",
    default=None,
    help="Open the preview in a browser.  [default: when run from a terminal]",
)
@reading_options
def command(
    game: str, output: Path | None, port: int | None, opens_browser: bool | None, **reading: Any
) -> None:
    """Rebuild on every save, with a live preview in the browser. Ctrl-C ends it."""
    from pnp.game import open_game
    from pnp.watch.preview import Preview
    from pnp.watch.routes import USUAL_PORT, preview_routes
    from pnp.web.server import listen, local_origin, serving

    request = Request(game, **reading)
    if not Path(game).exists() and game not in named_games():
        open_game(request)  # a mistyped name is an error now, not something to wait out
    with TemporaryDirectory(prefix="pnp-preview-", ignore_cleanup_errors=True) as scratch:
        preview = Preview(request, output, Path(scratch), report, _announce)
        with listen(port, USUAL_PORT) as listener, serving(listener, preview_routes(preview)):
            url = f"{local_origin(listener)}/"
            click.echo(f"The preview is at {url}  Press Ctrl-C to stop.")
            is_terminal = sys.stdout.isatty()
            if is_terminal if opens_browser is None else opens_browser:
                threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
            with suppress(KeyboardInterrupt):
                preview.run()


def _announce(built: BuildReport) -> None:
    report(built.problems)
    click.echo(summary(built))
