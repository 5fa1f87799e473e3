"""Picture files, checked and fitted to boxes."""

import io
import warnings
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Literal

from pnp.drawing import geometry
from pnp.drawing.colours import BLACK
from pnp.drawing.items import Artwork, Box, Colour, Group, Item, Picture
from pnp.drawing.picture_files import lies_sideways
from pnp.errors import Place, PnpError, Problem, failure, problem_of
from pnp.files import digest
from pnp.layout.limits import MAX_ART_BYTES, MAX_ART_PIXELS
from pnp.layout.svg.document import Svg, looks_like_svg, read_svg
from pnp.layout.svg.vectors import Vectors, vectorise

Fit = Literal["fit", "fill", "stretch"]

_WHOLE = Box(0, 0, 1, 1)
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")
_JPEG_END = b"\xff\xd9"
_LETTERING = ("text", "flowRoot", "foreignObject")


@dataclass(frozen=True, eq=False)
class Art:
    artwork: Artwork
    svg: Svg | None = None
    _tinted: dict[Colour, Vectors | None] = field(default_factory=dict)

    def vectors(self, colour: Colour) -> Vectors | None:
        """Its shapes, with `colour` for currentColor; None if it must be drawn as pixels."""
        if self.svg is None:
            return None
        colour = colour if self.svg.uses_current_colour else BLACK
        if colour not in self._tinted:
            self._tinted[colour] = vectorise(self.svg, colour)
        return self._tinted[colour]

    def segments(self, colour: Colour) -> int:
        vectors = self.vectors(colour)
        return vectors.segments if vectors else 0

    def warnings(self) -> tuple[Problem, ...]:
        for tag in self.svg.tags if self.svg else ():
            if tag.name in _LETTERING and "requiredExtensions" not in tag.attributes:
                message = (
                    "text in an SVG loses its font, and flowed text is left out; "
                    "convert it to outlines, or export the picture as PNG"
                )
                return (Problem(message, Place(self.artwork.file, tag.line), "warning"),)
        return ()


def load_art(file: Path) -> Art:
    """Raises PnpError for a file that is damaged or too large, or that links to others."""
    try:
        if file.stat().st_size > MAX_ART_BYTES:
            message = f"this picture is over {MAX_ART_BYTES // 10**6} MB; export it smaller"
            raise failure(message, Place(file))
        data = file.read_bytes()
    except OSError as error:
        raise PnpError(problem_of(error)) from None
    if looks_like_svg(data):
        return _svg_art(file, data)
    return Art(Artwork(file, digest(data), *_upright_size(data, Place(file))))


@lru_cache(maxsize=256)
def _svg_art(file: Path, data: bytes) -> Art:
    svg = read_svg(data, Place(file))
    return Art(Artwork(file, digest(data), svg.width, svg.height, is_svg=True), svg)


def _upright_size(data: bytes, place: Place) -> tuple[int, int]:
    from PIL import Image, UnidentifiedImageError

    try:
        with warnings.catch_warnings(action="ignore"):
            return _checked_size(data)
    except Image.DecompressionBombError:
        fault = f"this picture has over {MAX_ART_PIXELS // 10**6} million pixels; export it smaller"
    except UnidentifiedImageError:
        what = "damaged, or is not a PNG, JPEG, WebP or SVG picture" if data else "an empty file"
        fault = f"this is {what}; export it again"
    except (OSError, ValueError, SyntaxError, IndexError) as error:
        fault = f"this picture is damaged ({error}); export it again"
    raise failure(fault, place)


def _checked_size(data: bytes) -> tuple[int, int]:
    """Finds damage without decoding where it can, since the renderer will decode it anyway."""
    from PIL import Image

    image = Image.open(io.BytesIO(data), formats=_FORMATS)
    width, height = image.size
    if width * height > MAX_ART_PIXELS:
        raise Image.DecompressionBombError
    may_be_turned = image.format != "TIFF"  # whose size is upright already
    if image.format == "PNG":
        Image.open(io.BytesIO(data)).verify()
        may_be_turned = any(mark in data for mark in (b"eXIf", b"type exif", b"Orientation"))
    elif image.format != "WEBP" and not data.endswith(_JPEG_END):
        image.draft(None, (1, 1))
        image.load()
    return (height, width) if may_be_turned and lies_sideways(image.getexif()) else (width, height)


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


def show(art: Art, box: Box, crop: Box, colour: Colour = BLACK, mask: Art | None = None) -> Item:
    """The part `crop` of the art, stretched over `box`."""
    artwork = art.artwork
    vectors = None if mask else art.vectors(colour)
    if vectors is None:
        if art.svg and art.svg.uses_current_colour:
            tinted = digest(f"{artwork.digest} {colour}".encode())
            artwork = replace(artwork, digest=tinted, colour=colour)
        return Picture(artwork, box, crop, mask.artwork if mask else None)
    sizes = (artwork.width, artwork.height) * 2
    source = Box(*(share * size for share, size in zip(crop, sizes, strict=True)))
    return Group(vectors.items, geometry.mapping(source, box), geometry.rectangle(source))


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
