"""A designer's own game, with no guide for the checker: its leaks and its failing drops."""

import shutil

import pytest

from pnp.check.play.agreement import compare_script
from pnp.errors import Place
from pnp.game import open_game
from pnp.resources import PACKAGE
from pnp.source.request import Request
from pnp.table.rules_script import mod_script

# Each player holds two cards and plays one at a time.
MODEL = """
from pnp.rules.interface import IllegalMove, Rules

CARDS = ["button", "spoon", "ring", "crown"]


class Hands(Rules):
    def new_record(self, chance):
        return {"game": "hands", "deal": chance.sample(CARDS, 4), "moves": []}

    def start(self, record):
        return (record["deal"][:2], record["deal"][2:], [])

    def player(self, state):
        return len(state[2]) % 2 + 1 if len(state[2]) < 4 else None

    def legal(self, state):
        return sorted(state[self.player(state) - 1]) if self.player(state) else []

    def apply(self, state, move):
        if move not in self.legal(state):
            raise IllegalMove("not yours")
        first, second = ([card for card in hand if card != move] for hand in state[:2])
        return (first, second, [*state[2], move])

    def result(self, state):
        return None if self.player(state) else {"winner": 0}

    def view(self, state, player):
        return {"hand": state[player - 1] if player else [], "played": state[2]}

    def imagine(self, view, chance):
        raise NotImplementedError


RULES = Hands
"""
RULES = """
return function()
  local rules = {}
  function rules.new_record() return { deal = { "button", "spoon", "ring", "crown" } } end
  function rules.start(record)
    local deal = record.deal
    return { hands = { { deal[1], deal[2] }, { deal[3], deal[4] } }, played = {} }
  end
  function rules.player(state) return #state.played < 4 and #state.played % 2 + 1 or nil end
  function rules.legal(state)
    local moves = { table.unpack(state.hands[rules.player(state)] or {}) }
    table.sort(moves)
    return moves
  end
  function rules.apply(state, move)
    local after = { hands = { {}, {} }, played = { table.unpack(state.played) } }
    for seat, hand in ipairs(state.hands) do
      for _, card in ipairs(hand) do
        local is_played = card == move and seat == rules.player(state)
        table.insert(is_played and after.played or after.hands[seat], card)
      end
    end
    if #after.played == #state.played then return nil, "not yours" end
    return after
  end
  function rules.result(state) return #state.played == 4 and { winner = 0 } or nil end
  function rules.view(state, player)
    return { mine = state.hands[player], table = state.played }
  end
  function rules.describe(_, move) return move end
  return rules
end
"""
TABLE = """
return function(rules)
  local game = {}
  function game.scene(position)
    local pieces = {}
    for seat, hand in ipairs(position.state.hands) do
      for at, card in ipairs(hand) do
        pieces[#pieces + 1] = { id = card, key = "loot/" .. card, x = 3 * at, z = 20 * seat - 30,
          owner = seat, mover = position.acting[seat] and seat or nil }
      end
    end
    return pieces
  end
  function game.drop(position, piece, x, z)
    return math.abs(z) < 4 and { seat = piece.mover, move = piece.id } or nil
  end
  return game
end
"""
LOOT_LINE = PACKAGE.parent / "examples" / "loot-line"


def problems_of(folder):
    rules = open_game(Request(str(folder), trust=True)).rules
    return list(compare_script(rules, mod_script(rules).lua, Place()))


def problems_with(folder, old="", new=""):
    (folder / "rules").mkdir()
    shutil.copy(LOOT_LINE / "pnp.yaml", folder)
    for name, text in {"__init__.py": MODEL, "rules.lua": RULES, "table.lua": TABLE}.items():
        (folder / "rules" / name).write_text(text.replace(old, new), encoding="utf-8")
    return problems_of(folder)


def test_views_of_different_shapes_that_show_the_same_pass(tmp_path):
    assert problems_with(tmp_path) == []


def test_a_card_out_of_reach_needs_no_owner(tmp_path):
    hidden = "owner = position.acting[seat] and seat, down = true, fixed = true,"
    assert problems_with(tmp_path, "owner = seat,", hidden) == []


FAULTS = {
    "the whole state": ("mine = state.hands[player]", "all = state", "`view.all.hands"),
    "the other's hand": ("state.hands[player]", "state.hands[3 - player]", "`view.mine"),
    "a hint": ("mine =", "hint = #(state.hands[2][1] or ''), mine =", "`view.hint`"),
    "no owner": ("owner = seat,", "", "the `scene` lets"),
    "the wrong owner": ("owner = seat,", "owner = 3 - seat,", "the `scene` lets player"),
    "face down but open to a peek": ("owner = seat,", "down = true,", "give the piece an `owner`"),
    "a drop that fails": ("math.abs(z)", "math.abs(piece.depth)", "`drop` fails"),
    "a drop that fails in a corner": (
        "or nil\n  end",
        "or x > 20 and z > 12 and x.y\n  end",
        "x 2",
    ),
    "a drop that gives a move": ("{ seat = piece.mover, move = piece.id }", "piece.id", "neither"),
    "no drop": ("game.drop", "game.dropped", "`drop` fails"),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_leak_or_a_failing_drop_is_an_error(name, tmp_path):
    old, new, said = FAULTS[name]
    (problem,) = problems_with(tmp_path, old, new)
    assert said in problem.message and problem.severity == "error"


def test_what_a_player_could_remember_is_a_warning(tmp_path):
    folder = shutil.copytree(LOOT_LINE, tmp_path / "game")
    assert problems_of(folder) == []
    model = folder / "rules" / "__init__.py"
    model.write_text(
        model.read_text("utf-8").replace('"scores": list(state.scores), ', ""), "utf-8"
    )
    (problem,) = problems_of(folder)
    assert "`view.scores" in problem.message and problem.severity == "warning"
