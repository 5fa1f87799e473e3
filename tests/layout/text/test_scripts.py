"""Hyphens, Thai, right-to-left text and emoji, each as a native reader expects."""

import io

import pytest
from fontTools.colorLib.builder import buildCOLR, buildCPAL
from fontTools.ttLib import TTFont, newTable
from fontTools.ttLib.tables.sbixGlyph import Glyph
from fontTools.ttLib.tables.sbixStrike import Strike
from PIL import Image

from pnp.layout.text.breaks import clusters
from tests.layout.text.setting import (
    BOX,
    image_of,
    lines_of,
    runs_of,
    searchable_text,
    set_text,
    text_of,
    typesetter,
    write_font,
)

NARROW = BOX._replace(width=60)
THAI = "จั่ว การ์ด สอง ใบ แล้ว ทิ้ง การ์ด หนึ่ง ใบ ของ คุณ"


@pytest.mark.parametrize(
    ("language", "text", "lines"),
    [
        ("de", "Hafenmeisterversicherung", ["Hafenmeister-", "versicherung"]),
        (
            "en",
            "Die Schifffahrtsgesellschaft und du",
            ["Die Schifffahrts-", "gesellschaft und", "du"],
        ),
        ("en", "The internationalization", ["The internation-", "alization"]),
        ("de", "Hafen\xadmeistergehalt", ["Hafen-", "meistergehalt"]),
    ],
)
def test_a_long_word_is_hyphenated_and_not_shrunk(tmp_path, language, text, lines):
    result = set_text(typesetter(tmp_path, language=language), text, NARROW)
    assert (result.size, lines_of(result)) == (9, lines)


@pytest.mark.parametrize(
    ("text", "width", "style"),
    [
        ("Necromancer", 40, {}),
        ("Hafenmeisterversicherung", 80, {"hyphenate": False}),
        ("See www.internationalization.org", 90, {}),
    ],
)
def test_what_shrinks_instead(tmp_path, text, width, style):
    result = set_text(typesetter(tmp_path), text, BOX._replace(width=width), **style)
    assert result.size < 9 and "-" not in "".join(lines_of(result))


def test_hyphens_save_a_line_only_when_one_must_be_saved(tmp_path):
    setter, text = typesetter(tmp_path, language="de"), "Nimm alle Versicherungen an dich"
    roomy, tight = (set_text(setter, text, BOX._replace(width=70, height=h)) for h in (99, 21))
    assert lines_of(roomy) == ["Nimm alle", "Versicherungen an", "dich"]
    assert (tight.size, len(lines_of(tight)), lines_of(tight)[0][-1]) == (9, 2, "-")


def test_thai_breaks_between_its_words(tmp_path):
    result = set_text(typesetter(tmp_path), THAI.replace(" ", ""), BOX._replace(width=45))
    words = THAI.split()
    for line in lines_of(result):
        while line:
            assert line.startswith(words[0])
            line = line.removeprefix(words.pop(0))
    assert (result.size, words, result.problems) == (9, [], ())
    assert len(lines_of(result)) > 2 and result.height > 1.3 * 9 * len(lines_of(result))


@pytest.mark.parametrize("digits", ["۱۲۳", "١٢٣"])
def test_persian_and_arabic_digits_read_left_to_right(tmp_path, digits):
    result = set_text(typesetter(tmp_path), f"{digits} کارت")
    assert result.problems == () and lines_of(result)[0].endswith(digits)


@pytest.mark.parametrize(
    ("language", "text", "leftmost"),
    [
        ("en", "HP של הדמות.", "."),
        ("en", "של is a word.", "ל"),
        ("en", "Fireball של הדמות.", "F"),
        ("he", "Fireball של הדמות.", "."),
        ("he", "Only English.", "O"),
    ],
)
def test_direction_follows_the_language_or_most_letters(tmp_path, language, text, leftmost):
    assert lines_of(set_text(typesetter(tmp_path, language=language), text))[0][0] == leftmost


def test_letters_stay_with_their_marks():
    parts = ["e\u0301", "👩🏽‍🚀", "🇫🇷", "🇩🇪", "1\ufe0f\u20e3", "\u1112\u1161\u11ab", "a"]
    assert list(clusters("".join(parts))) == parts


def main_colour(result):
    counts = image_of(result.items).getcolors(1 << 16)
    return max(each for each in counts if each[1] != (255, 255, 255))[1]


@pytest.mark.parametrize(
    ("emoji", "channel"), [("🔴", 0), ("🟢", 1), ("🔵", 2), ("❤️", 0), ("🇪🇺", 2), ("❤‍🔥", 0)]
)
def test_emoji_are_in_colour_and_can_be_searched(tmp_path, emoji, channel):
    result = set_text(typesetter(tmp_path), emoji, size=40)
    colour = main_colour(result)
    assert colour[channel] == max(colour) > min(colour) + 60
    assert emoji[0] in searchable_text(result.items)
    assert result.problems == () and "Twemoji" in result.credits[0]


@pytest.mark.parametrize(
    ("text", "style"), [("♥", {}), ("⚡\ufe0e", {}), ("🔴", {"one_colour": True})]
)
def test_symbols_and_low_ink_emoji_have_the_texts_colour(tmp_path, text, style):
    assert main_colour(set_text(typesetter(tmp_path), text, size=40, **style)) == (0, 0, 0)


def colour_font(path, kind):
    """Its red disc is a lime block."""
    with TTFont(io.BytesIO(write_font(path, "🔴A", family="Colours").read_bytes())) as font:
        if kind == "pictures":
            Image.new("RGB", (8, 8), "lime").save(png := io.BytesIO(), "PNG")
            strike = Strike(ppem=8)
            strike.glyphs["u1F534"] = Glyph("u1F534", graphicType="png ", imageData=png.getvalue())
            font["sbix"] = newTable("sbix")
            font["sbix"].strikes[8] = strike
            font.save(path)
            path.write_bytes(path.read_bytes().replace(b"glyf", b"glyz", 1))
            return
        stops = {"ColorStop": [(0, 1), (0.2, 0), (1, 0)]}
        line = {
            "Format": 4,
            "ColorLine": stops,
            "x0": 0,
            "y0": 0,
            "x1": 1000,
            "y1": 0,
            "x2": 0,
            "y2": 9,
        }
        paint = (
            [("u0041", 0)] if kind == "layers" else {"Format": 10, "Glyph": "u0041", "Paint": line}
        )
        font["COLR"] = buildCOLR({"u1F534": paint})
        font["CPAL"] = buildCPAL([[(0, 1, 0, 1), (0, 0, 1, 1)]])
        font.save(path)


@pytest.mark.parametrize("kind", ["layers", "gradient", "pictures"])
@pytest.mark.parametrize("settings", ["", "fonts: {fallback: [fonts/a.ttf]}"])
def test_a_colour_font_draws_its_emoji_and_hides_no_other_font(tmp_path, kind, settings):
    colour_font(tmp_path / "fonts" / "a.ttf", kind)
    write_font(tmp_path / "fonts" / "b.ttf", "龍")
    (tmp_path / "fonts" / "broken.ttf").write_bytes(b"not a font")
    setter = typesetter(tmp_path, settings)
    assert main_colour(set_text(setter, "🔴", size=40)) == (0, 255, 0)
    others = set_text(setter, "龍 ש 🔵")
    assert others.problems == () and "龍" in map(text_of, runs_of(others))
    assert set_text(setter, "龍", font="Blocks").problems == ()
