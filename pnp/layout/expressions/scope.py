"""What the names in an expression mean, for one card."""

import re
import unicodedata
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from pnp.errors import Place, suggestion
from pnp.layout.expressions.cells import (
    Record,
    StyledCell,
    as_cells,
    cell_of,
    plain_name,
    quoted,
    tidy,
)
from pnp.layout.expressions.formulas import Formula
from pnp.layout.expressions.templates import ExpressionError, is_undefined, unusable
from pnp.layout.limits import Budget
from pnp.source.model import Card, Deck, Project
from pnp.units import MM

_MAX_RESULTS = 5_000
THE_CARD = ""  # among the columns that a value comes from: something else of the card's


@dataclass(frozen=True, slots=True)
class Loop:
    index: int
    index0: int
    first: bool
    last: bool
    length: int


def identity(value: Any) -> Hashable:
    """Equal for values that draw alike, as long as both are kept alive."""
    if isinstance(value, StyledCell):
        return value.runs
    if value is None or isinstance(value, str | int | float | Loop):
        return type(value).__name__, value
    return type(value).__name__ if is_undefined(value) else id(value)


class Unknown(ExpressionError):
    """A name that means nothing, which is the layout's fault and not one card's."""


class DeckData:
    """The names that are the same for a whole deck."""

    def __init__(self, project: Project, deck: Deck, low_ink: bool) -> None:
        self.deck = deck
        about_game = ("id", "title", "version", "designer", "description", "language")
        about_deck = ("id", "name", "kind", "outline", "columns", "values")
        counts = {"count": len(deck.cards), "total": sum(card.copies for card in deck.cards)}
        self.size = {key: tidy(round(getattr(deck, key) / MM, 6)) for key in ("width", "height")}
        self.names = {
            "game": Record("game", {key: as_cells(getattr(project, key)) for key in about_game}),
            "deck": Record(
                "deck",
                {key: as_cells(getattr(deck, key)) for key in about_deck} | counts | self.size,
            ),
            "values": as_cells(project.values),
            "low_ink": low_ink,
        }
        self.results: dict[Hashable, tuple[Any, object]] = {}  # of formulas, with their inputs
        self._converted: dict[str, Any] = {}
        self._firsts: dict[tuple[str, ...], dict[tuple[object, ...], Card]] = {}
        self._spellings: dict[tuple[str, ...], dict[str, str]] = {}

    @cached_property
    def numbers(self) -> dict[str, int]:
        lists = (self.deck.cards, self.deck.backs)
        return {card.key: number for cards in lists for number, card in enumerate(cards, 1)}

    def as_cells(self, value: Any) -> Any:
        """Equal values of different cards become one object, so what they draw is reused."""
        if (text := repr(value)) not in self._converted:
            self._converted[text] = as_cells(value)
        return self._converted[text]

    def first_like(self, card: Card, columns: tuple[str, ...] = ()) -> Card:
        """The first card with the same layout, and the same cells in these columns."""

        def cells(each: Card) -> tuple[object, ...]:
            return (each.layout, each.is_back, *map(each.fields.get, columns))

        if columns not in self._firsts:
            faces = (*self.deck.cards, *self.deck.backs)
            self._firsts[columns] = {cells(each): each for each in reversed(faces)}
        return self._firsts[columns].get(cells(card), card)

    def spellings(self, card: Card) -> dict[str, str]:
        """By each way to write it, a column's header. Exact spellings win."""
        headers = (*card.fields, *self.deck.columns)
        if headers not in self._spellings:
            self._spellings[headers] = {
                spell(header): header
                for spell in (plain_name, _with_accents, str)
                for header in reversed(headers)
            }
        return self._spellings[headers]


def _with_accents(header: str) -> str:
    return re.sub(r"\W+", "_", unicodedata.normalize("NFC", header).casefold()).strip("_")


