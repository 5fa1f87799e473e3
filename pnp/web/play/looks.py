"""What the two sides of each printed piece look like."""

from collections import Counter
from typing import Any, NamedTuple

from pnp.simtable.observations import Piece
from pnp.source.cards import COLOURED, Card, Deck
from pnp.table import sizes
from pnp.web.play.edition import Edition
from pnp.web.play.pictures import Pictures

_SHEET_SHAPES = {1: "square", 2: "hexagon", 3: "hexagon", 4: "circle"}
_TILE_SHAPES = {1: "hexagon", 2: "circle", 3: "rounded"}


class Look(NamedTuple):
    face: str | None  # the names of pictures
    back: str | None
    plain_back: str | None  # the back, unless it tells which card this is
    shape: str
    deck: Deck | None = None
    name: str = ""
    text: str = ""

    def placing(self, piece: Piece) -> tuple[float, float, float]:
        """The width, depth and turn of the picture. TTS keeps a wide card on its side."""
        if self.deck is None:
            return piece.width, piece.depth, piece.turn
        width, depth = sizes.footprint(self.deck, piece.scale_z / sizes.object_scale(self.deck))
        return width, depth, piece.turn - sizes.rotation(self.deck, 0)


class Looks:
    """A piece of the project is drawn from its own image. TTS's sheets will not do for backs:
    there, the same back may have another place for every card."""

    def __init__(self, edition: Edition, pictures: Pictures) -> None:
        self._edition, self._pictures = edition, pictures
        self._by_key: dict[str, Look] = {}
        self._dice = {
            f"{deck.id}/die": deck for deck in edition.project.decks if deck.kind == "dice"
        }
        for deck in edition.project.decks:
            if deck.kind in COLOURED:
                continue
            backs = [self._image(card.back_key) for card in deck.cards]
            sharing = Counter(backs)
            for card, back in zip(deck.cards, backs, strict=True):
                tells = len(sharing) > 1 and sharing[back] == 1
                self._by_key[card.key] = self._look(deck, card, back, None if tells else back)

    def _image(self, key: str | None) -> str | None:
        return self._pictures.of_face(self._edition, key)

    def _look(self, deck: Deck, card: Card, back: str | None, plain_back: str | None) -> Look:
        face = self._image(card.key)
        return Look(face, back, plain_back, deck.outline, deck, card.name, card.text)

    def of_card(self, key: str) -> Look | None:
        return self._by_key.get(key)

    def of_die(self, key: str, side: int) -> Look | None:
        deck = self._dice.get(key)
        return self.of_card(deck.sides[side - 1].key) if deck else None

    def of_link(self, link: str | None, cell: int = 0) -> str | None:
        return self._pictures.of_cell(self._edition, self._edition.asset(link or ""), cell)

    def of_surface(self, surface: dict[str, Any]) -> Look | None:
        """For a piece that is on no card list, such as a play mat."""
        named = self.of_link
        if sheet := surface.get("Sheet"):
            cell = int(surface.get("CardID", 0)) % 100
            back = None if sheet.get("UniqueBack") else named(sheet.get("BackURL"))
            shape = _SHEET_SHAPES.get(sheet.get("Type", 0), "rounded")
            return Look(named(sheet.get("FaceURL"), cell), back, back, shape)
        if image := surface.get("CustomImage"):
            shape = _TILE_SHAPES.get((image.get("CustomTile") or {}).get("Type", 0), "square")
            shape = "cut" if "CustomToken" in image else shape
            return Look(
                named(image.get("ImageURL")), named(image.get("ImageSecondaryURL")), None, shape
            )
        return None
