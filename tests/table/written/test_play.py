"""Playing games in the rules language on their general table."""

import pytest

from pnp.check.play.table_play import run_self_test
from pnp.simtable.observations import SPECTATOR
from pnp.simtable.screen import misfits
from pnp.simtable.table import Table
from tests.table.written.games import (
    SIEGE,
    STONES,
    at_table,
    begun,
    cards_in,
    choices,
    click,
    drag,
    example,
    labels,
    mover,
    moves,
    opened,
)

EXAMPLES = ["hearts", "goofspiel", "pepper-quay", "hedgerow", "starfall", "lantern-trail"]


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_survives_disruptive_players(name):
    played = at_table(example(name), seed=3)
    played.most_actions = 20
    played.run()
    assert played.counts["move"] and not played.table.traps


def test_ten_can_play(fair):
    played = at_table(fair, 10)
    played.most_actions = 6
    played.run()
    assert len(played.referee.people) == 10 and played.referee.moves
    assert not misfits(played.table, played.host)


@pytest.mark.parametrize("count", [1, 2, 5])
def test_any_company_can_play_to_the_end(fair, count):
    played = at_table(fair, count, seed=count)
    played.run()
    assert played.referee.record["players"] == count
    assert played.referee.rules.result(played.referee.state)
    assert not misfits(played.table, played.host)


def test_tokens_grids_and_cards_that_show_themselves(tmp_path):
    played = at_table(opened(tmp_path, SIEGE, "2-3", more=STONES), 3)
    played.run()
    assert played.referee.rules.result(played.referee.state)


def test_the_self_test_passes(fair):
    assert not run_self_test(fair[1], "White").faults


def test_those_at_the_table_get_the_seats(fair):
    table = Table(fair[1], 0, ("Red", "Teal", "Pink"))
    texts = table.ui_text("Red")
    assert texts["option-1"] == "3 players"
    assert [texts[f"option-label-{n}"] for n in (2, 3, 4)] == ["Red seat", "Teal seat", "Pink seat"]
    table.click("Red", "start")
    table.settle()
    table.reload()
    table.settle()
    assert table.ui_text(SPECTATOR)["heading"] == "Fair: Red to move"
    assert [table.ui_text(SPECTATOR)[f"fact-{n}-title"] for n in (2, 3)] == ["Teal", "Pink"]


def test_settings_and_house_rules_are_chosen_at_set_up(fair):
    played = at_table(fair, 2)
    played._set_row("Rounds", "4")
    played._set_row("Free lunch", "On")
    played.set_up(choose_options=False)
    assert played.referee.record["rounds"] == 4
    assert played.referee.record["options"] == ["free-lunch"]


def test_each_player_chooses_a_deck_to_bring(tmp_path):
    (tmp_path / "baskets").mkdir()
    for name in ("Apple", "Bread"):
        (tmp_path / "baskets" / f"{name}.yaml").write_text(f"name: {name}s\ncards: [4 x {name}]\n")
    rules = """
players 2 to 3
bring baskets from goods to deck:
    require count(it) is 4 else "Four."
zone deck each player
zone hand each player, seen by its owner
zone eaten seen by all
each player:
    draw 2 from my deck to my hand
    choose "eat" card from my hand
    move card to eaten
everyone wins
"""
    played = at_table(opened(tmp_path, rules, "2-3"), 2)
    first, second = (label[:-5] for label in played._rows() if label.endswith(" seat"))
    assert sum(label.endswith("'s deck") for label in played._rows()) == 2
    played._set_row(f"{first}'s deck", "Breads")
    played._set_row(f"{second}'s deck", "Apples")
    played.set_up(choose_options=False)
    assert [each.notes for each in cards_in(played, "hand-1", first)] == ["goods/bread"] * 2
    played.play()
    assert played.table.ui_text(SPECTATOR)["heading"] == "Everyone wins"


def hearts_in_play():
    played = begun(example("hearts"))
    for _ in range(12):
        played.move()
        played.referee.compare()
    return played


def test_only_legal_cards_are_lit_and_a_wrong_one_is_refused_with_the_reason():
    played = hearts_in_play()
    who, seat = mover(played), played.referee.acting()[0]
    hand = cards_in(played, f"hand-{seat}", who)
    assert len(hand) == 13
    assert [each.notes for each in hand if each.highlight] == ["playing/2-clubs"]
    wrong = next(each for each in hand if not each.highlight)
    trick = played.referee.guide.zones.areas["trick"]
    drag(played, who, wrong, trick.x, trick.z)
    assert played.table.messages[-1] == ("The 2 of clubs leads the first trick.", who)
    assert played.table.piece(wrong.guid).x == pytest.approx(wrong.x, abs=0.05)
    assert len(moves(played)) == 12


