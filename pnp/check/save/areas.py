"""Whether every piece lies where it should, in the save and after its set-up button is pressed.

The plan says where to look. What must be found there is worked out from the project file again.
"""

import cmath
import collections
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pnp.simtable.table import Table
from pnp.source.conditions import condition
from pnp.source.model import Project
from pnp.source.settings.areas import AreaSettings, Held
from pnp.table.plan import Area, Bag, Pile, Spot, TablePlan, every_copy
from pnp.table.reading import State, objects_in

_NEAR = 0.1
_UNITS_PER_MM = 3.06 / 88.9  # a poker card's length
_HALF_TABLE = complex(27, 17)
_BUTTON = "shuffle-and-deal"


def wanted_copies(project: Project, plan: TablePlan) -> dict[str, int]:
    """By Card.key. An endless bag holds one piece in place of all that no other area takes."""
    wanted = dict(collections.Counter(f"{d.id}/{i}" for d in project.decks for i in every_copy(d)))
    planned = collections.Counter(key for each in _places(plan) for key in _keys(project, each))
    for area in project.table.areas.values():
        for held in area.holds if area.bag == "endless" and plan.areas else ():
            wanted |= {key: max(1, planned[key]) for key in _matching(project, held)}
    return wanted


def place_faults(save: State, project: Project, plan: TablePlan) -> Iterator[str]:
    project = replace(project, decks=(*project.decks, *plan.props))
    objects = list(save["ObjectStates"])
    for place in _places(plan):
        keys = sorted(_keys(project, place))
        there = [each for each in _at(objects, place.spot) if sorted(_held_by(each)) == keys]
        if not there:
            what = f"the pile of `{keys[0]}`" if keys else "an empty bag"
            yield f"{what} is not at {_where(place.spot)}, or holds other pieces"
            continue
        objects.remove(there[0])
        if _has_sides(there[0]) and _is_face_up(there[0]) != place.face_up:
            yield f"the pile of `{keys[0]}` at {_where(place.spot)} is the wrong way up"
    for area, settings in _stated(project, plan):
        faults = [
            *_position_faults(save, plan, area, settings),
            *_marking_faults(save, area, settings),
            *_content_faults(save, project, plan, area, settings),
        ]
        yield from (f"{_title(plan, area)}: {fault}" for fault in faults)
    for name in project.table.areas if plan.areas else ():
        if not plan.area(name) and not plan.area(name, len(plan.seats)):
            yield f"the area `{name}` is not on the table"


def set_up_faults(save: State, project: Project, plan: TablePlan) -> Iterator[str]:
    """Presses the button with the fewest players, and then again with every seat taken."""
    if project.rules or not project.table.areas or project.table.script:
        return  # a project's own script may move anything
    if any(problem.severity == "warning" for problem in plan.problems):
        return  # piles that overlap or hang over the edge do not stay where they are put
    colours = [seat.colour for seat in plan.seats]
    table = Table(save, 0, colours[: max(1, project.players[0])])
    for _ in range(2):
        for counter in (piece for piece in table.pieces() if piece.kind == "Counter"):
            table.count(colours[0], counter.guid, 1)
        table.click(colours[0], _BUTTON)
        table.settle()
        for fault in _laid_faults(table, project, plan):
            yield f"after a set-up for {len(table.seated)} on the simulated table, {fault}"
        for colour in colours:
            table.sit(colour)


def _laid_faults(table: Table, project: Project, plan: TablePlan) -> Iterator[str]:
    laid = table.save()
    found = collections.Counter(state.get("GMNotes") for state, _ in objects_in(laid))
    endless = {key for bag in plan.bags if bag.is_endless for key in bag.keys}
    for key, copies in wanted_copies(project, plan).items():
        if found[key] != copies and not (key in endless and found[key]):
            yield f"there are {found[key]} of `{key}`, but should be {copies}"
    for area, settings in _stated(project, plan):
        if not area.seat or plan.seats[area.seat - 1].colour in table.seated:
            for fault in _content_faults(laid, project, plan, area, settings, is_dealt=True):
                yield f"{_title(plan, area)}: {fault}"
    pieces = table.pieces()
    for deck, hand in project.table.deal.items():
        hands = collections.Counter(p.hand for p in pieces if p.notes.startswith(f"{deck}/"))
        is_short = any("only enough" in message.text for message in table.messages)
        for colour in table.seated:
            if hands[colour] != hand and not is_short:
                yield f"{colour} holds {hands[colour]} of `{deck}`, but should hold {hand}"


