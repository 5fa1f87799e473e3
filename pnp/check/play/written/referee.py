"""Follows a game in the rules language, whose steps at once may have any number of moves."""

from collections.abc import Sequence
from typing import Any

from pnp.check.play.guide import require
from pnp.check.play.referee import Referee, bystander_among
from pnp.check.play.written.guide import WrittenGuide
from pnp.rules.interface import IllegalMove
from pnp.simtable.table import Table


class WrittenReferee(Referee[Any]):
    """`promised` has each seat's moves so far in a step made at once."""

    guide: WrittenGuide

    def __init__(self, table: Table, guide: WrittenGuide, chairs: Sequence[str]) -> None:
        super().__init__(table, guide, chairs)
        self.bystander = bystander_among(chairs)
        self._is_in_turn = False  # a drafted move was refused, so the step ends turn by turn

    def seat(self, colours: Sequence[str]) -> None:
        self.colours = colours
        self.guide.seat(colours)

    def is_secret_step(self, state: Any) -> bool:
        return bool(self.guide.rules.together(state))

    def is_drafting(self) -> bool:
        return self.is_secret_step(self.state) and not self._is_in_turn

    def turn_of(self, seat: int) -> Any:
        self.guide.drafts = self.promised
        return self.guide.own_state(self.state, seat) if self.is_drafting() else self.state

    def acting(self) -> list[int]:
        seats = range(1, len(self.people) + 1)
        return [seat for seat in seats if self.rules.player(self.turn_of(seat)) == seat]

    def push(self, move: str) -> None:
        super().push(move)
        self._is_in_turn = self._is_in_turn and self.is_secret_step(self.state)

    def _follow_secret_step(self, moves: Sequence[str]) -> None:
        if self._is_in_turn:
            self._push_unasked(moves[0])
            return
        promised, self.promised = self.promised, {}
        for move in moves:
            seat = self.rules.player(self.state) or 0
            if share := promised.get(seat):
                require(share[0] == move, f"seat {seat}'s secret choice was changed")
                promised[seat] = share[1:]
                self.push(move)
            else:
                self._push_unasked(move)
            if not self.is_secret_step(self.state):
                break
        for seat, share in promised.items():
            if share and self.rules.player(self.state) == seat and self._is_refused(share[0]):
                self._is_in_turn = True
        is_lost = any(share and self.people[seat - 1] for seat, share in promised.items())
        require(self._is_in_turn or not is_lost, "the table recorded half of a secret step")

    def _is_refused(self, move: str) -> bool:
        try:
            self.rules.apply(self.state, move)
        except IllegalMove:
            return True
        return False

    def _follow_seals(self, saved: dict[str, Any]) -> None:
        for seat, draft in enumerate(saved.get("drafts", []), 1):
            is_kept = not self.people[seat - 1] or draft == self.promised.get(seat, [])
            require(is_kept, f"the table has {draft} as the secret choice of seat {seat}")
            self.promised[seat] = draft

    def follow_rewind(self) -> bool:
        self._is_in_turn = False
        if is_this_game := super().follow_rewind():
            self.promised = dict(enumerate(self.saved()["drafts"], 1))
        return is_this_game

    def verdict(self) -> tuple[list[int], str | tuple[str, ...]]:
        winners = self.guide.rules.winners(self.state) or []
        if not winners:
            return [], "Nobody wins"
        if len(winners) == len(self.people) > 1:
            return [], ("A draw", "Everyone wins")
        return list(winners), "wins" if len(winners) == 1 else "win"

    def check_secrets(self) -> None:
        self.guide.drafts, self.guide.is_free = self.promised, bool(self.saved().get("free"))
        super().check_secrets()
