"""The table of a project with `areas`."""

import random

import pytest

from pnp.errors import PnpError
from pnp.simtable import geometry
from pnp.simtable.table import Table
from pnp.table import sizes
from pnp.table.planning import Zone, plan_table, plan_zones
from tests.table.harbour import harbour, in_mm
from tests.table.projects import copies_in, pile_of, unpainted_save


def planned(*arguments, **more):
    return plan_table(harbour(*arguments, **more), None)


def piles_in(plan, name, seat=0):
    return [pile for pile in plan.piles if (pile.area, pile.seat) == (name, seat)]


def test_pieces_lie_where_the_project_puts_them():
    plan = planned()
    assert plan.problems == ()
    (cheap,), (dear,) = piles_in(plan, "cheap"), piles_in(plan, "dear")
    assert (in_mm(cheap.spot), cheap.face_up, set(cheap.cards)) == ((-260, 60), False, {"c1", "c2"})
    assert (in_mm(dear.spot), dear.face_up, set(dear.cards)) == ((-260, -60), True, {"c3", "c4"})
    market = piles_in(plan, "market")
    assert [(len(pile.cards), pile.face_up) for pile in market] == [(1, True)] * 5
    assert [in_mm(pile.spot) for pile in market] == [(x, 190) for x in (-150, -75, 0, 75, 150)]
    assert len(cheap.cards) + len(dear.cards) == 19


def test_each_players_area_is_measured_from_their_edge_and_faces_them():
    plan = planned("mat: {each-player: yes, at: [50, 100]}", players=(2, 8))
    places = {plan.seats[a.seat - 1].colour: (in_mm(a), a.turn) for a in plan.areas}
    assert places["Red"] == ((50, -394), 180)
    assert places["Blue"] == ((-50, 394), 0)
    assert places["Orange"] == ((-684, -50), 270)


def test_bags_may_be_mixed_empty_or_endless():
    save = unpainted_save(harbour())
    treasure, spent = pile_of(save, "bag:treasure"), pile_of(save, "bag:spent")
    assert copies_in({"ObjectStates": [treasure]}) == {"coins/c1": 8, "pearls/c1": 5}
    assert treasure["Bag"] == {"Order": 2}
    assert (spent["Name"], spent["Nickname"], spent.get("ContainedObjects")) == (
        "Bag",
        "Spent",
        None,
    )
    table = Table(save)
    banks = [piece for piece in table.pieces() if piece.type == "Infinite"]
    assert [bank.contents for bank in banks] == [("wood/c1",), ("wood/c2",)]
    for count in range(12):
        assert table.draw("White", banks[0].guid)
        table.drop("White", 20, count - 6)


@pytest.mark.parametrize("board", ["at: [100, 0], turn: 90", "at: [100, 0], turn: 90, face: down"])
def test_slots_on_a_board_turn_with_it_and_belong_to_it(board):
    game = harbour(f"base: {{{board}, holds: map}}\npier: {{on: base, slots: [[100, 50], [0, 0]]}}")
    save = unpainted_save(game)
    assert len(pile_of(save, "map/c1")["AttachedSnapPoints"]) == 2
    points = [complex(*point) / sizes.UNITS_PER_MM for point in Table(save).snap_points()]
    assert min(abs(point - complex(150, -100)) for point in points) < 1


def test_an_area_follows_a_board_that_pnp_has_placed():
    plan = planned("start: {on: map, at: [-100, 40], holds: boats}")
    (board,) = (pile for pile in plan.piles if pile.deck == "map")
    x, y = in_mm(board.spot)
    assert in_mm(plan.area("start")) == (x - 100, y + 40)
    assert plan.problems == ()


def test_as_many_entries_as_slots_make_a_pile_on_each():
    plan = planned("row: {slots: 2, holds: [goods, orders]}")
    assert [(len(pile.cards), pile.face_up) for pile in piles_in(plan, "row")] == [
        (24, False),
        (6, False),
    ]


def test_a_count_above_the_slots_goes_round_them():
    plan = planned("row: {slots: 4, holds: {deck: goods, count: 10}}")
    assert [len(pile.cards) for pile in piles_in(plan, "row")] == [3, 3, 2, 2]


def test_the_older_keys_work_beside_areas():
    more = "face-up: orders\n  each-player: wood\n  dice: 2d6"
    plan = planned("jobs: {at: [0, 200], holds: orders}\ntray: {at: [300, 0], holds: dice}", more)
    assert piles_in(plan, "jobs")[0].face_up
    assert {pile.seat for pile in plan.piles if pile.deck == "wood"} == {0, 1, 2, 3, 4}
    assert sum(in_mm(die.spot)[0] for die in plan.dice) == 600


@pytest.mark.parametrize("seed", range(12))
def test_what_has_no_area_lies_clear_of_the_rest(seed):
    chance = random.Random(seed)
    x, y, turn = chance.randint(-400, 400), chance.randint(-90, 90), chance.randint(0, 90)
    areas = f"""row: {{at: [{x}, {y}], turn: {turn}, slots: 3, holds: goods, label: Market}}
own: {{each-player: yes, holds: {{deck: orders, count: 1}}}}\nbin: {{bag: yes}}"""
    game = harbour(areas, "each-player: wood\n  dice: 3d6", players=(1, chance.randint(1, 6)))
    save, aspects = unpainted_save(game), {}
    for state in save["ObjectStates"]:
        if "CustomImage" in state:
            own = game.deck(state["GMNotes"].partition("/")[0])
            aspects[state["CustomImage"]["ImageURL"]] = own.width, own.height
    table = Table(save, size_of=aspects.get)
    assert plan_table(game, None).problems == ()
    assert [(low.notes, top.notes) for low, top, _ in geometry.overlaps(table)] == []
    assert geometry.off_table(table) == []


