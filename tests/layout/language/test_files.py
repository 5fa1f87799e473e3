"""Layouts that build on one another, and the mistakes that people make in them."""

import random

import pytest
import yaml
from pytest import approx

from pnp.layout.engine import LayoutEngine
from pnp.layout.language.vocabulary import KINDS
from pnp.render.pixels import rasterise
from tests.layout.making import Print, draw, lay_out, letters, problems, project_of, runs, write

BASE = {
    "layouts/theme.yaml": "vars: {word: Theme}\nstyles: {big: {size: 20, colour: blue}}",
    "layouts/base.yaml": """
        include: theme
        background: lime
        draw:
          - {name: badge, shape: rect, left: 1, top: 20, size: 5, fill: red}
          - group:
              - {name: title, text: "{{ word }}", style: big}
              - {name: note, text: Note, italic: true}
    """,
}


def test_extending_changes_by_name(tmp_path):
    layout = """
        extends: base
        vars: {word: Own}
        styles: {big: {size: 15}}
        draw:
          - {name: badge, right: 1}
          - {name: note, if: false}
          - {text: A, before: title}
          - {text: Z}
    """
    drawing = draw(tmp_path, layout, files=BASE)
    assert letters(drawing) == "AOwnZ"
    assert (runs(drawing)[1].size, runs(drawing)[1].fill) == (15, (0, 0, 1, 1))
    assert Print(drawing).area("red") == approx((34, 20, 39, 25), abs=0.15)
    assert Print(drawing).shows("lime", 20, 35)
    assert {"card.yaml", "base.yaml", "theme.yaml"} <= {file.name for file in drawing.inputs}


def test_a_change_can_clear_a_key_move_an_element_or_replace_its_kind(tmp_path):
    layout = """
        extends: base
        draw:
          - {name: title, style: , after: note}
          - {name: badge, text: B}
    """
    drawing = draw(tmp_path, layout, files=BASE)
    assert letters(drawing) == "BNoteTheme" and runs(drawing)[-1].size == 9


def test_a_layout_is_chosen_per_card_and_leaves_its_base_alone(tmp_path):
    rows = [{"name": "A", "layout": ""}, {"name": "B", "layout": "base"}]
    drawings = lay_out(tmp_path, "extends: base\ndraw: [{name: note, text: New}]", rows, BASE)
    assert [letters(each) for each in drawings] == ["ThemeNew", "ThemeNote"]


def test_a_project_may_extend_the_bundled_layout_that_it_replaces(tmp_path):
    files = {"layouts/common/back.yaml": "extends: common/back\ndraw: [{name: title, text: Mine}]"}
    assert letters(draw(tmp_path, "extends: common/back", files=files)) == "MineCARDS"


def test_all_mistakes_come_at_once_and_each_only_once(tmp_path):
    layout = """
        backgrond: red
        draw:
          - text: "{{ cots }}"
            colur: red
          - shape: cirle
            left: 5 miles
          - image: fox.png
          - text: "{{ name | uper }}"
            style: titel
          - use: bagde
          - shape: rect
            fill: "{{ name }}"
        styles: {title: {size: 12}}
        parts: {badge: []}
    """
    rows = [{"name": f"Card {number}", "cost": number} for number in range(200)]
    found = problems(tmp_path, layout, rows)
    expected = [
        (1, "did you mean `background`?"),
        (3, "no column `cots`; did you mean `cost`?"),
        (4, "did you mean `colour`?"),
        (5, "did you mean `circle`?"),
        (6, "`5 miles` is not a length"),
        (7, "did you mean `art`?"),
        (8, "no filter `uper`; did you mean `upper`?"),
        (9, "no style `titel`; did you mean `title`?"),
        (10, "no part `bagde`; did you mean `badge`?"),
        (12, "row 2, column `name`, card cards/card-0, and 199 more cards"),
    ]
    assert [(each.place.file.name, each.place.line) for each in found] == [
        ("card.yaml", line) for line, _ in expected
    ]
    for problem, (_, words) in zip(found, expected, strict=True):
        assert words in problem.message and problem.severity == "error"


def test_separate_processes_word_a_widespread_mistake_alike(tmp_path):
    rows = [{"name": f"Card {number}"} for number in range(9)]
    project = project_of(tmp_path, "draw: [{shape: rect, size: '{{ name }}'}]", rows)
    deck = project.decks[0]
    assert len({LayoutEngine(project).lay_out(deck, card).problems for card in deck.cards}) == 1


def test_a_bad_cell_is_traced_through_variables(tmp_path):
    layout = "vars: {more: '{{ cost + 1 }}'}\ndraw: [{text: '{{ more }}'}]"
    rows = [{"name": "A", "cost": "1"}, {"name": "B", "cost": "X"}]
    (problem,) = problems(tmp_path, layout, rows)
    assert problem.place.line == 1 and "`X` is not a number" in problem.message
    assert "row 3, column `cost`, card cards/b" in problem.message


def nested(depth):
    return "[{repeat: 99, group: " * depth + "[{shape: rect}]" + "}]" * depth


