import shutil

import pytest

from pnp.layout.text.fonts import BUNDLED_FAMILIES, packaged_family
from pnp.layout.text.icon_sets import SYMBOLS
from tests.layout.text.setting import (
    PLACE,
    image_of,
    ink_of,
    runs_of,
    searchable_text,
    set_text,
    text_of,
    typesetter,
    write_font,
)


def darkness(result):
    return sum(image_of(result.items).convert("L").histogram()[:128])


def files_of(result):
    return [(text_of(run), run.font.file.name) for run in runs_of(result)]


@pytest.mark.parametrize("font", BUNDLED_FAMILIES)
def test_every_bundled_family_sets_latin_greek_and_cyrillic(tmp_path, font):
    text = "Épée à Zoë Łódź Ωμέγα Жёлудь"
    result = set_text(typesetter(tmp_path), text, font=font)
    assert (searchable_text(result.items).split(), result.problems) == (text.split(), ())


def test_decomposed_accents_look_the_same(tmp_path):
    setter = typesetter(tmp_path)
    assert set_text(setter, "Zoe\u0308") == set_text(setter, "Zoë")


def test_symbols_and_emoji_need_no_font(tmp_path):
    setter = typesetter(tmp_path)
    for symbol in (*SYMBOLS, "→", "①", "💰", "❤️", "👍🏽"):
        result = set_text(setter, symbol)
        assert ([text_of(run) for run in runs_of(result)], result.problems) == ([symbol], ())
        assert ink_of(result.items), symbol


@pytest.mark.parametrize("name", ["own.ttf", "own.otf"])
def test_a_designers_font_is_drawn_and_kerned(tmp_path, name):
    kerning = "feature kern { pos u0041 u0056 -300; } kern;"
    file = write_font(tmp_path / "fonts" / name, "AV", features=kerning)
    setter = typesetter(tmp_path, f"fonts:\n  title: Fonts\\{name.upper()}")
    result = set_text(setter, "AV", font="title", size=20)
    left, _, right, _ = ink_of(result.items)
    assert right - left == pytest.approx(20 * (2 - 0.3 - 0.2), abs=0.5)
    assert file in result.inputs


def test_a_family_in_the_fonts_folder_is_found_by_name(tmp_path):
    write_font(tmp_path / "fonts/a.ttf", "ab", family="My Face")
    write_font(tmp_path / "fonts/b.ttf", "ab", family="My Face", weight=700)
    result = set_text(typesetter(tmp_path), "a**b**", font="my face")
    assert files_of(result) == [("a", "a.ttf"), ("b", "b.ttf")]


def test_a_declared_family(tmp_path):
    for name in "rbi":
        write_font(tmp_path / f"{name}.ttf", "abc")
    setter = typesetter(tmp_path, "fonts:\n  body: {regular: r.ttf, bold: b.ttf, italic: i.ttf}")
    result = set_text(setter, "a **b** *c*", font="body")
    assert [name for text, name in files_of(result) if text.strip()] == ["r.ttf", "b.ttf", "i.ttf"]
    assert list(result.items) == runs_of(result), "nothing is slanted by imitation"
    assert not any(run.outline for run in result.items)


def test_bold_and_italic_are_imitated_when_a_family_lacks_them(tmp_path):
    write_font(tmp_path / "one.ttf", "a")
    setter = typesetter(tmp_path)
    plain, bold, italic = (
        set_text(setter, text, font="one.ttf", size=40) for text in ("a", "**a**", "*a*")
    )
    assert darkness(bold) > 1.05 * darkness(plain)
    assert ink_of(italic.items)[2] > ink_of(plain.items)[2] + 4


def test_a_variable_font_takes_any_weight(tmp_path):
    shutil.copy(packaged_family("Cinzel").members[0].file, tmp_path / "var.ttf")
    setter = typesetter(tmp_path, "fonts:\n  heavy: {regular: var.ttf, axes: {wght: 900}}")
    light, medium, heavy = (
        darkness(set_text(setter, "King", font="var.ttf", size=30, weight=weight))
        for weight in (400, 600, 900)
    )
    assert 1.2 * light < medium < heavy / 1.2
    assert darkness(set_text(setter, "King", font="heavy", size=30)) == heavy


def test_missing_and_blank_letters_fall_back_in_order(tmp_path):
    write_font(tmp_path / "main.ttf", "a", empty="é")
    write_font(tmp_path / "cjk.otf", "一")
    result = set_text(typesetter(tmp_path, "fonts: {fallback: cjk.otf}"), "a一é", font="main.ttf")
    assert files_of(result) == [
        ("a", "main.ttf"),
        ("一", "cjk.otf"),
        ("é", "AlegreyaSans-Regular.ttf"),
    ]


def test_a_letter_that_no_font_has_is_named_and_leaves_a_mark(tmp_path):
    result = set_text(typesetter(tmp_path), "龍")
    [problem] = result.problems
    assert "`龍` (U+9F8D)" in problem.message
    assert (problem.place, problem.severity) == (PLACE, "warning")
    assert ink_of(result.items)


@pytest.mark.parametrize(("text", "said"), [("कि", "cannot join"), ("ᠮᠣ", "runs downward")])
def test_a_script_that_cannot_be_set_is_reported(tmp_path, text, said):
    write_font(tmp_path / "bare.ttf", text)
    [problem] = set_text(typesetter(tmp_path), text, font="bare.ttf").problems
    assert said in problem.message
    assert problem.place == PLACE


@pytest.mark.parametrize(
    ("font", "said"),
    [
        ("Cinzle", "did you mean `Cinzel`"),
        ("Comic Sans MS", "copy its TTF or OTF files"),
        ("fonts/god.ttf", "did you mean `fonts/good.ttf`"),
        ("../outside.ttf", "outside the project"),
        ("junk.ttf", "not a font"),
        ("empty.ttf", "not a font"),
        ("half.ttf", "cut short"),
        ("web.woff2", "web font"),
        ("wide", "has no axis `wdth`"),
    ],
)
def test_a_bad_font_is_an_error_that_says_why(tmp_path, font, said):
    write_font(tmp_path / "fonts/good.ttf", "a")
    whole = packaged_family("Alegreya Sans").members[0].file.read_bytes()
    files = {"junk.ttf": b"<html>", "empty.ttf": b"", "web.woff2": b"wOF2" + bytes(99)}
    for name, data in {**files, "half.ttf": whole[: len(whole) // 2]}.items():
        (tmp_path / name).write_bytes(data)
    setter = typesetter(tmp_path, "fonts:\n  wide: {regular: Cinzel, axes: {wdth: 120}}")
    [problem] = set_text(setter, "a", font=font).problems
    assert said in problem.message
    assert problem.severity == "error"


def test_an_edited_font_is_read_again(tmp_path):
    digests = set()
    for letters in ("a", "abc"):
        write_font(tmp_path / "own.ttf", letters)
        digests.add(runs_of(set_text(typesetter(tmp_path), "a", font="own.ttf"))[0].font.digest)
    assert len(digests) == 2


def test_a_font_dropped_in_the_folder_supplies_missing_letters(tmp_path):
    assert tmp_path / "fonts" in set_text(typesetter(tmp_path), "一").inputs
    (tmp_path / "fonts").mkdir()
    write_font(tmp_path / "fonts/cjk.otf", "一")
    result = set_text(typesetter(tmp_path), "a一")
    assert files_of(result) == [("a", "AlegreyaSans-Regular.ttf"), ("一", "cjk.otf")]
    assert not result.problems
