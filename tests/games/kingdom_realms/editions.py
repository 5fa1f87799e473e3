"""The bundled game, edited copies of it, and positions written by hand."""

import shutil
import tempfile
from copy import copy
from functools import cache
from pathlib import Path

from pnp.game import open_game
from pnp.resources import CARD_DATA
from pnp.source.request import Request
from tests.rules.language.harness import Both, Lua

SOURCE = CARD_DATA / "kingdom-realms"

EXTRA_REALMS = """\
high,High Pass,value,at least,5,,,highest total,
new-suit,Guild Quarter,suit,different from,the last card,,,most cards,
narrow,Narrow Gate,cards a side,at most,3,,,highest total,
fewest,Empty Moor,,,,,,fewest cards,
highest,Lonely Peak,,,,,,highest card,
"""

# Moves that lay out a position before the first turn.
ARRANGING = [
    (
        "\nrepeat rounds times:",
        """
repeat:
    as player(1):
        choose one:
            "put" card from deck, lane from slots(lanes), whose from players:
                as whose: move card to lane
            "turn" card from cards(lanes): card.face_down = true
            "give" card from deck, whose from players: move card to whose.hand
            "offer" card from deck: move card to supply
            "begin": stop
            "end": victor wins
repeat rounds times:""",
    ),
    ("    draw supply_size from", "    if round > 1: draw supply_size from"),
]


@cache
def bundled():
    return open_game(Request(str(SOURCE))).rules


def edited(folder, *, realms="", ranks="", suits="", replace=(), rules=()):
    """The rules of a copy with rows added, and (old, new) texts replaced: those of `rules` in
    game.rules, and those of `replace` in its other files."""
    if not (folder / "pnp.yaml").exists():
        shutil.copytree(SOURCE, folder, dirs_exist_ok=True)
    added = {"realms.csv": realms, "ranks.csv": ranks, "suits.csv": suits, "pnp.yaml": ""}
    for name, rows in (added | {"game.rules": ""}).items():
        text = (folder / name).read_text(encoding="utf-8") + rows
        for old, new in rules if name == "game.rules" else replace:
            assert old in text or name != "game.rules"
            text = text.replace(old, new)
        (folder / name).write_text(text, encoding="utf-8")
    return open_game(Request(str(folder))).rules


@cache
def arrangeable(realms="", rules=()):
    with tempfile.TemporaryDirectory() as folder:
        return edited(Path(folder), realms=realms, rules=[*ARRANGING, *rules])


lua_of = cache(Lua)


class Game(Both):
    """A position in both engines, which a move leaves as it was."""

    def play(self, *moves):
        return Both.play(copy(self), *moves)

    def lane(self, number):
        entries = self.view(0)["zones"][f"lanes:{number}"]
        return " ".join(
            f"{e['side']}{'/' if e.get('face_down') else ':'}{e['id']}" for e in entries
        )

    def admitted(self):
        return [move.split()[1] for move in self.legal() if move.endswith(" 1")]


def started(rules, record):
    return Game(rules, record, lua_of(rules))


def _arranged(lanes, supply, hands=("", ""), options=(), rules=None):
    rows = [lane.split() for lane in (*lanes, "rising-total", "quiet-total")[:3]]
    record = {"realms": [row[0] for row in rows], "start": 1, "seed": 1, "options": list(options)}
    moves = [f"offer {card}" for card in supply.split()]
    for number, row in enumerate(rows, 1):
        moves += [f"put {entry[2:]} {number} {entry[0]}" for entry in row[1:]]
        moves += [f"turn {entry[2:]}" for entry in row[1:] if entry[1] == "/"]
    moves += [f"give {card} {n}" for n, hand in enumerate(hands, 1) for card in hand.split()]
    return started(rules or arrangeable(), record).play(*moves)


def position(*lanes, supply="7-stars", **details):
    """Player 1 is to take a card. A lane is its realm, then entries such as `2:5-moons`, or
    `2/5-moons` if face down. Lanes left out are open ones."""
    return _arranged(lanes, supply, **details).play("begin")


def ending(*lanes, **details):
    return _arranged(lanes, "", **details).play("end").result()
