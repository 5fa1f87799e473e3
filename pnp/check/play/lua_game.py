"""The save's `view`, `scene` and `drop`, called directly in any position."""

from collections.abc import Sequence
from typing import Any

from pnp.check.play.random_games import RandomGame
from pnp.lua.sandbox import from_lua
from pnp.rules.lua_rules import LuaRules

# Added after the script, where its modules are in reach.
_GAME = """
do PNP.game = type(pnp_sources) == "table" and rawget(pnp_sources, "runtime.game")
  and pnp_module("runtime.game") end
"""

_CALLS = """
local game, rules = PNP.game, PNP.rules
local calls = {}

function calls.states(record, moves)
  local states = { (rules.start(record)) }
  for at, move in ipairs(moves) do
    states[at + 1] = states[at] and rules.apply(states[at], move) or nil
  end
  return states
end

function calls.view(state, player)
  return rules.view and rules.view(state, player) or false
end

local function same(one, other)
  if type(one) ~= "table" or type(other) ~= "table" or one == other then
    return one == other or type(one) == "function" and type(other) == "function"
  end
  for key, value in pairs(one) do
    if not same(value, other[key]) then return false end
  end
  for key in pairs(other) do
    if one[key] == nil then return false end
  end
  return true
end

function calls.views_agree(one, other, player)
  return same(calls.view(one, player), calls.view(other, player))
end

function calls.describe(state, move)
  return rules.describe and rules.describe(state, move) or false
end

function calls.position(state, record, seats)
  local mover, is_together = rules.player(state), game and game.together(state)
  local position = { state = state, record = record, reader = mover or 1, free = false }
  position.acting, position.drafts, position.sealed, position.selected = {}, {}, {}, {}
  for seat = 1, seats do
    position.acting[seat] = mover and (is_together or seat == mover) and true or false
    position.drafts[seat], position.sealed[seat] = {}, false
  end
  return position
end

function calls.scene(position)
  return game.scene(position) or {}
end

function calls.drop(position, piece, x, z)
  position.selected[piece.mover] = piece.id
  local intent = game.drop(position, piece, x, z)
  position.selected[piece.mover] = nil
  return not intent or type(intent) == "table"
end

return calls, game and game.scene and true or false
"""


class LuaGame(LuaRules):
    """Every method may raise LuaFailure. States, positions and scenes are Lua's own values."""

    def __init__(self, script: str, seats: int) -> None:
        self.seats = seats
        super().__init__(script + _GAME, "Global")
        self._calls, self.has_scene = self._sandbox.run(_CALLS, "the checker")

    def _ask(self, name: str, *arguments: Any) -> Any:
        return self._sandbox.call(self._calls[name], *arguments)

    def states(self, game: RandomGame) -> Sequence[Any]:
        """Its positions, as far as the Lua rules allow its moves."""
        states = self._ask("states", *map(self._sandbox.to_lua, (game.record, game.moves)))
        return [states[at] for at in range(1, len(states) + 1)]

    def view(self, state: Any, player: int) -> Any:
        return from_lua(self._ask("view", state, player))

    def views_agree(self, one: Any, other: Any, player: int) -> bool:
        return bool(self._ask("views_agree", one, other, player))

    def describe(self, state: Any, move: str) -> Any:
        return self._ask("describe", state, move)

    def position(self, state: Any, game: RandomGame) -> Any:
        return self._ask("position", state, self._sandbox.to_lua(game.record), self.seats)

    def scene(self, position: Any) -> list[Any]:
        scene = self._ask("scene", position)
        return [scene[at] for at in range(1, len(scene) + 1)]

    def drop(self, position: Any, piece: Any, x: float, z: float) -> bool:
        """Whether the answer is an intent or nil."""
        return bool(self._ask("drop", position, piece, x, z))
