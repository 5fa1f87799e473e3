"""Turns an SVG into shapes, or says that it must be drawn as pixels."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from pnp.drawing import geometry
from pnp.drawing.colours import faded, held_apart, hex_code, parse_colour
from pnp.drawing.items import Box, Colour, Contour, Gradient, Group, Item, Paint, Shape, Stroke
from pnp.layout.svg.document import Svg, Tag, link_of, numbers_in, pixels_in
from pnp.layout.svg.figures import (
    FIGURES,
    contour_of,
    diagonal,
    length_of,
    transform_of,
    view_matrix,
)
from pnp.layout.svg.styles import INHERITED, NotVector, Style, Styles

# Past these, pixels are quicker and smaller.
_MAX_SEGMENTS = 50_000
_MAX_LETTERS = 1_500_000
_MAX_FADES = 6  # inside one another; with a layout's own, PDF viewers would drop what is deeper
_UNDRAWN = (
    *("", "defs", "title", "desc", "metadata", "style", "script", "symbol", "clipPath", "mask"),
    *("linearGradient", "radialGradient", "pattern", "marker", "filter", "view"),
)
_URL = re.compile(r"""url\(\s*["']?#([^"')\s]+)["']?\s*\)""")
_UNIT_SQUARE = Box(0, 0, 1, 1)


@dataclass(frozen=True, slots=True)
class Vectors:
    items: tuple[Item, ...]  # in a box of the SVG's width and height
    segments: int


def vectorise(svg: Svg, colour: Colour) -> Vectors | None:
    try:
        return _Converter(svg, colour).convert()
    except (NotVector, ValueError, RecursionError):
        return None


class _Converter:
    def __init__(self, svg: Svg, colour: Colour) -> None:
        self._svg = svg
        self._styles = Styles(svg)
        self._start = INHERITED | {"color": hex_code(colour)}
        self._segments = self._letters = 0

    def convert(self) -> Vectors:
        svg = self._svg
        if "transform" in svg.root.attributes or "clip-path" in self._styles.of(svg.root):
            raise NotVector
        matrix = view_matrix(svg.root, svg.view, Box(0, 0, svg.width, svg.height))
        items = self._items(svg.root, self._start, svg.view)
        if _fades(items) > _MAX_FADES:
            raise NotVector
        return Vectors((Group(tuple(items), matrix),), self._segments)

    def _items(self, tag: Tag, inherited: Style, view: Box) -> list[Item]:
        if tag.name in _UNDRAWN:
            return []
        style = self._styles.under(inherited, tag)
        if style.get("display") == "none":
            return []
        if tag.name in FIGURES:
            items = self._figure(tag, style, view)
        elif tag.name in ("g", "a") or tag is self._svg.root:
            items = [item for child in tag.children for item in self._items(child, style, view)]
        elif tag.name == "use":
            items = self._copy(tag, style, view)
        else:
            raise NotVector
        matrix = transform_of(tag.attributes.get("transform", ""))
        if tag.name == "use":
            shift = geometry.translation(length_of(tag, "x", view), length_of(tag, "y", view))
            matrix = geometry.multiply(matrix or geometry.IDENTITY, shift)
        clip, opacity = self._clip(style, view), _share(style.get("opacity", "1"))
        if items and (matrix or clip or opacity < 1):
            return [Group(tuple(items), matrix, clip, opacity)]
        return items

    def _linked(self, link: str) -> Tag:
        if (tag := self._svg.ids.get(link)) is None:
            raise NotVector
        return tag

    def _copy(self, tag: Tag, style: Style, view: Box) -> list[Item]:
        target = self._linked(link_of(tag)[1:])
        if target.name != "symbol":
            return self._items(target, style, view)
        own = self._styles.of(target)
        if {"opacity", "clip-path"} & own.keys() or {
            "x",
            "y",
            "width",
            "height",
        } & target.attributes.keys():
            raise NotVector
        port = Box(0, 0, *(length_of(tag, name, view, "100%") for name in ("width", "height")))
        inner, matrix = port, None
        if "viewBox" in target.attributes:
            x, y, width, height = numbers_in(target.attributes["viewBox"])
            inner = Box(x, y, width, height)
            matrix = view_matrix(target, inner, port)
        style = self._styles.under(style, target)
        items = [item for child in target.children for item in self._items(child, style, inner)]
        clip = None if own.get("overflow") in ("visible", "auto") else geometry.rectangle(port)
        return [Group((Group(tuple(items), matrix),), clip=clip)]

    def _contour(self, tag: Tag, view: Box) -> Contour:
        self._letters += sum(map(len, tag.attributes.values()))
        if self._segments > _MAX_SEGMENTS or self._letters > _MAX_LETTERS:
            raise NotVector
        contour = contour_of(tag, view)
        self._segments += len(contour)
        return contour

    def _clip(self, style: Style, view: Box) -> Contour | None:
        if (link := style.get("clip-path", "none")) == "none":
            return None
        holder = self._linked(match[1] if (match := _URL.fullmatch(link)) else "")
        # Several figures, which may overlap, cannot be joined into one contour.
        (tag,) = (child for child in holder.children if child.name not in _UNDRAWN)
        steps = [holder, tag]
        if tag.name == "use" and not {"x", "y"} & tag.attributes.keys():
            steps.append(tag := self._linked(link_of(tag)[1:]))
        own = self._styles.in_place(steps[1], self._start)
        own = {**own, **self._styles.of(tag)}
        if (
            holder.name != "clipPath"
            or tag.name not in FIGURES
            or holder.attributes.get("clipPathUnits", "userSpaceOnUse") != "userSpaceOnUse"
            or any("clip-path" in self._styles.of(each) for each in steps)
            or own.get("display") == "none"
            or own["visibility"] != "visible"
            or (own["clip-rule"] != "nonzero" and tag.name in ("path", "polygon", "polyline"))
        ):
            raise NotVector
        matrix = transform_of(" ".join(each.attributes.get("transform", "") for each in steps))
        contour = geometry.moved(self._contour(tag, view), matrix or geometry.IDENTITY)
        if not contour:
            raise NotVector
        return contour

    def _figure(self, tag: Tag, style: Style, view: Box) -> list[Item]:
        contour = self._contour(tag, view)
        if not contour or style["visibility"] != "visible":
            return []
        fill = None if tag.name == "line" else self._paint("fill", style, contour, view)
        stroke = self._stroke(style, contour, view)
        even_odd = style["fill-rule"] == "evenodd"
        order = [word for word in style["paint-order"].split() if word in ("fill", "stroke")]
        if fill and stroke and order[:1] == ["stroke"]:
            return [Shape(contour, None, stroke), Shape(contour, fill, None, even_odd)]
        return [Shape(contour, fill, stroke, even_odd)] if fill or stroke else []

    def _stroke(self, style: Style, contour: Contour, view: Box) -> Stroke | None:
        colour = self._paint("stroke", style, contour, view)
        if colour is None or (width := pixels_in(style["stroke-width"], diagonal(view))) <= 0:
            return None
        lengths = style["stroke-dasharray"].replace(",", " ").split()
        dash = tuple(pixels_in(each, diagonal(view)) for each in lengths if each != "none")
        cap: Any = style["stroke-linecap"]
        join: Any = style["stroke-linejoin"]
        if (
            isinstance(colour, Gradient)
            or cap not in ("butt", "round", "square")
            or (cap == "square" and not all(_directions(contour)))
            or join not in ("miter", "round", "bevel")
            or (dash and (min(dash) <= 0 or sum(dash) < diagonal(view) / 5000))
            or (dash and pixels_in(style["stroke-dashoffset"], 1))
            or (join == "miter" and _mitres_differ(contour, float(style["stroke-miterlimit"])))
        ):
            raise NotVector
        return Stroke(colour, width, cap, join, dash)

    def _paint(self, name: str, style: Style, contour: Contour, view: Box) -> Paint | None:
        if (typed := style[name]) == "none":
            return None
        opacity = _share(style[f"{name}-opacity"])
        if match := _URL.fullmatch(typed):
            return self._gradient(self._linked(match[1]), opacity, contour, view)
        return faded(_colour(typed, style), opacity)

    def _gradient(self, tag: Tag, opacity: float, contour: Contour, view: Box) -> Paint | None:
        chain = [tag]
        while link_of(chain[-1]) and len(chain) < 10:
            chain.append(self._linked(link_of(chain[-1])[1:]))
        given = {key: value for each in reversed(chain) for key, value in each.attributes.items()}
        if (
            link_of(chain[-1])
            or not all(each.name in ("linearGradient", "radialGradient") for each in chain)
            or given.get("spreadMethod", "pad") != "pad"
            or float(given.get("fr", 0))
        ):
            raise NotVector
        stops = next((found for each in chain if (found := self._stops(each, opacity))), ())
        if len(stops) < 2:
            return stops[0][1] if stops else None
        matrix = transform_of(given.get("gradientTransform", ""))
        if given.get("gradientUnits") != "userSpaceOnUse":
            view, box = _UNIT_SQUARE, geometry.bounds(contour)
            if not box.width or not box.height:
                raise NotVector
            matrix = geometry.multiply(geometry.mapping(view, box), matrix or geometry.IDENTITY)
        merged = Tag(tag.name, given, tag.line, None)

        def point(x: str, y: str, usual_x: str, usual_y: str) -> tuple[float, float]:
            return length_of(merged, x, view, usual_x), length_of(merged, y, view, usual_y)

        if tag.name == "linearGradient":
            start, end = point("x1", "y1", "0", "0"), point("x2", "y2", "100%", "0")
            return Gradient(stops, start, end, None, matrix) if start != end else stops[-1][1]
        centre, radius = point("cx", "cy", "50%", "50%"), length_of(merged, "r", view, "50%")
        focus = point("fx", "fy", given.get("cx", "50%"), given.get("cy", "50%"))
        if math.dist(focus, centre) >= radius:
            raise NotVector
        return Gradient(stops, focus, centre, radius, matrix)

    def _stops(self, gradient: Tag, opacity: float) -> tuple[tuple[float, Colour], ...]:
        stops, reached = [], 0.0
        for tag in (child for child in gradient.children if child.name == "stop"):
            style = self._styles.in_place(tag, self._start)
            reached = max(reached, _share(tag.attributes.get("offset", "0")))
            colour = _colour(style.get("stop-color", "black"), style)
            stops.append((reached, faded(colour, opacity * _share(style.get("stop-opacity", "1")))))
        self._segments += len(stops)
        return held_apart(stops)


def _fades(items: Iterable[Item]) -> int:
    groups = (item for item in items if isinstance(item, Group))
    return max(((each.opacity < 1) + _fades(each.items) for each in groups), default=0)


def _colour(typed: str, style: Style) -> Colour:
    return parse_colour(style["color"] if typed.lower() == "currentcolor" else typed)


def _share(typed: str) -> float:
    (number,) = numbers_in(typed.removesuffix("%"))
    return min(1.0, max(0.0, number / 100 if typed.endswith("%") else number))


def _directions(contour: Contour) -> list[list[complex]]:
    """For each subpath, the steps between its points and control points."""
    loops: list[list[complex]] = []
    for segment in contour:
        numbers = segment[1:]
        points = [complex(x, y) for x, y in zip(numbers[::2], numbers[1::2], strict=True)]
        if segment[0] == "M":
            loops.append([])
        loops[-1] += points or loops[-1][:4]
    return [[b - a for a, b in pairwise(points) if abs(b - a) > 1e-9] for points in loops]


def _mitres_differ(contour: Contour, limit: float) -> bool:
    """Whether any corner is cut off under one of `limit` and the renderer's 4, but not both."""
    for ways in _directions(contour) if limit != 4 else ():
        for before, after in pairwise(ways):
            # The mitre is as long as the stroke's width over this.
            half = abs(before / abs(before) + after / abs(after)) / 2
            if (half * limit < 1) != (half * 4 < 1):
                return True
    return False
