"""The pool, the gang files and their limits."""

import csv
import json
import re
from pathlib import Path
from random import Random

import pytest

from pnp.errors import PnpError
from pnp.games.gang_fight.gangs import broken, random_gang
from tests.games.gang_fight.games import copy_of_source, model, rules_of

MANUAL = Path(__file__).parents[3] / "docs" / "designers" / "gang-fight.md"
PLAIN = ["Runt", "Fizzle", "Ferret", "Skitter", "Wart", "Potlid", "Sporeling", "Lump", "Tatters"]
LEGAL = ["Captain No-Ears", "Runt", "Fizzle", *PLAIN]


def with_first_fighter(folder, **cells):
    source = copy_of_source(folder)
    with (source / "fighters.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    with (source / "fighters.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows([rows[0] | cells, *rows[1:]])
    return rules_of(source)


def with_gang(folder, text, name="mine.yaml", encoding="utf-8"):
    source = copy_of_source(folder)
    (source / "gangs" / name).write_text(text, encoding=encoding)
    return rules_of(source)


def listing(names):
    return "fighters:\n" + "".join(f"  - {name}\n" for name in names)


def test_the_bundled_pool_is_legal_and_uses_every_rule():
    rules = model()
    fighters = [recruit.fighter for recruit in rules.pool]
    powers = [fighter["power"] for fighter in fighters if "power" in fighter]
    assert not rules.findings()
    assert (
        len({json.dumps(each | dict.fromkeys(("id", "name", "card"))) for each in fighters}) == 54
    )
    assert [len(gang.members) for gang in rules.gangs.values() if not gang.is_custom] == [12] * 4
    assert len({power["effect"] for power in powers}) == 5
    assert {power["twist"]["on"] for power in powers if "twist" in power} == {"foe", "ally"}


def test_every_fighter_has_the_same_back():
    decks = [model().project.deck(deck_id) for deck_id in model().components()]
    assert len({deck.back_of(card).layout for deck in decks for card in deck.cards}) == 1


def test_one_row_gives_the_model_the_text_and_the_lua(tmp_path):
    rules = with_first_fighter(
        tmp_path,
        Attack="2",
        Defence="9",
        Traits="Big / WILD",
        Edges="If slower: −1 Defense and +2 attack\nvs weird: attack + 1",
        Power="Sulk",
        Cost="3",
        Effect="Weaken 2",
        Twist="Ally Armed: 5",
    )
    fighter, card = rules.pool[0].fighter, rules.project.deck("fighters").cards[0]
    slower, weird = {"when": "slower", "attack": 2, "defence": -1}, {"when": "weird", "attack": 1}
    assert fighter["edges"] == [slower, weird]
    twist = {"trait": "armed", "on": "ally", "amount": 5}
    assert fighter["power"] == {"cost": 3, "effect": "weaken", "amount": 2, "twist": twist}
    assert card.text.splitlines() == [
        "Hero, Big, Wild. Attack 2, defence 9.",
        "If slower: +2 attack, −1 defence.",
        "Against Weird: +1 attack.",
        "Sulk (pay 3): Foe gets −2 attack. With an Armed ally: −5 instead.",
    ]
    assert card.values["fighter"]["power"]["twist"]["amount"] == 5
    assert rules.outline["bring"]["decks"][0]["cards"][0]["defence"] == 9


def test_every_bad_cell_is_named_at_once(tmp_path):
    cells = {
        "Attack": "lots",
        "Defence": "",
        "Hero": "maybe",
        "Traits": "big, wild, armed",
        "Edges": "fastr: attack +1",
        "Effect": "expos 2",
        "Twist": "big 4",
    }
    with pytest.raises(PnpError) as error:
        with_first_fighter(tmp_path, **cells)
    assert {(p.place.row, p.place.column) for p in error.value.problems} == {(2, c) for c in cells}
    assert "did you mean `faster`" in str(error.value)
    assert "did you mean `expose`" in str(error.value)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (("fighters.csv", ",Edges,", ",Edge,"), "rename the column `Edge` to `Edges`"),
        (("fighters.csv", ",Points,", ",Price,"), "need a column `Points`"),
        (("fighters.csv", "Gutter Runners", "Gutter Runers"), "did you mean `Gutter Runners`"),
        (("pnp.yaml", "size: 12 ", "size: 8-12 "), "within 10 to 40"),
        (("pnp.yaml", "limits:", "limts:"), "did you mean `limits`"),
        (("pnp.yaml", "war-chest:", "war-chess:"), "did you mean `war-chest`"),
    ],
)
def test_a_slip_in_the_source_is_refused(tmp_path, edit, message):
    with pytest.raises(PnpError, match=message):
        rules_of(copy_of_source(tmp_path, edit))


