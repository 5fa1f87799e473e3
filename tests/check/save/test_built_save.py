"""The save's checker passes what means the same, and catches each kind of damage."""

import json
import random
import shutil
from dataclasses import replace

import pytest
from PIL import Image, ImageDraw

from pnp.check.save.built_save import check_save
from pnp.files import file_digest
from pnp.table.links import file_link, file_name, link_slots, relink
from tests.table.projects import build, deck, pile_of, project, read_save

GAME = project(
    deck("main", 9, copies=2),
    deck("quests", 4, size=(24, 16), backs=("easy", "hard", None)),
    deck("coins", 2, copies=4, size=(16, 16), kind="tokens", outline="circle"),
    deck("hexes", 1, size=(20, 17.32), kind="tokens", outline="hexagon", backs=(None,)),
    deck("map", 1, size=(60, 40), kind="board", outline="rectangle", backs=(None,)),
    settings="table: {deal: 2, dice: 2d6}",
)


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    return build(GAME, tmp_path_factory.mktemp("Zoë's build"))


class Copy:
    """A good build to damage. `save` is written back before the check."""

    def __init__(self, original, folder):
        shutil.copytree(original.folder, folder)
        self.built = replace(original, folder=folder)
        self.tts = folder / "tts"
        self.rename({})
        self.save = read_save(self.built)
        self.deck = pile_of(self.save, "deck:main")
        self.cards = self.deck["ContainedObjects"]

    def rename(self, names):
        def link_of(name):
            return file_link(self.tts / "assets" / names.get(name, name))

        for file in self.tts.rglob("*.json"):
            save = json.loads(file.read_bytes())
            relink(save, link_of)
            file.write_text(json.dumps(save), encoding="utf-8")
        if names:
            relink(self.save, link_of)

    def sheets(self, notes="deck:main"):
        pile = pile_of(self.save, notes)
        for state in (pile, *pile["ContainedObjects"]):
            yield from state["CustomDeck"].values()

    def set_sheets(self, notes="deck:main", **values):
        for sheet in self.sheets(notes):
            sheet.update(values)

    def asset(self, side="FaceURL"):
        return self.tts / "assets" / file_name(next(self.sheets())[side])

    def repaint(self, paint, side="FaceURL", **encoding):
        """Change a picture, and name it by its new content as a build would."""
        file = self.asset(side)
        picture = Image.open(file).convert("RGB")
        (paint(picture) or picture).save(file, **{"quality": 95, "subsampling": 0} | encoding)
        self.rename({file.name: file.rename(file.with_stem(file_digest(file))).name})

    def findings(self):
        (self.tts / "orchard.json").write_text(json.dumps(self.save, indent=3), encoding="utf-8")
        return check_save(self.built)


@pytest.fixture
def copy(original, tmp_path):
    return Copy(original, tmp_path / "copy")


def drop_card(copy):
    del copy.cards[4], copy.deck["DeckIDs"][4]


def add_card(copy):
    copy.cards.append(copy.cards[0] | {"GUID": "abcdef"})
    copy.deck["DeckIDs"].append(copy.cards[0]["CardID"])


def set_id(copy, index, card_id):
    copy.cards[index]["CardID"] = copy.deck["DeckIDs"][index] = card_id


def swap_ids(copy):
    six, eight = copy.deck["DeckIDs"][10], copy.deck["DeckIDs"][14]
    set_id(copy, 10, eight)
    set_id(copy, 14, six)


def dab(colour, side):
    return lambda picture: ImageDraw.Draw(picture).rectangle(
        (290, 150, 289 + side, 149 + side), colour
    )


def swap_backs(copy):
    easy, hard = pile_of(copy.save, "deck:quests")["ContainedObjects"][:2]
    easy["GMNotes"], hard["GMNotes"] = hard["GMNotes"], easy["GMNotes"]


def swap_token_sides(copy):
    image = pile_of(copy.save, "coins/c1")["CustomImage"]
    image["ImageURL"], image["ImageSecondaryURL"] = image["ImageSecondaryURL"], image["ImageURL"]


def clash(copy):
    pile_of(copy.save, "deck:quests")["CustomDeck"] |= dict.fromkeys(
        copy.deck["CustomDeck"], next(copy.sheets("deck:quests"))
    )


