import json
from random import Random

import pytest

from pnp.check.play.random_games import varied_record
from pnp.check.play.written_games import RandomPlay
from pnp.rules.interface import IllegalMove
from pnp.rules.language.faults import RulesFault
from tests.rules.language.harness import open_rules, write_game

RULES = """\
players 2 to 4
zone deck  holds cards
zone hand  each player, seen by its owner
zone pile  seen by all
number points each player
shuffle deck
deal 2 from deck to each hand
each player in turn, until my hand is empty:
    choose one:
        "play" card from my hand:
            require true else "No."
            my points += card.value
            move card to pile
        "pass":
            move top(my hand) to pile
highest my points wins
"""


@pytest.fixture
def found(tmp_path, monkeypatch):
    monkeypatch.setattr("pnp.check.play.written_games.MOST_GAMES", 100)

    def after(old="", new=""):
        assert old in RULES
        rules = open_rules(write_game(tmp_path / "game", RULES.replace(old, new)))
        return rules, list(RandomPlay(rules).problems())

    return after


def replay(rules, problem):
    record = json.loads(problem.message.partition("--explain`: ")[2])
    state = rules.start(record)
    for move in record["moves"]:
        state = rules.apply(state, move)
    return state


def test_a_sound_game_has_no_findings_and_is_played_at_every_count(found):
    rules, problems = found()
    assert problems == []
    assert [varied_record(rules, n, Random(n))["players"] for n in range(4)] == [2, 3, 4, 2]


def test_a_game_that_sticks_only_with_four_players(found):
    rules, [problem] = found(
        "until my hand is empty",
        "until count(pile) is 2 * count(players) + if(count(players) is 4, 1, 0)",
    )
    assert (problem.severity, problem.place.line) == ("error", 15)
    assert '"players":4' in problem.message
    with pytest.raises(RulesFault):
        replay(rules, problem)


def test_a_set_up_that_fails_has_a_record_too(found):
    rules, [problem] = found("shuffle deck\n", "shuffle deck\nmove top(pile) to deck\n")
    assert problem.place.line == 7
    with pytest.raises(RulesFault):
        replay(rules, problem)


def test_an_endless_game(found):
    rules, [problem] = found(
        "highest", 'as player(1):\n    repeat:\n        choose "wait"\nhighest'
    )
    assert (problem.severity, problem.place.line) == ("error", 18)
    assert rules.legal(replay(rules, problem)) == ["wait"]


def test_a_card_that_can_never_be_played(found):
    rules, [problem] = found("require true", 'require card is not "red-6"')
    assert (problem.severity, problem.place.card) == ("warning", "cards/red-6")
    with pytest.raises(IllegalMove, match="No"):
        replay(rules, problem)


def test_lines_that_are_never_reached_are_one_finding(found):
    more = "if count(pile) > 50:\n    shuffle pile\n    everyone wins\nhighest"
    rules, [problem] = found("highest", more)
    assert (problem.severity, problem.place.line) == ("warning", 17)
    assert "`shuffle pile`, nor the lines up to 18" in problem.message
    assert rules.result(replay(rules, problem))
