"""The Kingdom Realms table."""

import pytest

from pnp.check.play.guide import signs
from pnp.games.kingdom_realms import table as places
from pnp.simtable import geometry, screen
from tests.games.kingdom_realms.editions import EXTRA_REALMS, edited
from tests.tts.games import at_table, begun, cards, choices, last_message, mover, saved, with_lua
from tests.tts.saves import unpainted_save

GAME = "kingdom-realms"


@pytest.mark.parametrize(("seed", "seating"), [(10, "people"), (11, "bot"), (12, "alone")])
def test_a_disruptive_game_agrees_with_the_model(seed, seating):
    game = at_table(GAME, seed, seating)
    game.run()
    assert game.referee.state.step == "over" and game.counts.total() > game.counts["move"]


def pick(game, row, text):
    game.table.click("White", f"option-{row}")
    game.referee.person("White", game.chance).choose(text)


def test_the_set_up_panel_chooses_realms_and_the_starter():
    game = at_table(GAME)
    pick(game, 4, "Troll Bridge")
    pick(game, 6, "Troll Bridge")
    game.table.click("White", "start")
    assert "two lanes" in last_message(game) and saved(game)["record"] is None
    pick(game, 6, "Crown Keep")
    for _ in range(2):
        game.table.click("White", "option-3")
    game.table.reload()
    game.table.settle()
    game.set_up(choose_options=False)
    record = game.referee.record
    assert record["realms"][::2] == ["toll-count", "match-last"] and record["start"] == 2


def test_an_illegal_drop_returns_the_card_and_names_the_rule():
    game = at_table(GAME)
    pick(game, 4, "Ember Mountain")
    game.set_up(choose_options=False)
    black = next(
        c for c in cards(game, "playing") if c.notes.endswith(("spades", "clubs", "moons"))
    )
    game.table.pick_up(mover(game), black.guid)
    assert [bool(realm.highlight) for realm in cards(game, "realms") if realm.x < -5] == [False]
    game.table.drop(mover(game), places.LANE_AREAS[0].x, -8)
    assert "Ember Mountain" in last_message(game) and "red" in last_message(game)
    game.referee.compare()


def test_an_effect_lights_its_targets_and_can_be_declined():
    game = begun(
        GAME,
        until=lambda state: (
            state.step == "hide" and len(state.legal) > 1 and "hide" not in state.legal
        ),
    )
    targets = {move.split()[1] for move in game.referee.state.legal if move != "pass"}
    buttons = {card.notes.split("/")[1]: card for card in cards(game, "playing") if card.buttons}
    assert buttons.pop(game.referee.state.card).buttons[0].label == "Decline"
    assert set(buttons) == targets and all(card.highlight for card in buttons.values())
    assert choices(game, mover(game))[-1] == "Decline"


@pytest.mark.parametrize("seating", ["people", "bot", "alone"])
def test_the_supply_faces_the_person_who_must_read_it(seating):
    game = begun(GAME, 1, seating)
    for _ in range(4):
        supply = [card for card in cards(game, "playing") if places.SUPPLY.holds(card.x, card.z)]
        assert {card.turn for card in supply} == {180 if mover(game) == "White" else 0}
        game.move()
        game.referee.compare()


CROWDED = """
    local start = PNP.rules.start
    PNP.rules.start = function(record)
      local state = start(record)
      state.deck, state.supply, state.round, state.step, state.player = {}, {}, 6, "over", 0
      for index, card in ipairs(record.deck) do
        local side = index %% 2 + 1
        local entry = { card = card, side = side, up = index %% 5 > 0 }
        if index <= %d then table.insert(state.lanes[3], entry)
        else table.insert(state.hands[side], card) end
      end
      return state
    end
"""


def assert_tidy(table):
    assert not table.faults and not geometry.off_table(table) and not geometry.cramped_labels(table)
    assert [
        (low.notes, top.notes) for low, top, _ in geometry.overlaps(table) if low.width < 20
    ] == []
    for who in ("White", "Blue", "Grey"):
        assert screen.misfits(table, who) == []


@pytest.mark.parametrize("in_the_lane", [24, 0])
def test_the_longest_lane_and_the_fullest_hands_fit(in_the_lane):
    game = at_table(GAME, save=with_lua(GAME, CROWDED % in_the_lane))
    game.table.click("White", "start")
    game.table.settle()
    assert_tidy(game.table)
    lying = cards(game, "playing")
    assert len(lying) == 30 and all(card.turn == (180 if card.z < 0 else 0) for card in lying)
    in_lane = [card for card in lying if places.LANE_AREAS[2].holds(card.x, card.z)]
    assert len(in_lane) == in_the_lane and all(card.depth > 2.9 for card in in_lane)


def test_nothing_is_cramped_at_any_point_of_a_game():
    game = begun(GAME, 2)
    while game.referee.acting():
        game.move()
        game.referee.compare()
        if len(game.referee.moves) % 4 == 0:
            assert_tidy(game.table)
    assert len(signs(game.table)) == 14


HOUSE_RULES = [(f"{name}: false", f"{name}: true") for name in ("bold-fives", "must-play")]
EDITS = {
    "house rules": {"replace": HOUSE_RULES},
    "more of everything": {
        "realms": EXTRA_REALMS + "".join(f"r{n},Realm {n},,,,,,most cards,\n" for n in range(9)),
        "replace": [("supply: 5", "supply: 15")],
    },
    "odd names": {"replace": [("hearts", "cœurs♥"), ("Troll Bridge", "<b>[ff0000]Troll & 'Co'")]},
    "landscape": {"replace": [("size: poker", "size: 88x63mm"), ("supply: 5", "supply: 3")]},
}


@pytest.mark.parametrize("edit", EDITS)
def test_the_table_follows_an_edited_source(edit, tmp_path):
    rules = edited(tmp_path, **EDITS[edit])
    game = at_table(GAME, 5, rules=rules, save=unpainted_save(rules))
    texts = game.table.ui_text("Grey")["house-rules"]
    assert ("Bold fives" in texts and "Must play" in texts) == (edit == "house rules")
    assert screen.misfits(game.table, "White") == []
    if edit == "odd names":
        pick(game, 4, "<b>[ff0000]Troll & 'Co'")
        shown = game.table.ui_text("White")["option-4"]
        assert "<\u200bb>[\u200bff0000]Troll & 'Co'" in shown
    game.run()
    assert_tidy(game.table)
    assert game.referee.record.get("options", []) == sorted(rules.edition.house_rules)
