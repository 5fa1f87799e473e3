import pytest

from tests.projects import numbered, write_picture, write_project


@pytest.fixture
def project(tmp_path):
    rows = numbered(4, qty="1", rules="Draw a card.", art="")
    rows[0]["art"] = "sun.png"
    folder = write_project(tmp_path / "project", rows)
    write_picture(folder / "sun.png", "orange")
    return folder


@pytest.fixture
def output(tmp_path):
    return tmp_path / "out"
