"""A game as its source states it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from pnp.errors import NOWHERE, Place, Problem
from pnp.source.formats.documents import Document

Kind = Literal["cards", "tokens", "board"]
Outline = Literal["rounded", "rectangle", "circle", "hexagon"]


@dataclass(frozen=True)
class Card:
    """One distinct face, or one back, of a card, a token or a board."""

    deck: str
    id: str  # unique in its deck whatever the case, and a legal file name everywhere
    name: str
    layout: str
    copies: int = 1
    fields: Mapping[str, str] = field(default_factory=dict)  # the cells, as typed
    values: Mapping[str, Any] = field(default_factory=dict)  # derived JSON data for the layout
    text: str = ""  # plain rules text, for tooltips
    back: str | None = None  # the id of one of the deck's backs
    is_back: bool = False
    place: Place = NOWHERE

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


@dataclass(frozen=True, slots=True)
class Project:
    id: str  # names the output files
    title: str
    folder: Path
    document: Document  # the project file; later stages validate their own sections
    decks: tuple[Deck, ...]
    version: str = ""
    designer: str = ""
    description: str = ""
    credits: tuple[str, ...] = ()
    players: tuple[int, int] = (2, 4)  # fewest and most
    language: str = "en"
    rules: str | None = None  # a built-in rule set's name, or a folder of the project
    rulebook: Path | None = None
    values: Mapping[str, Any] = field(default_factory=dict)  # JSON data for layouts and rulebook
    trusted: bool = False  # may run its Python and read outside its folder
    inputs: tuple[Path, ...] = ()  # every file read, and every folder searched in vain
    online: bool = False  # a list comes from a link, so it can change while no input does
    problems: tuple[Problem, ...] = ()  # warnings, and notes of what was guessed

    def deck(self, deck_id: str) -> Deck | None:
        return next((deck for deck in self.decks if deck.id == deck_id), None)

    def crediting(self, credits: Iterable[str]) -> "Project":
        """The project with these credits too."""
        return replace(self, credits=tuple(dict.fromkeys((*self.credits, *credits))))

    def faces(self) -> Iterator[tuple[Deck, Card]]:
        """Everything that is drawn: each distinct face and each back."""
        for deck in self.decks:
            for card in (*deck.cards, *deck.backs):
                yield deck, card
