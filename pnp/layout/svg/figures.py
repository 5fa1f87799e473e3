"""The geometry of SVG elements. Each function raises ValueError for what it cannot read."""

import math
import re

from pnp.drawing import geometry
from pnp.drawing.items import Box, Contour, Matrix
from pnp.layout.svg.document import Tag, numbers_in, pixels_in
from pnp.layout.svg.pathdata import parse_path

FIGURES = ("path", "rect", "circle", "ellipse", "line", "polyline", "polygon")

_MAX_TRANSFORM = 1000  # letters
_TRANSFORM = re.compile(r"[\s,]*(\w+)\s*\(([^)]*)\)")
_ALIGNMENT = re.compile(r"x(Min|Mid|Max)Y(Min|Mid|Max)(?: +(meet|slice))?")
_SHARES = {"Min": 0.0, "Mid": 0.5, "Max": 1.0}


def diagonal(view: Box) -> float:
    """What a percentage is of, when it runs neither across nor down."""
    return math.hypot(view.width, view.height) / math.sqrt(2)


def length_of(tag: Tag, name: str, view: Box, default: str = "0") -> float:
    whole = view.width if "x" in name or name == "width" else view.height
    return pixels_in(tag.attributes.get(name, default), diagonal(view) if name == "r" else whole)


def contour_of(tag: Tag, view: Box) -> Contour:
    def lengths(*names: str) -> list[float]:
        return [length_of(tag, name, view) for name in names]

    if tag.name == "path":
        return parse_path(tag.attributes.get("d", ""))
    if tag.name == "line":
        x1, y1, x2, y2 = lengths("x1", "y1", "x2", "y2")
        return geometry.polyline(((x1, y1), (x2, y2)))
    if tag.name in ("polyline", "polygon"):
        numbers = numbers_in(tag.attributes.get("points", ""))
        points = list(zip(numbers[::2], numbers[1::2], strict=True))
        return geometry.polyline(points, closed=tag.name == "polygon")
    rx, ry = lengths("r", "r") if tag.name == "circle" else lengths("rx", "ry")
    if tag.name != "circle":
        rx, ry = rx if "rx" in tag.attributes else ry, ry if "ry" in tag.attributes else rx
    if min(rx, ry) < 0:
        raise ValueError(rx, ry)
    if tag.name == "rect":
        return _rectangle(Box(*lengths("x", "y", "width", "height")), rx, ry)
    x, y = lengths("cx", "cy")
    # From the right, as SVG has it, so that dashes fall in the same places.
    around = geometry.arc(Box(x - rx, y - ry, 2 * rx, 2 * ry), 90, 450)
    return (*around, ("Z",)) if min(rx, ry) > 0 else ()


def _rectangle(box: Box, rx: float, ry: float) -> Contour:
    if min(box.width, box.height) <= 0:
        return ()
    rx, ry = min(rx, box.width / 2), min(ry, box.height / 2)
    if min(rx, ry) <= 0:
        return geometry.rectangle(box)
    across, down, corner = box.width - 2 * rx, box.height - 2 * ry, f"a{rx} {ry} 0 0 1"
    return parse_path(
        f"M{box.x + rx} {box.y} h{across} {corner} {rx} {ry} v{down} {corner} {-rx} {ry} "
        f"h{-across} {corner} {-rx} {-ry} v{-down} {corner} {rx} {-ry} z"
    )


def transform_of(text: str) -> Matrix | None:
    if len(text) > _MAX_TRANSFORM or _TRANSFORM.sub("", text).strip():
        raise ValueError(text)
    matrix = None
    for name, arguments in _TRANSFORM.findall(text):
        matrix = geometry.multiply(matrix or geometry.IDENTITY, _step(name, numbers_in(arguments)))
    if matrix and matrix[0] * matrix[3] == matrix[1] * matrix[2]:
        raise ValueError(text)
    return matrix


def _step(name: str, numbers: list[float]) -> Matrix:
    match name, numbers:
        case "matrix", [a, b, c, d, e, f]:
            return (a, b, c, d, e, f)
        case "translate", [x] | [x, _]:
            return geometry.translation(x, sum(numbers[1:]))
        case "scale", [x] | [x, _]:
            return (x, 0, 0, numbers[-1], 0, 0)
        case "rotate", [degrees]:
            return geometry.about((0, 0), degrees)
        case "rotate", [degrees, x, y]:
            return geometry.about((x, y), degrees)
        case "skewX", [degrees]:
            return (1, 0, math.tan(math.radians(degrees)), 1, 0, 0)
        case "skewY", [degrees]:
            return (1, math.tan(math.radians(degrees)), 0, 1, 0, 0)
    raise ValueError(name)


def view_matrix(tag: Tag, view: Box, port: Box) -> Matrix:
    """How a `viewBox` is shown in a viewport."""
    rule = tag.attributes.get("preserveAspectRatio", "xMidYMid").strip()
    if min(view.width, view.height) <= 0:
        raise ValueError(view)
    if rule == "none":
        return geometry.mapping(view, port)
    if not (match := _ALIGNMENT.fullmatch(rule)):
        raise ValueError(rule)
    scale = (max if match[3] == "slice" else min)(
        port.width / view.width, port.height / view.height
    )
    width, height = view.width * scale, view.height * scale
    x = port.x + (port.width - width) * _SHARES[match[1]]
    y = port.y + (port.height - height) * _SHARES[match[2]]
    return geometry.mapping(view, Box(x, y, width, height))
