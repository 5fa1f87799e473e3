import pytest

from pnp.lua.sandbox import LuaFailure, Sandbox, from_lua


@pytest.mark.parametrize(
    "name", ["io", "python", "require", "load", "dofile", "debug", "package", "os.execute"]
)
def test_scripts_reach_no_files_and_no_python(name):
    assert Sandbox().run(f"return {name}") is None


def test_a_python_function_can_only_be_called():
    sandbox = Sandbox()
    sandbox.globals.double = lambda number: 2 * number
    assert sandbox.run("return double(4)") == 8
    assert sandbox.run("return (pcall(function() return double.__globals__ end))") is False


@pytest.mark.parametrize(
    "loop",
    [
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "coroutine.wrap(function() while true do end end)()",
        "local function f() while true do end end while true do xpcall(f, f) end",
    ],
)
def test_an_endless_loop_ends_and_the_sandbox_lives_on(loop):
    sandbox = Sandbox(instructions=100_000)
    with pytest.raises(LuaFailure, match="too long"):
        sandbox.run(loop)
    assert sandbox.run("return 1, 2") == (1, 2)


@pytest.mark.parametrize(
    "hog",
    [
        "local text = 'x' while true do text = text .. text end",
        "while true do pcall(function() t = {t, ('x'):rep(9999)} end) end",
    ],
)
def test_memory_is_limited(hog):
    with pytest.raises(LuaFailure, match="memory"):
        Sandbox(memory=2**22).run(hog)


@pytest.mark.parametrize("source", ["\nreturn 1 +", "\nerror('no')"])
def test_errors_name_the_script_and_the_line(source):
    with pytest.raises(LuaFailure, match=r"^Global:2:"):
        Sandbox().run(source, "Global")


def test_data_survives_the_round_trip():
    data = {"list": [1, 2.5, "é", {"on": True}], "empty": []}
    assert from_lua(Sandbox().to_lua(data)) == data


def test_a_table_that_holds_itself_is_refused():
    with pytest.raises(LuaFailure, match="holds itself"):
        from_lua(Sandbox().run("local t = {} t[1] = t return t"))
