import math
import random

import pytest

from pnp.drawing.items import Box, Colour, Stroke
from pnp.errors import PnpError
from pnp.layout.text.setter import MAX_LETTERS
from pnp.layout.text.style import TextStyle
from tests.layout.text.setting import (
    BOX,
    PLACE,
    image_of,
    ink_of,
    lines_of,
    runs_of,
    searchable_text,
    set_text,
    text_of,
    typesetter,
    write_font,
)

PROSE = "When this enters play, each rival discards a card, and then you may pay two gold to draw."


@pytest.fixture
def setter(tmp_path):
    return typesetter(tmp_path)


def test_wrapping_loses_nothing_and_stays_in_the_box(setter):
    rng = random.Random(4)
    for _ in range(150):
        words = rng.choices(PROSE.split(), k=rng.randint(1, 40))
        box = Box(20, 20, rng.uniform(40, 140), rng.uniform(10, 120))
        align = rng.choice(["left", "centre", "right", "justify"])
        result = set_text(setter, " ".join(words), box, size=12, align=align, valign="middle")
        assert "\n".join(lines_of(result)).replace("-\n", "").split() == words
        assert bool(result.problems) == (result.height > box.height + 1e-3)
        for run in runs_of(result):
            assert box.x - 1e-3 <= run.x <= run.x + run.width <= box.x + box.width + 1e-3


@pytest.mark.parametrize(("align", "share"), [("left", 0), ("centre", 0.5), ("right", 1)])
@pytest.mark.parametrize(("valign", "down"), [("top", 0), ("middle", 0.5), ("bottom", 1)])
def test_alignment(setter, align, share, valign, down):
    left, top, right, bottom = ink_of(set_text(setter, "HH", align=align, valign=valign).items)
    assert left + share * (right - left) == pytest.approx(BOX.x + share * BOX.width, abs=1)
    slack = 0.3 if valign == "middle" else 3
    assert top + down * (bottom - top) == pytest.approx(BOX.y + down * BOX.height, abs=slack)


def test_justified_lines_fill_the_box_but_for_the_last(setter):
    *full, last = runs_of(set_text(setter, PROSE, align="justify"))
    assert [run.width for run in full] == pytest.approx([BOX.width] * 2)
    assert last.width < BOX.width / 2


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\v", "\u2028", "\\n", "<br>", "<BR/>"])
def test_line_breaks(setter, newline):
    result = set_text(setter, f"Draw.{newline}Discard.")
    assert searchable_text(result.items).splitlines() == ["Draw.", "Discard."]


def test_a_blank_line_and_the_paragraph_gap_take_room(setter):
    result = set_text(setter, "a\n\nb\n", size=10, line_height=1.2, paragraph_gap=0.5)
    assert result.height == pytest.approx(3 * 12 + 2 * 5)


def test_text_shrinks_no_further_than_it_must(setter):
    box = Box(20, 20, 100, 35)
    result = set_text(setter, PROSE, box, size=14)
    assert 6 < result.size < 14
    assert not result.problems
    assert set_text(setter, PROSE, box, size=result.size + 0.1, shrink=False).problems


def test_thirty_lines_in_a_box_for_five_are_reported_and_all_drawn(setter):
    words = [f"word{number}" for number in range(30)]
    result = set_text(setter, "\n".join(words), Box(20, 20, 140, 5 * 9 * 1.15))
    [problem] = result.problems
    assert (problem.place, problem.severity, result.size) == (PLACE, "warning", 6)
    assert "too tall even at 6 pt" in problem.message
    assert searchable_text(result.items).split() == words


def test_a_long_name_shrinks_and_past_the_floor_is_reported(setter):
    name = "Abcdefghij" * 6
    fitted = set_text(setter, name, size=12, min_size=4, hyphenate=False)
    assert (lines_of(fitted), fitted.problems) == ([name], ())
    broken = set_text(setter, name, size=12, min_size=8, hyphenate=False)
    assert "too wide even at 8 pt" in broken.problems[0].message
    assert "".join(lines_of(broken)) == name
    for result in (fitted, broken):
        assert ink_of(result.items)[2] <= BOX.x + BOX.width


