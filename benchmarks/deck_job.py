"""The benchmark's job: a list of different cards with photograph-like art, as a pnp project."""

import csv
from pathlib import Path
from random import Random

from PIL import Image, ImageChops

PICTURES = 20
PICTURE_SIZE = 1200, 900
WORDS_A_CARD = 30

_FRAMES = "#9c3328", "#24608a", "#2a7d4b", "#a8700f", "#66377d"
_NAMES = "Ashen Briar Copper Drowned Elder Frost".split(), "Archer Beast Crown Druid Envoy".split()  # noqa: SIM905
_WORDS = (  # noqa: SIM905
    "when this card enters play draw or discard a creature then each opponent loses life "
    "until the end of your turn gain two gold and return target spell to its hand deck"
).split()

_PROJECT = """\
title: Benchmark
decks:
  cards: {cards: cards.csv, size: poker, layout: card}
"""
_LAYOUT = """\
draw:
  - {shape: rectangle, inset: 1.5, radius: 3.5, fill: "{{ colour }}"}
  - {shape: rectangle, inset: 55 4.5 4.4, radius: 1.5, fill: "#f7f2e6"}
  - {art: "{{ art }}", left: 4.5, top: 12.5, width: 54.5, height: 40.875}
  - {text: "{{ title }}", left: 5, top: 5, width: 45, height: 6, size: 11, colour: white}
  - {shape: circle, x: 55.5, y: 7.2, size: 7.6, fill: white}
  - {text: "{{ cost }}", x: 55.5, y: 7.2, width: auto, height: auto, size: 12}
  - {text: "{{ rules }}", left: 6, top: 56, width: 51.5, height: 27.5, size: 8}
"""


def _picture(chance: Random) -> Image.Image:
    """Broad colour, some detail and fine grain, so that it compresses as a photograph does."""
    broad, detail, grain = (
        Image.frombytes("RGB", size, chance.randbytes(3 * size[0] * size[1])).resize(PICTURE_SIZE)
        for size in ((4, 3), (40, 30), PICTURE_SIZE)
    )
    faint_grain = grain.point(lambda level: level >> 4)
    return ImageChops.add(Image.blend(broad, detail, 0.15), faint_grain, offset=-8)


def write_list(folder: Path, count: int, edit: int = 0, pictures: int = PICTURES) -> None:
    """The same list every time, but for the third card's cost, which is `edit`."""
    chance = Random(count)
    with (folder / "cards.csv").open("w", newline="", encoding="utf-8") as stream:
        rows = csv.writer(stream)
        rows.writerow(["title", "cost", "colour", "art", "rules"])
        for index in range(count):
            title = " ".join([*map(chance.choice, _NAMES), str(index + 1)])
            cost = edit if index == 2 else chance.randint(1, 9)
            rules = " ".join(chance.choices(_WORDS, k=WORDS_A_CARD)).capitalize() + "."
            rows.writerow(
                [title, cost, chance.choice(_FRAMES), f"art/{index % pictures}.jpg", rules]
            )


def write_job(folder: Path, count: int, pictures: int = PICTURES) -> None:
    for name in ("art", "layouts"):
        (folder / name).mkdir(parents=True)
    for index in range(pictures):
        _picture(Random(index)).save(folder / "art" / f"{index}.jpg", quality=90)
    (folder / "pnp.yaml").write_text(_PROJECT, encoding="utf-8")
    (folder / "layouts" / "card.yaml").write_text(_LAYOUT, encoding="utf-8")
    write_list(folder, count, pictures=pictures)
