"""Sets text in a box."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

from pnp.drawing.colours import BLACK
from pnp.drawing.geometry import centred
from pnp.drawing.items import Box, Colour
from pnp.errors import NOWHERE, Place, Problem
from pnp.layout.text.fitting import fit
from pnp.layout.text.fonts import Fonts
from pnp.layout.text.icons import Icons
from pnp.layout.text.keywords import Keywords
from pnp.layout.text.markup import Span, parse
from pnp.layout.text.painting import LinePainter
from pnp.layout.text.passage import Passage
from pnp.layout.text.shaper import Shaper
from pnp.layout.text.style import SetText, TextStyle
from pnp.source.model import Project

MAX_LETTERS = 20_000


class Typesetter:
    """Never raises for bad input: problems come back in the result."""

    def __init__(self, project: Project) -> None:
        self._language = project.language
        self._hyphenates = project.hyphenate
        self.fonts = Fonts(project)
        self._icons = Icons(project, self.fonts)
        self._keywords = Keywords(project.text.keywords)
        self._shapers: dict[object, Shaper] = {}

    def set(self, text: str, box: Box, style: TextStyle, place: Place = NOWHERE) -> SetText:
        """`box.height` may be `math.inf`; the text then starts at the top."""
        if refusal := _refusal(len(text), style, place):
            return refusal
        if not text.strip():
            return SetText(size=style.size)
        passage = self._read(_spans(text, style), style)
        size, lines = fit(passage, box, text)
        width = max(line.width for line in lines) * size
        height = passage.height(lines) * size
        spare = box.height - height if math.isfinite(box.height) else 0.0
        y = box.y + spare * {"top": 0.0, "middle": 0.5, "bottom": 1.0}[style.valign]
        painter = LinePainter(style, size, passage.cap_height)
        room = box.width if math.isfinite(box.width) else width
        for line in lines:
            painter.paint(line, box.x, room, y + passage.baseline(line) * size)
            y += (passage.line_height(line) + line.is_last * style.paragraph_gap) * size
        return self._with_remarks(SetText(painter.items(), width, height, size), passage, place)

    def measure(self, text: str, style: TextStyle, width: float = math.inf) -> tuple[float, float]:
        """The width and height of the smallest box, at most `width` wide, that holds `text`."""
        if _refusal(len(text), style, NOWHERE) or not text.strip():
            return 0.0, 0.0
        passage = self._read(_spans(text, style), style)
        size, lines = fit(passage, Box(0, 0, width, math.inf), text)
        return min(width, max(line.width for line in lines) * size), passage.height(lines) * size

    def set_lines(
        self, spans: Sequence[Span], width: float, style: TextStyle, place: Place = NOWHERE
    ) -> list[SetText]:
        """Each line on its own, from (0, 0), for text that flows over pages. Nothing shrinks, and
        a word that is too long is broken. The first line has the problems, inputs and credits."""
        if refusal := _refusal(sum(len(span.text) for span in spans), style, place):
            return [refusal]
        passage = self._read(spans, style)
        size = style.size
        if passage.style.hyphenate:
            passage.hyphenate(width / size)
        for paragraph in passage.paragraphs:
            paragraph.break_long_words(width / size)
        results = []
        for line in passage.lines(width / size):
            painter = LinePainter(style, size, passage.cap_height)
            painter.paint(line, 0.0, width, passage.baseline(line) * size)
            height = passage.line_height(line) * size
            results.append(SetText(painter.items(), line.width * size, height, size))
        return [self._with_remarks(results[0], passage, place), *results[1:]]

    def widths(self, spans: Sequence[Span], style: TextStyle) -> tuple[float, float]:
        """Of the longest word, and of the longest paragraph when it is not wrapped."""
        passage = self._read(spans, style)
        least, most = (max(line.width for line in passage.lines(room)) for room in (0, math.inf))
        return least * style.size, most * style.size

    def icon(
        self, name: str, box: Box, colour: Colour | None = None, place: Place = NOWHERE
    ) -> SetText:
        """One icon, as large as fits and centred in `box`. Its own colour, if any, wins."""
        name = name.strip().removeprefix("{").removesuffix("}")
        found = self._icons.find(name)
        problems = found.problems
        if found.icon is None and not problems:
            problems = (Problem(f"no icon `{name}`{self._icons.hint(name)}", severity="warning"),)
        result = SetText(problems=_placed(problems, place), inputs=found.inputs)
        if found.icon is None or min(box.width, box.height) <= 0:
            return result
        height = min(box.height, box.width / found.icon.aspect)
        width = height * found.icon.aspect
        colour = found.icon.colour or colour
        item = found.icon.item(centred(box, width, height), colour or BLACK, tint=bool(colour))
        return replace(
            result, items=(item,), width=width, height=height, credits=found.icon.credits
        )

    def _read(self, spans: Iterable[Span], style: TextStyle) -> Passage:
        key = (
            *(style.font, style.weight, style.italic, style.case, style.numerals),
            *(style.letter_spacing / style.size, style.icon_scale, style.one_colour),
        )
        if key not in self._shapers:
            self._shapers[key] = Shaper(self.fonts, style, self._language)
        if style.markup and style.keywords:
            spans = self._keywords.apply(spans)
        if style.hyphenate is None:
            style = replace(style, hyphenate=self._hyphenates)
        return Passage(spans, style, self._shapers[key], self.fonts, self._icons)

    def _with_remarks(self, result: SetText, passage: Passage, place: Place) -> SetText:
        problems = _placed(passage.problems, place)
        return replace(
            result, problems=problems, inputs=tuple(passage.inputs), credits=tuple(passage.credits)
        )


def _placed(problems: Iterable[Problem], place: Place) -> tuple[Problem, ...]:
    placed = (replace(each, place=place) if each.place == NOWHERE else each for each in problems)
    return tuple(dict.fromkeys(placed))


def _spans(text: str, style: TextStyle) -> list[Span]:
    return parse(text.strip()) if style.markup else [Span(text.strip())]


def _refusal(letters: int, style: TextStyle, place: Place) -> SetText | None:
    if letters > MAX_LETTERS:
        message = f"a text may have {MAX_LETTERS:,} letters and this has {letters:,}; split it"
    elif not 0 < style.size < math.inf:
        message = f"text cannot have the size {style.size:g} pt; give one above 0"
    else:
        return None
    return SetText(problems=(Problem(message, place),))
