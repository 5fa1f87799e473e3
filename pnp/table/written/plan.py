"""An area for each zone and sign, and the stock that lies in them before a game."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any
from weakref import WeakKeyDictionary

from pnp.rules.language.model import WrittenRules
from pnp.source.model import Deck, Project
from pnp.source.settings.areas import AreaSettings
from pnp.table import sizes
from pnp.table.plan import Area, Die, Pile, Spot, TablePlan, every_copy
from pnp.table.written.fitting import fitted
from pnp.table.written.styles import Style, game_decks, styles_of
from pnp.table.zones import NUMBER_SIZE, Zone

SIGNS = {"player": "player-sign", "": "table-sign"}  # the areas for names and numbers
_DICE = (4, 6, 8, 10, 12, 20)
_LONGEST_ROW = 12  # slots
_FAN = 1.75  # cards deep
_FOOT = 0.12  # of a card's depth, for the button or the name below it
_LETTER, _LINE, _NAME = 0.34, 0.72, 1.0  # on a sign, in table units

_PLANS: WeakKeyDictionary[WrittenRules, tuple[Project, TablePlan]] = WeakKeyDictionary()


def written_plan(rules: WrittenRules, areas: Mapping[str, AreaSettings] | None = None) -> TablePlan:
    """`areas` are for the zones that the project does not place."""
    if areas:
        return _plan(rules, areas)
    if rules not in _PLANS or _PLANS[rules][0] is not rules.project:
        _PLANS[rules] = rules.project, _plan(rules, {})
    return _PLANS[rules][1]


def _plan(rules: WrittenRules, areas: Mapping[str, AreaSettings]) -> TablePlan:
    project, styles = rules.project, styles_of(rules)
    settings = project.table.model_copy(update={"areas": {**areas, **project.table.areas}})
    held = {each.deck for area in settings.areas.values() for each in area.holds}
    # The zones are empty before a game, so the stock waits in them and needs no room of its own.
    stock = [deck for deck in game_decks(rules) if deck.id not in held and deck.kind != "board"]
    zones = [*_card_zones(rules, styles), *_value_zones(rules, settings.areas)]
    stock = stock[: sum(not zone.is_number for zone in zones)]
    decks = tuple(replace(deck, cards=()) if deck in stock else deck for deck in project.decks)
    plan = fitted(replace(project, decks=decks, table=settings), zones, styles)
    piles = (*plan.piles, *_stock_piles(plan, stock, styles))
    return replace(plan, piles=piles, dice=(*plan.dice, *_dice(rules, plan)))


def _grid(zone: Any) -> tuple[int, int]:
    slots, columns = zone["slots"], zone["columns"] or zone["slots"]
    if columns == slots > _LONGEST_ROW:
        columns = next((n for n in range(_LONGEST_ROW, 3, -1) if slots % n == 0), slots)
    return (columns, slots // columns) if slots else (0, 0)


def _are_alike(one: Any, other: Any) -> bool:
    is_row = one["slots"] > 1 and _grid(one) == (one["slots"], 1)
    return is_row and all(one[key] == other[key] for key in ("slots", "columns", "each_player"))


def _card_zones(rules: WrittenRules, styles: Mapping[str, Style]) -> Iterator[Zone]:
    """Rows of as many slots as each other are taken to belong together, and are lined up."""
    zones = rules.outline["zones"]
    for number, zone in enumerate(zones):
        style, label = styles[zone["name"]], zone["label"]
        kin = [each for each in zones if _are_alike(each, zone)] or [zone]
        above = [each["name"] for each in kin if each in zones[:number]]
        is_on_board = rules.project.table.areas.get(zone["name"], AreaSettings()).on
        yield Zone(
            zone["name"],
            zone["each_player"],
            deck=style.deck.id if style.deck else "",
            slots=_grid(zone),
            room=max(styles[each["name"]].room for each in kin),
            rows=_FAN if style.is_fanned else style.rows * (1 + _FOOT * style.has_feet),
            under=above[-1] if above else "",
            label="" if is_on_board else label[:1].upper() + label[1:],
        )


def die_sides(value: Any) -> int:
    """0 unless TTS has a die with these faces."""
    faces = list(value.get("die", ()))
    return len(faces) if len(faces) in _DICE and faces == list(range(1, len(faces) + 1)) else 0


def _value_zones(rules: WrittenRules, areas: Mapping[str, AreaSettings]) -> Iterator[Zone]:
    spare = [each.sides for each in rules.project.table.dice for _ in range(each.count)]
    on_signs: dict[str, list[str]] = {"": [], "player": []}
    for value in rules.outline["values"]:
        if not value["listed"] or value["each"] not in on_signs:
            continue
        if (sides := die_sides(value)) in spare:
            spare.remove(sides)
        elif sides or value["name"] in areas:
            yield Zone(value["name"], bool(value["each"]), is_number=True)
        else:
            letters = {"number": 4, "flag": 5}.get(value["kind"], 9)
            on_signs[value["each"]].append(value["label"] + " " * letters)
    for each, lines in on_signs.items():
        if lines or each:
            width = min(max([3.0, *(len(line) * _LETTER for line in lines)]), 6.0)
            depth = min(_NAME * bool(each) + _LINE * len(lines) + 0.2, 5.0)
            room, rows = width / NUMBER_SIZE[0], depth / NUMBER_SIZE[1]
            yield Zone(SIGNS[each], bool(each), room=room, rows=rows, is_number=True)


def _dice(rules: WrittenRules, plan: TablePlan) -> Iterator[Die]:
    for value in rules.outline["values"]:
        area, sides = plan.area(value["name"]), die_sides(value)
        if area and sides and not any(area.holds(d.spot.x, d.spot.z) for d in plan.dice):
            yield Die(Spot(area.x, area.z), sides, role=f"d{sides}")


def _stock_piles(plan: TablePlan, stock: list[Deck], styles: Mapping[str, Style]) -> Iterator[Pile]:
    homes = [area for area in plan.areas if area.name in styles and area.seat <= 1]
    for deck in stock:

        def unfitness(area: Area, deck: Deck = deck) -> tuple[bool, ...]:
            style = styles[area.name]
            is_taken = any(
                area.holds(pile.spot.x, pile.spot.z) for pile in plan.piles if not pile.locked
            )
            return is_taken, bool(area.on), style.deck != deck, bool(area.seat), not style.is_pile

        homes.remove(home := min(homes, key=unfitness))
        spot = home.slots[0] if home.slots else home.spot
        is_bag = deck.kind != "cards" and len(every_copy(deck)) > 1
        size = sizes.BAG_SIZE if is_bag else sizes.footprint(deck)
        scale = min(home.scale, home.width / size[0], home.depth / size[1])
        spot = Spot(spot.x, spot.z, home.turn)
        yield Pile(deck.id, spot, face_up=deck.kind != "cards", scale=math.floor(scale * 100) / 100)
