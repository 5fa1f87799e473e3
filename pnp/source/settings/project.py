"""The keys of the project file."""

import re
from dataclasses import field
from typing import Annotated, Any, Literal

from pnp.drawing.items import Outline
from pnp.source.cards import Kind
from pnp.source.identity import is_legal, slug
from pnp.source.settings.base import Several, SparseSection, after, before, limits
from pnp.source.settings.roles import Roles
from pnp.source.sizes import parse_size

MAX_PLAYERS = 10  # a Tabletop Simulator table has ten seats


def _legal_id(typed: str) -> str:
    if not is_legal(typed):
        raise ValueError(f"`{typed}` will name files, so write it like `{slug(typed, 'deck')}`")
    return typed


def _size(typed: str) -> str:
    parse_size(typed)
    return typed


def _players(typed: Any) -> tuple[int, int]:
    text = "-".join(map(str, typed)) if isinstance(typed, list) else str(typed)
    match = re.fullmatch(r"(\d{1,3})(?:\s*(?:-|–|to)\s*(\d{1,3}))?", text.strip())
    fewest, most = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
    if not 1 <= fewest <= most <= MAX_PLAYERS:
        raise ValueError(f"write a number from 1 to {MAX_PLAYERS}, or a range like 2-4")
    return fewest, most


def _outline(typed: Any) -> Any:
    others = {"round": "circle", "square": "rectangle", "hex": "hexagon", "hexagonal": "hexagon"}
    return others.get(typed, typed) if isinstance(typed, str) else typed


def _kind(typed: Any) -> Any:
    others = {"card": "cards", "token": "tokens", "boards": "board", "mat": "board"}
    others |= {"standee": "standees", "die": "dice", "pawn": "pawns", "cube": "cubes"}
    return others.get(typed, typed) if isinstance(typed, str) else typed


Id = Annotated[str, after(_legal_id)]
Source = str | list[Any]  # a file, a link, or the rows themselves


class DeckSettings(SparseSection):
    name: str | None = None
    kind: Annotated[Kind, before(_kind)] = "cards"
    size: Annotated[str, after(_size)] | None = None
    orientation: Literal["portrait", "landscape"] | None = None
    outline: Annotated[Literal[Outline, "picture"], before(_outline)] | None = None
    count: Annotated[int, limits(ge=1, le=100)] | None = None
    cards: Source | None = None
    combine: dict[str, Source] | None = None
    layout: str | None = None
    back: str | None = None
    unique_backs: bool = False
    columns: Roles | None = None
    values: dict[str, Any] = field(default_factory=dict)
    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    header_row: Annotated[int, limits(ge=0)] | None = None
    all_rows: bool = False
    plain_text: bool = False


class DeckTranslation(SparseSection):
    name: str | None = None
    cards: str | None = None
    sheet: str | None = None


class Translation(SparseSection):
    title: str | None = None
    description: str | None = None
    rulebook: str | None = None
    values: dict[str, Any] = field(default_factory=dict)
    decks: dict[str, DeckTranslation] = field(default_factory=dict)


class ProjectSettings(SparseSection):
    format: str | None = None
    id: Id | None = None
    title: str | None = None
    version: str = ""
    designer: str = ""
    description: str = ""
    credits: Several = ()
    players: Annotated[tuple[int, int], before(_players)] = (2, 4)
    language: str = "en"
    hyphenate: bool = True
    translations: dict[str, Translation] = field(default_factory=dict)
    download_pictures: bool = False
    rules: str | None = None
    rulebook: str | None = None
    values: dict[str, Any] = field(default_factory=dict)
    decks: dict[str, Any] = field(default_factory=dict)  # each is read apart, to report them all
    # Each of these is read apart too; `game` belongs to the rules.
    fonts: Any = None
    icons: Any = None
    keywords: Any = None
    replacements: Any = None
    game: Any = None
    table: Any = None
    workshop: Any = None
    print: Any = None
