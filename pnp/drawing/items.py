"""A laid-out card as plain values: what the renderer draws and the tests inspect.

Lengths are in points. The origin is the top left of the cut card, and y grows downward.
"""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from pnp.errors import Problem
from pnp.units import MM

BLEED = 5 * MM  # how far past the cut a drawing's backgrounds reach

Outline = Literal["rounded", "rectangle", "circle", "hexagon"]  # the line a piece is cut along
# ("M", x, y), ("L", x, y), ("C", x1, y1, x2, y2, x, y) or ("Z",)
Segment = tuple[str, *tuple[float, ...]]
Contour = tuple[Segment, ...]
# (a, b, c, d, e, f) as in SVG and PDF: x' = ax + cy + e, y' = bx + dy + f
Matrix = tuple[float, float, float, float, float, float]


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class Colour(NamedTuple):
    """sRGB and opacity, each from 0 to 1."""

    red: float
    green: float
    blue: float
    alpha: float = 1.0


@dataclass(frozen=True, slots=True)
class Gradient:
    """Linear from `start` to `end`; with a radius, radial from the focus `start` to the circle
    around `end`. The end colours carry on outward."""

    stops: tuple[tuple[float, Colour], ...]  # rising offsets from 0 to 1
    start: tuple[float, float]
    end: tuple[float, float]
    radius: float | None = None
    matrix: Matrix | None = None  # from the gradient's own space to the shape's


Paint = Colour | Gradient


@dataclass(frozen=True, slots=True)
class Stroke:
    colour: Colour
    width: float
    cap: Literal["butt", "round", "square"] = "butt"
    join: Literal["miter", "round", "bevel"] = "miter"
    dash: tuple[float, ...] = ()


@dataclass(frozen=True, slots=True)
class Shape:
    contour: Contour
    fill: Paint | None = None
    stroke: Stroke | None = None
    even_odd: bool = False


@dataclass(frozen=True)
class Artwork:
    """A picture file. Its size is in pixels once upright; an SVG or a PDF has only proportions."""

    file: Path
    digest: str
    width: float
    height: float
    is_svg: bool = False
    # The rest are part of the digest, where they are given.
    colour: Colour | None = None  # an SVG's currentColor, or the tint
    is_pdf: bool = False
    is_tinted: bool = False  # its figure takes `colour`, and its ground is see-through
    source: bytes = field(default=b"", compare=False, repr=False)  # to read in place of the file
    fonts: tuple[Path, ...] = ()  # for an SVG's text

    @property
    def is_scalable(self) -> bool:
        return self.is_svg or self.is_pdf


@dataclass(frozen=True, slots=True)
class Picture:
    """The part `crop` of an artwork, stretched over `box`."""

    artwork: Artwork
    box: Box
    crop: Box = Box(0, 0, 1, 1)  # noqa: RUF009 (immutable); in fractions of the artwork
    mask: Artwork | None = None  # stretched over `box`: its alpha if it has one, else brightness


@dataclass(frozen=True)
class Font:
    file: Path
    digest: str
    index: int = 0  # in a font collection
    variations: tuple[tuple[str, float], ...] = ()  # axes of a variable font, sorted


class Glyph(NamedTuple):
    id: int
    x: float  # from the run's origin
    y: float
    text: str  # what a search finds; empty on the later glyphs of a cluster


@dataclass(frozen=True, slots=True)
class GlyphRun:
    """Shaped text of one font and style, left to right, from (x, y) on its baseline."""

    font: Font
    size: float
    x: float
    y: float
    width: float
    glyphs: tuple[Glyph, ...]
    fill: Colour
    outline: Stroke | None = None  # drawn behind the fill


class Ink(NamedTuple):
    """The one colour, black or white, of a picture such as an icon."""

    colour: Colour
    file: Path


@dataclass(frozen=True, slots=True)
class Group:
    """Items moved by `matrix`, clipped in their own space, and faded as one."""

    items: tuple["Item", ...]
    matrix: Matrix | None = None
    clip: Contour | None = None
    opacity: float = 1.0
    role: Literal["", "art", "icon"] = ""  # low-ink printing drops art and keeps icons
    ink: Ink | None = None  # if it is such a picture, which vanishes on a ground of that colour


Item = Shape | Picture | GlyphRun | Group


@dataclass(frozen=True, slots=True)
class Drawing:
    width: float
    height: float
    items: tuple[Item, ...]
    outline: Outline = "rounded"
    problems: tuple[Problem, ...] = ()  # any error among them stops the build
    inputs: tuple[Path, ...] = ()  # every file read, and every folder searched in vain
    credits: tuple[str, ...] = ()  # owed for icons and the like that it uses
    texts: tuple[str, ...] = ()  # the words of each text element, as a player reads them
