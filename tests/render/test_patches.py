"""A shared picture is drawn once and then pasted, which changes no pixel."""

from dataclasses import replace
from random import Random

import pytest
from PIL import Image

from pnp.drawing.geometry import ellipse, rectangle
from pnp.drawing.items import Artwork, Box, Colour, Drawing, Group, Picture, Shape
from pnp.render.pixels import Shared, draw_each, rasterise
from pnp.render.raster import as_image
from pnp.render.stamp import compile_drawing

WHOLE = Box(0, 0, 1, 1)
PLAIN = Box(5.1, 7.3, 30, 20)


def art(folder, mode="RGB", seed=0):
    file = folder / f"{mode}{seed}.png"
    Image.frombytes(mode, (40, 30), Random(seed).randbytes(1200 * len(mode))).save(file)
    return Artwork(file, file.name, 40, 30)


def assert_as_alone(run, shared):
    for stamp, (drawn, _) in zip(run, draw_each(run, shared=shared), strict=True):
        assert as_image(drawn).tobytes() == rasterise(stamp).tobytes()


def pasted(*pictures):
    """Draws each on three cards, in runs of two, and gives the number of patches."""
    shared, stamps = Shared(lambda *_: True), []
    for picture in pictures:
        for shade in (0.2, 0.2, 0.9):
            under = Shape(rectangle(Box(2, 2, 40, 50)), Colour(shade, 0.5, 0.5))
            over = Shape(ellipse(Box(10, 10 + len(stamps), 20, 20)), Colour(0, 0, 1, 0.5))
            stamps.append(compile_drawing(Drawing(45, 60.1, (Group((under, picture, over)),))))
    for start in range(0, len(stamps), 2):
        assert_as_alone(stamps[start : start + 2], shared)
    return len(shared.patches)


def test_pictures_at_any_place_and_crop_keep_their_pixels(tmp_path):
    chance, artworks, count = Random(1), [art(tmp_path, seed=each) for each in range(2)], 0
    for _ in range(40):
        on_a_pixel = chance.randint(-20, 100) * 45 / 188
        x = chance.choice([chance.uniform(-10, 40), on_a_pixel])
        box = Box(x, chance.uniform(-10, 70), chance.uniform(0.1, 70), chance.uniform(0.1, 70))
        crop = chance.choice([WHOLE, Box(0.1, 0.2, chance.uniform(0.1, 0.9), 0.7)])
        count += pasted(*(Picture(each, box, crop) for each in artworks))
    assert 20 < count < 80


def test_one_picture_has_a_patch_for_each_place(tmp_path):
    picture = Picture(art(tmp_path), PLAIN)
    assert pasted(picture, replace(picture, box=PLAIN._replace(x=8.4)), picture) == 2


@pytest.mark.parametrize("way", ["clear", "masked", "clipped", "moved", "faded", "twice"])
def test_a_picture_that_hides_no_plain_box_is_drawn_each_time(way, tmp_path):
    picture = Picture(art(tmp_path), PLAIN)
    ways = {
        "clear": Picture(art(tmp_path, "RGBA"), PLAIN),
        "masked": replace(picture, mask=art(tmp_path, "RGBA")),
        "clipped": Group((picture,), clip=ellipse(PLAIN)),
        "moved": Group((picture,), matrix=(1, 0.1, 0, 1, 3, 3)),
        "faded": Group((picture,), opacity=0.5),
        "twice": Group((picture, replace(picture, box=PLAIN._replace(y=30.1)))),
    }
    assert pasted(ways[way]) == 0


def test_a_run_may_have_nothing_new_to_draw():
    shared, panel = Shared(), Shape(ellipse(PLAIN), Colour(1, 0, 0))
    for items in ((), (panel,), (panel,)):
        assert_as_alone([compile_drawing(Drawing(45, 60, items))] * 2, shared)
