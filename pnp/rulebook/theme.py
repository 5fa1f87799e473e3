"""A rulebook's colours, fonts and paper, from its front matter. Lengths are in points."""

from dataclasses import replace
from typing import Annotated, Any, Literal

from pnp.drawing.colours import BLACK, WHITE, contrast_ratio, mix
from pnp.drawing.items import Box, Colour
from pnp.layout.text.style import DEFAULT_FAMILY, TextStyle
from pnp.source.settings.base import Section, before, limits
from pnp.source.settings.text import TypedColour
from pnp.units import MM, parse_length

INK = Colour(0.12, 0.12, 0.14)
GREY = Colour(0.4, 0.4, 0.43)
HAIRLINE = Colour(0.76, 0.76, 0.78)
_DEFAULT_ACCENT = Colour(0.13, 0.31, 0.45)

# Width, height, side margin and top and bottom margin in mm; the size of the text in points.
# On A4 and Letter, all ink is within the part of the page that the other paper covers too.
_PAPERS = {
    "a4": (210, 297, 23, 22, 11.5),
    "letter": (215.9, 279.4, 25.95, 18, 11.5),
    "a5": (148, 210, 13, 14, 10.0),
}
_FOOTER = 10 * MM
_HEADING_SCALES = (1.65, 1.25, 1.05)


def _lower(value: Any) -> str:
    return str(value).lower()


def _points(value: Any) -> float:
    return parse_length(str(value), "pt")


def _listed(value: Any) -> Any:
    if value is None or value == "none":
        return []
    return [value] if isinstance(value, str) else value


class FrontMatter(Section):
    format: int = 1
    title: str | None = None
    subtitle: str | None = None
    cover: Annotated[tuple[str, ...] | None, before(_listed), limits(max_length=7)] = None
    accent: TypedColour = None
    font: str = DEFAULT_FAMILY
    heading_font: str | None = None
    size: Annotated[float | None, before(_points), limits(ge=6, le=24)] = None
    paper: Annotated[Literal["a4", "letter", "a5"], before(_lower)] = "a4"
    credits_heading: str = "Credits"


class Theme:
    def __init__(self, front: FrontMatter, page: Box | None = None) -> None:
        """With a `page` in place of the front matter's paper, all is set larger or smaller than it
        is printed, so that type and figures suit that page once they are scaled by `zoom`."""
        *lengths, size = _PAPERS[front.paper]
        width, height, side, top = (length * MM for length in lengths)
        self.zoom = 1.0
        if page:
            *lengths, small = _PAPERS["a5"]
            growth = page.width / (lengths[0] * MM)
            self.zoom = small / size * growth**0.4
            width, height = page.width / self.zoom, page.height / self.zoom
            side, top = (length * MM * growth / self.zoom for length in lengths[2:])
        self.page = Box(0, 0, width, height)
        self.frame = Box(side, top, width - 2 * side, height - 2 * top - _FOOTER)
        self.footer = Box(side, height - top - _FOOTER / 2, self.frame.width, _FOOTER / 2)
        self.size = front.size or size
        self.gap = 0.6 * self.size  # between blocks
        self.accent = (front.accent or _DEFAULT_ACCENT)._replace(alpha=1.0)
        self.on_accent = WHITE if contrast_ratio(self.accent, WHITE) >= 3 else INK
        self.tint = mix(self.accent, WHITE, 0.91)
        self.accent_ink = self.accent
        while contrast_ratio(self.accent_ink, WHITE) < 4.5:
            self.accent_ink = mix(self.accent_ink, BLACK, 0.1)
        self.body = TextStyle(font=front.font, size=self.size, colour=INK, line_height=1.3)
        self.small = replace(self.body, size=0.84 * self.size, colour=GREY, line_height=1.2)
        self._heading_font = front.heading_font or front.font

    def heading(self, level: int) -> TextStyle:
        """Level 0 is the highest."""
        level = min(level, len(_HEADING_SCALES) - 1)
        return TextStyle(
            font=self._heading_font,
            size=self.size * _HEADING_SCALES[level],
            weight=700,
            colour=self.accent_ink if level < 2 else INK,
            keywords=False,
        )
