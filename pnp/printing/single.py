"""PDFs of one card a page: for a print shop, and as a proof."""

from dataclasses import replace

from pnp.drawing.geometry import moved, outline_contour, rectangle, translation
from pnp.drawing.items import Box, Colour, Shape, Stroke
from pnp.printing.inspection import safe_area
from pnp.printing.job import Job, Made
from pnp.printing.lettering import PLAIN, SMALL, Lettering
from pnp.printing.selection import other_side
from pnp.render.pdf import Pdf
from pnp.units import INCH, MM

USUAL_BLEED = INCH / 8

_CUT = Stroke(Colour(0.9, 0.0, 0.3), 0.6)
_SAFE = Stroke(Colour(0.0, 0.6, 0.9), 0.5, dash=(3, 2))
_VEIL = Colour(1, 1, 1, 0.5)
_WARNING = replace(SMALL, size=9.5, colour=Colour(0.7, 0.1, 0.1))
_PROOF_MARGIN = 8 * MM
_NOTES_WIDTH = 75 * MM


def make_single(job: Job) -> Made:
    """Every copy, each followed by its back. If any card has a back, all get that page."""
    project, settings, copies = job.project, job.settings, job.copies
    bleed = settings.bleed if "bleed" in settings.model_fields_set else USUAL_BLEED
    pdf = Pdf(project.title, project.designer, encoder=job.encode)
    chosen = [(deck, card) for deck in project.decks for card in deck.cards if card.key in copies]
    is_two_sided = settings.backs != "none" and any(other_side(*each) for each in chosen)
    bookmarked = None
    for deck, card in chosen:
        page = Box(0, 0, deck.width + 2 * bleed, deck.height + 2 * bleed)
        trim = Box(bleed, bleed, deck.width, deck.height)
        for side in ([card, other_side(deck, card)] if is_two_sided else [card]) * copies[card.key]:
            pdf.new_page(page.width, page.height, trim=trim, bleed=page)
            if bookmarked is not deck:
                bookmarked = deck
                pdf.bookmark(deck.name)
            if side:
                pdf.place(job.stamps[side.key], bleed, bleed, bleed=bleed)
    return Made(pdf.finish(), job.problems(inspected=True))


def make_proof(job: Job) -> Made:
    """Each face once with its cut and safe lines, and its warnings beside it."""
    project, drawings, warnings = job.project, job.drawings, job.warnings(inspected=True)
    pdf = Pdf(f"{project.title}: proof", project.designer, encoder=job.encode)
    lettering = Lettering(project)
    corner = _PROOF_MARGIN + USUAL_BLEED
    bookmarked = None
    for deck, card in project.faces():
        if card.key not in drawings:
            continue
        left = deck.width + 2 * corner
        notes = [
            (card.name or card.id, replace(PLAIN, weight=700)),
            (f"{card.key}\nSolid red line: the cut. Dashed blue line: the safe area.", SMALL),
            *((problem.message, _WARNING) for problem in warnings[card.key]),
        ]
        y, words = corner, []
        for text, style in notes:
            items, height = lettering.block(text, left, y, _NOTES_WIDTH, style)
            words.append(items)
            y += height + 2 * MM
        pdf.new_page(left + _NOTES_WIDTH + _PROOF_MARGIN, max(deck.height + corner, y) + corner)
        if bookmarked is not deck:
            bookmarked = deck
            pdf.bookmark(deck.name)
        if warnings[card.key]:
            pdf.bookmark(f"Look at {card.name or card.id}", level=1)
        pdf.place(job.stamps[card.key], corner, corner, bleed=USUAL_BLEED)
        cut = outline_contour(deck.outline, Box(corner, corner, deck.width, deck.height))
        safe_outline = "rectangle" if deck.outline == "rounded" else deck.outline
        safe = outline_contour(safe_outline, safe_area(drawings[card.key]))
        around = rectangle(Box(0, 0, left, deck.height + 2 * corner))
        pdf.draw(
            [
                Shape(around + cut, _VEIL, even_odd=True),
                Shape(cut, stroke=_CUT),
                Shape(moved(safe, translation(corner, corner)), stroke=_SAFE),
                *(item for items in words for item in items),
            ]
        )
    return Made(pdf.finish(), [problem for each in warnings.values() for problem in each])
