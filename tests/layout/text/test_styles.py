"""What markup, keywords and a workbook's own styles do to the letters."""

from dataclasses import replace

import pytest
from pytest import approx

from pnp.drawing.items import Colour, Shape
from pnp.layout.engine import LayoutEngine
from pnp.layout.text.icon_sets import material
from pnp.source.styled_text import Run, RunStyle, styled_text
from tests.layout.making import leaves, letters, project_of, runs
from tests.layout.text.setting import icon_boxes, ink_of, runs_of, set_text, typesetter

RED = Colour(1, 0, 0)


def test_underlines_and_strikes(tmp_path):
    setter = typesetter(tmp_path)
    _, top, _, bottom = ink_of(set_text(setter, "xx", size=40).items)
    under, through = (
        ink_of([each for each in set_text(setter, text, size=40).items if isinstance(each, Shape)])
        for text in ("<u>xx</u>", "<s>xx</s>")
    )
    assert top < through[1] < through[3] < bottom < under[1]


def test_raised_and_lowered_letters(tmp_path):
    plain, raised, lowered = runs_of(set_text(typesetter(tmp_path), "x<sup>2</sup><sub>n</sub>"))
    assert raised.y < plain.y - 2 < plain.y < lowered.y
    assert raised.size == lowered.size < 0.8 * plain.size


@pytest.mark.parametrize(
    ("entry", "markup"), [("italic", "*Fly*"), ("underline", "<u>Fly</u>"), ("red", "[red]Fly[/]")]
)
def test_a_keyword_looks_as_markup_would(tmp_path, entry, markup):
    keyword = set_text(typesetter(tmp_path, f"keywords: {{Fly: {entry}}}"), "Fly")
    assert keyword.items == set_text(typesetter(tmp_path), markup).items


def test_an_icons_own_scale(tmp_path):
    setter = typesetter(tmp_path, "icons: {big: {icon: star, scale: 2}}")
    star, big = icon_boxes(set_text(setter, "{star}{big}"))
    assert big.height == approx(2 * star.height)


def test_material_icons_have_the_glyphs_of_their_published_codes():
    icons = material()
    for name, code in (("sword", 0xF04E5), ("circle", 0xF0765), ("cards-heart", 0xF08D0)):
        assert icons.glyphs[name] == icons.typeface.glyph_of(chr(code)) > 0
    assert len(icons.glyphs) == 7296


def with_cells(folder, layout, *cells):
    project = project_of(folder, layout, [{"name": "A", "rule": "x"}])
    engine, deck = LayoutEngine(project), project.decks[0]
    return [engine.lay_out(deck, replace(deck.cards[0], fields={"rule": cell})) for cell in cells]


@pytest.mark.parametrize(
    "text",
    [
        "'{{ rule }}', markup: false",
        "' {{ rule }} ', markup: false",
        "'{% if rule %}{{ rule | plain }}{% endif %}'",
    ],
)
def test_a_workbooks_styles_are_printed(tmp_path, text):
    struck, raised = RunStyle(strike=True), RunStyle(script="raised", colour=RED)
    cell = styled_text([Run("*a* "), Run("3", struck), Run("1"), Run("2", raised)])
    styled, plain = with_cells(tmp_path, f"draw: [{{text: {text}}}]", cell, str(cell))
    assert (letters(styled), letters(plain)) == ("*a*312", "*a*1²")
    assert styled.texts == plain.texts == ("*a* 1²",)
    assert (runs(styled)[-1].fill, runs(styled)[-1].y < runs(styled)[0].y) == (RED, True)
    assert sum(isinstance(leaf, Shape) for leaf, _ in leaves(styled.items)) == 1


def test_a_styled_cell_is_its_meaning_in_sums_and_conditions(tmp_path):
    cell = styled_text([Run("3", RunStyle(strike=True)), Run("2", RunStyle(bold=True))])
    layout = "draw: [{text: '{{ rule + 1 }}', if: rule == 2, size: '1{{ rule }}'}]"
    (drawing,) = with_cells(tmp_path, layout, cell)
    assert (letters(drawing), runs(drawing)[0].size) == ("3", 12)
