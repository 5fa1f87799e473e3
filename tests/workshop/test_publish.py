"""pnp publish"""

import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from PIL import Image

from pnp.check.save.built_save import check_any_save
from pnp.simtable.cloud import upload_all
from pnp.simtable.table import Table
from pnp.source.settings.workshop import folder_url
from pnp.table.links import file_name, links_in, local_path
from pnp.table.reading import read_save
from pnp.table.save import encode
from pnp.workshop import texts
from tests.table.projects import deck, project

HOST = "https://example.org/orchard"


def test_the_folder_has_all_that_the_upload_needs(orchard, contents):
    assert "designer's permission" in orchard.run("publish")
    folder = orchard.workshop
    save = folder / "orchard.json"
    files = {local_path(link, save) for link in links_in(read_save(save))}
    assert files == set((folder / "assets").iterdir())
    with Image.open(folder / "orchard.png") as small, Image.open(folder / "cover.jpg") as large:
        assert (small.size, large.size) == ((256, 256), (1024, 1024))
    previews = sorted((folder / "previews").iterdir())
    assert [file.name for file in previews[:2]] == ["1-table.jpg", "2-cards.jpg"]
    for file in previews:
        with Image.open(file) as picture:
            assert picture.width == 1920
        assert file.stat().st_size < 1_000_000
    description = (folder / "description.txt").read_text(encoding="utf-8")
    for part in ("version 1.0", "The Orchard team", "Tree art is CC0", "4 cards", "[noparse]Pick"):
        assert part in description
    with zipfile.ZipFile(folder / "orchard-print-and-play.zip") as archive:
        assert archive.namelist() == ["README.txt", "orchard-a4.pdf", "orchard-letter.pdf"]
        assert b"Tree art is CC0" in archive.read("README.txt")
    assert "Upload All" in (folder / "steps.txt").read_text(encoding="utf-8")

    before = contents(folder)
    assert "Nothing changed" in orchard.run("publish")
    assert contents(folder) == before

    uploaded = upload_all(read_save(save), lambda link: f"{HOST}/{file_name(link)}")
    table = Table(uploaded, 1)
    table.click("White", "shuffle-and-deal")
    table.settle()
    resaved = folder / "TS_Save_1.json"
    resaved.write_bytes(encode(table.save()))
    assert b"file:" not in resaved.read_bytes()
    assert check_any_save(resaved) == []


def test_with_a_base_url_nothing_local_remains(orchard, contents, tmp_path):
    orchard.run("publish")
    orchard.run("publish", "--base-url", HOST)
    links = links_in(read_save(orchard.workshop / "orchard.json"))
    assert set(links) == {f"{HOST}/{file.name}" for file in (orchard.workshop / "assets").iterdir()}
    for data in contents(orchard.workshop).values():
        assert b"file:/" not in data
        assert tmp_path.name.encode() not in data

    (orchard.folder / "own.lua").write_text('art = "file:///C:/Users/me/a.png"', encoding="utf-8")
    orchard.edit("pnp.yaml", "deal: 1", "script: own.lua")
    assert "holds the local path" in orchard.run("publish", "--base-url", HOST, status=1)


def test_republishing_lists_the_changes_and_keeps_the_old_files(orchard, contents):
    orchard.run("publish")
    old = contents(orchard.workshop / "assets")
    orchard.edit("fruit.csv", "Apple,Crisp,2\nPear,Soft,1\nPlum", "Apple,Sour,2\nPear,Soft,3\nFig")
    orchard.edit("pnp.yaml", '"1.0"', '"1.1"')
    said = orchard.run("publish")
    orchard.run("publish")
    note = (orchard.workshop / "changes.txt").read_text(encoding="utf-8")
    for change in ("1.0 to 1.1", "Changed: Apple", "Copies of Pear", "New: Fig", "Removed: Plum"):
        assert change in said
        assert change in note
    assert old.items() < contents(orchard.workshop / "assets").items()


def test_an_edited_file_or_a_failed_check_stops_it(orchard, contents):
    orchard.run("publish")
    (orchard.workshop / "description.txt").write_text("My own words", encoding="utf-8")
    before = contents(orchard.workshop)
    orchard.edit("fruit.csv", "Crisp", "Sour")
    assert "description.txt: this was changed" in orchard.run("publish", status=1)
    (orchard.folder / "own.lua").write_text("function onLoad() missing() end", encoding="utf-8")
    orchard.edit("pnp.yaml", "deal: 1", "script: own.lua")
    assert "missing" in orchard.run("publish", status=1)
    assert contents(orchard.workshop) == before


