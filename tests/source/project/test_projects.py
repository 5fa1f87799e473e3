import pytest

from pnp.errors import NOWHERE
from pnp.source.paths import find_file
from pnp.units import MM
from tests.source.lists import cards, copies, fields, load_folder, png, refusal, said, write


def project_of(folder, deck, files=(), top="", **options):
    text = f"{top}\ndecks:\n  main: {deck}\n"
    return load_folder(folder, {"pnp.yaml": text, **dict(files)}, **options)


@pytest.mark.parametrize(
    ("settings", "size", "outline"),
    [
        ("name: Plain", (63.5, 88.9), "rounded"),
        ("size: bridge", (57.15, 88.9), "rounded"),
        ("size: Mini Euro", (44, 68), "rounded"),
        ("size: tarot, orientation: landscape", (120.65, 69.85), "rounded"),
        ("size: 88 x 63 mm, orientation: portrait", (63, 88), "rounded"),
        ("size: 2x3in", (50.8, 76.2), "rounded"),
        ("size: 750x1050px", (63.5, 88.9), "rounded"),
        ("kind: tokens, size: 20mm", (20, 20), "circle"),
        ("kind: tokens, size: 20, outline: square", (20, 20), "rectangle"),
        ("kind: tokens, size: 40mm, outline: hex", (40, 34.641), "hexagon"),
        ("kind: board, size: 42x30cm", (420, 300), "rectangle"),
    ],
)
def test_sizes_and_outlines(tmp_path, settings, size, outline):
    (deck,) = project_of(tmp_path, f"{{cards: [Fox], {settings}}}").decks
    assert (deck.width / MM, deck.height / MM) == pytest.approx(size, abs=0.001)
    assert deck.outline == outline


def test_the_project_s_own_facts(tmp_path):
    top = "version: 1.10\nplayers: 3 to 5\ncredits: Me\ndesigner:\nrulebook: Rules.MD"
    project = project_of(tmp_path / "My Game", "{kind: board}", {"rules.md": "Hi"}, top)
    assert (project.id, project.title, project.version) == ("my-game", "My Game", "1.10")
    assert (project.players, project.credits) == ((3, 5), ("Me",))
    assert project.rulebook in project.inputs
    assert copies(project) == [("Main", 1)]


def test_combined_lists_give_every_pairing(tmp_path):
    files = {
        "r.csv": "rank,name,copies\n1,Ace,2\n2,Two,1\n",
        "s.csv": "name,Suit\nSun,sun\nMoon,moon\n",
    }
    project = project_of(tmp_path, "{combine: {rank: r.csv, suit: s.csv, age: [I]}}", files)
    assert [(card.id, card.copies) for card in cards(project)] == [
        *(("1-sun-i", 2), ("1-moon-i", 2), ("2-sun-i", 1), ("2-moon-i", 1))
    ]
    assert (
        fields(project)[1].items() >= {"rank": "1", "rank_name": "Ace", "suit_name": "Moon"}.items()
    )
    assert cards(project)[1].name == "1 moon I"
    many = str(list(range(30)))
    assert "20,000 rows" in refusal(
        project_of, tmp_path, f"{{combine: {{a: {many}, b: {many}, c: {many}}}}}"
    )


def test_a_layout_and_a_back_for_each_card(tmp_path):
    files = {
        "a.csv": "name,layout,back\nFox,,\nOwl,bird,night\nElk,,art\\Elk.png\nYak,,none\n",
        "layouts/night.yaml": "draw: []",
        "art/elk.png": png(),
    }
    project = project_of(tmp_path, "{cards: a.csv, layout: beast, back: day}", files)
    assert [(card.layout, card.back) for card in cards(project)] == [
        *(("beast", "day"), ("bird", "night"), ("beast", "elk"), ("beast", None))
    ]
    assert [back.layout for back in project.decks[0].backs] == ["day", "night", "common/picture"]
    files["a.csv"] = "name,back\nOwl,nihgt\n"
    for deck in ("{cards: a.csv, layout: beast}", "{cards: a.csv, layout: beast, back: day}"):
        message = refusal(project_of, tmp_path, deck, files)
        assert "row 2, column `back`" in message
        assert "did you mean `night`" in message


