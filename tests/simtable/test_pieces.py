import pytest

from pnp.simtable.cloud import upload_all
from pnp.simtable.table import Table
from tests.simtable.saves import SHEET, card, chat, deck, loose, save_of, table_of, thing

SEEDS = range(6)


def move(table, guid, x, z, who="White"):
    assert table.pick_up(who, guid) and table.drop(who, x, z) and table.settle()


@pytest.mark.parametrize("seed", SEEDS)
def test_spawns_and_smooth_moves_finish_frames_later(seed):
    table = table_of(deck("pile", "abc"), seed=seed)
    table.evaluate("""taken = getObjectFromGUID("pile").takeObject({position = {8, 2, 3},
        callback_function = function(card) print(card.spawning, card.isSmoothMoving()) end})""")
    assert table.evaluate("return {taken.spawning, taken.getPosition().x}") == [True, 0]
    assert chat(table) == []
    table.advance(2)
    assert 0 < table.evaluate("return taken.getPosition().x") < 8
    assert table.settle() and chat(table)[0].startswith("false")
    taken = loose(table)["a"]
    assert (taken.x, taken.z, taken.face_down, taken.moving) == (8, 3, True, False)
    assert taken.y < 1


@pytest.mark.parametrize("seed", SEEDS)
def test_loose_cards_fuse_and_a_deck_of_one_vanishes(seed):
    table = table_of(card("a"), card("b", 6), seed=seed)
    move(table, "b", 0.3, 0.3)
    (pile,) = loose(table).values()
    assert (pile.type, pile.contents) == ("Deck", ("b", "a"))
    drawn = table.draw("White", pile.guid)
    assert table.piece(drawn).notes == "b" and table.drop("White", 9, 0) and table.settle()
    assert {notes: piece.x for notes, piece in loose(table).items()} == {"a": 0, "b": 9}


@pytest.mark.parametrize("fuses", [False, True])
def test_unverified_fusing_is_a_switch(fuses):
    touching = table_of(card("a"), card("b", 6), any_touch_fuses=fuses)
    move(touching, "b", 0, 2)
    locked = table_of(card("a", Locked=True), card("b", 6), locked_cards_fuse=fuses)
    move(locked, "b", 0, 0)
    assert len(loose(touching)) == len(loose(locked)) == 2 - fuses


def test_a_veto_keeps_cards_apart_and_a_bag_takes_anything():
    lua = "function tryObjectEnterContainer(container) return container.type == 'Bag' end"
    table = table_of(card("a"), card("b", 6), thing("Bag", "bag", -8), lua=lua)
    move(table, "b", 0, 0)
    assert loose(table)["b"].y > loose(table)["a"].y
    move(table, "b", -8, 0)
    assert loose(table)["bag"].contents == ("b",)


def test_remainder_is_the_last_card():
    table = table_of(deck("pile", "ab"))
    lua = "local pile = getObjectFromGUID('pile') pile.takeObject({position = {9, 1, 0}})"
    assert table.evaluate(f"{lua} return pile.remainder.getGMNotes()") == "b"


@pytest.mark.parametrize(("height", "order"), [(3, "xab"), (0.9, "abx")])
def test_put_object_picks_the_nearer_end(height, order):
    table = table_of(deck("pile", "ab"), card("x", 5, y=height, Locked=True))
    table.evaluate("getObjectFromGUID('pile').putObject(getObjectFromGUID('x'))")
    assert table.piece("pile").contents == tuple(order)


@pytest.mark.parametrize("seed", SEEDS)
def test_dealt_cards_lie_apart_in_hands_that_only_their_owners_see(seed):
    table = table_of(deck("pile", "abcd"), seed=seed)
    table.evaluate("getObjectFromGUID('pile').deal(2)")
    table.settle()
    hands = {notes: piece.hand for notes, piece in loose(table).items()}
    assert hands == {"a": "White", "b": "Green", "c": "White", "d": "Green"}
    assert table.evaluate("return #Player.Green.getHandObjects()") == 2
    assert table.knowledge("White").faces == {"a", "c"}
    assert table.knowledge("Grey").faces == set()
    assert (
        "The b" in table.knowledge("Green").texts and "The b" not in table.knowledge("White").texts
    )


