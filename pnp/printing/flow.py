"""Text that runs down the instruction pages."""

from collections.abc import Sequence
from dataclasses import replace

from pnp.drawing.items import Box, Item
from pnp.layout.text.style import TextStyle
from pnp.printing.grid import grown
from pnp.printing.lettering import HEADING, PLAIN, TITLE, Lettering
from pnp.source.settings.printing import PrintSettings
from pnp.units import MM

_SHORT_LIST = 8


class Flow:
    """Blocks of text down a page, and on to the next when it is full."""

    def __init__(self, settings: PrintSettings, lettering: Lettering) -> None:
        _, width, height = settings.paper
        margin = max(min(20 * MM, width / 12), *settings.margin)
        self.area = grown(Box(0, 0, width, height), -margin)
        self.lettering = lettering
        # Smaller type on small paper, so that the steps and the ruler stay on the first page.
        self.scale = max(0.55, min(1.0, width / (210 * MM), height / (279 * MM)))
        self.pages: list[list[Item]] = [[]]
        self.y = self.area.y

    def make_room(self, height: float) -> None:
        if self.y + height > self.area.y + self.area.height and self.pages[-1]:
            self.pages.append([])
            self.y = self.area.y

    def scaled(self, style: TextStyle) -> TextStyle:
        return replace(style, size=max(6.0, style.size * self.scale))

    def write(self, text: str, style: TextStyle, gap: float = 1.5 * MM, bullet: str = "") -> None:
        style, gap = self.scaled(style), gap * self.scale
        indent = 7 * MM * self.scale if bullet else 0.0
        x, width = self.area.x + indent, self.area.width - indent
        self.y += gap
        self.make_room(self.lettering.block(text, x, self.y, width, style)[1])
        items, height = self.lettering.block(text, x, self.y, width, style)
        self.pages[-1] += items
        self.pages[-1] += self.lettering.block(bullet, self.area.x, self.y, indent, style)[0]
        self.y += height

    def heading(self, text: str, keep: float = 6 * MM) -> None:
        self.make_room(14 * MM * self.scale + keep)
        self.write(text, HEADING, gap=7 * MM)

    def title(self, text: str) -> None:
        """A long one is set smaller, in the room of two lines."""
        style = replace(self.scaled(TITLE), shrink=True, min_size=6)
        room = self.area._replace(height=2.15 * style.size)
        items, height = self.lettering.fitted(text, room, style)
        self.pages[-1] += items
        self.y += height

    def listing(self, entries: Sequence[str]) -> None:
        """A long list goes in columns of small type."""
        if len(entries) <= _SHORT_LIST:
            for entry in entries:
                self.write(entry, PLAIN, gap=0.5 * MM, bullet="•")
            return
        self.y += 1 * MM
        count = max(1, round(self.area.width / (80 * MM)))
        width, style = self.area.width / count, self.scaled(replace(PLAIN, size=9))

        def row(start: int) -> list[tuple[tuple[Item, ...], float]]:
            return [
                self.lettering.block(entry, self.area.x + at * width, self.y, width - 3 * MM, style)
                for at, entry in enumerate(entries[start : start + count])
            ]

        for start in range(0, len(entries), count):
            depth = max(height for _, height in row(start))
            self.make_room(depth)
            self.pages[-1] += (item for items, _ in row(start) for item in items)
            self.y += depth
