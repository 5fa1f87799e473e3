import pytest

from tests.web.games import edition_of, write_game


@pytest.fixture(scope="session")
def refereed(tmp_path_factory, private_cache):
    """A short game with hands, a step taken at once and a house rule."""
    folder = write_game(tmp_path_factory.mktemp("refereed"))
    return edition_of(folder, folder / "out")


@pytest.fixture(scope="session")
def free(tmp_path_factory, private_cache):
    folder = write_game(tmp_path_factory.mktemp("free"), rules=None)
    return edition_of(folder, folder / "out")
