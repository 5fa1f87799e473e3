"""A small project on disk, as fixtures for the tests of install, publish and commit."""

import pytest

PROJECT = """\
id: orchard
title: Orchard
version: "1.0"
designer: The Orchard team
description: Pick fruit [b]fast.
credits: [Tree art is CC0]
players: 2
decks:
  fruit:
    size: 30x42mm
    cards: fruit.csv
  rules:
    size: 30x42mm
    cards: [{name: Rules}]
table:
  deal: 1
"""


class Orchard:
    def __init__(self, folder, run_pnp):
        self.folder = folder / "orchard"
        self.output = folder / "sortie à Zoë"
        self.workshop = self.output / "workshop"
        self._run = run_pnp
        self.folder.mkdir()
        (self.folder / "pnp.yaml").write_text(PROJECT, encoding="utf-8")
        cards = "name,text,copies\nApple,Crisp,2\nPear,Soft,1\nPlum,Dark,1\n"
        (self.folder / "fruit.csv").write_text(cards, encoding="utf-8")

    def edit(self, file, old, new):
        path = self.folder / file
        text = path.read_text(encoding="utf-8")
        assert old in text
        path.write_text(text.replace(old, new), encoding="utf-8")

    def run(self, command, *options, status=0):
        result = self._run(command, self.folder, "-o", self.output, *options)
        assert result.exit_code == status, result.output
        return result.output


@pytest.fixture
def orchard(tmp_path, run_pnp, monkeypatch):
    monkeypatch.setenv("PNP_JOBS", "1")
    return Orchard(tmp_path, run_pnp)


@pytest.fixture
def contents():
    def of(folder):
        return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}

    return of
