"""The set-up button of a table with areas, on the simulated table."""

from collections import Counter

import pytest

from pnp.errors import PnpError
from pnp.simtable.cloud import upload_all
from pnp.simtable.table import Table
from pnp.table.links import links_in
from tests.table.harbour import AREAS, harbour, in_mm
from tests.table.projects import copies_in, unpainted_save


def table_of(areas=AREAS, more="deal: {orders: 2}", seed=0, seated=("White", "Green")):
    return Table(unpainted_save(harbour(areas, more)), seed, seated)


def set_up(table):
    assert table.click("White", "shuffle-and-deal")
    assert table.settle()
    assert table.faults == table.unchecked == table.traps == []
    return table


def one(table, notes):
    return next(piece for piece in table.pieces() if piece.notes == notes)


def market(table):
    cards = (piece for piece in table.pieces() if in_mm(piece)[1] == 190 and piece.type == "Card")
    return [card.notes for card in sorted(cards, key=lambda card: card.x)]


def arrangement(table):
    """Where things lie, but for the piles whose size is left to chance."""
    pieces = (piece for piece in table.pieces() if not piece.hand)
    return sorted((p.type, in_mm(p), p.face_down, round(p.turn), p.value or 0) for p in pieces)


def test_it_fills_the_areas_and_deals_for_those_who_are_seated():
    table = set_up(table_of())
    assert [control.text for control in table.controls("White")] == ["Set up"]
    assert Counter(p.hand for p in table.pieces() if p.type == "Card" and p.hand) == {
        "White": 2,
        "Green": 2,
    }
    assert len(market(table)) == 5
    assert sum(piece.notes == "coins/c1" for piece in table.pieces()) == 6
    assert Counter(one(table, "bag:treasure").contents) == {"coins/c1": 14, "pearls/c1": 5}


def test_each_set_up_draws_anew():
    table = table_of()
    assert len({tuple(market(set_up(table))) for _ in range(4)}) > 2


@pytest.mark.parametrize("seed", range(4))
def test_it_lays_the_table_again_after_a_game(seed):
    table = set_up(table_of(more="deal: {orders: 2}\n  dice: d6", seed=seed))
    fresh, everything = arrangement(table), copies_in(table.save())
    spent, goods = one(table, "bag:spent"), one(table, "deck:goods")
    for source, target in (("bag:treasure", spent), ("bag:bank", spent), ("deck:orders", goods)):
        assert table.draw("White", one(table, source).guid)
        table.drop("White", target.x, target.z)
        table.settle()
    table.copy("White", one(table, "coins/c1").guid, 20, 0)
    table.reload()
    table.settle()
    table.delete("White", one(table, "bag:treasure").guid)
    table.count("Green", one(table, "counter:score:Green").guid, 5)
    assert arrangement(set_up(table)) == fresh
    assert copies_in(table.save()) == everything


def test_what_is_not_the_games_is_tipped_out_of_its_bags():
    table = table_of(more="dice: d6")
    spent = one(table, "bag:spent")
    table.pick_up("White", one(table, "d6").guid)
    table.drop("White", spent.x, spent.z)
    table.settle()
    assert one(table, "bag:spent").contents == ("d6",)
    set_up(table)
    assert one(table, "bag:spent").contents == () and one(table, "d6")


def test_it_uses_the_links_that_an_upload_has_given():
    uploaded = upload_all(table_of().save(), lambda link: f"https://cloud.example/{link[-20:]}")
    table = set_up(Table(uploaded))
    assert all(link.startswith("https:") for link in links_in(table.save()))


def test_a_pile_that_is_not_shuffled_keeps_the_order_of_its_list():
    table = table_of("story: {at: [0, 200], holds: orders, shuffle: no}", "")
    in_order = tuple(f"orders/c{number}" for number in range(1, 7))
    assert (
        one(table, "deck:orders").contents == one(set_up(table), "deck:orders").contents == in_order
    )


@pytest.mark.parametrize("seed", range(3))
def test_no_piece_is_lost_when_chance_decides_what_is_left(seed):
    areas = """row: {at: [0, 200], slots: 6x2, holds: goods}
cheap: {at: [-400, 0], holds: {deck: goods, where: level = 1}}
camp: {at: [400, 0], holds: {deck: wood, count: 11}}"""
    table = table_of(areas, "", seed)
    everything = copies_in(table.save())
    assert copies_in(set_up(table).save()) == everything


def test_a_double_click_sets_up_once_and_a_spectator_never():
    table = table_of()
    table.click("Grey", "shuffle-and-deal")
    table.settle()
    assert not any(piece.hand for piece in table.pieces() if piece.type == "Card")
    table.click("Green", "shuffle-and-deal")
    assert sum(piece.type == "Card" and bool(piece.hand) for piece in set_up(table).pieces()) == 4


def test_a_deal_must_fit_the_pile_that_it_comes_from():
    with pytest.raises(PnpError, match="more than the 10 in the largest pile of `goods`"):
        table_of(more="deal: {goods: 6}")
