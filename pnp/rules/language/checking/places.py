"""Where each declared value and zone lies in a state."""

from dataclasses import asdict
from typing import Any

from pnp.rules.language import limits
from pnp.rules.language.checking.declarations import Declarations, ZoneDeclaration
from pnp.rules.language.engine.state import ALL, MARKS, WHERE, Zone
from pnp.rules.language.faults import Mistake
from pnp.rules.language.reading.syntax import key_of


class Places:
    """`blank` is a state up to its first card, and `card_blank` is one card's entries."""

    def __init__(self, declared: Declarations, most_players: int) -> None:
        self._declared, self._players = declared, range(most_players + 1)
        self.card_blank: list[Any] = [0, ALL, 0, False, 0]
        for variable in declared.variables.values():
            if variable.each == "card":
                variable.at = WHERE + len(self.card_blank)
                self.card_blank.append(variable.start)
        self.blank: list[Any] = [[], *[False] * (WHERE - 1), 0, 0, *self.card_blank[2:]]
        assert len(self.blank) >= MARKS
        for variable in declared.variables.values():
            if variable.each != "card":
                variable.at = len(self.blank)
                self.blank += [variable.start] * (len(self._players) if variable.each else 1)
        self.zones: list[dict[str, Any]] = []
        for zone in declared.zones.values():
            self._place(zone)

    def card(self, index: int) -> int:
        """The number of the game's card with this index, from 0."""
        return len(self.blank) + index * len(self.card_blank) - WHERE

    def sight(self, seen_by: str, owner: int) -> int:
        teams = self._declared.teams if seen_by == "team" else 0
        mates = [p for p in self._players[1:] if p == owner or (teams and (p - owner) % teams == 0)]
        return {"all": ALL, "nobody": 0}.get(seen_by, sum(1 << player for player in mates))

    def _place(self, zone: ZoneDeclaration) -> None:
        owners = self._players if zone.each_player else range(1)
        zone.at = len(self.blank)
        self.blank += [[]] * len(owners)
        for owner in owners:
            if zone.each_player and not owner:
                self.zones.append(asdict(Zone(zone.at, "")))
                continue
            name, at, sight = key_of(zone.name), zone.at + owner, self.sight(zone.sight, owner)
            key = f"{name}-{owner}" if owner else name
            first = len(self.blank)
            slots = list(range(first, first + zone.slots))
            self.blank += [[]] * zone.slots
            is_loose = zone.name == "box" or (0 < sight < ALL and not slots)
            whole = Zone(at, key, name, zone.label, owner, sight, is_loose, zone.sides, slots=slots)
            self.zones.append(asdict(whole))
            for index in range(zone.slots):
                row, column = divmod(index, zone.columns)
                beside = [index + step for step in (-1, 1) if 0 <= column + step < zone.columns]
                near = [index - zone.columns, *beside, index + zone.columns]
                slot = Zone(
                    first + index, f"{key}:{index + 1}", name, zone.label, owner, sight,
                    sides=zone.sides, parent=at, number=index + 1, row=row + 1, column=column + 1,
                    neighbours=[first + each for each in near if 0 <= each < zone.slots],
                )  # fmt: skip
                self.zones.append(asdict(slot))
            if len(self.zones) > limits.PLACES:
                raise Mistake(f"a game has at most {limits.PLACES:,} zones and slots", zone.line)
