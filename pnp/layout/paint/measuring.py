"""Sizes that come from content, and the places of a stack's elements."""

import math
from dataclasses import dataclass

from pnp.drawing.items import Box
from pnp.layout.language.elements import Element
from pnp.layout.language.values import AUTO, ZERO
from pnp.layout.language.vocabulary import STACKS
from pnp.layout.paint import boxes
from pnp.layout.paint.art_elements import art_proportions
from pnp.layout.paint.boxes import Sizes
from pnp.layout.paint.canvas import Canvas
from pnp.layout.paint.text_elements import text_size

ALIGNMENTS = {
    **dict.fromkeys(("start", "left", "top", "spread"), 0.0),
    **dict.fromkeys(("centre", "middle"), 0.5),
    **dict.fromkeys(("end", "right", "bottom"), 1.0),
}
_FLOWING = ("text", *STACKS)  # these take their size from their content in a stack
_MEASURING_STEPS = 20
_SLACK = 1e-6


@dataclass(slots=True)
class Arrangement:
    places: list[tuple[Element, Box]]
    needed: tuple[float, float]  # the width and height of the content


def sizes_of(
    canvas: Canvas,
    element: Element,
    area: Box,
    hugging: tuple[bool, bool] = (False, False),
    width: float | None = None,
) -> Sizes:
    """Its width and height, each None if it stretches. `hugging` asks for the size of its content
    where it states none, however large; `width` is one that a row has settled on."""
    stated = [boxes.stated_size(element, axis, area) for axis in (0, 1)]
    stated[0] = stated[0] if width is None else width
    is_auto = [
        size == AUTO or (size is None and hugs and element.kind in _FLOWING)
        for size, hugs in zip(stated, hugging, strict=True)
    ]
    if not any(is_auto):
        return stated[0], stated[1]
    room = [
        size if isinstance(size, float) else boxes.room(element, axis, area)
        for axis, size in enumerate(stated)
    ]
    if boxes.is_sideways(element):
        content = _content_size(canvas, element, room[1], room[0], is_auto[::-1])[::-1]
    else:
        content = _content_size(canvas, element, room[0], room[1], is_auto)
    for axis in (0, 1):
        if is_auto[axis]:
            stated[axis] = content[axis] if hugging[axis] else min(content[axis], room[axis])
    return stated[0], stated[1]


def _content_size(
    canvas: Canvas, element: Element, width: float, height: float, is_auto: list[bool]
) -> tuple[float, float]:
    key = (width, height, element.text_scale, *is_auto)
    if key not in element.sizes:
        element.scope.budget.spend(_MEASURING_STEPS)
        element.sizes[key] = _measure(canvas, element, Box(0, 0, width, height), is_auto)
    return element.sizes[key]


def _measure(
    canvas: Canvas, element: Element, box: Box, is_auto: list[bool]
) -> tuple[float, float]:
    inner, (across, down) = boxes.padded(element, box), boxes.padding_of(element, box)
    if element.kind == "text":
        width, height = text_size(canvas, element, inner.width)
    elif element.kind in STACKS:
        width, height = arrange(canvas, element, inner, element.text_scale, measuring=True).needed
    elif element.kind == "group" and not element.get("canvas"):
        width, height = _group_size(canvas, element, inner, is_auto)
    else:
        *_, across_units, down_units = element.get("canvas", (1, 1))
        ratio = (
            art_proportions(canvas, element) if element.kind == "art" else across_units / down_units
        )
        width = min(inner.width, inner.height * ratio) if all(is_auto) else inner.height * ratio
        height = (width if all(is_auto) else inner.width) / ratio
    return width + across, height + down


def _group_size(
    canvas: Canvas, group: Element, inner: Box, is_auto: list[bool]
) -> tuple[float, float]:
    needs: tuple[list[float], list[float]] = ([], [])
    for child in (child for child in group.children if not child.is_empty):
        for axis, size in enumerate(sizes_of(canvas, child, inner, (is_auto[0], is_auto[1]))):
            if size is not None:
                needs[axis].append(size + sum(boxes.margins(child, axis, inner)))
    return max(needs[0], default=inner.width), max(needs[1], default=inner.height)


