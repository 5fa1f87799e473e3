"""Whatever areas a project asks for, it is refused with a line or gets a table that checks."""

import random

import pytest

from pnp.check.save.areas import place_faults, set_up_faults, wanted_copies
from pnp.errors import PnpError
from pnp.table.planning import plan_table
from tests.table.harbour import harbour
from tests.table.projects import copies_in, unpainted_save

HELD = [
    *("goods", "orders", "coins", "pearls", "wood", "boats", "map"),
    *("{deck: goods, where: level = 1}", "{deck: goods, count: 3}", "{deck: wood, count: 2}"),
    *("{deck: goods, where: level = 2, count: 2}", "{deck: coins, count: 4}"),
    *("{deck: boats, count: 1}", "{deck: orders, count: 1}"),
]
KEYS = [
    *("slots: 2", "slots: 2x2", "slots: [[0, 0], [90, 20]]", "bag: yes", "bag: no", "bag: endless"),
    *("face: up", "face: down", "shuffle: no", "turn: 30", "label: Here", "counter: -3"),
    *("outline: circle", "size: 200x120mm", "on: map", "each-player: yes", "each-player: yes"),
]


def random_area(chance, number):
    keys = {key.partition(":")[0]: key for key in chance.sample(KEYS, chance.randint(0, 3))}
    if held := chance.sample(HELD, chance.randint(0, 2)):
        keys["holds"] = f"holds: [{', '.join(held)}]"
    if chance.random() < 0.6 and not keys.keys() & {"on", "each-player"}:
        keys["at"] = f"at: [{330 * number - 500}, 0]"
    return f"a{number}: {{{', '.join(keys.values())}}}"


@pytest.mark.parametrize("seed", [*range(20), 138, 208])
def test_random_areas(seed):
    chance = random.Random(seed)
    areas = "\n".join(random_area(chance, number) for number in range(chance.randint(1, 4)))
    try:
        game = harbour(areas, chance.choice(["", "deal: {orders: 1}", "each-player: wood"]))
        save, plan = unpainted_save(game), plan_table(game, None)
    except PnpError as error:
        refusals = error.problems
    else:
        refusals = ()
        assert copies_in(save) == wanted_copies(game, plan), areas
        assert [*place_faults(save, game, plan), *set_up_faults(save, game, plan)] == [], areas
    assert all(problem.place.line for problem in refusals)
