"""Cards that carry their effects."""

import pytest

from tests.rules.language.harness import play_both

RULES = """
players 2
zone deck holds cards
zone tableau each player, seen by all
zone pile seen by all
number coins each player, starts at 5
number damage each card
text said
die d6

define price(card) = card.cost
rule affordable(card):
    require my coins >= price(card) else "It costs <price(card)>."
to buy <card>:
    my coins -= price(card)
    move card to my tableau
    do card.text

phrase "Gain <n> coin(s).": my coins += n
phrase "Take <n: {coin}>.": my coins += n
phrase "Take <n: {coin}> for each <count: amount>.": my coins += n * count
phrase "<land: land> card" = count(pile + deck where it.land is land)
phrase "(Shout|Yell) <words: text>.": said = words
phrase "Name <card: card> and <sign: icon>.": said = card + sign
phrase "you are richest" = all(others, coins < my coins)
phrase "<a: condition> or <b: condition>" = a or b
phrase "pigs fly" = false
phrase "Roll the die.": roll d6
phrase "On a <n> or more, <then: effect>":
    if d6 >= n: do then
phrase "<usual: effect>. If <test: condition>, <other: effect> instead.":
    if test: do other
    else: do usual
phrase "You may <it_all: effect>":
    choose "accept", or "decline": do it_all
phrase "Each other player may <then: effect>":
    each other player:
        choose "accept", or "decline": do then
phrase "When you buy a card, <then: effect>" in tableau, after buy:
    if actor is me and card is not this: do then
phrase "Before another player buys, take a coin from them." in tableau, before buy:
    if actor is not me:
        actor.coins -= 1
        my coins += 1
phrase "Your cards cost <n> less." in tableau, changes price:
    if actor is me: value = max(0, value - n)
phrase "Nobody may buy a <land: land> card." in tableau, changes affordable:
    require card.land is not land else "<this> forbids it."
phrase "Twice: <harm: effect>": give harm a second go
to give <harm> a second go:
    repeat 2 times: do harm
phrase "Count the <land: land>.": my coins += count(pile where it.land is land)
by hand "Dance <how: word>."

move deck to pile
each player in turn, until pile is empty:
    choose one:
        "buy" card from pile:
            require affordable(card)
            buy card
        "burn" card from pile: move card to deck
highest my coins wins
"""


def cards(*texts):
    rows = "".join(f'{"abcdef"[at]},0,Lake,"{text}"\n' for at, text in enumerate(texts))
    return f"name,cost,land,text\n{rows}dear,6,Dark Forest,\n"


def coins(both):
    return both.view(0)["values"]["coins"]


@pytest.mark.parametrize(
    ("text", "gain"),
    [
        ("Gain 2 coins. Gain a coin.", 3),
        ("**gain  THREE coins**", 3),
        ("Gain 1 coin!\nGain -2 coins", -1),
        ("Take {coin}{coin} {coin}.", 3),
        ("Take 4 {coin}.", 4),
        ("Twice: gain 2 coins.", 4),
        ("Count the Dark Forests.", 1),
        ("Take {coin}{coin} for each {dark forest} card.", 2),
        ("Take {coin} for each dark forest card.", 1),
        ("Roll the die. On a 4 or more, gain 2 coins. On a 6 or more, gain 9 coins.", 2),
        ("Take {coin}. If you are richest, take {coin}{coin}{coin} instead.", 1),
        ("Gain 1 coin. Gain 1 coin. If pigs fly or you are richest, gain 7 coins instead.", 8),
    ],
)
def test_a_cell_does_what_it_says(game, text, gain):
    assert coins(game(RULES, cards(text), record={"d6": [5]}).play("buy a")) == [5 + gain, 5]


@pytest.mark.parametrize(
    ("text", "said"), [("Yell Hi, there!", "Hi, there"), ("Name DEAR and {sun}.", "dearsun")]
)
def test_blanks_take_words_names_and_icons(game, text, said):
    assert game(RULES, cards(text)).play("buy a").view(0)["values"]["said"] == said


