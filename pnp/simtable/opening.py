"""Sets the table for its picture."""

import re
from collections.abc import Mapping
from typing import Any

from pnp.simtable.geometry import footprint, on_view
from pnp.simtable.sprites import ImageOf
from pnp.simtable.table import Table

_INSTRUCTIONS = 10_000_000  # for each two seconds of play; a deal takes far fewer
_OPENING = re.compile(r"\b(start|deal)\b", re.I)
_OF_AN_AREA = re.compile("bag:|counter:")
_CARDS_SHOWN = 4
_GAP = 0.5


def opening_table(save: Mapping[str, Any], image_of: ImageOf) -> Table:
    """The table once its seats are taken and someone has pressed a button to start or to deal.
    If a script goes wrong, it is the table as the save has it."""

    def size_of(link: str) -> tuple[int, int] | None:
        try:
            return image_of(link).size
        except (OSError, LookupError, ValueError):
            return None

    states = save.get("ObjectStates", ())
    seats = [*dict.fromkeys(each["FogColor"] for each in states if "FogColor" in each)] or ["White"]
    table = Table(save, 0, seats, size_of=size_of, instructions=_INSTRUCTIONS)
    for control in table.controls(seats[0]):
        if _OPENING.search(f"{control.id} {control.text}"):
            table.click(seats[0], control.id)
            table.settle(5)
            break
    if table.faults or not on_view(table):
        quiet = [each | {"LuaScript": ""} for each in states]
        table = Table({**save, "LuaScript": "", "ObjectStates": quiet}, size_of=size_of)
    if not is_marked_out(table):
        _show_some_cards(table)
    return table


def is_marked_out(table: Table) -> bool:
    """Whether its designer has said where things go."""
    pieces = table.pieces()
    return bool(table.lines()) or any(each.text or _OF_AN_AREA.match(each.notes) for each in pieces)


def _show_some_cards(table: Table) -> None:
    """If no card lies face up, the host turns up a row of them in front of the other pieces."""
    pieces = [piece for piece in on_view(table) if not piece.hand]
    decks = [piece for piece in pieces if piece.type == "Deck"]
    if not decks or any(piece.type == "Card" and not piece.face_down for piece in pieces):
        return
    host, deck = next(iter(table.seated), "White"), max(decks, key=lambda each: len(each.contents))
    xs, zs = zip(*(corner for piece in pieces for corner in footprint(piece)), strict=True)
    width, depth = (max(axis) - min(axis) for axis in zip(*footprint(deck), strict=True))
    z = min(zs) - _GAP - depth / 2
    count = min(_CARDS_SHOWN, len(deck.contents) - 2) if z - depth / 2 > -table.half_size[1] else 0
    for place in range(count):
        if not (card := table.draw(host, deck.guid)):
            break
        table.settle(1)
        if deck.face_down:
            table.flip(host, card)
        table.drop(host, (min(xs) + max(xs)) / 2 + (place - (count - 1) / 2) * (width + _GAP), z)
    table.settle(2)
