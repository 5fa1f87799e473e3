import json
from pathlib import Path

import pytest

from tests.games.gang_fight.games import model, record_with
from tests.games.kingdom_realms.editions import EXTRA_REALMS, edited

FILES = sorted(Path(__file__).parents[1].glob("games/*/records.jsonl"))
DECK = [
    f"{rank}-{suit}"
    for rank in (7, 6, 5, 4, 3)
    for suit in ("hearts", "diamonds", "stars", "spades", "clubs", "moons")
]
RECORD = {
    "game": "kingdom-realms",
    "realms": ["rising-count", "red-total", "even-total"],
    "deck": DECK,
    "start": 1,
    "moves": ["play 7-hearts 2", "play 7-stars 2", "play 7-clubs 1"],
}
ANSWER = {"player": 2, "legal": ["play 7-diamonds 1", "play 7-spades 1"], "result": None}
LINE = json.dumps(RECORD)

engines = pytest.mark.parametrize("engine", ["model", "lua"])


@pytest.fixture
def replay(run_pnp, tmp_path):
    def run(content, *options, encoding="utf-8"):
        file = tmp_path / "game.json"
        text = content if isinstance(content, str) else json.dumps({**RECORD, **content})
        file.write_bytes(text.encode(encoding))
        return run_pnp("replay", file, "--json", *options)

    return run


def answers(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@engines
def test_the_known_records_of_every_game_in_one_run(run_pnp, engine):
    lines = [line for file in FILES for line in file.read_text(encoding="utf-8").splitlines()]
    result = run_pnp("replay", *FILES, "--json", "--engine", engine)
    assert result.exit_code == 0
    assert result.stdout.splitlines() == [json.dumps(json.loads(line)["expect"]) for line in lines]


def test_answers_in_words(run_pnp):
    lines = run_pnp("replay", FILES[-1]).stdout.splitlines()
    assert lines[0].endswith("line 1: player 2 wins; lanes [2, 2, 1]; hands [26, 14]")
    assert any(" to move: " in line for line in lines)


@pytest.mark.parametrize(
    ("text", "encoding", "count"),
    [
        (json.dumps(RECORD, indent=2).replace("\n", "\r\n"), "utf-8-sig", 1),
        (f"{LINE}\r\n\r\n{LINE}\r\n", "utf-16", 2),
        (LINE.replace("play 7-stars 2", " Play  7-Stars 2 "), "utf-8", 1),
        (f"[{LINE},\n{LINE}]", "utf-8", 2),
        (f"# Friday, at Zoë’s\n```json\n{LINE}\n```", "cp1252", 1),
        (LINE.replace('"', "”").replace(": ", ":\xa0"), "utf-8", 1),
        (f"{LINE}\n\ufeff{LINE}", "utf-8-sig", 2),
        (LINE.replace('"start": 1', '"start": 1.0, "options": {}, "format": 1'), "utf-8", 1),
    ],
)
def test_files_as_people_save_and_paste_them(replay, text, encoding, count):
    assert answers(replay(text, encoding=encoding)) == [ANSWER] * count


@engines
def test_an_illegal_move_names_its_number_and_rule_and_later_records_go_on(replay, engine):
    wrong = json.dumps({**RECORD, "moves": ["play 7-hearts 1", "play 7-clubs 2"]})
    result = replay(f"{LINE}\n{wrong}\n{LINE[:80]}\n{LINE}", "--engine", engine)
    first, second, third, fourth = answers(result)
    assert result.exit_code == 1
    assert first == fourth == ANSWER
    assert second["error"].endswith(
        "line 2: move 2, `play 7-clubs 2`, is illegal: Lane 2 (Ember Mountain) refuses the "
        "7 of clubs. Red only: Play only red cards here."
    )
    assert "line 3: the record is cut off" in third["error"]
    assert second["error"] in result.stderr


@engines
@pytest.mark.parametrize(
    ("options", "may_keep"),
    [
        ([], True),
        (["must-play"], False),
        (["Must Play", "MAJORITY"], False),
        ({"must_play": True, "majority": False}, False),
        ({"mustPlay": False}, True),
    ],
)
def test_house_rules_in_any_spelling(replay, engine, options, may_keep):
    record = {"realms": ["toll-count", "red-total", "even-total"], "moves": [], "options": options}
    (answer,) = answers(replay(record, "--engine", engine))
    assert ("keep 7-clubs" in answer["legal"]) == may_keep


@engines
@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "holds no game record"),
        ("[]", "holds no game record"),
        ("hello", "not JSON"),
        ("7", "not a game record"),
        ("[" * 100_000, "nested too deeply"),
        ({"format": 2}, "update pnp"),
        ({"game": "chess"}, "pass --project"),
        ({"game": None}, "`game` is missing"),
        ({"realms": ["red-totl", "odd-total", "even-total"]}, "did you mean `red-total`"),
        ({"realms": ["red-total"] * 3}, "more than once"),
        ({"deck": DECK[1:]}, "`7-hearts` is missing"),
        ({"start": True}, "one of 1, 2"),
        ({"moves": "pass"}, "a list of texts"),
        ({"moves": [7]}, "move 1"),
        ({"moves": ["play 7-hearts 4"]}, "comes one of 1, 2, 3"),
        ({"options": ["majorty"]}, "did you mean `majority`"),
        ({"options": {"majority": "no"}}, "true or false"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_bad_record_is_explained(replay, engine, content, words):
    result = replay(content, "--engine", engine)
    assert result.exit_code == 1
    assert words in result.stderr


@engines
def test_an_edited_copy_replays_its_own_realms(replay, tmp_path, engine):
    edited(
        tmp_path / "copy", realms=EXTRA_REALMS, replace=[("must-play: false", "must-play: true")]
    )
    record = {"realms": ["toll-count", "red-total", "narrow"], "moves": ["play 7-clubs 3"]}
    assert "--project" in replay(record).stderr
    (answer,) = answers(replay(record, "--engine", engine, "--project", tmp_path / "copy"))
    assert "play 7-spades 3" in answer["legal"]


@pytest.mark.parametrize("engine", ["model", "lua"])
def test_a_players_view_holds_their_own_hand_and_not_the_others(engine, tmp_path, run_pnp):
    record = record_with()
    file = tmp_path / "game.json"
    file.write_text(json.dumps(record), encoding="utf-8")

    def shown(player):
        return run_pnp("replay", file, "--json", "--engine", engine, "--as", player)

    rules = model()
    views = [json.loads(shown(player).stdout)["view"] for player in range(3)]
    wanted = [rules.view(rules.start(record), player)["zones"] for player in range(3)]
    assert [view["zones"] for view in views] == wanted
    hands = [[card.get("id") for card in view["zones"]["hand-1"]] for view in views]
    assert hands[0] == hands[2] == [None] * 6
    assert sorted(hands[1]) == [f"a{number}" for number in range(1, 7)]
    assert "has no player 3" in shown(3).output


def test_a_guessed_code_page_is_named_and_can_be_stated(replay):
    text = f"# Friday, at Zoë’s\n{LINE}"
    guessed = replay(text, encoding="cp1252")
    assert answers(guessed) == [ANSWER]
    assert "--encoding NAME" in guessed.stderr
    stated = replay(text, "--encoding", "cp1252", encoding="cp1252")
    assert (answers(stated), stated.stderr) == ([ANSWER], "")
