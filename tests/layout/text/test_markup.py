import random

import pytest

from pnp.drawing.items import Colour
from pnp.layout.text.markup import Span, SpanStyle, escape, parse

RED = Colour(1, 0, 0)


def test_spans_nest():
    assert parse("a **b *c*** [red]{coin}<u>d</u>[/]") == [
        Span("a "),
        Span("b ", SpanStyle(bold=True)),
        Span("c", SpanStyle(bold=True, italic=True)),
        Span(" "),
        Span("coin", SpanStyle(colour=RED), is_icon=True),
        Span("d", SpanStyle(colour=RED, underline=True)),
    ]


def test_a_colour_returns_after_an_inner_one():
    colours = [span.span_style.colour for span in parse("[red]a[#00f]b[/]c[/red]d")]
    assert colours == [RED, Colour(0, 0, 1), RED, None]


@pytest.mark.parametrize(
    "text",
    [
        "*",
        "2 * 3 * 4",
        "2*3*4",
        "X*2 and Y*2",
        "a */* or a */*",
        "Cost* and gain*",
        "**never closed",
        "*****",
        "[Action] card[s] [/]",
        "[red] alert",
        "<b>open, a < b > c",
        "{} { x } {a,b}",
        "C:\\art",
    ],
)
def test_what_is_not_markup_prints_as_typed(text):
    assert parse(text) == [Span(text)]


def test_emphasis_needs_no_spaces_in_japanese():
    assert parse("カード*一枚*引く")[1] == Span("一枚", SpanStyle(italic=True))


def test_escaped_text_always_prints_as_typed():
    rng = random.Random(1)
    parts = ["*", "**", "\\", "n", "{", "coin", "}", "[red]", "[/]", "<b>", "</b>", "<br>", " "]
    for _ in range(500):
        text = "".join(rng.choices(parts, k=rng.randint(1, 12)))
        assert parse(escape(text)) == [Span(text)]
