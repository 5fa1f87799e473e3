"""The examples of the pages on text, rulebooks, the table, printing and publishing are built."""

import re
import shutil
from pathlib import Path

import fontpkg_alegreya_sans
import fontpkg_cinzel
import pytest
from fontTools.ttLib import TTFont

from pnp.game import open_game
from pnp.source.request import Request
from tests.printing.measuring import page_text
from tests.projects import write_picture

DOCS = Path(__file__).parents[2] / "docs"
DECKS = """\
players: 2
decks:
  playing:
    size: 30x40mm
    layout: face
    cards: [{name: Dragon, copies: 9}, {name: Knight, copies: 9}]
"""
SMALL = "  {}: {{size: 20x30mm, layout: name, cards: [{{name: A, copies: 2}}]}}\n"
GOODS = """\
  goods:
    size: 20x30mm
    layout: name
    cards: [{name: Ship, cost: 3, text: Sail away.}, {name: Market, cost: 1, text: Trade.}]
"""
IN_AREAS = """\
  goods: {size: 20x30mm, layout: name, cards: [{name: A, level: 1, copies: 20}]}
  harbour: {kind: board, size: 220x120mm, layout: name, cards: [{name: A}]}
  coins: {kind: tokens, size: 20x20mm, layout: name, cards: [{name: A}]}
  pearls: {kind: tokens, size: 20x20mm, layout: name, cards: [{name: A}]}
  boats: {kind: tokens, size: 20x20mm, layout: name, cards: [{name: A, copies: 2}]}
"""
DROP = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><path d="M1 0L2 2H0Z"/></svg>'


def examples(page, language):
    text = next(DOCS.glob(f"*/{page}")).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.M | re.S)


@pytest.fixture
def build_with(tmp_path, run_pnp):
    """Gives the project folder, which has every deck and file that the examples name."""

    def build(settings, face='{text: "{{ name }}"}', **files):
        folder = tmp_path / "game"
        files |= {
            "pnp.yaml": DECKS + settings,
            "layouts/face.yaml": f"draw: [{face}]",
            "layouts/name.yaml": 'draw: [{text: "{{ name }}"}]',
            "art/drop.svg": DROP,
            "table.lua": "function onLoad() end",
            "table.xml": "<Panel/>",
        }
        for path, text in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(text, encoding="utf-8")
        write_picture(folder / "art/gold.png", "gold")
        (folder / "fonts").mkdir()
        static = min(Path(fontpkg_alegreya_sans.__path__[0]).rglob("*Regular.ttf"))
        for name in ("Body", "Body-Bold", "NotoSansJP"):
            shutil.copy(static, folder / f"fonts/{name}.ttf")
        with TTFont(min(Path(fontpkg_cinzel.__path__[0]).rglob("*.ttf"))) as variable:
            variable["fvar"].axes[0].axisTag = "wdth"  # no bundled font has this axis
            variable["fvar"].axes[0].minValue = 50
            variable["fvar"].instances.clear()
            variable.save(folder / "fonts/Variable.ttf")
        result = run_pnp("build", folder, "-o", folder / "out")
        assert result.exit_code == 0, result.stderr
        assert "warning" not in result.stderr
        return folder

    return build


def test_fonts_icons_and_keywords(build_with):
    face = ", ".join(
        f'{{text: "Flying Haste poison {{gold}}{{attack}}{{mana}}", font: {font}}}'
        for font in ("title", "body", "narrow")
    )
    folder = build_with("".join(examples("text.md", "yaml")), face)
    assert "Drop icon: CC BY 4.0" in page_text(folder / "out/print/game-a4.pdf")[0]


def test_the_rulebook(build_with):
    manuscript = "\n".join(examples("rulebooks.md", "markdown"))
    folder = build_with(f"{GOODS}rulebook: rules.md", **{"rules.md": manuscript})
    assert "Ship 3 Sail away." in " ".join(page_text(folder / "out/print/game-rules.pdf"))


@pytest.mark.parametrize(
    "settings",
    [
        each
        for page in ("table", "printing", "publishing")
        for each in examples(f"{page}.md", "yaml")
    ],
    ids=lambda settings: settings.partition(":")[0],
)
def test_settings(settings, build_with, run_pnp):
    decks = "".join(map(SMALL.format, ("goals", "market", "mats", "starters")))
    decks += IN_AREAS if "areas:" in settings else ""
    folder = build_with(decks + settings)
    assert open_game(Request(str(folder))).project.workshop_errors == ()
    result = run_pnp("check", folder, "-o", folder / "out")
    assert result.exit_code == 0, result.stderr
