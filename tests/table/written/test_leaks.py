"""The checker's guide finds faults that are planted in the general table."""

import json

import pytest

from pnp.check.play.guide import Disagreement
from pnp.check.play.table_play import guide_to, seat_colours
from pnp.check.play.written.playthrough import play_every_count
from tests.table.written.games import example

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
    "the others' cards lie face down, and can be peeked at": (
        "item.real or drawing.place.style.decoy",
        "item.real or 'playing/ace-spades'",
        "not is_reachable and (piece.plate or piece.keys or piece.fixed)",
        "not is_reachable and piece.plate",
        "entry.object.interactable = false",
        "",
        "Grey sees playing/ace-spades",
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
def test_a_planted_fault_is_found_with_a_record_to_replay(fault):
    rules, save = example("hearts")
    *edits, message = FAULTS[fault]
    script = save["LuaScript"]
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in script
        script = script.replace(old, new)
    with pytest.raises(Disagreement, match=message) as found:
        play_every_count({**save, "LuaScript": script}, guide_to(rules), seat_colours(rules))
    text = str(found.value)
    record = json.loads(text[text.index("{") : text.rindex("}") + 1])
    state = rules.start(record)
    for move in record["moves"]:
        state = rules.apply(state, move)
