"""The first sheet: how to print and assemble, a ruler, and what to throw away."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from pnp.drawing.colours import BLACK
from pnp.drawing.geometry import centre_of, ellipse
from pnp.drawing.items import Box, Item, Shape, Stroke
from pnp.printing.bleeding import shortfall
from pnp.printing.flow import Flow
from pnp.printing.grid import duplex_mirror, grown
from pnp.printing.imposition import Page, Slot, behind
from pnp.printing.lettering import BODY, LABEL, PLAIN, SMALL, Lettering
from pnp.printing.marks import has_marks_on_cards, line
from pnp.render.pdf import Pdf
from pnp.source.model import Project
from pnp.source.settings.printing import PrintSettings
from pnp.units import INCH, MM

_TARGET = 14 * MM
_RULE = Stroke(BLACK, 0.5)


def add_instructions(
    pdf: Pdf,
    project: Project,
    pages: Sequence[Page],
    settings: PrintSettings,
    lettering: Lettering,
    steps: Sequence[str],
    lists: Mapping[str, Sequence[str]],
    credits: Sequence[str],
) -> None:
    """`lists` follow the contents, each under its heading."""
    is_two_sided = any(page.is_back for page in pages)
    flow = Flow(settings, lettering)
    flow.title(project.title)
    byline = (
        project.designer and f"by {project.designer}",
        project.version and f"version {project.version}",
    )
    flow.write(" · ".join(("Print and play", *filter(None, byline))), replace(SMALL, size=12))

    flow.heading("How to print")
    for number, step in enumerate(steps, 1):
        flow.write(step, BODY, bullet=f"{number}.")

    flow.heading("Check the scale", keep=25 * MM)
    _ruler(flow)
    target = _target(flow) if is_two_sided else None

    sheets = sum(not page.is_back for page in pages)
    flow.heading(f"On the next {sheets} sheets" if sheets > 1 else "On the next sheet")
    flow.listing(list(_contents(project, pages)))
    for heading, entries in lists.items():
        if entries:
            flow.heading(heading)
            flow.listing(entries)
    for index, credit in enumerate(credits):
        flow.write(credit, SMALL, gap=1 * MM if index else 8 * MM)

    for index, items in enumerate(flow.pages):
        pdf.new_page(*settings.paper[1:])
        if index == 0:
            pdf.bookmark("How to print")
        pdf.draw(items)
        if is_two_sided:  # a side of its own, so that the cards' fronts and backs stay paired
            pdf.new_page(*settings.paper[1:])
        if target and target[0] == index:
            pdf.draw(_reverse(target[1], settings, lettering))


def printing_steps(pages: Sequence[Page], settings: PrintSettings) -> Iterator[str]:
    yield (
        f"Print on **{settings.paper.name}** at **actual size (100%)**, never “fit to page”. "
        "Card of 200 to 300 g/m² works best."
    )
    if any(page.is_back for page in pages):
        edge = settings.backs.replace("-", " ")
        yield (
            f"Print on **both sides, flipped on the {edge}**. Try this first sheet alone before "
            "the rest. For sleeves with an ordinary card behind, print the odd pages only."
        )
    else:
        yield "Print on **one side** only."


def cutting_steps(pages: Sequence[Page], settings: PrintSettings) -> Iterator[str]:
    yield from printing_steps(pages, settings)
    if any(page.fold for page in pages):
        yield "**Fold** each sheet on its dashed line, print outward. Glue it and press it flat."
    slots = [slot for page in pages for slot in page.slots]
    if any(slot.band for slot in slots):
        yield "Where a sheet has pieces of several sizes, **first cut between the groups**."
    guide = "from each crop mark to the one opposite" if settings.marks else "between the cards"
    yield (
        f"**Cut** {guide} with a knife and a steel rule. Stop short of the paper's edge, so that "
        "the sheet holds together until the last cut."
    )
    if any(has_marks_on_cards(page, settings) for page in pages):
        yield "Where the margin is too narrow, the crop marks are **ticks at the cards’ corners**."
    if note := shortfall(pages, settings):
        yield f"T{note[1:]}."
    if any(slot.deck.outline in ("circle", "hexagon") or slot.deck.is_cut_out for slot in slots):
        yield "Glue the shaped pieces to thick card, and cut along their outlines."
    yield from assembly_steps(slots)


def assembly_steps(slots: Sequence[Slot]) -> Iterator[str]:
    folded = {slot.deck.kind for slot in slots if slot.piece.net}
    flat = {slot.deck.kind for slot in slots if not slot.piece.net}
    if "standees" in folded:
        yield (
            "Fold each **standee** on its dashed lines into a tent, print outward, and glue one "
            "grey flap over the other. For a plastic stand, cut the flaps off."
        )
    if "standees" in flat:
        yield "A **standee** that is too large to fold is printed flat. Put it in a stand."
    if "dice" in folded:
        yield "Once a **die** is cut out, fold it on the dashed lines and glue the flaps inside."
    if "dice" in flat:
        yield "Stick the faces of each **die** on a blank one, or draw them from a cup."
    if flat & {"pawns", "cubes"}:
        yield "**Pawns and cubes** are printed as flat counters. Use wooden ones if you have any."
    if any(slot.is_tile for slot in slots):
        yield "Large pieces come in parts, labelled by row and column. Tape them edge to edge."


def _ruler(flow: Flow) -> None:
    inches = 4 if flow.area.width >= 4 * INCH else 2
    millimetres = 25 * inches
    lengths = f"{millimetres} mm long, and its lower one {inches} inches"
    flow.write(f"This ruler’s upper scale must be exactly {lengths}.", PLAIN)
    flow.make_room(20 * MM)
    x, y = flow.area.x + 2 * MM, flow.y + 10 * MM
    items = flow.pages[-1]
    items.append(line(x, y, x + inches * INCH, y, _RULE))

    def tick(along: float, length: float, number: str) -> None:
        items.append(line(x + along, y, x + along, y + length))
        box = Box(x + along - 8 * MM, y + length * 1.5 - 2 * MM, 16 * MM, 4 * MM)
        items.extend(flow.lettering.set(number, box, LABEL))

    for step in range(millimetres + 1):
        length = 3.5 if step % 10 == 0 else 2.5 if step % 5 == 0 else 1.5
        unit = " mm" if step == millimetres else ""
        tick(step * MM, -length * MM, f"{step}{unit}" if step % 10 == 0 else "")
    for step in range(8 * inches + 1):
        length = 3.5 if step % 8 == 0 else 2.5 if step % 4 == 0 else 1.5
        unit = " in" if step == 8 * inches else ""
        tick(step * INCH / 8, length * MM, f"{step // 8}{unit}" if step % 8 == 0 else "")
    flow.y = y + 7 * MM


def _target(flow: Flow) -> tuple[int, Box]:
    """Draw a cross, and say on which page and where."""
    flow.heading("Check the backs", keep=_TARGET + 4 * MM)
    box = Box(flow.area.x, flow.y + 2 * MM, _TARGET, _TARGET)
    x, y = centre_of(box)
    text = (
        "Hold this sheet up to a lamp. The cross should sit in the rings on the other side, which "
        "are 1 mm apart. If they are far off, flip on the other edge. If they are a little off, "
        "pnp’s calibration sheet measures the shift, so that an offset can correct it."
    )
    indent = _TARGET + 5 * MM
    items, height = flow.lettering.block(
        text, box.x + indent, box.y, flow.area.width - indent, flow.scaled(BODY)
    )
    across, down = line(box.x, y, box.x + _TARGET, y), line(x, box.y, x, box.y + _TARGET)
    flow.pages[-1] += (*items, across, down)
    flow.y = box.y + max(_TARGET, height)
    return len(flow.pages) - 1, box


def _reverse(target: Box, settings: PrintSettings, lettering: Lettering) -> Iterator[Item]:
    box = behind(target, duplex_mirror(settings), settings)
    for radius in (1, 2, 3):
        yield Shape(ellipse(grown(box, radius * MM - _TARGET / 2)), stroke=_RULE)
    caption = Box(box.x - 5 * MM, box.y + box.height - 2 * MM, box.width + 10 * MM, 4 * MM)
    yield from lettering.set("behind the cross", caption, LABEL)


def _contents(project: Project, pages: Sequence[Page]) -> Iterator[str]:
    fronts = [slot for page in pages for slot in page.slots if not slot.piece.card.is_back]
    counts = Counter(slot.deck.id for slot in fronts if slot.cut[:2] == slot.whole[:2])
    dice = {slot.deck.id for slot in fronts if slot.piece.net and slot.deck.kind == "dice"}
    for deck in project.decks:
        if count := counts[deck.id]:
            size = f"{round(deck.width / MM, 2):g} × {round(deck.height / MM, 2):g} mm"
            what = " die" if count == 1 else " dice"
            yield f"{deck.name}: {count}{what if deck.id in dice else ''} of {size}"
