"""The moves of the gang fight."""

from pnp.gamekit import IllegalMove
from pnp.games.gang_fight.fighters import Fighter
from pnp.games.gang_fight.state import (
    COLUMNS,
    DICE_A_ROUND,
    FIRST_STRIKE,
    LONG_STEP,
    SLOTS,
    WAR_CHEST,
    WAR_CHEST_TOKENS,
    Pair,
    Ranks,
    State,
    replaced,
)

_COLUMN_NAMED = {str(column + 1): column for column in range(COLUMNS)}
_DUTIES = {
    "place": "place a fighter",
    "speed": "give a die to speed",
    "pick": "open a pairing",
    "spend": "attack, defend, use a power or pass",
    "advance": "advance a support fighter into the gap",
}


def may_act(state: State, seat: int) -> bool:
    """In the two secret steps, both seats may act at once."""
    if state.phase == "place":
        return bool(state.hands[seat])
    if state.phase == "speed":
        return not state.speeds[seat]
    return state.phase != "over" and seat == state.seat


def legal(state: State, seat: int) -> list[str]:
    if not may_act(state, seat):
        return []
    if state.phase == "spend":
        moves = ["attack", "defend", "pass"] if state.tokens[seat] else ["pass"]
        power = state.pairing(seat, state.column)[0].power
        if power and power.cost <= state.tokens[seat] and not state.used_power[seat]:
            moves.append("power")
        return moves
    if state.phase == "pick":
        return [f"fight {column + 1}" for column in state.waiting]
    if state.phase == "advance":
        return [f"advance {column + 1}" for column in range(COLUMNS) if _in_reach(state, column)]
    if state.phase == "speed":
        return [f"speed {die}" for die in sorted(set(state.rolled[seat]))]
    return [f"place {fighter.id}" for fighter in state.hands[seat]]


def apply(before: State, seat: int, move: str) -> State:
    if before.phase == "over":
        raise IllegalMove("the game is over")
    if not may_act(before, seat):
        raise IllegalMove(f"it is player {before.seat + 1}'s move")
    state, phase = before.copy(), before.phase
    verb, _, subject = move.partition(" ")
    if phase == "spend" and move == "pass":
        _pass(state, seat)
    elif phase == "spend" and move in ("attack", "defend", "power"):
        _spend(state, seat, move)
    elif phase == "pick" and verb == "fight" and subject:
        _open_fight(state, _column(subject))
    elif phase == "advance" and verb == "advance" and subject:
        _advance(state, seat, _column(subject))
    elif phase == "speed" and verb == "speed" and subject:
        _choose_speed(state, seat, subject)
    elif phase == "place" and verb == "place" and subject:
        _place(state, seat, subject)
    else:
        raise IllegalMove(f"player {seat + 1} must {_DUTIES[phase]} now")
    return state


def winner(state: State) -> int:
    """The winning player of a finished game, or 0 for a draw."""
    first, second = state.is_beaten(0), state.is_beaten(1)
    if first != second:
        return 2 if first else 1
    first_losses, second_losses = map(len, state.lost)
    if first_losses == second_losses:
        return 0
    return 1 if first_losses < second_losses else 2


def falling(state: State) -> Pair[bool]:
    """Who would fall if the blows landed now."""
    falls = state.attack[1] >= state.defence[0], state.attack[0] >= state.defence[1]
    if all(falls) and FIRST_STRIKE in state.setup.house_rules:
        return state.faster != 0, state.faster != 1
    return falls


def faster_seat(state: State, speeds: Pair[int]) -> int:
    if speeds[0] != speeds[1]:
        return int(speeds[1] > speeds[0])
    return state.wins_tie


def _column(text: str) -> int:
    if text not in _COLUMN_NAMED:
        raise IllegalMove("the columns are 1, 2 and 3")
    return _COLUMN_NAMED[text]


def _with(ranks: Ranks, slot: int, fighter: Fighter | None) -> Ranks:
    return (*ranks[:slot], fighter, *ranks[slot + 1 :])


def _place(state: State, seat: int, fighter_id: str) -> None:
    hand = state.hands[seat]
    fighter = state.setup.rosters[seat].fighters.get(fighter_id)
    if fighter not in hand:
        raise IllegalMove(f"player {seat + 1} holds no such fighter to place")
    state.ranks = replaced(state.ranks, seat, _with(state.ranks[seat], SLOTS - len(hand), fighter))
    state.hands = replaced(state.hands, seat, tuple(each for each in hand if each is not fighter))
    if any(state.hands):
        state.seat = 0 if state.hands[0] else 1
    else:
        _begin_round(state)


def _begin_round(state: State) -> None:
    dice = state.setup.dice[state.round * DICE_A_ROUND : (state.round + 1) * DICE_A_ROUND]
    if len(dice) < DICE_A_ROUND:
        raise IllegalMove(
            f"the record has run out of dice: round {state.round + 1} needs four numbers"
        )
    kept = WAR_CHEST_TOKENS if WAR_CHEST in state.setup.house_rules else 0
    state.tokens = min(state.tokens[0], kept), min(state.tokens[1], kept)
    state.round += 1
    state.rolled = (dice[0], dice[1]), (dice[2], dice[3])
    state.speeds = (0, 0)
    state.fell = False
    state.waiting = tuple(range(COLUMNS))
    state.phase, state.seat = "speed", 0


