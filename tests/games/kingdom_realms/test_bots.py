from pathlib import Path
from random import Random

import pytest

from pnp.lua.bundling import bundle
from pnp.lua.sandbox import Sandbox
from pnp.resources import TTS
from tests.games.kingdom_realms.editions import (
    EXTRA_REALMS,
    arrangeable,
    bundled,
    edited,
    position,
    started,
)


def with_bot(rules):
    sandbox = Sandbox(instructions=10**9)
    entry = Path(__file__).with_name("duel.lua")
    sandbox.run(bundle(entry, [*rules.game_parts.lua_folders, TTS], rules.lua_data()))
    return sandbox


def test_the_lua_bot_beats_a_random_player():
    sandbox = with_bot(bundled())
    wins, longest = sandbox.call(sandbox.globals.DUEL, 60, 1)
    assert wins >= 54
    assert longest <= 160  # steps, of which the table runs one a frame


def test_the_lua_bot_plays_an_edited_game(tmp_path):
    sandbox = with_bot(edited(tmp_path, realms=EXTRA_REALMS, replace=[(": false", ": true")]))
    assert sandbox.call(sandbox.globals.DUEL, 15, 2)[0] >= 12


def test_the_lua_bot_thinks_in_small_steps_and_finds_the_winning_swap():
    rules = arrangeable(
        rules=(("repeat rounds times", "repeat 1 times"), ("- taken", "- taken - 20"))
    )
    lanes = ("red-total 1:7-stars", "black-total 2:7-moons", "even-total 2:6-moons")
    game = position(*lanes, supply="4-stars", hands=("", "7-clubs"), rules=rules)
    sandbox = with_bot(rules)
    step = sandbox.call(sandbox.globals.THINK, sandbox.to_lua(game.view(1)), lambda most: 1)
    while not (move := sandbox.call(step)):
        assert sandbox.spent <= 20_000
    assert move == "play 4-stars 3"


def test_both_engines_make_the_same_guess():
    rules, chance = bundled(), Random(2)
    game = started(rules, rules.new_record(chance))
    while legal := game.legal():
        game = game.play(chance.choice(legal))
        assert game.lua.evaluate(game.twin, 2) == pytest.approx(rules.evaluate(game.state, 2))


def test_following_the_evaluation_beats_a_random_player():
    rules, chance, wins = bundled(), Random(1), 0
    for seat in [1, 2] * 30:
        state = rules.start(rules.new_record(chance))
        while player := rules.player(state):
            options = [rules.apply(state, move) for move in rules.legal(state)]
            worths = [rules.evaluate(option, seat) for option in options]
            state = options[worths.index(max(worths))] if player == seat else chance.choice(options)
        wins += rules.result(state)["winner"] == seat
    assert wins >= 51
