"""A saved edit reaches the players before its files are built."""

import io
import json
import queue
import shutil
from dataclasses import replace

import pytest
from PIL import Image, ImageChops

from pnp.build import build
from pnp.errors import PnpError
from pnp.layout.language import library
from pnp.resources import named_games
from pnp.source.request import Request
from pnp.web.play.edition import open_edition
from pnp.web.play.edits import Edits
from pnp.web.play.pictures import Pictures
from tests.projects import contents
from tests.web.games import edition_of, write_game


def replace_in(file, old, new):
    file.write_text(file.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


def picture(edition, key):
    pictures = Pictures("salt")
    return Image.open(io.BytesIO(pictures.webp(pictures.of_face(edition, key), "small")))


@pytest.mark.parametrize("has_rules", [True, False])
def test_an_edited_card_is_shown_as_its_build_will_have_it(has_rules, tmp_path):
    project = write_game(tmp_path / "game") if has_rules else write_game(tmp_path / "game", "")
    first = edition_of(project, tmp_path / "out")
    built = contents(tmp_path / "out")
    replace_in(project / "cards.csv", "Crab", f"Lobster{has_rules}")
    key = f"main/lobster{has_rules}".lower()
    second = open_edition(Request(str(project)), first.folder, first)
    assert second.stamp != first.stamp and contents(tmp_path / "out") == built
    early = picture(second, key)
    assert edition_of(project, tmp_path / "out").stamp == second.stamp
    with Image.open(tmp_path / "out" / f"cards/{key}.png") as image:
        wanted = image.resize(early.size, Image.Resampling.LANCZOS).convert("L")
    assert ImageChops.difference(early.convert("L"), wanted).getextrema()[1] < 60
    assert early.tobytes() != picture(first, "main/crab").tobytes()


def test_a_mistake_in_a_layout_makes_no_version(tmp_path):
    first = edition_of(project := write_game(tmp_path / "game"), tmp_path / "out")
    replace_in(project / "layouts/face.yaml", "{{ name", "{{ nmae")
    with pytest.raises(PnpError, match="nmae"):
        open_edition(Request(str(project)), first.folder, first)


def test_the_files_and_the_rulebook_follow_the_new_version(tmp_path):
    project = write_game(tmp_path / "game")
    replace_in(project / "pnp.yaml", "rules:", "rulebook: book.md\nrules:")
    (project / "book.md").write_text("# Play\n\nBid low.\n", encoding="utf-8")
    built = build(request := Request(str(project)), tmp_path / "out")
    first, news = open_edition(request, built.folder), queue.SimpleQueue()
    old_book = first.rulebook
    with Edits(request, built.folder, built, first, news.put, news.put, news.put):
        replace_in(project / "book.md", "low", "high")
        assert news.get(timeout=60).stamp == first.stamp  # nobody is asked to change tables
        book = news.get(timeout=120)
    assert book == (built.folder / "print/demo-rules.pdf").read_bytes() != old_book


@pytest.mark.parametrize(
    ("game", "file", "old", "new"),
    [
        ("kingdom-realms", "realms.csv", "Titan Steps", "Titan Stairs"),
        ("kingdom-realms", "game.rules", "choose another lane", "try another lane"),
        ("gang-fight", "fighters.csv", "see her leave", "see her go"),
    ],
)
def test_an_edited_bundled_game_is_what_a_first_reading_gives(
    game, file, old, new, tmp_path, monkeypatch
):
    request = Request(str(project := shutil.copytree(named_games()[game], tmp_path / "game")))
    first = open_edition(request, tmp_path / "out")
    replace_in(project / file, old, new)
    second = open_edition(request, first.folder, first)
    monkeypatch.setattr("pnp.rules.language.compiling._latest", None)
    library._latest.cache_clear()
    assert first.stamp != second.stamp == open_edition(request, first.folder, first).stamp


@pytest.mark.parametrize("game", ["kingdom-realms", "gang-fight", "pepper-quay"])
def test_the_save_is_what_tts_would_read_from_a_file(game, tmp_path):
    save = open_edition(Request(game), tmp_path).save
    assert repr(save) == repr(json.loads(json.dumps(save)))


def test_the_lists_are_read_again_only_when_they_may_have_changed(tmp_path):
    request = Request(str(project := write_game(tmp_path / "game")))
    first = open_edition(request, tmp_path / "out")
    replace_in(project / "game.rules", "\n", "\n\n")
    second = open_edition(request, first.folder, first)
    assert second.source is first.source and second.stamp != first.stamp
    trusted = replace(request, trust=True)
    assert open_edition(trusted, first.folder, second).source is not first.source
    replace_in(project / "cards.csv", "Crab", "Carp")
    assert "main/carp" in open_edition(request, first.folder, second).faces
