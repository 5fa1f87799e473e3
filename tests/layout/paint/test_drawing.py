"""Boxes, shapes, paint and bleed, judged by their pixels."""

import math

import pytest
from pytest import approx

from pnp.drawing import geometry
from pnp.drawing.colours import parse_colour
from pnp.drawing.items import Shape
from pnp.layout.engine import LayoutEngine
from pnp.units import MM
from tests.layout.making import Print, draw, lay_out, leaves, letters, problems, project_of


def printed(folder, *elements, head="", bleed=0, **options):
    body = "".join(f"  - {{{element}}}\n" for element in elements)
    return Print(draw(folder, f"{head}\ndraw:\n{body}", **options), bleed)


@pytest.mark.parametrize(
    ("keys", "area"),
    [
        ("left: 5, top: 6, width: 10, height: 20", (5, 6, 15, 26)),
        ("right: 5, bottom: 6, size: 10", (25, 24, 35, 34)),
        ("x: 25%, y: 30, size: 25%", (5, 25, 15, 35)),
        ("width: 1in, height: 72pt", (7.3, 7.3, 32.7, 32.7)),
        ("width: 300px, height: 1 cm, top: 1", (7.3, 1, 32.7, 11)),
        ("left: 50% - 5mm, right: 2, top: 3, bottom: 10% + 1", (15, 3, 38, 35)),
        ("inset: 2", (2, 2, 38, 38)),
        ("inset: '2,5'", (2.5, 2.5, 37.5, 37.5)),
        ("inset: 2 4", (4, 2, 36, 38)),
        ("inset: [1, 2, 3, 4]", (4, 1, 38, 37)),
        ("inset: 3, bottom: 5, height: 10", (3, 25, 37, 35)),
        ("width: 20, height: 10, rotate: 90", (15, 10, 25, 30)),
        ("width: 20, height: 10, turn: left", (10, 15, 30, 25)),
        ("size: 10, scale: 2", (10, 10, 30, 30)),
    ],
)
def test_boxes(tmp_path, keys, area):
    sheet = printed(tmp_path, f"shape: rectangle, fill: red, {keys}")
    assert sheet.area("red") == approx(area, abs=0.15)


def test_a_drawing_lists_the_words_that_it_prints(tmp_path):
    layout = """draw:
      - {text: "**Deal** {star}"}
      - {text: "*{{ name }}*", markup: false}
      - {text: Hidden, if: false}"""
    drawings = lay_out(tmp_path, layout, [{"name": "Fox"}, {"name": "Owl"}])
    assert [each.texts for each in drawings] == [("Deal (star)", "*Fox*"), ("Deal (star)", "*Owl*")]


def test_a_file_sets_its_own_unit(tmp_path):
    files = {"layouts/base.yaml": "draw: [{shape: rect, left: 1, top: 1, size: 2, fill: blue}]"}
    element = "shape: rect, left: 0.5, top: 0.5, size: 0.5, fill: red"
    sheet = printed(tmp_path, element, head="unit: in\nextends: base", files=files)
    assert sheet.area("red") == approx((12.7, 12.7, 25.4, 25.4), abs=0.15)
    assert sheet.area("blue") == approx((1, 1, 3, 3), abs=0.15)


