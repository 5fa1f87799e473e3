"""Games that were saved on the simulated table with the mods of pnp 0.1.0, and the records that
its `install` and `publish` kept."""

import json
import shutil
from pathlib import Path

import pytest

from pnp.game import open_game
from pnp.simtable.table import Table
from pnp.source.request import Request
from tests.stored.release import init_copy, json_lines, unpacked
from tests.tts.saves import bundled, unpainted_save

(SAVED,) = json_lines("saved-states.json.xz")
PEBBLES = Path(__file__).with_name("format-1") / "project"


def resumed(case, folder):
    save = bundled(case["game"])[1]
    if case["house_rules"]:
        copy = init_copy(case["game"], folder, (": false", ": true"))
        save = unpainted_save(open_game(Request(str(copy))).rules)
    table = Table({**save, "LuaScriptState": case["state"]}, seated=tuple(case["seated"]))
    table.settle()
    return table


@pytest.mark.parametrize("case", SAVED, ids=lambda case: f"{case['game']}, {case['name']}")
def test_a_saved_game_resumes_where_it_stood(case, tmp_path):
    table = resumed(case, tmp_path)
    assert not table.faults
    was, now = json.loads(case["state"]), json.loads(table.script_state())
    for key in ("record", "moves", "players", "sealed"):
        assert now[key] == was[key]
    if case["result"] is None:
        controls = [each.id for who in case["seated"] for each in table.controls(who)]
        assert any(each.startswith("choice-") for each in controls)


@pytest.fixture
def edited_pebbles(tmp_path):
    project = shutil.copytree(PEBBLES, tmp_path / "project")
    with (project / "stones.csv").open("a", encoding="utf-8") as rows:
        rows.write("Onyx,1,#111,2\n")
    return project


def test_an_installed_game_is_replaced_unless_it_was_saved_over(edited_pebbles, tmp_path, run_pnp):
    def install(saves):
        return run_pnp("install", edited_pebbles, "--saves", saves, "-o", tmp_path / "out")

    saves = unpacked("installed", tmp_path / "Saves")
    result = install(saves)
    assert result.exit_code == 0, result.output
    assert [file.name for file in saves.glob("*.json")] == ["pebbles.json"]
    assert "Onyx" in (saves / "pebbles.json").read_text(encoding="utf-8")

    played = unpacked("installed", tmp_path / "Played") / "pebbles.json"
    played.write_text("{}", encoding="utf-8")
    assert install(played.parent).exit_code == 1
    assert played.read_text(encoding="utf-8") == "{}"


def test_a_published_game_knows_what_is_new(edited_pebbles, tmp_path, run_pnp):
    workshop = unpacked("published", tmp_path / "out" / "workshop")
    result = run_pnp("publish", edited_pebbles, "-o", tmp_path / "out")
    assert result.exit_code == 0, result.output
    changes = (workshop / "changes.txt").read_text(encoding="utf-8")
    assert "New: Onyx" in changes
    assert "New: Slate" not in changes
