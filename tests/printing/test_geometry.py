"""Sizes and alignment, measured on rendered pages."""

from itertools import combinations

import pypdfium2 as pdfium
import pytest
from PIL import ImageChops
from pytest import approx

from pnp.printing.calibration import OFFSETS_MM, calibration_pdf
from pnp.printing.grid import best_grid
from pnp.render.pixels import render_view
from pnp.source.formats.documents import Document
from pnp.source.model import Project
from pnp.source.settings.printing import PrintSettings
from pnp.source.sizes import parse_size
from pnp.units import MM
from tests.printing.measuring import Ruler, back_colour, coloured_pdf, front_colour, mixed_pdf

POKER = parse_size("poker")
SIZES = ["poker", "bridge", "mini", "tarot", "square", "euro", "88.9x63.5mm", "50x77mm"]
OPPOSITE = {"left": "right", "right": "left", "top": "bottom", "bottom": "top"}


def settings_of(**flags):
    return PrintSettings.model_validate(flags)


def turned_over(found, ruler, axis):
    if axis == "x":
        return ruler.width - found.right, found.top, ruler.width - found.left, found.bottom
    return found.left, ruler.height - found.bottom, found.right, ruler.height - found.top


def assert_upright_behind(front, back, axis):
    """Through the paper, the back's top left corner is the front's top right."""
    across, down = back.spot
    through = (OPPOSITE[across], down) if axis == "x" else (across, OPPOSITE[down])
    clockwise = [("left", "top"), ("right", "top"), ("right", "bottom"), ("left", "bottom")]
    assert through == clockwise[(clockwise.index(front.spot) + 1) % 4]


def marks_and_ink(*documents):
    """Masks of the first page, from its versions with and without marks."""
    marked, plain = (render_view(d[0], (3, 0, 0, 3, 0, 0), (1840, 2530)) for d in documents)
    marks = ImageChops.difference(marked, plain).convert("L").point(lambda level: 255 * (level > 9))
    return marks, plain.convert("L").point(lambda level: 255 * (level < 250))


@pytest.mark.parametrize("backs", ["long-edge", "short-edge", "gutterfold"])
@pytest.mark.parametrize("size_name", SIZES)
@pytest.mark.parametrize("paper", ["a4", "letter", "a3", "330x240mm"])
def test_every_card_is_true_to_size_with_its_back_behind_it(paper, size_name, backs, tmp_path):
    size = parse_size(size_name)
    flags = {"paper": paper, "backs": backs}
    if SIZES.index(size_name) % 2:
        flags |= {"bleed": "3", "gutter": "1"}
    grid = best_grid(*size, settings_of(**flags), backs == "gutterfold")
    per_page = len(grid.cells)
    document = coloured_pdf(tmp_path, per_page + 2, size, **flags)  # the last page is part filled
    rulers = [Ruler(page) for page in document]
    is_portrait = rulers[0].height > rulers[0].width
    axis = grid.fold or ("x" if is_portrait == (backs == "long-edge") else "y")
    for number in range(per_page + 2):
        sheet = number // per_page
        pages = (sheet, sheet) if grid.fold else (2 * sheet, 2 * sheet + 1)
        front = rulers[pages[0]].find(front_colour(number))
        back = rulers[pages[1]].find(back_colour(number))
        sides = sorted((front.right - front.left, front.bottom - front.top))
        assert sides == approx(sorted(side / MM for side in size), abs=0.1)
        assert back[:4] == approx(turned_over(front, rulers[0], axis), abs=0.1)
        assert min(front.left, front.top, back.left, back.top) > 4.9
        assert_upright_behind(front, back, axis)


@pytest.mark.parametrize(
    ("size", "counts"),
    [
        ("poker", (9, 9, 8, 6)),
        ("bridge", (10, 9, 9, 8)),
        ("euro", (9, 8, 8, 8)),
        ("mini", (18, 18, 12, 12)),
        ("tarot", (4, 4, 4, 4)),
        ("70x70mm", (8, 6, 6, 6)),
    ],
)
def test_the_orientation_that_fits_most_is_chosen(size, counts):
    cases = [(paper, bleed) for bleed in ("0", "3") for paper in ("a4", "letter")]
    grids = [best_grid(*parse_size(size), settings_of(paper=p, bleed=b), False) for p, b in cases]
    assert tuple(len(grid.cells) for grid in grids) == counts


@pytest.mark.parametrize(
    ("size", "margin"), [("63.5x88.9mm", "12.7 6.35"), ("2.5x3.5in", "0.5in 1/4in")]
)
def test_an_exact_fit_loses_no_row(size, margin, tmp_path):
    flags = {"paper": "letter", "margin": margin, "backs": "none"}
    assert len(coloured_pdf(tmp_path, 9, parse_size(size), **flags)) == 1


@pytest.mark.parametrize(("count", "pages"), [(8, 1), (9, 1), (10, 2), (18, 2)])
def test_no_page_is_blank_or_lost(count, pages, tmp_path):
    rulers = [Ruler(page) for page in coloured_pdf(tmp_path, count, POKER, backs="none")]
    assert len(rulers) == pages
    for number in range(count):
        assert sum(bool(ruler.find(front_colour(number))) for ruler in rulers) == 1


