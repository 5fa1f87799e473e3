import pytest

import pnp


def test_the_api_loads_builds_and_checks(project, output):
    assert [card.name for card in pnp.load(project).decks[0].cards][:2] == ["Card 1", "Card 2"]
    assert pnp.build_game(project, output).copies == 4
    assert pnp.check_game(project, output).passed
    (output / "cards/main/card-1.png").unlink()
    assert not pnp.check_game(project, output).passed


def test_bad_input_raises_with_its_problems(tmp_path):
    with pytest.raises(pnp.PnpError) as raised:
        pnp.load(tmp_path / "absent.csv")
    assert "absent.csv" in str(raised.value.problems[0])
