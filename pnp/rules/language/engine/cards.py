"""Moving cards, and keeping track of who knows them."""

from pnp.rules.language.engine.state import (
    ALL,
    GAME,
    KNOWN,
    POOL,
    POOLS,
    SETUP,
    SHOWN,
    SIDE,
    TOGETHER,
    WHERE,
    State,
    Zone,
    fault,
)
from pnp.rules.language.engine.values import short, walk


def owner(s: State, card: int) -> int:
    player: int = s[card + SIDE] or s[GAME].zones[s[card + WHERE]].owner
    return player


def controller(s: State, card: int, actor: int) -> int:
    """Who is `me` for a card in play."""
    return owner(s, card) or actor or 1


def all_cards(s: State) -> list[int]:
    cards: list[int] = s[SETUP].cards
    return cards


def owned(s: State, player: int) -> list[int]:
    return [card for zone in s[GAME].owned[player] for card in s[zone]]


def cards_of(s: State, zones: list[int], line: int) -> list[int]:
    cards: list[int] = []
    for zone in walk(s, zones, line):
        cards = short(s, cards + s[zone], line)
    return cards


def look(s: State, cards: list[int], player: int) -> list[int]:
    if player:
        for card in cards:
            if card:
                s[card + KNOWN] |= 1 << player
    return cards


def show(s: State, cards: list[int]) -> None:
    for card in cards:
        if card:
            s[card + KNOWN], s[card + SHOWN] = ALL, True


def revealed(s: State, card: int, line: int) -> int:
    if not card:
        raise fault(s, line, "there is no card here whose words could be done")
    s[card + KNOWN] = ALL
    return card


def confuse(s: State, cards: list[int], blind: int) -> None:
    """The players in the mask `blind` can no longer tell these cards apart."""
    pools = {0 if s[card + KNOWN] == ALL else s[card + POOL] for card in cards}
    if len(pools) > 1 or 0 in pools:
        s[POOLS] = pool = s[POOLS] + 1
        pools.discard(0)
        for card in s[SETUP].cards if pools else ():
            if s[card + POOL] in pools:
                s[card + POOL] = pool
        for card in cards:
            s[card + POOL] = pool
    for card in cards:
        s[card + KNOWN] &= ~blind


def arrive(s: State, card: int, zone: Zone) -> None:
    s[card + WHERE] = zone.at
    if zone.showing and s[GAME].functions[zone.showing](s, card):
        s[card + KNOWN], s[card + SHOWN] = ALL, True
    else:
        s[card + KNOWN] |= zone.sight
        s[card + SHOWN] = False


def put(s: State, zone: Zone, cards: list[int]) -> None:
    s[zone.at] = cards
    if zone.parent:
        whole: list[int] = []
        for each in s[GAME].zones[zone.parent].slots:
            whole += s[each]
        s[zone.parent] = whole


def _leave(
    s: State, card: int, source: Zone, target: Zone, me: int, line: int, alone: bool
) -> None:
    if s[TOGETHER] and source.owner != me:
        raise fault(s, line, "in a step made at once, a player may move only their own cards")
    if alone and source.loose and source.sight and not s[card + SHOWN]:
        blind = ALL & ~(source.sight | target.sight)
        if blind and len(rest := [c for c in s[source.at] if not s[c + SHOWN]]) > 1:
            confuse(s, rest, blind)


def move(
    s: State, card: int, zone: int, me: int, under: bool, line: int, alone: bool = True
) -> None:
    """Unless `alone`, all the cards of its zone go with it."""
    zones = s[GAME].zones
    target, source = zones[zone], zones[s[card + WHERE]]
    if not card:
        raise fault(s, line, "there is no card to move; its pile may be empty")
    if not target.key:
        raise fault(s, line, "there is no zone to move this card to")
    if target.slots:
        free = [each for each in target.slots if not s[each]]
        if not free:
            raise fault(s, line, f"`{target.key}` has no empty slot")
        target = zones[free[0]]
    if source.loose or s[TOGETHER]:
        _leave(s, card, source, target, me, line, alone)
    rest = s[source.at][:]
    rest.remove(card)
    put(s, source, rest)
    put(s, target, [card, *s[target.at]] if under else [*s[target.at], card])
    if not (source.sides and target.sides):
        s[card + SIDE] = me if target.sides else 0
    arrive(s, card, target)


def move_all(s: State, cards: list[int], zone: int, me: int, under: bool, line: int) -> None:
    source = s[s[cards[0] + WHERE]] if cards else cards
    alone = len(source) != len(cards) or set(source) != set(cards)
    for card in cards:
        move(s, card, zone, me, under, line, alone)


def swap(s: State, one: int, other: int, me: int, line: int) -> None:
    if not one or not other:
        raise fault(s, line, "there is no card to swap")
    zones = s[GAME].zones
    here, there = zones[s[one + WHERE]], zones[s[other + WHERE]]
    _leave(s, one, here, there, me, line, True)
    _leave(s, other, there, here, me, line, True)
    for zone in (here,) if here is there else (here, there):
        put(s, zone, [other if c == one else one if c == other else c for c in s[zone.at]])
    s[one + SIDE], s[other + SIDE] = s[other + SIDE], s[one + SIDE]
    arrive(s, one, there)
    arrive(s, other, here)
