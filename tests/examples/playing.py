"""Games of an example with a stacked deck, in both engines."""

import shutil

from pnp.resources import EXAMPLES
from tests.rules.language.harness import open_rules


def with_rows(name, folder, **rows):
    """The rules of a copy of the example, with a row added to each of these lists."""
    copy = shutil.copytree(EXAMPLES / name, folder / name, ignore=shutil.ignore_patterns("output"))
    for stem, row in rows.items():
        with (copy / f"{stem}.csv").open("a", encoding="utf-8") as file:
            file.write(row + "\n")
    return open_rules(copy)


def stacked(rules, deck, *top):
    """All the cards of a deck, with these on top."""
    cards = [card for card in rules.outline["cards"] if card["card"].startswith(f"{deck}/")]
    rest = [card["id"] for card in cards for _ in range(card["copies"])]
    for card in top:
        rest.remove(card)
    return [*top, *rest]


def value(game, name):
    return game.view(0)["values"][name]


def ids(game, zone, viewer=0):
    return [card["id"] for card in game.view(viewer)["zones"][zone]]
