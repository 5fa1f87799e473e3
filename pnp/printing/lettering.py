"""pnp's own words on printed pages, in a look that no project setting changes."""

import math
from dataclasses import replace

from pnp.drawing.items import Box, Colour, Item
from pnp.layout.text.setter import Typesetter
from pnp.layout.text.style import TextStyle
from pnp.source.model import Project

GREY = Colour(0.38, 0.38, 0.38)
BODY = TextStyle(size=11.5, line_height=1.25, shrink=False, keywords=False)
PLAIN = replace(BODY, markup=False)
SMALL = replace(PLAIN, size=8.5, colour=GREY)
COMMAND = replace(PLAIN, font="DM Mono", size=9.5)
HEADING = replace(PLAIN, size=14, weight=700)
TITLE = replace(PLAIN, size=28, weight=700, line_height=1.05)
LABEL = replace(SMALL, size=7, align="centre", valign="middle", shrink=True, min_size=5)


class Lettering:
    def __init__(self, project: Project) -> None:
        self._typesetter = Typesetter(project)

    def set(self, text: str, box: Box, style: TextStyle) -> tuple[Item, ...]:
        return self._typesetter.set(text, box, style).items

    def block(
        self, text: str, x: float, y: float, width: float, style: TextStyle
    ) -> tuple[tuple[Item, ...], float]:
        """Text as tall as it needs to be, and that height."""
        return self.fitted(text, Box(x, y, width, math.inf), style)

    def fitted(self, text: str, box: Box, style: TextStyle) -> tuple[tuple[Item, ...], float]:
        """Text in a box, and the height that it takes."""
        result = self._typesetter.set(text, box, style)
        return result.items, result.height
