"""The rulebook, folded."""

import re

import pypdfium2 as pdfium
import pytest
from PIL import ImageStat
from pytest import approx

from pnp.units import MM
from tests.projects import write_project


def write_rules(project, rows, pages, paper="a5"):
    write_project(project, rows, more="rulebook: rules.md")
    chapters = (f"## Chapter{n}\n\n![](card:main/elm)" for n in range(1, pages + 1))
    text = f"---\npaper: {paper}\n---\n" + "\n\n\\pagebreak\n\n".join(chapters)
    (project / "rules.md").write_text(text, encoding="utf-8")


def halves(page):
    width, height = page.get_size()
    words = page.get_textpage()
    texts = (words.get_text_bounded(x, 0, x + width / 2, height) for x in (0, width / 2))
    return [int(found[1]) if (found := re.search(r"Chapter(\d)", t)) else None for t in texts]


@pytest.mark.parametrize(
    ("pages", "flags", "sides"),
    [
        (1, [], [[None, 1], [None, None]]),
        (4, ["--backs", "long-edge"], [[4, 1], [3, 2]]),
        (7, [], [[None, 1], [2, 7], [6, 3], [4, 5]]),
    ],
)
def test_the_pages_read_in_order_once_folded(pages, flags, sides, project, rows, run):
    write_rules(project, rows, pages)
    file = run("--format", "booklet", *flags).file
    document = pdfium.PdfDocument(file)
    assert [halves(page) for page in document] == sides
    assert document[0].get_size() == approx((297 * MM, 210 * MM), abs=0.01)
    assert (b"FlipLongEdge" if flags else b"FlipShortEdge") in file.read_bytes()
    assert not (project / "print-history.json").exists()


def test_low_ink_keeps_the_words_inside_each_half_of_letter(project, rows, run):
    write_rules(project, rows, 4, "a4")
    full, low = (
        pdfium.PdfDocument(run("--format", "booklet", "--paper", "letter", ink).file)[0]
        for ink in ("--full-ink", "--low-ink")
    )
    assert "Chapter1" in low.get_textpage().get_text_range()
    assert "Chapter2" in low.get_textpage().get_text_range()  # the breaks were for A4
    image = low.render().to_pil()
    red, green, blue = ImageStat.Stat(image).mean
    assert abs(red - blue) < 0.01
    assert 255 - green < (255 - ImageStat.Stat(full.render().to_pil()).mean[1]) / 4
    left, _, right, _ = image.convert("L").point(lambda level: level < 250).getbbox()
    assert left > 396 + 10 * MM and right < 792 - 10 * MM


def test_a_game_without_a_rulebook_is_told_how_to_add_one(run):
    result = run("--format", "booklet")
    assert result.exit_code == 1 and "`rulebook: rules.md`" in result.stderr
