"""The table of a project without rules."""

import random
from itertools import combinations
from pathlib import Path

import pytest

from pnp.errors import PnpError
from pnp.table import sizes
from pnp.table.planning import plan_table
from tests.table.projects import copies_in, deck, project, unpainted_save


def rectangles(game, plan):
    """Left, right, near and far of everything that lies on the table."""
    sized = [(die.spot, sizes.DIE_SIZE) for die in plan.dice]
    sized += [(plan.rulebook, sizes.RULEBOOK_SIZE)] if plan.rulebook else []
    for pile in plan.piles:
        own = game.deck(pile.deck)
        bagged = own.kind != "cards" and len(pile.cards) > 1
        bag = [side * pile.scale for side in sizes.BAG_SIZE]
        sized.append((pile.spot, bag if bagged else sizes.footprint(own, pile.scale)))
    for spot, size in sized:
        width, depth = size[::-1] if spot.turn % 180 else size
        yield spot.x - width / 2, spot.x + width / 2, spot.z - depth / 2, spot.z + depth / 2


def random_game(chance):
    decks = []
    for number in range(chance.randint(1, 9)):
        kind, counts, sides = chance.choice(
            [("cards", 30, (40, 130)), ("tokens", 20, (12, 60)), ("board", 3, (100, 700))]
        )
        size = chance.uniform(*sides), chance.uniform(*sides)
        count, copies = chance.randint(1, counts), chance.randint(1, 4)
        decks.append(deck(f"d{number}", count, copies=copies, size=size, kind=kind))
    personal = ", ".join(each.id for each in decks if chance.random() < 0.3)
    return project(
        *decks,
        settings=f"table: {{each-player: [{personal}], dice: {chance.randint(1, 30)}d6}}",
        players=(1, chance.randint(1, 12)),
        rulebook=chance.choice([None, Path("rules.md")]),
    )


@pytest.mark.parametrize("seed", range(40))
def test_nothing_overlaps_or_leaves_the_table(seed):
    game = random_game(random.Random(seed))
    plan = plan_table(game, None)
    boxes = list(rectangles(game, plan))
    assert all(max(-a, b) <= 27 and max(-c, d) <= 17 for a, b, c, d in boxes)
    for one, other in combinations(boxes, 2):
        assert one[1] <= other[0] or other[1] <= one[0] or one[3] <= other[2] or other[3] <= one[2]
    assert len({seat.colour for seat in plan.seats}) == min(game.players[1], 10)
    wanted = {card.key: card.copies for each in game.decks for card in each.cards}
    assert copies_in(unpainted_save(game)) == wanted


def test_an_ordinary_game_keeps_its_size_with_the_board_in_the_centre():
    game = project(
        deck("main", 60, size=(63, 88)),
        deck("coins", 3, copies=20, kind="tokens"),
        deck("map", 1, size=(560, 560), kind="board"),
        rulebook=Path("rules.md"),
    )
    plan = plan_table(game, None)
    (board,) = (pile for pile in plan.piles if pile.deck == "map")
    assert {pile.scale for pile in plan.piles} == {1}
    assert (board.spot.x, board.spot.z, board.locked) == (0, 0, True)


def test_each_player_gets_an_equal_share_facing_them():
    game = project(
        deck("start", 2, copies=7), settings="table: {each-player: start}", players=(2, 3)
    )
    plan = plan_table(game, None)
    for seat in plan.seats:
        (own,) = (
            pile
            for pile in plan.piles
            if abs(pile.spot.x - seat.hand.x) < 5 and abs(pile.spot.z - seat.hand.z) < 6
        )
        assert own.cards == ("c1", "c1", "c2", "c2")
        assert own.spot.turn == (seat.hand.turn + 180) % 360


def test_dice_are_written_as_players_say_them():
    game = project(
        deck("main"), settings="table: {dice: [2d6 red, D20, {sides: 8, colour: '#00f'}]}"
    )
    dice = [(die.sides, die.colour) for die in plan_table(game, None).dice]
    assert dice == [(6, "#ff0000"), (6, "#ff0000"), (20, "#ffffff"), (8, "#0000ff")]


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("deal: {mian: 2}", "there is no deck `mian`; did you mean `main`?"),
        ("deal: 5", "5 each for 2 players is more than the 8 in `main`"),
        ("deal: {coins: 1}", "only cards can be dealt"),
        ("deal: five", "whole number"),
        ("face-up: [market]", "the decks are main, coins"),
        ("dice: d7", "TTS has no d7"),
        ("dice: six", "write it like d20"),
        ("dice: d6 redd", "`redd` is no colour"),
        ("script: missing.lua", "there is no file `missing.lua`"),
        ("script: ../outside.lua", "outside the project's folder"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, setting, message):
    decks = deck("main", 8), deck("coins", kind="tokens")
    with pytest.raises(PnpError) as caught:
        unpainted_save(project(*decks, settings=f"title: x\ntable:\n  {setting}", folder=tmp_path))
    (problem,) = caught.value.problems
    assert message in problem.message
    assert problem.place.line == 3
