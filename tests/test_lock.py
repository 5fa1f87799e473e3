"""requirements.lock agrees with pyproject.toml. If not, run: python start.py lock"""

import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
LOCK = (ROOT / "requirements.lock").read_text(encoding="utf-8")
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
WANTED = [
    Requirement(text) for text in PROJECT["dependencies"] + PROJECT["optional-dependencies"]["dev"]
]
LINES = [line for line in LOCK.splitlines() if not line.startswith("#")]


def pin(line):
    name, version = line.split()[0].split("==")
    return canonicalize_name(name), version


def test_the_lock_was_made_from_these_requirements():
    direct = {pin(line)[0] for line in LINES if "(pyproject.toml)" in line}
    assert direct == {canonicalize_name(each.name) for each in WANTED}


def test_every_pin_is_a_version_that_the_project_accepts():
    accepted = {canonicalize_name(each.name): each.specifier for each in WANTED}
    pins = [(name, version) for name, version in map(pin, LINES) if name in accepted]
    assert len(pins) >= len(accepted)
    assert [(name, version) for name, version in pins if version not in accepted[name]] == []


def test_fonts_and_icon_sets_are_pinned_exactly():
    fonts = [each for each in WANTED if any(w in each.name for w in ("font", "icon", "emoji"))]
    loose = [each.name for each in fonts if not str(each.specifier).startswith("==")]
    assert loose == ["fonttools"]  # a library, which holds no font


def test_the_locks_name_no_registry():
    assert "://" not in LOCK
    assert '"resolved"' not in (ROOT / ".ci/package-lock.json").read_text(encoding="utf-8")
