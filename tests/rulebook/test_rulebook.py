from itertools import pairwise

import pypdfium2
import pytest
from PIL import Image

from pnp.drawing.geometry import rectangle
from pnp.drawing.items import Box, Colour, Drawing, Shape
from pnp.errors import PnpError
from pnp.rulebook.rulebook import make_rulebook
from pnp.source.project.loading import load_project
from pnp.source.request import Request
from pnp.units import MM

PROJECT = """
title: Harbour
version: "1.2"
designer: Zoë *Z*
credits: [Art by the crew]
rulebook: rules.md
values: {coins: 30}
decks:
  goods:
    size: poker
    layout: plain
    cards:
      - {id: ship, name: Tall Ship, copies: 3, text: "**Pay** 1 | 2\\n# _or_ ![x](y.png) `pass`"}
      - {id: dock, name: Dock, copies: 1, text: Wait}
"""
NO_COVER = "---\ncover: none\n---\n"
RED, BLUE = (255, 0, 0), (0, 0, 255)
PROSE = "Ships come and go with the tide, and every one of them pays a toll. "


def flat_card(key):
    colour = Colour(1, 0, 0) if key == "goods/ship" else Colour(0, 0, 1)
    ground = Shape(rectangle(Box(-20, -20, 220, 292)), colour)
    return Drawing(180, 252, (ground,), credits=(f"Icon of {key}",))


@pytest.fixture
def make(tmp_path):
    def make(markdown, **options):
        (tmp_path / "pnp.yaml").write_text(PROJECT, encoding="utf-8")
        data = markdown if isinstance(markdown, bytes) else markdown.encode()
        (tmp_path / "rules.md").write_bytes(data)
        return make_rulebook(load_project(Request(str(tmp_path))), flat_card, **options)

    return make


def pages_of(book):
    """The lines of each page, without its footer."""
    pages = pypdfium2.PdfDocument(book.pdf)
    return [page.get_textpage().get_text_range().splitlines()[:-1] for page in pages]


def words_of(book):
    return " ".join(word for page in pages_of(book) for line in page for word in line.split())


def area_of(book, colour, page=0):
    """The bounds of the pixels of one colour, in points."""
    image = pypdfium2.PdfDocument(book.pdf)[page].render().to_pil().convert("RGB")
    marks = [level for channel in colour for level in (255 * (n == channel) for n in range(256))]
    left, top, right, bottom = image.point(marks).convert("L").point([0] * 255 + [1]).getbbox()
    return Box(left, top, right - left, bottom - top)


def test_title_block_footer_and_credits(make):
    book = make("---\nsubtitle: A game\n---\nPay {coin}.")
    text = pypdfium2.PdfDocument(book.pdf)[0].get_textpage().get_text_range()
    for part in ("Harbour", "A game", "Zoë *Z*", "v1.2", "1 / 1", "Art by the crew"):
        assert part in text
    for credit in ("Material Design Icons", "Icon of goods/ship"):
        assert credit in text
    assert (book.cards, book.problems) == (("goods/ship", "goods/dock"), ())


def test_headings_become_bookmarks_and_a_lone_first_one_the_title(make):
    book = make("# How to Play\n## Set *up*\n### Deal {coin}\nx\n\n\\pagebreak\n\n## Credits\nMe")
    document = pypdfium2.PdfDocument(book.pdf)
    marks = [(m.get_title(), m.level, m.get_dest().get_index()) for m in document.get_toc()]
    assert marks == [("Set up", 0, 0), ("Deal", 1, 0), ("Credits", 0, 1)]
    assert document.get_metadata_value("Title") == "How to Play"


def test_every_kind_of_block_keeps_its_words(make):
    book = make(
        "a **b** ~~c~~ `{d}*` \\{e} &amp; [f](https://g.org) [red]h[/] C:\\new\n\n"
        "7. i\n8. j\n   - k\n\n> l\n>\n> | m |\n> |---|\n> | n |\n\n---\n\n"
        "<!-- hidden\n\n{{ hidden -->\n\n```\n*o* {p}\n```\n"
    )
    assert "a b c {d}* {e} & f (g.org) h C:\\new 7. i 8. j k l m n *o* {p}" in words_of(book)
    assert not book.problems


def test_the_template_sees_the_project_and_cells_stay_text(make):
    book = make(
        "{{ values.coins }} coins, {{ decks.goods.count }} cards, {{ game.players }} players\n\n"
        "| Card | Text |\n|-|-|\n{% for card in decks.goods.cards %}\n"
        "| {{ card.name }} | {{ card.text }} |\n{% endfor %}\n"
    )
    assert "30 coins, 4 cards, 2–4 players" in words_of(book)
    assert "Card Text Tall Ship Pay 1 | 2 # _or_ ![x](y.png) `pass` Dock Wait" in words_of(book)
    assert not book.problems


def test_cards_in_a_paragraph_form_a_row_and_show_no_bleed(make):
    book = make(NO_COVER + '![One](card:goods/ship "40mm") ![*](card:Goods/DOCK "40mm")')
    ship, dock = area_of(book, RED), area_of(book, BLUE)
    assert (ship.width, ship.height) == pytest.approx((40 * MM, 56 * MM), abs=3)
    assert ship.y == dock.y
    assert ship.x + ship.width < dock.x
    assert "One Dock" in words_of(book)


def test_a_card_stands_beside_its_text(make):
    left = area_of(make(NO_COVER + "![](<card:goods/Tall Ship>) " + PROSE), RED)
    right = area_of(make(NO_COVER + PROSE + "![](card:goods/ship)"), RED)
    assert (left.x, right.x + right.width) == pytest.approx((23 * MM, 187 * MM), abs=2)


