"""SVG art against resvg, a complete renderer: what stays vector must look the same."""

import base64
import io
import random

import pytest
import resvg_py
from PIL import Image, ImageChops

from pnp.drawing.items import Box, Colour, Drawing, Picture
from pnp.errors import PnpError
from pnp.layout.art import place_art
from pnp.render.pixels import rasterise
from tests.layout.making import leaves, write

SIDE = 200
SPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
STOPS = '<stop stop-color="red"/><stop offset="100%" stop-color="blue" stop-opacity=".6"/>'
BLOB = '<path d="M20 80Q50-40 80 80z" fill="url(#g)"/>'
BLUR = '<filter id="f"><feGaussianBlur stdDeviation="5"/></filter>'
CORNER = '<path d="M40 90 50 40 60 90" fill="none" stroke="red" stroke-width="12" %s/>'


def svg(body, root='viewBox="0 0 100 100"'):
    return f'<svg {SPACES} width="{SIDE}" height="{SIDE}" {root}>{body}</svg>'


def drawn(folder, source, **options):
    item = place_art(write(folder, "a.svg", source), Box(0, 0, SIDE, SIDE), **options)
    is_vector = not any(isinstance(leaf, Picture) for leaf, _ in leaves([item]))
    return rasterise(Drawing(SIDE, SIDE, (item,)), 72), is_vector


def assert_like_resvg(folder, source, as_vector):
    ours, is_vector = drawn(folder, source)
    png = resvg_py.svg_to_bytes(
        svg_string=source, background="white", skip_system_fonts=True, dpi=96
    )
    theirs = Image.open(io.BytesIO(bytes(png))).convert("RGB")
    assert theirs.getextrema() != ((255, 255),) * 3
    difference = ImageChops.difference(ours.reduce(5), theirs.reduce(5))
    assert max(high for _, high in difference.getextrema()) < 56
    assert is_vector == as_vector


@pytest.mark.parametrize(
    "source",
    [
        svg('<rect x="10%" y="5" width="60" height="1.5cm" rx="20" ry="8" fill="teal"/>'),
        svg(
            '<ellipse cx="50" cy="40" rx="40" ry="20" fill="none" stroke="red" stroke-width="8"'
            ' stroke-dasharray="30,9"/>'
        ),
        svg(
            '<polygon points="50,5 80,95 5,35 95,35 20,95" fill-rule="evenodd"/>'
            '<line x2="90" y2="20" stroke="red" stroke-width="5"/>'
        ),
        svg('<path d="M10 50a20 30 30 1050-5l.5.5e1ZL90 90 20 90"/>'),
        svg(
            '<g transform="rotate(20 50 50) skewX(10)translate(9)scale(.8 .5)" opacity=".5">'
            '<circle cx="40" cy="50" r="30"/><circle cx="60" cy="50" r="30" fill="red"/></g>'
        ),
        svg(
            '<defs><circle id="c" r="15"/></defs><use href="#c" x="20" y="20" fill="red"/>'
            '<use xlink:href="#c" x="30" y="30" transform="scale(2)"/>'
        ),
        svg(
            '<symbol id="s" viewBox="0 0 10 10"><circle r="12"/></symbol>'
            '<use href="#s" x="10" width="50" height="80"/>'
        ),
        svg(
            f'<linearGradient id="g" gradientTransform="rotate(90)">{STOPS}</linearGradient>{BLOB}'
        ),
        svg(
            f'<linearGradient id="s">{STOPS}</linearGradient>'
            f'<radialGradient id="g" href="#s" fx="30%"/>{BLOB}'
        ),
        svg(
            f'<linearGradient id="g" gradientUnits="userSpaceOnUse" x1="40" x2="60%">{STOPS}'
            f"</linearGradient>{BLOB}"
        ),
        svg(
            '<clipPath id="c" transform="translate(20)"><circle cx="20" cy="40" r="30"/>'
            "</clipPath>"
            '<rect width="70" height="50" clip-path="url(#c)" transform="translate(0 20)"/>'
        ),
        svg(
            "<style>/* x */ .a,.b{fill:red} #i{fill:blue} rect{stroke:lime;stroke-width:9}"
            '</style><rect class="a" fill="black" x="9" y="9" width="30" height="30"/><rect'
            ' id="i" class="b" x="55" y="55" width="30" height="30" style="paint-order:stroke"'
            "/>"
        ),
        svg(
            '<g color="red" visibility="hidden"><circle r="40"/>'
            '<circle cx="70" cy="70" r="20" fill="currentColor" visibility="visible"/></g>'
            '<circle cx="70" r="30" display="none"/>'
        ),
        svg('<rect x="-99" y="-99" width="120" height="120"/>', 'viewBox="10 10 20 40"'),
        svg('<circle r="9"/>', 'viewBox="0 0 20 10" preserveAspectRatio="xMinYMax slice"'),
        svg(
            '<rect x="20" y="20" width="50" height="50" stroke="red" stroke-width="9"'
            ' stroke-miterlimit="10"/>'
        ),
        '<!DOCTYPE svg [<!ENTITY ink "red">]>' + svg('<circle r="50" fill="&ink;"/>'),
    ],
    ids=lambda _: "",
)
def test_plain_svg_stays_vector(tmp_path, source):
    assert_like_resvg(tmp_path, source, as_vector=True)


