"""The objects of a save, with the keys that TTS v13 writes."""

import hashlib
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from PIL import ImageColor

from pnp.errors import failure
from pnp.source.model import Card, Deck
from pnp.source.seats import SEAT_COLOURS
from pnp.table import sizes
from pnp.table.piece_keys import (
    CARD_EDGE,
    CARDBOARD,
    card_keys,
    pictured_keys,
    plain_keys,
    rotation_values,
)
from pnp.table.piece_keys import tint as tint
from pnp.table.plan import Bag, Counter, Die, Label, Pile, Seat, Spot, every_copy
from pnp.table.reading import State
from pnp.table.sheets import AssetPlan, sheets_of
from pnp.table.tooltips import Tooltip, tooltip

_CHALK = "#e9e2cf"
_HAND_HEIGHT = 4.81
_HAND_SCALE = (11.7, 9.17, 4.9)
# TTS is reported to stall at every rewind point when a sheet's key is large.
SHEET_KEYS = range(100, 10_000)
GUIDS = range(16**6)

_TAG = re.compile(r"\[(?=-\]|/?(?:[bciust]|su[bp]|url)\]|url=|(?:[0-9a-f]{2}){1,4}\])", re.I)


def plain(text: str) -> str:
    """Text that TTS shows as typed: a zero-width space breaks whatever it would read as BBCode."""
    return _TAG.sub("[\u200b", text)


def ink_of(colour: str) -> str:
    """The colour of the lines and words that mark out a seat's areas, or the shared ones."""
    if not colour:
        return _CHALK
    parts = ImageColor.getrgb(SEAT_COLOURS[colour])
    return "#" + "".join(f"{part + (255 - part) * 2 // 5:02x}" for part in parts)


def _transform(
    spot: Spot, height: float, scale: Sequence[float] = (1, 1, 1), face_up: bool = True
) -> State:
    values = (spot.x, height, spot.z, 0, spot.turn, 0 if face_up else 180, *scale)
    names = (f"{part}{axis}" for part in ("pos", "rot", "scale") for axis in "XYZ")
    return {name: round(float(value), 4) for name, value in zip(names, values, strict=True)}


def bag_state(spot: Spot, ground: float, scale: float, is_endless: bool, is_mixed: bool) -> State:
    """The keys that make an object a bag. A mixed one gives its pieces out at random."""
    return {
        "Name": "Infinite_Bag" if is_endless else "Bag",
        "Transform": _transform(spot, ground, (scale,) * 3),
        "ColorDiffuse": tint(CARDBOARD),
        "MaterialIndex": -1,
        "MeshIndex": -1,
        **({} if is_endless else {"Bag": {"Order": 2 if is_mixed else 0}}),
    }


def _draw(label: str, numbers: range, taken: set[int]) -> int:
    """A number that depends on the label alone. If it is taken, the next free one."""
    start = int.from_bytes(hashlib.sha256(label.encode("utf-8", "replace")).digest()[:8])
    for step in range(len(numbers)):
        if (number := numbers[(start + step) % len(numbers)]) not in taken:
            taken.add(number)
            return number
    raise failure(f"this needs more than {len(numbers):,} sheets of cards; lower `table.dpi`")


