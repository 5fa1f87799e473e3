"""Text and icon elements, handed to the typesetter."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace

from pnp.drawing import geometry
from pnp.drawing.items import Box, Colour, GlyphRun, Group, Item, Matrix, Stroke
from pnp.errors import Problem
from pnp.layout.expressions.cells import quoted
from pnp.layout.language.elements import Element
from pnp.layout.paint.bleed import Edges
from pnp.layout.paint.boxes import padded
from pnp.layout.paint.canvas import Canvas
from pnp.layout.paint.shapes import HAIRLINE, has_panel, shadow_shift
from pnp.layout.text.markup import markup_of_runs, unmarked
from pnp.layout.text.style import DEFAULT_FLOOR, TextStyle
from pnp.source.styled_text import StyledText

FULL_SIZE_BUT_CRAMPED = 0.9999  # a stack's first step in making room, which only allows hyphens
_TEXT_STEPS, _LETTER_STEPS = 300, 10
_SLACK = 0.01  # points, so that text still fits the box that was measured for it
_USUAL = TextStyle()
_AS_GIVEN = (
    *("font", "shrink", "italic", "colour", "align", "line-height", "paragraph-gap"),
    *("case", "numerals", "wrap", "hyphenate", "markup", "keywords", "icon-scale"),
)


def style_of(canvas: Canvas, element: Element) -> TextStyle:
    """Percentages are of the piece's shorter side, so that type keeps its size in any box."""
    whole = min(canvas.deck.width, canvas.deck.height)
    size = given.of(whole) if (given := element.get("size")) else _USUAL.size
    floor = given.of(whole) if (given := element.get("min-size")) else None
    if element.text_scale < FULL_SIZE_BUT_CRAMPED and element.get("shrink", True):
        lowest = min(size, DEFAULT_FLOOR if floor is None else floor)
        size = max(lowest, math.floor(size * element.text_scale * 4) / 4)
    outline = element.get("outline")
    valign = element.get("valign", "top")
    return TextStyle(
        size=max(size, 0.1),
        min_size=floor,
        weight=element.get("weight", 700 if element.get("bold") else 400),
        outline=Stroke(outline, element.get("outline-width", HAIRLINE).of(size), join="round")
        if outline and outline.alpha and not canvas.low_ink
        else None,
        valign="middle" if valign == "centre" else valign,
        letter_spacing=given.of(size) if (given := element.get("letter-spacing")) else 0.0,
        is_cramped=element.text_scale < 1,
        one_colour=canvas.low_ink,
        **{
            name.replace("-", "_"): value
            for name in _AS_GIVEN
            if (value := element.values.get(name)) is not None
        },
    )


def _text_of(canvas: Canvas, element: Element) -> tuple[str, TextStyle]:
    text, style = element.get("text", ""), style_of(canvas, element)
    if isinstance(text, StyledText):
        text = markup_of_runs(text.runs, has_markup=style.markup)
        style = replace(style, markup=True, keywords=style.keywords and style.markup)
    element.scope.budget.spend(_TEXT_STEPS + _LETTER_STEPS * len(text := text.strip()))
    return text, style


def text_size(canvas: Canvas, element: Element, width: float) -> tuple[float, float]:
    width, height = canvas.typesetter.measure(*_text_of(canvas, element), width)
    return width + _SLACK, height + _SLACK


def draw_text(canvas: Canvas, element: Element, box: Box, edges: Edges | None) -> list[Item]:
    (text, style), inner = _text_of(canvas, element), padded(element, box)
    place = canvas.place_of(element, "text")
    meaning = element.get("text", "").strip()  # without what a workbook has struck through
    canvas.texts.append(unmarked(meaning) if element.get("markup", True) else meaning)
    if (side := element.get("curve", "none")) == "none":
        items = canvas.take(canvas.typesetter.set(text, inner, style, place))
        if edges and not element.get("bleed") and _is_cut(items, inner, edges.cut):
            message = (
                f"the text {quoted(text)} runs off the edge; move its box (`x` and `y` are its "
                "centre, `left` and `top` its corner), "
                "or add `bleed: true` if that is meant"
            )
            canvas.problems.append(Problem(message, place, "warning"))
    else:
        circle = geometry.square_in(inner)
        height = min(style.size * style.line_height + _SLACK, circle.width / 2)
        radius = max(circle.width - height, 0.1) / 2
        length = 1.9 * math.pi * radius
        line = Box(-length / 2, -height / 2, length, height)
        style = replace(style, wrap=False, align="centre", valign="middle")
        straight = canvas.take(canvas.typesetter.set(" ".join(text.split()), line, style, place))
        items = list(_bent(straight, circle, radius, 1 if side == "top" else -1))
    if (shadow := element.get("shadow")) and not has_panel(element) and not canvas.low_ink:
        cast = tuple(_silhouettes(items, shadow._replace(alpha=1.0)))
        shift = geometry.translation(*shadow_shift(element, box))
        items.insert(0, Group(cast, shift, opacity=shadow.alpha))
    return items


def _is_cut(items: list[Item], box: Box, cut: Box) -> bool:
    letters = (geometry.extent_of(item) for item in items)
    return not geometry.contains(cut, box, _SLACK) and not all(
        geometry.contains(cut, each, _SLACK) for each in letters
    )


def _bent(items: Iterable[Item], circle: Box, radius: float, way: int) -> Iterator[Item]:
    """A line that is centred on the origin, moved piece by piece on to a circle."""
    centre = geometry.centre_of(circle)

    def carrying(x: float) -> Matrix:
        upright = geometry.translation(centre[0] - x, centre[1] - way * radius)
        return geometry.multiply(geometry.about(centre, way * math.degrees(x / radius)), upright)

    for item in items:
        if not isinstance(item, GlyphRun):
            yield Group((item,), carrying(geometry.centre_of(geometry.extent_of(item))[0]))
            continue
        starts = [i for i, glyph in enumerate(item.glyphs) if glyph.text or not i]
        for first, after in zip(starts, [*starts[1:], None], strict=False):
            left, right = item.glyphs[first].x, item.glyphs[after].x if after else item.width
            glyphs = tuple(glyph._replace(x=glyph.x - left) for glyph in item.glyphs[first:after])
            letter = replace(item, x=item.x + left, width=right - left, glyphs=glyphs)
            yield Group((letter,), carrying(item.x + (left + right) / 2))


def _silhouettes(items: Iterable[Item], colour: Colour) -> Iterator[Item]:
    """The letters in one colour, and with no text for a search to find twice."""
    for item in items:
        if isinstance(item, GlyphRun) and item.fill.alpha:
            glyphs = tuple(glyph._replace(text="") for glyph in item.glyphs)
            outline = item.outline and replace(item.outline, colour=colour)
            yield replace(item, glyphs=glyphs, fill=colour, outline=outline)
        elif isinstance(item, Group) and (inner := tuple(_silhouettes(item.items, colour))):
            yield replace(item, items=inner)


def draw_icon(canvas: Canvas, element: Element, box: Box) -> list[Item]:
    name = element.get("icon").strip().removeprefix("{").removesuffix("}")
    colour = element.get("colour")
    return canvas.take(canvas.typesetter.icon(name, box, colour, canvas.place_of(element, "icon")))
