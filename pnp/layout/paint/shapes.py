"""Shapes, lines, paths, and the panels behind other elements."""

import cmath
import math
from collections.abc import Iterator
from typing import Any

from pnp.drawing import geometry
from pnp.drawing.colours import BLACK
from pnp.drawing.geometry import Point, Radii
from pnp.drawing.items import Box, Colour, Contour, Gradient, Group, Item, Paint, Shape, Stroke
from pnp.layout.language.elements import Element
from pnp.layout.language.values import ZERO, Blend, Length
from pnp.layout.paint.bleed import Edges, reach
from pnp.source.model import Outline
from pnp.units import MM

HAIRLINE = Length(0.25 * MM)

_SHADOW_OFFSET = (Length(0.4 * MM),)
_SHADOW_LAYERS = 8
_SHORTEST_DASH = 0.1  # points; finer ones look solid, and take long to draw
_OUTLINE_SHAPES = {"rounded": "outline", "circle": "ellipse", "hexagon": "hexagon"}


def draw_shape(element: Element, box: Box, edges: Edges | None, outline: Outline) -> list[Item]:
    if "background" in element.values:
        return [
            Shape(geometry.rectangle(reach(box, edges)), _paint(element.get("background"), box))
        ]
    name = element.get("shape")
    if name == "circle":
        box = geometry.square_in(box)
    contour = named_contour(name, element, box, outline)
    return _painted(element, box, contour, bleeding_contour(name, element, box, edges, outline))


def draw_panel(element: Element, box: Box, edges: Edges | None) -> list[Item]:
    if not has_panel(element):
        return []
    radii = radii_of(element, box)
    contour, bleeding = (
        geometry.rectangle(each, radii) for each in (box, reach(box, edges, radii))
    )
    return _painted(element, box, contour, bleeding)


def has_panel(element: Element) -> bool:
    return bool(element.get("fill") or element.get("stroke"))


def draw_path(element: Element, box: Box) -> list[Item]:
    if space := element.get("canvas"):
        contour = geometry.moved(element.get("path"), geometry.mapping(Box(*space), box))
    else:
        contour = geometry.moved(element.get("path"), geometry.translation(box.x, box.y))
    return _freehand(element, contour, box)


def draw_polygon(element: Element, box: Box) -> list[Item]:
    contour = geometry.polygon(_points(element, box), radii_of(element, box)[0])
    return _freehand(element, contour, box)


def _freehand(element: Element, contour: Contour, box: Box) -> list[Item]:
    """A gradient spans the shape itself, whose box is often the whole card."""
    element.scope.budget.count(segments=len(contour))
    span = geometry.bounds(contour) if isinstance(element.get("fill"), Blend) else box
    return _painted(element, box, contour, contour, span)


def draw_line(element: Element, box: Box) -> list[Item]:
    points = _points(element, box)
    element.scope.budget.count(segments=len(points))
    stroke = stroke_of(element, box)
    heads: list[Item] = []
    for end, tip, tail in (("start", 0, 1), ("end", -1, -2)):
        point, way = complex(*points[tip]), complex(*points[tip]) - complex(*points[tail])
        if stroke and way and element.get("arrow") in (end, "both"):
            step = cmath.rect(max(4 * stroke.width, 1.5 * MM), cmath.phase(way))
            corners = (point, point - step * (1 + 0.45j), point - step * (1 - 0.45j))
            heads.append(
                Shape(geometry.polygon([(c.real, c.imag) for c in corners]), stroke.colour)
            )
            point -= 0.9 * step
            points[tip] = (point.real, point.imag)
    contour = geometry.polyline(points)
    return [*_painted(element, box, contour, contour), *heads]


def draw_qr(element: Element, box: Box) -> list[Item]:
    """Raises ValueError for a text that is too long."""
    from reportlab.graphics.barcode import qrencoder

    encoder: Any = qrencoder.QRCode(None, qrencoder.QRErrorCorrectLevel.M)
    data = element.get("qr").encode()
    if len(data) > 1000:
        raise ValueError("a QR code holds 1,000 letters at the most; shorten its text")
    element.scope.budget.spend(20_000 + 200 * len(data))
    encoder.addData(qrencoder.QR8bitByte(data))
    encoder.make()
    count, square = encoder.getModuleCount(), geometry.square_in(box)
    step = square.width / count
    cells = [
        Box(square.x + column * step, square.y + row * step, step, step)
        for row in range(count)
        for column in range(count)
        if encoder.isDark(row, column)
    ]
    contour = tuple(segment for cell in cells for segment in geometry.rectangle(cell))
    element.scope.budget.count(segments=len(contour))
    return [Group((Shape(contour, element.get("colour", BLACK)),), role="icon")]


def _points(element: Element, box: Box) -> list[Point]:
    return [
        (box.x + x.of(box.width), box.y + y.of(box.height)) for x, y in element.get(element.kind)
    ]


def radii_of(element: Element, box: Box) -> Radii:
    given = [
        max(0.0, each.of(min(box.width, box.height))) for each in element.get("radius", (ZERO,))
    ]
    top_left, top_right, bottom_right, bottom_left = (given * 4)[:4]
    return top_left, top_right, bottom_right, bottom_left


def named_contour(name: str, element: Element, box: Box, outline: Outline) -> Contour:
    radii = radii_of(element, box)
    if name == "rectangle" or (
        name == "outline" and outline in ("rounded", "rectangle") and any(radii)
    ):
        return geometry.rectangle(box, radii)
    if name == "outline":
        return geometry.outline_contour(outline, box)
    if name in ("ellipse", "circle"):
        return geometry.ellipse(geometry.square_in(box) if name == "circle" else box)
    if name in ("sector", "arc"):
        start, end = element.get("angles", (0, 90))
        end = min(end, start + 360) if end >= start else start + (end - start) % 360
        if name == "arc":
            return geometry.arc(box, start, end)
        return geometry.sector(box, start, end, element.get("inner", 0.0))
    corners = _corners(name, element, box)
    element.scope.budget.count(segments=len(corners))
    return geometry.polygon(corners, radii[0])


