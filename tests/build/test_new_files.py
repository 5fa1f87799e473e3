"""A file that appears is an edit."""

import shutil
from pathlib import Path
from threading import Event

import fontpkg_alegreya_sans
import pytest

from pnp.build import build
from pnp.resources import CARD_DATA
from pnp.source.request import Request
from pnp.web.changes import Watcher
from tests.projects import FACE, numbered, write_picture, write_project

FONT = min(Path(fontpkg_alegreya_sans.__path__[0]).rglob("*.ttf"))


@pytest.mark.parametrize(
    "path",
    ["icons/coin.png", "Icons/coin.png", "art/moon.png", "layouts/back.yaml", "cards.fr.csv"],
)
def test_it_redraws_the_cards_and_wakes_the_watch(path, tmp_path, output):
    rows = numbered(1, rules="Pay {coin}.", art="art/moon.png")
    project = write_project(tmp_path / "project", rows, "{cards: cards.csv, layout: face}")
    (project / "cards.fr.csv").write_text("name\nCard 1\n", encoding="utf-8")
    file = project / path
    request = Request(str(project))
    if file.suffix == ".csv":
        request = Request(str(project), language="fr")
        file.unlink()
        write_project(project, [rows[0] | {"name (fr)": ""}], "{cards: cards.csv, layout: face}")
    elif file.suffix == ".yaml":
        file.unlink()
        write_project(project, rows, "{cards: cards.csv, layout: starter/classic}")
        file = project / "layouts/starter/classic.yaml"
    watcher = Watcher(Event())
    watcher.follow(build(request, output).inputs)
    file.parent.mkdir(exist_ok=True)
    if file.suffix == ".png":
        write_picture(file, "red")
    else:
        text = "name,rules\nCard 1,Payez.\n" if file.suffix == ".csv" else FACE
        file.write_text(text, encoding="utf-8")
    assert watcher.wait(0)
    assert "main/card-1" in build(request, output).changes.changed


@pytest.mark.parametrize("path", ["fonts/Own.ttf", "Fonts/Own.ttf", "gangs/new.yaml", "a/b/c.lua"])
def test_any_folder_of_a_project_counts(path, project, output, monkeypatch):
    (project / "a/b").mkdir(parents=True)
    build(Request(str(project)), output)
    (project / path).parent.mkdir(exist_ok=True)
    shutil.copy(FONT, project / path)
    monkeypatch.setattr("pnp.build.pipeline.open_game", lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        build(Request(str(project)), output)


def test_a_table_script_added_to_the_rules_is_built(tmp_path, output):
    project = shutil.copytree(CARD_DATA.parent / "examples/loot-line", tmp_path / "loot")
    request = Request(str(project), trust=True)
    build(request, output)
    (project / "rules/table.lua").write_text("-- a new table\nreturn {}\n", encoding="utf-8")
    assert any(path.endswith(".json") for path in build(request, output).written)
