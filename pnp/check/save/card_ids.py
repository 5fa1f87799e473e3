"""Card ids and sheet keys: what must hold in any save."""

from collections.abc import Iterator

from pnp.table.reading import State, label, objects_in

CARDS = ("Card", "CardCustom")
DECKS = ("Deck", "DeckCustom")
MAX_COLUMNS, MAX_ROWS = 10, 7
LARGEST_KEY = 100_000
_FIRST_CUSTOM_ID = 100  # those below are TTS's own cards, negative ones too

Fault = tuple[State, str]


def grid_of(sheet: State) -> tuple[int, int]:
    return sheet.get("NumWidth", MAX_COLUMNS), sheet.get("NumHeight", MAX_ROWS)


def in_deck(holder: State | None) -> bool:
    return holder is not None and holder.get("Name") in DECKS


def sheet_of(card: State, holder: State | None) -> State | None:
    """The sheet that a card shows. In a deck it is the deck's; elsewhere in a container, TTS may
    have left the card's own under an old key."""
    key = str(card.get("CardID", 0) // 100)
    sheets: dict[str, State] = (holder if holder and in_deck(holder) else card).get(
        "CustomDeck", {}
    )
    if holder and not in_deck(holder) and len(sheets) == 1:
        return next(iter(sheets.values()))
    return sheets.get(key)


def id_faults(save: State) -> Iterator[Fault]:
    for state, holder in objects_in(save):
        if not in_deck(holder):
            yield from _grid_faults(state)
        if state.get("Name") in DECKS:
            yield from _deck_faults(state)
        elif state.get("Name") in CARDS and "CardID" not in state:
            yield state, f"{label(state)} has no `CardID`"
        elif state.get("Name") in CARDS:
            yield from _slot_faults(state, state["CardID"], sheet_of(state, holder))
    yield from _clashes(save)


def large_keys(save: State) -> list[str]:
    """The sheet keys above LARGEST_KEY, at any depth."""
    keys = (key for state, _ in objects_in(save) for key in state.get("CustomDeck", {}))
    return [key for key in dict.fromkeys(keys) if key.isdecimal() and float(key) > LARGEST_KEY]


def _grid_faults(state: State) -> Iterator[Fault]:
    for key, sheet in state.get("CustomDeck", {}).items():
        columns, rows = grid_of(sheet)
        if not (1 <= columns <= MAX_COLUMNS and 1 <= rows <= MAX_ROWS):
            limit = f"TTS takes 1 x 1 to {MAX_COLUMNS} x {MAX_ROWS}"
            yield state, f"sheet {key} of {label(state)} is {columns} x {rows}; {limit}"
        if not sheet.get("FaceURL", "").strip():
            yield state, f"sheet {key} of {label(state)} has no picture of its faces"


def _deck_faults(deck: State) -> Iterator[Fault]:
    listed = deck.get("DeckIDs", [])
    cards = deck.get("ContainedObjects")
    if cards is None:  # old saves list the ids alone
        for card_id in dict.fromkeys(listed):
            sheet = deck.get("CustomDeck", {}).get(str(card_id // 100))
            yield from _slot_faults(deck, card_id, sheet)
    elif len(listed) != len(cards):
        counts = f"lists {len(listed)} card ids in `DeckIDs` but holds {len(cards)} cards"
        yield deck, f"{label(deck)} {counts}"
    else:
        for card_id, card in zip(listed, cards, strict=True):
            if card.get("CardID", card_id) != card_id:
                ids = f"the card id {card['CardID']}, but its deck's `DeckIDs` says {card_id}"
                yield card, f"{label(card)} has {ids}"
    if len(listed) < 2:
        yield deck, f"{label(deck)} has fewer than two cards, so TTS will not show it"


def _slot_faults(state: State, card_id: int, sheet: State | None) -> Iterator[Fault]:
    key, slot = divmod(card_id, 100)
    start = f"{label(state)} has the card id {card_id}"
    if sheet is None:
        if card_id >= _FIRST_CUSTOM_ID:
            yield state, f"{start}, but there is no sheet {key} in its `CustomDeck`"
        return
    columns, rows = grid_of(sheet)
    if slot >= columns * rows:
        yield state, f"{start}, but its sheet of {columns} x {rows} has no slot {slot}"


def _clashes(save: State) -> Iterator[Fault]:
    """One key for two sheets on the table. In bags, TTS's own saves reuse keys freely."""
    first: dict[str, tuple[State, State]] = {}
    reported = set()
    for state in save["ObjectStates"]:
        for key, sheet in state.get("CustomDeck", {}).items():
            other, known = first.setdefault(key, (state, sheet))
            if _pictures(known) != _pictures(sheet) and key not in reported:
                reported.add(key)
                message = (
                    f"the sheet key {key} stands for different sheets in {label(other)} and "
                    f"{label(state)}, so the sheets clash and one may show the other's faces"
                )
                yield state, message


def _pictures(sheet: State) -> tuple[object, ...]:
    return sheet.get("FaceURL"), sheet.get("BackURL"), grid_of(sheet)
