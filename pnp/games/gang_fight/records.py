"""The set-up of a game record: reading one, and dealing a new one."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Any

from pnp.gamekit import BadRecord, Record, house_rules_of, suggestion
from pnp.games.gang_fight.fighters import EFFECTS, Edge, Fighter, Power, Twist
from pnp.games.gang_fight.state import (
    COLUMNS,
    DICE_A_ROUND,
    HOUSE_RULES,
    SLOTS,
    SMALLEST_GANG,
    WAR_CHEST_TOKENS,
    Pair,
    Roster,
    Setup,
    State,
)

GAME = "gang-fight"
LARGEST_NUMBER = 1_000_000  # far below where Lua's numbers stop being exact
LARGEST_GANG = 200

_SIDES = 6
_FACE_OF_BYTE = bytes(byte % _SIDES + 1 for byte in range(256))
_UNFAIR_BYTES = bytes(range(256 - 256 % _SIDES, 256))
_FIGHTER_KEYS = ("id", "attack", "defence", "hero", "traits", "edges", "power", "name", "card")


def roll(count: int, chance: Random) -> bytes:
    dice = b""
    while len(dice) < count:
        dice += chance.randbytes(count + count // 16 + 4).translate(_FACE_OF_BYTE, _UNFAIR_BYTES)
    return dice[:count]


def most_rounds(gangs: Pair[Iterable[Fighter]]) -> int:
    """No game between these gangs is longer. In a round without a fall, one of a player's three
    fighters survives on a third of their tokens, and fatigue soon outgrows what those can buy."""
    first, second = map(list, gangs)
    toughest = max(map(_best_defence, first + second))
    feeblest = min(
        each.attack + sum(min(0, edge.attack) for edge in each.edges) for each in first + second
    )
    quiet_rounds = max(0, toughest + (_SIDES + WAR_CHEST_TOKENS) // COLUMNS - feeblest)
    bloody_rounds = (len(first) + 1) // 2 + (len(second) + 1) // 2 - 1
    return bloody_rounds * (quiet_rounds + 1)


def _best_defence(fighter: Fighter) -> int:
    defence = fighter.defence + sum(max(0, edge.defence) for edge in fighter.edges)
    if (power := fighter.power) and power.effect in ("defence", "weaken"):
        defence += max(0, power.amount, power.twist.amount if power.twist else 0)
    return defence


def deal(
    gangs: Pair[Sequence[Fighter]], house_rules: frozenset[str], chance: Random
) -> dict[str, Any]:
    """A record with both gangs shuffled, and dice enough for the longest possible game."""
    record = {
        "game": GAME,
        "gangs": [[each.as_json() for each in chance.sample(gang, len(gang))] for gang in gangs],
        "tiebreak": chance.randint(1, 2),
        "dice": list(roll(DICE_A_ROUND * most_rounds(gangs), chance)),
        "moves": [],
    }
    if house_rules:
        record["options"] = sorted(house_rules)
    return record


def start(record: Record) -> State:
    gangs = record.get("gangs")
    if not isinstance(gangs, list | tuple) or len(gangs) != 2:
        raise BadRecord("`gangs` must hold two lists of fighters, one for each player")
    first, second = read_gang(gangs[0], 1), read_gang(gangs[1], 2)
    tiebreak = record.get("tiebreak")
    if type(tiebreak) is not int or tiebreak not in (1, 2):
        raise BadRecord("`tiebreak` must be 1 or 2: who wins a tie for speed in round one")
    dice = record.get("dice")
    if not isinstance(dice, list | tuple) or not all(
        type(die) is int and 1 <= die <= _SIDES for die in dice
    ):
        raise BadRecord("`dice` must be a list of numbers from 1 to 6, four for each round")
    house_rules = house_rules_of(record, HOUSE_RULES)
    setup = Setup((Roster(first), Roster(second)), bytes(dice), house_rules)
    hands, piles = (_hand(first), _hand(second)), (first[SLOTS:], second[SLOTS:])
    return State(setup, hands, piles, wins_tie=tiebreak - 1)


def _hand(gang: Sequence[Fighter]) -> tuple[Fighter, ...]:
    return tuple(sorted(gang[:SLOTS], key=lambda fighter: fighter.id))


def read_gang(written: Any, player: int) -> tuple[Fighter, ...]:
    where = f"`gangs`, player {player}"
    if not isinstance(written, list | tuple) or not SMALLEST_GANG <= len(written) <= LARGEST_GANG:
        raise BadRecord(f"{where}: a gang is a list of {SMALLEST_GANG} to {LARGEST_GANG} fighters")
    gang = []
    for number, each in enumerate(written, 1):
        try:
            gang.append(_fighter(each))
        except BadRecord as error:
            raise BadRecord(f"{where}, fighter {number}: {error}") from None
    fighter_id, count = Counter(fighter.id for fighter in gang).most_common(1)[0]
    if count > 1:
        raise BadRecord(f"{where}: {count} fighters have the id `{fighter_id}`; give each its own")
    if not any(fighter.hero for fighter in gang):
        raise BadRecord(f'{where}: a gang needs a hero; give a fighter "hero": true')
    return tuple(gang)


def _fighter(written: Any) -> Fighter:
    if not isinstance(written, Mapping):
        raise BadRecord("write a fighter out in full, with its `id`, `attack` and `defence`")
    for key in written:  # other tools may add notes of their own, but a slip must not pass
        if key not in _FIGHTER_KEYS and (hint := suggestion(key, _FIGHTER_KEYS[1:-2])):
            raise BadRecord(f"a fighter has no `{key}`{hint}")
    if not isinstance(written.get("hero"), bool | None):
        raise BadRecord("`hero` must be true or false, without quotes")
    traits = _list(written, "traits")
    if not all(isinstance(trait, str) for trait in traits):
        raise BadRecord("`traits` must be a list of words")
    power = written.get("power")
    return Fighter(
        _text(written, "id"),
        _number(written, "attack"),
        _number(written, "defence"),
        bool(written.get("hero")),
        tuple(traits),
        tuple(map(_edge, _list(written, "edges"))),
        None if power is None else _power(power),
        _text(written, "name") if written.get("name") else "",
        _text(written, "card") if written.get("card") else "",
    )


def _edge(written: Any) -> Edge:
    _check_keys(written, "an edge", ("when", "attack", "defence"))
    return Edge(
        _text(written, "when"),
        _number(written, "attack") if written.get("attack") is not None else 0,
        _number(written, "defence") if written.get("defence") is not None else 0,
    )


def _power(written: Any) -> Power:
    _check_keys(written, "a power", ("cost", "effect", "amount", "twist"))
    twist = written.get("twist")
    return Power(
        _number(written, "cost", least=0),
        _choice(written, "effect", EFFECTS),
        _number(written, "amount", least=0),
        None if twist is None else _twist(twist),
    )


def _twist(written: Any) -> Twist:
    _check_keys(written, "a twist", ("trait", "on", "amount"))
    return Twist(
        _text(written, "trait"),
        _choice(written, "on", ("foe", "ally")),
        _number(written, "amount", least=0),
    )


def _check_keys(written: Any, what: str, keys: Sequence[str]) -> None:
    if not isinstance(written, Mapping):
        raise BadRecord(f"{what} must be an object with the keys {', '.join(keys)}")
    for key in written:
        if key not in keys:
            raise BadRecord(
                f"{what} has no `{key}`; its keys are {', '.join(keys)}{suggestion(key, keys)}"
            )


def _list(written: Mapping[str, Any], key: str) -> Sequence[Any]:
    items = written.get(key)
    if items not in (None, {}) and not isinstance(items, list | tuple):  # Lua may write [] as {}
        raise BadRecord(f"`{key}` must be a list")
    return items or ()


def _text(written: Mapping[str, Any], key: str) -> str:
    text = written.get(key)
    if not isinstance(text, str) or not text:
        raise BadRecord(f"`{key}` must be text, in quotes")
    return text


def _choice(written: Mapping[str, Any], key: str, choices: Sequence[str]) -> str:
    choice = written.get(key)
    if not isinstance(choice, str) or choice not in choices:
        hint = suggestion(str(choice), choices)
        raise BadRecord(f"`{key}` must be one of {', '.join(choices)}{hint}")
    return choice


def _number(written: Mapping[str, Any], key: str, least: int = -LARGEST_NUMBER) -> int:
    number = written.get(key)
    if type(number) is not int or not least <= number <= LARGEST_NUMBER:
        raise BadRecord(f"`{key}` must be a whole number from {least:,} to {LARGEST_NUMBER:,}")
    return number
