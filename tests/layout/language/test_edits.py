"""A layout that an earlier engine compiled serves only while its files are the same."""

import pytest

from pnp.layout import engine
from pnp.layout.language import library
from tests.layout.making import lay_out, letters, write

LAYOUT = "extends: base"
FILES = {
    "layouts/base.yml": 'include: theme\ndraw: [{text: "{{ word }}"}]',
    "layouts/theme.yaml": "vars: {word: Old}",
}


def test_an_edited_cell_compiles_no_layout(tmp_path, monkeypatch):
    layout = 'draw: [{text: "{{ name }}"}]'
    lay_out(tmp_path, layout)
    monkeypatch.setattr(engine, "compile_layout", None)
    assert letters(lay_out(tmp_path, layout, [{"name": "Owl"}])[0]) == "Owl"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("layouts/theme.yaml", "vars: {word: New}"),
        ("layouts/theme.yaml", "vars: {word: Old"),
        ("layouts/theme.yaml", None),
        ("layouts/base.yaml", "draw: [{text: New}]"),  # is found before base.yml
    ],
)
def test_a_layout_follows_every_file_that_it_builds_on(name, text, tmp_path):
    def drawn():
        (drawing,) = lay_out(tmp_path, LAYOUT)
        return letters(drawing), drawing.problems, drawing.inputs

    lay_out(tmp_path, LAYOUT, files=FILES)
    before = drawn()
    write(tmp_path, name, text) if text else (tmp_path / name).unlink()
    after = drawn()
    library._latest.cache_clear()
    assert before != after == drawn()


def test_a_layout_that_is_saved_while_it_is_read_is_not_kept(tmp_path, monkeypatch):
    read_document = library.read_document

    def saved_first(file):
        write(tmp_path, "layouts/card.yaml", "draw: [{text: New}]")
        return read_document(file)

    with monkeypatch.context() as patch:
        patch.setattr(library, "read_document", saved_first)
        assert letters(lay_out(tmp_path, "draw: [{text: Old}]")[0]) == "New"
    assert letters(lay_out(tmp_path, "draw: [{text: Old}]")[0]) == "Old"
