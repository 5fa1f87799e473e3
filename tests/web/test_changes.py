"""Noticing that a save has finished."""

import pytest

from pnp.web.changes import Watcher


class SlowEditor:
    """Stands in for the stop event, and finishes its save on the watcher's third rest."""

    def __init__(self, file):
        self.file, self.rests = file, 0

    def wait(self, seconds):
        self.rests += 1
        if self.rests == 3:
            self.file.write_text("name\nBadger\n", encoding="utf-8")
        return False


@pytest.mark.parametrize("begin", [lambda file: file.unlink(), lambda file: file.write_bytes(b"")])
def test_a_file_that_is_away_or_emptied_is_waited_for(begin, tmp_path, monkeypatch):
    monkeypatch.setattr("pnp.web.changes._RENAME_SECONDS", 60)
    file = tmp_path / "cards.csv"
    file.write_text("name\nFox\n", encoding="utf-8")
    watcher = Watcher(SlowEditor(file))
    watcher.follow([file])
    begin(file)
    assert watcher.wait(None)
    assert "Badger" in file.read_text(encoding="utf-8")


class SteadyWriter(SlowEditor):
    """Adds a row on each of the watcher's first three rests."""

    def wait(self, seconds):
        self.rests += 1
        if self.rests <= 3:
            self.file.write_text("name\n" + "Owl\n" * (self.rests + 2), encoding="utf-8")
        return False


def test_a_save_is_finished_when_the_file_stops_growing(tmp_path, monkeypatch):
    monkeypatch.setattr("pnp.web.changes._RENAME_SECONDS", 60)
    file = tmp_path / "cards.csv"
    file.write_text("name\nFox\n", encoding="utf-8")
    writer = SteadyWriter(file)
    watcher = Watcher(writer)
    watcher.follow([file])
    file.write_text("name\nOwl\nOwl\n", encoding="utf-8")
    assert watcher.wait(None)
    assert writer.rests == 4
    assert not watcher.wait(0)


def test_only_a_file_that_was_not_followed_is_new(tmp_path):
    watcher = Watcher(SlowEditor(tmp_path / "cards.csv"))
    assert watcher.follow([tmp_path / "cards.csv"])
    assert not watcher.follow([tmp_path / "cards.csv"])


@pytest.mark.parametrize(("others", "is_first"), [(0, True), (30, True), (30, False)])
def test_a_file_that_is_read_first_or_was_saved_lately_ends_a_long_rest(
    others, is_first, tmp_path, monkeypatch
):
    file, *art = (tmp_path / f"{number}.txt" for number in range(others + 1))
    for each in (file, *art):
        each.write_text("old", encoding="utf-8")
    watcher = Watcher(editor := SlowEditor(file))
    watcher.follow([file, *art] if is_first else [*art, file])
    if not is_first:
        file.write_text("name\nFox\n", encoding="utf-8")
        assert watcher.wait(None)
    monkeypatch.setattr("pnp.web.changes._IDLE_SHARE", 10**6)
    assert watcher.wait(None)
    assert editor.rests == 4


def noticed_save(tmp_path, text):
    file = tmp_path / "cards.csv"
    file.write_text("name\nFox\n", encoding="utf-8")
    watcher = Watcher(SlowEditor(file))
    watcher.follow([file])
    file.write_text(text, encoding="utf-8")
    assert watcher.notice(None)
    return file, watcher


def test_a_finished_save_is_read_once(tmp_path):
    file, watcher = noticed_save(tmp_path, "name\nOwl\nOwl\n")
    readings = []
    watcher.read(lambda: readings.append(file.read_text(encoding="utf-8")))
    assert readings == ["name\nOwl\nOwl\n"] and not watcher.wait(0)


def test_a_mistake_in_a_finished_save_is_raised_once(tmp_path):
    _, watcher = noticed_save(tmp_path, "name\nOwl\nOwl\n")
    mistakes = [KeyError(), ValueError()]

    def read():
        raise mistakes.pop()

    with pytest.raises(ValueError):
        watcher.read(read)
    assert not watcher.wait(0)


@pytest.mark.parametrize("fails", [False, True])
def test_what_was_read_of_half_a_save_is_dropped(fails, tmp_path):
    file, watcher = noticed_save(tmp_path, "name\nBa")

    def read():
        text = file.read_text(encoding="utf-8")
        if text == "name\nBa":
            file.write_text("name\nBat\nCat\n", encoding="utf-8")
            assert not fails
        return text

    assert watcher.read(read) in ("name\nBat\nCat\n", "name\nBadger\n")


def test_an_emptied_file_is_not_read_before_it_is_filled(tmp_path, monkeypatch):
    monkeypatch.setattr("pnp.web.changes._RENAME_SECONDS", 60)
    file, watcher = noticed_save(tmp_path, "")
    readings = []
    watcher.read(lambda: readings.append(file.read_text(encoding="utf-8")))
    assert readings == ["name\nBadger\n"]
