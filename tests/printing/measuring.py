"""Cards in flat colours, and a ruler that finds them in a rendered PDF."""

from typing import NamedTuple

import pypdfium2 as pdfium
from PIL import Image, ImageChops

from pnp.drawing.geometry import rectangle
from pnp.drawing.items import Box, Colour, Drawing, Shape
from pnp.printing.selection import every_copy
from pnp.printing.sheets import sheets_pdf
from pnp.render.pixels import render_view
from pnp.render.stamp import compile_drawing
from pnp.source.formats.documents import Document
from pnp.source.model import Card, Deck, Project
from pnp.units import MM

BLEED_COLOUR = (250, 240, 200)
COARSE, FINE = 0.5, 20  # pixels a point


class Found(NamedTuple):
    """In mm from the page's top left. `spot` is where the card's own top left corner lies."""

    left: float
    top: float
    right: float
    bottom: float
    spot: tuple[str, str]


def front_colour(number):
    return 200, 20 + 16 * (number % 12), 20 + 16 * (number // 12)


def back_colour(number):
    return front_colour(number)[::-1]


def _stamp(width, height, colour):
    def fill(box, rgb):
        return Shape(rectangle(box), Colour(*(level / 255 for level in rgb)))

    side = min(width, height)
    shapes = (
        fill(Box(-15, -15, width + 30, height + 30), BLEED_COLOUR),
        fill(Box(0, 0, width, height), colour),
        fill(Box(side * 0.1, side * 0.1, side * 0.2, side * 0.2), (255, 255, 0)),
    )
    return compile_drawing(Drawing(width, height, shapes))


def coloured_pdf(folder, count, size, backless=(), **flags):
    """Each card has its own back, but for the numbers in `backless`."""
    backs = [Card("d", f"b{n}", "", "", is_back=True) for n in range(count)]
    cards = [
        Card("d", f"c{n}", "", "", back=None if n in backless else f"b{n}") for n in range(count)
    ]
    deck = Deck("d", "Deck", *size, tuple(cards), tuple(backs))
    project = Project("demo", "Demo", folder, Document(folder / "pnp.yaml", {}), (deck,))
    stamps = {card.key: _stamp(*size, front_colour(n)) for n, card in enumerate(cards)}
    stamps |= {card.key: _stamp(*size, back_colour(n)) for n, card in enumerate(backs)}
    settings = project.print.with_flags({"instructions": False, **flags})
    return pdfium.PdfDocument(sheets_pdf(project, stamps, every_copy(project), settings))


def mixed_pdf(folder, groups, **flags):
    """A deck for each count and size. The cards are numbered on from deck to deck."""
    decks, stamps, numbers = [], {}, iter(range(144))
    for index, (count, size) in enumerate(groups):
        own = [next(numbers) for _ in range(count)]
        cards = [Card(f"d{index}", f"c{n}", "", "", back=f"b{n}") for n in own]
        backs = [Card(f"d{index}", f"b{n}", "", "", is_back=True) for n in own]
        decks.append(Deck(f"d{index}", "Deck", *size, tuple(cards), tuple(backs)))
        for n, card, back in zip(own, cards, backs, strict=True):
            stamps[card.key] = _stamp(*size, front_colour(n))
            stamps[back.key] = _stamp(*size, back_colour(n))
    project = Project("demo", "Demo", folder, Document(folder / "pnp.yaml", {}), tuple(decks))
    settings = project.print.with_flags({"instructions": False, **flags})
    return pdfium.PdfDocument(sheets_pdf(project, stamps, every_copy(project), settings))


def _where(image, colour):
    difference = ImageChops.difference(image, Image.new("RGB", image.size, colour))
    red, green, blue = difference.split()
    worst = ImageChops.lighter(ImageChops.lighter(red, green), blue)
    return worst.point(lambda level: 255 * (level < 3)).getbbox()


class Ruler:
    def __init__(self, page):
        self.page = page
        self.width, self.height = (side / MM for side in page.get_size())
        size = tuple(round(side * COARSE) for side in page.get_size())
        self.image = render_view(page, (COARSE, 0, 0, COARSE, 0, 0), size)

    def find(self, colour):
        """To within 0.02 mm: a rough look, then a close one along each edge."""
        rough = _where(self.image, colour)
        if rough is None:
            return None
        left, top, right, bottom = (edge / COARSE for edge in rough)
        x, y = (left + right) / 2, (top + bottom) / 2
        edges = [
            self._edge(colour, *point, side)
            for side, point in enumerate(((left, y), (x, top), (right, y), (x, bottom)))
        ]
        card = self.image.crop(rough)
        spot = _where(card, (255, 255, 0)) or (0, 0)
        corner = (
            "left" if spot[0] < card.width / 2 else "right",
            "top" if spot[1] < card.height / 2 else "bottom",
        )
        return Found(*edges, corner)

    def _edge(self, colour, x, y, side):
        reach = 4
        is_across = side % 2 == 0
        start = (x - reach, y) if is_across else (x, y - reach)
        size = (2 * reach * FINE, 1) if is_across else (1, 2 * reach * FINE)
        strip = render_view(self.page, (FINE, 0, 0, FINE, -start[0] * FINE, -start[1] * FINE), size)
        return (start[side % 2] + _where(strip, colour)[side] / FINE) / MM


def page_text(pdf):
    with pdfium.PdfDocument(pdf.read_bytes()) as document:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in document]
