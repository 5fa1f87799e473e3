"""Turns, choices, endings and chance."""

import json
import pickle
from itertools import pairwise
from random import Random

import pytest

from pnp.rules.interface import BadRecord
from tests.rules.language.harness import Both, Stopped, play_both, write_game

TABLE = """
players 3
zone deck holds cards
zone hand each player, seen by its owner
zone pile seen by all
zone row seen by all, 3 slots
number coins each player
"""


def test_one_require_gives_the_legal_moves_the_refusal_and_the_targets(game):
    both = game(
        TABLE
        + """
fill row from deck
as 1:
    choose "buy" card from row, asking "Buy, <me>.", telling "<me> is shopping.":
        require card.value > 1 else "<card> is worth only <card.value> coin(s)."
    me wins
"""
    )
    assert both.legal() == ["buy red-2", "buy red-3"]
    assert both.refusal("buy red-1") == "Red 1 is worth only 1 coin."
    assert both.refusal("buy blue-1") == (
        "Player 1 has no such move: after `buy` comes one of red-1, red-2, red-3. Buy, player 1."
    )
    assert "a move starts with one of buy" in both.refusal("")
    choice = both.choice()
    assert (choice["prompt"], choice["waiting"]) == ("Buy, player 1.", "Player 1 is shopping.")
    lit = [option["parts"][0]["zone"] for option in choice["options"] if "reason" not in option]
    assert lit == ["row:2", "row:3"]
    assert both.log("buy red-2", 2) == ["Player 1: buy red 2."]
    assert both.play("buy red-2").refusal("buy red-3") == "the game is over"


def test_a_choice_may_come_deep_inside_and_for_another_player(game):
    both = game(
        TABLE
        + """
to haggle <depth>:
    if depth is 0: done
    each other player:
        choose "offer" n from 1 to depth
        my coins += n
        if n is 2: stop
    as next(me): haggle depth - 1
    my coins += 10
as 2: haggle 2
highest my coins wins
"""
    )
    movers = []
    for move in ("offer 2", "offer 1", "offer 1"):
        movers.append(both.player())
        both.play(move)
    assert movers == [3, 1, 2]
    assert both.result() == {"scores": [1, 11, 12], "winners": [3], "winner": 3}


def test_asking_what_is_legal(game):
    both = game(
        TABLE
        + """
fill row from deck
as 1:
    choose "take" card from pile, if possible: my coins += 100
    choose "take" card from pile, or "pass": my coins += 100
    choose one, or "pass":
        "play" card from row, n from [1, 2]:
            let worth = card.value * n
            require worth > 3
            my coins = worth
        "keep" card from row:
            require not can("play", card) else "It can be played."
highest my coins wins
"""
    )
    assert both.legal() == ["keep red-1", "pass", "play red-2 2", "play red-3 2"]
    assert both.refusal("keep red-2") == "It can be played."
    assert both.play("play red-3 2").result()["scores"] == [6, 0, 0]


def test_copies_are_one_move_with_every_copy_as_a_target(game):
    rules = TABLE + 'fill row from deck\nas 1: choose "take" card from row\nnobody wins'
    both = game(rules, "name,copies\nGem,3\n")
    assert both.legal() == ["take gem"]
    assert len(both.choice()["options"]) == 3


def test_those_who_drop_out_get_no_turns_and_cannot_win(game):
    both = game(
        TABLE
        + """
each player in turn, until count(players) is 1:
    my coins -= 1
    choose one:
        "stay"
        "leave": drop out
highest my coins wins
"""
    )
    movers = []
    for move in ("stay", "leave", "stay", "stay", "leave"):
        movers.append(both.player())
        both.play(move)
    assert movers == [1, 2, 3, 1, 3]
    assert both.result() == {"scores": [-2, -1, -2], "winners": [1], "winner": 1}


