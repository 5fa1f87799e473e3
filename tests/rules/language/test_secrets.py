"""Who knows what."""

from random import Random

import pytest

from tests.rules.language.harness import Both, Stopped

TABLE = """
players 3
teams 2
zone deck holds cards
zone hand each player, seen by its owner
zone vault each player, seen by its owner
zone radio each player, seen by its team
zone rank each player, 2 slots, seen by its owner, showing value is 6
zone pile seen by all
number bid each player, seen by its owner
number coins each player
"""
WAIT = '\nas 1: choose "wait"\nnobody wins'
OPEN_HAND = "draw 2 from deck to pile\nmove pile to hand[1]\n"
IDS = [f"{suit}-{value}" for suit in ("red", "blue") for value in range(1, 7)]


def known(both, zone):
    """By viewer, the ids that they know in a zone."""
    return [[card["id"] for card in both.view(v)["zones"][zone] if "id" in card] for v in range(4)]


@pytest.fixture
def after(game):
    return lambda steps, deck=IDS: game(
        f"{TABLE}shuffle deck\n{steps}{WAIT}", record={"deck": deck}
    )


@pytest.mark.parametrize(
    ("steps", "zone", "knowers"),
    [
        ("", "deck", []),
        ("draw 1 from deck to hand[1]", "hand-1", [1]),
        ("draw 1 from deck to radio[1]", "radio-1", [1, 3]),
        ("draw 1 from deck to pile\nmove pile to hand[1]", "hand-1", [0, 1, 2, 3]),
        ("draw 1 from deck to pile\nmove pile under deck", "deck", [0, 1, 2, 3]),
        ("draw 1 from deck to pile\nmove pile to deck\nshuffle deck", "deck", []),
        ("show top(deck) to 2\ndraw 1 from deck to hand[1]", "hand-1", [1, 2]),
        ("draw 2 from deck to hand[1]\nmove hand[1] to hand[2]", "hand-2", [1, 2]),
        (OPEN_HAND + "move first(hand[1]) to vault[1]", "vault-1", [1]),
        (OPEN_HAND + "move last(hand[1]) to vault[1]", "hand-1", [1]),
        (OPEN_HAND + "move last(hand[1]) to pile", "hand-1", [0, 1, 2, 3]),
    ],
)  # fmt: skip
def test_a_card_is_known_while_it_can_be_followed(after, steps, zone, knowers):
    both = after(steps)
    assert [viewer for viewer, ids in enumerate(known(both, zone)) if "red-1" in ids] == knowers
    for viewer in range(4):
        both.check_imagining(viewer, viewer)


def test_cards_that_meet_a_condition_are_shown_and_never_imagined_face_down(after):
    both = after("draw 2 from deck to rank[1]", IDS[5:] + IDS[:5])
    assert (known(both, "rank-1:1")[2], known(both, "rank-1:2")[2]) == (["red-6"], [])
    rules, view = both.rules, both.view(2)
    imagined = {
        rules.view(rules.imagine(view, Random(n)), 1)["zones"]["rank-1:2"][0]["id"]
        for n in range(80)
    }
    assert imagined == set(IDS) - {"red-6", "blue-6"}


@pytest.mark.parametrize(
    "steps",
    [
        "deal 2 from deck to each hand",
        'to pay <n>:\n    as 2: choose "go"\n    as 1: my bid = n\npay top(deck).value',
        'repeat top(deck).value times:\n    as 2: choose "go"',
        'each n in list(top(deck, 2), value):\n    as 2: choose "go"\n    as 1: my bid = n',
        'let n = top(deck).value\nlet m = n + 1\nas 2: choose "go"\nas 1: my bid = m',
        'as 1: my bid = top(deck).value\nlet n = sum(bid)\nas 2: choose "go"\nas 1: my bid = n',
        'draw 3 from deck to hand[1]\nlet c = best(hand[1], value)\nas 2: choose "go"\nshow c',
        'let c = first(deck where value is 2)\nas 2: choose "go"\nmove c to pile',
        'let low = top(deck, 2) where value < 2\nas 2: choose "go"\nmove low to pile',
    ],
)
def test_a_view_is_the_same_whatever_is_hidden(after, steps):
    swapped = [IDS[2], IDS[1], IDS[0], IDS[6], IDS[4], IDS[5], IDS[3], *IDS[7:]]
    one, other = after(steps), after(steps, swapped)
    assert (one.view(2), one.view(0)) == (other.view(2), other.view(0))
    one.check_imagining(2, 0)


def test_what_is_worked_out_from_a_known_card_is_remembered(after):
    both = after('show top(deck)\nlet n = top(deck).value + 1\nas 2: choose "go" x from 1 to n')
    assert both.rules.legal(both.rules.imagine(both.view(2), Random(1))) == ["go 1", "go 2"]


