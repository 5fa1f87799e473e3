"""The gang fight's table, and its secrets."""

import json
import shutil

import pytest

from pnp.check.play.guide import in_play
from pnp.game import open_game
from pnp.resources import CARD_DATA
from pnp.simtable import geometry, screen
from pnp.source.request import Request
from tests.games.gang_fight.games import copy_of_source, rules_of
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
)
from tests.tts.saves import bundled, unpainted_save

GAME = "gang-fight"


def in_phase(phase):
    return lambda state: bundled(GAME)[0].phase(state) == phase


@pytest.mark.parametrize(("seed", "seating"), [(20, "people"), (21, "bot"), (22, "alone")])
def test_a_disruptive_game_agrees_with_the_model_and_leaks_nothing(seed, seating):
    game = at_table(GAME, seed, seating)
    game.run()
    assert game.referee.rules.result(game.referee.state)
    assert json.loads(tab(game, "Record"))["moves"] == game.referee.moves


def test_the_house_rules_reach_the_table(tmp_path):
    shutil.copytree(CARD_DATA / GAME, tmp_path, dirs_exist_ok=True)
    text = (tmp_path / "pnp.yaml").read_text(encoding="utf-8")
    for name in ("long-step", "war-chest", "first-strike"):
        text = text.replace(f"{name}: false", f"{name}: true")
    (tmp_path / "pnp.yaml").write_text(text, encoding="utf-8")
    rules = open_game(Request(str(tmp_path))).rules
    game = at_table(GAME, 3, rules=rules, save=unpainted_save(rules))
    assert "War chest" in game.table.ui_text("Grey")["house-rules"]
    assert screen.misfits(game.table, "White") == []
    game.run()
    assert len(game.referee.record["options"]) == 3


def test_a_choice_added_to_a_copys_rules_file_can_be_made_at_the_table(tmp_path):
    bribe = """"bribe", labelled "Bribe":
                require opponent.tokens > 2 else "They are too poor."
                opponent.tokens -= 1
            "pass", labelled"""
    rules = rules_of(copy_of_source(tmp_path, ("game.rules", '"pass", labelled', bribe)))
    game = at_table(GAME, 3, rules=rules, save=unpainted_save(rules))
    game.set_up()
    played_on(game, lambda _: "bribe" in game.referee.moves)
    assert "bribe" in game.referee.moves


def test_names_like_markup_or_like_the_tables_own_words_are_no_leak(tmp_path):
    names = [
        "Pass",
        "White",
        "Fight",
        "Round",
        "X",
        "Zoë ']]' <b>[b]",
        "[i]*Al*",
        "Al",
        "Speed",
        "A",
    ]
    names += ["Strategy", "Sir " + "Long " * 9 + "Name"]
    shutil.copytree(CARD_DATA / GAME, tmp_path, dirs_exist_ok=True)
    shutil.rmtree(tmp_path / "gangs")
    header = (tmp_path / "fighters.csv").read_text(encoding="utf-8").splitlines()[0]
    rows = [f"{name},[b]Odd,{'yes' * (name == 'X')},5,4,5,,,,,,," for name in names]
    (tmp_path / "fighters.csv").write_text("\n".join([header, *rows]), encoding="utf-8")
    (tmp_path / "gangs.csv").write_text("Name,Style\n[b]Odd,Al leads.", encoding="utf-8")
    rules = open_game(Request(str(tmp_path))).rules
    game = at_table(GAME, 0, rules=rules, save=unpainted_save(rules))
    game.run()
    assert game.referee.rules.result(game.referee.state)


def test_both_players_can_pick_a_custom_gang():
    game = at_table(GAME)
    custom = next(gang for gang in bundled(GAME)[0].gangs.values() if gang.is_custom)
    for row in (3, 4):
        game.table.click("White", f"option-{row}")
        choose(game, "White", f"{custom.name} (custom)")
    game.set_up(choose_options=False)
    assert game.referee.record["names"] == [custom.name] * 2
    played_on(game, in_phase("fight"))


def all_that_is_seen(table, who):
    """Every piece as `who` has it, with a masked one's face and every GUID left out."""
    pieces = []
    for piece in table.pieces():
        is_masked = who in piece.hidden_from or who in piece.invisible_to
        pieces.append(str(piece._replace(guid="", memo="", notes="" if is_masked else piece.notes)))
    knowledge = table.knowledge(who)
    return sorted(pieces), knowledge.faces, sorted(knowledge.texts)


