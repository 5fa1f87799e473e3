"""Playing a study's games on all cores. Each game has its own seed, and the batches are merged in
a fixed order, so the figures do not depend on the number of cores."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from random import Random
from typing import Any

from pnp.balance.bots import Turn
from pnp.balance.sections import Report
from pnp.balance.study import Played, Study, Trial
from pnp.balance.tally import Tally
from pnp.balance.written import WrittenStudy
from pnp.errors import failure
from pnp.game import open_game
from pnp.parallel import OnProgress, no_progress, parallel_map
from pnp.rules.interface import BadRecord, IllegalMove
from pnp.rules.language.model import WrittenRules
from pnp.rules.loading import blamed_on
from pnp.rules.options import house_rules_of
from pnp.source.request import Request

LONGEST_GAME = 5000  # moves; a game still going is counted as unfinished
_BATCH = 25
_SEARCH_BATCH = 4


@dataclass(frozen=True, slots=True)
class Version:
    """A game's source, perhaps with other house rules than it states."""

    request: Request
    label: str
    house_rules: tuple[str, ...] | None = None


@dataclass(frozen=True, slots=True)
class _Batch:
    version: Version
    trial: Trial
    seed: int
    numbers: range


def open_study(request: Request) -> Study[Any]:
    game = open_game(request)
    if game.rules is None:
        raise failure(
            f"{game.project.title} has no rules for bots to play by; name them under `rules` "
            "in the project file",
            game.project.document.place(),
        )
    with blamed_on(game.rules):
        general: Any = WrittenStudy if isinstance(game.rules, WrittenRules) else Study
        study: Study[Any] = (game.rules.game_parts.report or general)(game.rules)
        return study


_study_of = cache(open_study)  # a worker reads the source once


def stated_house_rules(study: Study[Any]) -> frozenset[str]:
    rules = study.rules
    with blamed_on(rules):
        record = rules.new_record(Random(0))
    return house_rules_of(record, rules.house_rules) if rules.house_rules else frozenset()


def simulate(
    version: Version, games: int | None, seed: int, progress: OnProgress = no_progress
) -> Report:
    _study_of.cache_clear()  # the source may have been edited since the last run
    study = _study_of(version.request)
    games = games or study.default_games
    tally = Tally()
    with blamed_on(study.rules):
        trials = study.trials(games)
    _run(version, trials, seed, tally, progress, f"Playing {version.label}")
    with blamed_on(study.rules):
        trials = study.follow_ups(tally, games)
    _run(version, trials, seed, tally, progress, "Looking closer")
    with blamed_on(study.rules):
        sections = tuple(section for section in study.sections(tally) if section.rows)
    house_rules = stated_house_rules(study) if version.house_rules is None else version.house_rules
    project = study.rules.project
    return Report(
        game=project.id,
        title=project.title,
        label=version.label,
        seed=seed,
        games=games,
        played=tally.games("unfinished"),
        unfinished=int(tally.total("unfinished")),
        house_rules=tuple(sorted(house_rules)),
        sections=sections,
    )


def _run(
    version: Version,
    trials: Sequence[Trial],
    seed: int,
    tally: Tally,
    progress: OnProgress,
    what: str,
) -> None:
    batches = []
    # The slow games go first, so that no core is left with them at the end.
    for trial in sorted(trials, key=lambda trial: trial.bot != "search"):
        size = _SEARCH_BATCH if trial.bot == "search" else _BATCH
        numbers = range(trial.games)
        batches += [_Batch(version, trial, seed, numbers[at : at + size]) for at in numbers[::size]]
    done, total = 0, sum(trial.games for trial in trials)
    for batch, found in zip(batches, parallel_map(_play_batch, batches), strict=True):
        tally.merge(found)
        done += len(batch.numbers)
        progress(what, done, total)


def _play_batch(batch: _Batch) -> Tally:
    study, tally = _study_of(batch.version.request), Tally()
    with blamed_on(study.rules):
        for number in batch.numbers:
            try:
                game = play(study, batch.trial, batch.seed, number, batch.version.house_rules)
            except (BadRecord, IllegalMove) as reason:
                message = f"the rules refuse a set-up or a move that they offered: {reason}"
                raise failure(message, study.rules.project.document.place("rules")) from None
            tally.add(("unfinished",), game is None)
            if game:
                study.observe(game, tally)
    return tally


def play(
    study: Study[Any],
    trial: Trial,
    seed: int,
    number: int,
    house_rules: Sequence[str] | None = None,
) -> Played | None:
    """The trial's game of that number, or None if it does not end."""
    rules, player = study.rules, number % study.seats + 1
    chance = Random("/".join([str(seed), *trial.key, str(number)]))
    record = study.deal(trial, player, chance)
    if house_rules is not None:
        record = {**record, "options": list(house_rules)}
    bot, rival = study.bot(trial.bot), study.bot(trial.rival)
    state = rules.start(record)
    steps: list[tuple[Any, str]] = []
    choices = 0
    while (mover := rules.player(state)) is not None:
        legal = rules.legal(state)
        if not legal or len(steps) == LONGEST_GAME:
            return None
        move = legal[0]
        if len(legal) > 1:
            turn = Turn(rules, mover, legal, partial(rules.view, state, mover), chance)
            move = (bot if mover == player else rival)(turn)
            choices += 1
        steps.append((state, move))
        state = rules.apply(state, move)
    return Played(trial, player, steps, choices, state, rules.result(state)["winner"])
