"""Font files, measured and cut down to the glyphs that a PDF uses."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from pnp.drawing.items import Box, Font
from pnp.errors import Place, failure

_POSTSCRIPT_NAME = 6
_LAYOUT_TABLES = (b"GSUB", b"GPOS", b"GDEF", b"kern", b"BASE", b"STAT", b"SVG ", b"COLR", b"CPAL")


@dataclass(frozen=True, slots=True)
class Subset:
    """A font program whose glyphs keep their ids. Metrics are in thousandths of the size."""

    name: str
    program: bytes
    is_cff: bool
    ascent: int
    descent: int


@lru_cache(maxsize=64)
def _open(font: Font) -> Any:
    import uharfbuzz as hb  # the process that plans a build has no use for it

    opened = hb.Font(hb.Face(font.file.read_bytes(), font.index))
    opened.set_variations(dict(font.variations))
    return opened


@lru_cache(maxsize=65536)
def glyph_width(font: Font, glyph: int) -> int:
    opened = _open(font)
    return round(float(opened.get_glyph_h_advance(glyph) * 1000 / opened.face.upem))


@lru_cache(maxsize=4096)
def ink_of(font: Font, glyph: int) -> Box:
    """The box round a glyph's outline, from its origin, at size 1."""
    opened = _open(font)
    ink, em = opened.get_glyph_extents(glyph), opened.face.upem
    if ink is None:
        return Box(0, 0, 0, 0)
    return Box(ink.x_bearing / em, -ink.y_bearing / em, ink.width / em, -ink.height / em)


@lru_cache(maxsize=64)
def subset(font: Font, glyphs: frozenset[int]) -> Subset:
    import uharfbuzz as hb

    opened = _open(font)
    tables = opened.face
    wanted = hb.SubsetInput()
    wanted.glyph_set.update(glyphs)
    wanted.drop_table_tag_set.update(int.from_bytes(tag) for tag in _LAYOUT_TABLES)
    flags = hb.SubsetFlags
    wanted.flags = (
        flags.RETAIN_GIDS
        | flags.NO_HINTING
        | flags.NOTDEF_OUTLINE
        | flags.NO_LAYOUT_CLOSURE
        | flags.DOWNGRADE_CFF2
        | flags.CFF_IDENTITY_CHARSET
    )
    if tables.has_var_data:
        wanted.pin_all_axes_to_default(tables)
        for axis, value in font.variations:
            wanted.pin_axis_location(tables, axis, value)
    try:
        cut = hb.subset(tables, wanted)
    except RuntimeError:
        message = "this font cannot be embedded in a PDF; download it again or choose another"
        raise failure(message, Place(font.file)) from None
    is_cff = "CFF " in cut.table_tags
    extents = opened.get_font_extents("ltr")
    return Subset(
        name=re.sub(r"[^A-Za-z0-9-]", "", tables.get_name(_POSTSCRIPT_NAME) or "") or "Font",
        program=(cut.reference_table("CFF ") if is_cff else cut.blob).data,
        is_cff=is_cff,
        ascent=round(extents.ascender * 1000 / tables.upem),
        descent=round(extents.descender * 1000 / tables.upem),
    )
