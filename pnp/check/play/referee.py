"""Follows a game at the table with the Python model."""

import json
from collections.abc import Sequence
from random import Random
from typing import Any, Generic

from pnp.check.play.guide import Disagreement, Guide, Person, require
from pnp.rules.interface import BadRecord, IllegalMove, State
from pnp.simtable.observations import SPECTATOR
from pnp.simtable.table import Table


def bystander_among(colours: Sequence[str]) -> str:
    """Someone who is at the table but not in the game."""
    return next((each for each in ("Red", "Pink") if each not in colours), SPECTATOR)


class Referee(Generic[State]):
    """It takes the deal from the mod's saved state. A move is accepted only if a person has just
    made it, or if it is a bot's or forced, and the model allows it."""

    def __init__(self, table: Table, guide: Guide[State], colours: Sequence[str]) -> None:
        self.table, self.guide, self.rules, self.colours = table, guide, guide.rules, colours
        self.bystander = bystander_among(colours)
        self.record: dict[str, Any] = {}
        self.people: list[str | None] = []  # by seat, who plays it; None for a bot
        self.moves: list[str] = []
        self.states: list[State] = []
        self.promised: dict[int, list[str]] = {}  # by seat, its sealed share of a secret step
        self._visited: set[tuple[str, ...]] = set()

    @property
    def state(self) -> State:
        return self.states[-1]

    def saved(self) -> dict[str, Any]:
        text = self.table.script_state()
        self.require_no_error()
        require(text.isascii(), "the saved state is not plain ASCII")
        require("://" not in text, "the saved state holds a link, which an upload would miss")
        try:
            saved = json.loads(text)
        except ValueError:
            saved = None
        if not isinstance(saved, dict) or "record" not in saved:
            raise Disagreement("the script's onSave does not give the game's state")
        return saved

    def require_no_error(self) -> None:
        if self.table.faults:
            raise Disagreement(str(self.table.faults[0]))
        if self.table.attribute("fault", "active") == "true":
            raise Disagreement(self.table.attribute("fault-text", "text") or "the script paused")

    def begin(self, people: Sequence[str | None]) -> None:
        self.people, self.record = list(people), self.saved()["record"]
        require(self.record, "Start does not begin a game")
        try:
            self.states = [self.rules.start(self.record)]
        except BadRecord as error:
            raise Disagreement(f"the model refuses the table's deal: {error}") from None
        self.moves, self.promised, self._visited = [], {}, {()}

    def person(self, colour: str, chance: Random, seat: int = 0) -> Person:
        return Person(self.table, colour, seat, chance, self.record)

    def seats_of(self, colour: str) -> list[int]:
        return [seat for seat, person in enumerate(self.people, 1) if person == colour]

    def is_secret_step(self, state: State) -> bool:
        return bool(self.guide.together(state))

    def acting(self) -> list[int]:
        """The seats that have something to decide."""
        if self.guide.together(self.state):
            return [seat for seat in range(1, len(self.people) + 1) if seat not in self.promised]
        player = self.rules.player(self.state)
        return [player] if player else []

    def push(self, move: str) -> None:
        try:
            self.states.append(self.rules.apply(self.state, move))
        except IllegalMove as error:
            raise Disagreement(f"the table allowed `{move}`, but: {error}") from None
        self.moves.append(move)
        self._visited.add(tuple(self.moves))

    def go_back(self, count: int) -> None:
        del self.moves[count:], self.states[count + 1 :]
        self.promised = {}

    def follow(self) -> None:
        """Catch up with the moves that needed no person."""
        saved = self.saved()
        require(saved["record"] == self.record, "the deal has changed in the middle of a game")
        moves = saved.get("moves", [])
        require(
            moves[: len(self.moves)] == self.moves,
            f"the table lost or changed a move; the last made was `{''.join(self.moves[-1:])}`",
        )
        while len(self.moves) < len(moves):
            if self.is_secret_step(self.state):
                self._follow_secret_step(moves[len(self.moves) :])
            else:
                self._push_unasked(moves[len(self.moves)])
        self._follow_seals(saved)

    def _follow_seals(self, saved: dict[str, Any]) -> None:
        for seat, sealed in enumerate(saved.get("sealed", []), 1):
            promised = self.promised.get(seat)
            require(promised in (None, sealed), f"the table lost the secret choice of seat {seat}")
            if sealed and not promised:
                is_open = self.people[seat - 1] and not self.guide.is_forced(self.turn_of(seat))
                require(not is_open, f"the table made the secret choice of seat {seat}")
                self.promised[seat] = sealed

    def turn_of(self, seat: int) -> State:
        """The position in which `seat` makes its first move of this step."""
        state = self.state
        for _ in range(self.guide.together(state) * (seat - 1)):
            state = self.rules.apply(state, self.rules.legal(state)[0])
        return state

    def _push_unasked(self, move: str) -> None:
        seat = self.rules.player(self.state)
        is_open = seat and self.people[seat - 1] and not self.guide.is_forced(self.state)
        require(not is_open, f"the table made the move `{move}`, which nobody asked for")
        self.push(move)

    def _follow_secret_step(self, moves: Sequence[str]) -> None:
        count, promised, self.promised = self.guide.together(self.state), self.promised, {}
        for seat in range(1, len(self.people) + 1):
            share = list(moves[count * (seat - 1) : count * seat])
            require(len(share) == count, "the table recorded half of a secret step")
            require(share == promised.get(seat, share), f"seat {seat}'s secret choice was changed")
            for move in share:
                (self.push if seat in promised else self._push_unasked)(move)

    def follow_rewind(self) -> bool:
        """Go back to the position that the table now has. False if it is before this game."""
        saved = self.saved()
        if saved["record"] != self.record:
            return False
        moves = saved.get("moves", [])
        require(tuple(moves) in self._visited, "a rewind led to a position that never was")
        self.go_back(0)
        for move in moves:
            self.push(move)
        self.promised = {seat: each for seat, each in enumerate(saved["sealed"], 1) if each}
        return True

    def undo_point(self, colour: str) -> int | None:
        """How many moves remain if `colour` takes back their last, or None if they may not."""
        for count in reversed(range(len(self.moves))):
            before, after = self.states[count : count + 2]
            if self.is_secret_step(before) or self.guide.reveals(before, after):
                break
            if self.rules.player(before) in self.seats_of(colour) and not self.guide.is_forced(
                before
            ):
                return count
        return None

    def check_secrets(self) -> None:
        for who in dict.fromkeys((*self.colours, self.bystander, SPECTATOR)):
            self.guide.check_secrets(self.table, self.state, who, self.seats_of(who))

    def compare(self) -> None:
        """Let everything come to rest, and require that it agrees with the model."""
        require(self.table.settle(600), "the table never comes to rest")
        self.follow()
        for seat in self.acting():
            is_open = self.people[seat - 1] and not self.guide.is_forced(self.turn_of(seat))
            require(is_open, "the game is stuck: a bot's or a forced move is not made")
        self._compare_heading()
        self.guide.compare(self.table, self.state, self.people)
        self.check_secrets()

    def verdict(self) -> tuple[list[int], str | tuple[str, ...]]:
        """The seats that the heading of a finished game names, and how it ends."""
        winner = (self.rules.result(self.state) or {})["winner"]
        return [winner], "wins" if winner else "draw"

    def _compare_heading(self) -> None:
        heading = self.table.ui_text(SPECTATOR).get("heading", "")
        seats, rest = (
            self.verdict() if self.rules.result(self.state) else (self.acting(), "to move")
        )
        words = heading.rpartition(": ")[2]
        named = [seat for seat, colour in enumerate(self.colours, 1) if colour in words]
        is_right = words.endswith(rest) and named == [seat for seat in seats if seat]
        require(is_right, f"the screen says `{heading}`, but the model has {seats} ({rest})")

    def compare_notebook(self) -> None:
        tabs = {tab.title: tab.body for tab in self.table.notebook}
        lines = tabs.get("Moves", "").splitlines()
        require(len(lines) == len(self.moves), "the notebook's log does not list every move")
        result = self.rules.result(self.state)
        try:
            written = json.loads(tabs.get("Record", ""))
        except ValueError:
            require(result is None, "the notebook has no record of the finished game")
            return
        if result is None:
            self.guide.check_open_record(written, self.state)
        try:
            state = self.rules.start(written)
            for move in written["moves"]:
                state = self.rules.apply(state, move)
        except (BadRecord, IllegalMove) as error:
            raise Disagreement(f"the notebook's record does not replay: {error}") from None
        same = self.rules.view(state, 0) == self.rules.view(self.state, 0)
        require(same and self.rules.result(state) == result, "the notebook has another game")
