"""pnp cards"""

import json
import shutil
from typing import TYPE_CHECKING, Any

import click

from pnp.cli.options import json_option, reading_options
from pnp.cli.reporting import report
from pnp.source.request import Request

if TYPE_CHECKING:
    from pnp.source.model import Deck


@click.command("cards")
@click.argument("game", default=".")
@json_option
@reading_options
def command(game: str, as_json: bool, **reading: Any) -> None:
    """Show the cards of GAME as they were read.

    GAME is a card list, a link to a Google Sheet, a project folder or a bundled game.
    Inside a project's folder, it can be left out.
    """
    from pnp.game import open_game

    project = open_game(Request(game, **reading)).project
    report(project.problems)
    if not as_json:
        click.echo("\n\n".join(map(_listing, project.decks)))
        return
    cards = [
        {"deck": deck.id, "id": card.id, "copies": card.copies, "fields": dict(card.fields)}
        for deck in project.decks
        for card in deck.cards
    ]
    # ASCII, so that it survives any console's code page.
    click.echo("[\n" + ",\n".join(f"  {json.dumps(card)}" for card in cards) + "\n]")


def _listing(deck: "Deck") -> str:
    from textwrap import fill

    total = sum(card.copies for card in deck.cards)
    width = max(shutil.get_terminal_size((100, 24)).columns, 40)
    lines = [click.style(f"{deck.id}: {len(deck.cards)} different, {total} in all", bold=True)]
    for card in deck.cards:
        cells = (f"{key}: {cell}".replace("\n", " / ") for key, cell in card.fields.items() if cell)
        lines.append(f"{card.copies:>4} x {click.style(card.id, fg='cyan')}")
        lines.append(
            fill(" | ".join(cells), width, initial_indent=" " * 7, subsequent_indent=" " * 7)
        )
    return "\n".join(lines)