def test_an_effect_can_ask_either_player_and_then_go_on(game):
    both = game(
        RULES, cards("You may gain 1 coin. Each other player may gain 2 coins. Gain 4 coins.")
    )
    assert (both.play("buy a").player(), both.legal()) == (1, ["accept", "decline"])
    assert both.play("decline").player() == 2
    both.check_imagining(2, 0)
    assert coins(both.play("accept")) == [9, 7]


def test_cards_in_play_react(game):
    texts = (
        "When you buy a card, you may gain 3 coins.",
        "Before another player buys, take a coin from them.",
    )
    both = game(RULES, cards(*texts, "")).play("buy a", "buy b", "buy c")
    assert (coins(both), both.player()) == ([4, 6], 1)
    assert coins(both.play("accept")) == [7, 6]


def test_cards_in_play_change_values_and_rules(game):
    both = game(RULES, cards("Your cards cost 1 less.", "Nobody may buy a dark forest card.", ""))
    assert both.refusal("buy dear") == "It costs 6."
    assert both.play("buy a").refusal("buy dear") == "It costs 6."
    assert "buy dear" in both.play("burn c").legal()
    assert both.play("buy b").play("burn dear").result()
    both = game(RULES, cards("Your cards cost 1 less.", "Nobody may buy a dark forest card."))
    assert both.play("buy a", "buy b").refusal("buy dear") == "B forbids it."


def test_a_sentence_that_matches_nothing_names_its_cell_and_the_nearest_phrase(mistake):
    problem = mistake(RULES, cards("Gain 1 coin.", "Gain 1 coin. Gian 2 coins."))
    assert (problem.place.file.name, problem.place.row, problem.place.column) == (
        "cards.csv",
        3,
        "text",
    )
    assert "`Gian 2 coins.` matches no phrase" in problem.message
    assert "`Gain <n> coin(s).` on line 18" in problem.message


def test_a_sentence_done_by_hand_waits_and_records_what_is_moved(game):
    both = game(RULES, cards("Dance wildly. Gain 1 coin.", "")).play("buy a")
    assert both.rules.by_hand == [("cards/a", "Dance wildly.")]
    assert (both.legal(), both.choice()["by_hand"]) == (["done"], "Dance wildly.")
    both.check_imagining(1, 0)
    assert both.log("by-hand set coins-2 9", 2)
    both.play(
        "by-hand set coins-2 9", "by-hand move pile 1 tableau-2", "by-hand mark pile 1 damage 3"
    )
    for wrong in (
        "move pile 9 deck",
        "move pile 1 moon",
        "set coins 1",
        "set d6 1",
        "set coins-1 x",
        "",
    ):
        assert both.refusal(f"by-hand {wrong}")
    zones = both.play("done").view(0)["zones"]
    assert (coins(both), zones["tableau-2"][0]["id"], zones["pile"][0]["damage"]) == (
        [6, 9],
        "dear",
        3,
    )
    assert "no such move" in both.refusal("by-hand set coins-2 9")


def test_everything_else_can_be_done_by_hand(game):
    both = game(RULES + "by hand anything else", cards("Sing. Gain 1 coin."))
    assert both.play("buy a").choice()["prompt"] == "Sing."


def test_random_games_with_every_kind_of_card_agree(rules_of):
    texts = (
        "When you buy a card, each other player may take {coin}.",
        "Your cards cost 2 less. Dance slowly.",
        "Roll the die. On a 3 or more, you may gain 2 coins.",
        "Nobody may buy a lake card.",
    )
    rules = rules_of(RULES, cards(*texts))
    assert all(play_both(rules, seed).result() for seed in range(6))


def test_a_procedure_may_have_any_words_and_is_named_by_the_first_of_them(game):
    rules = """
        players 1
        zone deck holds cards
        number coins
        column text, sentences
        to check the till: coins += 1
        to check the <n> doors: coins += n
        phrase "Double." in deck, after check the till: coins = coins * 2
        check the till
        check the 5 door
        highest coins wins
    """
    assert game(rules, "name,text\na,Double.\n").result()["scores"] == [7]
