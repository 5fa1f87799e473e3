"""Lists on the web, served from this computer."""

import os
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from pnp.source.lists import links
from pnp.source.project import downloads
from pnp.source.project.loading import load_project
from pnp.source.request import Request
from tests.source.lists import cards, copies, load, load_folder, png, refusal, said, xlsx

GOOGLE = "https://docs.google.com/spreadsheets"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        status, body, headers = self.server.answers.pop(0)
        self.send_response(status)
        for header in ({"Content-Length": len(body)} | headers).items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch, tmp_path):
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setenv("PNP_CACHE", str(tmp_path / "cache"))
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.answers = [], []
        server.link = f"http://127.0.0.1:{server.server_port}/spreadsheets/d/e/2PACX/pubhtml?gid=7"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def fetch(server, *answers, **options):
    server.answers += answers
    return load_project(Request(server.link, **options))


LIST = (200, "name,qty\nÉpée,2\n".encode(), {})


@pytest.mark.parametrize(
    ("page", "sheet", "data"),
    [
        ("/d/e/2P-x/pubhtml", None, "/d/e/2P-x/pub?output=csv"),
        ("/u/1/d/e/2P/pubhtml#gid=5", None, "/d/e/2P/pub?output=csv&gid=5&single=true"),
        (
            "/d/e/2P/pub?gid=0&single=true&output=tsv",
            None,
            "/d/e/2P/pub?gid=0&single=true&output=tsv",
        ),
        ("/d/KEY/edit?usp=sharing#gid=9", None, "/d/KEY/export?format=csv&gid=9"),
        ("/d/KEY/edit#gid=9", "Items", "/d/KEY/export?format=xlsx"),
    ],
)
def test_a_sheet_s_page_leads_to_its_data(page, sheet, data):
    assert links.download_address(GOOGLE + page, sheet) == GOOGLE + data


def test_each_reading_fetches_afresh_and_follows_redirects(server):
    project = fetch(server, (307, b"", {"Location": "/moved"}), LIST)
    assert (copies(project), project.online) == ([("Épée", 2)], True)
    assert server.asked == ["/spreadsheets/d/e/2PACX/pub?output=csv&gid=7&single=true", "/moved"]
    assert copies(fetch(server, (200, b"name\nAxe\n", {}))) == [("Axe", 1)]
    book = xlsx({"A": [["name"], ["Fox"]], "B": [["name"], ["Owl"]]})
    assert copies(fetch(server, (200, book, {}), sheet="B")) == [("Owl", 1)]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ((503, b"", {}), "503"),
        ((404, b"", {}), "Publish to web"),
        ((200, b"<!DOCTYPE html><title>Sign in</title>", {}), "a web page"),
        ((200, b"name,qty\nAx", {"Content-Length": 500}), "broke off"),
    ],
)
def test_a_failed_fetch_uses_the_last_good_copy(server, answer, cause):
    assert cause in refusal(fetch, server, answer)
    fetch(server, LIST)
    project = fetch(server, answer)
    assert copies(project) == [("Épée", 2)]
    assert "cached copy" in said(project, "warning")


def test_offline(server):
    fetch(server, LIST)
    server.shutdown()
    server.server_close()
    assert copies(fetch(server)) == [("Épée", 2)]


def test_a_link_builds_and_starts_a_project(server, tmp_path, monkeypatch, run_pnp):
    monkeypatch.chdir(tmp_path)
    server.answers += [LIST] * 3
    assert run_pnp("build", server.link, "-o", "out").exit_code == 0
    assert (tmp_path / "out/cards/cards/epee.png").is_file()
    assert "--trust" in run_pnp("init", "new", "--from", server.link).stderr
    assert "2 x epee" in run_pnp("cards", "new", "--trust").stdout


def test_a_huge_answer_is_refused(server):
    assert "20 MB" in refusal(fetch, server, (200, b"", {"Content-Length": 10**9}))


def test_a_stranger_s_project_fetches_only_google_sheets(server, tmp_path):
    files = {"pnp.yaml": f"decks: {{main: {{cards: '{server.link}'}}}}"}
    assert "--trust" in refusal(load_folder, tmp_path, files)
    assert server.asked == []
    server.answers.append(LIST)
    assert copies(load_folder(tmp_path, files, trust=True)) == [("Épée", 2)]
    assert links.is_google_sheet(f"{GOOGLE}/d/KEY/edit")
    assert not links.is_google_sheet("https://docs.google.com.example/spreadsheets/d/KEY")


