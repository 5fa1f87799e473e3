"""The checker passes a good build, and catches each kind of damage to its images and PDFs."""

import shutil

import pypdfium2 as pdfium
import pytest
from PIL import Image, ImageDraw

from pnp.build import build
from pnp.check import pixels, run
from pnp.check.built import Built
from pnp.check.freshness import check_manifest
from pnp.check.printed import sheets
from pnp.check.printed.images import check_stray_images
from pnp.check.printed.rulebook import check_rulebook
from pnp.check.printed.sheets import Share, check_cards_and_sheets
from pnp.game import open_game
from pnp.source.request import Request
from tests.projects import contents, numbered, write_project, write_rows

A4, RULES = "print/demo-a4.pdf", "print/demo-rules.pdf"
FRONTS, BACKS = 2, 3  # the first sheet of cards


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("checked")
    project = write_project(folder / "project", numbered(11, qty="1"), more="rulebook: rules.md")
    (project / "rules.md").write_text("# Play\n\n" + "Take a turn.\n\n" * 90, encoding="utf-8")
    build(Request(str(project)), folder / "out")
    return folder


@pytest.fixture
def copy(original, tmp_path):
    return shutil.copytree(original, tmp_path / "copy")


def findings(folder):
    game = open_game(Request(str(folder / "project")))
    built = Built(folder / "out", game.project, game.rules)
    parts = check_manifest, check_stray_images, check_cards_and_sheets, check_rulebook
    return [str(problem) for part in parts for problem in part(built)]


def on_pdf(path, change):
    def damage(out):
        document = pdfium.PdfDocument((out / path).read_bytes())
        change(document)
        document.save(out / path)

    return damage


def on_piece(page_index, change):
    def change_document(document):
        page = document[page_index]
        forms = list(page.get_objects([pdfium.raw.FPDF_PAGEOBJ_FORM], max_depth=1))
        change(page, forms[1])
        page.gen_content()

    return on_pdf(A4, change_document)


def shift(x):
    def change(page, form):
        form.transform(pdfium.PdfMatrix().translate(x, 0))
        pdfium.raw.FPDFPageObj_TransformClipPath(form, 1, 0, 0, 1, x, 0)

    return change


def on_png(change):
    def damage(out):
        with Image.open(out / "cards/main/card-2.png") as image:
            changed = change(image.copy())
        changed.save(out / "cards/main/card-2.png", dpi=(300, 300))

    return damage


def blot(image):
    ImageDraw.Draw(image).ellipse((400, 500, 406, 506), fill="black")
    return image


def in_cards(action, *names):
    return lambda out: action(*(out / "cards/main" / name for name in names))


DAMAGE = {
    "image gone": (in_cards(lambda f: f.unlink(), "card-2.png"), "card main/card-2"),
    "image swapped": (in_cards(shutil.copy, "card-3.png", "card-2.png"), "card main/card-2"),
    "image added": (in_cards(shutil.copy, "card-3.png", "extra.png"), "no card of the game"),
    "image cut off": (
        in_cards(lambda f: f.write_bytes(f.read_bytes()[:999]), "card-2.png"),
        "damaged",
    ),
    "image blotted": (on_png(blot), "does not show this card"),
    "image resized": (on_png(lambda image: image.resize((375, 525))), "375 x 525"),
    "pdf gone": (lambda out: (out / A4).unlink(), "missing"),
    "pdf cut off": (lambda out: (out / A4).write_bytes(b"%PDF-1.7"), "damaged"),
    "wrong paper": (lambda out: shutil.copy(out / "print/demo-letter.pdf", out / A4), "not A4"),
    "front page gone": (on_pdf(A4, lambda pdf: pdf.del_page(4)), "card main/card-11"),
    "back page gone": (on_pdf(A4, lambda pdf: pdf.del_page(5)), "no back in line"),
    "first page gone": (on_pdf(A4, lambda pdf: pdf.del_page(0)), "no longer pair up"),
    "sheet twice": (on_pdf(A4, lambda pdf: pdf.import_pages(pdf, [4, 5])), "hold 2 of this card"),
    "card gone": (on_piece(FRONTS, lambda page, form: page.remove_obj(form)), "hold 0 of this"),
    "back shifted": (on_piece(BACKS, shift(0.6)), "card main/card-2: on page 3 it has no back"),
    "rules page gone": (on_pdf(RULES, lambda pdf: pdf.del_page(1)), "the rulebook has"),
    "manifest gone": (lambda out: (out / "manifest.json").unlink(), "missing or damaged"),
}


