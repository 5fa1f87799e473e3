"""Turns lines into the items of a drawing."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from pnp.drawing.geometry import moved, rectangle
from pnp.drawing.items import (
    Box,
    Colour,
    Glyph,
    GlyphRun,
    Group,
    Item,
    Matrix,
    Segment,
    Shape,
    Stroke,
)
from pnp.layout.text.direction import visual_order
from pnp.layout.text.lines import Line
from pnp.layout.text.shaper import ICON_BEARING, Piece
from pnp.layout.text.style import TextStyle

_SLANT = 0.2  # of an imitated italic
_EMBOLDENING = 0.035  # the stroke of an imitated bold, in ems
_RULE = 0.055  # the thickness of an underline, in ems

Placed = tuple[float, Piece]  # with its left edge, in points


class LinePainter:
    def __init__(self, style: TextStyle, size: float, cap_height: float) -> None:
        self._style = style
        self._size = size
        self._middle = cap_height * size / 2  # above the baseline
        self._items: list[Item] = []
        self._halo: list[Segment] = []

    def items(self) -> tuple[Item, ...]:
        """The outline goes under everything, so that it never covers a neighbouring letter."""
        outline = self._style.outline
        if not outline or not self._halo or outline.width <= 0:
            return tuple(self._items)
        stroke = Stroke(
            outline.colour, 2 * outline.width * self._size / self._style.size, "round", "round"
        )
        return (Shape(tuple(self._halo), stroke=stroke), *self._items)

    def paint(self, line: Line, left: float, room: float, baseline: float) -> None:
        for _, group in groupby(self._place(line, left, room), _run_key):
            run = list(group)
            y = baseline - run[0][1].span_style.rise * self._size
            if run[0][1].choice:
                self._paint_glyphs(run, y)
            else:
                for x, piece in run:
                    self._paint_picture(piece, x, y)
            self._paint_rules(run, y)

    def _place(self, line: Line, left: float, room: float) -> Iterator[Placed]:
        spare = room - line.width * self._size
        align = self._style.align
        stretch = 0.0
        has_spaces = any(word.space for word in line.words[:-1])
        gaps = [word for word in line.words[:-1] if word.space or not has_spaces]
        if align == "justify" and gaps and not line.is_last:
            stretch, spare = spare / len(gaps) / self._size, 0.0
        pieces: list[Piece] = []
        for word in line.words[:-1]:
            pieces += word.pieces + word.space
            if stretch and pieces and (word.space or not has_spaces):
                pieces[-1] = pieces[-1]._replace(width=pieces[-1].width + stretch)
        pieces += line.words[-1].pieces + line.words[-1].hyphen
        if any(levels := [piece.level for piece in pieces]):
            pieces = visual_order(pieces, levels)
        x = left + spare * {"left": 0.0, "centre": 0.5, "right": 1.0}.get(align, line.level)
        for piece in pieces:
            yield x, piece
            x += piece.width * self._size

    def _colour(self, piece: Piece) -> Colour:
        own = piece.span_style.colour or (piece.icon and piece.icon.colour)
        return own if own and not self._style.one_colour else self._style.colour

    def _paint_glyphs(self, run: Sequence[Placed], baseline: float) -> None:
        left, first = run[0]
        assert first.choice
        typeface, _, embolden, slant = first.choice
        size = self._size * first.scale
        glyphs = tuple(
            [
                Glyph(id, x - left + across * size, down * size, text)
                for x, piece in run
                for id, across, down, text in piece.glyphs
            ]
        )
        colour = self._colour(first)
        bolder = Stroke(colour, _EMBOLDENING * size, join="round") if embolden else None
        width = run[-1][0] + run[-1][1].width * self._size - left
        item = GlyphRun(typeface.font, size, left, baseline, width, glyphs, colour, bolder)
        lean: Matrix = (1, 0, -_SLANT, 1, _SLANT * baseline, 0)
        if glyphs:
            self._items.append(Group((item,), lean) if slant else item)
        if self._style.outline and colour.alpha:
            for glyph in glyphs:
                at = (size, 0, -_SLANT * size * slant, size, left + glyph.x, baseline + glyph.y)
                self._halo += moved(typeface.contour(glyph.id), at)

    def _paint_picture(self, piece: Piece, x: float, baseline: float) -> None:
        size, colour = self._size, self._colour(piece)
        if piece.icon is None:
            box = Box(x + 0.1 * size, baseline - 2 * self._middle, 0.5 * size, 2 * self._middle)
            self._items.append(Shape(rectangle(box), stroke=Stroke(colour, _RULE * size)))
            return
        height = piece.scale * size
        top = baseline - self._middle - height / 2
        box = Box(x + ICON_BEARING * size, top, height * piece.icon.aspect, height)
        self._items.append(
            piece.icon.item(box, colour, tint=bool(piece.span_style.colour or piece.icon.colour))
        )
        if self._style.outline:
            self._halo += piece.icon.contour_in(box)

    def _paint_rules(self, run: Sequence[Placed], baseline: float) -> None:
        (left, first), (x, last) = run[0], run[-1]
        own = first.span_style
        middle = -0.28 * (own.scale if own.rise else 1)
        for wanted, drop in ((own.underline, 0.1), (own.strike, middle)):
            if wanted:
                width = x + last.width * self._size - left
                box = Box(left, baseline + drop * self._size, width, _RULE * self._size)
                self._items.append(Shape(rectangle(box), self._colour(first)))


def _run_key(placed: Placed) -> object:
    piece = placed[1]
    return piece.choice, piece.scale, piece.span_style
