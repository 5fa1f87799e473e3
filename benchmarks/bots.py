"""Each example's bot against random players, with seats rotated, in Python and in Lua.

python benchmarks/bots.py [GAMES] [LUA GAMES] [EXAMPLE ...]
"""

import sys
from pathlib import Path
from random import Random
from statistics import fmean
from time import process_time

from pnp.balance.simulation import open_study, play
from pnp.balance.study import Played, Trial
from pnp.balance.written import WrittenStudy
from pnp.lua.bundling import bundle
from pnp.lua.sandbox import Sandbox, from_lua
from pnp.resources import TTS
from pnp.source.request import Request

EXAMPLES = Path(__file__).parents[1] / "examples"


def lua_games(study, games):
    """The table's bot plays, and the model then replays the game to score it."""
    rules, sandbox = study.rules, Sandbox()
    folders = [*rules.game_parts.lua_folders, TTS / "runtime", TTS]
    sandbox.run(bundle(Path(__file__).with_name("bots.lua"), folders, rules.lua_data()))
    for number in range(games):
        player, trial = number % study.seats + 1, Trial("skill", games)
        record = study.deal(trial, player, Random(number))
        bots = 0 if study.is_cooperative else player
        moves = sandbox.call(sandbox.globals.PLAY, sandbox.to_lua(record), bots, number + 1)
        state = rules.start(record)
        for move in from_lua(moves):
            state = rules.apply(state, move)
        yield Played(trial, player, [], 0, state, 0)


def python_games(study, games, bot):
    trial = Trial("skill", games, bot=bot, rival=bot if study.is_cooperative else "random")
    return (play(study, trial, 0, number) for number in range(games))


def main(games="1000", lua="1000", *names):
    print("| example | players | bot | wins | mean score | CPU |")
    print("|---" * 6 + "|")
    for name in names or sorted(file.parent.name for file in EXAMPLES.glob("*/game.rules")):
        study = WrittenStudy(open_study(Request(str(EXAMPLES / name))).rules)
        runs = {bot: python_games(study, int(games), bot) for bot in ("random", "greedy")}
        for bot, run in (runs | {"Lua": lua_games(study, int(lua))}).items():
            began, played = process_time(), list(run)
            wins = fmean(study.score(game, game.player) for game in played)
            scores = [
                (study.rules.scores(game.end) or [0] * 10)[game.player - 1] for game in played
            ]
            cells = name, study.seats, bot, f"{wins:.1%}", f"{fmean(scores):.2f}"
            print(
                "|", " | ".join(map(str, cells)), f"| {process_time() - began:.0f} s |", flush=True
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
