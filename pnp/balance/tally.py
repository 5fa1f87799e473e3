"""Counts gathered game by game, and the estimates that they give."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import hypot, sqrt
from statistics import NormalDist

CONFIDENCE = 0.95
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)

Key = tuple[str | int, ...]


@dataclass(frozen=True, slots=True)
class Estimate:
    """A figure with its 95% confidence interval, and the games behind it."""

    value: float
    low: float
    high: float
    games: int

    @property
    def error(self) -> float:
        return (self.high - self.low) / (2 * _Z)

    def above(self, level: float) -> "Estimate":
        return Estimate(self.value - level, self.low - level, self.high - level, self.games)

    def __sub__(self, other: "Estimate") -> "Estimate":
        """The difference of independent estimates, by Newcombe's method."""
        value = self.value - other.value
        below = hypot(self.value - self.low, other.high - other.value)
        above = hypot(self.high - self.value, other.value - other.low)
        return Estimate(value, value - below, value + above, self.games + other.games)


class Tally:
    """Give each key at most one entry a game. What happens within a game is not independent, so
    the intervals come from how the games differ."""

    def __init__(self) -> None:
        self._sums: dict[Key, list[float]] = {}

    def add(self, key: Key, count: float, out_of: float = 1) -> None:
        if out_of:
            terms = [1, count, out_of, count * count, count * out_of, out_of * out_of]
            self._add_terms(key, terms)

    def merge(self, other: "Tally") -> None:
        for key, terms in other._sums.items():
            self._add_terms(key, terms)

    def _add_terms(self, key: Key, terms: list[float]) -> None:
        sums = self._sums.setdefault(key, [0] * len(terms))
        for at, term in enumerate(terms):
            sums[at] += term

    def under(self, *prefix: str | int) -> Iterator[Key]:
        """The rest of every key that begins so."""
        return (key[len(prefix) :] for key in self._sums if key[: len(prefix)] == prefix)

    def games(self, *key: str | int) -> int:
        return int(self._sums[key][0]) if key in self._sums else 0

    def total(self, *key: str | int) -> float:
        return self._sums[key][1] if key in self._sums else 0

    def share(self, *key: str | int) -> Estimate | None:
        """A rate from 0 to 1, with Wilson's interval."""
        if key not in self._sums:
            return None
        games, rate, variance = self._ratio(key)
        trials = min(rate * (1 - rate) / variance, self._sums[key][2]) if variance else games
        pull = _Z * _Z / trials
        centre = (rate + pull / 2) / (1 + pull)
        reach = sqrt(max(0, rate * (1 - rate)) * pull + pull * pull / 4) / (1 + pull)
        return Estimate(
            rate, max(0, min(rate, centre - reach)), min(1, max(rate, centre + reach)), games
        )

    def mean(self, *key: str | int) -> Estimate | None:
        """An average, with Student's interval. It needs two games."""
        if self.games(*key) < 2:
            return None
        games, value, variance = self._ratio(key)
        reach = _student(games - 1) * sqrt(variance * games / (games - 1))
        return Estimate(value, value - reach, value + reach, games)

    def _ratio(self, key: Key) -> tuple[int, float, float]:
        games, count, out_of, squares, products, out_of_squares = self._sums[key]
        ratio = count / out_of
        scatter = squares - 2 * ratio * products + ratio * ratio * out_of_squares
        return int(games), ratio, scatter / out_of**2 if scatter > 1e-9 else 0.0


def _student(freedom: int) -> float:
    """Student's quantile for CONFIDENCE: exact for the fewest games, then Fisher's expansion."""
    if freedom <= 3:
        return (12.706, 4.303, 3.182)[freedom - 1]
    first, second = (_Z**3 + _Z) / 4, (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96
    return _Z + first / freedom + second / freedom**2
