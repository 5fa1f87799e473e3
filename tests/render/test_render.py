"""Drawings as real pixels and PDF text."""

import io
from random import Random

import pypdfium2 as pdfium
import pytest
from PIL import Image, ImageChops, ImageCms
from pytest import approx

from pnp.drawing.geometry import ellipse, rectangle
from pnp.drawing.items import Artwork, Box, Colour, Drawing, Gradient, Group, Picture, Shape
from pnp.errors import PnpError
from pnp.render import pixels
from pnp.render.artwork import encode_for_print, scaled_pixels
from pnp.render.jpeg import SmallJpeg, encode_jpeg, replace_band
from pnp.render.pdf import Pdf
from pnp.render.pixels import rasterise, rasterise_each
from pnp.render.stamp import Bitmap, compile_drawing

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


def test_a_board_drawn_in_bands_has_the_pixels_of_one_drawn_whole(monkeypatch):
    disc = Shape(ellipse(Box(3, 1, 30, 36)), Gradient(((0, RED), (1, BLUE)), (0, 0), (0, 40)))
    drawing = Drawing(40, 40, (Group((disc,), opacity=0.8),))
    whole = rasterise(drawing)
    monkeypatch.setattr(pixels, "_BAND_PIXELS", 5000)
    difference = ImageChops.difference(rasterise(drawing), whole)
    assert max(high for _, high in difference.getextrema()) <= 4


def test_a_colour_profile_is_applied(tmp_path):
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"????").replace(b"bXYZ", b"rXYZ").replace(b"????", b"bXYZ")
    art = artwork(tmp_path / "a.png", Image.new("RGB", (40, 40), "red"), icc_profile=swapped)
    assert colours(Picture(art, WHOLE), at=[(9, 9)])[0] == approx((0, 0, 255), abs=3)


def painting():
    bands = (Image.effect_mandelbrot((40, 40), (-2, -1, 1, n), 9 + n) for n in (1, 2, 3))
    return Image.merge(
        "RGB",
        [Image.blend(each, Image.radial_gradient("L").resize((40, 40)), 0.5) for each in bands],
    )


def test_a_painting_loses_little_in_print(tmp_path):
    encoded = encode_for_print(Bitmap(artwork(tmp_path / "a.png", painting())), (40, 40))
    difference = ImageChops.difference(Image.open(io.BytesIO(encoded.data)), painting())
    assert encoded.filter == "DCTDecode" and max(difference.convert("L").tobytes()) < 24


def test_a_band_of_a_jpeg_is_replaced_exactly():
    changed = painting()
    changed.paste("lime", (5, 17, 30, 30))
    patched = replace_band(encode_jpeg(painting()), changed.crop((0, 16, 40, 32)), 16)
    assert patched == encode_jpeg(changed)


def noise(chance, size):
    return Image.frombytes("RGB", size, chance.randbytes(3 * size[0] * size[1]))


@pytest.mark.parametrize("size", [(400, 803), (131, 640), (9, 9), (5, 30)])
def test_parts_of_a_small_jpeg_are_those_of_the_whole(size):
    chance = Random(1)
    jpeg = encode_jpeg(noise(chance, size))
    whole = Image.open(io.BytesIO(jpeg))
    whole.draft(None, (max(1, size[0] // 8), max(1, size[1] // 8)))
    kept = SmallJpeg(jpeg)
    for _ in range(40):
        rows = chance.randint(1, 7)
        row, height = chance.randrange(rows), whole.height / rows
        box = (0, row * height, whole.width / 2, min(whole.height, (row + 1) * height))
        how = (chance.randint(1, 30), chance.randint(1, 40)), Image.Resampling.LANCZOS, box, 2
        wanted = whole.resize(*how).tobytes()
        assert SmallJpeg(jpeg).resize(*how).tobytes() == wanted == kept.resize(*how).tobytes()


def test_art_is_scaled_within_three_levels_of_an_exact_filter(tmp_path):
    chance = Random(2)
    for number in range(40):
        size = chance.randint(20, 80), chance.randint(20, 80)
        factor = chance.uniform(1, 5.5)
        large = noise(chance, [round(side * factor) for side in size]).point(lambda v: 64 + v // 2)
        scaled = scaled_pixels(artwork(tmp_path / f"{number}.png", large), size)
        exact = large.getchannel("G").convert("F").resize(size, Image.Resampling.LANCZOS)
        rounded = exact.point(lambda level: level + 0.5).convert("L")
        assert ImageChops.difference(scaled.getchannel("G"), rounded).getextrema()[1] <= 3


def test_remembered_pixels_hold_no_decoder(tmp_path):
    """A forked worker would hang as it freed an AVIF's."""
    kept = scaled_pixels(artwork(tmp_path / "a.avif", painting()), (40, 40))
    assert type(kept) is Image.Image
