"""Small games in the rules language, at the simulated table."""

from functools import cache

from pnp.check.play.guide import as_read, in_play, signs
from pnp.check.play.table_play import guide_to, seat_colours
from pnp.check.play.written.playthrough import WrittenPlaythrough
from pnp.game import open_game
from pnp.source.request import Request
from tests.tts.saves import unpainted_save

CARDS = "name,cost,text,copies\n" + "".join(
    f"{name},{cost},{text},{copies}\n"
    for name, cost, text, copies in [
        ("Apple", 1, "", 20),
        ("Bread", 2, "", 20),
        ("Cheese", 3, "", 10),
        ("Truffle", 4, "", 1),
        ("Barter", 0, "Trade with a friend.", 9),
    ]
)

# A little of everything that a table must show.
FAIR = """
players 1 to 10
teams 2
house rule free_lunch "Everything costs nothing."
setting rounds from 1 to 5, default 2

zone deck      holds goods
zone market    seen by all, 4 slots
zone hand      each player, seen by its team
zone stall     each player, seen by all
zone discards  seen by all
number coins   each player, starts at 2
number stash   each player, seen by its owner
number bruises each card
flag turned    each card
die luck, 6 sides
by hand "Trade with a friend."

shuffle deck
deal 3 from deck to each hand
repeat rounds times:
    each player:
        fill market from deck
        roll luck
        my stash += luck
        tell me "Your stash is <my stash>."
        choose one, asking "What now?":
            "buy" card from market:
                require free_lunch or my coins >= card.cost else "It costs <card.cost>."
                move card to my hand
            "sell" card from my hand:
                move card to my stall
                card.bruises += 1
                card.turned = card.cost is 2
                do card.text
            "swap" card from my hand, place from slots(market):
                require place is not empty else "That stall is bare."
                swap card with top(place)
            "rob" victim from others:
                victim.coins -= 1
            "dig":
                choose "keep" card from top(deck, 3), if possible:
                    move card to my hand
            "guess" n from 1 to 60:
                my coins += mod(n, 2)
    each player at once:
        choose "drop" card from my hand, or "hold":
            move card to discards
highest my coins wins
"""


def opened(folder, rules, players, cards=CARDS, more=""):
    (folder / "game.rules").write_text(rules, encoding="utf-8")
    (folder / "goods.csv").write_text(cards, encoding="utf-8")
    (folder / "pnp.yaml").write_text(
        f"title: Fair\nplayers: {players}\nrules: game.rules\n"
        f"decks:\n  goods: {{cards: goods.csv}}\n{more}",
        encoding="utf-8",
    )
    model = open_game(Request(str(folder))).rules
    return model, unpainted_save(model)


@cache
def example(name):
    model = open_game(Request(name)).rules
    return model, unpainted_save(model)


def at_table(game, count=None, seed=0, seating="people"):
    rules, save = game
    return WrittenPlaythrough(save, guide_to(rules), seat_colours(rules), seed, seating, count)


def begun(game, count=None, seed=0, seating="people"):
    played = at_table(game, count, seed, seating)
    played.set_up(choose_options=False)
    return played


def mover(played):
    return played.referee.people[played.referee.acting()[0] - 1]


def choices(played, who):
    return [as_read(c.text) for c in played.table.controls(who) if c.id.startswith("choice-")]


def click(played, who, *texts):
    for text in texts:
        played.referee.person(who, played.chance).click(text.__eq__, text)
        played.table.settle()


def cards_in(played, key, who):
    """The faces that `who` has before them in a zone."""
    found = played.referee.guide.zones.sorted(in_play(played.table)).get(key, [])
    return [each for each in found if who not in each.invisible_to and not each.face_down]


def labels(played, who):
    return [each.buttons[0].label for each in signs(played.table) if who not in each.invisible_to]


def drag(played, who, piece, x, z):
    assert played.table.pick_up(who, piece.guid)
    played.table.advance(10)
    played.table.drop(who, x, z)
    played.table.settle()


def moves(played):
    return played.referee.saved().get("moves", [])


# Tokens from a bag, a grid, cards that lie face down or show themselves, and players who leave.
SIEGE = """
players 2 to 3
zone bag      holds stones
zone deck     holds goods
zone field    seen by all, 3 by 3 slots
zone lanes    seen by all, 2 slots, with sides
zone cellar   seen by all, 2 slots
zone purse    each player, seen by its owner
zone wall     each player, 2 slots, seen by its owner, showing cost > 1
zone hand     each player, seen by its owner, showing cost is 3
flag face_down each card

shuffle bag
shuffle deck
deal 4 from bag to each purse
deal 6 from deck to each hand
repeat 6 times:
    each player:
        choose one:
            "place" stone from my purse, square from slots(field):
                move stone to square
            "push" stone from field, square from neighbours(stone.zone):
                move stone to square
            "build" card from my hand, gap from slots(my wall):
                require gap is empty else "It is built."
                move card to gap
            "send" card from my hand, lane from slots(lanes):
                move card to lane
                card.face_down = card.cost is 1
            "store" card from my hand:
                move card to cellar[1]
            "spy":
                show next(me).hand to me
            "leave":
                require count(players) > 2 else "Two must stay."
                drop out
highest count(lanes where side is me) wins
"""
STONES = (
    "  stones:\n    kind: tokens\n    size: 20x20mm\n"
    "    cards: [{name: Flint, copies: 9}, {name: Jade, copies: 9}]\n"
)
