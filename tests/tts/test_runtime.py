"""What the shared runtime promises, tried on Kingdom Realms."""

import json

import pytest

from pnp.check.play.guide import Disagreement, in_play
from pnp.check.play.table_play import run_self_test
from pnp.lua.bundling import bundle
from pnp.resources import TTS
from pnp.simtable.cloud import upload_all
from pnp.simtable.table import Table
from pnp.table.links import link_slots
from pnp.table.rules_script import MODULES
from tests.tts.games import (
    OTHER,
    at_table,
    begun,
    cards,
    choices,
    choose,
    last_message,
    mover,
    played_on,
    saved,
    tab,
    with_lua,
)
from tests.tts.saves import bundled

GAME = "kingdom-realms"


def taken(state):
    return bundled(GAME)[0].get(state, "taken")


def legal(state):
    return bundled(GAME)[0].legal(state)


def in_round(number):
    """After its first turn."""
    return lambda state: taken(state) == 4 * number - 3 and legal(state)[0][:4] in ("keep", "play")


def is_over(state):
    return not legal(state)


def test_nothing_is_dealt_before_start_and_each_start_deals_anew():
    game = at_table(GAME)
    before = [piece for piece in bundled(GAME)[1]["ObjectStates"] if piece["GMNotes"]]
    assert len([piece for piece in game.table.pieces() if piece.notes]) == len(before)
    again = game.table.save()
    assert json.loads(again["LuaScriptState"])["record"] is None
    decks = {tuple(begun(GAME, seed, save=again).referee.record["deck"]) for seed in range(3)}
    assert len(decks) == 3


def test_undo_waits_for_the_opponent_who_may_refuse():
    game = begun(GAME, until=in_round(2))
    table, referee = game.table, game.referee
    asker = OTHER[mover(game)]
    table.click(asker, "undo")
    assert choices(game, asker) == ["Withdraw"]
    assert not table.click(asker, f"choice-{OTHER[asker]}-1")
    referee.compare()
    choose(game, OTHER[asker], "Refuse")
    referee.compare()
    table.click(asker, "undo")
    table.reload()
    table.settle()
    choose(game, OTHER[asker], "Allow")
    assert len(saved(game)["moves"]) < len(referee.moves)
    referee.go_back(referee.undo_point(asker))
    referee.compare()
    referee.compare_notebook()
    assert mover(game) == asker


def test_undo_against_a_bot_takes_back_its_answer_too():
    game = begun(GAME, seating="bot", until=lambda state: taken(state) in (6, 7))
    made = len(game.referee.moves)
    game.table.click(game.host, "undo")
    game.referee.go_back(game.referee.undo_point(game.host))
    game.referee.compare()
    assert len(game.referee.moves) <= made - 2


def test_abandoning_a_game_needs_consent():
    game = begun(GAME)
    game.table.click("White", "new-game")
    assert saved(game)["record"]
    choose(game, "Blue", "Allow")
    game.table.settle()
    assert saved(game)["record"] is None
    assert {piece.notes for piece in in_play(game.table) if piece.contents} == {
        "deck:playing",
        "deck:realms",
    }


def test_free_play_allows_anything_and_the_rules_bring_the_position_back():
    game = begun(GAME, until=in_round(3))
    table = game.table
    table.click("Blue", "free-play")
    table.settle()
    first, second, third = cards(game, "playing")[:3]
    assert table.pick_up("Blue", first.guid) and table.drop("Blue", 3, -14)
    assert table.flip("White", second.guid) and table.delete("White", third.guid)
    pile = next(piece for piece in in_play(table) if piece.notes == "deck:playing")
    assert table.draw("White", pile.guid) and table.drop("White", 0, -20)
    table.advance(300)
    assert table.piece(first.guid).x == pytest.approx(3) and table.piece(third.guid) is None
    table.reload()
    table.settle()
    assert table.ui_text("Grey")["heading"] == "Free play"
    table.click("White", "free-play")
    game.referee.compare()


def test_free_play_shuffles_the_pile_so_that_it_tells_nothing_of_the_deal():
    game = begun(GAME)
    game.table.click("Blue", "free-play")
    game.table.settle()
    pile = next(piece for piece in in_play(game.table) if piece.notes == "deck:playing")
    deal = tuple(f"playing/{card}" for card in game.referee.record["deck"][5:])
    assert sorted(pile.contents) == sorted(deal) and pile.contents not in (deal, deal[::-1])


def test_free_play_before_a_game_hands_over_the_whole_decks():
    game = at_table(GAME)
    game.table.click("White", "setup-free-play")
    game.table.settle()
    piles = [piece for piece in in_play(game.table) if piece.contents]
    assert sorted(len(pile.contents) for pile in piles) == [16, 30]
    assert all(pile.interactable and not pile.locked for pile in piles)
    game.table.click("White", "free-play")
    game.table.settle()
    game.set_up()


