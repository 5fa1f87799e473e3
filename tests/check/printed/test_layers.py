"""What cards share is drawn once, and a card that differs from them in any way is still caught."""

import re
import zlib

import numpy
import pytest
from PIL import Image, ImageOps

from pnp.build import build
from pnp.check.printed import layers
from pnp.check.printed.card_image import BLOCK
from pnp.check.printed.pages import sheets_in
from pnp.check.printed.pieces import inverse
from pnp.drawing.geometry import multiply
from pnp.game import open_game
from pnp.render.pixels import render_view
from pnp.source.request import Request
from tests.check.printed.test_same_pieces import build_with, findings
from tests.projects import write_project

FACE = """\
draw:
  - {shape: rectangle, inset: 1.5, radius: 3, fill: "{{ colour }}"}
  - {art: "{{ art }}", left: 4.5, top: 12.5, width: 54.4, height: 40.3, fit: fill}
  - {text: "{{ name }}", inset: 5 5 77, size: 12}
  - {text: "{{ name }}", inset: 48 5 30, size: 12}
"""
ROWS = [
    {"name": f"Card {number}", "colour": colour, "art": art}
    for number, (art, colour) in enumerate(
        (art, colour) for art in ("solid.png", "holed.png") for colour in ("gold", "pink", "gold")
    )
]
PICTURE = rb"\n([\d.]+) ([-\d. ]+) ([\d.]+) ([\d.]+) cm\n(/I\w+ Do)"


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.setenv("PNP_JOBS", "1")
    folder = write_project(tmp_path / "project", ROWS, "{cards: cards.csv, layout: face}")
    (folder / "layouts/face.yaml").write_text(FACE, "utf-8")
    picture = ImageOps.colorize(Image.linear_gradient("L").rotate(90), "teal", "white")
    picture.save(folder / "solid.png")
    picture.putalpha(Image.radial_gradient("L"))
    picture.save(folder / "holed.png")
    return folder


def on_forms(pattern, new, state=""):
    """`state` becomes the graphics state that is named Odd."""

    def change(name, entries, stream):
        if "/Form" in entries and re.search(PICTURE, content := zlib.decompress(stream)):
            stream = zlib.compress(re.sub(pattern, new, content, count=1))
            odd = f"/ExtGState << /Odd << {state} >> >>"
            entries = entries.replace("/XObject <<", f"{odd} /XObject <<")
        return entries, stream

    return change


def before_picture(operators, state=""):
    return on_forms(PICTURE, lambda found: b"\n" + operators + found[0], state)


def mirrored(found):
    width, left = float(found[1]), float(found[3])
    return b"\n%f %s %f %s cm %s" % (-width, found[2], left + width, found[4], found[5])


def on_pictures(change):
    def changed(name, entries, stream):
        is_solid = "/DeviceRGB" in entries and "/Image" in entries and "/SMask" not in entries
        return change(entries, stream) if is_solid else (entries, stream)

    return changed


def black(entries, stream):
    return re.sub(r"/Filter /\w+", "/Filter /FlateDecode", entries), zlib.compress(bytes(3_000_000))


FAULTS = {
    "another picture": on_pictures(black),
    "a negative of the same bytes": on_pictures(
        lambda entries, stream: (f"{entries} /Decode [1 0 1 0 1 0]", stream)
    ),
    "a mirrored picture": on_forms(PICTURE, mirrored),
    "a faded picture": before_picture(b"/Odd gs", "/ca 0.5"),
    "a recoloured picture": before_picture(
        b"/Odd gs", "/TR << /FunctionType 2 /Domain [0 1] /C0 [1] /C1 [0] /N 1 >>"
    ),
    "a narrower clip": before_picture(b"20 0 200 300 re W n"),
    "a slanted clip": before_picture(b"0 0 m 300 0 l 0 260 l h W n"),
    "another panel": on_forms(rb"[\d. ]+ rg", b"0 0 1 rg"),
    "a speck on the picture": on_forms(rb"\Z", b"\n0 g 100 70 1 1 re f"),
    "a speck on a bare row": on_forms(rb"\Z", b"\n0 g 100 230 1 1 re f"),
    "a wide stroke on a bare row": on_forms(rb"\Z", b"\n0 G 40 w 50 262 m 90 262 l S"),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_in_a_card_whose_layers_are_known_is_caught(name, project, tmp_path, monkeypatch):
    build_with(project, tmp_path / "out", monkeypatch, FAULTS[name])
    found = findings(project, tmp_path / "out")
    assert not any("a4.pdf" in each for each in found)
    for card in ("card-0", "card-2"):
        assert any("letter.pdf" in each and card in each for each in found)


def test_a_piece_in_layers_looks_as_its_page_does(project, tmp_path, monkeypatch):
    monkeypatch.setattr(layers, "_layers", {})
    build(Request(str(project)), tmp_path / "out")
    source = open_game(Request(str(project))).project
    view, size, seen = (750 / 180, 0, 0, 1050 / 252, 0, 0), (750, 1050), 0
    for ((page, pieces),) in sheets_in(tmp_path / "out/print/demo-a4.pdf", range(2), source.print):
        for piece in pieces:
            layered = piece.as_one_of(source.decks[0]).look_at(view, size)
            plain = render_view(page, multiply(view, inverse(piece.matrix)), size)
            blocks = plain.reduce(2).reduce(2)
            for one, other in ((layered.pixels, plain), (layered.means(BLOCK), blocks)):
                assert abs(numpy.asarray(one, int) - numpy.asarray(other)).max() <= 2
            seen += 1
    assert seen == len(ROWS)
    assert len(layers._layers) == 5  # two panels with a hole for one picture, and two without
