"""pnp check"""

import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from pnp.build.cache.compiled import compiled_once
from pnp.build.cache.last_build import LastBuild, last_build_store
from pnp.cli.games import chosen_games
from pnp.cli.options import output_option, reading_options
from pnp.cli.reporting import Progress, report
from pnp.errors import Problem, short_path


@click.command("check")
@click.argument("game", required=False)
@output_option
@reading_options
def command(game: str | None, output: Path | None, **reading: Any) -> None:
    """Check a build against its source and its rules, changing nothing.

    GAME is as for `pnp build`. It may also be any Tabletop Simulator save file.
    """
    with compiled_once():
        verdicts = list(_verdicts(game, output, reading))
    if not all(verdicts):
        raise click.exceptions.Exit(1)


def _verdicts(game: str | None, output: Path | None, reading: dict[str, Any]) -> Iterator[bool]:
    from pnp.table.reading import is_save

    started = time.perf_counter()
    if game and is_save(Path(game)):
        from pnp.check.save.any_save import check_any_save

        yield _conclude(game, check_any_save(Path(game)), started)
        return
    from pnp.check.run import check_build
    from pnp.source.settings.base import knowing

    for request, folder in chosen_games(game, output, reading):
        last_build = last_build_store(request, folder).load(LastBuild)
        with Progress() as progress, knowing(last_build.settings if last_build else {}):
            checked = check_build(request, folder, progress)
        yield _conclude(
            f"{checked.title} in {short_path(checked.folder)}", checked.problems, started
        )
        started = time.perf_counter()


def _conclude(subject: str, problems: Sequence[Problem], started: float) -> bool:
    report(problems)
    errors = sum(problem.severity == "error" for problem in problems)
    verdict = f"FAILED with {errors} finding{'s' * (errors != 1)}" if errors else "passed"
    click.echo(f"{subject}: {verdict} ({time.perf_counter() - started:.1f} s)")
    return not errors
