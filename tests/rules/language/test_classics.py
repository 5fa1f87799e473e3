"""Four traditional games. classics-records.jsonl holds random games and their answers from
OpenSpiel 2.0.2 (Google DeepMind, Apache-2.0), an engine that shares nothing with ours."""

import json
from functools import cache
from pathlib import Path

import pytest

from tests.rules.language.harness import Both, Lua, open_rules, play_both

EXAMPLES = Path(__file__).parents[3] / "examples"
GAMES = ("hearts", "oh-hell", "goofspiel", "leduc")


@cache
def engines(game):
    rules = open_rules(EXAMPLES / game)
    return rules, Lua(rules)


@cache
def records(game):
    lines = Path(__file__).with_name("classics-records.jsonl").read_text().splitlines()
    return [record for record in map(json.loads, lines) if record["game"] == game]


def replayed(record, moves=None):
    rules, lua = engines(record["game"])
    return Both(rules, record, lua).play(*(record["moves"] if moves is None else moves))


@pytest.mark.parametrize("game", GAMES)
def test_both_engines_give_openspiels_answers(game):
    assert len(records(game)) >= 120
    for record in records(game):
        both = replayed(record)
        answer = {"player": both.player(), "legal": both.legal(), "result": both.result()}
        assert answer == record["expect"]


@pytest.mark.parametrize("game", GAMES)
def test_the_engines_agree_at_every_player_count(game):
    rules, lua = engines(game)
    least, most = rules.outline["players"]
    for players in range(least, most + 1):
        assert play_both(rules, players, lua, every=3, players=players).result()


@pytest.mark.parametrize("game", GAMES)
def test_the_file_is_short_and_all_of_it_is_used(game):
    rules, _ = engines(game)
    assert len(rules.file.read_text().splitlines()) < 80
    assert not [problem for problem in rules.project.problems if problem.severity == "warning"]
    reached = set().union(*(rules.lines_reached(record) for record in records(game)[:60]))
    assert reached == set(rules.lines)


def hearts(passing="left"):
    return next(r for r in records("hearts") if r["passing"] == passing and len(r["moves"]) > 30)


def test_a_view_names_only_the_players_own_cards():
    record = hearts()
    view = json.dumps(replayed(record, []).view(2))
    assert {card for card in record["deck"] if f'"{card}"' in view} == set(record["deck"][1::4])


def test_nobody_learns_what_another_passes_until_all_have_passed():
    record = hearts()
    hand = record["deck"][::4]
    one, other = (replayed(record, [f"pass {c}" for c in cards]) for cards in (hand[:3], hand[3:6]))
    assert [one.view(player) == other.view(player) for player in range(5)] == [
        True, False, True, True, True,
    ]  # fmt: skip


def test_a_player_knows_where_the_cards_that_they_passed_are():
    record = hearts()
    both = replayed(record, record["moves"][:12])

    def known(viewer):
        return {card["id"] for card in both.view(viewer)["zones"]["hand-2"] if "id" in card}

    assert known(1) == {move.split()[1] for move in record["moves"][:3]}
    assert known(3) == known(0) == set()


def test_imagined_bidders_keep_their_own_suits():
    from random import Random

    record = next(r for r in records("goofspiel") if r["players"] == 3 and len(r["moves"]) > 9)
    rules, view = engines("goofspiel")[0], replayed(record, record["moves"][:9]).view(1)
    for seed in range(5):
        hand = rules.view(rules.imagine(view, Random(seed)), 3)["zones"]["hand-3"]
        assert {card["id"].split("-")[1] for card in hand} == {"spades"}
