from pnp.table.areas import SEATS, Area, pile_in
from pnp.table.plan import TablePlan

LINE = Area(0, 0, 36, 5)


def plan(rules):
    return TablePlan((pile_in(Area(0, 8, 3.4, 4.7), rules.project.decks[0], name="Hoard"),), SEATS)


def lua_data(rules):
    return {"left": LINE.x - LINE.width / 2 + 2, "step": 4, "marker": "laid out by table.py"}