def remove(kind):
    def damage(copy):
        states = copy.save["ObjectStates"]
        states.remove(next(state for state in states if state["Name"] == kind))

    return damage


def thin_saved_object(copy):
    file = copy.tts / "objects/coins.json"
    saved = json.loads(file.read_bytes())
    saved["ObjectStates"][0]["ContainedObjects"].pop()
    file.write_text(json.dumps(saved), encoding="utf-8")


def stray_link(copy):
    node, key = next(link_slots(pile_of(copy.save, "map/c1")))
    node[key] = f"file:///D:/elsewhere/{file_name(node[key])}"


def truncate(file):
    file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])


DAMAGE = {
    "card dropped": (drop_card, "card main/c3: this holds 1 copy, but the source calls for 2"),
    "card added": (add_card, "card main/c1: this holds 3 copies"),
    "near-identical ids swapped": (swap_ids, "card main/c6: slot 7 shows main/c8, not main/c6"),
    "DeckIDs reversed": (lambda c: c.deck["DeckIDs"].reverse(), "its deck's `DeckIDs` says"),
    "id of no sheet": (lambda c: set_id(c, 0, 4200), "there is no sheet 42"),
    "id past the grid": (lambda c: set_id(c, 0, c.cards[0]["CardID"] + 50), "has no slot 50"),
    "wrong grid": (lambda c: c.set_sheets(NumWidth=4), "do not divide into a grid of 4 x 3"),
    "grid of another shape": (lambda c: c.set_sheets(NumWidth=9), "not the shape of the card"),
    "empty grid": (lambda c: c.set_sheets(NumWidth=0), "is 0 x 3"),
    "a dot repainted": (lambda c: c.repaint(dab("black", 4)), "card main/c2: slot 1 does not show"),
    "a patch tinted": (lambda c: c.repaint(dab("#f4ecb8", 30)), "card main/c2: slot 1 does not"),
    "back repainted": (
        lambda c: c.repaint(lambda picture: picture.rotate(180), "BackURL"),
        "does not show what cards/main/backs/back.png does",
    ),
    "sheet shrunk": (lambda c: c.repaint(lambda p: p.resize((189, 261))), "too coarse"),
    "sheet oversized": (lambda c: c.repaint(lambda p: p.resize((4200, 3))), "oversized"),
    "sheet in CMYK": (lambda c: c.repaint(lambda p: p.convert("CMYK")), "CMYK"),
    "sheet cut short": (lambda c: truncate(c.asset()), "this picture is damaged"),
    "sheet missing": (lambda c: c.asset().unlink(), "which is missing"),
    "backs swapped": (swap_backs, "shows quests/backs/hard, not quests/backs/easy"),
    "own backs off": (lambda c: c.set_sheets("deck:quests", UniqueBack=False), "card quests/c1"),
    "faces as the back": (
        lambda c: c.set_sheets(BackURL=next(c.sheets())["FaceURL"]),
        "main/backs/",
    ),
    "a face as the mask": (lambda c: c.set_sheets(BackIsHidden=False), "main/c9: `BackIsHidden`"),
    "wrong outline": (lambda c: c.set_sheets(Type=4), "the source says rounded"),
    "sideways lost": (
        lambda c: pile_of(c.save, "deck:quests").update(SidewaysCard=False),
        "disagree on `SidewaysCard`",
    ),
    "wrong size": (lambda c: c.deck["Transform"].update(scaleX=1, scaleZ=1), "its scale is 1 x 1"),
    "misnamed": (lambda c: c.cards[0].update(Nickname="Joker"), "its `Nickname` is `Joker`"),
    "token's sides swapped": (swap_token_sides, "card coins/c1: this picture"),
    "sheet keys clash": (clash, "stands for different sheets"),
    "GUID twice": (lambda c: c.cards[1].update(GUID=c.deck["GUID"]), "has the same GUID as"),
    "GUID malformed": (lambda c: c.deck.update(GUID="deck"), "not six hexadecimal digits"),
    "key misspelt": (lambda c: c.deck.update(NickName="x"), "did you mean `Nickname`?"),
    "key missing": (lambda c: c.deck.pop("Transform"), "`Transform` is missing"),
    "wrong type": (lambda c: c.set_sheets(NumWidth="3"), "where TTS writes a whole number"),
    "stray link": (stray_link, "card map/c1: the link `file:///D:/elsewhere/"),
    "link in the script": (
        lambda c: c.save.update(LuaScript=f"back = '{next(c.sheets())['BackURL']}'"),
        "a script holds a link",
    ),
    "script removed": (lambda c: c.save.update(LuaScript=""), "the script is missing"),
    "hand zone removed": (remove("HandTrigger"), "White has no hand zone"),
    "hands shown": (lambda c: c.save["Hands"].update(Hiding=2), "not hidden"),
    "die removed": (remove("Die_6"), "there are 1 of the Die_6"),
    "snap point removed": (lambda c: c.save["SnapPoints"].pop(), "the snap point at"),
    "off the table": (lambda c: c.deck["Transform"].update(posX=60), "is not on the table"),
    "no thumbnail": (lambda c: (c.tts / "orchard.png").unlink(), "thumbnail is missing"),
    "wrong thumbnail": (
        lambda c: Image.new("RGB", (9, 9)).save(c.tts / "orchard.png"),
        "256 x 256",
    ),
    "Saved Object missing": (
        lambda c: (c.tts / "objects/map.json").unlink(),
        "map.json: this file",
    ),
    "Saved Object short": (thin_saved_object, "coins.json, card coins/c1: this holds 3 copies"),
    "Saved Object cut short": (lambda c: truncate(c.tts / "objects/main.json"), "not valid JSON"),
    "card image missing": (
        lambda c: (c.built.folder / "cards/main/c2.png").unlink(),
        "card main/c2: slot 1 cannot be compared",
    ),
}


