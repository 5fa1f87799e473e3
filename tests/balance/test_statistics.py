from random import Random

import pytest

from pnp.balance.comparison import compare
from pnp.balance.page import Axis
from pnp.balance.sections import Column, Report, Row, Section, histogram, shown
from pnp.balance.tally import Estimate, Tally


def tally_of(counts, out_of=1):
    tally = Tally()
    for count in counts:
        tally.add(("x",), count, out_of)
    return tally


def coin_report(rates, chance):
    figures = [tally_of(chance.random() < rate for _ in range(200)).share("x") for rate in rates]
    rows = tuple(Row(str(at), str(at), {"c": figure}) for at, figure in enumerate(figures))
    return Report(
        "g", "G", "v", 1, 1, 1, 0, (), (Section("s", "S", "", (Column("c", "C"),), rows),)
    )


@pytest.mark.parametrize(
    ("wins", "games", "low", "high"),
    [(81, 263, 0.2553, 0.3662), (0, 20, 0.0, 0.1611), (29, 29, 0.8830, 1.0)],
)
def test_a_share_has_wilsons_interval(wins, games, low, high):
    figure = tally_of([1] * wins + [0] * (games - wins)).share("x")
    assert (figure.low, figure.high) == pytest.approx((low, high), abs=1e-4)


def test_a_mean_has_students_interval():
    figure = tally_of(range(1, 11)).mean("x")
    assert (figure.low, figure.value, figure.high) == pytest.approx((3.334, 5.5, 7.666), abs=0.01)
    assert tally_of([4]).mean("x") is None


def test_events_that_move_together_within_a_game_count_as_one():
    assert tally_of([10, 0] * 20, out_of=10).share("x") == tally_of([1, 0] * 20).share("x")


def test_a_wide_histogram_is_binned_and_loses_nothing():
    tally = Tally()
    for number in range(10, 70):
        tally.add(("n", number), 1)
    bars = histogram("N", tally, "n").bars
    assert (bars[0][0], bars[-1][0]) == ("10-12", "67-69")
    assert sum(share for _, share in bars) == pytest.approx(1)


def test_noise_among_many_figures_is_seldom_marked():
    chance = Random(1)
    runs = [compare(*(coin_report([0.5] * 60, chance) for _ in "ab")) for _ in range(20)]
    assert sum(any(each.is_real for each in run.differences) for run in runs) <= 3


def test_a_real_change_among_many_figures_is_marked():
    chance = Random(2)
    both = compare(coin_report([0.5] * 60, chance), coin_report([0.8] + [0.5] * 59, chance))
    assert [each.row.id for each in both.differences if each.is_real] == ["0"]


def test_a_difference_adds_the_margins_that_face_each_other():
    change = Estimate(10, 7, 15, 20) - Estimate(4, -8, 8, 30)
    assert change == Estimate(6, 6 - 5, 6 + 13, 50)


def test_an_axis_has_a_tick_at_each_step():
    ticks = Axis(Column("rate", "Rate"), 0.1, 4, 6).ticks()
    assert ticks == [("0.0%", "40%"), ("50.0%", "50%"), ("100.0%", "60%")]


def test_a_figure_that_rounds_to_zero_has_no_minus():
    assert [shown(-0.0001, unit) for unit in ("number", "share")] == ["0.00", "0.0%"]
