"""A page is never sent what its player may not know. `wire` is every byte of its socket."""

import json
import re
from random import Random

import pytest

from pnp.game import open_game
from pnp.source.request import Request
from pnp.web.play.edition import open_edition
from tests.projects import BACK, numbered, write_project
from tests.web.games import NAMES, Page, edition_of, open_room, play_on, started


def test_what_another_player_bids_in_secret_changes_no_byte(refereed):
    wires = []
    for card in range(3):
        _, (host, friend, spectator) = started(refereed)
        assert host.send("lift", piece=host.hand()[card]["id"]) is None
        assert host.choose(0) is None
        assert friend["room"]["seats"][0]["is_awaited"] is False
        wires.append((host.wire, friend.wire, spectator.wire))
    hosts, friends, spectators = (
        {json.dumps(wire) for wire in each} for each in zip(*wires, strict=True)
    )
    assert (len(hosts), len(friends), len(spectators)) == (3, 1, 1)


def test_the_deal_changes_no_byte_for_a_spectator(refereed):
    rooms = [started(refereed, seed)[1] for seed in range(4)]
    assert len({json.dumps(pages[0].wire) for pages in rooms}) == 4
    assert len({json.dumps(pages[-1].wire) for pages in rooms}) == 1


def test_no_shuffle_or_hand_of_a_free_table_changes_a_byte_for_the_others(free):
    wires = []
    for seed in range(4):
        _, (host, friend, spectator) = started(free, seed)
        for wish in ("shuffle", "draw", "search", "draw"):
            assert host.send(wish, piece=host.items(kind="pile")[0]["id"], number=2) is None
        host.send("give", piece=host.hand()[seed]["id"], x=-100)  # sorts the hand
        host.send("drop", piece=host.hand()[seed]["id"], x=3, y=5, down=True)
        pile = host.items(kind="pile")[0]
        host.send("drop", piece=host.hand()[0]["id"], x=pile["x"], y=pile["y"])
        assert len(host.hand()) == 2
        wires.append((host.wire, friend.wire, spectator.wire))
    hosts, friends, spectators = (
        {json.dumps(wire) for wire in each} for each in zip(*wires, strict=True)
    )
    assert (len(hosts), len(friends), len(spectators)) == (4, 1, 1)
    assert not any(name in "".join(friend.wire) for name in NAMES)


@pytest.mark.parametrize("game", ["examples/hearts", "examples/leduc", "gang-fight"])
def test_every_card_on_the_wire_is_in_that_players_view(game, built):
    rules = open_game(Request(game)).rules
    room, pages = started(open_edition(Request(game), built(game)))
    state = rules.start(json.loads(room.game.record()))
    in_hiding = _known_to_anyone(rules, state) - _known(rules, state, 0)
    assert in_hiding
    known = [set() for _ in pages]
    # Before the deal, the box's own piles lie on the table, perhaps face up.
    read = [['"stage":"playing"' in text for text in page.wire].index(True) for page in pages]
    moves = 0
    for _ in play_on(room, pages, Random(1)):
        states = [state]
        for move in json.loads(room.game.record())["moves"][moves:]:
            state, moves = rules.apply(state, move), moves + 1
            states.append(state)
        for at, page in enumerate(pages):
            player = (at + 1) % len(pages)  # the spectator is player 0
            known[at].update(*(_known(rules, each, player) for each in states))
            sent, read[at] = "".join(page.wire[read[at] :]), len(page.wire)
            sent = sent.replace(page["room"]["about"], "")
            for key in _known_to_anyone(rules, state) - known[at]:
                look = room.game.looks.of_card(key)
                assert look.face not in sent, (page.guest.role, key)
                if game != "gang-fight":  # whose gang lists name every fighter
                    words = f"{re.escape(look.name)}|{re.escape(key.partition('/')[2])}"
                    assert not re.search(rf"\b({words})\b", sent, re.I), (page.guest.role, key)
    own = in_hiding & known[0]
    assert any(room.game.looks.of_card(key).face in "".join(pages[0].wire) for key in own)


def _known(rules, state, player):
    zones = rules.view(state, player)["zones"].values()
    return {entry["card"] for zone in zones for entry in zone if "card" in entry}


def _known_to_anyone(rules, state):
    players = range(1, rules.count(state) + 1)
    return {card for player in players for card in _known(rules, state, player)}


def test_a_back_that_only_one_card_has_does_not_show_on_a_hidden_card(tmp_path):
    deck = "{cards: cards.csv, layout: face, back: back, unique-backs: yes}"
    project = write_project(tmp_path, numbered(3), deck)
    (project / "layouts" / "back.yaml").write_text(BACK.replace("Back of the deck", '"{{ name }}"'))
    looks = open_room(edition_of(project, tmp_path / "out")).game.looks
    cards = [looks.of_card(f"main/card-{number}") for number in (1, 2, 3)]
    assert len({card.back for card in cards}) == 3
    assert {card.plain_back for card in cards} == {None}


def test_a_link_acts_only_for_its_seat(refereed):
    room, (host, friend, spectator) = started(refereed)
    card, before = host.hand()[0]["id"], room.game.kept()
    for wish in ("seat", "option", "start", "abandon", "update", "retry"):
        assert friend.send(wish) == spectator.send(wish) == "Only the host can do that."
    for page in (friend, spectator):
        assert page.send("look", seat="White") == "That is not your seat."
        assert page.send("lift", piece=card)
        assert page.send("drop", x=0, y=0)
        assert page.send("choose", number=0, text=host.choices[0], seat="White")
        assert "links" not in page["room"]
    assert host.send("look", seat=friend.guest.role) == "That is not your seat."
    assert room.game.kept() == before


def test_the_link_of_a_bots_seat_shows_only_what_a_spectator_sees(refereed):
    room = open_room(refereed)
    host, spectator = Page(room, "host"), Page(room, "spectators")
    host.send("start")
    latecomer = Page(room, room.game.seats[1])
    assert latecomer["room"]["own"] == []
    assert latecomer["table"] == spectator["table"]


def test_the_record_of_a_game_in_progress_is_closed(refereed):
    room, pages = started(refereed)
    next(_ for _ in play_on(room, pages, Random(1)) if room.sitting.records)
    for page in pages:
        page.send("review", name="0", seat=room.game.seats[1])
        assert (page["room"]["records"], page["review"]) == ([], None)
