"""Constructors of pnp 0.1.0. Each calls today's with what that takes. `moved` leads here."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from pnp.drawing.items import Box
from pnp.layout.art_files import load_art
from pnp.layout.text.fonts import Fonts
from pnp.layout.text.icons import Icon, Icons
from pnp.printing.imposition import Piece, Slot
from pnp.render.pdf import Turn
from pnp.source.model import Card, Deck, Project
from pnp.source.settings.roles import Roles
from pnp.source.settings.text import TextSettings


def fonts(self: Fonts, project: Project, settings: TextSettings) -> None:
    Fonts.__init__(self, replace(project, text=settings))


def icons(self: Icons, project: Project, settings: TextSettings) -> None:
    project = replace(project, text=settings)
    Icons.__init__(self, project, Fonts(project))


def icon(self: Icon, aspect: float, file: Path | None = None, *rest: Any, **named: Any) -> None:
    named.pop("art", None)  # `dataclasses.replace` gives the picture that `file` replaces
    named.pop("_drawn", None)
    Icon.__init__(self, aspect, load_art(file) if file else None, *rest, **named)


def slot(self: Slot, *arguments: Any, piece: Piece | None = None, **named: Any) -> None:
    """`dataclasses.replace` gives the `piece` too, for whichever of deck and card is kept."""
    kept: dict[str, Any] = {"deck": piece.deck, "card": piece.card} if piece else {}
    _slot(self, *arguments, **kept | named)


def _slot(
    self: Slot, deck: Deck, card: Card, cut: Box, whole: Box, turn: Turn, *rest: Any, **named: Any
) -> None:
    Slot.__init__(self, Piece(deck, card), cut, whole, turn, *rest, **named)


def roles(self: Roles, *columns: Any, **named: Any) -> None:
    names = list(Roles.model_fields)[: len(columns)]
    Roles.__init__(self, **dict(zip(names, columns, strict=True)), **named)
