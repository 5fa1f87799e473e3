"""The save as TTS will read it, with the faults that other card tools are known for."""

import json
from dataclasses import replace
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest
from PIL import Image

from pnp.simtable.cloud import upload_all
from pnp.table.links import file_link, folder_warnings, links_in, local_path
from pnp.table.objects import plain
from pnp.table.planning import plan_table
from pnp.table.sheets import plan_assets
from tests.table.projects import (
    build,
    colour_of,
    copies_in,
    deck,
    flat,
    lettered,
    pieces,
    pile_of,
    project,
    read_save,
    unpainted_save,
)


def cell(card, side="FaceURL"):
    """What TTS shows for a card."""
    key, slot = divmod(card["CardID"], 100)
    sheet = card["CustomDeck"][str(key)]
    picture = Image.open(local_path(sheet[side], Path())).convert("RGB")
    if side == "BackURL" and not sheet["UniqueBack"]:
        return picture
    width, rest_across = divmod(picture.width, sheet["NumWidth"])
    height, rest_down = divmod(picture.height, sheet["NumHeight"])
    assert rest_across == rest_down == 0
    row, column = divmod(slot, sheet["NumWidth"])
    return picture.crop((column * width, row * height, (column + 1) * width, (row + 1) * height))


def off_by(picture, colour):
    ranges = zip(picture.getextrema(), colour, strict=True)
    return max(abs(end - wanted) for ends, wanted in ranges for end in ends)


def middle(picture):
    return picture.crop((8, 8, picture.width - 8, picture.height - 8))


def test_one_card_is_a_card_and_two_are_a_deck():
    save = unpainted_save(project(deck("one", 1), deck("two", 1, copies=2)))
    assert pile_of(save, "one/c1")["Name"] == "Card"
    pair = pile_of(save, "deck:two")
    assert pair["Name"] == "Deck"
    assert pair["DeckIDs"] == [card["CardID"] for card in pair["ContainedObjects"]]
    assert len(pair["DeckIDs"]) == 2


def test_two_games_with_different_art_share_no_sheet_key(tmp_path):
    game = project(deck("main"))
    one, other = (
        pile_of(read_save(build(game, tmp_path / draw.__name__, draw)), "deck:main")
        for draw in (flat, lettered)
    )
    assert one["CustomDeck"].keys().isdisjoint(other["CustomDeck"])
    (key,) = one["CustomDeck"]
    assert one["DeckIDs"] == [int(key) * 100 + slot for slot in range(3)]


def test_sheet_keys_are_small_distinct_and_the_same_in_every_build():
    game = project(*(deck(f"d{number}", 2) for number in range(300)))  # enough for clashes
    first, second = (
        [int(key) for state in save["ObjectStates"] for key in state.get("CustomDeck", ())]
        for save in (unpainted_save(game), unpainted_save(game))
    )
    assert first == second
    assert len(set(first)) == 300 and max(first) < 10_000


def test_cells_do_not_drift_at_a_size_that_is_no_whole_number_of_pixels(tmp_path):
    save = read_save(build(project(deck("main", 23, size=(17.3, 24.1))), tmp_path, flat))
    for card in pieces(save["ObjectStates"]):
        face, colour = cell(card), colour_of(card["GMNotes"])
        assert face.size == (204, 285)
        assert off_by(middle(face), colour) <= 3
        assert off_by(face, colour) <= 16  # JPEG rings a little where two colours meet


@pytest.mark.parametrize(("count", "sheets"), [(70, 1), (71, 2), (141, 3)])
def test_every_slot_holds_a_face_and_the_back_hides_it(tmp_path, count, sheets):
    save = read_save(build(project(deck("main", count, size=(5, 7))), tmp_path, flat))
    pile = pile_of(save, "deck:main")
    assert len(pile["CustomDeck"]) == sheets
    for sheet in pile["CustomDeck"].values():
        assert sheet["BackIsHidden"]
        assert 2 <= sheet["NumWidth"] <= 10
        assert 2 <= sheet["NumHeight"] <= 7
    assert len(set(pile["DeckIDs"])) == count
    for card in pile["ContainedObjects"]:
        assert off_by(middle(cell(card)), colour_of(card["GMNotes"])) <= 3


def test_only_the_changed_sheet_gets_a_new_name(tmp_path):
    def edited(deck, card):
        return (lettered if card.key == "main/c71" else flat)(deck, card)

    game = project(deck("main", 72, size=(5, 7)))
    first, second, third = (
        set(links_in(read_save(build(game, tmp_path, draw)))) for draw in (flat, edited, edited)
    )
    assert len(first) == 3
    assert len(first - second) == len(second - first) == 1
    assert third == second


def test_each_card_has_its_own_back_or_a_plain_one(tmp_path):
    save = read_save(build(project(deck("main", 3, backs=("sun", "moon", None))), tmp_path, flat))
    sun, moon, bare = (middle(cell(card, "BackURL")) for card in pieces(save["ObjectStates"]))
    assert off_by(sun, colour_of("main/backs/sun")) <= 3
    assert off_by(moon, colour_of("main/backs/moon")) <= 3
    for key in ("main/backs/sun", "main/backs/moon", "main/c3"):
        assert off_by(bare, colour_of(key)) > 30


