"""The arrangement of a game's zones in which its cards are largest."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from pnp.source.model import Project
from pnp.table import sizes
from pnp.table.arranging import spare_place
from pnp.table.plan import Spot, TablePlan
from pnp.table.planning import plan_zones
from pnp.table.written.styles import Style
from pnp.table.zones import Zone

LARGEST = 1.7  # the scale of a small game's pieces, unless the project places things itself
_GAP = 0.6
_BOOK_SIDE = Spot(-sizes.HALF_WIDTH, 0)
_NARROW = 4  # cards across a player's zone, when the players are many
_WORTH_IT = 1.08  # a less usual arrangement must make the cards this much larger


def fitted(project: Project, zones: Sequence[Zone], styles: Mapping[str, Style]) -> TablePlan:
    areas = project.table.areas.values()
    if any(area.at and not area.on for area in areas):
        # Each takes the free place that is nearest to its player, so hands go first.
        return plan_zones(project, _ordered(zones, styles, 2)[::-1], gap=_GAP)
    # The rulebook is as deep as two cards, so it is fitted in afterwards if it can be.
    if project.rulebook and not any(area.holds for area in areas):
        plan = _largest(replace(project, rulebook=None), zones, styles)
        is_bare = not (plan.piles or plan.bags or plan.dice)
        if is_bare and (spot := spare_place(sizes.RULEBOOK_SIZE, _BOOK_SIDE, plan.areas)):
            return replace(plan, rulebook=spot)
    return _largest(project, zones, styles)


def _largest(project: Project, zones: Sequence[Zone], styles: Mapping[str, Style]) -> TablePlan:
    ways = [_ordered(zones, styles, sign_rank) for sign_rank in (2, 0)]
    ways += [[_narrowed(zone) for zone in way] for way in ways]
    best = None
    for way in dict.fromkeys(map(tuple, ways)):
        plan = plan_zones(project, way, largest=LARGEST, gap=_GAP)
        if not best or plan.areas[0].scale > _WORTH_IT * best.areas[0].scale:
            best = plan
    assert best
    return best


def _ordered(zones: Sequence[Zone], styles: Mapping[str, Style], sign_rank: int) -> list[Zone]:
    """From the middle of the table to its players."""

    def rank(zone: Zone) -> int:
        if not zone.each_player:
            return zone.is_number
        style = styles.get(zone.name)
        return sign_rank if not style else 4 if style.is_hand else 3 if style.is_pile else 1

    return sorted(zones, key=rank)


def _narrowed(zone: Zone) -> Zone:
    if not zone.each_player or zone.is_number or zone.slots[0] or zone.room <= _NARROW:
        return zone
    folds = math.ceil(zone.room / _NARROW)
    return replace(zone, room=math.ceil(zone.room / folds), rows=zone.rows * folds)
