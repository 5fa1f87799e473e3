from random import Random

import pytest

from pnp.games.gang_fight.duel import DRAIN, GUARD, OFFENCE, solve
from tests.games.gang_fight.games import lua_of, model

STAKES = (100, 100, 1, 0)
MOST_INSTRUCTIONS_A_STEP = 10_000


@pytest.mark.parametrize(
    ("own", "foe", "falls", "fells"),
    [
        ((2, 2, None), (5, 0, None), False, True),
        ((2, 2, None), (5, 1, None), False, False),  # the foe answers the second token
        ((4, 1, (OFFENCE, 1, 4)), (5, 0, None), False, True),
        ((5, 1, (GUARD, 1, 3)), (-2, 0, None), False, False),
        ((1, 2, (DRAIN, 1, 3)), (9, 3, None), False, True),  # drained, the foe cannot answer
        ((0, 0, None), (0, 0, None), True, True),
    ],
)
def test_a_solved_fight(own, foe, falls, fells):
    assert solve(own, foe, False, STAKES)[1:3] == (falls, fells)


def test_the_lua_bot_beats_a_random_player_in_small_steps():
    rules, chance = model(), Random(7)
    sandbox = lua_of(rules)
    twin, think = sandbox.globals.PNP.rules, sandbox.globals.PNP.think
    random = sandbox.run(
        "local s = 7 return function(n) s = s * 16807 % 2147483647 return s % n + 1 end"
    )
    games, wins = 60, 0
    for number in range(games):
        record, bot = rules.new_record(chance), number % 2 + 1
        record["options"] = [name for name in rules.house_rules if chance.random() < 0.2]
        state = twin.start(sandbox.to_lua(record))
        while player := twin.player(state):
            move = chance.choice(list(twin.legal(state).values()))
            if player == bot:
                step = think(twin.view(state, bot), random)
                while not (move := sandbox.call(step)):
                    assert sandbox.spent <= MOST_INSTRUCTIONS_A_STEP
            state = twin.apply(state, move)
        wins += twin.result(state).winner == bot
    assert wins >= 0.85 * games