def arrange(
    canvas: Canvas, stack: Element, inner: Box, text_scale: float, *, measuring: bool = False
) -> Arrangement:
    for child in stack.children:
        child.text_scale = text_scale
    if stack.kind == "grid":
        return _grid(canvas, stack, inner, measuring)
    children = [child for child in stack.children if not child.is_empty]
    if stack.kind == "column":
        return _column(canvas, stack, children, inner, measuring)
    if stack.get("wrap"):
        return _wrapped_row(canvas, stack, children, inner)
    return _row(canvas, stack, children, inner, measuring)


def _gap(stack: Element, axis: int, inner: Box) -> float:
    return float(stack.get("gap", (ZERO,))[axis - 1].of(inner[2 + axis]))


def _along(
    stack: Element, children: list[Element], sizes: list[float | None], axis: int, inner: Box
) -> tuple[list[tuple[float, float]], float]:
    """Each child's start and length along a row or column, and the length that they need."""
    gap = _gap(stack, axis, inner)
    margins = [boxes.margins(child, axis, inner) for child in children]
    needed = sum(size or 0.0 for size in sizes) + _spacing(stack, children, axis, inner)
    shares = [
        child.get("grow", 1 if size is None else 0)
        for child, size in zip(children, sizes, strict=True)
    ]
    spare = inner[2 + axis] - needed
    portion = max(0.0, spare) / sum(shares) if sum(shares) else 0.0
    spare -= portion * sum(shares)
    justify = stack.get("justify", "start")
    if justify == "spread" and len(children) > 1 and spare > 0:
        gap += spare / (len(children) - 1)
    position, spans = inner[axis] + spare * ALIGNMENTS[justify], []
    for size, share, (before, after) in zip(sizes, shares, margins, strict=True):
        length = (size or 0.0) + share * portion
        spans.append((position + before, length))
        position += before + length + after + gap
    return spans, needed


def _spacing(stack: Element, children: list[Element], axis: int, inner: Box) -> float:
    margins = sum(sum(boxes.margins(child, axis, inner)) for child in children)
    return margins + _gap(stack, axis, inner) * max(0, len(children) - 1)


def _across(children: list[Element], sizes: list[float | None], axis: int, inner: Box) -> float:
    needs = [
        size + sum(boxes.margins(child, axis, inner))
        for child, size in zip(children, sizes, strict=True)
        if size is not None
    ]
    return max(needs, default=inner[2 + axis])


def _column(
    canvas: Canvas, stack: Element, children: list[Element], inner: Box, measuring: bool
) -> Arrangement:
    sizes = [sizes_of(canvas, child, inner, (measuring, True)) for child in children]
    spans, needed = _along(stack, children, [height for _, height in sizes], 1, inner)
    align = ALIGNMENTS[stack.get("align", "centre")]
    places = []
    for child, (size, _), (y, height) in zip(children, sizes, spans, strict=True):
        x, width = boxes.span(child, 0, inner, size, align)
        places.append((child, Box(x, y, width, height)))
    return Arrangement(places, (_across(children, [size[0] for size in sizes], 0, inner), needed))


def _natural_width(canvas: Canvas, child: Element, inner: Box) -> float | None:
    width, height = sizes_of(canvas, child, inner, (child.get("grow") is None, False))
    if width is None and child.kind == "icon":
        return boxes.room(child, 1, inner) if height is None else height
    return width


