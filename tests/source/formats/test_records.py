"""Lists in YAML and JSON."""

import json

import pytest

from tests.source.lists import copies, fields, load, refusal, said

TWO = [("Fox", 2), ("Owl", 1)]


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        ("yaml", "# beasts\n- name: Fox\n  count: 2\n\n# birds\n- name: Owl\n  count:\n"),
        ("yml", "title: My game\ncards:\n  - {name: Fox, qty: 2}\n  - {Name: Owl}\n"),
        ("yaml", "Fox:\n  qty: 2\nOwl:\n"),
        ("yaml", "- Fox: {qty: 2}\n- Owl: {qty: 1}\n"),
        ("yaml", "Fox: 2\nOwl: 1\n"),
        ("yaml", "name: Fox\nqty: 2\n---\nname: Owl\n---\n"),
        (
            "yaml",
            "base: &b {qty: 2}\ncards:\n- {<<: *b, name: Fox}\n- {<<: *b, name: Owl, qty: 1}",
        ),
        ("yaml", "beasts:\n- {name: Fox, qty: 2}\nbirds:\n- {name: Owl}\n"),
        ("yaml", "beasts:\n  Fox: {qty: 2}\nbirds:\n  Owl: {qty: 1}\n"),
        ("yaml", "beasts:\n  Fox: {qty: 2}\n  Owl: {qty: 1}\n"),
        ("yaml", "beasts: {cards: [{name: Fox, qty: 2}]}\nbirds: {cards: [Owl]}\n"),
        ("yaml", "decks:\n- {name: A, cards: [{name: Fox, qty: 2}]}\n- {name: B, cards: [Owl]}"),
        ("json", '{"black": [{"name": "Fox", "qty": 2}], "white": ["Owl"]}'),
        ("json", '[{"name": "Fox", "qty": 2}, {"name": "Owl", "qty": null}]'),
        (
            "json",
            '{"version": 1, "data": {"cards": [{"name": "Fox", "qty": 2.0}, {"name": "Owl"}]}}',
        ),
        ("json", '{"f1": {"name": "Fox", "qty": 2}, "o1": {"name": "Owl"}}'),
        ("json", '{"name": ["Fox", "Owl"], "qty": [2, 1]}'),
        ("json", '[["name", "qty"], ["Fox", 2], ["Owl", 1]]'),
        ("json", '[\n// beasts\n{"name": "Fox", "qty": 2,},\n{"name": "Owl"},\n]'),
        ("jsonl", '{"name": "Fox", "qty": 2}\n{"name": "Owl"}\n'),
        ("txt", '[{"name": "Fox", "qty": 2}, {"name": "Owl"}]'),
    ],
)
def test_every_usual_shape(tmp_path, suffix, text):
    assert copies(load(tmp_path, text, f"a.{suffix}")) == TWO


def test_values_stay_as_typed(tmp_path):
    text = "- {name: NO, a: 007, b: 1.10, c: 9/11, d: 1:30, e: , f: 2024-01-02, g: null, h: None}"
    assert list(fields(load(tmp_path, text, "a.yaml"))[0].values()) == [
        *("NO", "007", "1.10", "9/11", "1:30", "", "2024-01-02", "", "None")
    ]
    text = '[{"name": "a, ] // b", "a": 1.10, "b": 3, "c": true, "d": 1e3, "e": "\\ud800x"}]'
    assert list(fields(load(tmp_path, text, "a.json"))[0].values()) == [
        *("a, ] // b", "1.10", "3", "true", "1e3", "x")
    ]


def test_nested_values_become_text(tmp_path):
    text = "- name: Fox\n  tags: [wild, red]\n  stats: {attack: 2}\n  text: [Run., Hide.]\n"
    assert fields(load(tmp_path, text, "a.yaml")) == [
        {"name": "Fox", "tags": "wild, red", "stats attack": "2", "text": "Run.\nHide."}
    ]


def test_cards_with_only_nested_values_are_not_decks(tmp_path):
    text = "Fox:\n  stats: {attack: 2}\nOwl:\n  stats: {attack: 1}\n"
    assert copies(load(tmp_path, text, "a.yaml")) == [("Fox", 1), ("Owl", 1)]


@pytest.mark.parametrize("key", ["cards", "beasts"])
def test_a_list_that_is_left_out_is_named(tmp_path, key):
    project = load(
        tmp_path, f"tags: [wild]\n{key}: [{{name: Fox, qty: 2}}, {{name: Owl}}]", "a.yaml"
    )
    assert copies(project) == TWO
    assert "left out `tags`" in said(project)


def test_named_lists_are_decks_and_can_be_chosen(tmp_path):
    text = "white: [A fox., An owl.]\nblack:\n- Why?\n"
    assert [deck.id for deck in load(tmp_path, text, "a.yaml").decks] == ["white", "black"]
    assert copies(load(tmp_path, text, "a.yaml", sheet="black")) == [("Why?", 1)]


@pytest.mark.parametrize(
    ("suffix", "text", "cause"),
    [
        ("yaml", "- name: Fox\n- name: Owl\n  qty: -1\n", "line 2, column `qty`"),
        ("json", '[{"name": "Fox"}, {"name": "Owl", "qty": -1}]', "row 2, column `qty`"),
        ("json", '[{"name": "Fox"}\n{"name": "Owl"}]', "line 2: this is not valid JSON"),
        ("json", '[{"name": "Fox", "name": "Owl"}]', "`name` twice"),
        ("json", '{"SaveName": "x", "ObjectStates": []}', "Tabletop Simulator save"),
        ("json", '{"name": "package", "version": "1"}', "not a list of cards"),
        ("json", "[]", "empty"),
        ("json", "42", "not a list of cards"),
        ("yaml", "just words", "not a list of cards"),
        ("json", '[{"a": 1},', "at its end"),
        pytest.param("json", "[" * 5000 + "]" * 5000, "limit of 80", id="deep"),
        ("json", '[{"a":' + "[" * 90 + "]" * 90 + "}]", "limit of 80"),
    ],
    ids=lambda value: value[:20],
)
def test_mistakes(tmp_path, suffix, text, cause):
    assert cause in refusal(load, tmp_path, text, f"a.{suffix}")


@pytest.mark.parametrize(
    ("decks", "size", "limit"), [(201, 1, "200 decks"), (3, 7000, "20,000 rows")]
)
def test_several_lists_share_the_limits(tmp_path, decks, size, limit):
    text = json.dumps({f"d{at}": ["Fox"] * size for at in range(decks)})
    assert limit in refusal(load, tmp_path, text, "a.json")


@pytest.mark.parametrize(
    "text",
    [
        "cards:\n  beasts: [Fox]\n  birds: [Owl]\n",
        "decks:\n- {name: Beasts, cards: [Fox]}\n- {name: Birds, cards: [Owl]}\n",
    ],
)
def test_a_list_inside_a_wrapper_can_be_chosen(tmp_path, text):
    assert copies(load(tmp_path, text, "a.yaml", sheet="birds")) == [("Owl", 1)]
