"""The `workshop` section of the project file."""

from collections.abc import Sequence
from typing import Annotated
from urllib.parse import quote, urlsplit

from pnp.errors import Problem, suggestion
from pnp.source.cards import Deck
from pnp.source.formats.documents import Document
from pnp.source.settings.base import Section, after, limits

MAX_PREVIEW_CARDS = 40


class WorkshopSettings(Section):
    base_url: Annotated[str | None, after(lambda url: url and folder_url(url))] = None
    description: str | None = None  # in place of the project's
    length: str | None = None  # of a game: minutes, or any words
    cover: str = "workshop/cover"  # a layout
    previews: Annotated[tuple[str, ...], limits(max_length=MAX_PREVIEW_CARDS)] = ()  # Card.keys


def workshop_mistakes(
    settings: WorkshopSettings, decks: Sequence[Deck], document: Document
) -> list[Problem]:
    """Previews of cards that the game does not have."""
    keys = {card.key: None for deck in decks for card in (*deck.cards, *deck.backs)}
    return [
        Problem(
            f"there is no card `{key}`{suggestion(key, keys) or '; write it as <deck>/<id>'}",
            document.place("workshop", "previews", index),
        )
        for index, key in enumerate(settings.previews)
        if key not in keys
    ]


def folder_url(typed: str) -> str:
    """A web folder's address, ready for a file's name to be added. Raises ValueError."""
    example = "write it like https://example.org/my-game"
    try:
        parts = urlsplit(typed.strip())
        host = (parts.hostname or "").encode("idna").decode("ascii")
        port = parts.port
    except ValueError:
        raise ValueError(f"this is no web address; {example}") from None
    if parts.username is not None:
        raise ValueError("every player can read the address, so leave the user and password out")
    if parts.scheme not in ("http", "https") or not host or " " in host:
        raise ValueError(f"`{typed}` is no web address; {example}")
    if parts.query or parts.fragment:
        raise ValueError(f"`{typed}` is no folder, as it has a ? or a #; {example}")
    site = (f"[{host}]" if ":" in host else host) + (f":{port}" if port else "")
    return f"{parts.scheme}://{site}{quote(parts.path.rstrip('/'), safe='/%~@+')}/"