def test_unwrapped_text_keeps_to_one_line(setter):
    result = set_text(setter, "The Very Long Name of a Card", size=30, wrap=False)
    assert len(lines_of(result)) == 1
    assert result.width == pytest.approx(BOX.width, abs=2)


def test_a_measured_box_holds_its_text_at_full_size(setter):
    width, height = setter.measure(PROSE, TextStyle(), 120)
    result = set_text(setter, PROSE, Box(0, 0, width, height))
    assert (result.size, len(lines_of(result)), result.problems) == (9, 3, ())
    assert set_text(setter, PROSE, Box(0, 0, 120, math.inf), valign="bottom").height == height
    assert setter.measure(" ", TextStyle()) == (0, 0)


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("aaa bbb-ccc", ["aaa bbb-", "ccc"]),
        ("aaaaaa -1", ["aaaaaa", "-1"]),
        ("aaaaa 1-3", ["aaaaa", "1-3"]),
        ("aaa bbb\xa0cc", ["aaa", "bbb\xa0cc"]),
        ("aaa bbbb !", ["aaa", "bbbb !"]),
        ("aaa bb\xadccc", ["aaa bb-", "ccc"]),
        ("aa\xadbb", ["aabb"]),
        ("一二三四五六七八。九", ["一二三四五六七", "八。九"]),
        ("一二三四五六七「八」", ["一二三四五六七", "「八」"]),
        ("一二三四五六七ショ", ["一二三四五六七", "ショ"]),
        ("一二三四五六abc七", ["一二三四五六", "abc七"]),
    ],
)
def test_where_a_line_of_eight_letters_ends(tmp_path, text, lines):
    write_font(tmp_path / "blocks.ttf", "abc13-!一二三四五六七八九。「」ショ")
    result = set_text(typesetter(tmp_path), text, Box(0, 0, 80, 99), font="blocks.ttf", size=10)
    assert (lines_of(result), result.problems) == (lines, ())


@pytest.mark.parametrize(
    ("text", "left_to_right"),
    [
        ("אב 12 גד!", "!דג 12 בא"),
        ("Go אב גד now", "Go דג בא now"),
        ("אבגדה go (on)", "go (on) הדגבא"),
        ("אב \u2066go!\u2069 גד", "דג go! בא"),
        ("ادفع 12", "12 عفدا"),
    ],
)
def test_right_to_left_text_is_in_reading_order(setter, text, left_to_right):
    result = set_text(setter, text)
    [line] = lines_of(result)
    assert ("".join(filter(str.isprintable, line)), result.problems) == (left_to_right, ())


def test_a_right_to_left_paragraph_starts_at_the_top_right(setter):
    result = set_text(setter, "אאאא בבבב", Box(20, 20, 35, 99))
    assert lines_of(result) == ["אאאא", "בבבב"]
    assert [run.x + run.width for run in runs_of(result)] == pytest.approx([55, 55])


def test_arabic_joins_across_a_change_of_colour(setter):
    def glyphs(text):
        return [glyph.id for run in runs_of(set_text(setter, text)) for glyph in run.glyphs]

    assert glyphs("س[red]ح[/]ب") == glyphs("سحب") != glyphs("س\u200cح\u200cب")


def test_ligatures_and_symbols_can_be_searched(setter):
    assert searchable_text(set_text(setter, "Office fl 10♠").items) == "Office fl 10♠"


def test_an_outline_surrounds_the_letters_and_covers_none(setter):
    style = {"size": 40, "colour": Colour(1, 0, 0)}
    plain = set_text(setter, "H[#f00]H[/]", **style).items
    outlined = set_text(setter, "H[#f00]H[/]", outline=Stroke(Colour(0, 0, 1), 5), **style).items
    grown = [edge + 5 * side for edge, side in zip(ink_of(plain), (-1, -1, 1, 1), strict=True)]
    assert ink_of(outlined) == pytest.approx(grown, abs=0.6)

    def red_pixels(items):
        return {colour: count for count, colour in image_of(items).getcolors(99999)}[255, 0, 0]

    assert red_pixels(outlined) == pytest.approx(red_pixels(plain), rel=0.02)
    assert searchable_text(outlined) == "HH"


