"""The checker notices one changed comparison in the Lua, and lets harmless changes pass."""

import json
import re
import shutil

import pytest

from pnp import outputs
from pnp.check.built import Built
from pnp.check.play.agreement import Disagreement, check_agreement, compare_games, seeded_games
from pnp.rules.lua_rules import rules_script
from tests.games.kingdom_realms.editions import bundled

MUTATIONS = [
    ("own >= other", "own > other"),
    ("own <= other", "own < other"),
    ("own > other", "own >= other"),
    ("own < other", "own <= other"),
    ("own ~= nil and own == other", "own == other"),
    ("last == FACE_DOWN then return true", "last == FACE_DOWN then return false"),
    ("#payable(state, number, arriving) > 0", "#payable(state, number, arriving) > 1"),
    ("number ~= state.barred[state.player]", "true"),
    ('["must-play"] and #open > 0', '["must-play"] and #open >= 0'),
    ('or state.options["bold-fives"]', ""),
    ("lanes.face(entry), entry.side)\n            and", "lanes.face(entry), state.player) and"),
    ("lanes.last(lane, 3 - own.side)", "lanes.last(lane, 3 - state.player)"),
    ("not lists.holds(state.moved, entry.card)", "entry.card ~= state.card"),
    ("{ hide = true, swap = true,", "{ reveal = true, hide = true, swap = true,"),
    ("and lane[#lane].up", ""),
    ("theirs.card, own.side, theirs.up", "theirs.card, own.side, true"),
    ("add_to_hand(state, state.starter", "add_to_hand(state, state.player"),
    ("first > second", "first >= second"),
    ("second > first", "second >= first"),
    ("won[2]) >= 2", "won[2]) > 2"),
    ("won[2]) >= 2", "won[2]) >= 1"),
    ("state.options.majority and won[1] ~= won[2]", "false"),
    ("state.options.majority and won[1] ~= won[2]", "state.options.majority"),
    ('return 0, "draw"', 'return 1, "draw"'),
    ("bonus[entry.side] + 1", "bonus[entry.side] + 0"),
    ("scores[lane[#lane].side]", "scores[lane[1].side]"),
    ("face_down_value = 1", "face_down_value = 0"),
    ("on = false", "on = true"),
    (
        "lists.holds(moves.open(state), move)",
        'move == "pass" or lists.holds(moves.open(state), move)',
    ),
    ("return nil, refusal(state, tostring(move))", "return nil"),
    ("table.sort(open, is_earlier)", ""),
    ("function rules.player(state)", "function rules.player(state) while true do end"),
]
# One change to one realm's data.
DATA_MUTATIONS = {
    '"at least"': '"more than"',
    '"at most"': '"less than"',
    '"more than"': '"at least"',
    '"less than"': '"at most"',
    'relation = "different from"': 'relation = "same as"',
    'against = "your last card"': 'against = "the last card"',
    'against = "the last card"': 'against = "your last card"',
    'goal = "highest total"': 'goal = "most cards"',
    'goal = "most cards"': 'goal = "highest total"',
    'goal = "lowest total"': 'goal = "fewest cards"',
    "toll = true": "toll = false",
    "quiet = true": "quiet = false",
    "muster = true": "muster = false",
    "muster = false": "muster = true",
}


@pytest.fixture(scope="module")
def games():
    unreached = set()
    found = list(seeded_games(bundled(), unreached))
    assert not unreached
    return found


@pytest.fixture(scope="module")
def script():
    return rules_script(bundled())


@pytest.mark.parametrize(("old", "new"), MUTATIONS)
def test_a_change_to_the_code_is_caught(games, script, old, new):
    assert old in script
    with pytest.raises(Disagreement):
        compare_games(bundled(), script.replace(old, new, 1), games)


@pytest.mark.parametrize(("old", "new"), DATA_MUTATIONS.items())
def test_a_change_to_any_one_realm_is_caught(games, script, old, new):
    found = list(re.finditer(re.escape(old) + "(?=,)", script))
    assert found
    for each in found:
        with pytest.raises(Disagreement):
            compare_games(bundled(), script[: each.start()] + new + script[each.end() :], games)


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
        (lambda script: script.replace("own >= other", "own > other"), "do not offer `play "),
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
