"""Cards and decks, as the lists state them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from pnp.drawing.items import Outline
from pnp.errors import NOWHERE, Place

Kind = Literal["cards", "tokens", "board", "standees", "dice", "pawns", "cubes", "surface"]

COLOURED = ("pawns", "cubes")  # the kinds whose cards have a `piece_colour` among their values
DIE_SIDES = (4, 6, 8, 10, 12, 20)


@dataclass(frozen=True)
class Card:
    """One distinct face, or one back, of a card or of any other piece."""

    deck: str
    id: str  # unique in its deck whatever the case, and a legal file name everywhere
    name: str
    layout: str
    copies: int = 1
    fields: Mapping[str, str] = field(default_factory=dict)  # the cells, as they are printed
    values: Mapping[str, Any] = field(default_factory=dict)  # derived JSON data for the layout
    text: str = ""  # plain rules text, for tooltips
    back: str | None = None  # the id of one of the deck's backs
    is_back: bool = False
    place: Place = NOWHERE
    # The cells before translation and replacements, if those changed any. Rules read these.
    source_fields: Mapping[str, str] = field(default_factory=dict)

    @property
    def key(self) -> str:
        """Unique in the project."""
        return f"{self.deck}/backs/{self.id}" if self.is_back else f"{self.deck}/{self.id}"

    @property
    def back_key(self) -> str | None:
        return f"{self.deck}/backs/{self.back}" if self.back else None


@dataclass(frozen=True, slots=True)
class Deck:
    """Pieces of one size and outline. Sizes are in points; a hexagon has flat top and bottom."""

    id: str
    name: str
    width: float
    height: float
    cards: tuple[Card, ...]  # each has at least one copy
    backs: tuple[Card, ...] = ()
    kind: Kind = "cards"
    outline: Outline = "rounded"
    columns: tuple[str, ...] = ()
    values: Mapping[str, Any] = field(default_factory=dict)  # JSON data for the layouts
    place: Place = NOWHERE
    is_cut_out: bool = False  # its tokens are cut round their pictures, within the outline
    dice: int = 1  # how many dice a deck of that kind makes

    @property
    def sides(self) -> tuple[Card, ...]:
        """What each side of a die shows. Two or three faces go round a six-sided one."""
        faces = tuple(card for card in self.cards for _ in range(card.copies))
        return faces * (6 // len(faces)) if len(faces) in (2, 3) else faces

    @property
    def pieces(self) -> tuple[Card, ...]:
        """What players can pick up. The cards of a die are only its faces."""
        if self.kind != "dice" or not self.cards:
            return () if self.kind == "surface" else self.cards
        numbered = (f"{number}: {face.name}" for number, face in enumerate(self.sides, 1))
        key = "" if len(self.sides) == 6 else "\n".join(numbered)
        return (Card(self.id, "die", self.name, "", self.dice, text=key, place=self.place),)

    def back_of(self, card: Card) -> Card | None:
        return next((back for back in self.backs if back.id == card.back), None)
