"""The PDF that is printed at home and cut."""

from collections.abc import Mapping, Sequence

from pnp.drawing.geometry import rectangle
from pnp.drawing.items import Box, Contour
from pnp.printing.grid import grown
from pnp.printing.imposition import Page, Slot, every_copy, impose
from pnp.printing.instructions import add_instructions
from pnp.printing.lettering import LABEL, Lettering
from pnp.printing.marks import MARK_LENGTH, crop_marks, cut_lines, fold_line, inked_area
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
        add_instructions(pdf, project, pages, copies, settings, lettering, discards, owed)
    bookmarked: set[str] = set()
    for page in pages:
        pdf.new_page(*settings.paper[1:])
        for slot in page.slots:
            if slot.deck.id not in bookmarked:
                bookmarked.add(slot.deck.id)
                pdf.bookmark(slot.deck.name)
            pdf.place(
                stamps[slot.card.key],
                *slot.whole[:2],
                turn=slot.turn,
                bleed=settings.bleed,
                clip=_clip(slot, settings.bleed),
            )
        pdf.draw(fold_line(page, settings))
        if page.slots and settings.marks:
            pdf.draw([*crop_marks(page, settings), *cut_lines(page)])
        if page.slots and (box := _label_box(page, settings)):
            pdf.draw(lettering.set(page.label, box, LABEL))
    is_two_sided = any(page.is_back for page in pages)
    return pdf.finish(DUPLEX[settings.backs] if is_two_sided else "Simplex")


def _clip(slot: Slot, bleed: float) -> Contour | None:
    if slot.cut != slot.whole:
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
