"""Files as users have them. Never edit a format's folder: a new format gets a new one."""

import json
import shutil
from pathlib import Path

import pytest

from pnp.simtable.table import Table
from tests.table.written.games import example
from tests.tts.saves import bundled

FORMAT_1 = Path(__file__).with_name("format-1")


@pytest.fixture
def project(tmp_path):
    return shutil.copytree(FORMAT_1 / "project", tmp_path / "project")


def state_of(name):
    return (FORMAT_1 / f"{name}.state.json").read_text(encoding="utf-8")


def resumed(name, seated):
    table = Table({**bundled(name)[1], "LuaScriptState": state_of(name)}, seated=seated)
    table.settle()
    assert not table.faults
    return table


def test_a_project_builds_and_passes(project, tmp_path, run_pnp):
    cards = json.loads(run_pnp("cards", project, "--json").stdout)
    assert [(card["id"], card["copies"]) for card in cards] == [("slate", 2), ("jade", 1)]
    for command in ("build", "check"):
        result = run_pnp(command, project, "-o", tmp_path / "out")
        assert result.exit_code == 0, result.output
        assert "warning" not in result.output


def test_a_print_history_still_knows_its_cards(project, tmp_path, run_pnp):
    result = run_pnp("print", project, "--changed", "-o", tmp_path / "out")
    assert "Nothing new to print" in result.stdout
    assert "2 × Amber (stones/amber): removed" in result.stdout


@pytest.mark.parametrize(
    ("name", "offered"),
    [
        ("kingdom-realms", ["Hide with\n3 of clubs", "Hide with\n6 of hearts", "Decline"]),
        ("gang-fight", ["Attack +1", "Defence +1", "Power (1)\ndefence +3", "Pass"]),
    ],
)
def test_a_game_saved_in_mid_move_resumes(name, offered):
    table = resumed(name, ("White", "Blue"))
    assert json.loads(table.script_state())["moves"] == json.loads(state_of(name))["moves"]
    buttons = [each.text for each in table.controls("Blue") if each.id.startswith("choice-")]
    assert buttons == offered


def test_players_who_come_back_in_each_others_seats_are_told_where_to_sit():
    table = resumed("gang-fight", ("Blue", "White"))
    assert "You have seen White's cards. Sit there." in table.knowledge("Blue").texts
    assert "You have seen Blue's cards. Sit there." in table.knowledge("White").texts


def test_a_rules_file_and_its_game_saved_in_mid_step_resume():
    folder = FORMAT_1.with_name("rules-1")
    state = (folder / "state.json").read_text(encoding="utf-8")
    save = example(str(folder))[1] | {"LuaScriptState": state}
    table = Table(save, seated=("White", "Red", "Green"))
    assert not table.faults
    now, then = json.loads(table.script_state()), json.loads(state)
    assert (now["moves"], now["drafts"]) == (then["moves"], then["drafts"])
    offered = [each.text for each in table.controls("White") if each.id.startswith("choice-")]
    assert len(offered) == 10
