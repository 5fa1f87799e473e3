"""Picture files on cards, judged by their pixels."""

import io
import struct
import zlib

import pytest
from PIL import Image
from pytest import approx

from pnp.drawing.geometry import rectangle
from pnp.drawing.items import Box, Colour, Shape
from pnp.layout.engine import LayoutEngine
from pnp.render.pdf import Pdf
from pnp.source.project.loading import load_project
from pnp.source.request import Request
from tests.layout.making import Print, draw, lay_out, letters, problems, write


def halves(size=(200, 100)):
    """Red on the left, and blue on the right."""
    image = Image.new("RGB", size, "blue")
    image.paste("red", (0, 0, size[0] // 2, size[1]))
    return image


HALVES_SVG = """<svg xmlns="http://www.w3.org/2000/svg" width="200" height="100">
<rect width="100" height="100" fill="red"/>
<rect x="100" width="100" height="100" fill="blue"/></svg>"""


def saved(image, kind, **options):
    data = io.BytesIO()
    image.save(data, kind, **options)
    return data.getvalue()


def psd(image, depth=8, is_merged=True):
    header = struct.pack(">4sH6xHIIHH", b"8BPS", 1, 3, image.height, image.width, depth, 3)
    version = struct.pack(">4sHHIIBx", b"8BIM", 1057, 0, 5, 1, is_merged)
    sections = struct.pack(">II", 0, len(version)) + version + struct.pack(">IH", 0, 0)
    return header + sections + b"".join(band.tobytes() for band in image.split())


def printed(folder, name, content, keys="", bleed=0, more=None):
    files = {name: content, **(more or {})}
    return Print(draw(folder, f"draw: [{{art: {name}, {keys}}}]", files=files), bleed)


@pytest.mark.parametrize("name", ["a.png", "a.svg"])
@pytest.mark.parametrize(
    ("keys", "red", "blue"),
    [
        ("", (0, 10, 20, 30), (20, 10, 40, 30)),
        ("focus: bottom", (0, 20, 20, 40), (20, 20, 40, 40)),
        ("fit: stretch", (0, 0, 20, 40), (20, 0, 40, 40)),
        ("fit: fill, focus: 37.5% 50%", (0, 0, 30, 40), (30, 0, 40, 40)),
        ("fit: fill, focus: right, zoom: 1.5", None, (0, 0, 40, 40)),
        ("crop: 50 0 50% 100%", (0, 0, 20, 40), (20, 0, 40, 40)),
        ("fit: tile, tile-size: 20", (0, 0, 30, 40), (10, 0, 40, 40)),
        ("width: 20, height: auto, top: 1", (10, 1, 20, 11), (20, 1, 30, 11)),
    ],
)
def test_fitting(tmp_path, name, keys, red, blue):
    sheet = printed(tmp_path, name, HALVES_SVG if name == "a.svg" else halves(), keys)
    assert sheet.area("red") == (red and approx(red, abs=0.4))
    assert sheet.area("blue") == approx(blue, abs=0.4)


@pytest.mark.parametrize(
    "data",
    [
        saved(halves(), "JPEG", dpi=(72, 72)),
        saved(halves(), "JPEG", dpi=(600, 600), progressive=True) + b"\xff\xda a phone's extras",
        saved(halves().convert("CMYK"), "JPEG"),
        saved(halves(), "WEBP"),
        saved(halves().convert("P"), "PNG"),
        saved(halves(), "AVIF"),
        saved(halves(), "PDF"),
        psd(halves()),
    ],
    ids=["jpeg", "jpeg with a tail", "cmyk", "webp", "palette", "avif", "pdf", "psd"],
)
def test_formats_are_told_by_their_content(tmp_path, data):
    sheet = printed(tmp_path, "a.png", data)
    assert sheet.area("red") == approx((0, 10, 20, 30), abs=0.7)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_camera_rotation_comes_out_upright(tmp_path, kind):
    exif = Image.Exif()
    exif[0x0112] = 6
    sheet = printed(tmp_path, "photo.jpg", saved(halves(), kind, exif=exif))
    assert sheet.area("red") == approx((10, 0, 30, 20), abs=0.7)


def test_transparency_masks_and_corners(tmp_path):
    assert printed(tmp_path, "a.png", Image.new("RGBA", (9, 9), "#ff000080")).shows(
        "#ff8080", 20, 20
    )
    mask = Image.new("L", (100, 100))
    mask.paste(255, (0, 0, 100, 50))
    for name, content in (("a.png", halves()), ("a.svg", HALVES_SVG)):
        sheet = printed(tmp_path, name, content, "fit: fill, mask: m.png", more={"m.png": mask})
        assert sheet.area("blue") == approx((20, 0, 40, 20), abs=0.5)
        sheet = printed(tmp_path, name, content, "width: 30, radius: 5, stroke: lime")
        assert sheet.shows("white", 5.5, 13) and sheet.shows("lime", 20, 12.5)


@pytest.mark.parametrize("name", ["a.png", "a.svg"])
def test_art_at_the_cut_bleeds_and_keeps_its_framing(tmp_path, name):
    content = HALVES_SVG if name == "a.svg" else halves()
    sheet = printed(tmp_path, name, content, "fit: fill, focus: 37.5% 50%", bleed=4)
    assert sheet.area("blue") == approx((30, -4, 44, 44), abs=0.4)
    assert all(sheet.shows("red", step / 10, step / 10) for step in range(-40, 40))
    assert all(sheet.shows("red", 10, step / 10) for step in range(360, 440))


@pytest.mark.parametrize("cell", [r"Art\Fox.PNG", r"C:\Users\me\game\art\fox.png", "art/fox"])
def test_a_path_typed_on_windows_is_found(tmp_path, cell):
    rows, files = [{"name": "A", "art": cell}], {"art/fox.png": halves()}
    drawing = draw(tmp_path, "draw: [{art: '{{ art }}'}]", rows, files)
    assert Print(drawing).shows("red", 5, 20) and "fox.png" in {
        f.name.lower() for f in drawing.inputs
    }


def test_missing_art_is_a_placeholder_and_one_warning(tmp_path):
    cells = ("art/fox.png", "art/fxo.png", "", "art/fxo.png")
    rows = [{"name": name, "art": cell} for name, cell in zip("ABCD", cells, strict=True)]
    found, missing, blank, again = lay_out(
        tmp_path, "draw: [{art: '{{ art }}'}]", rows, {"art/fox.png": halves()}
    )
    (problem,) = missing.problems
    assert "did you mean `fox.png`?" in problem.message and problem.severity == "warning"
    assert (problem.place.row, problem.place.column) == (3, "art") and again.problems == (problem,)
    assert letters(missing) == "fxo.png" and tmp_path / "art" in again.inputs
    assert blank.items == blank.problems == found.problems == ()


def huge_png():
    def chunk(kind, body):
        return (
            struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
        )

    header = struct.pack(">IIBBBBB", 12_000, 12_000, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", b"") + chunk(b"IEND", b"")


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "an empty file"),
        (b"%PDF-1.7", "this PDF is damaged"),
        (b"Hello", "is not a PNG, JPEG"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "a HEIC photo, which pnp cannot read; open it"),
        (b"gimp xcf v011", "File > Export As"),
        (psd(halves(), depth=16), "only Photoshop files of 8 bits"),
        (psd(halves(), is_merged=False), "Maximize Compatibility"),
        (b"<!DOCTYPE html><html><br>", "a web page, not a picture"),
        (saved(halves(), "PNG")[:-40], "damaged"),
        (saved(halves(), "JPEG")[:-200], "damaged"),
        (saved(halves(), "WEBP")[:-20], "damaged"),
        (huge_png(), "over 120 million pixels"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files_are_refused(tmp_path, data, words):
    (problem,) = problems(tmp_path, "draw: [{art: a.png}]", files={"a.png": data})
    assert words in problem.message and problem.place.file.name == "a.png"
    assert problem.severity == "error"


def test_art_outside_the_folder_needs_trust(tmp_path):
    write(tmp_path, "private.png", halves())
    layout = "draw: [{art: ../private.png}, {art: ../../private.png}]"
    (drawing,) = lay_out(tmp_path / "game", layout)
    assert ["--trust" in problem.message for problem in drawing.problems] == [True, True]
    assert drawing.problems[1].place.line == 1 and Print(drawing).area("red") is None
    assert Print(draw(tmp_path / "game", layout, trust=True)).shows("red", 5, 20)


@pytest.mark.parametrize(
    ("name", "kind"), [("a.jfif", "JPEG"), ("a.avif", "AVIF"), ("a.pdf", "PDF")]
)
def test_the_ending_may_be_left_off(tmp_path, name, kind):
    drawing = draw(tmp_path, "draw: [{art: a}]", files={name: saved(halves(), kind)})
    assert Print(drawing).area("red") == approx((0, 10, 20, 30), abs=0.7)


def test_a_format_that_cannot_be_read_is_named_and_not_missing(tmp_path):
    (problem,) = problems(tmp_path, "draw: [{art: a}]", files={"a.procreate": b"PK\3\4"})
    assert "a Procreate file" in problem.message and "Share > PNG" in problem.message


def test_a_pdf_shows_its_first_page_and_is_clear_where_that_is_blank(tmp_path):
    pdf = Pdf()
    for colour in (Colour(1, 0, 0), Colour(0, 1, 0)):
        pdf.new_page(100, 100)
        pdf.draw([Shape(rectangle(Box(0, 0, 50, 25)), colour)])
    layout = "background: blue\ndraw: [{art: a.pdf}]"
    (drawing,) = lay_out(tmp_path, layout, files={"a.pdf": pdf.finish()})
    assert Print(drawing).area("red") == approx((0, 0, 20, 10), abs=0.3)
    assert Print(drawing).shows("blue", 30, 30)
    assert ["has 2 pages" in each.message for each in drawing.problems] == [True]


@pytest.mark.parametrize(
    ("deck", "back", "red"),
    [
        ("60x40mm", (200, 300), (0, 20, 60, 40)),
        ("60x40mm", (300, 200), (0, 0, 30, 40)),
        ("40x60mm", (200, 300), (0, 0, 20, 60)),
    ],
)
def test_only_a_portrait_back_on_a_landscape_deck_is_turned(tmp_path, deck, back, red):
    write(tmp_path, "back.png", halves(back))
    write(
        tmp_path,
        "pnp.yaml",
        f"decks: {{a: {{size: {deck}, back: back.png, cards: [{{name: A}}]}}}}",
    )
    project = load_project(Request(str(tmp_path)))
    drawing = LayoutEngine(project).lay_out(project.decks[0], project.decks[0].backs[0])
    assert Print(drawing).area("red") == approx(red, abs=0.4)
