"""A game with pieces of every kind, to lay out in areas."""

from dataclasses import replace
from pathlib import Path

from pnp.table import sizes
from tests.table.projects import deck, project

POKER = (63.5, 88.9)

AREAS = """
board: {at: [0, 0], holds: map}
cheap: {at: [-260, 60], holds: {deck: goods, where: level = 1}, label: Cheap goods}
dear: {at: [-260, -60], holds: {deck: goods, where: level = 2}, face: up}
market: {at: [0, 190], slots: 5, holds: goods, label: Market}
treasure: {at: [260, 60], bag: yes, holds: [coins, pearls]}
spent: {at: [260, -60], bag: yes, label: Spent}
bank: {at: [400, 0], bag: endless, holds: wood}
pier: {on: map, slots: [[-100, 50], [90, -40]]}
dock: {each-player: yes, at: [0, 130], slots: 3x2}
boat: {each-player: yes, at: [-160, 130], holds: {deck: boats, count: 1}}
purse: {each-player: yes, at: [-260, 130], holds: {deck: coins, count: 3}}
score: {each-player: yes, at: [160, 130], counter: 2}
"""


def harbour(areas=AREAS, more="", players=(2, 4)):
    """The first area is on line 3 of its project file."""
    goods = deck("goods", 4, copies=6, size=POKER)
    levels = [replace(c, fields={"level": str(1 + n // 2)}) for n, c in enumerate(goods.cards)]
    token = {"kind": "tokens", "size": (20, 20)}
    lines = "".join(f"    {line}\n" for line in areas.strip().splitlines())
    return project(
        replace(goods, cards=tuple(levels)),
        deck("orders", 6, size=(44, 63)),
        deck("coins", 1, copies=20, **token),
        deck("pearls", 1, copies=5, **token),
        deck("wood", 2, copies=9, **token),
        deck("boats", 4, **token),
        deck("map", 1, size=(297, 210), kind="board"),
        settings=f"table:\n  areas:\n{lines}  {more}",
        players=players,
        folder=Path("game"),
    )


def in_mm(thing):
    return round(thing.x / sizes.UNITS_PER_MM), round(thing.z / sizes.UNITS_PER_MM)