def _row(
    canvas: Canvas, stack: Element, children: list[Element], inner: Box, measuring: bool
) -> Arrangement:
    widths = [_natural_width(canvas, child, inner) for child in children]
    _squeeze(children, widths, inner.width - _spacing(stack, children, 0, inner), inner)
    spans, needed = _along(stack, children, widths, 0, inner)
    heights = [
        sizes_of(canvas, child, inner, (False, True), width)[1]
        for child, (_, width) in zip(children, spans, strict=True)
    ]
    align = ALIGNMENTS[stack.get("align", "centre")]
    places = []
    for child, size, (x, width) in zip(children, heights, spans, strict=True):
        if size is not None and is_flexible(child, 1, inner):
            size = min(size, boxes.room(child, 1, inner))
        y, height = boxes.span(child, 1, inner, size, align)
        places.append((child, Box(x, y, width, height)))
    if measuring and None in widths:
        needed = max(needed, inner.width)
    return Arrangement(places, (needed, _across(children, heights, 1, inner)))


def is_flexible(child: Element, axis: int, inner: Box) -> bool:
    """Whether it is text, or holds text, that can make do with less room."""
    if child.kind not in _FLOWING or isinstance(boxes.stated_size(child, axis, inner), float):
        return False
    inside = (each for each in child.children if not each.is_empty)
    return child.kind == "text" or any(is_flexible(each, axis, inner) for each in inside)


def _squeeze(children: list[Element], widths: list[float | None], room: float, inner: Box) -> None:
    """Narrow the widest texts until the row fits; they then wrap or shrink."""
    flexible = {
        index: width
        for index, width in enumerate(widths)
        if width is not None and is_flexible(children[index], 0, inner)
    }
    room -= sum(width or 0.0 for index, width in enumerate(widths) if index not in flexible)
    for done, index in enumerate(sorted(flexible, key=flexible.__getitem__) if room > 0 else ()):
        widths[index] = width = min(flexible[index], room / (len(flexible) - done))
        room -= width


def _wrapped_row(
    canvas: Canvas, stack: Element, children: list[Element], inner: Box
) -> Arrangement:
    lines: list[list[Element]] = [[]]
    used = 0.0
    for child in children:
        width = (_natural_width(canvas, child, inner) or 0.0) + sum(boxes.margins(child, 0, inner))
        if lines[-1] and used + width > inner.width + _SLACK:
            lines.append([])
            used = 0.0
        lines[-1].append(child)
        used += width + _gap(stack, 0, inner)
    rows = [_row(canvas, stack, line, inner, measuring=False) for line in lines]
    gap, align = _gap(stack, 1, inner), ALIGNMENTS[stack.get("align", "centre")]
    needed = sum(row.needed[1] for row in rows) + gap * (len(rows) - 1)
    top, places = inner.y + (inner.height - needed) * align, []
    for row in rows:
        line = inner._replace(y=top, height=row.needed[1])
        for child, box in row.places:
            y, height = boxes.span(child, 1, line, min(box.height, line.height), align)
            places.append((child, box._replace(y=y, height=height)))
        top += line.height + gap
    return Arrangement(places, (max(row.needed[0] for row in rows), needed))


def _grid(canvas: Canvas, stack: Element, inner: Box, measuring: bool) -> Arrangement:
    children, rows = stack.children, stack.get("rows", 0)
    count = max(1, len(children))
    columns = stack.get("columns", math.ceil(count / rows if rows else math.sqrt(count)))
    used = math.ceil(count / columns)
    rows = rows or used
    across, down = _gap(stack, 0, inner), _gap(stack, 1, inner)
    width = max(0.0, (inner.width + across) / columns - across)
    height = max(0.0, (inner.height + down) / rows - down)
    if measuring:
        square = Box(0, 0, width, width)
        heights = [sizes_of(canvas, child, square, (False, True))[1] for child in children]
        height = _across(children, heights, 1, square)
    places = []
    for index, child in enumerate(children):
        row, column = divmod(index, columns)
        cell = Box(
            inner.x + column * (width + across), inner.y + row * (height + down), width, height
        )
        if not measuring and not child.is_empty:
            places.append((child, boxes.placed(child, cell, sizes_of(canvas, child, cell))))
    return Arrangement(places, (inner.width, max(rows, used) * (height + down) - down))