@pytest.mark.parametrize("name", DAMAGE)
def test_damage_is_caught(name, copy):
    damage, said = DAMAGE[name]
    damage(copy / "out")
    assert [finding for finding in findings(copy) if said in finding]


def test_files_saved_again_by_other_programs_pass(copy):
    on_pdf(A4, lambda pdf: None)(copy / "out")
    on_piece(BACKS, shift(0))(copy / "out")
    on_png(lambda image: image)(copy / "out")
    (copy / "project/cards.csv").touch()
    assert findings(copy) == []


def test_an_edit_since_the_build_is_caught_in_every_output(copy):
    rows = numbered(11, qty="1")
    rows[4]["qty"] = "2"
    write_rows(copy / "project/cards.csv", rows)
    found = "\n".join(findings(copy))
    assert "cards.csv: the build is older than its source" in found
    assert "demo-letter.pdf, card main/card-5: the sheets hold 1 of this card, not 2" in found


@pytest.mark.parametrize(
    ("deck", "printing"),
    [
        ("size: tarot", "{backs: gutterfold, bleed: 2}"),
        ("size: bridge", "{backs: short-edge, offset-x: 1.5, offset-y: -1, gutter: 2}"),
        ("size: 30mm, kind: tokens, outline: hexagon", "{bleed: 1}"),
        ("size: 30mm, kind: tokens, outline: circle", "{backs: none}"),
        ("size: 320x210mm, kind: board", "{bleed: 3}"),
    ],
)
def test_the_whole_check_passes_other_arrangements_and_changes_nothing(
    deck, printing, tmp_path, run_pnp
):
    deck = f"{{cards: cards.csv, layout: face, back: back, {deck}}}"
    project = write_project(tmp_path / "project", numbered(1, qty="2"), deck, f"print: {printing}")
    build(Request(str(project)), tmp_path / "out")
    before = contents(tmp_path)
    result = run_pnp("check", project, "-o", tmp_path / "out")
    assert (result.exit_code, result.stderr.count("error")) == (0, 0), result.stderr
    assert contents(tmp_path) == before


@pytest.mark.parametrize("game", ["kingdom-realms", "gang-fight"])
def test_the_bundled_games_pass(game, built, run_pnp):
    result = run_pnp("check", game, "-o", built(game))
    assert result.exit_code == 0, result.stderr
    assert "warning" not in result.stderr


def test_checking_before_building_says_so(tmp_path, run_pnp):
    result = run_pnp("check", "kingdom-realms", "-o", tmp_path)
    assert result.exit_code == 1
    assert "run `pnp build` first" in result.stderr


