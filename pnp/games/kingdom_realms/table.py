"""The places on the Kingdom Realms mat, for the general table. Player 1 sits on the near side."""

from dataclasses import replace
from typing import Any

from pnp import gamekit as kit
from pnp.gamekit import AWAY, SEATS, Area, Deck, Spot, TablePlan
from pnp.games.kingdom_realms.cells import PLAYING, REALMS, deck_cards
from pnp.games.kingdom_realms.rules import ZONES, KingdomRealms

MAT = Area(0, 0, 43.6, 31.2)
SUPPLY = Area(-18.2, 0, 5.8, 27, name="supply")
DRAW_PILE = Area(18.2, 0, 3.4, 4.7, name="deck", scale=1.5)
SPARE_REALMS = Area(24.4, 0, 3.4, 4.7)
RULEBOOK = Spot(-24.4, 0)
# For other decks and zones, such as the reference cards: beside each player first.
ASIDE = [Area(24.4 * x * -z, far * z, 4.6, 6.2) for far in (7, 13.5) for x in (-1, 1) for z in AWAY]
_FOOT = 0.16  # of a card's depth, for the button below it


def _with_slots(area: Area, deck: Deck, columns: int, rows: int, largest: float) -> Area:
    width, depth = kit.shape_of(deck).values()
    across, down = area.width / columns, area.depth / rows
    scale = min(largest, (across - 0.15) / width, down / depth / (1 + _FOOT))
    slots = tuple(
        area.spot.beside((column + 0.5) * across - area.width / 2, ahead)
        for row in range(rows)
        for ahead in [area.depth / 2 - (row + 0.5) * down + depth * scale * _FOOT / 2]
        for column in range(columns)
    )
    return replace(area, slots=slots, scale=scale)


def _areas(rules: KingdomRealms, cards: Deck) -> list[Area]:
    count, dealt = len(rules.lanes), rules.project.values["rules"]["supply_size"]
    step, columns = 30 / count, 1 + (dealt > 8)
    found = [_with_slots(SUPPLY, cards, columns, -(-dealt // columns), 1.65), DRAW_PILE]
    for number in range(1, count + 1):
        lane = Area(step * (number - 0.5) - 15, 0, step - 0.2, 30, name=f"lanes:{number}")
        found += [lane, Area(lane.x, 0, min(3.8, step - 1), 5.2, name=f"realm:{number}", scale=2)]
        for seat, (z, turn) in enumerate(zip(AWAY, (180, 0), strict=True), 1):
            side = Area(lane.x, 9.65 * z, step - 0.7, 10.3, turn, lane.name, seat)
            sign = Area(lane.x, 3.55 * z, step - 1, 1.5, turn, f"lane-sign:{number}", seat)
            found += [_with_slots(side, cards, max(1, round(step / 3.2)), 2, 1.35), sign]
    for seat, (z, turn) in enumerate(zip(AWAY, (180, 0), strict=True), 1):
        hand = _with_slots(Area(18.2, 9.65 * z, 5.7, 10.3, turn, "hand", seat), cards, 2, 3, 1.35)
        found += [hand, Area(18.2, 3.55 * z, 5.4, 1.5, turn, "hand-sign", seat)]
    return found


def plan(rules: KingdomRealms) -> TablePlan:
    decks = {deck.id: deck for deck in rules.project.decks}
    areas = _areas(rules, decks[PLAYING])

    def on_mat(start: str, narrower: float = 0) -> list[dict[str, float]]:
        named = (a for a in areas if a.name.startswith(start) and (not a.seat or a.name == start))
        return [replace(area, width=area.width - narrower).on_mat(MAT) for area in named]

    values: dict[str, Any] = {"lanes": on_mat("lanes:", 0.2), "realm_places": on_mat("realm:")}
    values |= {
        "hands": on_mat("hand"),
        "supply": SUPPLY.on_mat(MAT),
        "draw_pile": on_mat("deck")[0],
    }
    mat = kit.mat_prop(MAT, "kingdom-realms/mat", values, set(decks))
    piles = [kit.mat_pile(mat, MAT), kit.pile_in(DRAW_PILE, decks.pop(PLAYING))]
    piles.append(kit.pile_in(SPARE_REALMS, decks.pop(REALMS)))
    heaps: list[tuple[Deck, tuple[str, ...]]] = []
    for deck in decks.values():  # a deck of two cards is dealt out, a card to each player
        ids = kit.every_copy(deck)
        heaps += [(deck, (each,)) for each in ids] if len(ids) == 2 else [(deck, ids)] * bool(ids)
    zones = [
        (zone["name"] + f":{slot}" * bool(slot), seat)
        for zone in rules.outline["zones"]
        if zone["name"] not in ZONES
        for slot in range(1, zone["slots"] + 1) or [0]
        for seat in ((1, 2) if zone["each_player"] else (0,))
    ]
    aside = iter(kit.shared_out(ASIDE, len(heaps) + len(zones)))
    piles += [kit.pile_in(next(aside), deck, ids, face_up=len(ids) == 1) for deck, ids in heaps]
    areas += [replace(next(aside), name=name, seat=seat) for name, seat in zones]
    return TablePlan(tuple(piles), SEATS, rulebook=RULEBOOK, props=(mat,), areas=tuple(areas))


def lua_data(rules: KingdomRealms) -> dict[str, Any]:
    from pnp.table.written.layout import written_layout

    house_rules = rules.project.values["rules"]["house_rules"].values()
    realms = []
    for card in deck_cards(rules.project, REALMS):
        clauses = [*card.values["realm"]["rules"], card.values["realm"]["goal"]]
        realms.append(
            {
                "id": card.id,
                "name": card.name,
                "summary": " / ".join(clause["title"] for clause in clauses),
                "text": " ".join(clause["text"] for clause in clauses),
                "is_scored": rules.cells(card)["goal"] != "last card",
            }
        )
    in_use = [f"{rule['title']}: {rule['text']}" for rule in house_rules if rule["on"]]
    return written_layout(rules) | {"realms": realms, "house_rules": in_use}
