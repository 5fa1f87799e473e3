"""Reports as JSON, and as a summary for the terminal."""

from collections.abc import Sequence
from textwrap import fill
from typing import Any

from pnp.balance.comparison import Comparison, Difference
from pnp.balance.conclusions import conclusions, headline
from pnp.balance.sections import Report, Section, interval, shown
from pnp.balance.tally import Estimate

FORMAT = 1
_DIGITS = 4
_MOST_ROWS = 16  # of a longer table, the summary shows the two ends
_END_ROWS = 3
_WIDTH = 96


def report_json(report: Report) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "game": report.game,
        "seed": report.seed,
        "games": report.games,
        "played": report.played,
        "unfinished": report.unfinished,
        "house_rules": list(report.house_rules),
        "sections": {section.id: _section_json(section) for section in report.sections},
    }


def comparison_json(comparison: Comparison) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "before": {"label": comparison.before.label, **report_json(comparison.before)},
        "after": {"label": comparison.after.label, **report_json(comparison.after)},
        "differences": [
            {
                "section": each.section.id,
                "row": each.row.id,
                "column": each.column.id,
                "before": round(each.before.value, _DIGITS),
                "after": round(each.after.value, _DIGITS),
                "change": _estimate_json(each.change),
                "significant": each.is_real,
            }
            for each in comparison.differences
        ],
    }


def _section_json(section: Section) -> dict[str, Any]:
    written: dict[str, Any] = {
        "title": section.title,
        "rows": {
            row.id: {"label": row.label}
            | {column: figure and _estimate_json(figure) for column, figure in row.figures.items()}
            for row in section.rows
        },
    }
    if section.histogram:
        written["histogram"] = {bar: round(share, _DIGITS) for bar, share in section.histogram.bars}
    return written


def _estimate_json(figure: Estimate) -> dict[str, float]:
    bounds = {"value": figure.value, "low": figure.low, "high": figure.high}
    return {key: round(value, _DIGITS) + 0.0 for key, value in bounds.items()} | {
        "games": figure.games
    }


def byline(report: Report) -> str:
    house_rules = ", ".join(report.house_rules) or "none"
    ending = f"{report.unfinished:,} did not end" if report.unfinished else "all ended"
    return f"{report.played:,} bot games, {ending}; seed {report.seed}; house rules: {house_rules}"


def report_text(report: Report) -> str:
    found = conclusions(report)
    lines = [f"{report.title}: {byline(report)}", "", headline(found)]
    lines += (
        fill(str(each), _WIDTH, initial_indent="- ", subsequent_indent="  ") for each in found
    )
    lines += ["", "Brackets hold 95% confidence intervals."]
    for section in report.sections:
        columns = section.columns[:2]
        table = [[section.title, *(column.label for column in columns)]]
        for row in section.rows:
            figures = ((row.figures.get(column.id), column.unit) for column in columns)
            cells = [
                f"{shown(figure.value, unit):>6} ({interval(figure, unit)})" if figure else "     -"
                for figure, unit in figures
            ]
            table.append([f"  {row.label}", *cells])
        if len(section.rows) > _MOST_ROWS:
            gap = [f"  ({len(section.rows) - 2 * _END_ROWS} more)"] + [""] * len(columns)
            table[1 + _END_ROWS : -_END_ROWS] = [gap]
        lines += ["", *_aligned(table)]
    return "\n".join(lines)


def comparison_text(comparison: Comparison) -> str:
    before, after = comparison.before, comparison.after
    lines = [f"{before.title}, {each.label}: {byline(each)}" for each in (before, after)]
    for section in before.sections:
        table = [[section.title, before.label, after.label, "change", ""]]
        for each in comparison.differences:
            if each.section is section and (each.is_real or _is_always_shown(each)):
                unit = each.column.unit
                table.append(
                    [
                        f"  {difference_label(each)}",
                        shown(each.before.value, unit),
                        shown(each.after.value, unit),
                        shown(each.change.value, unit, signed=True),
                        "*" * each.is_real,
                    ]
                )
        if len(table) > 1:
            lines += ["", *_aligned(table)]
    key = " They are marked *." if _real(comparison) else ""
    return "\n".join([*lines, "", verdict(comparison) + key])


def verdict(comparison: Comparison) -> str:
    real, figures = _real(comparison), len(comparison.differences)
    if not real:
        return f"None of the {figures} figures differs by more than noise."
    return f"{real} of the {figures} figures differ{'s' * (real == 1)} by more than noise."


def difference_label(difference: Difference) -> str:
    if len(difference.section.columns) == 1:
        return difference.row.label
    return f"{difference.row.label}: {difference.column.label.lower()}"


def _real(comparison: Comparison) -> int:
    return sum(each.is_real for each in comparison.differences)


def _is_always_shown(difference: Difference) -> bool:
    return len(difference.section.columns) == 1 and len(difference.section.rows) <= _MOST_ROWS


def _aligned(table: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return ["   ".join(map(str.ljust, row, widths)).rstrip() for row in table]
