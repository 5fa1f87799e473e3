"""The places on the Kingdom Realms table. Player 1 sits on the near side."""

from typing import Any

from pnp.gamekit import (
    AWAY,
    SEATS,
    Area,
    Deck,
    Pile,
    Spot,
    TablePlan,
    every_copy,
    mat_pile,
    mat_prop,
    pile_in,
    scene_pieces,
    shape_of,
    shared_out,
)
from pnp.games.kingdom_realms.pieces import LANES, Realm
from pnp.games.kingdom_realms.reading import PLAYING, REALMS
from pnp.games.kingdom_realms.rules import KingdomRealms
from pnp.games.kingdom_realms.wording import GOALS, house_rule_clauses, realm_clauses

MAT = Area(0, 0, 43.6, 31.2)
LANE_AREAS = tuple(Area(10 * (lane - 1), 0, 9.6, 30) for lane in range(LANES))
REALM_AREAS = tuple(Area(lane.x, 0, 3.7, 5.1) for lane in LANE_AREAS)
SIGNS = tuple(tuple(Area(lane.x, 3.55 * z, 9.0, 1.5) for z in AWAY) for lane in LANE_AREAS)
SIDES = tuple(tuple(Area(lane.x, 9.65 * z, 9.3, 10.3) for z in AWAY) for lane in LANE_AREAS)
SUPPLY = Area(-18.2, 0, 5.8, 27)
HANDS = tuple(Area(18.2, 9.65 * z, 5.7, 10.3) for z in AWAY)
HAND_SIGNS = tuple(Area(18.2, 3.55 * z, 5.4, 1.5) for z in AWAY)
DRAW_PILE = Area(18.2, 0, 3.4, 4.7)
SPARE_REALMS = Area(24.4, 0, 3.4, 4.7)
RULEBOOK = Spot(-24.4, 0)
# Where other decks lie, such as the reference cards: beside each player first.
ASIDE = tuple(
    Area(24.4 * x * -z, distance * z, 4.6, 6.2)
    for distance in (7.0, 13.5)
    for x in (-1, 1)
    for z in AWAY
)


def plan(rules: KingdomRealms) -> TablePlan:
    decks = {deck.id: deck for deck in rules.project.decks}
    mat = mat_prop(MAT, "kingdom-realms/mat", _mat_values(), set(decks))
    piles = [
        mat_pile(mat, MAT),
        pile_in(DRAW_PILE, decks[PLAYING]),
        pile_in(SPARE_REALMS, decks[REALMS]),
        *_aside(rules),
    ]
    return TablePlan(tuple(piles), SEATS, rulebook=RULEBOOK, props=(mat,))


def _aside(rules: KingdomRealms) -> list[Pile]:
    """Decks that the rules do not use. One of two cards is dealt out, a card to each player."""
    heaps: list[tuple[Deck, tuple[str, ...]]] = []
    for deck in rules.project.decks:
        if deck.id not in (PLAYING, REALMS) and (ids := every_copy(deck)):
            heaps += [(deck, (each,)) for each in ids] if len(ids) == 2 else [(deck, ids)]
    return [
        pile_in(area, deck, ids, face_up=len(ids) == 1)
        for (deck, ids), area in zip(heaps, shared_out(ASIDE, len(heaps)), strict=True)
    ]


def _mat_values() -> dict[str, Any]:
    return {
        "lanes": [area.on_mat(MAT) for area in LANE_AREAS],
        "realm_places": [area.on_mat(MAT) for area in REALM_AREAS],
        "supply": SUPPLY.on_mat(MAT),
        "hands": [area.on_mat(MAT) for area in HANDS],
        "draw_pile": DRAW_PILE.on_mat(MAT),
    }


def lua_data(rules: KingdomRealms) -> dict[str, Any]:
    decks = {deck.id: deck for deck in rules.project.decks}
    edition = rules.edition
    return {
        "rounds": edition.rounds,
        "plays": edition.rounds * edition.turns,  # by each player, so the most that a side holds
        "supply_size": edition.supply,
        "house_rules": [
            str(clause)
            for name, clause in house_rule_clauses(edition).items()
            if name in edition.house_rules
        ],
        "card_ids": list(edition.cards),
        "realm_ids": list(edition.realms),
        "names": {card.id: card.name for card in edition.cards.values()},
        "realms": {
            realm.id: _wording(realm.under(edition.house_rules))
            for realm in edition.realms.values()
        },
        "sizes": {name: shape_of(decks[name]) for name in (PLAYING, REALMS)},
        "aside": scene_pieces(_aside(rules), decks),
        "lanes": [
            {
                "area": lane.for_lua(),
                "realm": realm.for_lua(),
                "signs": [area.for_lua() for area in signs],
                "sides": [area.for_lua() for area in sides],
            }
            for lane, realm, signs, sides in zip(LANE_AREAS, REALM_AREAS, SIGNS, SIDES, strict=True)
        ],
        "supply": SUPPLY.for_lua(),
        "hands": [area.for_lua() for area in HANDS],
        "hand_signs": [area.for_lua() for area in HAND_SIGNS],
        "draw_pile": DRAW_PILE.for_lua(),
        "spare_realms": SPARE_REALMS.for_lua(),
    }


def _wording(realm: Realm) -> dict[str, Any]:
    clauses = [*realm_clauses(realm), GOALS[realm.goal]]
    return {
        "name": realm.name,
        "summary": " / ".join(clause.title for clause in clauses),
        "text": " ".join(clause.text for clause in clauses),
        "is_scored": realm.goal != "last card",
    }
