"""Small projects, and ways to look at what their layouts draw. Lengths here are in mm."""

import csv
import io
import textwrap

from PIL import Image, ImageChops, ImageColor

from pnp.drawing import geometry
from pnp.drawing.items import GlyphRun, Group
from pnp.layout.engine import LayoutEngine
from pnp.render.pixels import rasterise
from pnp.source.project.loading import load_project
from pnp.source.request import Request
from pnp.units import MM

PIXELS_PER_MM = 10


def write(folder, name, content):
    file = folder / name
    file.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, Image.Image):
        content.save(file)
    elif isinstance(content, bytes):
        file.write_bytes(content)
    else:
        file.write_text(textwrap.dedent(content).lstrip("\n"), encoding="utf-8")
    return file


def project_of(folder, layout, rows=({"name": "Fox"},), files=None, deck="", trust=False):
    """A deck of 40 x 40 mm cards."""
    table = io.StringIO()
    writer = csv.DictWriter(table, list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    own = {
        "pnp.yaml": "title: Test\nvalues: {rate: 3}\ndecks:\n"
        f"  cards: {{cards: cards.csv, layout: card, size: 40x40mm{deck and ', '}{deck}}}\n",
        "cards.csv": table.getvalue().encode(),
        "layouts/card.yaml": layout,
    }
    for name, content in (own | (files or {})).items():
        write(folder, name, content)
    return load_project(Request(str(folder), trust=trust))


def lay_out(folder, layout, *arguments, **options):
    project = project_of(folder, layout, *arguments, **options)
    engine, deck = LayoutEngine(project), project.decks[0]
    return [engine.lay_out(deck, card) for card in deck.cards]


def draw(folder, layout, *arguments, **options):
    """The first card, which must have no problem."""
    drawing = lay_out(folder, layout, *arguments, **options)[0]
    assert [str(problem) for problem in drawing.problems] == []
    return drawing


def problems(folder, layout, *arguments, **options):
    """As a build reports them: each once."""
    drawings = lay_out(folder, layout, *arguments, **options)
    return list(dict.fromkeys(problem for drawing in drawings for problem in drawing.problems))


class Print:
    """A drawing's real pixels."""

    def __init__(self, drawing, bleed=0):
        self.image = rasterise(drawing, 25.4 * PIXELS_PER_MM, bleed * MM)
        self._bleed = bleed

    def at(self, x, y):
        return self.image.getpixel([int((each + self._bleed) * PIXELS_PER_MM) for each in (x, y)])

    def shows(self, colour, x, y, slack=12):
        wanted = ImageColor.getrgb(colour)
        return all(abs(a - b) <= slack for a, b in zip(self.at(x, y), wanted, strict=True))

    def area(self, colour):
        """Left, top, right and bottom of all that has a colour; None if nothing does."""
        difference = ImageChops.difference(self.image, Image.new("RGB", self.image.size, colour))
        red, green, blue = difference.split()
        worst = ImageChops.lighter(red, ImageChops.lighter(green, blue))
        box = worst.point(lambda level: 255 * (level < 40)).getbbox()
        return box and tuple(each / PIXELS_PER_MM - self._bleed for each in box)


def leaves(items, matrix=geometry.IDENTITY):
    """Every shape, picture and run of text, with the matrix that places it."""
    for item in items:
        if isinstance(item, Group):
            yield from leaves(
                item.items, geometry.multiply(matrix, item.matrix or geometry.IDENTITY)
            )
        else:
            yield item, matrix


def runs(drawing):
    return [item for item, _ in leaves(drawing.items) if isinstance(item, GlyphRun)]


def letters(drawing):
    """The text of a drawing, without spaces."""
    return "".join(glyph.text for run in runs(drawing) for glyph in run.glyphs).replace(" ", "")
