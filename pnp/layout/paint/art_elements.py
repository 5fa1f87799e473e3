"""Art elements: a file fitted to a box, framed, and carried into the bleed."""

import math
from dataclasses import replace
from typing import Literal

from pnp.drawing import geometry
from pnp.drawing.colours import BLACK
from pnp.drawing.items import Box, Colour, Contour, Group, Item, Shape
from pnp.errors import PnpError, Problem
from pnp.layout.art import frame, show, watched
from pnp.layout.art_files import Art
from pnp.layout.language.elements import Element
from pnp.layout.language.values import Length
from pnp.layout.limits import MAX_REPEAT
from pnp.layout.paint import shapes
from pnp.layout.paint.bleed import Edges, mirrored, reach
from pnp.layout.paint.canvas import Canvas
from pnp.layout.text.style import TextStyle
from pnp.units import MM

_SEARCH_STEPS = 2000
_TILE = Length(10 * MM)
_OBLONG = 1.1  # a box or picture with a lesser ratio of sides is nearly square
_WHOLE = Box(0, 0, 1, 1)
_PLACEHOLDER = (Colour(0.87, 0.88, 0.9), Colour(0.72, 0.74, 0.78), Colour(0.35, 0.37, 0.42))


def _art(canvas: Canvas, element: Element, key: str) -> Art | None:
    typed = element.get(key).strip()
    beside = (element.place_of(key).file, canvas.layout.file)
    found = canvas.art_cache.find(typed, beside)
    canvas.inputs += found.inputs
    element.scope.budget.spend(0 if found.art else _SEARCH_STEPS)
    canvas.problems += [
        each if each.place.file else replace(each, place=canvas.shared_place(element, key))
        for each in found.problems
    ]
    return found.art


def art_proportions(canvas: Canvas, element: Element) -> float:
    if (art := _art(canvas, element, "art")) is None:
        return 1.0
    crop = _crop(element, art) or _WHOLE
    return art.artwork.width * crop.width / (art.artwork.height * crop.height)


def is_upright_in_wide_box(canvas: Canvas, element: Element, box: Box) -> bool:
    """Whether a portrait picture would fit its landscape box better if it were turned."""
    return box.width > _OBLONG * box.height and art_proportions(canvas, element) < 1 / _OBLONG


def _crop(element: Element, art: Art) -> Box | None:
    """In shares of the picture; None if it lies outside."""
    if not (given := element.get("crop")):
        return _WHOLE
    sizes = (art.artwork.width, art.artwork.height) * 2
    shares = (each.of(size) / size for each, size in zip(given, sizes, strict=True))
    return geometry.overlap(Box(*shares), _WHOLE)


def draw_art(canvas: Canvas, element: Element, box: Box, edges: Edges | None) -> list[Item]:
    if not box.width or not box.height:
        return []
    art = _art(canvas, element, "art")
    mask = _art(canvas, element, "mask") if element.get("mask") else None
    try:
        items, shown = _fill(element, art, mask, box, edges) if art else ([], box)
    except PnpError as error:
        canvas.problems += error.problems
        return []
    except ValueError as error:
        canvas.problems.append(Problem(str(error), canvas.shared_place(element, "art")))
        return []
    items = items or _placeholder(canvas, element.get("art"), box, edges)

    # A frame hugs the picture, but a clip or a panel takes the whole box.
    framed = box if element.get("clip") or element.get("fill") else shown
    edge, clip = (_outline(canvas, element, framed, each) for each in (None, edges))
    is_cut = element.get("clip") or element.get("radius")
    role: Literal["icon", "art"] = "icon" if element.get("essential") else "art"
    drawn = [
        *shapes.backing(element, framed, clip),
        Group(tuple(items), None, clip if is_cut else None, role=role),
    ]
    stroke = shapes.stroke_of(element, framed)
    return [*drawn, Shape(edge, None, stroke)] if stroke else drawn


def _outline(canvas: Canvas, element: Element, box: Box, edges: Edges | None) -> Contour:
    outline = canvas.deck.outline
    clip = shapes.clip_contour(element, box, edges, outline)
    return clip or shapes.bleeding_contour("rectangle", element, box, edges, outline)


