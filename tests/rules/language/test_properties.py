"""Random programs, and random damage to real ones."""

import re
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pnp.errors import PnpError
from pnp.rules.language.model import WrittenRules
from pnp.source.project.loading import load_project
from pnp.source.request import Request
from tests.rules.language import programs
from tests.rules.language.harness import Lua, Stopped, play_both, write_game
from tests.rules.language.test_effects import RULES as EFFECTS
from tests.rules.language.test_project import BRING, CHOICES

EXAMPLES = Path(__file__).parents[3] / "examples"


@pytest.fixture(scope="module")
def rules_from(tmp_path_factory):
    folder = write_game(tmp_path_factory.mktemp("game"), "", programs.CARDS)
    project = load_project(Request(str(folder)))

    def rules(text):
        (folder / "game.rules").write_bytes(text.encode("utf-8", "replace"))
        return WrittenRules(project)

    return rules


def moves_made(rules, seed, has_secrets):
    lua, count = Lua(rules), 0
    for players in (2, 3):
        with suppress(Stopped):
            game = play_both(rules, seed, lua, 40, 2, exact=not has_secrets, players=players)
            count += len(game.moves)
    return count


@pytest.mark.parametrize("has_secrets", [True, False])
def test_both_engines_agree_on_random_programs(rules_from, has_secrets):
    """Without secrets, an imagined state must also give its view back."""
    texts = (programs.program(seed, has_secrets) for seed in range(12))
    counts = [moves_made(rules_from(text), seed, has_secrets) for seed, text in enumerate(texts)]
    assert sum(count > 0 for count in counts) > 8


def loads_or_names_a_line(rules_from, text):
    try:
        rules = rules_from(text)
    except PnpError as error:
        for problem in error.problems:
            assert problem.place.line or problem.place.row or "not text" in problem.message, problem
        return False
    with suppress(Stopped):
        play_both(rules, 0, most_moves=6, exact=False)
    return True


def damaged(text, chance):
    """With a few words lost, doubled or put in another's place."""
    words = re.findall(r'\w+|\n *| +|"[^"\n]*"|.', text)
    for _ in range(chance.randint(1, 2)):
        at, other = chance.randrange(len(words)), chance.choice(words)
        words[at] = chance.choice(["", other, other, other, f"{words[at]} {other}"])
    return "".join(words)


def sources():
    files = [EXAMPLES / name / "game.rules" for name in ("hearts", "leduc", "goofspiel")]
    classics = [file.read_text().replace("playing", "cards") for file in files]
    classics = [re.sub(r'"\w+-\w+s"', '"ant"', text) for text in classics]
    others = [EFFECTS.replace("land", "suit").replace("cost", "value"), BRING, CHOICES]
    return [*classics, *(text + "\nby hand anything else" for text in others), programs.program(1)]


def test_a_damaged_file_gives_a_program_or_an_error_with_its_line(rules_from):
    chance = Random(0)
    texts = [damaged(text, chance) for text in sources() for _ in range(30)]
    loaded = [loads_or_names_a_line(rules_from, text) for text in texts]
    assert 5 < sum(loaded) < len(loaded) - 100


@settings(max_examples=60)
@given(st.text() | st.text(' \n\t:,.()[]"<>=-+\\#a1'))
def test_any_text_gives_an_error_with_its_line(rules_from, text):
    loads_or_names_a_line(rules_from, "players 2\n" + text)


@pytest.mark.parametrize(
    "text",
    [
        "(" * 5_000 + "1" + ")" * 5_000,
        "let a = " + "not " * 5_000 + "true",
        "a: " * 5_000,
        '"' + "\\" * 100_001,
        "“" * 10_000,
        "".join(f"define f{n} = f{n + 1}\n" for n in range(2000)) + "let a = f0",
        "to a <x>: a [x]\na 1",
        'phrase "' + "<x: effect> " * 15 + '": done',
    ],
    ids=lambda text: ascii(text[:12]),
)
def test_an_outsize_file_is_refused(rules_from, text):
    assert not loads_or_names_a_line(rules_from, f"players 2\n{text}\nnobody wins")
