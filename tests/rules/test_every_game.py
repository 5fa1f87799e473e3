"""What the rules of any game must keep to, tried by random play."""

import json
import pickle
from random import Random

import pytest

from pnp.check.play.agreement import compare_script
from pnp.errors import NOWHERE
from pnp.game import open_game
from pnp.resources import CARD_DATA, bundled_games
from pnp.rules.interface import IllegalMove
from pnp.rules.lua_rules import rules_script
from pnp.source.request import Request


@pytest.fixture(scope="module", params=bundled_games())
def rules(request):
    return open_game(Request(str(CARD_DATA / request.param))).rules


def as_json(value):
    return json.loads(json.dumps(value))


@pytest.mark.parametrize("seed", range(4))
def test_a_random_game(rules, seed):
    chance = Random(seed)
    record = as_json({**rules.new_record(chance), "options": rules.house_rules[:seed]})
    state, moves = rules.start(record), []
    while player := rules.player(state):
        legal, view = rules.legal(state), as_json(rules.view(state, player))
        assert legal and legal == sorted(set(legal))
        assert rules.result(state) is None
        assert -1 <= rules.evaluate(state, player) <= 1
        imagined = rules.imagine(view, chance)
        assert (rules.player(imagined), rules.legal(imagined)) == (player, legal)
        assert as_json(rules.view(imagined, player)) == view
        for illegal in {"", "fly 1", legal[0] + " 9", *moves[-3:]}.difference(legal):
            with pytest.raises(IllegalMove, match=r"\w+ \w+"):
                rules.apply(state, illegal)
        outcomes = [rules.apply(state, move) for move in legal]
        assert (rules.legal(state), as_json(rules.view(state, player))) == (legal, view)
        moves.append(chance.choice(legal))
        state = outcomes[legal.index(moves[-1])]
        assert len(moves) < 2000
    assert rules.legal(state) == []
    with pytest.raises(IllegalMove):
        rules.apply(state, moves[-1])

    copy = pickle.loads(pickle.dumps(rules))  # as a spawned worker gets them
    again = copy.start(record)
    for move in moves:
        again = copy.apply(again, move)
    assert copy.result(again) == as_json(rules.result(state))
    assert copy.result(again)["winner"] in (0, 1, 2)


def test_a_seed_fixes_the_set_up(rules):
    assert rules.new_record(Random(1)) == rules.new_record(Random(1)) != rules.new_record(Random(2))


def test_the_source_is_playable(rules):
    assert list(rules.findings()) == []


def test_the_lua_agrees_and_every_feature_is_reached(rules):
    assert list(compare_script(rules, rules_script(rules), NOWHERE)) == []
