import datetime
import random
from pathlib import Path

import pytest
from openpyxl.styles import Font

from pnp.errors import PnpError
from pnp.source.formats.number_formats import show_number
from tests.source.lists import (
    copies,
    fields,
    load,
    ods,
    ods_row,
    refusal,
    repacked,
    said,
    write,
    xlsx,
    zipped,
)

ROWS = [["Name", "Qty", "Text"], ["Fox", 2, "Run."], ["Owl", 1, "Fly."]]
TWO = [("Fox", 2), ("Owl", 1)]
SHEET = "xl/worksheets/sheet1.xml"


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (3.0, "General", "3"),
        (0.1 + 0.2, "General", "0.3"),
        (1 / 3, "General", "0.3333333333"),
        (0.00001, "General", "0.00001"),
        (7, "000", "007"),
        (7, "@", "7"),
        (1.1, "0.00", "1.10"),
        (2.675, "0.00", "2.68"),
        (2.5, "0", "3"),
        (-0.2, "0", "0"),
        (0.5, "#.##", ".5"),
        (0.5, "# ?/?", "1/2"),
        (1.75, "# ??/??", "1 3/4"),
        (0.5, "?/8", "4/8"),
        (0.25, "0%", "25%"),
        (1234567, "#,##0", "1,234,567"),
        (15000, '0,"k"', "15k"),
        (2, "+0;-0;0", "+2"),
        (-2, "+0;-0;0", "-2"),
        (0, "0;-0;;@", ""),
        (-3, "#,##0_);[Red](#,##0)", "(3)"),
        (4, '0" gold"', "4 gold"),
        (4, "[$€-407]\\ 0.00", "€ 4.00"),
        (12345, "00-000", "12-345"),
        (12345, "0.00E+00", "1.23E+04"),
        (1, '[=1]0" card";0" cards"', "1 card"),
        (5, '[=1]0" card";0" cards"', "5 cards"),
        (45293, "m/d", "1/2"),
        (45293, "d mmmm yyyy", "2 January 2024"),
        (0.0625, "h:mm", "1:30"),
        (1.5, "[h]:mm:ss", "36:00:00"),
        (0.75, "h AM/PM", "6 PM"),
    ],
)
def test_numbers_show_as_in_excel(value, code, shown):
    assert show_number(value, code) == shown


def test_cells_stay_as_the_designer_sees_them(tmp_path):
    def style(book):
        for cell, code in zip(book.active[2][1:], ["000", "0.00", "# ?/?"], strict=False):
            cell.number_format = code

    row = ["Fox", 7, 1.1, 0.5, 3, 0, "NO", "007", True, datetime.date(2024, 1, 2), "a\nb"]
    book = xlsx({"S": [["name", *"bcdefghijk"], row]}, style)
    assert list(fields(load(tmp_path, book, "a.xlsx"))[0].values()) == [
        *("Fox", "007", "1.10", "1/2", "3", "0", "NO", "007", "TRUE", "2024-01-02", "a\nb")
    ]


def test_a_formula_gives_its_saved_value_or_a_warning(tmp_path):
    book = xlsx({"S": [["Name", "VP"], ["Fox", "=2*3"]]})
    assert "row 2, column `B`: the cell has a formula" in said(load(tmp_path, book, "a.xlsx"))
    saved = load(tmp_path, repacked(book, SHEET, "<v />", "<v>6</v>"), "a.xlsx")
    assert fields(saved) == [{"Name": "Fox", "VP": "6"}]
    assert not said(saved, "warning")


def test_a_fraction_that_excel_made_a_date_is_pointed_out(tmp_path):
    def style(book):
        book.active["B2"].number_format = "d-mmm"

    project = load(tmp_path, xlsx({"S": [["Name", "Stats"], ["Fox", 45293]]}, style), "a.xlsx")
    assert fields(project)[0]["Stats"] == "2-Jan"
    assert "format the column as Text" in said(project, "warning")


def test_merged_and_bold_cells(tmp_path):
    def style(book):
        book.active.merge_cells("A1:C1")
        book.active["A3"].font = Font(bold=True)
        book.active.merge_cells("C4:C5")
        book.active["XFD1048576"].font = Font(bold=True)

    rows = [["My game"], ["Name", "Qty", "Type"], ["Beasts"], ["Fox", 2, "Wild"], ["Owl", 1]]
    project = load(tmp_path, xlsx({"S": rows}, style), "a.xlsx")
    assert copies(project) == TWO
    assert [each["Type"] for each in fields(project)] == ["Wild", "Wild"]


def test_the_sheet_of_cards_is_found_among_others(tmp_path):
    def hide(book):
        book["Draft"].sheet_state = "hidden"

    sheets = {"Read me": [["Hello"], ["Mind the quantities"]], "Empty": [], "Draft": ROWS[:2]}
    book = xlsx(sheets | {"Sheet3": ROWS, "Rates": [["Wood", 1.3], ["Steel", 2]]}, hide)
    project = load(tmp_path, book, "a.xlsx")
    assert copies(project) == TWO
    assert "read the sheet `Sheet3`, not `Read me` and `Rates`" in said(project, "note")
    assert copies(load(tmp_path, book, "a.xlsx", sheet="draft")) == TWO[:1]
    assert "did you mean `Rates`" in refusal(load, tmp_path, book, "a.xlsx", sheet="Rate")


