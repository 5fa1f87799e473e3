"""Every way of using the layout language passes: the manual's examples, and some odder ones."""

import re

import pytest
from PIL import Image

from pnp.build import build
from pnp.check.built import Built
from pnp.check.printed.sheets import check_cards_and_sheets
from pnp.game import open_game
from pnp.resources import PACKAGE
from pnp.source.request import Request
from tests.projects import write_project

MANUAL = (PACKAGE.parent / "docs/designers/layouts.md").read_text("utf-8")
EXAMPLES = dict(re.findall(r"```yaml\n# (\w+)\.yaml\n(.*?)```", MANUAL, re.S))
HILLS = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 30 20">
<path d="M0 0H30V20H0Z" fill="#9cf"/><path d="M0 20L9 6L20 20Z" fill="#274"/></svg>"""
ROW = {"name": "Fox", "type": "Fire", "cost": "2", "Rules text": "Deal **2**.", "flavour": "Quick."}
ODD = {
    "hidden": """
  - {text: White on white, top: 4, height: 8, colour: white}
  - {text: Covered, top: 14, height: 8}
  - {shape: rectangle, top: 12, height: 12, fill: teal}
  - {text: Faint, top: 30, opacity: 1%}
  - {text: Clear, top: 40, colour: transparent}
  - {text: Off the card, left: 90, width: 30, bleed: true}
  - {group: [{text: Clipped away, top: 30, height: 9}], top: 50, height: 5, clip: true}""",
    "effects": """
  - {text: Shadow and outline, top: 4, size: 14, outline: red, shadow: black}
  - {text: Outline, top: 14, size: 14, outline: red, colour: white}
  - {text: Twice, top: 24}
  - {text: Twice, top: 24}
  - {text: Twice, top: 24.2, colour: red}
  - {text: "{{ name }}", top: 34, height: 9, flip: horizontal, case: small-caps}
  - {text: Scaled, top: 44, height: 9, scale: 2, rotate: 133, font: Cinzel, italic: true}
  - {text: Round the bottom, size: 9, curve: bottom, top: 55, height: 25, outline: gold}
  - {text: Bold, font: DM Mono, bold: true, top: 80, letter-spacing: 4}""",
    "pictures": """
  - {art: noise.png, fit: fill}
  - {art: turned.jpg, left: 2, top: 2, size: 20, fit: fill, focus: 20% 90%, zoom: 1.5}
  - {art: turned.jpg, right: 2, top: 2, width: 24, height: 20, turn: left, focus: right}
  - {art: ghost.png, left: 2, top: 24, size: 20, flip: vertical, radius: 5, stroke: red}
  - {art: cmyk.jpg, right: 2, top: 24, size: 20, rotate: 20, opacity: 50%}
  - {art: deep.png, left: 2, top: 46, width: 20, height: auto}
  - {art: hills, right: 2, top: 46, size: 20, mask: ghost.png}
  - {art: noise.png, left: 2, bottom: 2, size: 18, crop: 10% 10% 30% 30%}
  - {art: lost.png, right: 2, bottom: 2, size: 18}
  - row: [{art: hills.svg, size: 8, fit: fill}, {art: ghost.png, size: 8, flip: both}]
    top: 78""",
    "tints": """
  - {art: ghost.png, left: 2, top: 2, size: 20, tint: teal}
  - {art: hills.svg, right: 2, top: 2, size: 20, tint: red}
  - {art: noise.png, top: 24, width: 40, height: 25, fit: fill, turn: auto}
  - {art: editor.svg, left: 2, top: 55, size: 20}
  - {art: page, right: 2, top: 55, size: 20}""",
}
TEXTS = [
    "مرحبا بالعالم (12) لا abc",
    "שלום עולם, 3 קלפים",
    "नमस्ते कि क्षत्रिय สวัสดีน้ำ",
    "日本語のカード 한글 😀 👨‍👩‍👧 ♠️",
    "Straße İstanbul ΟΔΟΣ ﬁ office Tiếng ½ x²",
    "super\xadcali\xadfragilistic\xadexpiali\xaddocious\xadsuper\xadcali\xadfragilistic well-known",
    r"2*3 */* \{coin\} {nonesuch} {sword} [Action] [red]red[/] <u>u</u> a\nb<br>c",
    r"\\ <code>x</code>",
    "{sword}",
    "Die Hafenmeisterversicherungsgesellschaftsvertreterinnenversammlungsort und E-Mail",
    "Pay 🔴 or 👩🏽‍🚀 🇫🇷 ❤️ 🫩 for x<sup>2</sup>",
    "... --- ___ a\tb",
    "Far too long. " * 150,
]


def problems_of(folder, rows, layouts):
    project = write_project(folder / "project", rows, "{cards: cards.csv, layout: face}")
    for name, text in layouts.items():
        (project / f"layouts/{name}.yaml").write_text(text, "utf-8")
    (project / "hills.svg").write_text(HILLS, "utf-8")
    ramp = Image.linear_gradient("L").resize((300, 200))
    Image.effect_noise((500, 700), 90).convert("RGB").save(project / "noise.png")
    ramp.save(project / "page.pdf")
    (project / "editor.svg").write_text(HILLS.replace("#9cf", "var(--sky, #9cf)"), "utf-8")
    exif = Image.Exif()
    exif[0x0112] = 6
    ramp.save(project / "turned.jpg", exif=exif)
    Image.merge("LA", (ramp, ramp.point(lambda level: 2 * level))).save(project / "ghost.png")
    ramp.convert("CMYK").save(project / "cmyk.jpg")
    ramp.convert("I").point(lambda level: level * 257).convert("I;16").save(project / "deep.png")
    build(Request(str(project)), folder / "out")
    built = Built(folder / "out", open_game(Request(str(project))).project, None)
    return [str(each) for each in check_cards_and_sheets(built)]


@pytest.mark.parametrize("kind", ["examples", "odd"])
def test_layouts_pass(kind, tmp_path):
    layouts = (
        EXAMPLES if kind == "examples" else {name: f"draw:{each}" for name, each in ODD.items()}
    )
    assert len(layouts) > 2
    rows = [{"id": name, "layout": name, "art": "hills.svg", **ROW} for name in layouts]
    assert problems_of(tmp_path, rows, layouts) == []


@pytest.mark.parametrize("case", ["", "case: upper,", "case: small-caps, markup: false,"])
def test_any_script_and_any_markup_passes(case, tmp_path):
    rows = [{"name": f"Card {at}", "rules": text} for at, text in enumerate(TEXTS)]
    layout = (
        f'draw: [{{text: "{{{{ rules }}}}", {case} inset: 5}}, {{text: "{{{{ name }}}}", top: 80}}]'
    )
    assert problems_of(tmp_path, rows, {"face": layout}) == []
