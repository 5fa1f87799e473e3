import pytest

from pnp.simtable.table import Table
from tests.simtable.saves import card, chat, complaints, deck, save_of, table_of

PIECES = (card("ace", 5), deck("pile", "abc", -5))
NAMES = 'local ace, pile = getObjectFromGUID("ace"), getObjectFromGUID("pile") '
XML = '<Text id="title">Hello</Text>'


def running(lua, **switches):
    return table_of(*PIECES, lua=f"function onLoad()\n{NAMES}\n{lua}\nend", xml=XML, **switches)


MISUSE = {
    "ace.setPositon({0, 1, 0})": "TTS has no Object.setPositon; did you mean `setPosition`?",
    "ace.colour = 1": "TTS has no Object.colour",
    "ace.is_face_down = true": "read-only",
    "ace:flip()": "with a dot",
    "ace.setLock('yes')": 'must be true or false, not the string "yes"',
    "ace.setPosition({0, 1})": "must be a vector",
    "ace.setPosition({0, 0/0, 1})": "must be a vector",
    "ace.setName(nil)": "must be a string, not nil",
    "ace.highlightOn('Mauve')": "must be a colour",
    "ace.setHiddenFrom({'white'})": "a player's colour",
    "ace.takeObject({})": "holds nothing",
    "pile.takeObject({postion = {0, 1, 0}})": "unknown key `postion`; did you mean `position`?",
    "pile.takeObject({index = 0, guid = 'a'})": "both",
    "pile.takeObject({index = 3})": "index 3",
    "ace.createButton({label = 'x'})": "lacks the key `click_function`",
    "ace.editButton({index = 0})": "no button 0",
    "Wait.frames(print, 0.5)": "a whole number",
    "Wait.seconds(print, 1)": "TTS has no Wait.seconds",
    "local _ = Player.Grey": "TTS has no Player.Grey",
    "broadcastToColor('hi', 'Red')": "nobody sits",
    "Notes.editNotebookTab({index = 4})": "no tab 4",
    "JSON.encode({ace})": "store its GUID",
    "UI.setAttribute('titel', 'text', 'x')": "did you mean `title`?",
    "UI.setAttribute('title', 'fontsize', 3)": "did you mean `fontSize`?",
    "UI.setAttribute('title', 'active', 'no')": "must be one of true, false",
    "UI.setAttribute('title', 'visibility', 'White,Green')": "joined by |",
    "UI.setXmlTable({{tag = 'Label'}})": "no element <Label>",
    "UI.setXml('<Text>')": "not well formed",
}


@pytest.mark.parametrize(("lua", "message"), MISUSE.items())
def test_misuse_is_one_fault_with_its_line_even_inside_pcall(lua, message):
    for code in (lua, f"pcall(function() {lua} end)"):
        (fault,) = running(code).faults
        assert message in fault.message
        assert (fault.script, fault.line) == ("Global", 3)


@pytest.mark.parametrize(
    ("lua", "message"),
    [
        ("spawnCard()", "line 3: attempt to call global 'spawnCard'"),
        ("error({})", "string expected, got table"),
        ("ace.createButton({click_function = 'nope'})", "`nope` is not a global function"),
        ("ace.destruct() Wait.frames(function() ace.getName() end)", "destroyed (Card ace)"),
        ("pile.putObject(ace) Wait.frames(function() return ace.guid end)", "destroyed"),
        ("function go() end startLuaCoroutine(Global, 'go')", "return 1"),
        ("x = = 1", "line 3: unexpected symbol"),
    ],
)
def test_other_mistakes_are_faults(lua, message):
    assert message in complaints(running(lua))


@pytest.mark.parametrize(
    ("xml", "message"),
    [
        ("<Panel>\n<Buton/></Panel>", "line 2: TTS's UI has no element <Buton>; did you mean"),
        ('<Text colour="red"/>', "<Text> has no attribute `colour`"),
        ('<Text color="#12"/>', "must be a colour"),
        ('<Text id="a"/><Text id="a"/>', "two UI elements have the id `a`"),
        ('<Button onClick="missing(3)"/>', "`missing`, which is not a global function"),
        ("<Text>a & b</Text>", "not well formed"),
        ("<Panel>" * 500, "nested"),
    ],
)
def test_the_saves_xml_is_checked(xml, message):
    assert message in complaints(table_of(xml=xml))


def test_a_caught_lua_error_is_no_fault_and_a_failed_handler_stops_no_other():
    lua = (
        "pcall(error, 'x') Wait.frames(function() error('first') end) Wait.frames(|| print('next'))"
    )
    table = running(lua)
    assert [fault.message for fault in table.faults] == ["first"]
    assert chat(table) == ["next"]


def test_documented_calls_that_are_not_simulated_are_reported_as_not_checked():
    table = running(
        "ace.addForce({0, 1, 0}) Turns.pass_turns = true print('on') Physics.cast({})[1].x = 1"
    )
    assert table.faults == []
    assert table.unchecked[:3] == ["Object.addForce", "Turns.pass_turns", "Physics.cast"]
    assert chat(table) == ["on"]


def test_an_unsimulated_action_excuses_no_later_mistake():
    assert "TTS has no" in complaints(running("ace.addForce({0, 1, 0}) ace.jump()"))


