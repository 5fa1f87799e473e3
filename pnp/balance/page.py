"""Reports as one HTML page that needs no other file, no script and no network."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor, log10
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from pnp.balance.comparison import Comparison
from pnp.balance.conclusions import conclusions, headline
from pnp.balance.sections import Column, Report, Row, Section, interval, shown
from pnp.balance.summary import byline, difference_label, verdict
from pnp.balance.tally import Estimate
from pnp.resources import TEMPLATES

_MOST_STEPS = 5


@dataclass(frozen=True, slots=True)
class Axis:
    """The scale of one column's plots."""

    column: Column
    step: float
    first: int  # in steps
    last: int

    def at(self, value: float) -> str:
        share = (value / self.step - self.first) / (self.last - self.first)
        return f"{100 * min(1.0, max(0.0, share)):.1f}%"

    def ticks(self) -> list[tuple[str, str]]:
        scale, suffix = {"share": (100, "%"), "points": (100, ""), "number": (1, "")}[
            self.column.unit
        ]
        values = (count * self.step for count in range(self.first, self.last + 1))
        return [(self.at(value), f"{round(value * scale, 6):g}{suffix}") for value in values]


def report_page(report: Report) -> str:
    return _page([report], None)


def comparison_page(comparison: Comparison) -> str:
    return _page([comparison.before, comparison.after], comparison)


def _page(reports: Sequence[Report], comparison: Comparison | None) -> str:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES / "report", encoding="utf-8"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        shown=shown, interval=interval, byline=byline, difference_label=difference_label
    )
    found = conclusions(reports[-1])
    differences = comparison.differences if comparison else ()
    section_ids = dict.fromkeys(section.id for report in reports for section in report.sections)
    return environment.get_template("page.html").render(
        reports=reports,
        conclusions=found,
        headline=headline(found),
        verdict=verdict(comparison) if comparison else "",
        changes={(d.section.id, d.row.id, d.column.id): d for d in differences if d.is_real},
        blocks=[_block(reports, section_id) for section_id in section_ids],
    )


def _block(reports: Sequence[Report], section_id: str) -> dict[str, Any]:
    """A section's versions, merged row by row."""
    versions = [
        next((each for each in report.sections if each.id == section_id), None)
        for report in reports
    ]
    present = [section for section in versions if section]
    by_id = [{row.id: row for row in section.rows} if section else {} for section in versions]
    rows: dict[str, Row] = {}
    for section in present:
        rows |= {row.id: row for row in section.rows if row.id not in rows}
    figures = {
        (row_id, column.id): [
            each[row_id].figures.get(column.id) if row_id in each else None for each in by_id
        ]
        for row_id in rows
        for column in present[0].columns
    }
    axes = [
        _axis(column, [each for row_id in rows for each in figures[row_id, column.id] if each])
        for column in present[0].columns
    ]
    return {
        "section": present[0],
        "rows": list(rows.values()),
        "axes": axes,
        "figures": figures,
        "histograms": [section and section.histogram for section in versions],
        "crosses": [section and _cross_table(section) for section in versions],
    }


def _axis(column: Column, figures: Sequence[Estimate]) -> Axis:
    ends = [end for figure in figures for end in (figure.low, figure.high)]
    fair = column.fair or 0.0
    low, high = min([fair - column.band, *ends]), max([fair + column.band, *ends])
    rough = (high - low or 1) / _MOST_STEPS
    decade = 10.0 ** floor(log10(rough))
    step = next(size * decade for size in (1, 2, 2.5, 5, 10) if size * decade >= rough * 0.999)
    first = floor(low / step + 1e-9)
    return Axis(column, step, first, max(first + 1, ceil(high / step - 1e-9)))


def _cross_table(section: Section) -> dict[str, Any] | None:
    """Each side's win rate against each other side."""
    rates = {}
    for row, _, figure in section.figures():
        if row.sides:
            rates[row.sides], rates[row.sides[::-1]] = figure.value, 1 - figure.value
    names = list(dict.fromkeys(name for row in section.rows for name in row.sides or ()))
    return {"names": names, "rates": rates} if rates else None