def test_a_good_build_passes(original):
    assert check_save(original) == []


@pytest.mark.parametrize("name", DAMAGE)
def test_damage_is_caught(copy, name):
    damage, finding = DAMAGE[name]
    damage(copy)
    errors = [problem for problem in copy.findings() if problem.severity == "error"]
    assert any(finding in str(error) for error in errors), "\n".join(map(str, errors))
    assert all(error.place.file for error in errors)


def test_a_save_that_means_the_same_passes(copy):
    copy.cards.reverse()
    copy.deck["DeckIDs"].reverse()
    copy.deck["Tags"] = ["mine"]
    copy.save["LuaScript"] += "\nlocal harmless = 1"
    for card in copy.cards:
        del card["CustomDeck"]
    copy.repaint(lambda picture: None, quality=80, subsampling="4:2:0")
    assert copy.findings() == []


def test_a_moved_build_is_judged_by_its_own_assets(original, tmp_path):
    moved = replace(original, folder=shutil.copytree(original.folder, tmp_path / "moved"))
    (warning,) = check_save(moved)
    assert warning.severity == "warning"
    assert "its links point to" in warning.message
    next((moved.folder / "tts/assets").iterdir()).unlink()
    assert any("which is missing" in problem.message for problem in check_save(moved))


def test_no_value_anywhere_crashes_the_checker(copy):
    chance = random.Random(7)
    good = json.dumps(copy.save)
    for _ in range(25):
        copy.save = json.loads(good)
        for _ in range(6):
            node = copy.save
            while True:
                key = chance.choice(list(node) if isinstance(node, dict) else range(len(node)))
                key = "ObjectStates" if node is copy.save and chance.random() < 0.8 else key
                if not (
                    node[key] and isinstance(node[key], dict | list) and chance.random() < 0.95
                ):
                    break
                node = node[key]
            node[key] = chance.choice([None, -1, 10**50, "", "\0", [], [[]], {"x": {}}, 1.5, True])
        assert copy.findings()


@pytest.mark.parametrize("dpi", [97, 160, 299])
def test_reduced_pictures_are_judged_as_strictly(tmp_path, dpi):
    game = project(*GAME.decks, settings=f"table: {{dpi: {dpi}}}")
    copy = Copy(build(game, tmp_path / "original"), tmp_path / "copy")
    assert copy.findings() == []
    swap_ids(copy)
    assert {problem.place.card for problem in copy.findings()} == {"main/c6", "main/c8"}
