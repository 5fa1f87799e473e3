import json
import re
import shutil
import socket
from pathlib import Path

import pytest

from pnp.table.reading import read_save
from tests.projects import numbered, write_project
from tests.push.stand_in import StandIn, free_port

LOOT_LINE = Path(__file__).parents[2] / "examples" / "loot-line"


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr("pnp.push.pushing.POLL_SECONDS", 0.05)


@pytest.fixture
def running(run_pnp, tmp_path):
    """Builds a project and loads it in the stand-in. Gives that, and a way to push to it."""
    servers = []

    def start(project):
        common = project, "-o", tmp_path / "out", "--trust"
        assert run_pnp("build", *common).exit_code == 0
        tts = StandIn(read_save(next((tmp_path / "out" / "tts").glob("*.json"))))
        servers.append(tts)
        return tts, lambda *options: run_pnp("push", *common, *tts.ports, *options)

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture
def project(tmp_path):
    folder = write_project(
        tmp_path / "p", numbered(2), more="table: {script: own.lua, ui: own.xml}"
    )
    (folder / "own.lua").write_text("-- first\n", encoding="utf-8")
    (folder / "own.xml").write_text("<Text>Zoë</Text>", encoding="utf-8")
    return folder


def test_an_edit_is_sent_with_the_screen_and_the_old_script_is_kept(running, project):
    tts, push = running(project)
    (project / "own.lua").write_text('print("Hello\\27[2J")\n', encoding="utf-8")
    result = push()
    assert result.exit_code == 0, result.output
    assert result.stdout == "Hello[2J\n"
    assert "Hello" in tts.save["LuaScript"] and "Zoë" in tts.save["XmlUI"]
    kept = Path(re.search(r"are kept in (.*)\.", result.stderr)[1])
    assert "-- first" in (kept / "Global.lua").read_text(encoding="utf-8")


def test_an_error_names_the_source_file_and_line(running, project):
    _, push = running(project)
    (project / "own.lua").write_text("\nfunction onLoad()\n  missing()\nend\n", encoding="utf-8")
    result = push("--json")
    answer = json.loads(result.stdout)
    assert (result.exit_code, answer["passed"]) == (1, False)
    assert "own.lua, line 3: attempt to call" in answer["errors"][0]


def test_another_games_script_is_not_replaced(running, project):
    tts, push = running(project)
    tts.save |= {"GameMode": "Chess", "LuaScript": "-- theirs"}
    result = push()
    assert result.exit_code == 1
    assert "has `Chess` open, and not `Demo`" in result.output
    assert tts.save["LuaScript"] == "-- theirs"


def test_the_self_test_decides_the_exit_status(running, tmp_path):
    project = shutil.copytree(LOOT_LINE, tmp_path / "p", ignore=shutil.ignore_patterns("output"))
    _, push = running(project)
    result = push("--self-test")
    assert result.exit_code == 0, result.output
    assert "Self-test passed" in result.stdout

    rules = project / "rules" / "rules.lua"
    lines = rules.read_text(encoding="utf-8").splitlines()
    at = next(number for number, line in enumerate(lines, 1) if ".apply" in line)
    lines.insert(at, "missing()")
    rules.write_text("\n".join(lines), encoding="utf-8")
    result = push("--self-test")
    assert result.exit_code == 1
    assert "attempt to call" in result.stdout


def test_a_game_without_rules_has_no_self_test(running, project):
    tts, push = running(project)
    assert "only a game with rules" in push("--self-test").output
    assert tts.table is None


def test_nothing_is_built_when_the_game_is_not_running(run_pnp, project, tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        ports = "--port", closed.getsockname()[1], "--listen", free_port()
        result = run_pnp("push", project, "-o", tmp_path / "out", *ports)
    assert result.exit_code == 1
    assert "Tabletop Simulator is not running" in result.output
    assert not (tmp_path / "out").exists()


def test_silence_and_a_taken_port_are_explained(running, project, monkeypatch):
    tts, push = running(project)
    monkeypatch.setattr("pnp.push.pushing.ANSWER_SECONDS", 0.1)
    tts.is_deaf = True
    assert "does not answer" in push().output
    with socket.create_server(("127.0.0.1", tts.listen)):
        assert f"cannot listen on port {tts.listen}" in push().output
