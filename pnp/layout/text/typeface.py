"""One font at one weight and slant, through HarfBuzz. Lengths are in ems, y downward."""

import unicodedata
from functools import cache, cached_property, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import uharfbuzz as hb

from pnp.drawing.items import Contour, Font, Glyph, Segment
from pnp.errors import Place, failure
from pnp.files import digest

MAX_FONT_BYTES = 200_000_000
FONT_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")

Features = tuple[tuple[str, bool], ...]
Variations = tuple[tuple[str, float], ...]


def package_folder(package: str) -> Path | None:
    """Where an installed package keeps its files. The package is not imported."""
    spec = find_spec(package)
    return Path(spec.origin).parent if spec and spec.origin else None


def required_folder(package: str) -> Path:
    folder = package_folder(package)
    if folder is None:
        raise failure(f"the package `{package}` is missing; install pnp again")
    return folder


class FontFile:
    """The first font in a file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._data = path.read_bytes()  # not mapped: Windows would lock it against its designer
        self.harfbuzz = hb.Face(hb.Blob(self._data))
        tables = set(self.harfbuzz.table_tags)
        if self._data[:4] in (b"wOFF", b"wOF2"):
            raise failure("this is a web font; use the font's TTF or OTF file", Place(path))
        if tables and _stated_length(self._data) > len(self._data):
            raise failure("this font is cut short; download or copy it again", Place(path))
        if (
            not {"cmap", "hmtx"} <= tables
            or not self.harfbuzz.glyph_count
            or not self.harfbuzz.unicodes
        ):
            raise failure("not a font, or a damaged one; use a TTF or OTF file", Place(path))
        self.has_outlines = bool(tables & {"glyf", "CFF ", "CFF2"})
        self.has_colour = bool(tables & {"COLR", "CBDT", "sbix"})
        if not self.has_outlines and not self.has_colour:
            raise failure("this font holds pictures, not outlines; use another", Place(path))
        self.axes: dict[str, tuple[float, float]] = {
            axis.tag: (axis.min_value, axis.max_value) for axis in self.harfbuzz.axis_infos
        }
        font = hb.Font(self.harfbuzz)
        self.weight: float = font.get_style_value(hb.StyleTag.WEIGHT)
        self.italic = bool(
            font.get_style_value(hb.StyleTag.ITALIC)
            or font.get_style_value(hb.StyleTag.SLANT_ANGLE)
        )
        self.family: str = self.harfbuzz.get_name(16) or self.harfbuzz.get_name(1) or path.stem
        self._instances: dict[Variations, Typeface] = {}

    @cached_property
    def digest(self) -> str:
        return digest(self._data)

    def instance(self, **wanted: float) -> "Typeface":
        """The font with those of the `wanted` axes that it has, each as near as it goes."""
        variations = tuple(
            (tag, float(min(max(wanted[tag], low), high)))
            for tag, (low, high) in sorted(self.axes.items())
            if tag in wanted
        )
        if variations not in self._instances:
            self._instances[variations] = Typeface(self, variations)
        return self._instances[variations]


def _stated_length(data: bytes) -> int:
    """Where a font's last table should end. HarfBuzz would read a shorter one without a word."""

    def number(at: int, size: int = 4) -> int:
        return int.from_bytes(data[at : at + size], "big")

    start = number(12) if data[:4] == b"ttcf" else 0
    records = (start + 12 + 16 * index for index in range(number(start + 4, 2)))
    return max((number(at + 8) + number(at + 12) for at in records), default=0)


def open_font(path: Path) -> FontFile:
    status = path.stat()
    if status.st_size > MAX_FONT_BYTES:
        raise failure(f"a font may have at most {MAX_FONT_BYTES // 10**6} MB", Place(path))
    return _open_font(path, status.st_mtime_ns, status.st_size)


@lru_cache(maxsize=128)
def _open_font(path: Path, *_version: int) -> FontFile:
    return FontFile(path)


