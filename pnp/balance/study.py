"""Which games are played for a report, and what is noted of them.

A game adds to this with a subclass of `Study`, which it declares as its `report`.
"""

from dataclasses import dataclass
from random import Random
from typing import Any, Generic, TypeVar

from pnp.balance.bots import BOTS, Bot
from pnp.balance.sections import Column, Row, Section, histogram
from pnp.balance.tally import Tally
from pnp.rules.interface import Rules

AnyRules = TypeVar("AnyRules", bound=Rules[Any])

_SKILL = (("greedy", "random", 4), ("search", "random", 25), ("search", "greedy", 8))


@dataclass(frozen=True, slots=True)
class Trial:
    """A run of games in which `bot` takes each seat in turn, and `rival` the others."""

    kind: str
    games: int
    subject: tuple[str, ...] = ()  # what `Study.deal` sets up
    bot: str = "greedy"
    rival: str = "greedy"

    @property
    def key(self) -> tuple[str, ...]:
        return (self.kind, *self.subject, self.bot, self.rival)


@dataclass(frozen=True, slots=True)
class Played:
    """A finished game."""

    trial: Trial
    player: int  # whom `trial.bot` played
    steps: list[tuple[Any, str]]  # each position and the move made in it
    choices: int  # the steps with more than one legal move
    end: Any
    winner: int


def part(games: int, divisor: int) -> int:
    return -(-games // divisor)


class Study(Generic[AnyRules]):
    default_games = 500
    length_unit = "moves"

    def __init__(self, rules: AnyRules) -> None:
        self.rules = rules
        fewest, most = rules.game_parts.players or rules.project.players
        self.seats = max(1, fewest, min(rules.project.players[0], most))

    def trials(self, games: int) -> list[Trial]:
        """Those of the kind "even" give the first-player, draw and length figures."""
        return [Trial("even", games), *self.skill_trials(games)]

    def skill_trials(self, games: int) -> list[Trial]:
        return [Trial("skill", part(games, n), bot=bot, rival=rival) for bot, rival, n in _SKILL]

    def follow_ups(self, tally: Tally, games: int) -> list[Trial]:
        """Trials that depend on what the first ones found."""
        return []

    def bot(self, name: str) -> Bot:
        return BOTS[name]

    def deal(self, trial: Trial, player: int, chance: Random) -> dict[str, Any]:
        """A record with no moves, for a game in which `trial.bot` is `player`."""
        return self.rules.new_record(chance)

    def length(self, game: Played) -> int:
        return len(game.steps)

    def score(self, game: Played, player: int) -> float:
        """1 for a win; a draw is shared."""
        return float(game.winner == player) if game.winner else 1 / self.seats

    @property
    def even_share(self) -> float | None:
        return 1 / self.seats

    def is_draw(self, game: Played) -> bool:
        return not game.winner

    def observe(self, game: Played, tally: Tally) -> None:
        tally.add(game.trial.key, self.score(game, game.player))
        if game.trial.kind == "even" and game.steps:
            tally.add(("first player",), self.score(game, self.rules.player(game.steps[0][0]) or 1))
            tally.add(("draws",), self.is_draw(game))
            tally.add(("length",), self.length(game))
            tally.add(("lengths", self.length(game)), 1)
            tally.add(("choices",), game.choices)

    def sections(self, tally: Tally) -> list[Section]:
        return [self._outcomes(tally), self._length(tally), self._skill(tally)]

    def _outcomes(self, tally: Tally) -> Section:
        first, draws = {"rate": tally.share("first player")}, {"rate": tally.share("draws")}
        return Section(
            "outcomes",
            "First player and draws",
            "Between equal greedy bots. The first player is whoever makes the first move. "
            "In every win rate of this report, a draw is shared between the players.",
            (Column("rate", "Share of games", fair=self.even_share),),
            (
                Row("first_player", "First player wins", first, is_headline=True),
                Row("draws", "Draws", draws, is_headline=True),
            ),
        )

    def _length(self, tally: Tally) -> Section:
        unit = self.length_unit.capitalize()
        length, choices = {"mean": tally.mean("length")}, {"mean": tally.mean("choices")}
        return Section(
            "length",
            "Game length",
            "Between equal greedy bots. A choice is a step with more than one legal move.",
            (Column("mean", "Average", "number"),),
            (
                Row(self.length_unit, f"{unit} in a game", length, is_headline=True),
                Row("choices", "Choices in a game", choices),
            ),
            histogram(unit, tally, "lengths"),
        )

    def _skill(self, tally: Tally) -> Section:
        return Section(
            "skill",
            "How much skill matters",
            "The greedy bot takes the move that looks best at once, and the search bot looks "
            "further ahead. The more often the better bot wins, the more the game rewards skill.",
            (Column("wins", "Win rate", fair=self.even_share),),
            tuple(
                Row(
                    f"{bot}_v_{rival}",
                    f"{bot.capitalize()} beats {rival}",
                    {"wins": tally.share("skill", bot, rival)},
                    is_headline=bot == "greedy",
                )
                for bot, rival, _ in _SKILL
            ),
        )
