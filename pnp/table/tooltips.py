"""What TTS shows when a player points at a piece: what the piece itself says, and no more."""

from collections.abc import Sequence
from typing import NamedTuple

from pnp.layout.text.markup import unmarked
from pnp.source.infer.column_words import kind_of
from pnp.source.model import Card
from pnp.source.styled_text import as_printed


class Tooltip(NamedTuple):
    name: str = ""
    text: str = ""


def tooltip(card: Card, printed: Sequence[str] | None) -> Tooltip:
    """`printed` has the words of each text on the card's face, or is None if they are unknown."""
    if printed is None:
        return Tooltip(card.name, unmarked(card.text))
    face = _folded(" ".join(printed))

    def as_shown(cell: str) -> str | None:
        if _says(face, as_printed(cell)):
            return str(cell)
        return unmarked(cell) if _says(face, unmarked(as_printed(cell))) else None

    parts, rest = [], card.text
    cells = sorted(filter(None, card.fields.values()), key=len, reverse=True)
    while cell := next((each for each in cells if f"{rest}\n".startswith(f"{each}\n")), None):
        parts.append(as_shown(cell))
        rest = rest[len(cell) + 1 :]
    parts.append(unmarked(rest))  # what comes from no cell was written for the tooltip by rules
    is_secret = _is_from_another_column(card) and as_shown(card.name.rstrip("…")) is None
    return Tooltip("" if is_secret else card.name, "\n".join(filter(None, parts)))


def _folded(text: str) -> str:
    return " ".join(text.casefold().split())


def _says(face: str, text: str) -> bool:
    """Whether the face has the text, other than as a part of a longer word."""
    words = _folded(text)
    at = face.find(words)
    while at >= 0:
        edges = (face[at - 1 : at], words[:1]), (words[-1:], face[at + len(words) :][:1])
        if not any(a.isalpha() and b.isalpha() and (a + b).isascii() for a, b in edges):
            return True
        at = face.find(words, at + 1)
    return False


def _is_from_another_column(card: Card) -> bool:
    """A list without a column of names lends a card the start of some other cell as its name."""
    name = _folded(card.name.rstrip("…"))
    columns = [column for column, cell in card.fields.items() if _folded(cell).startswith(name)]
    return bool(columns) and all(kind_of(each) not in ("name", "id", "image") for each in columns)
