"""Small games, and pages that are open on a room without a server between them."""

import json
from random import Random

from pnp.build import build
from pnp.source.request import Request
from pnp.web.play.edition import open_edition
from pnp.web.play.guest import Guest
from pnp.web.play.messages import Message
from pnp.web.play.room import Room
from pnp.web.play.sitting import Sitting
from tests.projects import write_project

NAMES = ("Ant", "Bee", "Crab", "Dove", "Eel", "Fox", "Gnu", "Hare", "<b>Ibis</b> [i]")
RULES = """\
players 2 to 3
house rule cheap "The lowest total wins."

zone deck   holds main
zone hand   each player, seen by its owner
zone bid    each player, seen by its owner
zone shown  each player, seen by all

display total each player = sum(my shown, power)

shuffle deck
deal 3 from deck to each hand
each player at once:
    choose "bid" card from my hand
    move card to my bid
each player: move my bid to my shown
each player in turn, until my hand is empty:
    choose "play" card from my hand:
        require all(my hand, power >= card.power) else "Play your weakest card first."
        move card to my shown
highest if(cheap, 0 - sum(my shown, power), sum(my shown, power)) wins
"""
FREE_TABLE = """\
  coins: {kind: tokens, cards: [{name: Coin, copies: 3}, {name: Pearl}]}
  weather: {kind: dice, cards: [{name: Calm, copies: 5}, {name: Storm}]}
  pawns: {kind: pawns, cards: [{name: Walker}]}
table:
  areas:
    deck: {at: [-100, 0], holds: main, label: Deck}
    purse: {at: [100, 0], bag: yes, holds: coins, label: Purse}
    score: {at: [0, 120], counter: 3, label: Score}
"""


def write_game(folder, rules=RULES):
    rows = [{"name": name, "power": power} for power, name in enumerate(NAMES, 1)]
    write_project(folder, rows, more="rules: game.rules\nplayers: 2-3" if rules else FREE_TABLE)
    if rules:
        (folder / "game.rules").write_text(rules, encoding="utf-8")
    return folder


def edition_of(project, output, **reading):
    request = Request(str(project), **reading)
    return open_edition(request, build(request, output).folder)


class Page:
    """`wire` is all that it was ever sent, and `state` the latest of each part."""

    def __init__(self, room, role):
        self.wire, self.state, self._room = [], {}, room
        self.guest = Guest(role, self._receive)
        room.arrive(self.guest)
        room.publish()

    def _receive(self, text):
        self.wire.append(text)
        self.state |= json.loads(text)

    def send(self, do, **details):
        """Gives the refusal, if there is one."""
        self.state.pop("refusal", None)
        self._room.handle(self.guest, Message(do=do, **details))
        self._room.publish()
        return self.state.get("refusal")

    def __getitem__(self, part):
        return self.state[part]

    @property
    def choices(self):
        return [choice["label"] for choice in self["panel"].get("turn", {}).get("choices", [])]

    def choose(self, wanted):
        number = wanted if isinstance(wanted, int) else self.choices.index(wanted)
        return self.send("choose", number=number, text=self.choices[number])

    def items(self, **traits):
        items = [*self["table"]["items"], *self["table"]["hand"]]
        return [item for item in items if traits.items() <= item.items()]

    def hand(self):
        return self.items(own=True)


def open_room(edition, seed=1, sitting=None):
    sitting = sitting or Sitting(salt="salt", links={role: role for role in Sitting().links})
    return Room(edition, sitting, "http://127.0.0.1:1", False, Random(seed).random)


def started(edition, seed=1):
    """A room in which everyone has their own page: the host's first, and a spectator's last."""
    room = open_room(edition, seed)
    pages = [Page(room, role) for role in ("host", *room.game.seats[1:], "spectators")]
    assert pages[0].send("start") is None
    return room, pages


def let_time_pass(room):
    while room.game.wait() is not None:
        room.game.step()
        room.publish()


def play_on(room, pages, chance):
    """Random choices until the game is over. Yields after each."""
    for _ in range(3000):
        let_time_pass(room)
        if room.game.stage == "over":
            return
        page = next(page for page in pages if page["room"]["showing"] in room.game.awaited)
        choices = page["panel"]["turn"]["choices"]
        main = [number for number, choice in enumerate(choices) if choice.get("main")]
        page.choose(chance.choice(main if main and chance.random() < 0.9 else range(len(choices))))
        yield
    raise AssertionError("the game does not end")
