"""Icons that are all black or all white."""

import pytest
from PIL import Image

from tests.layout.making import Print, draw, problems

BLUR = '<filter id="f"><feGaussianBlur stdDeviation=".01"/></filter>'


def icon(kind, colour):
    """A square of one colour on a clear ground."""
    if kind == "png":
        image = Image.new("RGBA", (40, 40), (9, 200, 9, 0))
        image.paste(colour, (5, 5, 35, 35))
        return {"icons/a.png": image}
    effect = ' filter="url(#f)"' if kind == "filtered" else ""
    square = f'<rect x="1" y="1" width="6" height="6" fill="{colour}"{effect}/>'
    space = 'xmlns="http://www.w3.org/2000/svg"'
    return {"icons/a.svg": f'<svg {space} viewBox="0 0 8 8">{BLUR}{square}</svg>'}


@pytest.mark.parametrize("kind", ["png", "svg", "filtered"])
@pytest.mark.parametrize(("own", "shown"), [("#231f20", "red"), ("white", "red"), ("teal", "teal")])
def test_what_tints_a_picture(tmp_path, kind, own, shown):
    for element, colour in (
        ("{icon: a, colour: red}", shown),
        ("{art: icons/a, tint: red}", "red"),
        ("{art: icons/a, colour: red}", own),
    ):
        layout = f"background: tan\ndraw: [{element}]"
        sheet = Print(draw(tmp_path, layout, files=icon(kind, own)))
        assert sheet.shows(colour, 20, 20) and sheet.shows("tan", 2, 2)


@pytest.mark.parametrize(("figure", "ground"), [("black", "white"), ("white", "black")])
def test_an_icon_on_an_opaque_square_loses_the_square(tmp_path, figure, ground):
    image = Image.new("RGB", (40, 40), ground)
    image.paste(figure, (9, 9, 31, 31))
    shapes = f'<path d="M0 0h8v8H0z" fill="{ground}"/><circle cx="4" cy="4" r="2" fill="{figure}"/>'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8">{shapes}</svg>'
    for name, content in (("a.png", image), ("a.svg", svg)):
        layout = f"background: tan\ndraw: [{{art: {name}, tint: red}}]"
        sheet = Print(draw(tmp_path, layout, files={name: content}))
        assert sheet.shows("red", 20, 20) and sheet.shows("tan", 2, 2)


@pytest.mark.parametrize(
    ("element", "shown"),
    [
        ("{icon: a, colour: red}", "red"),
        ("{icon: mine}", "lime"),
        ("{text: '{mine}', size: 99}", "lime"),
        ("{text: '[red]{a}[/]', size: 99}", "red"),
        ("{text: '{a}', size: 99, colour: red}", "black"),
    ],
)
def test_ways_to_give_an_icon_a_colour(tmp_path, element, shown):
    project = "icons: {mine: {icon: a, colour: lime}}\n"
    project += "decks: {a: {cards: cards.csv, layout: card, size: 40x40mm}}"
    files = icon("png", "black") | {"pnp.yaml": project}
    assert Print(draw(tmp_path, f"draw: [{element}]", files=files)).shows(shown, 18, 20)


@pytest.mark.parametrize("kind", ["png", "svg"])
@pytest.mark.parametrize(
    ("own", "behind", "is_unseen"),
    [
        ("white", "{text: ''}", True),
        ("black", "{text: ''}", False),
        ("black", "{shape: circle, fill: '#111'}", True),
        ("white", "{shape: circle, fill: '#111'}", False),
        ("white", "{shape: sector, angles: 0 360, inner: 90%}", True),
        ("white", "{shape: rect, opacity: 0.05}", True),
        ("white", "{art: photo.png}", False),
    ],
)
def test_an_icon_that_cannot_be_seen_is_reported_once(tmp_path, kind, own, behind, is_unseen):
    files = icon(kind, own) | {"photo.png": Image.new("RGB", (9, 9), "navy")}
    rows = [{"name": "A"}, {"name": "B"}]
    for element in ("{art: icons/a, size: 9}", "{text: '{a}', align: centre, valign: middle}"):
        found = problems(tmp_path, f"draw: [{behind}, {element}]", rows, files)
        said = [(f"is all {own}" in each.message, each.place.file.stem) for each in found]
        assert said == [(True, "a")] * is_unseen
