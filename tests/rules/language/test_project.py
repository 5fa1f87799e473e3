"""What a rules file takes from its project, and gives to it."""

from random import Random

import pytest

from pnp.rules.interface import BadRecord
from tests.rules.language.harness import Both, open_rules, play_both, write_game

CHOICES = """
players 2
uses cards
house rule double_score "Scores count twice."
setting goal from 1 to 9, default 4
setting way from ["up", "down"], as "direction", fixed
define worth(card) = card.value * if(double_score, 2, 1)
write text on cards = "Worth <worth> point(s)."
write pips on cards = (1 to worth)
publish goal
publish lands = ["Lake", "Peak"]
display target = goal * 2
check count(cards) > goal * 2 else "<count(cards)> cards are too few for a goal of <goal>."
require goal is not 9 else "Nine is too many."
result way = way
highest goal * if(double_score, 2, 1) wins
"""
CHOSEN = "game:\n  goal: 7\n  direction: Down\n  house-rules:\n    double-score: yes"


def test_the_project_chooses_and_the_record_keeps_the_choice(rules_of):
    rules = rules_of(CHOICES, settings=CHOSEN)
    record = rules.new_record(Random(0))
    assert record == {"game": "test", "goal": 7, "options": ["double-score"], "moves": []}
    assert Both(rules, record).result()["scores"] == [14, 14]
    assert Both(rules, {"goal": 2}).result() == {
        "scores": [2, 2],
        "winners": [1, 2],
        "way": "down",
        "winner": 0,
    }
    assert play_both(rules, 0, options=[], settings={"goal": 3}).standing() == {"target": 6}
    for record, words in (
        ({"goal": 10}, "from 1 to 9"),
        ({"goal": 9}, "Nine"),
        ({"options": ["x"]}, "unknown"),
    ):
        with pytest.raises(BadRecord, match=words):
            rules.start(record)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("game: {gaol: 3}", "did you mean `goal`"),
        ("game: {goal: 12}", "from 1 to 9"),
        ("game: {house-rules: {double-score: maybe}}", "true, false"),
        ("game: {house-rules: [a]}", "name: value"),
    ],
)
def test_a_bad_choice_names_its_line_of_the_project_file(mistake, settings, words):
    problem = mistake(CHOICES, settings=settings)
    assert (problem.place.file.name, problem.place.line) == ("pnp.yaml", 4)
    assert words in problem.message


def test_the_rules_say_how_many_can_play(rules_of):
    project = rules_of(CHOICES, settings="players: 2-4").project
    assert project.players == (2, 2)
    assert any("write `players: 2`" in problem.message for problem in project.problems)


def test_words_values_and_checks_follow_the_house_rules(rules_of):
    plain, changed = rules_of(CHOICES), rules_of(CHOICES, settings=CHOSEN)
    cards = [rules.project.decks[0].cards[0] for rules in (plain, changed)]
    assert [(card.text, card.values["pips"]) for card in cards] == [
        ("Worth 1 point.", [1]),
        ("Worth 2 points.", [1, 2]),
    ]
    assert (changed.project.values["goal"], changed.project.values["lands"]) == (
        7,
        ["Lake", "Peak"],
    )
    assert not plain.findings()
    assert [(p.place.line, p.message) for p in changed.findings()] == [
        (12, "12 cards are too few for a goal of 7.")
    ]


def test_a_translated_game_plays_the_same(tmp_path):
    rules = """
        players 1
        zone deck holds cards, seen by all
        number coins each player
        phrase "Gain <n> coin(s).": my coins += n
        write motto on cards = "Worth <value>."
        as 1:
            choose "take" card from deck, asking "Take one.":
                require card.name is "Gem" else "<card> is <card.colour>, not a gem."
                do card.text
        highest my coins wins
    """
    cards = """
        name,name (fr),value,colour,text,text (fr)
        Gem,Joyau,1,red,Gain 2 coins.,Gagnez 2 pièces.
        Rock,Roche,2,grey,Gain 1 coin.,Gagnez 1 pièce.
    """
    words = "Take one.;Prenez-en un.\ngrey;gris\ntake;prendre\nWorth <value>.;Vaut <value>.\n"
    words += "<card> is <card.colour>, not a gem.;<card.colour> : <card> n'est pas un joyau.\n"
    both = Both(
        open_rules(write_game(tmp_path, rules, cards, files={"game.fr.csv": words}), language="fr")
    )
    assert (both.legal(), both.choice()["prompt"]) == (["take gem"], "Prenez-en un.")
    assert both.refusal("take rock") == "Gris : Roche n'est pas un joyau."
    assert both.log("take gem") == ["Player 1: prendre Joyau."]
    assert both.rules.project.decks[0].cards[0].values["motto"] == "Vaut 1."
    assert both.play("take gem").result()["scores"] == [2]


