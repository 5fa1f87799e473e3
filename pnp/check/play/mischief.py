"""What people do to a game besides playing it. None of it may change the position by stealth."""

from collections.abc import Callable
from random import Random
from typing import Any

from pnp.check.play.guide import in_play, require
from pnp.check.play.referee import Referee
from pnp.simtable.observations import SPECTATOR, Piece

WATCHED_FRAMES = 125  # the mod looks for silent mishaps every two seconds
SPAWN_FRAMES = 7  # a new object shows no picture until it has spawned


class Mischief:
    def __init__(self, referee: Referee[Any], chance: Random) -> None:
        self.referee, self.table, self.chance = referee, referee.table, chance
        self.bystander = referee.bystander
        self.is_before_game = False  # a rewind has gone back past Start

    def kinds(self, at_rest: bool) -> list[Callable[[], None]]:
        """With repeats, as weights. Some need a position in which no move is under way."""
        anytime = [*[self.manhandle] * 5, self.reload, self.reload, self.rewind]
        if not at_rest:
            return anytime
        wrong_moves = [*[self.blunder] * 4, self.out_of_turn, self.out_of_turn, self.spectate]
        return [*anytime, *wrong_moves, self.fumble, self.change_seat, self.undo, self.free_play]

    def _players(self) -> list[str]:
        return [colour for colour in dict.fromkeys(self.referee.people) if colour]

    def _idlers(self) -> list[str]:
        busy = {self.referee.people[seat - 1] for seat in self.referee.acting()}
        return [colour for colour in (*self._players(), self.bystander) if colour not in busy]

    def _spot(self, pieces: list[Piece]) -> tuple[float, float]:
        if pieces and self.chance.random() < 0.6:
            other = self.chance.choice(pieces)
            return other.x, other.z
        return self.chance.uniform(-26, 26), self.chance.uniform(-21, 21)

    def _drag(self, who: str, piece: Piece, x: float, z: float) -> None:
        if piece.locked:
            self.table.toggle_lock(who, piece.guid)
        if self.table.draw(who, piece.guid) or self.table.pick_up(who, piece.guid):
            self.table.advance(self.chance.randint(0, 20))
            self.table.drop(who, x, z)

    def _throw(self, who: str, piece: Piece, x: float, z: float) -> None:
        if self.table.pick_up(who, piece.guid):
            self.table.throw(who, x, z)

    def _handle_a_piece(self, who: str, may_move: bool) -> None:
        """`may_move` allows what could be a real move, were it the turn of `who`."""
        table, pieces = self.table, in_play(self.table)
        loose = [piece for piece in pieces if not piece.locked]
        if not pieces:
            return
        piece = self.chance.choice(loose if loose and self.chance.random() < 0.5 else pieces)
        guid, (x, z) = piece.guid, self._spot(pieces)
        deeds: list[Callable[[], object]] = [
            lambda: table.delete(who, guid),
            lambda: table.copy(who, guid, x, z),
            lambda: table.toggle_lock(who, guid),
            lambda: table.rotate(who, guid, 90),
            lambda: table.shuffle(who, guid),
            lambda: table.type_number(who, guid, self.chance.randint(1, 6)),
            lambda: table.group(who, [each.guid for each in loose]),
            lambda: (table.peek(who, guid), table.search(who, guid)),
        ]
        if not piece.moving:
            deeds.append(lambda: self._throw(who, piece, x, z))
        if may_move:
            deeds.append(lambda: self._drag(who, piece, x, z))
            deeds.append(
                lambda: (piece.locked and table.toggle_lock(who, guid), table.flip(who, guid))
            )
        self.chance.choice(deeds)()

    def _watch(self) -> None:
        self.table.advance(SPAWN_FRAMES)
        self.referee.follow()
        self.referee.check_secrets()
        self.table.advance(WATCHED_FRAMES)

    def manhandle(self) -> None:
        who = self.chance.choice([*self._players(), self.bystander])
        self._handle_a_piece(who, may_move=who == self.bystander)
        self._watch()

    def blunder(self) -> None:
        seat = self.chance.choice(self.referee.acting())
        colour = self.referee.people[seat - 1]
        assert colour, "at rest, only people are to move"
        self.referee.guide.blunder(
            self.referee.person(colour, self.chance, seat), self.referee.state
        )

    def fumble(self) -> None:
        """The mover holds a piece for a while, perhaps through a reload, and puts it back."""
        who = self.referee.people[self.chance.choice(self.referee.acting()) - 1]
        loose = [piece for piece in in_play(self.table) if not piece.locked]
        piece = self.chance.choice(loose) if loose else None
        if who and piece and self.table.pick_up(who, piece.guid):
            self.table.advance(WATCHED_FRAMES)
            held = self.table.piece(piece.guid)
            require(
                held and held.held_by == who, "the script takes a piece out of the mover's hand"
            )
            if self.chance.random() < 0.5:
                self.reload()
            self.table.drop(who, piece.x, piece.z)

    def out_of_turn(self) -> None:
        who = self.chance.choice(self._idlers())
        pieces = self.table.pieces()
        buttons = [piece for piece in pieces if piece.buttons and piece.buttons[0].clickable]
        if buttons and self.chance.random() < 0.5:
            self.table.press(who, self.chance.choice(buttons).guid, 0)
        else:
            self._handle_a_piece(who, may_move=True)
            self._watch()

    def spectate(self) -> None:
        who = self.chance.choice((SPECTATOR, self.bystander))
        before = self.table.script_state()
        for control in self.table.controls(who):
            self.table.click(who, control.id)
        require(self.table.script_state() == before, "a spectator's click changed the game")

    def change_seat(self) -> None:
        """A player stands up, and while they are away the others look for their secrets."""
        who = self.chance.choice(self._players())
        self.table.leave(who)
        self.table.advance(self.chance.randint(1, 90))
        self.referee.check_secrets()
        self.table.sit(who)

    def reload(self) -> None:
        self.table.reload()
        self.referee.follow()
        self.referee.check_secrets()

    def rewind(self) -> None:
        if self.chance.random() < 0.5:  # to the middle of whatever is happening
            self.table.store_rewind()
            self.table.advance(self.chance.randint(0, 60))
        self.referee.follow()
        if not self.table.rewind():
            return
        self.is_before_game = not self.referee.follow_rewind()
        if not self.is_before_game:
            self.referee.check_secrets()
            self._undo_interruptions()

    def _undo_interruptions(self) -> None:
        """The rewind may have landed in free play, or on an open question."""
        saved = self.referee.saved()
        if saved.get("free") or saved.get("request"):
            self.table.settle()
            if saved.get("free"):
                self.table.click(self._players()[0], "free-play")
            else:
                self.referee.person(saved["request"]["by"], self.chance).choose("Withdraw")

    def undo(self) -> None:
        who = self.chance.choice(self._players())
        count = self.referee.undo_point(who)
        self.table.click(who, "undo")
        if count is None:
            return
        for other in self._players():
            if other != who:
                self.referee.follow()  # nothing is taken back before they answer
                agrees = self.chance.random() < 0.6
                self.referee.person(other, self.chance).choose("Allow" if agrees else "Refuse")
                if not agrees:
                    return
        self.referee.go_back(count)

    def free_play(self) -> None:
        players = self._players()
        self.table.click(self.chance.choice(players), "free-play")
        self.table.settle()
        is_stuck = any(
            piece.locked and piece.memo.startswith("pnp piece") for piece in in_play(self.table)
        )
        require(not is_stuck, "free play leaves a piece locked")
        for _ in range(self.chance.randint(0, 4)):
            if self.chance.random() < 0.15:
                self.table.reload()
            else:
                self._handle_a_piece(self.chance.choice([*players, self.bystander]), may_move=True)
            self.table.settle()
            self.referee.check_secrets()
        self.table.click(self.chance.choice(players), "free-play")
