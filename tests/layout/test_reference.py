"""The reference, the JSON Schema and the example project stay in step with the code."""

import json
import re

import jsonschema
import pytest
import yaml
from PIL import Image, ImageChops

from pnp.game import open_game
from pnp.layout.engine import LayoutEngine
from pnp.layout.expressions import filters
from pnp.layout.language.schema import schema_text
from pnp.layout.language.vocabulary import FILE_KEYS, KINDS, SHAPES
from pnp.source.request import Request
from tests.layout.reference import DOCS, EXAMPLES, PAGE, drawings, picture

EXAMPLE = DOCS.parent / "examples" / "lantern-trail"
VALIDATOR = jsonschema.Draft7Validator(json.loads(schema_text()))
AGAIN = "run `python -m tests.layout.reference`"


def test_every_example_builds_and_matches_its_picture(tmp_path):
    drawn = drawings(tmp_path)
    assert drawn.keys() == {file.stem for file in (DOCS / "layouts").glob("*.png")} != set()
    for name, cards in drawn.items():
        assert [problem for card in cards for problem in card.problems] == []
        assert f"](../layouts/{name}.png)" in PAGE
        with Image.open(DOCS / "layouts" / f"{name}.png") as stored:
            ours = picture(cards[0])
            assert ours.size == stored.size  # or only what they share would be compared
            difference = ImageChops.difference(ours.reduce(2), stored.reduce(2))
        assert max(high for _, high in difference.getextrema()) < 24, f"{name}: {AGAIN}"


def test_the_reference_lists_exactly_the_keys_that_exist():
    tables = re.findall(r"^\| (?:key|element) \|.*?\n\n", PAGE, re.M | re.S)
    cells = [row.split("|")[1] for table in tables for row in table.strip().splitlines()]
    listed = set(re.findall(r"`([a-z-]+)`", " ".join(cells)))
    keys = {*FILE_KEYS, *(key for keys in KINDS.values() for key in keys)}
    assert listed - keys == {"linear", "angle", "radial", "centre"}
    assert keys - listed == {*KINDS, "with"} - listed
    for word in (*KINDS, *SHAPES, *filters.FILTERS.keys() - {"d"}, *filters.FUNCTIONS):
        assert re.search(rf"`(\w+ \\\| )?{word}[`(]", PAGE), word


def test_the_stored_schema_is_current():
    assert (DOCS / "layout.schema.json").read_text(encoding="utf-8") == schema_text(), AGAIN


def test_the_schema_accepts_real_layouts():
    VALIDATOR.check_schema(VALIDATOR.schema)
    files = [file.read_text(encoding="utf-8") for file in EXAMPLE.glob("layouts/*.yaml")]
    assert files
    for text in (*EXAMPLES.values(), *files):
        VALIDATOR.validate(yaml.safe_load(text))


@pytest.mark.parametrize(
    "text",
    [
        "drwa: []",
        "draw: [{text: A, colur: red}]",
        "draw: [{group: [{shape: star, font: Cinzel}]}]",
        "draw: [{left: 1}]",
        "background: {lineer: [red, blue]}",
        "styles: {title: {sise: 3}}",
    ],
)
def test_the_schema_refuses_mistakes(text):
    assert not VALIDATOR.is_valid(yaml.safe_load(text))


def test_the_example_project_is_laid_out_without_a_warning():
    project = open_game(Request(str(EXAMPLE))).project
    engine = LayoutEngine(project)
    assert {deck.kind for deck in project.decks} == {"cards", "tokens", "board"}
    for deck, card in project.faces():
        drawing = engine.lay_out(deck, card)
        assert drawing.items and drawing.problems == ()


def test_the_example_project_builds_and_passes_its_check(built, run_pnp):
    folder = built(EXAMPLE)
    assert (folder / "print" / "lantern-trail-rules.pdf").is_file()
    assert run_pnp("check", EXAMPLE, "-o", folder).exit_code == 0