@pytest.fixture
def host(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(SimpleHTTPRequestHandler, "log_message", lambda *_: None)
    (tmp_path / "site").mkdir()
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield tmp_path / "site", f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_verify_compares_what_the_host_serves(orchard, host):
    site, url = host
    options = "--base-url", url, "--verify"
    assert "answers 404" in orchard.run("publish", *options, status=1)
    assets = sorted((orchard.workshop / "assets").iterdir())
    for file in assets:
        (site / file.name).write_bytes(file.read_bytes())
    assert f"All {len(assets)} links" in orchard.run("publish", *options)
    (site / assets[0].name).write_bytes(assets[0].read_bytes() + b"!")
    said = orchard.run("publish", *options, status=1)
    assert said.count("differs from this file") == 1
    assert assets[0].name in said


def test_wrong_usage_is_refused_before_any_work(orchard):
    assert "needs --base-url" in orchard.run("publish", "--verify", status=2)
    assert "no web address" in orchard.run("publish", "--base-url", "example.org", status=2)
    assert not orchard.output.exists()


def test_a_base_url_is_made_safe_to_join():
    assert (
        folder_url(" https://Example.org/mes jeux/é/") == "https://example.org/mes%20jeux/%C3%A9/"
    )
    for typed in ("file:///C:/a", "https://me:secret@example.org", "https://example.org/?dl=1"):
        with pytest.raises(ValueError, match=r"address|folder"):
            folder_url(typed)


@pytest.mark.parametrize("credit_count", [2, 900])
def test_a_long_description_is_cut_to_steams_limit(credit_count):
    game = project(deck("main"), version="2.0", designer="Zoë")
    credits = [f"Art {number}" for number in range(credit_count)]
    text, was_cut = texts.description(game, "果樹園 [b]\n" * 4000, credits)
    assert was_cut
    assert 7900 < len(text.replace("\n", "\r\n").encode()) < 8000
    assert text.count("[noparse]") == text.count("[/noparse]") == 1
    assert text.endswith("[/list]\n")
    for part in ("version 2.0", "Designed by Zoë", "Art 1\n"):
        assert part in text


def test_no_text_can_end_its_own_quoting():
    assert texts.bbcode("a[/NOPARSE][b]") == "[noparse]a[\u200b/NOPARSE][b][/noparse]"


def test_the_change_note_collects_edits_until_they_are_uploaded(orchard):
    def note():
        orchard.run("publish")
        return (orchard.workshop / "changes.txt").read_text(encoding="utf-8")

    assert "nothing is published here yet" in orchard.run("publish", "--uploaded", status=1)
    assert "First release" in note()
    orchard.edit("fruit.csv", "Crisp", "Sour")
    note()
    orchard.edit("fruit.csv", "Soft", "Ripe")
    assert all(name in note() for name in ("Apple", "Pear"))
    orchard.run("publish", "--uploaded")
    assert (orchard.workshop / "cover.jpg").exists()
    orchard.edit("fruit.csv", "Dark", "Sweet")
    assert [name in note() for name in ("Apple", "Plum")] == [False, True]


def test_the_page_leads_with_the_game_and_has_a_cover_of_ones_own(orchard):
    orchard.edit("pnp.yaml", "table:", "workshop: {length: 20-30}\ntable:")
    (orchard.folder / "layouts/workshop").mkdir(parents=True)
    layout = 'draw: [{art: "{{ shown[0].picture }}", size: 10}]\nbackground: "#0000ff"'
    (orchard.folder / "layouts/workshop/cover.yaml").write_text(layout, encoding="utf-8")
    orchard.run("publish")
    with Image.open(orchard.workshop / "orchard.png") as cover:
        assert cover.getpixel((5, 5)) == (0, 0, 255) != cover.getpixel((128, 128))
    with Image.open(orchard.workshop / "previews/1-table.jpg") as table:
        assert table.convert("L").resize((1, 1)).getpixel((0, 0)) > 110
    text = (orchard.workshop / "description.txt").read_text(encoding="utf-8")
    order = "Pick fruit", "2 players · 20-30 minutes", "One button shuffles", "On the table"
    assert sorted(order, key=text.index) == list(order)
