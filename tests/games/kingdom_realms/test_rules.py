"""The rules, case by case. Every position is played by the model and the Lua together."""

import json
from pathlib import Path

import pytest

from tests.games.kingdom_realms.editions import bundled, ending, lua_of, position, started
from tests.rules.language.harness import play_both

RECORDS = Path(__file__).with_name("records.jsonl").read_text(encoding="utf-8").splitlines()


def test_the_known_records():
    assert len(RECORDS) == 35
    for record in map(json.loads, RECORDS):
        game = started(bundled(), record).play(*record["moves"])
        answer = {"player": game.player(), "legal": game.legal(), "result": game.result()}
        assert answer == record["expect"]


@pytest.mark.parametrize(
    ("lane", "admitted"),
    [
        ("rising-count 1:5-moons 2:7-moons", "5-hearts 6-clubs"),
        ("rising-count 2:7-moons", "4-moons 5-hearts 6-clubs"),
        ("falling-count 1:5-moons", "4-moons 5-hearts"),
        ("falling-count 1/7-moons", ""),
        ("red-total", "5-hearts"),
        ("black-total", "4-moons 6-clubs"),
        ("odd-total", "5-hearts"),
        ("even-total", "4-moons 6-clubs"),
        ("shared-color-count 1:7-stars 2:7-moons", "5-hearts"),
        ("shared-color-count 2/7-moons", "4-moons 5-hearts 6-clubs"),
        ("own-color-total 1:7-stars 2:7-moons", "4-moons 6-clubs"),
        ("own-parity-total 1/6-moons 2:4-stars", "4-moons 6-clubs"),
        ("match-last 1:3-clubs 2:5-moons", "4-moons 5-hearts"),
        ("match-last 2/7-stars", "4-moons 5-hearts 6-clubs"),
        ("toll-count 1:7-stars", ""),
    ],
)
def test_what_a_realm_admits(lane, admitted):
    assert position(lane, supply="4-moons 5-hearts 6-clubs").admitted() == admitted.split()


@pytest.mark.parametrize(
    ("lane", "may_enter"),
    [
        ("red-total", False),
        ("black-total", False),
        ("odd-total", True),
        ("even-total", False),
        ("rising-count 1:3-clubs", False),
        ("rising-count 1/3-clubs", True),
        ("shared-color-count 2/3-clubs", True),
        ("match-last 2:7-clubs", False),
        ("match-last 2/7-clubs", True),
    ],
)
def test_where_a_face_down_card_may_move(lane, may_enter):
    game = position("muster-lowest 1/7-hearts", lane, "quiet-total", supply="5-stars")
    assert ("move 7-hearts 2" in game.play("play 5-stars 1").legal()) == may_enter


def test_the_second_card_goes_elsewhere_or_to_the_hand():
    game = position(
        "odd-total", "red-total", "even-total", supply="7-moons 7-stars 7-clubs 7-hearts"
    )
    game = game.play("play 7-moons 1", "play 7-stars 1")
    assert game.legal() == ["keep 7-clubs", "play 7-hearts 2"]
    assert "previous card of this round in lane 1" in game.refusal("play 7-clubs 1")
    assert "must be played" in game.refusal("keep 7-hearts")


def test_a_three_goes_down_with_one_more_card_or_alone():
    game = position("odd-total 2:7-moons 1/5-moons", supply="3-stars").play("play 3-stars 1")
    assert game.legal() == ["hide 7-moons", "pass"]
    assert game.play("hide 7-moons").lane(1) == "2/7-moons 1/5-moons 1/3-stars"
    assert position("odd-total", supply="3-stars").play("play 3-stars 1").legal() == [
        "hide",
        "pass",
    ]


def test_a_four_trades_cards_and_the_entries_stay():
    game = position("red-total 2:6-stars 2/7-moons 1:5-stars", supply="4-stars")
    assert game.play("play 4-stars 1", "swap").lane(1) == "2:6-stars 2:4-stars 1:5-stars 1/7-moons"


def test_a_five_chains_through_a_toll_and_moves_no_card_twice():
    game = position("odd-total 1:5-moons", "toll-count 1:6-moons", supply="5-stars 7-stars")
    game = game.play("play 5-stars 1", "move 5-moons 2")
    assert game.legal() == ["pay 5-stars"]
    game = game.play("pay 5-stars")
    assert game.legal() == ["move 6-moons 3", "pass"]
    assert "already played in this turn" in game.refusal("move 5-moons 1")
    assert game.play("move 6-moons 3").view(0)["values"]["barred"] == ["lanes:1", ""]


