"""A piece is drawn only if none just like it has been, and never taken on trust."""

import re
import shutil
import zlib

import pytest

from pnp.build import build
from pnp.check.built import Built
from pnp.check.printed import cards
from pnp.check.printed.forms import FormHashes
from pnp.check.printed.sheets import check_cards_and_sheets
from pnp.game import open_game
from pnp.render.objects import Objects
from pnp.source.request import Request
from tests.projects import numbered, write_project

ITS_START = rb"\nq\n(?=[-\d. ]+ cm\n[-\d. ]+ re W n\n/Card0 Do)"
ITS_DO = rb"(?<=/Card0 Do\n)"
BLOT = b"0 0 0 rg 60 90 30 30 re f\n"


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.setenv("PNP_JOBS", "1")
    return write_project(tmp_path / "project", numbered(4, qty="2"))


def findings(project, output):
    game = open_game(Request(str(project)))
    return [str(each) for each in check_cards_and_sheets(Built(output, game.project, None))]


def build_with(project, output, monkeypatch, change):
    """The Letter PDF is written as pnp writes any, but with `change` made to each object."""
    add = Objects.add

    def changed(self, name, entries, stream=None):
        add(self, name, *change(name, entries, stream))

    with monkeypatch.context() as patch:
        patch.setattr(Objects, "add", changed)
        build(Request(str(project)), output.with_name("faulty"))
    build(Request(str(project)), output)
    shutil.copy(output.with_name("faulty") / "print/demo-letter.pdf", output / "print")


def on_pages(pattern, new):
    def change(name, entries, stream):
        if name.endswith(".content") and b"/Card0" in (content := zlib.decompress(stream)):
            content, count = re.subn(pattern, new, content, count=1)
            assert count
            stream = zlib.compress(content)
        return entries, stream

    return change


def on_cards(name, entries, stream):
    if "/Form" in entries:
        stream = zlib.compress(zlib.decompress(stream) + b"\n" + BLOT)
    return entries, stream


def turned(name, entries, stream):
    return entries + " /Rotate 180" * ("/Type /Page " in entries), stream


FAULTS = {
    "a blot on the card": on_cards,
    "a blot over the card": on_pages(ITS_DO, BLOT),
    "a blot on the page": on_pages(rb"\Z", b"\nq\n0 0 0 rg 100 120 30 30 re f\nQ"),
    "invisible text": on_pages(rb"(?<= cm\n)", b"3 Tr\n"),
    "a slanted clip": on_pages(ITS_START, b"\nq 0 0 m 260 0 l 0 330 l h W n\n"),
    "a page upside down": turned,
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_in_the_second_pdf_alone_is_caught(name, project, tmp_path, monkeypatch):
    build_with(project, tmp_path / "out", monkeypatch, FAULTS[name])
    found = findings(project, tmp_path / "out")
    assert any("letter.pdf" in each for each in found)
    assert not any("a4.pdf" in each for each in found)


def test_each_face_is_drawn_once_for_all_copies_and_both_papers(project, tmp_path, monkeypatch):
    build(Request(str(project)), tmp_path / "out")
    drawn, image_shows = [], cards.image_shows
    monkeypatch.setattr(cards, "image_shows", lambda *given: drawn.append(1) or image_shows(*given))
    assert findings(project, tmp_path / "out") == []
    assert len(drawn) == len(list(open_game(Request(str(project))).project.faces()))


def test_a_pdf_that_is_cut_short_has_no_hashes(project, tmp_path):
    build(Request(str(project)), tmp_path / "out")
    file = tmp_path / "out/print/demo-a4.pdf"
    data = file.read_bytes()
    for kept, has_hashes in ((data, True), (data[:-9], False), (data[9:], False), (b"", False)):
        file.write_bytes(kept)
        with file.open("rb") as stream:
            assert bool(FormHashes(stream).on_page(2)) == has_hashes
