"""One face while it is being laid out: its tools, and all that it gathers."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from pnp.drawing.items import Item
from pnp.errors import Place, Problem
from pnp.layout.expressions.scope import THE_CARD, DeckData
from pnp.layout.language.compiler import Layout
from pnp.layout.language.elements import Element
from pnp.layout.paint.art_cache import ArtCache
from pnp.layout.text.setter import Typesetter
from pnp.layout.text.style import SetText
from pnp.source.model import Card, Deck


@dataclass(eq=False)
class Canvas:
    deck: Deck
    shared: DeckData
    card: Card
    layout: Layout
    typesetter: Typesetter
    art_cache: ArtCache
    low_ink: bool
    problems: list[Problem] = field(default_factory=list)
    inputs: list[Path] = field(default_factory=list)
    credits: list[str] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)

    def place_of(self, element: Element, name: str) -> Place:
        """Where to mend a value: in the card's row if it comes from there, else in the layout.
        That names the layout's first card, so the mistake is reported once."""
        if columns := element.columns_behind(name):
            return self.cell_place(columns)
        return replace(element.place_of(name), card=self.first_card())

    def shared_place(self, element: Element, name: str) -> Place:
        """As `place_of`, but cards with the same cells share the place of the first."""
        columns = element.columns_behind(name)
        if not columns or THE_CARD in columns:
            return self.place_of(element, name)
        return cell_place(self.shared.first_like(self.card, tuple(columns)), columns)

    def first_card(self) -> str:
        return self.shared.first_like(self.card).key

    def cell_place(self, columns: Iterable[str]) -> Place:
        return cell_place(self.card, columns)

    def take(self, text: SetText) -> list[Item]:
        self.problems += text.problems
        self.inputs += text.inputs
        self.credits += text.credits
        return list(text.items)


def cell_place(card: Card, columns: Iterable[str]) -> Place:
    named = [column for column in columns if column]
    return replace(card.place, column=named[0] if len(named) == 1 else None, card=card.key)
