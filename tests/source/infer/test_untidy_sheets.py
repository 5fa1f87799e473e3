"""Sheets that hold more than one tidy list."""

import pytest

from tests.source.lists import cards, copies, fields, load, load_folder, refusal, said, write, xlsx

STACKED = (
    "Pile,Crew member,Duty\nCrew,Cook,Feeds us\nCrew,Pilot,Steers\n"
    "Pile,Hazard,Cure\nHazards,Squall,Reef early\nHazards,Fog,Ring the bell\n"
)


def decks(project):
    return {deck.id: [card.name for card in deck.cards] for deck in project.decks}


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (STACKED, {"crew": ["Cook", "Pilot"], "hazards": ["Squall", "Fog"]}),
        (
            "name,cost,attack\nFox,2,1\nOwl,2,4\n\nname,attack,cost\nZap,5,1\n",
            {"list-1": ["Fox", "Owl"], "list-2": ["Zap"]},
        ),
        (
            "Beasts\nname,attack\nFox,1\nOwl,4\nSpells\ntitle,text,qty\nZap,Hit it.,2\n",
            {"beasts": ["Fox", "Owl"], "spells": ["Zap"]},
        ),
        (
            "Tier,Kraft,Mut\nFuchs,1,1\nEule,4,2\n\nZauber,Dauer,Weite\nBlitz,2,1\nEis,3,5\n",
            {"list-1": ["Fuchs", "Eule"], "list-2": ["Blitz", "Eis"]},
        ),
        (
            "name,qty,,name,text\nFox,1,,Zap,Hit it.\nOwl,4,,,\n",
            {"list-1": ["Fox", "Owl"], "list-2": ["Zap"]},
        ),
    ],
    ids=["first column", "new order", "titles", "unknown words", "side by side"],
)
def test_each_list_on_a_sheet_is_a_deck(tmp_path, text, wanted):
    project = load(tmp_path, text)
    assert decks(project) == wanted
    assert "found 2 lists" in said(project, "warning")
    assert len(load(tmp_path, text, all_rows=True).decks) == 1


@pytest.mark.parametrize(
    "text",
    [
        "name,type\nFox,Beast\nname,Spell\nOwl,Bird\n",
        "name,cost\nFox,1\nOwl,2\n\nComet,X\nElk,3\n",
        "name,cost,,artist name,year\nFox,1,,Ann,1999\nOwl,2,,Bo,2001\n",
    ],
)
def test_an_odd_row_or_an_empty_column_starts_no_list(tmp_path, text):
    assert list(decks(load(tmp_path, text))) == ["cards"]


def test_one_of_several_lists_can_be_chosen_and_a_project_started(tmp_path, run_pnp):
    assert decks(load(tmp_path, STACKED, sheet="hazards")) == {"cards": ["Squall", "Fog"]}
    assert "did you mean `Crew`" in refusal(load, tmp_path, STACKED, sheet="Crow")
    book = write(tmp_path, "a.xlsx", xlsx({"S": [row.split(",") for row in STACKED.splitlines()]}))
    assert run_pnp("init", tmp_path / "new", "--from", book).exit_code == 0
    assert decks(load_folder(tmp_path / "new", {})) == decks(load(tmp_path, STACKED))


def test_a_project_keeps_its_deck_when_a_second_list_is_only_likely(tmp_path):
    files = {"pnp.yaml": "decks: {main: {cards: a.csv}}", "a.csv": STACKED}
    project = load_folder(tmp_path, files)
    assert list(decks(project)) == ["main"]
    assert "row 4 (`Pile`), which looks like a header" in said(project, "warning")


def test_a_summary_beside_the_list_gives_no_quantities_or_cards(tmp_path):
    text = "name,type,,Kind,Count\nFox,a,,a,2\nOwl,a,,b,1\nElk,b,,c,0\n,,,all,3\n"
    project = load(tmp_path, text)
    assert copies(project) == [("Fox", 1), ("Owl", 1), ("Elk", 1)]
    assert "left `Kind` and `Count` off" in said(project)


@pytest.mark.parametrize(
    "header", ["Ilość w zestawie", "Copies for one box", "Anzahl pro Spiel", "デッキ枚数"]
)
def test_a_quantity_under_a_phrase(tmp_path, header):
    project = load(tmp_path, f"name,{header}\nFox,3\nOwl,5\nElk,2\n")
    assert [count for _, count in copies(project)] == [3, 5, 2]
    assert f"took `{header}` as the quantity" in said(project, "warning")


