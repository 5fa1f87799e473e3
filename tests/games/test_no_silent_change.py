"""An edit that takes a rule out of a bundled game is named, and a translation takes none out."""

import csv
import io
import json
import shutil
from random import Random

import pytest

from pnp.balance.simulation import open_study
from pnp.errors import PnpError
from pnp.game import open_game
from pnp.resources import CARD_DATA
from pnp.source.request import Request

REALMS, FIGHT = "kingdom-realms", "gang-fight"


def copy_of(game, folder, *edits):
    copy = shutil.copytree(CARD_DATA / game, folder / game)
    for name, old, new in edits:
        text = (copy / name).read_text(encoding="utf-8")
        assert old in text
        (copy / name).write_text(text.replace(old, new, 1), encoding="utf-8")
    return copy


def add_columns(file, columns):
    """`columns` is given a row, and gives the cells to add to it."""
    rows = [row | columns(row) for row in csv.DictReader(io.StringIO(file.read_text("utf-8")))]
    with file.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.DictWriter(stream, rows[0])
        writer.writeheader()
        writer.writerows(rows)


def warnings(folder, **reading):
    problems = open_game(Request(str(folder), **reading)).project.problems
    return [str(each) for each in problems if each.severity == "warning"]


@pytest.mark.parametrize("game", [REALMS, FIGHT])
def test_a_bundled_game_has_no_warning(game):
    assert warnings(game) == []


@pytest.mark.parametrize(
    ("game", "file", "old", "new"),
    [
        (REALMS, "realms.csv", "toll", "fee"),
        (REALMS, "realms.csv", "side effect", "special"),
        (REALMS, "realms.csv", "landscape", "view"),
        (REALMS, "ranks.csv", "character", "person"),
        (FIGHT, "fighters.csv", "Gang", "Crew"),
        (FIGHT, "fighters.csv", "Edges", "Perks"),
        (FIGHT, "fighters.csv", "Twist", "Special"),
        (FIGHT, "fighters.csv", "Traits", "Kinds"),
        (FIGHT, "fighters.csv", "Flavour", "Motto"),
        (FIGHT, "gangs.csv", "Colour", "Paint"),
        (FIGHT, "gangs.csv", "Style", "Plan"),
        (FIGHT, "pnp.yaml", "id: fatigue", "id: tiredness"),
        (FIGHT, "pnp.yaml", "id: round", "id: turn"),
        (FIGHT, "pnp.yaml", "tokens:", "chips:"),
        (FIGHT, "pnp.yaml", "reference:", "help:"),
        (REALMS, "pnp.yaml", "reference:", "help:"),
    ],
)
def test_a_renamed_column_or_key_is_named_with_its_old_name(game, file, old, new, tmp_path):
    (warning,) = warnings(copy_of(game, tmp_path, (file, old, new)))
    for name in (old, new):
        assert f"`{name.removeprefix('id: ').removesuffix(':').lower()}`" in warning.lower()


def test_a_renamed_column_that_stops_the_game_is_named_too(tmp_path):
    with pytest.raises(PnpError, match=r"`Boss`.* if it was `hero`"):
        warnings(copy_of(FIGHT, tmp_path, ("fighters.csv", "Hero", "Boss")))


def test_an_added_column_is_named_until_it_is_printed_or_marked_as_a_note(tmp_path):
    copy = copy_of(REALMS, tmp_path)
    add_columns(copy / "realms.csv", lambda row: {"bonus": "2", "Notes": "try it", "empty": ""})
    (warning,) = warnings(copy)
    assert "realms.csv: the rules do not read the column `bonus`" in warning
    layout = copy / "layouts" / "own.yaml"
    layout.parent.mkdir()
    layout.write_text('# no bonus yet\nelements:\n  - text: "{{ name }}"\n', encoding="utf-8")
    assert warnings(copy) == [warning]
    layout.write_text('elements:\n  - text: "{{ bonus }}"\n', encoding="utf-8")
    assert warnings(copy) == []
    layout.unlink()
    file, line = copy / "pnp.yaml", "    cards: realms.csv\n"
    skipping = file.read_text("utf-8").replace(line, f"{line}    columns: {{skip: bonus}}\n")
    file.write_text(skipping, encoding="utf-8")
    assert warnings(copy) == []


@pytest.mark.parametrize("game", [REALMS, FIGHT])
@pytest.mark.parametrize("players", ["3", "1-2"])
def test_other_numbers_of_players_are_named_and_change_no_figure(game, players, tmp_path):
    copy = copy_of(game, tmp_path, ("pnp.yaml", "players: 2", f"players: {players}"))
    (warning,) = warnings(copy)
    assert f"line 12: `players` is {players}, but these rules seat 2" in warning
    assert open_study(Request(str(copy))).seats == 2


def french(row):
    return {
        f"{column} (fr)": cell and f"{cell[::-1]} é"
        for column, cell in row.items()
        if column != "id" and not cell.isdigit() and column not in ("Cost", "rank")
    }


def whole_game(rules, seed):
    chance = Random(seed)
    state, seen = rules.start(rules.new_record(chance)), []
    while legal := rules.legal(state):
        seen.append(legal)
        state = rules.apply(state, chance.choice(legal))
    return seen, rules.result(state)


@pytest.mark.parametrize("game", [REALMS, FIGHT])
def test_a_game_with_every_column_translated_plays_the_same(game, tmp_path):
    copy = copy_of(game, tmp_path)
    for file in copy.glob("*.csv"):
        add_columns(file, french)
    own, translated = (open_game(Request(str(copy), language=each)) for each in (None, "fr"))
    for seed in range(10):
        assert whole_game(translated.rules, seed) == whole_game(own.rules, seed)
    deck = translated.project.deck("realms" if game == REALMS else "fighters")
    assert all(card.name.endswith(" é") for card in deck.cards)
    assert " é" in json.dumps(translated.rules.lua_data(), ensure_ascii=False)
    assert [each for each in warnings(copy, language="fr") if "rulebook" not in each] == []
    assert warnings(copy) == []
