"""A built save is changed as TTS would change it, and becomes the project's base."""

import json
import shutil
from collections import Counter
from copy import deepcopy
from pathlib import Path

import pytest

from pnp.simtable.cloud import upload_all
from pnp.simtable.table import Table
from pnp.table.links import file_name, links_in
from pnp.table.reading import objects_in, read_save
from tests.projects import numbered, write_project, write_rows

DECK = "{cards: cards.csv, size: 30x42mm, layout: face, back: back}"
WEB = "https://example.org/"
MODEL = {
    "GUID": "abc123",
    "Name": "Custom_Model",
    "Transform": {"posX": 20.0, "posY": 1.0, "posZ": 9.0},
    "CustomMesh": {"MeshURL": f"{WEB}tower.obj"},
    "LuaScript": "function onLoad() WebRequest.get(unknown.place) end",
    "FromTheFuture": [1, 2],
}


class Designer:
    def __init__(self, folder, output, run_pnp):
        self.folder, self.output, self._run = folder, output, run_pnp
        self.run("build")
        self.base = self.save

    def run(self, command, *options, status=0):
        result = self._run(command, self.folder, "-o", self.output, "--trust", *options)
        assert result.exit_code == status, result.output
        return result.output

    @property
    def save(self):
        return read_save(next((self.output / "tts").glob("*.json")))

    @property
    def deck(self):
        return next(each for each in self.base["ObjectStates"] if each["Name"] == "Deck")

    def take(self, count, x):
        """Cards off the deck, as one loose card or a new pile."""
        deck = self.deck
        taken, left = deck["ContainedObjects"][:count], deck["ContainedObjects"][count:]
        deck.update(ContainedObjects=left, DeckIDs=deck["DeckIDs"][count:])
        pile = deck | {"GUID": f"00000{x}", "GMNotes": "", "ContainedObjects": taken}
        pile = taken[0] if count == 1 else pile | {"DeckIDs": [each["CardID"] for each in taken]}
        return deepcopy(pile | {"Transform": pile["Transform"] | {"posX": x, "posZ": 9.0}})

    def rebuild(self, rows=None, status=0):
        (self.folder / "table.json").write_text(json.dumps(self.base), encoding="utf-8")
        file = self.folder / "pnp.yaml"
        text = file.read_text(encoding="utf-8")
        if "base:" not in text:
            text = text if "table:\n" in text else f"{text}table:\n"
            file.write_text(text.replace("table:\n", "table:\n  base: table.json\n"), "utf-8")
        if rows:
            write_rows(self.folder / "cards.csv", rows)
        said = self.run("build", status=status)
        assert read_save(self.folder / "table.json") == self.base
        return said


@pytest.fixture
def start(tmp_path, run_pnp, monkeypatch):
    monkeypatch.setenv("PNP_JOBS", "1")

    def started(count=8, more="table:\n  deal: 1"):
        folder = write_project(tmp_path / "project", numbered(count, rules="Old."), DECK, more)
        return Designer(folder, tmp_path / "out", run_pnp)

    return started


def where(save):
    """By card, the GUID of what holds it, or its own x."""
    return {
        state["GMNotes"][10:]: holder["GUID"] if holder else state["Transform"]["posX"]
        for state, holder in objects_in(save)
        if state.get("GMNotes", "").startswith("main/")
    }


def test_pieces_are_brought_up_to_date_wherever_they_lie(start):
    designer = start()
    states, deck = designer.base["ObjectStates"], designer.deck["GUID"]
    states.append(designer.take(2, 1))
    states.append(designer.take(1, 2) | {"States": {"2": designer.take(1, 2)}})
    bag = {"GUID": "000003", "Name": "Custom_Model_Bag", "ContainedObjects": [designer.take(1, 3)]}
    states += [MODEL | bag, MODEL]
    designer.base = upload_all(designer.base, lambda link: WEB + file_name(link))
    designer.base |= {"Lighting": {"LightIntensity": 2}, "SkyURL": f"{WEB}sky.png", "New": 1}
    before = where(designer.base)

    rows = numbered(9, rules="New.")
    said = designer.rebuild(rows[1:2] + rows[3:])
    assert "brought 6 pieces up to date; added 1 piece (main/card-9); removed 2 pieces" in said
    save = designer.save
    assert where(save) == {"2": 1, "4": 2, "5": before["5"], **dict.fromkeys("6789", deck)}
    ours = [each for each, _ in objects_in(save) if each.get("GMNotes", "").startswith("main/")]
    assert {each["Description"] for each in ours} == {"New."}
    assert [link for link in links_in(save) if WEB in link] == [f"{WEB}sky.png", f"{WEB}tower.obj"]
    assert MODEL in save["ObjectStates"]
    assert (save["Lighting"], save["New"]) == ({"LightIntensity": 2}, 1)
    designer.run("check")

    designer.run("publish", "--base-url", "https://example.com/game/")
    assert MODEL in read_save(designer.output / "workshop/demo.json")["ObjectStates"]
    designer.run("install", "--saves", designer.output.parent / "Saves")
    assert MODEL in read_save(designer.output.parent / "Saves/demo.json")["ObjectStates"]


def test_the_check_misses_nothing_of_the_base(start):
    designer = start()
    designer.base["ObjectStates"].append(MODEL)
    designer.rebuild()
    save = designer.save
    save["ObjectStates"].remove(MODEL)
    save["Gravity"] = 1
    next(each for each in save["ObjectStates"] if each["Name"] == "Deck")["Transform"]["posX"] += 3
    (designer.output / "tts/demo.json").write_text(json.dumps(save), encoding="utf-8")
    said = designer.run("check", status=1)
    for fault in ("abc123) of the base is missing", "`Gravity` is not", "does not lie where"):
        assert fault in said


