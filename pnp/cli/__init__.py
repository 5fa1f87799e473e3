"""The command line. It parses, calls and reports; a command imports its work when it runs."""

import gc
import io
import os
import signal
import sys
from importlib import import_module
from typing import Any

import click

from pnp import __version__

# Each is the `command` of the module of its name. Listing them here keeps --help quick.
COMMANDS = {
    "build": "Build the PDFs, card images and Tabletop Simulator save.",
    "check": "Check a build, or any Tabletop Simulator save.",
    "watch": "Rebuild on every save, with a live preview.",
    "play": "Play in a browser, alone, against bots or with friends.",
    "init": "Start a project: blank, from a card list or from a bundled game.",
    "cards": "Show the cards as they were read.",
    "print": "Make print files with other paper, backs or cards.",
    "install": "Put the mod where Tabletop Simulator finds it.",
    "push": "Send the script to a running Tabletop Simulator.",
    "publish": "Prepare the mod for the Steam Workshop.",
    "replay": "Replay game records.",
    "simulate": "Play bot games and write a balance report.",
}
_CLEARING_UP_SECONDS = 3


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"pnp.cli.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        from pnp.cli.reporting import report
        from pnp.errors import PnpError, problem_of

        try:
            return super().invoke(ctx)
        except PnpError as error:
            report(error.problems)
        except BrokenPipeError:
            raise
        except OSError as error:
            report([problem_of(error)])
        raise click.exceptions.Exit(1)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="pnp")
def cli() -> None:
    """Turn a list of cards into print-and-play PDFs, images and a Tabletop Simulator mod."""


def _interrupt(*_: object) -> None:
    """Clear up and end. If clearing up is held up, end anyway: the next command finishes it."""
    import threading

    timer = threading.Timer(_CLEARING_UP_SECONDS, os._exit, [1])
    timer.daemon = True
    timer.start()
    raise KeyboardInterrupt


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a legacy code page lacks most letters
    signal.signal(signal.SIGTERM, _interrupt)
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
        signal.signal(signal.SIGINT, _interrupt)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # or NumPy starts threads for nothing
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # looking for them is slow
    gc.set_threshold(250_000)  # start-up makes many objects and next to no garbage
    sys.setswitchinterval(0.001)  # or each job waits long for the thread that sends it
    try:
        cli(prog_name="pnp")
    finally:
        gc.freeze()  # and none needs collecting on the way out