@pytest.mark.parametrize(
    ("areas", "message"),
    [
        ("a: {at: [0, 300]}\nb: {at: [60, 300]}", "the areas `a` and `b` overlap by 11 mm"),
        ("a: {at: [0, 0], holds: map}\nb: {at: [60, 0]}", "give the other `on: a`"),
        ("a: {}\nb: {each-player: yes, at: [0, 480]}", "White's `b` and Blue's `b`"),
        ("a: {}\nb: {at: [790, 0]}", "`b` reaches 41 mm past the edge of the table"),
        ("a: {}\nb: {on: map, slots: [[280, 20]]}", "`b` is not all on the board `map/c1`"),
    ],
)
def test_a_clash_gets_one_warning_with_its_line(areas, message):
    (problem,) = planned(areas).problems
    assert message in problem.message
    assert (problem.severity, problem.place.line) == ("warning", 4)


def test_turned_areas_that_only_their_corners_boxes_share_do_not_clash():
    long = "size: 400x30mm, turn: 45"
    assert planned(f"a: {{at: [0, 0], {long}}}\nb: {{at: [60, 0], {long}}}").problems == ()


@pytest.mark.parametrize(
    ("area", "message"),
    [
        ("{holds: good}", "there is no deck `good`; did you mean `goods`?"),
        ("{hold: goods}", "did you mean `holds`?"),
        ("{holds: {deck: goods, were: x}}", "did you mean `where`?"),
        ("{holds: {deck: goods, where: lvl = 1}}", "no column `lvl`; did you mean `level`?"),
        ("{holds: {deck: goods, where: level = 3}}", "no piece of `goods` meets `level = 3`"),
        ("{holds: {deck: goods, count: 25}}", "needs 25 of `goods`, but only 24"),
        ("{each-player: yes, holds: {deck: boats, count: 2}}", "for each of 4 players, but only 4"),
        ("{holds: orders}", "`orders` has none left"),
        ("{at: 5}", "like [-120, 60]"),
        ("{at: [5, far]}", "`far` is not a length"),
        ("{at: [5, 1e9]}", "`1e9` is"),
        ("{turn: nan}", "`turn` must be"),
        ("{slots: many}", "a grid like 3x2"),
        ("{slots: 99x99}", "from 1 to 400 slots"),
        ("{slots: 2, bag: yes}", "a bag has no slots"),
        ("{bag: endless}", "add `holds`"),
        ("{bag: yes, holds: map}", "cannot go in a bag"),
        ("{face: upp}", "did you mean `up`?"),
        ("{size: huge}", "`huge` is not a size"),
        ("{counter: none}", "a whole number"),
        ("{on: mop}", "there is no board `mop`; did you mean `map`?"),
        ("{on: first}", "no board lies in `first`"),
        ("{on: second, holds: map}", "no board lies in `second`"),
        ("{on: map, each-player: yes}", "the board `map` is shared"),
    ],
)
def test_a_mistake_is_named_with_its_line(area, message):
    with pytest.raises(PnpError) as caught:
        unpainted_save(harbour(f"first: {{holds: orders}}\nsecond: {area}"))
    (problem,) = caught.value.problems
    assert message in problem.message
    assert problem.place.line == 4


def test_a_zone_lies_in_the_area_of_its_name_and_pnp_places_the_others():
    zones = [
        Zone("market", slots=(5, 1), label="Market"),
        Zone("deck", stock=("goods",)),
        Zone("hand", each_player=True, room=5),
        Zone("coins", each_player=True, is_number=True),
    ]
    plan = plan_zones(harbour("market: {at: [0, 190]}"), zones)
    market = plan.area("market")
    assert (in_mm(market), len(market.slots), market.label) == ((0, 190), 5, "Market")
    assert len(plan.areas) == 10 and plan.problems == ()
    assert len(piles_in(plan, "deck")[0].cards) == 24
    with pytest.raises(PnpError, match=r"line 3: area `market`: it has 4 slots, but 5"):
        plan_zones(harbour("market: {slots: 4}"), zones)


@pytest.mark.parametrize(
    "area",
    [
        "{holds: harbour}",
        "{holds: dice}",
        "{slots: 2, holds: [main, harbour]}",
        "{on: harbour}",
        "{at: 5, holds: main}",
        "{bag: endless}",
        "{holds: {deck: main, count: none}}",
    ],
)
def test_a_build_reports_a_mistake_in_an_area_once(tmp_path, run_pnp, area):
    decks = "decks: {main: {cards: [{name: Ace}]}}"
    (tmp_path / "pnp.yaml").write_text(f"{decks}\ntable:\n  areas:\n    a: {area}", "utf-8")
    result = run_pnp("build", tmp_path, "-o", tmp_path / "out")
    assert result.exit_code != 0
    assert result.output.count("pnp.yaml, line 4") == 1, result.output
