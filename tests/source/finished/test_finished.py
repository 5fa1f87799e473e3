import json

import pytest
from PIL import Image, ImageDraw
from reportlab.pdfgen.canvas import Canvas

from pnp.errors import PnpError
from pnp.source.finished.measuring import bleed_of, size_of_pixels
from pnp.source.project.loading import load_project
from pnp.source.request import Request
from pnp.units import INCH, MM


def pictures(folder, names, size=(50, 70)):
    for number, name in enumerate(names):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        Image.new("RGB", size, (number * 20, 90, 200)).save(folder / name)
    return folder


def read(path, **options):
    project = load_project(Request(str(path), **options))
    found = {}
    for deck in project.decks:
        backs = {back.id: back.fields.get("picture") for back in deck.backs}
        found |= {card.name: (card.copies, backs.get(card.back)) for card in deck.cards}
    return project, found


@pytest.mark.parametrize(
    ("names", "wanted"),
    [
        ("3x Guard.png|King.jpg|Back.png", {"Guard": (3, "Back.png"), "King": (1, "Back.png")}),
        (
            "Guard x2.png|Ox (4x).png|Box (2).png",
            {"Guard": (2, None), "Ox": (4, None), "Box (2)": (1, None)},
        ),
        (
            "Strike Back.png|Total.png|card_back.png",
            dict.fromkeys(("Strike Back", "Total"), (1, "card_back.png")),
        ),
        (
            "A front.png|A back.png|B.png|B_back.png",
            {"A": (1, "A back.png"), "B": (1, "B_back.png")},
        ),
        ("Guard[face,3].png|Guard[back].png", {"Guard": (3, "Guard[back].png")}),
        (
            "fronts/2x A.png|fronts/B.png|backs/A.png|back.png",
            {"A": (2, "backs/A.png"), "B": (1, "back.png")},
        ),
        ("Fronts/A.png|Fronts/B.png|Backs/blue.png", dict.fromkeys("AB", (1, "Backs/blue.png"))),
        (
            "fronts/f2.png|fronts/f10.png|backs/b2.png|backs/b10.png",
            {"f2": (1, "backs/b2.png"), "f10": (1, "backs/b10.png")},
        ),
        (
            "Loot/A.png|Loot/back.png|Foes/B.png|back.png|output/x/C.png",
            {"A": (1, "Loot/back.png"), "B": (1, "back.png")},
        ),
    ],
)
def test_backs_and_copies_come_from_the_names(tmp_path, names, wanted):
    assert read(pictures(tmp_path, names.split("|")))[1] == wanted


def test_a_back_that_fits_no_card_is_named(tmp_path):
    project, _ = read(pictures(tmp_path, ["fronts/A.png", "backs/x.png", "backs/y.png"]))
    assert any("no card has the back `backs/x.png`" in each.message for each in project.problems)


def test_a_folder_with_a_list_builds_from_the_list(tmp_path):
    (pictures(tmp_path, ["A.png"]) / "cards.csv").write_text("name\nListed\n", encoding="utf-8")
    assert list(read(tmp_path)[1]) == ["Listed"]


@pytest.mark.parametrize(
    ("pixels", "inches", "bleed"),
    [
        ((750, 1050), (2.5, 3.5), 0),
        ((825, 1125), (2.5, 3.5), 0.125),
        ((2244, 1644), (3.5, 2.5), 0.12),
        ((816, 1110), (63 * MM / INCH, 88 * MM / INCH), 0.12),
        ((900, 1500), (2.75, 4.75), 0.125),
        ((1125, 1125), (3.5, 3.5), 0.125),
        ((550, 750), (2.5, 3.5), 0.125),
        ((488, 680), (2.5, 3.5), 0),
    ],
)
def test_the_size_and_the_bleed_come_from_the_pixels(pixels, inches, bleed):
    size = size_of_pixels(pixels)
    assert [side / INCH for side in size] == pytest.approx(inches)
    assert bleed_of(pixels, size) / INCH == pytest.approx(bleed, abs=0.003)


