"""Nothing is read through a link that leaves the project, unless it is trusted."""

import pytest

from tests.source.lists import cards, copies, load_folder, png, refusal, said, write

DECK = "decks: {main: {cards: cards.csv}}"


@pytest.fixture
def linked(tmp_path):
    """Makes a link in the folder `game` to a path in the folder `private`."""
    write(tmp_path, "private/diary.csv", "name\nSecret\n")
    write(tmp_path, "private/fox.png", png())
    write(tmp_path, "private/diary.yaml", DECK)
    (tmp_path / "game").mkdir()

    def link(name, target=""):
        (tmp_path / "game" / name).symlink_to(tmp_path / "private" / target)
        return tmp_path / "game"

    return link


@pytest.mark.parametrize("files", [{}, {"pnp.yaml": DECK}], ids=["folder", "project"])
def test_a_list(linked, files):
    game = linked("cards.csv", "diary.csv")
    assert "--trust" in refusal(load_folder, game, files)
    assert copies(load_folder(game, files, trust=True)) == [("Secret", 1)]


def test_a_project_file(linked):
    assert "--trust" in refusal(load_folder, linked("pnp.yaml", "diary.yaml"), {})


def test_a_translation(linked):
    game, files = (
        linked("cards.fr.csv", "diary.csv"),
        {"pnp.yaml": DECK, "cards.csv": "name\nFox\n"},
    )
    assert "--trust" in refusal(load_folder, game, files, language="fr")


@pytest.mark.parametrize("link", [("art",), ("fox.png", "fox.png")])
def test_a_picture_that_is_found_by_its_name(linked, link):
    game, files = linked(*link), {"cards.csv": "name\nFox\n"}
    assert cards(load_folder(game, files))[0].values["by_role"]["image"] == ""
    assert cards(load_folder(game, files, trust=True))[0].values["by_role"]["image"]


def test_no_message_gives_away_the_names_outside(linked):
    game = linked("layouts")
    message = refusal(load_folder, game, {"pnp.yaml": "decks: {main: {cards: layout/diar.csv}}"})
    assert "diary" not in message
    files = {"pnp.yaml": DECK, "cards.csv": "name,back\nFox,diar\n"}
    assert "diary" not in said(load_folder(game, files))


def test_a_link_inside_the_project_is_followed(tmp_path):
    write(tmp_path, "drawn/fox.png", png())
    (tmp_path / "art").symlink_to(tmp_path / "drawn")
    (tmp_path / "drawn/loop").symlink_to(tmp_path / "drawn")
    project = load_folder(tmp_path, {"cards.csv": "name\nFox\n"})
    assert cards(project)[0].values["by_role"]["image"] == "art/fox.png"


def test_every_folder_that_was_searched_in_vain_is_an_input(tmp_path):
    for folder in ("art/beasts", "scans", "layouts/backs"):
        (tmp_path / folder).mkdir(parents=True)
    files = {"pnp.yaml": DECK, "cards.csv": "name,art,back\nFox,scans\\fox.png,backs/a\n"}
    inputs = set(load_folder(tmp_path, files).inputs)
    assert {tmp_path / each for each in ("", "art/beasts", "scans", "layouts/backs")} <= inputs
