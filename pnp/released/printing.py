"""What `pnp.printing` had in pnp 0.1.0, on top of today's print jobs."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pnp.drawing.items import Box, Drawing, Shape
from pnp.errors import Problem
from pnp.parallel import no_progress
from pnp.printing import instructions, marks, services
from pnp.printing.faces import Faces
from pnp.printing.grid import box_round, grown
from pnp.printing.imposition import Page, Slot
from pnp.printing.job import Job
from pnp.printing.lettering import Lettering
from pnp.printing.products import Match, match
from pnp.printing.single import make_proof, make_single
from pnp.render.artwork import Encoder
from pnp.render.pdf import Pdf
from pnp.render.stamp import Stamp
from pnp.source.cards import Deck
from pnp.source.model import Project
from pnp.source.settings.printing import PrintSettings, Service


def single_pdf(
    project: Project,
    stamps: Mapping[str, Stamp],
    copies: Mapping[str, int],
    bleed: float,
    with_backs: bool,
    encoder: Encoder,
) -> bytes:
    settings = PrintSettings.model_construct(
        bleed=bleed, backs="long-edge" if with_backs else "none"
    )
    job = _job(project, settings, copies, stamps=stamps, encode=encoder, drawings={})
    pdf = make_single(job).content
    assert isinstance(pdf, bytes)
    return pdf


def proof_pdf(
    project: Project,
    drawings: Mapping[str, Drawing],
    stamps: Mapping[str, Stamp],
    warnings: Mapping[str, Sequence[Problem]],
    encoder: Encoder,
) -> bytes:
    given = {"drawings": drawings, "stamps": stamps, "warnings": lambda inspected: warnings}
    pdf = make_proof(_job(project, project.print, {}, encode=encoder, **given)).content
    assert isinstance(pdf, bytes)
    return pdf


def _job(project: Project, settings: PrintSettings, copies: Mapping[str, int], **given: Any) -> Job:
    """`given` are the members that the job would otherwise work out for itself."""
    job = Job(project, settings, copies, Faces(project, no_progress), no_progress)
    vars(job).update(given)
    return job


def upload_size(service: Service, width: float, height: float) -> tuple[int, int]:
    """In portrait, as services take cards."""
    short, long = sorted(_match(service, width, height).upload)
    return short, long


def service_image(job: tuple[Service, Stamp, bool]) -> bytes:
    service, stamp, is_back = job
    return services._image((_match(service, stamp.width, stamp.height), stamp, is_back))


def _match(service: Service, width: float, height: float) -> Match:
    return match(service, Deck("cards", "Cards", width, height, ()))


def quantities_csv(project: Project, copies: Mapping[str, int], with_backs: bool) -> bytes:
    """Today's file has one more column, for the service's product."""
    rows = [("deck", "name", "quantity", "front", "back")]
    for deck in project.decks:
        for card in deck.cards:
            if card.key in copies:
                back = deck.back_of(card) if with_backs else None
                files = f"{card.key}.png", f"{back.key}.png" if back else ""
                rows.append((deck.name, card.name, str(copies[card.key]), *files))
    return services.csv_file(rows)


def inked_area(slots: Sequence[Slot], bleed: float) -> Box:
    return grown(box_round([slot.cut for slot in slots]), bleed)


def cut_lines(page: Page) -> Iterator[Shape]:
    return marks.cut_lines(page, {})


def add_instructions(
    pdf: Pdf,
    project: Project,
    pages: Sequence[Page],
    copies: Mapping[str, int],
    settings: PrintSettings,
    lettering: Lettering,
    discards: Sequence[str] = (),
) -> None:
    """The copies are counted on `pages`."""
    steps, lists = list(instructions.cutting_steps(pages, settings)), {"Throw these away": discards}
    instructions.add_instructions(
        pdf, project, pages, settings, lettering, steps, lists, project.credits
    )
