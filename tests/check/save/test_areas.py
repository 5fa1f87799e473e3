"""Faults in where things lie, planted in the save and in the code that plans it."""

import pytest

from pnp.check.save.areas import place_faults, set_up_faults, wanted_copies
from pnp.table import sizes
from pnp.table.planning import plan_table
from tests.table.harbour import harbour
from tests.table.projects import copies_in, pile_of, unpainted_save

DEAL = "deal: {orders: 1}"


def faults(save, game):
    plan = plan_table(game, None)
    return " / ".join((*place_faults(save, game, plan), *set_up_faults(save, game, plan)))


def test_a_table_as_it_was_built_passes():
    game = harbour(more=DEAL)
    save = unpainted_save(game)
    assert faults(save, game) == ""
    assert wanted_copies(game, plan_table(game, None)) == copies_in(save)


def label(save):
    return next(state for state in save["ObjectStates"] if state["Name"] == "3DText")


def in_script(old, new):
    return lambda save: save.update(LuaScript=save["LuaScript"].replace(old, new))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda s: pile_of(s, "deck:orders")["Transform"].update(posX=20), "`orders/c1` is not at"),
        (lambda s: pile_of(s, "deck:goods")["Transform"].update(rotZ=0), "the wrong way up"),
        (lambda s: pile_of(s, "bag:treasure")["ContainedObjects"].pop(), "holds other pieces"),
        (lambda s: pile_of(s, "bag:bank").update(Name="Bag"), "`bank`: it has no endless bag"),
        (
            lambda s: pile_of(s, "counter:score:Red")["Counter"].update(value=0),
            "Red's area `score`",
        ),
        (lambda s: pile_of(s, "map/c1")["AttachedSnapPoints"].pop(), "`pier`: it has 1 snap"),
        (lambda s: s["SnapPoints"].pop(), "it has 5 snap points, but should have 6"),
        (lambda s: s["VectorLines"].pop(0), "`cheap`: its outline is missing"),
        (lambda s: label(s)["Text"].update(Text="x"), "its label `Cheap goods` is missing"),
        (in_script("not is_seated[", "is_seated["), "it holds 0 of `coins`, but should hold 3"),
        (in_script("copies = 20", "copies = 19"), "there are 19 of `coins/c1`"),
        (in_script("pile.deal(hand)", ""), "White holds 0 of `orders`"),
        (in_script("object.setValue(value)", ""), "no counter that shows 2"),
    ],
)
def test_a_damaged_save_is_caught(damage, message):
    game = harbour(more=DEAL)
    save = unpainted_save(game)
    damage(save)
    assert message in faults(save, game)


@pytest.mark.parametrize(
    ("target", "value", "message"),
    [
        ("pnp.table.sizes.UNITS_PER_MM", sizes.UNITS_PER_MM * 1.1, "not where the project file"),
        ("pnp.table.planning.edge_of", lambda seat: seat.hand, "White's area `dock`: it is not"),
        (
            "pnp.table.holdings.condition",
            lambda text, _: lambda card: card.fields["level"] != text[-1],
            "does not belong there",
        ),
    ],
)
def test_a_fault_in_the_plan_itself_is_caught(monkeypatch, target, value, message):
    monkeypatch.setattr(target, value)
    game = harbour()
    assert message in faults(unpainted_save(game), game)