def test_a_finished_trick_lies_a_moment_before_it_is_taken():
    played = hearts_in_play()
    for _ in range(4):
        played.referee.compare()
        played.move()
    played.table.advance(60)
    assert len(cards_in(played, "trick", SPECTATOR)) == 4
    played.referee.compare()
    assert not cards_in(played, "trick", SPECTATOR)


def test_a_card_is_dropped_on_its_target(fair):
    played = begun(fair, 2)
    who, place = mover(played), played.referee.guide.zones.areas["market:3"]
    card = cards_in(played, "hand-1", who)[0]
    drag(played, who, card, place.x, place.z)
    assert moves(played) == [f"swap {card.notes.split('/')[1]} 3"]


def test_dozens_of_moves_are_narrowed_on_the_screen(fair):
    played = begun(fair, 2)
    who = mover(played)
    assert {"Guess...", "Dig", "Swap..."} <= set(choices(played, who))
    click(played, who, "Guess...")
    assert not misfits(played.table, who)
    click(played, who, "Guess 59")
    assert moves(played) == ["guess 59"]


def test_hidden_cards_are_held_up_for_the_chooser_alone(fair):
    played = begun(fair, 2)
    who = mover(played)
    click(played, who, "Dig")
    tray = [each for each in played.table.pieces() if " tray " in each.memo and each.notes]
    assert tray
    assert all(who not in each.invisible_to and len(each.invisible_to) == 11 for each in tray)
    assert "Keep" in labels(played, who) and "Keep" not in labels(played, SPECTATOR)


def test_a_team_shares_its_hands_but_not_a_secret_number(fair):
    played = begun(fair, 4)
    first, rival, mate, _ = played.referee.people
    assert [len(cards_in(played, "hand-1", who)) for who in (first, mate, rival)] == [3, 3, 0]
    stash = played.referee.rules.get(played.referee.state, "stash", 1)
    assert f"Coins: 2\nStash: {stash}" in labels(played, first)
    assert f"Coins: 2\nStash: {stash}" not in labels(played, mate)
    told = [each.to for each in played.table.messages if each.text.startswith("Your stash")]
    assert told == [first]


def test_a_sentence_is_done_by_hand(tmp_path):
    rules = """
players 2
zone deck holds goods
zone hand each player, seen by its owner
zone stall seen by all
number coins each player
by hand anything else
draw 2 from deck to player(1).hand
as player(1): do first(goods where name is "Barter").text
highest my coins wins
"""
    played = begun(opened(tmp_path, rules, 2))
    who, other = played.referee.people
    assert "Trade with a friend." in played.table.ui_text(who)[f"turn-prompt-{who}"]
    stall = played.referee.guide.zones.areas["stall"]
    drag(played, who, cards_in(played, "hand-1", who)[0], stall.x, stall.z)
    click(played, who, f"Change {other}'s Coins...", f"Change {other}'s Coins, 0 to 5", "Done")
    assert moves(played) == ["by-hand move hand-1 2 stall", "by-hand set coins-2 5", "done"]
    assert played.table.ui_text(SPECTATOR)["heading"] == f"{other} wins"


def test_a_secret_choice_can_be_taken_back_and_outlasts_a_load():
    played = begun(example("goofspiel"), 2)
    first, second = played.referee.people
    click(played, first, "Bid 5 of clubs", "Take back", "Bid 7 of clubs")
    played.table.reload()
    played.table.settle()
    assert [each.notes for each in cards_in(played, "bid-1", first)] == ["playing/7-clubs"]
    assert "playing/7-clubs" not in played.table.knowledge(second).faces
    click(played, second, "Bid 2 of hearts")
    assert moves(played) == ["bid 7-clubs", "bid 2-hearts"]


def test_a_choice_that_another_has_made_illegal_is_asked_again(tmp_path):
    rules = """
players 2
zone deck holds goods
number taken
each player at once:
    choose "take" n from 1 to 3:
        require n is not taken else "That one is gone."
        taken = n
everyone wins
"""
    played = begun(opened(tmp_path, rules, 2))
    first, second = played.referee.people
    click(played, first, "Take 2")
    click(played, second, "Take 2")
    assert moves(played) == ["take 2"]
    click(played, second, "Take 3")
    assert moves(played) == ["take 2", "take 3"]


def test_a_move_that_shows_nothing_can_be_undone():
    played = begun(example("oh-hell"), 3)
    who = mover(played)
    click(played, who, "Bid 2")
    played.table.click(who, "undo")
    for other in set(played.referee.people) - {who}:
        click(played, other, "Allow")
    assert moves(played) == [] and "Bid 2" in choices(played, who)


def test_hotseat_passes_the_controls_through_a_step_at_once():
    table = Table(example("goofspiel")[1], 0, ("White", "Green"), hotseat=True)
    table.click("White", "start")
    for who in ("White", "Green", "Green"):
        table.settle()
        assert table.click(who, f"choice-{who}-1")
    assert '"moves":["bid' in table.script_state()
