"""Turns a card's elements into the items of a drawing."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pnp.drawing import geometry
from pnp.drawing.items import Box, Contour, Group, Item, Matrix
from pnp.errors import Problem
from pnp.layout.expressions.scope import Scope, identity
from pnp.layout.language.compiler import Node
from pnp.layout.language.elements import Element, Expander
from pnp.layout.language.vocabulary import STACKS
from pnp.layout.paint import boxes, shapes, text_elements
from pnp.layout.paint.art_elements import draw_art, is_upright_in_wide_box
from pnp.layout.paint.bleed import Edges
from pnp.layout.paint.canvas import Canvas
from pnp.layout.paint.measuring import ALIGNMENTS, Arrangement, arrange, is_flexible, sizes_of
from pnp.units import MM

_TURNS = {"right": 90, "over": 180, "left": 270}
_SMALLEST_TEXT_SCALE = 0.2  # each text also has its own floor
_SMALLEST_STACK_SCALE = 0.5
_HALVINGS = 6
_TOLERANCE = 0.05  # points
_MAX_REMEMBERED = 5_000


@dataclass(frozen=True, slots=True)
class Painted:
    """What a node drew, for any later card that gives it the same box and values."""

    items: tuple[Item, ...]
    inputs: tuple[Path, ...]
    credits: tuple[str, ...]
    elements: int
    segments: int
    values: list[Any]  # kept alive, because tables are known by their identity
    texts: tuple[str, ...] = ()


Memory = dict[Hashable, Painted]


class ElementPainter:
    def __init__(self, canvas: Canvas, expander: Expander, memory: Memory) -> None:
        self._canvas = canvas
        self._expander = expander
        self._memory = memory

    def paint(
        self, nodes: Iterable[Node], scope: Scope, area: Box, edges: Edges | None, depth: int = 0
    ) -> list[Item]:
        return [item for node in nodes for item in self._recall(node, scope, area, edges, depth)]

    def _recall(
        self, node: Node, scope: Scope, area: Box, edges: Edges | None, depth: int
    ) -> Iterable[Item]:
        canvas, budget = self._canvas, scope.budget
        if "card" in node.names:
            return self._paint_node(node, scope, area, edges, depth)
        budget.spend(len(node.names))
        values = [scope.look_up(name) for name in node.names]
        key = (node, area, edges, depth, *map(identity, values))
        if painted := self._memory.get(key):
            budget.count(painted.elements, painted.segments)
            canvas.inputs += painted.inputs
            canvas.credits += painted.credits
            canvas.texts += painted.texts
            return painted.items
        trouble = len(canvas.problems) + len(self._expander.faults)
        inputs, credits, texts = len(canvas.inputs), len(canvas.credits), len(canvas.texts)
        elements, segments = budget.elements, budget.segments
        items = self._paint_node(node, scope, area, edges, depth)
        if trouble == len(canvas.problems) + len(self._expander.faults):
            if len(self._memory) >= _MAX_REMEMBERED:
                self._memory.clear()
            self._memory[key] = Painted(
                tuple(items),
                tuple(dict.fromkeys(canvas.inputs[inputs:])),
                tuple(dict.fromkeys(canvas.credits[credits:])),
                budget.elements - elements,
                budget.segments - segments,
                values,
                tuple(canvas.texts[texts:]),
            )
        return items

    def _paint_node(
        self, node: Node, scope: Scope, area: Box, edges: Edges | None, depth: int
    ) -> list[Item]:
        items: list[Item] = []
        for element in self._expander.expand([node], scope, depth):
            if element.kind == "group" or not element.is_empty:
                box = boxes.placed(element, area, sizes_of(self._canvas, element, area))
                items += self._paint_element(element, box, edges)
        return items

    def _paint_element(self, element: Element, box: Box, edges: Edges | None) -> list[Item]:
        if element.get("turn") == "auto" and is_upright_in_wide_box(self._canvas, element, box):
            element = replace(element, values=element.values | {"turn": "left"})
        matrix = _matrix(element, box)
        if boxes.is_sideways(element):
            box = geometry.centred(box, box.height, box.width)
        if not element.get("bleed", True):
            edges = None
        elif edges and matrix:
            edges = edges.inside(matrix)
        opacity = element.get("opacity", 1.0)
        if not opacity or element.get("scale") == 0:
            return []
        items = self._content(element, box, edges)
        clip = None if element.kind == "art" else self._clip(element, box, edges)
        if items and (matrix or clip or opacity < 1):
            return [Group(tuple(items), matrix, clip, opacity)]
        return items

    def _clip(self, element: Element, box: Box, edges: Edges | None) -> Contour | None:
        return shapes.clip_contour(element, box, edges, self._canvas.deck.outline)

    def _content(self, element: Element, box: Box, edges: Edges | None) -> list[Item]:
        canvas = self._canvas
        match element.kind:
            case "shape":
                return shapes.draw_shape(element, box, edges, canvas.deck.outline)
            case "line":
                return shapes.draw_line(element, box)
            case "polygon":
                return shapes.draw_polygon(element, box)
            case "path":
                return shapes.draw_path(element, box)
            case "qr":
                return self._qr(element, box)
            case "icon":
                return text_elements.draw_icon(canvas, element, box)
            case "art":
                return draw_art(canvas, element, box, edges)
            case "text":
                items = text_elements.draw_text(canvas, element, box, edges)
            case kind if kind in STACKS:
                items = self._stack(element, boxes.padded(element, box), edges)
            case _:
                items = self._group(element, boxes.padded(element, box), edges)
        return [*shapes.draw_panel(element, box, edges), *items] if items else []

    def _qr(self, element: Element, box: Box) -> list[Item]:
        try:
            return shapes.draw_qr(element, box)
        except ValueError as error:
            self._canvas.problems.append(Problem(str(error), self._canvas.place_of(element, "qr")))
            return []

    def _group(self, group: Element, inner: Box, edges: Edges | None) -> list[Item]:
        if not group.get("canvas"):
            return self.paint(group.nodes, group.scope, inner, edges, group.depth + 1)
        if not inner.width or not inner.height:
            return []
        space = Box(*group.get("canvas"))
        matrix = geometry.mapping(space, geometry.fitted(inner, space.width, space.height))
        # A group clear of the cut needs no edges, so its content is reused wherever it stands.
        is_clear = edges is None or geometry.contains(edges.cut, inner, -1)
        edges = edges.inside(matrix) if edges and not is_clear else None
        area = space._replace(x=0.0, y=0.0)
        items = self.paint(group.nodes, group.scope, area, edges, group.depth + 1)
        return [Group(tuple(items), matrix)] if items else []

    def _stack(self, stack: Element, inner: Box, edges: Edges | None) -> list[Item]:
        axis = 0 if stack.kind == "row" and not stack.get("wrap") else 1
        room = inner[2 + axis]
        can_shrink = stack.kind != "grid" and any(
            is_flexible(child, axis, inner) for child in stack.children if not child.is_empty
        )
        plan = arrange(self._canvas, stack, inner, stack.text_scale)
        if can_shrink and plan.needed[axis] > room + _TOLERANCE:
            plan = self._shrunk(stack, inner, axis)
        scale = 1.0
        if not can_shrink and stack.kind != "grid" and plan.needed[axis] > room + _TOLERANCE:
            scale = max(_SMALLEST_STACK_SCALE, room / plan.needed[axis])
        if (excess := plan.needed[axis] * scale - room) > _TOLERANCE:
            self._report_overflow(stack, excess)
        edges = edges if scale == 1 else None
        items = [
            item for each, box in plan.places for item in self._paint_element(each, box, edges)
        ]
        if scale == 1:
            return items
        along = ALIGNMENTS[stack.get("justify", "start")]
        across = ALIGNMENTS[stack.get("align", "centre")]
        x, y = (along, across) if stack.kind == "row" else (across, along)
        anchor = (inner.x + x * inner.width, inner.y + y * inner.height)
        return [Group(tuple(items), geometry.about(anchor, 0, scale, scale))]

    def _shrunk(self, stack: Element, inner: Box, axis: int) -> Arrangement:
        """The arrangement with the largest texts that fit, or else the smallest allowed."""
        first = min(stack.text_scale, text_elements.FULL_SIZE_BUT_CRAMPED)
        if (plan := arrange(self._canvas, stack, inner, first)).needed[axis] <= inner[
            2 + axis
        ] + _TOLERANCE:
            return plan
        fits, too_large = _SMALLEST_TEXT_SCALE * stack.text_scale, stack.text_scale
        for _ in range(_HALVINGS):
            middle = (fits + too_large) / 2
            if (
                arrange(self._canvas, stack, inner, middle).needed[axis]
                <= inner[2 + axis] + _TOLERANCE
            ):
                fits = middle
            else:
                too_large = middle
        return arrange(self._canvas, stack, inner, fits)

    def _report_overflow(self, stack: Element, excess: float) -> None:
        canvas = self._canvas
        where = f"line {stack.place.line} of {stack.place.file.name}" if stack.place.file else ""
        message = (
            f"the {stack.kind} at {where} overflows by {excess / MM:.1f} mm even when shrunk; "
            "shorten its content or give it more room"
        )
        columns = _columns_within(stack)
        place = (
            canvas.cell_place(columns)
            if columns
            else replace(stack.place, card=canvas.first_card())
        )
        canvas.problems.append(Problem(message, place, "warning"))


def _columns_within(element: Element) -> list[str]:
    columns = [column for name in element.settings for column in element.columns_behind(name)]
    columns += [column for child in element.children for column in _columns_within(child)]
    return list(dict.fromkeys(columns))


def _matrix(element: Element, box: Box) -> Matrix | None:
    degrees = element.get("rotate", 0) + _TURNS.get(element.get("turn"), 0)
    scale, flip = element.get("scale", 1), element.get("flip", "none")
    if not degrees % 360 and scale == 1 and flip == "none":
        return None
    across = -scale if flip in ("horizontal", "both") else scale
    down = -scale if flip in ("vertical", "both") else scale
    return geometry.about(geometry.centre_of(box), degrees, across, down)
