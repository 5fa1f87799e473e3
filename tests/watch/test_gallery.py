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
        ["1000+", 0],
        ["1500+", 1],
        ["X", 1],
    ]
    assert (plot["blank"], plot["least"], plot["most"]) == (1, -300, 1999)
