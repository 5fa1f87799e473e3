"""A record's set-up, and a position as the JSON data that players see."""

from collections import Counter
from collections.abc import Collection
from random import Random
from typing import Any

from pnp.gamekit import BadRecord, Record, house_rules_of, suggestion
from pnp.games.kingdom_realms.moves import legal_moves
from pnp.games.kingdom_realms.pieces import HOUSE_RULES, LANES, Edition
from pnp.games.kingdom_realms.play import opening
from pnp.games.kingdom_realms.state import Entry, Gate, Setup, State

GAME = "kingdom-realms"


class Dealer:
    """Sets up games of one edition, which share their gates."""

    def __init__(self, edition: Edition) -> None:
        self._edition = edition
        self._gates: dict[tuple[str, frozenset[str]], Gate] = {}

    def new_record(self, chance: Random) -> dict[str, Any]:
        deck = list(self._edition.cards)
        chance.shuffle(deck)
        record: dict[str, Any] = {
            "game": GAME,
            "realms": chance.sample(list(self._edition.realms), LANES),
            "deck": deck,
            "start": chance.randint(1, 2),
            "moves": [],
        }
        if self._edition.house_rules:
            record["options"] = _in_order(self._edition.house_rules)
        return record

    def start(self, record: Record) -> State:
        realms = _ids(record, "realms", self._edition.realms, LANES)
        deck = _ids(record, "deck", self._edition.cards, len(self._edition.cards))
        starter = record.get("start")
        if starter not in (1, 2) or isinstance(starter, bool):
            raise BadRecord(
                "`start` must be the number of the start player, 1 or 2, without quotes"
            )
        return opening(self._setup(realms, deck, house_rules_of(record, HOUSE_RULES)), int(starter))

    def imagine(self, view: Any, chance: Random) -> State:
        lanes = tuple(tuple(Entry(**entry) for entry in lane) for lane in view["lanes"])
        hands = tuple(map(tuple, view["hands"]))
        seen = [entry.card for lane in lanes for entry in lane]
        seen += [*hands[0], *hands[1], *view["supply"]]
        unseen = sorted(self._edition.cards.keys() - seen)
        chance.shuffle(unseen)
        house_rules = frozenset(name for name, is_on in view["options"].items() if is_on)
        state = State(
            self._setup(view["realms"], seen + unseen, house_rules),
            starter=view["starter"],
            round=view["round"],
            turn=view["turn"],
            player=view["player"],
            supply=tuple(view["supply"]),
            lanes=lanes,
            hands=hands,
            barred=tuple(view["barred"]),
            step=view["step"],
            card=view["card"],
            lane=view["lane"],
            moved=tuple(view["moved"]),
        )
        state.legal = legal_moves(state)
        return state

    def _setup(self, realms: list[str], deck: list[str], house_rules: frozenset[str]) -> Setup:
        for name in realms:
            if (name, house_rules) not in self._gates:
                realm = self._edition.realms[name].under(house_rules)
                self._gates[name, house_rules] = Gate(realm, self._edition.cards)
        gates = tuple(self._gates[name, house_rules] for name in realms)
        return Setup(
            self._edition, house_rules, tuple(gate.realm for gate in gates), gates, tuple(deck)
        )


def view_of(state: State) -> dict[str, Any]:
    """All but the order of the undealt cards: every other card was seen by both players."""
    return {
        "realms": [realm.id for realm in state.setup.realms],
        "options": {name: name in state.setup.house_rules for name in HOUSE_RULES},
        "starter": state.starter,
        "round": state.round,
        "turn": state.turn,
        "player": state.player,
        "supply": list(state.supply),
        "lanes": [
            [{"card": card, "side": side, "up": up} for card, side, up in lane]
            for lane in state.lanes
        ],
        "hands": [list(hand) for hand in state.hands],
        "barred": list(state.barred),
        "step": state.step,
        "card": state.card,
        "lane": state.lane,
        "moved": list(state.moved),
    }


def _in_order(house_rules: frozenset[str]) -> list[str]:
    return [name for name in HOUSE_RULES if name in house_rules]


def _ids(record: Record, key: str, known: Collection[str], count: int) -> list[str]:
    """The record's list of `count` different ids."""
    ids = record.get(key)
    if not isinstance(ids, list | tuple) or not all(isinstance(each, str) for each in ids):
        raise BadRecord(f"`{key}` must be a list of {count} ids, such as `{next(iter(known))}`")
    for each in ids:
        if each not in known:
            raise BadRecord(
                f"`{key}` holds `{each}`, which this game does not have (for an edited copy of "
                f"the game, pass --project){suggestion(each, known)}"
            )
    if len(set(ids)) < len(ids):
        raise BadRecord(f"`{key}` holds `{Counter(ids).most_common(1)[0][0]}` more than once")
    if len(ids) != count:
        absent = [each for each in known if each not in ids]
        fix = f"; `{absent[0]}` is missing" if count == len(known) else ""
        raise BadRecord(f"`{key}` must hold {count} ids, not {len(ids)}{fix}")
    return list(ids)
