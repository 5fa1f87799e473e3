"""The places on the gang fight's table. Player 1 sits on the near side."""

import math
from dataclasses import replace
from typing import Any

from pnp.gamekit import (
    AWAY,
    SEATS,
    Area,
    Card,
    Deck,
    Die,
    Pile,
    Spot,
    TablePlan,
    every_copy,
    free_id,
    mat_pile,
    mat_prop,
    pile_in,
    scene_pieces,
    shape_of,
    shared_out,
)
from pnp.games.gang_fight.cards import GANGS_DECK, POOL_DECK, REFERENCE_DECK, deck_id_of
from pnp.games.gang_fight.rules import GangFight

COLUMNS = 3
TOKENS_DECK = "tokens"
COVER = "cover"  # a card with a back on both sides, which stands in for hidden ones
DIE_COLOURS = ("#f4efe4", "#5aa2ff")


def _each_side(right: float, back: float, width: float, depth: float) -> tuple[Area, ...]:
    """An area as each player sees it: so far to their right, and so far back from the middle."""
    return tuple(Area(-z * right, z * back, width, depth) for z in AWAY)


MAT = Area(0, 0, 43.6, 31.2)
COLUMN_XS = tuple(8.5 * (column - 1) for column in range(COLUMNS))
SLOTS = tuple(
    tuple(Area(x, back * z, 3.4, 4.7) for back in (3.3, 8.3) for x in COLUMN_XS) for z in AWAY
)
TRAYS = _each_side(0, 13.0, 25.0, 4.1)
DICE = _each_side(-9.7, 13.0, 5.2, 3.8)
TOKENS = _each_side(-3.6, 13.0, 6.0, 3.6)
BUTTONS = _each_side(6.2, 13.0, 12.2, 2.6)
RESERVES = _each_side(-17.2, 10.9, 7.6, 8.2)
LISTS = _each_side(-17.2, 3.9, 3.4, 4.7)
FALLEN = _each_side(17.2, 9.6, 7.6, 10.8)
SIGNS = _each_side(17.2, 2.8, 7.6, 2.0)
FATIGUE = Area(-17.2, 0, 7.6, 1.3)
RULEBOOK = Spot(-24.4, 0)
DISPLAY = Area(0, 0, 40, 22)  # the gangs, before a game begins
ASIDE = tuple(area for back in (7.0, 13.5) for area in _each_side(24.4, back, 4.6, 6.2))
SPARE = (*_each_side(-24.4, 13.5, 4.6, 6.2), *_each_side(-24.4, 7.0, 4.6, 6.2))


def die_role(player: int) -> str:
    return f"die of player {player}"


def cover_deck(rules: GangFight) -> Deck:
    pool = _decks(rules)[POOL_DECK]
    name = free_id(COVER, set(_decks(rules)))
    back = pool.back_of(pool.cards[0]) or Card(name, "back", "", "common/back", is_back=True)
    face = replace(back, deck=name, id=COVER, name="", text="", is_back=False, back=back.id)
    return replace(pool, id=name, cards=(face,), backs=(replace(back, deck=name),))


def _decks(rules: GangFight) -> dict[str, Deck]:
    return {deck.id: deck for deck in rules.project.decks}


def plan(rules: GangFight) -> TablePlan:
    mat = mat_prop(MAT, "gang-fight/mat-table", _mat_values(), set(_decks(rules)))
    cover = cover_deck(rules)
    display = _display(rules)
    placed = {pile.deck for pile in display} | {REFERENCE_DECK}
    rest = [deck for deck in (*rules.project.decks, cover) if deck.id not in placed and deck.cards]
    spare = zip(rest, shared_out(SPARE, len(rest)), strict=True)
    piles = (
        mat_pile(mat, MAT),
        *display,
        *_references(rules),
        *(pile_in(area, deck) for deck, area in spare),
    )
    dice = tuple(
        Die(Spot(area.x + offset, area.z), colour=colour, role=die_role(player))
        for player, (area, colour) in enumerate(zip(DICE, DIE_COLOURS, strict=True), 1)
        for offset in (-1.3, 1.3)
    )
    return TablePlan(piles, SEATS, dice, rulebook=RULEBOOK, props=(mat, cover))


