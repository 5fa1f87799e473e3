"""Two reports side by side, and the differences that are more than noise."""

from dataclasses import dataclass, replace
from math import erfc, sqrt
from pathlib import Path

from pnp.balance.sections import Column, Report, Row, Section
from pnp.balance.simulation import Version, open_study, stated_house_rules
from pnp.balance.tally import Estimate
from pnp.errors import failure, suggestion
from pnp.resources import named_games
from pnp.rules.interface import BadRecord
from pnp.rules.options import house_rules_of
from pnp.source.request import Request

FALSE_DISCOVERY_RATE = 0.05
FEWEST_GAMES = 10  # below this, the normal test is too bold


@dataclass(frozen=True, slots=True)
class Difference:
    section: Section
    row: Row
    column: Column
    before: Estimate
    after: Estimate
    is_real: bool = False

    @property
    def change(self) -> Estimate:
        return self.after - self.before

    @property
    def p_value(self) -> float:
        if min(self.before.games, self.after.games) < FEWEST_GAMES:
            return 1.0
        change = self.change
        # The half of the interval that reaches towards zero is the one that matters.
        towards_zero = change.value - change.low if change.value > 0 else change.high - change.value
        error = replace(change, low=-towards_zero, high=towards_zero).error
        if not error:
            return 0.0 if change.value else 1.0
        return erfc(abs(change.value) / error / sqrt(2))


@dataclass(frozen=True, slots=True)
class Comparison:
    before: Report
    after: Report
    differences: tuple[Difference, ...]  # of every figure that both reports have


def versions_to_compare(request: Request, other: str) -> tuple[Version, Version]:
    """`other` is a house rule, which is compared off and on, or another source of the game."""
    study = open_study(request)
    known = study.rules.house_rules
    try:
        named = house_rules_of({"options": other}, known)
    except BadRecord:
        named = frozenset()
    if named:
        stated, name = stated_house_rules(study), ", ".join(sorted(named))
        return (
            Version(request, f"{name} off", tuple(sorted(stated - named))),
            Version(request, f"{name} on", tuple(sorted(stated | named))),
        )
    if not Path(other).exists() and other not in named_games():
        choices = f"or one of the house rules {', '.join(known)}" if known else "of this game"
        raise failure(
            f"there is nothing called `{other}` to compare with; name a project folder {choices}"
            + suggestion(other, known)
        )
    second = replace(request, game=other)
    if type(open_study(second).rules).__name__ != type(study.rules).__name__:
        raise failure(f"`{other}` has other rules; compare two versions of the same game")
    return Version(request, request.game), Version(second, other)


def compare(before: Report, after: Report) -> Comparison:
    """A report has hundreds of figures, and one in twenty would pass a plain test by luck. So the
    marks follow Benjamini and Hochberg, which bounds the share of them that are false."""
    later = {
        (section.id, row.id, column.id): figure
        for section in after.sections
        for row, column, figure in section.figures()
    }
    differences = [
        Difference(section, row, column, figure, later[section.id, row.id, column.id])
        for section in before.sections
        for row, column, figure in section.figures()
        if (section.id, row.id, column.id) in later
    ]
    p_values = sorted(each.p_value for each in differences)
    step = FALSE_DISCOVERY_RATE / max(1, len(p_values))
    limit = max((p for rank, p in enumerate(p_values, 1) if p <= rank * step), default=-1.0)
    marked = tuple(replace(each, is_real=each.p_value <= limit) for each in differences)
    return Comparison(before, after, marked)
