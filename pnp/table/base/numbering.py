"""Moving our sheet keys and GUIDs out of the way of a base's."""

from collections.abc import Iterable
from itertools import chain

from pnp.errors import failure
from pnp.table.base.containers import listed, mapping
from pnp.table.objects import GUIDS, SHEET_KEYS
from pnp.table.reading import State


def sheet_keys(states: Iterable[State]) -> set[int]:
    """The keys that these objects show. A deck of cards shows only theirs."""
    keys: set[int] = set()
    for state in states:
        if not listed(state):
            named = mapping(state, "CustomDeck")
            keys.update(int(key) for key in named if key.isdecimal() and len(key) < 12)
            ids = state.get("DeckIDs")
            ids = ids if isinstance(ids, list) else [state.get("CardID")]
            keys.update(each // 100 for each in ids if isinstance(each, int))
    return keys


def avoid_keys(ours: list[State], taken: set[int]) -> None:
    moved = _moves(sheet_keys(ours), taken, SHEET_KEYS)
    for state in ours:
        if "CustomDeck" in state:
            sheets = state["CustomDeck"].items()
            state["CustomDeck"] = {str(moved[int(key)]): sheet for key, sheet in sheets}
        if "CardID" in state:
            state["CardID"] = moved[state["CardID"] // 100] * 100 + state["CardID"] % 100
        if "DeckIDs" in state:
            state["DeckIDs"] = [moved[each // 100] * 100 + each % 100 for each in state["DeckIDs"]]


def avoid_guids(ours: list[State], others: Iterable[State]) -> None:
    texts = (str(state.get("GUID")).lower() for state in others)
    taken = {int(text, 16) for text in texts if text and not text.strip("0123456789abcdef")}
    moved = _moves({int(state["GUID"], 16) for state in ours}, taken, GUIDS)
    for state in ours:
        state["GUID"] = f"{moved[int(state['GUID'], 16)]:06x}"


def _moves(wanted: set[int], taken: set[int], numbers: range) -> dict[int, int]:
    """Each number stays, or becomes the next free one."""
    moved, used = {each: each for each in wanted}, wanted | taken
    for each in sorted(wanted & taken):
        onward = chain(range(each, numbers.stop), range(numbers.start, each))
        free = next((candidate for candidate in onward if candidate not in used), None)
        if free is None:
            raise failure("the base uses nearly every sheet key; remove some of its decks in TTS")
        used.add(free)
        moved[each] = free
    return moved
