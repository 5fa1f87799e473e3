"""What a player may know, and the steps that both make at once."""

import json
from collections import Counter
from random import Random

import pytest

from pnp.lua.sandbox import from_lua
from pnp.rules.interface import IllegalMove
from tests.games.gang_fight.games import PLACING, lua_of, model, random_game, record_with


def view_after(moves, player, **set_up):
    state = model().start(record_with(**set_up))
    for move in moves:
        state = model().apply(state, move)
    return model().view(state, player)


def test_even_a_hero_is_hidden_until_both_have_placed():
    hero = {"a5": {"hero": True}}
    assert view_after(PLACING[:-1], 2, **hero)["sides"][0]["slots"] == [True] * 6
    assert view_after(PLACING, 2, **hero)["sides"][0]["slots"] == [True] * 4 + ["a5", True]


def test_the_fronts_turn_up_only_once_both_dice_are_chosen():
    assert view_after([*PLACING, "speed 1"], 0)["sides"][0]["slots"] == [True] * 6
    slots = view_after([*PLACING, "speed 1", "speed 2"], 0)["sides"][0]["slots"]
    assert slots == ["a1", "a2", "a3", True, True, True]


@pytest.mark.parametrize("viewer", [0, 2])
def test_the_choice_of_die_the_coin_and_later_dice_are_secret(viewer):
    one = view_after([*PLACING, "speed 1"], viewer, dice=[1, 6, 2, 6, 1, 1, 1, 1], tiebreak=1)
    other = view_after([*PLACING, "speed 6"], viewer, dice=[1, 6, 2, 6, 5, 5, 5, 5], tiebreak=2)
    assert one == other


def test_an_owner_sees_their_own_support():
    sides = view_after(PLACING, 1)["sides"]
    assert sides[0]["slots"] == [f"a{number}" for number in range(1, 7)]


def test_imagined_positions_fit_the_view():
    rules, chance = model(), Random(4)
    for _ in range(6):
        for state, _ in random_game(rules, rules.new_record(chance), chance):
            player = rules.player(state) or 1
            seen = rules.view(state, player)
            world = rules.imagine(json.loads(json.dumps(seen)), chance)
            assert json.dumps(rules.view(world, player)) == json.dumps(seen)
            assert rules.legal(world) == rules.legal(state)


def test_an_imagined_hero_waits_anywhere_but_face_down():
    seen, chance = view_after(PLACING, 1), Random(5)
    worlds = [model().imagine(seen, chance) for _ in range(600)]
    depths = Counter(
        [each.hero for each in world.reinforcements[1]].index(True) for world in worlds
    )
    assert sorted(depths) == list(range(6))
    assert max(depths.values()) < 135


def test_the_log_names_only_fighters_that_a_spectator_can_see():
    rules, chance = model(), Random(6)
    sandbox = lua_of(rules)
    twin = sandbox.globals.PNP.rules
    for _ in range(8):
        record = rules.new_record(chance, ("gutter-runners", "bog-howlers"))
        position = twin.start(sandbox.to_lua(record))
        for state, move in list(random_game(rules, record, chance))[:-1]:
            line = twin.describe(position, move)
            if state.phase == "place" or (state.phase == "speed" and not any(state.speeds)):
                assert {twin.describe(position, other) for other in rules.legal(state)} == {line}
            for side in rules.view(rules.apply(state, move), 0)["sides"]:
                hidden = side["fighters"].keys() - {*side["slots"], *side["lost"]}
                assert not [each for each in hidden if side["fighters"][each]["name"] in line]
            position = twin.apply(position, move)


def test_secret_steps_may_interleave():
    rules, record = model(), record_with()
    sandbox = lua_of(rules)
    twin = sandbox.globals.PNP.rules
    in_order, state = rules.start(record), rules.start(record)
    position = twin.start(sandbox.to_lua(record))
    for move in [*PLACING, "speed 1", "speed 2"]:
        in_order = rules.apply(in_order, move)
    turns = [(player, PLACING[at + 6 * (player - 1)]) for at in range(6) for player in (2, 1)]
    for player, move in [*turns, (2, "speed 2"), (1, "speed 1")]:
        assert move in rules.legal_for(state, player) == from_lua(twin.legal_for(position, player))
        state = rules.apply_for(state, player, move)
        position = twin.apply_for(position, player, move)
    for player in (1, 2):
        assert rules.view(state, player) == rules.view(in_order, player)
        assert from_lua(twin.view(position, player)) == rules.view(in_order, player)
    assert rules.legal_for(state, 1) == []
    with pytest.raises(IllegalMove, match="player 2's move"):
        rules.apply_for(state, 1, "fight 1")
