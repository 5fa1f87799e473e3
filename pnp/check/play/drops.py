"""Whether `drop` has an answer wherever a player lets go of a piece."""

from collections.abc import Iterator
from random import Random
from typing import Any

from pnp.check.play.lua_game import LuaGame
from pnp.check.play.random_games import random_game, whereabouts
from pnp.lua.sandbox import LuaFailure
from pnp.rules.interface import Rules
from pnp.table.sizes import HALF_DEPTH, HALF_WIDTH

GAMES = 3
POSITIONS = 25  # of each game
PIECES = 3  # in each position
_STEP = 2  # table units between the places tried; a card is a little wider


def drop_faults(rules: Rules[Any], script: LuaGame) -> Iterator[str]:
    """At most one. Pieces are dropped on each other, and all over the table and just off it."""
    if not script.has_scene:
        return
    chance = Random(0)
    across, deep = (
        range(-int(half) - 3, int(half) + 4, _STEP) for half in (HALF_WIDTH, HALF_DEPTH)
    )
    grid = [(x, z) for x in across for z in deep]
    for _ in range(GAMES):
        game = random_game(rules, rules.new_record(chance), chance)
        states = list(enumerate(script.states(game)))
        for made, state in sorted(chance.sample(states, min(len(states), POSITIONS))):
            position = script.position(state, game)
            scene = script.scene(position)
            movable = [piece for piece in scene if piece["mover"]]
            places = [(piece["x"], piece["z"]) for piece in scene]
            for piece in chance.sample(movable, min(len(movable), PIECES)):
                for x, z in (*places, *chance.sample(grid, 40)):
                    if fault := _fault(script, position, piece, x, z):
                        dropped = f"`{piece['key'] or piece['id']}` is dropped at x {x:g}, z {z:g}"
                        yield f"`drop` {fault} when {dropped}, {whereabouts(game, made)}; mend it"
                        return


def _fault(script: LuaGame, position: Any, piece: Any, x: float, z: float) -> str | None:
    try:
        return None if script.drop(position, piece, x, z) else "gives neither an intent nor nil"
    except LuaFailure as error:
        return f"fails ({error})"
