"""Projects that built with pnp 0.1.0 build and pass unedited, and its reports keep their keys."""

import json
import re
import shutil

import pytest

import pnp
from pnp.balance.simulation import open_study
from pnp.game import open_game
from pnp.source.request import Request
from tests.stored.release import GAMES, RELEASE, init_copy
from tests.tts.saves import unpainted_save

OWN_RULES = RELEASE / "own-rules"


def build_and_check(run_pnp, project, output, *options):
    for command in ("build", "check"):
        result = run_pnp(command, project, "-o", output, *options)
        assert result.exit_code == 0, result.output
        assert "warning" not in result.output


@pytest.mark.parametrize("game", GAMES)
def test_a_copy_made_by_init_builds_and_passes(game, tmp_path, run_pnp):
    build_and_check(run_pnp, init_copy(game, tmp_path / "copy"), tmp_path / "out")
    faces = {file.parent.name for file in (tmp_path / "out" / "cards").glob("*/*.png")}
    assert faces >= {"reference", "realms" if game == GAMES[0] else "gang-alley-alliance"}


def test_rules_of_two_files_build_and_pass(tmp_path, run_pnp):
    build_and_check(run_pnp, OWN_RULES / "plain", tmp_path, "--trust")


def test_parts_added_by_name_and_a_replaced_project_are_all_used(tmp_path, run_pnp, monkeypatch):
    project, output = OWN_RULES / "with-parts", tmp_path / "out"
    build_and_check(run_pnp, project, output, "--trust")
    save = (output / "tts" / "with-parts.json").read_text(encoding="utf-8")
    for words in ("Loot Line Deluxe", "Worth 7 ducats.", '"Hoard"', "laid out by table.py"):
        assert words in save
    assert pnp.load(project, trust=True).values["coin"] == "ducats"

    report = run_pnp("simulate", project, "--games", 2, "--json", "-o", output, "--trust")
    assert json.loads(report.stdout)["sections"]["hauls"]["rows"]["haul"]["mean"]["value"] > 12

    monkeypatch.setenv("LINE_GUIDE_OBJECTS", "yes")
    assert "the line guide objects" in run_pnp("check", project, "-o", output, "--trust").output
    assert not list(project.rglob("__pycache__"))


@pytest.mark.parametrize("game", GAMES)
def test_rules_that_extend_a_bundled_game_keep_its_cards_table_and_report(game, tmp_path):
    copy = init_copy(game, tmp_path / "own", (f"rules: {game}", "rules: mine"))
    shutil.copytree(OWN_RULES / f"extends-{game}", copy / "mine")
    mine, bundled = Request(str(copy), trust=True), Request(str(init_copy(game, tmp_path / "base")))
    own, base = open_game(mine), open_game(bundled)
    texts = [[card.text for d in each.project.decks for card in d.cards] for each in (own, base)]
    assert texts[0] == [f"{text} Have fun." for text in texts[1]]
    saves = [unpainted_save(each.rules) for each in (own, base)]
    modules = [re.findall(r'pnp_sources\["(.+)"\] =', each["LuaScript"]) for each in saves]
    assert modules[0] == modules[1] != []
    places = [[piece["Transform"] for piece in each["ObjectStates"]] for each in saves]
    assert places[0] == places[1]
    assert type(open_study(mine)) is type(open_study(bundled))
    guides = [each.rules.game_parts.table_guide(each.rules) for each in (own, base)]
    assert type(guides[0]) is type(guides[1])


def keys_of(report):
    """Without the histograms' bars, and the rows of trios, which both depend on the games."""
    keys = set(report)
    for name, section in report["sections"].items():
        keys |= {(name, key) for key in section}
        for row, figures in section["rows"].items():
            keys |= {(name, "*" if name == "trios" else row, column) for column in figures}
            keys |= {("figure", k) for each in figures.values() if type(each) is dict for k in each}
    return keys


@pytest.mark.parametrize("game", GAMES)
def test_a_balance_report_keeps_its_keys(game, tmp_path, run_pnp):
    frozen = json.loads((RELEASE / f"simulate-{game}.json").read_text(encoding="utf-8"))
    result = run_pnp("simulate", game, "--games", frozen["games"], "--json", "-o", tmp_path)
    assert keys_of(frozen) - keys_of(json.loads(result.stdout)) == set()