def test_a_picture_is_shown_and_is_an_input(make, tmp_path):
    (tmp_path / "art").mkdir()
    Image.new("RGB", (300, 150), RED).save(tmp_path / "art/my map.png")
    book = make(NO_COVER + "![](Art\\my%20map.png)")
    image = pypdfium2.PdfDocument(book.pdf)[0].render().to_pil().convert("RGB")
    count = sum(n for n, (r, g, b) in image.getcolors(1 << 24) if r > 240 and g + b < 30)
    assert count == pytest.approx(144 * 72, rel=0.05)
    assert tmp_path / "art/my map.png" in book.inputs


def test_no_heading_or_lone_line_is_stranded(make):
    sections = (f"## Part {n}\n\nFirst {PROSE * (2 + n % 7)} last.\n\n" for n in range(60))
    pages = pages_of(make("".join(sections)))
    assert len(pages) > 6
    assert min(map(len, pages[:-1])) > 20
    for before, after in pairwise(pages):
        assert not before[-1].startswith(("Part", "First"))
        assert not after[0].endswith("last.")


def test_a_long_table_repeats_its_header(make):
    pages = pages_of(make("| Name | Cost |\n|-|-|\n" + f"| {PROSE} | 1 |\n" * 80))
    assert [page[0] for page in pages[1:]] == ["Name Cost"] * 2
    assert sum(page.count(f"{PROSE}1") for page in pages) == 80


@pytest.mark.parametrize("paper", ["a4", "Letter"])
def test_nothing_leaves_the_part_of_the_page_that_both_papers_print(make, paper):
    long = PROSE * 90
    book = make(
        f"---\npaper: {paper}\n---\n{'W' * 300}\n\n> {long}\n\n| a | b |\n|-|-|\n| {long} | c |\n\n"
        + "![x](card:goods/*) " * 20
        + '\n\n![](card:goods/ship "900mm")\n\n'
        + "".join(f"{'  ' * depth}- deep\n" for depth in range(10))
    )
    assert words_of(book).count("toll.") == 180
    for page in pypdfium2.PdfDocument(book.pdf):
        width, height = page.get_size()
        ink = page.render().to_pil().convert("L").point(lambda grey: 255 - grey).getbbox()
        assert max(width / 2 - ink[0], ink[2] - width / 2) < (210 / 2 - 6) * MM
        assert max(height / 2 - ink[1], ink[3] - height / 2) < (279.4 / 2 - 6) * MM


def test_the_accent_and_fonts_are_the_projects_choice(make):
    book = make("---\naccent: '#ff0000'\nheading-font: Cinzel\ncover: none\n---\n> Tip")
    assert area_of(book, RED).width > 100 * MM
    assert b"Cinzel" in book.pdf


def test_files_as_people_save_them_give_the_same_bytes(make):
    text = "---\nsubtitle: Épée\n---\n## Zoë\n\n- à\n- La forêt est déjà très loin.\n"
    windows = text.replace("\n", "\r\n")
    saved = [text, *(windows.encode(code) for code in ("utf-8-sig", "utf-16", "cp1252"))]
    books = [make(each) for each in saved]
    assert len({book.pdf for book in books}) == 1
    assert [[each.severity for each in book.problems] for book in books] == [[], [], [], ["note"]]


def test_credits_that_the_cards_owe_are_printed(make):
    book = make("{{ game.credits | join(' and ') }}", credits=["Icons by Ann"])
    assert [line for line in pages_of(book)[0] if "Ann" in line] == [
        "Art by the crew and Icons by Ann",
        "Icons by Ann",
    ]


def test_what_no_page_can_hold_is_reported(make):
    [problem] = make(f"![{PROSE * 100}](card:goods/ship) ![](card:goods/dock)").problems
    assert "page 2 overflows" in problem.message


def test_an_empty_file_is_a_title_page(make):
    assert len(pages_of(make(""))) == 1


def test_missing_cards_and_pictures_are_reported_together(make):
    with pytest.raises(PnpError) as caught:
        make(NO_COVER + "a\n![](card:goods/shp)\n\n![](gone.png)\n\n![](../up.png)")
    problems = caught.value.problems
    assert [problem.place.line for problem in problems] == [5, 7, 9]
    assert "did you mean `goods/ship`?" in problems[0].message
    assert "outside the project" in problems[2].message


@pytest.mark.parametrize(
    ("markdown", "line", "said"),
    [
        ("---\ntitle: A\nacent: red\n---\n", 3, "did you mean `accent`"),
        ("---\nformat: 2\n---\n", 2, "upgrade pnp"),
        ("---\ntitle: A\nfont: Cinzle\n---\nText", 3, "did you mean `Cinzel`"),
        (NO_COVER + "{% if 1 %}\n{% endif %}\n{{ gmae.title }}", 6, "did you mean `game`"),
        ("{% for n in [1, 2] %}\na\n{% endfor %}\n\n![](card:{{ 'x' }}/y)", 5, "no card `x/y`"),
        ("![](https://example.org/a.png)", 1, "not fetched"),
        (">" * 500 + " a", None, "nested too deeply"),
        ("*" * 3000 + "a" + "*" * 3000, None, "nested too deeply"),
        ("a " * 300_000, None, "shorten it"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_mistakes_name_their_line(make, markdown, line, said):
    with pytest.raises(PnpError) as caught:
        make(markdown)
    [problem] = caught.value.problems
    assert (problem.place.file.name, problem.place.line) == ("rules.md", line)
    assert said in problem.message


@pytest.mark.parametrize("typed", ["![](my map.png)", '<img src="a.png">', "龍", "{swrod}"])
def test_what_does_not_print_as_meant_is_a_warning(make, typed):
    [problem] = make(f"a\n\n{typed}").problems
    assert (problem.severity, problem.place.line) == ("warning", 3)
