"""Standees, dice and cut tokens on paper, and every kind on a browser tabletop's sheets."""

import csv
import math
import re

import pypdfium2 as pdfium
import pytest
from PIL import Image
from pytest import approx

from pnp.drawing.geometry import bounds, ellipse, rectangle
from pnp.drawing.items import Box, Colour, Drawing, Shape
from pnp.printing.tracing import traced_outline
from pnp.render.stamp import compile_drawing
from pnp.units import MM
from tests.printing.measuring import page_text
from tests.printing.pieces import write_pieces
from tests.projects import write_project


@pytest.fixture
def printed(tmp_path, run_pnp):
    def run(decks, *flags, more=""):
        folder = write_pieces(tmp_path / "game", *decks, more=more)
        assert run_pnp("print", folder, "-o", tmp_path / "out", *flags).exit_code == 0
        return next(each for each in (tmp_path / "out/print").iterdir() if each.name[0] != ".")

    return run


def outlines(pdf):
    """The sizes in mm of the closed lines that are longest."""
    page = pdfium.PdfDocument(pdf)[1]
    boxes = (each.get_bounds() for each in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_PATH], 1))
    sizes = [sorted(((right - left) / MM, (top - low) / MM)) for left, low, right, top in boxes]
    return [size for size in sizes if math.prod(size) > 0.99 * max(map(math.prod, sizes))]


@pytest.mark.parametrize("backs", ["long-edge", "none", "gutterfold"])
def test_a_standee_is_one_strip_with_both_sides_and_two_flaps(printed, backs):
    pdf = printed(["heroes", "giants"], "--backs", backs)
    first, sheet = page_text(pdf)
    assert "into a tent" in first and "one side" in first
    assert [sheet.count(name) for name in ("Ann", "Bob", "Gog")] == [4, 2, 1]
    assert outlines(pdf) == [approx([25, 108], abs=0.25)] * 4


def test_each_die_is_a_net_even_if_one_face_is_chosen(printed):
    pdf = printed(["weather"], "--card", "storm")
    first, sheet = page_text(pdf)
    assert "2 dice of 20 × 20 mm" in first
    assert (sheet.count("Calm"), sheet.count("Storm")) == (8, 4)
    assert outlines(pdf) == [approx([72, 86], abs=0.35)] * 2


def test_stickers_cover_every_side_of_every_die(printed):
    first, sheet = page_text(printed(["weather", "four"], "--dice", "stickers"))
    assert "on a blank one" in first and "flaps" not in first
    assert [sheet.count(name) for name in ("Calm", "Storm", "Hit", "Miss")] == [8, 4, 2, 6]


def traced(*contours):
    shapes = tuple(Shape(contour, Colour(0, 0, 0)) for contour in contours)
    outline = traced_outline(compile_drawing(Drawing(30 * MM, 30 * MM, shapes)))
    return outline, [side / MM for side in bounds(outline)]


def test_a_cut_line_keeps_half_a_millimetre_from_the_picture():
    outline, _ = traced(ellipse(Box(5 * MM, 5 * MM, 20 * MM, 20 * MM)))
    radii = [math.dist(segment[1:], (15 * MM, 15 * MM)) / MM for segment in outline[:-1]]
    assert len(radii) > 16 and radii == approx([10.55] * len(radii), abs=0.2)


def test_one_line_goes_round_all_the_parts_and_stays_on_the_token():
    outline, box = traced(rectangle(Box(-9, -9, 30, 30)), rectangle(Box(60, 60, 40, 40)))
    assert [segment[0] for segment in outline].count("M") == 1
    assert box == approx([0, 0, 30, 30], abs=0.01)


def test_low_ink_keeps_a_tokens_shape_though_it_drops_the_art(tmp_path, run_pnp):
    more = "  own: {kind: tokens, outline: picture, layout: own, cards: [{name: A}]}\n"
    game = write_pieces(tmp_path / "game", "coins", more=more)
    (game / "layouts").mkdir()
    (game / "layouts/own.yaml").write_text("draw: [{art: star.png}, {text: A, inset: 12}]", "utf-8")
    for ink in ("--full-ink", "--low-ink"):
        run_pnp("print", game, "-o", tmp_path, "--deck", "own", ink)
    full, low = map(outlines, tmp_path.glob("print/*.pdf"))
    assert full == low and min(full[0]) > 27


def test_screentop_sheets_divide_exactly_into_the_cards_that_the_note_names(tmp_path, run_pnp):
    colours = {f"Card {n}": (5 * n, 255 - 5 * n, 90) for n in range(43)}
    rows = [{"name": name, "ink": "#" + bytes(rgb).hex()} for name, rgb in colours.items()]
    project = write_project(tmp_path / "game", rows)
    (project / "layouts/face.yaml").write_text(
        'background: "{{ ink }}"\ndraw: []\n', encoding="utf-8"
    )
    run_pnp("print", project, "-o", tmp_path, "--format", "screentop")
    (folder,) = (tmp_path / "print").glob("*-screentop")
    note = (folder / "grid.txt").read_text(encoding="utf-8")
    found = re.findall(r"(\S+)\n  columns: (\d+)\n  rows: (\d+)", note)
    grids = {file: (int(columns), int(rows)) for file, columns, rows in found}
    assert list(grids.values()) == [(8, 5), (3, 1), (1, 1)]
    images = {file: Image.open(folder / file).convert("RGB") for file in grids}
    assert [image.size for image in images.values()] == [(4000, 3500), (1500, 700), (500, 700)]
    with (folder / "cards.csv").open(encoding="utf-8-sig") as file:
        listed = list(csv.DictReader(file))
    assert len(listed) == 43
    for row in listed:
        y, x = divmod(int(row["front cell"]) - 1, grids[row["front sheet"]][0])
        cell = images[row["front sheet"]].crop((500 * x, 700 * y, 500 * x + 500, 700 * y + 700))
        assert cell.getcolors() == [(500 * 700, colours[row["name"]])]
        assert (row["back sheet"], row["back cell"]) == (list(grids)[-1], "1")


def test_shaped_pieces_are_clear_round_their_edges_on_a_screentop_sheet(printed):
    folder = printed(["stars", "coins", "heroes"], "--format", "screentop")
    for name in ("stars", "coins"):
        with Image.open(folder / f"{name}-faces-1.png") as sheet:
            assert [sheet.getpixel(at)[3] for at in ((9, 9), (128, 128))] == [0, 255]
    listed = (folder / "cards.csv").read_text(encoding="utf-8-sig")
    assert "Heroes,Bob,1,heroes-faces-1.png,2,heroes-faces-1.png,2" in listed
