"""Faults planted in the builder, and left there while the check runs. Each is caught."""

from dataclasses import replace

import pytest
from PIL import Image, ImageOps

from pnp.build import build
from pnp.check.built import Built
from pnp.check.printed.rulebook import check_rulebook
from pnp.check.printed.sheets import check_cards_and_sheets
from pnp.drawing.items import Colour, GlyphRun, Group
from pnp.game import open_game
from pnp.layout.engine import LayoutEngine
from pnp.layout.expressions.scope import CardData
from pnp.layout.paint import art_elements, boxes, painter, text_elements
from pnp.layout.paint.art_cache import ArtCache
from pnp.layout.text.setter import Typesetter
from pnp.render import artwork, stamp
from pnp.source.request import Request
from tests.projects import write_project

FACE = """\
background: white
draw:
  - {shape: rectangle, top: 0, height: 14, fill: "{{ tint }}"}
  - {text: "{{ name }}", inset: 3 12 76 4, size: 14, colour: white}
  - {text: "{{ cost }}", right: 3, top: 3, width: 8, height: 9, size: 14, colour: white}
  - {art: "{{ art }}", left: 4, top: 16, width: 34, height: 26, fit: fill}
  - {art: "{{ badge }}", right: 4, top: 16, size: 18}
  - {icon: star, right: 6, top: 35, size: 8}
  - column:
      - {art: "{{ art }}", height: 10}
      - {text: "{{ rules }}"}
    inset: 46 4 4
"""
BACK = 'background: "{}"\ndraw: [{{text: {}, inset: 40% 8%, size: 14, colour: white}}]'
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="{}" fill="{}"/></svg>'
ROWS = [
    {"name": "Fox", "cost": "2", "rules": "Deal **2** damage. Then draw a card, if you can."},
    {"name": "Owl", "cost": "5", "rules": "Look at the top card of the deck. Gain {star} twice."},
]


def problems_after_building(folder):
    looks = [("#a03020", "day"), ("#2040a0", "night")]
    rows = [
        row | {"tint": tint, "art": f"{name}.png", "badge": f"{name}.svg", "back": name}
        for row, (tint, name) in zip(ROWS, looks, strict=True)
    ]
    deck = "{cards: cards.csv, layout: face}"
    project = write_project(folder / "project", rows, deck, "rulebook: rules.md")
    (project / "rules.md").write_text("# Play\n\nShuffle everything well.\n", "utf-8")
    (project / "layouts/face.yaml").write_text(FACE, "utf-8")
    for tint, name in looks:
        (project / f"layouts/{name}.yaml").write_text(BACK.format(tint, name), "utf-8")
        (project / f"{name}.svg").write_text(SVG.format("M0 0H9V9H5V4H0Z", tint), "utf-8")
        ImageOps.colorize(Image.linear_gradient("L"), tint, "gold").save(project / f"{name}.png")
    build(Request(str(project)), folder / "out")
    built = Built(folder / "out", open_game(Request(str(project))).project, None)
    return [str(each) for each in (*check_cards_and_sheets(built), *check_rulebook(built))]


def other(name):
    return name.replace("day", "\0").replace("night", "day").replace("\0", "night")


def next_card(deck, card):
    cards = deck.backs if card.is_back else deck.cards
    return cards[(cards.index(card) + 1) % len(cards)]


def text_first(items):
    return sorted(items, key=lambda item: not isinstance(item, GlyphRun))


