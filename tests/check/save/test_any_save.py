"""Saves that have no source, as TTS and other tools write them."""

import json
import socket

import pytest
from PIL import Image

from pnp.check.save.any_save import check_any_save
from pnp.table.links import file_link
from pnp.table.reading import is_save

WEB = "https://example.org"


def sheet(name="a", **more):
    faces = {"FaceURL": f"{WEB}/{name}.png", "BackURL": f"{WEB}/back.png"}
    return faces | {"NumWidth": 2, "NumHeight": 2} | more


def card(card_id, sheets=None, **more):
    own = {"CustomDeck": sheets} if sheets else {}
    return {"Name": "Card", "CardID": card_id} | own | more


def deck(ids, sheets, cards=None):
    cards = cards or [card(each) for each in ids]
    return {"Name": "Deck", "DeckIDs": ids, "CustomDeck": sheets, "ContainedObjects": cards}


def bag(*contents):
    return {"Name": "Bag", "ContainedObjects": list(contents)}


def model(link):
    return {"Name": "Custom_Model", "CustomMesh": {"MeshURL": link, "NormalURL": ""}}


@pytest.fixture
def check(tmp_path, monkeypatch):
    monkeypatch.setattr(socket, "socket", None)  # the check never goes on the network

    def run(*objects, **top):
        file = tmp_path / "Saves/game.json"
        file.parent.mkdir(exist_ok=True)
        file.write_text(json.dumps({"ObjectStates": objects} | top), encoding="utf-8-sig")
        return "\n".join(problem.message for problem in check_any_save(file))

    return run


@pytest.mark.parametrize(
    "state",
    [
        deck([0, 13, 51], {}),  # TTS's own playing cards
        deck([-300, -413], {}),
        bag(card(100, {"1": sheet()}), card(100, {"1": sheet("b")})),
        deck([100, 7], {"1": sheet()}),
        deck([100, 101], {"1": sheet()}, [card(100, {"9": sheet()}), card(101, {"1": sheet("b")})]),
        {"Name": "DeckCustom", "DeckIDs": [100, 169], "CustomDeck": {"1": {"FaceURL": WEB}}},
        card(2200, {"22": sheet(NumWidth=1, NumHeight=1)}, Name="CardCustom", GUID=""),
        bag(card(100, {"7": sheet()}, GUID="aaaaaa"), card(100, {"7": sheet()}, GUID="aaaaaa")),
        card(100, {"1": sheet()}, KeyOfANewerVersion=[1], Nickname=None),
        model("www.example.org/no-scheme.obj"),
        model("<Some DLC>pouch.unity3d"),
        {"Name": "Tablet", "Tablet": {"PageURL": WEB}},
    ],
)
def test_what_tts_writes_raises_no_alarm(check, state):
    assert check(state) == ""


@pytest.mark.parametrize(
    "link", ["file:///D:/a.obj", r"file:///F:\dir\a.obj", r"F:\my dir\a.obj", "/Users/me/a.obj"]
)
def test_a_local_link_is_found_at_any_depth(check, link):
    hidden = bag({"Name": "Custom_Tile", "States": {"2": model(link)}})
    assert f"`{link}` is a local link" in check(hidden)
    assert f"`{link}` is a local link" in check(CustomUIAssets=[{"Name": "icon", "URL": link}])


def test_a_local_link_in_a_script_is_found(check):
    assert "a script holds the local link" in check(LuaScript='art = "file:///C:/art/a.png"')


@pytest.mark.parametrize(
    ("state", "finding"),
    [
        (deck([100, 200], {"1": sheet()}), "card id 200, but there is no sheet 2"),
        (deck([100, 104], {"1": sheet()}), "its sheet of 2 x 2 has no slot 4"),
        (deck([100, 101], {"1": sheet()}, [card(100), card(102)]), "`DeckIDs` says 101"),
        (deck([100, 101, 102], {"1": sheet()}, [card(100)]), "lists 3 card ids"),
        (deck([100], {"1": sheet()}), "fewer than two cards"),
        (card(300, {"1": sheet()}), "there is no sheet 3"),
        (bag(card(150, {"1": sheet()})), "has no slot 50"),
        (card(100, {"1": sheet(NumWidth=11)}), "is 11 x 2"),
        (card("100", {"1": sheet()}), "where TTS writes a whole number"),
    ],
)
def test_broken_card_ids_are_found(check, state, finding):
    assert finding in check(state)


def test_one_key_for_two_sheets_is_a_clash(check):
    assert check(card(100, {"1": sheet()}), deck([100, 101], {"1": sheet()})) == ""
    assert "sheets clash" in check(card(100, {"1": sheet("b")}), deck([100, 101], {"1": sheet()}))


def test_oversized_pictures_are_found_on_disk_and_in_the_cache(check, tmp_path):
    cache = tmp_path / "Mods/Images"
    cache.mkdir(parents=True)
    Image.new("L", (4096, 4)).save(cache / "httpsexampleorgbackpng.png")
    Image.new("L", (4097, 4)).save(cache / "httpsexampleorgapng.png")
    Image.new("L", (4, 9000)).save(tmp_path / "tall one.jpg")
    assert check(card(100, {"1": sheet("b")})) == ""
    assert "oversized at 4097 x 4" in check(card(100, {"1": sheet()}))
    local = sheet(FaceURL=file_link(tmp_path / "tall one.jpg"))
    assert "oversized at 4 x 9000" in check(card(100, {"1": local}))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('{"SaveName": "", "ObjectStates": []}', True),
        ('{"SaveName": "cut sho', True),
        ('[{"name": "Fox", "SaveName": "x"}]', False),
        ('{"cards": [{"ObjectStates": "x"}]}', False),
        ("name,SaveName\nFox,x", False),
    ],
)
def test_a_save_is_told_from_a_card_list(tmp_path, text, expected):
    file = tmp_path / "file.json"
    file.write_text(text, encoding="utf-8")
    assert is_save(file) == expected
    assert not is_save(tmp_path)


@pytest.mark.parametrize("text", ['{"SaveName": "cut', '{"ObjectStates": 1}', "[" * 100_000])
def test_an_unreadable_save_gets_one_message(tmp_path, text):
    file = tmp_path / "file.json"
    file.write_text(text, encoding="utf-8")
    (problem,) = check_any_save(file)
    assert problem.place.file == file


@pytest.mark.parametrize(("key", "warnings"), [(100_000, 0), (100_001, 1), (9_999_999, 1)])
def test_large_sheet_keys_are_warned_of_once_at_any_depth(key, warnings, tmp_path):
    cards = [card(key * 100 + slot, {str(key): sheet()}) for slot in (0, 1)]
    (tmp_path / "save.json").write_text(json.dumps({"ObjectStates": [bag(*cards)]}), "utf-8")
    problems = check_any_save(tmp_path / "save.json")
    assert [each.severity for each in problems] == ["warning"] * warnings
    assert all(str(key) in each.message for each in problems)
