"""The ruler and the flow of text on the page of instructions."""

import pypdfium2 as pdfium
import pytest

from pnp.printing.flow import Flow
from pnp.printing.lettering import Lettering
from pnp.source.formats.documents import Document
from pnp.source.model import Project
from pnp.units import MM
from tests.projects import numbered, write_project


def test_the_rulers_ticks_are_a_millimetre_and_an_eighth_of_an_inch_apart(tmp_path, run_pnp):
    run_pnp("print", write_project(tmp_path, numbered(1)), "-o", tmp_path / "out")
    pdf = pdfium.PdfDocument(next((tmp_path / "out/print").glob("*.pdf")).read_bytes())
    page = pdf[0]
    paths = page.get_objects([pdfium.raw.FPDF_PAGEOBJ_PATH])
    boxes = [[edge / MM for edge in path.get_bounds()] for path in paths]
    ticks = [(x0 + x1) / 2 for x0, y0, x1, y1 in boxes if x1 - x0 < 0.5 and 1.4 < y1 - y0 < 4]
    along = [x - ticks[0] for x in ticks[:134]]
    expected = [*range(101), *(step * 25.4 / 8 for step in range(33))]
    assert along == pytest.approx(expected, abs=0.02)


def test_text_that_does_not_fit_goes_on_a_new_page(tmp_path):
    project = Project("demo", "Demo", tmp_path, Document(tmp_path / "pnp.yaml", {}), ())
    flow = Flow(project.print, Lettering(project))
    flow.title("An empty page is never left")
    flow.y = flow.area.y + flow.area.height - 10 * MM
    flow.make_room(9 * MM)
    assert len(flow.pages) == 1
    flow.make_room(11 * MM)
    assert len(flow.pages) == 2
