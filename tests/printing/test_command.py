"""pnp print, as a player runs it."""

import csv
import json
import re

import pypdfium2 as pdfium
import pytest
from PIL import Image, ImageStat
from pytest import approx

from tests.printing.measuring import page_text
from tests.projects import FACE, numbered, write_picture, write_project, write_rows


def names_in(pdf):
    text = " ".join(page_text(pdf)[2:])
    return {name: text.count(name) for name in ("Ash", "Elm", "Fox") if name in text}


def test_the_first_page_instructs_and_the_file_asks_for_true_size(run):
    pdf = run("--paper", "letter", "--backs", "short-edge").file
    first = page_text(pdf)[0]
    assert all(word in first for word in ("Letter", "actual size", "short edge", "100 mm"))
    assert b"/PrintScaling /None /Duplex /DuplexFlipShortEdge" in pdf.read_bytes()
    document = pdfium.PdfDocument(pdf)
    marks = [(each.get_title(), each.get_dest().get_index()) for each in document.get_toc()]
    assert marks == [("How to print", 0), ("Main", 2)]
    boxes = [each.get_bounds() for each in document[0].get_objects([pdfium.raw.FPDF_PAGEOBJ_PATH])]
    assert max(right - left for left, _, right, _ in boxes) == approx(4 * 72, abs=1.1)


def test_the_project_file_sets_what_flags_override(project, run):
    with (project / "pnp.yaml").open("a", encoding="utf-8") as file:
        file.write("print: {paper: a3, backs: none, instructions: no}\n")
    assert [page.get_width() for page in pdfium.PdfDocument(run().file)] == approx([841.9], abs=0.1)
    assert len(pdfium.PdfDocument(run("--backs", "long-edge").file)) == 2


@pytest.mark.parametrize(
    ("flags", "names"),
    [
        ([], {"Ash": 2, "Elm": 1, "Fox": 3}),
        (["--deck", "MAIN", "--card", "elm"], {"Elm": 1}),
        (["--card", "a*,elm"], {"Ash": 2, "Elm": 1}),
        (["--where", "cost >= 3"], {"Elm": 1, "Fox": 3}),
        (["--where", "Type=tree or cost>9"], {"Elm": 1, "Fox": 3}),
        (["--where", "type contains tree and cost != 3"], {"Ash": 2}),
        (["--where", "type = 'Tree and leaf'"], {"Ash": 2}),
    ],
)
def test_a_selection_prints_those_cards(flags, names, run):
    assert names_in(run(*flags).file) == names


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--deck", "mian"], "did you mean `main`"),
        (["--card", "Elmm"], "did you mean"),
        (["--where", "cots > 1"], "did you mean `cost`"),
        (["--where", "cost > many"], "needs a number"),
        (["--where", "cost = 99"], "no card meets"),
        (["--where", "cheap"], "is not a condition"),
        (["--paper", "leter"], "did you mean `letter`"),
        (["--bleed", "9"], "--bleed: `9` is out of range"),
    ],
)
def test_mistakes_are_explained(flags, said, run):
    result = run(*flags)
    assert result.exit_code == 1
    assert said in result.stderr


def test_only_changed_cards_print_and_the_rest_are_listed_to_throw_away(project, rows, run):
    run()
    assert "Nothing new" in run("--changed").stdout
    rows[0]["qty"], rows[1]["colour"] = "3", "#ffcc00"
    write_rows(project / "cards.csv", rows[1::-1])
    result = run("--changed")
    assert names_in(result.file) == {"Ash": 1, "Elm": 1}
    thrown = ["1 × Elm (main/elm): changed", "3 × =Fox (main/fox): removed"]
    assert [line.strip() for line in result.stdout.splitlines()[-2:]] == thrown
    assert all(line in page_text(result.file)[0] for line in thrown)
    assert run("--changed").stdout == "Nothing new to print.\n"
    assert result.file.exists()
    assert json.loads((project / "print-history.json").read_bytes())["format"] == 1


def test_one_selection_does_not_replace_another(run):
    choices = ("--deck", "main"), ("--where", "cost > 3"), ("--where", "cost < 3"), ()
    assert len({run(*flags).file for flags in choices}) == len(choices)


@pytest.mark.parametrize("paper", ["a4", "a5", "100x148mm", "297x210mm"])
def test_the_ruler_and_the_cross_are_on_the_first_page_whatever_the_title(paper, project, run):
    file = project / "pnp.yaml"
    file.write_text(file.read_text("utf-8").replace("Demo", "A very long title " * 8), "utf-8")
    first = page_text(run("--paper", paper).file)[0]
    assert "Check the scale" in first
    assert "Check the backs" in first


def test_a_long_list_to_throw_away_fits_the_first_page(project, run):
    write_rows(project / "cards.csv", numbered(60))
    run("--mark-printed")
    write_rows(project / "cards.csv", numbered(1, rules="New"))
    first = page_text(run("--changed", "--backs", "none").file)[0]
    assert all(f"(main/card-{number})" in first for number in range(1, 61))


