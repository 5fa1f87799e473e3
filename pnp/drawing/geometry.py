"""Contours of the basic shapes, and the matrices that move them."""

import math
from collections.abc import Iterator, Sequence

from pnp.drawing.items import Box, Contour, GlyphRun, Item, Matrix, Outline, Picture, Segment, Shape
from pnp.units import MM

Point = tuple[float, float]
Radii = tuple[float, float, float, float]  # clockwise from the top left

CORNER_RADIUS = 3 * MM  # of a die-cut playing card
_CAPITALS = 0.6  # about their height, in type sizes
IDENTITY: Matrix = (1, 0, 0, 1, 0, 0)


def centre_of(box: Box) -> Point:
    return box.x + box.width / 2, box.y + box.height / 2


def centred(box: Box, width: float, height: float) -> Box:
    return Box(box.x + (box.width - width) / 2, box.y + (box.height - height) / 2, width, height)


def square_in(box: Box) -> Box:
    side = min(box.width, box.height)
    return centred(box, side, side)


def inset(box: Box, top: float, right: float, bottom: float, left: float) -> Box:
    return Box(box.x + left, box.y + top, box.width - left - right, box.height - top - bottom)


def rectangle(box: Box, radius: float | Radii = 0.0) -> Contour:
    left, top, right, bottom = box.x, box.y, box.x + box.width, box.y + box.height
    corners = ((left, top), (right, top), (right, bottom), (left, bottom))
    radii = radius if isinstance(radius, tuple) else (radius,) * 4
    if not any(radii):
        return polyline(corners, closed=True)
    sides = (box.width, box.height) * 2
    # Corners that would overlap shrink together, as in CSS.
    room = min(side / max(radii[i] + radii[(i + 1) % 4], 1e-9) for i, side in enumerate(sides))
    segments: list[Segment] = []
    for index, (x, y) in enumerate(corners):
        reach = radii[index] * min(1.0, room)
        centre = (x + (reach if index in (0, 3) else -reach), y + (reach if index < 2 else -reach))
        start = 270 + 90 * index
        around = Box(centre[0] - reach, centre[1] - reach, 2 * reach, 2 * reach)
        segments.append(("L" if segments else "M", *on_ellipse(around, start)))
        if reach:
            segments.extend(_curves(around, start, start + 90))
    return (*segments, ("Z",))


def ellipse(box: Box) -> Contour:
    return (*arc(box, 0, 360), ("Z",))


def on_ellipse(box: Box, degrees: float, reach: float = 1.0) -> Point:
    """Angles run clockwise from the top."""
    x, y = centre_of(box)
    angle = math.radians(degrees)
    return (
        x + math.sin(angle) * reach * box.width / 2,
        y - math.cos(angle) * reach * box.height / 2,
    )


def arc(box: Box, start: float, end: float) -> Contour:
    return (("M", *on_ellipse(box, start)), *_curves(box, start, end))


def sector(box: Box, start: float, end: float, hole: float = 0.0) -> Contour:
    inner = centred(box, box.width * hole, box.height * hole)
    if abs(end - start) >= 360:
        return ellipse(box) + ((*arc(inner, 360, 0), ("Z",)) if hole else ())
    back = _curves(inner, end, start) if hole else ()
    return (*arc(box, start, end), ("L", *on_ellipse(inner, end)), *back, ("Z",))


def _curves(box: Box, start: float, end: float) -> Iterator[Segment]:
    count = max(1, math.ceil(abs(end - start) / 90 - 1e-9))
    step = (end - start) / count
    handle = 4 / 3 * math.tan(math.radians(step) / 4)
    across, down = handle * box.width / 2, handle * box.height / 2
    for index in range(count):
        first, second = start + index * step, start + (index + 1) * step
        (x1, y1), (x2, y2) = on_ellipse(box, first), on_ellipse(box, second)
        first, second = math.radians(first), math.radians(second)
        leaving = (x1 + across * math.cos(first), y1 + down * math.sin(first))
        arriving = (x2 - across * math.cos(second), y2 - down * math.sin(second))
        yield ("C", *leaving, *arriving, x2, y2)


def polyline(points: Sequence[Point], *, closed: bool = False) -> Contour:
    segments: Contour = tuple(("L" if i else "M", x, y) for i, (x, y) in enumerate(points))
    return (*segments, ("Z",)) if closed and segments else segments


def polygon(points: Sequence[Point], radius: float = 0.0) -> Contour:
    """A closed shape whose corners are rounded as far as their sides allow."""
    if not radius:
        return polyline(points, closed=True)
    segments: list[Segment] = []
    for index, corner in enumerate(points):
        here = complex(*corner)
        back = complex(*points[index - 1]) - here
        ahead = complex(*points[(index + 1) % len(points)]) - here
        if not back or not ahead:
            segments.append(("L" if segments else "M", *corner))
            continue
        turn = ahead / back
        angle = min(max(abs(math.atan2(turn.imag, turn.real)), 1e-6), math.pi - 1e-6)
        reach = min(radius / math.tan(angle / 2), abs(back) / 2, abs(ahead) / 2)
        handle = 4 / 3 * math.tan((math.pi - angle) / 4) * math.tan(angle / 2)
        start, end = here + back / abs(back) * reach, here + ahead / abs(ahead) * reach
        leaving, arriving = start + (here - start) * handle, end + (here - end) * handle
        segments.append(("L" if segments else "M", start.real, start.imag))
        segments.append(
            ("C", leaving.real, leaving.imag, arriving.real, arriving.imag, end.real, end.imag)
        )
    return (*segments, ("Z",))


def star_points(box: Box, count: int, inner: float) -> list[Point]:
    return [on_ellipse(box, 180 * i / count, inner if i % 2 else 1) for i in range(2 * count)]