def test_a_landscape_card_is_turned_clockwise_and_lies_upright(tmp_path):
    save = read_save(build(project(deck("wide", 1, size=(30, 20))), tmp_path))
    card = pile_of(save, "wide/c1")
    face = cell(card)
    assert card["SidewaysCard"]
    assert card["Transform"]["rotY"] == 90
    assert face.size == (236, 354)
    red, green, _ = face.getpixel((face.width - 18, 177))  # the banner along its top
    assert red > 150 > 60 > green


def test_sizes_are_in_proportion_to_a_poker_card():
    save = unpainted_save(
        project(
            deck("poker", 1, size=(63.5, 88.9)),
            deck("mini", 1, size=(31.75, 44.45), outline="rectangle"),
            deck("coin", 1, size=(88.9, 88.9), kind="tokens", outline="circle"),
            deck("hex", 1, size=(88.9, 76.99), kind="tokens", outline="hexagon"),
        )
    )
    scales = {
        piece["GMNotes"]: piece["Transform"]["scaleZ"] for piece in pieces(save["ObjectStates"])
    }
    assert scales == {"poker/c1": 1, "mini/c1": 0.5, "coin/c1": 1.53, "hex/c1": 1.53}
    assert pile_of(save, "coin/c1")["CustomImage"]["CustomTile"]["Type"] == 2
    assert pile_of(save, "hex/c1")["CustomImage"]["CustomTile"]["Type"] == 1


@pytest.mark.parametrize(
    ("size", "kind", "dpi"),
    [((63.5, 88.9), "cards", 300), ((210, 297), "cards", 175), ((800, 500), "board", 130)],
)
def test_pictures_keep_full_resolution_unless_tts_cannot_take_it(size, kind, dpi):
    game = project(deck("main", 40, size=size, kind=kind))
    for asset in plan_assets(game, plan_table(game, None)):
        assert asset.cell_size == tuple(round(side / 25.4 * dpi) for side in size)
        assert asset.cell_size[0] * asset.columns <= 4096
        assert asset.cell_size[1] * asset.rows <= 4096


def test_thousands_of_cards_have_distinct_guids_and_ids():
    save = unpainted_save(project(deck("main", 2000, copies=2, size=(63, 88))))
    cards = list(pieces(save["ObjectStates"]))
    assert len({card["GUID"] for card in cards}) == 4000
    assert len({card["CardID"] for card in cards}) == 2000


def test_each_deck_is_a_saved_object(tmp_path):
    build(project(deck("main", 2, copies=3), deck("coins", 1, copies=4, kind="tokens")), tmp_path)
    main, coins = (
        json.loads((tmp_path / f"tts/objects/{name}.json").read_bytes())
        for name in ("main", "coins")
    )
    assert (main["Table"], main["Sky"], main["SaveName"]) == ("", "", "")
    assert copies_in(main) == {"main/c1": 3, "main/c2": 3}
    assert copies_in(coins) == {"coins/c1": 4}


def test_tooltips_and_credits_stay_text():
    lone = deck("main", 1)
    card = replace(
        lone.cards[0], name='[b]Zoë[/b] {"GUID":', text="**Pay** {coin} [2].\n[ff0000]Now[-]"
    )
    game = project(replace(lone, cards=(card,)), designer="A. [i]Author", credits=("Icons: CC BY",))
    save = unpainted_save(game)
    state = pile_of(save, "main/c1")
    assert state["Nickname"] == '[\u200bb]Zoë[\u200b/b] {"GUID":'
    assert state["Description"] == "Pay (coin) [2].\n[\u200bff0000]Now[\u200b-]"
    assert save["TabStates"]["1"]["body"] == "Designed by A. [\u200bi]Author\nIcons: CC BY"


@pytest.mark.parametrize("tag", ["[10]", "[sup]", "[url=x]", "[U]", "[00ff0080]"])
def test_every_tag_that_tts_reads_is_broken(tag):
    assert plain(tag) == f"[\u200b{tag[1:]}"


@pytest.mark.parametrize(
    ("path", "link"),
    [
        (PureWindowsPath(r"C:\Users\Zoë B\a.jpg"), "file:///C:/Users/Zoë B/a.jpg"),
        (PureWindowsPath(r"\\nas\games\a.jpg"), "file://nas/games/a.jpg"),
        (PurePosixPath("/games/100% #1/a.jpg"), "file:////games/100%25 %231/a.jpg"),
        (PurePosixPath("/Users/Zoë B/a.jpg"), "file:////Users/Zoë B/a.jpg"),
    ],
)
def test_a_local_link_leads_back_to_its_file(path, link):
    assert file_link(path) == link
    assert local_path(link, Path()).as_posix() == path.as_posix()


def test_a_link_of_the_first_release_still_leads_to_its_file():
    assert local_path("file:///games/a%23.jpg", Path()).as_posix() == "/games/a#.jpg"


@pytest.mark.parametrize(
    ("folder", "reason"),
    [
        (PurePosixPath("/Users/Zoë B/my game (2)"), ""),
        (PureWindowsPath(r"C:\Games"), ""),
        (PurePosixPath("/games/100% #1"), "has `%` and `#` in its path"),
        (PureWindowsPath(r"\\nas\games"), "is on a network share"),
    ],
)
def test_a_folder_gets_a_warning_exactly_if_upload_all_would_miss_its_files(folder, reason):
    warnings = folder_warnings(folder)
    assert [reason in each.message for each in warnings] == [True] * bool(reason)
    uploaded = upload_all({"TableURL": file_link(folder / "a.jpg")}, lambda _: "https://c/a.jpg")
    assert (uploaded["TableURL"] == "https://c/a.jpg") == (not warnings)
