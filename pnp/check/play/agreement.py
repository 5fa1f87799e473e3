"""The Lua rules in the built save against the Python model, move by move."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from pnp import outputs
from pnp.check.built import Built
from pnp.errors import Place, PnpError, Problem
from pnp.lua.sandbox import LuaFailure
from pnp.rules.interface import BadRecord, IllegalMove, Rules
from pnp.rules.loading import blamed_on
from pnp.rules.lua_rules import LuaRules
from pnp.source.formats.decoding import MEGABYTE, read_text

FEWEST_GAMES = 50
MOST_GAMES = 2000  # by the model alone, in search of features
VISITS = 2  # the compared games in which each feature should occur
MOST_MOVES = 5000
_MAX_SAVE_BYTES = 200 * MEGABYTE


class Disagreement(Exception):
    """The message completes "the Lua rules ..."."""


@dataclass(frozen=True, slots=True)
class Playout:
    """A random game of the model: each position, and the move made in all but the last."""

    record: dict[str, Any]
    states: list[Any]
    moves: list[str]
    features: set[str]


def check_agreement(built: Built) -> Iterable[Problem]:
    if built.rules is None:
        return []
    save = built.folder / outputs.save(built.project.id)
    place = Place(save)
    try:
        script = json.loads(read_text(save, limit=_MAX_SAVE_BYTES))["LuaScript"]
    except (PnpError, ValueError, KeyError, TypeError, RecursionError):
        script = None
    if not isinstance(script, str):
        return [Problem("the save's Lua cannot be read; build again", place)]
    try:
        with blamed_on(built.rules):
            return list(compare_script(built.rules, script, place))
    except PnpError as error:
        return error.problems
    except BadRecord as reason:
        message = f"the Python rules refuse a set-up that they made themselves: {reason}"
        return [Problem(message, built.project.document.place("rules"))]


def compare_script(rules: Rules[Any], script: str, place: Place) -> Iterator[Problem]:
    unreached: set[str] = set()
    try:
        compare_games(rules, script, seeded_games(rules, unreached))
    except Disagreement as difference:
        yield Problem(f"the Lua rules {difference}; build again, or mend them", place)
        return
    if unreached:
        names = sorted(unreached)
        more = f" and {len(names) - 5} more" if len(names) > 5 else ""
        message = f"{MOST_GAMES} random games did not reach these cases, so they were not compared"
        yield Problem(f"{message}: {'; '.join(names[:5])}{more}", place, "note")


def seeded_games(rules: Rules[Any], unreached: set[str]) -> Iterator[Playout]:
    """The games worth comparing: a few of any kind, then those that reach a rare feature. What
    none reached is left in `unreached`."""
    chance = Random(0)
    wanted = Counter(dict.fromkeys(rules.features(), VISITS))
    for number in range(MOST_GAMES):
        if number >= FEWEST_GAMES and not wanted:
            return
        record = rules.new_record(chance)
        if number % 2 and rules.house_rules:
            record["options"] = [name for name in rules.house_rules if chance.random() < 0.6]
        game = _play(rules, record, chance)
        if number < FEWEST_GAMES or not game.features.isdisjoint(wanted):
            wanted -= Counter(game.features)
            yield game
    unreached.update(name for name, visits in wanted.items() if visits == VISITS)


def compare_games(rules: Rules[Any], script: str, games: Iterable[Playout]) -> None:
    """Raises Disagreement at the first difference."""
    chance = Random(0)
    try:
        lua = LuaRules(script, "Global")
        _compare_new_records(rules, lua, chance)
    except LuaFailure as error:
        raise Disagreement(f"do not run: {error}") from None
    for game in games:
        made = 0
        try:
            state = lua.start(game.record)
            for made, move in enumerate([*game.moves, None]):
                _compare_position(rules, lua, game, made, state, chance)
                state = move and lua.apply(state, move)
        except Disagreement as difference:
            raise Disagreement(f"{difference}, {_whereabouts(game, made)}") from None
        except (IllegalMove, BadRecord) as reason:
            raise Disagreement(f"refuse to go on ({reason}) {_whereabouts(game, made)}") from None
        except LuaFailure as error:
            raise Disagreement(f"fail ({error}) {_whereabouts(game, made)}") from None


def _play(rules: Rules[Any], record: dict[str, Any], chance: Random) -> Playout:
    state = rules.start(record)
    game = Playout(record, [state], [], set())
    while (legal := rules.legal(state)) and len(game.moves) < MOST_MOVES:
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


def _compare_new_records(rules: Rules[Any], lua: LuaRules, chance: Random) -> None:
    """The games that the table deals must be games of the source, under its house rules."""
    expected = sorted(rules.new_record(chance).get("options") or ())
    for _ in range(3):
        record = lua.new_record(chance)
        try:
            rules.start(record if isinstance(record, dict) else {})
        except BadRecord as reason:
            raise Disagreement(f"set up a game that the model refuses: {reason}") from None
        if (found := sorted(record.get("options") or ())) != expected:
            raise Disagreement(f"play with the house rules {found}, but the source has {expected}")


def _compare_position(
    rules: Rules[Any], lua: LuaRules, game: Playout, made: int, state: Any, chance: Random
) -> None:
    model = game.states[made]
    legal = rules.legal(model)
    if (found := lua.player(state)) != rules.player(model):
        raise Disagreement(f"give the turn to player {found}, not {rules.player(model)}")
    if (found := lua.legal(state)) != legal:
        raise Disagreement(_list_difference(found, legal))
    if (found := lua.result(state)) != rules.result(model):
        given, expected = (_json(each) for each in (found, rules.result(model)))
        raise Disagreement(f"give the result {given}, but the model gives {expected}")
    scores = rules.standing(model) if made in (0, len(game.moves)) else None
    if scores is not None and (found := lua.standing(state)) != scores:
        raise Disagreement(f"score {_json(found)}, but the model scores {_json(scores)}")
    for move in _near_misses(game.moves, legal, chance):
        try:
            lua.apply(state, move)
        except IllegalMove as reason:
            if not str(reason):
                raise Disagreement(f"refuse `{move}` without a reason") from None
        else:
            raise Disagreement(f"accept the illegal move `{move}`")


def _near_misses(moves: Sequence[str], legal: Sequence[str], chance: Random) -> list[str]:
    """Illegal moves that look right: one from another time, and a legal one with a word of it."""
    if not moves:
        return []
    other = chance.choice(moves)
    words = chance.choice(legal or moves).split(" ")
    words[chance.randrange(len(words))] = chance.choice(other.split(" "))
    return [move for move in (other, " ".join(words)) if move not in legal]


def _list_difference(found: Any, legal: list[str]) -> str:
    offered = found if isinstance(found, list) else []
    if extra := [move for move in offered if move not in legal]:
        return f"offer `{extra[0]}`, which the model forbids"
    if absent := [move for move in legal if move not in offered]:
        return f"do not offer `{absent[0]}`, which the model allows"
    return "list the legal moves out of order, or one of them twice"


def _whereabouts(game: Playout, made: int) -> str:
    """Enough of the record to find the rule at fault."""
    short = {key: value for key, value in game.record.items() if len(_json(value)) < 80}
    set_up = _json({key: value for key, value in short.items() if key not in ("game", "moves")})
    last = f" (the last was `{game.moves[made - 1]}`)" if made else ""
    return f"after {made} moves{last} of a game with {set_up}"


def _json(value: Any) -> str:
    return json.dumps(value, default=str, skipkeys=True)
