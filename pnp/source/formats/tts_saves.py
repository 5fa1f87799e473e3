"""Saves as found on disk, whoever wrote them."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pnp.errors import Place, PnpError, failure
from pnp.source.formats.decoding import MEGABYTE, read_text

State = dict[str, Any]

CARDS = ("Card", "CardCustom")
DECKS = ("Deck", "DeckCustom")
MAX_SAVE_BYTES = 300 * MEGABYTE


def _parse(text: str, path: Path) -> Any:
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        message = f"this is not valid JSON ({error.msg}); save or build it again"
        raise failure(message, Place(path, error.lineno)) from None
    except (RecursionError, ValueError):
        message = "this is nested too deeply, or has an endless number; save or build it again"
        raise failure(message, Place(path)) from None


def read_save(path: Path) -> State:
    """The one way in which pnp reads a save. Raises PnpError."""
    save = _parse(read_text(path, limit=MAX_SAVE_BYTES), path)
    if not isinstance(save, dict) or not isinstance(save.get("ObjectStates"), list):
        message = (
            "this has no list of `ObjectStates`, so TTS cannot load it; save or build it again"
        )
        raise failure(message, Place(path))
    return save


def is_save(path: Path) -> bool:
    """Whether a file is a TTS save, perhaps a damaged one, and not a card list."""
    try:
        text = read_text(path, limit=MAX_SAVE_BYTES).lstrip()
    except PnpError:
        return False
    if not text.startswith("{") or not re.search(r'"(ObjectStates|SaveName)"\s*:', text):
        return False
    try:
        return not {"ObjectStates", "SaveName"}.isdisjoint(_parse(text, path))
    except PnpError:
        return True


def objects_in(save: State) -> Iterator[tuple[State, State | None]]:
    """Every object, at any depth, with the one that holds it."""
    pending: list[tuple[Any, State | None]] = [(each, None) for each in save["ObjectStates"][::-1]]
    while pending:
        state, holder = pending.pop()
        if not isinstance(state, dict):
            continue
        yield state, holder
        for key in ("States", "ChildObjects", "ContainedObjects"):
            inner = state.get(key)
            inner = list(inner.values()) if isinstance(inner, dict) else inner
            if isinstance(inner, list):
                pending += [(each, state) for each in reversed(inner)]