def _corners(name: str, element: Element, box: Box) -> list[Point]:
    if name == "star":
        return geometry.star_points(box, element.get("sides", 5), element.get("inner", 0.45))
    if name == "triangle":
        bottom = box.y + box.height
        return [(box.x + box.width / 2, box.y), (box.x + box.width, bottom), (box.x, bottom)]
    if name == "hexagon":
        is_square = math.isclose(box.width, box.height)
        return geometry.hexagon_points(geometry.fitted(box, 2, math.sqrt(3)) if is_square else box)
    count = 4 if name == "diamond" else element.get("sides", 6)
    return [geometry.on_ellipse(box, 360 * index / count) for index in range(count)]


def bleeding_contour(
    name: str, element: Element, box: Box, edges: Edges | None, outline: Outline
) -> Contour:
    """A shape's contour, grown into the bleed where it follows the cut."""
    own = _OUTLINE_SHAPES.get(outline)
    if edges and edges.is_whole(box) and {"circle": "ellipse"}.get(name, name) in (own, "outline"):
        return geometry.rectangle(edges.limit)
    if name == "rectangle":
        box = reach(box, edges, radii_of(element, box))
    return named_contour(name, element, box, outline)


def stroke_of(element: Element, box: Box) -> Stroke | None:
    colour = element.get("stroke")
    is_open = element.kind == "line" or element.get("shape") == "arc"
    if colour is None and "stroke" not in element.values and is_open:
        colour = BLACK
    shorter = min(box.width, box.height)
    width = element.get("stroke-width", HAIRLINE).of(shorter)
    if colour is None or not colour.alpha or width <= 0:
        return None
    dash = tuple(max(0.0, each.of(shorter)) for each in element.get("dash", ()))
    dash = dash if sum(dash) >= _SHORTEST_DASH else ()
    return Stroke(colour, width, element.get("cap", "butt"), element.get("join", "miter"), dash)


def _painted(
    element: Element, box: Box, contour: Contour, bleeding: Contour, span: Box | None = None
) -> list[Item]:
    stroke, fill = stroke_of(element, box), _paint(element.get("fill"), span or box)
    if not stroke and "fill" not in element.values and "stroke" not in element.values:
        fill = BLACK
    even_odd = element.get("even-odd", False)
    shapes = [Shape(contour, fill, stroke, even_odd)]
    if fill and bleeding != contour:
        shapes = [Shape(bleeding, fill), *([Shape(contour, None, stroke)] if stroke else [])]
    return [*shadows(element, box, Shape(bleeding, fill, stroke, even_odd)), *shapes]


def _paint(given: Colour | Blend | None, box: Box) -> Paint | None:
    if not isinstance(given, Blend):
        return given if given and given.alpha else None
    if given.is_radial:
        x, y = box.x + given.centre[0].of(box.width), box.y + given.centre[1].of(box.height)
        farthest = math.hypot(
            max(x - box.x, box.x + box.width - x), max(y - box.y, box.y + box.height - y)
        )
        radius = given.radius.of(min(box.width, box.height)) if given.radius else farthest
        return Gradient(given.stops, (x, y), (x, y), max(radius, 0.01))
    x, y = geometry.centre_of(box)
    across, down = math.sin(math.radians(given.angle)), -math.cos(math.radians(given.angle))
    half = max(0.01, (abs(box.width * across) + abs(box.height * down)) / 2)
    across, down = round(across * half, 6), round(down * half, 6)
    return Gradient(given.stops, (x - across, y - down), (x + across, y + down))


def shadow_shift(element: Element, box: Box) -> Point:
    offset = element.get("shadow-offset", _SHADOW_OFFSET)
    return offset[0].of(box.width), offset[-1].of(box.height)


def shadows(element: Element, box: Box, caster: Shape) -> Iterator[Item]:
    """PDF has no blur, so a soft shadow is a pile of faint ones, each a little larger."""
    colour = element.get("shadow")
    if not colour or not colour.alpha:
        return
    blur = element.get("shadow-blur", ZERO).of(min(box.width, box.height))
    layers = _SHADOW_LAYERS if blur > 0 else 1
    element.scope.budget.count(segments=layers * len(caster.contour))
    solid = colour._replace(alpha=1.0)
    shift = geometry.translation(*shadow_shift(element, box))
    covered = 0.0
    for layer in range(1, layers + 1):
        wanted = colour.alpha * (layer / layers) ** 2
        opacity, covered = (wanted - covered) / (1 - covered), wanted
        width = (caster.stroke.width if caster.stroke else 0) + 2 * blur * (1 - layer / layers)
        edge = Stroke(solid, width, join="round") if width else None
        shape = Shape(caster.contour, solid if caster.fill else None, edge, caster.even_odd)
        yield Group((shape,), shift, opacity=opacity)


def clip_contour(
    element: Element, box: Box, edges: Edges | None, outline: Outline
) -> Contour | None:
    clip = element.get("clip")
    if isinstance(clip, str):
        return bleeding_contour(clip, element, box, edges, outline)
    return geometry.moved(clip, geometry.translation(box.x, box.y)) if clip else None


def backing(element: Element, box: Box, contour: Contour) -> list[Item]:
    """The shadow and the fill behind a picture."""
    fill = _paint(element.get("fill"), box)
    return [
        *shadows(element, box, Shape(contour, BLACK)),
        *([Shape(contour, fill)] if fill else []),
    ]
