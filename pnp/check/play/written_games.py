"""What random games show of a rules file, at every player count: a game that is stuck or endless,
a card that can never be played, and a line that is never reached."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import Any

from pnp.check.built import Built
from pnp.check.play.random_games import MOST_MOVES, varied_record, with_record
from pnp.errors import Place, Problem
from pnp.rules.interface import BadRecord
from pnp.rules.language.faults import RulesFault
from pnp.rules.language.model import WrittenRules

FEWEST_GAMES, MOST_GAMES = 60, 600
MOST_WORK = 60_000  # moves, in search of a line or a card
_LOOKS = 0.2  # the share of choices whose refused options are read too
_MOST_NAMED = 12


def check_written(built: Built) -> list[Problem]:
    return list(RandomPlay(built.rules).problems()) if isinstance(built.rules, WrittenRules) else []


def _with_record(problem: Problem, record: dict[str, Any]) -> Problem:
    return replace(problem, message=with_record(problem.message, record))


class RandomPlay:
    def __init__(self, rules: WrittenRules) -> None:
        self._rules, self._chance = rules, Random(0)
        self._unreached = set(rules.lines)
        self._words: set[str] = set()  # in any legal move
        # By card id: the reason, and the record up to there.
        self._refused: dict[str, tuple[str, dict[str, Any]]] = {}
        self._record: dict[str, Any] = {}
        self._longest: dict[str, Any] = {"moves": []}

    def problems(self) -> Iterator[Problem]:
        work = games = 0
        while games < MOST_GAMES and (work < MOST_WORK or games < FEWEST_GAMES):
            if games >= FEWEST_GAMES and not self._unreached and not self._never_played():
                break
            if problem := self._play(games):
                yield _with_record(problem, self._record) if self._record else problem
                return
            games, work = games + 1, work + len(self._record["moves"])
        yield from self._card_problems(games)
        yield from self._line_problems(games)

    def _play(self, number: int) -> Problem | None:
        rules, self._record = self._rules, {}
        try:
            self._record = record = varied_record(rules, number, self._chance)
            state, moves = rules.start(record), record["moves"]
            while legal := rules.legal(state):
                self._note_choice(state, legal)
                if len(moves) == MOST_MOVES:
                    line = (rules.choice(state) or {}).get("line")
                    message = f"a random game is still going after {MOST_MOVES:,} moves, at this "
                    fix = "choice; make sure that something brings the end nearer"
                    del moves[MOST_MOVES // 50 :]
                    return Problem(message + fix, Place(rules.file, line))
                moves.append(self._chance.choice(legal))
                state = rules.apply(state, moves[-1])
            if self._unreached:
                self._unreached -= rules.lines_reached(record)
        except RulesFault as fault:
            self._record = self._record or self._failing_set_up()
            return fault.problems[0]
        except BadRecord:  # a `require` of the set-up may rule out a count or a setting
            self._record = {"moves": []}
            return None
        self._longest = max(self._longest, record, key=lambda each: len(each["moves"]))
        return None

    def _failing_set_up(self) -> dict[str, Any]:
        """Making a record plays the set-up, so one that fails there leaves none. A seed will do."""
        fewest, most = self._rules.outline["players"]
        for seed in range(MOST_GAMES):
            count = fewest + seed % (most - fewest + 1)
            record = {"game": self._rules.project.id, "players": count, "seed": seed, "moves": []}
            try:
                self._rules.start(record)
            except RulesFault:
                return record
            except BadRecord:
                continue
        return {}

    def _note_choice(self, state: Any, legal: list[str]) -> None:
        self._words.update(word for move in legal for word in move.split(" ")[1:])
        if self._chance.random() < _LOOKS:
            for option in (self._rules.choice(state) or {})["options"]:
                for part in option["parts"] if "reason" in option else ():
                    if part["kind"] == "card" and part["id"] not in self._refused:
                        moves = [*self._record["moves"], option["move"]]
                        self._refused[part["id"]] = (
                            option["reason"],
                            self._record | {"moves": moves},
                        )

    def _never_played(self) -> list[str]:
        return [card for card in self._refused if card not in self._words]

    def _card_problems(self, games: int) -> Iterator[Problem]:
        never = self._never_played()
        cards = {card.id: card for deck in self._rules.project.decks for card in deck.cards}
        for card in [cards[each] for each in never if each in cards][:_MOST_NAMED]:
            reason, record = self._refused[card.id]
            message = (
                f"in {games} random games `{card.name}` was refused every time that it could be "
                f"chosen (“{reason}”), so perhaps it can never be played"
            )
            yield _with_record(
                Problem(message, replace(card.place, card=card.key), "warning"), record
            )

    def _line_problems(self, games: int) -> Iterator[Problem]:
        """Lines that follow each other are reported as one. The last finding has the record."""
        order, runs = sorted(self._rules.lines), defaultdict(list)
        start = 0
        for before, line in zip([0, *order], order, strict=False):
            if line in self._unreached:
                start = start if before in self._unreached else line
                runs[start].append(line)
        for number, (start, lines) in enumerate(list(runs.items())[:_MOST_NAMED], 1):
            more = f", nor the lines up to {lines[-1]}" if len(lines) > 1 else ""
            message = (
                f"none of {games} random games reached `{self._rules.lines[start][:60]}`{more}; "
                "if that is not just rare, mend the condition that leads there"
            )
            problem = Problem(message, Place(self._rules.file, start), "warning")
            if number == min(len(runs), _MOST_NAMED) and self._longest["moves"]:
                problem = replace(problem, message=f"{message}. The longest game passes it by")
                problem = _with_record(problem, self._longest)
            yield problem
