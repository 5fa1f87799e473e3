"""Both games at one computer, where only the colour whose turn it is has the controls."""

import json
from random import Random

import pytest

from pnp.simtable.table import Table
from tests.tts.saves import bundled

COLOURS = ("White", "Blue")
BACKWARD = ("Change", "Back", "Take back", "Clear", "Cancel", "Start over")


def begun(name, seed=0):
    table = Table(bundled(name)[1], seed, COLOURS, hotseat=True)
    assert table.click("White", "start")
    table.settle()
    return table


def at_the_controls(table):
    return table.evaluate("return Turns.turn_color")


def moves(table):
    return json.loads(table.script_state())["moves"]


def click_a_choice(table, chance):
    who = at_the_controls(table)
    choices = [each for each in table.controls(who) if each.id.startswith("choice-")]
    forward = [each for each in choices if not each.text.startswith(BACKWARD)]
    assert table.click(who, chance.choice(forward).id)
    table.settle()


@pytest.mark.parametrize("name", ["kingdom-realms", "gang-fight"])
def test_the_controls_follow_the_game_to_its_end(name):
    table, chance, players = begun(name), Random(1), set()
    for count in range(1000):
        if not table.ui_text("Grey")["heading"].endswith("to move"):
            break
        assert at_the_controls(table) in table.ui_text("Grey")["heading"]
        players.add(at_the_controls(table))
        click_a_choice(table, chance)
        if count % 25 == 10:
            table.reload()
            table.settle()
    assert table.ui_text("Grey")["heading"].endswith(("wins", "draw"))
    assert players == set(COLOURS)
    assert table.faults == table.traps == table.unchecked == []


def test_a_player_can_pass_the_turn_back_to_ask_for_an_undo():
    table, chance = begun("kingdom-realms"), Random(1)
    first = at_the_controls(table)
    while at_the_controls(table) == first:
        click_a_choice(table, chance)
    second, made = at_the_controls(table), len(moves(table))
    assert table.end_turn(second)
    table.advance(200)
    assert table.click(first, "undo")
    assert table.click(second, f"choice-{second}-1")
    assert len(moves(table)) < made
    assert at_the_controls(table) == first


def test_a_game_that_began_online_goes_on_in_hotseat():
    online = Table(bundled("gang-fight")[1], 0, COLOURS)
    online.click("White", "start")
    online.settle()
    table = Table(online.save(), 0, COLOURS, hotseat=True)
    for who in COLOURS:
        assert sum(face.startswith("fighters/") for face in table.knowledge(who).faces) >= 1
        assert "Place the rest" in [each.text for each in table.controls(who)]
