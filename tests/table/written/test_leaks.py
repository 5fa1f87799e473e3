"""The checker's guide finds faults that are planted in the general table."""

import pytest

from pnp.check.play.guide import Disagreement
from tests.table.written.games import at_table, example

FAULTS = {
    "a hand is not hidden": (
        "local strangers = seats.strangers_to(only or { owner })",
        "local strangers = {}",
        "piece.only and seats.strangers_to(piece.only)",
        "piece.only and {}",
        "Grey sees playing",
    ),
    "all see which moves are legal": (
        "plate.owner, plate.only = turn.seat, { turn.seat }",
        "",
        "another player's buttons",
    ),
    "a number is wrong": (
        "names[value] or tostring(value)",
        "names[value] or tostring(value + 1)",
        "no sign of seat 1 reads",
    ),
    "an open card is missing": (
        "local top = stack[#stack]\n    if top.is_elsewhere then",
        "local top = stack[#stack]\n    if top.is_elsewhere or drawing.place.key == 'trick' then",
        "sees nothing in `trick`",
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_is_found(fault):
    rules, save = example("hearts")
    *edits, message = FAULTS[fault]
    script = save["LuaScript"]
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in script
        script = script.replace(old, new)
    with pytest.raises(Disagreement, match=message):
        at_table((rules, {**save, "LuaScript": script})).run()
