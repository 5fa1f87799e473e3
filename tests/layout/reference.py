"""Builds the examples in docs/designers/layouts.md.

`python -m tests.layout.reference` writes their pictures, and the JSON Schema, again.
"""

import csv
import re
import shutil
import tempfile
from pathlib import Path

from PIL import ImageOps

from pnp.layout.engine import LayoutEngine
from pnp.layout.language.schema import schema_text
from pnp.render.pixels import rasterise
from pnp.source.project.loading import load_project
from pnp.source.request import Request

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "designers" / "layouts.md").read_text(encoding="utf-8")
EXAMPLES = {
    text.split()[1].removesuffix(".yaml"): text
    for text in re.findall(r"```yaml\n(.*?)```", PAGE, re.S)
}


def drawings(folder):
    """By example, the drawings of the page's own card list."""
    (folder / "layouts").mkdir()
    shutil.copy(DOCS / "layouts" / "hills.svg", folder)
    header, _, *rows = re.findall(r"^\|(.*)\|$", PAGE, re.M)[:4]
    with (folder / "cards.csv").open("w", encoding="utf-8", newline="") as file:
        for row in (header, *rows):
            csv.writer(file).writerow(cell.strip().replace("\\", "") for cell in row.split("|"))
    decks = ""
    for name, text in EXAMPLES.items():
        (folder / "layouts" / f"{name}.yaml").write_text(text, encoding="utf-8")
        size = "poker" if name == "first" else "90x30mm"
        decks += f"  {name}: {{cards: cards.csv, layout: {name}, size: {size}}}\n"
    (folder / "pnp.yaml").write_text(f"title: Reference\ndecks:\n{decks}", encoding="utf-8")
    project = load_project(Request(str(folder)))
    engine = LayoutEngine(project)
    return {deck.id: [engine.lay_out(deck, card) for card in deck.cards] for deck in project.decks}


def picture(drawing):
    return ImageOps.expand(rasterise(drawing, dpi=110), 1, "#c8c8c8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for name, (first, *_) in drawings(Path(scratch)).items():
            picture(first).save(DOCS / "layouts" / f"{name}.png", optimize=True)
    (DOCS / "layout.schema.json").write_text(schema_text(), encoding="utf-8", newline="\n")