@pytest.mark.parametrize(
    ("ending", "winners"),
    [
        ("everyone wins", [1, 2, 3]),
        ("nobody wins", []),
        ("(players where team is 1) win", [1, 3]),
        ("lowest my team wins", [1, 3]),
        ("lowest my team, then highest my number wins", [3]),
    ],
)
def test_endings(game, ending, winners):
    result = game(f"players 3\nteams 2\n{ending}").result()
    assert (result["winners"], result["winner"]) == (
        winners,
        winners[0] * (len(winners) == 1) if winners else 0,
    )


def test_from_one_to_ten_players(rules_of):
    rules = rules_of('players 1 to 10\neach player: choose "wave"\nhighest my number wins')
    assert rules.project.players == (1, 10)
    assert [play_both(rules, 1, players=n).result()["winner"] for n in (1, 10)] == [1, 10]
    with pytest.raises(BadRecord, match="from 1 to 10"):
        rules.start({"players": 11})


def test_a_swap_keeps_places_and_sides(game):
    both = game(
        """
        players 2
        zone deck holds cards
        zone lane seen by all, 2 slots, with sides
        flag face_down each card
        each player: move top(deck) to lane[1]
        first(lane).face_down = true
        swap first(lane) with last(lane)
        as 1: move last(lane) to lane[2]
        nobody wins
        """
    )
    zones = both.view(0)["zones"]
    assert [(c["id"], c["side"], "face_down" in c) for c in zones["lane:1"] + zones["lane:2"]] == [
        ("red-2", 1, False),
        ("red-1", 2, True),
    ]


def test_the_library_refills_deals_and_passes(game):
    both = game(
        TABLE
        + """
deal 2 from deck to each hand
pass each hand left
move top(deck, 5) to pile
as 1: draw 3 from deck to my hand, refilling from pile
result held = list(players, top(hand, 9))
result left = [count(deck), count(pile)]
nobody wins
"""
    )
    result = both.result()
    assert result["held"][1:] == [["red-4", "red-1"], ["red-5", "red-2"]]
    assert (result["held"][0][2:], result["left"]) == (["blue-6", "red-6", "red-3"], [3, 0])


CHANCE = """
players 2
zone deck holds cards
zone hand each player, seen by all
die dice, 6 sides
numbers rolls
pick start from players
shuffle deck
deal 2 from deck to each hand
each player: shuffle my hand
each player in turn from start, until count(rolls) is 3:
    choose "roll"
    roll dice
    rolls += dice
shuffle deck
result rolls = rolls
result deck = cards(deck)
nobody wins
"""


def test_a_new_record_lists_the_set_up_and_the_seed_gives_the_rest(rules_of):
    rules = rules_of(CHANCE)
    record = rules.new_record(Random(3))
    assert list(record) == ["game", "start", "deck", "hand", "seed", "moves"]
    assert sorted(record["hand"][0]) == sorted(record["deck"][0:4:2])
    listed = Both(rules, record).play(*["roll"] * 3).result()
    assert Both(rules, {"seed": record["seed"]}).play(*["roll"] * 3).result() == listed
    assert Both(rules, {**record, "seed": 5}).play(*["roll"] * 3).result() != listed
    assert Both(rules, {**record, "dice": [6, 6]}).play(*["roll"] * 3).result()["rolls"][:2] == [
        6,
        6,
    ]


def test_the_generator_never_changes(game):
    """Stored records depend on it."""
    assert game(CHANCE, record={"seed": 2**53 - 1}).play(*["roll"] * 3).result()["rolls"] == [
        6,
        3,
        3,
    ]


def test_neighbouring_seeds_give_fair_and_unrelated_games(rules_of):
    rules = rules_of("players 2\npick n from 1 to 4\nresult n = 0\nhighest n wins")
    picks = [rules.result(rules.start({"seed": seed}))["scores"][0] for seed in range(1600)]
    pairs = list(pairwise(picks))
    assert all(60 < pairs.count((a, b)) < 140 for a in range(1, 5) for b in range(1, 5))


