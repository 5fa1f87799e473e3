"""Set pnp up in .venv, then run it. This needs only Python 3.11 or later.

python start.py            build and check the bundled games
python start.py test ...   run the tests
python start.py lock ...   bring requirements.lock up to date; --upgrade takes the newest versions
python start.py ARGS ...   run any pnp command, such as: python start.py build cards.csv

The two `Open pnp` files beside this one run it, to open the studio.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LOCK = "requirements.lock"
INSTALL = "pip", "install", "--quiet", "--disable-pip-version-check"
INSTALL_FAILED = """
pnp could not be set up; the reason is above. Check your internet connection. If a package is
missing or failed to build, your Python may be too new for it: run this with the version before."""


def run(*arguments: str, folder: "Path | None" = None, advice: str = "") -> None:
    """-P keeps the files of the current folder, perhaps a stranger's, from being imported."""
    status = subprocess.call([str(PYTHON), "-P", "-m", *arguments], cwd=folder)
    if status:
        sys.exit(advice or status)


def make_environment() -> None:
    """One that this script began with another Python is replaced; the user's own is used as is."""
    note = VENV / "made-with.txt"
    made_with = note.read_text(encoding="utf-8") if note.exists() else None
    if PYTHON.exists() and made_with in (None, sys.version):
        return
    outcome = "unfinished"
    try:
        venv.create(VENV, clear=made_with is not None, with_pip=True, symlinks=os.name != "nt")
        outcome = sys.version
    except (subprocess.CalledProcessError, SystemExit):
        sys.exit("This Python cannot make environments. On Debian or Ubuntu, install python3-venv.")
    finally:
        if VENV.is_dir():
            note.write_text(outcome, encoding="utf-8")


def set_up(extras: str) -> None:
    """Install once, and again when the requirements change or the checkout moves."""
    note = VENV / f"installed{extras}.txt"
    lists = [(ROOT / name).read_text(encoding="utf-8") for name in ("pyproject.toml", LOCK)]
    wanted = "\n".join([str(ROOT), *lists])
    if PYTHON.exists() and note.exists() and note.read_text(encoding="utf-8") == wanted:
        return
    print(f"Setting up in {VENV}. This takes a minute, once.", file=sys.stderr, flush=True)
    make_environment()
    project = "--constraint", LOCK, "--editable", f".{extras}"
    run(*INSTALL, *project, folder=ROOT, advice=INSTALL_FAILED)
    run("compileall", "-q", "pnp", folder=ROOT)
    note.write_text(wanted, encoding="utf-8")


def lock(options: "list[str]") -> None:
    """Pin every package, for all systems and every Python from 3.11. Pins that fit are kept."""
    make_environment()
    run(*INSTALL, "uv", advice=INSTALL_FAILED)
    scope = "--universal", "--python-version=3.11", "--extra=dev", "--only-binary=:all:"
    form = "--annotation-style=line", "--custom-compile-command=python start.py lock"
    files = "pyproject.toml", "--output-file", LOCK
    run("uv", "pip", "compile", "--quiet", *files, *scope, *form, *options, folder=ROOT)


def main(arguments: "list[str]") -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (an older Python must get this far)
        sys.exit("pnp needs Python 3.11 or later; get it from python.org.")
    if arguments[:1] == ["test"]:
        set_up("[dev]")
        run("pytest", "-n", "auto", *arguments[1:], folder=ROOT)
        return
    if arguments[:1] == ["lock"]:
        lock(arguments[1:])
        return
    set_up("")
    if arguments:
        run("pnp", *arguments)
    else:
        run("pnp", "build", folder=ROOT)
        run("pnp", "check", folder=ROOT)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
