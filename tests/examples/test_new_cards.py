"""In Pepper Quay, Hedgerow and Starfall, a new card is only a new row."""

from tests.examples.playing import ids, stacked, value, with_rows
from tests.rules.language.harness import Both

PURSE = ["penny"] * 6 + ["errand-runner"] * 2


def quay(folder, rows, *market):
    rules = with_rows("pepper-quay", folder, cards="\n".join(rows))
    return Both(rules, players=2, supply=stacked(rules, "wares", *market), deck=[PURSE, PURSE])


def play_until(game, move, player):
    """Plays the plainest moves, until the player can make this one."""
    while not (game.player() == player and move in game.legal()):
        plain = [each for each in ("end", "yield", "take-coins") if each in game.legal()]
        game.play((plain or game.legal())[0])
    return game


def test_a_new_building_stands_and_reacts(tmp_path):
    text = "Crew costs you 2{coin} less. When you buy a card, gain 4{fame}."
    game = quay(tmp_path, [f'Inn,Building,1,"{text}",,bed,1'], "inn", "navigator")
    game.play("sell", "buy inn")
    play_until(game, "play inn", 1).play("play inn")
    play_until(game, "buy navigator", 1)
    coins, fame = value(game, "coins")[0], value(game, "fame")[0]
    game.play("buy navigator")
    assert (value(game, "coins")[0], value(game, "fame")[0]) == (coins - 2, fame + 4)


def test_a_new_guard_blocks_a_new_raider(tmp_path):
    rows = [
        "Thug,Raider,1,Raid: each rival loses 9{fame}.,,knife,1",
        "Goose,Guard,1,Gain 1{coin}.,Gain 7{fame}.,duck,4",
    ]
    game = quay(tmp_path, rows, "thug", *["goose"] * 4)
    game.play("sell", "buy thug", "end", "sell", *["buy goose"] * 4, "end")
    play_until(game, "block goose", 2)
    fame = value(game, "fame")[1]
    assert game.refusal("block penny")
    assert value(game.play("block goose"), "fame")[1] == fame + 7
    play_until(game, "yield", 2)
    assert value(game.play("yield"), "fame")[1] == max(0, fame + 7 - 9)


def test_new_wildlife_scores_and_changes_other_cards(tmp_path):
    text = "Score 3 for each Flower in the garden on your left. Each Flower scores 5 more."
    rules = with_rows("hedgerow", tmp_path, cards=f"Frog,Beast,{text},🐸,1")
    game = Both(rules, players=2, deck=stacked(rules, "wildlife", "frog", *["daisy"] * 3))
    assert value(game.play("pick frog", "pick daisy"), "harvest") == [3, 2]
    assert value(game.play("pick daisy", "pick daisy"), "harvest") == [3 * 2 + 2 + 5, 2 + 2]


def test_a_new_shot_destroys_a_new_meteor(tmp_path):
    text = "Only Fire or Ice can hit this. When this is destroyed, take another shot."
    rules = with_rows(
        "starfall",
        tmp_path,
        shots="Nova,Fire,6,Draw 3 cards.,creation,1",
        meteors=f'Pebble,Fire,6,1,"{text}",1',
    )
    space = stacked(rules, "meteors", "pebble", "ember")
    deck = stacked(rules, "shots", "nova", "anvil")
    game = Both(rules, players=1, space=space, deck=deck)
    assert game.refusal("fire anvil 2") == "Only Fire or Ice can hit Pebble."
    game.play("fire nova 2")
    assert ids(game, "destroyed") == ["pebble"]
    assert (value(game, "shots-left"), len(ids(game, "hand-1", 1))) == (2, 6)
