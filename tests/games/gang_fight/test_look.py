"""The cards, their portraits and the rulebook."""

import csv
import re
from functools import cache
from itertools import combinations

import pypdfium2
import pytest
from PIL import Image, ImageChops, ImageStat

from pnp.drawing.items import GlyphRun, Picture
from pnp.errors import PnpError
from pnp.layout.engine import LayoutEngine
from pnp.printing.inspection import inspect, placed_items, scale_of
from pnp.render.pixels import rasterise
from pnp.resources import TEMPLATES
from pnp.rulebook.rulebook import make_rulebook
from pnp.source.conditions import condition
from tests.games.gang_fight.games import copy_of_source, model, rules_of

LAYOUTS = TEMPLATES / "layouts" / "gang-fight"
FACE = (30, 10, 70, 72)  # at 40 dpi, between the badges and above the name


@cache
def bundled_designer(low_ink=False):
    return LayoutEngine(model().project, low_ink)


def bundled_fighters():
    deck = model().project.deck("fighters")
    return [bundled_designer().lay_out(deck, card) for card in deck.cards]


def with_fighters(folder, rows, portraits=""):
    """The drawings of fighters that are added to a copy of the game."""
    source = copy_of_source(folder)
    with (source / "fighters.csv").open(encoding="utf-8", newline="") as file:
        old = list(csv.DictReader(file))
    with (source / "fighters.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, [*old[0], "Art"])
        writer.writeheader()
        writer.writerows([*old, *({"Points": 5, "Attack": 3, "Defence": 5} | row for row in rows)])
    with (source / "portraits.yaml").open("a", encoding="utf-8") as file:
        file.write(portraits)
    Image.new("RGB", (900, 800), "magenta").save(source / "own.png")
    project = rules_of(source).project
    deck, designer = project.deck("fighters"), LayoutEngine(project)
    return [designer.lay_out(deck, card) for card in deck.cards[len(old) :]]


def runs_of(drawing):
    for item, matrix in placed_items(drawing.items):
        if isinstance(item, GlyphRun):
            yield "".join(glyph.text for glyph in item.glyphs), item.size * scale_of(matrix)


def letters_of(drawing):
    return "".join("".join(text for text, _ in runs_of(drawing)).split())


def face_of(drawing):
    return rasterise(drawing, dpi=40).crop(FACE)


def least_difference(drawings):
    """Of the two most alike faces, the mean difference of a pixel's channels, out of 255."""
    pairs = combinations(map(face_of, drawings), 2)
    return min(sum(ImageStat.Stat(ImageChops.difference(*pair)).mean) / 3 for pair in pairs)


@pytest.mark.parametrize("low_ink", [False, True])
def test_every_piece_fits_and_stays_vector_inside_the_safe_area(low_ink):
    for deck in model().project.decks:
        for card in (*deck.cards, *deck.backs):
            drawing = bundled_designer(low_ink).lay_out(deck, card)
            assert [*drawing.problems, *inspect(card, drawing)] == [], card.key
            assert not any(isinstance(item, Picture) for item, _ in placed_items(drawing.items))


def test_a_fighter_shows_all_its_rules_in_8_pt_or_more():
    deck = model().project.deck("fighters")
    for card in deck.cards:
        drawing, fighter = bundled_designer().lay_out(deck, card), card.values["fighter"]
        power = fighter["power"] or {"text": "", "twist": None}
        wanted = [
            *(fighter["name"], fighter["gang"]["name"], f"{fighter['points']} points"),
            *(trait.upper() for trait in fighter["traits"]),
            *(edge["text"].rstrip(".") for edge in fighter["edges"]),
            *(power["text"], power["twist"]["text"] if power["twist"] else ""),
        ]
        assert all(text.replace(" ", "") in letters_of(drawing) for text in wanted), card.key
        assert ("HERO" in letters_of(drawing)) == fighter["hero"]
        assert min(size for _, size in runs_of(drawing)) > 7.99, card.key
        large = [text for text, size in runs_of(drawing) if size > 24]
        assert large == [str(fighter["attack"]), str(fighter["defence"])]


def test_no_two_portraits_are_alike():
    assert least_difference(bundled_fighters()) > 20


def test_every_fighter_has_an_entry_and_any_two_differ_in_several_parts():
    text = (model().project.folder / "portraits.yaml").read_text(encoding="utf-8")
    entries = {
        name: dict(re.findall(r"([\w-]+): ([\w-]+)", body))
        for name, body in re.findall(r"^    ([^#:\n]+): \{(.*?)\}", text, re.MULTILINE | re.DOTALL)
    }
    assert list(entries) == [card.name for card in model().project.deck("fighters").cards]
    parts = ("head", "ears", "eyes", "nose", "mouth", "hat", "clothes", "prop")
    for one, other in combinations(entries, 2):
        assert sum(entries[one][part] != entries[other][part] for part in parts) >= 3, (one, other)


def test_every_part_is_in_use_so_that_a_copy_of_the_game_gets_them_all():
    drawings = bundled_fighters()
    used = {file for drawing in drawings for file in drawing.inputs if file.suffix == ".svg"}
    assert used == set((LAYOUTS / "portrait").rglob("*.svg"))


def test_every_part_that_can_be_picked_exists():
    text = (LAYOUTS / "portrait.yaml").read_text(encoding="utf-8")
    lists = re.findall(
        r"\b(head|ears|eyes|nose|mouth|hat|clothes|prop|hair|extra): \[(.*?)\]", text
    )
    files = {f"{part}/{name}.svg" for part, names in lists for name in names.split(", ")}
    missing = [file for file in files if not (LAYOUTS / "portrait" / file).exists()]
    assert sorted(missing) == ["extra/none.svg", "hair/none.svg"]


def test_new_fighters_get_portraits_of_their_own(tmp_path):
    names = ["Bob", "Bbo", "Rob", "Grunt 1", "Grunt 2", "Grunt 3", "Гоблин", "Гномик", "X"]
    rows = [{"Name": name, "Gang": "Bog Howlers", "Traits": "wild, armed"} for name in names]
    drawings = with_fighters(tmp_path / "one", rows)
    assert [drawing.problems for drawing in drawings] == [()] * len(names)
    assert least_difference(drawings) > 15
    (alone,) = with_fighters(tmp_path / "other", rows[-1:])
    assert face_of(alone) == face_of(drawings[-1])


def test_a_portrait_follows_its_traits_then_its_entry_then_its_own_art(tmp_path):
    rows = [
        {"Name": "Sneak", "Traits": "sneaky"},
        {"Name": "Chef"},
        {"Name": "Own", "Art": "own.png"},
    ]
    sneak, chef, own = with_fighters(tmp_path, rows, '    chef: {hat: colander, skin: "#f00"}\n')

    def parts(drawing):
        return {f"{file.parent.name}/{file.stem}" for file in drawing.inputs}

    assert parts(sneak) & {"eyes/mask", "eyes/shifty", "eyes/sly"}
    assert "hat/colander" in parts(chef)
    assert face_of(own).getcolors() == [(40 * 62, (255, 0, 255))]


@pytest.mark.parametrize(
    ("entry", "hint"),
    [
        ("{hatt: crown}", "`hat`"),
        ("{hat: crwn}", "`crown`"),
        ("{pose: coky}", "`cocky`"),
        ("{skin: mos}", "`moss`"),
        ("{facing: up}", "left, right"),
        ("{prop: [axe, club]}", "no prop"),
        ("crown", "like {hat: crown"),
    ],
)
def test_a_slip_in_an_entry_is_reported_at_its_line(tmp_path, entry, hint):
    with pytest.raises(PnpError) as raised:
        with_fighters(tmp_path, [{"Name": "Chef"}], f"    Chef: {entry}\n")
    (problem,) = raised.value.problems
    assert hint in problem.message
    lines = problem.place.file.read_text(encoding="utf-8").splitlines()
    assert lines[problem.place.line - 1] == f"    Chef: {entry}"


def test_an_entry_for_no_fighter_is_a_warning(tmp_path):
    assert model().project.problems == ()
    source = copy_of_source(tmp_path, ("portraits.yaml", "Vex Quickshiv:", "Vex Quikshiv:"))
    (problem,) = rules_of(source).project.problems
    assert (problem.severity, problem.place.file.name) == ("warning", "portraits.yaml")
    assert "did you mean `Vex Quickshiv`" in problem.message


def test_a_slip_that_is_saved_later_is_found(tmp_path):
    file = (source := copy_of_source(tmp_path)) / "portraits.yaml"
    assert rules_of(source).project.problems == ()
    file.write_bytes(file.read_bytes().replace(b"Vex Quickshiv:", b"Vex Quikshiv:"))
    (problem,) = rules_of(source).project.problems
    assert "did you mean `Vex Quickshiv`" in problem.message


def test_the_panel_grows_for_a_wordy_fighter(tmp_path):
    wordy = {
        **{"Name": "Bartholomew the Unspeakable", "Hero": "yes", "Traits": "sneaky, weird"},
        **{"Attack": 28, "Defence": 30, "Points": 100, "Flavour": "Goes on and on. " * 5},
        **{"Power": "Interminable Lecture", "Cost": 10, "Effect": "drain 12"},
        "Twist": "ally sneaky: 14",
    }
    edges = [f"{when}: attack +2, defence -1" for when in ("faster", "slower", "sneaky", "big")]
    rows = [
        wordy | {"Name": f"{wordy['Name']} {count}", "Edges": "; ".join(edges[:count])}
        for count in range(5)
    ]
    drawings = list(with_fighters(tmp_path, rows))
    assert len(drawings) == len(rows)
    for drawing in drawings:
        assert drawing.problems == ()
        assert min(size for _, size in runs_of(drawing)) > 7.99


def test_all_fighters_share_one_back():
    decks = [deck for deck in model().project.decks if "fighter" in deck.cards[0].values]
    backs = {bundled_designer().lay_out(deck, back).items for deck in decks for back in deck.backs}
    assert (len(decks), len(backs)) == (2, 1)


def rulebook_text(project, designer):
    faces = {
        card.key: (deck, card) for deck in project.decks for card in (*deck.cards, *deck.backs)
    }
    book = make_rulebook(project, lambda key: designer.lay_out(*faces[key]))
    assert not book.problems
    pages = pypdfium2.PdfDocument(book.pdf)
    return " ".join(" ".join(page.get_textpage().get_text_range() for page in pages).split())


def test_the_rulebook_follows_the_source(tmp_path):
    plain = rulebook_text(model().project, bundled_designer())
    source = copy_of_source(tmp_path)
    settings = (source / "pnp.yaml").read_text(encoding="utf-8").replace(": false", ": true")
    settings = re.sub(r"points: \d+", "points: 77", settings)
    (source / "pnp.yaml").write_text(settings, encoding="utf-8")
    project = rules_of(source).project
    designer = LayoutEngine(project)
    edited = rulebook_text(project, designer)

    for phrase in ("fighters strike together", "Discard your left-over", "None is in force"):
        assert phrase in plain
        assert phrase not in edited
    for phrase in ("at most 77", "forward from any column", "Keep up to three", "(in force)"):
        assert phrase in edited
        assert phrase not in plain
    assert "The idea is Michael Wenman’s" in plain
    assert "the fighters are ours" in plain
    reference = project.deck("reference")
    assert not any(designer.lay_out(reference, card).problems for card in reference.cards)


def test_the_rulebook_counts_every_fighter_that_is_printed():
    project = model().project
    fighters = [card for deck in project.decks for card in deck.cards if "fighter" in card.values]
    text = rulebook_text(project, bundled_designer())
    assert f"{sum(card.copies for card in fighters)} fighters: 48 in 4" in text


def test_each_gang_can_be_picked_out_and_names_itself_on_every_card():
    decks = model().project.decks
    pieces = [(deck, card) for deck in decks for card in deck.cards]
    for gang in model().gangs.values():
        is_member = condition(f"gang = {gang.name}", [card for _, card in pieces])
        picked = [(deck, card) for deck, card in pieces if is_member(card)]
        assert sum(card.copies for _, card in picked) == 12
        for piece in picked:
            assert gang.name.replace(" ", "") in letters_of(bundled_designer().lay_out(*piece))


def test_no_other_card_has_the_fighters_back():
    backs = {deck.id: {back.layout for back in deck.backs} for deck in model().project.decks}
    assert not backs["fighters"] & (backs["gangs"] | backs["reference"])
