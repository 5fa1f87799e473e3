"""A report's conclusions in plain sentences: what looks unfair, how sure that is, what to try.

They are drawn from the sections alone. Those that every game has are known by their ids, and a
game's own by their shape: rows with two sides, effects in points, or any column with a fair line.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import NormalDist

from pnp.balance.sections import Column, Report, Row, Section
from pnp.balance.tally import Estimate

_NOTICEABLE = 0.03  # a smaller lead is not worth changing a game for
_PRECISE = 0.1  # within this, "no lead was found" means something
_MANY_DRAWS = 0.15
_TOO_HARD, _TOO_EASY = 0.2, 0.85  # a team's share of wins
_MOST_NAMED = 3
_VERDICTS = ("unfair", "notable", "unsure", "fine")
_FIRST_PLAYER = "The first player"
_MORE_GAMES = "Simulate four times as many games before you change anything."


@dataclass(frozen=True, slots=True)
class Conclusion:
    section: str  # its id
    finding: str
    sureness: str
    advice: str = ""
    verdict: str = "unfair"  # one of _VERDICTS

    def __str__(self) -> str:
        return " ".join(filter(None, (self.finding, self.sureness, self.advice)))


@dataclass(frozen=True, slots=True)
class _Outlier:
    row: Row
    figure: Estimate
    gap: float  # above the fair value, or below it if negative
    luck: float  # the chance that any of the figures examined would stray as far by luck


def conclusions(report: Report) -> list[Conclusion]:
    """What is unfair comes first, then what is open, then what looks fine."""
    found = [
        conclusion
        for section in report.sections
        for conclusion in _KNOWN.get(section.id, _own_section)(section)
    ]
    first = next((each for each in found if each.finding.startswith(_FIRST_PLAYER)), None)
    seats = next((each for each in found if each.section == "seats"), None)
    if first and seats:  # both are about the order of play, so the graver one is enough
        is_graver = first.verdict == "unfair" and seats.verdict != "unfair"
        found.remove(seats if is_graver else first)
    return sorted(found, key=lambda each: _VERDICTS.index(each.verdict))


def headline(found: Sequence[Conclusion]) -> str:
    if count := sum(each.verdict == "unfair" for each in found):
        return f"{count} things need a look." if count > 1 else "One thing needs a look."
    if not found or any(each.verdict == "unsure" for each in found):
        return "Nothing is clearly unfair, but more games are needed to be sure."
    if any(each.verdict == "notable" for each in found):
        return "Nothing is clearly unfair, but some figures stand out."
    return "Nothing looks unfair."


def _percent(share: float) -> str:
    return f"{share:.0%}"


def _points(share: float) -> str:
    points = round(abs(share) * 100)
    return f"{points} point{'s' * (points != 1)}"


def _listed(parts: Sequence[str], total: int = 0) -> str:
    parts = [*parts, *([f"{total - len(parts)} more"] if total > len(parts) else [])]
    return f"{', '.join(parts[:-1])} and {parts[-1]}" if len(parts) > 1 else parts[0]


def _figures(section: Section, column: Column, *ids: str) -> list[tuple[Row, Estimate]]:
    rows = (row for row in section.rows if not ids or row.id in ids)
    return [(row, figure) for row in rows if (figure := row.figures.get(column.id))]


def _outliers(figures: Sequence[tuple[Row, Estimate]], fair: float, band: float) -> list[_Outlier]:
    """The figures whose intervals leave out `fair`, the furthest first. If some lie further out
    than luck explains, given how many figures there are (Bonferroni), only those."""
    found = []
    for row, figure in figures:
        gap = figure.value - fair
        if abs(gap) > max(band, _NOTICEABLE) and not figure.low <= fair <= figure.high:
            reach = figure.value - figure.low if gap > 0 else figure.high - figure.value
            distance = abs(gap) / reach * NormalDist().inv_cdf(0.975) if reach else float("inf")
            luck = 2 * NormalDist().cdf(-distance) * len(figures)
            found.append(_Outlier(row, figure, gap, luck))
    found.sort(key=lambda each: -abs(each.gap))
    return [each for each in found if each.luck < 0.05] or found


def _judged(section: Section, named: Sequence[_Outlier], finding: str, advice: str) -> Conclusion:
    luck, games = max(each.luck for each in named), min(each.figure.games for each in named)
    basis = f"{'at least ' * (len(named) > 1)}{games:,} game{'s' * (games != 1)}"
    if luck >= 0.05:
        sureness = f"This may be luck, as it rests on {basis} and many figures were compared."
        return Conclusion(section.id, finding, sureness, _MORE_GAMES, "unsure")
    sureness = f"This is {'almost certain' if luck < 0.002 else 'likely'}, from {basis}."
    return Conclusion(section.id, finding, sureness, section.advice or advice)


def _nothing_found(
    section: Section, figures: Sequence[tuple[Row, Estimate]], fair: float, finding: str
) -> Conclusion:
    hidden = max(max(each.high - fair, fair - each.low) for _, each in figures)
    if hidden <= _PRECISE:
        sureness = f"Any lead is likely to be {_points(hidden)} of win rate at most."
        return Conclusion(section.id, finding, sureness, verdict="fine")
    sureness = f"But with so few games, a lead of {_points(hidden)} could have been missed."
    return Conclusion(section.id, finding, sureness, "Simulate more games.", "unsure")


def _outcomes(section: Section) -> Iterator[Conclusion]:
    column = section.columns[0]
    if column.fair is None:
        yield from _team_wins(section, column)
        return
    if first := _figures(section, column, "first_player"):
        found = _outliers(first, column.fair, column.band)
        rates = f"{_percent(first[0][1].value)} of games, where {_percent(column.fair)} is even"
        if found:
            is_ahead = found[0].gap > 0
            advice = (
                "Try a weaker first turn, or give the later players a card or a point."
                if is_ahead
                else "Try giving the first player a card, a point or the win in a tie."
            )
            standing = "has an advantage" if is_ahead else "is at a disadvantage"
            yield _judged(section, found, f"{_FIRST_PLAYER} {standing}, and wins {rates}.", advice)
        else:
            finding = f"{_FIRST_PLAYER} has no clear advantage, and wins {rates}."
            yield _nothing_found(section, first, column.fair, finding)
    draws = _outliers(_figures(section, column, "draws"), _MANY_DRAWS, 0)
    if draws and draws[0].gap > 0:
        finding = f"Many games end in a draw: {_percent(draws[0].figure.value)} of them."
        yield _judged(section, draws, finding, "Try a rule that breaks ties.")


def _team_wins(section: Section, column: Column) -> Iterator[Conclusion]:
    figures = _figures(section, column)
    hard = [each for each in _outliers(figures, _TOO_HARD, 0) if each.gap < 0]
    easy = [each for each in _outliers(figures, _TOO_EASY, 0) if each.gap > 0]

    def rates(named: Sequence[tuple[Row, Estimate]]) -> str:
        return _listed(
            [f"{_percent(each.value)} {row.label.removeprefix('Won ')}" for row, each in named]
        )

    for found, word, advice in (
        (hard, "hard", "Try giving the players more time or more to start with."),
        (easy, "easy", "Try giving the players less time, or stronger threats."),
    ):
        if found:
            wins = rates([(each.row, each.figure) for each in found])
            yield _judged(
                section, found, f"The game looks too {word}: the bots win {wins}.", advice
            )
    if figures and not hard and not easy:
        reach = max(each.high - each.low for _, each in figures) / 2
        finding = f"The game is not clearly too easy or too hard: the bots win {rates(figures)}."
        sureness = f"These figures may be off by {_points(reach)}."
        is_open = reach > _PRECISE
        advice = "Simulate more games." * is_open
        yield Conclusion(section.id, finding, sureness, advice, "unsure" if is_open else "fine")


def _seats(section: Section) -> Iterator[Conclusion]:
    figures = _figures(section, section.columns[0])
    if found := _outliers(figures, 0, 0):
        named = found[:_MOST_NAMED]
        parts = [
            f"{each.row.label} is {_points(each.gap)} {'above' if each.gap > 0 else 'below'}"
            for each in named
        ]
        finding = f"The seats are uneven. {_listed(parts)} an even share of the wins."
        advice = "Try giving the weaker seats a head start, or passing the first turn each round."
        yield _judged(section, named, finding, advice)
    elif figures:
        yield _nothing_found(section, figures, 0, "No seat has a clear advantage.")


def _skill(section: Section) -> Iterator[Conclusion]:
    column = section.columns[0]
    rates = {row.id: figure for row, figure in _figures(section, column)}
    if column.fair is not None and (better := rates.get("greedy_v_random")):
        lead = better.above(column.fair)
        fact = f"a bot that thinks wins {_percent(better.value)} against play at random"
    elif (better := rates.get("greedy")) and (worse := rates.get("random")):
        lead = better - worse
        fact = f"bots that think win {_percent(better.value)}, random ones {_percent(worse.value)}"
    else:
        return
    basis = f"{better.games:,} game{'s' * (better.games != 1)}"
    if lead.low > 0:
        yield Conclusion(section.id, f"Skill counts: {fact}.", f"That is from {basis}.", "", "fine")
    elif lead.high < _PRECISE:
        advice = "Try giving the players more to choose from, or showing them more first."
        finding = f"Luck decides nearly everything: {fact}."
        yield Conclusion(section.id, finding, f"This is likely, from {basis}.", advice)
    else:
        finding = f"It is not clear that skill counts: {fact}."
        sureness = f"That is from only {basis}."
        yield Conclusion(section.id, finding, sureness, "Simulate more games.", "unsure")


def _own_section(section: Section) -> Iterator[Conclusion]:
    """Its first column with a fair line is the one that is judged."""
    lined = [(each, each.fair) for each in section.columns if each.fair is not None]
    if not lined or lined[0][0].unit == "number":
        return
    column, fair = lined[0]
    figures = _figures(section, column)
    found = _outliers(figures, fair, column.band)
    if any(row.sides for row, _ in figures):
        yield _matchups(section, figures, found, fair)
    elif column.unit == "points":
        yield from _effects(section, figures, found)
    elif named := found[:_MOST_NAMED]:
        parts = [f"“{each.row.label}” at {_percent(each.figure.value)}" for each in named]
        measure = f" in the column “{column.label}”" * (len(section.columns) > 1)
        finding = (
            f"{section.title}: {_listed(parts, len(found))} stand{'s' * (len(found) == 1)} out "
            f"from {_percent(fair)}{measure}."
        )
        advice = "If you did not intend it, change the rule or card behind it and compare."
        judged = _judged(section, named, finding, advice)
        # Without advice from the game, there is no telling whether such a figure is bad.
        is_unexplained = judged.verdict == "unfair" and not section.advice
        yield replace(judged, verdict="notable") if is_unexplained else judged


def _matchups(
    section: Section, figures: Sequence[tuple[Row, Estimate]], found: list[_Outlier], fair: float
) -> Conclusion:
    if not found:
        return _nothing_found(section, figures, fair, "No matchup is clearly one-sided.")
    named = found[:_MOST_NAMED]
    pairs = [(each.row.sides or ("", ""))[:: 1 if each.gap > 0 else -1] for each in named]
    parts = [
        f"{winner} against {loser} ({_percent(fair + abs(each.gap))})"
        for each, (winner, loser) in zip(named, pairs, strict=True)
    ]
    finding = f"Some sides win too often: {_listed(parts, len(found))}."
    advice = f"Try weakening {pairs[0][0]} or strengthening {pairs[0][1]}, and then compare."
    return _judged(section, named, finding, advice)


def _effects(
    section: Section, figures: Sequence[tuple[Row, Estimate]], found: list[_Outlier]
) -> Iterator[Conclusion]:
    for sign, outcome, advice in (
        (1, "win", "Try making {} weaker or dearer, unless it is meant to be a prize."),
        (-1, "lose", "Try making {} stronger or cheaper, unless it is meant to be a burden."),
    ):
        if side := [each for each in found if each.gap * sign > 0]:
            named = side[:_MOST_NAMED]
            parts = [f"{each.row.label} ({each.gap * 100:+.0f} points)" for each in named]
            finding = f"Players {outcome} more often with {_listed(parts, len(side))}."
            yield _judged(section, named, finding, advice.format(named[0].row.label))
    if figures and not found:
        yield _nothing_found(section, figures, 0, "No card clearly decides who wins.")


_KNOWN: dict[str, Callable[[Section], Iterator[Conclusion]]] = {
    "outcomes": _outcomes,
    "seats": _seats,
    "skill": _skill,
}
