"""A game with rules, from the set-up to its record."""

import json
import shutil
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from pnp.errors import PnpError
from pnp.web.play.sitting import read_sitting
from tests.web.games import (
    RULES,
    Page,
    edition_of,
    let_time_pass,
    open_room,
    play_on,
    started,
    write_game,
)

STORED = Path(__file__).parents[1] / "stored" / "play-1"


@pytest.fixture
def edition(refereed, tmp_path):
    """What is kept goes to a folder of this test's own."""
    return replace(refereed, folder=Path(shutil.copytree(refereed.folder, tmp_path / "out")))


def choose_option(host, label, value):
    option = next(each for each in host["room"]["options"] if label in each["label"])
    labels = [each["label"] for each in option["values"]]
    host.send("option", name=str(option["row"]), number=labels.index(value))


def bid(page):
    page.send("lift", piece=page.hand()[0]["id"])
    assert page.choose(0) is None


def moves(room):
    return json.loads(room.game.record())["moves"]


def test_the_host_chooses_the_players_and_house_rules_and_bots_play(refereed):
    room = open_room(refereed)
    host = Page(room, "host")
    assert [seat["player"] for seat in host["room"]["seats"]] == ["host", "bot"]
    choose_option(host, "Players", "3 players")
    choose_option(host, "heap", "On")
    host.send("start")
    list(play_on(room, [host], Random(1)))
    record = json.loads(room.game.record())
    assert (record["players"], record["options"], len(record["moves"])) == (3, ["cheap"], 9)
    assert "win" in host["panel"]["heading"] and "White" in host["panel"]["prompt"]
    assert host.send("seat", seat="White", text="bot") == "The game has begun."


def test_rules_in_python_and_lua_offer_their_house_rules(loot_line):
    room = open_room(replace(loot_line, house_rules={"double-gold": True, "blind": False}))
    host = Page(room, "host")
    assert [(each["label"], each["chosen"]) for each in host["room"]["options"]] == [
        ("Double gold", 1),
        ("Blind", 0),
    ]
    choose_option(host, "Double gold", "Off")
    choose_option(host, "Blind", "On")
    host.send("start")
    assert json.loads(room.game.record())["options"] == ["blind"]


def test_a_card_is_dragged_to_a_lit_place_and_a_refusal_says_why(refereed):
    room, (host, friend, _) = started(refereed)
    bid(host), bid(friend)
    (legal,) = [card for card in host.hand() if "light" in card]
    illegal = next(card for card in host.hand() if card is not legal)
    host.send("lift", piece=legal["id"])
    target = host.items(kind="sign", press=True, light="#4fe08a")[0]
    host.send("lift", piece=illegal["id"])
    assert host.send("drop", x=target["x"], y=target["y"]) == "Play your weakest card first."
    host.send("lift", piece=legal["id"])
    assert host.send("drop", x=target["x"], y=target["y"]) is None
    assert len(moves(room)) == 3 and friend.items(name=legal["name"])


def test_a_choice_that_has_changed_meanwhile_is_not_made(refereed):
    _, (host, *_) = started(refereed)
    for number in (0, -1, 99):
        assert host.send("choose", number=number, text="?") == "That choice is no longer open."


def test_one_person_plays_every_seat_with_a_curtain_between(refereed):
    room = open_room(refereed)
    host, spectator = Page(room, "host"), Page(room, "spectators")
    first, second = room.game.seats
    host.send("seat", seat=second, text="host")
    host.send("start")
    hands = []
    for seat in (first, second):
        assert (host["room"]["curtain"], host.hand(), host.choices) == (seat, [], [])
        assert host["log"] == spectator["log"]
        host.send("look", seat=seat)
        hands.append({card["name"] for card in host.hand()})
        bid(host)
    assert len(hands[0] | hands[1]) == 6
    while room.game.stage == "playing":
        host.send("look", seat=host["room"]["curtain"])
        host.choose(0)
    host.choose("Rematch")
    assert (host["room"]["curtain"], host.hand()) == (first, [])


@pytest.fixture(scope="module")
def loot_line(tmp_path_factory):
    return edition_of("examples/loot-line", tmp_path_factory.mktemp("loot"), trust=True)


def test_rules_without_a_table_are_drawn_from_their_view(loot_line):
    _, (host, friend, _) = started(loot_line)
    line = [card["name"] for card in host.items(kind="card")]
    assert sorted(line) == ["Button"] * 3 + ["Crown"] + ["Ring"] * 2 + ["Spoon"] * 3
    host.choose("left")
    assert [card["name"] for card in friend.items(kind="card")] == line[1:]
    assert friend["panel"]["facts"][0]["title"] == "Scores"


def test_an_undo_needs_the_consent_of_other_people_only(loot_line):
    room, (host, friend, _) = started(loot_line)
    host.choose("left")
    host.send("undo")
    assert (moves(room), friend.choices) == (["left"], ["Allow", "Refuse"])
    friend.choose("Allow")
    assert moves(room) == []

    room = open_room(loot_line)
    host = Page(room, "host")
    host.send("seat", seat=room.game.seats[1], text="host")
    host.send("start")
    host.choose("left"), host.choose("right"), host.send("undo")
    assert (moves(room), host["room"]["showing"]) == (["left"], room.game.seats[1])