@pytest.mark.parametrize(
    ("layout", "words"),
    [
        ("", "is empty"),
        ("- text: A", "must be written as `key: value` lines"),
        ("draw: {text: A}", "must be a list"),
        ("format: 2\ndraw: []", "format"),
        ("unit: furlong", "not one of its choices"),
        ("extends: bass", "no layout `bass`; did you mean `base`?"),
        ("extends: card", "in a circle"),
        ("extends: ../../elsewhere.yaml", "outside the project's folder"),
        ("extends: base\ndraw: [{name: titel, size: 3}]", "did you mean `title`?"),
        ("draw: [{text: A, if: '{{ name }} > 3'}]", "write one expression"),
        ("draw: [{text: A, if: name = 3}]", "write `==`"),
        ("draw: [{text: '{{ Rules text }}'}]", "a column with a space"),
        ("draw: [{text: '{{ deck }}'}]", 'card["deck"]'),
        ("draw: [{text: '{{ game.titel }}'}]", "did you mean `title`?"),
        ("draw: [{shape: rect, colour: red}]", "did you mean `fill`?"),
        ("draw: [{shape: rect, fill: rde}]", "did you mean `red`?"),
        ("draw: [{shape: rect, opacity: 50}]", "from 0 to 1, or a percentage"),
        ("draw: [{shape: rect, left: 1, right: 1, width: 3}]", "`right` has no effect"),
        ("draw: [{path: M0 0 L5 five}]", "cannot be read at `5 five`"),
        ("draw: [{text: A, repeat: name}]", "`Fox` is not a count"),
        ("parts: {p: {with: {n: }}}\ndraw: [{use: p}]", "needs `n`"),
        ("parts: {p: [{use: p}]}\ndraw: [{use: p}]", "does a part use itself?"),
        ("draw: [{shape: rect, repeat: 1000000000}]", "more than 5,000 times"),
        (f"draw: {nested(8)}", "more than 20,000 elements"),
        ("draw: [{shape: rect, width: 999999in}]", "far larger than any page"),
        (
            "vars: {v0: x, "
            + "".join(f"v{n + 1}: ['{{{{ v{n} }}}}', '{{{{ v{n} }}}}'], " for n in range(40))
            + "}\ndraw: [{text: '{{ v40 }}'}]",
            "more than 100,000",
        ),
    ],
    ids=lambda value: value[:40],
)
def test_mistakes(tmp_path, layout, words):
    (problem,) = problems(tmp_path, layout, files=BASE)
    assert words in problem.message and problem.place.file.name == "card.yaml"


def test_a_linked_layout_outside_the_folder_needs_trust(tmp_path):
    outside = write(tmp_path, "outside.yaml", "draw: [{text: Secret}]")
    (tmp_path / "game" / "layouts").mkdir(parents=True)
    try:
        (tmp_path / "game" / "layouts" / "link.yaml").symlink_to(outside)
    except OSError:
        pytest.skip("this account cannot make links")
    (drawing,) = lay_out(tmp_path / "game", "extends: link")
    assert "outside" in drawing.problems[0].message and letters(drawing) == ""
    assert letters(draw(tmp_path / "game", "extends: link", trust=True)) == "Secret"


ODD_VALUES = [
    *(None, "", "0", "-1", "1", "7", "0.001", "9000", "50%", "-50%", "auto", "true", "none", "red"),
    *("0 0", "0 0, 0 0", "1 2 3 4", "top", "left", "fill", "tile", "star", "arc", "circle", "p"),
    *(
        "M0 0",
        "M0 0 9 9z",
        "a.svg",
        "{{ name }}",
        "{{ [] }}",
        "{{ card }}",
        "{{ none }}",
        "{{ x }}",
    ),
    *([], ["red", "blue"], [["1"]], {}, {"radial": ["red", "blue"], "radius": "0"}, {"a": None}),
]


def odd_element(chance, depth=0):
    kind = chance.choice(sorted(KINDS))
    usual = {"shape": "star", "line": "0 0 9 9", "polygon": "0 0 9 9 0 9", "path": "M0 0 9 9z"}
    element = {kind: (usual | {"art": "a.svg", "use": "p", "icon": "star"}).get(kind, "Some text")}
    if KINDS[kind][kind].form == "elements":
        element[kind] = [odd_element(chance, depth + 1) for _ in range(3 - depth)]
    for key in chance.sample(sorted(KINDS[kind].keys() - {"if", "before", "after"}), 9):
        element[key] = chance.choice(ODD_VALUES)
    return element


@pytest.mark.parametrize("seed", range(4))
def test_no_mix_of_keys_and_values_crashes(tmp_path, seed):
    chance = random.Random(seed)
    layout = {"parts": {"p": [{"text": "A"}]}, "draw": [odd_element(chance) for _ in range(60)]}
    files = {"a.svg": '<svg viewBox="0 0 2 1"><circle r="1"/></svg>'}
    (drawing,) = lay_out(tmp_path, yaml.safe_dump(layout, sort_keys=False), files=files)
    assert drawing.problems and all(each.place.file for each in drawing.problems)
    assert rasterise(drawing, 25.4).size == (40, 40)
