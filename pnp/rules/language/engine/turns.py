"""Waiting for a move, making one, steps made at once, and the end of the game."""

from contextlib import suppress
from typing import Any

from pnp.rules.interface import BadRecord, IllegalMove
from pnp.rules.language.engine import cards
from pnp.rules.language.engine.state import (
    ACTORS,
    BY_HAND,
    DETAIL,
    ENDING,
    EVERYONE,
    FRAME,
    GAME,
    LOG,
    MOVER,
    OFFERS,
    PLAYERS,
    TOGETHER,
    Frame,
    State,
    fault,
    resume,
)
from pnp.rules.language.engine.words import DESIGNER, worded
from pnp.rules.language.faults import RulesFault
from pnp.rules.language.limits import LOG_LINES

EVERYBODY = -1  # in a step made at once, when nobody acts alone


def wait(s: State, player: int, frame: Frame, offers: dict[str, Frame]) -> None:
    s[MOVER], s[FRAME], s[OFFERS] = player, frame, offers


def stuck(s: State, player: int, line: int) -> None:
    message = f"player {player} has no legal move here; add an option, or `, if possible`"
    raise fault(s, line, message)


def ran_out(s: State, line: int) -> None:
    raise fault(s, line, "the rules end here with no winner; add a step such as `nobody wins`")


def refuse_setup(s: State, reason: list[Any] | None) -> None:
    if reason:
        raise BadRecord(worded(s, reason, DESIGNER))


def note(s: State, option: int, move: str, reason: Any, label: Any, values: list[Any]) -> None:
    s[DETAIL]["options"].append((option, move, reason, label, values))


def prompt(s: State, asking: Any, telling: Any, line: int) -> None:
    s[DETAIL].update(asking=asking, telling=telling, line=line)


def say(s: State, message: list[Any], reader: int, me: int, line: int) -> None:
    if len(s[LOG]) >= LOG_LINES:
        raise fault(
            s, line, f"{LOG_LINES:,} lines were said without a move; it may be an endless loop"
        )
    s[LOG] = [*s[LOG], (reader or (me if s[TOGETHER] else 0), message)]


def finish(s: State, winners: list[int], scores: Any, line: int) -> None:
    if s[TOGETHER]:
        raise fault(s, line, "the game cannot end inside a step made at once; end it after that")
    s[ENDING] = [player for player in s[EVERYONE] if player in winners], scores
    s[MOVER], s[FRAME], s[OFFERS] = 0, False, {}


def rank(s: State, scores: list[list[int]], signs: list[int], line: int) -> None:
    winners = s[PLAYERS]
    for each, sign in zip(scores, signs, strict=True):
        best = max((each[player - 1] * sign for player in winners), default=0)
        winners = [player for player in winners if each[player - 1] * sign == best]
    finish(s, winners, scores[0], line)


def begin_together(s: State, players: list[int], frame: Frame, line: int) -> Frame:
    if s[TOGETHER]:
        raise fault(s, line, "a step made at once cannot hold another")
    s[ACTORS], s[FRAME] = players, frame
    s[TOGETHER] = s[:], [], EVERYBODY
    return frame


def end_together(s: State, frame: Frame) -> Frame | None:
    if s[TOGETHER][2] != EVERYBODY:
        s[MOVER], s[OFFERS] = 0, {}
        return None
    s[TOGETHER] = s[ACTORS] = False
    return frame


def alone(s: State, player: int) -> State:
    """The step made at once, as it would stand if only this player took part."""
    before, moves, _ = s[TOGETHER]
    own: State = before[:]
    own[TOGETHER] = before, [], player
    own[ACTORS] = [player] if player in before[ACTORS] else []
    resume(own, before[FRAME])
    with suppress(IllegalMove):  # a move may have been legal only through another player's
        for mover, move in moves:
            if mover == player:
                advance(own, move)
    return own


def advance(s: State, move: str) -> State:
    """Make a move in place. Raises IllegalMove, without the reason for a refused option."""
    frame, together = s[OFFERS].get(move), s[TOGETHER]
    if not frame:
        _by_hand(s, move)
    s[LOG] = []
    if together:
        s[TOGETHER] = together[0], [*together[1], (s[MOVER], move)], together[2]
    return resume(s, frame)


def _whole(word: str) -> int:
    digits = word.removeprefix("-")
    if not (digits.isascii() and digits.isdigit() and len(digits) < 10):
        raise IllegalMove("a move by hand needs a whole number there")
    return int(word)


def _card_at(s: State, zone: str, position: str) -> int:
    held, index = s[s[GAME].zone_at.get(zone, 0)], _whole(position)
    if not 1 <= index <= len(held):
        raise IllegalMove("there is no card in that place")
    card: int = held[index - 1]
    return card


def _by_hand(s: State, move: str) -> None:
    words = move.split(" ")
    form = (words[0], words[1], len(words)) if s[BY_HAND] and len(words) > 1 else None
    if form == ("by-hand", "move", 5):
        zone = s[GAME].zone_at.get(words[4], 0)
        try:
            cards.move(s, _card_at(s, *words[2:4]), zone, s[MOVER], False, 0)
        except RulesFault as error:
            raise IllegalMove(error.problems[0].message) from None
        return
    if form not in (("by-hand", "set", 4), ("by-hand", "mark", 6)):
        raise IllegalMove("")
    card = _card_at(s, *words[2:4]) if words[1] == "mark" else 0
    name, number = words[-2].replace("_", "-"), _whole(words[-1])
    for variable in s[GAME].data["variables"]:
        if variable["role"] != "value" or variable["kind"] not in ("number", "flag"):
            continue
        owners = {variable["name"]: card} if (variable["each"] == "card") == bool(card) else {}
        if variable["each"] == "player":
            owners = {} if card else {f"{variable['name']}-{p}": p for p in s[EVERYONE]}
        if name in owners:
            s[variable["at"] + owners[name]] = (
                number if variable["kind"] == "number" else number != 0
            )
            return
    raise IllegalMove("there is no such number to change by hand")
