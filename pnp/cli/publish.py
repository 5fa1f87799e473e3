"""pnp publish"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from pnp import outputs
from pnp.build import build
from pnp.cli.options import output_option, reading_options
from pnp.cli.reporting import Progress, report
from pnp.errors import raise_errors, short_path
from pnp.source.request import Request

if TYPE_CHECKING:
    from pnp.workshop.publishing import Published

_LISTED = 30


def _folder_url(context: click.Context, option: click.Parameter, typed: str | None) -> str | None:
    from pnp.source.settings.workshop import folder_url

    try:
        return None if typed is None else folder_url(typed)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


@click.command("publish")
@click.argument("game", default=".")
@output_option
@click.option(
    "--base-url",
    metavar="URL",
    callback=_folder_url,
    help="The web folder where you will put the files of workshop/assets.  [default: Steam Cloud]",
)
@click.option("--verify", is_flag=True, help="Fetch each link from that folder, and compare it.")
@click.option("--uploaded", is_flag=True, help="Note that you have uploaded the last version.")
@reading_options
def command(
    game: str,
    output: Path | None,
    base_url: str | None,
    verify: bool,
    uploaded: bool,
    **reading: Any,
) -> None:
    """Build and check the mod, and prepare it for the Steam Workshop.

    GAME is a bundled game's name, a project folder or a card list; by default, the project in
    this folder. The files go to workshop/ in its output folder. Nothing is uploaded.
    """
    from pnp.check.run import check_build
    from pnp.game import open_game
    from pnp.workshop import verifying
    from pnp.workshop.publishing import STEPS, note_upload, publish

    request = Request(game, **reading)
    project = open_game(request).project
    if uploaded:
        note_upload((output or outputs.default_folder(project.id)).resolve())
        click.echo("Noted. The next change note will list what you edit from now on.")
        return
    raise_errors(project.workshop_errors)
    settings = project.workshop
    settings = settings.model_copy(update={"base_url": base_url or settings.base_url})
    if verify and not settings.base_url:
        raise click.UsageError("--verify needs --base-url, or `workshop.base-url` in the project")
    with Progress() as progress:
        built = build(request, output, progress)
    findings = [*built.problems, *check_build(request, built.folder).problems]
    report(problem for problem in findings if problem.severity != "error")
    raise_errors(findings)

    published = publish(project, built.folder, settings)
    report(published.problems)
    click.echo(f"{project.title}: checked, and ready in {short_path(published.folder)}")
    _list_changes(published)
    if verify:
        raise_errors(verifying.verify(published.links, published.assets))
        click.echo(f"All {len(published.links)} links serve the right files.")
    click.echo(f"The remaining steps are in {short_path(published.folder / STEPS)}.")
    click.echo("If the game is not your own, get its designer's permission before you upload it.")


def _list_changes(published: "Published") -> None:
    if published.changes is None:
        return
    if not published.changes and not published.new_assets:
        click.echo("Nothing changed since it was last published.")
    for heading, lines in (
        ("Since it was last published:", published.changes),
        ("New files in assets/:", published.new_assets),
    ):
        if lines:
            more = [f"and {len(lines) - _LISTED} more"] if len(lines) > _LISTED else []
            click.echo("\n  ".join([heading, *lines[:_LISTED], *more]))