def _fill(
    element: Element, art: Art, mask: Art | None, box: Box, edges: Edges | None
) -> tuple[list[Item], Box]:
    """The art's items, and the part of the box that they cover."""
    if (crop := _crop(element, art)) is None:
        raise ValueError("`crop` lies outside the picture; give left, top, width and height")
    colour, fit = element.get("tint") or element.get("colour", BLACK), element.get("fit", "fit")
    if fit == "tile":
        if mask:
            raise ValueError("tiled art cannot have a `mask`; use `clip`")
        return [_tiles(element, art, crop, box, reach(box, edges))], box
    shown, crop = frame(
        art, box, fit, element.get("focus", (0.5, 0.5)), element.get("zoom", 1), crop
    )
    element.scope.budget.count(segments=art.segments(colour))
    if fit == "fill" and art.svg:
        crop = _overscanned(crop, shown)
    is_tinted = element.get("tint") is not None
    picture = show(art, shown, crop, colour, mask, tint=is_tinted)
    bleed = mirrored(picture, shown, reach(shown, edges))
    is_icon = fit == "fit" and not is_tinted  # what fills its box is a texture, and may be faint
    return [*bleed, watched(picture, art) if is_icon else picture], shown


def _overscanned(crop: Box, box: Box) -> Box:
    """A hair less, or the smoothed edges of a drawing's layers would show as a line."""
    share = 1 - min(0.05, 1 / min(box.width, box.height))
    return geometry.centred(crop, crop.width * share, crop.height * share)


def _tiles(element: Element, art: Art, crop: Box, box: Box, outer: Box) -> Item:
    width = max(element.get("tile-size", _TILE).of(box.width), 0.01)
    height = max(width * art.artwork.height * crop.height / (art.artwork.width * crop.width), 0.01)
    columns, rows = (
        range(math.floor(start / step + 1e-9), math.ceil((start + size) / step - 1e-9))
        for start, size, step in (
            (outer.x - box.x, outer.width, width),
            (outer.y - box.y, outer.height, height),
        )
    )
    if (count := len(columns) * len(rows)) > MAX_REPEAT:
        raise ValueError(f"this makes more than {MAX_REPEAT:,} tiles; use a larger `tile-size`")
    colour = element.get("tint") or element.get("colour", BLACK)
    element.scope.budget.count(count, count * art.segments(colour))
    # Tiles overlap by a hair, or their smoothed edges would show as a grid.
    tile = show(
        art,
        Box(box.x, box.y, width + 0.25, height + 0.25),
        crop,
        colour,
        tint=element.get("tint") is not None,
    )
    places = (geometry.translation(x * width, y * height) for y in rows for x in columns)
    return Group(tuple(Group((tile,), place) for place in places), clip=geometry.rectangle(outer))


def _placeholder(canvas: Canvas, typed: str, box: Box, edges: Edges | None) -> list[Item]:
    """A grey landscape, with the name of the file that is wanted."""
    ground, figure, ink = _PLACEHOLDER
    sign = geometry.fitted(geometry.centred(box, box.width / 2, box.height * 0.4), 3, 2)
    hills = ((0, 1), (0.35, 0.3), (0.6, 0.75), (0.75, 0.55), (1, 1))
    points = [(sign.x + x * sign.width, sign.y + y * sign.height) for x, y in hills]
    sun = Box(sign.x + 0.65 * sign.width, sign.y, sign.width / 5, sign.width / 5)
    line = Box(box.x + 2, sign.y + sign.height + 2, box.width - 4, 10)
    style = TextStyle(size=7, colour=ink, align="centre", markup=False, wrap=False)
    label = canvas.typesetter.set(typed.replace("\\", "/").rpartition("/")[2], line, style)
    canvas.inputs += label.inputs
    fits = not label.problems and line.y + line.height <= box.y + box.height
    return [
        Shape(geometry.rectangle(reach(box, edges)), ground),
        Shape(geometry.polygon(points) + geometry.ellipse(sun), figure),
        *(label.items if fits else ()),
    ]
