"""A record's set-up: reading one, and making a new one."""

import json
from collections.abc import Callable, Mapping, Sequence
from itertools import islice
from typing import Any

from pnp.errors import suggestion
from pnp.rules.interface import BadRecord, Record
from pnp.rules.language import limits
from pnp.rules.language.engine import state as at
from pnp.rules.language.engine.cards import arrive
from pnp.rules.language.engine.cells import BadCell, read_value
from pnp.rules.language.engine.chance import MODULUS, seeded, whole
from pnp.rules.language.engine.state import Game, Setup, State, resume
from pnp.rules.options import house_rules_of

Random = Callable[[int], int]  # gives a number from 1 to its argument

LARGEST_DECK = limits.CARDS // limits.PLAYERS
_KEPT = 1000  # cards and set-ups that are remembered, so as not to read them again


def _id_of(entry: Any) -> str:
    return str(entry.get("id") if isinstance(entry, dict) else entry)


def _row_of(game: Game, entry: Any) -> list[Any]:
    """The cells of a card that a player brings: one of the pool's, or one that is spelt out."""
    data = game.data
    if isinstance(entry, str):
        pool = data["bring"]["pool"]
        if entry not in pool:
            raise BadCell(f"there is no card `{entry[:60]}`{suggestion(entry, pool)}")
        return list(pool[entry])
    if not isinstance(entry, dict) or not isinstance(entry.get("id"), str) or not entry["id"]:
        raise BadCell("write a card's id, or write it out in full with its `id`, in quotes")
    for known, row in game.read_cards.get(entry["id"], ()):
        if known == entry:
            return row
    names = [column["name"] for column in data["columns"]]
    for key in entry.keys() - {*names, "id", "name", "card"}:
        if hint := suggestion(key, names):  # other tools may add notes, but a slip must not pass
            raise BadCell(f"a card has no `{key}`{hint}")
    name, key = entry.get("name") or entry["id"], entry.get("card") or ""
    if not isinstance(name, str) or not isinstance(key, str):
        raise BadCell("`name` and `card` must be text, in quotes")
    row = [entry["id"], name, key, key.partition("/")[0], name]
    row += [read_value(entry.get(c["name"]), c, data["forms"]) for c in data["columns"]]
    if len(game.read_cards) > _KEPT:
        game.read_cards.clear()
    earlier = game.read_cards.get(entry["id"], [])[:8]
    game.read_cards[entry["id"]] = [(json.loads(json.dumps(entry)), row), *earlier]
    return row


def setup_of(game: Game, count: int, brought: list[list[Any]], names: list[str]) -> Setup:
    """The decks in `brought` are sorted, so that a card's number tells nothing of its place."""
    key = id(brought) if brought else count
    if key in game.setups:
        return game.setups[key]
    data = game.data
    blank: State = [[], *data["blank"]]
    rows, first_copy = {0: data["blank_row"]}, {}
    entries = [(each["row"], copy) for each in data["cards"] for copy in range(each["copies"])]
    for player, deck in enumerate(brought, 1):
        where, copy = f"`{data['bring']['key']}`, player {player}", 0
        for index, entry in enumerate(deck):
            name = _id_of(entry)
            copy = copy + 1 if index and name == _id_of(deck[index - 1]) else 0
            try:
                entries.append((_row_of(game, entry), copy))
            except BadCell as error:
                raise BadRecord(f"{where}, card `{name[:60]}`: {error}") from None
            if copy and not (isinstance(entry, str) and isinstance(deck[index - 1], str)):
                raise BadRecord(f"{where}: several cards have the id `{name}`; give each its own")
    for row, copy in entries:
        card = len(blank) - at.WHERE
        rows[card], first_copy[card] = row, card - copy * len(data["card_blank"])
        blank += data["card_blank"]
    cards = iter(first_copy)
    for each in data["cards"]:
        for card in islice(cards, each["copies"]):
            blank[each["zone"]] = [card, *blank[each["zone"]]]
            blank[card + at.WHERE] = each["zone"]
    setup = Setup(blank, list(first_copy), first_copy, brought, names)
    everyone = list(range(1, count + 1))
    blank[at.ROWS : at.MOVER + 1] = rows, game, setup, everyone, everyone, 0
    blank[at.OFFERS : at.POOLS + 1] = {}, [], 0, {}, 0
    blank[at.STEPS], blank[at.DEPTH], blank[at.RECORD] = 0, 0, {}
    if len(game.setups) > _KEPT // 100:
        game.setups.clear()
    game.setups[key] = setup
    return setup


def _player_count(game: Game, record: Record) -> int:
    least, most = game.data["players"]
    count = whole(record.get("players", least))
    if least < most and (type(count) is not int or not least <= count <= most):
        raise BadRecord(f"`players` must be a number from {least} to {most}, without quotes")
    return int(count if least < most else least)


def _decks(game: Game, record: Record, count: int) -> Sequence[Sequence[Any]]:
    if not game.data["bring"]:
        return []
    key = game.data["bring"]["key"]
    decks = record.get(key)
    if not isinstance(decks, list | tuple) or len(decks) != count:
        raise BadRecord(f"`{key}` must hold {count} lists of cards, one for each player")
    for player, deck in enumerate(decks, 1):
        if not isinstance(deck, list | tuple) or len(deck) > LARGEST_DECK:
            raise BadRecord(f"`{key}`, player {player}: write a list of up to {LARGEST_DECK} cards")
    return decks


