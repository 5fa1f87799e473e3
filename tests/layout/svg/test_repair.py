"""SVG as editors write it."""

import pytest

from pnp.drawing.items import Picture
from tests.layout.making import Print, draw, lay_out, leaves
from tests.layout.text.setting import write_font

BLUR = '<filter id="f"><feGaussianBlur stdDeviation=".01"/></filter>'
BLUR += '<g filter="url(#f)"><rect width=".1" height=".1"/></g>'
RED = "#e01010"


def files(body):
    return {"a.svg": f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 40">{body}</svg>'}


def square(keys):
    return f'<rect width="40" height="40" {keys}/>'


@pytest.mark.parametrize("extra", ["", BLUR], ids=["shapes", "pixels"])
@pytest.mark.parametrize(
    "body",
    [
        square(f'style="fill:{RED} icc-color(Press, 0.0, 0.9, 0.9, 0.0)"'),
        square(f'fill="{RED} device-cmyk(0, 1, 1, 0)"'),
        square('fill="blue" style="fill:blue;fill:color(display-p3 0.8056 0.1895 0.1380)"'),
        square('fill="oklch(57.3% 0.2297 28.6)"'),
        square(f'style="fill:light-dark({RED}, rgb(1, 2, 3))"'),
        square(f'fill="{RED}" style="fill:lab(50 70 60)"'),
        f"<style>:root{{--a:{RED}}}</style>" + square('fill="var(--a)"'),
        square(f'fill="var(--missing, var(--nor, {RED}))"'),
        f"<style>svg{{--a:var(--b);--b:{RED}}} .x{{fill:var(--a)}}"
        "@media (prefers-color-scheme:dark){svg{--b:blue}}</style>" + square('class="x"'),
        f"<style>:root{{--a:blue}} rect{{fill:var(--a)}}</style>"
        f'<g style="--a:{RED}">{square("")}</g>',
        f'<solidColor id="s" solid-color="{RED}"/>' + square('fill="url(#s)"'),
        square(f'fill="url(#gone) {RED}"'),
    ],
    ids=range(12),
)
def test_colours(tmp_path, body, extra):
    drawing = draw(tmp_path, "draw: [{art: a.svg}]", files=files(body + extra))
    assert Print(drawing).shows(RED, 20, 20, slack=4)
    is_pixels = any(isinstance(leaf, Picture) for leaf, _ in leaves(drawing.items))
    assert is_pixels == (bool(extra) or "solidColor" in body)


MESH = '<defs><meshgradient id="m"><meshrow><meshpatch><stop style="stop-color:red"/>'
MESH += '<stop stop-color="blue"/></meshpatch></meshrow></meshgradient></defs>'


@pytest.mark.parametrize(
    ("body", "said", "shown"),
    [
        (MESH + square('style="fill:url(#m)"'), "a mesh gradient", "#800080"),
        (square('fill="var(--gone)"'), "the colour `var(--gone)`", "gray"),
        (square('style="--a:var(--a)var(--a);fill:var(--a)"'), "cannot read", "gray"),
        (square('style="fill:hwb(0 0% 0%)"'), "the colour `hwb(0 0% 0%)`", "gray"),
        (square('fill="url(#gone)"'), "`gone`, which is not in the file", "white"),
        ("<flowRoot/>", "flowed text", "white"),
    ],
)
def test_what_cannot_be_drawn_is_reported_and_is_not_black(tmp_path, body, said, shown):
    (drawing,) = lay_out(tmp_path, "draw: [{art: a.svg}]", files=files(body))
    assert [(said in each.message, each.severity) for each in drawing.problems] == [
        (True, "warning")
    ]
    assert Print(drawing).shows(shown, 20, 20)


@pytest.mark.parametrize(
    "text",
    [
        '<text y="35" font-size="40" font-family="Big Blocks">I</text>',
        "<g style=\"font-size:40px;font-family:'BigBlocks-Regular', serif\">"
        "<text y='35'>I</text></g>",
        "<style>.a{font:normal 40px 'big blocks'}</style><text class='a' y='35'>I</text>",
        '<text y="35" font-size="40">龍</text>',
    ],
)
def test_text_is_set_in_the_projects_fonts(tmp_path, text):
    font = write_font(tmp_path / "fonts" / "own.ttf", "I龍", family="Big Blocks")
    drawing = draw(tmp_path, "draw: [{art: a.svg}]", files=files(text))
    assert Print(drawing).area("black") == pytest.approx((4, 7, 36, 35), abs=0.3)
    assert font in drawing.inputs


def test_a_font_that_the_project_lacks_is_named(tmp_path):
    text = '\n<text y="30" font-size="20" font-family="Papyrus, serif">Hi</text>'
    (drawing,) = lay_out(tmp_path, "draw: [{art: a.svg}]", files=files(text))
    (problem,) = drawing.problems
    assert "no font `Papyrus`" in problem.message and problem.place.line == 2
    assert Print(drawing).area("black")
