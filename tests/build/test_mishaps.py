"""Whatever goes wrong, the last good build stays, and nobody else's file is harmed."""

import errno
import json
import subprocess
import sys
from pathlib import Path

import pytest

from pnp.commit import staging
from pnp.files import digest
from tests.projects import contents, numbered, write_project, write_rows

KILLED_AT_RENAME = """
import os, pathlib, sys
left, rename = int(sys.argv.pop()), pathlib.Path.rename
def counted(self, target):
    global left
    if (left := left - 1) < 0:
        os._exit(9)
    return rename(self, target)
pathlib.Path.rename = counted
from pnp.cli import main
main()
"""


@pytest.fixture
def build(project, output, run_pnp):
    return lambda: run_pnp("build", project, "-o", output)


@pytest.fixture
def good(project, output, build):
    """The files of a good build, whose source has since been edited."""
    assert build().exit_code == 0
    write_rows(project / "cards.csv", numbered(5, rules="Burn a card."))
    return contents(output)


def fail_renames(monkeypatch, when, error):
    rename, calls = Path.rename, []

    def failing(self, target):
        calls.append(self)
        if when(len(calls), self):
            raise error
        return rename(self, target)

    monkeypatch.setattr(Path, "rename", failing)


def test_bad_input_leaves_the_last_build(project, output, good, build):
    (project / "layouts/face.yaml").write_text('draw:\n  - text: "{{ nmae }}"\n', encoding="utf-8")
    result = build()
    assert result.exit_code == 1
    assert "face.yaml, line 2" in result.stderr
    assert contents(output) == good


def test_a_first_build_that_fails_leaves_no_folder(project, output, build):
    (project / "cards.csv").write_bytes(b"")
    assert build().exit_code == 1
    assert not output.exists()


def test_a_full_disk_leaves_the_last_build(output, good, build, monkeypatch):
    write = staging.Staging.write

    def fill_up(self, path, data):
        if path.endswith("letter.pdf"):
            raise OSError(errno.ENOSPC, "No space left on device")
        return write(self, path, data)

    monkeypatch.setattr(staging.Staging, "write", fill_up)
    result = build()
    assert (result.exit_code, contents(output)) == (1, good)
    assert "disk is full" in result.stderr


def test_a_pdf_locked_by_a_viewer_is_named(output, good, build, monkeypatch):
    denied = PermissionError(errno.EACCES, "in use by another process")
    fail_renames(monkeypatch, lambda _, file: file.name == "demo-letter.pdf", denied)
    result = build()
    assert (result.exit_code, contents(output)) == (1, good)
    assert "demo-letter.pdf" in result.stderr
    assert "close any program" in result.stderr


@pytest.mark.parametrize("moment", [1, 2, 9, 16, 21])
def test_ctrl_c_during_the_swap_undoes_it(moment, output, good, build, monkeypatch):
    fail_renames(monkeypatch, lambda count, _: count == moment, KeyboardInterrupt())
    assert build().exit_code == 1
    assert contents(output) == good


@pytest.mark.parametrize("moment", [3, 20])
def test_a_killed_build_fails_the_check_and_the_next_recovers(
    moment, project, output, good, build, run_pnp
):
    command = [sys.executable, "-c", KILLED_AT_RENAME, "build", project, "-o", output, str(moment)]
    assert subprocess.run(command, capture_output=True).returncode == 9
    result = run_pnp("check", project, "-o", output)
    assert result.exit_code == 1
    assert "did not finish" in result.stderr
    assert build().exit_code == 0
    assert run_pnp("check", project, "-o", output).exit_code == 0
    assert not (output / ".pnp-staging").exists()


def test_two_builds_at_once_take_turns(project, output, run_pnp):
    command = [sys.executable, "-m", "pnp", "build", project, "-o", output]
    builds = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(2)]
    assert [each.wait() for each in builds] == [0, 0]
    assert run_pnp("check", project, "-o", output).exit_code == 0


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-9] + b"x" * 9])
def test_a_damaged_cache_is_ignored(damage, tmp_path, output, build, monkeypatch):
    monkeypatch.setenv("PNP_CACHE", str(tmp_path / "cache"))
    build()
    good = contents(output)
    files = [file for file in (tmp_path / "cache").rglob("*") if file.is_file()]
    assert len(files) >= 3
    for file in files:
        file.write_bytes(damage(file.read_bytes()))
    (output / "print/demo-a4.pdf").unlink()
    assert (build().exit_code, contents(output)) == (0, good)


def test_a_cache_that_cannot_be_written_is_done_without(tmp_path, build, monkeypatch):
    (tmp_path / "cache").write_bytes(b"a file, not a folder")
    monkeypatch.setenv("PNP_CACHE", str(tmp_path / "cache"))
    assert build().exit_code == 0


@pytest.mark.parametrize(
    "damage", [Path.unlink, lambda file: file.write_bytes(b'{"format": 1, "ga')]
)
def test_a_lost_manifest_is_written_again(damage, project, output, good, build, run_pnp):
    damage(output / "manifest.json")
    assert build().exit_code == 0
    assert run_pnp("check", project, "-o", output).exit_code == 0


def test_other_files_stay(project, output, good, build):
    mine = ["notes.txt", "cards/main/sketch.psd", "tts/assets/mine.jpg", "print/cover.pdf"]
    for path in mine:
        (output / path).write_bytes(b"mine")
    assert build().exit_code == 0
    assert [(output / path).read_bytes() for path in mine] == [b"mine"] * len(mine)


@pytest.mark.parametrize("path", ["cards/main/card-1.png", "manifest.json", "print/demo-a4.pdf"])
def test_a_file_in_the_way_is_never_replaced(path, output, build):
    (output / path).parent.mkdir(parents=True)
    (output / path).write_bytes(b'{"mine": true}')
    result = build()
    assert result.exit_code == 1
    assert Path(path).name in result.stderr
    assert contents(output) == {path: b'{"mine": true}'}


def test_a_manifest_cannot_name_a_file_outside_for_removal(tmp_path, output, good, build):
    (tmp_path / "diary.txt").write_bytes(b"mine")
    manifest = json.loads(good["manifest.json"])
    manifest["files"]["../diary.txt"] = digest(b"mine")
    (output / "manifest.json").write_text(json.dumps(manifest), encoding="utf-8")
    build()
    assert (tmp_path / "diary.txt").read_bytes() == b"mine"


def test_every_stages_mistakes_come_in_one_go(project, build):
    more = "table: {deal: {mian: 3}}\nprint: {bleed: 9}\nrulebook: rules.md"
    write_project(project, numbered(2, art="absent.png"), more=more)
    (project / "rules.md").write_text("![](card:main/card-9)\n", encoding="utf-8")
    (project / "layouts/back.yaml").write_text('draw: [{text: "{{ cots }}"}]\n', encoding="utf-8")
    said = build().stderr
    assert [
        word for word in ("mian", "bleed", "card-9", "cots", "absent") if word not in said
    ] == []


def test_a_mistake_in_a_projects_lua_names_its_own_file(project, output, build, run_pnp):
    write_project(project, numbered(2), more="table: {script: own.lua}")
    (project / "own.lua").write_text("function onLoad()\n  nothing()\nend\n", encoding="utf-8")
    build()
    assert "own.lua, line 2" in run_pnp("check", project, "-o", output).stderr
