"""Pictures fitted to boxes."""

from dataclasses import replace
from pathlib import Path
from typing import Literal

from pnp.drawing import geometry
from pnp.drawing.colours import BLACK
from pnp.drawing.items import Box, Colour, Group, Ink, Item, Picture
from pnp.files import digest
from pnp.layout.art_files import Art, load_art
from pnp.layout.tints import tinted

Fit = Literal["fit", "fill", "stretch"]

_WHOLE = Box(0, 0, 1, 1)


def frame(
    art: Art,
    box: Box,
    fit: Fit,
    focus: tuple[float, float] = (0.5, 0.5),
    zoom: float = 1.0,
    crop: Box = _WHOLE,
) -> tuple[Box, Box]:
    """The part of the box that the art covers, and the part of the art that shows."""
    width, height = art.artwork.width * crop.width, art.artwork.height * crop.height
    if fit == "fit":
        inner = geometry.fitted(box, width, height)
        spare = (box.width - inner.width, box.height - inner.height)
        box = inner._replace(x=box.x + spare[0] * focus[0], y=box.y + spare[1] * focus[1])
    across = down = 1 / zoom
    if fit == "fill":
        scale = max(box.width / width, box.height / height) * zoom
        across, down = min(1, box.width / (width * scale)), min(1, box.height / (height * scale))
    left = min(max(focus[0] - across / 2, 0), 1 - across)
    top = min(max(focus[1] - down / 2, 0), 1 - down)
    return box, Box(
        crop.x + left * crop.width,
        crop.y + top * crop.height,
        across * crop.width,
        down * crop.height,
    )


def show(
    art: Art,
    box: Box,
    crop: Box,
    colour: Colour = BLACK,
    mask: Art | None = None,
    *,
    tint: bool = False,
) -> Item:
    """The part `crop` of the art, stretched over `box`. `colour` is an SVG's currentColor; with
    `tint`, the whole picture takes it."""
    artwork = art.artwork
    # Only its pixels can tell the figure of a picture of several colours from its ground.
    vectors = None if mask or (tint and not art.ink) else art.vectors(colour)
    if vectors is None:
        if tint or (art.svg and art.svg.uses_current_colour):
            coloured = digest(f"{artwork.digest} {colour}".encode())
            artwork = replace(artwork, digest=coloured, colour=colour, is_tinted=tint)
        return Picture(artwork, box, crop, mask.artwork if mask else None)
    sizes = (artwork.width, artwork.height) * 2
    source = Box(*(share * size for share, size in zip(crop, sizes, strict=True)))
    items = tuple(tinted(vectors.items, colour)) if tint else vectors.items
    return Group(items, geometry.mapping(source, box), geometry.rectangle(source))


def watched(item: Item, art: Art) -> Item:
    """Marks art that is all black or all white, so that its ground is looked at later."""
    return Group((item,), ink=Ink(art.ink, art.artwork.file)) if art.ink else item


def place_art(
    file: Path,
    box: Box,
    *,
    fit: Fit = "fit",
    colour: Colour = BLACK,
    role: Literal["", "art", "icon"] = "art",
) -> Item:
    """A picture file fitted to a box: a plain SVG as shapes, anything else as a Picture.
    Raises PnpError."""
    art = load_art(file)
    if box.width <= 0 or box.height <= 0:
        return Group((), role=role)
    return Group((show(art, *frame(art, box, fit), colour),), role=role)