@pytest.mark.parametrize(
    ("keys", "square_mm"),
    [
        ("shape: ellipse", math.pi * 100),
        ("shape: triangle", 200),
        ("shape: diamond", 200),
        ("shape: hexagon", 1.5 * math.sqrt(3) * 100),
        ("shape: polygon, sides: 8", 2 * math.sqrt(2) * 100),
        ("shape: star, sides: 4, inner: 50%", 4 * 10 * 5 * math.sin(math.pi / 4)),
        ("shape: sector, angles: 270 90, inner: 50%", math.pi * 75 / 2),
        ("shape: rectangle, radius: 10 0 0 0", 300 + math.pi * 25),
        ("shape: rectangle, radius: 99", math.pi * 100),
        ("polygon: '0 0, 100% 0, 0 50%'", 100),
        ("path: M0 0h1v2H0z, canvas: 2 2", 200),
        ("path: M0 10a10 10 0 0 1 20 0z", math.pi * 50),
        ("path: M0 0h20v20H0z M5 5h10v10H5z, even-odd: true", 300),
        ("line: '0 0, 100% 0', stroke-width: 2, dash: 5 5", 20),
        ("shape: rectangle, clip: circle", math.pi * 100),
        ("shape: rectangle, clip: M0 0h5v5H0z", 25),
        ("shape: rectangle, opacity: 25%", 100),
        ("canvas: 2 1, group: [{shape: rectangle, left: 0, size: 1}]", 100),
    ],
)
def test_shapes_cover_their_area(tmp_path, keys, square_mm):
    grey = printed(tmp_path, f"{keys}, size: 20").image.convert("L")
    ink = sum((255 - level) * count for level, count in enumerate(grey.histogram())) / 255 / 100
    assert ink == approx(square_mm, rel=0.025)


def test_gradients(tmp_path):
    down = printed(tmp_path, "shape: rect, fill: {linear: [red, lime 25%, blue]}")
    assert down.shows("red", 20, 0) and down.shows("lime", 20, 10) and down.shows("blue", 20, 39.9)
    across = printed(tmp_path, "shape: rect, fill: {linear: [red, transparent], angle: 90}")
    assert across.shows("#ff8080", 20, 5)
    round_ = printed(tmp_path, "shape: rect, fill: {radial: [red, blue], centre: left, radius: 10}")
    assert round_.shows("red", 0, 20) and round_.shows("blue", 11, 20)


def test_a_hard_stop_at_the_end_of_a_gradient(tmp_path):
    disc = printed(tmp_path, "shape: rect, fill: {radial: [red, red 100%, blue], radius: 10}")
    assert disc.area("red") == approx((10, 10, 30, 30), abs=0.25) and disc.shows("blue", 1, 1)


def test_a_group_fades_as_one(tmp_path):
    squares = "[{shape: rect, size: 20, fill: red}, {shape: rect, size: 10, fill: blue}]"
    assert printed(tmp_path, f"group: {squares}, opacity: 0.5").shows("#8080ff", 20, 20)


def test_flip_turn_arrow_and_shadow(tmp_path):
    corner = "group: [{shape: rect, left: 1, top: 2, size: 4, fill: red}]"
    for key, area in [("flip: horizontal", (35, 2, 39, 6)), ("turn: right", (34, 1, 38, 5))]:
        assert printed(tmp_path, f"{corner}, {key}").area("red") == approx(area, abs=0.15)
    arrow = printed(tmp_path, "line: '5 20, 35 20', stroke-width: 1, arrow: end")
    assert arrow.shows("black", 31.5, 21.2) and arrow.shows("white", 8.5, 21.2)
    lifted = printed(tmp_path, "shape: rect, size: 10, fill: red, shadow: blue, shadow-offset: 2 3")
    assert lifted.area("blue") == approx((17, 18, 27, 28), abs=0.15)


def test_a_qr_code_has_its_three_finder_marks(tmp_path):
    sheet = printed(tmp_path, "qr: Zoë, size: 21, left: 0, top: 0")
    for left, top in [(0, 0), (14, 0), (0, 14)]:
        row = [sheet.shows("black", left + step + 0.5, top + 3.5) for step in range(7)]
        assert row == [True, False, True, True, True, False, True]


def test_what_touches_the_cut_reaches_into_the_bleed(tmp_path):
    sheet = printed(
        tmp_path,
        "shape: rect, top: 0, height: 10, fill: red",
        "shape: rect, left: 0, y: 15, size: 6, radius: 0 2 2 0, fill: lime",
        "shape: rect, right: 0, y: 15, size: 6, fill: yellow, bleed: false",
        "group: [{text: A, top: 0, height: 8, fill: cyan}], turn: over",
        head="background: blue",
        bleed=5,
    )
    assert sheet.area("red") == approx((-5, -5, 45, 10), abs=0.15)
    assert sheet.area("lime") == approx((-5, 12, 6, 18), abs=0.15)
    assert sheet.area("yellow") == approx((34, 12, 40, 18), abs=0.15)
    assert sheet.area("cyan") == approx((-5, 32, 45, 45), abs=0.15)
    assert sheet.shows("blue", -4.9, 25)