def test_a_house_rule_reaches_records_and_the_reference_card(tmp_path):
    rules = rules_of(copy_of_source(tmp_path, ("pnp.yaml", "war-chest: false", "war-chest: true")))
    assert rules.new_record(Random(0))["options"] == ["war-chest"]
    assert "Keep up to 3" in rules.project.deck("reference").cards[0].text
    assert "Keep up to 3" not in model().project.deck("reference").cards[0].text


def test_the_manuals_gang_gets_a_deck_a_list_card_and_a_place_in_the_picker(tmp_path):
    (text,) = re.findall(r"```yaml\n(name: .*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    rules = with_gang(tmp_path, text)
    assert not rules.findings()
    deck = rules.project.deck("gang-sump-rats")
    assert {card.id: card.copies for card in deck.cards} == rules.components()[deck.id]
    assert sum(card.copies for card in deck.cards) == 12
    assert rules.project.deck("gangs").cards[-1].values["roster"]["name"] == "Sump Rats"
    picked = rules.outline["bring"]["decks"][-1]
    assert {"runt", "runt#2"} <= {fighter["id"] for fighter in picked["cards"]}
    assert tmp_path / "game" / "gangs" / "mine.yaml" in rules.project.inputs


@pytest.mark.parametrize(
    "line", ["2 x Runt", "2x runt", "2 RUNT", "Runt x2", "Runt (2)", "Runt: 2"]
)
def test_ways_to_write_two_copies(tmp_path, line):
    rules = with_gang(tmp_path, listing([line]), "mine.yaml.txt", "utf-16")
    assert [(card.id, card.copies) for card in rules.project.deck("gang-mine").cards] == [
        ("runt", 2)
    ]


@pytest.mark.parametrize(
    ("names", "limits"),
    [
        (LEGAL, []),
        (LEGAL[:-1], ["size"]),
        (["Wart", *LEGAL[1:]], ["heroes"]),
        (["Runt", *LEGAL[:-1]], ["copies"]),
        (["13 x Granny Inkcap"], ["size", "heroes", "copies", "points"]),
    ],
)
def test_each_broken_limit_is_named(tmp_path, names, limits):
    findings = with_gang(tmp_path, listing(names)).findings()
    assert [re.search(r"breaks the (\w+) limit", each.message)[1] for each in findings] == limits
    assert all(each.place.file.name == "mine.yaml" for each in findings)


def test_a_gang_that_cannot_play_stays_out_of_the_picker(tmp_path):
    assert "mine" not in with_gang(tmp_path, listing(LEGAL[:9])).gangs


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            listing(["Runt", "Fizle"]),
            "line 3: the pool has no fighter `Fizle`; did you mean `Fizzle`",
        ),
        (listing(["[Runt, Wart]"]), "one fighter a line"),
        (listing(["999999 x Runt"]), "more than 200 fighters"),
        ("format: 2\n" + listing(LEGAL), "upgrade pnp"),
        ("name: bog howlers\n" + listing(LEGAL), "already a gang called"),
        ("colour: red\n" + listing(LEGAL), "such as #b07d1e"),
        ("", "needs the line `fighters:`"),
        ("Runt\nWart\n", "needs the line `fighters:`"),
    ],
)
def test_a_bad_gang_file_is_refused(tmp_path, text, message):
    with pytest.raises(PnpError, match=message):
        with_gang(tmp_path, text)


def test_a_gang_file_of_the_wrong_kind_is_not_passed_over_in_silence(tmp_path):
    problems = with_gang(tmp_path, listing(LEGAL), "mine.txt").project.problems
    assert any("end its name in .yaml" in each.message for each in problems)


def test_random_gangs_are_legal_and_reach_the_whole_pool():
    rules, chance = model(), Random(8)
    start = rules.gangs["bog-howlers"]
    gangs = [random_gang(start, rules.pool, rules.limits, chance) for _ in range(100)]
    assert not [problem for gang in gangs for problem in broken(gang, rules.limits)]
    assert len({member.card.id for gang in gangs for member in gang.members}) == len(rules.pool)
