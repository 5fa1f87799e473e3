"""Play many disruptive games on the simulated table, and report every disagreement.

python benchmarks/table_games.py kingdom-realms --games 1000
"""

import json
import sys
import tempfile
import time
from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any

import click

from pnp import outputs
from pnp.build import build
from pnp.check.play.guide import Disagreement, Guide
from pnp.check.play.playthrough import Playthrough
from pnp.check.play.table_play import guide_to, seat_colours
from pnp.check.play.written.guide import WrittenGuide
from pnp.check.play.written.playthrough import WrittenPlaythrough
from pnp.game import open_game
from pnp.parallel import parallel_map
from pnp.source.request import Request


@cache
def _load(game: str, folder: Path) -> tuple[dict[str, Any], Guide[Any], list[str]]:
    rules = open_game(Request(game)).rules
    guide = rules and guide_to(rules)
    if not rules or not guide:
        raise click.UsageError(f"{game} has no rules whose table the checker can read")
    save = json.loads((folder / outputs.save(rules.project.id)).read_bytes())
    return save, guide, seat_colours(rules)


def _play(job: tuple[str, Path, int]) -> tuple[Counter[str], set[str], str, float]:
    """The game's actions, the rules that it reached, its fault if any, and its CPU time."""
    game, folder, seed = job
    save, guide, colours = _load(game, folder)
    began, fault = time.process_time(), ""
    playthrough = (
        WrittenPlaythrough(save, guide, colours, seed)
        if isinstance(guide, WrittenGuide)
        else Playthrough(save, guide, colours, seed)
    )
    try:
        playthrough.run()
    except Disagreement as error:
        fault = f"seed {seed}: {error}"
    steps = zip(playthrough.referee.states, playthrough.referee.moves, strict=False)
    reached = {feature for step in steps for feature in guide.rules.reached(*step)}
    return playthrough.counts, reached, fault, time.process_time() - began


@click.command()
@click.argument("game")
@click.option("--games", default=1000, help="How many to play.")
@click.option("--seed", default=0, help="The first game's seed.")
def main(game: str, games: int, seed: int) -> None:
    actions: Counter[str] = Counter()
    reached: set[str] = set()
    faults, seconds = 0, 0.0
    with tempfile.TemporaryDirectory() as scratch:
        folder = build(Request(game), Path(scratch)).folder
        features = _load(game, folder)[1].rules.features()
        jobs = [(game, folder, number) for number in range(seed, seed + games)]
        for done, (counts, used, fault, spent) in enumerate(parallel_map(_play, jobs), 1):
            actions, reached, seconds = actions + counts, reached | used, seconds + spent
            faults += bool(fault)
            if fault or done % 100 == 0:
                click.echo(fault or f"{done} games", err=True)
    disruptive = actions.total() - actions["move"]
    click.echo(f"{games} games, {faults} with a Lua error or a disagreement")
    click.echo(f"{actions.total()} actions, {disruptive / actions.total():.1%} wrong or disruptive")
    click.echo(", ".join(f"{kind} {count}" for kind, count in actions.most_common()))
    click.echo(f"{len(reached & features)} of {len(features)} rules reached")
    click.echo(f"{seconds / games:.2f} s of CPU a game")
    sys.exit(1 if faults else 0)


if __name__ == "__main__":
    main()
