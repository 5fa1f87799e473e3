"""The bundled game, edited copies of it, and positions written by hand."""

import shutil
from functools import cache
from random import Random

from pnp.game import open_game
from pnp.games.kingdom_realms.pieces import HOUSE_RULES
from pnp.lua.sandbox import Sandbox, from_lua
from pnp.resources import CARD_DATA
from pnp.rules.interface import IllegalMove
from pnp.rules.lua_rules import rules_script
from pnp.source.request import Request

SOURCE = CARD_DATA / "kingdom-realms"

EXTRA_REALMS = """\
high,High Pass,value,at least,5,,,highest total,
new-suit,Guild Quarter,suit,different from,the last card,,,most cards,
narrow,Narrow Gate,cards a side,at most,3,,,highest total,
fewest,Empty Moor,,,,,,fewest cards,
highest,Lonely Peak,,,,,,highest card,
"""


@cache
def bundled():
    return open_game(Request(str(SOURCE))).rules


def edited(folder, *, realms="", ranks="", suits="", replace=()):
    """The rules of a copy with rows added, and (old, new) texts replaced in any of its files."""
    shutil.copytree(SOURCE, folder, dirs_exist_ok=True)
    added = {"realms.csv": realms, "ranks.csv": ranks, "suits.csv": suits, "pnp.yaml": ""}
    for name, rows in added.items():
        text = (folder / name).read_text(encoding="utf-8") + rows
        for old, new in replace:
            text = text.replace(old, new)
        (folder / name).write_text(text, encoding="utf-8")
    return open_game(Request(str(folder))).rules


@cache
def _lua(rules):
    sandbox = Sandbox()
    sandbox.run(rules_script(rules))
    return sandbox, sandbox.globals.PNP.rules


class Game:
    """A position in both engines at once. Whatever is asked of it, they must answer alike."""

    def __init__(self, rules, state, lua_state):
        self.rules, self.state, self.lua_state = rules, state, lua_state
        self.lua = _lua(rules)[1]
        self.view = rules.view(state, 1)
        assert from_lua(self.lua.view(lua_state, 1)) == self.view
        self.legal = rules.legal(state)
        assert from_lua(self.lua.legal(lua_state)) == self.legal
        self.result = rules.result(state)
        assert from_lua(self.lua.result(lua_state)) == self.result

    def play(self, *moves):
        game = self
        for move in moves:
            state = game.rules.apply(game.state, move)
            game = Game(game.rules, state, game.lua.apply(game.lua_state, move))
        return game

    def refusal(self, move):
        try:
            self.rules.apply(self.state, move)
        except IllegalMove as reason:
            assert self.lua.apply(self.lua_state, move) == (None, str(reason))
            return str(reason)
        raise AssertionError(f"`{move}` was accepted")

    def lane(self, number):
        entries = self.view["lanes"][number - 1]
        return " ".join(f"{e['side']}{':' if e['up'] else '/'}{e['card']}" for e in entries)


def started(rules, record):
    sandbox, lua = _lua(rules)
    return Game(rules, rules.start(record), lua.start(sandbox.to_lua(record)))


def position(*lanes, supply="7-stars", hands=("", ""), options=(), rules=None, **fields):
    """Player 1 is to take a card. A lane is its realm, then entries such as `2:5-moons`, or
    `2/5-moons` if face down. Lanes left out are open ones."""
    rules = rules or bundled()
    rows = [lane.split() for lane in (*lanes, "rising-total", "quiet-total")[:3]]
    view = {
        "realms": [row[0] for row in rows],
        "options": {name: name in options for name in HOUSE_RULES},
        "starter": 1,
        "round": 1,
        "turn": 0,
        "player": 1,
        "supply": supply.split(),
        "lanes": [
            [{"card": e[2:], "side": int(e[0]), "up": e[1] == ":"} for e in row[1:]] for row in rows
        ],
        "hands": [hand.split() for hand in hands],
        "barred": [0, 0],
        "step": "take",
        "card": "",
        "lane": 0,
        "moved": [],
        **fields,
    }
    lua_state = _lua(rules)[0].to_lua({**view, "deck": []})
    return Game(rules, rules.imagine(view, Random(0)), lua_state)


def ending(*lanes, **details):
    return position(*lanes, supply="", step="over", player=0, **details).result
