import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from pnp.balance.bots import BOTS, Turn
from pnp.balance.simulation import open_study, play
from pnp.balance.study import Trial
from pnp.source.request import Request
from tests.games.gang_fight.games import PLACING, copy_of_source, model, record_with

EXAMPLE = Path(__file__).parents[2] / "examples" / "loot-line"
SPAWNING = (
    "import multiprocessing; from pnp.cli import main; "
    "multiprocessing.set_start_method('spawn'); main()"
)


@pytest.fixture
def simulate(run_pnp, tmp_path, monkeypatch):
    monkeypatch.setenv("PNP_JOBS", "1")
    return lambda *arguments: run_pnp("simulate", *arguments, "-o", tmp_path / "out")


def rows_of(report, section):
    return report["sections"][section]["rows"]


def example_with(folder, name, old, new):
    copy = shutil.copytree(EXAMPLE, folder / "edited")
    text = (copy / name).read_text("utf-8")
    assert old in text
    (copy / name).write_text(text.replace(old, new), "utf-8")
    return copy


@pytest.mark.parametrize("game", ["gang-fight", "kingdom-realms"])
def test_a_seed_gives_the_same_json_on_spawned_workers(simulate, game, tmp_path, monkeypatch):
    arguments = [game, "--games", "4", "--json", "--seed", "5"]
    alone = simulate(*arguments).stdout
    monkeypatch.setenv("PNP_JOBS", "2")
    monkeypatch.setenv("PYTHONHASHSEED", "7")
    command = [sys.executable, "-c", SPAWNING, "simulate", *arguments]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout == alone


def test_another_seed_gives_other_games(simulate):
    one, other = (
        simulate(EXAMPLE, "--trust", "--games", 20, "--json", "--seed", s) for s in (1, 2)
    )
    assert json.loads(one.stdout)["sections"] != json.loads(other.stdout)["sections"]


def test_the_gang_fights_report(simulate, tmp_path):
    report = json.loads(simulate("gang-fight", "--games", 8, "--json").stdout)
    matchups = [row["wins"]["games"] for row in rows_of(report, "matchups").values()]
    assert matchups == [8] * 6 + [2] * 4
    assert len(rows_of(report, "fighters")) == len(model().pool)
    assert rows_of(report, "dice")["speed_v_strategy"]["rate"]["games"] == 8
    assert rows_of(report, "fatigue")["games"]["rate"]["games"] == 48
    assert report["unfinished"] == 0
    page = (tmp_path / "out" / "balance" / "report.html").read_text("utf-8")
    assert "How often the row beats the column" in page
    assert not re.search(r"<script|src=|href=\"[^#]|url\(", page)


def test_the_realms_report(simulate):
    report = json.loads(simulate("kingdom-realms", "--games", 48, "--json").stdout)
    realms = rows_of(report, "realms")
    assert realms["quiet-total"]["refused"]["value"] == 0
    assert realms["even-total"]["refused"]["value"] > 0.4
    assert sum(row["ties"]["games"] for row in realms.values()) == 3 * 48
    assert {row["off_the_lanes"]["games"] for row in rows_of(report, "trios").values()} == {3}


@pytest.mark.parametrize("game", ["gang-fight", "kingdom-realms"])
def test_a_single_game_still_makes_a_report(simulate, game):
    assert "First player wins" in simulate(game, "--games", 1).stdout


@pytest.mark.parametrize("game", ["gang-fight", "kingdom-realms"])
def test_the_greedy_bot_beats_a_random_one(game):
    study, trial = open_study(Request(game)), Trial("skill", 30, rival="random")
    games = [play(study, trial, 1, number) for number in range(trial.games)]
    assert sum(each.winner == each.player for each in games) >= 24


@pytest.mark.parametrize("name", ["greedy", "search"])
def test_a_bots_move_does_not_depend_on_what_it_cannot_see(name):
    rules, moves = model(), set()
    for order in (PLACING[:6], PLACING[5::-1]):
        for choice in ("speed 1", "speed 6"):
            state = rules.start(record_with(a1={"attack": 9}, a6={"defence": 1}))
            for move in [*order, *PLACING[6:], choice]:
                state = rules.apply(state, move)
            look = rules.view(state, 2).copy
            turns = (Turn(rules, 2, rules.legal(state), look, Random(seed)) for seed in range(8))
            moves.add(tuple(map(BOTS[name], turns)))
    assert len(moves) == 1