def _choose_speed(state: State, seat: int, number: str) -> None:
    one, other = state.rolled[seat]
    if number not in (str(one), str(other)):
        raise IllegalMove(f"player {seat + 1}'s dice show {one} and {other}")
    state.speeds = speeds = replaced(state.speeds, seat, int(number))
    if not all(speeds):
        state.seat = 1 - seat
        return
    first, second = (state.tokens[at] + sum(state.rolled[at]) - speeds[at] for at in (0, 1))
    state.tokens = first, second
    state.faster = faster_seat(state, speeds)
    state.phase, state.seat = "pick", state.faster


def _open_fight(state: State, column: int) -> None:
    if column not in state.waiting:
        raise IllegalMove(f"column {column + 1} has already fought this round")
    assert state.faster is not None
    first, second = state.pairing(0, column)
    first_attack, first_defence = first.against(second, state.faster == 0)
    second_attack, second_defence = second.against(first, state.faster == 1)
    state.attack = first_attack, second_attack
    state.defence = first_defence - state.fatigue, second_defence - state.fatigue
    state.used_power, state.passed = (False, False), False
    state.column = column
    state.waiting = tuple(each for each in state.waiting if each != column)
    state.phase, state.seat = "spend", state.faster


def _spend(state: State, seat: int, move: str) -> None:
    if move == "power":
        cost, effect, amount = _pay_for_power(state, seat)
    elif state.tokens[seat]:
        cost, effect, amount = 1, "attack" if move == "attack" else "defence", 1
    else:
        raise IllegalMove(f"player {seat + 1} has no tokens left")
    foe = 1 - seat
    state.tokens = replaced(state.tokens, seat, state.tokens[seat] - cost)
    if effect == "attack":
        state.attack = replaced(state.attack, seat, state.attack[seat] + amount)
    elif effect == "defence":
        state.defence = replaced(state.defence, seat, state.defence[seat] + amount)
    elif effect == "weaken":
        state.attack = replaced(state.attack, foe, state.attack[foe] - amount)
    elif effect == "expose":
        state.defence = replaced(state.defence, foe, state.defence[foe] - amount)
    else:
        state.tokens = replaced(state.tokens, foe, max(0, state.tokens[foe] - amount))
    state.seat, state.passed = foe, False


def _pay_for_power(state: State, seat: int) -> tuple[int, str, int]:
    power = state.pairing(seat, state.column)[0].power
    if power is None:
        raise IllegalMove("this fighter has no power")
    if state.used_power[seat]:
        raise IllegalMove("a power can be used only once a fight")
    if power.cost > state.tokens[seat]:
        raise IllegalMove(
            f"the power costs {power.cost} and player {seat + 1} "
            f"has only {state.tokens[seat]} to spend"
        )
    state.used_power = replaced(state.used_power, seat, True)
    return power.cost, power.effect, state.power_amount(seat, state.column)


def _pass(state: State, seat: int) -> None:
    if not state.passed:
        state.seat, state.passed = 1 - seat, True
        return
    for owner, falls in enumerate(falling(state)):
        if falls:
            fallen = state.ranks[owner][state.column]
            assert fallen
            state.lost = replaced(state.lost, owner, (*state.lost[owner], fallen))
            state.ranks = replaced(
                state.ranks, owner, _with(state.ranks[owner], state.column, None)
            )
            state.fell = True
    if state.fell and (state.is_beaten(0) or state.is_beaten(1)):
        state.phase = "over"
    else:
        _go_on(state)


def _go_on(state: State) -> None:
    """After a fight or a refill: the next gap, the next pairing or the next round."""
    assert state.faster is not None
    slower = 1 - state.faster
    for seat in (state.faster, slower):
        if state.ranks[seat][state.column] is None:
            state.phase, state.seat = "advance", seat
            return
    if state.waiting:
        is_second_fight = len(state.waiting) == COLUMNS - 1
        state.phase, state.seat = "pick", slower if is_second_fight else state.faster
    else:
        state.wins_tie = slower
        state.fatigue = 0 if state.fell else state.fatigue + 1
        _begin_round(state)


def _in_reach(state: State, column: int) -> bool:
    return abs(column - state.column) <= 1 or LONG_STEP in state.setup.house_rules


def _advance(state: State, seat: int, column: int) -> None:
    if not _in_reach(state, column):
        raise IllegalMove(
            f"the gap in column {state.column + 1} must be filled "
            "from the same column or a neighbouring one"
        )
    ranks, pile = state.ranks[seat], state.reinforcements[seat]
    ranks = _with(ranks, state.column, ranks[COLUMNS + column])
    state.ranks = replaced(state.ranks, seat, _with(ranks, COLUMNS + column, pile[0]))
    state.reinforcements = replaced(state.reinforcements, seat, pile[1:])
    _go_on(state)