def seen_from(save, state, who, free):
    game = at_table(GAME, save={**save, "LuaScriptState": json.dumps(state | {"insiders": []})})
    if free:
        game.table.click("White", "free-play")
        game.table.settle()
    assert not game.table.faults and "fault-text" not in game.table.ui_text(who)
    return all_that_is_seen(game.table, who)


def with_other_secrets(state):
    """Blue's last reinforcement and a hidden fighter change places, and later dice change."""
    twin = json.loads(json.dumps(state))
    gang = twin["record"]["gangs"][1]
    placed = twin["moves"][6:12] or twin["sealed"][1]
    by_id = {fighter["id"]: fighter for fighter in gang}
    old = next(by_id[move[6:]] for move in placed[3:] if not by_id[move[6:]].get("hero"))
    new = next(each for each in gang[:5:-1] if not each.get("hero") and each["card"] != old["card"])
    first, second = gang.index(old), gang.index(new)
    gang[first], gang[second] = new, old
    twin["record"]["dice"][4:] = [7 - die for die in twin["record"]["dice"][4:]]
    for moves in (twin["moves"], twin["sealed"][1] or [], twin["drafts"][1]):
        start = 6 if moves is twin["moves"] else 0
        renamed = {old["id"]: new["id"], f"place {old['id']}": f"place {new['id']}"}
        moves[start:] = [renamed.get(move, move) for move in moves[start:]]
    return twin


@pytest.mark.parametrize("free", [False, True])
@pytest.mark.parametrize("phase", ["place", "spend"])
def test_games_that_differ_only_in_secrets_look_the_same(phase, free):
    game = begun(GAME, 4, until=in_phase(phase))
    if phase == "place":
        choose(game, "Blue", "Place the rest")
        choose(game, "Blue", "Ready")
    save, state = bundled(GAME)[1], saved(game)
    twin = with_other_secrets(state)
    for who in ("White", "Grey"):
        assert seen_from(save, state, who, free) == seen_from(save, twin, who, free)
    assert seen_from(save, state, "Blue", free) != seen_from(save, twin, "Blue", free)


def with_two_choices(state):
    rolls = [set(bundled(GAME)[0].get(state, "rolled", seat)) for seat in (1, 2)]
    return in_phase("speed")(state) and all(len(dice) == 2 for dice in rolls)


def test_the_choice_of_dice_shows_nothing_and_can_be_changed():
    game = begun(GAME, until=with_two_choices)
    seen = []
    for number in (1, 2):
        game.table.click("Blue", f"choice-Blue-{number}")
        game.table.settle()
        seen.append([all_that_is_seen(game.table, who) for who in ("White", "Grey")])
        assert "Blue" not in game.table.ui_text("White")["heading"]
        choose(game, "Blue", "Change")
    assert seen[0] == seen[1]
    game.referee.compare()


def test_placing_survives_a_reload_and_dragging_swaps_two_fighters():
    game = begun(GAME)
    choose(game, "White", "Place the rest")
    draft = saved(game)["drafts"][0]
    game.table.reload()
    game.table.settle()
    mine = sorted((c for c in cards(game, "fighters") if c.z < 0), key=lambda c: (-c.z, c.x))
    assert not game.table.pick_up("Blue", mine[0].guid)
    assert game.table.pick_up("White", mine[0].guid)
    game.table.drop("White", mine[5].x, mine[5].z)
    choose(game, "White", "Ready")
    assert saved(game)["sealed"][0] == [f"place {id}" for id in (draft[5], *draft[1:5], draft[0])]


def test_a_copy_of_a_hidden_card_is_hidden_and_then_removed():
    game = begun(GAME)
    card = next(each for each in cards(game, "fighters") if each.z > 0)
    game.table.evaluate(f"getObjectFromGUID('{card.guid}').clone()")
    game.table.advance(game.table.switches["spawn_frames"])
    game.referee.check_secrets()
    game.referee.compare()


def test_hidden_cards_stay_covered_when_the_script_cannot_run():
    game = begun(GAME, until=in_phase("fight"))
    hidden = [card for card in cards(game, "fighters") if "Grey" in card.hidden_from]
    game.table.load({**game.table.save(), "LuaScript": ""})
    covers = cards(game, "cover")
    assert hidden and not any(card.name for card in hidden)
    for card in hidden:
        assert any((c.x, c.z) == (card.x, card.z) and c.y > card.y and c.locked for c in covers)