def test_a_stranger_s_sheet_cannot_redirect_elsewhere(server, tmp_path, monkeypatch):
    monkeypatch.setattr(links, "is_google_sheet", lambda link: True)
    server.answers.append((302, b"", {"Location": "/elsewhere"}))
    files = {"pnp.yaml": f"decks: {{main: {{cards: '{server.link}'}}}}"}
    assert "not allowed" in refusal(load_folder, tmp_path, files)
    assert len(server.asked) == 1


def test_a_sheet_of_an_organisation_is_a_google_sheet():
    link = "https://docs.google.com/a/example.org/spreadsheets/d/KEY/edit#gid=9"
    assert links.is_google_sheet(link)
    assert links.download_address(link, None) == f"{GOOGLE}/d/KEY/export?format=csv&gid=9"


def pictured(server):
    link = f"http://127.0.0.1:{server.server_port}/fox"
    return f"name,art\nFox,{link}\nCub,{link}\n"


def images(project):
    return [card.values["by_role"]["image"] for card in cards(project)]


def test_a_picture_is_fetched_once_and_only_when_allowed(server, tmp_path):
    project = load(tmp_path, pictured(server))
    assert (server.asked, images(project)) == ([], ["", ""])
    (warning,) = said(project, "warning").splitlines()
    assert warning.endswith("add --download-pictures")
    server.answers.append((200, png(), {}))
    for allowed in (True, True, False):
        project = load(tmp_path, pictured(server), download_pictures=allowed)
        assert (server.asked, said(project, "warning")) == (["/fox"], "")
        assert (tmp_path / "cache/pictures" / images(project)[1]).read_bytes() == png()


def test_a_project_s_own_permission_counts_only_with_trust(server, tmp_path):
    deck = "decks: {main: {cards: cards.csv}}"
    files = {"pnp.yaml": deck, "cards.csv": pictured(server)}
    load_folder(tmp_path, files, trust=True)
    files["pnp.yaml"] = f"download-pictures: yes\n{deck}"
    assert "add --trust or" in said(load_folder(tmp_path, files), "warning")
    assert server.asked == []
    server.answers.append((200, png(), {}))
    assert all(images(load_folder(tmp_path, files, trust=True)))


def test_an_old_picture_is_fetched_again_and_kept_if_that_fails(server, tmp_path):
    def a_day_later(answer):
        server.answers.append(answer)
        for note in tmp_path.glob("cache/links/*"):
            os.utime(note, (0, 0))
        return load(tmp_path, pictured(server), download_pictures=True)

    red, green = (images(a_day_later((200, png(each), {}))) for each in ("red", "green"))
    assert red != green
    project = a_day_later((503, b"", {}))
    assert images(project) == green
    assert "earlier download" in said(project, "warning")


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ((404, b"", {}), "404"),
        ((200, b"<html>", {}), "a web page"),
        ((200, b"name,qty", {}), "no picture"),
        ((200, b"", {"Content-Length": 10**9}), "limit of 30 MB"),
    ],
)
def test_a_link_that_gives_no_picture_is_named_with_the_cause(server, tmp_path, answer, cause):
    server.answers.append(answer)
    project = load(tmp_path, pictured(server), download_pictures=True)
    assert "row 2, column `art`: could not download" in said(project, "warning")
    assert cause in said(project, "warning")
    assert project.online  # so the next build tries again


@pytest.mark.parametrize("limit", ["MAX_PICTURE_SECONDS", "MAX_TOTAL_SECONDS"])
def test_downloads_have_a_time_limit(server, tmp_path, monkeypatch, limit):
    monkeypatch.setattr(downloads, limit, 0)
    server.answers.append((200, png(), {}))
    project = load(tmp_path, pictured(server), download_pictures=True)
    assert images(project) == ["", ""]
    assert "0 seconds" in said(project, "warning")


@pytest.mark.parametrize(
    ("page", "file"),
    [
        ("drive.google.com/file/d/A-b/view?usp=x", "drive.google.com/uc?export=download&id=A-b"),
        ("www.dropbox.com/s/a/b.png?x=1&dl=0", "www.dropbox.com/s/a/b.png?x=1&dl=1"),
        ("github.com/a/b/blob/main/c.png", "github.com/a/b/raw/main/c.png"),
    ],
)
def test_a_sharing_page_leads_to_its_file(page, file):
    assert downloads.file_address(f"https://{page}") == f"https://{file}"
