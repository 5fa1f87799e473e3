"""Helpers: the bundled rules, small records, and edited copies of the source."""

import shutil
from functools import cache

from pnp.game import open_game
from pnp.resources import CARD_DATA
from pnp.source.request import Request

PLACING = [f"place {side}{number}" for side in "ab" for number in range(1, 7)]


def rules_of(game):
    return open_game(Request(str(game))).rules


@cache
def model():
    return rules_of("gang-fight")


def record_with(dice=(1, 6, 2, 6), size=12, options=(), tiebreak=1, **fighters):
    """Plain 3/5 fighters a1... and b1..., of whom the last is the hero; `fighters` changes some."""
    gangs = [
        [
            {"id": f"{side}{n}", "attack": 3, "defence": 5}
            | ({"hero": True} if n == size else {})
            | fighters.get(f"{side}{n}", {})
            for n in range(1, size + 1)
        ]
        for side in "ab"
    ]
    return {
        "game": "gang-fight",
        "gangs": gangs,
        "dice": list(dice),
        "tiebreak": tiebreak,
        "options": sorted(options),
        "moves": [],
    }


def random_game(rules, record, chance):
    """Each position of a random game with the move made in it; the last has None."""
    state = rules.start(record)
    while legal := rules.legal(state):
        move = chance.choice(legal)
        yield state, move
        state = rules.apply(state, move)
    yield state, None


def copy_of_source(folder, *edits):
    """Each edit is a file's name, a text in it, and what replaces that."""
    copy = shutil.copytree(CARD_DATA / "gang-fight", folder / "game")
    for name, old, new in edits:
        text = (copy / name).read_text(encoding="utf-8")
        assert old in text
        (copy / name).write_text(text.replace(old, new, 1), encoding="utf-8")
    return copy
