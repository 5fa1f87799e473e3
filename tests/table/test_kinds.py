"""Standees, dice, cut tokens, pawns, cubes and the surface, from the project file to the check."""

import json
import shutil
from collections import Counter

import pytest
from click.testing import CliRunner
from PIL import Image, ImageDraw

from pnp.check.built import Built
from pnp.check.save.built_save import check_save
from pnp.cli import cli
from pnp.errors import PnpError
from pnp.game import open_game
from pnp.simtable.table import Table
from pnp.source.request import Request
from pnp.table.links import local_path
from pnp.table.planning import plan_table
from tests.table.projects import copies_in, pile_of

PROJECT = """
id: kinds
players: 2-3
decks:
  ghosts: {kind: tokens, outline: picture, cards: [{name: Ghost, image: ring.png}]}
  heroes: {kind: standees, cards: [{name: Ann}, {name: Bob}]}
  weather: {kind: dice, count: 2, cards: [{name: Calm, copies: 3}, {name: Wind, copies: 2}, {name: Storm}]}
  fate: {kind: dice, cards: [{name: Hit, copies: 3}, {name: Miss}]}
  pawns: {kind: pawns}
  cubes: {kind: cubes, count: 4}
  cloth: {kind: surface, size: 44x26mm}
table:
  areas:
    home: {each-player: yes, at: [0, 200], holds: [pawns, {deck: cubes, count: 2}]}
"""  # noqa: E501


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kinds")
    (folder / "pnp.yaml").write_text(PROJECT, encoding="utf-8")
    ring = Image.new("RGBA", (400, 400))
    ImageDraw.Draw(ring).circle((200, 200), 190, outline="white", width=60)
    ImageDraw.Draw(ring).circle((200, 200), 150, outline="navy", width=20)
    ring.save(folder / "ring.png")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PNP_CACHE", str(folder / "cache"))
        result = CliRunner().invoke(cli, ["build", str(folder), "-o", str(folder / "out")])
    assert result.exit_code == 0, result.output
    return Built(folder / "out", open_game(Request(str(folder))).project, None)


def save_of(built):
    return json.loads((built.folder / "tts/kinds.json").read_bytes())


def picture(link, built):
    return Image.open(local_path(link, built.folder))


def test_each_kind_is_the_object_that_tts_has_for_it(built):
    save = save_of(built)
    kinds = {s["GMNotes"].partition("/")[0]: s["Name"] for s in save["ObjectStates"]}
    assert [kinds[deck] for deck in ("ghosts", "heroes", "weather", "fate", "pawns", "cubes")] == [
        *("Custom_Token", "Figurine_Custom", "Custom_Dice", "Die_4", "PlayerPawn", "BlockSquare")
    ]
    assert copies_in(save)["weather/die"] == 2
    assert pile_of(save, "fate/die")["Description"] == "1: Hit\n2: Hit\n3: Hit\n4: Miss"
    assert (save["Table"], picture(save["TableURL"], built).size) == ("Table_Custom", (4400, 2600))
    assert check_save(built) == []


def test_a_cut_token_keeps_its_white_edge_and_its_hole_is_filled(built):
    link = pile_of(save_of(built), "ghosts/ghost")["CustomImage"]["ImageURL"]
    shape = picture(link, built).getchannel("A")
    across = [shape.getpixel((round(shape.width * x), shape.height // 2)) for x in (0.02, 0.1, 0.5)]
    assert (across, shape.getpixel((30, 30))) == ([0, 255, 255], 0)


def test_a_die_rolls_its_faces_by_name(built):
    table, rolled = Table(save_of(built)), Counter()
    die = next(piece for piece in table.pieces() if piece.kind == "Custom_Dice")
    for _ in range(60):
        table.shuffle("White", die.guid)
        table.settle()
        rolled[table.piece(die.guid).value] += 1
    assert [name for name, _ in rolled.most_common()] == ["Calm", "Wind", "Storm"]


def test_every_seat_gets_the_pawn_and_cubes_of_its_colour(built):
    plan = plan_table(built.project, None)
    for number, seat in enumerate(plan.seats, 1):
        own = [pile for pile in plan.piles if pile.seat == number]
        assert [pile.cards for pile in own] == [(seat.colour.lower(),)] * 5
        assert [pile.area for pile in own].count("home") == 3
    assert pile_of(save_of(built), "pawns/red")["ColorDiffuse"]["r"] > 0.8


def swap_names(save):
    first, *_, last = pile_of(save, "weather/die")["RotationValues"]
    first["Value"], last["Value"] = last["Value"], first["Value"]


def show(notes, other, key="ImageURL"):
    def damage(save):
        pile_of(save, notes)["CustomImage"][key] = pile_of(save, other)["CustomImage"]["ImageURL"]

    return damage


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (swap_names, "the side that shows `calm` is called `Storm`"),
        (show("heroes/ann", "heroes/bob"), "shows heroes/bob, not heroes/ann"),
        (show("heroes/ann", "heroes/bob", "ImageSecondaryURL"), "shows heroes/bob"),
        (show("ghosts/ghost", "weather/die"), "cannot cut the token out"),
        (lambda s: pile_of(s, "heroes/ann").update(Name="Custom_Tile"), "not a Figurine_Custom"),
        (lambda s: pile_of(s, "cubes/red")["ColorDiffuse"].update(g=1.0), "its colour is not"),
        (lambda s: pile_of(s, "fate/die").update(Description=""), "what each number means"),
        (lambda s: s["ObjectStates"].remove(pile_of(s, "weather/die")), "calls for 2"),
        (lambda s: s.update(TableURL=""), "lost its surface"),
    ],
)
def test_the_check_catches_a_wrong_piece(built, tmp_path, damage, message):
    folder, save = shutil.copytree(built.folder, tmp_path / "out"), save_of(built)
    damage(save)
    (folder / "tts/kinds.json").write_text(json.dumps(save), encoding="utf-8")
    problems = check_save(Built(folder, built.project, None))
    assert message in " / ".join(each.message for each in problems if each.severity == "error")


@pytest.mark.parametrize(
    ("deck", "message"),
    [
        ("{kind: dice, cards: [{name: A, copies: 5}]}", "this die has 5 faces"),
        ("{kind: dice, size: 16x20mm, cards: [{name: A, copies: 6}]}", "write one length"),
        ("{kind: standees, outline: circle}", "has straight sides"),
        ("{outline: picture, cards: [{name: A}]}", "add `kind: tokens`"),
        ("{kind: tokens, count: 3}", "use a `copies` column"),
        ("{kind: surface, size: a4}", "22 wide to 13 deep"),
        ("{kind: surface, cards: [{name: A}, {name: B}]}", "one surface"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, deck, message):
    (tmp_path / "pnp.yaml").write_text(f"title: x\ndecks:\n  main: {deck}", encoding="utf-8")
    with pytest.raises(PnpError) as caught:
        open_game(Request(str(tmp_path)))
    (problem,) = (each for each in caught.value.problems if each.severity == "error")
    assert message in problem.message
    assert problem.place.line == 3
