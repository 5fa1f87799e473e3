"""Every recipe of the manual is a whole game, and does what its words say."""

import re
from functools import cache
from random import Random

import pytest

from tests.rules.language.harness import Both, Lua, open_rules, play_both
from tests.source.lists import write
from tests.starter.test_docs import page

INTRODUCTION, *SECTIONS = page("rules-recipes.md").split("\n## ")
RECIPES = {section.partition("\n")[0]: section for section in SECTIONS}


def block(text, kind):
    found = re.search(f"^```{kind}\n(.*?)^```", text, re.M | re.S)
    return found and found[1]


@pytest.fixture(scope="module")
def recipe(tmp_path_factory):
    @cache
    def rules_of(start):
        (text,) = (text for title, text in RECIPES.items() if title.startswith(start))
        folder = tmp_path_factory.mktemp("recipe")
        settings = block(text, "yaml") or block(INTRODUCTION, "yaml")
        if cards := block(text, "csv"):
            write(folder, "cards.csv", cards)
            settings = re.sub("combine:.*", "cards: cards.csv", settings)
        write(folder, "pnp.yaml", settings)
        write(folder, "game.rules", block(text, "rules"))
        return open_rules(folder)

    return rules_of


def stacked(rules, *top, **keys):
    """A game whose deck starts with these cards."""
    rest = [card["id"] for card in rules.outline["cards"] for _ in range(card["copies"])]
    for card in top:
        rest.remove(card)
    return Both(rules, deck=[*top, *rest], **{"players": rules.outline["players"][0], **keys})


@pytest.mark.parametrize("title", RECIPES)
def test_a_recipe_is_a_whole_game_with_no_idle_line(recipe, title):
    rules = recipe(title)
    assert not [each for each in rules.project.problems if each.severity == "warning"]
    lua = Lua(rules)
    for players in set(rules.outline["players"]):
        assert play_both(rules, players, lua, every=10, players=players).result()
    unreached = set(rules.lines)
    for chance in map(Random, range(200)):
        record = rules.new_record(chance)
        state, moves = rules.start(record), []
        while rules.player(state):
            moves.append(chance.choice(rules.legal(state)))
            state = rules.apply(state, moves[-1])
        if not (unreached := unreached - rules.lines_reached({**record, "moves": moves})):
            break
    assert not unreached


def test_partners_win_together(recipe):
    assert play_both(recipe("Tricks"), 1, every=99).result()["winners"] in ([1, 3], [2, 4])


def test_the_last_bidder_pays(recipe):
    game = stacked(recipe("An auction"), players=3).play("bid 2", "pass", "bid 4")
    assert game.player() == 1
    assert game.refusal("bid 4")
    assert game.play("pass").view(0)["values"]["coins"] == [10, 10, 6]


def test_a_one_reverses_and_a_two_skips(recipe):
    game = stacked(recipe("Skipping"), "1-red", "5-red", "2-red")
    assert game.play("play 1-red").player() == 3
    assert game.play("play 2-red").player() == 1


def test_a_named_suit_must_be_followed(recipe):
    game = stacked(recipe("Crazy"), "8-clubs", "2-clubs", "3-clubs", "2-hearts")
    game.play("play 8-clubs", "name hearts")
    assert game.refusal("play 2-clubs").startswith("Play hearts")
    assert "play 2-hearts" in game.legal()


def test_cards_react_and_change_a_rule(recipe):
    game = stacked(recipe("Cards that react"), "taxman", "assayer", "nugget", "nugget")
    game.play("play taxman", "play assayer", "play nugget", "play nugget")
    assert game.view(0)["values"]["coins"] == [1 + 1 + 3 + 1, 0 + 4]


def test_the_house_rule_allows_an_equal_card(recipe):
    strict, easy = (
        stacked(recipe("Winning"), "3-red", "3-blue", "8-red", options=options).play("build 3-red")
        for options in ([], ["equal-steps"])
    )
    assert set(easy.legal()) - set(strict.legal()) == {"build 3-blue"}
