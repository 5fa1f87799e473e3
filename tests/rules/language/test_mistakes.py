"""Mistakes are found before play where they can be, and always name their line."""

import pytest

from tests.rules.language.harness import Stopped

HEAD = """players 2
zone deck holds cards
zone hand each player, seen by its owner
number coins each player
"""


@pytest.mark.parametrize(
    ("lines", "line", "words"),
    [
        ("shuffle dek", 1, "did you mean `deck`"),
        ("shufle deck", 1, "did you mean `shuffle`"),
        ("let n = top(deck).valeu", 1, "did you mean `value`"),
        ("let n = cont(deck)", 1, "did you mean `count`"),
        ("let n = top(deck).suit + 1", 1, "needs text"),
        ("let n = 1 + top(deck).suit", 1, "the column `suit` holds text"),
        ('if top(deck) is "red-9": nobody wins', 1, "no card has the id `red-9`"),
        ("my coins += 1", 1, "no player is `me` here"),
        ("as 1: coins += 1", 1, "write `my coins`"),
        ("as 1: move top(deck) to hand", 1, "`my` may be missing"),
        ("total = 3", 1, "declare it"),
        ("as 1:\n    if my coins = 3: stop", 2, "compare with `is`"),
        ("as 1:\n    if my coins == 3: stop", 2, "compare with `is`"),
        ("if top(deck) in deck: nobody wins", 1, "write `is in`"),
        ("if(true): nobody wins", 1, "space after `if`"),
        ("if true\n    nobody wins", 2, "ends in no colon"),
        ("if true:\nnobody wins", 1, "indent the steps"),
        ("if true:\n    shuffle deck\n  shuffle deck", 3, "line it up"),
        ("else: shuffle deck", 1, "straight after an `if`"),
        ("let n = (1 +", 1, "never ends"),
        ('say "oops', 1, "close the text"),
        ("let n = 1.5", 1, "whole numbers"),
        ("stop", 1, "leaves a loop"),
        ("draw 1 from deck", 1, "`draw … from … to …`"),
        ("draw deck from deck to deck", 1, "the library's `draw"),
        ("to pay <n>:\n    my coins -= n\nas 1: pay true", 2, "line 7 uses `pay …`"),
        ("define f(n):\n    if n > 1: give 1\nlet x = f(1)", 1, "without a value"),
        ("define f(n) = f(n)\nlet x = f(1)", 1, "uses itself"),
        ("define f:\n    shuffle deck\n    give 1\nlet x = f", 2, "changes nothing"),
        ('as 1: choose "go":\n    my coins = 1\n    require true', 2, "move it below"),
        ('as 1:\n    choose "go"\n    require true', 3, "`require` belongs"),
        ('as 1: choose "go": require can("stay")', 1, "further up"),
        ("as 1: do top(deck).txet", 1, "did you mean `text`"),
        ("zone pile seen by al", 1, "did you mean `seen by all`"),
        ("zone pile seen by its owner", 1, "`each player`"),
        ("zone coins", 1, "already declared on line 4"),
        ("zone pile holds crads", 1, "did you mean `cards`"),
        ("if true: zone pile", 1, "left edge"),
        ('phrase "Go <x: sute>.": done', 1, "did you mean `suit`"),
        ('phrase "Go." in hand, after lunch: done', 1, "`lunch`"),
        ('plugin "chess"', 1, "no plug-in `chess`"),
        ("let n = 1" + " + 1" * 50, 1, "nested more than 40"),
        ("if true: " * 15 + "shuffle deck", 1, "15 deep"),
        ("let n = 10000000000", 1, "at most 1,000,000,000"),
        ("zone big each player, 1500 slots", 1, "2,000 zones"),
    ],
)
def test_a_mistake_before_play(mistake, lines, line, words):
    problem = mistake(f"{HEAD}{lines}\nnobody wins")
    assert (problem.place.file.name, problem.place.line) == ("game.rules", line + 4)
    assert words in problem.message


def test_a_game_needs_players_and_an_end(mistake):
    assert "how many can play" in mistake("nobody wins").message
    assert "no end" in mistake(HEAD + "shuffle deck").message
    assert "200,000 characters" in mistake(HEAD + "#" * 200_000).message


def test_slips_that_may_be_meant_are_warnings(rules_of):
    rules = rules_of(
        HEAD + 'define idle = 1\nif top(deck).suit is "Red": shuffle deck\nnobody wins'
    )
    warnings = {p.place.line: p.message for p in rules.project.problems if p.severity == "warning"}
    assert "never used" in warnings[5] and "did you mean `red`" in warnings[6]


def test_a_file_as_editors_save_it(game):
    text = "\ufeffPLAYERS 2\r\nas 1:\r\n\tchoose “go # on”,\r\n\t\tasking “Go.”  # now\r\n\xa0\r\n"
    assert game(text + "nobody wins").legal() == ["go # on"]


DOUBLING = "".join(f"define f{n}(x) = f{n + 1}(x) + f{n + 1}(x)\n" for n in range(30))


@pytest.mark.parametrize(
    ("lines", "line", "words"),
    [
        ("repeat:\n    let n = 1", 1, "endless loop"),
        ('repeat:\n    as 1: choose "go" c from my hand, if possible', 1, "endless loop"),
        ("each a in 1 to 9999:\n    each b in 1 to 9999: let c = 1", 2, "endless loop"),
        ('to spin:\n    spin\n    as 1: choose "go"\nspin', 1, "endless loop"),
        ('repeat:\n    say "Again."', 2, "endless loop"),
        ("to spin: spin\nspin", 1, "more than 40 deep"),
        (DOUBLING + "define f30(x) = x\nlet n = f0(0)", None, "endless loop"),
        ("repeat 13 times:\n    move top(deck) to hand[1]", 2, "its pile may be empty"),
        ("move deck to hand[3]", 1, "no zone"),
        ("zone row 2 slots\ndraw 3 from deck to row", 2, "no empty slot"),
        ("let n = 1 / count(hand[1])", 1, "divides by 0"),
        ("let n = 2\nrepeat: n = n * n", 2, "grown past"),
        ('let t = "ab"\nrepeat: t += t', 2, "grown past"),
        ("let l = [1]\nrepeat: l += l", 2, "grown past"),
        ("nobody.coins = 1", 1, "gets `none`"),
        ('as 1: choose "go" c from my hand', 1, "no legal move"),
        ("pick 13 some from deck", 1, "13 out of 12"),
    ],
)
def test_a_mistake_in_play_names_its_line_in_both_engines(game, lines, line, words):
    with pytest.raises(
        Stopped, match=rf"game.rules, line {line + 4 if line else '[0-9]+'}: .*{words}"
    ):
        game(f"{HEAD}{lines}\nnobody wins")


def test_rules_that_run_out_without_a_winner_say_so(game):
    with pytest.raises(Stopped, match=r"line 5: .*no winner"):
        game(HEAD + "if deck is empty: nobody wins")
