"""The kinds of value. A kind is its name; a card, a player and a zone are numbers, 0 for none."""

from typing import Any

NUMBER, FLAG, TEXT = "number", "flag", "text"
CARD, PLAYER, ZONE = "card", "player", "zone"
NONE = "none"  # fits a card, a player, a zone or a form
EFFECT, CONDITION, AMOUNT = "effect", "condition", "amount"  # phrases that fill a blank
THINGS = (CARD, PLAYER, ZONE)

_LIST, _FORM = "list of ", "form "


def list_of(kind: str) -> str:
    return _LIST + kind


def item_of(kind: str) -> str:
    """The kind of a list's items, or nothing for another kind."""
    return kind.removeprefix(_LIST) if kind.startswith(_LIST) else ""


def form_kind(name: str) -> str:
    return _FORM + name


def form_of(kind: str) -> str:
    return kind.removeprefix(_FORM) if kind.startswith(_FORM) else ""


def blank(kind: str) -> Any:
    """The empty value of any kind but a form."""
    return [] if item_of(kind) else {FLAG: False, TEXT: ""}.get(kind, 0)


def in_words(kind: str) -> str:
    if item := item_of(kind):
        return "a list" if item == NONE else f"a list of {'lists' if item_of(item) else item + 's'}"
    word = form_of(kind) or kind
    special = {NONE: "`none`", TEXT: "text", FLAG: "a flag (true or false)"}
    return special.get(kind) or f"{'an' if word[0] in 'aeiou' else 'a'} {word}"
