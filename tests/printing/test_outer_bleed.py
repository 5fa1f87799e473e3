"""Bleed round the block of cards, and crop marks where the margin has no room."""

import pypdfium2 as pdfium
import pytest
from PIL import ImageStat
from pytest import approx

from pnp.render.pixels import render_view
from pnp.source.sizes import parse_size
from pnp.units import MM
from tests.printing.measuring import (
    BLEED_COLOUR,
    Ruler,
    back_colour,
    coloured_pdf,
    front_colour,
    page_text,
)
from tests.projects import numbered, write_picture, write_rows

POKER = parse_size("poker")


def in_tenths(page):
    """A pixel for each tenth of a millimetre."""
    size = tuple(round(10 * side / MM) for side in page.get_size())
    return render_view(page, (10 / MM, 0, 0, 10 / MM, 0, 0), size)


def margins(page):
    image = in_tenths(page)
    left, top, right, bottom = image.convert("L").point(lambda level: level < 250).getbbox()
    return approx(
        [left / 10, top / 10, (image.width - right) / 10, (image.height - bottom) / 10], abs=0.11
    )


@pytest.mark.parametrize(("paper", "wanted"), [("a4", [6.75, 12.15] * 2), ("letter", [9.7, 5] * 2)])
def test_nine_cards_fit_with_the_bleed_that_the_paper_allows(paper, wanted, tmp_path):
    document = coloured_pdf(
        tmp_path, 9, POKER, paper=paper, outer_bleed="3", margin="5", marks=False
    )
    assert len(document) == 2
    for page, colour in zip(document, (front_colour, back_colour), strict=True):
        ruler = Ruler(page)
        for card in (ruler.find(colour(number)) for number in (0, 4, 8)):
            assert (card.right - card.left, card.bottom - card.top) == approx((63.5, 88.9), abs=0.1)
        for label in list(page.get_objects([pdfium.raw.FPDF_PAGEOBJ_TEXT], 1)):
            pdfium.raw.FPDFPageObj_SetIsActive(label, False)
        assert wanted == margins(page)


@pytest.mark.parametrize("backs", ["long-edge", "short-edge"])
def test_only_the_backs_bleed_and_a_part_row_covers_no_neighbour(backs, tmp_path):
    flags = {"outer_bleed": "3", "outer_bleed_on": "backs", "backs": backs, "marks": False}
    front, back = coloured_pdf(tmp_path, 4, POKER, **flags)
    plain, _ = coloured_pdf(tmp_path, 4, POKER, marks=False)
    assert margins(plain).expected == margins(front)
    counts = {colour: count / 100 for count, colour in in_tenths(back).getcolors(9999)}
    assert [counts[back_colour(n)] for n in range(4)] == approx(
        [63.5 * 88.9 - 12.7**2] * 4, rel=0.006
    )
    assert counts[BLEED_COLOUR] == approx(3 * 2 * (190.5 + 177.8) + 4 * 9, rel=0.05)


def test_less_bleed_than_was_asked_for_is_said(project, run):
    write_rows(project / "cards.csv", numbered(9))
    assert "cut down" not in run("--outer-bleed", "3").stderr
    result = run("--outer-bleed", "3", "--paper", "letter")
    said = "cut down from 3 mm to 1.35 mm at the top and bottom"
    assert said in result.stderr and said in page_text(result.file)[0]


@pytest.mark.parametrize("bleed", ["0", "3"])
def test_on_letter_every_cut_has_two_marks_that_a_printer_reaches(bleed, tmp_path):
    front, back = coloured_pdf(tmp_path, 9, POKER, paper="letter", outer_bleed=bleed)
    image = in_tenths(front).convert("L")
    for x in (127, 762, 1397, 2032):
        for top, bottom in ((0, 150), (image.height - 150, image.height)):
            column = image.crop((x - 1, top, x + 1, bottom))
            white = image.crop((x + 1, top, x + 2, bottom)).tobytes()
            dark = [y for y in range(150) if max(column.getpixel((at, y)) for at in (0, 1)) < 140]
            edged = [y if top == 0 else 149 - y for y in dark if white[y] > 200]
            assert (min(edged), max(edged)) == approx((50, 80), abs=2)
    for mark in back.get_objects([pdfium.raw.FPDF_PAGEOBJ_PATH], 1):
        left, low, right, high = (side / MM for side in mark.get_bounds())
        assert right < 12.7 or left > 203.2 or high < 6.35 or low > 273.05


def test_low_ink_backs_leave_the_fronts_and_their_art_in_colour(project, rows, run):
    write_picture(project / "red.png", "red")
    write_picture(project / "blue.png", "blue")
    write_rows(project / "cards.csv", [{**row, "art": "red.png"} for row in rows])
    (project / "layouts/back.yaml").write_text("background: navy\ndraw: [{art: blue.png}]", "utf-8")
    full, low = (pdfium.PdfDocument(run(*flags).file) for flags in ((), ("--low-ink-backs",)))
    assert full[2].render().to_pil().tobytes() == low[2].render().to_pil().tobytes()
    red, green, blue = ImageStat.Stat(low[3].render().to_pil()).mean
    assert abs(red - blue) < 0.01 and 240 < green < 254.9
