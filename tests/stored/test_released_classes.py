"""Classes of pnp 0.1.0 that have changed, used as a program of that time uses them."""

import pickle
import zipfile
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from pnp.build.fingerprints import Inputs
from pnp.build.maker import Maker
from pnp.build.memory import Memory
from pnp.build.receipt import Receipt
from pnp.layout.designer import Designer
from pnp.layout.drawing import Box
from pnp.layout.face import Face
from pnp.layout.gallery import Gallery
from pnp.layout.painter import Painted, Painter
from pnp.layout.text.settings import TextSettings
from pnp.printing.settings import print_settings
from pnp.rulebook.press import Press
from pnp.source.documents import Document
from pnp.source.office import Handler, Package
from pnp.source.reading import Reading
from pnp.source.roles import Roles
from pnp.source.tables import read_table
from pnp.source.translations import Translated

from pnp.build.ownership import Existing
from pnp.check.built import Built
from pnp.commit.staging import staged
from pnp.errors import Place, PnpError
from pnp.game import Game, open_game
from pnp.layout.art import load_art
from pnp.layout.text.fonts import Choice, Fonts
from pnp.layout.text.icon_sets import IconSet, material, rpg_awesome
from pnp.layout.text.icons import Icon, Icons
from pnp.layout.text.lines import Line, Stretch, Word
from pnp.layout.text.markup import Look, Span
from pnp.layout.text.shaper import Shaper
from pnp.layout.text.style import TextStyle
from pnp.ledger import Ledger
from pnp.printing.imposition import Slot, impose
from pnp.render.stamp import compile_drawing
from pnp.rulebook.blocks import Blocks
from pnp.rulebook.figures import Figures
from pnp.rulebook.manuscript import Manuscript
from pnp.rulebook.tables import Tables
from pnp.simtable.engine import Engine
from pnp.simtable.switches import draw_switches
from pnp.source.request import Request
from pnp.source.rows import Grid, ReadOptions
from pnp.table.planning import plan_table
from pnp.watch import gallery
from pnp.watch.pictures import CardPictures
from tests.projects import write_project

PROJECT = "title: Duel\ncredits: [Ann]\ndecks: {cards: {cards: cards.csv}}\n"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="10">{}</svg>'
KNIGHT, WITCH = "cards/knight", "cards/witch"


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("duel")
    (folder / "pnp.yaml").write_text(PROJECT)
    (folder / "cards.csv").write_text("name,quantity,text\nKnight,2,Charge.\nWitch,1,Curse.\n")
    (folder / "bar.svg").write_text(SVG.format('<rect width="20" height="10"/>'))
    return open_game(Request(str(folder))).project


def test_positional_arguments_keep_their_places(project):
    options = ReadOptions(None, None, None, None, True, False)
    assert options == ReadOptions(all_rows=True, in_project=False)
    assert options.how("sheet", "Cards") == "--sheet Cards"
    usual = TextStyle()
    first = (
        "font size min_size shrink weight italic colour outline align valign line_height "
        "paragraph_gap letter_spacing case numerals wrap"
    )
    style = TextStyle(*(getattr(usual, name) for name in first.split()), False, False, 2.0, True)
    assert style == TextStyle(markup=False, keywords=False, icon_scale=2.0, one_colour=True)
    reading = Reading(project.folder, project.document, False, None, {}, [], set(), True, True)
    assert reading.online is True and reading.is_translated is True
    assert Grid(Place(), [], [], {3}, 7) == Grid(Place(), _columns={3}, _letters=7)
    painted = Painted((), (), (), 3, 4, ["red"])
    assert (painted.elements, painted.segments, painted.values) == (3, 4, ["red"])


def test_crediting(project):
    assert project.crediting(["Bo", "Ann"]).credits == ("Ann", "Bo")
    assert project.credits == ("Ann",)


def test_built_draws_the_cards_once(project, tmp_path):
    built = Built(tmp_path, project, None)
    assert list(built.stamps) == [card.key for _, card in project.faces()]
    assert built.stamps[WITCH].name == compile_drawing(built.designer.drawing_of(WITCH)).name
    assert built.stamps is built.stamps and built.designer is built.designer
    assert isinstance(built.designer, Designer)


