"""The PDF that is printed at home and cut."""

from collections.abc import Mapping, Sequence

from pnp.drawing.geometry import rectangle
from pnp.drawing.items import Box, Contour, Group
from pnp.errors import Problem
from pnp.printing.bleeding import inked, shortfall
from pnp.printing.grid import box_round
from pnp.printing.imposition import Page, Slot, impose
from pnp.printing.instructions import add_instructions, cutting_steps
from pnp.printing.job import Job, Made
from pnp.printing.lettering import LABEL, Lettering
from pnp.printing.marks import MARK_LENGTH, crop_marks, cut_lines, fold_line, net_lines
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


def make_sheets(job: Job) -> Made:
    project, settings = job.project, job.settings
    pdf = sheets_pdf(
        project,
        job.stamps,
        job.copies,
        settings,
        discards=job.discards,
        credits=job.credits,
        encoder=job.encode,
        cut_outs=job.cut_outs,
    )
    problems = job.problems()
    if settings.outer_bleed and (
        note := shortfall(impose(project, job.copies, settings), settings)
    ):
        problems.append(Problem(note, severity="note"))
    return Made(pdf, problems)


def standard_pdf(
    project: Project,
    paper: str,
    stamps: Mapping[str, Stamp],
    encoder: Encoder,
    credits: Sequence[str] | None = None,
) -> bytes:
    pdf, duplex = standard_pages(project, paper, stamps, encoder, credits)
    return pdf.finish(duplex)


def standard_pages(
    project: Project,
    paper: str,
    stamps: Mapping[str, Stamp],
    encoder: Encoder,
    credits: Sequence[str] | None = None,
) -> tuple[Pdf, Duplex]:
    """A build's own PDF, unfinished: every copy, in full colour, arranged as the project says."""
    settings = project.print.model_copy(update={"paper": PAPERS[paper]})
    return _pages(project, stamps, every_copy(project), settings, (), credits, encoder, None)


def sheets_pdf(
    project: Project,
    stamps: Mapping[str, Stamp],
    copies: Mapping[str, int],
    settings: PrintSettings,
    *,
    discards: Sequence[str] = (),
    credits: Sequence[str] | None = None,
    encoder: Encoder = encode_for_print,
    cut_outs: Mapping[str, Stamp] | None = None,
) -> bytes:
    """`credits` are all that are owed, the art's included; by default, the project's own.
    `cut_outs` give tokens their shapes, in place of their stamps."""
    pdf, duplex = _pages(project, stamps, copies, settings, discards, credits, encoder, cut_outs)
    return pdf.finish(duplex)


def _pages(
    project: Project,
    stamps: Mapping[str, Stamp],
    copies: Mapping[str, int],
    settings: PrintSettings,
    discards: Sequence[str],
    credits: Sequence[str] | None,
    encoder: Encoder,
    cut_outs: Mapping[str, Stamp] | None,
) -> tuple[Pdf, Duplex]:
    pages = impose(project, copies, settings)
    pdf = Pdf(f"{project.title}: print and play", project.designer, encoder=encoder)
    lettering = Lettering(project)
    if settings.instructions:
        owed = project.credits if credits is None else credits
        steps, lists = list(cutting_steps(pages, settings)), {"Throw these away": discards}
        add_instructions(pdf, project, pages, settings, lettering, steps, lists, owed)
    traced = traced_outlines(pages, cut_outs or stamps) if settings.marks else {}
    bookmarked: set[str] = set()
    for page in pages:
        add_page(pdf, page, stamps, settings, bookmarked)
        pdf.draw(fold_line(page, settings))
        if page.slots and settings.marks:
            pdf.draw([*crop_marks(page, settings), *cut_lines(page, traced)])
        if page.slots and (box := _label_box(page, settings)):
            pdf.draw(lettering.set(page.label, box, LABEL))
    return pdf, duplex_of(pages, settings)


def duplex_of(pages: Sequence[Page], settings: PrintSettings) -> Duplex:
    return DUPLEX[settings.backs] if any(page.is_back for page in pages) else "Simplex"


def add_page(
    pdf: Pdf, page: Page, stamps: Mapping[str, Stamp], settings: PrintSettings, bookmarked: set[str]
) -> None:
    """Its pieces. `bookmarked` gains the ids of the decks that start on it."""
    pdf.new_page(*settings.paper[1:])
    for slot in page.slots:
        if slot.deck.id not in bookmarked:
            bookmarked.add(slot.deck.id)
            pdf.bookmark(slot.deck.name)
        for card, box, turn in slot.panels():
            clip = rectangle(box) if slot.piece.net else _clip(slot, page, settings)
            pdf.place(stamps[card.key], *box[:2], turn=turn, bleed=settings.reach, clip=clip)
        if slot.piece.net:
            pdf.draw([Group(tuple(net_lines(slot.piece.net)), slot.matrix)])


def traced_outlines(pages: Sequence[Page], stamps: Mapping[str, Stamp]) -> dict[str, Contour]:
    cards = (slot.piece.card for page in pages for slot in page.slots if slot.deck.is_cut_out)
    keys = {card.key for card in cards if not card.is_back}
    return {key: traced_outline(stamps[key]) for key in keys}


def _clip(slot: Slot, page: Page, settings: PrintSettings) -> Contour | None:
    if slot.deck.outline in ("circle", "hexagon") and not slot.is_tile:
        return slot.outline(settings.bleed)
    return rectangle(inked(slot, page, settings)) if slot.is_tile or settings.outer_bleed else None


def _label_box(page: Page, settings: PrintSettings) -> Box | None:
    """At the foot of the page, if the cards and their marks leave room."""
    _, width, height = settings.paper
    side, foot = settings.margin
    area = box_round([inked(slot, page, settings) for slot in page.slots])
    top = height - foot - _LABEL_HEIGHT
    if area.y + area.height + MARK_LENGTH + 0.5 * MM > top:
        return None
    return Box(side, top, (width / 2 if page.fold == "x" else width) - 2 * side, _LABEL_HEIGHT)
