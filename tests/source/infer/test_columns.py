"""What each column is taken for, and the quantities and ids that follow."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.source.lists import cards, copies, load, png, refusal, said, write


def face(project, index=0):
    return cards(project)[index].values["by_role"]


@pytest.mark.parametrize(
    "header",
    [
        *("Qty", "QTY.", "Quantity", "copies", "Count", "@count", "Duplication", "Amount", "#"),
        *("# of cards", "# Copies", "Number of copies", "card_count", "NumCopies", "In deck"),
        *("Qty in deck", "How many?", "Number", "Anzahl", "Quantité", "Nombre", "Cantidad"),
        *("Quantità", "Aantal", "Ilość", "Количество", "Кол-во", "枚数", "数量", "수량"),
        *("Print", "To print", "Liczba kart", "Количество карт", "Aantal kaarten"),
    ],
)
def test_a_quantity_by_any_usual_name(tmp_path, header):
    project = load(tmp_path, f"Title,Cost,{header}\nFox,5,3\nOwl,6,\nElk,7,3\nYak,8,0\n")
    assert copies(project) == [("Fox", 3), ("Owl", 1), ("Elk", 3)]


@pytest.mark.parametrize(
    "text",
    [
        "name,cost\nFox,3\nOwl,3\n",
        "ID,name\n3,Fox\n2,Owl\n",
        "#,name\n1,Fox\n2,Owl\n3,Elk\n",
        "No.,name\n4,Fox\n9,Owl\n",
        "Number,name\n2,Fox\n1,Owl\n3,Elk\n",
        "Card Number,name\n17,Fox\n12,Owl\n",
        "Number,name\n001,Fox\n004,Owl\n",
        "name,Player count,Coin count\nFox,3,2\nOwl,3,2\n",
        "name,amount\nBank error,200\nFine,150\n",
        "colour,number\nred,2\nred,5\nblue,2\nblue,5\n",
        "Nombre,Coste\nZorro,3\nBúho,3\n",
        "2,Fox\n2,Owl\n",
    ],
)
def test_an_id_or_a_value_is_no_quantity(tmp_path, text):
    project = load(tmp_path, text)
    assert {count for _, count in copies(project)} == {1}
    assert "quantity = none" in said(project)


@pytest.mark.parametrize(
    ("header", "cells", "option"),
    [
        ("#", "312", '"quantity=#"'),
        ("Number", "42163", "quantity=Number"),
        ("Total", "32", "quantity=Total"),
        ("Starter Deck Qty", "32", '"quantity=Starter Deck Qty"'),
        ("Amount", ["3", "-2", "1.5"], "quantity=Amount"),
    ],
)
def test_a_column_that_might_be_the_quantity_is_named(tmp_path, header, cells, option):
    rows = "".join(f"Card {at},{cell}\n" for at, cell in enumerate(cells))
    project = load(tmp_path, f"name,{header}\n{rows}")
    assert {count for _, count in copies(project)} == {1}
    assert f"use --column {option}" in said(project, "warning")


@pytest.mark.parametrize(
    "text", ["#,name\n1,Fox\n2,Owl\n4,Elk\n", "name,Repeat\nFox,yes\nOwl,no\n"]
)
def test_a_column_that_is_plainly_no_quantity_passes_quietly(tmp_path, text):
    assert not said(load(tmp_path, text), "warning")


def test_a_stray_comma_is_named_as_the_cause_of_a_bad_quantity(tmp_path):
    assert "holds a comma" in refusal(load, tmp_path, "name,text,qty\nFox,Run, then hide,2\n")


def test_an_emoji_in_a_column_of_icons_is_printed(tmp_path):
    project = load(tmp_path, "name,icon\nFox,🦊\nSun,☀️\n")
    assert face(project)["details"] == [{"label": "icon", "value": "🦊"}]


def test_a_status_effect_is_printed(tmp_path):
    project = load(tmp_path, "name,Status Effect,Status\nFox,Poison the enemy.,draft\n")
    assert cards(project)[0].text == "Poison the enemy."
    assert "left `Status` off" in said(project)


@pytest.mark.parametrize(("count", "run_on"), [(6, False), (12, True)])
def test_details_share_lines_only_when_room_is_short(tmp_path, count, run_on):
    header = "".join(f",trait {at}" for at in range(count))
    project = load(tmp_path, f"name{header}\nFox{',quick' * count}\n")
    assert face(project)["details_run_on"] is run_on


@pytest.mark.parametrize("cell", ["3", "3.0", '"3,0"', "x3", "3x", "×3", "３", "+3", "03"])
def test_ways_to_write_three(tmp_path, cell):
    assert copies(load(tmp_path, f"name,qty\nFox,{cell}\n")) == [("Fox", 3)]


def test_every_bad_quantity_is_reported_at_once(tmp_path):
    text = "name,qty\nFox,-1\nOwl,2\n\nElk,1.5\nYak,lots\nAnt,1.000\n"
    lines = refusal(load, tmp_path, text).splitlines()
    assert [re.search(r"cards.csv, row (\d), column `qty`", line)[1] for line in lines] == [*"2567"]
    assert all(
        why in line
        for why, line in zip(["negative", "whole", "not a number", "thousands"], lines, strict=True)
    )


def test_rival_quantities_are_settled_by_an_option(tmp_path):
    text = "name,qty,copies\nFox,2,3\n"
    assert "--column quantity=qty" in refusal(load, tmp_path, text)
    assert copies(load(tmp_path, text, column=("quantity=Copies",))) == [("Fox", 3)]
    assert copies(load(tmp_path, text, column=("quantity=none",))) == [("Fox", 1)]
    assert copies(load(tmp_path, "2,Fox\n2,Owl", column=("quantity=A",))) == [
        ("Fox", 2),
        ("Owl", 2),
    ]
    assert "did you mean `qty`" in refusal(load, tmp_path, text, column=("quantity=qtty",))
    assert "did you mean `name`" in refusal(load, tmp_path, text, column=("nmae=qty",))


def test_the_guesses_are_made_and_said(tmp_path):
    write(tmp_path, "Art/Fox.PNG", png())
    project = load(
        tmp_path,
        "Nom,Coût,Type,Force,Effet,Citation,Illustration,Couleur,Auteur,Remarques\n"
        "Renard,2,Bête,3,Piochez une carte.,Rusé.,art\\fox.png,#112233,Zoë,à revoir\n",
    )
    assert (
        face(project).items()
        >= {
            "name": "Renard",
            "cost": "2",
            "type": "Bête",
            "flavour": "Rusé.",
            "colour": "#112233",
        }.items()
    )
    assert face(project)["image"].lower() == "art/fox.png"
    assert face(project)["numbers"] == [{"label": "Force", "value": "3"}]
    assert face(project)["details"] == [{"label": "Auteur", "value": "Zoë"}]
    assert all(f"`{column}`" in said(project) for column in project.decks[0].columns)
    assert "left `Remarques` off the cards" in said(project)


def test_groups_get_different_colours(tmp_path):
    project = load(tmp_path, "name,faction\nA,Empire\nB,Pirate\nC,empire\nD,Red\n")
    empire, pirate, again, red = (face(project, index)["colour"] for index in range(4))
    assert empire == again
    assert len({empire, pirate, red}) == 3
    assert red == "#b5352c"


def test_art_is_found_from_part_of_its_name(tmp_path):
    write(tmp_path, "images/beasts/Red_Fox.png", png())
    write(tmp_path, "owl.png", png((0, 0, 0, 0), "RGBA"))
    project = load(tmp_path, "name,art\nFox,C:\\Users\\me\\red_fox.jpg\nOwl,owl\nElk,elk.png\n")
    assert [face(project, at)["image"] for at in range(3)] == [
        "images/beasts/Red_Fox.png",
        "owl.png",
        "",
    ]
    assert [face(project, at)["is_cut_out"] for at in range(2)] == [False, True]
    assert "row 4, column `art`: the picture `elk.png` is missing" in said(project, "warning")
    assert face(load(tmp_path, "name\nRed Fox\n"))["image"] == "images/beasts/Red_Fox.png"


@pytest.mark.parametrize(("box", "is_icon"), [("0 0 512 512", True), ("0,0,90.5,60", False)])
def test_a_square_svg_is_an_icon(tmp_path, box, is_icon):
    write(tmp_path, "fox.svg", f'<svg viewBox="{box}"/>')
    assert face(load(tmp_path, "name\nFox\n"))["is_cut_out"] is is_icon


def test_a_back_column_holds_pictures_or_words(tmp_path):
    write(tmp_path, "blue.png", png())
    project = load(tmp_path, "name,back\nA,blue.png\nB,\nC,Age II\nD,blue.png\nE,lost.png\n")
    assert [card.back for card in cards(project)] == ["blue", None, "age-ii", "blue", "lost"]
    blue, words, _ = project.decks[0].backs
    assert (blue.fields, words.values["back_words"]) == ({"picture": "blue.png"}, "Age II")
    assert "`lost.png` is missing" in said(project, "warning")


NAMES = ["Fox", "fox", "Fox?", "CON", "nul.txt", "a/b", "..", "???", "Лиса", "火", "x" * 300, "É."]


@settings(max_examples=40)
@given(
    st.lists(st.tuples(st.sampled_from(NAMES), st.integers(1, 3)), min_size=1, max_size=12),
    st.randoms(),
)
def test_ids_are_legal_and_survive_sorting_and_inserting(tmp_path_factory, rows, chance):
    def ids(rows):
        text = "name,power\n" + "".join(f"{name},{power}\n" for name, power in rows)
        project = load(tmp_path_factory.getbasetemp() / "ids", text)
        return {(card.id, *card.fields.values()) for card in cards(project)}

    before = ids(rows)
    assert len({each[0].casefold() for each in before}) == len(rows)
    for card_id, *_ in before:
        assert re.fullmatch(r"\w[\w-]{0,60}", card_id)
        assert card_id not in ("con", "nul")
    assert ids([("New", 1), *chance.sample(rows, len(rows))]) - before == {("new", "New", "1")}


def test_an_id_outlives_a_rival_that_is_spelled_less_plainly(tmp_path):
    assert cards(load(tmp_path, "name\nHex\nhex\nHex?\nHEX\n"))[0].id == "hex"
    assert cards(load(tmp_path, "id,name\nyak,Bull\n,Yak\n"))[0].id == "yak"


def test_an_id_outlives_a_new_quantity_or_note(tmp_path):
    first = cards(load(tmp_path, "name,power,qty,notes\nScout,1,2,\nScout,5,3,\n"))
    later = cards(load(tmp_path, "notes,qty,power,name\nweak,0,1,Scout\nstrong,9,5,Scout\n"))
    assert later[0].id == first[1].id


def test_namesakes_with_one_value_in_different_columns_keep_their_ids(tmp_path):
    first = cards(load(tmp_path, "name,wood,gold\nCart,1,\nCart,,1\n"))
    sorted_ = cards(load(tmp_path, "name,wood,gold\nCart,,1\nCart,1,\n"))
    assert [card.id for card in first] == [card.id for card in reversed(sorted_)]


def test_an_id_column_gives_the_ids(tmp_path):
    project = load(tmp_path, "id,name\nA-01,Fox\n007,Owl\n36/17,Elk\n,Yak\nx,Ant\nx,Bee\n")
    assert [card.id for card in cards(project)][:4] == ["A-01", "007", "36-17", "yak"]
    assert "row 7, column `id`: the id `x` is also on row 6" in said(project, "warning")


def test_the_cards_command(tmp_path, run_pnp):
    listed = write(tmp_path, "a.csv", "Name,Qty\nÉpée,2\n")
    result = run_pnp("cards", listed, "--json")
    assert json.loads(result.stdout) == [
        {"deck": "cards", "id": "epee", "copies": 2, "fields": {"Name": "Épée", "Qty": "2"}}
    ]
    assert "quantity = `Qty`" in result.stderr
    assert "2 x epee" in run_pnp("cards", listed).stdout
    missing = run_pnp("cards", tmp_path / "a.cvs", "--json")
    assert (missing.exit_code, missing.stdout) == (1, "")
    assert "did you mean `a.csv`" in missing.stderr