@pytest.mark.parametrize("broken", ["apply", "standing", "describe", "choice"])
def test_a_script_error_goes_to_the_notebook_and_offers_free_play(broken):
    more = f"""
        local sound = PNP.rules.{broken}
        PNP.rules.{broken} = function(...) assert(not BROKEN, "planted") return sound(...) end
    """
    game = begun(GAME, save=with_lua(GAME, more), until=in_round(2))
    table, who = game.table, mover(game)
    table.evaluate("BROKEN = true")
    for _ in range(2):
        table.click(who, f"choice-{who}-1")
        table.click(who, f"choice-{who}-2")
    table.settle()
    assert "planted" in tab(game, "Errors") and not table.faults
    assert table.click(who, "fault-free-play")
    table.settle()
    assert table.ui_text(who)["heading"] == "Free play"
    assert len(cards(game, "playing")) >= 10
    assert all(piece.interactable and not piece.locked for piece in in_play(table))
    table.evaluate("BROKEN = false")
    table.click(who, "free-play")
    for move in saved(game)["moves"][len(game.referee.moves) :]:
        game.referee.push(move)
    game.referee.compare()


def test_a_bot_that_failed_once_can_be_tried_again():
    more = """
        local sound = PNP.rules.view
        PNP.rules.view = function(...) assert(not BROKEN, "planted") return sound(...) end
    """
    game = begun(GAME, seating="bot", save=with_lua(GAME, more))
    game.table.evaluate("BROKEN = true")
    with pytest.raises(Disagreement, match="planted"):
        played_on(game, is_over)
    game.table.evaluate("BROKEN = false")
    game.table.click(game.host, "fault-retry")
    game.referee.compare()


@pytest.mark.parametrize(
    ("state", "words"),
    [('{"format":2}', "newer version"), ('{"format":1,"rec', "damaged"), ("[1]", "damaged")],
)
def test_a_state_that_cannot_be_read_is_refused_and_kept(state, words):
    game = at_table(GAME, save={**bundled(GAME)[1], "LuaScriptState": state})
    assert words in game.table.ui_text("White")["fault-text"]
    assert game.table.script_state() == state
    game.table.click("White", "fault-retry")
    game.set_up()


@pytest.mark.parametrize("name", [GAME, "gang-fight"])
def test_the_self_test_plays_a_whole_game_and_reports(name):
    table = run_self_test(bundled(name)[1], "White")
    report = next(each.body for each in table.notebook if each.title == "Self-test")
    moves = len(json.loads(table.script_state())["moves"])
    assert not table.faults and f"{moves} moves" in report and "0 faults" in report
    assert table.ui_text("White")["prompt"].startswith("Self-test passed")


def test_the_self_test_notices_pieces_that_do_not_move():
    save = with_lua(GAME, old="if spot ~= entry.spot then", new="if not entry.spot then")
    with pytest.raises(Disagreement, match=r"FAILED.*out of place"):
        run_self_test(save, "White")


def test_only_the_mover_can_move():
    game = begun(GAME)
    table, supply = game.table, cards(game, "playing")
    for who in ("Grey", "Red", OTHER[mover(game)]):
        assert not table.pick_up(who, supply[0].guid)
        assert not choices(game, who)
        table.press(who, supply[0].guid, 0)
    for who in ("Grey", "Red"):
        for control in ("undo", "free-play", "new-game"):
            table.click(who, control)
    assert "Take a seat" in last_message(game)
    game.referee.compare()
    assert "Back" not in choices(game, mover(game)) and not saved(game)["free"]


def test_an_empty_seat_is_not_handed_to_the_opponent_in_mid_game():
    game = begun(GAME)
    who = mover(game)
    game.table.leave(who)
    assert "empty seat" in game.table.ui_text("Grey")["heading"]
    assert not game.table.pick_up(OTHER[who], cards(game, "playing")[0].guid)


def test_a_latecomer_takes_over_the_seat_that_was_played_for_them():
    game = begun(GAME, seating="alone")
    game.table.sit(OTHER[game.host])
    game.referee.people = ["White", "Blue"]
    played_on(game, in_round(2))


MISHAPS = {
    "deleted": lambda table, guid: table.evaluate(f"getObjectFromGUID('{guid}').destruct()"),
    "flipped": lambda table, guid: table.evaluate(f"getObjectFromGUID('{guid}').flip()"),
    "copied": lambda table, guid: table.evaluate(f"getObjectFromGUID('{guid}').clone()"),
    "unlocked": lambda table, guid: table.toggle_lock("Red", guid),
    "knocked": lambda table, guid: table.evaluate(
        f"getObjectFromGUID('{guid}').setPosition({{1, 3, 14}})"
    ),
}


