import io
from random import Random

import pytest
from PIL import Image, ImageChops

from pnp.render import png
from pnp.render.png import encode_png, raster_png, read_png
from pnp.render.png_reading import lazy_pixels, png_pixels
from pnp.render.raster import Raster, as_image


def decode_png(data):
    return as_image(png_pixels(data))


def noise(size, mode="RGB", seed=0):
    return Image.frombytes(mode, size, Random(seed).randbytes(len(mode) * size[0] * size[1]))


def by_pillow(image, **options):
    stream = io.BytesIO()
    image.save(stream, "PNG", **options)
    return stream.getvalue()


def raster_of(image):
    raster, row = Raster.white(image.size), 3 * image.width
    for y in range(image.height):
        line = image.crop((0, y, image.width, y + 1)).tobytes()
        raster.pixels[y * raster.stride : y * raster.stride + row] = line
    return raster


@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
@pytest.mark.parametrize("size", [(1, 1), (2, 1), (37, 23), (300, 300), (16_000, 5)])
def test_a_png_reads_back_whole(mode, size):
    image = noise(size, mode)
    data = encode_png(image)
    with Image.open(io.BytesIO(data)) as read:
        assert read.tobytes() == image.tobytes()
        assert read.info["dpi"] == pytest.approx((300, 300), abs=0.01)
    assert ImageChops.difference(read_png(data), image).getbbox(alpha_only=False) is None
    assert decode_png(data).tobytes() == image.convert("RGB").tobytes()


@pytest.mark.parametrize("size", [(1, 1), (37, 23), (300, 300)])
def test_a_raster_gives_the_file_of_its_image(size):
    raster = raster_of(image := noise(size))
    assert raster.image().tobytes() == image.tobytes()
    assert raster_png(raster) == encode_png(image)
    assert png_pixels(raster_png(raster)).data[:-1] == raster.data[:-1]
    sheet, wanted = (Image.new("RGB", (310, 310), "teal") for _ in range(2))
    raster.paste_into(sheet, 3, 7)
    wanted.paste(image, (3, 7))
    assert sheet.tobytes() == wanted.tobytes()
    box = 0, size[1] // 2, size[0] // 2 + 1, size[1]
    assert raster.crop(box).tobytes() == image.crop(box).tobytes()
    for side in (2, 3):
        assert raster.reduce(side).tobytes() == image.reduce(side).tobytes()


def test_cards_that_share_some_rows_keep_their_own_others():
    first = noise((300, 400))
    second = first.copy()
    second.putpixel((299, 211), (1, 2, 3))
    for image in (first, second, first):
        assert Image.open(io.BytesIO(encode_png(image))).tobytes() == image.tobytes()
        assert decode_png(encode_png(image)).tobytes() == image.tobytes()


def test_a_wrong_checksum_of_the_pixels_is_noticed(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(png.isal_zlib, "adler32", lambda *_: 7)
        data = encode_png(noise((12, 9)))
    with pytest.raises(ValueError, match="checksum"):
        decode_png(data)


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "L", "P"])
def test_other_programs_pngs_are_decoded_too(mode):
    image = noise((40, 30)).resize((80, 60)).convert(mode)
    assert decode_png(by_pillow(image)).tobytes() == image.convert("RGB").tobytes()


def test_any_damage_is_noticed():
    data = encode_png(noise((12, 9)))
    for at in range(len(data) - 12):  # the last chunk holds nothing
        for damaged in (data[:at], data[:at] + bytes([data[at] ^ 4]) + data[at + 1 :]):
            with pytest.raises((OSError, ValueError, SyntaxError)):
                decode_png(damaged)


@pytest.mark.parametrize("size", [(1, 1), (301, 703), (680, 500)])  # the last has bands of 47 rows
def test_any_rows_of_a_png_can_be_read_alone(size):
    data = encode_png(image := noise(size))
    lazy, (width, height) = lazy_pixels(data, read_png(data)), size
    for top in range(0, height, 23):
        box = width // 3, top, width, min(height, top + 1 + top // 3)
        assert lazy.crop(box).tobytes() == image.crop(box).tobytes()
    for side in (2, 3):
        assert lazy.reduce(side).tobytes() == image.reduce(side).tobytes()
