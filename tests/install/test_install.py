"""pnp install"""

import os
import shutil
import sys
from pathlib import Path

import pytest
from PIL import Image

from pnp.errors import PnpError
from pnp.files import file_digest
from pnp.install.saves_folder import data_folders, saves_folder
from pnp.table.links import links_in, local_path
from pnp.table.reading import read_save

PROTON = "steamapps/compatdata/286160/pfx/drive_c/users/steamuser/Documents/My Games"


@pytest.fixture
def saves(tmp_path):
    folder = tmp_path / "Zoë's Documents #2/Tabletop Simulator/Saves"
    folder.mkdir(parents=True)
    return folder


def loads(save):
    files = [local_path(link, save) for link in links_in(read_save(save))]
    return files and all(file_digest(file) == file.stem for file in files)


def test_the_mod_works_without_its_build(orchard, saves):
    orchard.run("install", "--saves", saves.parent)
    shutil.rmtree(orchard.output)
    listed = {file.relative_to(saves).as_posix() for file in saves.rglob("*.json")}
    objects = {f"Saved Objects/orchard/{deck}.json" for deck in ("fruit", "rules")}
    assert listed == {"orchard.json", *objects}
    for name in listed:
        assert loads(saves / name)
        with Image.open((saves / name).with_suffix(".png")) as thumbnail:
            assert thumbnail.size == (256, 256)


def test_last_weeks_game_still_loads_after_a_rebuild(orchard, saves):
    orchard.run("install", "--saves", saves)
    old = shutil.copy(saves / "orchard.json", saves / "TS_Save_1.json")
    orchard.edit("fruit.csv", "Crisp", "Sour")
    orchard.run("install", "--saves", saves)
    assert set(links_in(read_save(old))) != set(links_in(read_save(saves / "orchard.json")))
    assert loads(old)
    assert loads(saves / "orchard.json")


@pytest.mark.parametrize(
    "name", ["orchard.json", "orchard.png", "Saved Objects/orchard/fruit.json"]
)
def test_someone_elses_file_stops_the_whole_install(orchard, saves, contents, name):
    (saves / name).parent.mkdir(parents=True, exist_ok=True)
    (saves / name).write_bytes(b"mine")
    assert "pnp did not write this" in orchard.run("install", "--saves", saves, status=1)
    assert contents(saves) == {saves / name: b"mine"}


def test_a_save_that_tts_wrote_over_ours_stays(orchard, saves):
    orchard.run("install", "--saves", saves)
    file = saves / "orchard.json"
    played = file.read_bytes().replace(b'"Date":""', b'"Date":"5/5/2025"')
    file.write_bytes(played)
    assert "saved over" in orchard.run("install", "--saves", saves, status=1)
    orchard.run("install", "--saves", saves, "--name", "Orchard 2")
    assert file.read_bytes() == played
    assert read_save(saves / "Orchard 2.json")["SaveName"] == "Orchard 2"
    assert "cannot name a save" in orchard.run(
        "install", "--saves", saves, "--name", "../up", status=1
    )


@pytest.mark.parametrize(
    ("platform", "folder"),
    [
        ("win32", "Documents/My Games/Tabletop Simulator"),
        ("win32", "OneDrive/Documents/My Games/Tabletop Simulator"),
        ("darwin", "Library/Tabletop Simulator"),
        ("linux", ".local/share/Tabletop Simulator"),
        ("linux", f".local/share/Steam/{PROTON}/Tabletop Simulator"),
    ],
)
def test_each_system_has_its_folder(tmp_path, platform, folder):
    assert tmp_path / folder in data_folders(platform, tmp_path, {})


@pytest.mark.skipif(sys.platform != "linux", reason="Proton runs on Linux")
def test_the_copy_of_tts_that_saved_last_is_chosen(orchard, tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    with pytest.raises(PnpError, match="start it once, or name its Saves folder"):
        saves_folder(None)
    native = tmp_path / ".local/share/Tabletop Simulator/Saves"
    proton = tmp_path / f"second disk/{PROTON}/Tabletop Simulator/Saves"
    libraries = tmp_path / ".steam/steam/steamapps/libraryfolders.vdf"
    libraries.parent.mkdir(parents=True)
    libraries.write_text(f'"1" {{ "path"\t\t"{tmp_path}/second disk" }}', encoding="utf-8")
    for age, folder in enumerate((native, proton), 1):
        folder.mkdir(parents=True)
        (folder / "TS_AutoSave.json").touch()
        os.utime(folder / "TS_AutoSave.json", (age, age))
    orchard.run("install")
    links = links_in(read_save(proton / "orchard.json"))
    assert all(link.startswith("file:///C:/users/steamuser/") for link in links)
    assert loads(proton / "orchard.json")
