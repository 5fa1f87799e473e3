"""How every guess about a list is made: the signs for and against it are weighed and added up.

The sum decides what happens. From SURE, pnp acts and says so in a note. From LIKELY, it acts with a
warning. From POSSIBLE, it does not act, but warns. The words that count as signs are in words.toml.
"""

import tomllib
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import TypeVar

Candidate = TypeVar("Candidate")

SURE, LIKELY, POSSIBLE = 10, 3, 1
NEVER = -100  # the weight of a sign that rules a guess out


def weigh(*signs: tuple[float, object]) -> float:
    """Each sign is its weight and whether it is there; or, as a number, how many times."""
    return sum(
        weight * (found if isinstance(found, int | float) else bool(found))
        for weight, found in signs
    )


def best(
    candidates: Iterable[Candidate], weight: Callable[[Candidate], float], least: float = LIKELY
) -> Candidate | None:
    """The first of the weightiest candidates, unless even that weighs less than `least`."""
    weighed = [(weight(each), each) for each in candidates]
    most, winner = max(weighed, key=lambda pair: pair[0], default=(least, None))
    return winner if most >= least else None


@cache
def word_lists(section: str) -> dict[str, list[str]]:
    return {key: words.split() for key, words in _word_file()[section].items()}


@cache
def words(group: str) -> frozenset[str]:
    return frozenset(word_lists("groups")[group])


@cache
def _word_file() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
