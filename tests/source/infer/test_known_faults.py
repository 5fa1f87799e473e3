"""Reading faults that other card tools have had."""

import json

import pytest

from tests.source.lists import cards, copies, fields, load, png, refusal, said, write


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_accents_survive_every_usual_encoding(tmp_path, encoding):
    project = load(tmp_path, "name,text\nÉpée à Zoë,Inflige deux dégâts.".encode(encoding))
    assert fields(project) == [{"name": "Épée à Zoë", "text": "Inflige deux dégâts."}]


def test_a_list_too_short_to_guess_from_shows_its_guess_and_can_be_settled(tmp_path):
    data = "name\nÉpée à Zoë".encode("cp1252")
    project = load(tmp_path, data)
    assert f"which gives `{cards(project)[0].name.split()[0]}`" in said(project)
    assert fields(load(tmp_path, data, encoding="cp1252")) == [{"name": "Épée à Zoë"}]


def test_line_breaks_in_cells_are_kept(tmp_path):
    project = load(tmp_path, 'name,text\r\nFord,"Draw.\r\nDiscard."\r\nMill,"Pay.\nPass."')
    assert fields(project) == [
        {"name": "Ford", "text": "Draw.\nDiscard."},
        {"name": "Mill", "text": "Pay.\nPass."},
    ]


def test_cards_with_one_name_stay_distinct(tmp_path):
    found = cards(load(tmp_path, "name,power,qty\nScout,1,2\nScout,5,3"))
    assert [(card.fields["power"], card.copies) for card in found] == [("1", 2), ("5", 3)]
    assert found[0].id != found[1].id


@pytest.mark.parametrize("header", ["Qty", "qty"])
def test_no_copy_is_lost_on_the_way_to_the_table(tmp_path, run_pnp, header):
    listed = write(tmp_path, "loot.csv", f"name,{header}\nCoin,3\nGem,1\nCoin,1")
    assert run_pnp("build", listed, "-o", tmp_path / "out").exit_code == 0
    save = json.loads((tmp_path / "out/tts/loot.json").read_text(encoding="utf-8"))
    (deck,) = (each for each in save["ObjectStates"] if "DeckIDs" in each)
    assert sorted(each["Nickname"] for each in deck["ContainedObjects"]) == [*["Coin"] * 4, "Gem"]


def test_ids_are_not_summed_into_a_deck(tmp_path):
    project = load(tmp_path, "id,name\n40117,Fox\n40118,Owl")
    assert copies(project) == [("Fox", 1), ("Owl", 1)]
    assert "quantity = none" in said(project)


def test_an_absurd_total_is_questioned(tmp_path):
    project = load(tmp_path, "name,count\nFox,900\nOwl,901\nElk,902")
    assert "makes 2,703 cards from 3 rows" in said(project, "warning")
    assert "quantity=none" in refusal(load, tmp_path, "name,count\nFox,40117\nOwl,40118")


def test_no_value_leaks_into_the_next_row(tmp_path):
    write(tmp_path, "a.png", png())
    write(tmp_path, "b.png", png())
    project = load(tmp_path, "name,art,qty\nAsh,a.png,3\nElm,b.png,\nOak,,0\nYew,,1")
    assert copies(project) == [("Ash", 3), ("Elm", 1), ("Yew", 1)]
    assert [card.values["by_role"]["image"] for card in cards(project)] == ["a.png", "b.png", ""]


def test_file_names_do_not_collide(tmp_path):
    ids = [card.id for card in cards(load(tmp_path, "name\nHex\nhex\nHex?\nUp/Down\nUp Down"))]
    assert len({each.casefold() for each in ids}) == 5
    assert not set("".join(ids)) & set('<>:"/\\|?* ')