def test_our_keys_and_guids_give_way_to_the_bases(start):
    designer = start()
    theirs = designer.deck
    key = next(iter(theirs["CustomDeck"]))
    for state in (theirs, *theirs["ContainedObjects"]):
        sheet = state["CustomDeck"][key] | {"FaceURL": f"{WEB}a.jpg", "BackURL": f"{WEB}b.jpg"}
        state.update(GMNotes="", Memo="", CustomDeck={key: sheet})
    assert "added 8 pieces" in designer.rebuild()
    other, ours = (each for each in designer.save["ObjectStates"] if each["Name"] == "Deck")
    assert other == theirs and key not in ours["CustomDeck"]
    assert ours["Transform"] != theirs["Transform"]
    assert max(Counter(each["GUID"] for each, _ in objects_in(designer.save)).values()) == 1
    designer.run("check")


def test_a_lone_card_becomes_a_deck_and_a_new_size_keeps_the_designers_scale(start):
    designer = start(1, more="")
    card = next(each for each in designer.base["ObjectStates"] if each["Name"] == "Card")
    scale = card["Transform"]["scaleX"]
    card["Transform"] |= {"posX": 7.0, "scaleX": 2 * scale, "scaleZ": 2 * scale}
    designer.base["LuaScript"] = "print('mine')"
    file = designer.folder / "pnp.yaml"
    file.write_text(file.read_text("utf-8").replace("30x42mm", "45x63mm"), "utf-8")
    designer.rebuild(numbered(3))
    [deck] = (each for each in designer.save["ObjectStates"] if each["Name"] != "HandTrigger")
    assert (deck["Transform"]["posX"], len(deck["DeckIDs"])) == (7, 3)
    for each in (deck, *deck["ContainedObjects"]):
        assert each["Transform"]["scaleX"] == pytest.approx(3 * scale, rel=0.01)
    assert designer.save["LuaScript"] == "print('mine')"
    designer.run("check")


def test_our_script_is_replaced_and_deals_from_where_the_deck_now_lies(start):
    designer = start()
    designer.deck["Transform"]["posX"] = 11.0
    designer.base["LuaScriptState"] = "old"
    designer.base["LuaScript"] = designer.base["LuaScript"].replace("\n", "\r\n")
    designer.rebuild()
    assert designer.save["LuaScriptState"] == ""
    table = Table(designer.save)
    table.click("White", "shuffle-and-deal")
    table.settle()
    [deck] = (piece for piece in table.pieces() if piece.type == "Deck")
    assert (round(deck.x), len(deck.contents)) == (11, 7)


@pytest.mark.parametrize(("key", "more"), [("LuaScript", "print(1)"), ("XmlUI", "<Text/>")])
def test_a_script_changed_in_tts_stops_the_build(start, key, more):
    designer = start()
    last = designer.save
    designer.base[key] += more
    assert "table.json: its Global script or UI was changed in TTS" in designer.rebuild(status=1)
    assert designer.save == last
    designer.base |= {"LuaScript": "--[[ Lua code. ]]\nfunction onLoad()\nend", "XmlUI": "<!-- -->"}
    designer.rebuild()
    assert designer.save["LuaScript"] == last["LuaScript"]


def test_a_table_saved_during_a_game_with_rules_starts_afresh(tmp_path, run_pnp):
    source = Path(__file__).parents[3] / "examples" / "loot-line"
    folder = shutil.copytree(source, tmp_path / "p", ignore=shutil.ignore_patterns("output"))
    designer = Designer(folder, tmp_path / "out", run_pnp)
    first = designer.save
    table = Table(first, seated=("White", "Red"))
    assert table.click("White", "start")
    table.settle()
    designer.base = json.loads(json.dumps(table.save()))
    designer.base["ObjectStates"].append(MODEL)
    assert designer.base["LuaScriptState"]
    designer.rebuild()
    assert designer.save["LuaScriptState"] == ""
    notes = [Counter(s.get("GMNotes") for s, _ in objects_in(x)) for x in (first, designer.save)]
    assert notes[1] - notes[0] == {None: 1} and not notes[0] - notes[1]
    designer.run("check")


def test_every_kind_of_piece_is_known_again(tmp_path, run_pnp):
    kinds = ("tokens", "standees", "pawns", "cubes", "dice")
    decks = "".join(f"  {k}: {{kind: {k}, cards: [{{name: Red, copies: 6}}]}}\n" for k in kinds)
    (tmp_path / "p").mkdir()
    (tmp_path / "p/pnp.yaml").write_text(f"title: Bits\ndecks:\n{decks}", encoding="utf-8")
    designer = Designer(tmp_path / "p", tmp_path / "out", run_pnp)
    for state in designer.base["ObjectStates"]:
        state["Transform"]["posX"] += 1
    assert "brought 25 pieces up to date\n" in designer.rebuild()
    assert designer.save == designer.base
    designer.run("check")


def test_what_is_no_base_is_refused(start):
    designer = start()
    designer.base = read_save(designer.output / "tts/objects/main.json")
    assert "this is a Saved Object" in designer.rebuild(status=1)
    bag = {"Name": "Bag"}
    for _ in range(31):
        bag = {"Name": "Bag", "ContainedObjects": [bag]}
    designer.base = {"ObjectStates": [bag]}
    assert "more than 30 deep" in designer.rebuild(status=1)
    (designer.folder / "table.json").rename(designer.folder / "tables.json")
    assert "line 6: there is no file `table.json`; did you mean" in designer.run("build", status=1)
