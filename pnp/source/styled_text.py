"""Cells that a workbook shows in bold, struck through, raised or coloured."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from pnp.drawing.items import Colour
from pnp.source.cells import clean

_SCRIPTS = {
    "raised": str.maketrans("0123456789+-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻"),
    "lowered": str.maketrans("0123456789+-", "₀₁₂₃₄₅₆₇₈₉₊₋"),
}
_DECORATION = ("bold", "italic", "underline", "colour")  # the others change what a text means
_DARKEST, _LIGHTEST = 0.27, 0.85


class RunStyle(NamedTuple):
    bold: bool = False
    italic: bool = False
    underline: bool = False
    strike: bool = False
    script: str = ""  # "raised" or "lowered"
    colour: Colour | None = None


PLAIN = RunStyle()


class Run(NamedTuple):
    text: str
    style: RunStyle = PLAIN


class StyledText(str):
    """A cell whose `runs` are what a card prints. As a string it is what they mean, for rules and
    tooltips: a struck part is left out, and a raised 2 is ²."""

    runs: tuple[Run, ...]

    def __repr__(self) -> str:
        return f"StyledText{self.runs!r}"  # the build's cache tells cards apart by this


def styled_text(runs: Iterable[Run]) -> str:
    """The cleaned cell: a `StyledText`, or a plain string if no run has a style."""
    # The bars keep the spaces between runs.
    kept = [
        Run(clean(f"|{''.join(run.text for run in alike)}|")[1:-1], style)
        for style, alike in groupby((run for run in runs if run.text), lambda run: run.style)
    ]
    filled = [at for at, run in enumerate(kept) if run.text.strip()]
    if all(kept[at].style == PLAIN for at in filled):
        return clean("".join(run.text for run in kept))
    kept = kept[filled[0] : filled[-1] + 1]
    kept[0] = kept[0]._replace(text=kept[0].text.lstrip())
    kept[-1] = kept[-1]._replace(text=kept[-1].text.rstrip())
    standing = [run for run in kept if not run.style.strike]
    if len(kept) == 1 or not any(run.text.strip() for run in standing):
        meant = "".join(run.text for run in kept)
    else:
        meant = "".join(run.text.translate(_SCRIPTS.get(run.style.script, {})) for run in standing)
    cell = StyledText(meant.replace("  ", " ").strip() if standing != kept else meant)
    cell.runs = tuple(kept)
    return cell


def runs_of(cell: str) -> tuple[Run, ...]:
    return cell.runs if isinstance(cell, StyledText) else (Run(cell),)


def as_printed(cell: str) -> str:
    """Every letter that a card shows of the cell."""
    return "".join(run.text for run in runs_of(cell))


def ink(colour: Colour | None) -> Colour | None:
    """Black and white only suit a sheet's own background, so the layout's colour replaces them."""
    return colour if colour and max(colour[:3]) > _DARKEST and min(colour[:3]) < _LIGHTEST else None


def without_usual_style(column: Sequence[str]) -> list[str]:
    """A style that most whole cells of a column share is the look of the sheet, not of a card."""
    shared: Counter[tuple[str, object]] = Counter()
    for cell in column:
        for name in _DECORATION if isinstance(cell, StyledText) else ():
            if len(values := {getattr(run.style, name) for run in runs_of(cell)}) == 1:
                shared[name, values.pop()] += 1
    usual = [pair for pair, count in shared.items() if pair[1] and 2 * count > len(column)]

    def reduced(style: RunStyle) -> RunStyle:
        names = [name for name, value in usual if getattr(style, name) == value]
        return style._replace(**{name: getattr(PLAIN, name) for name in names})

    return [
        styled_text(Run(run.text, reduced(run.style)) for run in cell.runs)
        if usual and isinstance(cell, StyledText)
        else cell
        for cell in column
    ]
