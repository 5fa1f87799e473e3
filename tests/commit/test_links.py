"""No command writes, deletes or reads through a link that leaves a project or its output."""

import json
import os
from types import SimpleNamespace

import pytest

from pnp.commit.staging import Staging, staged
from pnp.files import digest, is_link, write_atomically


def link(path, target):
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        path.symlink_to(target, target.is_dir())
    except OSError:
        pytest.skip("this user may not make links")


@pytest.fixture
def elsewhere(tmp_path):
    """A folder that must be just the same after the test."""
    folder = tmp_path / "elsewhere"
    (folder / "empty").mkdir(parents=True)
    (folder / "diary.txt").write_bytes(b"mine")
    yield folder
    assert sorted(each.name for each in folder.rglob("*")) == ["diary.txt", "empty"]
    assert (folder / "diary.txt").read_bytes() == b"mine"


@pytest.mark.parametrize("is_restored", [False, True])
def test_a_shipped_journal_reaches_nothing_outside(tmp_path, elsewhere, is_restored):
    folder = tmp_path / "out"
    staging = Staging(folder)
    staging.begin()
    link(staging._backup("door") if is_restored else folder / "door", elsewhere)
    staging._backup("door/planted").write_bytes(b"theirs")
    journal = [["door/planted", "door"], ["door/diary.txt", "door/empty/file"]]
    staging._journal.write_text(json.dumps(journal), encoding="utf-8")
    with staged(folder):
        pass
    assert [each.name for each in folder.iterdir()] == ["door"]


@pytest.mark.parametrize(
    ("path", "command"),
    [
        (".pnp-staging", ["build"]),
        ("cards", ["build"]),
        ("tts/assets", ["build"]),
        ("print", ["print"]),
        ("print/orchard-game-crafter", ["print", "--format", "game-crafter"]),
        ("print/orchard-game-crafter/fruit", ["print", "--format", "game-crafter"]),
        ("workshop", ["publish"]),
        ("workshop/assets", ["publish"]),
    ],
)
def test_a_link_in_the_output_is_named_and_not_used(orchard, elsewhere, path, command):
    link(orchard.output / path, elsewhere)
    assert f"{path.rpartition('/')[2]}: this is a link" in orchard.run(*command, status=1)


@pytest.mark.parametrize("path", ["output", "output/orchard"])
@pytest.mark.parametrize("command", ["build", "print", "publish", "install"])
def test_the_default_output_is_no_link_out(orchard, elsewhere, run_pnp, monkeypatch, path, command):
    monkeypatch.chdir(orchard.folder)
    link(orchard.folder / path, elsewhere)
    result = run_pnp(command, ".", *(["--saves", "Saves"] if command == "install" else []))
    assert result.exit_code == 1
    assert "this is a link" in result.stderr


def test_a_balance_report_goes_through_no_link(tmp_path, elsewhere, run_pnp):
    from pnp.cli.simulate import FOLDER

    link(tmp_path / "out" / FOLDER, elsewhere)
    result = run_pnp("simulate", "kingdom-realms", "--games", 2, "-o", tmp_path / "out")
    assert (result.exit_code, "this is a link" in result.stderr) == (1, True)


def test_init_writes_through_no_link(tmp_path, elsewhere, run_pnp):
    link(tmp_path / "new/layouts", elsewhere)
    result = run_pnp("init", tmp_path / "new")
    assert (result.exit_code, "this is a link" in result.stderr) == (1, True)


def test_a_manifest_removes_nothing_through_a_link(orchard, elsewhere):
    orchard.run("build")
    link(orchard.output / "door", elsewhere)
    file = orchard.output / "manifest.json"
    manifest = json.loads(file.read_bytes())
    manifest["files"]["door/diary.txt"] = digest(b"mine")
    file.write_text(json.dumps(manifest), encoding="utf-8")
    orchard.run("build")


def test_a_linked_print_history_is_read_only_with_trust(orchard, tmp_path):
    orchard.run("print", "--mark-printed")
    history = orchard.folder / "print-history.json"
    outside = history.rename(tmp_path / "history.json")
    before = outside.read_bytes()
    link(history, outside)
    assert "--trust" in orchard.run("print", "--changed", status=1)
    assert "Nothing new" in orchard.run("print", "--changed", "--trust")
    orchard.run("print", "--mark-printed", "--trust")
    assert outside.read_bytes() == before


def test_a_draft_is_not_written_through_a_link(tmp_path, elsewhere):
    link(tmp_path / f".notes.{os.getpid()}.pnp-draft", elsewhere / "diary.txt")
    write_atomically(tmp_path / "notes", b"new")
    assert (tmp_path / "notes").read_bytes() == b"new"


def test_folders_that_the_user_names_or_keeps_may_be_links(orchard, tmp_path):
    for name in ("disk", "real saves", "synced"):
        (tmp_path / name).mkdir()
    link(orchard.output, tmp_path / "disk")
    link(tmp_path / "Saves", tmp_path / "real saves")
    link(tmp_path / "Saves/Saved Objects", tmp_path / "synced")
    orchard.run("install", "--saves", tmp_path / "Saves")
    assert (tmp_path / "disk/manifest.json").is_file()
    assert (tmp_path / "synced/orchard/fruit.json").is_file()


@pytest.mark.parametrize(("tag", "expected"), [(0xA0000003, True), (0x9000001A, False)])
def test_a_junction_is_a_link_and_a_onedrive_folder_is_not(monkeypatch, tag, expected):
    with monkeypatch.context() as patch:
        patch.setattr(os, "lstat", lambda _: SimpleNamespace(st_mode=0o40755, st_reparse_tag=tag))
        found = is_link("folder")
    assert found is expected
