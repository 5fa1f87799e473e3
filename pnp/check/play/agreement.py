"""The Lua rules in the built save against the Python model, move by move."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Any

from pnp.check.built import Built
from pnp.check.play.drops import drop_faults
from pnp.check.play.guide import Disagreement
from pnp.check.play.lua_game import LuaGame
from pnp.check.play.random_games import MOST_GAMES, RandomGame, as_json, seeded_games, whereabouts
from pnp.check.play.secrets import leaks, reminders
from pnp.errors import Place, PnpError, Problem
from pnp.lua.sandbox import LuaFailure
from pnp.rules.interface import BadRecord, IllegalMove, Rules
from pnp.rules.language.faults import RulesFault
from pnp.rules.loading import blamed_on
from pnp.rules.lua_rules import LuaRules
from pnp.table.planning import plan_table


def check_agreement(built: Built) -> Iterable[Problem]:
    if built.rules is None or built.save is None:
        return []
    place, script = Place(built.save_file), built.save.get("LuaScript")
    if not isinstance(script, str):
        return [Problem("the save's Lua cannot be read; build again", place)]
    try:
        with blamed_on(built.rules):
            return list(compare_script(built.rules, script, place))
    except RulesFault:
        return []  # `check_written` reports it, with a record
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
    yield from _leaks_and_drops(rules, script, place)
    if unreached:
        names = sorted(unreached)
        more = f" and {len(names) - 5} more" if len(names) > 5 else ""
        message = f"{MOST_GAMES} random games did not reach these cases, so they were not compared"
        yield Problem(f"{message}: {'; '.join(names[:5])}{more}", place, "note")


def _leaks_and_drops(rules: Rules[Any], script: str, place: Place) -> Iterator[Problem]:
    try:
        table = LuaGame(script, len(plan_table(rules.project, rules).seats))
        faults = [*leaks(rules, table), *drop_faults(rules, table)]
        yield from (Problem(fault, place) for fault in faults)
        if not faults:
            yield from (Problem(fault, place, "warning") for fault in reminders(rules, table))
    except LuaFailure as error:
        yield Problem(f"the game's Lua fails in a random game ({error}); mend it", place)


def compare_games(rules: Rules[Any], script: str, games: Iterable[RandomGame]) -> None:
    """Raises Disagreement at the first difference. Its message completes "the Lua rules ..."."""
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
            raise Disagreement(f"{difference}, {whereabouts(game, made)}") from None
        except (IllegalMove, BadRecord) as reason:
            raise Disagreement(f"refuse to go on ({reason}) {whereabouts(game, made)}") from None
        except LuaFailure as error:
            raise Disagreement(f"fail ({error}) {whereabouts(game, made)}") from None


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
    rules: Rules[Any], lua: LuaRules, game: RandomGame, made: int, state: Any, chance: Random
) -> None:
    model = game.states[made]
    legal = rules.legal(model)
    if (found := lua.player(state)) != rules.player(model):
        raise Disagreement(f"give the turn to player {found}, not {rules.player(model)}")
    if (found := lua.legal(state)) != legal:
        raise Disagreement(_list_difference(found, legal))
    if (found := lua.result(state)) != rules.result(model):
        given, expected = (as_json(each) for each in (found, rules.result(model)))
        raise Disagreement(f"give the result {given}, but the model gives {expected}")
    scores = rules.standing(model) if made in (0, len(game.moves)) else None
    if scores is not None and (found := lua.standing(state)) != scores:
        raise Disagreement(f"score {as_json(found)}, but the model scores {as_json(scores)}")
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
