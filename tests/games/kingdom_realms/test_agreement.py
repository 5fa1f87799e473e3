"""The checker notices a script that was built from other rules, and lets harmless changes pass."""

import json
import shutil

import pytest

from pnp import outputs
from pnp.check.built import Built
from pnp.check.play.agreement import Disagreement, check_agreement, compare_games, seeded_games
from pnp.rules.lua_rules import rules_script
from tests.games.kingdom_realms.editions import bundled, edited

# To game.rules, and then to the list of realms.
MUTATIONS = [
    {"rules": [("give a >= b", "give a > b")]},
    {"rules": [("is_match: give before.face_down", "is_match: give false")]},
    {"rules": [("= lane is not my barred", "= true")]},
    {"rules": [(" or bold_fives else", " else")]},
    {"rules": [("card is not in moved", "card is not this")]},
    {"rules": [("if majority and", "if false and")]},
    {"rules": [("face_down_value = 1", "face_down_value = 0")]},
    {"replace": [("muster,lowest", ",lowest")]},
    {"replace": [("Harbour,,,,yes", "Harbour,,,,")]},
    {"replace": [("majority: false", "majority: true")]},
]


@pytest.fixture(scope="module")
def games():
    return list(seeded_games(bundled(), set()))


@pytest.mark.parametrize("edit", MUTATIONS, ids=lambda edit: next(iter(edit.values()))[0][0])
def test_a_small_change_is_caught(games, edit, tmp_path):
    with pytest.raises(Disagreement):
        compare_games(bundled(), rules_script(edited(tmp_path, **edit)), games)


@pytest.fixture
def findings_after(built, tmp_path):
    def check(change):
        save = tmp_path / outputs.save("kingdom-realms")
        save.parent.mkdir()
        shutil.copy(built("kingdom-realms") / outputs.save("kingdom-realms"), save)
        content = json.loads(save.read_text(encoding="utf-8"))
        content["LuaScript"] = change(content["LuaScript"])
        save.write_text(json.dumps(content, indent=1), encoding="utf-8")
        return list(check_agreement(Built(tmp_path, bundled().project, bundled())))

    return check


def test_harmless_lua_in_the_save_passes(findings_after):
    before = 'log("hello") SEEN = SEEN or {} local up = Vector(0, 1, 0)\n'
    after = "\nfunction onChat() end Wait.frames(onChat, 1) -- end"
    assert findings_after(lambda script: before + script + after) == []


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda script: script + "\nlog(1) PNP.rules.result = function() end", "result null"),
        (lambda script: script[: len(script) // 2], "do not run: Global:"),
        (lambda script: "", "does not define the function PNP.rules"),
        (lambda script: None, "cannot be read"),
    ],
)
def test_a_damaged_save_is_reported_with_its_file(findings_after, change, words):
    (finding,) = findings_after(change)
    assert words in finding.message
    assert finding.place.file.name == "kingdom-realms.json"
