"""A game as its source states it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pnp.drawing.items import Outline
from pnp.errors import Problem
from pnp.source.cards import Card, Deck, Kind
from pnp.source.formats.documents import Document
from pnp.source.settings.printing import PrintSettings
from pnp.source.settings.table import TableSettings
from pnp.source.settings.text import TextSettings
from pnp.source.settings.workshop import WorkshopSettings

__all__ = ["Card", "Deck", "Kind", "Outline", "Project"]


@dataclass(frozen=True, slots=True)
class Project:
    id: str  # names the output files
    title: str
    folder: Path
    document: Document  # the project file: for the line of a setting, and the rules' `game` section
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
    hyphenate: bool = True
    print: PrintSettings = field(default_factory=PrintSettings.model_construct)
    table: TableSettings = field(default_factory=TableSettings.model_construct)
    text: TextSettings = field(default_factory=TextSettings)  # fonts, icons, keywords, replacements
    workshop: WorkshopSettings = field(default_factory=WorkshopSettings.model_construct)
    workshop_errors: tuple[Problem, ...] = ()  # these stop only `pnp publish`

    def deck(self, deck_id: str) -> Deck | None:
        return next((deck for deck in self.decks if deck.id == deck_id), None)

    def faces(self) -> Iterator[tuple[Deck, Card]]:
        """Everything that is drawn: each distinct face and each back."""
        for deck in self.decks:
            for card in (*deck.cards, *deck.backs):
                yield deck, card
