"""The one way in which pieces reach a page.

What a seat is sent follows from what it can see, and from nothing else. A piece has no lasting id:
it is named after its place and picture, and the list is ordered by place. So a page cannot follow
a card into a hand or a pile, and two tables that look alike are sent as the same bytes.
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from pnp.simtable.geometry import on_view
from pnp.simtable.knowledge import is_masked
from pnp.simtable.observations import SPECTATOR, Button, Piece, rgb_of
from pnp.simtable.table import Table
from pnp.simtable.text_metrics import without_markup
from pnp.web.play.looks import Look, Looks

Item = dict[str, Any]  # one thing for the page to draw
_Order = tuple[float, float, float, str]

_KINDS = {
    "Card": "card",
    "Deck": "pile",
    "Bag": "bag",
    "Infinite": "bag",
    "Dice": "die",
    "Counter": "counter",
    "3D Text": "words",
    "Block": "sign",
}
_READ_FROM_AFAR = ("counter", "words")  # in TTS, these are upright where a card is upside down


class Mark(NamedTuple):
    """What the rules say of a piece. Seats are named by their colours."""

    lift: float = 0.0
    mover: str = ""  # may drag it
    presser: str = ""  # may press it
    picked: bool = False


class Camera(NamedTuple):
    """Turns the table so that a seat is at the bottom. On the page, y grows downwards."""

    facing: float = 0.0

    def to_page(self, x: float, z: float) -> tuple[float, float]:
        sin, cos = math.sin(math.radians(self.facing)), math.cos(math.radians(self.facing))
        return round(x * cos - z * sin, 2) + 0.0, round(-x * sin - z * cos, 2) + 0.0

    def to_table(self, x: float, y: float) -> tuple[float, float]:
        return self.to_page(x, y)  # a mirror image is its own inverse

    def turn(self, turn: float) -> int:
        """Clockwise, from -179 to 180."""
        return 180 - round(self.facing - turn) % 360


@dataclass
class Sight:
    """One seat's picture of the table."""

    items: list[Item] = field(default_factory=list)  # from the lowest up
    hand: list[Item] = field(default_factory=list)  # of a table without rules
    lines: list[Item] = field(default_factory=list)
    behind: dict[str, tuple[str, int]] = field(default_factory=dict)  # by id: GUID and button

    def add(self, to: list[Item], item: Item, guid: str = "", button: int = 0) -> None:
        name = f"{item['x']} {item['y']} {item.get('picture') or item['kind']:.8}"
        while name in self.behind:
            name += "+"
        self.behind[name] = guid, button
        to.append({"id": name, **item})


def _terse(item: Item) -> Item:
    return {key: value for key, value in item.items() if value or type(value) in (int, float)}


def plain(text: str) -> str:
    """A text of TTS's as people read it. The mod breaks up tags with a space of no width."""
    return without_markup(text).replace("\u200b", "")


