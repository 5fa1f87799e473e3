"""Sets text in a box."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

from pnp.drawing.colours import BLACK
from pnp.drawing.geometry import centred
from pnp.drawing.items import Box, Colour
from pnp.errors import NOWHERE, Place, Problem
from pnp.layout.text.fonts import Fonts
from pnp.layout.text.icons import Icons
from pnp.layout.text.keywords import Keywords
from pnp.layout.text.lines import TOLERANCE, Line
from pnp.layout.text.markup import Span, parse
from pnp.layout.text.painting import LinePainter
from pnp.layout.text.passage import Passage
from pnp.layout.text.shaper import Shaper
from pnp.layout.text.style import DEFAULT_FLOOR, SetText, TextStyle
from pnp.source.model import Project
from pnp.units import MM

MAX_LETTERS = 20_000
SIZE_STEP = 0.1  # shrunken sizes are multiples of this, in points


class Typesetter:
    """Never raises for bad input: problems come back in the result."""

    def __init__(self, project: Project) -> None:
        self._language = project.language
        self._fonts = Fonts(project)
        self._icons = Icons(project)
        self._keywords = Keywords(project.text.keywords)
        self._shapers: dict[object, Shaper] = {}

    def set(self, text: str, box: Box, style: TextStyle, place: Place = NOWHERE) -> SetText:
        """`box.height` may be `math.inf`; the text then starts at the top."""
        if refusal := _refusal(len(text), style, place):
            return refusal
        if not text.strip():
            return SetText(size=style.size)
        passage = self._read(_spans(text, style), style)
        size, lines = _fit(passage, box, text)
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
        size, lines = _fit(passage, Box(0, 0, width, math.inf), text)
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

    def icon(self, name: str, box: Box, colour: Colour = BLACK, place: Place = NOWHERE) -> SetText:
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
        item = found.icon.item(centred(box, width, height), found.icon.colour or colour)
        return replace(
            result, items=(item,), width=width, height=height, credits=found.icon.credits
        )

    def _read(self, spans: Iterable[Span], style: TextStyle) -> Passage:
        key = (
            *(style.font, style.weight, style.italic, style.case, style.numerals),
            *(style.letter_spacing / style.size, style.icon_scale),
        )
        if key not in self._shapers:
            self._shapers[key] = Shaper(self._fonts, style, self._language)
        if style.markup and style.keywords:
            spans = self._keywords.apply(spans)
        return Passage(spans, style, self._shapers[key], self._fonts, self._icons)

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


def _fit(passage: Passage, box: Box, text: str) -> tuple[float, list[Line]]:
    """The largest size at which the text fits both ways, else the floor and a warning."""
    style = passage.style

    def lines_at(size: float) -> list[Line]:
        return passage.lines(box.width / size if style.wrap else math.inf)

    def excess(size: float, lines: list[Line]) -> tuple[float, float]:
        across = max(line.width for line in lines) * size - box.width
        return across, passage.height(lines) * size - box.height

    def fits(size: float, lines: list[Line]) -> bool:
        return max(excess(size, lines)) <= TOLERANCE * size

    if fits(style.size, lines := lines_at(style.size)):
        return style.size, lines
    floor = min(style.size, max(SIZE_STEP, style.min_size or DEFAULT_FLOOR))
    size = floor if style.shrink else style.size
    if fits(size, lines := lines_at(size)):
        low, high = math.floor(size / SIZE_STEP), math.ceil(style.size / SIZE_STEP)
        while high - low > 1:
            middle = (low + high) // 2
            trial = round(middle * SIZE_STEP, 6)
            if fits(trial, trial_lines := lines_at(trial)):
                low, size, lines = middle, trial, trial_lines
            else:
                high = middle
        return size, lines
    passage.warn(_overflow(text, size, style, *excess(size, lines)))
    if style.wrap:
        for paragraph in passage.paragraphs:
            paragraph.break_long_words(box.width / size)
    return size, lines_at(size)


def _overflow(text: str, size: float, style: TextStyle, across: float, down: float) -> str:
    words = " ".join(text.split())
    quoted = words if len(words) <= 32 else f"{words[:30]}..."
    amounts = [
        f"{max(excess / MM, 0.1):.1f} mm too {way}"
        for excess, way in ((across, "wide"), (down, "tall"))
        if excess > TOLERANCE * size
    ]
    at = f"even at {size:g} pt" if size < style.size else f"at {size:g} pt"
    fix = "shorten it, enlarge the box or let it shrink further"
    if across > 0 and style.wrap:
        fix = f"a word was broken where the line ends; {fix}"
    return f'the text "{quoted}" overflows its box: it is {" and ".join(amounts)} {at}; {fix}'