def test_each_game_is_a_record_that_replays_and_can_be_stepped_through(edition, run_pnp):
    room, (host, friend, _) = pages = started(edition)
    dealt = friend.hand()
    list(play_on(room, pages[1], Random(1)))
    result = friend["panel"]["heading"]
    friend.send("review", name="0", seat="White")
    assert [card["name"] for card in friend.hand()] == [card["name"] for card in dealt]
    friend.send("review", name="0", number=99)
    assert (friend["review"]["step"], friend["panel"]["heading"]) == (6, result)
    friend.send("review")
    friend.choose("Rematch")
    bid(host), bid(friend)
    host.send("abandon")
    assert [each["result"] for each in host["room"]["records"]] == ["Unfinished", result]
    assert friend["room"]["records"] == []
    room.keep()
    files = sorted((edition.folder / "play" / "records").iterdir())
    replayed = run_pnp("replay", *files, "--json", "--project", edition.project.folder)
    answers = [json.loads(line) for line in replayed.stdout.splitlines()]
    assert [answer["result"] is None for answer in answers] == [False, True]


def test_a_restart_resumes_even_a_step_that_is_half_made(edition):
    room, (host, friend, _) = started(edition)
    friend.send("name", name=" Ann\n<i> ")
    bid(host)
    room.keep()
    again = open_room(edition, seed=2, sitting=read_sitting(edition.folder))
    pages = [Page(again, page.guest.role) for page in (host, friend)]
    assert [page.state for page in pages] == [host.state, friend.state]
    assert pages[0]["room"]["seats"][1]["name"] == "Ann<i>"


def test_a_game_that_was_kept_in_format_1_resumes(edition):
    shutil.copytree(STORED, edition.folder / "play")
    room = open_room(edition, sitting=read_sitting(edition.folder))
    host = Page(room, "host")
    assert [card["name"] for card in host.hand()] == json.loads((STORED / "hand.json").read_text())
    host.send("review", name="0", number=6)
    assert host["panel"]["heading"] == host["room"]["records"][0]["result"]


@pytest.mark.parametrize(("text", "said"), [("{", "damaged"), ('{"format": 2}', "newer pnp")])
def test_a_kept_game_that_cannot_be_read_is_left_alone(tmp_path, text, said):
    (tmp_path / "play").mkdir()
    (tmp_path / "play" / "sitting.json").write_text(text)
    with pytest.raises(PnpError, match=said):
        read_sitting(tmp_path)


@pytest.mark.parametrize(
    ("rules", "fits"),
    [
        (RULES.replace("weakest", "lowest"), True),
        (RULES.replace('"bid" card', '"bet" card'), False),
    ],
)
def test_a_new_version_is_offered_with_whether_the_game_fits(edition, tmp_path, rules, fits):
    room, (host, friend, _) = started(edition)
    bid(host), bid(friend)
    new = edition_of(write_game(tmp_path / "new", rules), tmp_path / "new" / "out")
    room.offer(room.game_of(new))
    room.publish()
    assert (host["room"]["offer"], room.game.edition) == ({"fits": fits}, edition)
    assert (host.send("update", text="go on") is None) == fits
    if fits:
        assert (len(moves(room)), len(room.sitting.records)) == (2, 1)
    else:
        host.send("update")
        assert host["room"]["stage"] == "set-up"
    assert room.game.edition is new


def test_a_fault_in_the_rules_is_told_to_the_host_alone(tmp_path):
    rules = RULES.replace(
        "each player: move my bid",
        "each player: move top(my shown) to deck\neach player: move my bid",
    )
    room, (host, friend, _) = started(edition_of(write_game(tmp_path, rules), tmp_path / "out"))
    bid(host)
    friend.send("lift", piece=friend.hand()[0]["id"])
    friend.choose(0)
    let_time_pass(room)
    assert "game.rules, line" in host["room"]["fault"]
    assert friend["room"]["fault"] and "game.rules" not in "".join(friend.wire)
    host.send("abandon")
    assert (host["room"]["stage"], host["room"]["fault"]) == ("set-up", None)


@pytest.mark.parametrize(("players", "is_kept"), [(2, False), (3, False), (3, True)])
def test_a_version_saved_before_the_start_keeps_the_choices(edition, tmp_path, players, is_kept):
    host = Page(room := open_room(edition), "host")
    choose_option(host, "Players", f"{players} players")
    if is_kept:
        room.keep()
    rules = RULES.replace("weakest", "lowest")
    new = edition_of(write_game(tmp_path / "new", rules), tmp_path / "new" / "out")
    table = (offered := room.game_of(new)).table
    room.offer(offered)
    room.publish()
    assert room.game is offered and len(host["room"]["seats"]) == players
    assert offered.table is table or not is_kept
