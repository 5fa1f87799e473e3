"""Taking objects out of a save's tree, and keeping its decks valid."""

from collections.abc import Callable, Iterator
from typing import Any

from pnp.source.formats.tts_saves import DECKS
from pnp.table.reading import State

PLACE = ("posX", "posY", "posZ", "rotX", "rotY", "rotZ")


def listed(state: State, key: str = "ContainedObjects") -> list[State]:
    found: Any = state.get(key)
    found = list(found.values()) if isinstance(found, dict) else found
    return [each for each in found if isinstance(each, dict)] if isinstance(found, list) else []


def mapping(state: State, key: str) -> State:
    found = state.get(key)
    return found if isinstance(found, dict) else {}


def number(state: State, key: str, default: float = 0) -> float:
    found = mapping(state, "Transform").get(key)
    return found if isinstance(found, int | float) else default


def placed_like(state: State, other: State) -> State:
    place = {key: number(other, key) for key in PLACE}
    return state | {"Transform": mapping(state, "Transform") | place}


def without(
    states: list[State], is_gone: Callable[[State], bool], is_ours: Callable[[State], bool]
) -> Iterator[State]:
    """`states`, less those that are gone at any depth. What was joined to one takes its place.
    Each deck that holds a card of ours gets its ids and sheets anew."""
    for state in states:
        had_ours = any(map(is_ours, listed(state)))
        for key in ("ContainedObjects", "ChildObjects"):
            if listed(state, key):
                state[key] = list(without(listed(state, key), is_gone, is_ours))
        others = {
            name: kept
            for name, other in mapping(state, "States").items()
            if isinstance(other, dict)
            for kept in list(without([other], is_gone, is_ours))[:1]
        }
        if listed(state, "States"):
            state["States"] = others
            if not others:
                del state["States"]
        if is_gone(state):
            heirs = list(others.values())[:1] + listed(state, "ChildObjects")
            if rest := dict(list(others.items())[1:]):
                heirs[0]["States"] = rest
            yield from (placed_like(heir, state) for heir in heirs)
        elif had_ours and state.get("Name") in DECKS:
            yield from valid_deck(state)
        else:
            yield state


def valid_deck(deck: State) -> Iterator[State]:
    """TTS has no deck of fewer than two cards."""
    cards, known = listed(deck), mapping(deck, "CustomDeck")
    sheets: State = {}
    for card in cards:
        key = str(card["CardID"] // 100) if isinstance(card.get("CardID"), int) else ""
        if sheet := known.get(key) or mapping(card, "CustomDeck").get(key):
            sheets[key] = sheet
    if len(cards) > 1:
        deck.update(DeckIDs=[card.get("CardID") for card in cards], CustomDeck=sheets)
        yield deck
    elif cards:
        yield placed_like(cards[0] | ({"CustomDeck": sheets} if sheets else {}), deck)
