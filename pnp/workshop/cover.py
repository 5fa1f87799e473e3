"""The Workshop's thumbnail: the title and the best cards, drawn by a layout."""

import io
import math
from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageStat

from pnp import outputs
from pnp.drawing.items import Drawing
from pnp.errors import raise_errors
from pnp.layout.engine import LayoutEngine
from pnp.render.pixels import rasterise
from pnp.render.png import read_png
from pnp.source.model import Card, Deck, Project
from pnp.source.picture_cache import keep_picture
from pnp.units import INCH, MM
from pnp.workshop.previews import outline_mask
from pnp.workshop.texts import players_of

PIXELS = 1024
_SIDE = 100 * MM
_SHOWN, _CONSIDERED = 5, 30
_PLACES = (0, 1, -1, 2, -2)


def cover(project: Project, folder: Path) -> tuple[Image.Image, Drawing]:
    decks = {card.key: deck for deck, card in project.faces()}
    chosen = project.workshop.previews[:_SHOWN]
    images = {key: _image(folder, key) for key in chosen or _candidates(project)}
    best = list(chosen) or _best(images)
    shift = 0.5 * (len(best) % 2 == 0)
    shown = [
        _for_layout(images[key], decks[key]) | {"place": place - shift}
        for key, place in zip(best, _PLACES, strict=False)
    ]
    values = {"shown": shown[::-1], "players": players_of(project)}
    values["tint"] = _main_colour([images[key] for key in best])
    place = project.document.place("workshop", "cover")
    card = Card("cover", "cover", project.title, project.workshop.cover, values=values, place=place)
    deck = Deck("cover", "Cover", _SIDE, _SIDE, (card,), outline="rectangle", place=place)
    drawing = LayoutEngine(project).lay_out(deck, card)
    raise_errors(drawing.problems)
    return rasterise(drawing, PIXELS * INCH / _SIDE, size=(PIXELS, PIXELS)), drawing


def _candidates(project: Project) -> list[str]:
    """Some of the largest deck of cards, and of any that is a third as large."""
    ranked = sorted(project.decks, key=lambda deck: (deck.kind != "cards", -len(deck.cards)))
    main = ranked[0]
    keys = [
        card.key
        for deck in ranked
        if deck.kind == main.kind and 3 * len(deck.cards) >= len(main.cards)
        if (deck.width > deck.height) == (main.width > main.height)
        for card in deck.cards
    ]
    return keys[:: math.ceil(len(keys) / _CONSIDERED)]


def _image(folder: Path, key: str) -> Image.Image:
    image = read_png((folder / outputs.card_image(key)).read_bytes())
    image.thumbnail((PIXELS * 2 // 3,) * 2)
    return image


def _best(images: dict[str, Image.Image]) -> list[str]:
    """Colourful and detailed cards, each as unlike those before it as can be."""
    small = {key: image.resize((64, 64)) for key, image in images.items()}
    colours = {key: ImageStat.Stat(each).mean for key, each in small.items()}
    appeal = {
        key: ImageStat.Stat(each.convert("HSV")).mean[1] / 4 + 8 * each.convert("L").entropy()
        for key, each in small.items()
    }
    best: list[str] = []

    def merit(key: str) -> float:
        return appeal[key] + min((math.dist(colours[key], colours[b]) for b in best), default=0)

    for _ in range(min(_SHOWN, len(images))):
        best.append(max((key for key in images if key not in best), key=merit))
    return best


def _main_colour(images: Sequence[Image.Image]) -> str:
    palette = images[0].resize((48, 48)).quantize(8).convert("RGB").getcolors() or []
    vivid = [(n * (max(rgb) - min(rgb) + 1), rgb) for n, rgb in palette if isinstance(rgb, tuple)]
    return "#" + bytes(max(vivid)[1]).hex()


def _for_layout(image: Image.Image, deck: Deck) -> dict[str, object]:
    piece, stream = image.convert("RGBA"), io.BytesIO()
    if deck.outline != "rounded":  # the layout rounds those
        piece.putalpha(outline_mask(deck, piece.size, 0))
    piece.save(stream, "PNG", compress_level=1)
    width, height = (side / max(piece.size) for side in piece.size)
    return {"picture": keep_picture(stream.getvalue(), ".png"), "width": width, "height": height}
