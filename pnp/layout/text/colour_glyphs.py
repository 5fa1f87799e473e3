"""A glyph of a colour font as items of a drawing: its layers of paint, or its picture."""

import math
from dataclasses import replace
from typing import Any

import uharfbuzz as hb

from pnp.drawing import geometry
from pnp.drawing.colours import held_apart
from pnp.drawing.items import (
    Artwork,
    Box,
    Colour,
    Contour,
    Gradient,
    Group,
    Item,
    Matrix,
    Paint,
    Picture,
    Shape,
)
from pnp.files import digest
from pnp.layout.text.icons import Icon
from pnp.layout.text.typeface import Typeface

_PNG = b"\x89PNG"
_LARGEST_PICTURE = 2048  # pixels each way
_EVERYWHERE = geometry.rectangle(Box(-2e4, -2e4, 4e4, 4e4))  # in the font's units


def colour_glyph(typeface: Typeface, glyph: int) -> Icon | None:
    """None if it has no colours, or is painted in a way that a drawing cannot hold."""
    font, tables = typeface.harfbuzz, typeface.file.harfbuzz
    if not tables.glyph_has_color_paint(glyph) and not tables.get_glyph_color_layers(glyph):
        return _picture(typeface, font.get_glyph_color_png(glyph).data)
    layers = _Layers(typeface)
    font.paint_glyph(glyph, layers.functions())
    (items,) = layers.stack
    extents = font.get_glyph_extents(glyph)
    if not items or not layers.is_exact or not extents or not extents.width * extents.height:
        return None
    # The ink's box, made square so that a flat emoji, such as a minus, is not blown up.
    ink = Box(extents.x_bearing, -extents.y_bearing, extents.width, -extents.height)
    frame = geometry.centred(ink, ink.width, max(ink.width, ink.height))
    aspect = frame.width / frame.height
    upright = geometry.about((0, 0), 0, 1, -1)
    matrix = geometry.multiply(geometry.mapping(frame, Box(0, 0, aspect, 1)), upright)
    return Icon(aspect, items=(Group(_bounded(items), matrix),))


def _picture(typeface: Typeface, png: bytes) -> Icon | None:
    width, height = (int.from_bytes(png[at : at + 4]) for at in (16, 20))
    if (
        not png.startswith(_PNG)
        or not 0 < min(width, height) <= max(width, height) <= _LARGEST_PICTURE
    ):
        return None
    artwork = Artwork(typeface.file.path, digest(png), width, height, source=png)
    return Icon(width / height, items=(Picture(artwork, Box(0, 0, width / height, 1)),))


def _bounded(items: list[Item]) -> tuple[Item, ...]:
    """Until it meets its clip, paint is held as a shape with no contour."""
    return tuple(
        Shape(_EVERYWHERE, each.fill) if isinstance(each, Shape) and not each.contour else each
        for each in items
    )


def _colour(colour: Any) -> Colour:
    return Colour(*(level / 255 for level in (colour.red, colour.green, colour.blue, colour.alpha)))


class _Layers:
    """Takes HarfBuzz's painting calls, whose names the methods have. Lengths are in the font's
    units, and y grows upward."""

    def __init__(self, typeface: Typeface) -> None:
        self._typeface = typeface
        self.stack: list[list[Item]] = [[]]
        self._matrices: list[Matrix] = []
        self._clips: list[Contour] = []
        self.is_exact = True

    def functions(self) -> Any:
        functions = hb.PaintFuncs()
        for name in (
            *("push_transform", "pop_transform", "push_clip_glyph", "push_clip_rectangle"),
            *("pop_clip", "push_group", "pop_group", "color"),
            *("linear_gradient", "radial_gradient", "sweep_gradient"),
        ):
            method = getattr(self, name)
            getattr(functions, f"set_{name}_func")(lambda *given, to=method: to(*given[:-1]))
        return functions

    def push_transform(self, *matrix: Any) -> None:
        self._matrices.append(matrix)
        self.push_group()

    def pop_transform(self) -> None:
        matrix, items = self._matrices.pop(), self.stack.pop()
        match items:
            case [Shape(contour=(), fill=Gradient() as fill)]:
                inner = geometry.multiply(matrix, fill.matrix or geometry.IDENTITY)
                self._flood(replace(fill, matrix=inner))
            case [Shape(contour=())]:
                self.stack[-1] += items
            case _:
                is_still = matrix == geometry.IDENTITY
                self.stack[-1] += items if is_still else [Group(_bounded(items), matrix)]

    def push_clip_glyph(self, glyph: int) -> None:
        em = self._typeface.file.harfbuzz.upem
        self._clips.append(geometry.moved(self._typeface.contour(glyph), (em, 0, 0, -em, 0, 0)))
        self.push_group()

    def push_clip_rectangle(self, left: float, bottom: float, right: float, top: float) -> None:
        self._clips.append(geometry.rectangle(Box(left, bottom, right - left, top - bottom)))
        self.push_group()

    def pop_clip(self) -> None:
        clip, items = self._clips.pop(), self.stack.pop()
        match items:
            case [Shape(contour=(), fill=fill)] if clip:
                self.stack[-1].append(Shape(clip, fill))
            case _ if clip:
                self.stack[-1].append(Group(_bounded(items), clip=clip))

    def push_group(self) -> None:
        self.stack.append([])

    def pop_group(self, mode: Any) -> None:
        items = self.stack.pop()
        self.stack[-1] += items
        self.is_exact &= mode == hb.PaintCompositeMode.SRC_OVER

    def color(self, colour: Any, _is_foreground: bool) -> None:
        self._flood(_colour(colour))

    def linear_gradient(self, line: Any, *points: float) -> None:
        start, end, side = map(complex, points[::2], points[1::2])
        if across := (side - start) * 1j:  # the colour is constant from the start to the side
            end = start + across * ((end - start) / across).real
        self._gradient(line, start, end, 0.0, None)

    def radial_gradient(self, line: Any, *circles: float) -> None:
        x, y, inner, far_x, far_y, outer = circles
        self._gradient(line, complex(x, y), complex(far_x, far_y), inner, outer)

    def sweep_gradient(self, *_: object) -> None:
        self.is_exact = False

    def _gradient(
        self, line: Any, start: complex, end: complex, inner: float, radius: float | None
    ) -> None:
        stops = sorted(line.color_stops, key=lambda stop: stop.offset)
        lowest = inner / radius if radius else 0.0
        placed = [(lowest + each.offset * (1 - lowest), _colour(each.color)) for each in stops]
        self.is_exact &= line.extend == hb.PaintExtend.PAD and bool(stops) and lowest < 1
        if stops:
            held = held_apart([(min(1.0, max(0.0, at)), colour) for at, colour in placed])
            is_flat = math.isclose(abs(end - start), 0) and not radius
            ends = (start.real, start.imag), (end.real, end.imag)
            self._flood(held[-1][1] if is_flat else Gradient(held, *ends, radius))

    def _flood(self, paint: Paint) -> None:
        self.stack[-1].append(Shape((), paint))
