"""What the preview shows, without a browser."""

import json

import pytest

from pnp.source.request import Request
from pnp.watch.gallery import Gallery
from tests.projects import write_project


def described(game):
    gallery = Gallery(Request(str(game)))
    gallery.refresh()
    return json.loads(json.dumps(gallery.describe()))


@pytest.mark.parametrize("game", ["kingdom-realms", "gang-fight"])
def test_every_card_of_a_bundled_game_has_a_look(game):
    state = described(game)
    assert state["problems"] == []
    looks = [card["look"] for deck in state["decks"] for card in deck["cards"]]
    assert looks and all(looks)


def test_a_wide_spread_is_binned_and_odd_values_get_their_own_bar(tmp_path):
    years = ["-300", "-1", "0", "499", "1999", "X", ""]
    rows = [{"name": f"Event {number}", "year": year} for number, year in enumerate(years)]
    (plot,) = described(write_project(tmp_path, rows))["decks"][0]["plots"]
    assert plot["bars"] == [
        ["-500+", 2],
        ["0+", 2],
        ["500+", 0],
        ["1,000+", 0],
        ["1,500+", 1],
        ["X", 1],
    ]
    assert (plot["blank"], plot["least"], plot["most"]) == (1, -300, 1999)


@pytest.mark.parametrize(
    ("cells", "least", "most"),
    [
        (["1,000", "250"], 250, 1000),
        (["1 000", "1,234,567.5"], 1000, 1234567.5),
        (["1,5", "1,250"], 1.25, 1.5),
        (["1.000", "2,5"], 2.5, 1000),
        (["0,125", "−3"], -3, 0.125),
        (["1.250", ".5"], 0.5, 1.25),
    ],
)
def test_numbers_are_read_as_their_column_writes_them(tmp_path, cells, least, most):
    rows = [{"name": f"Card {number}", "price": cell} for number, cell in enumerate(cells)]
    (plot,) = described(write_project(tmp_path, rows))["decks"][0]["plots"]
    assert (plot["least"], plot["most"]) == (least, most)


def test_an_edit_that_is_taken_back_loses_its_mark(tmp_path):
    def changes(rules):
        write_project(tmp_path, [{"name": "Ash", "rules": rules}])
        return described(tmp_path)["decks"][0]["cards"][0]["changes"]

    assert [changes("Grow."), changes("Fall."), changes("Grow.")] == [[], ["front"], []]