def test_letter_spacing(setter):
    plain, spaced = (set_text(setter, "HHHH", letter_spacing=each).width for each in (0, 2))
    assert spaced - plain == pytest.approx(8)


@pytest.mark.parametrize(
    ("language", "text", "capitals"),
    [("de", "Straße é", "STRASSE É"), ("tr", "iki", "İKİ"), ("el", "κάρτα", "ΚΑΡΤΑ")],
)
def test_capitals(tmp_path, language, text, capitals):
    setter = typesetter(tmp_path, language=language)
    assert lines_of(set_text(setter, text, case="upper")) == [capitals]


@pytest.mark.parametrize("font", ["Alegreya Sans", "Lilita One"])
def test_small_capitals_real_or_imitated_have_no_descenders(setter, font):
    small, capital = (
        ink_of(set_text(setter, letter, font=font, size=40, case="small-caps").items)
        for letter in "pP"
    )
    assert small[3] == pytest.approx(capital[3], abs=0.6)
    assert small[1] > capital[1] + 2


def test_numerals_are_lining_unless_asked(setter):
    lining = ink_of(set_text(setter, "9", size=40).items)
    assert ink_of(set_text(setter, "9", size=40, numerals="old-style").items)[3] > lining[3] + 2


def test_keywords_match_whole_words(tmp_path):
    setter = typesetter(tmp_path, "keywords:\n  Fly: bold red\n  poison: {colour: red}\n  飛: red")
    text = "Fly, fly, Flying, POISON, poisons"
    red = [run for run in runs_of(set_text(setter, text)) if run.fill == Colour(1, 0, 0)]
    assert [(text_of(run), "Bold" in run.font.file.name) for run in red] == [
        ("Fly", True),
        ("POISON", False),
    ]
    for off in ({"keywords": False}, {"markup": False}, {"one_colour": True}):
        assert {run.fill for run in runs_of(set_text(setter, text, **off))} == {Colour(0, 0, 0)}


def test_markup_can_be_turned_off(setter):
    assert lines_of(set_text(setter, "**a** {coin}\\n", markup=False)) == ["**a** {coin}\\n"]


def test_mistakes_in_the_project_file_come_together_with_their_lines(tmp_path):
    settings = "fonts: [a]\nicons:\n  coin: {icon: star, color2: red}\nkeywords:\n  Fly: blod\n"
    with pytest.raises(PnpError) as raised:
        typesetter(tmp_path, settings)
    assert [(each.place.line, each.severity) for each in raised.value.problems] == [
        (line, "error") for line in (1, 3, 5)
    ]


def test_limits(setter):
    assert "split it" in set_text(setter, "a" * (MAX_LETTERS + 1)).problems[0].message
    assert "above 0" in set_text(setter, "a", size=0).problems[0].message


def test_any_text_in_any_box_can_be_set_and_printed(setter):
    rng = random.Random(7)
    parts = [*"a1 \n\t*(){}[]אعक़ั😀♠一。\0\xad\u200b\u200d\u202e\u2067\u0301\ufe0f\ufffc\ud800"]
    parts += ["{coin}", "**", "<u>", "</u>", "\u202c", "\x1c", "\u0660", "\u0378"]
    items = []
    for _ in range(400):
        text = "".join(rng.choices(parts, k=rng.randint(1, 14)))
        box = Box(0, 0, rng.choice([-1, 0, 15, 99]), rng.choice([0, 99]))
        result = set_text(setter, text, box, align=rng.choice(["start", "justify"]))
        assert all(problem.severity == "warning" for problem in result.problems)
        items += result.items
    assert ink_of(items)


def test_a_misspelt_keyword_style_gets_its_near_miss(tmp_path):
    with pytest.raises(PnpError, match=r"`blod`.*did you mean `bold`\?$"):
        typesetter(tmp_path, "keywords: {Flying: blod, Rich: gold}")
