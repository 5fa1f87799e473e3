"""The cards of a game, and the columns that its rules read."""

import re
from collections.abc import Callable, Mapping
from dataclasses import asdict, replace
from functools import cached_property
from typing import Any

from pnp.errors import Problem, suggestion
from pnp.rules.language import kinds, limits
from pnp.rules.language.checking.declarations import Column, Declarations
from pnp.rules.language.checking.places import Places
from pnp.rules.language.engine.cells import BadCell, blank_of, read_value
from pnp.rules.language.engine.state import LABEL
from pnp.rules.language.faults import Mistake
from pnp.rules.language.reading.syntax import name_of
from pnp.source.model import Card, Deck, Project

_WHOLE = re.compile(r"([+\-−]?[0-9]{1,10})(?:[.,]00?)?")
_YES, _NO = ("yes", "y", "true", "x", "✓", "✔"), ("no", "n", "false")
_NOTHING = ("", "-", "–", "—")

CellReader = Callable[[Card], Mapping[str, Any]]


class Cards:
    """A row holds a card's id, name, key, deck and label, and then the columns in `used`.

    A check must read cells only by the methods that note it, as `can_replace` relies on that."""

    def __init__(
        self, project: Project, declared: Declarations, places: Places, read: CellReader
    ) -> None:
        self._declared, self._read = declared, read
        self._decks = {name_of(deck.id): deck for deck in project.decks}
        self._cells: dict[str, dict[str, Any]] = {}
        self.placed: list[tuple[Card, int]] = []  # with the zone in which its copies start
        self.lists: dict[str, list[int]] = {}  # by deck, the numbers of its cards
        count = 0
        for zone in declared.zones.values():
            for name in zone.holds:
                if name in self.lists:
                    raise Mistake(f"the deck `{name}` is already in the game", zone.line)
                cards = self.deck(name, zone.line).cards
                size = sum(card.copies for card in cards)
                if count + size > limits.CARDS:
                    raise Mistake(f"a game has at most {limits.CARDS:,} cards", zone.line)
                self.lists[name] = [places.card(count + index) for index in range(size)]
                self.placed += [(card, zone.at) for card in cards]
                count += size
        bring = declared.bring
        self.pool = self.deck(bring.deck, bring.line.number).cards if bring else ()
        self.all = list({c.key: c for c in (*(c for c, _ in self.placed), *self.pool)}.values())
        self.used: dict[str, tuple[int, Column]] = {}
        # What the check has learnt of the cells: some columns' kinds, some in full, the titles.
        self._guessed: set[str] = set()
        self._looked_at: set[str] = set()
        self._gave_titles = False
        self.forms = {name: [asdict(c) for c in parts] for name, parts in declared.forms.items()}
        for name in declared.columns:
            self.column(name)

    def deck(self, name: str, line: int = 0) -> Deck:
        if name not in self._decks:
            known = ", ".join(self._decks)
            hint = suggestion(name, self._decks)
            raise Mistake(f"the project has no deck `{name}`; its decks are {known}{hint}", line)
        return self._decks[name]

    def _cells_of(self, card: Card) -> dict[str, Any]:
        if card.key not in self._cells:
            self._cells[card.key] = {
                name_of(header): cell.strip() if isinstance(cell, str) else cell
                for header, cell in self._read(card).items()
            }
        return self._cells[card.key]

    @cached_property
    def _all_cells(self) -> list[dict[str, Any]]:
        return list(map(self._cells_of, self.all))

    def names(self) -> list[str]:
        return list(set(self.used).union(*self._all_cells))

    def cell(self, card: Card, name: str) -> Any:
        self._looked_at.add(name)
        return self._cells_of(card).get(name)

    def values(self, name: str) -> list[Any]:
        self._looked_at.add(name)
        return self._values(name)

    def _values(self, name: str) -> list[Any]:
        return [cells[name] for cells in self._all_cells if name in cells]

    def titles(self) -> list[str]:
        """The cards' names, in the source's language."""
        self._gave_titles = True
        return list(map(_title, self.all))

    def column(self, name: str) -> tuple[int, Column] | None:
        """A column's place in a row. From now on, rows have it."""
        if name not in self.used:
            column = self._declared.columns.get(name)
            if not column:
                if not (values := self._values(name)):
                    return None
                self._guessed.add(name)
                column = Column(name, _kind_of(values))
            self.add(column)
        return self.used[name]

    def add(self, column: Column) -> int:
        self.used[column.name] = LABEL + len(self.used) + 1, column
        return LABEL + len(self.used)

    def can_replace(self, checked: "Cards") -> bool:
        """Whether the check that read those cards would have learnt the same from these."""

        def learnt(cards: Cards) -> object:
            rows = cards._all_cells
            return (
                cards.lists,
                [(card.key, card.id, card.deck) for card in cards.all],
                [set(row) for row in rows],
                [_kind_of(cards._values(name)) for name in checked._guessed],
                [repr(row.get(name)) for name in checked._looked_at for row in rows],
                checked._gave_titles and list(map(_title, cards.all)),
            )

        return learnt(self) == learnt(checked)

    def blank_row(self) -> list[Any]:
        blanks = (blank_of(column.kind, self.forms) for _, column in self.used.values())
        return [*[""] * LABEL, *blanks]

    def row(self, card: Card, problems: list[Problem]) -> list[Any]:
        cells = self._cells_of(card)
        row = [card.id, _title(card), card.key, card.deck, card.name]
        for _, column in self.used.values():
            described = vars(column) | {"required": column.required and column.name in cells}
            try:
                row.append(
                    read_value(_typed(cells.get(column.name), column), described, self.forms)
                )
            except BadCell as error:
                problems.append(self.problem(card, column.name, str(error)))
                row.append(blank_of(column.kind, self.forms))
        return row

    def problem(self, card: Card, name: str, message: str) -> Problem:
        header = next((header for header in card.fields if name_of(header) == name), name)
        return Problem(message, replace(card.place, column=header, card=card.key))


def _title(card: Card) -> str:
    naming = (header for header, shown in card.fields.items() if shown == card.name)
    return card.source_fields.get(next(naming, ""), card.name)


def _kind_of(cells: list[Any]) -> str:
    filled = [cell for cell in cells if cell is not None and cell not in _NOTHING]
    if filled and all(type(cell) is int or _WHOLE.fullmatch(str(cell)) for cell in filled):
        return kinds.NUMBER
    if filled and all(str(cell).casefold() in (*_YES, *_NO) for cell in filled):
        return kinds.FLAG
    return kinds.TEXT


def _typed(cell: Any, column: Column) -> Any:
    """A cell as JSON of the column's kind, where it can be read so."""
    if not isinstance(cell, str):
        return cell
    if cell in _NOTHING and (column.kind != kinds.TEXT or not cell):
        return None
    if item := kinds.item_of(column.kind):
        parts = filter(None, map(str.strip, re.split(r"[,;\n]", cell)))
        return [_typed(part, replace(column, kind=item)) for part in parts]
    if column.kind == kinds.NUMBER and (whole := _WHOLE.fullmatch(cell)):
        return int(whole[1].replace("−", "-"))
    if column.kind == kinds.FLAG and cell.casefold() in (*_YES, *_NO, "0", "1"):
        return cell.casefold() in (*_YES, "1")
    return next((c for c in column.choices if name_of(str(c)) == name_of(cell)), cell)
