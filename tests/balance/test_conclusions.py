"""What a report concludes from figures that are known to be fair or unfair."""

import re
from dataclasses import replace
from random import Random

import pytest
from playwright.sync_api import expect

from pnp.balance.comparison import compare
from pnp.balance.conclusions import conclusions, headline
from pnp.balance.page import comparison_page, report_page
from pnp.balance.sections import Column, Histogram, Report, Row, Section
from pnp.balance.summary import report_text
from pnp.balance.tally import Tally
from tests.browser import browser  # noqa: F401


def rate(share, games=1000, minus=0.0):
    tally = Tally()
    for game in range(games):
        tally.add(("wins",), game < share * games)
    found = tally.share("wins")
    return replace(found, value=found.value - minus, low=found.low - minus, high=found.high - minus)


def section(name, figures, fair=0.5, unit="share", **more):
    rows = tuple(
        Row(key, key, {"x": figure}, sides=tuple(key.split(" v ")) if " v " in key else None)
        for key, figure in figures.items()
    )
    return Section(name, name.capitalize(), "", (Column("x", "X", unit, fair),), rows, **more)


def report(*sections):
    return Report("demo", "Demo", "Demo", 1, 1000, 1000, 0, (), sections)


def effects(name, **shares):
    figures = {key: rate(share, minus=0.5) for key, share in shares.items()}
    return section(name, figures, 0, "points")


@pytest.mark.parametrize(
    ("figures", "verdict", "words"),
    [
        (section("outcomes", {"first_player": rate(0.62)}), "unfair", "62%.*certain.*weaker first"),
        (section("outcomes", {"first_player": rate(0.4)}), "unfair", "disadvantage"),
        (section("outcomes", {"first_player": rate(0.34)}, 1 / 3), "fine", "33% is even"),
        (section("outcomes", {"first_player": rate(0.7, 10)}), "unsure", "could have been missed"),
        (section("outcomes", {"draws": rate(0.3)}), "unfair", "30%.*breaks ties"),
        (
            section("outcomes", {"Won with 2 players": rate(0.05)}, None),
            "unfair",
            "too hard.*5% with 2",
        ),
        (section("outcomes", {"Won with 1 player": rate(0.97)}, None), "unfair", "too easy"),
        (section("outcomes", {"Won with 1 player": rate(0.5)}, None), "fine", "50% with 1 player"),
        (section("skill", {"greedy_v_random": rate(0.51)}), "unfair", "Luck decides"),
        (section("skill", {"greedy_v_random": rate(0.8)}), "fine", "Skill counts"),
        (section("skill", {"greedy": rate(0.6), "random": rate(0.1)}, None), "fine", "60%.*10%"),
        (section("pairs", {"Cats v Dogs": rate(0.3)}), "unfair", r"Dogs against Cats \(70%"),
        (effects("seats", North=0.6, South=0.48), "unfair", "North is 10 points above"),
        (effects("cards", Ace=0.7, Two=0.5), "unfair", r"with Ace \(\+20 points\)\..*Ace weaker"),
        (section("towns", {"Rome": rate(0.9)}), "notable", "“Rome” at 90%"),
        (section("towns", {"Rome": rate(0.9)}, advice="Tax it."), "unfair", "Tax it.$"),
    ],
)
def test_each_kind_of_section_is_judged(figures, verdict, words):
    (found,) = conclusions(report(figures))
    assert found.verdict == verdict
    assert re.search(words, str(found))


def test_luck_among_many_fair_cards_is_seldom_called_unfair():
    chance, alarms = Random(1), 0
    for _ in range(40):
        shares = (sum(chance.choices((0, 1), k=100)) / 100 for _ in range(30))
        cards = {str(number): rate(share, 100, 0.5) for number, share in enumerate(shares)}
        found = conclusions(report(section("cards", cards, 0, "points")))
        alarms += any(each.verdict == "unfair" for each in found)
    assert alarms <= 4  # without allowing for the number of cards, it would be about 30


def test_the_summary_opens_with_what_is_unfair():
    fair, unfair = section("skill", {"greedy_v_random": rate(0.8)}), effects("cards", Ace=0.7)
    lines = report_text(report(fair, unfair, section("empty", {"none": None}))).splitlines()
    assert lines[2] == "One thing needs a look."
    assert lines[3].startswith("- Players win more often with Ace")
    assert headline(conclusions(report(fair))) == "Nothing looks unfair."


@pytest.mark.parametrize("width", [390, 800])
def test_nothing_is_cut_off_on_a_narrow_screen(browser, width):  # noqa: F811
    def wide(share):
        gangs = ["Lamplighters", "Mudlark Company", "Ironmongers", "Night Owls", "Strays"]
        pairs = {f"{one} v {other}": rate(share) for one in gangs for other in gangs if one < other}
        columns = tuple(Column(str(at), "In a mixed gang", fair=0.5) for at in range(4))
        row = Row("a", "<b>Lanky the Elder", {each.id: rate(share) for each in columns})
        bars = Histogram("Moves", tuple((f"{at}0-{at}9", 1 / 24) for at in range(10, 34)))
        return report(section("pairs", pairs), Section("cards", "Cards", "", columns, (row,), bars))

    cut_off = """() => [document.documentElement, ...document.querySelectorAll("section, .scroll")]
        .filter((each) => each.scrollWidth > each.clientWidth)
        .map((each) => each.id || each.tagName)"""
    page = browser.new_page(viewport={"width": width, "height": 700})
    for html in (comparison_page(compare(wide(0.5), wide(0.7))), report_page(wide(0.7))):
        page.set_content(html)
        assert page.evaluate(cut_off) == []
    expect(page.locator("#conclusions li").first).to_be_in_viewport()
    expect(page.locator("#conclusions")).to_contain_text("“<b>Lanky the Elder” at 70%")
    page.close()
