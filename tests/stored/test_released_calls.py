"""Functions of pnp 0.1.0 that are gone or changed, called as a program of that time calls them."""

import inspect
import io
import json
import pickle
import re
import threading
from contextlib import closing
from importlib import import_module
from pathlib import Path
from urllib import request as web
from urllib.error import HTTPError

import pypdfium2 as pdfium
import pytest
from PIL import Image
from pnp.check.images import check_images
from pnp.check.likeness import look_alike
from pnp.check.printed_pieces import Piece, Recogniser, pieces_on
from pnp.install.delivery import add_assets
from pnp.layout.designer import Designer
from pnp.printing.settings import print_settings
from pnp.rulebook.strips import Strip, height_of, paginate
from pnp.source.asides import drop_asides
from pnp.source.code_pages import guess_encoding
from pnp.source.totals import find_totals
from pnp.watch.changes import Watcher
from pnp.watch.server import PreviewServer, open_server

from pnp.check.built import Built
from pnp.errors import Place, PnpError, Problem
from pnp.files import digest
from pnp.game import open_game
from pnp.layout.art import lies_sideways
from pnp.printing.imposition import every_copy, impose
from pnp.printing.instructions import add_instructions
from pnp.printing.lettering import Lettering
from pnp.printing.marks import cut_lines, inked_area
from pnp.printing.services import quantities_csv, service_image, upload_size
from pnp.printing.sheets import sheets_pdf
from pnp.printing.single import proof_pdf, single_pdf
from pnp.released.moved import KEYWORDS
from pnp.render.artwork import encode_for_print
from pnp.render.pdf import Pdf
from pnp.render.pixels import rasterise
from pnp.render.png import encode_png
from pnp.render.stamp import compile_drawing
from pnp.source.cells import word_set
from pnp.source.request import Request
from pnp.source.rows import Line, ReadOptions
from pnp.units import MM
from pnp.watch.preview import Preview

PROJECT = """
title: Duel
decks:
  cards: {cards: cards.csv, size: 63x88mm}
  coins: {cards: coins.csv, kind: tokens, size: 30x30mm, outline: circle}
"""
KNIGHT, WITCH, GOLD = "cards/knight", "cards/witch", "coins/gold"


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("duel")
    (folder / "pnp.yaml").write_text(PROJECT)
    (folder / "cards.csv").write_text("name,quantity,text\nKnight,2,Charge.\nWitch,1,Curse.\n")
    (folder / "coins.csv").write_text("name,quantity\nGold,1\n")
    return open_game(Request(str(folder))).project


@pytest.fixture(scope="module")
def drawings(project):
    designer = Designer(project)
    return {card.key: designer.lay_out(deck, card) for deck, card in project.faces()}


@pytest.fixture(scope="module")
def stamps(drawings):
    return {key: compile_drawing(drawing) for key, drawing in drawings.items()}


def texts(pdf):
    with closing(pdfium.PdfDocument(pdf)) as document:
        return [" ".join(page.get_textpage().get_text_bounded().split()) for page in document]


def lines(*rows):
    return [
        Line(number, {at: cell for at, cell in enumerate(row.split(",")) if cell})
        for number, row in enumerate(rows, 1)
        if row
    ]


def test_single_pdf(project, stamps):
    pdf = single_pdf(project, stamps, {KNIGHT: 2}, 2 * MM, True, encode_for_print)
    assert ["Knight" in text for text in texts(pdf)] == [True, False, True, False]
    with closing(pdfium.PdfDocument(pdf)) as document:
        assert document[0].get_size() == pytest.approx((67 * MM, 92 * MM), abs=0.01)
    swapped = {KNIGHT: stamps[WITCH]}
    (text,) = texts(single_pdf(project, swapped, {KNIGHT: 1}, 0, False, encode_for_print))
    assert "Witch" in text


def test_proof_pdf(project, drawings, stamps):
    warnings = {WITCH: [Problem("too wicked")]}
    chosen = {WITCH: drawings[WITCH]}
    (text,) = texts(proof_pdf(project, chosen, stamps, warnings, encode_for_print))
    assert "Curse." in text and "too wicked" in text


