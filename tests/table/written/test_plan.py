"""Where the zones of a game in the rules language lie."""

import pytest

from pnp.table.planning import plan_table
from pnp.table.sizes import UNITS_PER_MM
from pnp.table.written.styles import styles_of
from tests.table.written.games import FAIR, SIEGE, STONES, example, opened


def plan_of(game):
    return plan_table(game[0].project, game[0])


@pytest.mark.parametrize(("most", "least_scale"), [(1, 1.5), (4, 1.3), (7, 0.9), (10, 0.6)])
def test_cards_are_as_large_as_the_company_allows(tmp_path, most, least_scale):
    rules = FAIR.replace("1 to 10", str(most)).replace("teams 2", "teams 1")
    plan = plan_of(opened(tmp_path, rules, most))
    assert not plan.problems and len(plan.seats) == most
    assert plan.area("hand", most).scale > least_scale


def test_hands_are_spread_and_heaps_are_piled():
    styles = styles_of(example("hearts")[0])
    assert styles["hand"].is_hand and styles["hand"].room * styles["hand"].rows >= 13
    assert styles["trick"].room == 4
    assert styles["taken"].is_pile and styles["deck"].is_pile


def test_rows_of_as_many_slots_line_up(tmp_path):
    plan = plan_of(opened(tmp_path, SIEGE, "2-3", more=STONES))
    lanes, cellar = (plan.area(name).slots for name in ("lanes", "cellar"))
    assert [slot.x for slot in lanes] == pytest.approx([slot.x for slot in cellar], abs=0.01)
    assert lanes[0].z > cellar[0].z


def test_an_area_places_the_zone_or_the_number_of_its_name(tmp_path):
    areas = (
        "table:\n  areas:\n    market: {at: [100, 0]}\n    coins: {at: [0, 30], each-player: yes}"
    )
    plan = plan_of(opened(tmp_path, FAIR.replace("1 to 10", "2 to 4"), "2-4", more=areas))
    assert plan.area("market").x == pytest.approx(100 * UNITS_PER_MM, abs=0.01)
    assert plan.area("coins", 1).z == pytest.approx(-17 + 30 * UNITS_PER_MM, abs=0.01)
    assert not plan.problems


def test_rules_that_get_stuck_still_get_a_table(tmp_path):
    rules = 'players 2\nzone deck holds goods\nzone bin\neach player: choose "take" card from bin'
    assert plan_of(opened(tmp_path, rules + "\nnobody wins\n", 2)).area("bin")