def test_unique_backs_see_their_card(tmp_path):
    deck = "{cards: [{name: Fox, year: 1800}, {name: Owl, year: 1900}], back: b, unique-backs: yes}"
    (deck,) = project_of(tmp_path, deck).decks
    assert [deck.back_of(card).fields["year"] for card in deck.cards] == ["1800", "1900"]


def test_a_designer_s_layout_keeps_a_doubtful_quantity_as_a_value(tmp_path):
    files = {"a.csv": "name,amount\nFine,5\nGift,5\n"}
    project = project_of(tmp_path, "{cards: a.csv, layout: own}", files)
    assert copies(project) == [("Fine", 1), ("Gift", 1)]
    assert "`columns: {quantity: amount}`" in said(project, "warning")
    stated = project_of(tmp_path, "{cards: a.csv, layout: own, columns: {quantity: amount}}")
    assert copies(stated) == [("Fine", 5), ("Gift", 5)]


def test_all_mistakes_come_at_once(tmp_path):
    text = """titel: Oops
players: 12
decks:
  a: {cards: crads.csv}
  b: {cards: cards.csv, size: pokre}
  c: {cards: cards.csv}
  My deck: {cards: [Fox], size: 2.5x3.5}
  e:
"""
    message = refusal(load_folder, tmp_path, {"pnp.yaml": text, "cards.csv": "name,qty\nFox,-1\n"})
    for expected in (
        "line 1: there is no setting `titel`; did you mean `title`?",
        "line 2: `players`: write a number from 1 to 10",
        "line 4: there is no file `crads.csv` in the project; did you mean `cards.csv`?",
        "line 5: `size`: `pokre` is not a size; did you mean `poker`?",
        "cards.csv, row 2, column `qty`",
        "line 7: `My deck` will name a folder, so write it like `my-deck`",
        "write inches like 2.5x3.5in",
        "line 8: the deck lists no cards",
    ):
        assert expected in message


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"pnp.yaml": "format: 2\nnew-thing: 1"}, "upgrade pnp"),
        ({"pnp.yaml": ""}, "needs `decks:`"),
        ({"pnp.yaml": "title: x"}, "no decks"),
        ({"pnp.yaml": "id: ../x\ndecks: {a: {cards: [Fox]}}"}, "will name files"),
        ({"pnp.yaml": "decks: {a: {cards: [Fox]}, A: {cards: [Owl]}}"}, "two decks"),
        ({"a.csv": "x", "b.csv": "y"}, "name one of its lists (`a.csv` and `b.csv`)"),
    ],
)
def test_a_bad_project(tmp_path, files, cause):
    assert cause in refusal(load_folder, tmp_path, files)


@pytest.mark.parametrize("typed", ["../secret.csv", "..\\secret.csv", "sub/../../secret.csv", None])
def test_a_project_reads_outside_its_folder_only_if_trusted(tmp_path, typed):
    secret = write(tmp_path, "secret.csv", "name\nHidden\n")
    deck = f"{{cards: '{typed or secret}'}}"
    assert "--trust" in refusal(project_of, tmp_path / "game", deck)
    assert copies(project_of(tmp_path / "game", deck, trust=True)) == [("Hidden", 1)]


def test_a_link_does_not_lead_out_of_the_folder(tmp_path):
    write(tmp_path, "private/secret.csv", "name\nHidden\n")
    write(tmp_path, "private/fox.png", png())
    game = tmp_path / "game"
    game.mkdir()
    try:
        (game / "art").symlink_to(tmp_path / "private", target_is_directory=True)
    except OSError:
        pytest.skip("this user may not make links")
    assert "--trust" in refusal(project_of, game, "{cards: art/secret.csv}")
    project = project_of(game, "{cards: [{name: Fox, art: art/fox.png}, {name: Owl, art: fox}]}")
    assert [card.values["by_role"]["image"] for card in cards(project)] == ["", ""]
    assert "outside the project's folder" in said(project, "warning")


