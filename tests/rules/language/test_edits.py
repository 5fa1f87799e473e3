"""Rules that are read again after an edit are what a first reading gives."""

import pickle
from random import Random

import pytest

from pnp.errors import PnpError
from pnp.rules.language import compiling
from pnp.rules.language.generating import bytecode
from pnp.rules.language.model import WrittenRules
from tests.rules.language.harness import open_rules, write_game

RULES = """\
players 1
zone deck holds cards
number points
flag lucky
column rank, number, from 1 to 9
phrase "Gain <n: number>": points += n
phrase "Name <who: card>": say "<who>"
lucky = true
as 1:
    choose "play" c from deck where suit is "hearts", asking "Which?"
    do c.text
    say "<c.cost> <c.rank> <c.lore>"
nobody wins
"""
CARDS = """\
id,name,suit,rank,cost,text,lore,copies
a,Ant,hearts,1,5,Gain 1.,Small,1
b,Bee,spades,2,6,Name Ant.,Busy,1
"""
CHECK, CODE = "check", "Sources"

# The old words, the new, and the stages that must run again.
EDITS = [
    ("Small", "Tiny", []),
    (",5,", ",7,", []),
    ("hearts,1", "hearts,3", []),
    ("hearts,1", "hearts,10", []),  # too high
    (",5,", ",five,", [CHECK]),  # the column is now one of texts
    ("Ant,hearts", "Ant,heart", [CHECK]),  # the rules now seem to misspell it
    ("Gain 1.", "Gain 2.", [CHECK, CODE]),
    ("Gain 1.", "Lose 1.", [CHECK]),
    ("a,Ant", "a,Asp", [CHECK]),  # the other card names it
    ("a,Ant", "z,Ant", [CHECK]),
    ("Busy,1", "Busy,2", [CHECK]),
    (",lore,", ",story,", [CHECK]),
    ("Which?", "Which one?", [CHECK]),
    ("lucky = true", "lucky = false", [CHECK, CODE]),
    ("points += n", "points -= n", [CHECK, CODE]),
    ("as 1:", "\nas 1:", [CHECK, CODE]),
    ("points += n", "pionts += n", [CHECK]),
]


def all_of(folder, **request):
    try:
        rules = open_rules(folder, **request)
    except PnpError as error:
        return error.problems
    sources = rules._built.sources
    code = sources.python, sources.traced_python
    return rules.lua_data(), code, rules.lines, rules.by_hand, rules.project.problems


@pytest.fixture
def stages(monkeypatch):
    """Those that have run."""
    run = []

    def noted(name, stage):
        return lambda *arguments: run.append(name) or stage(*arguments)

    for name in (CHECK, CODE):
        monkeypatch.setattr(compiling, name, noted(name, getattr(compiling, name)))
    return run


def assert_is_fresh(found, folder, monkeypatch, **request):
    monkeypatch.setattr(compiling, "_latest", None)
    assert found == all_of(folder, **request)


@pytest.mark.parametrize(("old", "new", "needed"), EDITS)
def test_an_edit_redoes_only_what_it_reaches(old, new, needed, stages, tmp_path, monkeypatch):
    assert (RULES + CARDS).count(old) == 1
    open_rules(write_game(tmp_path, RULES, CARDS))
    stages.clear()
    found = all_of(write_game(tmp_path, RULES.replace(old, new), CARDS.replace(old, new)))
    assert stages == needed
    assert_is_fresh(found, tmp_path, monkeypatch)


def test_a_new_translation_is_taken(tmp_path, monkeypatch):
    cards = "name,name (fr)\nGem,Joyau\n"
    for word in ("Salut", "Bonjour"):
        files = {"game.fr.csv": f"Hello.,{word}.\n"}
        write_game(tmp_path, 'players 1\nsay "Hello."\nnobody wins', cards, files=files)
        found = all_of(tmp_path, language="fr")
        assert word in str(found)
    assert_is_fresh(found, tmp_path, monkeypatch, language="fr")


def test_a_setting_stays_with_the_version_that_chose_it(tmp_path):
    rules = 'players 1\nhouse rule quick "Be quick."\nnobody wins'
    on = open_rules(write_game(tmp_path, rules, settings="game: {house-rules: {quick: yes}}"))
    off = open_rules(write_game(tmp_path, rules))
    assert [each.lua_data()["variables"][0]["value"] for each in (on, off)] == [True, False]


def test_a_worker_can_trace_rules_that_were_not_traced_before(tmp_path, monkeypatch):
    monkeypatch.setattr(compiling, "_latest", None)
    rules = open_rules(write_game(tmp_path, RULES, CARDS))
    sent = WrittenRules.__new__(WrittenRules)
    kept = rules.__getstate__()
    sent.__setstate__(kept | {"_built": pickle.loads(pickle.dumps(kept["_built"]))})
    record = rules.new_record(Random(0)) | {"moves": ["play a"]}
    assert 6 in sent.lines_reached(record)


def test_code_that_a_new_rule_only_renumbers_is_not_compiled_again(tmp_path, monkeypatch):
    def said(rules):
        game = open_rules(write_game(tmp_path, rules, CARDS))
        return game.log(game.start(game.new_record(Random(0))), "play a")

    before, compiled = said(RULES), []
    monkeypatch.setattr(bytecode, "compile", lambda *given: compiled.append(given), raising=False)
    new = RULES.replace("players 1", "players 1\n\n\nresult spare = 1")
    assert said(new) == before and not compiled


@pytest.mark.parametrize(
    "body",
    [
        "[(1), (2), (3), (2)]",
        "(7, k1, (8))",
        "max((4), ((1000000000) * (1000000000)))",
        "[(5), ((2) + (3)), k2][(2) - 1]",
        "([] or ((6),))[0]",
        "(lambda v1: [v1, (9), k2, k1, s[(1)]])(k1)",
        "f'{max((3), (4))} {k2}'",
    ],
)
def test_a_compiled_function_has_its_own_numbers(body):
    for text in (body, body.translate(str.maketrans("3456789", "4567893"))):
        source, found = f"def f4(s):\n  return {text}", []
        for code in (source, bytecode.bytecode_of(source)):
            exec(code, names := {"k1": "one", "k2": "two"})
            found.append(repr(names["f4"]("ab")))
        assert found[0] == found[1]
