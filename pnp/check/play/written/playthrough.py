"""Games in the rules language on the simulated table, with any number of players."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from pnp.check.play.guide import Disagreement, require
from pnp.check.play.mischief import Mischief
from pnp.check.play.playthrough import MOST_SET_UPS, Playthrough
from pnp.check.play.random_games import with_record
from pnp.check.play.written.guide import WrittenGuide
from pnp.check.play.written.referee import WrittenReferee
from pnp.simtable.table import Table

MOST_ACTIONS = 400  # in the first game, which is otherwise played to its end
LATER_ACTIONS = 100  # shared among the other games
_MOST_CLICKS = 30


def play_every_count(save: Mapping[str, Any], guide: WrittenGuide, chairs: Sequence[str]) -> Table:
    fewest, most = guide.outline["players"]
    games = [(count, "people") for count in range(fewest, most + 1)]
    games.append((fewest, "bot") if fewest > 1 else (most, "bot"))
    for seed, (count, seating) in enumerate(games):
        game = WrittenPlaythrough(save, guide, chairs, seed, seating, count)
        game.most_actions = min(30, LATER_ACTIONS // (len(games) - 1)) if seed else MOST_ACTIONS
        try:
            game.run()
        except Disagreement as error:
            message, referee = f"with {count} player{'s' * (count > 1)}, {error}", game.referee
            if referee.record:
                message = with_record(message, referee.record | {"moves": referee.moves})
            raise Disagreement(message) from None
    return game.table


class WrittenPlaythrough(Playthrough):
    referee: WrittenReferee

    def __init__(
        self,
        save: Mapping[str, Any],
        guide: WrittenGuide,
        chairs: Sequence[str],
        seed: int,
        seating: str | None = None,
        count: int | None = None,
    ) -> None:
        chance = Random(seed)
        self.count = count or chance.randint(*guide.outline["players"])
        taken = sorted(chance.sample(list(chairs), self.count), key=chairs.index)
        super().__init__(save, guide, taken, seed, seating, absent=set(chairs) - set(taken))
        self.referee = WrittenReferee(self.table, guide, chairs)
        self.mischief = Mischief(self.referee, self.chance)

    def _rows(self) -> dict[str, str]:
        """By its label, the button of each row of the set-up panel's first page."""
        texts = self.table.ui_text(self.host)
        rows = (name for name in self._texts() if name.startswith("option-"))
        return {texts.get(row.replace("option-", "option-label-"), ""): row for row in rows}

    def _set_row(self, label: str, wanted: str) -> None:
        for _ in range(_MOST_CLICKS):
            texts, row = self._texts(), self._rows().get(label, "")
            if "pick-1" in texts:
                person = self.referee.person(self.host, self.chance)
                person.click(lambda text: text.startswith(wanted), wanted)
            elif texts.get(row, "").startswith(wanted):
                return
            else:
                self.table.click(self.host, row or self._rows().get("", ""))
        raise Disagreement(f"the set-up panel cannot make {label} `{wanted}`")

    def _choose_options(self) -> None:
        for label, row in self._rows().items():
            if label not in ("", "Players") and not label.endswith(" seat"):
                if self.chance.random() < 0.4:
                    self.table.click(self.host, row)
                while picks := [name for name in self._texts() if name.startswith("pick-")]:
                    self.table.click(self.host, self.chance.choice(picks))

    def set_up(self, choose_options: bool = True) -> None:
        self.doing = "setting up"
        require(not self.referee.saved()["record"], "the game is dealt before anyone presses Start")
        if len(set(self.referee.guide.outline["players"])) > 1:
            self._set_row("Players", f"{self.count} player")
        colours = [label.split()[0] for label in self._rows() if label.endswith(" seat")]
        require(len(colours) == self.count, f"the set-up panel has the seats {colours}")
        self.referee.seat(colours)
        people: list[str | None] = []
        for colour in colours:
            is_taken = colour in self.table.seated
            people.append(colour if is_taken else None if self.seating == "bot" else self.host)
            self._set_row(
                f"{colour} seat", "Person" if is_taken else "Empty" if people[-1] else "Bot"
            )
        unchosen = self.table.save()
        for attempt in range(MOST_SET_UPS):  # the rules may refuse some choices
            if choose_options and attempt < MOST_SET_UPS - 1:
                self._choose_options()
            self.table.click(self.host, "start")
            if self.referee.saved()["record"]:
                break
            self.table.load(unchosen)
            self.table.settle()
        self.referee.begin(people)
        self.referee.compare()

    def move(self) -> None:
        referee = self.referee
        colour = referee.people[self.chance.choice(referee.acting()) - 1]
        assert colour, "at rest, only people are to move"
        seat = next(each for each in referee.acting() if referee.people[each - 1] == colour)
        move = self.chance.choice(referee.rules.legal(referee.turn_of(seat)))
        self.doing = f"{colour} plays `{move}`"
        referee.guide.make(referee.person(colour, self.chance, seat), referee.state, [move])
        if referee.is_drafting():
            referee.promised[seat] = [*referee.promised.get(seat, ()), move]
        else:
            referee.push(move)
        self.counts["move"] += 1
