"""What expressions are worth, in both engines."""

import pytest

from tests.rules.language.harness import Both, open_rules, write_game

WORTH = {
    "1 + 2 * 3 - -4": 11,
    "[7 / 2, -7 / 2, mod(-7, 2), mod(7, -2), abs(0 - 3), 0 * -1]": [3, -4, 1, -1, 3, 0],
    '"<0 * -1> <0 / -1>"': "0 0",
    "[max(1, 2), min(1, 2), max(deck, value), min([4, 2]), max(hand[1], value)]": [2, 1, 6, 2, 0],
    "not 1 < 2 or 2 >= 2 and 3 is not 3": False,
    "[if(true, false, true), if(false, true, false), if(true, true, false)]": [False, False, True],
    "[1, 2, 2] - 2 + 5 + (7 to 8)": [1, 2, 5, 7, 8],
    "(3 to 2)": [],
    "[[5, 6][2], [5, 6][3], [5, 6][0], position([5, 6], 6), position([5], 6)]": [6, 0, 0, 2, 0],
    "[top(deck), bottom(deck), top(hand[1])]": ["red-1", "blue-6", ""],
    "top(deck, 2) + first(deck, 1) + top(deck, -1)": ["red-1", "red-2", "blue-6"],
    'sum(deck where suit is "red" and value > 4, value)': 11,
    "[best(deck, value), worst(deck, value)]": ["blue-6", "blue-1"],
    "sorted(top(deck, 3), 0 - value)": ["red-3", "red-2", "red-1"],
    "reversed(distinct([1, 2, 1, 3]))": [3, 2, 1],
    "[any(deck, value is 6), all(deck, value is 6), all(hand[1], false)]": [True, False, True],
    '[deck has "red-2", top(deck) is in hand[1]]': [True, False],
    '["abc" has "b", "" is empty]': [True, True],
    '[top(deck).name, top(deck).deck, top(hand[1]).suit]': ["red 1", "cards", ""],
    "[top(deck).zone, grid[9], hand[2]]": ["deck", "", "hand-2"],
    "neighbours(grid[1])": ["grid:2", "grid:4"],
    "neighbours(grid[5])": ["grid:2", "grid:4", "grid:6"],
    "[grid[6].row, grid[6].column, grid[6].number, count(slots(grid))]": [2, 3, 6, 6],
    "[next(player(4)), previous(player(1)), player(5), next(nobody)]": [1, 4, 0, 0],
    "list(players, team)": [1, 2, 1, 2],
    '["8" is 8, top(deck).suit is not 8, 8 is in ["7", "8"]]': [True, True, True],
    "top(deck, 2).twice + players.coins + count(players.hand)": [2, 4, 3, 3, 3, 3, 0],
    "coins": [3, 3, 3, 3],
    '[lower("ÀB"), capital("éa"), capital("ab"), "a" + "b"]': ["Àb", "éa", "Ab", "ab"],
    '[number("-12"), number("1x"), number("")]': [-12, 0, 0],
    'join([1, 2, 3], ", ", " or ")': "1, 2 or 3",
    r'"<1> card(s), <2> card(s) \< \"x\""': '1 card, 2 cards < "x"',
    '"<top(deck, 3)>; <player(2)>; <hand[1]>"': "red 1, red 2 and red 3; player 2; player 1's Hand",
    "[leader([1, 3, 2]), leader([3, 3])]": [2, 0],
    "[spelt(3), spelt(11)]": ["three", "11"],
    "[factorial(5), top(deck).twice, sum(top(deck, 2), twice)]": [120, 2, 6],
}  # fmt: skip

RULES = """
players 4
teams 2
zone deck holds cards
zone hand each player
zone grid 3 by 2 slots
number coins each player, starts at 3
define twice(card) = 2 * card.value
define factorial(n):
    if n <= 1: give 1
    give n * factorial(n - 1)
nobody wins
"""


@pytest.fixture(scope="module")
def result(tmp_path_factory):
    lines = "".join(f"result r{at} = {expression}\n" for at, expression in enumerate(WORTH))
    return Both(open_rules(write_game(tmp_path_factory.mktemp("game"), RULES + lines))).result()


@pytest.mark.parametrize(("at", "expression"), list(enumerate(WORTH)))
def test_an_expression(result, at, expression):
    assert result[f"r{at}"] == WORTH[expression]
