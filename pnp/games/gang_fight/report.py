"""The gang fight's part of the balance report."""

from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import combinations, pairwise, product
from random import Random
from typing import Any

from pnp.gamekit import (
    Bot,
    Column,
    Estimate,
    Played,
    Row,
    Section,
    Study,
    Tally,
    Trial,
    Turn,
    greedy_bot,
    histogram,
    part,
)
from pnp.games.gang_fight.gangs import Gang, random_gang
from pnp.games.gang_fight.pool import Recruit
from pnp.games.gang_fight.rules import GangFight

FAIR_BAND = 0.05
_HIGHER_DIE_TO = {"speed": max, "strategy": min}  # of the moves `speed <number>`
_DICE_TRIALS = (
    ("speed", "strategy", 1, "Always speed beats always strategy"),
    ("greedy", "strategy", 3, "Choosing beats always strategy"),
    ("greedy", "speed", 3, "Choosing beats always speed"),
)


def _habitual_bot(habit: str, turn: Turn) -> str:
    if turn.legal[0].startswith("speed "):
        return _HIGHER_DIE_TO[habit](turn.legal)
    return greedy_bot(turn)


class GangStudy(Study[GangFight]):
    default_games = 500
    length_unit = "rounds"

    def __init__(self, rules: GangFight) -> None:
        super().__init__(rules)
        self.seats = 2
        gangs = list(rules.gangs.values())
        self.house = [gang for gang in gangs if not gang.is_custom] or gangs
        custom = [gang for gang in gangs if gang not in self.house]
        self.house_pairs = list(combinations(self.house, 2)) or [(self.house[0], self.house[0])]
        self.custom_pairs = list(product(custom, self.house))

    def trials(self, games: int) -> list[Trial]:
        return [
            *(Trial("even", games, (one.id, other.id)) for one, other in self.house_pairs),
            *(Trial("custom", part(games, 4), (a.id, b.id)) for a, b in self.custom_pairs),
            *(Trial("dice", part(games, n), (), bot, rival) for bot, rival, n, _ in _DICE_TRIALS),
            Trial("mixed", games),
            *self.skill_trials(games),
        ]

    def bot(self, name: str) -> Bot:
        return partial(_habitual_bot, name) if name in _HIGHER_DIE_TO else super().bot(name)

    def deal(self, trial: Trial, player: int, chance: Random) -> dict[str, Any]:
        rules = self.rules
        if trial.kind == "mixed":
            gangs = [
                random_gang(chance.choice(self.house), rules.pool, rules.limits, chance).fighters()
                for _ in range(2)
            ]
            shuffled = [chance.sample(gang, len(gang)) for gang in gangs]
            return rules.new_record(chance) | {"gangs": shuffled, "names": []}
        own, other = trial.subject or [gang.id for gang in chance.choices(self.house, k=2)]
        return rules.new_record(chance, (own, other) if player == 1 else (other, own))

    def length(self, game: Played) -> int:
        return int(self.rules.get(game.end, "round"))

    def observe(self, game: Played, tally: Tally) -> None:
        super().observe(game, tally)
        if game.trial.kind == "even":
            self._observe_rounds(game, tally)
        if game.trial.kind in ("even", "custom", "mixed"):
            self._observe_fighters(game, tally)

    def _observe_rounds(self, game: Played, tally: Tally) -> None:
        rules, get = self.rules, self.rules.get
        fatigue = {n: get(each, "fatigue") for each, _ in game.steps if (n := get(each, "round"))}
        tally.add(("fatigued games",), any(fatigue.values()))
        tally.add(("fatigued rounds",), sum(map(bool, fatigue.values())), len(fatigue))
        tally.add(("peak fatigue", max(fatigue.values())), 1)
        tally.add(("heroes fell",), not all(get(game.end, "heroes", seat) for seat in (1, 2)))
        opener = next(faster for state, _ in game.steps if (faster := get(state, "faster")))
        tally.add(("faster first",), self.score(game, opener))
        hasty = [
            move == max(legal)
            for state, move in game.steps
            if move.startswith("speed ") and len(legal := rules.moves(state)) > 1
        ]
        tally.add(("higher to speed",), sum(hasty), len(hasty))

    def _observe_fighters(self, game: Played, tally: Tally) -> None:
        fights: Counter[str] = Counter()
        fells: Counter[str] = Counter()
        falls: Counter[str] = Counter()
        rules = self.rules
        for state, after in pairwise([*(state for state, _ in game.steps), game.end]):
            if rules.get(state, "spending") and not rules.get(after, "spending"):
                losses = [
                    len(rules.cards_in(after, zone)) - len(rules.cards_in(state, zone))
                    for zone in ("lost-1", "lost-2")
                ]
                for seat in (1, 2):
                    (card,) = rules.keys_in(state, f"front-{seat}:{rules.get(state, 'column')}")
                    fights[card] += 1
                    falls[card] += losses[seat - 1]
                    fells[card] += losses[2 - seat]
        for card, count in fights.items():
            tally.add(("fells", card), fells[card], count)
            tally.add(("falls", card), falls[card], count)
        start = game.steps[0][0]
        hands = [set(rules.keys_in(start, f"hand-{seat}")) for seat in (1, 2)]
        gangs = [{*hands[at], *rules.keys_in(start, f"reinforcements-{at + 1}")} for at in (0, 1)]
        for seat in (0, 1):
            score, drawn = self.score(game, seat + 1), hands[seat]
            for card in sorted(gangs[seat] - gangs[1 - seat]):
                if game.trial.kind == "mixed":
                    tally.add(("enlisted", card), score)
                tally.add(("drawn" if card in drawn else "waiting", card), score)

    def sections(self, tally: Tally) -> list[Section]:
        return [
            self._matchups(tally),
            *super().sections(tally),
            _dice(tally),
            _fatigue(tally),
            self._fighters(tally),
        ]

    def _matchups(self, tally: Tally) -> Section:
        def row(kind: str, one: Gang, other: Gang) -> Row:
            figure = tally.share(*Trial(kind, 0, (one.id, other.id)).key)
            label, sides = f"{one.name} v {other.name}", (one.name, other.name)
            detail = "custom gang" if kind == "custom" else ""
            return Row(f"{one.id}_v_{other.id}", label, {"wins": figure}, detail, sides=sides)

        return Section(
            "matchups",
            "Matchups",
            "How often the first gang named wins, between equal greedy bots that change seats "
            "every game. The shaded band is 45% to 55%. A custom gang plays a quarter as many.",
            (Column("wins", "Win rate", fair=0.5, band=FAIR_BAND),),
            (
                *(row("even", *pair) for pair in self.house_pairs),
                *(row("custom", *pair) for pair in self.custom_pairs),
            ),
        )

    def _fighters(self, tally: Tally) -> Section:
        rows = [_fighter_row(recruit, tally) for recruit in self.rules.pool]
        return Section(
            "fighters",
            "Each fighter's effect on winning",
            "Drawn early: the points of win rate that a gang gains when the shuffle puts this "
            "fighter among its first six. In a mixed gang: the win rate of random legal gangs "
            "that have it, which tells whether it is worth its points. The last two are by fight.",
            (
                Column("drawn_early", "Drawn early", "points", fair=0.0),
                Column("in_mixed_gang", "In a mixed gang", fair=0.5),
                Column("fells", "Fells its foe"),
                Column("falls", "Falls"),
            ),
            tuple(sorted(rows, key=lambda row: -_value(row.figures["drawn_early"]))),
        )