def test_people_cannot_do_what_tts_does_not_let_them():
    table = table_of(card("locked", Locked=True), card("fixed", 5), card("free", -5))
    table.evaluate("getObjectFromGUID('fixed').interactable = false")
    assert not table.pick_up("White", "locked") and not table.flip("White", "locked")
    assert not table.delete("White", "fixed") and not table.peek("White", "fixed")
    assert not table.pick_up("Grey", "free") and not table.pick_up("Red", "free")
    assert table.pick_up("White", "free") and not table.pick_up("Green", "free")
    assert not table.drop("Green", 0, 0)
    assert table.toggle_lock("Green", "locked") and table.pick_up("Green", "locked")


@pytest.mark.parametrize("covered", [False, True])
def test_vetoes(covered):
    lua = (
        "function onPlayerAction() return false end function onObjectNumberTyped() return true end"
    )
    switches = {"vetoes_cover_drawing": covered, "vetoes_cover_menus": covered}
    table = table_of(deck("pile", "abc"), card("x", 5), lua=lua, **switches)
    assert not table.pick_up("White", "x") and not table.flip("White", "x")
    assert not table.type_number("White", "pile", 1) and not table.shuffle("White", "pile")
    assert bool(table.draw("White", "pile")) == table.delete("White", "x") == (not covered)
    assert len(table.search("White", "pile")) == 2 + covered


def test_drops_snap_and_throws_land_after_their_event():
    lua = "function onObjectDrop(colour, card) print(colour, card.getPosition().x) end"
    points = [{"Position": {"x": 4, "y": 1, "z": 0}}]
    save = save_of(card("a"), lua=lua, SnapPoints=points)
    table = Table(save, switches={"snaps_before_drop_event": False})
    move(table, "a", 4.5, 0)
    assert table.pick_up("White", "a") and table.throw("White", -9, 0) and table.settle()
    assert chat(table) == ["White\t4.5", "White\t4"]
    assert table.piece("a").x == -9
    move(table, "a", 80, 0)
    assert abs(table.piece("a").x) < 5


def test_a_button_cannot_be_pressed_from_behind_or_through_a_piece():
    lua = """function hit(_, colour, alt) print(colour, alt) end
        getObjectFromGUID("a").createButton({click_function = "hit", position = {0.5, 0.01, 1}})"""
    table = table_of(card("a"), thing("Die_6", "die", 9), lua=lua)
    (button,) = table.piece("a").buttons
    assert (round(button.x, 6), round(button.z, 6)) == (0.5, -1)
    assert table.press("Green", "a", 0, alt=True) and not table.press("Grey", "a", 0)
    move(table, "die", 0.5, -1)
    assert not table.press("Green", "a", 0)
    move(table, "die", 9, 0)
    assert table.flip("White", "a") and table.settle() and not table.press("Green", "a", 0)
    assert chat(table) == ["Green\ttrue"]


@pytest.mark.parametrize(("kind", "sides"), [("Die_6", 6), ("Die_20", 20)])
def test_dice_show_the_value_that_they_are_turned_to(kind, sides):
    table = table_of(thing(kind, "die"))
    for value in range(1, sides + 1):
        assert table.type_number("White", "die", value) and table.settle()
        table.reload()
        assert table.piece("die").value == value
    assert not table.type_number("White", "die", sides + 1)


def test_face_down_is_no_secret_but_hiding_is():
    table = table_of(card("down", down=True), deck("pile", "abc", 5), card("hidden", -5))
    table.evaluate("getObjectFromGUID('hidden').setHiddenFrom({'Green', 'Grey'})")
    table.evaluate(
        "printToColor('psst', 'White') Notes.addNotebookTab({title='mine', color='White'})"
    )
    seen = {(face.notes, face.how) for face in table.knowledge("Green").sightings}
    assert seen == {("down", "peek"), ("c", "peek"), *((notes, "search") for notes in "abc")}
    assert table.peek("Green", "hidden") is None and table.peek("Green", "down").notes == "down"
    secrets = {"psst", "mine", "The hidden"}
    assert secrets <= set(table.knowledge("White").texts)
    assert not secrets & {*table.knowledge("Green").texts, *table.knowledge("Grey").texts}
    table.reload()
    assert "hidden" in table.knowledge("Green").faces


COUNTER = """
    function onLoad(state) count = tonumber(state) or 0 print("loaded " .. count) end
    function onSave() return tostring(count) end
"""


