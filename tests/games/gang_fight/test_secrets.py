"""What a player may know."""

import json
from collections import Counter
from random import Random

import pytest

from tests.games.gang_fight.games import PLACING, model, random_game, record_with


def view_after(moves, player, **set_up):
    state = model().start(record_with(**set_up))
    for move in moves:
        state = model().apply(state, move)
    return model().view(state, player)


def first_ranks(view):
    """Player 1's six fighters, with None for one that the viewer does not know."""
    keys = [f"{rank}-1:{column}" for rank in ("front", "support") for column in "123"]
    return [card.get("id") for key in keys for card in view["zones"][key]]


def test_even_a_hero_is_hidden_until_both_have_placed():
    hero = {"a5": {"hero": True}}
    assert not any(first_ranks(view_after(PLACING[:-1], 2, **hero)))
    assert first_ranks(view_after(PLACING, 2, **hero)) == [None] * 4 + ["a5", None]


def test_the_fronts_turn_up_only_once_both_dice_are_chosen():
    assert first_ranks(view_after([*PLACING, "speed 1"], 0)) == [None] * 6
    ranks = first_ranks(view_after([*PLACING, "speed 1", "speed 2"], 0))
    assert ranks == ["a1", "a2", "a3", None, None, None]


@pytest.mark.parametrize("viewer", [0, 2])
def test_the_choice_of_die_the_coin_and_later_dice_are_secret(viewer):
    one = view_after([*PLACING, "speed 1"], viewer, dice=[1, 6, 2, 6, 1, 1, 1, 1], tiebreak=1)
    other = view_after([*PLACING, "speed 6"], viewer, dice=[1, 6, 2, 6, 5, 5, 5, 5], tiebreak=2)
    assert one == other


def test_an_owner_sees_their_own_support():
    assert first_ranks(view_after(PLACING, 1)) == [f"a{number}" for number in range(1, 7)]


def test_imagined_positions_fit_the_view():
    rules, chance = model(), Random(4)
    for _ in range(4):
        for state, _ in random_game(rules, rules.new_record(chance), chance):
            player = rules.player(state) or 1
            seen = rules.view(state, player)
            world = rules.imagine(json.loads(json.dumps(seen)), chance)
            assert rules.view(world, player)["zones"] == seen["zones"]
            assert rules.legal(world) == rules.legal(state)


def test_an_imagined_hero_waits_anywhere_but_face_down():
    rules, seen, chance = model(), view_after(PLACING, 1), Random(5)
    depths = Counter(
        [
            rules.cell(world, card, "hero") for card in rules.cards_in(world, "reinforcements-2")
        ].index(True)
        for world in (rules.imagine(seen, chance) for _ in range(600))
    )
    assert sorted(depths) == list(range(6))
    assert max(depths.values()) < 135


def test_the_log_names_only_fighters_that_a_spectator_can_see():
    rules, chance = model(), Random(6)
    for _ in range(4):
        record = rules.new_record(chance, ("gutter-runners", "bog-howlers"))
        names = {each["id"]: each["name"] for gang in record["gangs"] for each in gang}
        for state, move in list(random_game(rules, record, chance))[:-1]:
            line, after = rules.describe(state, move), rules.apply(state, move)
            if rules.together(state) and rules.together(after):
                assert {rules.describe(state, other) for other in rules.legal(state)} == {line}
            zones = rules.view(after, 0)["zones"].values()
            hidden = names.keys() - {card.get("id") for zone in zones for card in zone}
            assert not [each for each in hidden if names[each] in line]
