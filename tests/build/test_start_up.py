"""What a new process takes from the last one, so as to start quickly."""

import dataclasses
import re
import subprocess
import sys

import pytest

from pnp.build.cache import compiled
from pnp.build.cache.compiled import compiled_once
from pnp.source.settings import models
from pnp.source.settings.base import knowing
from pnp.source.settings.printing import PrintSettings
from pnp.source.settings.table import TableSettings
from pnp.source.settings.workshop import WorkshopSettings

PATTERNS = [
    (r"(?P<word>[a-zé]+) (\d+)?", 0),
    (r"(?P<word>[a-zé]+) (\d+)?", re.IGNORECASE),
    (r"^ \w++ # a comment", re.VERBOSE | re.MULTILINE),
    (rb"(?i)[a-z]+", 0),
]
TEXT = "Épée 12\nshield \nAXE 3"


def found():
    re.purge()
    matches = (
        match
        for pattern, flags in PATTERNS
        for match in re.finditer(pattern, TEXT if type(pattern) is str else TEXT.encode(), flags)
    )
    return [(each.span(), each.groups(), each.groupdict(), each.re.flags) for each in matches]


def never(*_):
    raise AssertionError("this was done again")


def test_kept_patterns_match_as_fresh_ones_do(tmp_path, monkeypatch):
    monkeypatch.setenv("PNP_CACHE", str(tmp_path))
    fresh = found()
    with compiled_once():
        assert found() == fresh
    with monkeypatch.context() as patch, compiled_once():
        patch.setattr(re._parser, "parse", never)
        assert found() == fresh


def test_a_forked_worker_may_find_less_kept_than_its_parent_did(tmp_path, monkeypatch):
    monkeypatch.setenv("PNP_CACHE", str(tmp_path))
    with compiled_once():
        fresh = found()
    with compiled_once():
        (tmp_path / "compiled").unlink()
        with compiled_once():
            assert found() == fresh


def test_the_standard_library_is_put_back_after_an_error():
    usual = re._compiler.compile, re._compiler._sre.compile
    with pytest.raises(re.error), compiled_once():
        re.compile("(")
    assert (re._compiler.compile, re._compiler._sre.compile) == usual
    assert not hasattr(dataclasses, "exec")


def test_what_is_kept_does_not_grow_for_ever(tmp_path, monkeypatch):
    monkeypatch.setenv("PNP_CACHE", str(tmp_path))
    monkeypatch.setattr(compiled, "_MOST_KEPT", 3)
    sizes = []
    for number in range(10, 20):
        with compiled_once():
            re.compile(f"keyword {number}")
        sizes.append((tmp_path / "compiled").stat().st_size)
    assert max(sizes) == sizes[2] > sizes[0]


def test_a_known_section_is_whole_and_is_not_checked_again(monkeypatch):
    written = {"dice": "2d6 red", "areas": {"deck": {"slots": "3x2"}}}
    with knowing({}) as known:
        first = TableSettings.model_validate(written)
    first.areas.clear()
    fresh = TableSettings.model_validate(written)
    monkeypatch.setattr(models, "reader_of", never)
    with knowing(known):
        again = TableSettings.model_validate(written)
    assert (again, again.model_fields_set) == (fresh, {"dice", "areas"})


def test_a_section_is_known_by_its_class_and_by_what_was_written():
    with knowing({}) as known:
        assert PrintSettings.model_validate({}).marks
    with knowing(known) as used:
        assert not PrintSettings.model_validate({"marks": "no"}).marks
        assert WorkshopSettings.model_validate({}).previews == ()
    assert len(used) == 2
    assert not used.keys() & known.keys()


def test_only_an_edit_of_the_settings_imports_pydantic(project, output):
    def build():
        command = [sys.executable, "-X", "importtime", "-m", "pnp", "build", project, "-o", output]
        return subprocess.run(command, capture_output=True, text=True)

    assert "pydantic" in build().stderr
    cards = project / "cards.csv"
    cards.write_text(cards.read_text().replace("Draw a card.", "Draw two cards.", 1))
    edited = build()
    assert "Changed" in edited.stdout
    assert "pydantic" not in edited.stderr
    with (project / "pnp.yaml").open("a") as file:
        file.write("table: {dpi: 5}\n")
    assert "`dpi` must be at least 50" in build().stderr