def _display(rules: GangFight) -> list[Pile]:
    """Each gang's cards face up, with its list in front of them."""
    decks = _decks(rules)
    pool, lists = decks[POOL_DECK], decks[GANGS_DECK]
    homes: dict[str, list[str]] = {card.id: [] for card in lists.cards}
    for card in sorted(pool.cards, key=lambda card: not card.values["fighter"]["hero"]):
        homes.setdefault(card.values["fighter"]["gang"]["id"], []).extend([card.id] * card.copies)
    custom = {gang.id: decks[deck_id_of(gang)] for gang in rules.gangs.values() if gang.is_custom}
    by_id = {card.id: card for card in lists.cards}
    across = max(min(len(homes), 6), math.ceil(math.sqrt(5 * len(homes))))
    down = math.ceil(len(homes) / across)
    width = DISPLAY.width / min(across, len(homes))
    depth = min(DISPLAY.depth / down / 2, 8.0)
    piles = []
    for number, (home, ids) in enumerate(homes.items()):
        x = width * (number % across + 0.5) - DISPLAY.width / 2
        z = depth * (down - 1 - 2 * (number // across))
        behind, before = (
            Area(x, z + depth * side, width * 0.9, depth * 0.9) for side in (0.5, -0.5)
        )
        name = by_id[home].name if home in by_id else ""
        if home in custom or ids:
            deck = custom.get(home, pool)
            piles.append(pile_in(behind, deck, None if home in custom else tuple(ids), True, name))
        if home in by_id:
            piles.append(pile_in(before, lists, (home,) * by_id[home].copies, True))
    return [replace(pile, spot=replace(pile.spot, turn=180)) for pile in piles]


def _references(rules: GangFight) -> list[Pile]:
    deck = _decks(rules).get(REFERENCE_DECK)
    ids = every_copy(deck) if deck else ()
    places = zip(ids, shared_out(ASIDE, len(ids)), strict=True)
    return [pile_in(area, deck, (each,), face_up=True) for each, area in places if deck]


def _mat_values() -> dict[str, Any]:
    """The near half. The far one is the same, turned over, with its columns the other way."""
    return {
        "slots": [area.on_mat(MAT) for area in SLOTS[0]],
        "tray": TRAYS[0].on_mat(MAT),
        "reserve": RESERVES[0].on_mat(MAT),
        "fallen": FALLEN[0].on_mat(MAT),
    }


def lua_data(rules: GangFight) -> dict[str, Any]:
    decks = _decks(rules)
    tokens = decks.get(TOKENS_DECK)
    places = {
        "tray": TRAYS,
        "dice": DICE,
        "tokens": TOKENS,
        "buttons": BUTTONS,
        "reserve": RESERVES,
        "list": LISTS,
        "fallen": FALLEN,
        "sign": SIGNS,
    }
    return {
        "gangs": [
            {"id": gang.id, "name": gang.name, "style": gang.style, "custom": gang.is_custom}
            for gang in rules.gangs.values()
        ],
        "texts": {card.key: card.text for card in decks[POOL_DECK].cards},
        "cover": cover_deck(rules).cards[0].key,
        "tokens": {card.id: card.key for card in tokens.cards} if tokens else {},
        "shapes": {
            "fighter": shape_of(decks[POOL_DECK]),
            "list": shape_of(decks[GANGS_DECK]),
            "token": shape_of(tokens or decks[POOL_DECK]),
        },
        "aside": scene_pieces(_references(rules), decks),
        "fatigue": FATIGUE.for_lua(),
        "sides": [
            {name: areas[seat].for_lua() for name, areas in places.items()}
            | {"slots": [area.for_lua() for area in SLOTS[seat]], "die": die_role(seat + 1)}
            for seat in range(len(SEATS))
        ],
    }