def test_bleed_is_trimmed_and_every_output_checks(tmp_path, run_pnp, monkeypatch):
    monkeypatch.setenv("PNP_JOBS", "1")
    (folder := tmp_path / "My Game").mkdir()
    for name, colour in (("2x Guard.png", "blue"), ("back.png", "green")):
        picture = Image.new("RGB", (825, 1125), "red")
        ImageDraw.Draw(picture).rectangle((35, 35, 789, 1089), colour)
        picture.save(folder / name)
    result = run_pnp("build", folder, "-o", tmp_path / "out")
    assert "3.2 mm of bleed, which is trimmed" in result.output and result.exit_code == 0
    for name, colour in (("guard", (0, 0, 255)), ("backs/back", (0, 128, 0))):
        with Image.open(tmp_path / f"out/cards/cards/{name}.png") as card:
            edges = {card.convert("RGB").getpixel(at) for at in ((3, 525), (375, 3), (746, 525))}
            assert (card.size, edges) == ((750, 1050), {colour})
    checked = run_pnp("check", folder, "-o", tmp_path / "out")
    assert checked.exit_code == 0, checked.output
    pictures(folder, ["King.png"])
    assert "cards/king" in run_pnp("build", folder, "-o", tmp_path / "out").output

    assert run_pnp("init", tmp_path / "copy", "--from", folder).exit_code == 0
    assert read(tmp_path / "copy")[1] == read(folder)[1]
    saved, found = read(tmp_path / "out/tts/objects/cards.json")
    assert {name: copies for name, (copies, _) in found.items()} == {"Guard": 2, "King": 1}
    assert saved.decks[0].width == 2.5 * INCH


def pdf(file, words, size=(2.75 * INCH, 3.75 * INCH)):
    canvas = Canvas(str(file), size)
    for word in words:
        canvas.drawString(50, 100, word)
        canvas.showPage()
    canvas.save()
    return file


def test_a_pdf_has_a_card_on_each_page(tmp_path):
    project, found = read(pdf(tmp_path / "a.pdf", "A-A-B-"))
    assert [copies for copies, back in found.values() if back] == [2, 1]
    assert project.decks[0].width == 2.5 * INCH and project.decks[0].cards[0].values["trim"]
    assert list(read(pdf(tmp_path / "b.pdf", "ABCD"))[1].values()) == [(1, None)] * 4
    with pytest.raises(PnpError, match="look like sheets of cards"):
        read(pdf(tmp_path / "c.pdf", "A", (210 * MM, 297 * MM)))


def test_a_saves_sheets_come_from_the_games_cache(tmp_path, monkeypatch):
    monkeypatch.setattr("pnp.source.finished.saves.data_folders", lambda *_: ())
    (tmp_path / "tts/Mods/Images").mkdir(parents=True)
    sheet = Image.new("RGB", (100, 140), "red")
    sheet.paste("blue", (50, 70, 100, 140))
    sheet.save(tmp_path / "tts/Mods/Images/httpsexampleorgsheetpng.png")
    private = pictures(tmp_path / "private", ["photo.png"]) / "photo.png"
    grid = {"NumWidth": 2, "NumHeight": 2, "BackURL": private.as_uri()}
    sheets = {"1": grid | {"FaceURL": "https://example.org/sheet.png"}}
    sheets["2"] = grid | {"FaceURL": "https://example.org/gone.png"}
    deck = {"Name": "Deck", "DeckIDs": [103, 100, 103, 200], "CustomDeck": sheets}
    (save := tmp_path / "tts/Mods/1.json").write_text(json.dumps({"ObjectStates": [deck]}))
    project, found = read(save)
    assert list(found.values()) == [(2, None), (1, None)]
    assert "add --trust. Cards left out: 1" in project.problems[0].message
    [blue] = (
        each for each in project.inputs if each.name == project.decks[0].cards[0].fields["picture"]
    )
    with Image.open(blue) as picture:
        assert picture.getcolors() == [(3500, (0, 0, 255))]
    assert all(back for _, back in read(save, trust=True)[1].values())
