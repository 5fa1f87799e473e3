"""A script that is stuck inside one text search ends with an error, or at Ctrl-C."""

import signal
import subprocess
import sys

import pytest

from tests.projects import numbered, write_project

STUCK = 'string.rep("a", 40):find(string.rep("a*", 20) .. "b")'
# In a process of its own, as the stuck thread runs until that ends.
PNP = """
import os, sys
from pnp.lua import sandbox
sandbox.SECONDS = int(sys.argv.pop())
start = sandbox.Sandbox.__init__
def announced(self, *arguments, **options):
    start(self, *arguments, **options)
    os.write(1, b"lua\\n")
sandbox.Sandbox.__init__ = announced
from pnp.cli import main
main()
"""


def start(project, output, command, seconds):
    write_project(project, numbered(1), more="table: {script: own.lua}")
    (project / "own.lua").write_text(STUCK, encoding="utf-8")
    arguments = [sys.executable, "-c", PNP, command, project, "-o", output, str(seconds)]
    return subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def finish(process):
    try:
        return process.communicate(timeout=100)[1]
    finally:
        process.kill()


def test_the_build_names_the_script(project, output):
    process = start(project, output, "build", 1)
    assert "own.lua: the game's Lua script ran for" in finish(process)
    assert (process.returncode, output.exists()) == (1, False)


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C would reach the tests too")
def test_an_interruption_ends_the_build_and_clears_up(project, output):
    process = start(project, output, "build", 1000)
    assert process.stdout.readline() == "lua\n"
    process.send_signal(signal.SIGTERM)
    assert "Traceback" not in finish(process)
    assert (process.returncode, output.exists()) == (1, False)
