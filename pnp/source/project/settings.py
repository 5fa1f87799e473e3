"""The keys of the project file."""

import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, AliasChoices, BeforeValidator, Field, model_validator

from pnp.source.formats.documents import Settings
from pnp.source.identity import is_legal, slug
from pnp.source.model import Kind, Outline
from pnp.source.sizes import parse_size

MAX_PLAYERS = 10  # a Tabletop Simulator table has ten seats
MAX_DECKS = 200
NONE = "none"


def _several(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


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
    return others.get(typed, typed) if isinstance(typed, str) else typed


Several = Annotated[tuple[str, ...], BeforeValidator(_several)]
Id = Annotated[str, AfterValidator(_legal_id)]
Source = str | list[Any]  # a file, a link, or the rows themselves


class _Section(Settings):
    """A key left empty counts as absent."""

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return {} if data is None else data
        keys = {field.alias for field in cls.model_fields.values()}
        return {key: value for key, value in data.items() if value is not None or key not in keys}


class Columns(_Section):
    """The part that each column plays. A role that is left out is guessed."""

    name: str | None = None
    id: str | None = None
    quantity: str | None = None
    layout: str | None = None
    back: str | None = None
    image: str | None = None
    colour: str | None = Field(default=None, validation_alias=AliasChoices("colour", "color"))
    cost: str | None = None
    type: Several | None = None
    text: Several | None = None
    flavour: Several | None = Field(
        default=None, validation_alias=AliasChoices("flavour", "flavor")
    )
    numbers: Several | None = None
    details: Several | None = None
    skip: Several | None = None


class DeckSettings(_Section):
    name: str | None = None
    kind: Annotated[Kind, BeforeValidator(_kind)] = "cards"
    size: Annotated[str, AfterValidator(_size)] | None = None
    orientation: Literal["portrait", "landscape"] | None = None
    outline: Annotated[Outline, BeforeValidator(_outline)] | None = None
    cards: Source | None = None
    combine: dict[str, Source] | None = None
    layout: str | None = None
    back: str | None = None
    unique_backs: bool = False
    columns: Columns | None = None
    values: dict[str, Any] = Field(default_factory=dict)
    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    header_row: Annotated[int, Field(ge=0)] | None = None
    all_rows: bool = False


class DeckTranslation(_Section):
    name: str | None = None
    cards: str | None = None
    sheet: str | None = None


class Translation(_Section):
    title: str | None = None
    description: str | None = None
    rulebook: str | None = None
    values: dict[str, Any] = Field(default_factory=dict)
    decks: dict[str, DeckTranslation] = Field(default_factory=dict)


class ProjectSettings(_Section):
    format: str | None = None
    id: Id | None = None
    title: str | None = None
    version: str = ""
    designer: str = ""
    description: str = ""
    credits: Several = ()
    players: Annotated[tuple[int, int], BeforeValidator(_players)] = (2, 4)
    language: str = "en"
    translations: dict[str, Translation] = Field(default_factory=dict)
    rules: str | None = None
    rulebook: str | None = None
    values: dict[str, Any] = Field(default_factory=dict)
    decks: dict[str, Any] = Field(default_factory=dict)  # each is read apart, to report them all
    # Later stages validate these.
    fonts: Any = None
    icons: Any = None
    keywords: Any = None
    game: Any = None
    table: Any = None
    workshop: Any = None
    print: Any = None
