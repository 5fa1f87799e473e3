"""Where the zones of a match lie, and what lies in them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from pnp.simtable.observations import Piece
from pnp.table.plan import Area, TablePlan
from pnp.table.written.survey import zone_keys

_SPILL = 1.6  # tokens that share a small slot reach this far beyond it


class Zones:
    """`chairs` has each player's seat in the plan."""

    def __init__(self, outline: Any, plan: TablePlan, chairs: Sequence[int]) -> None:
        self._plan, self._chairs = plan, chairs
        self.described = zone_keys(outline, len(chairs))
        found = {key: self._area(*each) for key, each in self.described.items()}
        self.areas = {key: area for key, area in found.items() if area}

    def named(self, name: str, player: int) -> Area | None:
        return self._plan.area(name, self._chairs[player - 1] if player else 0)

    def _area(self, zone: Any, player: int, slot: int) -> Area | None:
        whole = self.named(zone["name"], player)
        if not slot:
            return whole
        if (own := self.named(f"{zone['name']}:{slot}", player)) or not whole:
            return own
        spot, (width, depth) = whole.slots[slot - 1], whole.slot_size
        return replace(whole, x=spot.x, z=spot.z, width=width, depth=depth, slots=())

    def at(self, x: float, z: float) -> str | None:
        """The key of the smallest zone at a point, or of a slot that is very near."""
        keys = [key for key, area in self.areas.items() if area.holds(x, z)]
        if keys:
            return min(keys, key=lambda key: self.areas[key].width * self.areas[key].depth)
        near = [
            key
            for key, area in self.areas.items()
            if replace(area, width=area.width * _SPILL, depth=area.depth * _SPILL).holds(x, z)
            if self.described[key][2]
        ]
        return min(
            near,
            key=lambda key: abs(complex(self.areas[key].x - x, self.areas[key].z - z)),
            default=None,
        )

    def sorted(self, pieces: Iterable[Piece]) -> dict[str | None, list[Piece]]:
        found: dict[str | None, list[Piece]] = {}
        for piece in pieces:
            found.setdefault(self.at(piece.x, piece.z), []).append(piece)
        return found

    def sees(self, key: str, seat: int, teams: int) -> bool:
        zone, owner, _ = self.described[key]
        if zone["sight"] == "team" and teams and seat and owner:
            return (seat - owner) % teams == 0
        return zone["sight"] == "all" or (zone["sight"] != "nobody" and seat == owner != 0)
