import json
from types import SimpleNamespace

import pytest

from pnp.check.built import Built
from pnp.check.save.dialect import check_dialect, differences
from pnp.lua.sandbox import Sandbox
from pnp.lua.syntax import standard_lua
from tests.simtable.saves import card, save_of, thing

DIFFERENT = {
    "for _, v in ipairs(t) do local x end": "bare `local`",
    "for k in pairs(t) do while k do if k then local a, b end end end": "bare `local`",
    "for i = 1, 3 do goto done end ::done::": "`goto` out of a loop",
    "for i = 1, 3 do for j = 1, 3 do goto next end ::next:: end": "`goto` out of a loop",
    "for i = 1, 3 do while x do function t:f() end end end": "breaks a `for` loop",
    "local m = require 'm'": "no `require`",
    "io.open('f')": "no `io`",
    "os.execute('ls')": "no `os.execute`",
    "x = table.move(a, 1, 2, 3)": "no `table.move`",
    "x = 7 // 2": "Lua 5.3",
    "x = a & b": "Lua 5.3",
    "x = (a | b)": "Lua 5.3",
    "local x <const> = 1": "does not compile",
    "x = 'open": "never closed",
    "x = a % -3": "negative divisor",
    "x = 1 + -y ^ 2": "(-a)^b",
    "x = math.fmod(a, b)": "math.fmod",
    "x = json.parse(s)": "JSON.decode",
    "x = ('%d%% %s'):format(1, a == b)": "tostring",
    "x = string.format('%s', nil)": "tostring",
    "x = s:find('%f[%w]a')": "%f",
    "x = #'é'": "characters",
    "x = '\\195\\169'": "escaped byte",
    "x = #{1, nil, 3}": "first nil",
    "x = tonumber('0x10')": "base 16",
    "x = 'a' < 'B'": "language",
    "table.sort(t, function(a, b) return a.n <= b.n end)": "equal items",
    "table.insert(t, 1, nil)": "append",
    "table.remove({}, 1)": "empty table",
    "error({code = 1})": "only text",
    "i, t[i] = 2, 9": "left to right",
    "setmetatable(t, {__mode = 'k'})": "weak tables",
    "--===[ title ]===": "long comment",
    "x = " + "(" * 999: "nested",
}
HARMLESS = [
    "-- for _ in pairs(t) do local x end require('m') a // b",
    "--[==[ io.open() ]] goto x ]==] x = 'io.open() // é' .. [[\n--=[ load() ]]",
    "-- ===[ title ]===",
    'x = "a \\" require(\'m\') \\\\195\\169 \\z\n  b"',
    "local x; for i = 1, 3 do local y end",
    "for _, v in ipairs(t) do local a, b = 1; local f = function() local x end end",
    "for i = 1, 3 do if i == 2 then goto continue end x = i ::continue:: end",
    "local function require(name) end require('m') local io = {} io.open()",
    "function load(state) end load(1) t.load() t:require() x = {debug = 1}",
    "function table.move() end table.move() if debug then debug.trace() end",
    "if type(io) == 'table' then io.write() end x = not load or load('x')",
    "x = -y ^ 2 + a % 3 - 2 ^ -1 + 0x.8p1 + 1e-3",
    "t[i], i = 9, 2; t[1], t[2] = t[2], t[1]",
    "x = ('%%f[ %s'):format(tostring(nil)) .. s:gsub('%%f[', '') .. s:find('%f[', 1, true)",
    "table.sort(t, function(a, b) return a < b end) table.remove(t, 1)",
    "repeat local io = f() until io.done",
    "f = |a, b| a != b; g = || '\\u{e9}'",
]


@pytest.mark.parametrize(("lua", "words"), DIFFERENT.items(), ids=range(len(DIFFERENT)))
def test_each_difference_is_found_on_its_line(lua, words):
    ((line, message),) = differences(f"-- a\nlocal s = [[\n]]\n{lua}")
    assert line == 4 and words in message


@pytest.mark.parametrize("lua", HARMLESS)
def test_harmless_lua_passes(lua):
    assert differences(lua) == []
    assert Sandbox().run(f"return function() {standard_lua(lua)}\nend") is not None


def test_moonsharps_syntax_becomes_lua_with_the_same_meaning():
    lua = "local add = |a| |b| a + b\nreturn add(1)(2) != 4, '\\u{20ac}\\\\u{1}'"
    assert Sandbox().run(standard_lua(lua)) == (True, "€\\u{1}")


def test_every_script_of_a_save_is_checked(tmp_path):
    project = SimpleNamespace(id="game", table=SimpleNamespace(base=None))
    assert list(check_dialect(Built(tmp_path, project, None))) == []
    bag = thing("Bag", "bag", ContainedObjects=[card("ace", LuaScript="\nio.read()")])
    (tmp_path / "tts").mkdir()
    file = tmp_path / "tts/game.json"
    file.write_text(json.dumps(save_of(bag, lua="load('x')")), encoding="utf-8")
    assert [
        (problem.message, problem.place.file)
        for problem in check_dialect(Built(tmp_path, project, None))
    ] == [
        ("the Global script, line 1: TTS's Lua has no `load`", file),
        ("the script of `The ace`, line 2: TTS's Lua has no `io`", file),
    ]
