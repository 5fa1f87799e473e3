"""A sheet that measures how far a printer shifts the second side.

The front has two scales of evenly spaced lines. Each line on the back is moved by the offset
that labels it, so the pair that coincides against a lamp names the offset to use.
"""

from collections.abc import Iterator
from dataclasses import replace

from pnp.drawing.items import Box, Item
from pnp.printing.grid import duplex_mirror, mirrored
from pnp.printing.lettering import BODY, COMMAND, HEADING, LABEL, Lettering
from pnp.printing.marks import line
from pnp.printing.sheets import DUPLEX
from pnp.render.pdf import Pdf
from pnp.source.model import Project
from pnp.source.settings.printing import PrintSettings
from pnp.units import MM

OFFSETS_MM = [step / 2 for step in range(-10, 11)]

_LINE_LENGTH = 12 * MM
_LANE = 23 * MM
_HOW = (
    "Print this sheet on the card that you will use, at actual size, on both sides and flipped on "
    "the {edge}. Hold it up to a lamp.\n"
    "On each scale, find the line that lies exactly over its twin on the other side, and read its "
    "number. Between two that are equally close, take the number halfway.\n"
    "Put the two numbers under **print** in the project file as **offset-x** and **offset-y**, "
    "or give them like this:"
)
_EXAMPLE = "pnp print --offset-x 1.5 --offset-y -1"


def calibration_pdf(project: Project, settings: PrintSettings) -> bytes:
    if not settings.is_duplex:
        settings = settings.model_copy(update={"backs": "long-edge"})
    _, width, height = settings.paper
    lettering = Lettering(project)
    scale = min(1.0, width / (210 * MM), height / (279 * MM))  # of the words, never the lines
    pdf = Pdf("Calibration sheet")
    pdf.new_page(width, height)
    margin = max(15 * MM * scale, *settings.margin)
    heading, body = (replace(style, size=style.size * scale) for style in (HEADING, BODY))
    room = width - 2 * margin
    pdf.draw(lettering.block("Line up the backs", margin, margin, room, heading)[0])
    how = _HOW.format(edge=settings.backs.replace("-", " "))
    body = replace(body, paragraph_gap=0.3)
    top = margin + 8 * MM * scale
    items, depth = lettering.block(how, margin, top, room, body)
    command = replace(COMMAND, size=COMMAND.size * scale)
    pdf.draw([*items, *lettering.block(_EXAMPLE, margin, top + depth + 4, room, command)[0]])
    lines = list(_lines(settings, scale))
    for axis, offset, box in lines:
        pdf.draw([_stroke(box), *_labels(axis, offset, box, scale, lettering)])

    pdf.new_page(width, height)
    for axis, offset, box in lines:
        back = mirrored(box, duplex_mirror(settings), settings)
        shift_x, shift_y = (offset * MM, 0.0) if axis == "x" else (0.0, offset * MM)
        pdf.draw([_stroke(back._replace(x=back.x + shift_x, y=back.y + shift_y))])
    return pdf.finish(DUPLEX[settings.backs])


def _lines(settings: PrintSettings, scale: float) -> Iterator[tuple[str, float, Box]]:
    _, width, height = settings.paper
    length = _LINE_LENGTH * scale
    for index, offset in enumerate(OFFSETS_MM):
        # In two lanes, or a large shift would bring a line over its neighbour's twin.
        lane = index % 2 * _LANE * scale
        x = width / 2 + offset * 16 * MM * scale
        yield "x", offset, Box(x, height * 0.275 + lane, 0, length)
        y = height * 0.69 + offset * 14 * MM * scale
        yield "y", offset, Box(width / 2 - 1.5 * length + lane, y, length, 0)


def _stroke(box: Box) -> Item:
    return line(box.x, box.y, box.x + box.width, box.y + box.height)


def _labels(
    axis: str, offset: float, box: Box, scale: float, lettering: Lettering
) -> Iterator[Item]:
    style = replace(LABEL, size=9 * scale, wrap=False, shrink=False)
    name = replace(style, weight=700, size=12 * scale)
    half, step = 15 * MM, 5 * MM * scale
    if axis == "x":
        number_at = Box(box.x - half, box.y + box.height, 2 * half, step)
        name_at = number_at._replace(y=box.y - 1.3 * step)
    else:
        number_at = Box(box.x + box.width + step - half, box.y - step / 2, 2 * half, step)
        name_at = number_at._replace(x=box.x - 2.5 * step - half)
    yield from lettering.set(f"{offset:g}", number_at, style)
    if offset == 0:
        yield from lettering.set(f"offset-{axis}", name_at, name)
