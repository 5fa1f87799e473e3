"""Cards and decks, as the lists state them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from pnp.drawing.items import Outline
from pnp.errors import NOWHERE, Place

Kind = Literal["cards", "tokens", "board"]


@dataclass(frozen=True)
class Card:
    """One distinct face, or one back, of a card, a token or a board."""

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

    def back_of(self, card: Card) -> Card | None:
        return next((back for back in self.backs if back.id == card.back), None)