def hexagon_points(box: Box) -> list[Point]:
    """Flat at the top and bottom, and touching all four sides."""
    shares = ((0.25, 0), (0.75, 0), (1, 0.5), (0.75, 1), (0.25, 1), (0, 0.5))
    return [(box.x + x * box.width, box.y + y * box.height) for x, y in shares]


def outline_contour(outline: Outline, box: Box) -> Contour:
    """The line along which a piece is cut."""
    if outline == "circle":
        return ellipse(box)
    if outline == "hexagon":
        return polygon(hexagon_points(box))
    return rectangle(box, corner_radius(box) if outline == "rounded" else 0.0)


def corner_radius(box: Box) -> float:
    return min(CORNER_RADIUS, min(box.width, box.height) / 8)


def multiply(outer: Matrix, inner: Matrix) -> Matrix:
    """The matrix that applies `inner`, then `outer`."""
    a, b, c, d, _, _ = outer
    return (
        a * inner[0] + c * inner[1],
        b * inner[0] + d * inner[1],
        a * inner[2] + c * inner[3],
        b * inner[2] + d * inner[3],
        *moved_point(outer, inner[4], inner[5]),
    )


def translation(x: float, y: float) -> Matrix:
    return (1, 0, 0, 1, x, y)


def about(centre: Point, degrees: float = 0.0, across: float = 1.0, down: float = 1.0) -> Matrix:
    """Scale, then turn clockwise, round a point."""
    sine, cosine = (round(of(math.radians(degrees)), 12) for of in (math.sin, math.cos))
    turn = (cosine * across, sine * across, -sine * down, cosine * down, *centre)
    return multiply(turn, translation(-centre[0], -centre[1]))


def mapping(source: Box, target: Box) -> Matrix:
    """The matrix that stretches one box over another."""
    across, down = target.width / source.width, target.height / source.height
    return (across, 0, 0, down, target.x - source.x * across, target.y - source.y * down)


def moved_point(matrix: Matrix, x: float, y: float) -> Point:
    a, b, c, d, e, f = matrix
    return a * x + c * y + e, b * x + d * y + f


def moved(contour: Contour, matrix: Matrix) -> Contour:
    a, b, c, d, e, f = matrix
    segments: list[Segment] = []
    for kind, *numbers in contour:
        for index in range(0, len(numbers), 2):
            x, y = numbers[index], numbers[index + 1]
            numbers[index], numbers[index + 1] = a * x + c * y + e, b * x + d * y + f
        segments.append((kind, *numbers))
    return tuple(segments)


def bounds(contour: Contour) -> Box:
    """The smallest box round a contour."""
    xs: list[float] = []
    ys: list[float] = []
    x = y = 0.0
    for segment in contour:
        numbers = list(segment[1:])
        if segment[0] == "C":
            xs.extend(_turning_points(x, *numbers[::2]))
            ys.extend(_turning_points(y, *numbers[1::2]))
        if numbers:
            x, y = numbers[-2:]
            xs.append(x)
            ys.append(y)
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)) if xs else Box(0, 0, 0, 0)


def _turning_points(*controls: float) -> Iterator[float]:
    """The extremes of one coordinate of a cubic curve, between its ends."""
    p0, p1, p2, p3 = controls
    a, b, c = p3 - 3 * p2 + 3 * p1 - p0, 2 * (p2 - 2 * p1 + p0), p1 - p0
    if abs(a) < 1e-9:
        roots = [-c / b] if b else []
    else:
        square = b * b - 4 * a * c
        roots = [(-b + sign * math.sqrt(square)) / (2 * a) for sign in (1, -1) if square >= 0]
    for t in roots:
        if 0 < t < 1:
            yield (1 - t) ** 3 * p0 + 3 * (1 - t) * t * ((1 - t) * p1 + t * p2) + t**3 * p3


def hull(contour: Contour) -> Box:
    """A box round a contour and its control points: looser than `bounds`, and quicker."""
    xs = [x for segment in contour for x in segment[1:][::2]] or [0.0]
    ys = [y for segment in contour for y in segment[1:][1::2]] or [0.0]
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def moved_box(box: Box, matrix: Matrix) -> Box:
    """The box round one that has been moved."""
    a, b, c, d, _, _ = matrix
    x, y = moved_point(matrix, *centre_of(box))
    width = abs(a * box.width) + abs(c * box.height)
    height = abs(b * box.width) + abs(d * box.height)
    return Box(x - width / 2, y - height / 2, width, height)


def overlap(first: Box, second: Box) -> Box | None:
    x, y = max(first.x, second.x), max(first.y, second.y)
    width = min(first.x + first.width, second.x + second.width) - x
    height = min(first.y + first.height, second.y + second.height) - y
    return Box(x, y, width, height) if width > 0 and height > 0 else None


def contains(outer: Box, inner: Box, slack: float = 0.0) -> bool:
    right = inner.x + inner.width - outer.x - outer.width
    bottom = inner.y + inner.height - outer.y - outer.height
    return max(outer.x - inner.x, outer.y - inner.y, right, bottom) <= slack


def fitted(box: Box, width: float, height: float) -> Box:
    """The largest box of those proportions that is centred in `box`."""
    scale = min(box.width / width, box.height / height)
    return centred(box, width * scale, height * scale)


def extent_of(item: Item) -> Box:
    """A box round an item, leaving out strokes and clips."""
    match item:
        case Shape():
            return hull(item.contour)
        case Picture():
            return item.box
        case GlyphRun():
            return Box(item.x, item.y - _CAPITALS * item.size, item.width, _CAPITALS * item.size)
    corners = tuple(segment for inner in item.items for segment in rectangle(extent_of(inner)))
    return hull(moved(corners, item.matrix or IDENTITY))
