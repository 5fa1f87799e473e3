from random import Random

import pytest

from pnp.drawing.geometry import about, ellipse, rectangle
from pnp.drawing.items import Box, Colour, Drawing, Gradient, Group, Shape, Stroke
from pnp.game import open_game
from pnp.layout.engine import LayoutEngine
from pnp.render.grounds import split_off_grounds
from pnp.render.pixels import rasterise, rasterise_each
from pnp.render.stamp import compile_drawing
from pnp.source.request import Request


def item(chance, differs, depth=0):
    """`differs` decides a few colours; all else follows from `chance`."""

    def colour():
        own = differs.randrange(2) if chance.random() < 0.2 else 0
        return Colour(chance.random(), own, chance.random(), chance.choice((1, 1, 0.5)))

    box = Box(*(chance.uniform(-5, 15) for _ in range(2)), *(chance.uniform(9, 30) for _ in "wh"))
    contour = chance.choice((rectangle, ellipse))(box)
    if depth < 3 and chance.random() < 0.4:
        return Group(
            tuple(item(chance, differs, depth + 1) for _ in range(3)),
            chance.choice((None, about((15, 20), chance.uniform(0, 90)))),
            chance.choice((None, contour)),
            chance.choice((1, 1, 1, 0.6)),
        )
    fade = Gradient(((0, colour()), (1, colour())), (0, 0), (30, 30))
    stroke = Stroke(colour(), 1.5)
    return Shape(contour, chance.choice((colour(), fade)), chance.choice((None, stroke)))


def assert_same_pixels(stamps):
    together = [image.tobytes() for image in rasterise_each(stamps)]
    assert together == [rasterise(stamp).tobytes() for stamp in stamps]


def test_a_card_on_a_shared_ground_has_the_pixels_of_one_drawn_alone():
    shared = 0
    for seed in range(40):
        stamps = []
        for card in range(6):
            chance, differs = Random(seed), Random(card)
            items = tuple(item(chance, differs) for _ in range(4))
            stamps.append(compile_drawing(Drawing(30, 40, items)))
        shared += sum(ground is not None for ground, _ in split_off_grounds(stamps))
        assert_same_pixels(stamps)
    assert shared > 120


def test_cards_of_two_sizes_share_no_ground():
    items = Shape(rectangle(Box(0, 0, 20, 20)), Colour(1, 0, 0)), Shape(ellipse(Box(0, 0, 9, 9)))
    stamps = [compile_drawing(Drawing(width, 40, items)) for width in (30, 31)]
    assert split_off_grounds(stamps) == [(None, stamp) for stamp in stamps]


@pytest.mark.parametrize("game", ["kingdom-realms", "gang-fight"])
def test_the_bundled_cards_are_the_same_on_shared_grounds(game):
    project = open_game(Request(game)).project
    engine, deck = LayoutEngine(project), project.decks[0]
    stamps = [compile_drawing(engine.lay_out(deck, card)) for card in deck.cards[:8]]
    assert any(ground for ground, _ in split_off_grounds(stamps))
    assert_same_pixels(stamps)