def test_without_a_seed_running_out_is_an_error(rules_of):
    rules = rules_of(CHANCE)
    record = {**rules.new_record(Random(3)), "dice": [2], "seed": None}
    assert "run out of dice" in Both(rules, record).play("roll").refusal("roll")
    with pytest.raises(Stopped, match="has no `start`"):
        Both(rules, {})


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"deck": ["red-1"]}, "must hold 12 ids, not 1; `red-2` is missing"),
        ({"deck": ["red-1"] * 12}, "more than once"),
        ({"deck": ["read-1"]}, "did you mean `red-1`"),
        ({"deck": "red-1"}, "must be a list"),
        ({"hand": 3}, "for each player"),
        ({"start": "1"}, "no quotes"),
        ({"start": True}, "`start` holds"),
        ({"dice": [7]}, "from 1 to 6"),
        ({"dice": [[1]]}, "from 1 to 6"),
        ({"seed": "x"}, "`seed` must be"),
    ],
)
def test_a_bad_set_up_names_its_key(rules_of, change, words):
    with pytest.raises(BadRecord, match=words):
        rules_of(CHANCE).start({"seed": 1, **change})


def test_explaining_says_which_line_did_what(rules_of):
    rules = rules_of(
        """
        players 1
        zone deck holds cards
        zone hand each player
        number coins each player
        each player:
            choose one:
                "draw":
                    draw 1 from deck to my hand
                    my coins += 2
                "rest": my coins = 0
        everyone wins
        """
    )
    _, move = rules.explain({"moves": ["draw"]})
    assert move.steps == [
        (7, '"draw":', []),
        (8, "draw 1 from deck to my hand", ["red 1 to player 1's Hand"]),
        (9, "my coins += 2", ["player 1's coins is 2"]),
        (11, "everyone wins", ["won by player 1"]),
    ]
    assert set(rules.lines) - rules.lines_reached({"moves": ["draw"]}) == {10}


def test_the_rules_reach_a_worker_whole(rules_of):
    rules = rules_of(CHANCE)
    rules.lines_reached({"seed": 1, "moves": []})
    assert pickle.loads(pickle.dumps(rules)).new_record(Random(1)) == rules.new_record(Random(1))


def test_replay_explains_a_record_up_to_the_mistake_in_the_rules(tmp_path, run_pnp):
    rules = """
        players 1
        number coins
        define bonus = 3
        repeat 2 times:
            as 1: choose "share" n from 0 to 1: coins = coins / n
            coins += bonus
        nobody wins
    """
    folder = write_game(tmp_path / "game", rules)
    records = tmp_path / "games.jsonl"
    records.write_text('{"moves": ["Share  1", "share 0"]}\n{"moves": []}\n')
    done = run_pnp("replay", records, "--project", folder, "--explain")
    assert "  line 6: coins += bonus\n      -> coins is 3\n" in done.stdout
    assert "move 2, player 1: share 0\n  line 5:" in done.stdout
    assert "game.rules, line 5: this divides by 0" in done.stderr
    assert (done.exit_code, "line 2: player 1 to move" in done.stdout) == (1, True)
    first = run_pnp("replay", records, "--project", folder, "--explain", "--json").stdout
    assert [each["move"] for each in json.loads(first.splitlines()[0])["explain"]] == [
        None, "share 1", "share 0",
    ]  # fmt: skip


def test_a_whole_number_may_be_written_with_decimals(game):
    assert game(CHANCE, record={"start": 2.0, "seed": 3.0}).player() == 2


def test_words_for_a_reader_are_not_lines_that_play_must_reach(rules_of):
    rules = rules_of(
        """
        players 1
        define words = if(count(players) > 1, "we", "I")
        as 1: choose "go" n from 1 to 2, asking "<words>", labelled "<words>":
            require n is 1 else "<words>"
        nobody wins
        """
    )
    assert set(rules.lines) == rules.lines_reached({"moves": ["go 1"]}) == {3, 4, 5}
