"""What the checker must know of one game's table. Its subclass is a game's `table_guide`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic

from pnp.rules.interface import Record, Rules, State
from pnp.simtable.observations import Piece
from pnp.simtable.table import Table

MOST_PAGES = 100


class Disagreement(Exception):
    """The table, the screen or the notebook differs from the model, or gives a secret away."""


def require(holds: object, message: str) -> None:
    if not holds:
        raise Disagreement(message)


def as_read(text: str) -> str:
    """Without the invisible letters that keep a designer's text from being taken for markup."""
    return text.replace("\u200b", "")


@dataclass(frozen=True, slots=True)
class Person:
    """Someone at the table, acting for one seat."""

    table: Table
    colour: str
    seat: int
    chance: Random
    record: Record  # the deal

    def click(self, fits: Callable[[str], bool], what: str) -> None:
        """Click the choice on screen whose text `fits`, turning pages to find it."""
        for _ in range(MOST_PAGES):
            controls = self.table.controls(self.colour)
            choices = [each for each in controls if each.id.startswith(("choice-", "pick-"))]
            if found := next((each for each in choices if fits(as_read(each.text))), None):
                self.table.click(self.colour, found.id)
                return
            more = next((each for each in choices if each.text.startswith("More (")), None)
            if not more:
                break
            self.table.click(self.colour, more.id)
        raise Disagreement(f"{self.colour}'s screen has no button for {what}")

    def choose(self, opening: str) -> None:
        """Click the choice whose first line, or whole text, is `opening`."""
        self.click(lambda text: f"{text}\n".startswith(f"{opening}\n"), f"`{opening}`")

    def press(self, pieces: Iterable[Piece], what: str) -> None:
        """Click the button of the first of `pieces`."""
        piece = next(iter(pieces), None)
        pressed = piece and piece.buttons and self.table.press(self.colour, piece.guid, 0)
        require(pressed, f"{self.colour} finds no button on the table for {what}")

    def lift(self, piece: Piece) -> None:
        require(self.table.pick_up(self.colour, piece.guid), f"{piece.notes} cannot be picked up")
        self.table.advance(self.chance.randint(8, 30))

    def drop(self, x: float, z: float) -> None:
        self.table.drop(self.colour, x, z)


def in_play(table: Table) -> list[Piece]:
    """The cards, tokens and dice in view: not the signs, the rulebook or the parked stock."""
    return [
        piece
        for piece in table.pieces()
        if piece.notes and piece.notes != "rulebook" and piece.y > 0 and piece.width < 20
    ]


def signs(table: Table, label: str = "") -> list[Piece]:
    """The flat plates whose label starts with `label`."""
    return [
        piece
        for piece in table.pieces()
        if piece.type == "Block" and piece.buttons and piece.buttons[0].label.startswith(label)
    ]


class Guide(Generic[State]):
    """As it stands, this is the guide to a game that is played from the screen alone."""

    def __init__(self, rules: Rules[State]) -> None:
        self.rules = rules

    def together(self, state: State) -> int:
        """How many moves each player makes in secret, if this step is made by all at once."""
        return 0

    def is_forced(self, state: State) -> bool:
        """Whether the table makes the move by itself."""
        return len(self.rules.legal(state)) == 1

    def reveals(self, before: State, after: State) -> bool:
        """Whether a move shows something hidden, and so cannot be taken back."""
        return False

    def make(self, person: Person, state: State, moves: Sequence[str]) -> None:
        """Make one move, or a player's share of a secret step, by dragging or by clicking."""
        person.click(lambda text: text == moves[0], f"`{moves[0]}`")

    def blunder(self, person: Person, state: State) -> None:
        """Try something that the rules refuse, and require that the table says why."""

    def compare(self, table: Table, state: State, people: Sequence[str | None]) -> None:
        """Require that the table and the screen show `state`. `people` has None for a bot."""

    def check_secrets(self, table: Table, state: State, who: str, seats: Sequence[int]) -> None:
        """Require that `who`, who plays `seats`, can learn nothing that they should not."""

    def check_open_record(self, written: Any, state: State) -> None:
        """Require that a record in the notebook of an unfinished game gives nothing away."""
        raise Disagreement("the notebook shows the record before the game is over")
