import pytest
from PIL import Image, ImageChops

from pnp.drawing.items import Box, Colour
from pnp.layout.text.icon_sets import ALIASES
from tests.layout.text.setting import (
    BOX,
    PLACE,
    icon_boxes,
    image_of,
    ink_of,
    lines_of,
    runs_of,
    set_text,
    typesetter,
)

SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1">'
    '<rect width="2" height="1" fill="currentColor"/></svg>'
)


def icons_of(result):
    return [item for item in result.items if getattr(item, "role", "") == "icon"]


def middle_pixel(items):
    left, top, right, bottom = ink_of(items)
    return image_of(items).getpixel((round(2 * (left + right)), round(2 * (top + bottom))))


@pytest.fixture(params=["bundled", "svg", "png"])
def setter(request, tmp_path):
    (tmp_path / "icons").mkdir()
    if request.param == "svg":
        (tmp_path / "icons/coin.svg").write_text(SVG, encoding="utf-8")
    elif request.param == "png":
        Image.new("RGB", (64, 64), "navy").save(tmp_path / "icons/Coin.PNG")
    return typesetter(tmp_path)


@pytest.mark.parametrize(("align", "share"), [("left", 0), ("centre", 0.5), ("right", 1)])
def test_an_icon_sits_like_a_word(setter, align, share):
    _, cap_top, _, baseline = ink_of(set_text(setter, "H", size=20).items)
    for text in ("{coin}", "Pay {coin}", "{coin} now", "2{coin}g"):
        result = set_text(setter, text, size=20, align=align)
        _, top, _, bottom = ink_of(icons_of(result))
        assert (top + bottom) / 2 == pytest.approx((cap_top + baseline) / 2, abs=0.4)
        left, _, right, _ = ink_of(result.items)
        assert left + share * (right - left) == pytest.approx(BOX.x + share * BOX.width, abs=2)
        letters, icon = (
            image_of(part).convert("L") for part in (runs_of(result), icons_of(result))
        )
        assert ImageChops.lighter(letters, icon).getextrema()[0] == 255, "no pixel has both"


def test_an_icon_wraps_like_a_word_with_its_punctuation(setter):
    width = set_text(setter, "Pay one {coin}.", size=20).width
    first_top = ink_of(icons_of(set_text(setter, "{coin}", size=20)))[1]
    result = set_text(setter, "Pay one {coin}.", BOX._replace(width=width - 1), size=20)
    left, top, _, _ = ink_of(icons_of(result))
    assert lines_of(result) == ["Pay one", "."]
    assert (left, top) == pytest.approx((BOX.x + 1, first_top + 20 * 1.15), abs=0.4)


def test_one_icon_fills_a_box(setter):
    left, top, right, bottom = ink_of(setter.icon("coin", Box(20, 20, 40, 100)).items)
    assert (left, right, (top + bottom) / 2) == pytest.approx((20, 60, 70), abs=0.5)


def test_a_long_row_of_icons_wraps(tmp_path):
    result = set_text(typesetter(tmp_path), "{coin}" * 30)
    assert (result.size, len({round(box.y) for box in icon_boxes(result)})) == (9, 2)


def test_a_line_makes_room_for_a_large_icon(tmp_path):
    result = set_text(typesetter(tmp_path), "{coin}\n{coin}", icon_scale=3)
    upper, lower = icon_boxes(result)
    assert BOX.y <= upper.y < upper.y + upper.height < lower.y


def test_an_icon_takes_the_texts_colour_unless_it_has_its_own(tmp_path):
    (tmp_path / "bar.svg").write_text(SVG, encoding="utf-8")
    settings = "icons:\n  bar: {icon: bar.svg, credit: By me}\n  hp: {icon: heart, colour: red}"
    setter = typesetter(tmp_path, settings)
    bar, heart = (set_text(setter, text, colour=Colour(0, 0, 1)) for text in ("{bar}", "{HP}"))
    assert (middle_pixel(bar.items), middle_pixel(heart.items)) == ((0, 0, 255), (255, 0, 0))
    assert (bar.credits, bar.inputs) == (("By me",), (tmp_path / "bar.svg",))


def test_a_keyword_brings_its_icon(tmp_path):
    result = set_text(typesetter(tmp_path, "keywords: {Poison: {icon: skull}}"), "Poison")
    [skull] = icon_boxes(result)
    assert skull.x + skull.width < runs_of(result)[0].x + 1


def test_only_the_sets_that_are_used_are_credited(tmp_path):
    setter = typesetter(tmp_path)
    assert set_text(setter, "plain").credits == ()
    for text, name in (("{sword}", "Material"), ("♠", "Material"), ("{dragon}", "RPG Awesome")):
        [credit] = set_text(setter, text).credits
        assert name in credit


def test_every_alias_is_an_icon(tmp_path):
    result = set_text(typesetter(tmp_path), " ".join(f"{{{name}}}" for name in ALIASES))
    assert len(icon_boxes(result)) == len(ALIASES)


def test_an_unknown_icon_prints_as_typed_with_a_warning(tmp_path):
    result = set_text(typesetter(tmp_path), "Pay {swrod}")
    [problem] = result.problems
    assert lines_of(result) == ["Pay {swrod}"]
    assert (problem.place, problem.severity) == (PLACE, "warning")
    assert "did you mean `sword`?" in problem.message
    assert "a column takes double braces" in problem.message
    assert tmp_path / "icons" in result.inputs, "adding the icon must lead to a rebuild"


@pytest.mark.parametrize("file", ["gone.png", "broken.png", "../outside.png"])
def test_a_declared_icon_that_cannot_be_read_is_an_error(tmp_path, file):
    (tmp_path / "broken.png").write_bytes(b"not a picture")
    [problem] = set_text(typesetter(tmp_path, f"icons: {{coin: {file}}}"), "{coin}").problems
    assert problem.severity == "error"
    assert file in str(problem)
