"""Two games with one id, and a mistyped folder."""

import json
import shutil

import pytest

from pnp.table.reading import read_save


@pytest.fixture
def saves(tmp_path):
    (tmp_path / "Saves").mkdir()
    return tmp_path / "Saves"


@pytest.fixture
def install(tmp_path, saves, run_pnp):
    def run(game, *names, to=saves):
        file = tmp_path / game / "cards.csv"
        file.parent.mkdir(exist_ok=True)
        file.write_text("name,text\n" + "".join(f"{name},Go.\n" for name in names), "utf-8")
        result = run_pnp("install", file, "-o", tmp_path / "out", "--saves", to)
        assert result.exit_code == 0, result.output
        return result.output

    return run


def installed(saves):
    return {file.stem: file.read_text("utf-8") for file in saves.glob("*.json")}


def test_a_second_cards_csv_is_installed_beside_the_first(install, saves):
    install("fruit", "Apple", "Pear")
    first = installed(saves)["cards"]
    assert "another game is installed" in install("space", "Comet", "Moon")
    install("space", "Sun", "Star")
    assert installed(saves).keys() == {"cards", "cards-space"}
    assert installed(saves)["cards"] == first
    assert "Star" in installed(saves)["cards-space"]
    assert read_save(saves / "cards-space.json")["SaveName"].endswith("(space)")


def test_a_game_that_moved_keeps_its_name(install, saves, tmp_path):
    install("fruit", "Apple", "Pear")
    shutil.rmtree(tmp_path / "fruit")
    install("moved", "Apple", "Pear", "Plum")
    assert installed(saves).keys() == {"cards"}


def test_a_record_that_notes_no_source_is_judged_by_its_cards(install, saves):
    install("fruit", "Apple", "Pear")
    file = saves / "pnp-assets/cards.installed"
    files = json.loads(file.read_bytes())["files"]
    released = {"format": 1, "files": {path: ["0" * 20, *files[path]] for path in files}}
    file.write_text(json.dumps(released), encoding="utf-8")
    install("space", "Comet", "Moon")
    install("fruit", "Apple", "Pear", "Plum")
    assert installed(saves).keys() == {"cards", "cards-space"}
    assert "Plum" in installed(saves)["cards"]


def test_a_mistyped_or_unusable_saves_folder_gets_a_warning(install, tmp_path):
    assert "warning" not in install("fruit", "Apple")
    assert "did you mean `Saves`" in install("fruit", "Apple", to=tmp_path / "Svaes")
    assert "`#` in its path" in install("fruit", "Apple", to=tmp_path / "No #2")
