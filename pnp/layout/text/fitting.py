"""Makes a text fit its box: first with hyphens, and then by shrinking it."""

import math

from pnp.drawing.items import Box
from pnp.layout.text.lines import TOLERANCE, Line
from pnp.layout.text.passage import Passage
from pnp.layout.text.style import DEFAULT_FLOOR, TextStyle
from pnp.units import MM

SIZE_STEP = 0.1  # shrunken sizes are multiples of this, in points
_WORTH_A_HYPHEN = 1 / 3  # of the line; a narrower word wastes little room by moving down whole


def fit(passage: Passage, box: Box, text: str) -> tuple[float, list[Line]]:
    """The largest size at which the text fits both ways, else the floor and a warning."""
    style = passage.style
    size, lines, fits = _largest(passage, box)
    is_short_of_room = not fits or size < style.size or (style.is_cramped and len(lines) > 1)
    if is_short_of_room and style.hyphenate and style.wrap:
        # The fewest hyphens that help: in words wider than the line, and then in other long ones.
        chosen, line = math.inf, box.width / style.size
        for wider_than in (line, _WORTH_A_HYPHEN * line):
            if passage.hyphenate(wider_than):
                trial = _largest(passage, box)
                if _merit(*trial, style) > _merit(size, lines, fits, style) or not fits:
                    (size, lines, fits), chosen = trial, wider_than
        passage.hyphenate(chosen)
    if not fits:
        passage.warn(_overflow(text, size, style, *_excess(passage, box, size, lines)))
        if style.wrap:
            for paragraph in passage.paragraphs:
                paragraph.break_long_words(box.width / size)
            lines = passage.lines(box.width / size)
    return size, lines


def _merit(size: float, lines: list[Line], fits: bool, style: TextStyle) -> tuple[float, ...]:
    return fits, size, -len(lines) if style.is_cramped else 0


def _excess(passage: Passage, box: Box, size: float, lines: list[Line]) -> tuple[float, float]:
    across = max(line.width for line in lines) * size - box.width
    return across, passage.height(lines) * size - box.height


def _largest(passage: Passage, box: Box) -> tuple[float, list[Line], bool]:
    """The size, the lines, and whether they fit."""
    style = passage.style

    def at(size: float) -> tuple[float, list[Line], bool]:
        lines = passage.lines(box.width / size if style.wrap else math.inf)
        return size, lines, max(_excess(passage, box, size, lines)) <= TOLERANCE * size

    if (best := at(style.size))[2] or not style.shrink:
        return best
    if (best := at(min(style.size, max(SIZE_STEP, style.min_size or DEFAULT_FLOOR))))[2]:
        low, high = math.floor(best[0] / SIZE_STEP), math.ceil(style.size / SIZE_STEP)
        while high - low > 1:
            middle = (low + high) // 2
            if (trial := at(round(middle * SIZE_STEP, 6)))[2]:
                low, best = middle, trial
            else:
                high = middle
    return best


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