@pytest.mark.parametrize(
    "name", ["python", "io", "require", "load", "debug", "os.execute", "world"]
)
def test_scripts_reach_neither_python_nor_files(name):
    assert table_of().evaluate(f"return {name} == nil") is True


@pytest.mark.parametrize(
    ("lua", "message"),
    [
        ("while true do end", "ran too long"),
        ("while true do pcall(function() while true do end end) end", "ran too long"),
        ("coroutine.wrap(function() while true do end end)()", "ran too long"),
        ("Wait.frames(function() while true do getObjects() end end)", "ran too long"),
        ("t = ('x'):rep(2 ^ 30)", "memory"),
        ("while true do pcall(string.rep, 'x', 2 ^ 30) end", "memory"),
        ("local function f() return 1 + f() end f()", "overflow"),
    ],
)
def test_a_runaway_script_is_stopped_and_the_table_can_still_be_seen(lua, message):
    table = Table(save_of(*PIECES, lua=lua), instructions=5_000_000)
    assert message in complaints(table)
    assert table.settle()
    assert table.piece("ace").name == "The ace"


@pytest.mark.parametrize(
    "damage",
    [
        {"ObjectStates": None},
        {"ObjectStates": [3, {"Name": 4, "Transform": "x", "ContainedObjects": 1}]},
        {"ObjectStates": [{"Name": "Deck", "ContainedObjects": [], "CustomDeck": [1]}]},
        {"LuaScript": 5, "XmlUI": [], "TabStates": {"0": 1}, "Hands": 2},
        {"LuaScript": "print('\ud800')"},
    ],
)
def test_a_damaged_save_loads_without_a_crash(damage):
    table = Table(save_of() | damage)
    assert len(Table(table.save()).pieces()) == len(table.pieces())


def test_half_a_character_does_not_break_the_table():
    table = running("ace.setName(('é'):sub(1, 1) .. 'ñ') print(('€'):sub(2))")
    assert (table.piece("ace").name, table.faults) == ("?ñ", [])


def test_object_scripts_have_their_own_globals_and_events():
    script = """
        secret = 1
        function onLoad() self.createButton({click_function = "hit", function_owner = self}) end
        function hit(object, colour) print(colour, Global.call("twice", 4), object == self) end
        function onPickUp(colour) print("lifted", type(self)) end
        function onSave() return "kept" end
    """
    table = table_of(
        card("ace", LuaScript=script), lua="function twice(n) return secret or 2 * n end"
    )
    assert table.press("Green", "ace", 0) and table.pick_up("White", "ace")
    assert chat(table) == ["Green\t8\ttrue", "lifted\tuserdata"]
    assert table.save()["ObjectStates"][-1]["LuaScriptState"] == "kept"


@pytest.mark.parametrize(
    ("lua", "expected"),
    [
        ("JSON.encode({})", "[]"),
        ("JSON.encode({[1] = 'a', [3] = 0.5})", '["a",null,0.5]'),
        ("JSON.encode({1, b = {c = false}})", '{"1":1,"b":{"c":false}}'),
        ("JSON.decode(JSON.encode({1, b = 2}))['1']", 1),
        ("""JSON.decode('[null, -2e1, "a\\\\n"]')""", {2: -20, 3: "a\n"}),
        ("""JSON.decode('"\\\\u00e9"')""", "Ã©"),
        ("JSON.decode('')", None),
        ("(pcall(JSON.decode, '{\"a\":'))", False),
        ("(pcall(string.format, '%d%% %s', 1, true))", False),
        ("(pcall(table.remove, {}, 1))", False),
        ("(pcall(table.remove, {}))", True),
        ("(pcall(table.sort, {2, 2}, function(a, b) return a <= b end))", False),
        ("(pcall(string.match, ('x'):rep(300), '^(.-)$'))", False),
        ("(function(t) table.insert(t, 1, nil) return t end)({7})", [7, 1]),
        ("{math.fmod(5, 3), math.modf(-1.5)}", [-1, -2, 0.5]),
        ("{tonumber('1,5'), tonumber('0x10')}", [15]),
        ("{(Vector(1, 2, 2) * 2):magnitude(), Vector({1, 2, 3})[3]}", [6, 3]),
        ("Vector(0, 0, 1):rotateOver('y', 90) == Vector(1, 0, 0)", True),
        ("{Color.fromHex('#ff0000'):toHex(), Color.Red:toString()}", ["ff0000", "Red"]),
    ],
)
def test_libraries_have_the_quirks_of_tts(lua, expected):
    assert table_of(old_moonsharp=True).evaluate(f"return {lua}") == expected


def test_moonsharps_own_syntax_runs():
    assert chat(running('print((|a, b| a != b)(1, 2), "\\u{e9}")')) == ["true\té"]


def test_a_seed_decides_everything():
    lua = "for key in pairs({a = 1, b = 2, c = 3}) do print(key, math.random(99), os.time()) end"
    games = [chat(running(lua + " pile.shuffle()", seed=seed)) for seed in (1, 1, 2)]
    assert games[0] == games[1] != games[2]
    drawn = [table_of(seed=seed).switches for seed in range(20)]
    assert all(len({switches[name] for switches in drawn}) > 1 for name in drawn[0])


def test_more_locals_than_lua_allows_are_not_checked():
    table = table_of(lua="local x = 1 " * 300, xml='<Button onClick="go"/>')
    assert table.faults == [] and "more variables" in table.unchecked[0]
