"""The data from which tts/generic/set_up.lua lays the table again."""

import collections
from typing import Any

from pnp.errors import Problem, raise_errors
from pnp.source.model import Project
from pnp.table import sizes
from pnp.table.markings import Ground
from pnp.table.objects import bag_state, plain
from pnp.table.plan import Bag, Draw, Pile, TablePlan, every_copy


def keys_of(place: Pile | Bag) -> tuple[str, ...]:
    if isinstance(place, Bag):
        return place.keys
    return tuple(f"{place.deck}/{card_id}" for card_id in place.cards or ())


def set_up_data(project: Project, plan: TablePlan) -> dict[str, Any]:
    """Boards, plain dice and the rulebook stay wherever they are."""
    decks = {deck.id: deck for deck in project.decks if deck.kind != "board"}
    places: list[Pile | Bag] = [
        *(pile for pile in (*plan.piles, *plan.empty_piles) if pile.deck in decks),
        *plan.bags,
    ]
    ground, hands = Ground(project.decks, plan), _hands(project, places)
    pools: dict[tuple[str, ...], int] = {}
    entries = []
    for place in places:
        height = ground.at(place.spot)
        if isinstance(place, Bag):
            name, notes = place.name, plan.notes_of(place)
        else:
            name, notes = place.name or decks[place.deck].name, f"deck:{place.deck}"
        is_endless = isinstance(place, Bag) and place.is_endless
        is_cards = isinstance(place, Pile) and decks[place.deck].kind == "cards"
        is_mixed = place.shuffled and len(set(keys_of(place))) > 1
        bag = bag_state(place.spot, height, place.scale, is_endless, is_mixed)
        entries.append(
            {
                **{"x": place.spot.x, "y": round(height, 3), "z": place.spot.z},
                **{"turn": place.spot.turn, "down": not place.face_up, "shuffled": place.shuffled},
                **{"name": plain(name), "notes": notes, "hand": hands.get(id(place))},
                "colour": plan.seats[place.seat - 1].colour if place.seat else None,
                "bag": None if is_cards else bag,
                "is_bag": isinstance(place, Bag),
                "keys": [] if place.draws else keys_of(place),
                "draws": [_draw(draw, pools) for draw in _merged(place.draws)],
            }
        )
    endless = {key for bag in plan.bags if bag.is_endless for key in bag.keys}
    copies = collections.Counter(f"{d.id}/{each}" for d in decks.values() for each in every_copy(d))
    return {
        "places": entries,
        "pools": list(pools),
        "pieces": [
            {"key": key, "copies": count, "is_endless": key in endless or None}
            for key, count in copies.items()
        ],
        "decks": {
            deck.id: {
                "turn": sizes.rotation(deck, 0),
                "lift": round(sizes.lift(deck), 3),
                "is_solid": deck.kind in sizes.SOLID,
            }
            for deck in decks.values()
        },
        "counters": {plan.notes_of(counter): counter.value for counter in plan.counters},
    }


def _merged(draws: tuple[Draw, ...]) -> list[Draw]:
    times = collections.Counter(draws)
    return [draw._replace(count=draw.count and draw.count * n) for draw, n in times.items()]


def _draw(draw: Draw, pools: dict[tuple[str, ...], int]) -> dict[str, Any]:
    pool = pools.setdefault(draw.pool, len(pools) + 1)
    return {"pool": pool, "count": draw.count, "is_late": draw.is_late}


def _hands(project: Project, places: list[Pile | Bag]) -> dict[int, int]:
    """By the id() of a place, how many cards it deals: a deck is dealt from its largest pile."""
    hands, problems = {}, []
    for deck_id, hand in project.table.deal.items():
        sizes_of = {
            id(place): len(keys)
            for place in places
            if not place.seat and (keys := keys_of(place))
            if all(key.startswith(f"{deck_id}/") for key in keys)
        }
        source = max(sizes_of, key=sizes_of.__getitem__, default=0)
        hands[source] = hand
        if hand * project.players[0] > sizes_of.get(source, 0):
            message = (
                f"`table.deal`: {hand} each for {project.players[0]} players is more than the "
                f"{sizes_of.get(source, 0)} in the largest pile of `{deck_id}`; "
                "deal fewer, or put fewer in other areas"
            )
            problems.append(Problem(message, project.document.place("table", "deal", deck_id)))
    raise_errors(problems)
    return hands