def test_sitting_in_the_bots_seat_shows_none_of_its_cards():
    game = begun(GAME, seating="bot", until=in_phase("fight"))
    bot = OTHER[game.host]
    game.table.change_seat(game.host, bot)
    game.table.settle()
    game.referee.guide.check_secrets(game.table, game.referee.state, bot, [])
    assert choices(game, bot) == []


def test_slipping_into_the_absent_opponents_seat_shows_none_of_their_cards():
    game = begun(GAME, until=in_phase("fight"))
    table, referee = game.table, game.referee
    away = OTHER[game.host]
    table.leave(away)
    referee.guide.check_secrets(table, referee.state, away, [])
    table.change_seat(game.host, away)
    assert f"seen {game.host}'s cards" in table.ui_text(away)[f"turn-prompt-{away}"]
    table.reload()
    table.settle()
    referee.guide.check_secrets(table, referee.state, away, [])
    assert choices(game, away) == []
    table.change_seat(away, game.host)
    table.sit(away)
    referee.compare()


def test_undo_stops_at_anything_that_was_revealed():
    game = begun(GAME, seating="bot", until=in_phase("advance"))
    game.move()
    game.referee.compare()
    game.table.click(game.host, "undo")
    assert "hidden" in last_message(game)
    game.referee.compare()


def test_a_spent_token_can_be_taken_back():
    game = begun(GAME, until=in_phase("spend"))
    who = mover(game)
    choose(game, who, "Attack +1")
    game.table.click(who, "undo")
    choose(game, OTHER[who], "Allow")
    game.referee.compare()


def test_in_free_play_only_its_owner_can_touch_or_show_a_hidden_card():
    game = begun(GAME, until=in_phase("fight"))
    table = game.table
    table.click("White", "free-play")
    table.settle()
    table.reload()
    table.settle()
    card = next(c for c in cards(game, "fighters") if c.z > 0 and c.hidden_from and not c.face_down)
    assert not table.pick_up("White", card.guid)
    table.press("White", card.guid, 0)
    assert "White" in table.piece(card.guid).hidden_from
    table.press("Blue", card.guid, 0)
    assert not table.piece(card.guid).hidden_from and table.piece(card.guid).name
    assert len(cards(game, "fighters")) == 24


def test_nothing_overlaps_but_covers_and_nothing_is_cramped():
    game = at_table(GAME, 6)
    assert [low for low, _, _ in geometry.overlaps(game.table) if low.width < 20] == []
    game.set_up()
    while game.referee.acting():
        game.move()
        game.referee.compare()
        table = game.table
        if len(game.referee.moves) % 5 == 0 or not game.referee.acting():
            covering = {top.notes for low, top, _ in geometry.overlaps(table) if low.width < 20}
            assert covering <= {"cover/cover"} and len(in_play(table)) > 12
            assert not geometry.off_table(table) and not geometry.cramped_labels(table)
            assert screen.misfits(table, "White") == screen.misfits(table, "Blue") == []


def test_only_its_owner_can_enlarge_a_hidden_fighter():
    game = begun(GAME, until=in_phase("fight"))
    card = next(each for each in cards(game, "fighters") if each.z > 0 and each.hidden_from)
    assert game.table.enlarge("Blue", card.guid).notes == card.notes
    assert not game.table.enlarge("White", card.guid) and not game.table.peek("White", card.guid)
    assert card.notes in game.table.knowledge("Black").faces


@pytest.mark.parametrize("reloaded", [False, True])
@pytest.mark.parametrize("turned", [False, True])
def test_in_free_play_a_reinforcement_can_be_shown_whichever_way_up_it_lies(turned, reloaded):
    game = begun(GAME, until=in_phase("fight"))
    table = game.table
    table.click("White", "free-play")
    table.settle()
    if reloaded:
        table.reload()
        table.settle()
    for card in [each for each in cards(game, "fighters") if each.z > 0 and each.face_down]:
        assert not turned or table.flip("Blue", card.guid)
        table.settle()
        (button,) = (each for each in table.piece(card.guid).buttons if each.clickable)
        assert table.press("Blue", card.guid, button.index)
        assert table.enlarge("White", card.guid).notes == card.notes
