"""The PDF that is printed at home and cut."""

from collections.abc import Mapping, Sequence

from pnp.drawing.geometry import rectangle
from pnp.drawing.items import Box, Contour, Group
from pnp.printing.grid import grown
from pnp.printing.imposition import Page, Slot, impose
from pnp.printing.instructions import add_instructions
from pnp.printing.lettering import LABEL, Lettering
from pnp.printing.marks import MARK_LENGTH, crop_marks, cut_lines, fold_line, inked_area, net_lines
from pnp.printing.selection import every_copy
from pnp.printing.tracing import traced_outline
from pnp.render.artwork import Encoder, encode_for_print
from pnp.render.pdf import Duplex, Pdf
from pnp.render.stamp import Stamp
from pnp.source.model import Project
from pnp.source.settings.printing import PAPERS, PrintSettings
from pnp.units import MM

DUPLEX: Mapping[str, Duplex] = {
    "long-edge": "DuplexFlipLongEdge",
    "short-edge": "DuplexFlipShortEdge",
}

_LABEL_HEIGHT = 3 * MM


def standard_pdf(
    project: Project,
    paper: str,
    stamps: Mapping[str, Stamp],
    encoder: Encoder,
    credits: Sequence[str] | None = None,
) -> bytes:
    """A build's own PDF: every copy, in full colour, arranged as the project says."""
    settings = project.print.model_copy(update={"paper": PAPERS[paper]})
    return sheets_pdf(
        project, stamps, every_copy(project), settings, credits=credits, encoder=encoder
    )


def sheets_pdf(
    project: Project,
    stamps: Mapping[str, Stamp],
    copies: Mapping[str, int],
    settings: PrintSettings,
    *,
    discards: Sequence[str] = (),
    credits: Sequence[str] | None = None,
    encoder: Encoder = encode_for_print,
) -> bytes:
    """`credits` are all that are owed, the art's included; by default, the project's own."""
    pages = impose(project, copies, settings)
    pdf = Pdf(f"{project.title}: print and play", project.designer, encoder=encoder)
    lettering = Lettering(project)
    if settings.instructions:
        owed = project.credits if credits is None else credits
        add_instructions(pdf, project, pages, settings, lettering, discards, owed)
    traced = traced_outlines(pages, stamps) if settings.marks else {}
    bookmarked: set[str] = set()
    for page in pages:
        pdf.new_page(*settings.paper[1:])
        for slot in page.slots:
            if slot.deck.id not in bookmarked:
                bookmarked.add(slot.deck.id)
                pdf.bookmark(slot.deck.name)
            for card, box, turn in slot.panels():
                clip = rectangle(box) if slot.piece.net else _clip(slot, settings.bleed)
                pdf.place(stamps[card.key], *box[:2], turn=turn, bleed=settings.bleed, clip=clip)
            if slot.piece.net:
                pdf.draw([Group(tuple(net_lines(slot.piece.net)), slot.matrix)])
        pdf.draw(fold_line(page, settings))
        if page.slots and settings.marks:
            pdf.draw([*crop_marks(page, settings), *cut_lines(page, traced)])
        if page.slots and (box := _label_box(page, settings)):
            pdf.draw(lettering.set(page.label, box, LABEL))
    is_two_sided = any(page.is_back for page in pages)
    return pdf.finish(DUPLEX[settings.backs] if is_two_sided else "Simplex")


def traced_outlines(pages: Sequence[Page], stamps: Mapping[str, Stamp]) -> dict[str, Contour]:
    cards = (slot.piece.card for page in pages for slot in page.slots if slot.deck.is_cut_out)
    keys = {card.key for card in cards if not card.is_back}
    return {key: traced_outline(stamps[key]) for key in keys}


def _clip(slot: Slot, bleed: float) -> Contour | None:
    if slot.is_tile:
        return rectangle(grown(slot.cut, bleed))
    return slot.outline(bleed) if slot.deck.outline in ("circle", "hexagon") else None


def _label_box(page: Page, settings: PrintSettings) -> Box | None:
    """At the foot of the page, if the cards and their marks leave room."""
    _, width, height = settings.paper
    side, foot = settings.margin
    area = inked_area(page.slots, settings.bleed)
    top = height - foot - _LABEL_HEIGHT
    if area.y + area.height + MARK_LENGTH + 0.5 * MM > top:
        return None
    return Box(side, top, (width / 2 if page.fold == "x" else width) - 2 * side, _LABEL_HEIGHT)
