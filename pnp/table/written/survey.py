"""How a game uses its zones, found by playing a few games at random."""

from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import chain, compress
from operator import ne
from random import Random
from typing import Any
from weakref import WeakKeyDictionary

from pnp.errors import PnpError
from pnp.rules.interface import BadRecord, IllegalMove
from pnp.rules.language.engine.state import State
from pnp.rules.language.engine.views import offers
from pnp.rules.language.model import WrittenRules

GAMES = 2  # with the fewest players, and again with the most
MOST_MOVES = 200


@dataclass(slots=True)
class Use:
    """Of one zone, whoever owns it. For a zone with slots, the counts are those of one slot."""

    most: int = 0
    most_kinds: int = 0
    choices: int = 0  # among its cards
    is_recycled: bool = False  # its cards go on to a pile that nobody sees
    decks: Counter[str] = field(default_factory=Counter)


@dataclass(slots=True)
class Survey:
    uses: defaultdict[str, Use] = field(default_factory=lambda: defaultdict(Use))
    # By verb, the zones in which the chosen card ended up, each with whether it is the chooser's.
    leads: defaultdict[str, Counter[tuple[str, bool]]] = field(
        default_factory=lambda: defaultdict(Counter)
    )
    choices: int = 0


def zone_keys(outline: Any, players: int) -> dict[str, tuple[Any, int, int]]:
    """By its key in a view: the zone, its owner and the slot's number, each 0 for none."""
    return {
        zone["name"] + f"-{player}" * bool(player) + f":{slot}" * bool(slot): (zone, player, slot)
        for zone in outline["zones"]
        for player in (range(1, players + 1) if zone["each_player"] else [0])
        for slot in range(1, zone["slots"] + 1) or [0]
    }


_SURVEYS: WeakKeyDictionary[WrittenRules, Survey] = WeakKeyDictionary()


def survey_of(rules: WrittenRules) -> Survey:
    if rules not in _SURVEYS:
        survey, chance = Survey(), Random(0)
        with suppress(PnpError):  # a fault in the rules, which `pnp check` reports
            for players in sorted(set(rules.outline["players"])) * GAMES:
                with suppress(BadRecord, IllegalMove):
                    _watch_game(rules, players, chance, survey)
        _SURVEYS[rules] = survey
    return _SURVEYS[rules]


def _watch_game(rules: WrittenRules, players: int, chance: Random, survey: Survey) -> None:
    state = rules.start(rules.new_record(chance, {"players": players}))
    key_of = cache(partial(rules.cell, state, column="card"))
    held: defaultdict[str, list[list[int]]] = defaultdict(list)
    try:
        _play(rules, state, chance, survey, held)
    finally:
        for name, lists in held.items():
            _count(survey.uses[name], lists, key_of)


def _count(use: Use, lists: list[list[int]], key_of: Callable[[int], str]) -> None:
    seen = Counter(chain.from_iterable(lists))
    kinds = len(set(map(key_of, seen)))
    use.most = max([use.most, *map(len, lists)])
    for cards in lists:
        if use.most_kinds < kinds and use.most_kinds < len(cards):
            use.most_kinds = max(use.most_kinds, len(set(map(key_of, cards))))
    for card, times in seen.items():
        use.decks[key_of(card).partition("/")[0]] += times


def _play(
    rules: WrittenRules,
    state: State,
    chance: Random,
    survey: Survey,
    held: defaultdict[str, list[list[int]]],
) -> None:
    """`held` gets, by a zone's name, its cards after each change."""
    keys = zone_keys(rules.outline, rules.count(state))
    places = [(key, rules.zone(key), zone) for key, (zone, _, _) in keys.items()]
    indices = [at for _, at, _ in places]
    now: list[list[int] | None] = [None] * len(places)
    where: dict[int, str] = {}
    played: tuple[str, int, int, str] | None = None
    for _ in range(MOST_MOVES):
        before, now = now, [state[at] for at in indices]
        for key, at, zone in compress(places, map(ne, before, now)):
            held[zone["name"]].append(cards := state[at])
            if zone["sight"] == "nobody":
                for source in set(map(where.get, cards)) - {key}:
                    if source:
                        survey.uses[keys[source][0]["name"]].is_recycled = True
            for card in cards:
                where[card] = key
        if played and (key := where.get(played[1], played[3])) != played[3]:
            zone, owner, slot = keys[key]
            if owner in (0, played[2]) and not slot:
                survey.leads[played[0]][zone["name"], bool(owner)] += 1
        if not (options := offers(state)):
            return
        offered = {part[1] for _, _, parts in options for part in parts if part}
        survey.choices += 1
        for name in {keys[key][0]["name"] for key in offered if key in keys}:
            survey.uses[name].choices += 1
        move, verb, parts = chance.choice(options)
        played = None
        if parts and (first := parts[0]) and first[1] in keys:
            played = verb, first[0], rules.player(state) or 0, first[1]
        state = rules.apply(state, move)