class Eyes:
    """Looks at a table from any seat. With rules, `marks` has every piece that they place."""

    def __init__(self, table: Table, looks: Looks) -> None:
        self._table, self._looks = table, looks
        self._surfaces: dict[str, tuple[Piece, dict[str, Any]]] = {}
        self._lines = cache(self._drawn_lines)
        # For each viewer, by GUID, how a piece looked. Most are as they were before a move.
        self._known: dict[
            tuple[str, Camera], dict[str, tuple[Piece, Mark | None, _Order, Item]]
        ] = {}

    def see(self, who: str, camera: Camera, marks: Mapping[str, Mark] | None = None) -> Sight:
        sight = Sight(lines=self._lines(camera))
        placed: list[tuple[_Order, Item, Piece]] = []
        held: list[tuple[_Order, Item, Piece]] = []
        if cloth := self._looks.of_link(self._table.surface_link):
            width, depth = (2 * side for side in self._table.half_size)
            item = {"kind": "cloth", "picture": cloth, "board": True, "turn": camera.turn(180)}
            sight.add(sight.items, item | {"x": 0, "y": 0, "width": width, "height": depth})
        before, now = self._known.get((who, camera), {}), {}
        for piece in on_view(self._table):
            if who in piece.invisible_to or piece.kind == "Custom_PDF":
                continue
            if piece.hand not in (None, who):
                continue
            mark = None if marks is None else marks.get(piece.guid)
            known = before.get(piece.guid)
            if known is None or known[:2] != (piece, mark):
                known = piece, mark, *self._seen(piece, who, camera, marks is not None, mark)
            now[piece.guid] = known
            order, item = known[2:]
            (held if piece.hand else placed).append((order, item, piece))
        self._known[who, camera] = now
        for items, found in ((sight.items, placed), (sight.hand, held)):
            for _, item, piece in sorted(found, key=lambda each: each[0]):
                sight.add(items, item, piece.guid)
                if marks is None and not is_masked(piece, who):
                    for button in filter(lambda each: each.faces_up, piece.buttons):
                        sight.add(
                            items, _terse(_button(button, who, camera)), piece.guid, button.index
                        )
        return sight

    def _seen(
        self, piece: Piece, who: str, camera: Camera, has_rules: bool, mark: Mark | None
    ) -> tuple[_Order, Item]:
        item = self._item(piece, who, camera, has_rules)
        if has_rules:
            height = _refereed(item, piece, who, mark)
        else:
            can_reach = piece.interactable and who != SPECTATOR and not is_masked(piece, who)
            item["reach"] = can_reach and item["kind"] != "words"
            item["drag"] = item["reach"] and not piece.locked
            height = 0.0 if piece.hand else piece.y
        return (round(height, 3), item["x"], item["y"], item.get("picture") or ""), _terse(item)

    def _drawn_lines(self, camera: Camera) -> list[Item]:
        return [
            {
                "points": [camera.to_page(*point) for point in line.points],
                "colour": _hex(line.colour),
                "width": line.width,
            }
            for line in self._table.lines()
        ]

    def _surface(self, piece: Piece) -> dict[str, Any]:
        known = self._surfaces.get(piece.guid)
        if known is None or known[0] is not piece:
            if len(self._surfaces) > 5000:  # mostly of pieces that are gone
                self._surfaces.clear()
            known = self._surfaces[piece.guid] = piece, self._table.surface(piece.guid)
        return known[1]

    def _look(self, piece: Piece, kind: str) -> Look | None:
        if kind == "die":
            return self._looks.of_die(piece.notes, self._surface(piece).get("Side", 1))
        if kind not in ("card", "pile", "tile"):
            return None
        key = piece.contents[0] if kind == "pile" and piece.contents else piece.notes
        look = self._looks.of_card(key)
        if (
            look and piece.kind == "Custom_Token" and not piece.face_down
        ):  # see-through round its edge
            cut = self._looks.of_surface(self._surface(piece))
            return look._replace(face=cut.face, shape="cut") if cut and cut.face else look
        return look or self._looks.of_surface(self._surface(piece))

    def _unprinted(self, piece: Piece, kind: str, masked: bool) -> Item:
        surface = self._surface(piece)
        if kind == "words":
            return {"label": plain(piece.text), "ink": _hex(rgb_of(surface.get("Ink") or {}))}
        item: Item = {"pips": piece.kind.startswith("Die_6")}
        if masked:
            return item
        item["colour"] = surface["Tint"][:7]
        if kind == "die" or not piece.face_down:
            item |= {"name": plain(piece.name), "value": piece.value}
        return item

    def _item(self, piece: Piece, who: str, camera: Camera, has_rules: bool) -> Item:
        kind, masked = _kind_of(piece), is_masked(piece, who)
        x, y = camera.to_page(piece.x, piece.z)
        item: Item = {"kind": kind, "x": x, "y": y}
        if look := self._look(piece, kind):
            width, depth, turn = look.placing(piece)
            item |= _sides(piece, look, who, has_rules)
        else:
            width, depth, turn = piece.width, piece.depth, piece.turn
            item |= self._unprinted(piece, kind, masked)
        if kind == "pile" or piece.type == "Bag":
            item["count"] = len(piece.contents)
        if kind == "pile" and not masked:
            item["name"] = plain(piece.name) or item.get("name")
        if piece.highlight and not masked:
            item["light"] = piece.highlight[:7]
        if kind in ("die", "bag", "pawn") or piece.hand:
            turned = 0
        elif kind in _READ_FROM_AFAR:
            turned = _upright(camera.turn(turn + 180))
        else:
            turned = camera.turn(turn)
        return item | {"width": round(width, 2), "height": round(depth, 2), "turn": turned}


