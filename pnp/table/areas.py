"""Helpers for a game for two that lays out its own areas, on a mat that it draws."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from pnp.source.model import Card, Deck
from pnp.table.plan import MAT_MM_PER_UNIT, Pile, Seat, Spot
from pnp.table.plan import Area as Area
from pnp.table.plan import every_copy as every_copy
from pnp.table.sizes import BAG_SIZE, UNITS_PER_POINT, footprint
from pnp.units import MM

SEATS = (Seat("White", Spot(0, -20, 0)), Seat("Blue", Spot(0, 20, 180)))
AWAY = (-1, 1)  # by seat, the direction of z towards it

MAT = "mat"
MM_PER_UNIT = MAT_MM_PER_UNIT


def free_id(name: str, taken: set[str]) -> str:
    """An id for a prop that none of the project's decks has."""
    while name in taken:
        name = f"table-{name}"
    return name


def mat_prop(area: Area, layout: str, values: dict[str, object], taken: set[str]) -> Deck:
    """A mat for the table only. `taken` holds the ids of the other decks."""
    name = free_id(MAT, taken)
    card = Card(name, MAT, "", layout, values=values)
    width, height = (side * MM_PER_UNIT * MM for side in (area.width, area.depth))
    return Deck(name, "Mat", width, height, (card,), kind="board", outline="rectangle")


def mat_pile(mat: Deck, area: Area) -> Pile:
    scale = 1 / (MM_PER_UNIT * MM * UNITS_PER_POINT)
    return Pile(mat.id, Spot(area.x, area.z), face_up=True, locked=True, scale=scale)


def shared_out(areas: Sequence[Area], count: int) -> list[Area]:
    """`count` places, from each area in turn. If they are too few, each is cut into strips."""
    parts = max(1, -(-count // len(areas)))
    return [
        Area(area.x, area.z + depth * (part - (parts - 1) / 2), area.width, depth)
        for part in range(parts)
        for area in areas
        for depth in [area.depth / parts]
    ][:count]


def pile_in(
    area: Area,
    deck: Deck,
    ids: tuple[str, ...] | None = None,
    face_up: bool = False,
    name: str = "",
) -> Pile:
    """A pile that just fills an area, and faces the nearer seat. Tiles go in a bag."""
    is_bag = deck.kind != "cards" and len(ids or every_copy(deck)) > 1
    width, depth = BAG_SIZE if is_bag else footprint(deck)
    scale = round(min(area.width / width, area.depth / depth), 3)
    spot = Spot(area.x, area.z, 0 if area.z > 0 else 180)
    return Pile(deck.id, spot, ids, name, face_up, scale=min(scale, 1.0) if is_bag else scale)


def shape_of(deck: Deck) -> dict[str, float]:
    width, depth = footprint(deck)
    return {"width": round(width, 3), "depth": round(depth, 3)}


def scene_pieces(piles: Iterable[Pile], decks: Mapping[str, Deck]) -> list[dict[str, Any]]:
    """The lone pieces among `piles`, for a scene that keeps them in view during a game."""
    return [
        {
            "id": f"aside {number}",
            "key": f"{pile.deck}/{ids[0]}",
            "x": round(pile.spot.x, 3),
            "z": round(pile.spot.z, 3),
            "turn": pile.spot.turn,
            "size": pile.scale,
        }
        for number, pile in enumerate(piles, 1)
        if len(ids := pile.cards or every_copy(decks[pile.deck])) == 1
    ]
