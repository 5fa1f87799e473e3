"""The rulebook with two pages on each side of the paper, in the order to fold and staple."""

from collections.abc import Iterator
from dataclasses import replace

from pnp.drawing.geometry import about, rectangle, translation
from pnp.drawing.items import Box, Drawing, Group
from pnp.errors import Place, Problem, failure
from pnp.printing.job import Job, Made
from pnp.printing.low_ink import encode_in_grey, low_ink
from pnp.printing.sheets import DUPLEX
from pnp.render.artwork import encode_for_print
from pnp.render.pdf import Pdf
from pnp.source.settings.printing import PrintSettings


def booklet_edge(settings: PrintSettings) -> str:
    """Printers flip a booklet on the short edge, unless the long one is asked for."""
    is_asked = "backs" in settings.model_fields_set and settings.backs == "long-edge"
    return "long-edge" if is_asked else "short-edge"


def spreads(count: int) -> Iterator[tuple[int, int]]:
    """The left and right page on each side of each sheet, counted from 0. Those from `count` on
    are blank."""
    last = count + -count % 4 - 1
    for at in range(0, last // 2, 2):
        yield last - at, at
        yield at + 1, last - at - 1


def make_booklet(job: Job) -> Made:
    from pnp.rulebook.rulebook import set_rulebook

    project, settings = job.project, job.settings
    if not project.rulebook:
        fix = "write one in Markdown, and name it in the project file like `rulebook: rules.md`"
        raise failure(f"this game has no rulebook; {fix}", Place(project.document.file))
    height, width = sorted(settings.paper[1:])
    page = Box(0, 0, width / 2, height)
    # As in a build, it credits the art of every card, whether it shows the card or not.
    cards = job.faces.drawings([card.key for _, card in project.faces()])
    credits = tuple(dict.fromkeys(credit for each in cards.values() for credit in each.credits))
    faces = replace(job, settings=settings.model_copy(update={"low_ink_backs": False}))
    book = set_rulebook(project, lambda key: faces.drawings_of([key])[key], credits, page)
    pages = [Drawing(page.width, page.height, each.items) for each in book.pages]
    if settings.low_ink:
        pages = [low_ink(each, art=1.0) for each in pages]

    edge = booklet_edge(settings)
    encoder = encode_in_grey if settings.low_ink else encode_for_print
    pdf = Pdf(f"{book.title}: booklet", project.designer, encoder=encoder)
    sides = list(spreads(len(pages)))
    for index, spread in enumerate(sides):
        pdf.new_page(width, height)
        halves = tuple(
            Group(pages[at].items, translation(half * page.width, 0), rectangle(page))
            for half, at in enumerate(spread)
            if at < len(pages)
        )
        is_upside_down = index % 2 == 1 and edge == "long-edge"
        pdf.draw([Group(halves, about((width / 2, height / 2), 180 * is_upside_down))])
    sheets = f"the {len(sides) // 2} sheets" if len(sides) > 2 else "the sheet"
    how = (
        f"print {sheets} on both sides at actual size, flipped on the {edge.replace('-', ' ')}; "
        "then fold down the middle with the title outside, and staple on the fold"
    )
    return Made(pdf.finish(DUPLEX[edge]), [*book.problems, Problem(how, severity="note")])
