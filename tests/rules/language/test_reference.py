"""The reference's examples run, and it leaves nothing out."""

import re
from pathlib import Path

import pytest

from pnp.rules.language import limits
from pnp.rules.language.checking import actions, functions
from pnp.rules.language.checking.declarations import DECLARING_WORDS
from pnp.rules.language.checking.whole import LIBRARY
from tests.rules.language.harness import play_both

PAGE = (Path(__file__).parents[3] / "docs/designers/rules-reference.md").read_text(encoding="utf-8")
CARDS = "name,cost,rank,text,copies,ability\nPenny,0,1,Gain 1 coin.,9,\nMap,0,2,Draw 1 card.,4,\n"

# What the parts of files on the page take for granted.
AROUND = """
players 2
zone deck each player
zone supply seen by all, holds cards
zone lanes seen by all, 3 slots
zone hand each player, seen by its owner
zone discards each player
zone tableau each player
number coins each player
number lanterns each player
number position each player
flag face_down each card
by hand anything else
deal 1 from supply to each hand
"""


def parts():
    return re.findall(r"```rules-part\n(.*?)```", PAGE, re.DOTALL)


def test_the_first_example_is_a_game(rules_of):
    (text,) = re.findall(r"```rules\n(.*?)```", PAGE, re.DOTALL)
    assert play_both(rules_of(text, CARDS), 1, players=3).result()


def test_the_parts_make_a_game(rules_of):
    choosing = next(part for part in parts() if part.startswith("choose"))
    declared = "".join(part for part in parts() if part != choosing)
    declared = declared.replace("from fighters", "from cards")
    steps = "".join(f"    {line}\n" for line in choosing.splitlines())
    steps += "    if affordable(card): buy card for card.worth\n    do card.text\n"
    gang = {"gangs/one.yaml": "cards: [12 x Penny]"}
    rules = rules_of(f"{AROUND}{declared}each player:\n{steps}nobody wins", CARDS, files=gang)
    assert not [problem for problem in rules.project.problems if problem.severity == "warning"]
    assert play_both(rules, 1).result()


@pytest.mark.parametrize(
    "words",
    [
        DECLARING_WORDS,
        actions._ACTIONS,
        functions._FUNCTIONS,
        re.findall(r"^(?:to|define|rule) (\w+)", LIBRARY.read_text(), re.MULTILINE),
    ],
)
def test_every_word_is_explained(words):
    assert [word for word in words if not re.search(rf"(`|^){word}\b", PAGE, re.MULTILINE)] == []


def test_every_limit_is_stated():
    stated = PAGE[PAGE.index("## Limits") :]
    values = [value for name, value in vars(limits).items() if name.isupper()]
    assert [value for value in values if not re.search(rf"\b{value:,}\b", stated)] == []
