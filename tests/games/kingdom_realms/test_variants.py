"""Each variant is a few lines in a copy made by `pnp init`. Cards, rulebook and table follow."""

import re
from random import Random

import pytest

from pnp.resources import PACKAGE
from pnp.source.request import Request
from pnp.starter.starting import start_project
from tests.games.kingdom_realms.editions import ARRANGING, edited, ending, position
from tests.games.kingdom_realms.test_cards import drawings, rulebook_text
from tests.tts.games import at_table
from tests.tts.saves import unpainted_save
from tests.tts.test_kingdom_realms import assert_tidy, pick


def below(line, *lines):
    return line, "\n".join((line, *lines))


CAPPED = {
    "realms": "capped,Narrow Vault,total,at most,15,,,highest total,\n",
    "rules": [
        ('number_tests = ["value",', 'number_tests = ["value", "total",'),
        below(
            "define amount(card, test, lane, whose):",
            '    if test is "total": give sum(lane where side is whose, worth) + card.worth',
        ),
        below(
            "    let test = here.test\n    if here.values is empty: give last_card_words(here)",
            '    if test is "total": give "Cap: Your total here may not pass <here.against>."',
        ),
    ],
}
LONGEST_RUN = {
    "realms": "run,Long Road,,,,,,longest run,\n",
    "rules": [
        ('"highest card", "last card"]', '"highest card", "last card", "longest run"]'),
        below(
            "    let own = lane where side is whose",
            '    if goal is "longest run": give max(own, run_from(it.worth, list(own, worth)))',
        ),
        below(
            "define goal_words(goal):",
            '    if goal is "longest run": give "Longest run: The most values in a row win."',
        ),
        below(
            "# SCORING",
            "define run_from(n, held):",
            "    if n is not in held: give 0",
            "    give 1 + run_from(n + 1, held)",
        ),
    ],
}
DRAWING = {
    "replace": [("Monarch,none", "Monarch,draw")],
    "rules": [
        below('phrase "none": done', 'phrase "draw": draw 1 from deck to my hand'),
        below(
            "define effect_words(effect):",
            '    if effect is "draw": give "Draw: Take the top card of the deck into your hand."',
        ),
    ],
}
FIVE_LANES = {"rules": [("3 slots", "5 slots")]}
UNENFORCED = {
    "replace": [("goal,landscape", "goal,landscape,custom")],
    "realms": "court,Royal Court,,,,,,most cards,,Bow before you play here.\n",
    "rules": [
        below(
            "    if here.toll: lines += toll_words",
            '    if here.custom is not "": lines += "Custom: <here.custom>"',
        )
    ],
}


@pytest.fixture
def variant(tmp_path):
    def make(edits, *more):
        folder = tmp_path / f"mine-{len(more)}"
        start_project(folder, Request("kingdom-realms"))
        return edited(folder, **edits | {"rules": [*edits["rules"], *more]})

    return make


@pytest.mark.parametrize(
    ("edits", "card", "words", "on_table"),
    [
        (CAPPED, "realms/capped", "Your total here may not pass 15.", "Cap / Highest total"),
        (LONGEST_RUN, "realms/run", "The most values in a row win.", "Open / Longest run"),
        (DRAWING, "playing/7-moons", "Take the top card of the deck into your hand.", "Lane 3"),
        (FIVE_LANES, "reference/reference", "three lanes", "Lane 5"),
        (UNENFORCED, "realms/court", "Bow before you play here.", "Custom / Most cards"),
    ],
    ids=["capped", "longest run", "drawing", "five lanes", "unenforced"],
)
def test_the_cards_the_rulebook_and_the_table_follow(variant, edits, card, words, on_table):
    rules = variant(edits)
    assert [*rules.project.problems, *rules.findings()] == []
    faces = {each.key: each for _, each in rules.project.faces()}
    assert words in faces[card].text
    assert [problem for each in drawings(rules.project).values() for problem in each.problems] == []
    assert words in rulebook_text(rules.project)
    game = at_table("kingdom-realms", 3, rules=rules, save=unpainted_save(rules))
    if card.startswith("realms/"):
        pick(game, "Lane 1", faces[card].name)
    game.set_up(choose_options=False)
    assert on_table in " ".join(game.table.ui_text("Grey").values())
    while game.referee.acting():
        game.move()
        game.referee.compare()
    assert_tidy(game.table)


def test_a_total_may_not_pass_15(variant):
    lane, rules = "capped 1:7-moons 1:3-moons 2:7-clubs", variant(CAPPED, *ARRANGING)
    game = position(lane, supply="5-stars 6-stars", rules=rules)
    assert game.admitted() == ["5-stars"]
    assert "may not pass 15" in game.refusal("play 6-stars 1")


def test_the_longest_run_takes_a_lane(variant):
    lane = "run 1:7-moons 1:7-stars 1:6-moons 1:4-stars 2:5-clubs 2:3-clubs 2:4-clubs"
    assert ending(lane, rules=variant(LONGEST_RUN, *ARRANGING))["lanes"][0] == 2


def test_a_rank_draws_a_card(variant):
    game = position("red-total", supply="7-stars 7-moons", rules=variant(DRAWING, *ARRANGING))
    assert len(game.play("play 7-stars 1").view(0)["zones"]["hand-1"]) == 1


def test_of_five_lanes_three_win(variant):
    rules, chance, by_lanes = variant(FIVE_LANES), Random(1), set()
    for _ in range(30):
        state = rules.start(rules.new_record(chance))
        while legal := rules.legal(state):
            state = rules.apply(state, chance.choice(legal))
        final = rules.standing(state)
        assert len(final["lanes"]) == 5
        by_lanes.add((max(final["won"]) >= 3, final["decided_by"] == "lanes"))
    assert by_lanes == {(True, True), (False, False)}


def test_words_that_are_only_printed_refuse_nothing(variant):
    game = position("court", supply="3-moons 6-stars", rules=variant(UNENFORCED, *ARRANGING))
    assert game.admitted() == ["3-moons", "6-stars"]


def test_the_manual_gives_these_same_lines():
    manual = (PACKAGE.parent / "docs/designers/kingdom-realms.md").read_text(encoding="utf-8")
    printed = "".join(re.findall(r"(?s)```rules-part\n(.*?)```", manual)).split("\n")
    variants = (CAPPED, LONGEST_RUN, DRAWING, UNENFORCED)
    edits = (edit for each in variants for edit in each["rules"])
    added = {line for old, new in edits for line in new.split("\n")[old.count("\n") + 1 :]}
    assert set(filter(None, printed)) == added
