"""The cards and the rulebook, as they are laid out."""

import json
from pathlib import Path

import pypdfium2
import pytest

from pnp.layout.engine import LayoutEngine
from pnp.rulebook.rulebook import make_rulebook
from tests.games.kingdom_realms.editions import EXTRA_REALMS, bundled, edited, started


@pytest.fixture(scope="module")
def house_edition(tmp_path_factory):
    return edited(
        tmp_path_factory.mktemp("house"),
        realms=EXTRA_REALMS + "all,All of It,suit or value,is,last card,yes,both,lowest,\n",
        ranks="10,,swap\n",
        suits="oak leaves,green\n",
        replace=[(": false", ": true")],
    ).project


def drawings(project, low_ink=False):
    designer = LayoutEngine(project, low_ink=low_ink)
    return {card.key: designer.lay_out(deck, card) for deck, card in project.faces()}


def rulebook_text(project):
    book = make_rulebook(project, drawings(project).__getitem__)
    assert not book.problems
    pages = pypdfium2.PdfDocument(book.pdf)
    return " ".join(" ".join(page.get_textpage().get_text_range() for page in pages).split())


@pytest.mark.parametrize("low_ink", [False, True])
def test_every_card_of_an_edited_copy_fits(house_edition, low_ink):
    assert [p for each in drawings(house_edition, low_ink).values() for p in each.problems] == []


def test_the_bundled_cards_fit_and_no_two_look_alike():
    faces = {key: each for key, each in drawings(bundled().project).items() if "backs" not in key}
    assert [problem for each in faces.values() for problem in each.problems] == []
    assert len({repr(each.items) for each in faces.values()}) == 30 + 16 + 1


def test_the_rulebook_credits_the_designer_and_owns_the_rulings():
    text = rulebook_text(bundled().project)
    assert "These rulings are ours, not the designer’s" in text
    assert "a game by Seth Jaffee" in text
    assert "None of these is in use" in text
    assert "|" not in text


def test_house_rules_change_the_cards_and_the_rulebook_together(house_edition):
    texts = {card.key: card.text for _, card in house_edition.faces()}
    rulebook = rulebook_text(house_edition)
    for key, words in {
        "realms/rising-total": "Play a value higher than your last card here.",
        "playing/5-moons": "another card, of either side,",
        "reference/reference": "as does one against none",
    }.items():
        assert words in texts[key]
    assert "Only if no supply card has a legal lane" in texts["reference/reference"]
    assert "This edition is played with these house rules" in rulebook
    assert "Only when no supply card has one" in rulebook
    assert "equal to or higher" not in rulebook


def test_the_examples_are_from_a_real_game():
    record = json.loads(Path(__file__).with_name("example.json").read_text(encoding="utf-8"))
    before = started(bundled(), record).play(*record["moves"][:7])
    lanes = ["1:5-spades 2:7-clubs", "2:7-diamonds", "1:7-hearts 2/4-diamonds"]
    assert [before.lane(number) for number in (1, 2, 3)] == lanes
    assert [move for move in before.legal() if "4-clubs" in move] == ["play 4-clubs 2"]
    assert record["moves"][7:10] == ["play 4-clubs 2", "pay 5-spades", "swap"]
    end = before.play(*record["moves"][7:])
    assert [lane["scores"] for lane in end.standing()["lanes"]] == [[4, 4], [22, 21], [2, 6]]
    assert end.result() == {"lanes": [0, 1, 2], "hands": [19, 17], "winner": 1}
    text = rulebook_text(bundled().project)
    for words in ("You take the 4 of clubs", "7 + 4 + 6 + 5 = 22", "you win by 19 to 17"):
        assert words in text


def test_an_edition_in_which_the_examples_are_wrong_leaves_them_out(tmp_path):
    project = edited(tmp_path, replace=[("Harbour,,,,yes", "Harbour,,,,")]).project
    assert "An example" not in rulebook_text(project)


def test_names_stay_text_in_the_rulebook(tmp_path):
    name = "A **b** <b>c</b> {sword}"
    project = edited(tmp_path, realms=f"odd,{name},,,,,,most cards,\n", suits="*x*,red\n").project
    text = rulebook_text(project)
    assert f"{name} Any card may be played here." in text
    assert "stars and *x*." in text


def test_the_rulebook_gives_the_rules_that_the_cards_have_no_room_for():
    text = rulebook_text(bundled().project)
    for words in (
        "The designer’s 5 moves any card",
        "toll lane is closed to you",
        "face-down cards included",
        "You pay its toll",
    ):
        assert words in text