def _value(figure: Estimate | None) -> float:
    return figure.value if figure else 0.0


def _fighter_row(recruit: Recruit, tally: Tally) -> Row:
    key = recruit.card.key
    drawn, waiting = tally.share("drawn", key), tally.share("waiting", key)
    figures = {
        "drawn_early": drawn - waiting if drawn and waiting else None,
        "in_mixed_gang": tally.share("enlisted", key),
        "fells": tally.share("fells", key),
        "falls": tally.share("falls", key),
    }
    facts = (recruit.gang or "Stray", "hero" * recruit.hero, f"{recruit.points} points")
    return Row(recruit.card.id, recruit.card.name, figures, ", ".join(filter(None, facts)))


def _dice(tally: Tally) -> Section:
    habits = [
        Row(f"{bot}_v_{rival}", label, {"rate": tally.share("dice", bot, rival)})
        for bot, rival, _, label in _DICE_TRIALS
    ]
    hasty, opener = tally.share("higher to speed"), tally.share("faster first")
    return Section(
        "dice",
        "What the dice choice is worth",
        "Greedy bots that differ only in where the higher die goes: always to speed, always to "
        "strategy, or wherever looks best. If one habit nearly always wins, there is no choice.",
        (Column("rate", "Rate", fair=0.5),),
        (
            replace(habits[0], is_headline=True),
            *habits[1:],
            Row("higher_to_speed", "A chooser gives the higher die to speed", {"rate": hasty}),
            Row("faster_first", "The faster player of round 1 wins", {"rate": opener}),
        ),
    )


def _fatigue(tally: Tally) -> Section:
    rows = (
        ("games", "Games with any fatigue", "fatigued games"),
        ("rounds", "Rounds fought under fatigue", "fatigued rounds"),
        ("heroes_fell", "Games ended by a last hero's fall", "heroes fell"),
    )
    return Section(
        "fatigue",
        "Fatigue and endings",
        "Fatigue follows a round in which nobody fell. Much of it means defences are too high.",
        (Column("rate", "Share"),),
        tuple(Row(row_id, label, {"rate": tally.share(key)}) for row_id, label, key in rows),
        histogram("Highest fatigue", tally, "peak fatigue"),
    )