def test_files_for_print_services(project, stamps):
    assert upload_size("game-crafter", 88 * MM, 63 * MM) == (825, 1125)
    assert upload_size("makeplayingcards", 63 * MM, 88 * MM) == (816, 1110)
    assert upload_size("makeplayingcards", 100 * MM, 50 * MM) == (663, 1253)
    png = service_image(("game-crafter", stamps[KNIGHT], False))
    assert png == encode_png(rasterise(stamps[KNIGHT], size=(825, 1125)))
    back = project.decks[0].backs[0].key
    assert quantities_csv(project, {KNIGHT: 2}, True).decode() == (
        f"\ufeffdeck,name,quantity,front,back\r\nCards,Knight,2,{KNIGHT}.png,{back}.png\r\n"
    )
    assert quantities_csv(project, {KNIGHT: 2}, False).endswith(b"knight.png,\r\n")


def test_print_settings_take_flags(project):
    assert print_settings(project, {"paper": "letter"}).paper.name == "Letter"
    assert print_settings(project).paper.name == "A4"
    with pytest.raises(PnpError, match="--bleed"):
        print_settings(project, flags={"bleed": "9cm"})


def test_marks(project):
    page = impose(project, {GOLD: 1}, print_settings(project))[0]
    assert len(list(cut_lines(page))) == len(list(cut_lines(page=page))) == 1
    x, y, width, height = page.slots[0].cut
    assert inked_area(page.slots, 2) == pytest.approx((x - 2, y - 2, width + 4, height + 4))
    with pytest.raises(TypeError):
        cut_lines()


@pytest.mark.parametrize("discards", [(), (["Old Knight"],)])
def test_add_instructions(project, discards):
    settings, copies, pdf = print_settings(project), every_copy(project), Pdf()
    pages = impose(project, copies, settings)
    add_instructions(pdf, project, pages, copies, settings, Lettering(project), *discards)
    text = texts(pdf.finish())[0]
    assert "actual size" in text and "Cards: 3 of 63 × 88 mm" in text
    assert ("Old Knight" in text) == bool(discards)


def test_look_alike():
    grey = Image.new("RGB", (20, 20), (100, 100, 100))
    speck, blot = grey.copy(), grey.copy()
    speck.putpixel((3, 3), (130, 100, 100))
    blot.putpixel((3, 3), (100, 100, 140))
    tinted = Image.new("RGB", (20, 20), (100, 106, 100))
    others = grey, speck, blot, tinted, grey.resize((20, 21))
    assert [look_alike(grey, other) for other in others] == [True, True, False, False, False]


def test_check_images(project, built, tmp_path):
    folder = built(project.folder)
    assert list(check_images(Built(folder, project, None))) == []
    wrong = tmp_path / "cards" / f"{KNIGHT}.png"
    wrong.parent.mkdir(parents=True)
    wrong.write_bytes((folder / "cards" / f"{WITCH}.png").read_bytes())
    problems = check_images(Built(tmp_path, project, None), share=slice(2))
    assert [(each.place.card, each.message.partition(";")[0]) for each in problems] == [
        (KNIGHT, "the image does not show this card as the source has it"),
        (WITCH, "the card has no image"),
    ]


@pytest.mark.parametrize("bleed", ["0mm", "2mm"])
def test_pieces_are_found_and_named(project, stamps, bleed):
    settings = print_settings(project, {"instructions": False, "bleed": bleed})
    pdf = sheets_pdf(project, stamps, {KNIGHT: 1, WITCH: 1}, settings)
    with closing(pdfium.PdfDocument(pdf)) as document, closing(Recogniser(project, stamps)) as seen:
        page = document[0]
        first, second = pieces_on(page, settings.bleed)
        assert first == Piece(first.matrix, first.width, first.height, first.shown)
        assert seen.shows(page, first, KNIGHT) and not seen.shows(page, first, WITCH)
        key, sized = seen.name(page, second, [KNIGHT])
        assert key == WITCH
        assert (sized.width, sized.scale, sized.share) == pytest.approx((63 * MM, 1, 1), abs=0.01)
        with closing(Recogniser(project, {KNIGHT: stamps[KNIGHT]})) as one:
            assert one.name(page, second, []) == (None, second)


