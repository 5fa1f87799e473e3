"""Whether the pieces that are folded or cut to a shape would come out whole."""

import ctypes
import math
from collections.abc import Sequence
from typing import Any

import pypdfium2.raw as pdfium_c
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from pnp.check.printed.images import largest_channel
from pnp.check.printed.pieces import TOLERANCE, PrintedPiece, inverse
from pnp.drawing.geometry import Point, moved_point, multiply
from pnp.source.model import Deck
from pnp.source.settings.printing import PrintSettings
from pnp.units import MM

_FLAPS = 40 * MM  # the most that flaps add to a net's length
_FINEST = 0.2 * MM  # a pixel, in judging a cut line
_MOST_PIXELS = 300
_INK = 40  # levels of 255 from white


def must_fold(deck: Deck, settings: PrintSettings) -> bool:
    """Whether a standee or a die is surely printed as a net. A very large one is printed flat."""
    if deck.kind == "standees":
        net = deck.width, 2 * deck.height + _FLAPS
    elif settings.dice == "net" and len(deck.sides) == 6:
        net = 3 * deck.width + _FLAPS / 2, 4 * deck.width + _FLAPS / 2
    else:
        return False
    room = (
        side - 2 * (margin + settings.bleed)
        for side, margin in zip(settings.paper[1:], settings.margin, strict=True)
    )
    return all(needs <= has for needs, has in zip(sorted(net), sorted(room), strict=True))


def other_side_of(front: PrintedPiece, others: Sequence[PrintedPiece]) -> PrintedPiece | None:
    """The piece that lies behind a standee once the paper is folded along its top edge."""
    corners = (0, 0), (front.width, 0), (0, front.height)

    def meets(back: PrintedPiece, x: float, y: float) -> bool:
        there = moved_point(back.matrix, front.width - x, y)
        return math.dist(moved_point(front.matrix, x, -y), there) < TOLERANCE

    return next((each for each in others if all(meets(each, *at) for at in corners)), None)


def is_cube(sides: Sequence[PrintedPiece]) -> bool:
    """Roll a cube from square to square: each of its six sides must come to lie on one."""
    size = sides[0].width
    middles = [moved_point(side.matrix, size / 2, size / 2) for side in sides]
    # For each square reached: the cube's sides that face down, right and forward. Opposite sides
    # differ in sign.
    reached = {0: (1, 2, 3)}
    waiting = [0]
    while waiting:
        here = waiting.pop()
        (x, y), (down, right, forward) = middles[here], reached[here]
        rolls = {
            (x + size, y): (right, -down, forward),
            (x - size, y): (-right, down, forward),
            (x, y + size): (forward, right, -down),
            (x, y - size): (-forward, right, down),
        }
        for there, middle in enumerate(middles):
            for point, cube in rolls.items():
                if there not in reached and math.dist(point, middle) < TOLERANCE:
                    reached[there] = cube
                    waiting.append(there)
    return len({down for down, _, _ in reached.values()}) == 6


def lift_cut_lines(page: Any) -> list[list[Point]]:
    """The unfilled outlines that are drawn over a page's pieces. The page is then drawn without
    them, as a card's image has none."""
    lines = []
    x, y, fill, is_stroked = ctypes.c_float(), ctypes.c_float(), ctypes.c_int(), ctypes.c_int()
    for path in page.get_objects([pdfium_c.FPDF_PAGEOBJ_PATH], max_depth=1):
        pdfium_c.FPDFPath_GetDrawMode(path, fill, is_stroked)
        count = pdfium_c.FPDFPath_CountSegments(path)
        if fill.value or not is_stroked.value or count < 4:
            continue
        matrix = multiply((1, 0, 0, -1, 0, page.get_height()), path.get_matrix().get())
        points = []
        for index in range(count):
            pdfium_c.FPDFPathSegment_GetPoint(pdfium_c.FPDFPath_GetPathSegment(path, index), x, y)
            points.append(moved_point(matrix, x.value, y.value))
        pdfium_c.FPDFPageObj_SetIsActive(path, False)
        lines.append(points)
    return lines


def cut_line_fault(piece: PrintedPiece, lines: Sequence[Sequence[Point]]) -> str | None:
    """A token that is cut round its picture needs a line on it that leaves no ink outside."""
    back = inverse(piece.matrix)
    assert back is not None

    def is_on_it(point: Point) -> bool:
        x, y = moved_point(back, *point)
        return min(x, y, piece.width - x, piece.height - y) > -TOLERANCE

    own = next((points for points in lines if all(map(is_on_it, points))), None)
    if own is None:
        return "no line to cut along"
    scale = 1 / max(_FINEST, max(piece.width, piece.height) / _MOST_PIXELS)
    view, size = (scale, 0, 0, scale, 0, 0), (int(piece.width * scale), int(piece.height * scale))
    ink = largest_channel(ImageChops.invert(piece.pixels(view, size)))
    outside = Image.new("L", size, 255)
    onto = multiply(view, back)
    ImageDraw.Draw(outside).polygon([moved_point(onto, *point) for point in own], fill=0)
    lost = ink.histogram(outside.filter(ImageFilter.MinFilter(3)))[_INK:]
    return "a cut line that runs through its picture" if any(lost) else None
