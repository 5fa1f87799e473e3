"""The quick ways to an answer give that of the slow way."""

from types import SimpleNamespace

import pytest
from PIL import Image

import pnp
from pnp.check.printed.card_image import CardImage
from pnp.check.printed.lettering import has_ink
from pnp.check.printed.sheets import shares_of
from pnp.check.save.pictures import _alike, _ever_coarser, _reference
from pnp.drawing.items import Box
from pnp.units import INCH, PRINT_DPI
from tests.projects import write_project
from tests.table.projects import deck, project


@pytest.mark.parametrize(
    ("speck", "is_inside"),
    [
        ((11, 11), True),
        ((20, 20), True),
        ((29, 29), True),
        *((at, False) for at in ((10, 20), (20, 10), (30, 20), (20, 30))),
    ],
)
def test_ink_counts_only_inside_the_box(speck, is_inside):
    image = Image.new("RGB", (40, 40), "white")
    image.putpixel(speck, (0, 0, 0))
    box = Box(*(pixels * INCH / PRINT_DPI for pixels in (13.5, 13.5, 15.2, 15.2)))  # and 2 around
    assert has_ink(CardImage(image), box) == is_inside


@pytest.mark.parametrize("cores", [1, 2, 3, 8])
@pytest.mark.parametrize("cards", [1, 61, 200, 777, 2000])
def test_the_shares_hold_each_run_of_pages_once(cards, cores, monkeypatch):
    monkeypatch.setenv("PNP_JOBS", str(cores))
    shares = shares_of(SimpleNamespace(project=project(deck("main", cards))))
    (total,) = {share.of for share in shares}
    assert [at for share in shares for at in range(share.at, share.at + share.runs)] == [
        *range(total)
    ]


def test_a_very_long_line_is_read_whole(tmp_path):
    rows = [{"name": "Long", "line": "il" * 150}]
    folder = write_project(tmp_path / "project", rows, "{cards: cards.csv, layout: face}")
    (folder / "layouts/face.yaml").write_text('draw: [{text: "{{ line }}", size: 1.5}]', "utf-8")
    pnp.build_game(folder, tmp_path / "out")
    assert pnp.check_game(folder, tmp_path / "out").passed


@pytest.mark.parametrize(
    ("colour", "side", "is_alike"),
    [
        ((104, 104, 104), 128, True),
        ((105, 100, 100), 128, False),  # too faint to matter in any small block
        ((111, 111, 111), 2, True),
        ((112, 112, 112), 2, False),
        ((100, 100, 156), 4, True),
        ((100, 100, 157), 4, False),
        ((100, 100, 113), 16, False),
    ],
)
def test_each_limit_on_a_cell_holds_alone(colour, side, is_alike):
    face = Image.new("RGB", (128, 128), (100, 100, 100))
    cell = face.copy()
    cell.paste(colour, (0, 0, side, side))
    reference = _reference(CardImage(face), face.size)
    assert _alike(_ever_coarser(cell.reduce(2)), reference, 11) == is_alike