def _stated(project: Project, plan: TablePlan) -> Iterator[tuple[Area, AreaSettings]]:
    areas = project.table.areas
    return ((area, areas[area.name]) for area in plan.areas if area.name in areas)


def _places(plan: TablePlan) -> list[Pile | Bag]:
    return [*plan.piles, *plan.bags]


def _keys(project: Project, place: Pile | Bag) -> Sequence[str]:
    if isinstance(place, Bag):
        return place.keys
    deck = project.deck(place.deck)
    ids = place.cards if place.cards is not None else every_copy(deck) if deck else ()
    return [f"{place.deck}/{each}" for each in ids]


def _matching(project: Project, held: Held) -> set[str]:
    deck = project.deck(held.deck)
    cards = [replace(c, fields=c.source_fields or c.fields) for c in (deck.pieces if deck else ())]
    fits = condition(held.where, cards) if held.where.strip() else None
    return {card.key for card in filter(fits, cards)}


def _title(plan: TablePlan, area: Area) -> str:
    whose = f"{plan.seats[area.seat - 1].colour}'s" if area.seat else "the"
    return f"{whose} area `{area.name}`"


def _where(spot: Spot) -> str:
    return f"[{spot.x / _UNITS_PER_MM:.0f}, {spot.z / _UNITS_PER_MM:.0f}]"


def _point(state: State) -> complex:
    at = state.get("Transform", {})
    return complex(at.get("posX", math.inf), at.get("posZ", math.inf))


def _facing(turn: float) -> complex:
    """Multiplying by it turns a point as rotY `turn` does."""
    return cmath.rect(1, -math.radians(turn))


def _at(objects: Sequence[State], spot: Spot) -> list[State]:
    return [each for each in objects if abs(_point(each) - complex(spot.x, spot.z)) < _NEAR]


def _is_bag(state: State) -> bool:
    return state.get("Name") in ("Bag", "Infinite_Bag")


def _has_sides(state: State) -> bool:
    return state.get("Name") in ("Card", "Deck", "Custom_Tile", "Custom_Token")


def _held_by(state: State) -> list[str]:
    if state.get("Name") == "Deck" or _is_bag(state):
        return [each.get("GMNotes", "") for each in state.get("ContainedObjects", ())]
    return [state.get("GMNotes", "")]


def _is_face_up(state: State) -> bool:
    return math.cos(math.radians(state.get("Transform", {}).get("rotZ", 0))) > -0.5


def _origin(save: State, plan: TablePlan, area: Area) -> tuple[complex, complex] | None:
    """Where an area's millimetres are measured from, and which way they run."""
    objects = save["ObjectStates"]
    if area.on:
        spots = [p.spot for p in plan.piles if p.seat == area.seat and p.locked]
        boards = [b for spot in spots for b in _at(objects, spot) if b.get("GMNotes") == area.on]
        return next(((_point(b), _facing(b["Transform"]["rotY"] - 180)) for b in boards), None)
    if not area.seat:
        return 0j, 1 + 0j
    colour = plan.seats[area.seat - 1].colour
    for zone in (each for each in objects if each.get("FogColor") == colour):
        hand, turn = _point(zone), zone.get("Transform", {}).get("rotY", 0)
        x = max(-_HALF_TABLE.real, min(_HALF_TABLE.real, hand.real))
        z = max(-_HALF_TABLE.imag, min(_HALF_TABLE.imag, hand.imag))
        return complex(x, z), _facing(turn)
    return None


def _position_faults(
    save: State, plan: TablePlan, area: Area, settings: AreaSettings
) -> Iterator[str]:
    points = settings.slots.points if settings.slots else ()
    if not (settings.at or settings.on or points) or not (origin := _origin(save, plan, area)):
        return
    start, axes = origin[0], origin[1] * _UNITS_PER_MM * area.scale
    centre = start + complex(*settings.at or (0, 0)) * axes
    if settings.at and not settings.on:
        start, axes = centre, axes * _facing(settings.turn)
    wanted = [start + complex(*point) * axes for point in points] or [centre]
    found = area.slots if points else [area.spot]
    if any(abs(a - complex(b.x, b.z)) > _NEAR for a, b in zip(wanted, found, strict=False)):
        yield "it is not where the project file puts it"
    if abs(_facing(area.turn - 180) - origin[1] * _facing(settings.turn)) > 0.02:
        yield "it is not turned as the project file says"


