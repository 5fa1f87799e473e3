"""The zones of a game's rules, as areas of the table."""

from collections.abc import Sequence
from dataclasses import dataclass

from pnp.errors import Problem, raise_errors
from pnp.source.model import Project
from pnp.source.settings.areas import AreaSettings, Held, Slots
from pnp.table.area_blocks import AreaSpec

NUMBER_SIZE = (2.6, 1.6)


@dataclass(frozen=True, slots=True)
class Zone:
    """A place that the rules need. The project's area of the same name says where it lies."""

    name: str
    each_player: bool = False
    deck: str = ""  # whose pieces give a slot its size; by default, the first deck of cards
    slots: tuple[int, int] = (0, 0)  # columns and rows
    room: float = 1  # how many pieces wide it is, or each of its slots
    label: str = ""
    is_number: bool = False
    stock: tuple[str, ...] = ()  # the decks that lie here before the game starts
    rows: float = 1  # how many pieces deep it is
    under: str = ""  # the zone that it lines up with, if pnp places both


def area_specs(project: Project, zones: Sequence[Zone]) -> list[AreaSpec]:
    """The project's areas in their order, and then the zones that have none."""
    areas = project.table.areas
    specs = {name: AreaSpec(name, settings) for name, settings in areas.items()}
    held = {each.deck for area in areas.values() for each in area.holds}
    problems: list[Problem] = []
    for zone in zones:
        area = areas.get(zone.name, AreaSettings())
        for key, message in _disagreements(zone, area):
            place = project.document.place("table", "areas", zone.name, key)
            problems.append(Problem(f"area `{zone.name}`: {message}", place))
        grid = Slots(columns=zone.slots[0], rows=zone.slots[1])
        stock = [] if area.slots or grid.count else [d for d in zone.stock if d not in held]
        held.update(stock)
        settings = area.model_copy(
            update={
                "each_player": zone.each_player,
                "slots": area.slots or (grid if grid.count else None),
                "label": area.label if "label" in area.model_fields_set else zone.label,
                "holds": area.holds
                or tuple(Held(deck=each) for each in stock if not zone.each_player),
                "counter": None,  # the rules keep the number
            }
        )
        size = NUMBER_SIZE if zone.is_number else None
        deck = project.deck(zone.deck)
        specs[zone.name] = AreaSpec(
            zone.name, settings, deck, zone.room, size, zone.rows, zone.under
        )
    raise_errors(problems)
    return list(specs.values())


def _disagreements(zone: Zone, area: AreaSettings) -> list[tuple[str, str]]:
    found = []
    if "each_player" in area.model_fields_set and area.each_player != zone.each_player:
        how = "one for each player" if zone.each_player else "one for all players"
        found.append(("each-player", f"the rules have {how}; remove `each-player`"))
    count = zone.slots[0] * zone.slots[1]
    if count and area.slots and area.slots.count != count:
        message = f"it has {area.slots.count} slots, but {count} in the rules; make them agree"
        found.append(("slots", message))
    return found
