"""The save's Lua and screen against those that the source makes."""

import re
from pathlib import Path

import pytest

from pnp.check.built import Built
from pnp.check.save.script import source_problems
from tests.tts.saves import bundled

REALMS, GANGS = "kingdom-realms", "gang-fight"


def findings(name, key, change):
    rules, save = bundled(name)
    changed = save | {key: change(save[key])}
    assert changed != save
    return list(source_problems(Built(Path(), rules.project, rules), changed, Path("save.json")))


@pytest.mark.parametrize(
    ("name", "pattern", "new", "card"),
    [
        (GANGS, r'("fighters/slink",\s+attack = )\d+', r"\g<1>29", "fighters/slink"),
        (GANGS, r'(?s)(id = "pockets",.*?twist = .*?amount = )\d+', r"\g<1>29", "fighters/pockets"),
        (REALMS, 'name = "Troll Bridge"', 'name = "Toll Bridge"', "realms/toll-count"),
        (REALMS, "#earlier < #dealt", "#earlier <= #dealt", None),
        (REALMS, r"(?m)^pnp_main\(\)\n", "", None),
    ],
)
def test_a_change_to_the_script_is_named(name, pattern, new, card):
    (problem,) = findings(name, "LuaScript", lambda lua: re.sub(pattern, new, lua, count=1))
    assert problem.place.card == card
    assert re.match(r"line \d+ of the script .* where the source makes", problem.message)


def test_spacing_comments_and_lua_around_the_script_pass():
    def restyled(lua):
        inner = lua.replace("\nend\n", "\n\tend -- of it\n").replace("\n", "\r\n")
        return f"local greeting = 'hello'\n{inner}\nfunction greet() print(greeting) end"

    assert findings(GANGS, "LuaScript", restyled) == []


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda xml: xml.replace('id="undo"', 'id="undo" active="false"'), "Button `undo`"),
        (lambda xml: xml[: len(xml) // 2], "not valid XML"),
        (lambda xml: "", "more"),
    ],
)
def test_a_change_to_the_screen_is_named(change, words):
    (problem,) = findings(REALMS, "XmlUI", change)
    assert words in problem.message


def test_a_screen_that_is_indented_afresh_and_added_to_passes():
    assert findings(REALMS, "XmlUI", lambda xml: xml.replace(">\n", ">\n  ") + "<Text/>") == []


def test_a_line_added_inside_the_script_is_left_to_the_games():
    def traced(lua):
        return lua.replace("function onSave()\n", "function onSave()\n  log('saving')\n")

    assert findings(REALMS, "LuaScript", traced) == []
