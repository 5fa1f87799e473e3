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
