"""Games a second on one core, for each bundled game: python benchmarks/games.py [SECONDS]"""

import sys
import time

from pnp.balance.bots import BOTS
from pnp.balance.simulation import open_study, play
from pnp.balance.study import Trial
from pnp.resources import bundled_games
from pnp.source.request import Request

TARGETS = {("kingdom-realms", "random"): 600, ("gang-fight", "random"): 300}


def games_a_second(game: str, bot: str, seconds: float) -> float:
    """By processor time, dealing included, with the bot in both seats."""
    study, trial = open_study(Request(game)), Trial("benchmark", 0, bot=bot, rival=bot)
    started, played = time.process_time(), 0
    while (spent := time.process_time() - started) < seconds:
        play(study, trial, 1, played)
        played += 1
    return played / spent


def main() -> int:
    seconds = float(sys.argv[1]) if len(sys.argv) > 1 else 3.0
    missed = 0
    for game in bundled_games():
        for bot in BOTS:
            rate, target = games_a_second(game, bot, seconds), TARGETS.get((game, bot), 0)
            verdict = f"  (target {target}: {'met' if rate >= target else 'MISSED'})" * bool(target)
            print(f"{game:16}{bot:8}{rate:8.1f} games a second{verdict}")
            missed += rate < target
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main())