BRING = """
players 2
form edge:
    when, one of ["day", "night"], required
    bonus, number
column edges, list of edge
column value, number, required
zone deck each player
zone hand each player, seen by its owner
bring teams from cards to deck:
    require count(it) is 3 else "It has <count(it)> cards."
write worth on cards = value * 2
each player:
    draw 2 from my deck to my hand
    choose "play" card from my hand
    move card to box
highest sum(my hand, value + sum(edges where when is "day", bonus)) wins
"""
DECKS = {
    "teams/reds.yaml": "name: The Reds\ncards:\n  - 2 x Red 1\n  - red-2\n",
    "teams/blues.yml": "cards: [blue 1, 3 blue 2]\n",
}


def test_players_bring_decks_from_files(rules_of):
    rules = rules_of(BRING, files=DECKS)
    record = play_both(rules, 1, decks=["reds", "blues"]).record
    assert (sorted(record["teams"][0]), record["names"]) == (
        ["red-1", "red-1", "red-2"],
        ["The Reds", "blues"],
    )
    assert [(p.place.file.name, p.message) for p in rules.findings()] == [
        ("blues.yml", "blues: It has 4 cards.")
    ]
    assert rules.project.decks[0].cards[2].values["worth"] == 6


def test_an_unknown_card_in_a_deck_names_its_line(mistake):
    problem = mistake(BRING, files={"teams/a.yaml": "cards:\n  - red 1\n  - rad 2\n"})
    assert (problem.place.line, "did you mean `red 2`" in problem.message) == (3, True)


def spelt(**changes):
    first = {"id": "a", "value": 1, "edges": [{"when": "day", "bonus": 5}, {"when": "night"}]}
    return {
        "teams": [
            [first | changes, {"id": "b", "value": 2}, "red-3"],
            [{"id": "a", "value": 4}, "red-1"],
        ]
    }


def test_a_record_may_spell_out_cards_with_ids_of_each_players_own(rules_of):
    both = Both(rules_of(BRING, files=DECKS), spelt())
    both.check_imagining(2, 0)
    assert both.play("play b", "play a").result()["scores"] == [6, 1]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"value": "1"}, "player 1, card `a`: `value` must be a whole number"),
        ({"value": None}, "`value` must be"),
        ({"valeu": 1}, "did you mean `value`"),
        ({"id": "b"}, "several cards have the id `b`"),
        ({"id": 3}, "`id`"),
        ({"edges": [{"when": "dya"}]}, "did you mean `day`"),
        ({"edges": [{"when": "day", "bonsu": 1}]}, "an edge has no `bonsu`"),
        ({"edges": 3}, "must be a list"),
    ],
)
def test_a_badly_spelt_card_is_refused(rules_of, changes, words):
    with pytest.raises(BadRecord, match=words):
        rules_of(BRING, files=DECKS).start(spelt(**changes))


def test_a_cell_that_does_not_fit_its_column_is_named(mistake):
    rules = "players 2\nuses cards\ncolumn cost, number\nnobody wins"
    problem = mistake(rules, "name,Cost\na,1\nb,lots\n")
    assert (problem.place.row, problem.place.column) == (3, "Cost")


def test_columns_are_read_as_spreadsheets_write_them(game):
    rules = """
        players 1
        uses cards
        column tags, list of text
        result cells = list(cards, "<base_cost> <rare> <tags>")
        nobody wins
    """
    cards = 'name,Base Cost,Rare?,tags\na,+2,Yes,"x, y"\nb,−1,,z\nc,3.0,no,\nd,-,x,\n'
    assert game(rules, cards).result()["cells"] == [
        "2 yes x and y",
        "-1 no z",
        "3 no nothing",
        "0 yes nothing",
    ]


def test_words_in_rules_and_cells_stay_words(game):
    nasty = "]]\\\"); os.exit() --'{__import__('os')}\\n"
    rules = f'players 1\nuses cards\nas 1: choose "go" c from cards, asking "{nasty} '
    rules += '<first(cards).text>"\nnobody wins'
    both = game(rules, 'name,text\n"a{0}\'","%s ]=] ""} \\"\n')
    assert both.choice()["prompt"] == "]]\"); os.exit() --'{__import__('os')}\n %s ]=] \"} \\"
    built = both.rules._built.sources
    assert "exit" not in built.python + built.lua


def test_a_translation_that_fits_nothing_is_warned_of(tmp_path):
    rules, cards = 'players 1\nsay "Hello."\nnobody wins', "name,name (fr)\nGem,Joyau\n"
    folder = write_game(tmp_path, rules, cards, files={"game.fr.csv": "Salut.,Hello.\n"})
    problems = open_rules(folder, language="fr").project.problems
    assert any("first column" in problem.message for problem in problems)
