"""A game with every kind of piece."""

from PIL import Image, ImageDraw

from pnp.drawing.geometry import star_points
from pnp.drawing.items import Box

DECKS = {
    "heroes": "{kind: standees, cards: [{name: Ann, copies: 2}, {name: Bob}]}",
    "giants": "{kind: standees, back: starter/back, cards: [{name: Gog}]}",
    "weather": "{kind: dice, count: 2, cards: [{name: Calm, copies: 2}, {name: Storm}]}",
    "four": "{kind: dice, count: 2, cards: [{name: Hit}, {name: Miss, copies: 3}]}",
    "stars": "{kind: tokens, outline: picture, cards: [{name: Star, image: star.png, copies: 2}]}",
    "coins": "{kind: tokens, cards: [{name: Coin}]}",
    "cubes": "{kind: cubes}",
}


def write_pieces(folder, *decks, more=""):
    folder.mkdir()
    star = Image.new("RGBA", (400, 400))
    ImageDraw.Draw(star).polygon(star_points(Box(0, 0, 400, 400), 5, 0.45), fill="#e0a010")
    star.save(folder / "star.png")
    lines = "".join(f"  {deck}: {DECKS[deck]}\n" for deck in decks or DECKS)
    (folder / "pnp.yaml").write_text(f"title: Pieces\ndecks:\n{lines}{more}", encoding="utf-8")
    return folder
