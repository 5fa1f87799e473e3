"""The whole check of a build."""

import json

import pytest

import pnp
from tests.projects import numbered, write_project


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_every_part_reads_the_save_in_any_encoding(encoding, tmp_path):
    project = write_project(tmp_path / "project", numbered(2))
    file = pnp.build_game(project, tmp_path / "out").folder / "tts/demo.json"
    save = json.loads(file.read_bytes())
    save["LuaScript"] += "\nfunction onLoad() print(math.fmod(5, 3)) Player.White.nonsense() end"
    file.write_text(json.dumps(save), encoding=encoding)
    found = " ".join(map(str, pnp.check_game(project, tmp_path / "out").problems))
    assert "rounds its quotient" in found
    assert "on the simulated table" in found and "nonsense" in found


def test_nothing_is_read_through_a_link_that_leaves_the_output(tmp_path):
    project = write_project(tmp_path / "project", numbered(1))
    image = pnp.build_game(project, tmp_path / "out").folder / "cards/main/card-1.png"
    moved = image.rename(tmp_path / "elsewhere.png")
    try:
        image.symlink_to(moved)
    except OSError:
        pytest.skip("this account may not make links")
    with pytest.raises(pnp.PnpError, match="leads out of its folder"):
        pnp.check_game(project, tmp_path / "out")
    assert pnp.check_game(project, tmp_path / "out", trust=True).passed


def test_a_manifest_cannot_name_a_source_outside_the_project(tmp_path):
    project = write_project(tmp_path / "project", numbered(1))
    file = pnp.build_game(project, tmp_path / "out").folder / "manifest.json"
    manifest = json.loads(file.read_bytes())
    manifest["sources"]["up/secret.txt"] = "0"
    try:
        (project / "up").symlink_to(tmp_path, target_is_directory=True)
    except OSError:
        pytest.skip("this account may not make links")
    file.write_text(json.dumps(manifest), encoding="utf-8")
    (problem,) = pnp.check_game(project, tmp_path / "out").problems
    assert "outside the project" in problem.message
