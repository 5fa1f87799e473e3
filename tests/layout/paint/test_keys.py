"""Each key changes what is drawn, and each default is the one that the docs give."""

import pytest
from pytest import approx

from pnp.drawing.items import Group
from pnp.layout.language.vocabulary import KINDS
from tests.layout.making import Print, draw, lay_out

FILES = {"a.svg": '<svg viewBox="0 0 2 1"><circle r="1" fill="red"/></svg>'}
TEXT = 'text: "Flying 17 {star}\\nquietly over the hills", inset: 4, size: 16'
CORNER = "line: '9 9, 30 9, 9 30', stroke-width: 4"


def pixels(folder, keys):
    project = (
        "title: T\nkeywords: [Flying]\ndecks: {a: {cards: cards.csv, layout: card, size: 40x40mm}}"
    )
    (drawing,) = lay_out(folder, f"draw: [{{{keys}}}]", files=FILES | {"pnp.yaml": project})
    assert all(problem.severity == "warning" for problem in drawing.problems)
    return Print(drawing).image.tobytes()


CHANGES = [
    *(
        (TEXT, change)
        for change in (
            *("font: Cinzel", "bold: true", "italic: true", "weight: 100", "colour: red"),
            *("align: right", "valign: bottom", "line-height: 1", "paragraph-gap: 0.5"),
            *("letter-spacing: 1", "case: upper", "numerals: old-style", "outline: red"),
            *("wrap: false", "markup: false", "keywords: false", "icon-scale: 0.5", "curve: top"),
        )
    ),
    (f"{TEXT}, outline: red", "outline-width: 1"),
    (f"{TEXT}, height: 9", "min-size: 12"),
    (f"{TEXT}, height: 9", "shrink: false"),
    ("text: Internationalisation, size: 20", "hyphenate: false"),
    (CORNER, "cap: round"),
    (CORNER, "join: round"),
    (CORNER, "dash: 2 1"),
]


@pytest.mark.parametrize(("element", "change"), CHANGES, ids=[each for _, each in CHANGES])
def test_a_key_changes_the_pixels(tmp_path, element, change):
    assert pixels(tmp_path, element) != pixels(tmp_path, f"{element}, {change}")


def test_every_key_of_text_alone_is_tried():
    others = {key for kind, keys in KINDS.items() if kind != "text" for key in keys}
    tried = {change.partition(":")[0] for _, change in CHANGES}
    assert KINDS["text"].keys() - others - tried == {"text"}


@pytest.mark.parametrize(
    ("element", "default"),
    [
        ("shape: polygon", "sides: 6"),
        ("shape: star", "sides: 5, inner: 45%"),
        ("shape: circle, size: 20, stroke: red", "stroke-width: 0.25mm"),
        ("shape: circle, size: 20, shadow: red", "shadow-offset: 0.4 0.4, shadow-blur: 0"),
        ("art: a.svg", "fit: fit"),
        ("art: a.svg, fit: tile", "tile-size: 10mm"),
        ("text: Two words and more and more and more", "size: 9, line-height: 1.15"),
        (f"{TEXT}, height: 2", "min-size: 6"),
        (f"{TEXT}, outline: red", "outline-width: 0.25mm"),
    ],
)
def test_defaults(tmp_path, element, default):
    assert pixels(tmp_path, element) == pixels(tmp_path, f"{element}, {default}")


@pytest.mark.parametrize(
    ("flip", "red"),
    [("horizontal", (30, 0, 40, 10)), ("vertical", (0, 30, 10, 40)), ("both", (30, 30, 40, 40))],
)
def test_flips(tmp_path, flip, red):
    square = "{shape: rect, left: 0, top: 0, size: 10, fill: red}"
    drawing = draw(tmp_path, f"draw: [{{group: [{square}], flip: {flip}}}]")
    assert Print(drawing).area("red") == approx(red, abs=0.2)


def test_essential_art_is_kept_as_icons_are(tmp_path):
    drawing = draw(tmp_path, "draw: [{art: a.svg}, {art: a.svg, essential: true}]", files=FILES)
    assert [item.role for item in drawing.items if isinstance(item, Group)] == ["art", "icon"]