def test_a_third_game_needs_trust_and_no_report_of_its_own(simulate):
    refused = simulate(EXAMPLE)
    assert (refused.exit_code, "--trust" in refused.stderr) == (1, True)
    report = json.loads(simulate(EXAMPLE, "--trust", "--games", 400, "--json").stdout)
    assert rows_of(report, "length")["moves"]["mean"]["value"] == 9
    assert rows_of(report, "outcomes")["first_player"]["rate"]["low"] > 0.55  # five cards to four
    assert rows_of(report, "skill")["search_v_greedy"]["wins"]["low"] > 0.5


def test_the_third_games_engines_agree(run_pnp, tmp_path):
    record = open_study(Request(str(EXAMPLE), trust=True)).rules.new_record(Random(1))
    record["line"].sort()  # three buttons, a crown, two rings, three spoons
    file = tmp_path / "game.json"
    file.write_text(json.dumps(record | {"moves": ["left"] * 9}), "utf-8")
    for engine in ("model", "lua"):
        answer = run_pnp(
            "replay", file, "--json", "--project", EXAMPLE, "--trust", "--engine", engine
        )
        assert json.loads(answer.stdout)["result"] == {"winner": 2}


def test_games_that_never_end_are_counted(simulate, tmp_path, monkeypatch):
    monkeypatch.setattr("pnp.balance.simulation.LONGEST_GAME", 5)
    result = simulate(EXAMPLE, "--trust", "--games", 2, "--json")
    report = json.loads(result.stdout)
    assert report["unfinished"] == report["played"] > 0
    assert "ran past" in result.stderr


def test_a_crash_in_a_projects_rules_names_its_line(simulate, tmp_path):
    source = example_with(tmp_path, "rules/__init__.py", "3 - state.player", "3 // 0")
    result = simulate(source, "--trust", "--games", 2)
    assert result.exit_code == 1
    assert re.search(r"__init__.py, line \d+: .*ZeroDivisionError", result.stderr)


def test_a_house_rule_is_compared_off_and_on(simulate, tmp_path):
    both = json.loads(
        simulate(
            "kingdom-realms", "--games", 24, "--seed", 2, "--compare", "Majority", "--json"
        ).stdout
    )
    assert (both["before"]["house_rules"], both["after"]["house_rules"]) == ([], ["majority"])
    (majority,) = (each for each in both["differences"] if each["row"] == "majority")
    assert majority["before"] == 0 < majority["after"]
    assert "majority on" in (tmp_path / "out" / "balance" / "comparison.html").read_text("utf-8")


def test_two_sources_are_compared(simulate, tmp_path):
    same = simulate(EXAMPLE, "--trust", "--games", 200, "--compare", EXAMPLE).stdout
    assert "None of the" in same
    even = example_with(tmp_path, "pnp.yaml", "gold: 1, copies: 3", "gold: 1, copies: 4")
    edited = simulate(EXAMPLE, "--trust", "--games", 200, "--compare", even).stdout
    assert re.search(r"Moves in a game +9.00 +10.00 +\+1.00 +\*", edited)


@pytest.mark.parametrize(
    ("other", "message"),
    [("war-chess", "did you mean `war-chest`"), ("kingdom-realms", "other rules")],
)
def test_what_cannot_be_compared_is_refused(simulate, other, message):
    result = simulate("gang-fight", "--compare", other)
    assert (result.exit_code, message in result.stderr) == (1, True)


def test_a_project_without_rules_is_refused(simulate, tmp_path):
    (tmp_path / "cards.csv").write_text("name,text\nImp,Grins\n", "utf-8")
    result = simulate(tmp_path / "cards.csv")
    assert (result.exit_code, "has no rules" in result.stderr) == (1, True)


def test_the_report_replaces_only_its_own_file(simulate, tmp_path):
    page = tmp_path / "out" / "balance" / "report.html"
    assert [simulate(EXAMPLE, "--trust", "--games", games).exit_code for games in (1, 2)] == [0, 0]
    page.write_text("my notes", "utf-8")
    assert simulate(EXAMPLE, "--trust", "--games", 1).exit_code == 1
    assert page.read_text("utf-8") == "my notes"


def test_names_stay_text_in_the_page(simulate, tmp_path):
    source = copy_of_source(
        tmp_path, ("gangs/alley-alliance.yaml", "Alley Alliance", "<b>{{ 7 * 7 }}")
    )
    simulate(source, "--games", 1)
    page = (tmp_path / "out" / "balance" / "report.html").read_text("utf-8")
    assert "&lt;b&gt;{{ 7 * 7 }}" in page
    assert "<b>{{" not in page
