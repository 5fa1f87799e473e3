"""The bots and the report that a game in the rules language gets."""

import json
from random import Random

import pytest

from pnp.balance.bots import Turn
from pnp.balance.written import BOTS
from pnp.lua.bundling import bundle
from pnp.lua.sandbox import Sandbox
from pnp.resources import TTS
from tests.rules.language.harness import open_rules, write_game

# The starter has first pick, and a card is worth its value.
PICKING = """\
players 2 to 3
zone deck    holds cards
zone market  seen by all
zone won     each player, seen by all
shuffle deck
draw 6 from deck to market
each player in turn, until market is empty:
    choose "take" card from market
    move card to my won
"""
RACE = PICKING + "highest sum(my won, value) wins\n"
TOGETHER = PICKING.replace("market is empty", "count(market) is 3") + (
    "if sum(cards(won), value) >= 14: everyone wins\nnobody wins\n"
)
# Only a cheat can guess better than chance.
GUESSING = """\
players 2
zone deck holds cards
shuffle deck
as player(1):
    choose "guess" suit from ["red", "blue"]
    if top(deck).suit is suit: me wins
player(2) wins
"""


def lua_bot(rules, folder):
    entry = folder / "entry.lua"
    entry.write_text(
        """local data = require("data")
        local rules = require("rules")(data)
        function CHOOSE(record)
          local state, steps, move = rules.start(record), 0, nil
          local step = require("bot")(rules)(rules.view(state, 1), math.random, rules.legal(state))
          repeat move, steps = step(), steps + 1 until move
          return move, steps
        end""",
        encoding="utf-8",
    )
    sandbox = Sandbox()
    sandbox.run(bundle(entry, [*rules.game_parts.lua_folders, TTS], rules.lua_data()))
    return lambda record: sandbox.call(sandbox.globals.CHOOSE, sandbox.to_lua(record))


def python_bot(rules, state, seed=0):
    return BOTS["search"](
        Turn(rules, 1, rules.legal(state), lambda: rules.view(state, 1), Random(seed))
    )


@pytest.mark.parametrize("text", [RACE, RACE.replace("highest", "lowest")])
def test_both_bots_take_a_good_card_and_the_lua_one_works_in_steps(tmp_path, text):
    rules = open_rules(write_game(tmp_path, text))
    in_lua, best = lua_bot(rules, tmp_path), max if "highest" in text else min
    for seed in range(4):
        state = rules.start(record := rules.new_record(Random(seed)))
        move, steps = in_lua(record)
        wanted = best(each[-1] for each in rules.legal(state))
        assert (move[-1], python_bot(rules, state)[-1]) == (wanted, wanted)
        assert steps > 5


def test_the_bots_do_not_see_what_is_hidden(tmp_path):
    rules = open_rules(write_game(tmp_path, GUESSING))
    in_lua, right = lua_bot(rules, tmp_path), [0, 0]
    for seed in range(40):
        state = rules.start(record := rules.new_record(Random(seed)))
        for at, move in enumerate((python_bot(rules, state, seed + 99), in_lua(record)[0])):
            right[at] += rules.winners(rules.apply(state, move)) == [1]
    assert max(right) < 34


def report(run_pnp, folder, text):
    game = write_game(folder / "game", text)
    result = run_pnp("simulate", game, "--games", 60, "--json", "-o", folder / "out")
    assert result.exit_code == 0, result.output
    return {key: each["rows"] for key, each in json.loads(result.stdout)["sections"].items()}


def test_the_report_gives_seats_length_and_cards(run_pnp, tmp_path, monkeypatch):
    monkeypatch.setenv("PNP_JOBS", "1")
    found = report(run_pnp, tmp_path, RACE)
    assert list(found["seats"]) == ["1_of_2", "2_of_2", "1_of_3", "2_of_3", "3_of_3"]
    assert found["seats"]["1_of_2"]["advantage"]["low"] > 0.2
    assert found["length"]["moves"]["mean"]["value"] == 6
    effects = {card: row["effect"]["value"] for card, row in found["cards"].items()}
    assert len(effects) == 12 and effects["cards/red-6"] > 0 > effects["cards/red-1"]


def test_a_co_operative_game_is_reported_as_a_team(run_pnp, tmp_path, monkeypatch):
    monkeypatch.setenv("PNP_JOBS", "1")
    found = report(run_pnp, tmp_path, TOGETHER)
    assert list(found["outcomes"]) == ["2_players", "3_players"] and "seats" not in found
    assert found["skill"]["greedy"]["wins"]["value"] > found["skill"]["random"]["wins"]["value"]
