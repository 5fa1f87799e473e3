"""The line along which a token is cut round its picture."""

import math
from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFilter, ImageOps

from pnp.drawing.geometry import Point, polyline
from pnp.drawing.items import Contour
from pnp.render.stamp import Stamp
from pnp.units import MM

_PIXEL = 0.1 * MM
_MOST_PIXELS = 600  # along a side
_BORDER = 0.5 * MM  # of paper left round the picture, which also smooths the cut


def traced_outline(stamp: Stamp) -> Contour:
    """One closed line round all that is drawn, within the token's own rectangle."""
    from pnp.render.silhouette import silhouette  # pdfium, which few PDFs need

    pixel = max(_PIXEL, max(stamp.width, stamp.height) / _MOST_PIXELS)
    size = max(1, round(stamp.width / pixel)), max(1, round(stamp.height / pixel))
    shape = silhouette(stamp, size)
    # Grown by a pixel at least, so that no hair of the drawing is lost in the blur.
    spread = shape.filter(ImageFilter.MaxFilter(3))
    spread = spread.filter(ImageFilter.GaussianBlur(0.8 * _BORDER / pixel))
    mask = ImageOps.expand(spread.point(lambda level: 255 * (level > 30)), 1)
    points = _boundary(mask)
    rest = mask.copy()
    ImageDraw.Draw(rest).polygon(points, fill=0, outline=0)
    if rest.getbbox():  # a drawing in several parts must still be one token
        points = _hull(mask)
    across, down = stamp.width / size[0], stamp.height / size[1]
    corners = _simplified([*points, points[0]])[:-1]
    return polyline([((x - 1) * across, (y - 1) * down) for x, y in corners], closed=True)


def _boundary(mask: Image.Image) -> list[Point]:
    """Clockwise along the edges of the pixels of the topmost shape."""
    data, width = mask.tobytes(), mask.width
    y, x = divmod(data.index(255), width)
    start, (step_x, step_y) = (x, y), (1, 0)
    points: list[Point] = []

    def is_inside(towards_x: int, towards_y: int) -> bool:
        return bool(data[(y + (towards_y - 1) // 2) * width + x + (towards_x - 1) // 2])

    while not points or (x, y) != start:
        points.append((x, y))
        x, y = x + step_x, y + step_y
        if is_inside(step_x + step_y, step_y - step_x):
            step_x, step_y = step_y, -step_x
        elif not is_inside(step_x - step_y, step_y + step_x):
            step_x, step_y = -step_y, step_x
    return points


def _hull(mask: Image.Image) -> list[Point]:
    """The shape of a rubber band round all the parts."""
    data, width = mask.tobytes(), mask.width
    rows = [(y, data[y * width : (y + 1) * width]) for y in range(mask.height)]
    spans = [(y, row.index(255), row.rindex(255) + 1) for y, row in rows if 255 in row]
    rights = [(right, y + edge) for y, _, right in spans for edge in (0, 1)]
    lefts = [(left, y + edge) for y, left, _ in reversed(spans) for edge in (1, 0)]
    hull: list[Point] = []
    for side, is_reversed in ((rights, False), (lefts, True)):
        chain: list[Point] = []
        for point in sorted(side, key=lambda each: each[::-1], reverse=is_reversed):
            while len(chain) > 1 and _turning(chain[-2], chain[-1], point) <= 0:
                chain.pop()
            chain.append(point)
        hull += chain
    return hull


def _turning(first: Point, second: Point, third: Point) -> float:
    (a, b), (c, d), (e, f) = first, second, third
    return (c - a) * (f - b) - (d - b) * (e - a)


def _simplified(points: Sequence[Point]) -> list[Point]:
    """Only the corners that stray a pixel from a straight line (Douglas and Peucker)."""
    first, last = points[0], points[-1]
    length = math.dist(first, last)
    strays = [
        abs(_turning(first, last, point)) / length if length else math.dist(first, point)
        for point in points
    ]
    at = strays.index(max(strays))
    if strays[at] < 1:
        return [first, last]
    return _simplified(points[: at + 1])[:-1] + _simplified(points[at:])
