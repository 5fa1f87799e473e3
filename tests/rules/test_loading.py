import json
import re
import shutil
from pathlib import Path
from random import Random

import pytest

from pnp.errors import PnpError
from pnp.game import open_game
from pnp.games import kingdom_realms
from pnp.rules.lua_rules import rules_script
from pnp.source.request import Request
from tests.games.kingdom_realms.editions import edited

ROOT = Path(__file__).parents[2]
OWN_RULES = """\
from pnp.games.kingdom_realms import RULES as Base

class RULES(Base):
    edition_name = "first"
"""


@pytest.fixture
def project(tmp_path):
    edited(tmp_path)
    file = tmp_path / "pnp.yaml"
    text = file.read_text(encoding="utf-8").replace("rules: game.rules", "rules: mine")
    file.write_text(text, encoding="utf-8")
    (tmp_path / "mine").mkdir()
    return tmp_path


def rules_of(project, source, trust=True):
    (project / "mine" / "__init__.py").write_text(source, encoding="utf-8")
    return open_game(Request(str(project), trust=trust)).rules


def test_a_projects_python_runs_only_with_trust(project):
    with pytest.raises(PnpError, match="--trust"):
        rules_of(project, "raise SystemExit('it ran')", trust=False)


def test_trusted_rules_are_inputs_and_an_edit_is_seen_at_once(project):
    rules = rules_of(project, OWN_RULES)
    assert project / "mine" / "__init__.py" in rules.project.inputs
    assert rules_of(project, OWN_RULES.replace("first", "later")).edition_name == "later"
    assert not list(project.rglob("__pycache__"))


def test_parts_are_optional_and_inherited(project):
    rules = rules_of(project, OWN_RULES)
    assert rules.game_parts.table_plan is kingdom_realms.GAME.table_plan
    assert rules.game_parts.lua_folders == kingdom_realms.GAME.lua_folders


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("\n1 / 0", r"__init__.py, line 2: the rules failed with ZeroDivisionError"),
        ("\n\ndef (", r"__init__.py, line 3: "),
        ("", "GAME = GameParts"),
    ],
)
def test_a_mistake_in_the_rules_is_named_at_its_line(project, source, words):
    with pytest.raises(PnpError, match=words):
        rules_of(project, source)


def test_unknown_rules_suggest_the_near_miss(tmp_path):
    with pytest.raises(PnpError, match="did you mean `kingdom-realms`"):
        edited(tmp_path, replace=[("rules: game.rules", "rules: kingdom-relms")])


def test_a_crash_during_a_replay_is_named_at_its_line(project, run_pnp):
    rules = rules_of(project, OWN_RULES + "    def legal(self, state):\n        return 1 / 0\n")
    file = project / "game.json"
    file.write_text(json.dumps(rules.new_record(Random(0))), encoding="utf-8")
    result = run_pnp("replay", file, "--project", project, "--trust")
    assert result.exit_code == 1
    assert "__init__.py, line 6: the rules failed with ZeroDivisionError" in result.stderr


DECLARED = """\
from dataclasses import replace

from pnp.gamekit import Card, Deck, Supplies
from pnp.games import kingdom_realms

def supplies(rules):
    base = kingdom_realms.GAME.supplies(rules)
    coins = Deck("coins", "Coins", 50, 50, (Card("coins", "coin", "Coin", "classic"),))
    return replace(base, decks=(base.decks[0], coins, *base.decks[1:]), values={"coin": 1})

GAME = replace(kingdom_realms.GAME, supplies=supplies)
"""


def test_a_declared_game_supplies_decks_and_values_and_may_replace_a_lua_file(project):
    (project / "mine" / "rules.lua").write_text("return 'my own rules'", encoding="utf-8")
    rules = rules_of(project, DECLARED)
    assert [deck.id for deck in rules.project.decks] == ["playing", "coins", "realms", "reference"]
    assert rules.project.values["coin"] == 1
    assert "my own rules" in rules_script(rules)


def test_a_file_that_appears_among_the_rules_is_an_edit(tmp_path, run_pnp):
    copy = shutil.copytree(ROOT / "examples" / "loot-line", tmp_path / "game")
    command = ("build", copy, "--trust", "-o", tmp_path / "out")
    assert run_pnp(*command).exit_code == 0
    (copy / "rules" / "table.lua").write_text("return function() return {} end -- new", "utf-8")
    assert run_pnp(*command).exit_code == 0
    assert "end -- new" in (tmp_path / "out" / "tts" / "game.json").read_text(encoding="utf-8")


def test_a_missing_rules_file_suggests_the_one_that_is_there(tmp_path):
    edited(tmp_path)
    (tmp_path / "game.rules").rename(tmp_path / "game.rules.txt")
    with pytest.raises(
        PnpError, match=r"no rules file `game\.rules`; did you mean `game\.rules\.txt`"
    ):
        open_game(Request(str(tmp_path)))


def test_the_manuals_example_of_supplies_works(tmp_path):
    copy = shutil.copytree(ROOT / "examples" / "loot-line", tmp_path / "game")
    manual = (ROOT / "docs" / "designers" / "own-rules.md").read_text(encoding="utf-8")
    (example,) = [
        each for each in re.findall(r"```python\n(.*?)```", manual, re.S) if "Supplies" in each
    ]
    with (copy / "rules" / "__init__.py").open("a", encoding="utf-8") as code:
        code.write(example)
    project = open_game(Request(str(copy), trust=True)).project
    assert project.decks[0].cards[-1].text == "Worth 7 gold."
    assert [each for each in project.problems if each.severity != "note"] == []
