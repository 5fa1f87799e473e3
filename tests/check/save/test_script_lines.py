"""A line of a game's script is traced to the Lua file that it came from."""

from pnp.check.save.script_lines import traced_to_source
from pnp.errors import Place, Problem
from tests.tts.saves import bundled


def test_a_line_is_traced_to_its_module_unless_the_save_was_edited():
    rules, save = bundled("kingdom-realms")
    script, wanted = save["LuaScript"], "function rules.player("
    problem = Problem(
        f"Global, line {script[: script.index(wanted)].count(chr(10)) + 1}: nil", Place()
    )
    (traced,) = traced_to_source(rules.project, [problem], rules, script)
    assert (traced.message, traced.place.file.name) == ("nil", "rules.lua")
    assert wanted in traced.place.file.read_text("utf-8").splitlines()[traced.place.line - 1]
    edited = script.replace(wanted, "function rules.other(")
    assert list(traced_to_source(rules.project, [problem], rules, edited)) == [problem]
