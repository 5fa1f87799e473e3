"""Lays out a project's cards."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from pnp.drawing.items import Box, Drawing, Item
from pnp.errors import Place, Problem
from pnp.layout.expressions.scope import CardData, DeckData, Scope
from pnp.layout.expressions.templates import ValuePath
from pnp.layout.language.compiler import Layout, compile_layout, reading_order
from pnp.layout.language.elements import Element, Expander, Fault
from pnp.layout.language.library import Library
from pnp.layout.limits import Budget, Exhausted
from pnp.layout.paint.art_cache import ArtCache
from pnp.layout.paint.bleed import Edges
from pnp.layout.paint.canvas import Canvas, cell_place
from pnp.layout.paint.painter import ElementPainter, Memory
from pnp.layout.paint.visibility import unseen_icons
from pnp.layout.text.setter import Typesetter
from pnp.source.model import Card, Deck, Project

_LISTED_APART = 5  # cards with a fault at one place; more are reported as one
_MOST_TRIED = 2_000  # cards on which a layout is tried, to count those with one fault

Victims = dict[Place, list[tuple[Card, Fault]]]

# Each deck has its own, as an engine remembers things by layout and by node.
_compiled = lru_cache(maxsize=64)(lambda loaded, deck_id: compile_layout(loaded))


class LayoutEngine:
    """Reads each file once, so make a new one when files may have changed."""

    def __init__(self, project: Project, low_ink: bool = False) -> None:
        self.project = project
        self._low_ink = low_ink
        self._library = Library(project)
        self._typesetter = Typesetter(project)
        self._art_cache = ArtCache(project, self._typesetter.fonts)
        self._memory: Memory = {}
        self._decks: dict[str, DeckData] = {}
        self._layouts: dict[tuple[str, str], Layout] = {}
        self._exhausted: dict[Layout, Problem] = {}
        self._victims: dict[Layout, Victims] = {}
        self._faces = {card.key: (deck, card) for deck, card in project.faces()}

    def drawing_of(self, key: str) -> Drawing:
        return self.lay_out(*self._faces[key])

    def lay_out(self, deck: Deck, card: Card) -> Drawing:
        """Never raises for bad input: the drawing carries its problems."""
        layout = self._layout(deck, card)
        canvas = Canvas(
            deck, self._shared(deck), card, layout, self._typesetter, self._art_cache, self._low_ink
        )
        expander = Expander(layout)
        items = self._paint(canvas, expander)
        if not self._low_ink:  # which repaints every ground
            canvas.problems += unseen_icons(items, layout.file)
        faults = [self._report(deck, card, layout, each) for each in dict.fromkeys(expander.faults)]
        problems = (*sorted((*layout.problems, *faults), key=reading_order), *canvas.problems)
        return Drawing(
            deck.width,
            deck.height,
            tuple(items),
            deck.outline,
            tuple(dict.fromkeys(problems)),
            tuple(dict.fromkeys((*layout.inputs, *canvas.inputs))),
            tuple(dict.fromkeys(canvas.credits)),
            tuple(canvas.texts),
        )

    def value_paths(self, deck: Deck, card: Card) -> Collection[ValuePath]:
        """The parts of the project's `values` on which the card's drawing may depend."""
        return self._layout(deck, card).value_paths

    def _layout(self, deck: Deck, card: Card) -> Layout:
        if (key := (deck.id, card.layout)) not in self._layouts:
            loaded = self._library.load(card.layout, _where_named(deck, card))
            self._layouts[key] = _compiled(loaded, deck.id)
        return self._layouts[key]

    def _shared(self, deck: Deck) -> DeckData:
        if deck.id not in self._decks or self._decks[deck.id].deck is not deck:
            self._decks[deck.id] = DeckData(self.project, deck, self._low_ink)
        return self._decks[deck.id]

    def _scope(self, deck: Deck, card: Card, layout: Layout) -> Scope:
        return Scope(CardData(self._shared(deck), card), Budget(), layout.variables)

    def _paint(self, canvas: Canvas, expander: Expander) -> list[Item]:
        layout, cut = canvas.layout, Box(0.0, 0.0, canvas.deck.width, canvas.deck.height)
        if layout not in self._exhausted:
            scope = self._scope(canvas.deck, canvas.card, layout)
            try:
                painter = ElementPainter(canvas, expander, self._memory)
                return painter.paint(layout.nodes, scope, cut, Edges.of(cut))
            except Exhausted as error:
                reason = str(error)
            except RecursionError:
                reason = "its variables or groups are nested too deeply; simplify them"
            # The build has failed, so the other cards are spared the wait.
            message = f"this layout asks for too much: {reason}"
            self._exhausted[layout] = Problem(message, Place(layout.file))
        canvas.problems[:] = [self._exhausted[layout]]
        expander.faults.clear()
        return []

    def _report(self, deck: Deck, card: Card, layout: Layout, fault: Fault) -> Problem:
        """Every card that shares a widespread fault gives the same problem, in any process."""
        if not fault.columns:
            return Problem(fault.message, fault.place)
        if layout not in self._victims:
            self._victims[layout] = self._find_victims(deck, card, layout)
        victims = self._victims[layout].get(fault.place, [])
        others = ""
        if len(victims) > _LISTED_APART:
            card, fault = victims[0]
            others = f", and {len(victims) - 1} more cards fail here"
        message = (
            f"{fault.message} (the value comes from {cell_place(card, fault.columns)}{others})"
        )
        return Problem(message, fault.place)

    def _find_victims(self, deck: Deck, sample: Card, layout: Layout) -> Victims:
        victims: Victims = {}
        cards = [card for card in (*deck.cards, *deck.backs) if card.layout == sample.layout]
        for card in cards[:_MOST_TRIED]:
            expander = Expander(layout)
            try:
                for _ in _walk(expander.expand(layout.nodes, self._scope(deck, card, layout))):
                    pass
            except (Exhausted, RecursionError):
                break
            for place, fault in {each.place: each for each in reversed(expander.faults)}.items():
                victims.setdefault(place, []).append((card, fault))
        return victims


def _walk(elements: Iterable[Element]) -> Iterator[Element]:
    for element in elements:
        yield element
        yield from _walk(element.children)


def _where_named(deck: Deck, card: Card) -> Place:
    """The first cell that names the card's layout, or else the deck's entry."""
    for each in (*deck.cards, card):
        for column, cell in each.fields.items():
            if each.layout == card.layout == cell and column.casefold() != "name":
                return replace(each.place, column=column)
    return deck.place
