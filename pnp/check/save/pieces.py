"""Whether a save or a Saved Object holds the pieces that the source calls for."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from pnp.check.save.card_ids import CARDS, DECKS, grid_of, in_deck, sheet_of
from pnp.check.save.claims import Claim, cell_points
from pnp.check.save.kinds import KINDS, Shown, judge, object_name
from pnp.errors import Place, Problem
from pnp.layout.text.markup import unmarked
from pnp.source.model import Card, Deck
from pnp.table.links import file_name
from pnp.table.reading import State, label, objects_in

_CARD_TYPES = ("rounded", "rectangle", "rounded hexagon", "hexagon", "circle")
_TILE_TYPES = ("rectangle", "hexagon", "circle", "rounded")
_POINTS_PER_UNIT = 252 / 3.06  # as a poker card has scale 1
# The depth, or a standee's height, that scale 1 stands for.
_UNITS = {
    "cards": 3.06,
    "tile": 2.0,
    "Custom_Token": 3.6,
    "Figurine_Custom": 1.5,
    "PlayerPawn": 0.9,
    "BlockSquare": 1.0,
}


class Pieces:
    """Judges files one by one, and gathers what they claim that their pictures show."""

    def __init__(self, decks: Sequence[Deck], props: Sequence[Deck]) -> None:
        self._cards = {card.key: (deck, card) for deck in (*decks, *props) for card in deck.pieces}
        self._backs = {(deck.id, back.id): back.key for deck in decks for back in deck.backs}
        self._props = {deck.id for deck in props}
        self.claims: dict[Claim, str] = {}

    def card_of(self, state: State | None) -> str | None:
        notes = state.get("GMNotes") if state else None
        return notes if notes in self._cards else None

    def problems(
        self,
        save: State,
        file: Path,
        wanted: Mapping[str, int],
        scales: Mapping[str, set[float]] | None,
    ) -> Iterator[Problem]:
        """`wanted` has the copies by card, and `scales` the sizes at which each deck may lie.
        Without `scales`, a designer has arranged the pieces, in any size and any pile."""
        found: Counter[str] = Counter()
        for state, holder in objects_in(save):
            key = self.card_of(state)
            if key is None:
                if state.get("Name") in (*CARDS, "Custom_Tile", *KINDS):
                    notes = state.get("GMNotes", "")
                    message = f"{label(state)} is no piece of this game: its GMNotes are `{notes}`"
                    yield Problem(message, Place(file))
                continue
            found[key] += 1
            deck, card = self._cards[key]
            look = self._card_faults if deck.kind == "cards" else self._tile_faults
            look = self._model_faults if object_name(deck) else look
            faults = [
                *look(deck, card, state, holder),
                *_text_faults(card, state),
            ]
            if scales is not None:
                faults += _size_faults(deck, state, holder, scales.get(deck.id, {1.0}))
                if holder and in_deck(holder) and holder.get("GMNotes") != f"deck:{deck.id}":
                    faults.append(f"it lies in {label(holder)}, which is not its deck")
                if holder and in_deck(holder) and _is_sideways(holder) != _is_sideways(state):
                    faults.append("it and its deck disagree on `SidewaysCard`")
            yield from (Problem(fault, Place(file, card=key)) for fault in faults)
        for key in {**wanted, **found}:
            if found[key] != wanted.get(key, 0):
                held = f"{found[key]} {'copy' if found[key] == 1 else 'copies'}"
                message = f"this holds {held}, but the source calls for {wanted.get(key, 0)}"
                yield Problem(message, Place(file, card=key))

    def _claim(
        self, card: Card, link: str, face: str | None, cell: tuple[int, int, int], sideways: bool
    ) -> None:
        shown = None if card.deck in self._props else face  # props have no card images
        self.claims.setdefault(Claim(file_name(link), *cell, card.deck, shown, sideways), card.key)

    def _card_faults(
        self, deck: Deck, card: Card, state: State, holder: State | None
    ) -> Iterator[str]:
        if state.get("Name") not in CARDS:
            yield f"this is a {state.get('Name')}, not a card"
            return
        sheet = sheet_of(state, holder)
        key, slot = divmod(state.get("CardID", 0), 100)
        if sheet is None:
            yield "its card id leads to no sheet"
            return
        if state.get("CustomDeck", {str(key): sheet}).get(str(key)) != sheet:
            yield f"its own `CustomDeck` does not have the sheet {key} that its deck has"
        if not state.get("Hands", True) or not state.get("HideWhenFaceDown", True):
            yield "`Hands` or `HideWhenFaceDown` is off, so it cannot be kept secret"
        yield from _outline_faults(deck, sheet.get("Type", 0), _CARD_TYPES)
        columns, rows = grid_of(sheet)
        if min(columns, rows) < 1 or slot >= columns * rows:
            return
        if not sheet.get("BackIsHidden") and slot == columns * rows - 1:
            yield "`BackIsHidden` is off, so every hidden card of its sheet would show this face"
        sideways = _is_sideways(state)
        front, back = sheet.get("FaceURL", ""), sheet.get("BackURL", "")
        if front:
            self._claim(card, front, card.key, (columns, rows, slot), sideways)
        if not back or (back == front and not card.back):
            yield "it has no back of its own"
        else:
            cell = (columns, rows, slot) if sheet.get("UniqueBack") else (1, 1, 0)
            self._claim(card, back, self._backs.get((deck.id, card.back or "")), cell, sideways)

    def _model_faults(
        self, deck: Deck, card: Card, state: State, holder: State | None
    ) -> Iterator[str]:
        for finding in judge(deck, card, state):
            if isinstance(finding, Shown):
                self._claim(card, finding.link, finding.face, finding.cell, False)
            else:
                yield finding

    def claim_surface(self, deck: Deck, save: State) -> None:
        if link := save.get("TableURL"):
            self._claim(deck.cards[0], link, deck.cards[0].key, (1, 1, 0), False)

    def _tile_faults(
        self, deck: Deck, card: Card, state: State, holder: State | None
    ) -> Iterator[str]:
        image = state.get("CustomImage", {})
        tile = image.get("CustomTile")
        if state.get("Name") != "Custom_Tile" or not tile or not image.get("ImageURL"):
            yield "this is not a tile with a picture"
            return
        if holder and holder.get("Name") not in ("Bag", "Infinite_Bag"):
            yield f"it lies in {label(holder)}, not in a bag"
        yield from _outline_faults(deck, tile.get("Type", 0), _TILE_TYPES)
        if not tile.get("Stretch") and not math.isclose(*cell_points(deck, False), rel_tol=0.01):
            yield "`Stretch` is off, so TTS would make it square"
        self._claim(card, image["ImageURL"], card.key, (1, 1, 0), False)
        underside = image.get("ImageSecondaryURL") or image["ImageURL"]
        back = self._backs.get((deck.id, card.back or ""), card.key)
        self._claim(card, underside, back, (1, 1, 0), False)


def _is_sideways(state: State) -> bool:
    return bool(state.get("SidewaysCard"))


def _outline_faults(deck: Deck, number: int, outlines: Sequence[str]) -> Iterator[str]:
    if outlines.index(deck.outline) != number:
        yield f"its shape is `Type` {number}, but the source says {deck.outline}"


def _text_faults(card: Card, state: State) -> Iterator[str]:
    """A piece may be nameless, but not misnamed. Its tooltip may leave lines out, but add none."""
    name, description = (
        state.get(key, "").replace("\u200b", "") for key in ("Nickname", "Description")
    )
    if name and name != card.name.replace("\u200b", ""):
        yield f"its `Nickname` is `{name[:60]}`, but the source says `{card.name[:60]}`"
    wanted = unmarked(card.text)
    lines = set(f"{wanted}\n{card.text}\n".replace("\u200b", "").splitlines())
    if any(line and line not in lines for line in description.splitlines()):
        yield f"its `Description` is `{description[:60]}`, but the source says `{wanted[:60]}`"


def _size_faults(
    deck: Deck, state: State, holder: State | None, scales: set[float]
) -> Iterator[str]:
    depth = cell_points(deck, state.get("SidewaysCard", False))[1]
    units = _UNITS.get(object_name(deck) or deck.kind, _UNITS["tile"])
    usual = 1.0 if deck.kind == "dice" else depth / (units * _POINTS_PER_UNIT)
    sized = [state, holder] if holder and holder.get("Name") in DECKS else [state]
    for each in sized:
        transform = each.get("Transform", {})
        across, along = transform.get("scaleX", 0), transform.get("scaleZ", 0)
        fits = any(math.isclose(along, usual * scale, rel_tol=0.01) for scale in scales)
        if not fits or not math.isclose(across, along, rel_tol=0.01):
            wanted = usual * max(scales)
            yield f"its scale is {across:g} x {along:g}, but its size calls for {wanted:.3g}"
            return