def _is_among(value: Any, values: list[Any]) -> bool:
    return type(value) is type(values[0]) and value in values


def listed_values(values: list[Any]) -> str:
    if len(values) > 2 and type(values[0]) is int and values == [*range(values[0], values[-1] + 1)]:
        return f"from {values[0]} to {values[-1]}"
    return "out of " + ", ".join(map(str, dict.fromkeys(values)))


def _read_choices(s: State, record: Record) -> None:
    variables = s[at.GAME].data["variables"]
    known = [each["key"] for each in variables if each["role"] == "house rule"]
    options = house_rules_of(record, known) if known else ()
    for variable in variables:
        role, key, values = variable["role"], variable["key"], variable["values"]
        if role == "house rule":
            s[variable["at"]] = key in options
        elif role == "setting":
            s[variable["at"]] = value = whole(record.get(key, variable["value"]))
            if not _is_among(value, values):
                raise BadRecord(f"`{key}` must be one value {listed_values(values)}")
        elif role == "die" and (rolls := record.get(key)) not in (None, {}):
            is_list = isinstance(rolls, list | tuple) and {*map(type, rolls)} <= {type(values[0])}
            if not is_list or not set(rolls) <= set(values):
                raise BadRecord(f"`{key}` must be a list of values {listed_values(values)}")
    seed = whole(record.get("seed"))
    if seed is not None:
        if type(seed) is not int or not 0 <= seed < 2**53:
            raise BadRecord("`seed` must be a whole number from 0 up, of at most 15 digits")
        s[at.RANDOM] = seeded(seed)


def laid_out(game: Game, record: Record) -> State:
    """The state before the first step of the rules."""
    count = _player_count(game, record)
    decks = _decks(game, record, count)
    orders = [sorted(range(len(deck)), key=[*map(_id_of, deck)].__getitem__) for deck in decks]
    brought = [[deck[index] for index in order] for deck, order in zip(decks, orders, strict=True)]
    names = record.get("names")
    names = [str(name) for name in names] if decks and isinstance(names, list) else []
    s = setup_of(game, count, brought, names).blank[:]
    s[at.RECORD] = record
    _read_choices(s, record)
    every_card = s[at.SETUP].cards
    cards = iter(every_card[len(every_card) - sum(map(len, orders)) :])
    for player, order in enumerate(orders, 1):
        zone, pile = game.zones[game.data["bring"]["zone"] + player], [0] * len(order)
        for index, card in zip(order, cards, strict=False):
            pile[-1 - index] = card
            s[card + at.WHERE : card + at.POOL + 1] = zone.at, zone.sight, player
        s[zone.at], s[at.POOLS] = pile, player
    for zone in game.showing:
        for card in s[zone.at]:
            arrive(s, card, zone)
    return s


def start(game: Game, record: Record, written: Any = False) -> State:
    s = laid_out(game, record)
    s[at.WRITTEN] = written
    resume(s, (game.data["start"], False))
    s[at.WRITTEN] = False
    return s


def chosen_record(game: Game, wishes: Mapping[str, Any]) -> dict[str, Any]:
    """The keys of a new record that are not left to chance."""
    outline = game.data["outline"]
    record: dict[str, Any] = {"game": outline["game"]}
    least, most = outline["players"]
    if least < most:
        record["players"] = wishes.get("players") or least
    for setting in outline["settings"]:
        if not setting["fixed"]:
            wished = wishes.get("settings") or {}
            record[setting["name"]] = wished.get(setting["name"], setting["value"])
    options = wishes.get("options")
    if options is None:
        options = [rule["name"] for rule in outline["house_rules"] if rule["on"]]
    return record | ({"options": list(options)} if options else {})


def new_record(game: Game, random: Random, wishes: Mapping[str, Any]) -> dict[str, Any]:
    data, record = game.data, chosen_record(game, wishes)
    if data["bring"]:
        known, wished = data["outline"]["bring"]["decks"], wishes.get("decks") or ()
        decks, names = [], []
        for seat in range(_player_count(game, record)):
            found = [deck for deck in known if seat < len(wished) and deck["id"] == wished[seat]]
            deck = found[0] if found else known[random(len(known)) - 1]
            cards: list[Any] = []
            for count, card in enumerate(json.loads(json.dumps(deck["cards"])), 1):
                cards.insert(random(count) - 1, card)
            decks.append(cards)
            names.append(deck["name"])
        record |= {data["bring"]["key"]: decks, "names": names}
    for die in data["variables"]:
        if die["listing"]:
            faces, sides = die["values"], len(die["values"])
            record[die["key"]] = [faces[random(sides) - 1] for _ in range(die["listing"])]
    seed = random(MODULUS - 1)
    written: dict[str, Any] = {}
    start(game, {**record, "seed": seed}, written)
    needs_seed = written.pop("seed", data["later_chance"])
    return {**record, **written, **({"seed": seed} if needs_seed else {}), "moves": []}
