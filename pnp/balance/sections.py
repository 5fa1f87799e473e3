"""What a report says, before it is set as text, JSON or HTML."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from pnp.balance.tally import Estimate, Tally

Unit = Literal["share", "points", "number"]  # points: a difference of two shares

_MOST_BARS = 24


@dataclass(frozen=True, slots=True)
class Column:
    id: str
    label: str
    unit: Unit = "share"
    fair: float | None = None  # where a line is drawn
    band: float = 0.0  # how far either side of `fair` is shaded


@dataclass(frozen=True, slots=True)
class Row:
    id: str
    label: str
    figures: Mapping[str, Estimate | None]  # by column; None where there were no games
    detail: str = ""
    is_headline: bool = False  # its first figure also stands at the top of the page
    sides: tuple[str, str] | None = None  # rows with two sides are also drawn as a cross table


@dataclass(frozen=True, slots=True)
class Histogram:
    label: str
    bars: tuple[tuple[str, float], ...]  # a label and a share of the games


@dataclass(frozen=True, slots=True)
class Section:
    id: str
    title: str
    note: str  # what the figures mean, and how they were measured
    columns: tuple[Column, ...]
    rows: tuple[Row, ...]
    histogram: Histogram | None = None
    advice: str = ""  # what to try, if a figure lies far from its column's fair line

    def figures(self) -> Iterator[tuple[Row, Column, Estimate]]:
        for row in self.rows:
            for column in self.columns:
                if figure := row.figures.get(column.id):
                    yield row, column, figure


@dataclass(frozen=True, slots=True)
class Report:
    game: str
    title: str
    label: str  # tells it from the other in a comparison
    seed: int
    games: int  # as asked for; a game's study says what it counts
    played: int  # in all trials
    unfinished: int
    house_rules: tuple[str, ...]
    sections: tuple[Section, ...]


def histogram(label: str, tally: Tally, name: str) -> Histogram | None:
    """Of the whole numbers that were tallied as `(name, number)`."""
    counts = {int(number): tally.games(name, number) for (number,) in tally.under(name)}
    if not counts:
        return None
    least, most, games = min(counts), max(counts), sum(counts.values())
    width = (most - least) // _MOST_BARS + 1
    bins: Counter[int] = Counter()
    for number, count in counts.items():
        bins[number - (number - least) % width] += count
    bars = (
        (f"{start}-{start + width - 1}" if width > 1 else str(start), bins[start] / games)
        for start in range(least, most + 1, width)
    )
    return Histogram(label, tuple(bars))


def shown(value: float, unit: Unit, *, signed: bool = False) -> str:
    """A figure as people read it. With a sign, a share is in percentage points."""
    if unit == "number":
        return f"{round(value, 2) + 0.0:{'+' * signed}.2f}"
    percent = round(value * 100, 1) + 0.0  # never -0.0
    return f"{percent:+.1f}" if signed or unit == "points" else f"{percent:.1f}%"


def interval(figure: Estimate, unit: Unit) -> str:
    return f"{shown(figure.low, unit).removesuffix('%')} to {shown(figure.high, unit)}"