class CardData:
    def __init__(self, shared: DeckData, card: Card) -> None:
        self._shared = shared
        self._card = card
        self.results = shared.results
        self._spellings = shared.spellings(card)
        self._known: dict[str, Any] = dict(shared.names)

    def header(self, name: str) -> str | None:
        for spelling in (name, name.casefold(), plain_name(name)):
            if spelling in self._spellings:
                return self._spellings[spelling]
        return None

    def look_up(self, name: str) -> Any:
        """Raises KeyError."""
        if name not in self._known:
            self._known[name] = self._find(name)
        return self._known[name]

    def _find(self, name: str) -> Any:
        card = self._card
        if name == "card":
            return self._record()
        if name in card.values and name not in card.fields:
            return self._shared.as_cells(card.values[name])
        if (header := self.header(name)) is not None:
            return cell_of(card.fields.get(header, ""))
        raise KeyError(name)

    def _record(self) -> Record:
        card, deck = self._card, self._shared.deck
        cells = {
            header: cell_of(card.fields.get(header, "")) for header in (*deck.columns, *card.fields)
        }
        own = {
            **{key: as_cells(getattr(card, key)) for key in ("id", "name", "text", "copies")},
            "is_back": card.is_back,
            "number": lambda: self._shared.numbers.get(card.key, 0),
            "fields": cells,
            "values": partial(self._shared.as_cells, card.values),
            **self._shared.size,
        }
        derived = {key: partial(self._shared.as_cells, each) for key, each in card.values.items()}
        return Record("card", derived | own | cells)

    def columns_behind(self, name: str, formula: Formula) -> Iterator[str]:
        if name == "card":
            headers = [self.header(key) for key in sorted(formula.card_keys)]
            yield from (header or THE_CARD for header in headers or [None])
        elif name not in self._shared.names:
            if (header := self.header(name)) is not None:
                yield header
            elif name in self._card.values:
                yield THE_CARD

    def explain(self, name: str, variables: list[str]) -> str:
        columns = [*dict.fromkeys(map(plain_name, self._spellings.values()))]
        known = [*columns, *variables, *self._card.values, *self._shared.names, "card"]
        what = "the backs of deck" if self._card.is_back else "deck"
        hint = suggestion(name, known) or (
            f"; the columns of {what} `{self._shared.deck.id}` are {quoted(', '.join(columns))}"
            if columns
            else "; put quotes round a word that is meant as text"
        )
        return f"no column `{name}`{hint}"


class Scope:
    """Names that hide those of `parent`. Each formula is worked out when it is first wanted,
    among the names of `home` if that is given."""

    __slots__ = ("_busy", "_formulas", "_home", "_values", "budget", "data", "parent")

    def __init__(
        self,
        data: CardData,
        budget: Budget,
        formulas: Mapping[str, Formula],
        parent: "Scope | None" = None,
        home: "Scope | None" = None,
    ) -> None:
        self.data, self.budget, self.parent = data, budget, parent
        self._formulas = formulas
        self._home = home
        self._values: dict[str, Any] = {}
        self._busy: set[str] = set()

    def within(self, formulas: Mapping[str, Formula], home: "Scope | None" = None) -> "Scope":
        return Scope(self.data, self.budget, formulas, self, home) if formulas else self

    def in_round(self, alias: str, entries: list[Any], index: int, repeat: Formula) -> "Scope":
        scope = self.within({alias: repeat, "loop": repeat}, home=self)
        count = len(entries)
        scope._values["loop"] = Loop(index + 1, index, index == 0, index == count - 1, count)
        scope._values[alias] = entries[index]
        return scope

    def _chain(self) -> Iterator["Scope"]:
        scope: Scope | None = self
        while scope:
            yield scope
            scope = scope.parent

    def evaluate(self, formula: Formula) -> Any:
        if formula.is_constant or "card" in formula.names:
            return formula.evaluate(self.look_up, self.budget)
        results, values = self.data.results, {name: self.look_up(name) for name in formula.names}
        self.budget.spend(len(values))
        if known := results.get(key := (formula, *map(identity, values.values()))):
            return known[0]
        result = formula.evaluate(values.__getitem__, self.budget)
        if len(results) < _MAX_RESULTS and not any(map(is_undefined, values.values())):
            results[key] = (result, values)
        return result

    def look_up(self, name: str) -> Any:
        """A mistake comes back as a value that raises it when used."""
        scope: Scope | None = self
        while scope is not None:
            if name in scope._values:
                return scope._values[name]
            # A variable that uses its own name means the one that it hides.
            if name in scope._formulas and name not in scope._busy:
                return scope._work_out(name)
            scope = scope.parent
        try:
            return self.data.look_up(name)
        except KeyError:
            busy = (scope._formulas[name] for scope in self._chain() if name in scope._busy)
            circular = next(busy, None)
            return unusable(lambda: self._unknown(name, circular))

    def _unknown(self, name: str, circular: Formula | None) -> Unknown:
        if circular:
            return Unknown(
                f"`{name}` is made from itself; give it another value", 1, circular.place
            )
        variables = [each for scope in self._chain() for each in scope._formulas]
        return Unknown(self.data.explain(name, variables))

    def _work_out(self, name: str) -> Any:
        formula = self._formulas[name]
        self._busy.add(name)
        try:
            value = (self._home or self).evaluate(formula)
        except ExpressionError as error:
            value = _failed(error, formula.place)
        finally:
            self._busy.discard(name)
        self._values[name] = value
        return value

    def columns_behind(self, formula: Formula) -> list[str]:
        """The columns that a value is made from, through any variables."""
        columns: dict[str, None] = {}
        waiting, seen = [(self, formula)], {(self, formula)}
        while waiting:
            start, each = waiting.pop()
            for name in sorted(each.names):
                owner = next(
                    (s for s in start._chain() if s._formulas.get(name, each) is not each), None
                )
                if owner is None:
                    columns.update(dict.fromkeys(self.data.columns_behind(name, each)))
                elif (step := (owner._home or owner, owner._formulas[name])) not in seen:
                    seen.add(step)
                    waiting.append(step)
        return list(columns)


def _failed(error: ExpressionError, place: Place) -> Any:
    return unusable(lambda: type(error)(str(error), place=error.place or place))
