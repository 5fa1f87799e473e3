import pytest

from pnp.errors import PnpError
from pnp.lua.bundling import bundle
from pnp.lua.sandbox import Sandbox, from_lua


def answer_of(folder, data=None, **modules):
    for name, source in modules.items():
        (folder / f"{name}.lua").write_text(source, encoding="utf-8")
    script = bundle(folder / "main.lua", [folder], data)
    assert script.isascii()
    return from_lua(Sandbox().run(script + "\nreturn ANSWER"))


def test_a_module_runs_once(tmp_path):
    main = "ANSWER = {require('counter'), require 'counter', RUNS}"
    assert answer_of(tmp_path, main=main, counter="RUNS = (RUNS or 0) + 1 return 7") == [7, 7, 1]


def test_require_in_a_comment_or_a_string_is_left_alone(tmp_path):
    main = "-- require('a')\n--[[\nrequire('b') ]] ANSWER = \"require('c')\""
    assert answer_of(tmp_path, main=main) == "require('c')"


def test_any_text_arrives_as_it_was(tmp_path):
    texts = ['"]] os.exit() --', "\\", "a\r\n\x001\x7f", "é߿ࠀ—王\U0001f451", "require('x')", ""]
    data = {"end": texts, "é": dict.fromkeys(texts, -1.5)}
    assert answer_of(tmp_path, data, main="ANSWER = require('data')") == data


def test_a_missing_module_is_reported_at_its_line(tmp_path):
    with pytest.raises(PnpError, match=r"main.lua, line 2: there is no Lua module `lost`"):
        answer_of(tmp_path, main="\nrequire('lost')")
