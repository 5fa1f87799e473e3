"""Whether the Lua shows a player more than the Python `view` does, in any game.

The two views need not have one shape, so they are never compared with each other. A game is
played beside a twin that differs in one detail of its set-up, or in one move. For as long as a
player's Python view is the same in both, that detail is a secret from them, so their Lua view and
the faces that they can see must be the same in both too.
"""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from random import Random
from typing import Any

from pnp.check.play.lua_game import LuaGame
from pnp.check.play.random_games import (
    RandomGame,
    as_json,
    random_game,
    varied_record,
    whereabouts,
    with_record,
)
from pnp.rules.interface import BadRecord, IllegalMove, Rules
from pnp.rules.language.faults import RulesFault
from pnp.rules.language.model import WrittenRules

GAMES = 3
TWINS = 30  # of each game
_FRESH_SET_UPS = 150  # tried in search of one that a player cannot tell from the game's
_REPLAYS = 12  # of one set-up, in search of a view that two different games come to
_OPENING = 8  # moves of each

Side = tuple[RandomGame, Any]  # a game, and one of its positions in Lua


def leaks(rules: Rules[Any], script: LuaGame) -> Iterator[str]:
    """At most one for `view` and one for `scene`."""
    chance = Random(0)
    found: dict[str, str] = {}
    told: set[str] = set()
    is_written = isinstance(rules, WrittenRules)
    fewest, most = rules.project.players
    for number in range(max(GAMES, most - fewest + 1) if is_written else GAMES):
        record = varied_record(rules, number, chance) if is_written else rules.new_record(chance)
        game = random_game(rules, record, chance)
        players = range((record.get("players", most) if is_written else script.seats) + 1)
        views = [[rules.view(state, player) for player in players] for state in game.states]
        states = script.states(game)
        for twin in _twins(rules, script, game, states, views[0], chance):
            last_alike, matters = _play_beside(rules, game, views, twin)
            del twin.moves[max(last_alike.values(), default=0) :]
            twin_states = script.states(twin) if last_alike else []
            for player, last in last_alike.items():
                for made in {chance.choice((0, chance.randint(0, last))), last}:
                    if made >= min(len(states), len(twin_states)):
                        continue
                    pair = (game, states[made]), (twin, twin_states[made])
                    if leak := _view_leak(script, pair, player):
                        found.setdefault("view", f"{whereabouts(game, made)}, {leak}")
                    # A table may show a detail that never bears on play, such as a team's name.
                    if matters and (leak := _scene_leak(script, pair, player)):
                        found.setdefault("scene", f"{whereabouts(game, made)}, {leak}")
        for kind in found.keys() - told if is_written else ():
            found[kind] = with_record(found[kind], game.record | {"moves": game.moves})
        told = set(found)
    yield from found.values()


def reminders(rules: Rules[Any], script: LuaGame) -> Iterator[str]:
    """At most one thing that the Lua view has over the Python one, but that a player with a good
    memory might know: two games came by different moves to the same Python view."""
    chance = Random(0)
    record = rules.new_record(chance)
    first: dict[tuple[int, str], Side] = {}
    for _ in range(_REPLAYS):
        game = random_game(rules, record, chance, _OPENING)
        for made, (model, state) in enumerate(zip(game.states, script.states(game), strict=False)):
            for player in range(min(script.seats, record.get("players", script.seats)) + 1):
                seen = player, as_json(rules.view(model, player))
                other = first.setdefault(seen, (game, state))
                if leak := _view_leak(script, ((game, state), other), player):
                    yield f"{whereabouts(game, made)}, {leak}"
                    return


def _twins(
    rules: Rules[Any],
    script: LuaGame,
    game: RandomGame,
    states: Sequence[Any],
    first_views: Sequence[Any],
    chance: Random,
) -> Iterator[RandomGame]:
    """Games with no positions yet. The rules may refuse their set-up or their moves."""
    for number in range(TWINS):
        if number % 3:
            record = _changed(game.record, rules.new_record(chance), chance)
            yield RandomGame(record, [], list(game.moves), set())
        elif len(states) > 1:
            at = chance.randrange(len(states) - 1)
            other, moves = chance.choice(rules.legal(game.states[at])), list(game.moves)
            # The log tells everyone of a move, unless it says the same of both.
            logged = (script.describe(states[at], move) for move in (moves[at], other))
            if other != moves[at] and len(set(logged)) == 1:
                moves[at] = other
                yield RandomGame(game.record, [], moves, set())
    # A set-up that is only a seed has no detail to change, but another may deal a player the same.
    if not any(_lists_in({**game.record, "options": None})):
        unmatched = set(range(1, len(first_views)))
        for _ in range(_FRESH_SET_UPS):
            state = rules.start(record := rules.new_record(chance))
            if alike := {
                each for each in unmatched if rules.view(state, each) == first_views[each]
            }:
                unmatched -= alike if record != game.record else set()
                yield RandomGame(record, [], list(game.moves), set())