def test_a_ledger_writes_at_once_and_replaces_only_its_own(tmp_path):
    folder = tmp_path / "new"
    ledger = Ledger(folder)
    assert isinstance(ledger, Ledger) and ledger.folder == folder
    assert ledger.write("in/a.txt", b"one") == folder / "in" / "a.txt"
    assert ledger.write("in/a.txt", b"two").read_bytes() == b"two"
    (folder / "theirs.txt").write_bytes(b"theirs")
    ledger.refuse_conflicts({"in/a.txt": b"three", "theirs.txt": b"theirs", "b.txt": b""})
    with pytest.raises(PnpError, match="pnp did not write this"):
        ledger.write("theirs.txt", b"ours")
    (folder / "in" / "a.txt").write_bytes(b"edited")
    with pytest.raises(PnpError, match=r"changed or saved over.*; go away") as raised:
        Ledger(folder=folder).refuse_conflicts({"in/a.txt": b"", "theirs.txt": b""}, "go away")
    assert len(raised.value.problems) == 2


def test_a_ledger_removes_only_its_own(tmp_path):
    ledger = Ledger(tmp_path, "written.json")
    for name in ("kept", "old", "edited"):
        ledger.write(name, b"ours")
    (tmp_path / "edited").write_bytes(b"theirs")
    ledger.keep_only(["kept"])
    assert {file.name for file in tmp_path.iterdir()} == {"kept", "edited", "written.json"}
    assert Ledger(tmp_path, name="written.json").write("kept", b"new").read_bytes() == b"new"


def test_slots(project):
    deck = project.decks[0]
    knight, witch = deck.cards
    placed = impose(project, {KNIGHT: 1}, print_settings(project))[0].slots[0]
    assert placed.card == knight
    slot = Slot(deck, knight, placed.cut, placed.whole, placed.turn)
    assert (slot.deck, slot.card, slot.band) == (deck, knight, 0)
    assert slot.outline(1) == placed.outline(1)
    assert slot == Slot(deck=deck, card=knight, cut=slot.cut, whole=slot.whole, turn=slot.turn)
    assert replace(slot, card=witch, band=2) == Slot(
        deck, witch, slot.cut, slot.whole, slot.turn, 2
    )
    assert pickle.loads(pickle.dumps(slot)).card == knight


def test_roles():
    roles = Roles("Name", None, "Copies", text=("Rules",))
    assert roles == Roles(name="Name", quantity="Copies", text=("Rules",))
    assert dict(roles.items())["quantity"] == ("Copies",)


def test_fonts_and_icons_use_the_settings_that_they_are_given(project):
    data = {"icons": {"bar": "bar.svg"}, "fonts": {"title": "No Such Font"}, "keywords": "bold"}
    document = Document(project.document.file, data)
    settings = TextSettings(document)
    assert settings.document is document and settings.fallbacks == []
    (problem,) = settings.problems
    assert "`keywords` needs a line for each name" in problem.message
    icon = Icons(project, settings).find("bar").icon
    assert (icon.aspect, icon.file.name) == (2, "bar.svg")
    assert Icons(project, settings=TextSettings(project.document)).find("bar").icon is None
    assert "No Such Font" in Fonts(project, settings).family("title").problems[0].message


def test_an_icon_is_made_from_a_file(project):
    file, box, black = project.folder / "bar.svg", Box(0, 0, 20, 10), TextStyle().colour
    icon = Icon(2, file, (), None, 1.5, ("Ann",))
    assert (icon.file, icon.scale, icon.credits) == (file, 1.5, ("Ann",))
    assert icon.item(box, black) == Icon(2, file=file).item(box, black)
    assert icon.item(box, black).items
    assert replace(icon, scale=2).file == file and replace(icon, file=None).file is None


@pytest.mark.parametrize("load", [material, rpg_awesome])
def test_icon_sets(load):
    icons = load()
    assert icons.glyph_of("axe") == icons.face.glyph_of(icons.letters["axe"]) > 0
    assert icons.face.file.face.glyph_count > 400
    assert Choice(icons.face).face is icons.face
    letters = {"chop": icons.letters["axe"]}
    own = IconSet(face=icons.face, letters=letters, height=1, credit="")
    assert own == IconSet(icons.face, letters, 1, "")
    assert (own.glyph_of("chop"), own.letters) == (icons.glyph_of("axe"), letters)


def test_a_look_of_the_preview_knows_its_past(tmp_path):
    folder = write_project(tmp_path / "game", [{"name": "Ant"}, {"name": "Bee"}])
    cards = gallery.Gallery(Request(str(folder)))
    cards.refresh()
    first = cards.looks["main/ant"].stamp
    layout = folder / "layouts/face.yaml"
    layout.write_text(layout.read_text("utf-8").replace("{{ name", "A {{ name"), "utf-8")
    for _ in range(2):
        cards.refresh()
        assert (cards.looks["main/ant"].before, cards.looks["main/ant"].edit) == (first.name, 1)
    made = replace(gallery.Look(first, "X"), edit=2)
    assert (made.stamp, made.before, made.edit) == (first, "X", 2)


