"""CSV and its relatives, as people save them."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pnp.errors import PnpError
from pnp.source.formats.decoding import read_text
from pnp.source.lists.files import lists_in
from pnp.source.rows import ReadOptions
from tests.source.lists import copies, fields, load, png, refusal, said, write

CLEAN = "name,qty,text\nFox,2,Run.\nOwl,1,Fly.\nElk,3,Charge.\n"
THREE = [("Fox", 2), ("Owl", 1), ("Elk", 3)]
BODY = CLEAN.partition("\n")[2]

UNTIDY = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "pipes": CLEAN.replace(",", "|"),
    "unicode text": CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "utf-16 with no mark": CLEAN.encode("utf-16-be"),
    "old mac": CLEAN.replace("\n", "\r"),
    "spaces": CLEAN.replace(",", " , "),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "title": "My game,,\nDraft 3,,\n,,\n" + CLEAN,
    "short title": "Cards\n" + CLEAN,
    "title with a comma": "Forest, second edition\n\n" + CLEAN,
    "export details": "Exported:,2024-05-01\nBy:,me\n" + CLEAN,
    "groups above": "Card,,Rules\n" + CLEAN,
    "blank rows": CLEAN.replace("\n", "\n,,\n \n"),
    "empty columns": "".join(f",,{line}{',' * 900}\n" for line in CLEAN.splitlines()),
    "decorated heading": CLEAN.replace("Owl", "--- Birds ---,,\nOwl"),
    "capital heading": CLEAN.replace("Owl", "BIRDS,,\nOwl"),
    "heading after a gap": CLEAN.replace("Owl", ",,\nBirds,,\nOwl"),
    "plain headings": CLEAN.replace("Fox", "Beasts,,\nFox").replace("Elk", "Giants,,\nElk"),
    "one plural heading": CLEAN.replace("Owl", "Birds,,\nOwl"),
    "a heading for each card": CLEAN.replace("Fox", "Beasts,,\nFox")
    .replace("Owl", "Birds,,\nOwl")
    .replace("Elk", "Event cards,,\nElk"),
    "headings in two levels": CLEAN.replace("Fox", "PART ONE,,\nBeasts,,\nFox"),
    "heading with a count": CLEAN.replace("Fox", "--- Beasts ---,6,\nFox"),
    "jottings to the right": CLEAN.replace("Owl", ",,,,Birds,1\nOwl") + ",,,,Total: 6\n",
    "total in words": CLEAN + "Total cards in deck,6,check this\n",
    "total with no result": CLEAN + "Total,,\n",
    "total and average": CLEAN + ",,\nTotal,6,\nAverage,2.5,\n",
    "total and footnote": CLEAN + "Total,6,\n\nRemember to test the elk again,,\n",
    "subtotals": CLEAN.replace("Elk", "Beast Total,3,\nElk") + "Subtotal,3,\nGrand Total,6,\n",
    "comment": CLEAN.replace("Owl", "# birds, mostly\nOwl"),
    "header again": CLEAN.replace("Owl", "name,qty,text\nOwl"),
    "units": CLEAN.replace("Fox", ",(each),\nFox"),
    "total": CLEAN + "Total,6,\n",
    "bare sum": CLEAN + ",6,\n",
    "dragged formula": CLEAN + ",1,\n" * 5,
    "footnote": CLEAN + "\nRemember to test the elk again,,\n",
    "markdown": "| name | qty | text |\n|---|---|---|\n"
    + BODY.replace(",", "|").replace("\n", "\n|").join("| "),
    "fence": f"```csv\n{CLEAN}```\n",
}


@pytest.mark.parametrize("variant", UNTIDY)
def test_an_untidy_file_reads_like_a_clean_one(tmp_path, variant):
    assert fields(load(tmp_path, UNTIDY[variant])) == fields(load(tmp_path, CLEAN))


def test_skipped_rows_are_named_and_can_be_kept(tmp_path):
    assert "row 3 (`BIRDS`) as a likely section heading" in said(
        load(tmp_path, UNTIDY["capital heading"]), "warning"
    )
    assert ("BIRDS", 1) in copies(load(tmp_path, UNTIDY["capital heading"], all_rows=True))


@pytest.mark.parametrize(
    ("rows", "name"),
    [
        ("Yew,,\nAsh,1,Burn.\n", "Yew"),
        ("Yew\n", "Yew"),
        ("Total,2,Win the game.\n", "Total"),
        ("Total War,2,\n", "Total War"),
        ("#1 Fan,2,Cheer.\n", "#1 Fan"),
        ("# 1 Fan,2,Cheer.\n", "# 1 Fan"),
        ("**Boss**,2,\n", "**Boss**"),
        ("Pass,,\nAsh,1,Burn.\n", "Pass"),
        ("Total War,6,Win the game.\n", "Total War"),
        ("Name,2,Say a name.\n", "Name"),
        (",2,Nameless.\n", "Nameless."),
    ],
)
def test_an_odd_card_is_still_a_card(tmp_path, rows, name):
    assert copies(load(tmp_path, CLEAN + rows))[3][0] == name


@pytest.mark.parametrize(
    "cell",
    ["007", "1/2", "NO", "1.10", "3", "1e5", "null", "{{ 7*7 }}", "=A1", "*x", r"a\nb", "5'9\""],
)
def test_a_cell_stays_as_typed(tmp_path, cell):
    assert fields(load(tmp_path, f"name,code\nFox,{cell}\n"))[0]["code"] == cell


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Fox\nOwl\n", ["Fox", "Owl"]),
        ("Fox\n", ["Fox"]),
        ("Fox,3\nOwl,4\n", ["Fox", "Owl"]),
        ("Attack,3,Deal damage.\nGold,4,Gain a coin.\n", ["Attack", "Gold"]),
        ("Card 1,3\nCard 2,4\n", ["Card 1", "Card 2"]),
        ("Fox;1,5\nOwl;2,5\n", ["Fox", "Owl"]),
        ("King,5,Rule.\nCount,3,Tax.\n", ["King", "Count"]),
        ("Picture,Item,Hang it.\nLamp,Item,Light it.\n", ["Picture", "Lamp"]),
        ("Apple\nTitle\nPear\n", ["Apple", "Title", "Pear"]),
        ("Apple\nPicture\nPear\n", ["Apple", "Picture", "Pear"]),
        ("My game\nName\nPear\n", ["Pear"]),
        ("English,French\nname,nom\ncat,chat\n", ["name", "cat"]),
        ("Fox,a.png\nOwl,b.png\n", ["Fox", "Owl"]),
        ("Village,Action\nSmithy,Action\nGold,Treasure\n", ["Village", "Smithy", "Gold"]),
        ("Well, well\nA fox\nAn owl\n", ["Well, well", "A fox", "An owl"]),
        ("text\nRun, then hide\nWait, then go\n", ["Run, then hide", "Wait, then go"]),
        ("Zvíře,Síla\nLiška,3\nSova,4\n", ["Liška", "Sova"]),
        ("name,x,y\nCount,3,Attack\nOwl,4,Flight\n", ["Count", "Owl"]),
        ("Cards\nZvíře,Síla\nLiška,3\nSova,4\n", ["Liška", "Sova"]),
        ("NAME,Kosten\nFuchs,3\n", ["Fuchs"]),
    ],
)
def test_a_header_is_told_from_a_card(tmp_path, text, names):
    assert [name for name, _ in copies(load(tmp_path, text))] == names


def test_plain_headings_need_more_signs_where_cards_are_bare(tmp_path):
    project = load(tmp_path, "name,qty\nBeasts,\nFox,2\nElk,1\nBirds,\nOwl,1\nJay,3\n")
    assert [name for name, _ in copies(project)] == ["Fox", "Elk", "Owl", "Jay"]
    assert ("Boots", 1) in copies(load(tmp_path, "name,qty\nAxe,2\nBoots,\nCape,3\n"))


def test_a_heading_may_name_the_type_below_it(tmp_path):
    text = "name,type,cost\nFuchs,Tier,1\nZauber,,\nBlitz,Zauber,2\nEis,Zauber,3\n"
    assert [name for name, _ in copies(load(tmp_path, text))] == ["Fuchs", "Blitz", "Eis"]


@pytest.mark.parametrize(
    "text",
    [
        "name,notes\nFox,\n,add more\nOwl,\n,and more\n",
        "id,name,notes\nA1,Fox,\nA2,,later\nA3,Owl,\nA4,,\n",
    ],
)
def test_a_row_with_nothing_to_print_is_no_card(tmp_path, text):
    project = load(tmp_path, text)
    assert copies(project) == [("Fox", 1), ("Owl", 1)]
    assert "skipped rows 3 (" in said(project)


def test_a_list_of_comments_is_still_a_list(tmp_path):
    assert copies(load(tmp_path, "name,comment\n,Nice.\n,Rude.\n")) == [("Nice.", 1), ("Rude.", 1)]


def test_a_quantity_alone_is_questioned(tmp_path):
    project = load(tmp_path, CLEAN.replace("Elk", ",5,\nElk"))
    assert "row 4: a quantity alone makes blank cards" in said(project, "warning")


def test_a_skipped_title_is_quoted(tmp_path):
    assert "rows 1 (`My game`) and 2 (`Draft 3`) as a title" in said(
        load(tmp_path, UNTIDY["title"])
    )


def test_a_doubtful_header_names_the_option_that_settles_it(tmp_path):
    text = "Fox,Cunning\nOwl,Wise\n"
    assert "--header-row 0" in said(load(tmp_path, text), "warning")
    assert len(copies(load(tmp_path, text, header_row=0))) == 2
    assert copies(load(tmp_path, "a,b\nc,d\nFox,e\n", header_row=2)) == [("Fox", 1)]


def test_repeated_and_missing_headers_lose_no_cell(tmp_path):
    project = load(tmp_path, "name,text,text\nFox,a,b,c\n")
    assert fields(project) == [{"name": "Fox", "text": "a", "text 2": "b", "column D": "c"}]
    assert "row 2 has more cells than the header" in said(project, "warning")


def test_a_header_of_two_rows(tmp_path):
    project = load(tmp_path, "Name,Stats,,Text\n,ATK,DEF,\nFox,1,2,Run.\n")
    assert fields(project) == [{"Name": "Fox", "ATK": "1", "DEF": "2", "Text": "Run."}]


def test_cards_that_run_across_are_not_misread(tmp_path):
    assert "Transpose" in refusal(load, tmp_path, "Name,Fox,Owl\nCost,1,2\nText,Run.,Fly.\n")


def test_a_card_known_by_a_number_is_kept(tmp_path):
    project = load(tmp_path, "rank,character,effect\n3,Rogue,hide\n4,Monk,swap\n8,,\n")
    assert [each["rank"] for each in fields(project)] == ["3", "4", "8"]
    assert len(fields(load(tmp_path, "#,name\n1,Fox\n2,Owl\n3,\n4,\n"))) == 2


def test_quotes(tmp_path):
    text = 'name,text\nFox,"Run!" she said\nOwl,"Say ""who"", twice"\nElk,="007"\n'
    assert [each["text"] for each in fields(load(tmp_path, text))] == [
        '"Run!" she said',
        'Say "who", twice',
        "007",
    ]
    assert fields(load(tmp_path, 'name,text\nFox,"Run, now".\n'))[0]["text"] == '"Run, now".'
    message = refusal(load, tmp_path, 'name,text\nFox,ok\nOwl,"never closed\nElk,"fine"\n')
    assert "row 3: the quote that opens" in message


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Le château de François Ier a été bâti près de la forêt", "cp850"),
        ("Größe der Bären", "mac_roman"),
        ("Don’t pay – “ever”…", "cp1252"),
        ("Ação e coração", "cp1252"),
        ("Żółta łódź płynie", "cp1250"),
        ("Příliš žluťoučký kůň", "cp1250"),
        ("Kılıç ve ateş büyüsü", "cp1254"),
        ("Огненный шар", "cp1251"),
        ("Огненный шар", "cp866"),
        ("Огненный шар", "koi8_r"),
        ("Σπαθί της φωτιάς", "cp1253"),
        ("炎の剣とカード", "cp932"),
        ("火球术抽一张牌", "gbk"),
        ("火球術抽一張牌", "cp950"),
        ("불의 검 카드를 뽑는다", "cp949"),
    ],
)
def test_a_few_letters_are_enough_to_guess_the_encoding(tmp_path, text, encoding):
    project = load(tmp_path, f"name,qty\n{text},1\nFox,2\n".encode(encoding))
    assert copies(project)[0][0] == text
    assert "--encoding" in said(project)


def test_the_encoding_and_separator_can_be_stated(tmp_path):
    assert copies(load(tmp_path, "name\nCafè".encode("cp1252"), encoding="cp1250")) == [("Cafč", 1)]
    assert copies(load(tmp_path, "name:qty\nFox:2", separator=":")) == [("Fox", 2)]
    assert "not an encoding" in refusal(load, tmp_path, CLEAN, encoding="klingon")
    assert "not an encoding" in refusal(load, tmp_path, CLEAN, encoding="zlib")
    assert "line 2" in refusal(load, tmp_path, b"name\n\xe9", encoding="utf-8")
    assert "not a separator" in refusal(load, tmp_path, CLEAN, separator="::")


def test_a_guessed_code_page_is_named_with_words_that_depend_on_it(tmp_path):
    project = load(tmp_path, "name,text\nAção,Pague já\nCoração,Não há\n".encode("cp1252"))
    assert "read as cp1252 text, which gives `Ação`, `já`, `Coração` and `Não`" in said(project)
    assert "read as" not in said(load(tmp_path, "name\nAção\n".encode("utf-16")))


def test_letters_that_cannot_be_read_are_pointed_out(tmp_path):
    project = load(tmp_path, "name\nÉpée à Zo".encode() + b"\xeb")
    assert "`Zo\ufffd`" in said(project, "warning")


def test_every_line_end_becomes_the_same(tmp_path):
    assert read_text(write(tmp_path, "a.md", "é\r\nb\rc".encode("utf-16"))) == "é\nb\nc"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", b"", "empty"),
        ("a.csv", b"\xef\xbb\xbf \n", "empty"),
        ("a.csv", b",,\n,,\n", "empty"),
        ("a.csv", b"name,qty\n", "no cards"),
        ("a.csv", b"name,qty\nFox,0\n", "every quantity is 0"),
        ("a.csv", png(), "a picture"),
        ("a.csv", b"%PDF-1.7\n", "a PDF"),
        ("a.csv", bytes(range(256)) * 4, "not a text file"),
        ("a.csv", bytes(4000), "not a text file"),
        ("a.csv", b"<!DOCTYPE html><html>", "a web page"),
        ("a.py", b"import os\nprint(1, 2)\nx = 3\n", "not a card list"),
        ("a.xlsx", b"not a workbook at all", "not a workbook"),
        ("~$a.xlsx", b"x", "lock file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_file_is_refused_with_its_cause(tmp_path, name, content, cause):
    message = refusal(load, tmp_path, content, name)
    assert name in message
    assert cause in message


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: "name\n" + "x\n" * 20_100, "20,000 rows"),
        (lambda: ",".join(f"c{n}" for n in range(501)) + "\nx\n", "500 columns"),
        (lambda: "name,text\nFox," + "x" * 40_000, "32,767 letters"),
        (lambda: "name,text\nFox," + "x" * 200_000, "32,767 letters"),
        (lambda: "," * 2_000_000, "letters on a line"),
        (lambda: "x\n" * 10_000_001, "20 MB"),
        (lambda: "name,qty\nFox,1001\n", "1,000 copies"),
        (lambda: "name,qty\n" + "Fox,1000\n" * 51, "50,000"),
    ],
)
def test_limits_are_stated(tmp_path, make, limit):
    assert limit in refusal(load, tmp_path, make())


_WORDS = st.text('ab é,;\t"\n|1', min_size=1, max_size=12).map(lambda text: f"x{text}x")


@settings(max_examples=60)
@given(st.lists(st.tuples(_WORDS, _WORDS), min_size=1, max_size=6), st.sampled_from(",;\t"))
def test_whatever_a_spreadsheet_exports_reads_back(tmp_path_factory, rows, separator):
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator).writerows([("name", "text"), *rows])
    data = io.BytesIO(stream.getvalue().encode())
    (table,) = lists_in(data, tmp_path_factory.getbasetemp() / "a.csv", ReadOptions())
    assert [tuple(row.cells.values()) for row in table.rows] == rows


_PIECES = ["name", "qty", "id", "back", "art", "#", "Total", "1", "0", "²", "a.png", "Fox", "(x)"]
_PIECES += [*',,,;\t\n\n\n"[]{}: -*&', "- ", ": ", "name fr", "layout", "color", "\x00", "é"]


@settings(max_examples=250)
@given(st.lists(st.sampled_from(_PIECES), max_size=25), st.sampled_from(["csv", "yaml", "json"]))
def test_any_text_gives_cards_or_a_message(tmp_path_factory, pieces, suffix):
    folder = tmp_path_factory.getbasetemp() / "any-text"
    try:
        assert copies(load(folder, "".join(pieces), f"a.{suffix}"))
    except PnpError as error:
        assert all(problem.place.file for problem in error.problems)
