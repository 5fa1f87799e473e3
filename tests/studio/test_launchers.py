"""The files to double-click, as far as they can be tried on this system."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
WINDOWS, MAC = ROOT / "Open pnp (Windows).bat", ROOT / "Open pnp (macOS).command"
needs_a_shell = pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")


def launch(folder, pythons):
    """With a start.py that prints its arguments, and only these programs to be found."""
    programs, checkout = folder / "bin", folder / "my pnp (1)"
    programs.mkdir()
    checkout.mkdir()
    for name, target in {"dirname": shutil.which("dirname"), **pythons}.items():
        (programs / name).symlink_to(target)
    (checkout / "start.py").write_text("import sys; print(*sys.argv[1:])", encoding="utf-8")
    launcher = shutil.copy(MAC, checkout)
    return subprocess.run([launcher], env={"PATH": str(programs)}, capture_output=True, text=True)


def test_each_has_its_system_s_line_endings():
    batch = WINDOWS.read_bytes()
    assert batch.isascii()
    assert batch.count(b"\r\n") == batch.count(b"\n") > 0
    assert b"\r" not in MAC.read_bytes()


@needs_a_shell
def test_an_old_python_is_passed_over_and_the_studio_opened(tmp_path, run_pnp):
    ran = launch(tmp_path, {"python3": shutil.which("false"), "python3.12": sys.executable})
    assert ran.stdout.strip() == "watch --start-page --open"
    assert ran.stdout.strip() in WINDOWS.read_text(encoding="ascii")
    assert run_pnp(*ran.stdout.split(), "--help").exit_code == 0


@needs_a_shell
def test_without_python_one_sentence_says_how_to_get_it(tmp_path):
    ran = launch(tmp_path, {})
    (sentence,) = ran.stdout.splitlines()
    assert (ran.returncode, ran.stderr, "python.org" in sentence) == (1, "", True)
    assert sentence in WINDOWS.read_text(encoding="ascii")