def _kind_of(piece: Piece) -> str:
    if piece.type == "Block" and piece.notes:
        return "cube"
    return "pawn" if piece.kind == "PlayerPawn" else _KINDS.get(piece.type, "tile")


def _sides(piece: Piece, look: Look, who: str, has_rules: bool) -> Item:
    """The picture that lies upwards, and the other one if `who` may look at it."""
    item: Item = {"shape": look.shape, "board": bool(look.deck and look.deck.kind == "board")}
    if is_masked(piece, who):
        shape = look.deck.outline if look.deck else "rounded"  # a cut token's own would tell
        return item | {"picture": look.plain_back, "shape": shape, "down": True}
    is_own = piece.hand == who or (piece.type != "Deck" and SPECTATOR in piece.hidden_from)
    face = {"name": look.name or plain(piece.name), "text": look.text, "own": is_own}
    if not piece.face_down or piece.hand or piece.type == "Dice":
        return item | face | {"picture": look.face}
    item |= {"picture": look.plain_back if has_rules else look.back, "down": True}
    return item | face | {"under": look.face} if is_own else item


def _refereed(item: Item, piece: Piece, who: str, mark: Mark | None) -> float:
    """Adds what `who` may do with a piece, and gives its height. That is not the height at which it
    really lies, as a card that may be played is unlocked and so settles lower."""
    if mark is None:
        item["board"] = item["kind"] == "tile"
        return piece.y - 100
    if item["kind"] != "tile" or not item.get("board"):
        item["turn"] = _upright(item["turn"])
    is_another_seats = any(seat not in ("", who) for seat in (mark.mover, mark.presser))
    button = next((each for each in piece.buttons if each.faces_up), None)
    if item["kind"] == "sign" and not is_masked(piece, who):
        if button:
            item |= {"label": plain(button.label), "ink": button.font_colour[:7]}
            item["size"] = round(button.font_size, 2)
    elif is_another_seats or is_masked(piece, who):  # what they could play says what they hold
        item["light"] = None
        return mark.lift
    elif button:
        item["label"] = plain(button.label)
    if not is_another_seats:
        item |= {"press": bool(button and mark.presser), "drag": bool(mark.mover)}
        item |= {"picked": mark.picked, "tip": button and plain(button.tooltip)}
    return mark.lift


def _button(button: Button, who: str, camera: Camera) -> Item:
    x, y = camera.to_page(button.x, button.z)
    return {
        "kind": "sign",
        "x": x,
        "y": y,
        "width": round(button.width, 2),
        "height": round(button.depth, 2),
        "turn": _upright(camera.turn(button.turn)),
        "label": plain(button.label),
        "tip": plain(button.tooltip),
        "size": round(button.font_size, 2),
        "colour": button.colour,
        "ink": button.font_colour[:7],
        "press": button.clickable and who != SPECTATOR,
    }


def _upright(turn: int) -> int:
    """What faces the player opposite is turned round, to be read."""
    return turn if abs(turn) <= 135 else turn - 180 if turn > 0 else turn + 180


def _hex(parts: Iterable[int]) -> str:
    return "#" + bytes(parts).hex()
