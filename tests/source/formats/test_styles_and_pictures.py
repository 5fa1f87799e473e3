"""What a workbook shows besides plain text."""

import io
import pickle
import zipfile

import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.drawing.image import Image
from openpyxl.drawing.spreadsheet_drawing import AnchorMarker, OneCellAnchor
from openpyxl.drawing.xdr import XDRPositiveSize2D
from openpyxl.styles import Color, Font

from pnp.drawing.colours import hex_code
from pnp.errors import Place
from pnp.source.paths import find_file
from pnp.source.styled_text import PLAIN, Run, RunStyle, as_printed, runs_of
from tests.source.lists import (
    cards,
    copies,
    fields,
    load,
    ods_row,
    png,
    repacked,
    said,
    write,
    xlsx,
    zipped,
)

SHEET = "xl/worksheets/sheet1.xml"
RELS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
RED, GREEN = png("red"), png("green")


@pytest.fixture(autouse=True)
def own_cache(monkeypatch, tmp_path_factory):
    monkeypatch.setenv("PNP_CACHE", str(tmp_path_factory.mktemp("cache")))


def run(text, **font):
    return TextBlock(InlineFont(**font), text)


def text_of(tmp_path, *runs, **options):
    book = xlsx({"S": [["name", "text"], ["Fox", CellRichText(*runs)], ["Owl", "Fly."]]})
    return fields(load(tmp_path, book, "a.xlsx", **options))[0]["text"]


def with_parts(book, parts):
    with zipfile.ZipFile(io.BytesIO(book)) as archive:
        return zipped({name: archive.read(name) for name in archive.namelist()} | parts)


def art(project):
    names = (card.values["by_role"]["image"] for card in cards(project))
    return [name and find_file(project, name, Place()).path.read_bytes() for name in names]


@pytest.mark.parametrize(
    ("font", "style", "meant"),
    [
        ({"b": True}, RunStyle(bold=True), "Deal 32."),
        ({"i": True, "u": "single"}, RunStyle(italic=True, underline=True), "Deal 32."),
        ({"strike": True}, RunStyle(strike=True), "Deal 2."),
        ({"vertAlign": "superscript"}, RunStyle(script="raised"), "Deal ³2."),
        ({"vertAlign": "subscript"}, RunStyle(script="lowered"), "Deal ₃2."),
    ],
)
def test_a_run_keeps_its_style_and_the_cell_its_meaning(tmp_path, font, style, meant):
    cell = text_of(tmp_path, " Deal ", run("3", **font), "2. ")
    assert runs_of(cell) == (Run("Deal "), Run("3", style), Run("2."))
    assert (cell, as_printed(cell)) == (meant, "Deal 32.")
    assert runs_of(pickle.loads(pickle.dumps(cell))) == runs_of(cell)
    plain = text_of(tmp_path, "Deal ", run("3", **font), "2.", plain_text=True)
    assert runs_of(plain) == (Run(meant),)


@pytest.mark.parametrize(
    ("colour", "code"),
    [
        ("FFC00000", "#c00000"),
        (Color(theme=4), "#4f81bd"),
        (Color(indexed=10), "#ff0000"),
        (Color(theme=1), None),
        ("FFFFFFFF", None),
    ],
)
def test_any_colour_but_black_and_white_is_kept(tmp_path, colour, code):
    found = runs_of(text_of(tmp_path, "A ", run("word", color=colour)))[-1].style.colour
    assert (found and hex_code(found)) == code


def test_the_look_of_a_whole_column_stays_in_the_sheet(tmp_path):
    def style(book):
        for cell in book.active["A"]:
            cell.font = Font(bold=True, color="FF2060C0")
        book.active["B3"].font = Font(italic=True)
        book.active["C2"].font = Font(strike=True)

    rows = [["name", "text", "qty"], ["Fox", "Run.", 2], ["Owl", "Fly.", 1], ["Elk", "Go.", 1]]
    project = load(tmp_path, xlsx({"S": rows}, style), "a.xlsx")
    assert {runs_of(each["name"])[0].style for each in fields(project)} == {PLAIN}
    assert runs_of(fields(project)[1]["text"]) == (Run("Fly.", RunStyle(italic=True)),)
    assert copies(project)[0] == ("Fox", 2)
    assert "text of rows 2 and 3; to print it plain, use --plain-text" in said(project, "note")