class Typeface:
    def __init__(self, file: FontFile, variations: Variations) -> None:
        self.file = file
        self._variations = variations
        self.harfbuzz = hb.Font(file.harfbuzz)
        self.harfbuzz.set_variations(dict(variations))
        self._em: int = file.harfbuzz.upem
        axes = dict(variations)
        self.weight = axes.get("wght", file.weight)
        self.italic = file.italic or bool(axes.get("ital") or axes.get("slnt"))
        self.contour = cache(self._contour)
        self.has = cache(self._has)

    @cached_property
    def font(self) -> Font:
        return Font(self.file.path, self.file.digest, variations=self._variations)

    @cached_property
    def cap_height(self) -> float:
        extents = self.has("H") and self.harfbuzz.get_glyph_extents(self.glyph_of("H"))
        return min(max(float(extents.y_bearing / self._em), 0.4), 1.0) if extents else 0.7

    @cached_property
    def has_small_caps(self) -> bool:
        plain, small = (self.shape("a", (("smcp", on),))[0][0].id for on in (False, True))
        return plain != small

    def glyph_of(self, letter: str) -> int:
        return int(self.harfbuzz.get_nominal_glyph(ord(letter)) or 0)

    def glyphs_by_name(self) -> dict[str, int]:
        named = (
            (self.harfbuzz.get_glyph_name(id), id)
            for id in range(1, self.file.harfbuzz.glyph_count)
        )
        return {name: glyph for name, glyph in named if name}

    def _has(self, letter: str) -> bool:
        """Cheap fonts, and colour fonts, map letters to empty glyphs; those do not count."""
        glyph = self.glyph_of(letter)
        if not glyph or letter.isspace():
            return bool(glyph)
        return bool(self.contour(glyph)) or unicodedata.category(letter) == "Mn"

    def shape(
        self,
        text: str,
        features: Features = (),
        *,
        rtl: bool = False,
        language: str = "en",
        spacing: float = 0.0,
        context: tuple[str, str] = ("", ""),
    ) -> tuple[tuple[Glyph, ...], float]:
        """The glyphs from left to right, and their width. `context` is the letters that the
        text joins on to."""
        before, after = context
        buffer = hb.Buffer()
        buffer.add_codepoints(list(map(ord, before + text + after)), len(before), len(text))
        buffer.direction = "rtl" if rtl else "ltr"
        buffer.language = language
        buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
        buffer.guess_segment_properties()
        hb.shape(self.harfbuzz, buffer, dict(features))
        infos = buffer.glyph_infos
        starts = sorted({info.cluster - len(before) for info in infos})
        unspoken = {a: text[a:b] for a, b in zip(starts, [*starts[1:], len(text)], strict=False)}
        glyphs: list[Glyph] = []
        x = 0.0
        for info, position in zip(infos, buffer.glyph_positions or (), strict=True):
            letters = unspoken.pop(info.cluster - len(before), "")
            if letters and glyphs:
                x += spacing
            dx, dy = position.x_offset / self._em, -position.y_offset / self._em
            glyphs.append(Glyph(info.codepoint, x + dx, dy, letters))
            x += position.x_advance / self._em
        return tuple(glyphs), x + spacing if glyphs else 0.0

    def _contour(self, glyph: int) -> Contour:
        pen = _Pen(self._em)
        self.harfbuzz.draw_glyph_with_pen(glyph, pen)
        return tuple(pen.segments)


class _Pen:
    """Takes an outline from HarfBuzz, whose method names these are."""

    def __init__(self, em: int) -> None:
        self.em = em
        self.segments: list[Segment] = []

    def _add(self, verb: str, *points: Any) -> None:
        self.segments.append((verb, *(v / self.em for x, y in points for v in (x, -y))))
        self.at = points[-1]

    def moveTo(self, point: Any) -> None:
        self._add("M", point)

    def lineTo(self, point: Any) -> None:
        self._add("L", point)

    def curveTo(self, *points: Any) -> None:
        self._add("C", *points)

    def qCurveTo(self, control: Any, end: Any) -> None:
        first, second = (
            ((x + 2 * control[0]) / 3, (y + 2 * control[1]) / 3) for x, y in (self.at, end)
        )
        self._add("C", first, second, end)

    def closePath(self) -> None:
        self.segments.append(("Z",))