def test_a_secret_choice_stays_out_of_the_log_and_the_view(after):
    steps = 'as 2:\n    choose "bid" n from 1 to 3, secretly\n    as 3: choose "go"\n    my bid = n'
    one, other = after(steps), after(steps)
    assert [one.log("bid 1", v) for v in (1, 2)] == [["Player 2 has chosen."], ["Player 2: bid 1."]]
    for moves in (("bid 1", "bid 3"), ("go", "go")):
        one.play(moves[0]), other.play(moves[1])
        assert [one.view(v) == other.view(v) for v in range(4)] == [True, True, False, True]
    assert one.view(2)["values"]["bid"] == ["?", 1, "?"]


def test_the_log_names_a_card_only_to_those_who_know_it(after):
    both = after(
        'draw 2 from deck to hand[1]\nas 1:\n    choose "hide" card from my hand\n'
        '    move card to my vault\n    say "<me> hides <card.name>."\n    tell 3 "Psst."'
    )
    assert both.log("hide red-2", 1) == ["Player 1: hide red 2.", "Player 1 hides red 2."]
    assert both.log("hide red-2", 3) == [
        "Player 1: hide a card.",
        "Player 1 hides a card.",
        "Psst.",
    ]


def test_a_player_sees_the_cards_that_they_choose_among(after):
    both = after('as 2: choose "take" card from top(deck, 2)')
    assert known(both, "deck") == [[], [], ["red-2", "red-1"], []]


def test_a_picked_card_cannot_be_followed(game):
    rules = "players 2\nuses cards\nzone role each player, seen by its owner\n"
    rules += "pick spy from cards\nmove spy to role[1]" + WAIT
    one, other = (game(rules, record={"spy": spy}) for spy in ("red-1", "blue-3"))
    assert (one.view(2) == other.view(2), one.view(1) == other.view(1)) == (True, False)


AT_ONCE = """
deal 2 from deck to each hand
each player at once:
    choose "offer" card from my hand
    move card to pile
    choose "pay" n from 1 to 2
    my coins = n
"""


def test_a_step_made_at_once_shows_each_player_only_their_own_moves(after):
    one = after(AT_ONCE).play("offer red-1", "pay 1", "offer red-2")
    other = after(AT_ONCE).play("offer red-4", "pay 2", "offer red-2")
    assert [one.view(v) == other.view(v) for v in range(4)] == [True, False, True, True]
    assert (known(one, "pile")[2], one.together()) == (["red-2"], [1, 2, 3])
    for viewer in range(4):
        one.check_imagining(viewer, 0)
    one.play("pay 2", "offer red-3", "pay 1")
    assert (one.together(), one.view(0)["values"]["coins"]) == (None, [1, 2, 1])


def test_each_player_can_make_such_a_step_alone(after):
    both = after(AT_ONCE)
    both.state, both.twin = both.rules.alone(both.state, 3), both.lua.raw("alone", both.twin, 3)
    assert (both.player(), both.legal()) == (3, ["offer red-3", "offer red-6"])
    both.play("offer red-6").check_imagining(3, 0)
    assert (both.play("pay 1").player(), both.result()) == (None, None)


@pytest.mark.parametrize(
    ("step", "words"), [("draw 1 from deck to my hand", "own cards"), ("shuffle my hand", "chance")]
)
def test_such_a_step_cannot_depend_on_its_order(after, step, words):
    with pytest.raises(Stopped, match=f"line 13: .*{words}"):
        after(f"each player at once:\n    {step}")


def test_a_move_that_shows_something_is_told_from_one_that_does_not(after):
    both = after(
        'as 1:\n    choose one:\n        "rest"\n        "draw": draw 1 from deck to my hand'
    )
    for move, reveals in (("rest", False), ("draw", True)):
        then = Both(both.rules, both.record, both.lua).play(move)
        assert both.rules.reveals(both.state, then.state) is reveals
        assert both.lua.reveals(both.twin, then.twin) is reveals


@pytest.mark.parametrize(
    ("step", "warned"),
    [
        ('say "It is worth <top(deck).value>."', True),
        ('say "It is <top(deck)>, one of <count(deck)>."', False),
        ('as 1: choose "go", asking "You hold <sum(my hand, value)>."', False),
        ('as 1: choose "go", telling "They hold <sum(my hand, value)>."', True),
        ('as 1: choose "go": require true else "They bid <opponent.bid>."', True),
    ],
)
def test_words_that_read_hidden_cards_are_warned_of(rules_of, step, warned):
    problems = rules_of(TABLE + step + WAIT).project.problems
    assert any("give away" in each.message and each.place.line == 11 for each in problems) == warned
