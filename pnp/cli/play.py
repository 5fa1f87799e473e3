"""pnp play"""

import gc
import json
import sys
import threading
import time
import webbrowser
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import click

from pnp.cli.options import json_option, output_option, reading_options
from pnp.cli.reporting import Progress, report
from pnp.source.request import Request


@click.command("play")
@click.argument("game", default=".")
@output_option
@click.option("--port", type=click.IntRange(0, 65535), help="[default: 8348, or any free one]")
@click.option(
    "--open/--no-open",
    "opens_browser",
    default=None,
    help="Open the game in a browser.  [default: when run from a terminal]",
)
@click.option("--lan", is_flag=True, help="Let friends on your network join by their links.")
@click.option("--tunnel", metavar="URL", help="The address at which a tunnel offers this game.")
@click.option("--new-links", is_flag=True, help="Make the links that you have given out useless.")
@json_option
@reading_options
def command(
    game: str,
    output: Path | None,
    port: int | None,
    opens_browser: bool | None,
    lan: bool,
    tunnel: str | None,
    new_links: bool,
    as_json: bool,
    **reading: Any,
) -> None:
    """Play in a browser: alone, against bots or with friends. Ctrl-C ends it.

    GAME is a bundled game's name, a project folder or a card list. A game in progress is resumed.
    """
    from pnp.web.play.hosting import hosting

    with ExitStack() as stack:
        with Progress() as progress:
            hosted = stack.enter_context(
                hosting(
                    Request(game, **reading),
                    output,
                    report,
                    port=port,
                    lan=lan,
                    tunnel=tunnel,
                    renews_links=new_links,
                    progress=progress,
                )
            )
        gc.freeze()  # or a collection would go through all that was imported, and hold up a move
        with suppress(KeyboardInterrupt):
            if as_json:
                links = {"url": hosted.url, "seats": hosted.seats, "spectators": hosted.spectators}
                click.echo(json.dumps(links))
            else:
                click.echo(f"{hosted.title} is at {hosted.url}  Press Ctrl-C to stop.")
            if (lan or tunnel) and not as_json:
                click.echo("Keep that link to yourself. Your page has a QR code for each of these:")
                for name, link in (hosted.seats | {"Spectators": hosted.spectators}).items():
                    click.echo(f"  {name:<11}{link}")
            if sys.stdout.isatty() if opens_browser is None else opens_browser:
                threading.Thread(target=webbrowser.open, args=[hosted.url], daemon=True).start()
            while True:
                time.sleep(60)  # unlike a lock, this lets Ctrl-C through on Windows