def test_a_load_keeps_the_save_and_loses_the_rest():
    table = table_of(card("a"), lua=COUNTER, xml='<Text id="t">old</Text>')
    table.evaluate("""count = 3 UI.setValue("t", "new") Wait.time(function() print("late") end, 1)
        local card = getObjectFromGUID("a") card.highlightOn("Red") card.interactable = false
        card.setName("Renamed") Notes.addNotebookTab({title = "Log", body = "1"})""")
    for loaded in (Table(table.save()), table.reload() or table):
        loaded.advance(200)
        piece = loaded.piece("a")
        assert (piece.name, piece.highlight, piece.interactable) == ("Renamed", None, True)
        assert chat(loaded)[-1] == "loaded 3" and loaded.ui_text("White") == {"t": "old"}
        assert loaded.notebook == [("Log", "1", "Grey")]


def test_rewind_points_come_by_themselves_unless_they_are_held_off():
    table = table_of(card("a"), lua=COUNTER)
    table.evaluate("count = 1")
    table.advance(600)
    table.evaluate("count = 2 storeRewindState(function() count = 3 end, true)")
    table.advance(3000)
    table.delete("White", "a")
    assert table.rewind() and table.evaluate("return count") == 2 and table.piece("a")
    assert table.rewind(2) and table.evaluate("return count") == 1
    assert not table.rewind(9)


@pytest.mark.parametrize(
    ("link", "is_found"),
    [
        ("file:////Users/Zoë B/a.jpg", True),
        ("file:///C:/Games/a.jpg", True),
        ("file:///Users/zoe/a.jpg", False),
        ("file:///C:/No%231/a.jpg", False),
        ("file://nas/games/a.jpg", False),
    ],
)
def test_upload_all_finds_a_file_by_cutting_the_start_off_its_link(link, is_found):
    uploaded = upload_all({"TableURL": link}, lambda _: "https://c/a.jpg")
    assert uploaded["TableURL"] == ("https://c/a.jpg" if is_found else link)


def test_a_large_sheet_key_is_a_trap():
    assert table_of(card("ace")).traps == []
    (trap,) = table_of(card("ace", CardID=12345600, CustomDeck={"123456": SHEET})).traps
    assert "stalls" in trap


def test_upload_all_rewrites_links_in_objects_only():
    lua = 'link = "file:///faces.png"'
    save = upload_all(
        table_of(deck("pile", "ab"), lua=lua).save(), lambda link: f"https://c/{link[9:]}"
    )
    pile = save["ObjectStates"][-1]
    sheets = [pile["CustomDeck"]["1"], pile["ContainedObjects"][1]["CustomDeck"]["1"]]
    assert {sheet["FaceURL"] for sheet in sheets} == {"https://c/faces.png"}
    assert save["LuaScript"] == lua and pile["DeckIDs"] == [100, 101]
    assert Table(save).piece("pile").contents == ("a", "b")


def test_get_data_spawns_a_twin():
    table = table_of(deck("pile", "ab"))
    table.evaluate("""local data = getObjectFromGUID("pile").getData()
        print(data.CustomDeck[1].NumWidth) spawnObjectData({data = data, position = {9, 2, 0}})""")
    table.settle()
    first, second = table.save()["ObjectStates"][-2:]
    assert first["GUID"] != second["GUID"] and first["CustomDeck"] == second["CustomDeck"]
    assert chat(table) == ["2"]


def test_waits():
    table = table_of()
    table.evaluate("""
        Wait.time(function() print("twice") end, 0.5, 2)
        Wait.time(function() ticks = (ticks or 0) + 1 end, 0.25, -1)
        Wait.stop(Wait.frames(function() print("stopped") end))
        Wait.condition(function() print("met") end, function() return ticks == 1 end)
        Wait.condition(print, function() return false end, 2, function() print("timed out") end)""")
    start = table.frame
    assert not table.settle(1.5) and table.settle()
    assert (chat(table), table.frame - start) == (["met", "twice", "twice", "timed out"], 120)


def test_seats():
    lua = "function onPlayerChangeColor(colour) print(colour, #getSeatedPlayers()) end"
    table = table_of(card("a"), lua=lua)
    assert not table.change_seat("Green", "White") and not table.sit("Red")
    assert table.pick_up("Green", "a") and table.leave("Green") and not table.piece("a").held_by
    assert table.change_seat("White", "Green") and table.sit("White")
    assert chat(table) == ["Grey\t1", "Green\t1", "White\t2"]
    assert table.evaluate("return {Player.Green.host, Player.White.admin}") == [True, False]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_loose_board_stays_under_what_lies_on_it(seed):
    table = table_of(card("a", y=1.07), thing("Custom_Tile", "board", y=0.96, scale=5), seed=seed)
    table.reload()
    table.settle()
    assert table.piece("board").y < table.piece("a").y
