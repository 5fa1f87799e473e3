"""Drawings as real pixels and PDF text."""

import io

import pypdfium2 as pdfium
import pytest
from PIL import Image, ImageChops
from pytest import approx

from pnp.drawing.geometry import rectangle
from pnp.drawing.items import Artwork, Box, Colour, Drawing, Gradient, Group, Picture, Shape
from pnp.errors import PnpError
from pnp.render.pdf import Pdf
from pnp.render.pixels import rasterise, rasterise_each
from pnp.render.png import encode_png, read_png
from pnp.render.stamp import compile_drawing

RED, BLUE = Colour(1, 0, 0), Colour(0, 0, 1)
WHOLE = Box(0, 0, 40, 40)


def colours(*items, at):
    image = rasterise(Drawing(40, 40, items), dpi=72)
    return [image.getpixel(point) for point in at]


def artwork(file, image, **options):
    image.save(file, **options)
    return Artwork(file, str(file), 40, 40)


def halves(mode, left, right):
    image = Image.new(mode, (40, 40), left)
    image.paste(right, (20, 0, 40, 40))
    return image


@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
def test_a_png_reads_back_whole(mode):
    bands = [Image.effect_mandelbrot((37, 23), (-2, -1, 1, 1), 9 * n + 9) for n in range(len(mode))]
    image = Image.merge(mode, bands)
    data = encode_png(image)
    with Image.open(io.BytesIO(data)) as read:
        assert read.tobytes() == image.tobytes()
        assert read.info["dpi"] == approx((300, 300), abs=0.01)
    assert ImageChops.difference(read_png(data), image).getbbox(alpha_only=False) is None


def test_a_group_fades_as_one():
    shapes = Shape(rectangle(WHOLE), RED), Shape(rectangle(WHOLE), BLUE)
    assert colours(Group(shapes, opacity=0.5), at=[(9, 9)])[0] == approx((127, 127, 255), abs=2)


def test_a_gradient_fades_to_transparent():
    fade = Gradient(((0.25, RED), (0.75, RED._replace(alpha=0))), (0, 0), (40, 0))
    found = colours(Shape(rectangle(WHOLE), fade), at=[(2, 9), (20, 9), (38, 9)])
    assert [green for _, green, _ in found] == approx([0, 128, 255], abs=12)


def test_a_crop_and_a_mask_choose_the_pixels(tmp_path):
    art = artwork(tmp_path / "a.png", halves("RGB", "red", "blue"))
    mask = artwork(tmp_path / "m.png", halves("L", 255, 0))
    picture = Picture(art, WHOLE, Box(0.5, 0, 0.5, 1), mask)
    assert colours(picture, at=[(9, 9), (30, 9)]) == [(0, 0, 255), (255, 255, 255)]


def test_sixteen_bit_grey_keeps_its_tone(tmp_path):
    art = artwork(tmp_path / "a.png", Image.new("I;16", (40, 40), 0x8000))
    assert colours(Picture(art, WHOLE), at=[(9, 9)])[0] == approx((127, 127, 127), abs=1)


def test_a_truncated_picture_is_named(tmp_path):
    art = artwork(tmp_path / "a.png", Image.effect_noise((40, 40), 60))
    art.file.write_bytes(art.file.read_bytes()[:200])
    with pytest.raises(PnpError, match=r"a\.png: this picture cannot be read"):
        colours(Picture(art, WHOLE), at=[])


def test_titles_and_bookmarks_stay_text():
    title = "Zoë ) >> @pages /Évier \\ 龍"
    pdf = Pdf(title)
    pdf.new_page(100, 100)
    for level in (0, 1, 0):
        pdf.bookmark(title, level)
    document = pdfium.PdfDocument(pdf.finish())
    assert document.get_metadata_value("Title") == title
    assert [(each.get_title(), each.level) for each in document.get_toc()] == [
        (title, level) for level in (0, 1, 0)
    ]


def test_cards_drawn_together_have_the_pixels_of_cards_drawn_alone(tmp_path):
    art = artwork(tmp_path / "a.png", Image.effect_noise((40, 40), 60))
    boxes = [Box(1, 1, side, side) for side in (4, 4, 8, 4)]
    stamps = [compile_drawing(Drawing(10, 10, (Picture(art, box),))) for box in boxes]
    assert list(rasterise_each(stamps)) == [rasterise(stamp) for stamp in stamps]