def test_a_font_that_openpyxl_refuses_and_a_strict_file_are_still_read(tmp_path):
    book = xlsx({"S": [["name"], ["Fox"]]})
    odd = repacked(book, "xl/styles.xml", '<family val="2" />', '<family val="34" /><u val="x" />')
    usual = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    strict = repacked(book, SHEET, usual, "http://purl.oclc.org/ooxml/spreadsheetml/main")
    for each in (odd, strict):
        assert copies(load(tmp_path, each, "a.xlsx")) == [("Fox", 1)]


def floating(rows, **pictures):
    def add(book):
        for data, anchor in zip((RED, GREEN), pictures.values(), strict=False):
            book.active.add_image(Image(io.BytesIO(data)), anchor)

    return xlsx({"S": rows}, add)


@pytest.mark.parametrize(
    ("header", "first", "second"),
    [(["name", "art"], "B2", "B3"), (["name"], "C2", "D3"), (["name"], "A2", "A3")],
    ids=["in their column", "beside the list", "over the names"],
)
def test_floating_pictures_go_to_the_cards_of_their_rows(tmp_path, header, first, second):
    book = floating([header, ["Fox"], ["Owl"], ["Elk"]], first=first, second=second)
    project = load(tmp_path, book, "a.xlsx")
    assert [card.name for card in cards(project)] == ["Fox", "Owl", "Elk"]
    assert art(project) == [RED, GREEN, ""]


def test_a_picture_that_starts_just_above_its_row(tmp_path):
    corner = AnchorMarker(col=1, row=1, rowOff=180_000)
    anchor = OneCellAnchor(corner, XDRPositiveSize2D(200_000, 200_000))
    book = floating([["name", "art"], ["Fox"], ["Owl"]], first=anchor)
    assert art(load(tmp_path, book, "a.xlsx")) == ["", RED]


def test_a_picture_on_no_cards_row_is_pointed_out(tmp_path):
    project = load(tmp_path, floating([["name"], ["Fox"]], logo="B1", lost="B9"), "a.xlsx")
    assert fields(project) == [{"name": "Fox"}]
    assert "left out 2 pictures on no card's row" in said(project, "warning")


def test_pictures_that_excel_places_in_cells(tmp_path):
    book = xlsx({"S": [["name", "art"], ["Fox", "#VALUE!"], ["Owl", "#VALUE!"]]})
    for number, cell in enumerate(("B2", "B3"), 1):
        book = repacked(book, SHEET, f'r="{cell}"', f'r="{cell}" vm="{number}"')

    def links(target):
        return f'<a><Relationship Id="r1" Type="{RELS}/image" Target="../media/{target}"/></a>'

    rich = "xl/richData/"
    parts = {
        "xl/metadata.xml": '<a><metadataTypes><t name="XLDAPR"/><t name="XLRICHVALUE"/>'
        '</metadataTypes><futureMetadata name="XLRICHVALUE"><bk><rvb i="1"/></bk><bk><rvb i="0"/>'
        '</bk></futureMetadata><valueMetadata><bk><rc t="2" v="0"/></bk><bk><rc t="2" v="1"/></bk>'
        "</valueMetadata></a>",
        f"{rich}rdrichvaluestructure.xml": '<a><s><k n="WebImageIdentifier"/></s>'
        '<s><k n="CalcOrigin"/><k n="_rvRel:LocalImageIdentifier"/></s></a>',
        f"{rich}rdrichvalue.xml": '<a><rv s="0"><v>0</v></rv><rv s="1"><v>5</v><v>0</v></rv></a>',
        f"{rich}richValueRel.xml": f'<a xmlns:r="{RELS}"><rel r:id="r1"/></a>',
        f"{rich}_rels/richValueRel.xml.rels": links("red.png"),
        f"{rich}rdRichValueWebImage.xml": f'<a xmlns:r="{RELS}"><b><blip r:id="r1"/></b></a>',
        f"{rich}_rels/rdRichValueWebImage.xml.rels": links("green.png"),
        "xl/media/red.png": RED,
        "xl/media/green.png": GREEN,
    }
    project = load(tmp_path, with_parts(book, parts), "a.xlsx")
    assert art(project) == [RED, GREEN]
    assert not said(project, "warning")


