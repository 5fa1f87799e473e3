from random import Random

import pytest

from pnp.balance.bots import Turn, greedy_bot
from pnp.lua.bundling import bundle
from pnp.lua.sandbox import Sandbox
from pnp.resources import TTS
from tests.games.gang_fight.games import PLACING, model, record_with

MOST_INSTRUCTIONS_A_STEP = 25_000
ENTRY = """
local rules = require("rules")(require("data"))
PNP = { rules = rules, think = require("bot")(rules) }
"""


def power(effect, amount):
    return {"power": {"cost": 1, "effect": effect, "amount": amount}}


@pytest.mark.parametrize(
    ("tokens", "own", "foe", "move"),
    [
        ((3, 1), {}, {}, "attack"),
        ((3, 2), {}, {}, "pass"),  # the foe would answer the second token
        ((1, 1), power("expose", 4), {}, "power"),
        ((2, 1), {}, {"attack": 5}, "defend"),
    ],
)
def test_the_bot_buys_what_turns_a_fight(tokens, own, foe, move):
    rules = model()
    state = rules.start(record_with(dice=[1, tokens[0], 6, tokens[1]] * 2, a3=own, b3=foe))
    quiet = ["fight 1", "pass", "pass", "fight 2", "pass", "pass"]
    for each in [*PLACING, "speed 1", "speed 6", *quiet, "fight 3", "pass"]:
        state = rules.apply(state, each)
    turn = Turn(rules, 1, rules.legal(state), lambda: rules.view(state, 1), Random(0))
    assert greedy_bot(turn) == move


def test_the_lua_bot_beats_a_random_player_in_small_steps(tmp_path):
    rules, chance, sandbox = model(), Random(7), Sandbox()
    (tmp_path / "entry.lua").write_text(ENTRY, encoding="utf-8")
    folders = [*rules.game_parts.lua_folders, TTS]
    sandbox.run(bundle(tmp_path / "entry.lua", folders, rules.lua_data()))
    twin, think = sandbox.globals.PNP.rules, sandbox.globals.PNP.think
    random = sandbox.run(
        "local s = 7 return function(n) s = s * 16807 % 2147483647 return s % n + 1 end"
    )
    games, wins, most = 40, 0, 0
    for number in range(games):
        record, bot = rules.new_record(chance), number % 2 + 1
        record["options"] = [name for name in rules.house_rules if chance.random() < 0.2]
        state = twin.start(sandbox.to_lua(record))
        while player := twin.player(state):
            move = chance.choice(list(twin.legal(state).values()))
            if player == bot:
                step = think(twin.view(state, bot), random)
                while not (move := sandbox.call(step)):
                    most = max(most, sandbox.spent)
            state = twin.apply(state, move)
        wins += twin.result(state).winner == bot
    assert wins >= 0.85 * games
    assert most <= MOST_INSTRUCTIONS_A_STEP
