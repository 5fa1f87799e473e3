from pathlib import Path
from random import Random

from pnp.lua.bundling import bundle
from pnp.lua.sandbox import Sandbox
from tests.games.kingdom_realms.editions import EXTRA_REALMS, bundled, edited, position


def with_bot(rules):
    sandbox = Sandbox(instructions=10**9)
    entry = Path(__file__).with_name("duel.lua")
    sandbox.run(bundle(entry, [rules.lua_folder], rules.lua_data()))
    return sandbox


def test_the_lua_bot_beats_a_random_player():
    sandbox = with_bot(bundled())
    wins, longest = sandbox.call(sandbox.globals.DUEL, 60, 1)
    assert wins >= 54
    assert longest <= 90  # steps, of which the table runs one a frame


def test_the_lua_bot_plays_an_edited_game(tmp_path):
    sandbox = with_bot(edited(tmp_path, realms=EXTRA_REALMS, replace=[(": false", ": true")]))
    assert sandbox.call(sandbox.globals.DUEL, 15, 2)[0] >= 12


def test_the_lua_bot_thinks_in_small_steps_and_finds_the_winning_swap():
    game = position(
        "red-total 1:7-stars",
        "black-total 2:7-moons",
        "even-total 2:6-moons",
        supply="4-stars 6-stars",
        hands=("", "7-clubs"),
        round=6,
        turn=3,
    )
    sandbox = with_bot(bundled())
    step = sandbox.call(sandbox.globals.THINK, sandbox.to_lua(game.view), lambda most: 1)
    while not (move := sandbox.call(step)):
        assert sandbox.spent <= 20_000
    assert move == "play 4-stars 3"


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