def test_add_assets(tmp_path):
    names = [f"{digest(data)}.png" for data in (b"one", b"two")]
    for name, data in zip(names, (b"one", b"two"), strict=True):
        (tmp_path / name).write_bytes(data)
    target = tmp_path / "assets"
    assert add_assets(names, tmp_path, target) == names
    (target / names[1]).write_bytes(b"damaged")
    assert add_assets(names, tmp_path, target) == names[1:]
    assert sorted(file.read_bytes() for file in target.iterdir()) == [b"one", b"two"]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("name,text\nÉpée,Défausse une carte à côté du héros.", "cp1252"),
        ("name,text\nРыцарь,Возьмите две карты из колоды.", "cp1251"),
        ("name,text\n騎士,山札からカードを二枚引く。", "cp932"),
        ("name,text\n騎士,山札からカードを二枚引く。", "euc_jp"),
        ("name,text", "cp1252"),
    ],
)
def test_guess_encoding(text, encoding):
    assert guess_encoding(text.encode(encoding)) == encoding


def test_rows_that_are_no_cards():
    header, *body = lines("name,quantity", "Knight,2", "# a remark", "Witch,1", "Total,3")
    problems, place = [], Place(Path("cards.csv"))
    assert drop_asides(header, body, place, ReadOptions(), problems) == [body[0], body[2]]
    assert [each.severity for each in problems] == ["note", "note"]
    assert find_totals(body, ()) == {3}
    header, *body = lines("name,quantity", "Knight,2", "Witch,1", "", "cost,name,text", "3,Elf,Go")
    with pytest.raises(PnpError, match="a second list") as raised:
        drop_asides(header, body, place, ReadOptions(), [])
    assert raised.value.problems[0].place.row == 5


def test_small_helpers():
    assert word_set("one two\none") == frozenset({"one", "two"})
    assert lies_sideways({0x0112: 6}) and not lies_sideways({})


def test_a_renamed_parameter_answers_to_its_old_name():
    strips = [Strip(30), Strip(20)]
    assert height_of(strips=strips) == height_of(strips) == 50
    assert paginate(strips=strips, room=40) == [strips[:1], strips[1:]]
    assert pickle.loads(pickle.dumps(height_of)) is height_of


def test_every_renamed_parameter_leads_to_one_of_today():
    for module, (old, new, names) in KEYWORDS.items():
        for name in names.split():
            parameters = inspect.signature(getattr(import_module(module), name)).parameters
            assert new in parameters and old not in parameters


def test_watcher(tmp_path):
    watcher = Watcher(threading.Event())
    assert watcher.follow([tmp_path / "cards.csv"]) and not watcher.wait(0)
    (tmp_path / "cards.csv").write_text("name\nKnight\n")
    assert watcher.wait(5)


def test_the_preview_is_served(project, tmp_path):
    preview = Preview(Request(str(project.folder)), tmp_path / "out", tmp_path, print, print)
    watch = threading.Thread(target=preview.run)
    with open_server(preview, 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        watch.start()

        def ask(path, *more):
            opener = web.build_opener(web.ProxyHandler({}))
            with opener.open(web.Request(server.url + path, *more), timeout=60) as answer:
                return answer.read()

        try:
            state = ask("state/0").decode()
            assert "Knight" in state
            picture = ask("card/" + re.search("X[0-9a-f]{20}", state)[0])
            assert Image.open(io.BytesIO(picture)).format == "PNG"
            secret = re.search(r'name="secret" content="(.*)"', ask("").decode())[1]
            order = b'{"opened": 0}', {"X-Studio-Secret": secret}
            assert json.loads(ask("do/game", *order))["forms"] == {}
            with pytest.raises(HTTPError, match="404"):
                ask("do/trust", *order)
            with pytest.raises(PnpError, match="is in use"):
                open_server(preview, server.server_address[1])
            with pytest.raises(OSError):
                PreviewServer(preview, server.server_address[1])
        finally:
            preview.stop()
            watch.join()
            server.shutdown()
