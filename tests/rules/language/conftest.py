import pytest

from pnp.errors import PnpError
from tests.rules.language.harness import Both, open_rules, write_game


@pytest.fixture
def rules_of(tmp_path):
    return lambda *parts, **more: open_rules(write_game(tmp_path / "game", *parts, **more))


@pytest.fixture
def game(rules_of):
    """A game of these rules in both engines, with `record` for the keys of its set-up."""
    return lambda *parts, record=(), **more: Both(rules_of(*parts, **more), **dict(record))


@pytest.fixture
def mistake(rules_of):
    """The first problem with these rules."""

    def first_problem(*parts, **more):
        with pytest.raises(PnpError) as caught:
            rules_of(*parts, **more)
        return caught.value.problems[0]

    return first_problem