def _changed(record: dict[str, Any], other: dict[str, Any], chance: Random) -> dict[str, Any]:
    """The record with one value taken from another, or with two entries of its lists swapped."""
    changed = deepcopy(record)
    lists = list(_lists_in(changed))
    keys = [
        key for key in record if other.get(key, record[key]) != record[key] and key != "players"
    ]
    if keys and (not lists or chance.random() < 0.3):
        key = chance.choice(keys)
        changed[key] = other[key]
    elif lists:
        first = chance.choice(lists)
        second = first if chance.random() < 0.6 else chance.choice(lists)
        one, two = chance.randrange(len(first)), chance.randrange(len(second))
        if first is second or (isinstance(first[one], str) and isinstance(second[two], str)):
            first[one], second[two] = second[two], first[one]
    return changed


def _lists_in(value: Any) -> Iterator[list[Any]]:
    if isinstance(value, list) and value:
        yield value
    if isinstance(value, list | dict):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _lists_in(inner)


def _play_beside(
    rules: Rules[Any], game: RandomGame, views: Sequence[Sequence[Any]], twin: RandomGame
) -> tuple[dict[int, int], bool]:
    """By player, after how many moves they last cannot tell the two games apart; and whether the
    difference ever shows. The end of a game is left out, as a table may show everything then."""
    last_alike: dict[int, int] = {}
    if (twin.record, twin.moves) == (game.record, game.moves):
        return last_alike, False
    try:
        state = rules.start(twin.record)
    except (
        BadRecord,
        RulesFault,
        LookupError,
        TypeError,
        ValueError,
    ):  # no table deals such a set-up
        return last_alike, False
    players = list(range(len(views[0])))
    for made, move in enumerate(twin.moves):
        players = [each for each in players if rules.view(state, each) == views[made][each]]
        if not players or rules.player(state) != rules.player(game.states[made]):
            return last_alike, True
        last_alike |= dict.fromkeys(players, made)
        try:
            state = rules.apply(state, move)
        except IllegalMove:
            return last_alike, True
    ending = [rules.view(state, each) for each in players], rules.result(state)
    return last_alike, ending != (views[-1], rules.result(game.states[-1]))


def _who(player: int) -> str:
    return f"player {player}" if player else "a spectator"


def _view_leak(script: LuaGame, pair: tuple[Side, Side], player: int) -> str | None:
    (_, one), (_, other) = pair
    if script.views_agree(one, other, player):
        return None
    path, value = _first_difference(script.view(one, player), script.view(other, player), "view")
    return (
        f"the Lua `view` shows {_who(player)} more than the Python one: "
        f"`{path}` is {as_json(value)[:80]}; make the two show the same"
    )


def _scene_leak(script: LuaGame, pair: tuple[Side, Side], player: int) -> str | None:
    if not script.has_scene:
        return None
    one, other = (_faces(script.scene(script.position(at, game)), player) for game, at in pair)
    if not (seen := one - other or other - one):
        return None
    return (
        f"the `scene` lets {_who(player)} see `{min(seen)[0]}`, which the Python `view` keeps "
        "secret; give the piece an `owner`, or make it `down` and `fixed`"
    )


def _first_difference(one: Any, other: Any, path: str) -> tuple[str, Any]:
    if isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        one, other = dict(enumerate(one, 1)), dict(enumerate(other, 1))
    if isinstance(one, dict) and isinstance(other, dict):
        for key in sorted({*one, *other}, key=str):
            if one.get(key) != other.get(key):
                step = f".{key}" if isinstance(key, str) else f"[{key}]"
                return _first_difference(one.get(key), other.get(key), path + step)
    return path, one


def _faces(scene: Sequence[Any], player: int) -> set[tuple[str, float, float]]:
    """What a player can see, and where. TTS lets anyone peek at a card that they can point at."""
    faces = set()
    for piece in scene:
        pile = piece["keys"]
        is_hidden = piece["owner"] not in (None, False, player) or piece["unseen_by"] == player != 0
        can_peek = piece["mover"] or not (pile or piece["fixed"])
        if (pile or piece["key"]) and not is_hidden and (can_peek or not piece["down"]):
            faces.add((str(piece["key"] or pile[1]), piece["x"], piece["z"]))
    return faces
