"""Code written for pnp 0.1.0 keeps working. When a name moves, add it to pnp/released/moved.py."""

import inspect
import re
import subprocess
import sys
from functools import reduce
from importlib import import_module
from inspect import Parameter
from pathlib import Path
from pkgutil import resolve_name

import pytest

from pnp import gamekit
from pnp.released.moved import KEYWORDS, MODULES, NAMES

USED = (Path(__file__).with_name("release-0.1.0") / "names.txt").read_text(encoding="utf-8")
DEFINED = (Path(__file__).with_name("release-0.1.0") / "defined.txt").read_text(encoding="utf-8")
_MARKS = {Parameter.VAR_POSITIONAL: "*", Parameter.VAR_KEYWORD: "**", Parameter.KEYWORD_ONLY: ":"}


def has_member(kind, name):
    """Fields, and attributes that a constructor sets, are not on the class itself."""
    return hasattr(kind, name) or any(
        name in getattr(each, "__annotations__", {})
        or re.search(rf"self\.{name}\b[^\n(]* = ", inspect.getsource(each))
        for each in kind.__mro__
        if each.__module__.startswith("pnp.")
    )


def takes_every_call(function, old):
    """The old parameters are there in their order, and no call needs one that it did not."""
    now = {
        _MARKS.get(each.kind, "") + each.name: each.default is not Parameter.empty
        for each in inspect.signature(function).parameters.values()
        if each.name != "self"
    }
    was = {each.removesuffix("="): each.endswith("=") for each in old}
    in_order = [name for name in was if name[0] not in ":*"]
    return (
        list(now)[: len(in_order)] == in_order
        and all(name in now or name.removeprefix(":") in now for name in was)
        and all(
            has_default or name[0] == "*" or not was.get(name, was.get(f":{name}", True))
            for name, has_default in now.items()
        )
    )


def still_works(line):
    module, path, parameters = re.fullmatch(r"(\S+) ([\w.]+)(?:\((.*)\))?", line).groups()
    try:
        *owners, last = path.split(".")
        owner = reduce(getattr, owners, import_module(module))
        if owners and parameters is None:
            return has_member(owner, last)
        found = getattr(owner, last)
    except (ImportError, AttributeError):
        return False
    return parameters is None or takes_every_call(found, re.findall(r"[^, ]+", parameters))


def test_all_that_the_docs_examples_and_games_used_still_works():
    lines = [line for line in USED.splitlines() if not line.startswith("#")]
    assert len(lines) > 300
    assert [line for line in lines if not still_works(line)] == []


def test_every_public_function_and_class_still_imports():
    modules = [line.split() for line in DEFINED.splitlines() if not line.startswith("#")]
    lines = [f"{module} {name}" for module, *names in modules for name in names]
    assert len(lines) == 795
    assert [line for line in lines if not still_works(line)] == []


@pytest.mark.parametrize(
    "line",
    [
        "pnp.no_such_module Card",
        "pnp.source.decoding no_such_name",
        "pnp.source.model Card.no_such_field",
        "pnp.errors failure(place, message)",
        "pnp.errors failure(message=, place=)",
        "pnp.errors failure(message, place=, :severity=)",
        "pnp.errors suggestion(word)",
    ],
)
def test_a_break_would_be_noticed(line):
    assert not still_works(line)


def test_every_old_path_leads_to_the_same_thing_as_the_new():
    for old, new in MODULES.items():
        stand_in = import_module(old)
        if not hasattr(stand_in, "__file__") and not hasattr(stand_in, "__path__"):
            for name, value in vars(import_module(new)).items():
                if not name.startswith("_") and f"{old}.{name}" not in NAMES:
                    found = getattr(stand_in, name)
                    assert found is value or (old in KEYWORDS and found.__wrapped__ is value)
    for old, new in NAMES.items():
        module, _, name = old.rpartition(".")
        if name not in vars(import_module(module)):
            assert getattr(import_module(module), name) is resolve_name(new)


def test_old_paths_work_in_every_form_of_import_and_cost_nothing_unused():
    program = """
import sys, pnp
assert not [name for name in sys.modules if name.startswith("pnp.") and "released" not in name]
import pnp.check.players.guide
from pnp.check.players import guide
from pnp.check.play.guide import Guide
from pnp.check.save import check_save
from pnp.layout.designer import *
from pnp.layout.engine import LayoutEngine
assert pnp.check.players.guide.Guide is guide.Guide is Guide
assert Designer is LayoutEngine and callable(check_save)
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_the_gamekit_gives_every_name_that_it_lists():
    assert sorted(gamekit.__all__) == sorted(sum(gamekit._HOMES.values(), ()))
    assert all(getattr(gamekit, name) is not None for name in gamekit.__all__)
