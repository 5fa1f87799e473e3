"""Taking a trial print out of the history."""

import json
import shutil
from pathlib import Path

from pnp.printing.history import MOST_STEPS, History, Printed, read_history
from tests.projects import write_rows

STORED = Path(__file__).parents[1] / "stored"


def test_each_noted_print_names_its_undo(project, run):
    for flags in ((), ("--mark-printed",), ("--format", "cutter")):
        assert f"{project.name} --undo" in run(*flags).stdout.replace('"', "")
    for flags in (("--no-record",), ("--format", "single"), ("--changed",)):
        assert "--undo" not in run(*flags).stdout


def test_prints_are_undone_one_by_one_and_their_files_stay(project, rows, run):
    run()
    rows[1]["colour"] = "#ffcc00"
    write_rows(project / "cards.csv", rows[:2])
    trial = run("--changed")
    assert run("--undo").stdout == f"Took {trial.file.name} out of the print history.\n"
    again = run("--changed")
    assert again.stdout.replace("changes-3", "changes-2") == trial.stdout
    assert trial.file.exists() and again.file != trial.file
    run("--undo")
    run("--undo")
    assert "(3 cards)" in run("--changed", "--no-record").stdout
    result = run("--undo")
    assert result.exit_code == 1 and "no print to undo" in result.stderr


def test_only_the_latest_prints_are_kept_and_languages_stay_apart():
    history = History()
    for number in range(MOST_STEPS + 5):
        history = history.after("", "ab"[number % 2], [Printed("d/c", "C", number, "hash")])
    assert len(history.steps) == MOST_STEPS
    copies = {name: cards[0].copies for name, cards in history.undone().languages.items()}
    assert copies == {"a": MOST_STEPS + 2, "b": MOST_STEPS + 3}


def test_a_released_history_comes_back_whole(tmp_path, run_pnp):
    project = shutil.copytree(STORED / "format-1/project", tmp_path / "project")
    file = project / "print-history.json"
    before = json.loads(file.read_bytes())
    assert "no print to undo" in run_pnp("print", project, "--undo").stderr
    run_pnp("print", project, "--mark-printed")
    assert json.loads(file.read_bytes())["languages"] != before["languages"]
    run_pnp("print", project, "--undo")
    after = json.loads(file.read_bytes())
    assert after["format"] == 1
    assert sorted(map(str, after["languages"]["en"])) == sorted(map(str, before["languages"]["en"]))


def test_a_stored_step_can_still_be_undone():
    history = read_history(STORED / "print-history-with-undo/print-history.json")
    assert "Amber" not in {card.name for card in history.languages["en"]}
    assert "Amber" in {card.name for card in history.undone().languages["en"]}
