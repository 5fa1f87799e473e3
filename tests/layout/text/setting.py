"""Small projects and fonts, and ways to read what was set."""

import pypdfium2
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen

from pnp.drawing.geometry import bounds
from pnp.drawing.items import Box, Drawing, GlyphRun, Group
from pnp.errors import Place, raise_errors
from pnp.layout.text.setter import Typesetter
from pnp.layout.text.style import TextStyle
from pnp.render.pdf import Pdf
from pnp.render.pixels import rasterise
from pnp.source.formats.documents import parse_document
from pnp.source.model import Project
from pnp.source.settings.text import read_text_settings

BOX = Box(20, 20, 140, 200)
PLACE = Place(column="text", card="deck/ford")


def typesetter(folder, settings="", language="en"):
    document = parse_document(settings, folder / "pnp.yaml")
    problems = []
    text = read_text_settings(document, problems)
    raise_errors(problems)
    return Typesetter(Project("game", "Game", folder, document, (), language=language, text=text))


def set_text(setter, text, box=BOX, **style):
    return setter.set(text, box, TextStyle(**style), PLACE)


def flattened(items):
    for item in items:
        yield item
        if isinstance(item, Group):
            yield from flattened(item.items)


def runs_of(result):
    return [item for item in flattened(result.items) if isinstance(item, GlyphRun)]


def text_of(run):
    return "".join(glyph.text for glyph in run.glyphs)


def lines_of(result):
    """The letters of each line, from left to right."""
    lines = {}
    for run in runs_of(result):
        lines[round(run.y, 3)] = lines.get(round(run.y, 3), "") + text_of(run)
    return list(lines.values())


def icon_boxes(result):
    groups = (item for item in result.items if isinstance(item, Group) and item.role == "icon")
    return [bounds(group.items[0].contour) for group in groups]


def image_of(items):
    """Four pixels to the point."""
    return rasterise(Drawing(180, 252, tuple(items)), dpi=288)


def ink_of(items):
    """Left, top, right and bottom of what was really drawn, in points."""
    edges = image_of(items).convert("L").point(lambda grey: 255 * (grey < 200)).getbbox()
    return edges and tuple(edge / 4 for edge in edges)


def searchable_text(items):
    pdf = Pdf()
    pdf.new_page(180, 252)
    pdf.draw(items)
    return pypdfium2.PdfDocument(pdf.finish())[0].get_textpage().get_text_range()


def write_font(path, letters, *, family="Blocks", weight=400, empty="", features=""):
    """Each letter is a block one em wide. A name ending in .otf gets CFF outlines."""
    is_ttf = path.suffix == ".ttf"
    names = {ord(letter): f"u{ord(letter):04X}" for letter in f" {letters}{empty}"}
    order = [".notdef", *names.values()]
    blank = {names[ord(letter)] for letter in f" {empty}"}
    outlines = {}
    for name in order:
        pen = TTGlyphPen(None) if is_ttf else T2CharStringPen(1000, None)
        if name not in blank:
            pen.moveTo((100, 0))
            for corner in ((100, 700), (900, 700), (900, 0)):
                pen.lineTo(corner)
            pen.closePath()
        outlines[name] = pen.glyph() if is_ttf else pen.getCharString()
    builder = FontBuilder(1000, isTTF=is_ttf)
    builder.setupGlyphOrder(order)
    builder.setupCharacterMap(names)
    if is_ttf:
        builder.setupGlyf(outlines)
    else:
        builder.setupCFF(family, {}, outlines, {})
    builder.setupHorizontalMetrics(dict.fromkeys(order, (1000, 100)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": family, "styleName": "Regular", "psName": family})
    builder.setupOS2(usWeightClass=weight)
    builder.setupPost()
    if features:
        builder.addOpenTypeFeatures(features)
    path.parent.mkdir(exist_ok=True)
    builder.save(path)
    return path
