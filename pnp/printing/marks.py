"""Guides for cutting and folding."""

from collections.abc import Iterator, Mapping, Sequence

from pnp.drawing.colours import BLACK, WHITE
from pnp.drawing.geometry import moved, polyline
from pnp.drawing.items import Box, Colour, Contour, Shape, Stroke
from pnp.printing.grid import grown
from pnp.printing.imposition import Page, Slot
from pnp.printing.nets import Net
from pnp.source.settings.printing import PrintSettings
from pnp.units import MM

HAIRLINE = Stroke(BLACK, 0.35)
MARK_LENGTH = 4 * MM

_MARK_GAP = 0.35 * MM  # small, as nine poker cards leave little printable margin on Letter
_CUT_LINE = Stroke(Colour(0.45, 0.45, 0.45), 0.3)
_FOLD_LINE = Stroke(Colour(0.45, 0.45, 0.45), 0.4, dash=(4, 3))
_CREASE = Stroke(Colour(0.3, 0.3, 0.3), 0.35, dash=(2.5, 2))
_UNDER_CREASE = Stroke(WHITE, 0.35)  # so that it shows on a dark picture too
_FLAP = Colour(0.9, 0.9, 0.9)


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
        slots = [slot for slot in page.slots if slot.band == band]
        if not all(map(is_cut_freehand, slots)):
            yield from _marks_round(slots, settings.bleed)


def is_cut_freehand(slot: Slot) -> bool:
    """Whether no cut of it lies on its rectangle."""
    is_die = slot.deck.kind == "dice" and slot.piece.net is not None
    return is_die or (slot.deck.is_cut_out and not slot.is_tile)


def _marks_round(slots: Sequence[Slot], bleed: float) -> Iterator[Shape]:
    area = grown(inked_area(slots, bleed), _MARK_GAP)
    cuts = [slot.cut for slot in slots]
    for x in sorted({round(edge, 3) for cut in cuts for edge in (cut.x, cut.x + cut.width)}):
        yield line(x, area.y - MARK_LENGTH, x, area.y)
        yield line(x, area.y + area.height, x, area.y + area.height + MARK_LENGTH)
    for y in sorted({round(edge, 3) for cut in cuts for edge in (cut.y, cut.y + cut.height)}):
        yield line(area.x - MARK_LENGTH, y, area.x, y)
        yield line(area.x + area.width, y, area.x + area.width + MARK_LENGTH, y)


def cut_lines(page: Page, traced: Mapping[str, Contour]) -> Iterator[Shape]:
    """A line round each shaped front, which no ruler can follow. `traced` has the outlines of the
    tokens that are cut round their pictures."""
    for slot in page.slots:
        card = slot.piece.card
        if card.is_back or slot.is_tile:
            continue
        if card.key in traced:
            yield Shape(moved(traced[card.key], slot.matrix), stroke=_CUT_LINE)
        elif slot.deck.outline in ("circle", "hexagon"):
            yield Shape(slot.outline(_CUT_LINE.width / 2), stroke=_CUT_LINE)


def net_lines(net: Net) -> Iterator[Shape]:
    """Its flaps, its folds and its edge."""
    yield from (Shape(flap, _FLAP) for flap in net.flaps)
    for start, end in net.folds:
        yield from (line(*start, *end, stroke) for stroke in (_UNDER_CREASE, _CREASE))
    yield Shape(net.outline, stroke=_CUT_LINE)


def fold_line(page: Page, settings: PrintSettings) -> Iterator[Shape]:
    _, width, height = settings.paper
    if page.fold == "x":
        yield line(width / 2, 0, width / 2, height, _FOLD_LINE)
    elif page.fold == "y":
        yield line(0, height / 2, width, height / 2, _FOLD_LINE)
