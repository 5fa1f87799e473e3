"""Mistakes in a project's own Lua are named by its file."""

from pnp.check.save.script_lines import traced_to_source
from pnp.errors import Place, Problem
from tests.table.projects import deck, project


def test_a_line_of_the_projects_script_is_traced_to_its_file(tmp_path):
    (tmp_path / "own.lua").write_text("-- one\nmissing()\n", encoding="utf-8")
    game = project(deck("main"), settings="table: {script: own.lua}", folder=tmp_path)
    save = Place(tmp_path / "save.json")
    ours = Problem("on the simulated table: Global, line 90: a nil value", save)
    theirs = Problem("the Global script, line 2: it does not compile", save)
    traced = Problem("it does not compile", Place(tmp_path / "own.lua", 2))
    assert list(traced_to_source(game, [ours, theirs])) == [ours, traced]
