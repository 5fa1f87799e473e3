"""The Kingdom Realms table."""

import pytest

from pnp.check.play.guide import signs
from pnp.games.kingdom_realms import table as places
from pnp.simtable import geometry, screen
from tests.games.kingdom_realms.editions import EXTRA_REALMS, edited
from tests.tts.games import at_table, begun, cards, choices, last_message, mover, saved
from tests.tts.saves import bundled, unpainted_save

GAME = "kingdom-realms"


def legal(state):
    return bundled(GAME)[0].legal(state)


@pytest.mark.parametrize(("seed", "seating"), [(10, "people"), (11, "bot"), (12, "alone")])
def test_a_disruptive_game_agrees_with_the_model(seed, seating):
    game = at_table(GAME, seed, seating)
    game.run()
    assert not legal(game.referee.state) and game.counts.total() > game.counts["move"]


def pick(game, label, text):
    (row,) = (name for name, said in game.table.ui_text("White").items() if said == label)
    game.table.click("White", row.replace("-label", ""))
    game.referee.person("White", game.chance).choose(text)


def test_the_set_up_panel_chooses_realms_and_the_starter():
    game = at_table(GAME)
    pick(game, "Lane 1", "Troll Bridge")
    pick(game, "Lane 3", "Troll Bridge")
    game.table.click("White", "start")
    assert "two lanes" in last_message(game) and saved(game)["record"] is None
    pick(game, "Lane 3", "Crown Keep")
    for _ in range(2):
        game.table.click("White", "option-3")
    game.table.reload()
    game.table.settle()
    game.set_up(choose_options=False)
    record = game.referee.record
    assert record["realms"][::2] == ["toll-count", "match-last"] and record["start"] == 2


def test_an_illegal_drop_returns_the_card_and_names_the_rule():
    game = at_table(GAME)
    pick(game, "Lane 1", "Ember Mountain")
    game.set_up(choose_options=False)
    black = next(
        c for c in cards(game, "playing") if c.notes.endswith(("spades", "clubs", "moons"))
    )
    game.table.pick_up(mover(game), black.guid)
    assert [bool(realm.highlight) for realm in cards(game, "realms") if realm.x < -5] == [False]
    game.table.drop(mover(game), -10, -8)
    assert "Ember Mountain" in last_message(game) and "red" in last_message(game)
    game.referee.compare()


def test_an_effect_lights_its_targets_and_can_be_declined():
    game = begun(GAME, until=lambda state: "".join(legal(state)).startswith("hide "))
    targets = {move.split()[1] for move in legal(game.referee.state) if move != "pass"}
    lit = {card.notes.split("/")[1]: card for card in cards(game, "playing") if card.highlight}
    (acting,) = lit.keys() - targets
    assert targets < lit.keys() and len(signs(game.table, "Hide")) == len(targets)
    assert choices(game, mover(game))[-1] == lit[acting].buttons[0].label == "Decline"
    game.table.press(mover(game), lit[acting].guid, 0)
    assert saved(game)["moves"][-1] == "pass"


def test_a_swap_is_made_by_the_button_on_the_other_card():
    game = begun(GAME, until=lambda state: "swap" in legal(state))
    (card,) = (c for c in cards(game, "playing") if c.buttons and c.buttons[0].label == "Trade")
    assert (card.z > 0) == (mover(game) == "White")
    game.table.press(mover(game), card.guid, 0)
    assert saved(game)["moves"][-1] == "swap"


def test_a_bold_five_offers_a_place_on_the_side_of_the_card(tmp_path):
    rules = edited(tmp_path, replace=HOUSE_RULES[:1])

    def theirs(state):
        sides = {
            e["id"]: e.get("side")
            for z in rules.view(state, 0)["zones"].values()
            for e in z
            if "id" in e
        }
        cards = [move.split()[1] for move in rules.legal(state) if move.startswith("move")]
        return [card for card in cards if sides[card] != rules.player(state)]

    game = begun(GAME, until=theirs, rules=rules, save=unpainted_save(rules))
    (card,) = (c for c in cards(game, "playing") if c.notes.endswith(theirs(game.referee.state)[0]))
    game.table.pick_up(mover(game), card.guid)
    game.table.advance(60)
    assert {plate.z > 0 for plate in signs(game.table, "Move\nhere")} == {card.z > 0}


def test_a_supply_card_stays_where_it_was_dealt():
    game = begun(GAME, 1)
    dealt = {card.notes: round(card.z, 2) for card in cards(game, "playing")}
    for _ in range(3):
        game.move()
        game.referee.compare()
        left = [card for card in cards(game, "playing") if places.SUPPLY.holds(card.x, card.z)]
        assert [round(card.z, 2) for card in left] == [dealt[card.notes] for card in left] != []


@pytest.mark.parametrize("seating", ["people", "bot", "alone"])
def test_the_supply_faces_the_person_who_must_read_it(seating):
    game = begun(GAME, 1, seating)
    for _ in range(4):
        supply = [card for card in cards(game, "playing") if places.SUPPLY.holds(card.x, card.z)]
        assert {card.turn for card in supply} == {180 if mover(game) == "White" else 0}
        game.move()
        game.referee.compare()


CROWDING = """
each card in top(deck, %d):
    as player(mod(count(deck), 2) + 1): move card to lanes[3]
deal 15 from deck to each hand
victor wins
repeat rounds times:"""


def assert_tidy(table):
    assert not table.faults and not geometry.off_table(table) and not geometry.cramped_labels(table)
    overlaps = [(low, top) for low, top, _ in geometry.overlaps(table) if low.width < 20]
    assert [(low.notes, top.memo) for low, top in overlaps if " count " not in top.memo] == []
    for who in ("White", "Blue", "Grey"):
        assert screen.misfits(table, who) == []


@pytest.mark.parametrize("in_the_lane", [24, 0])
def test_the_longest_lane_and_the_fullest_hands_fit(in_the_lane, tmp_path):
    rules = edited(tmp_path, rules=[("\nrepeat rounds times:", CROWDING % in_the_lane)])
    game = at_table(GAME, rules=rules, save=unpainted_save(rules))
    game.table.click("White", "start")
    game.table.settle()
    assert_tidy(game.table)
    lying = cards(game, "playing")
    assert len(lying) == 30 and all(card.turn == (180 if card.z < 0 else 0) for card in lying)
    in_lane = [card for card in lying if 5 < card.x < 15]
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
        pick(game, "Lane 1", "<b>[ff0000]Troll & 'Co'")
        shown = game.table.ui_text("White")["option-4"]
        assert "<\u200bb>[\u200bff0000]Troll & 'Co'" in shown
    game.run()
    assert_tidy(game.table)
    assert game.referee.record.get("options", []) == (
        ["bold-fives", "must-play"] if edit == "house rules" else []
    )
