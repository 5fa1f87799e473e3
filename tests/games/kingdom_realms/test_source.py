"""What a designer can change without code, and what they are told about a mistake."""

from random import Random

import pytest

from pnp.check.play.agreement import compare_script
from pnp.errors import NOWHERE, PnpError
from pnp.rules.lua_rules import rules_script
from tests.games.kingdom_realms.editions import (
    EXTRA_REALMS,
    arrangeable,
    edited,
    ending,
    position,
    started,
)


@pytest.fixture(scope="module")
def extended():
    return arrangeable(EXTRA_REALMS)


@pytest.mark.parametrize(
    ("lane", "admitted"),
    [
        ("high", "5-hearts 6-clubs"),
        ("new-suit 1:3-clubs 2:7-hearts", "4-moons 6-clubs"),
        ("narrow 1:3-clubs 1/3-stars 2:7-clubs", "4-moons 5-hearts 6-clubs"),
        ("narrow 1:3-clubs 1/3-stars 1:7-clubs", ""),
    ],
)
def test_a_new_rule_is_one_row(extended, lane, admitted):
    game = position(lane, supply="4-moons 5-hearts 6-clubs", rules=extended)
    assert game.admitted() == admitted.split()


def test_a_new_goal_is_one_row(extended):
    lanes = (
        "fewest 1:3-clubs 1:3-stars 2:7-clubs",
        "highest 1:6-clubs 2:5-stars 2:5-moons 2/7-stars",
    )
    assert ending(*lanes, rules=extended)["lanes"] == [2, 1, 0]


def test_new_rows_get_text(extended):
    texts = {card.id: card.text for card in extended.project.deck("realms").cards}
    assert "only values of 5 or more" in texts["high"]
    assert "a different suit from the last card" in texts["new-suit"]
    assert "Each side may hold at most 3 cards" in texts["narrow"]
    assert "fewer cards" in texts["fewest"]
    assert "highest single value" in texts["highest"]


def test_the_engines_agree_on_every_word_of_the_vocabulary(tmp_path):
    rows = EXTRA_REALMS + (
        'a,A,suit and value,different from,their last card,,"quiet, muster",last card,\n'
        "b,B,cards in the lane,less than,5,,,lowest total,\n"
        "c,C,suit,not,stars or moons,,,highest card,\n"
        "d,D,parity,same as,your last card,,muster,fewest cards,\n"
        "e,E,value,more than,their last card,,,most cards,\n"
        "f,F,colour,same as,the last card,,,most cards,\n"
    )
    rules = edited(tmp_path, realms=rows)
    problems = compare_script(rules, rules_script(rules), NOWHERE)
    assert [problem for problem in problems if problem.severity == "error"] == []


def test_case_spacing_and_usual_spellings_do_not_matter(tmp_path):
    rows = (
        "x,X, Color ,DIFFERS  from,Your_Last-Card,TRUE, Quiet ,count,\ny,Y,rank,>=,5.0,,,total,\n"
    )
    headers = [
        ("must be,", " Must_Be,"),
        ("suit,colour", "Suit,Color"),
        ("hearts,red", "Hearts,RED"),
    ]
    cards = edited(tmp_path, realms=rows, replace=headers).project.deck("realms").cards
    titles = {card.id: [line.split(":")[0] for line in card.text.split("\n")] for card in cards}
    assert titles["x"] == ["Change colour", "Toll", "Quiet", "Most cards"]
    assert titles["y"] == ["5 or more", "Highest total"]
    assert titles["red-total"] == ["Red only", "Highest total"]


@pytest.mark.parametrize(
    ("cells", "column", "words"),
    [
        (
            "valeu,at least,5,,,count",
            "test",
            "`valeu` is not understood; write one of: colour, suit, parity, value",
        ),
        (",at least,5,,,count", "test", "say what is tested"),
        ("value,,5,,,count", "must be", "empty"),
        ("colour,at least,red,,,count", "must be", "only numbers"),
        ("colour,is,purple,,,count", "against", "red, black"),
        ("value,is,five,,,count", "against", "whole number"),
        ("value,is,you last card,,,count", "against", "your last card, their last card"),
        ("value,at least,3 or 4,,,count", "against", "single number"),
        ("suit or value,is,5,,,count", "against", "the last card"),
        ("cards a side,at most,the last card,,,count", "against", "against a number"),
        (",,,maybe,,count", "toll", "yes"),
        (",,,,loud,count", "side effect", "quiet, muster"),
        (",,,,,", "goal", "most cards"),
    ],
)
def test_a_bad_cell_is_named_with_its_fix(tmp_path, cells, column, words):
    with pytest.raises(PnpError) as caught:
        edited(tmp_path, realms=f"x,X,{cells},\n")
    (problem,) = caught.value.problems
    place = problem.place
    assert (place.file.name, place.row, place.column) == ("realms.csv", 18, column)
    assert words in problem.message


def test_mistakes_come_all_at_once(tmp_path):
    with pytest.raises(PnpError) as caught:
        edited(tmp_path, ranks="8,Giant,smash\nace,Ace,\n", realms="x,X,,,,,,biggest,\n")
    assert [problem.place.column for problem in caught.value.problems] == ["effect", "goal", "rank"]


def test_a_misspelt_header_does_not_drop_its_rule(tmp_path):
    with pytest.raises(PnpError, match="no column `toll`; rename `tol`"):
        edited(tmp_path, replace=[(",toll,side", ",tol,side")])


@pytest.mark.parametrize(("supply", "turns", "kept"), [(3, 1, 1), (6, 2, 2), (7, 3, 1)])
def test_ranks_suits_effects_and_supply_are_data(tmp_path, supply, turns, kept):
    changes = [("supply: 5", f"supply: {supply}"), ("Monarch,none", "Monarch,hide")]
    rules = edited(tmp_path, ranks="10,,swap\n", suits="oak leaves,green\n", replace=changes)
    assert {c.id: c.text for c in rules.project.deck("playing").cards}["7-oak-leaves"][:4] == "Hide"
    assert list(rules.findings()) == []
    chance, taken = Random(supply), 0
    game = started(rules, rules.new_record(chance))
    while legal := game.legal():
        taken += legal[0].startswith(("play", "keep"))
        game = game.play(chance.choice(legal))
    assert taken == 42 // supply * 2 * turns
    assert sum(len(game.view(0)["zones"][f"hand-{n}"]) for n in (1, 2)) >= 42 // supply * kept


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        ({"ranks": "8,Giant,\n"}, "36 cards does not divide into rounds of 5"),
        ({"realms": "x,X,value,at least,8,,,count,\n"}, "no face-up card can enter the realm `x`"),
        ({"realms": "x,X,value,at most,2,,,count,\n"}, "no face-up card can enter"),
        (
            {"realms": "x,X,cards a side,at most,0,,,count,\n"},
            "no face-up card can enter the realm `x`",
        ),
        ({"realms": "x,X,,,,yes,,count,\n"}, "when all 3 have a toll"),
    ],
)
def test_an_unplayable_source_is_found(tmp_path, edit, words):
    (finding,) = edited(tmp_path, **edit).findings()
    assert words in finding.message


def test_a_suit_without_a_colour_is_reported_at_the_line_that_names_its_list(tmp_path):
    with pytest.raises(PnpError) as raised:
        edited(tmp_path, suits="acorns,\n")
    (problem,) = raised.value.problems
    lines = problem.place.file.read_text(encoding="utf-8").splitlines()
    assert "`acorns` has no colour" in problem.message
    assert "suits.csv" in lines[problem.place.line - 1]
