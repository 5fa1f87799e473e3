"""Games that pnp 0.1.0 played, under every mix of house rules, get the same answers today.

Each line of a file holds a `record`; the `player`, `legal` moves and `result` after its last move;
`trace`, a checksum of the player and the legal moves in every position; and `refused`, some
illegal moves, each with the number of moves that came before it.
"""

import json
import os
import shutil
import zlib

import pytest

from pnp.game import open_game
from pnp.rules.interface import IllegalMove
from pnp.rules.lua_rules import LuaRules, rules_script
from pnp.source.request import Request
from tests.stored.release import GAMES, RELEASE, init_copy, json_lines

# Lua is slow to drive from Python, so it replays every ninth record, which meets every mix of house
# rules. After a change to the Lua rules, set PNP_ALL_RECORDS=1 to replay them all.
LUA_STEP = 1 if os.environ.get("PNP_ALL_RECORDS") else 9


@pytest.fixture(scope="module", params=[*GAMES, "varied-realms"])
def frozen(request, tmp_path_factory):
    """The last is a copy of Kingdom Realms whose realms use all the words that a row may hold."""
    game = request.param
    if game not in GAMES:
        game = init_copy(GAMES[0], tmp_path_factory.mktemp("copy"), ("supply: 5", "supply: 6"))
        shutil.copy(RELEASE / "varied-realms.csv", game / "realms.csv")
    return open_game(Request(str(game))).rules, json_lines(f"{request.param}.jsonl.xz")


def replay(engine, case):
    """The case with this engine's answers."""
    record, trace, refused = case["record"], 0, []
    state, illegal = engine.start(record), dict(case["refused"])
    for count, move in enumerate([*record["moves"], None]):
        offered = json.dumps([engine.player(state), list(engine.legal(state))])
        trace = zlib.crc32(offered.encode(), trace)
        if count in illegal:
            try:
                engine.apply(state, illegal[count])
            except IllegalMove:
                refused.append([count, illegal[count]])
        if move is not None:
            state = engine.apply(state, move)
    return {
        "record": record,
        "player": engine.player(state),
        "legal": list(engine.legal(state)),
        "result": engine.result(state),
        "trace": trace,
        "refused": refused,
    }


def test_the_model_gives_every_answer(frozen):
    rules, cases = frozen
    mixes = {frozenset(case["record"].get("options", ())) for case in cases}
    assert len(mixes) >= 8
    for line, case in enumerate(cases, 1):
        assert replay(rules, case) == case, f"line {line}"


def test_the_lua_rules_give_every_answer(frozen):
    rules, cases = frozen
    lua = LuaRules(rules_script(rules))
    for line, case in list(enumerate(cases, 1))[::LUA_STEP]:
        assert replay(lua, case) == case, f"line {line}"
