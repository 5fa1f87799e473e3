"""What the print services make, and the pixels that each product's template has at 300 dpi."""

import math
from collections.abc import Mapping
from typing import Literal, NamedTuple

from pnp.errors import Problem
from pnp.source.model import Deck, Outline
from pnp.source.settings.printing import Service
from pnp.units import MM, pixels

Family = Literal["cards", "tokens", "board"]

_NAMES: Mapping[Service, str] = {
    "game-crafter": "The Game Crafter",
    "makeplayingcards": "MakePlayingCards",
}
_BLEED_PIXELS: Mapping[Service, int] = {"game-crafter": 75, "makeplayingcards": 72}  # both sides
_FAMILIES: Mapping[str, Family] = {
    "cards": "cards",
    "tokens": "tokens",
    "pawns": "tokens",
    "cubes": "tokens",
    "board": "board",
    "surface": "board",
}
_NEAR = 0.8  # mm; the cut then moves less than a service's own knife wanders
_SAME = 0.2


class Product(NamedTuple):
    name: str
    size: tuple[float, float]  # as it is cut, in mm
    upload: tuple[int, int]
    family: Family = "cards"
    outline: Outline = "rectangle"

    def __str__(self) -> str:
        return "{} ({:g} x {:g} mm)".format(self.name, *self.size)


PRODUCTS: Mapping[Service, tuple[Product, ...]] = {
    "game-crafter": (
        Product("Poker Deck", (63.5, 88.9), (825, 1125)),
        Product("Euro Poker Deck", (63, 88), (825, 1125)),
        Product("Bridge Deck", (57.15, 88.9), (750, 1125)),
        Product("US Game Deck", (56, 87), (750, 1125)),
        Product("Mint Tin Deck", (52, 87), (750, 1125)),
        Product("Business Deck", (50.8, 88.9), (675, 1125)),
        Product("Domino Deck", (44.45, 88.9), (600, 1125)),
        Product("Mini Deck", (44.45, 63.5), (600, 825)),
        Product("Micro Deck", (31.75, 44.45), (450, 600)),
        Product("Tarot Deck", (69.85, 120.65), (900, 1500)),
        Product("Jumbo Deck", (88.9, 139.7), (1125, 1725)),
        Product("Small Square Deck", (63.5, 63.5), (825, 825)),
        Product("Euro Square Deck", (70, 70), (900, 900)),
        Product("Square Deck", (88.9, 88.9), (1125, 1125)),
        Product("Circle Deck", (88.9, 88.9), (1125, 1125), "cards", "circle"),
        Product("Hex Deck", (95.25, 82.55), (1200, 1050), "cards", "hexagon"),
        Product("Small Circle Chit", (12.7, 12.7), (225, 225), "tokens", "circle"),
        Product("Medium Circle Chit", (19.05, 19.05), (300, 300), "tokens", "circle"),
        Product("Large Circle Chit", (25.4, 25.4), (375, 375), "tokens", "circle"),
        Product("Mini Circle Tile", (31.75, 31.75), (450, 450), "tokens", "circle"),
        Product("Small Square Chit", (12.7, 12.7), (225, 225), "tokens"),
        Product("Medium Square Chit", (19.05, 19.05), (300, 300), "tokens"),
        Product("Large Square Chit", (25.4, 25.4), (375, 375), "tokens"),
        Product("Mini Square Tile", (31.75, 31.75), (450, 450), "tokens"),
        Product("Small Square Tile", (50.8, 50.8), (675, 675), "tokens"),
        Product("Medium Square Tile", (63.5, 63.5), (825, 825), "tokens"),
        Product("Large Square Tile", (88.9, 88.9), (1125, 1125), "tokens"),
        Product("Domino Chit", (25.4, 50.8), (375, 675), "tokens"),
        Product("Domino Tile", (50.8, 101.6), (675, 1275), "tokens"),
        Product("Hex Shard", (19.05, 16.5), (300, 300), "tokens", "hexagon"),
        Product("Mini Hex Tile", (31.75, 27.5), (450, 450), "tokens", "hexagon"),
        Product("Small Hex Tile", (50.8, 44.45), (675, 600), "tokens", "hexagon"),
        Product("Medium Hex Tile", (63.5, 55.88), (825, 750), "tokens", "hexagon"),
        Product("Large Hex Tile", (95.25, 82.55), (1200, 1050), "tokens", "hexagon"),
        Product("Small Square Board", (101.6, 101.6), (1275, 1275), "board"),
        Product("Quarter Board", (127, 127), (1575, 1575), "board"),
        Product("Domino Board", (101.6, 203.2), (1275, 2475), "board"),
        Product("Half Board", (127, 254), (1575, 3075), "board"),
        Product("Square Board", (203.2, 203.2), (2475, 2475), "board"),
        Product("Large Square Board", (254, 254), (3075, 3075), "board"),
        Product("Accordion Board", (203.2, 406.4), (2475, 4875), "board"),
        Product("Bi-Fold Board", (228.6, 457.2), (2775, 5475), "board"),
        Product("Big Mat", (254, 406.4), (3075, 4875), "board"),
        Product("Quad-Fold Board", (457.2, 457.2), (5475, 5475), "board"),
    ),
    "makeplayingcards": (
        Product("Poker Size", (63.5, 88.9), (822, 1122)),
        Product("63 x 88 mm Game Cards", (63, 88), (816, 1110)),
        Product("Bridge Size", (57.15, 88.9), (747, 1122)),
        Product("Mini Size", (44.45, 63.5), (597, 822)),
        Product("Tarot Size", (69.85, 120.65), (897, 1497)),
    ),
}


class Match(NamedTuple):
    product: Product | None
    upload: tuple[int, int]
    is_turned: bool  # a quarter, to lie as the template does
    problem: Problem  # what to order, or why nothing can be


def match(service: Service, deck: Deck) -> Match:
    """Without a product, the upload is the cut and the service's usual bleed, upright."""
    size = round(deck.width / MM, 2), round(deck.height / MM, 2)
    outline = "rectangle" if deck.outline == "rounded" else deck.outline
    family = None if deck.is_cut_out else _FAMILIES.get(deck.kind)

    def misfit(product: Product) -> float:
        return max(abs(a - b) for a, b in zip(sorted(size), sorted(product.size), strict=True))

    alike = [each for each in PRODUCTS[service] if (each.family, each.outline) == (family, outline)]
    best = min(alike, key=lambda each: math.dist(sorted(size), sorted(each.size)), default=None)
    what = "`{}` ({:g} x {:g} mm)".format(deck.name, *size)
    if best and misfit(best) <= _NEAR:
        is_turned = (size[0] - size[1]) * (best.size[0] - best.size[1]) < 0
        moved = f"; its size is {misfit(best):.1f} mm off" if misfit(best) > _SAME else ""
        note = Problem(f"order {what} as {_NAMES[service]}'s {best}{moved}", severity="note")
        return Match(best, best.upload, is_turned, note)
    fix = "see whether the service makes such pieces"
    if best:
        fix = "the nearest is its {}, for which write `size: {:g}x{:g}mm`".format(best, *best.size)
    message = f"pnp knows no product of {_NAMES[service]} for {what}; {fix}"
    short, long = (
        pixels(side) + _BLEED_PIXELS[service] for side in sorted((deck.width, deck.height))
    )
    return Match(None, (short, long), size[0] > size[1], Problem(message, deck.place, "warning"))