WHITE = Colour(1, 1, 1)
MISSING, MISPLACED = "is missing, or is not printed", "is not in its place, or has other colours"
# What is replaced, what takes its place (given the real one first), and what the check says.
FAULTS = {
    "no text is drawn": (stamp.Pen, "_text", lambda real, pen, run: None, f"`Fox` {MISSING}"),
    "the rulebook has no text": (stamp.Pen, "_text", lambda *_: None, "`shuffle`"),
    "text is white on white": (
        stamp.Pen,
        "_text",
        lambda real, pen, run: real(pen, replace(run, fill=WHITE)),
        "is printed in #ffffff, not #000000",
    ),
    "text is transparent": (
        stamp.Pen,
        "_text",
        lambda real, pen, run: real(pen, replace(run, fill=run.fill._replace(alpha=0))),
        "`Fox` cannot be seen",
    ),
    "a line loses its last letter": (
        stamp.Pen,
        "_text",
        lambda real, pen, run: real(pen, replace(run, glyphs=run.glyphs[:-1])),
        MISSING,
    ),
    "text lies under its panel": (
        stamp.Pen,
        "draw",
        lambda real, pen, items: real(pen, text_first(items)),
        "`Owl` cannot be seen",
    ),
    "no shapes are drawn": (stamp.Pen, "_shape", lambda *_: None, f"face.yaml {MISPLACED}"),
    "no pictures are drawn": (
        stamp.Pen,
        "_picture",
        lambda *_: None,
        "`day.png` is not on the card",
    ),
    "red and blue change places": (
        stamp,
        "_rgb",
        lambda real, colour: real(Colour(*colour[2::-1])),
        f"background at line 1 of day.yaml {MISPLACED}",
    ),
    "pictures are upside down": (
        artwork,
        "scaled_pixels",
        lambda real, *given: ImageOps.flip(real(*given)),
        "`night.png` is not on the card",
    ),
    "a card has its neighbour's picture": (
        ArtCache,
        "find",
        lambda real, cache, name, beside: real(
            cache, other(name) if ".png" in name else name, beside
        ),
        "`day.png` is not on the card",
    ),
    "a card has its neighbour's SVG": (
        ArtCache,
        "find",
        lambda real, cache, name, beside: real(
            cache, other(name) if ".svg" in name else name, beside
        ),
        f"`day.svg` {MISPLACED}",
    ),
    "art is cropped wrongly": (
        art_elements,
        "frame",
        lambda real, art, box, fit, focus, zoom, crop: real(art, box, fit, (0, 0), 2, crop),
        f"`day.png` {MISPLACED}",
    ),
    "the backs are swapped": (
        LayoutEngine,
        "lay_out",
        lambda real, engine, deck, card: real(
            engine, deck, next_card(deck, card) if card.is_back else card
        ),
        f"`day` {MISSING}",
    ),
    "every card is its neighbour": (
        LayoutEngine,
        "lay_out",
        lambda real, engine, deck, card: real(
            engine, deck, card if card.is_back else next_card(deck, card)
        ),
        f"`Fox` {MISSING}",
    ),
    "what one card drew is reused for the next": (
        painter,
        "identity",
        lambda real, value: 0,
        f"`Owl` {MISSING}",
    ),
    "a cell comes from another column": (
        CardData,
        "header",
        lambda real, data, name: real(data, "name" if name == "cost" else name),
        f"`5` {MISSING}",
    ),
    "a digit changes": (
        Typesetter,
        "set",
        lambda real, setter, text, *more: real(setter, text.replace("2", "3"), *more),
        f"`2` {MISSING}",
    ),
    "a text is printed twice": (
        text_elements,
        "draw_text",
        lambda real, *given: [*real(*given), Group(tuple(real(*given)), (1, 0, 0, 1, 0, 60))],
        "which the source does not give it",
    ),
    "text is tiny": (
        text_elements,
        "style_of",
        lambda real, *given: replace(real(*given), size=2.0),
        "is set in 2.0 pt",
    ),
    "text is mirrored": (
        text_elements,
        "draw_text",
        lambda real, *given: [Group(tuple(real(*given)), (-1, 0, 0, 1, 180, 0))],
        "is mirrored or turned",
    ),
    "boxes are measured from the wrong edge": (
        boxes,
        "placed",
        lambda real, *given: (box := real(*given))._replace(y=given[1].height - box.y - box.height),
        "which is outside its box",
    ),
    "no icons are drawn": (text_elements, "draw_icon", lambda *_: [], "face.yaml cannot be seen"),
}


@pytest.fixture(autouse=True)
def one_process_and_no_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("PNP_JOBS", "1")
    monkeypatch.setenv("PNP_CACHE", str(tmp_path / "cache"))


def test_the_sound_builder_passes(tmp_path):
    assert problems_after_building(tmp_path) == []


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_in_the_builder_is_caught(name, tmp_path, monkeypatch):
    owner, attribute, faulty, said = FAULTS[name]
    real = getattr(owner, attribute)
    monkeypatch.setattr(owner, attribute, lambda *given: faulty(real, *given))
    assert said in "\n".join(problems_after_building(tmp_path))
