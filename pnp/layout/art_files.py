"""Picture files, read as far as is needed to know that they can be drawn."""

import io
import warnings
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from pnp.drawing.colours import BLACK
from pnp.drawing.items import Artwork, Colour
from pnp.drawing.picture_files import lies_sideways, why_unreadable
from pnp.errors import Place, PnpError, Problem, failure, problem_of
from pnp.files import digest
from pnp.layout import tints
from pnp.layout.limits import MAX_ART_BYTES, MAX_ART_PIXELS
from pnp.layout.svg.document import Svg, looks_like_svg, read_svg
from pnp.layout.svg.lettering import SvgFonts
from pnp.layout.svg.repair import Repair, needs_repair
from pnp.layout.svg.vectors import Vectors, vectorise
from pnp.layout.text.fonts import Fonts
from pnp.layout.text.typeface import open_font

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "AVIF", "PSD")
_JPEG_END = b"\xff\xd9"
_FLOWED_TEXT = ("flowRoot", "foreignObject")
_PSD_VERSION_INFO = 1057  # a resource, whose fifth byte says if the layers were also saved merged
_PIXELS_PER_POINT = 96 / 72


@dataclass(frozen=True, eq=False)
class Art:
    artwork: Artwork
    svg: Svg | None = None
    problems: tuple[Problem, ...] = ()
    inputs: tuple[Path, ...] = ()  # the fonts of an SVG's text
    _coloured: dict[Colour, Vectors | None] = field(default_factory=dict)

    def vectors(self, colour: Colour) -> Vectors | None:
        """Its shapes, with `colour` for currentColor; None if it must be drawn as pixels."""
        if self.svg is None:
            return None
        colour = colour if self.svg.uses_current_colour else BLACK
        if colour not in self._coloured:
            self._coloured[colour] = vectorise(self.svg, colour)
        return self._coloured[colour]

    def segments(self, colour: Colour) -> int:
        vectors = self.vectors(colour)
        return vectors.segments if vectors else 0

    @cached_property
    def ink(self) -> Colour | None:
        """Its one colour, if it is all black or all white, as an icon is."""
        if self.svg is None:
            return None if self.artwork.is_pdf else tints.ink_of_pixels(self.artwork)
        if self.svg.uses_current_colour:
            return None
        vectors = self.vectors(BLACK)
        return tints.ink_of_shapes(vectors.items) if vectors else tints.ink_of_svg(self.svg)


def load_art(file: Path, fonts: Fonts | None = None) -> Art:
    """`fonts` are for text in an SVG. Raises PnpError for a file that is damaged or too large, or
    that links to others."""
    try:
        if file.stat().st_size > MAX_ART_BYTES:
            message = f"this picture is over {MAX_ART_BYTES // 10**6} MB; export it smaller"
            raise failure(message, Place(file))
        data = file.read_bytes()
    except OSError as error:
        raise PnpError(problem_of(error)) from None
    if looks_like_svg(data):
        art = _svg_art(file, data)
        return art if art.svg and not art.svg.has_text else _repaired(art, data, fonts)
    if data[:1024].lstrip().startswith(b"%PDF-"):
        return _pdf_art(file, data)
    return Art(Artwork(file, digest(data), *_upright_size(data, file)))


@lru_cache(maxsize=256)
def _svg_art(file: Path, data: bytes) -> Art:
    """One with text is not yet repaired, as that depends on the project's fonts."""
    svg = read_svg(data, Place(file))
    message = "flowed text in an SVG is left out; convert it to plain text, or to outlines"
    flowed = [
        Problem(message, Place(file, tag.line), "warning")
        for tag in svg.tags
        if tag.name in _FLOWED_TEXT and "requiredExtensions" not in tag.attributes
    ]
    art = Art(Artwork(file, digest(data), svg.width, svg.height, True), svg, tuple(flowed[:1]))
    return _repaired(art, data, None) if not svg.has_text and needs_repair(svg) else art


def _repaired(art: Art, data: bytes, fonts: Fonts | None) -> Art:
    assert art.svg
    file, lettering = art.artwork.file, SvgFonts(fonts)
    repair = Repair(data, art.svg, lettering.family_of)
    texts = [tag for tag in art.svg.tags if tag.name != "style" and tag.text]
    if texts:
        lettering.cover("".join(tag.text for tag in texts))
    said = [(message, None) for message in repair.warnings]
    about_fonts = [(message, texts[0].line) for message in lettering.warnings if texts]
    problems = (Problem(text, Place(file, line), "warning") for text, line in said + about_fonts)
    font_digests = "".join(open_font(each).digest for each in lettering.files)
    artwork = replace(
        art.artwork,
        digest=digest(repair.source + font_digests.encode()),
        source=repair.source,
        fonts=tuple(lettering.files),
    )
    svg = read_svg(repair.source, Place(file))
    return Art(artwork, svg, (*art.problems, *problems), tuple(lettering.inputs))


def _pdf_art(file: Path, data: bytes) -> Art:
    from pnp.drawing.pdf_pages import measure_pdf

    pages, width, height = measure_pdf(file)
    width, height = width * _PIXELS_PER_POINT, height * _PIXELS_PER_POINT
    message = f"this PDF has {pages} pages, and only the first is drawn; save each as its own file"
    notes = (Problem(message, Place(file), "warning"),) if pages > 1 else ()
    return Art(Artwork(file, digest(data), width, height, is_pdf=True), problems=notes)


def _upright_size(data: bytes, file: Path) -> tuple[int, int]:
    from PIL import Image, UnidentifiedImageError

    try:
        with warnings.catch_warnings(action="ignore"):
            return _checked_size(data, file)
    except Image.DecompressionBombError:
        fault = f"this picture has over {MAX_ART_PIXELS // 10**6} million pixels; export it smaller"
    except UnidentifiedImageError:
        fault = why_unreadable(data, file.suffix)
    except (OSError, ValueError, SyntaxError, IndexError, RuntimeError) as error:
        fault = f"this picture is damaged ({error}); export it again"
    raise failure(fault, Place(file))


def _checked_size(data: bytes, file: Path) -> tuple[int, int]:
    """Finds damage without decoding where it can, since the renderer will decode it anyway."""
    from PIL import Image

    image: Any = Image.open(io.BytesIO(data), formats=_FORMATS)
    width, height = image.size
    if width * height > MAX_ART_PIXELS:
        raise Image.DecompressionBombError
    if image.format == "PSD" and any(
        number == _PSD_VERSION_INFO and body[4:5] == b"\0" for number, _, body in image.resources
    ):
        message = (
            "this Photoshop file holds only its layers; "
            "save it with Maximize Compatibility on, or export it as PNG"
        )
        raise failure(message, Place(file))
    may_be_turned = image.format != "TIFF"  # whose size is upright already
    if image.format == "PNG":
        Image.open(io.BytesIO(data)).verify()
        may_be_turned = any(mark in data for mark in (b"eXIf", b"type exif", b"Orientation"))
    elif image.format not in ("WEBP", "AVIF") and not data.endswith(_JPEG_END):
        image.draft(None, (1, 1))
        image.load()
    return (height, width) if may_be_turned and lies_sideways(image.getexif()) else (width, height)