@pytest.mark.parametrize(
    "formula",
    [
        '=IMAGE("http://127.0.0.1/a/fox")',
        '=_xlfn.IMAGE("http://127.0.0.1/a/fox", "A fox", 1)',
        '=image("http://127.0.0.1/a/" & $C2)',
        '=IFERROR(__xludf.DUMMYFUNCTION("IMAGE(""http://127.0.0.1/a/fox"")"),"")',
    ],
)
def test_an_image_formula_gives_its_link(tmp_path, formula):
    book = xlsx({"S": [["name", "look", "code"], ["Fox", formula, "fox"]]})
    project = load(tmp_path, book, "a.xlsx")
    assert fields(project)[0]["look"] == "http://127.0.0.1/a/fox"
    assert "column `look`: 1 picture is a link" in said(project, "warning")


def test_an_image_formula_that_cannot_be_worked_out_is_pointed_out(tmp_path):
    book = xlsx({"S": [["name", "art"], ["Fox", "=IMAGE(VLOOKUP(A2,D:E,2))"]]})
    assert "row 2, column `B`: the cell shows a picture" in said(load(tmp_path, book, "a.xlsx"))


def test_ods_keeps_runs_and_pictures(tmp_path):
    style = (
        '<style:style style:name="T1"><style:text-properties style:text-position="super 58%" '
        'fo:font-weight="bold"/></style:style>'
    )
    text = '<text:p>10<text:span text:style-name="T1">2</text:span></text:p>'
    frame = '<draw:frame><draw:image xlink:href="1.png"><text:p/></draw:image></draw:frame>'
    cells = (f"<table:table-cell>{each}</table:table-cell>" for each in (text, frame))
    rows = ods_row("name", "text", "art") + ods_row("Fox", *cells)
    content = f'<a>{style}<table:table table:name="S">{rows}</table:table></a>'
    project = load(tmp_path, zipped({"content.xml": content, "1.png": RED}), "a.ods")
    assert runs_of(fields(project)[0]["text"])[1] == Run("2", RunStyle(bold=True, script="raised"))
    assert art(project) == [RED]


def test_pictures_change_no_ids_and_give_no_names(tmp_path):
    rows = [["cost", "art"], [1], [2], [2]]
    bare, pictured = (floating(rows), floating(rows, first="B2", second="B3"))
    known = [
        [(card.id, card.name) for card in cards(load(tmp_path, book, "a.xlsx"))]
        for book in (bare, pictured)
    ]
    assert known[0] == known[1]


@pytest.mark.parametrize("layout", ["starter/classic", "own"])
def test_styled_text_and_pictures_build_and_pass_the_check(tmp_path, run_pnp, layout):
    text = CellRichText(
        "Deal ", run("3", strike=True), run("2", color="FFC00000"), run("4", vertAlign="subscript")
    )
    write(tmp_path, "a.xlsx", floating([["name", "text", "art"], ["Fox", text]], first="C2"))
    own = 'draw: [{art: "{{ art }}", height: 40, top: 0}, {text: "{{ text }}", inset: 50 5 5}]'
    write(tmp_path, "layouts/own.yaml", own)
    write(tmp_path, "pnp.yaml", f"decks: {{main: {{cards: a.xlsx, layout: {layout}}}}}")
    for command in ("build", "check"):
        result = run_pnp(command, tmp_path, "-o", tmp_path / "out")
        assert result.exit_code == 0, result.stderr
