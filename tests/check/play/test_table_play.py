"""The checker's play at the table passes good mods and fails broken ones."""

import json

import pytest

from pnp import outputs
from pnp.check.built import Built
from pnp.check.play.table_play import check_table_play
from pnp.game import open_game
from pnp.resources import PACKAGE
from pnp.source.request import Request
from tests.table import projects
from tests.tts.games import at_table, with_lua
from tests.tts.saves import bundled, unpainted_save

REALMS, GANGS = "kingdom-realms", "gang-fight"


def problems_of(save, folder, project, rules=None):
    file = folder / outputs.save(project.id)
    file.parent.mkdir(exist_ok=True)
    file.write_text(json.dumps(save), encoding="utf-8")
    return list(check_table_play(Built(folder, project, rules)))


def messages(name, save, folder):
    rules = bundled(name)[0]
    return " ".join(each.message for each in problems_of(save, folder, rules.project, rules))


@pytest.mark.parametrize("name", [REALMS, GANGS])
def test_a_good_mod_passes_even_with_harmless_lua_added(name, tmp_path):
    assert messages(name, with_lua(name, "function greet() print('hello') end"), tmp_path) == ""


BREAKAGES = {
    "an unknown call": (REALMS, "object.setLock(true)", "object.setLocked(true)", "setLocked"),
    "cards that stay face up": (
        REALMS,
        "entry.face_down and not drawing.owner",
        "false",
        "but the model has",
    ),
    "no buttons": (REALMS, "add_button(turn, plate, target.word, picked, BUTTON)", "", "no button"),
    "a wrong score": (REALMS, '" to " .. scores[3 - leader]', '" to 99"', "to 99"),
    "a forgetful save": (REALMS, "moves = match.moves,", "moves = {},", "lost or changed a move"),
    "no repairs": (
        REALMS,
        "function director.repair()",
        "function director.repair() do return end",
        "`manhandle`|`out_of_turn`",
    ),
    "a telltale record": (REALMS, "return public\n", "return record\n", "order of the draw pile"),
    "unmasked cards": (GANGS, '  "Grey",\n', "", "Grey can see the hidden"),
    "an open record": (
        GANGS,
        "return not rules.player(state) and record or nil",
        "return record",
        "record|read",
    ),
    "a telltale label": (
        GANGS,
        'slot and "Take back" or "Place"',
        "fighter.name",
        "can read the name",
    ),
    "real reinforcements": (
        GANGS,
        "pile.keys[index] = layout.cover",
        "pile.keys[index] = side.reinforcements[index].card",
        "reinforcements are wrong",
    ),
}


@pytest.mark.parametrize("breakage", BREAKAGES)
def test_a_broken_mod_fails(breakage, tmp_path):
    name, old, new, words = BREAKAGES[breakage]
    found = messages(name, with_lua(name, old=old, new=new), tmp_path)
    assert any(each in found for each in words.split("|")), found


@pytest.mark.parametrize(
    "damage",
    [
        {"LuaScript": ""},
        {"LuaScript": "this is not Lua"},
        {"LuaScript": "function onLoad() while true do end end"},
        {"LuaScript": "function onSave() return '{\"record\": 7}' end"},
        {"XmlUI": ""},
        {"ObjectStates": []},
    ],
)
def test_a_damaged_save_is_reported_without_a_crash(damage, tmp_path):
    assert "on the simulated table" in messages(REALMS, bundled(REALMS)[1] | damage, tmp_path)


def test_a_game_with_only_rules_is_played_from_the_screen():
    folder = PACKAGE.parent / "examples" / "loot-line"
    rules = open_game(Request(str(folder), trust=True)).rules
    assert not (rules.lua_folder / "table.lua").exists()
    for seed, seating in enumerate(("people", "bot", "alone")):
        game = at_table("", seed, seating, save=unpainted_save(rules), rules=rules)
        game.run()
        assert rules.result(game.referee.state)


def test_a_project_without_rules_has_its_buttons_pressed(tmp_path):
    project = projects.project(projects.deck("main", 12), settings="table: {deal: {main: 3}}")
    save = projects.unpainted_save(project)
    assert problems_of(save, tmp_path, project) == []
    save["XmlUI"] += '<Button id="odd" onClick="odd">Odd</Button>'
    save["LuaScript"] += "\nfunction odd() MusicPlayer.play() Player.White.nonsense() end"
    error, note = problems_of(save, tmp_path, project)
    assert "nonsense" in error.message and error.severity == "error"
    assert "MusicPlayer.play" in note.message and note.severity == "note"
