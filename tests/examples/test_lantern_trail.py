"""The rulings of Lantern Trail's rulebook."""

from functools import cache

from pnp.game import open_game
from pnp.source.request import Request
from tests.examples.playing import ids, stacked, value, with_rows
from tests.rules.language.harness import Both, open_rules

rules = cache(lambda: open_rules("lantern-trail"))


def hike(*top, players=2, **keys):
    return Both(rules(), players=players, deck=stacked(rules(), "trails", *top), **keys)


def played(*cards, **keys):
    """The cards are dealt and drawn in the order in which they are played."""
    return hike(*cards, **keys).play(*(f"play {card}" for card in cards))


def test_the_board_is_drawn_from_the_track_of_the_rules():
    values = open_game(Request("lantern-trail")).project.values
    assert len(values["track"]) == 24 == len(values["spaces"]) - 1
    game = played("high-camp")
    assert value(game, "space")[0] == 7 and values["track"][6] == "Peak"
    assert ids(game, "trail:7") == ["fox"]


def test_high_camp_leaves_a_larger_hand():
    assert len(ids(played("high-camp"), "hand-1", 1)) == 4


def test_last_place_is_decided_after_moving_and_may_be_shared():
    assert value(played("aurora-pass", "aurora-pass"), "lanterns") == [2, 4]


def test_mirage_takes_only_from_a_richer_rival():
    assert value(played("mirage"), "lanterns") == [1, 1]
    game = played("firefly-glade", "firefly-glade", "mirage", players=3)
    assert game.legal() == ["rob 1", "rob 2"]
    assert value(game.play("rob 2"), "lanterns") == [3, 2, 2]


def test_the_die_gives_and_takes_but_not_below_nothing():
    cards = ("last-light", "moonlit-shallows", "last-light", "moonlit-shallows")
    assert value(played(*cards, die=[2, 4, 1, 3]), "lanterns") == [0, 4]


def test_the_warden_counts_only_other_hikers_in_a_forest():
    assert value(played("wardens-hut", "wardens-hut"), "lanterns") == [1, 2]


def test_the_ferry_goes_on_once():
    game = played("night-ferry").play("pay")
    assert (value(game, "space"), value(game, "lanterns"), game.player()) == ([10, 0], [0, 1], 2)


def test_the_first_at_the_summit_takes_three_and_the_others_have_one_more_turn():
    pairs = [("high-camp", "firefly-glade")] * 3 + [("night-ferry", "wardens-hut")]
    game = played(*[card for pair in pairs for card in pair][:7])
    assert (value(game, "space")[0], value(game, "lanterns")[0], game.player()) == (25, 4, 2)
    assert game.play("play wardens-hut").result()["scores"] == [4, 7]


def test_a_new_card_is_a_new_row(tmp_path):
    row = 'Glow,Lake,3,"Roll the die. On a 2 or more, take {lantern}{lantern}.",,50% 50%,1,1'
    new = with_rows("lantern-trail", tmp_path, trails=row)
    game = Both(new, players=2, deck=stacked(new, "trails", "glow"), die=[2]).play("play glow")
    assert (value(game, "space")[0], value(game, "lanterns")[0]) == (10, 3)
