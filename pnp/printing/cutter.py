"""Sheets with Silhouette's registration marks, and the files that cut them.

The marks are those that inkscape-silhouette draws: a 5 mm square at the top left, and an angle at
the top right and the bottom left. Their inset and thickness are the least that Silhouette Studio
takes, as silhouette-card-maker gives them.
"""

from collections.abc import Iterator, Mapping, Sequence

from pnp.drawing.colours import BLACK
from pnp.drawing.geometry import bounds, moved, polyline, rectangle
from pnp.drawing.items import Box, Contour, Shape, Stroke
from pnp.errors import Problem, failure
from pnp.printing.cut_files import CutLines, dxf_file, svg_file
from pnp.printing.imposition import Page, impose
from pnp.printing.instructions import add_instructions, assembly_steps, printing_steps
from pnp.printing.job import Job, Made
from pnp.printing.lettering import LABEL, Lettering
from pnp.printing.sheets import add_page, duplex_of, traced_outlines
from pnp.render.pdf import Pdf
from pnp.source.settings.printing import PrintSettings
from pnp.units import INCH, MM

_INSET = 10 * MM
_SQUARE = 5 * MM
_THICKNESS = 0.5 * MM
_CLEARANCE = 2 * MM  # of bare paper, between a mark and any card
_USUAL_BLEED = 1 * MM
_UNTRIED = "no machine has cut these files yet, so try one sheet of plain paper first"


def make_cutter_files(job: Job) -> Made:
    project = job.project
    settings, pages = _arranged(job)
    traced = traced_outlines(pages, job.cut_outs)
    lines = [_cut_lines(page, traced) for page in pages if not page.is_back]
    names = {each: f"cut-{number}" for number, each in enumerate(dict.fromkeys(lines), 1)}

    pdf = Pdf(f"{project.title}: sheets for a cutter", project.designer, encoder=job.encode)
    lettering = Lettering(project)
    if settings.instructions:
        steps = list(_steps(pages, settings))
        lists = {"Cut files": _uses(lines, names), "Throw these away": job.discards}
        add_instructions(pdf, project, pages, job.settings, lettering, steps, lists, job.credits)
    bookmarked: set[str] = set()
    upcoming = iter(lines)
    _, width, height = settings.paper
    for page in pages:
        add_page(pdf, page, job.stamps, settings, bookmarked)
        if not page.is_back:
            pdf.draw(_registration_marks(settings))
            box = Box(4 * _INSET, height - _INSET + 1.5 * MM, width - 5 * _INSET, 3 * MM)
            pdf.draw(lettering.set(f"{page.label} · {names[next(upcoming)]}", box, LABEL))

    files = {"sheets.pdf": pdf.finish(duplex_of(pages, settings))}
    for each, name in names.items():
        files[f"{name}.svg"] = svg_file(each, settings.paper)
        files[f"{name}.dxf"] = dxf_file(each, settings.paper)
    return Made(files, [*job.problems(), Problem(_UNTRIED, severity="note")])


def _arranged(job: Job) -> tuple[PrintSettings, list[Page]]:
    """The pieces keep clear of the marks at the sides or at the ends, whichever saves paper."""
    given = job.settings
    if given.backs == "gutterfold":
        raise failure("a cutter cannot cut a folded sheet; use --backs long-edge or --backs none")
    bleed = given.bleed if "bleed" in given.model_fields_set else _USUAL_BLEED
    clear = _INSET + given.mark_length + _CLEARANCE
    choices = []
    for least in ((clear, _INSET), (_INSET, clear)):
        margin = tuple(map(max, least, given.margin))
        changes = {"margin": margin, "bleed": bleed, "outer_bleed": 0.0, "marks": False}
        settings = given.model_copy(update=changes)
        choices.append((settings, impose(job.project, job.copies, settings)))
    return min(choices, key=lambda choice: (len(choice[1]), -len(choice[1][0].slots)))


def _registration_marks(settings: PrintSettings) -> Iterator[Shape]:
    _, width, height = settings.paper
    right, bottom, length = width - _INSET, height - _INSET, settings.mark_length
    yield Shape(rectangle(Box(_INSET, _INSET, _SQUARE, _SQUARE)), BLACK)
    for corners in (
        ((right - length, _INSET), (right, _INSET), (right, _INSET + length)),
        ((_INSET, bottom - length), (_INSET, bottom), (_INSET + length, bottom)),
    ):
        yield Shape(polyline(corners), stroke=Stroke(BLACK, _THICKNESS))


def _cut_lines(page: Page, traced: Mapping[str, Contour]) -> CutLines:
    cuts: list[Contour] = []
    folds: list[Contour] = []
    for slot in page.slots:
        _, card, net = slot.piece
        if slot.is_tile:
            cuts.append(rectangle(slot.cut))
        elif net:
            cuts.append(moved(net.outline, slot.matrix))
            folds += (moved(polyline(fold), slot.matrix) for fold in net.folds)
        elif card.key in traced:
            cuts.append(moved(traced[card.key], slot.matrix))
        else:
            cuts.append(slot.outline(0))
    return CutLines(tuple(cuts), tuple(folds))


def _steps(pages: Sequence[Page], settings: PrintSettings) -> Iterator[str]:
    def both_units(length: float) -> str:
        return f"{round(length / MM, 1):g} mm ({length / INCH:.3f} in)"

    yield from printing_steps(pages, settings)
    yield (
        f"In Silhouette Studio, choose **{settings.paper.name}** and turn on **Type 1 registration "
        f"marks**: {both_units(settings.mark_length)} long, {both_units(_THICKNESS)} thick, and "
        f"inset by {both_units(_INSET)} on every side."
    )
    slots = [slot for page in pages for slot in page.slots]
    folds = " Cut the red lines, and only score the blue." * any(slot.piece.net for slot in slots)
    yield (
        "Open the **cut file** that is named at the foot of the sheet, as DXF or SVG. Select all "
        f"its lines, and give them the size and place that are listed below.{folds}"
    )
    yield f"Put the sheet on the mat with its marks up, and **cut**. N{_UNTRIED[1:]}."
    yield from assembly_steps(slots)


def _uses(lines: Sequence[CutLines], names: Mapping[CutLines, str]) -> list[str]:
    """A program may move or scale a file as it opens it, so each one's true place is given."""
    uses = []
    for each, name in names.items():
        count = lines.count(each)
        x, y, width, height = (side / MM for side in bounds(sum(each.cuts, ())))
        uses.append(
            f"{name}, for {count} sheet{'s' * (count > 1)}: {width:.2f} × {height:.2f} mm, "
            f"{x:.2f} from the left and {y:.2f} from the top"
        )
    return uses