class Objects:
    """Makes the objects of one game, keeping its GUIDs and sheet keys distinct."""

    def __init__(
        self,
        decks: Sequence[Deck],
        dpi: int,
        name_of: Callable[[AssetPlan], str],
        link_of: Callable[[str], str],
        printed: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        self._decks = {deck.id: deck for deck in decks}
        self._guids: set[int] = set()
        self._made: dict[str, int] = {}
        self._cards = {card.key: card for deck in decks for card in deck.pieces}
        self._tooltips = {
            key: tooltip(card, (printed or {}).get(key)) for key, card in self._cards.items()
        }
        self._kinds: dict[str, State] = {}  # by Card.key, the keys that say what a piece is
        self.surface = ""  # the link to the picture of the table's own
        taken: set[int] = set()
        for deck in decks:
            sheets = list(sheets_of(deck, dpi))
            if not sheets:
                self._kinds |= {card.key: plain_keys(deck, card) for card in deck.pieces}
            for sheet in sheets:
                names = [name_of(asset) for asset in (sheet.front, sheet.back) if asset]
                links = [link_of(name) for name in names]
                if deck.kind == "cards":
                    key = _draw(f"{names} {deck.outline}", SHEET_KEYS, taken)
                    self._kinds |= card_keys(deck, sheet, key, *links)
                elif deck.kind == "surface":
                    self.surface = links[0]
                else:
                    self._kinds[sheet.cards[0].key] = pictured_keys(deck, *links)

    def _object(self, kind: str, notes: str, transform: State, colour: str, **more: Any) -> State:
        label = f"{kind} {notes}"
        self._made[label] = copy = self._made.get(label, 0) + 1
        return {
            "GUID": f"{_draw(f'{label} {copy}', GUIDS, self._guids):06x}",
            "Name": kind,
            "Transform": transform,
            "Nickname": "",
            "Description": "",
            "GMNotes": notes,
            "ColorDiffuse": tint(colour),
            "LayoutGroupSortIndex": 0,
            "Value": 0,
            "Locked": False,
            "Grid": True,
            "Snap": True,
            "IgnoreFoW": False,
            "MeasureMovement": False,
            "DragSelectable": True,
            "Autoraise": True,
            "Sticky": True,
            "Tooltip": True,
            "GridProjection": False,
            "HideWhenFaceDown": False,
            "Hands": False,
            "LuaScript": "",
            "LuaScriptState": "",
            "XmlUI": "",
            **more,
        }

    def pile(self, pile: Pile, ground: float) -> State:
        """A lone piece, a deck of cards or a bag of tiles, resting at the height `ground`."""
        deck = self._decks[pile.deck]
        ids = every_copy(deck) if pile.cards is None else pile.cards
        cards = [self._cards[f"{deck.id}/{card_id}"] for card_id in ids]
        spot = Spot(pile.spot.x, pile.spot.z, sizes.rotation(deck, pile.spot.turn))
        scale = sizes.object_scale(deck, pile.scale)
        face_up = pile.face_up or deck.kind in sizes.SOLID
        if deck.kind == "cards":  # a card's position is its middle
            height = ground + sizes.CARD_THICKNESS * (len(cards) / 2 + 1)
        else:
            height = ground + (sizes.lift(deck, pile.scale) or sizes.TILE_THICKNESS * (not face_up))
        tall = scale if deck.kind in sizes.SOLID else 1
        transform = _transform(spot, height, (scale, tall, scale), face_up)
        pieces = [self._piece(deck, card, transform, pile.tooltips) for card in cards]
        if len(pieces) == 1:
            return pieces[0] | {"Locked": pile.locked}
        notes = f"deck:{deck.id}"
        shared = {"Nickname": plain(pile.name or deck.name), "Locked": pile.locked}
        if deck.kind != "cards":
            is_mixed = pile.shuffled and len(set(ids)) > 1
            bag = bag_state(pile.spot, ground, pile.scale, False, is_mixed)
            return self._bag(bag, notes, pieces) | shared
        if pile.face_up:  # the first entry is the top of a deck that lies face down
            pieces.reverse()
        return self._object(
            "Deck",
            notes,
            transform,
            CARD_EDGE,
            **shared,
            HideWhenFaceDown=True,
            SidewaysCard=sizes.is_sideways(deck),
            DeckIDs=[piece["CardID"] for piece in pieces],
            CustomDeck={key: entry for each in pieces for key, entry in each["CustomDeck"].items()},
            ContainedObjects=pieces,
        )

    def _bag(self, bag: State, notes: str, pieces: Sequence[State]) -> State:
        state = self._object(bag["Name"], notes, bag["Transform"], CARDBOARD) | bag
        # A bag gives its last entry first.
        return state | {"ContainedObjects": list(reversed(pieces))} if pieces else state

    def bag(self, bag: Bag, notes: str, ground: float) -> State:
        pieces = []
        for card in (self._cards[key] for key in bag.keys):
            lone = Pile(card.deck, bag.spot, (card.id,), face_up=bag.face_up, scale=bag.scale)
            pieces.append(self.pile(lone, ground))
        is_mixed = bag.shuffled and len(set(bag.keys)) > 1
        state = bag_state(bag.spot, ground, bag.scale, bag.is_endless, is_mixed)
        return self._bag(state, notes, pieces) | {"Nickname": plain(bag.name)}

    def counter(self, counter: Counter, notes: str, ground: float) -> State:
        spot = counter.spot.beside(0, 0, 0)  # unlike a card, it reads upright at rotY 0
        transform = _transform(spot, ground + 0.1 * counter.scale, (counter.scale,) * 3)
        state = self._object("Counter", notes, transform, "#ffffff", Nickname=plain(counter.name))
        return state | {"Locked": True, "Counter": {"value": counter.value}}

    def label(self, label: Label, colour: str, ground: float) -> State:
        transform = _transform(label.spot.beside(0, 0, 0), ground + 0.01) | {"rotX": 90.0}
        text = {
            "Text": plain(label.text),
            "colorstate": tint(ink_of(colour)),
            "fontSize": max(1, round(label.size * sizes.FONT_SIZE_PER_UNIT)),
        }
        return self._object("3DText", "", transform, "#ffffff", Locked=True, Text=text)

    def _piece(self, deck: Deck, card: Card, transform: State, tooltips: bool) -> State:
        name, text = self._tooltips[card.key] if tooltips else Tooltip()
        keys = self._kinds[card.key]
        words = {"Nickname": plain(name), "Description": plain(text)}
        state = self._object(keys["Name"], card.key, transform, "white", **words)
        if sides := keys.get("RotationValues"):
            keys = keys | {"RotationValues": [s | {"Value": plain(s["Value"])} for s in sides]}
        return state | {"Tooltip": deck.kind != "board"} | keys

    def die(self, die: Die, ground: float) -> State:
        transform = _transform(die.spot, ground + sizes.DIE_SIZE[0] / 2)
        state = self._object(f"Die_{die.sides}", die.role, transform, die.colour, MaterialIndex=0)
        if die.sides == 6:  # the others get their values from TTS, as in its manual's example
            state["RotationValues"] = rotation_values("123456")
        return state

    def hand(self, seat: Seat) -> State:
        transform = _transform(seat.hand, _HAND_HEIGHT, _HAND_SCALE)
        zone = self._object("HandTrigger", "", transform, SEAT_COLOURS[seat.colour])
        zone["ColorDiffuse"]["a"] = 0.0
        return zone | {"Locked": True, "Grid": False, "FogColor": seat.colour}

    def rulebook(self, spot: Spot, link: str, title: str) -> State:
        scale = sizes.RULEBOOK_SCALE
        return self._object(
            "Custom_PDF",
            "rulebook",
            _transform(spot, sizes.SURFACE + 0.05, (scale, 1, scale)),
            "#ffffff",
            Nickname=plain(f"{title}: rules"),
            CustomPDF={"PDFUrl": link, "PDFPassword": "", "PDFPage": 0, "PDFPageOffset": 0},
        )