@pytest.mark.parametrize("mishap", MISHAPS)
def test_a_mishap_that_no_veto_stops_is_put_right(mishap):
    game = begun(GAME, until=in_round(3))
    for is_locked in (True, False):
        card = next(each for each in cards(game, "playing") if each.locked == is_locked)
        MISHAPS[mishap](game.table, card.guid)
        game.table.advance(200)
        game.referee.compare()


def test_a_thrown_card_comes_back():
    game = begun(GAME)
    card = cards(game, "playing")[0]
    assert game.table.pick_up(mover(game), card.guid) and game.table.throw(mover(game), 25, 19)
    game.referee.compare()


def test_the_rulebook_and_the_stock_come_back_if_destroyed():
    game = begun(GAME)
    for piece in game.table.pieces():
        if piece.notes == "rulebook" or piece.y < 0:
            game.table.evaluate(f"getObjectFromGUID('{piece.guid}').destruct()")
    game.table.advance(200)
    game.table.reload()
    game.referee.compare()
    assert [piece.notes for piece in game.table.pieces()].count("rulebook") == 1


def test_a_save_at_any_moment_of_an_effect_resumes():
    game = begun(
        GAME, 1, until=lambda state: sum(move.startswith("move") for move in legal(state)) > 1
    )
    game.move()
    saves = []
    for _ in range(8):
        saves.append(game.table.save())
        game.table.advance(6)
    for save in saves:
        game.referee.go_back(len(json.loads(save["LuaScriptState"])["moves"]))
        game.table.load(save)
        game.referee.compare()


def test_after_an_upload_a_deleted_card_is_made_again_with_the_new_links():
    game = at_table(GAME)
    uploaded = upload_all(game.table.save(), lambda link: f"https://cloud.example/{link[-20:]}")
    game.table.load(uploaded)
    game.table.settle()
    game = begun(GAME, save=game.table.save(), until=in_round(2))
    for card in cards(game, "playing"):
        game.table.evaluate(f"getObjectFromGUID('{card.guid}').destruct()")
    game.table.load(game.table.save())
    game.referee.compare()
    game.table.evaluate(f"getObjectFromGUID('{cards(game, 'playing')[0].guid}').destruct()")
    game.referee.compare()
    save = played_on(game, is_over).table.save()
    assert all(holder[key].startswith("https://cloud.") for holder, key in link_slots(save))
    assert "file:" not in json.dumps(save)


def test_the_end_says_why_offers_a_rematch_and_leaves_a_record(run_pnp, tmp_path):
    game = begun(GAME, until=is_over)
    result = game.referee.rules.result(game.referee.state)
    assert " wins " in game.table.ui_text("Grey")["prompt"]
    assert len(game.table.script_state()) < 2000
    (tmp_path / "game.json").write_text(tab(game, "Record"), encoding="utf-8")
    answer = run_pnp("replay", tmp_path / "game.json", "--json")
    assert json.loads(answer.stdout)["result"] == result
    choose(game, "Blue", "Rematch")
    game.referee.begin(["White", "Blue"])
    game.referee.compare()
    game.referee.compare_notebook()


@pytest.mark.parametrize("name", ["kingdom-realms", "gang-fight"])
def test_a_whole_game_falls_into_none_of_the_reported_traps(name):
    game = at_table(name, 1, "people")
    game.run()
    game.table.click(game.host, "new-game")
    assert game.table.traps == []
    assert "#000000" not in {game.table.attribute(each, "textColor") for each in ("undo", "start")}


def test_a_host_who_sits_in_grey_gets_the_report_of_the_self_test():
    game = begun(GAME)
    game.table.leave(game.host)
    assert game.table.evaluate("return PNP.start_self_test()") is None
    assert game.table.evaluate("return PNP.self_test_report()") is None
    game.table.settle(600)
    assert tab(game, "Self-test").startswith("Self-test passed")
    assert game.table.evaluate("return PNP.self_test_report()") == tab(game, "Self-test")


def test_a_table_script_may_require_a_module_by_its_earlier_name(tmp_path):
    source = """local function never_called() return require("runtime.looks") end
        MARK = require("runtime.marks").piece("ace")"""
    (tmp_path / "main.lua").write_text(source, encoding="utf-8")
    lua = bundle(tmp_path / "main.lua", [TTS / "games" / GAME, *MODULES], {})
    assert Table({"LuaScript": lua}).evaluate("return MARK") == "pnp piece - ace"
