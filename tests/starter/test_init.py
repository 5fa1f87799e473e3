import json

import pytest

from pnp.game import open_game
from pnp.layout.engine import LayoutEngine
from pnp.resources import TEMPLATES, bundled_games
from pnp.source.request import Request
from tests.source.lists import png, write, xlsx
from tests.stored.release import init_copy

AWKWARD = """My game
"Title: long",#,Rules [en],Art,Notes,Back,Title: long (fr)
Fox,2,Deal **2** {coin},art\\Fox.png,too strong,blue.png,Renard
Owl,2,007,owl,,,Hibou
"""


def cards_of(run_pnp, *arguments):
    result = run_pnp("cards", "--json", *arguments)
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def drawings(game):
    project = open_game(Request(str(game))).project
    designer = LayoutEngine(project)
    return [designer.lay_out(deck, card) for deck, card in project.faces()]


def test_a_blank_project_builds_and_passes_its_check(tmp_path, run_pnp):
    assert run_pnp("init", tmp_path / "new game").exit_code == 0
    built = run_pnp("build", tmp_path / "new game", "-o", tmp_path / "out")
    assert built.exit_code == 0
    assert "warning" not in built.stderr
    assert (tmp_path / "out/print/new-game-rules.pdf").is_file()
    assert run_pnp("check", tmp_path / "new game", "-o", tmp_path / "out").exit_code == 0


def test_a_project_from_a_list_stands_alone_and_gives_the_same_cards(tmp_path, run_pnp):
    listed = write(tmp_path, "old/list.csv", AWKWARD)
    for name in ("art/fox.png", "images/owl.png", "blue.png", "unrelated.png"):
        write(tmp_path / "old", name, png())
    write(tmp_path, "old/list.de.csv", "id,Title: long\nfox,Fuchs\nowl,Eule\n")
    option = ("--column", "name=Title: long")
    before = cards_of(run_pnp, listed, *option)
    faces = [
        card.values
        for card in open_game(Request(str(listed), column=option[1:])).project.decks[0].cards
    ]
    assert run_pnp("init", tmp_path / "new", "--from", listed, *option).exit_code == 0
    (tmp_path / "old").rename(tmp_path / "gone")

    project = open_game(Request(str(tmp_path / "new"))).project
    assert cards_of(run_pnp, tmp_path / "new") == before
    assert [card.values for card in project.decks[0].cards] == faces
    assert [each for each in project.problems if each.severity == "warning"] == []
    assert not (tmp_path / "new/unrelated.png").exists()
    german = cards_of(run_pnp, tmp_path / "new", "--language", "de")
    assert german[0]["fields"]["Title: long"] == "Fuchs"


def test_reading_options_and_the_layout_are_written_down(tmp_path, run_pnp):
    rows = [["Fox", "Cunning"], ["Owl", "Wise"]]
    listed = write(tmp_path, "a.xlsx", xlsx({"No #1": rows, "Two": rows[:1]}))
    options = ("--sheet", "all", "--header-row", "0")
    result = run_pnp("init", tmp_path / "new", "--from", listed, "--layout", "poster", *options)
    assert result.exit_code == 0
    assert cards_of(run_pnp, tmp_path / "new") == cards_of(run_pnp, listed, *options)
    assert (
        tmp_path.resolve() / "new/layouts/starter/poster.yaml"
        in drawings(tmp_path / "new")[0].inputs
    )


@pytest.mark.parametrize("game", bundled_games())
def test_a_copy_of_a_bundled_game_holds_its_layouts_and_art(tmp_path, run_pnp, game):
    assert run_pnp("init", tmp_path / "mine", "--from", game).exit_code == 0
    assert cards_of(run_pnp, tmp_path / "mine") == cards_of(run_pnp, game)
    assert open_game(Request(str(tmp_path / "mine"))).project.id == "mine"
    drawn = drawings(tmp_path / "mine")
    assert [p for each in drawn for p in each.problems if p.severity == "error"] == []
    files = {file for each in drawn for file in each.inputs if file.is_file()}
    assert not [file for file in files if file.is_relative_to(TEMPLATES / "layouts" / game)]


@pytest.mark.parametrize("is_old", [False, True])
def test_a_copy_holds_the_rules_file_and_plays_by_it(tmp_path, run_pnp, is_old):
    origin = init_copy("kingdom-realms", tmp_path / "old") if is_old else "kingdom-realms"
    assert run_pnp("init", tmp_path / "mine", "--from", origin).exit_code == 0
    assert open_game(Request(str(tmp_path / "mine"))).rules.file == tmp_path / "mine/game.rules"


def test_a_project_can_be_started_around_its_list(tmp_path, run_pnp):
    listed = write(tmp_path, "data/cards.csv", "name\nFox\n")
    assert run_pnp("init", tmp_path, "--from", listed).exit_code == 0
    listed.write_bytes(b"name\nOwl\n")
    assert cards_of(run_pnp, tmp_path)[0]["id"] == "owl"


@pytest.mark.parametrize("name", ["pnp.yaml", "cards.csv", "layouts"])
def test_nothing_is_replaced_or_half_written(tmp_path, run_pnp, name):
    mine = write(tmp_path, name, "mine")
    result = run_pnp("init", tmp_path)
    assert result.exit_code == 1
    assert f"{name}: this already exists" in result.stderr
    assert list(tmp_path.iterdir()) == [mine]
    assert mine.read_bytes() == b"mine"


def test_a_bad_list_starts_nothing(tmp_path, run_pnp):
    listed = write(tmp_path, "a.csv", "name,qty\nFox,-1\n")
    assert run_pnp("init", tmp_path / "new", "--from", listed).exit_code == 1
    assert not (tmp_path / "new").exists()
