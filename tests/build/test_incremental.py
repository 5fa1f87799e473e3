"""A rebuild redoes only what an edit reaches, and still equals a cold build."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import fontpkg_alegreya_sans
import pytest

from pnp.build import build, card_images
from pnp.build.cache import store
from pnp.source.request import Request
from tests.projects import FACE, contents, numbered, write_picture, write_project, write_rows

FONTS = sorted(Path(fontpkg_alegreya_sans.__path__[0]).rglob("*.ttf"))


def rebuild(project, output):
    return build(Request(str(project)), output)


def edit(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new, 1), encoding="utf-8")


def stamps_of(folder):
    return {file: file.stat().st_mtime_ns for file in [folder, *folder.rglob("*")]}


def cold_build(project, output, monkeypatch, cache):
    """What an empty cache and an empty folder of the same name give. The folder is put back."""
    aside = output.rename(output.with_name("aside"))
    with monkeypatch.context() as patch:
        patch.setenv("PNP_CACHE", str(cache))
        rebuild(project, output)
    files = contents(output)
    shutil.rmtree(output)
    aside.rename(output)
    return files


@pytest.fixture
def drawn(monkeypatch):
    """The stamps that the build turns into pixels."""
    monkeypatch.setenv("PNP_JOBS", "1")
    calls, draw_each = [], card_images.draw_each

    def counted(stamps, *others):
        calls.extend(stamps)
        return draw_each(stamps, *others)

    monkeypatch.setattr(card_images, "draw_each", counted)
    return calls


def test_nothing_changed_touches_no_file(project, output):
    rebuild(project, output)
    before = stamps_of(output)
    assert rebuild(project, output).written == ()
    (project / "cards.csv").touch()
    assert rebuild(project, output).written == ()
    assert stamps_of(output) == before


def test_one_cell_redraws_one_card_and_names_it(project, output, drawn, run_pnp):
    rebuild(project, output)
    before = stamps_of(output / "cards")
    drawn.clear()
    edit(project / "cards.csv", "Card 3,1,Draw", "Card 3,1,Burn")
    result = run_pnp("build", project, "-o", output)
    assert result.stdout.splitlines()[-1] == "  Changed: main/card-3"
    assert len(drawn) == 1
    after = stamps_of(output / "cards")
    assert [f.name for f in after if f.is_file() and after[f] != before[f]] == ["card-3.png"]


def test_a_picture_redraws_only_its_cards_even_with_its_old_date(project, output):
    rebuild(project, output)
    status = (project / "sun.png").stat()
    write_picture(project / "sun.png", "purple")
    os.utime(project / "sun.png", ns=(status.st_atime_ns, status.st_mtime_ns))
    assert rebuild(project, output).changes.changed == ("main/card-1",)


def test_a_missing_picture_is_drawn_once_it_arrives(project, output):
    edit(project / "cards.csv", "sun.png", "Later/Moon.png")
    assert any("Moon.png" in problem.message for problem in rebuild(project, output).problems)
    assert rebuild(project, output).problems, "the warning is repeated while it holds"
    (project / "later").mkdir()
    write_picture(project / "later" / "moon.png", "silver")
    report = rebuild(project, output)
    assert report.changes.changed == ("main/card-1",)
    assert not [problem for problem in report.problems if problem.severity == "warning"]


def test_a_new_version_of_pnp_redraws_everything(project, output, drawn, monkeypatch):
    rebuild(project, output)
    drawn.clear()
    monkeypatch.setattr(store, "program_fingerprint", lambda: "another")
    assert rebuild(project, output).written == ()
    assert len(drawn) == 5


def test_a_removed_cards_files_go(project, output):
    rebuild(project, output)
    write_rows(project / "cards.csv", numbered(3, qty="1", rules="Draw a card.", art=""))
    assert rebuild(project, output).changes.removed == ("main/card-4",)
    assert not (output / "cards/main/card-4.png").exists()


def test_a_save_during_the_build_is_picked_up_by_the_next(project, output, monkeypatch):
    from pnp.build import pipeline

    open_game = pipeline.open_game

    def read_then_save(request):
        game = open_game(request)
        edit(project / "cards.csv", "Card 2,1,Draw", "Card 2,1,Burn")
        return game

    with monkeypatch.context() as patch:
        patch.setattr(pipeline, "open_game", read_then_save)
        rebuild(project, output)
    assert rebuild(project, output).changes.changed == ("main/card-2",)


@pytest.mark.parametrize("seed", range(3))
def test_random_edits_equal_a_cold_build(seed, tmp_path, output, monkeypatch):
    chance = Random(seed)
    rows = numbered(chance.choice([3, 16]), qty="1", rules="Draw.", art="sun.png")
    deck = "{cards: cards.csv, size: mini, layout: face, back: back}"
    project = write_project(tmp_path / "project", rows, deck, "rulebook: rules.md")
    layout, book = project / "layouts/face.yaml", project / "rules.md"
    layout.write_text(FACE.replace("size: 8}", "size: 8, font: own.ttf}"), encoding="utf-8")
    book.write_text("# Rules\n\n![](card:main/card-1)\n", encoding="utf-8")
    shutil.copy(FONTS[0], project / "own.ttf")
    write_picture(project / "sun.png", "orange")
    edits = [
        lambda n: chance.choice(rows).update(rules=f"Gain {n}."),
        lambda n: rows[0].update(rules=f"Lose {n}."),
        lambda n: chance.choice(rows).update(qty=str(chance.randint(2, 4))),
        lambda n: rows.insert(1, {**rows[0], "name": f"New {n}"}),
        lambda n: rows.pop(chance.randrange(1, len(rows))),
        lambda n: chance.choice(rows).update(art="moon.png"),
        lambda n: write_picture(project / chance.choice(["sun.png", "moon.png"]), (n, 90, 200)),
        lambda n: shutil.copy(chance.choice(FONTS[1:]), project / "own.ttf"),
        lambda n: edit(layout, "fill: black", "opacity: 0.5, fill: navy"),
        lambda n: edit(project / "layouts/back.yaml", "Back of", f"Side {n} of"),
        lambda n: edit(project / "pnp.yaml", "title: Demo", f"title: Demo {n}"),
        lambda n: edit(book, "Rules", f"Rules {n}"),
        lambda n: chance.choice(sorted((output / "cards").rglob("*.png"))).write_bytes(b"smudge"),
        lambda n: chance.choice(sorted((output / "tts/assets").iterdir())).unlink(),
    ]
    rebuild(project, output)
    # The seeds share the kinds of edit between them.
    for step, change in enumerate(chance.sample(edits[seed::3], len(edits[seed::3]))):
        change(step)
        write_rows(project / "cards.csv", rows)
        rebuild(project, output)
        cold = cold_build(project, output, monkeypatch, tmp_path / f"cache{step}")
        assert contents(output) == cold


def test_spawned_workers_build_the_same_bytes(tmp_path, output, monkeypatch):
    deck = "{cards: cards.csv, size: 20x30mm, layout: face}"
    project = write_project(tmp_path / "project", numbered(64), deck)
    script = (
        "import multiprocessing; multiprocessing.set_start_method('spawn');"
        "from pnp.cli import main; main()"
    )
    command = [sys.executable, "-c", script, "build", project, "-o", output]
    subprocess.run(command, check=True, env={**os.environ, "PNP_JOBS": "2"}, capture_output=True)
    monkeypatch.setenv("PNP_JOBS", "1")
    assert contents(output) == cold_build(project, output, monkeypatch, tmp_path / "cache")


def test_help_imports_none_of_the_heavy_libraries():
    command = [sys.executable, "-X", "importtime", "-m", "pnp", "--help"]
    imported = subprocess.run(command, check=True, capture_output=True, text=True).stderr
    assert "click" in imported
    assert not [name for name in ("PIL", "pydantic", "jinja2", "reportlab") if name in imported]


def test_a_build_with_nothing_to_do_imports_neither_them_nor_the_lock(project, output):
    command = [sys.executable, "-X", "importtime", "-m", "pnp", "build", project, "-o", output]
    first, second = (subprocess.run(command, capture_output=True, text=True) for _ in range(2))
    assert "filelock" in first.stderr
    assert "up to date" in second.stdout
    assert not [name for name in ("PIL", "pydantic", "filelock") if name in second.stderr]


def test_a_workbooks_lock_file_and_the_output_folder_are_no_edit(project, monkeypatch):
    edit(project / "cards.csv", "sun.png", "absent.png")
    rebuild(project, project / "output")
    (project / "~$cards.xlsx").touch()
    monkeypatch.delattr("pnp.build.pipeline.run_pipeline")
    assert rebuild(project, project / "output").written == ()


@pytest.mark.parametrize("size", ["mini", "68x44mm", "20x30.1mm"])
@pytest.mark.parametrize("cards", [[0], [8], [3, 4], [1, 7]])
def test_a_patched_sheet_equals_one_made_whole(size, cards, tmp_path, output, monkeypatch):
    rows = numbered(9, rules="Draw.", art="")
    deck = f"{{cards: cards.csv, size: {size}, layout: face}}"
    project = write_project(tmp_path / "project", rows, deck)
    with (project / "layouts/face.yaml").open("a", encoding="utf-8") as layout:
        layout.write("""  - {shape: rectangle, if: "rules == 'Flood.'", fill: teal}\n""")
    rebuild(project, output)
    for step, rules in enumerate(("Burn.", "Flood.")):  # within the cell, then to its edges
        for card in cards:
            rows[card]["rules"] = rules
        write_rows(project / "cards.csv", rows)
        with monkeypatch.context() as patch:
            patch.delattr(card_images, "compose")
            assert any(path.endswith(".jpg") for path in rebuild(project, output).written)
        assert contents(output) == cold_build(project, output, monkeypatch, tmp_path / str(step))


def test_rebuilds_from_the_command_line_equal_a_cold_build(tmp_path, output, monkeypatch):
    """A new process keeps dataclasses, starts a worker early, and fills the pages that it kept."""
    rows = numbered(9, rules="Draw.", art="")
    project = write_project(tmp_path / "project", rows)
    command = [sys.executable, "-m", "pnp", "build", project, "-o", output]
    monkeypatch.setenv("PNP_JOBS", "2")
    for step, edit in enumerate(({}, {"rules": "Burn."}, {"name": "Torch"}, {"rules": "Flood."})):
        rows[step] |= edit
        write_rows(project / "cards.csv", rows)
        subprocess.run(command, check=True, capture_output=True)
        assert contents(output) == cold_build(project, output, monkeypatch, tmp_path / str(step))