def _snap_points(save: State) -> Iterator[complex]:
    for point in save.get("SnapPoints", ()):
        yield complex(*(point.get("Position", {}).get(axis, math.inf) for axis in "xz"))
    for state in save["ObjectStates"]:
        at = state.get("Transform", {})
        for point in state.get("AttachedSnapPoints", ()):
            x, z = (point.get("Position", {}).get(axis, math.inf) for axis in "xz")
            x *= at.get("scaleX", 1) * (1 if _is_face_up(state) else -1)
            yield _point(state) + complex(x, z * at.get("scaleZ", 1)) * _facing(at.get("rotY", 0))


def _marking_faults(save: State, area: Area, settings: AreaSettings) -> Iterator[str]:
    points = list(_snap_points(save)) if settings.slots else []
    slots = [complex(slot.x, slot.z) for slot in area.slots]
    found = sum(any(abs(slot - point) < _NEAR for point in points) for slot in slots)
    if settings.slots and found != settings.slots.count:
        yield f"it has {found} snap points, but should have {settings.slots.count}"
    reach = math.hypot(area.width, area.depth) / 2 + 1
    near = [s for s in save["ObjectStates"] if abs(_point(s) - complex(area.x, area.z)) < reach]
    words = [str(state.get("Text", {}).get("Text")).replace("\u200b", "") for state in near]
    if settings.label.strip() and " ".join(settings.label.split()) not in words:
        yield f"its label `{settings.label}` is missing"
    middles = [
        sum(complex(each.get("x", 0), each.get("z", 0)) for each in corners) / len(corners)
        for line in (save.get("VectorLines", ()) if area.outline else ())
        if isinstance(corners := line.get("points3"), list) and corners
    ]
    for slot in (slots or [complex(area.x, area.z)]) if area.outline else ():
        if not any(abs(slot - middle) < _NEAR for middle in middles):
            yield "its outline is missing"
            break


def _content_faults(
    save: State,
    project: Project,
    plan: TablePlan,
    area: Area,
    settings: AreaSettings,
    is_dealt: bool = False,
) -> Iterator[str]:
    objects, own = save["ObjectStates"], (area.name, area.seat)
    if settings.counter is not None and not project.rules:
        spots = [each.spot for each in plan.counters if (each.area, each.seat) == own]
        values = [s.get("Counter", {}).get("value") for spot in spots for s in _at(objects, spot)]
        if settings.counter not in values:
            yield f"it has no counter that shows {settings.counter}"
    places = [p for p in (*_places(plan), *plan.empty_piles) if (p.area, p.seat) == own]
    entries = [(held, keys) for held in settings.holds if (keys := _matching(project, held))]
    decks = tuple(f"{held.deck}/" for held, _ in entries)
    states = {
        id(state): state
        for place in places
        for state in _at(objects, place.spot)
        if _is_bag(state) or any(key.startswith(decks) for key in _held_by(state))
    }.values()
    if not settings.size and not all(area.holds(each.spot.x, each.spot.z) for each in places):
        yield "some of its pieces lie outside it"
    kind = "Infinite_Bag" if settings.bag == "endless" else "Bag"
    if settings.is_bag and {state.get("Name") for state in states} != {kind}:
        yield f"it has no {'endless ' * (kind != 'Bag')}bag"
    lying = [state for state in states if _has_sides(state)]
    if settings.face and any(_is_face_up(each) != (settings.face == "up") for each in lying):
        yield f"its pieces do not lie face {settings.face}"
    found = [key for state in states for key in _held_by(state)]
    for key in sorted(set(found).difference(*(keys for _, keys in entries))):
        yield f"it holds `{key}`, which does not belong there"
    for held, keys in entries:
        count = sum(key in keys for key in found)
        is_alone = sum(not keys.isdisjoint(others) for _, others in entries) == 1
        if held.count and not (is_dealt and held.deck in project.table.deal):
            if count < held.count or (is_alone and count > held.count):
                yield f"it holds {count} of `{held.deck}`, but should hold {held.count}"
        elif not (held.count or settings.slots or area.seat) and (
            stray := _loose(save, plan, keys)
        ):
            yield f"`{stray}` belongs there, but lies in no area"


def _loose(save: State, plan: TablePlan, keys: set[str]) -> str | None:
    """One of `keys` that lies among the pieces that pnp has placed itself."""
    for pile in (each for each in (*plan.piles, *plan.empty_piles) if not each.area):
        for state in _at(save["ObjectStates"], pile.spot):
            for key in keys.intersection(_held_by(state)):
                if key.startswith(f"{pile.deck}/"):
                    return key
    return None
