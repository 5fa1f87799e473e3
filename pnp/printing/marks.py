"""Guides for cutting and folding. None of them crosses a piece."""

from collections.abc import Iterator, Sequence

from pnp.drawing.colours import BLACK
from pnp.drawing.geometry import polyline
from pnp.drawing.items import Box, Colour, Shape, Stroke
from pnp.printing.grid import grown
from pnp.printing.imposition import Page, Slot
from pnp.source.settings.printing import PrintSettings
from pnp.units import MM

HAIRLINE = Stroke(BLACK, 0.35)
MARK_LENGTH = 4 * MM

_MARK_GAP = 0.35 * MM  # small, as nine poker cards leave little printable margin on Letter
_CUT_LINE = Stroke(Colour(0.45, 0.45, 0.45), 0.3)
_FOLD_LINE = Stroke(Colour(0.45, 0.45, 0.45), 0.4, dash=(4, 3))


def line(x1: float, y1: float, x2: float, y2: float, stroke: Stroke = HAIRLINE) -> Shape:
    return Shape(polyline(((x1, y1), (x2, y2))), stroke=stroke)


def inked_area(slots: Sequence[Slot], bleed: float) -> Box:
    cuts = [slot.cut for slot in slots]
    left, top = min(cut.x for cut in cuts), min(cut.y for cut in cuts)
    right = max(cut.x + cut.width for cut in cuts)
    bottom = max(cut.y + cut.height for cut in cuts)
    return grown(Box(left, top, right - left, bottom - top), bleed)


def crop_marks(page: Page, settings: PrintSettings) -> Iterator[Shape]:
    """A short line at both ends of every cut, outside all the cards."""
    for band in sorted({slot.band for slot in page.slots}):
        yield from _marks_round([slot for slot in page.slots if slot.band == band], settings.bleed)


def _marks_round(slots: Sequence[Slot], bleed: float) -> Iterator[Shape]:
    area = grown(inked_area(slots, bleed), _MARK_GAP)
    cuts = [slot.cut for slot in slots]
    for x in sorted({round(edge, 3) for cut in cuts for edge in (cut.x, cut.x + cut.width)}):
        yield line(x, area.y - MARK_LENGTH, x, area.y)
        yield line(x, area.y + area.height, x, area.y + area.height + MARK_LENGTH)
    for y in sorted({round(edge, 3) for cut in cuts for edge in (cut.y, cut.y + cut.height)}):
        yield line(area.x - MARK_LENGTH, y, area.x, y)
        yield line(area.x + area.width, y, area.x + area.width + MARK_LENGTH, y)


def cut_lines(page: Page) -> Iterator[Shape]:
    """A line just outside each round or hexagonal front, which no ruler can follow."""
    for slot in page.slots:
        deck = slot.deck
        is_shaped = deck.outline in ("circle", "hexagon")
        if is_shaped and not slot.card.is_back and slot.cut == slot.whole:
            yield Shape(slot.outline(_CUT_LINE.width / 2), stroke=_CUT_LINE)


def fold_line(page: Page, settings: PrintSettings) -> Iterator[Shape]:
    _, width, height = settings.paper
    if page.fold == "x":
        yield line(width / 2, 0, width / 2, height, _FOLD_LINE)
    elif page.fold == "y":
        yield line(0, height / 2, width, height / 2, _FOLD_LINE)