def test_several_lists_can_each_be_a_deck(tmp_path):
    book = xlsx({"Wild Beasts": ROWS, "Items": [ROWS[0], ["Axe", 4, "Chop."]], "Notes": [["Hi"]]})
    assert "--sheet all" in said(load(tmp_path, book, "a.xlsx"), "warning")
    project = load(tmp_path, book, "a.xlsx", sheet="all")
    assert [(deck.id, len(deck.cards)) for deck in project.decks] == [
        ("wild-beasts", 2),
        ("items", 1),
    ]


def test_an_open_workbook_is_read_as_last_saved(tmp_path):
    write(tmp_path, "~$a.xlsx", b"owner")
    project = load(tmp_path, xlsx({"S": ROWS}), "a.xlsx")
    assert copies(project) == TWO
    assert "as last saved" in said(project)


def test_the_content_decides_the_reader(tmp_path):
    assert copies(load(tmp_path, xlsx({"S": ROWS}), "a.csv")) == TWO
    assert copies(load(tmp_path, "Name\tQty\nFox\t2\nOwl\t1\n", "a.xls")) == TWO


def test_ods_gives_the_text_as_shown(tmp_path):
    padding = '<table:table-cell table:number-columns-repeated="16000"/>'
    book = ods(
        ods_row("Name", "Code", "Text", padding),
        ods_row(
            "Fox",
            '<table:table-cell office:value="7"><text:p>007</text:p></table:table-cell>',
            "<table:table-cell><office:annotation><text:p>todo</text:p></office:annotation>"
            '<text:p>a<text:s text:c="2"/><text:span>b</text:span></text:p><text:p>c</text:p>'
            "</table:table-cell>",
            repeated=2,
        ),
        ods_row(padding, repeated=1_048_000),
    )
    assert (
        fields(load(tmp_path, book, "a.ods"))
        == [{"Name": "Fox", "Code": "007", "Text": "a  b\nc"}] * 2
    )


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: xlsx({"S": ROWS})[:2000], "damaged"),
        (lambda: xlsx({"S": []}), "empty"),
        (lambda: zipped({"word/document.xml": ""}), "a Word document"),
        (lambda: zipped({"Index/Document.iwa": ""}), "Apple Numbers"),
        (lambda: b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(2000), "damaged"),
        (lambda: zipped({"content.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'}), "damaged"),
        (lambda: zipped({"content.xml": " " * 50_000_001}), "50 MB"),
        (lambda: zipped({"content.xml": "<a>" * 100_000}), "100 deep"),
        (lambda: ods(ods_row("x", repeated=10**9)), "20,000 rows"),
    ],
)
def test_a_bad_workbook_is_refused_with_its_cause(tmp_path, make, cause):
    assert cause in refusal(load, tmp_path, make(), "a.xlsx")


def test_damage_never_gives_a_traceback_or_other_cards(tmp_path):
    chance, book = random.Random(5), xlsx({"S": ROWS})
    for _ in range(150):
        damaged = bytearray(book)
        damaged[chance.randrange(4, len(book))] ^= 1 << chance.randrange(8)
        try:
            assert copies(load(tmp_path, bytes(damaged), "a.xlsx")) == TWO
        except PnpError as error:
            assert "a.xlsx" in str(error)


SAVED = Path(__file__).with_name("saved")  # one workbook, as LibreOffice 7 saves it in each format


@pytest.mark.parametrize(
    ("suffix", "values", "warning"),
    [
        ("xlsx", ["007", "1/2", "1.10", "25%", "#DIV/0!"], "row 8, column `D`: the cell shows"),
        ("ods", ["007", "1/2", "1.10", "25%", "#DIV/0!"], "row 8, column `D`: the cell shows"),
        ("xls", ["7", "0.5", "1.1", "0.25", ""], "formats are not read"),
    ],
)
def test_a_workbook_that_a_spreadsheet_program_saved(tmp_path, suffix, values, warning):
    """It has a title, a hidden sheet, a hidden row, merged cells, formulas and a total."""
    project = load(tmp_path, (SAVED / f"beasts.{suffix}").read_bytes(), f"a.{suffix}")
    assert copies(project) == [("Fox", 2), ("Épée", 1), ("Лиса", 3), ("Elk", 1), ("Yak", 1)]
    assert [each["Value"] for each in fields(project)] == values
    assert [each["Type"] for each in fields(project)] == ["Beast"] * 3 + ["Giant"] * 2
    assert warning in said(project, "warning")
    assert ("hidden rows (7)" in said(project)) == (suffix != "xls")


def formatted_quantity(value, code):
    def edit(book):
        book["Cards"]["B2"].value, book["Cards"]["B2"].number_format = value, code

    return xlsx({"Cards": ROWS}, edit)


@pytest.mark.parametrize(
    ("value", "code", "wanted"),
    [(0, "0;-0;;@", TWO[1:]), (0, '0;-0;"-"', TWO[1:]), (2, '0" copies"', TWO)],
)
def test_a_format_does_not_change_a_quantity(tmp_path, value, code, wanted):
    assert copies(load(tmp_path, formatted_quantity(value, code), "a.xlsx")) == wanted


def test_a_format_does_not_hide_a_fractional_quantity(tmp_path):
    rounded = '<table:table-cell office:value="2.5"><text:p>3</text:p></table:table-cell>'
    for book in (
        formatted_quantity(2.5, "0"),
        ods(ods_row("name", "qty"), ods_row("Fox", rounded)),
    ):
        assert "`2.5` is not a whole number" in refusal(load, tmp_path, book, "a.xlsx")
