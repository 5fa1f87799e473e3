"""A table without rules."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from pnp.web.play.sitting import read_sitting
from tests.web.games import NAMES, Page, edition_of, open_room, started


@pytest.fixture
def pages(free):
    return started(free)[1]


def use(page, wish, kind, **details):
    assert page.send(wish, piece=page.items(kind=kind)[0]["id"], **details) is None


def test_drawing_dealing_and_giving(pages):
    host, friend, spectator = pages
    use(host, "draw", "pile", number=2)
    use(friend, "deal", "pile", number=1)
    card = host.hand()[0]
    host.send("give", piece=card["id"], seat="Red")
    assert card["name"] in [each["name"] for each in friend.hand()]
    assert spectator["panel"]["hands"] == {"White": 2, "Red": 2}
    assert spectator.items(kind="pile")[0]["count"] == 5
    assert spectator["log"]["lines"][-1] == "White gives a card to Red."
    use(host, "draw", "pile", number=50)
    assert (len(host.hand()), host.items(kind="pile")) == (7, [])


def test_moving_flipping_turning_and_stacking(pages):
    host, friend, _ = pages
    use(host, "drop", "pile", x=2, y=4)
    assert friend.items(kind="card", x=2, y=4, down=True)
    use(friend, "flip", "card")
    use(friend, "turn", "card", number=90)
    (card,) = host.items(kind="card", turn=90)
    assert host["log"]["lines"][-1] == f"Red turns {card['name']} over."
    use(host, "draw", "pile", number=1)
    top = host.hand()[0]
    host.send("drop", piece=top["id"], x=2, y=4)
    (stack,) = friend.items(kind="pile", count=2)
    assert stack["picture"] == top["picture"]
    friend.send("drop", piece=stack["id"], x=500, y=0, whole=True)
    assert host.items(count=2, x=27)


def test_a_hand_can_be_sorted(pages):
    host = pages[0]
    use(host, "draw", "pile", number=3)
    first, second, third = host.hand()
    host.send("give", piece=third["id"], x=second["x"] - 0.05)
    assert [card["name"] for card in host.hand()] == [first["name"], third["name"], second["name"]]


@pytest.mark.parametrize("flips", [0, 1])
def test_a_search_is_announced_and_tells_no_order(pages, flips):
    host, friend, _ = pages
    for _ in range(flips):
        use(host, "flip", "pile")
    pile = host.items(kind="pile")[0]["id"]
    assert host.send("take", piece=pile, name="main/fox") == "Search it first."
    use(host, "search", "pile")
    assert [item["name"] for item in host["found"]["items"]] == sorted(NAMES)
    assert "looks through" in friend["log"]["lines"][-1] and "found" not in friend.state
    host.send("take", piece=pile, name="main/fox")
    assert [card["name"] for card in host.hand()] == ["Fox"]


def test_bags_dice_counters_and_pawns(pages):
    host, friend, _ = pages
    use(host, "drop", "bag", x=0, y=5)
    (bag,) = friend.items(kind="bag", count=3)
    use(friend, "drop", "tile", x=bag["x"], y=bag["y"])
    assert host.items(kind="bag", count=4)
    use(host, "count", "counter", number=-5)
    assert friend.items(kind="counter", value=-2)
    faces = set()
    for _ in range(30):
        use(host, "shuffle", "die")
        (die,) = friend.items(kind="die")
        assert friend["log"]["lines"][-1] == f"White rolls {die['name']}."
        faces.add(die["picture"])
    assert len(faces) == 2
    use(host, "drop", "pawn", x=-3, y=6)
    assert friend.items(kind="pawn", x=-3, y=6)


def test_a_seat_opposite_sees_the_table_turned_round(free):
    room = open_room(free)
    host = Page(room, "host")
    host.send("option", name="0", number=2)
    host.send("start")
    opposite = Page(room, "Green")
    use(opposite, "drop", "pile", x=2, y=4)
    assert opposite.items(kind="card", x=2, y=4) and host.items(kind="card", x=-2, y=-4)


def test_what_cannot_be_done_is_refused(pages):
    host, _, spectator = pages
    pile = host.items(kind="pile")[0]["id"]
    assert spectator.send("shuffle", piece=pile) == "Only a player can do that."
    assert host.send("flip", piece="0 0 nothing") == "That piece has just moved."
    assert host.send("draw", piece=pile, number=-1) == "There are too few cards."
    for wish in ("count", "delete", "give"):
        assert host.send(wish, piece=pile, seat="Pink") == "That cannot be done with this piece."


def test_a_restart_resumes_the_table_and_the_hands(free, tmp_path):
    edition = replace(free, folder=Path(shutil.copytree(free.folder, tmp_path / "out")))
    room, (host, *_) = started(edition)
    use(host, "draw", "pile", number=3)
    use(host, "drop", "pile", x=2, y=4)
    room.keep()
    again = Page(open_room(edition, 2, read_sitting(edition.folder)), "host")
    assert (again["table"], again["log"]) == (host["table"], host["log"])


def test_the_tables_own_buttons_work_and_a_fault_is_shown(free):
    script = """
        function greet(player) UI.setValue("said", "Hello, " .. player.color) end
        function fail() error("broken") end
    """
    xml = (
        '<Button id="a" onClick="greet">Hi</Button><Button id="b" onClick="fail"/><Text id="said"/>'
    )
    _, (host, friend, _) = started(
        replace(free, save=free.save | {"LuaScript": script, "XmlUI": xml})
    )
    friend.send("control", name=friend["panel"]["controls"][0]["id"])
    assert host["panel"]["scores"] == [{"detail": "Hello, Red"}]
    friend.send("control", name="b")
    assert "broken" in host["room"]["fault"] and "broken" not in friend["room"]["fault"]


def test_a_bare_list_has_a_table(tmp_path):
    (tmp_path / "list.csv").write_text("name,copies\nGoblin,4\nKnight,2\n")
    _, (host, *_) = started(edition_of(tmp_path / "list.csv", tmp_path / "out"))
    use(host, "draw", "pile", number=6)
    assert sorted(card["name"] for card in host.hand()) == ["Goblin"] * 4 + ["Knight"] * 2
