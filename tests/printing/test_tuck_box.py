"""Boxes, measured between their folds on the page."""

from itertools import pairwise

import pypdfium2 as pdfium
import pytest
from pytest import approx

from pnp.units import MM
from tests.printing.measuring import page_text
from tests.projects import write_project, write_rows


def walls(page):
    """The distances between the long folds, and the length of those folds, in mm."""
    boxes = (each.get_bounds() for each in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_PATH]))
    lines = {
        (round((box[axis] + box[axis + 2]) / 2 / MM, 2), (box[3 - axis] - box[1 - axis]) / MM)
        for box in boxes
        for axis in (0, 1)
        if box[axis + 2] - box[axis] < 1 and box[3 - axis] - box[1 - axis] > 85 * MM
    }
    places = sorted({place for place, _ in lines})
    return sorted(b - a for a, b in pairwise(places)), max(length for _, length in lines)


@pytest.mark.parametrize(
    ("flags", "width", "height", "depth"),
    [
        ([], 65, 90.4, 50 * 0.32 + 1.5),
        (["--stock", "200gsm", "--backs", "gutterfold"], 65, 90.4, 50 * 0.46 + 1.5),
        (["--stock", "0.4", "--sleeves", "thick", "--paper", "letter"], 68, 93.4, 50 * 0.68 + 1.5),
    ],
)
def test_the_box_fits_the_stack(flags, width, height, depth, project, run):
    write_rows(project / "cards.csv", [{"name": "Ash", "qty": 49}, {"name": "Elm", "qty": 1}])
    file = run("--format", "tuck-box", *flags).file
    (page,) = pdfium.PdfDocument(file)
    assert walls(page) == (approx([depth, width, width], abs=0.05), approx(height, abs=0.3))
    assert all(w in page_text(file)[0] for w in ("Demo", "50 cards", "Ash", "Back of the deck"))
    image = page.render().to_pil()
    assert sorted(image.getcolors(99999))[-2][1][:3] == (0x38, 0x48, 0x60)  # the back's colour
    left, top, right, bottom = image.convert("L").point(lambda level: level < 250).getbbox()
    assert min(left, top, image.width - right, image.height - bottom) >= 5 * MM - 1


def test_a_deep_stack_is_shared_among_boxes(project, run):
    write_rows(project / "cards.csv", [{"name": "Ash", "qty": 201}])
    result = run("--format", "tuck-box")
    assert "go in 2 boxes" in result.stderr
    depths = [walls(page)[0][0] for page in pdfium.PdfDocument(result.file)]
    assert depths == approx([101 * 0.32 + 1.5] * 2, abs=0.05)


@pytest.mark.parametrize(
    ("deck", "flags", "said"),
    [
        ("size: 148x210mm", [], "use larger paper"),
        ("kind: tokens", [], "a tuck box holds cards"),
        ("size: poker", ["--stock", "300"], "write 300gsm"),
    ],
)
def test_what_no_box_can_hold_is_explained(deck, flags, said, project, rows, run):
    write_project(project, rows, f"{{cards: cards.csv, layout: face, {deck}}}")
    result = run("--format", "tuck-box", *flags)
    assert result.exit_code == 1 and said in result.stderr
