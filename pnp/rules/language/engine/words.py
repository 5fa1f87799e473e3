"""Values and messages put into words. A message is a template's number and then its values."""

from typing import Any

from pnp.rules.language import kinds
from pnp.rules.language.engine.state import (
    ALL,
    DETAIL,
    GAME,
    ID,
    KNOWN,
    LABEL,
    NAME,
    ROWS,
    WHERE,
    State,
)
from pnp.rules.language.engine.values import capital, short

RULES = -1  # a reader who knows every card, and reads the source language
DESIGNER = -2  # one who knows every card


def translated(s: State, text: str) -> str:
    said: str = s[GAME].data["words"].get(text, text)
    return said


def knows(s: State, reader: int, card: int) -> bool:
    return reader < 0 or bool(s[card + KNOWN] >> reader & 1)


def in_words(s: State, value: Any, kind: str, reader: int, before: State | None = None) -> str:
    """A card is named if the reader knows it, or if it lay open in the state `before`."""
    zones = s[GAME].zones
    if item := kinds.item_of(kind):
        *most, last = [in_words(s, each, item, reader, before) for each in value] or ["nothing"]
        return f"{', '.join(most)} {_own(s, 'and', reader)} {last}" if most else last
    if kind == kinds.NUMBER:
        return str(value)
    if kind == kinds.TEXT:
        return _own(s, value, reader)
    if kind == kinds.FLAG or not value:
        words = {kinds.FLAG: "yes" if value else "no", kinds.PLAYER: "nobody"}
        return _own(s, words.get(kind, "nothing"), reader)
    if kind == kinds.PLAYER:
        return f"player {value}"
    if kind == kinds.ZONE:
        zone = zones[value]
        label = f"{zone.label} {zone.number}" if zone.number else zone.label or "nothing"
        return f"player {zone.owner}'s {label}" if zone.owner else label
    if knows(s, reader, value) or (before and zones[before[value + WHERE]].sight == ALL):
        name: str = s[ROWS][value][(NAME if reader == RULES else LABEL) - 1]
        return name
    return _own(s, "a card", reader)


def _own(s: State, text: str, reader: int) -> str:
    return text if reader == RULES else translated(s, text)


def worded(s: State, message: list[Any], reader: int, before: State | None = None) -> str:
    template = s[GAME].data["templates"][message[0] - 1]
    said, plural = template["parts"][0], "(s)"
    for value, kind, part in zip(
        message[1:], template["kinds"], template["parts"][1:], strict=True
    ):
        if kind == kinds.NUMBER:
            plural = "" if value == 1 else "s"
        said += in_words(s, value, kind, reader, before) + part.replace("(s)", plural)
    return str(said)


def sentence(s: State, message: list[Any], reader: int, before: State | None = None) -> str:
    return capital(s, worded(s, message, reader, before))


def text(s: State, message: list[Any], line: int) -> str:
    said: str = short(s, worded(s, message, DESIGNER if s[DETAIL] else RULES), line)
    return said


def as_json(s: State, value: Any, kind: str, reader: int) -> Any:
    if item := kinds.item_of(kind):
        return [as_json(s, each, item, reader) for each in value]
    if kind == kinds.CARD:
        return s[ROWS][value][ID - 1] if not value or knows(s, reader, value) else "?"
    if kind == kinds.TEXT:
        return _own(s, value, reader)
    return s[GAME].zones[value].key if kind == kinds.ZONE else value
