"""What holds for every example that is written in the rules language."""

import json
import tomllib
from pathlib import Path
from random import Random

import pytest

from pnp.game import open_game
from pnp.layout.engine import LayoutEngine
from pnp.resources import EXAMPLES, bundled_games, named_games
from pnp.source.request import Request
from pnp.table.written.plan import written_plan
from tests.rules.language.harness import Lua, open_rules, play_both

WRITTEN = sorted(file.parent.name for file in EXAMPLES.glob("*/game.rules"))


def test_examples_have_names_but_are_not_built_unasked():
    assert bundled_games() == ["gang-fight", "kingdom-realms"]
    assert set(named_games()) == {*bundled_games(), *WRITTEN, "loot-line"}
    page = (EXAMPLES / "README.md").read_text(encoding="utf-8")
    assert [name for name in WRITTEN if f"[`{name}`]" not in page] == []


def test_the_wheel_holds_the_examples():
    settings = tomllib.loads((EXAMPLES.parent / "pyproject.toml").read_text(encoding="utf-8"))
    included = settings["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"]
    assert included["examples"] == "pnp/data/examples"


def test_a_folder_of_the_user_s_comes_before_an_example(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("hearts").mkdir()
    Path("hearts/mine.csv").write_text("name\nValentine\n")
    (deck,) = open_game(Request("hearts")).project.decks
    assert [card.name for card in deck.cards] == ["Valentine"]


@pytest.mark.parametrize("name", WRITTEN)
def test_a_copy_is_complete_and_enforces_every_sentence(name, tmp_path, run_pnp):
    assert run_pnp("init", tmp_path / "copy", "--from", name).exit_code == 0
    game = open_game(Request(str(tmp_path / "copy")))
    project, engine = game.project, LayoutEngine(game.project)
    assert not game.rules.by_hand
    assert not [each for each in project.problems if each.severity == "warning"]
    assert not written_plan(game.rules).problems
    assert (tmp_path / "copy/rulebook.md").is_file()
    for deck, card in project.faces():
        assert (tmp_path / f"copy/layouts/{card.layout}.yaml").is_file() or "common/" in card.layout
        assert engine.lay_out(deck, card).problems == ()


@pytest.mark.parametrize("name", WRITTEN)
def test_both_engines_finish_a_game_and_its_record_may_name_the_example(name, tmp_path, run_pnp):
    rules = open_rules(name)
    lua = Lua(rules)
    for players in set(rules.outline["players"]):
        game = play_both(rules, players, lua, most_moves=2000, every=40, players=players)
        assert game.result()
    assert game.record["game"] == name
    (tmp_path / "game.json").write_text(json.dumps({**game.record, "moves": game.moves}))
    answer = json.loads(run_pnp("replay", tmp_path / "game.json", "--json").stdout)
    assert answer["result"] == game.result()


def test_an_example_builds_and_passes_its_check(built, run_pnp):
    result = run_pnp("check", "leduc", "-o", built("leduc"))
    assert (result.exit_code, "warning" in result.output) == (0, False), result.output


def test_the_two_loot_lines_are_one_game():
    short, coded = open_rules("loot-line-short"), open_rules("loot-line", trust=True)
    assert len(short.file.read_text().splitlines()) <= 15
    for chance in map(Random, range(30)):
        record = coded.new_record(chance)
        one, other = short.start(record), coded.start(record)
        while coded.player(other):
            assert (short.player(one), short.legal(one)) == (other.player, coded.legal(other))
            move = chance.choice(coded.legal(other))
            one, other = short.apply(one, move), coded.apply(other, move)
        assert short.result(one)["scores"] == list(other.scores)
