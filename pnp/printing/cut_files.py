"""Lines for a cutting machine, as SVG and as DXF. Both are in millimetres."""

from collections.abc import Iterator
from typing import NamedTuple

from pnp.drawing.geometry import Point
from pnp.drawing.items import Contour
from pnp.source.settings.printing import Paper
from pnp.units import MM

_CURVE_STEPS = 16  # the straight lines that stand for a quarter circle in a DXF


class CutLines(NamedTuple):
    """On the page. The two kinds have different colours, by which a cutter's program sorts them."""

    cuts: tuple[Contour, ...]
    folds: tuple[Contour, ...]


def svg_file(lines: CutLines, paper: Paper) -> bytes:
    width, height = f"{paper.width / MM:g}", f"{paper.height / MM:g}"
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" '
        f'viewBox="0 0 {width} {height}">'
    ]
    for name, colour, contours in (
        ("cut", "#ff0000", lines.cuts),
        ("fold", "#0000ff", lines.folds),
    ):
        if contours:
            parts.append(f'<g id="{name}" fill="none" stroke="{colour}" stroke-width="0.1">')
            parts += (f'<path d="{" ".join(_path_words(contour))}"/>' for contour in contours)
            parts.append("</g>")
    return "\n".join((*parts, "</svg>", "")).encode()


def _path_words(contour: Contour) -> Iterator[str]:
    for segment in contour:
        yield segment[0]
        yield from (f"{number / MM:.3f}" for number in segment[1:])


def dxf_file(lines: CutLines, paper: Paper) -> bytes:
    """Release 12, which every cutter's program reads. The origin is the page's bottom left."""
    codes: list[object] = [0, "SECTION", 2, "HEADER", 9, "$ACADVER", 1, "AC1009"]
    codes += 9, "$INSUNITS", 70, 4, 0, "ENDSEC", 0, "SECTION", 2, "ENTITIES"
    for layer, colour, contours in (("CUT", 1, lines.cuts), ("FOLD", 5, lines.folds)):
        for contour in contours:
            is_closed = int(contour[-1][0] == "Z")
            codes += 0, "POLYLINE", 8, layer, 62, colour, 66, 1, 10, 0, 20, 0, 30, 0, 70, is_closed
            for x, y in _corners(contour):
                codes += 0, "VERTEX", 8, layer
                codes += 10, f"{x / MM:.3f}", 20, f"{(paper.height - y) / MM:.3f}"
            codes += 0, "SEQEND", 8, layer
    codes += 0, "ENDSEC", 0, "EOF"
    return "".join(f"{code}\r\n" for code in codes).encode()


def _corners(contour: Contour) -> list[Point]:
    points: list[Point] = []
    for segment in contour:
        numbers = segment[1:]
        if segment[0] == "C":
            xs, ys = (points[-1][0], *numbers[::2]), (points[-1][1], *numbers[1::2])
            shares = (step / _CURVE_STEPS for step in range(1, _CURVE_STEPS + 1))
            points += [(_on_curve(share, *xs), _on_curve(share, *ys)) for share in shares]
        else:
            points += zip(numbers[::2], numbers[1::2], strict=True)
    return points


def _on_curve(share: float, *controls: float) -> float:
    rest = 1 - share
    weights = rest**3, 3 * rest**2 * share, 3 * rest * share**2, share**3
    return sum(weight * control for weight, control in zip(weights, controls, strict=True))
