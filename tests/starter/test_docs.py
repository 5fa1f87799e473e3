"""The tutorial is followed step by step, and the project file in the manual is read."""

import json
import re
from pathlib import Path

from pnp.source.settings.project import DeckSettings, ProjectSettings
from pnp.source.settings.roles import Roles
from pnp.source.sizes import NAMED_SIZES
from tests.source.lists import load_folder, png, said, write

DOCS = Path(__file__).parents[2] / "docs"


def page(name):
    return (DOCS / "designers" / name).read_text(encoding="utf-8")


def blocks(name):
    """Each code block's kind and text, and the last file that the words above it name."""
    found = re.findall(r"(.*?)^```(\w*)\n(.*?)^```", page(name), re.M | re.S)
    for words, kind, text in found:
        yield kind, text, ["", *re.findall(r"`([\w-]+\.(?:csv|yaml))`", words)][-1]


def test_the_tutorial(tmp_path, monkeypatch, run_pnp):
    """With the commands that the studio's buttons run."""

    def press(*arguments):
        result = run_pnp(*arguments)
        assert result.exit_code == 0, result.output
        assert "warning" not in result.output

    monkeypatch.chdir(tmp_path)
    saves = tmp_path / "Saves"
    saves.mkdir()
    (_, first_list, name), *edits, (_, built_files, _) = blocks("tutorial.md")
    write(tmp_path, name, first_list)
    press("init", "wild-woods", "--from", name, "--layout", "poster")
    monkeypatch.chdir("wild-woods")
    for _, text, name in edits:
        assert Path(name).is_file()
        write(Path(), name, text)
    for command in (["build"], ["check"], ["print", "--backs=none"], ["install", "--saves", saves]):
        press(*command)
    assert [name for name in built_files.split() if not Path(name).is_file()] == []

    (installed,) = saves.glob("*.json")
    save = json.loads(installed.read_text(encoding="utf-8"))
    (deck,) = (each for each in save["ObjectStates"] if "DeckIDs" in each)
    assert (save["SaveName"].startswith("Wild Woods"), len(deck["DeckIDs"])) == (True, 17)
    assert "Shuffle and deal" in save["XmlUI"] + save["LuaScript"]


def test_the_manual_s_project_file(tmp_path):
    settings = "".join(text for kind, text, _ in blocks("projects.md") if kind == "yaml")
    files = {"pnp.yaml": settings, "art/back.png": png(), "beasts.csv": "name,name_fr\nFox,Renard"}
    project = load_folder(tmp_path, files, language="fr")
    assert [(deck.name, sum(card.copies for card in deck.cards)) for deck in project.decks] == [
        ("Bêtes", 1),
        ("Numbers", 6),
        ("Coins", 28),
    ]
    assert not said(project, "warning")


def test_every_setting_and_size_is_in_the_manual():
    manual = page("projects.md") + page("card-lists.md")
    models = (ProjectSettings, DeckSettings, Roles)
    keys = [name.replace("_", "-") for model in models for name in model.model_fields]
    assert [key for key in (*keys, *NAMED_SIZES) if not re.search(f"`{key}[`:]", manual)] == []
