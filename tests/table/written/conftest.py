import pytest

from tests.table.written.games import FAIR, opened


@pytest.fixture(scope="session")
def fair(tmp_path_factory):
    return opened(tmp_path_factory.mktemp("fair"), FAIR, "1-10")
