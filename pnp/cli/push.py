"""pnp push"""

import math
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import click

from pnp import outputs
from pnp.build import build
from pnp.cli.options import json_option, output_option, reading_options
from pnp.cli.reporting import Progress, report, say
from pnp.errors import Problem, failure
from pnp.source.request import Request

_PORT = click.IntRange(1, 65535)
_LAST_WORDS_SECONDS = 2.0


@click.command("push")
@click.argument("game", default=".")
@click.option("--self-test", is_flag=True, help="Run the mod's self-test, and exit by its result.")
@click.option("--follow", is_flag=True, help="Go on showing prints and errors, until Ctrl-C.")
@click.option(
    "--port", type=_PORT, default=39999, metavar="N", help="Where the game listens.  [39999]"
)
@click.option(
    "--listen", type=_PORT, default=39998, metavar="N", help="Where the game answers.  [39998]"
)
@json_option
@output_option
@reading_options
def command(
    game: str,
    self_test: bool,
    follow: bool,
    port: int,
    listen: int,
    as_json: bool,
    output: Path | None,
    **reading: Any,
) -> None:
    """Send the mod's script and screen to a running Tabletop Simulator, and show what it reports.

    GAME is a bundled game's name, a project folder or a card list; by default, the project in
    this folder. Load the game first. Tabletop Simulator loads it again, so unsaved play is lost.
    """
    import json

    from pnp.push.editor_api import Connection
    from pnp.push.pushing import Push, held_script

    request = Request(game, **reading)
    prints: list[str] = []
    errors: list[Problem] = []
    passed, verdict = True, None
    with closing(Connection(port, listen)) as connection:
        held = held_script(connection)  # first, to say at once that the game is not running

        from pnp.check.save.script_lines import traced_to_source
        from pnp.game import open_game
        from pnp.table.reading import read_save

        with Progress() as progress:
            built = build(request, output, progress)
        report(built.problems)
        opened = open_game(request)
        if self_test and not opened.rules:
            raise failure("only a game with rules has a self-test; leave out --self-test")
        save = read_save(built.folder / outputs.save(built.game))
        script = save["LuaScript"]

        def complain(problem: Problem) -> None:
            errors.extend(traced_to_source(opened.project, [problem], opened.rules, script))
            report(errors[-1:])

        push = Push(connection, save, prints.append if as_json else click.echo, complain)
        kept = push.send(held)
        say(f"Sent the script and screen of {built.title}.")
        if kept:
            say(f"Those that they replace are kept in {kept}.")
        if self_test:
            say("Running the self-test. Leave the table alone.")
            passed, verdict = push.self_test()
        else:
            push.follow(_LAST_WORDS_SECONDS)
        if verdict and not as_json:
            click.echo(verdict)
        if follow:
            with suppress(KeyboardInterrupt):
                push.follow(math.inf)
    passed = passed and not errors
    if as_json:
        found = {"prints": prints, "errors": list(map(str, errors)), "self_test": verdict}
        click.echo(json.dumps({"passed": passed, **found}))
    if not passed:
        raise click.exceptions.Exit(1)