@pytest.mark.parametrize(
    ("text", "column"),
    [
        ("Fox,3,Run.\nOwl,5,Fly.\nElk,2,Go.\n", "B"),
        (",name,text\n3,Fox,Run.\n5,Owl,Fly.\n2,Elk,Go.\n", "A"),
        ("name,text,\nFox,Run.,3\nOwl,Fly.,3\nElk,Go.,2\n", "C"),
    ],
)
def test_small_numbers_under_no_header_are_pointed_out(tmp_path, text, column):
    assert f"use --column quantity={column}" in said(load(tmp_path, text), "warning")
    assert copies(load(tmp_path, text, column=(f"quantity={column}",)))[0] == ("Fox", 3)


CARDS = "name,cost,text\nFox,1,Run.\nOwl,2,Fly.\nElk,3,Go.\n"


@pytest.mark.parametrize(
    "text",
    [
        CARDS + "ASK ABOUT THE OWL\n",
        CARDS + "the owl may well be too cheap\n",
        CARDS.replace("Owl", "These two still need a lot of testing.\nOwl"),
        CARDS.replace("Owl", "TODO: art\nOwl"),
        CARDS.replace("Fox", "Harbour Work\nFox").replace("Elk", "\nOpen Water\nElk"),
    ],
)
def test_a_remark_or_a_heading_is_skipped_with_a_warning(tmp_path, text):
    project = load(tmp_path, text)
    assert decks(project) == {"cards": ["Fox", "Owl", "Elk"]}
    assert "skipped row" in said(project, "warning")


def test_a_cell_dragged_far_to_the_right_is_left_out(tmp_path):
    project = load(tmp_path, CARDS.replace("Fly.", "Fly." + ",x" * 700))
    assert fields(project) == fields(load(tmp_path, CARDS))
    assert "stray cells in columns D to AAA of row 3" in said(project, "warning")


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Action,Hint,Out\nwait,,>\nrow,Go one space.,>\nrow,Go one space.,>x2\n", "wait"),
        ("牌名,费用,效果\n灯笼,1费,抽牌\n,2费,弃牌\n,3费,移动\n", "灯笼"),
        ("属性,モンスター名,攻撃\n火,竜,3\n水,魚,1\n", "竜"),
        ("Rôle,Nombre de joueurs,Nom du sort\nMage,3,Éclair\nDruide,2,Gel\n", "Éclair"),
        ("Element,Zaubername,Kosten\nFeuer,Blitz,3\nEis,Frost,1\n", "Blitz"),
    ],
)
def test_a_name_column_that_is_sparse_or_oddly_headed(tmp_path, text, first):
    assert cards(load(tmp_path, text))[0].values["by_role"]["name"] == first


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("Steal a fish, then fly away", "Steal a fish, then fly away"),
        ("Pay 1,000, or 2 , now", "Pay 1,000, or 2 , now"),
        ("[Action]", "[Action]"),
        ("[Draw., Discard.]", "Draw.\nDiscard."),
    ],
)
def test_text_in_yaml_braces_stays_as_typed(tmp_path, typed, text):
    entry = f"{{name: Gull, text: {typed}, tags: [bird], art: }}"
    wanted = [{"name": "Gull", "text": text, "tags": "bird", "art": ""}]
    assert fields(load(tmp_path, f"- {entry}", "a.yaml")) == wanted
    inline = {"pnp.yaml": f"decks: {{main: {{cards: [{entry}]}}}}"}
    assert fields(load_folder(tmp_path, inline)) == wanted


def test_the_cards_without_a_picture_are_named(tmp_path):
    write(tmp_path, "art/fox.avif", b"")
    write(tmp_path, "art/owl.jfif", b"")
    assert "2 of the 3 cards, but none for `Elk`" in said(load(tmp_path, CARDS))


def test_cards_needs_no_game_inside_a_project(tmp_path, monkeypatch, run_pnp):
    monkeypatch.chdir(write(tmp_path, "pnp.yaml", "decks: {main: {cards: [Fox]}}").parent)
    assert "1 x fox" in run_pnp("cards").stdout


def test_a_bare_sum_closes_its_section(tmp_path):
    text = "count,name,text\n2,Fox,Run.\n3,Owl,Fly.\n5,,\n1,Elk,Go.\n6,Yak,Sit.\n7,,\n4,Ant,Dig.\n"
    assert [count for _, count in copies(load(tmp_path, text))] == [2, 3, 1, 6, 4]


def test_codes_that_were_filled_in_ahead_are_no_cards(tmp_path):
    text = ",name,text\nNO.1,Fox,Run.\nNO.2,Owl,Fly.\nNO.3,,\nNO.4,,\nNO.5,,\n"
    assert decks(load(tmp_path, text)) == {"cards": ["Fox", "Owl"]}
