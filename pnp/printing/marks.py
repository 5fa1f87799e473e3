"""Guides for cutting and folding."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from pnp.drawing.colours import BLACK, WHITE
from pnp.drawing.geometry import moved, polyline
from pnp.drawing.items import Colour, Contour, Shape, Stroke
from pnp.printing.bleeding import inked
from pnp.printing.grid import box_round
from pnp.printing.imposition import Page, Slot
from pnp.printing.nets import Net
from pnp.source.settings.printing import PrintSettings
from pnp.units import MM

HAIRLINE = Stroke(BLACK, 0.35)
MARK_LENGTH = 4 * MM

_MARK_GAP = 0.35 * MM
_LEAST_MARK = 3 * MM
_DEEPEST_MARK = 2 * MM  # between two cards, which is within what rounding their corners removes
_UNDER_MARK = Stroke(WHITE, 1.1)
_CUT_LINE = Stroke(Colour(0.45, 0.45, 0.45), 0.3)
_FOLD_LINE = Stroke(Colour(0.45, 0.45, 0.45), 0.4, dash=(4, 3))
_CREASE = Stroke(Colour(0.3, 0.3, 0.3), 0.35, dash=(2.5, 2))
_UNDER_CREASE = Stroke(WHITE, 0.35)  # so that it shows on a dark picture too
_FLAP = Colour(0.9, 0.9, 0.9)


def line(x1: float, y1: float, x2: float, y2: float, stroke: Stroke = HAIRLINE) -> Shape:
    return Shape(polyline(((x1, y1), (x2, y2))), stroke=stroke)


def crop_marks(page: Page, settings: PrintSettings) -> Iterator[Shape]:
    """A short line at both ends of every cut, outside all the cards if there is room."""
    for band in sorted({slot.band for slot in page.slots}):
        slots = [slot for slot in page.slots if slot.band == band]
        if not all(map(_is_cut_freehand, slots)):
            yield from _marks_round(slots, page, settings)


def _is_cut_freehand(slot: Slot) -> bool:
    """Whether no cut of it lies on its rectangle."""
    is_die = slot.deck.kind == "dice" and slot.piece.net is not None
    return is_die or (slot.deck.is_cut_out and not slot.is_tile)


def _marks_round(slots: Sequence[Slot], page: Page, settings: PrintSettings) -> Iterator[Shape]:
    block = box_round([slot.cut for slot in slots])
    ink = box_round([inked(slot, page, settings) for slot in slots])
    for axis in (0, 1):  # along which the marks run
        other = 1 - axis
        ends = ((slot.cut[other], slot.cut[other] + slot.cut[other + 2]) for slot in slots)
        cuts = sorted({round(edge, 3) for pair in ends for edge in pair})
        whole, span = settings.paper[1:][axis], partial(_span, settings.margin[axis], page.is_back)
        near = span(ink[axis], block[axis])
        far = span(whole - ink[axis] - ink[axis + 2], whole - block[axis] - block[axis + 2])
        for start, end, is_on_ink in (near, (whole - far[1], whole - far[0], far[2])):
            strokes = (_UNDER_MARK, HAIRLINE) if is_on_ink else (HAIRLINE,)
            for at in cuts if end > start else ():
                corners = (at, start, at, end) if axis else (start, at, end, at)
                yield from (line(*corners, stroke) for stroke in strokes)


def has_marks_on_cards(page: Page, settings: PrintSettings) -> bool:
    marks = crop_marks(page, settings) if settings.marks else ()
    return any(mark.stroke == _UNDER_MARK for mark in marks)


def _span(margin: float, is_back: bool, ink: float, cut: float) -> tuple[float, float, bool]:
    """A mark's ends, measured from the paper's edge as `ink` and `cut` are, and whether it lies on
    the ink. Where the printer cannot reach it outside, it runs on between the fronts. It never
    does between the backs, where it could tell one card from another."""
    end = ink - _MARK_GAP
    start = max(margin, end - MARK_LENGTH)
    if end - start > _LEAST_MARK - 1 * MM or is_back:
        return start, end, False
    return start, min(start + _LEAST_MARK, cut + _DEEPEST_MARK), True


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
