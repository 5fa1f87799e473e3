"""One whole game on the simulated table, through clicks and drops."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from random import Random
from typing import Any

from pnp.check.play.guide import Disagreement, Guide, require
from pnp.check.play.mischief import Mischief
from pnp.check.play.referee import Referee, bystander_among
from pnp.simtable.observations import SPECTATOR
from pnp.simtable.table import Table

DISRUPTIVE = 0.2  # of all actions
HASTY = 0.3  # of those, the share that come while the last move is still under way
MOST_ACTIONS = 5000
MOST_SET_UPS = 20
SEATINGS = ("people", "people", "people", "bot", "alone")


class Playthrough:
    """`seating` is "people", "bot" (against a person) or "alone" (one person in every seat).
    Nobody sits in the `absent` colours."""

    most_actions: int | None = None  # after which the game is left unfinished

    def __init__(
        self,
        save: Mapping[str, Any],
        guide: Guide[Any],
        colours: Sequence[str],
        seed: int,
        seating: str | None = None,
        absent: Collection[str] = (),
    ) -> None:
        self.chance = chance = Random(seed)
        self.seating = seating or chance.choice(SEATINGS)
        self.host = chance.choice(colours)
        others = [each for each in colours if each != self.host and self.seating == "people"]
        bystander = {bystander_among([*colours, *absent])} - {SPECTATOR}
        self.table = Table(save, seed, (self.host, *others, *bystander))
        self.referee = Referee(self.table, guide, colours)
        self.mischief = Mischief(self.referee, chance)
        self.counts: Counter[str] = Counter()  # of each kind of action
        self.doing = "loading the save"

    def run(self) -> None:
        """Raises Disagreement at the first fault."""
        try:
            self.referee.require_no_error()
            self.set_up()
            self.play()
        except Disagreement as error:
            self.referee.require_no_error()  # an error in the script explains all else
            moves = len(self.referee.moves)
            raise Disagreement(f"{error} (after {moves} moves, while {self.doing})") from None

    def _texts(self) -> dict[str, str]:
        return {control.id: control.text for control in self.table.controls(self.host)}

    def _set_seat(self, number: int, wanted: str) -> None:
        for _ in range(len(self.referee.colours) + 2):
            texts = self._texts()
            if "pick-1" in texts:
                self.referee.person(self.host, self.chance).click(
                    lambda text: text.startswith(wanted), wanted
                )
            elif texts.get(f"option-{number}", "").startswith(wanted):
                return
            else:
                self.table.click(self.host, f"option-{number}")
        raise Disagreement(f"the set-up panel cannot make seat {number} `{wanted}`")

    def _choose_options(self) -> None:
        rows = [name for name in self._texts() if name.startswith("option-")]
        for row in rows[len(self.referee.colours) :]:
            if self.chance.random() < 0.4:
                self.table.click(self.host, row)
                while picks := [name for name in self._texts() if name.startswith("pick-")]:
                    self.table.click(self.host, self.chance.choice(picks))

    def set_up(self, choose_options: bool = True) -> None:
        self.doing = "setting up"
        require(not self.referee.saved()["record"], "the game is dealt before anyone presses Start")
        people: list[str | None] = []
        for number, colour in enumerate(self.referee.colours, 1):
            if colour == self.host or self.seating == "people":
                people.append(colour)
            elif self.seating == "bot":
                people.append(None)
                self._set_seat(number, "Bot")
            else:
                people.append(self.host)
                self._set_seat(number, self.chance.choice(("Empty", f"Played by {self.host}")))
        for _ in range(MOST_SET_UPS):  # some choices clash, and are refused
            if choose_options:
                self._choose_options()
            self.table.click(self.host, "start")
            if self.referee.saved()["record"]:
                break
        self.referee.begin(people)
        self.referee.compare()

    def move(self) -> None:
        """A random legal move, by one of the people who have one to make."""
        referee, rules = self.referee, self.referee.rules
        seat = self.chance.choice(referee.acting())
        colour = referee.people[seat - 1]
        assert colour, "at rest, only people are to move"
        seat = next(each for each in referee.acting() if referee.people[each - 1] == colour)
        count, state, moves = referee.guide.together(referee.state), referee.turn_of(seat), []
        for _ in range(count or 1):
            moves.append(self.chance.choice(rules.legal(state)))
            state = rules.apply(state, moves[-1])
        self.doing = f"{colour} plays `{', '.join(moves)}`"
        referee.guide.make(self.referee.person(colour, self.chance, seat), referee.state, moves)
        if count:
            referee.promised[seat] = moves
        else:
            referee.push(moves[0])
        self.counts["move"] += 1

    def _disrupt(self, at_rest: bool) -> None:
        deed = self.chance.choice(self.mischief.kinds(at_rest))
        self.doing = f"someone tries `{deed.__name__}`"
        deed()
        self.counts[deed.__name__] += 1
        if self.mischief.is_before_game:
            self.mischief.is_before_game = False
            self.table.settle()
            self.set_up()

    def play(self) -> None:
        referee, is_at_rest = self.referee, True
        for _ in range(MOST_ACTIONS):
            is_disruptive = self.chance.random() < DISRUPTIVE
            if is_disruptive and not is_at_rest and self.chance.random() < HASTY:
                self.table.advance(self.chance.randint(0, 50))
                referee.follow()
                self._disrupt(at_rest=False)
                continue
            referee.compare()
            if not referee.acting():
                referee.compare_notebook()
                return
            if self.most_actions and self.counts.total() >= self.most_actions:
                return
            if is_disruptive:
                referee.compare_notebook()
                self._disrupt(at_rest=True)
            else:
                self.move()
            is_at_rest = is_disruptive
        raise Disagreement("the game does not end")
