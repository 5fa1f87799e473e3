"""Games at the simulated table, ready for a test to interfere with."""

import json

from pnp.check.play.guide import in_play
from pnp.check.play.playthrough import Playthrough
from pnp.check.play.table_play import guide_to, seat_colours
from pnp.check.play.written.guide import WrittenGuide
from pnp.check.play.written.playthrough import WrittenPlaythrough
from tests.tts.saves import bundled

OTHER = {"White": "Blue", "Blue": "White"}


def at_table(name, seed=0, seating="people", save=None, rules=None):
    """A loaded save, with the set-up panel open."""
    rules = rules or bundled(name)[0]
    save = save or bundled(name)[1]
    guide = guide_to(rules)
    kind = WrittenPlaythrough if isinstance(guide, WrittenGuide) else Playthrough
    return kind(save, guide, seat_colours(rules), seed, seating)


def begun(name, seed=0, seating="people", until=lambda state: True, **more):
    """A game played at random up to the first position that suits."""
    for attempt in range(20):
        game = at_table(name, seed + 1000 * attempt, seating, **more)
        game.set_up(choose_options=False)
        if until(played_on(game, until).referee.state):
            return game
    raise AssertionError("no game reaches such a position")


def played_on(game, until):
    while not until(game.referee.state) and game.referee.acting():
        game.move()
        game.referee.compare()
    return game


def mover(game):
    return game.referee.people[game.referee.acting()[0] - 1]


def choose(game, who, text):
    game.referee.person(who, game.chance).choose(text)


def choices(game, who):
    return [each.text for each in game.table.controls(who) if each.id.startswith("choice-")]


def cards(game, deck):
    return [piece for piece in in_play(game.table) if piece.notes.startswith(f"{deck}/")]


def tab(game, title):
    return next(each.body for each in game.table.notebook if each.title == title)


def saved(game):
    return json.loads(game.table.script_state())


def last_message(game):
    return game.table.messages[-1].text


def with_lua(name, more="", old="", new=""):
    """The game's save, with Lua added to its script or a text in it replaced."""
    save = bundled(name)[1]
    assert old in save["LuaScript"]
    script = save["LuaScript"].replace(old, new) if old else save["LuaScript"]
    return {**save, "LuaScript": f"{script}\n{more}"}