def test_a_round_token_bleeds_all_round(tmp_path):
    sheet = printed(tmp_path, "shape: circle, fill: red", deck="outline: circle", bleed=3)
    assert sheet.shows("red", 3, 3) and sheet.shows("red", -2, 20)


def test_curved_text_follows_its_circle(tmp_path):
    drawing = draw(tmp_path, "draw: [{text: AROUND THE WORLD, curve: top, size: 12, inset: 5}]")
    places = [
        geometry.moved_point(m, run.x + run.width / 2, run.y) for run, m in leaves(drawing.items)
    ]
    distances = [math.dist(place, (20 * MM, 20 * MM)) for place in places]
    assert letters(drawing) == "AROUNDTHEWORLD"
    assert max(distances) - min(distances) < 0.01 and 10 * MM < distances[0] < 15 * MM
    assert places[0][0] < 20 * MM < places[-1][0] and places[7][1] < 12 * MM


def test_a_text_shadow_is_not_found_by_a_search(tmp_path):
    drawing = draw(tmp_path, "draw: [{text: Fox, size: 40, shadow: red, shadow-offset: 0 15}]")
    assert letters(drawing) == "Fox"
    assert Print(drawing).area("red")[1] == approx(Print(drawing).area("black")[1] + 15, abs=0.2)


def test_text_that_runs_off_the_card_is_reported(tmp_path):
    layout = "draw: [{text: '{{ name }}', x: 2, y: 10, width: 30, height: 10, %s}]"
    (problem,) = problems(tmp_path, layout % "size: 9")
    assert "runs off the edge" in problem.message and problem.place.card == "cards/fox"
    assert (
        problems(tmp_path, layout % "bleed: true")
        == problems(tmp_path, layout % "align: right")
        == []
    )


@pytest.mark.parametrize(
    "typed",
    [
        "#f008",
        "FF000088",
        "rgba(255, 0, 0, .533)",
        "rgb(100% 0 0 / 53.3%)",
        "hsl(360 100% 50% / .533)",
    ],
)
def test_colour_spellings(typed):
    assert parse_colour(typed) == approx((1, 0, 0, 0.533), abs=0.001)


def test_what_cards_share_is_laid_out_once_and_nothing_leaks(tmp_path):
    layout = """
        vars: {tint: "{{ colour }}"}
        parts: {dot: [{shape: circle, size: 5, fill: "{{ tint }}"}, {icon: star, size: 2}]}
        draw: [{shape: star, top: 0, size: 5}, {use: dot}]
    """
    rows = [
        {"name": name, "colour": each}
        for name, each in zip("ABC", ("red", "blue", "red"), strict=True)
    ]
    first, second, third = lay_out(tmp_path, layout, rows)
    assert first.items[0] is second.items[0] and first.items[1] is third.items[1]
    assert second.items[1].fill == (0, 0, 1, 1)
    assert first.credits and (first.credits, first.inputs) == (third.credits, third.inputs)


def test_the_bundled_back_suits_any_piece(tmp_path):
    for deck in ("outline: circle", "outline: hexagon", "outline: rounded"):
        project = project_of(tmp_path, "extends: common/back", deck=deck)
        for low_ink in (False, True):
            drawing = LayoutEngine(project, low_ink).lay_out(
                project.decks[0], project.decks[0].cards[0]
            )
            assert not drawing.problems and letters(drawing) == "TestCARDS"
            assert isinstance(drawing.items[0], Shape)
            assert Print(drawing).shows("white", 1, 1) == low_ink