def test_a_file_is_found_as_on_windows(tmp_path):
    project = project_of(tmp_path, "{cards: [Fox]}", {"Art/E\u0301pe\u0301e.PNG": png()})
    for typed in ("art\\épée.png", ".\\ART/Épée.png", "D:\\My game\\art\\épée.png"):
        assert find_file(project, typed, NOWHERE).path.read_bytes() == png()
    missing = find_file(project, "Art/none.png", NOWHERE)
    assert (missing.path, missing.inputs) == (None, (project.folder / "Art",))
    assert find_file(project, "x" * 400, NOWHERE).path is None


def test_a_repeat_in_a_combined_list_is_reported_in_that_list(tmp_path):
    files = {
        "pnp.yaml": "decks:\n  a:\n    combine: {rank: [1, 2], suit: suits.csv}\n",
        "suits.csv": "colour,suit\nred,hearts\nblack,clubs\nblack,Hearts\n",
    }
    (warning,) = said(load_folder(tmp_path, files), "warning").splitlines()
    assert "suits.csv, row 4, column `suit`: `Hearts` repeats an earlier suit" in warning


def test_the_mistakes_of_every_section_come_together_from_top_to_bottom(tmp_path):
    lines = [
        "print: {bleed: 9}",
        "titel: Woods",
        "table: {deal: {mian: 1}, dice: d7}",
        "workshop: {base-url: nowhere}",
        "fonts: {title: {blod: a.ttf, regular: b.ttf}}",
        "icons: {coin: {icon: a.svg, colour: gloden}}",
        "keywords: {Flying: blod}",
        "replacements: {a: [b]}",
        "decks: {main: {cards: cards.csv}}",
    ]
    files = {"pnp.yaml": "\n".join(lines), "cards.csv": "name,qty\nFox,lots\n"}
    *own, last = refusal(load_folder, tmp_path, files).splitlines()
    assert [int(each.split("line ")[1].split(":")[0]) for each in own] == [1, 2, 3, 3, *range(4, 9)]
    assert "`lots`" in last


def test_sections_are_typed_values(tmp_path):
    text = "print: {paper: letter}\ntable: {deal: 1}\nkeywords: [Flying]\n"
    project = load_folder(tmp_path, {"pnp.yaml": text + "decks: {main: {cards: [A, B]}}"})
    assert (project.print.paper.name, project.table.deal) == ("Letter", {"main": 1})
    assert project.text.keywords["Flying"].bold
    assert "`9`" in refusal(
        load_folder, tmp_path, {"pnp.yaml": "print: {bleed: 9}\ndecks: {main: {cards: [A]}}"}
    )


def test_a_mistake_in_the_workshop_section_stops_only_publishing(tmp_path):
    text = "workshop: {previews: [main/c]}\ndecks: {main: {cards: [A, B]}}"
    project = load_folder(tmp_path, {"pnp.yaml": text})
    assert "there is no card `main/c`" in said(project, "warning")
    assert [each.severity for each in project.workshop_errors] == ["error"]


def test_replacements_are_made_once_and_leave_ids_alone(tmp_path):
    text = 'replacements: {"%n": "\\n", "%": pc, "❤\ufe0f": "{heart}", heart: x, Fox: Vixen}\n'
    files = {
        "pnp.yaml": text + "decks: {main: {cards: cards.csv}}",
        "cards.csv": "name,text\nFox,Gain ❤ or ❤\ufe0f.%n5%\n",
    }
    (card,) = load_folder(tmp_path, files).decks[0].cards
    assert (card.id, card.name, card.text) == ("fox", "Vixen", "Gain {heart} or {heart}.\n5pc")
    assert card.source_fields["name"] == "Fox"
