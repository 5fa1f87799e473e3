"""What a player remembers of a state, and states that fit it.

In a memory a known card is the number of its first copy, and an unknown one is minus its pool.
A value that holds a card holds its place instead."""

from collections.abc import Mapping
from typing import Any

from pnp.rules.language import kinds
from pnp.rules.language.engine import state as at
from pnp.rules.language.engine.cards import put
from pnp.rules.language.engine.chance import MODULUS
from pnp.rules.language.engine.records import Random, setup_of
from pnp.rules.language.engine.state import Game, State, Zone, resume
from pnp.rules.language.engine.turns import advance, begin_together
from pnp.rules.language.engine.words import knows

_SPOT = 10_000  # a card's place is its zone times this, plus its position


def open_zones(s: State) -> list[Zone]:
    """Those that can hold a card in this game."""
    count = len(s[at.EVERYONE])
    return [z for z in s[at.GAME].zones.values() if z.key and not z.slots and z.owner <= count]


class Sight:
    """The cards of a state, as one viewer has them."""

    def __init__(self, s: State, viewer: int) -> None:
        self._state, self._viewer = s, viewer
        first_copy = s[at.SETUP].first_copy
        unknown = [card for card in first_copy if not knows(s, viewer, card)]
        pools = sorted({s[card + at.POOL] for card in unknown})
        numbers = {pool: number for number, pool in enumerate(pools, 1)}
        self.unseen: list[list[int]] = [[] for _ in pools]
        self.codes = dict(first_copy)
        for card in unknown:
            self.codes[card] = -numbers[s[card + at.POOL]]
            self.unseen[-self.codes[card] - 1].append(first_copy[card])
        self._orders: dict[int, list[int]] = {}
        self._spots: dict[int, int] = {0: 0}

    def order(self, zone: Zone) -> list[int]:
        """A zone's cards. The true order of another's hand is not to be seen."""
        if zone.at not in self._orders:
            s, cards = self._state, self._state[zone.at]
            if zone.loose and not zone.sight >> self._viewer & 1:
                codes = self.codes
                cards = sorted(cards, key=lambda c: (codes[c] < 0, abs(codes[c]), s[c + at.SHOWN]))
            self._orders[zone.at] = cards
        return self._orders[zone.at]

    def spot(self, card: int) -> int:
        """An unknown card takes the topmost free place of its pool, so its own stays hidden."""
        if card not in self._spots:
            zone = self._state[at.GAME].zones[self._state[card + at.WHERE]]
            order, code = self.order(zone), self.codes[card]
            spot = zone.at * _SPOT + order.index(card) + 1
            if code < 0:
                spots = [
                    zone.at * _SPOT + n for n, c in enumerate(order, 1) if self.codes[c] == code
                ]
                spot = max(set(spots) - set(self._spots.values()))
            self._spots[card] = spot
        return self._spots[card]

    def kept(self, value: Any, kind: str) -> Any:
        if kind == kinds.CARD:
            return self.spot(value)
        item = kinds.item_of(kind)
        return [self.kept(each, item) for each in value] if item else value


def owners(s: State, variable: Mapping[str, Any]) -> list[int]:
    return s[at.EVERYONE] if variable["each"] == "player" else [] if variable["each"] else [0]


def sees(variable: Mapping[str, Any], owner: int, viewer: int) -> bool:
    return bool(variable["sights"][max(owner, 1) - 1] >> viewer & 1)