def test_pieces_of_text(project):
    look = Look(bold=True, scale=2)
    shaper = Shaper(Fonts(project, TextSettings(project.document)), TextStyle(), "en")
    piece = shaper.icon_piece(Icon(1), look=look, level=0)
    assert piece.look == Span("a", look).look == Stretch("a", look).look == look
    word = Word("a", (), 1, (), 0, (), 0, 3)
    assert word.icon_height == Line([word], 1, 3, 0, True).icon_height == 3


def test_renamed_fields_are_keywords_still():
    look = Look(bold=True)
    assert Span(text="a", look=look) == Span("a", Look())._replace(look=look) == Span("a", look)
    line = Line(words=[], width=1, icon_height=3, level=0, is_last=True)
    assert pickle.loads(pickle.dumps(line)) == ([], 1, 3, 0, True)


def test_a_maker_is_given_stamps(project, tmp_path):
    designer, memory = Designer(project), Memory()
    stamps = {
        card.key: compile_drawing(designer.lay_out(deck, card)) for deck, card in project.faces()
    }
    with staged(tmp_path / "out") as staging:
        existing, plan = Existing(staging.folder, memory), plan_table(project, None)
        maker = Maker(Game(project, None), plan, stamps, existing, memory, Inputs(0, {}))
        maker.make(lambda *_: None)
        assert f"cards/{KNIGHT}.png" in {made.path for made in maker.made.values()}


def test_art(project, tmp_path):
    found = Gallery(project).find("bar.svg", (None,))
    assert found.art.artwork.width == 20 and found.art.warnings() == ()
    (tmp_path / "flowed.svg").write_text(SVG.format("<flowRoot/>"))
    (warning,) = load_art(tmp_path / "flowed.svg").warnings()
    assert "flowed text" in warning.message


def test_a_face_and_its_painter(project):
    deck, gallery = project.decks[0], Gallery(project)
    face = Face(deck, None, deck.cards[0], None, None, gallery=gallery, low_ink=False)
    assert face.gallery is gallery
    assert Painter(face=face, expander=None, memory={}).paint([], None, Box(0, 0, 1, 1), None) == []


def test_lists_are_read(project):
    reading = Reading(project.folder, project.document, False)
    (table,) = reading.tables("cards.csv", ("decks", "cards"), ReadOptions())
    assert table == read_table(project.folder / "cards.csv")
    assert Translated(table=table, own="en", declared=frozenset()).table is table


def test_the_parts_of_a_workbook(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("small.xml", '<x:a r:id="1"><b/></x:a>')
        archive.writestr("long.xml", f"<a>{'<b/>' * 50_000}</a>")
    seen = []

    class First(Handler):
        def start(self, tag, attributes):
            seen.append(tag)
            self.done = True

    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        package = Package(archive, tmp_path / "a.zip")
        assert package.elements("small.xml") == [("a", {"id": "1"}), ("b", {})]
        assert package.elements("absent.xml") == []
        package.parse("long.xml", First())
    assert 0 < len(seen) < 50_000


def test_a_rulebook_is_set_in_strips(project):
    file = project.folder / "notes.md"
    file.write_text("Draw a card.\n\n| a | b |\n|---|---|\n| 1 | 2 |\n")
    manuscript = Manuscript(project, file)
    press = Press(project, manuscript, Designer(project).drawing_of)
    figures = Figures(press=press)
    paragraph, table = manuscript.blocks
    strips = Blocks(press=press, figures=figures, top_level=1).strips([paragraph], 300)
    assert sum(bool(strip.items) for strip in strips) == 1
    assert any(strip.items for strip in Tables(press=press, figures=figures).strips(table, 300))


def test_what_a_build_remembers():
    assert Memory(faces={"recipe": 1}).faces == {"recipe": 1}
    assert Receipt(None, {}, False).holds() and not Receipt(None, {}, True).holds()


def test_earlier_pictures_stay(project, tmp_path):
    stamps = Built(Path(), project, None).stamps
    knight, witch = stamps[KNIGHT], stamps[WITCH]
    pictures = CardPictures(tmp_path)
    pictures.show([knight], [])
    png = pictures.png(knight.name)
    pictures.show([witch], earlier=[knight.name])
    assert png and pictures.png(knight.name) == png
    pictures.show([witch], ())
    assert pictures.png(knight.name) is None


def test_an_engine_starts():
    engine = Engine(1, draw_switches(Random(1), {}), (20, 20), None, 1_000_000)
    engine.open({"ObjectStates": []})
    assert engine.save({})["ObjectStates"] == []
