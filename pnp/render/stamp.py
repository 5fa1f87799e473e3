"""A drawing compiled to PDF operators.

A stamp names its resources by content, so it belongs to no one document: it is compiled once,
cached, and placed in any number of PDFs. What is cached has no slots, which are slow to pickle.
"""

import math
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import pairwise

from pnp.drawing.items import (
    BLEED,
    Artwork,
    Box,
    Colour,
    Contour,
    Drawing,
    Font,
    GlyphRun,
    Gradient,
    Group,
    Item,
    Matrix,
    Picture,
    Shape,
    Stroke,
)
from pnp.files import digest
from pnp.render.font_subsets import glyph_width

_EVERYWHERE = Box(-30000, -30000, 60000, 60000)
_SEGMENTS = {"M": "%.4f %.4f m", "L": "%.4f %.4f l", "C": "%.4f " * 6 + "c", "Z": "h"}
_CAPS = {"butt": 0, "round": 1, "square": 2}
_JOINS = {"miter": 0, "round": 1, "bevel": 2}


@dataclass(frozen=True)
class Bitmap:
    """An artwork as a PDF image: in colour, or as the grey levels of a mask."""

    artwork: Artwork
    is_mask: bool = False


@dataclass
class Resources:
    """What some operators refer to, by name."""

    fonts: dict[str, Font] = field(default_factory=dict)
    glyphs: dict[str, dict[int, str]] = field(default_factory=dict)  # by font: the text of each
    bitmaps: dict[str, Bitmap] = field(default_factory=dict)
    spans: dict[str, tuple[float, float]] = field(default_factory=dict)  # by bitmap, in points
    states: dict[str, str] = field(default_factory=dict)
    shadings: dict[str, str] = field(default_factory=dict)
    forms: dict[str, "Stamp"] = field(default_factory=dict)
    masks: dict[str, "Stamp"] = field(default_factory=dict)


@dataclass(frozen=True)
class Stamp:
    name: str  # a hash of all that it shows
    content: bytes  # deflated
    resources: Resources
    bounds: Box
    width: float = 0.0  # of the cut card
    height: float = 0.0
    is_group: bool = False

    def bitmaps(self) -> Iterator[tuple[Bitmap, tuple[float, float]]]:
        """Each artwork in it, with the size in points that the whole of it is drawn at."""
        for name, bitmap in self.resources.bitmaps.items():
            yield bitmap, self.resources.spans[name]
        for form in (*self.resources.forms.values(), *self.resources.masks.values()):
            yield from form.bitmaps()


def compile_drawing(drawing: Drawing) -> Stamp:
    pen = Pen()
    pen.draw(drawing.items)
    bounds = Box(-BLEED, -BLEED, drawing.width + 2 * BLEED, drawing.height + 2 * BLEED)
    return pen.finish(bounds, drawing.width, drawing.height)


def matrix_operator(matrix: Matrix) -> str:
    return " ".join(f"{number:.6f}" for number in matrix) + " cm"


@lru_cache(maxsize=4096)
def path_operators(contour: Contour) -> str:
    return "\n".join(_SEGMENTS[segment[0]] % segment[1:] for segment in contour)


def box_operator(box: Box) -> str:
    return f"{box.x:.4f} {box.y:.4f} {box.width:.4f} {box.height:.4f} re"


def _name(prefix: str, identity: object) -> str:
    return prefix + digest(repr(identity).encode())[:14]


@lru_cache(maxsize=256)
def _font_name(font: Font) -> str:
    return _name("F", (font.digest, font.index, font.variations))


@lru_cache(maxsize=64)
def _coder(font: Font) -> Callable[[int], tuple[str, int]]:
    """What gives a glyph's code in a PDF, and its width."""
    return cache(lambda glyph: (f"<{glyph:04x}>", glyph_width(font, glyph)))


def _rgb(colour: Colour) -> str:
    return f"{colour.red:.4f} {colour.green:.4f} {colour.blue:.4f}"


