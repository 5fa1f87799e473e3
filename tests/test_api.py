"""What `import pnp` offers."""

import pytest

import pnp
from tests.projects import numbered, write_project


def test_the_api_loads_builds_and_checks(tmp_path):
    project = write_project(tmp_path / "project", numbered(4, qty="1", rules="Draw.", art=""))
    output = tmp_path / "out"
    assert [card.name for card in pnp.load(project).decks[0].cards][:2] == ["Card 1", "Card 2"]
    assert pnp.build_game(project, output).copies == 4
    assert pnp.check_game(project, output).passed
    (output / "cards/main/card-1.png").unlink()
    assert not pnp.check_game(project, output).passed


def test_bad_input_raises_with_its_problems(tmp_path):
    with pytest.raises(pnp.PnpError) as raised:
        pnp.load(tmp_path / "absent.csv")
    assert "absent.csv" in str(raised.value.problems[0])
