"""The bot of any game in the rules language, as tts/language/bot.lua. It guesses at what is hidden,
and tries each move in each guess with a short run of random moves after it."""

from contextlib import suppress
from random import Random

from pnp.balance.bots import Turn
from pnp.rules.interface import IllegalMove
from pnp.rules.language.engine.state import State
from pnp.rules.language.faults import RulesFault
from pnp.rules.language.model import WrittenRules

MOST_GUESSES = 24
MOST_FOLLOWED = 10  # after one look at every move
ROUNDS_AHEAD, LONGEST_RUN = 6, 120
SCALE = 5  # a gain of this much counts half as much as a win


def sampling_bot(turn: Turn, effort: int) -> str:
    """`effort` is how many moves it may try out. It always finishes its first guess."""
    rules, view = turn.rules, turn.look()
    assert isinstance(rules, WrittenRules)
    totals = dict.fromkeys(turn.chance.sample(turn.legal, len(turn.legal)), 0.0)
    for _ in range(MOST_GUESSES):
        guess = _Guess(rules, rules.imagine(view, turn.chance), turn.player, turn.chance)
        is_glance = len(totals) > MOST_FOLLOWED
        for move in totals:
            totals[move] += guess.worth_of(move, is_glance)
        best = sorted(totals, key=totals.__getitem__, reverse=True)[:MOST_FOLLOWED]
        totals = {move: totals[move] for move in best}
        effort -= guess.effort
        if effort <= 0 and not is_glance:
            break
    return next(iter(totals))


class _Guess:
    """One position that fits the view. Every move is followed by the same dice, so that luck
    tells the moves apart less."""

    def __init__(self, rules: WrittenRules, world: State, player: int, chance: Random) -> None:
        self._rules, self._world, self._player = rules, world, player
        self._before = self._lead(world)
        ahead = LONGEST_RUN if self._before is None else ROUNDS_AHEAD * rules.count(world)
        self._dice = [chance.getrandbits(20) for _ in range(ahead)]
        self.effort = 10  # making a guess takes about as long as that many moves

    def worth_of(self, move: str, is_glance: bool) -> float:
        rules, worth = self._rules, 0.0
        # A guess may break the rules where they read something that the view leaves out.
        with suppress(RulesFault, IllegalMove):
            state = rules.advance(rules.copy(self._world), move)
            worth = self._worth(state)
            self.effort += 1
            if not is_glance:
                for die in self._dice:
                    if not (moves := rules.moves(state)):
                        break
                    rules.advance(state, moves[die % len(moves)])
                    self.effort += 1
                worth += self._worth(state)
        return worth

    def _lead(self, state: State) -> float | None:
        """Rivals count a little less than the player, so that a shared score is still raised."""
        merits, player = self._rules.merits(state), self._player
        if not merits:
            return None
        sides = self._rules.outline["teams"] or len(merits)
        rivals = [merit for other, merit in enumerate(merits, 1) if (other - player) % sides]
        against = max(rivals) + sum(rivals) / len(rivals) if rivals else 0
        return merits[player - 1] - 0.4 * against

    def _worth(self, state: State) -> float:
        gain = (self._lead(state) or 0) - (self._before or 0)
        outcome, winners = 0.0, self._rules.winners(state)
        if winners is not None:
            outcome = 1 - 0.1 * (len(winners) - 1) if self._player in winners else -1
        return outcome + gain / (abs(gain) + SCALE)