def test_a_card_without_a_back_leaves_its_place_empty(tmp_path):
    backs = Ruler(coloured_pdf(tmp_path, 4, POKER, backless={1})[1])
    found = [backs.find(back_colour(number)) for number in range(4)]
    cells = [f and (round((f.top - 15.15) / 88.9), round((f.left - 9.75) / 63.5)) for f in found]
    assert cells == [(0, 2), None, (0, 0), (1, 2)]


def test_the_offset_moves_only_the_backs(tmp_path):
    document = coloured_pdf(tmp_path, 10, POKER, offset_x="1.5", offset_y="-1")
    rulers = [Ruler(page) for page in document]
    for number, page in ((0, 0), (9, 2)):
        assert rulers[page].find(front_colour(number))[:2] == approx((9.75, 15.15), abs=0.05)
        back = rulers[page + 1].find(back_colour(number))
        assert back[:2] == approx((210 - 9.75 - 63.5 + 1.5, 15.15 - 1), abs=0.05)


@pytest.mark.parametrize(
    "flags", [{}, {"bleed": "3"}, {"gutter": "1"}, {"backs": "gutterfold"}, {"outer_bleed": "2"}]
)
def test_crop_marks_line_up_with_cuts_and_cross_no_card(flags, tmp_path):
    documents = [coloured_pdf(tmp_path, 4, POKER, marks=each, **flags) for each in (True, False)]
    marks, inked = marks_and_ink(*documents)
    assert ImageChops.darker(marks, inked).getbbox() is None
    card = Ruler(documents[0][0]).find(front_colour(0))
    for x in (card.left, card.right):
        column = round(x * MM * 3)
        assert marks.crop((column - 1, 0, column + 1, round(card.top * MM * 3))).getbbox()


@pytest.mark.parametrize(
    "flags", [{}, {"backs": "short-edge", "bleed": "2"}, {"backs": "gutterfold"}]
)
def test_a_few_pieces_of_other_sizes_share_a_page(flags, tmp_path):
    groups = [(1, parse_size("mini")), (3, (20 * MM, 20 * MM)), (2, (14 * MM, 18 * MM))]
    is_folded = flags.get("backs") == "gutterfold"
    marked, plain = (mixed_pdf(tmp_path, groups, marks=each, **flags) for each in (True, False))
    assert len(marked) == (1 if is_folded else 2)
    fronts, backs = Ruler(marked[0]), Ruler(marked[len(marked) - 1])
    axis = "x" if not flags else "y"
    for number, size in enumerate(size for count, size in groups for _ in range(count)):
        front, back = fronts.find(front_colour(number)), backs.find(back_colour(number))
        sides = sorted((front.right - front.left, front.bottom - front.top))
        assert sides == approx([side / MM for side in size], abs=0.1)
        assert back[:4] == approx(turned_over(front, fronts, axis), abs=0.1)
        assert_upright_behind(front, back, axis)
    assert ImageChops.darker(*marks_and_ink(marked, plain)).getbbox() is None


def test_small_pieces_leave_their_marks_where_the_printer_reaches(tmp_path):
    first = Ruler(coloured_pdf(tmp_path, 12, (20 * MM, 20 * MM))[0]).find(front_colour(0))
    assert min(first.left, first.top) > 7


def test_a_board_is_tiled_without_loss_and_its_back_follows(tmp_path):
    document = coloured_pdf(tmp_path, 1, (500 * MM, 380 * MM), bleed="0")
    rulers = [Ruler(page) for page in document]
    tiles = [ruler.find(front_colour(0)) for ruler in rulers[::2]]
    assert len(tiles) == 4
    area = sum((tile.right - tile.left) * (tile.bottom - tile.top) for tile in tiles)
    assert area == approx(500 * 380, rel=0.001)
    for tile, behind in zip(tiles, rulers[1::2], strict=True):
        assert behind.find(back_colour(0))[:4] == approx(turned_over(tile, behind, "x"), abs=0.1)


@pytest.mark.parametrize("backs", ["long-edge", "short-edge"])
def test_the_calibration_lines_that_meet_name_the_offset(backs, tmp_path):
    project = Project("demo", "Demo", tmp_path, Document(tmp_path / "pnp.yaml", {}), ())
    document = pdfium.PdfDocument(calibration_pdf(project, settings_of(backs=backs)))

    def centres(page):
        boxes = [each.get_bounds() for each in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_PATH])]
        return [((x1 + x2) / 2 / MM, 297 - (y1 + y2) / 2 / MM) for x1, y1, x2, y2 in boxes]

    # A printer that puts the second side 2 mm too far right and 1.5 mm too high.
    printed = [(x + 2, y - 1.5) for x, y in centres(document[1])]
    through = [(210 - x, y) if backs == "long-edge" else (x, 297 - y) for x, y in printed]
    pairs = list(zip(centres(document[0]), through, strict=True))
    readings = [
        offset
        for axis in (0, 1)
        for offset, (front, back) in zip(OFFSETS_MM, pairs[axis::2], strict=True)
        if abs(front[axis] - back[axis]) < 0.1
    ]
    assert readings == [-2, 1.5]
    for axis in (0, 1):  # at the largest shift, no line meets the twin of another
        lines = [front for front, _ in pairs[axis::2]]
        for first, second in combinations(lines, 2):
            assert (
                abs(first[axis] - second[axis]) > 10 or abs(first[1 - axis] - second[1 - axis]) > 17
            )
