"""Seeded random games of the Python model, which the save's Lua is then held against."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import Any

from pnp.rules.interface import BadRecord, Rules
from pnp.rules.language.model import WrittenRules

FEWEST_GAMES = 50
MOST_GAMES = 2000  # by the model alone, in search of features
VISITS = 2  # the compared games in which each feature should occur
MOST_MOVES = 5000


@dataclass(frozen=True, slots=True)
class RandomGame:
    """A random game of the model: each position, and the move made in all but the last."""

    record: dict[str, Any]
    states: list[Any]
    moves: list[str]
    features: set[str]


def seeded_games(rules: Rules[Any], unreached: set[str]) -> Iterator[RandomGame]:
    """The games worth comparing: a few of any kind, then those that reach a rare feature. What
    none reached is left in `unreached`."""
    chance = Random(0)
    wanted = Counter(dict.fromkeys(rules.features(), VISITS))
    for number in range(MOST_GAMES):
        if number >= FEWEST_GAMES and not wanted:
            return
        game = random_game(rules, varied_record(rules, number, chance), chance)
        if number < FEWEST_GAMES or not game.features.isdisjoint(wanted):
            wanted -= Counter(game.features)
            yield game
    unreached.update(name for name, visits in wanted.items() if visits == VISITS)


def varied_record(rules: Rules[Any], number: int, chance: Random) -> dict[str, Any]:
    """Games take the player counts in turn, and every other round has house rules and settings."""
    if not isinstance(rules, WrittenRules):
        record = rules.new_record(chance)
        return record | _some_house_rules(rules, chance) if number % 2 else record
    fewest, most = rules.outline["players"]
    turn, more = divmod(number, most - fewest + 1)
    wishes: dict[str, Any] = {"players": fewest + more}
    if turn % 2:
        free = (each for each in rules.outline["settings"] if not each["fixed"])
        settings = {each["name"]: chance.choice(each["values"]) for each in free}
        with suppress(BadRecord):  # the rules may refuse a setting at this count
            varied = {"settings": settings, **_some_house_rules(rules, chance)}
            return rules.new_record(chance, wishes | varied)
    return rules.new_record(chance, wishes)


def _some_house_rules(rules: Rules[Any], chance: Random) -> dict[str, list[str]]:
    chosen = [name for name in rules.house_rules if chance.random() < 0.6]
    return {"options": chosen} if rules.house_rules else {}


def with_record(message: str, record: dict[str, Any]) -> str:
    advice = "To see it, save this record in a file and give that to `pnp replay --explain`"
    return f"{message}. {advice}: {json.dumps(record, separators=(',', ':'))}"


def random_game(
    rules: Rules[Any], record: dict[str, Any], chance: Random, most: int = MOST_MOVES
) -> RandomGame:
    state = rules.start(record)
    game = RandomGame(record, [state], [], set())
    while (legal := rules.legal(state)) and len(game.moves) < most:
        move = chance.choice(legal)
        if len(game.states) > 1 and rules.player(game.states[-2]) == rules.player(state):
            move = _lingering(rules, state, chance.sample(legal, min(len(legal), 6)), chance)
        game.features.update(rules.reached(state, move))
        state = rules.apply(state, move)
        game.states.append(state)
        game.moves.append(move)
    return game


def _lingering(rules: Rules[Any], state: Any, moves: list[str], chance: Random) -> str:
    """Mostly a move after which the same player moves again: long chains hold the rarest cases."""
    player = rules.player(state)
    longer = (move for move in moves if rules.player(rules.apply(state, move)) == player)
    return next(longer, moves[0]) if chance.random() < 0.8 else moves[0]


def whereabouts(game: RandomGame, made: int) -> str:
    """Enough of the record to find the rule at fault."""
    short = {key: value for key, value in game.record.items() if len(as_json(value)) < 80}
    set_up = as_json({key: value for key, value in short.items() if key not in ("game", "moves")})
    last = f" (the last was `{game.moves[made - 1]}`)" if made else ""
    return f"after {made} moves{last} of a game with {set_up}"


def as_json(value: Any) -> str:
    return json.dumps(value, default=str, skipkeys=True)
