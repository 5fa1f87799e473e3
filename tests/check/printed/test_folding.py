"""Standees, dice and cut tokens pass as they are printed, and fail when printed wrongly."""

from dataclasses import replace

import pytest

from pnp.build import build
from pnp.check.built import Built
from pnp.check.printed.sheets import check_cards_and_sheets
from pnp.drawing.geometry import about, moved
from pnp.game import open_game
from pnp.printing import imposition, nets, sheets
from pnp.source.request import Request
from tests.printing.pieces import write_pieces


def faults(tmp_path, *decks, more=""):
    request = Request(str(write_pieces(tmp_path / "game", *decks, more=more)))
    build(request, tmp_path / "out")
    built = Built(tmp_path / "out", open_game(request).project, None)
    return [each.message for each in check_cards_and_sheets(built)]


@pytest.mark.parametrize(
    "settings", ["{}", "{bleed: 2, dice: stickers, backs: gutterfold}", "{marks: no, backs: none}"]
)
def test_every_kind_passes(tmp_path, settings):
    assert faults(tmp_path, more=f"print: {settings}\n") == []


def test_a_standee_too_tall_to_fold_passes_with_its_back_behind_it(tmp_path):
    tall = "  tall: {kind: standees, size: 50x140mm, back: starter/back, cards: [{name: Tree}]}\n"
    assert faults(tmp_path, "heroes", more=tall) == []


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda front, back: back._replace(turn=0), "no other side that folds"),
        (lambda front, back: back._replace(card=front.card), "wrong picture on its other side"),
    ],
)
def test_a_standees_other_side_is_judged(tmp_path, monkeypatch, change, fault):
    def faulty(deck, card):
        net = nets.standee_net(deck, card)
        return replace(net, panels=(net.panels[0], change(*net.panels)))

    monkeypatch.setattr(imposition, "standee_net", faulty)
    assert fault in faults(tmp_path, "giants")[0]


def test_a_net_that_makes_no_cube_is_caught(tmp_path, monkeypatch):
    monkeypatch.setattr(nets, "_CROSS", ((1, 0), (1, 1), (0, 1), (0, 2), (1, 3), (1, 2)))
    assert "fold into no cube" in faults(tmp_path, "weather")[0]


def test_a_missing_die_is_caught(tmp_path, monkeypatch):
    monkeypatch.setattr(sheets, "every_copy", lambda _: {"weather/calm": 4, "weather/storm": 2})
    assert "hold 4 of this card, not 8" in faults(tmp_path, "weather")[0]


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda line: (), "no line to cut along"),
        (lambda line: moved(line, about((42, 42), 0, 0.85, 0.85)), "runs through its picture"),
    ],
)
def test_a_cut_line_is_judged(tmp_path, monkeypatch, change, fault):
    trace = sheets.traced_outline
    monkeypatch.setattr(sheets, "traced_outline", lambda stamp: change(trace(stamp)))
    assert fault in faults(tmp_path, "stars")[0]


@pytest.mark.parametrize("settings", ["", "outer-bleed-on: backs, bleed: 1", "backs: gutterfold"])
def test_outer_bleed_passes_beside_other_pieces(tmp_path, settings):
    cards = "  main: {cards: [{name: Ash, copies: 9}, {name: Elm}]}\n"
    more = f"{cards}print: {{outer-bleed: 3, {settings}}}\n"
    assert faults(tmp_path, "heroes", "coins", more=more) == []