def test_the_first_print_of_changes_says_why_it_has_every_card(run):
    assert "no earlier print is noted" in run("--changed").stderr
    assert "no earlier print is noted" not in run("--changed").stderr


def test_a_selection_notes_only_its_own_cards(run):
    run("--card", "elm")
    run("--no-record")
    assert names_in(run("--changed").file) == {"Ash": 2, "Fox": 3}


def test_a_changed_back_counts_only_where_backs_were_printed(project, run):
    run("--card", "elm", "--mark-printed")
    run("--card", "ash,fox", "--backs", "none")
    (project / "layouts/back.yaml").write_text("background: teal\ndraw: []\n", encoding="utf-8")
    assert names_in(run("--changed").file) == {"Elm": 1}


@pytest.mark.parametrize(
    ("text", "said"), [("{", "damaged"), ('{"format": 1}', "damaged"), ('{"format": 2}', "newer")]
)
def test_a_history_that_cannot_be_read_is_left_alone(text, said, project, run):
    (project / "print-history.json").write_text(text, encoding="utf-8")
    assert said in run().stderr
    assert (project / "print-history.json").read_text(encoding="utf-8") == text


def test_a_file_of_the_same_name_is_not_replaced(run):
    file = run().file
    file.write_bytes(b"my annotated copy")
    assert run().exit_code == 1
    assert file.read_bytes() == b"my annotated copy"


def test_low_ink_is_black_on_white_and_keeps_the_words(run):
    def ink(pdf):
        image = pdfium.PdfDocument(pdf)[2].render().to_pil()
        red, green, blue = ImageStat.Stat(image).mean
        return 255 - green, abs(red - blue)

    full, low = run().file, run("--low-ink").file
    assert ink(low)[0] < ink(full)[0] / 10
    assert ink(low)[1] < 0.01
    assert names_in(low) == names_in(full)


@pytest.mark.parametrize(
    ("service", "size", "pixels"),
    [
        ("game-crafter", "poker", (825, 1125)),
        ("game-crafter", "tarot", (900, 1500)),
        ("game-crafter", "88.9x63.5mm", (825, 1125)),
        ("makeplayingcards", "poker", (822, 1122)),
        ("makeplayingcards", "63x88mm", (816, 1110)),
    ],
)
def test_service_images_have_true_bleed_and_quantities(service, size, pixels, project, rows, run):
    write_project(project, rows, f"{{cards: cards.csv, size: {size}, layout: face, back: back}}")
    folder = run("--format", service).file
    with (folder / "quantities.csv").open(encoding="utf-8-sig") as file:
        listed = list(csv.DictReader(file))
    assert [(row["name"], row["quantity"]) for row in listed][1:] == [("Elm", "1"), ("'=Fox", "3")]
    with Image.open(folder / listed[1]["front"]) as front:
        assert front.size == pixels
        assert front.getpixel((0, pixels[1] - 1)) == (0xA0, 0x30, 0x30)
    assert (folder / listed[1]["back"]).is_file()


def test_one_card_a_page_has_trim_and_bleed_boxes(run):
    document = pdfium.PdfDocument(run("--format", "single").file)
    assert len(document) == 12
    assert document[0].get_trimbox() == (9, 9, 189, 261)
    assert document[0].get_bleedbox() == (0, 0, 198, 270)


def test_a_proof_warns_of_edges_tiny_type_and_coarse_art(project, run):
    assert "warning" not in run("--format", "proof").stderr
    write_picture(project / "small.png", "red")
    faults = (
        "  - {text: Edge, left: 1, top: 40, width: 20, height: 8}\n"
        "  - {text: Tiny, left: 9, top: 50, width: 20, height: 8, size: 5}\n"
        "  - {art: small.png, width: 25.4, height: 25.4}\n"
    )
    (project / "layouts/face.yaml").write_text(FACE + faults, encoding="utf-8")
    result = run("--format", "proof", "--card", "elm")
    for warning in ('"Edge" is outside the safe area', '"Tiny" is set in 5.0 pt', "at 60 dpi"):
        assert f"{warning}" in result.stderr
        assert warning in page_text(result.file)[0]
    assert "card main/elm" in result.stderr


@pytest.mark.parametrize("dpi", [72, 600])
def test_art_is_embedded_once_at_print_size_whatever_its_tag(dpi, project, rows, run):
    write_picture(project / "big.jpg", "teal", (3000, 3000), dpi=(dpi, dpi))
    write_rows(project / "cards.csv", [{**row, "art": "big.jpg"} for row in rows])
    pdf = run("--backs", "none").file.read_bytes()
    assert re.findall(rb"/Subtype /Image /Width (\d+)", pdf) == [b"315"]  # 30% of 3.5 inches