@pytest.mark.parametrize(
    "body",
    [
        f'{BLUR}<circle cx="50" cy="50" r="30" filter="url(#f)"/>',
        f'{BLUR}<style>.a{{filter:url(#f)}}</style><circle class="a" cx="50" cy="50" r="30"/>',
        '<mask id="m"><circle r="60" fill="gray"/></mask>'
        '<rect width="90" height="90" mask="url(#m)"/>',
        f'<pattern id="g" width=".3" height=".3"><circle r="12"/></pattern>{BLOB}',
        f'<linearGradient id="g" x2=".2" spreadMethod="reflect">{STOPS}</linearGradient>{BLOB}',
        f'<linearGradient id="g">{STOPS}</linearGradient>'
        '<circle r="60" stroke="url(#g)" stroke-width="9"/>',
        '<clipPath id="c"><circle r="50"/><circle cx="50" r="50"/></clipPath>'
        '<rect width="90" height="90" clip-path="url(#c)"/>',
        '<style>g > circle{fill:red}</style><g><circle r="50"/></g>',
        '<circle r="50" fill="red"/>'
        '<circle cx="40" r="50" fill="cyan" style="mix-blend-mode:multiply"/>',
        '<svg x="20" width="30" height="30"><circle r="50"/></svg>',
        CORNER % 'stroke-miterlimit="10"',
        CORNER % 'stroke-dasharray="20" stroke-dashoffset="10"',
    ],
    ids=lambda _: "",
)
def test_anything_else_is_drawn_as_pixels(tmp_path, body):
    assert_like_resvg(tmp_path, svg(body), as_vector=False)


@pytest.mark.parametrize("seed", range(12))
def test_random_path_data(tmp_path, seed):
    chance, data = random.Random(seed), "M50 50"
    counts = {"L": 2, "H": 1, "V": 1, "C": 6, "S": 4, "Q": 4, "T": 2, "A": 2, "M": 2, "Z": 0}
    for letter in chance.sample(sorted(counts) * 2, 16):
        low, high, case = chance.choice([(0, 100, str.upper), (-30, 30, str.lower)])
        numbers = [round(chance.uniform(low, high), 1) for _ in range(counts[letter])]
        arc = [chance.randint(0, 50), chance.randint(9, 50), chance.randint(0, 360)]
        arc += [chance.randint(0, 1), chance.randint(0, 1)]
        data += case(letter) + " ".join(map(str, (arc if letter == "A" else []) + numbers))
    keys = (
        'fill="none" stroke="red" stroke-width="2" stroke-linejoin="round" stroke-linecap="round"'
    )
    assert_like_resvg(tmp_path, svg(f'<path d="{data}" {keys}/>'), as_vector=True)


@pytest.mark.parametrize("extra", ["", '<circle r="1" filter="url(#f)"/>'])
def test_current_colour_is_the_layouts(tmp_path, extra):
    source = svg(f'{BLUR}<rect width="100" height="100" fill="currentColor"/>{extra}')
    for colour in ((1, 0, 0), (0, 0, 1)):
        image, is_vector = drawn(tmp_path, source, colour=Colour(*colour))
        assert image.getpixel((100, 100)) == tuple(255 * each for each in colour)
        assert is_vector == (not extra)


def embedded(source):
    return f'<image href="data:image/svg+xml;base64,{base64.b64encode(source.encode()).decode()}"/>'


LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 9}">' for n in range(12))
COPIES = "".join(f'<g id="g{n + 1}">' + f'<use href="#g{n}"/>' * 9 + "</g>" for n in range(12))


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (svg('<image href="../private.png"/>'), "links to `../private.png`"),
        (svg('<image xlink:href="#/../../private.png"/>'), "links to"),
        (svg('<filter id="f"><feImage href="../private.png"/></filter>'), "links to"),
        (svg('<use href="other.svg#a"/>'), "links to"),
        (svg(embedded(svg('<image href="../private.png"/>'))), "links to"),
        (svg('<image href="data:image/png;base64,AAAA"/>'), "damaged or too large"),
        ('<!DOCTYPE svg [<!ENTITY x SYSTEM "../private.txt">]>' + svg("&x;"), "entity `x`"),
        (f'<!DOCTYPE svg [<!ENTITY e0 "ha">{LAUGHS}]>' + svg("&e12;"), "entity `e1`"),
        (svg(f'<circle id="g0" r="1"/>{COPIES}'), "copies its parts"),
        (svg('<g id="a"><use href="#a"/></g>'), "in a circle"),
        (svg("<g>" * 500 + "</g>" * 500), "nests them"),
        (svg("<g>"), "is damaged"),
        ("<svg/>", "has no size"),
    ],
    ids=lambda value: value[:16],
)
def test_unsafe_or_damaged_files_are_refused(tmp_path, source, words):
    with pytest.raises(PnpError, match=words) as refusal:
        drawn(tmp_path, source)
    assert refusal.value.problems[0].place.file.name == "a.svg"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "iso-8859-1"])
def test_encodings(tmp_path, encoding):
    head = f'<?xml version="1.0" encoding="{encoding.removesuffix("-sig")}"?>\r\n'
    source = head + svg('<title>Épée</title><circle r="90" fill="red"/>')
    assert drawn(tmp_path, source.encode(encoding))[0].getpixel((9, 9)) == (255, 0, 0)
