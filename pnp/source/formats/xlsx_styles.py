"""The number formats and fonts of an Excel workbook's cells."""

from typing import Any
from xml.etree.ElementTree import Element

from openpyxl.styles.colors import COLOR_INDEX
from openpyxl.styles.fonts import Font

from pnp.drawing.colours import BLACK, WHITE, mix, parse_colour
from pnp.drawing.items import Colour
from pnp.source.formats.number_formats import BUILT_IN
from pnp.source.styled_text import PLAIN, RunStyle, ink

_SHOWN = ("b", "i", "u", "strike", "vertAlign", "color")
_SCRIPTS = {"superscript": "raised", "subscript": "lowered"}
_THEME = ("lt1", "dk1", "lt2", "dk2", *(f"accent{n}" for n in range(1, 7)), "hlink", "folHlink")


class Styles:
    def __init__(self, styles: Element, theme: Element) -> None:
        self._theme = {
            index: each.get("lastClr") or each.get("val")
            for index, name in enumerate(_THEME)
            for each in theme.iterfind(f"*/{{*}}clrScheme/{{*}}{name}/*")
        }
        codes = BUILT_IN | {
            int(each.attrib["numFmtId"]): each.get("formatCode") or "General"
            for each in styles.iterfind("{*}numFmts/{*}numFmt")
        }
        fonts = dict(enumerate(map(self._read_font, styles.iterfind("{*}fonts/*"))))
        self._cells = [
            (
                codes.get(int(each.get("numFmtId", 0)), "General"),
                fonts.get(int(each.get("fontId", 0)), PLAIN),
            )
            for each in styles.iterfind("{*}cellXfs/{*}xf")
        ]

    def of_cell(self, index: int) -> tuple[str, RunStyle]:
        """The number format and the style."""
        return self._cells[index] if index < len(self._cells) else ("General", PLAIN)

    def of_font(self, font: Any) -> RunStyle:
        script = _SCRIPTS.get(font.vertAlign, "")
        flags = bool(font.b), bool(font.i), bool(font.u), bool(font.strike)
        return RunStyle(*flags, script, ink(self._colour(font.color)))

    def _read_font(self, font: Element) -> RunStyle:
        """Some programs write fonts that openpyxl refuses; the cell's text matters more."""
        font[:] = [each for each in font if each.tag.rpartition("}")[2] in _SHOWN]
        try:
            return self.of_font(Font.from_tree(font))  # type: ignore[arg-type]
        except (TypeError, ValueError):
            return PLAIN

    def _colour(self, colour: Any) -> Colour | None:
        if colour is None or colour.type == "auto":
            return None
        known: dict[str, Any] = {"theme": self._theme, "indexed": dict(enumerate(COLOR_INDEX))}
        code = colour.rgb if colour.type == "rgb" else known[colour.type].get(colour.value)
        if not code:
            return None
        return mix(parse_colour(code[-6:]), WHITE if colour.tint > 0 else BLACK, abs(colour.tint))