def remember(s: State, viewer: int) -> dict[str, Any]:
    sight, data = Sight(s, viewer), s[at.GAME].data
    zones = open_zones(s)
    values = [
        sight.kept(s[v["at"] + owner] if sees(v, owner, viewer) else v["start"], v["kind"])
        for v in data["variables"]
        for owner in owners(s, v)
    ]
    frames, frame = [], s[at.FRAME]
    while frame:
        described = data["frames"][frame[0] - 1]
        held = list(frame[2:])
        for value, guard, blank in described["guarded"]:
            needs = held[guard - 1]
            if all(knows(s, viewer, n) if n >= 0 else viewer == -n for n in needs):
                held[guard - 1] = []
            else:
                held[value - 1], held[guard - 1] = blank, [0]
        frames.append([frame[0], *map(sight.kept, held, described["kinds"])])
        frame = frame[1]
    marks = []
    of_cards = [(at.SHOWN, kinds.FLAG, False), (at.SIDE, kinds.PLAYER, 0)]
    of_cards += [(v["at"], v["kind"], v["start"]) for v in data["variables"] if v["each"] == "card"]
    for zone in zones:
        for card in sight.order(zone):
            for number, (offset, kind, start) in enumerate(of_cards):
                if s[card + offset] != start:
                    marks.append([sight.spot(card), number, sight.kept(s[card + offset], kind)])
    return {
        "zones": [[sight.codes[card] for card in sight.order(zone)] for zone in zones],
        "unseen": sight.unseen,
        "values": values,
        "frames": frames,
        "marks": marks,
        "players": s[at.PLAYERS],
        "actors": s[at.ACTORS] or [],
        "ending": list(s[at.ENDING] or ()),
        "brought": s[at.SETUP].brought,
    }


def _deal(s: State, memory: Mapping[str, Any], viewer: int, random: Random) -> None:
    game = s[at.GAME]
    size, taken = len(game.data["card_blank"]), dict.fromkeys(s[at.SETUP].cards, 0)
    unseen = [list(pool) for pool in memory["unseen"]]
    s[at.POOLS] = len(unseen)
    dealt = list(zip(open_zones(s), memory["zones"], strict=True))
    for zone, codes in [
        *(d for d in dealt if d[0].showing),
        *(d for d in dealt if not d[0].showing),
    ]:
        cards = []
        for code in codes:
            first = code
            if code < 0:
                pool = unseen[-code - 1]
                is_shown = game.functions.get(zone.showing)
                fitting = is_shown and [n for n, c in enumerate(pool) if not is_shown(s, c)]
                first = pool.pop(
                    fitting[random(len(fitting)) - 1] if fitting else random(len(pool)) - 1
                )
            else:
                s[at.POOLS] += 1
            card = first + taken[first] * size
            taken[first] += 1
            s[card + at.WHERE] = zone.at
            s[card + at.KNOWN] = zone.sight | (1 << viewer if code > 0 else 0)
            s[card + at.POOL] = s[at.POOLS] if code > 0 else -code
            cards.append(card)
        put(s, zone, cards)


def imagine(game: Game, view: Mapping[str, Any], random: Random) -> State:
    memory, viewer, data = view["memory"], view["player"], game.data
    s = setup_of(game, view["players"], memory["brought"], view["names"]).blank[:]
    _deal(s, memory, viewer, random)

    def restored(value: Any, kind: str) -> Any:
        if kind == kinds.CARD:
            return value and s[value // _SPOT][value % _SPOT - 1]
        item = kinds.item_of(kind)
        return [restored(each, item) for each in value] if item else value

    values = iter(memory["values"])
    for variable in data["variables"]:
        for owner in owners(s, variable):
            s[variable["at"] + owner] = restored(next(values), variable["kind"])
    of_cards = ["", "", *(v["kind"] for v in data["variables"] if v["each"] == "card")]
    for spot, number, value in memory["marks"]:
        card = restored(spot, kinds.CARD)
        s[card + at.SHOWN + number] = restored(value, of_cards[number])
        s[card + at.KNOWN] |= 0 if number else at.ALL
    frame: Any = False
    for label, *held in reversed(memory["frames"]):
        frame = (label, frame, *map(restored, held, data["frames"][label - 1]["kinds"]))
    s[at.PLAYERS], s[at.RANDOM] = memory["players"], random(MODULUS - 1)
    s[at.ENDING] = tuple(memory["ending"]) or False
    if "moves" not in memory:
        return resume(s, frame)
    resume(s, begin_together(s, memory["actors"], frame, 0))
    before, own = s[at.TOGETHER][0], list(memory["moves"])
    while s[at.TOGETHER] and s[at.TOGETHER][0] is before:
        move = own.pop(0) if own and s[at.MOVER] == viewer else None
        if move is None and s[at.MOVER] >= view["mover"] > 0:
            break
        if move not in s[at.OFFERS] and not (move and s[at.BY_HAND]):
            move = list(s[at.OFFERS])[random(len(s[at.OFFERS])) - 1]
        advance(s, str(move))
    return s
