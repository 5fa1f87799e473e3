"""A cutter's marks, and its cut files laid over the sheets."""

import re
from xml.etree import ElementTree

import pypdfium2 as pdfium
import pytest
from pytest import approx

from pnp.render.pixels import render_view
from pnp.units import MM
from tests.printing.measuring import page_text
from tests.printing.pieces import write_pieces
from tests.projects import numbered, write_rows


def box_of(numbers):
    xs, ys = numbers[::2], numbers[1::2]
    return min(xs), min(ys), max(xs), max(ys)


def svg_boxes(file, layer="cut"):
    paths = ElementTree.parse(file).findall(f"{{*}}g[@id='{layer}']/{{*}}path")
    return [box_of([float(n) for n in re.findall(r"[\d.]+", path.get("d"))]) for path in paths]


def dxf_boxes(file, page_height):
    words = file.read_text("ascii").split()
    shapes, kind = [], ""
    for code, value in zip(words[::2], words[1::2], strict=True):
        kind = value if code == "0" else kind
        if (code, value) == ("0", "POLYLINE"):
            shapes.append([])
        elif kind == "VERTEX" and code in ("10", "20"):
            shapes[-1].append(float(value) if code == "10" else page_height - float(value))
    return [box_of(shape) for shape in shapes]


def ink(image, *window):
    """The box round the dark pixels in a window, all in mm."""
    part = image.crop([round(10 * side) for side in window]).convert("L")
    found = part.point(lambda level: level < 128).getbbox()
    return [side / 10 + window[at % 2] for at, side in enumerate(found)]


@pytest.mark.parametrize(
    ("flags", "count", "length"),
    [([], 6, 20), (["--paper", "letter"], 6, 20), (["--mark-length", "5", "--bleed", ".5"], 8, 5)],
)
def test_the_cuts_lie_on_the_cards_and_the_marks_are_clear(flags, count, length, project, run):
    write_rows(project / "cards.csv", numbered(2 * count + 1))
    face = "background: yellow\ndraw: [{shape: rectangle, inset: 0.3, fill: black}]"
    (project / "layouts/face.yaml").write_text(face, encoding="utf-8")
    folder = run("--format", "cutter", *flags).file
    texts = page_text(folder / "sheets.pdf")
    assert "No machine has cut" in texts[0]
    assert [text[-5:] for text in texts[2::2]] == ["cut-1", "cut-1", "cut-2"]
    page = pdfium.PdfDocument(folder / "sheets.pdf")[2]
    width, height = (side / MM for side in page.get_size())
    image = render_view(
        page, (10 / MM, 0, 0, 10 / MM, 0, 0), (round(10 * width), round(10 * height))
    )

    cuts = svg_boxes(folder / "cut-1.svg")
    assert (len(cuts), len(svg_boxes(folder / "cut-2.svg"))) == (count, 1)
    assert dxf_boxes(folder / "cut-1.dxf", height) == [approx(cut, abs=0.002) for cut in cuts]
    for left, top, right, bottom in cuts:
        assert sorted((right - left, bottom - top)) == approx([63.5, 88.9], abs=0.002)
        seen = ink(image, left - 0.5, top - 0.5, right + 0.5, bottom + 0.5)
        assert seen == approx([left + 0.3, top + 0.3, right - 0.3, bottom - 0.3], abs=0.16)

    clear, right, bottom = 11.9 + length, width - 10, height - 10
    assert ink(image, 0, 0, clear, clear) == approx([10, 10, 15, 15], abs=0.11)
    top_right = [right - length, 9.75, right + 0.25, 10 + length]
    assert ink(image, width - clear, 0, width, clear) == approx(top_right, abs=0.16)
    bottom_left = [9.75, bottom - length, 10 + length, bottom + 0.25]
    assert ink(image, 0, height - clear, clear, height) == approx(bottom_left, abs=0.16)


def test_nets_and_shapes_are_cut_along_their_own_lines(tmp_path, run_pnp):
    game = write_pieces(tmp_path / "game", "giants", "stars")
    run_pnp("print", game, "-o", tmp_path, "--format", "cutter")
    (file,) = tmp_path.glob("print/*/*.svg")
    sizes = [sorted((right - left, low - top)) for left, top, right, low in svg_boxes(file)]
    assert sizes == [approx([25, 108], abs=0.01), *[approx([26, 27.3], abs=0.6)] * 2]
    assert len(svg_boxes(file, "fold")) == 3


def test_a_folded_sheet_is_refused(run):
    assert "--backs long-edge" in run("--format", "cutter", "--backs", "gutterfold").stderr
