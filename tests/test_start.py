"""The environment that start.py makes."""

import sys

import pytest

import start


@pytest.fixture
def creations(tmp_path, monkeypatch):
    """Whether each environment that was made cleared the folder first."""
    python, cleared = tmp_path / "python", []

    def create(folder, clear, **options):
        cleared.append(clear)
        python.touch()

    monkeypatch.setattr(start, "VENV", tmp_path)
    monkeypatch.setattr(start, "PYTHON", python)
    monkeypatch.setattr(start.venv, "create", create)
    return cleared


def test_another_python_replaces_the_environment(creations, monkeypatch):
    start.make_environment()
    start.make_environment()
    monkeypatch.setattr(sys, "version", "another")
    start.make_environment()
    assert creations == [False, True]


def test_the_users_own_environment_is_kept(creations):
    start.PYTHON.touch()
    start.make_environment()
    assert creations == []