def _shading(gradient: Gradient, colours: list[str]) -> str:
    stops = [(offset, colour) for (offset, _), colour in zip(gradient.stops, colours, strict=True)]
    stops = [(0.0, colours[0]), *stops, (1.0, colours[-1])]
    steps = [
        (end, f"<< /FunctionType 2 /Domain [0 1] /N 1 /C0 [{first}] /C1 [{last}] >>")
        for (start, first), (end, last) in pairwise(stops)
        if end - start > 1e-4
    ]
    bounds = " ".join(f"{end:.5f}" for end, _ in steps[:-1])
    function = (
        f"<< /FunctionType 3 /Domain [0 1] /Bounds [{bounds}] /Encode [{'0 1 ' * len(steps)}]"
        f" /Functions [{' '.join(step for _, step in steps)}] >>"
    )
    if gradient.radius is None:
        kind, numbers = 2, [*gradient.start, *gradient.end]
    else:
        kind, numbers = 3, [*gradient.start, 0, *gradient.end, gradient.radius]
    return (
        f"<< /ShadingType {kind} /ColorSpace /DeviceRGB /Extend [true true]"
        f" /Coords [{' '.join(f'{number:.5f}' for number in numbers)}] /Function {function} >>"
    )


class Pen:
    """Collects the operators and resources of one page or form."""

    def __init__(self, scale: tuple[float, float] = (1.0, 1.0)) -> None:
        self.operators: list[str] = []
        self.resources = Resources()
        self._scale = scale

    def finish(
        self, bounds: Box, width: float = 0.0, height: float = 0.0, *, is_group: bool = False
    ) -> Stamp:
        content = "\n".join(self.operators).encode("ascii")
        texts = repr((tuple(bounds), is_group, self.resources.glyphs, self.resources.spans))
        name = "X" + digest(content + texts.encode("utf-8", "replace"))
        return Stamp(name, zlib.compress(content), self.resources, bounds, width, height, is_group)

    def draw(self, items: Iterable[Item]) -> None:
        for item in items:
            self.operators.append("q")
            match item:
                case Shape():
                    self._shape(item)
                case GlyphRun():
                    self._text(item)
                case Picture():
                    self._picture(item)
                case Group():
                    self._group(item)
            self.operators.append("Q")

    def use_form(self, stamp: Stamp) -> None:
        self.resources.forms[stamp.name] = stamp
        self.operators.append(f"/{stamp.name} Do")

    def _state(self, entries: str) -> None:
        name = _name("G", entries)
        self.resources.states[name] = f"<< {entries} >>"
        self.operators.append(f"/{name} gs")

    def _mask(self, pen: "Pen") -> None:
        stamp = pen.finish(_EVERYWHERE, is_group=True)
        self.resources.masks[stamp.name] = stamp
        self.operators.append(f"/{stamp.name} gs")

    def _fill_colour(self, colour: Colour) -> None:
        self.operators.append(f"{_rgb(colour)} rg")
        if colour.alpha < 1:
            self._state(f"/ca {colour.alpha:.4f}")

    def _stroke_style(self, stroke: Stroke) -> None:
        dash = " ".join(f"{length:.4f}" for length in stroke.dash if any(stroke.dash))
        self.operators.append(
            f"{_rgb(stroke.colour)} RG {stroke.width:.4f} w 4 M"
            f" {_CAPS[stroke.cap]} J {_JOINS[stroke.join]} j [{dash}] 0 d"
        )
        if stroke.colour.alpha < 1:
            self._state(f"/CA {stroke.colour.alpha:.4f}")

    def _shape(self, shape: Shape) -> None:
        if not shape.contour:
            return
        path = path_operators(shape.contour)
        rule = "*" if shape.even_odd else ""
        if isinstance(shape.fill, Gradient):
            self.operators += ("q", path, f"W{rule} n")
            self._gradient(shape.fill)
            self.operators.append("Q")
        elif shape.fill and shape.fill.alpha > 0:
            self._fill_colour(shape.fill)
            self.operators += (path, f"f{rule}")
        if shape.stroke and shape.stroke.width > 0:
            self._stroke_style(shape.stroke)
            self.operators += (path, "S")

    def _gradient(self, gradient: Gradient) -> None:
        alphas = [colour.alpha for _, colour in gradient.stops]
        if min(alphas) < max(alphas):
            mask = Pen()
            mask._shade(gradient, [_rgb(Colour(alpha, alpha, alpha)) for alpha in alphas])
            self._mask(mask)
        elif alphas[0] < 1:
            self._state(f"/ca {alphas[0]:.4f}")
        self._shade(gradient, [_rgb(colour) for _, colour in gradient.stops])

    def _shade(self, gradient: Gradient, colours: list[str]) -> None:
        shading = _shading(gradient, colours)
        name = _name("S", shading)
        self.resources.shadings[name] = shading
        if gradient.matrix:
            self.operators.append(matrix_operator(gradient.matrix))
        self.operators.append(f"/{name} sh")

    def _text(self, run: GlyphRun) -> None:
        if not run.glyphs or run.size <= 0:
            return
        name = _font_name(run.font)
        self.resources.fonts[name] = run.font
        texts = self.resources.glyphs.setdefault(name, {})
        shown: list[str] = []
        baseline, pen_x, needs_actual_text = None, 0.0, False
        coded, size = _coder(run.font), run.size
        for glyph, across, down, text in run.glyphs:
            if texts.setdefault(glyph, text) != text or not text:
                needs_actual_text = True
            x = across * 1000 / size
            if down != baseline:
                shown.append("" if baseline is None else "] TJ ")
                shown.append(f"1 0 0 -1 {run.x + across:.4f} {run.y + down:.4f} Tm [")
                baseline, pen_x = down, x
            elif kern := round(pen_x - x):
                shown.append(str(kern))
                pen_x -= kern
            code, width = coded(glyph)
            shown.append(code)
            pen_x += width
        operators = f"BT /{name} {run.size:.4f} Tf {''.join(shown).replace('><', '')}] TJ ET"
        if run.outline and run.outline.width > 0:
            self._stroke_style(run.outline)
            self.operators.append(f"/Span << /ActualText () >> BDC 1 Tr {operators} 0 Tr EMC")
        self._fill_colour(run.fill)
        if needs_actual_text:
            actual = "".join(glyph.text for glyph in run.glyphs).encode("utf-16-be", "replace")
            operators = f"/Span << /ActualText <feff{actual.hex()}> >> BDC {operators} EMC"
        self.operators.append(operators)

    def _picture(self, picture: Picture) -> None:
        box, crop = picture.box, picture.crop
        if min(box.width, box.height, crop.width, crop.height) <= 0:
            return
        if picture.mask:
            mask = Pen(self._scale)
            mask._bitmap(Bitmap(picture.mask, is_mask=True), box)
            self._mask(mask)
        width, height = box.width / crop.width, box.height / crop.height
        if crop != (0, 0, 1, 1):
            self.operators.append(f"{box_operator(box)} W n")
        whole = Box(box.x - crop.x * width, box.y - crop.y * height, width, height)
        self._bitmap(Bitmap(picture.artwork), whole)

    def _bitmap(self, bitmap: Bitmap, box: Box) -> None:
        name = _name("I", (bitmap.artwork.digest, bitmap.is_mask))
        self.resources.bitmaps[name] = bitmap
        width, height = self.resources.spans.get(name, (0.0, 0.0))
        self.resources.spans[name] = (
            max(width, box.width * self._scale[0]),
            max(height, box.height * self._scale[1]),
        )
        matrix = (box.width, 0, 0, -box.height, box.x, box.y + box.height)
        self.operators += (matrix_operator(matrix), f"/{name} Do")

    def _group(self, group: Group) -> None:
        outer_scale = self._scale
        if group.matrix:
            self.operators.append(matrix_operator(group.matrix))
            a, b, c, d, _, _ = group.matrix
            x, y = outer_scale
            self._scale = (math.hypot(a * x, b * y), math.hypot(c * x, d * y))
        if group.clip is not None:
            self.operators += (path_operators(group.clip) or "0 0 0 0 re", "W n")
        if group.opacity < 1:
            inner = Pen(self._scale)
            inner.draw(group.items)
            self._state(f"/ca {group.opacity:.4f} /CA {group.opacity:.4f}")
            self.use_form(inner.finish(_EVERYWHERE, is_group=True))
        else:
            self.draw(group.items)
        self._scale = outer_scale
