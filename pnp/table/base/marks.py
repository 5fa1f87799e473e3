"""What a build leaves in a save, so that a later build knows its own pieces and script there."""

import re
from typing import Any, NamedTuple

from pnp.files import digest
from pnp.table.reading import State, objects_in

_MEMO = re.compile(r"made by pnp for (\S+) at scale (\d{1,6}(?:\.\d+)?)")
_SEAL = re.compile(r"-- Made by pnp: ([0-9a-f]{20})")


class Mark(NamedTuple):
    game: str
    scale: float  # as built, to tell a new card size from the designer's own scaling


def mark_pieces(states: list[State], game: str) -> None:
    for state, _ in objects_in({"ObjectStates": states}):
        if re.fullmatch("[^:/]+/[^/]+", state["GMNotes"]):
            state["Memo"] = f"made by pnp for {game} at scale {state['Transform']['scaleX']:.4f}"


def mark_of(state: State) -> Mark | None:
    found = _MEMO.fullmatch(text_of(state, "Memo"))
    return Mark(found[1], float(found[2])) if found else None


def text_of(state: State, key: str) -> str:
    value: Any = state.get(key)
    return value if isinstance(value, str) else ""


def script_digest(lua: str, xml: str) -> str:
    """Blind to spacing, as TTS and editors change line endings."""
    words = (*_SEAL.sub(" ", lua).split(), "\0", *xml.split())
    return digest(" ".join(words).encode(errors="replace"))


def sealed(lua: str, xml: str) -> str:
    """The Lua with a last line that vouches for it and for the XML."""
    return f"{lua}\n-- Made by pnp: {script_digest(lua, xml)}\n" if lua or xml else ""


def seal_of(lua: str) -> str | None:
    found = _SEAL.search(lua)
    return found[1] if found else None