def test_a_six_must_reveal_and_no_effect_follows():
    game = position("even-total 2/3-moons", supply="6-stars 7-stars").play("play 6-stars 1")
    assert game.legal() == ["reveal 3-moons"]
    assert "Turn up a face-down card" in game.refusal("pass")
    assert game.play("reveal 3-moons").player() == 2


@pytest.mark.parametrize(
    ("lane", "card"),
    [("quiet-total 2:7-moons", "3-stars"), *(("red-total", f"{n}-stars") for n in (4, 5, 6, 7))],
)
def test_an_effect_that_can_do_nothing_is_skipped(lane, card):
    game = position(lane, "odd-total", "even-total", supply=f"{card} 7-clubs")
    assert game.play(f"play {card} 1").player() == 2


def test_muster_adds_to_the_other_lanes_but_not_to_the_last_card():
    lanes = ("muster-lowest 2/3-stars 2:3-clubs", "toll-count 1:7-stars", "match-last 1:7-moons")
    assert ending(*lanes) == {"lanes": [1, 2, 1], "hands": [0, 0], "winner": 1}


def test_hands_decide_unless_somebody_has_two_lanes():
    lanes = ("red-total 1:7-stars", "odd-total", "match-last")
    assert ending(*lanes, hands=("3-stars", "4-stars"))["winner"] == 2
    assert ending(*lanes, hands=("4-moons", "4-stars"))["winner"] == 0
    assert ending(*lanes, hands=("3-stars", "4-stars"), options=["majority"])["winner"] == 1


def test_strict_order_refuses_equal_values():
    lanes = ("rising-count 1:7-moons", "falling-count 1:7-clubs", "red-total")
    assert len(position(*lanes).legal()) == 3
    game = position(*lanes, options=["strict-order"])
    assert game.legal() == ["play 7-stars 3"]
    assert game.refusal("play 7-stars 1") == (
        "Lane 1 (Titan Steps) refuses the 7 of stars. Strictly rising: Play a value higher than "
        "your last card here. That card is the 7 of moons."
    )


def test_must_play_keeps_only_when_nothing_can_be_played():
    lanes = ("red-total", "even-total", "toll-count")
    game = position(*lanes, supply="7-moons 7-stars", options=["must-play"])
    assert game.legal() == ["play 7-stars 1"]
    assert game.play("play 7-stars 1").legal() == ["keep 7-moons"]


def test_a_bold_five_moves_a_card_for_its_own_side_and_the_mover_pays():
    lanes = ("red-total 2:4-stars", "rising-count 2:3-moons 1:7-moons", "toll-count")
    game = position(*lanes, supply="5-stars", options=["bold-fives"]).play("play 5-stars 1")
    assert game.play("move 4-stars 2", "swap").lane(2) == "2:3-moons 1:4-stars 2:7-moons"
    assert game.play("move 4-stars 3").legal() == ["pay 5-stars", "pay 7-moons"]


def test_a_card_cannot_pay_its_own_toll():
    lanes = ("toll-count", "odd-total 1:7-stars", "red-total 2:5-hearts")
    game = position(*lanes, supply="5-stars", options=["bold-fives"]).play("play 5-stars 3")
    game = game.play("move 5-hearts 1", "pay 5-stars")
    assert game.player() == 2
    game = position("odd-total 1:7-stars", "toll-count", supply="5-stars").play("play 5-stars 1")
    assert game.play("move 7-stars 2").legal() == ["pay 5-stars"]


def test_a_toll_lane_refuses_a_player_with_nothing_to_pay():
    refusal = position("toll-count", "odd-total 1/7-moons 2:7-clubs").refusal("play 7-stars 1")
    assert "Toll: You need a face-up card" in refusal and "You have no such card" in refusal


@pytest.mark.parametrize("seed", range(4))
def test_both_engines_give_the_same_words_and_standings_in_random_games(seed):
    rules = bundled()
    game = play_both(rules, seed, lua_of(rules), every=3, options=list(rules.house_rules[:seed]))
    assert game.standing()["winner"] == game.result()["winner"]