FLAT = 'background: "{{ colour }}"\ndraw: []'
BARE = 'draw: [{text: "{{ name }}", inset: 30%}]'
RED = "cards: [{name: A, colour: red, copies: 3}]"
AWKWARD = {
    "white cards": f"""
  a: {{layout: bare, back: bare, unique-backs: yes, {RED}}}
  b: {{layout: bare, size: 30mm, cards: [{{name: B}}, {{name: "", id: blank}}]}}""",
    "the widest bleed": f"""
  a: {{layout: flat, back: back, {RED}}}
print: {{bleed: 5}}""",
    "cards and backs that look alike": """
  a:
    layout: flat
    back: flat
    unique-backs: yes
    cards: [{id: a, colour: "#808080"}, {id: b, colour: "#818181"}, {id: c, colour: "#808080"}]""",
    "one drawing in two outlines": f"""
  a: {{layout: flat, kind: tokens, outline: rectangle, {RED}}}
  b: {{layout: flat, kind: tokens, {RED}}}""",
    "fronts that mirror each other beside a fold": f"""
  a: {{layout: flat, size: 62x62mm, back: back, {RED}}}
print: {{backs: gutterfold}}""",
    "tall hexagons with their cut lines": """
  a: {layout: flat, outline: hexagon, size: 46.3x83.31mm, cards: [{colour: white, copies: 8}]}
print: {gutter: 0.2}""",
    "fine art at two sizes": """
  a: {layout: common/picture, size: 57x91mm, cards: [{picture: stripes.png}]}
  b: {layout: common/picture, size: 15x21mm, cards: [{picture: stripes.png}]}""",
}


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_but_good_builds_raise_no_alarm(name, tmp_path, run_pnp):
    project = write_project(tmp_path / "project", numbered(1))
    files = {"layouts/flat.yaml": FLAT, "layouts/bare.yaml": BARE}
    for path, text in {**files, "pnp.yaml": f"decks:{AWKWARD[name]}"}.items():
        (project / path).write_text(text, encoding="utf-8")
    stripes = Image.frombytes("L", (600, 900), b"\0\0\0\xff\xff\xff" * 90_000)
    stripes.save(project / "stripes.png")
    build(Request(str(project)), tmp_path / "out")
    result = run_pnp("check", project, "-o", tmp_path / "out")
    assert result.exit_code == 0, result.stderr


def test_white_cards_are_still_counted_and_their_backs_compared(tmp_path):
    rows = [{"name": "A", "qty": "1", "back": "bare"}, {"name": "B", "qty": "1", "back": "back"}]
    project = write_project(tmp_path / "project", rows, "{cards: cards.csv, layout: bare}")
    (project / "layouts/bare.yaml").write_text(
        'draw: [{text: "{{ card.id }}", inset: 30%}]', "utf-8"
    )
    build(Request(str(project)), tmp_path / "out")
    rows[0]["back"], rows[1]["back"], rows[1]["qty"] = "back", "bare", "2"
    write_rows(project / "cards.csv", rows)
    found = "\n".join(findings(tmp_path))
    assert "a4.pdf, card main/a: on page 3 it has the wrong back behind it" in found
    assert "a4.pdf, card main/b: on page 3 it has the wrong back behind it" in found
    assert "a4.pdf, card main/b: the sheets hold 1 of this card, not 2" in found


@pytest.mark.parametrize(
    "name", ["image swapped", "front page gone", "sheet twice", "card gone", "back shifted", None]
)
def test_pages_shared_among_cores_give_the_same_verdict(name, copy, monkeypatch):
    monkeypatch.setattr(sheets, "shares_of", lambda built: [Share(at, 3) for at in range(3)])
    monkeypatch.setenv("PNP_JOBS", "1")
    if name:
        DAMAGE[name][0](copy / "out")
    else:  # and a good build is not checked twice
        shares = []
        monkeypatch.setattr(
            pixels,
            "check_cards_and_sheets",
            lambda built, *more: shares.append(more) or check_cards_and_sheets(built, *more),
        )
    report = run.check_build(Request(str(copy / "project")), copy / "out")
    if name:
        assert DAMAGE[name][1] in "\n".join(map(str, report.problems))
    else:
        assert report.passed and len(shares) == 3


def test_a_digit_that_differs_only_in_the_second_pdf_is_caught(copy):
    rows = numbered(11, qty="1")
    rows[2]["name"] = "Card 0"
    write_rows(copy / "project/cards.csv", rows)
    build(Request(str(copy / "project")), copy / "other")
    write_rows(copy / "project/cards.csv", numbered(11, qty="1"))
    shutil.copy(copy / "other/print/demo-letter.pdf", copy / "out/print")
    assert "letter.pdf, card main/card-3: the sheets hold 0" in "\n".join(findings(copy))
