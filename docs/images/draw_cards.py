"""Draw cards.jpg, the README's picture, from the bundled games."""

from pathlib import Path

from PIL import Image, ImageDraw, ImageFilter

import pnp
from pnp.layout.engine import LayoutEngine
from pnp.render.pixels import rasterise

HANDS = {
    "kingdom-realms": [
        "realms/red-total",
        "realms/toll-total",
        "playing/3-moons",
        "playing/7-hearts",
    ],
    "gang-fight": ["fighters/pockets", "fighters/mad-mudge", "fighters/granny-inkcap"],
}
SIZE = 3600, 1060  # twice the final size, for smooth edges
STEP = 486


def faces():
    for game, keys in HANDS.items():
        designer = LayoutEngine(pnp.load(game))
        yield from (rasterise(designer.drawing_of(key), dpi=220) for key in keys)


picture = Image.new("RGB", SIZE, "#1d3b34")
for place, face in enumerate(faces(), -3):
    corners = Image.new("L", face.size)
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, *face.size), 26, fill=255)
    face.putalpha(corners)
    card = face.crop((-60, -60, face.width + 60, face.height + 60))
    card = card.rotate(-2.6 * place, Image.Resampling.BICUBIC, expand=True)
    x = (SIZE[0] - card.width) // 2 + STEP * place
    y = (SIZE[1] - card.height) // 2 - 60 + 11 * place**2
    shadow = card.getchannel("A").filter(ImageFilter.GaussianBlur(16))
    picture.paste("#0a1714", (x, y + 8), shadow)
    picture.paste(card, (x, y), card)
picture.reduce(2).save(Path(__file__).with_name("cards.jpg"), quality=88, subsampling=0)
