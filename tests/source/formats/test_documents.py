from pathlib import Path
from typing import Literal

import pytest
from pydantic import Field

from pnp.source.formats.documents import parse_document, read_document
from pnp.source.settings.models import Settings
from tests.source.lists import refusal, write


def parse(text):
    return parse_document(text, Path("a.yaml"))


@pytest.mark.parametrize(
    ("text", "data"),
    [
        (
            "a: NO\nb: 1.10\nc:\nd: ''\ne: null",
            {"a": "NO", "b": "1.10", "c": None, "d": "", "e": None},
        ),
        ("fill: #c0392b # red\nnote: # none", {"fill": "#c0392b", "note": None}),
        ("text: {coin}", {"text": "{coin}"}),
        (
            "a: &x {p: 1, q: 1}\nb: {q: 2, <<: *x}",
            {"a": {"p": "1", "q": "1"}, "b": {"p": "1", "q": "2"}},
        ),
        ("a:\n\xa0\xa0b:\xa01", {"a": {"b": "1"}}),
        ("---\na: 1\n---\n", {"a": "1"}),
        ("# nothing", None),
    ],
)
def test_values(text, data):
    assert parse(text).data == data


@pytest.mark.parametrize(
    ("text", "line", "fix"),
    [
        ("a:\n\tb: 1", 2, "use spaces"),
        ("a: 1\ntext: {{ name }}", 2, "text: '{{ name }}'"),
        ("text: {{ cost }} gold", 1, "text: '{{ cost }} gold'"),
        ("text: Action: draw", 1, "text: 'Action: draw'"),
        ("text: **Draw**", 1, "text: '**Draw**'"),
        ("text: !Boom", 1, "text: '!Boom'"),
        ("text: Draw #1 card", 1, "text: 'Draw #1 card'"),
        ("text: [Action] Draw", 1, "text: '[Action] Draw'"),
        ("a: [#fff, #000]\nb: 1", 1, "put a colour in quotes"),
        ("a: 1\nb:2\nc: 3", 2, "`b: 2`"),
        ("a:\n    b: 1\n  c: 2", 3, "does not line up"),
        ('a: "x\nb: 2', 1, "add the closing quote"),
        ('art: "C:\\Users\\me"', 1, "single quotes"),
        ("a: 1\nb: 2\na: 3", 3, "already set on line 1"),
        ("a: 1\n---\nb: 2", 3, "second document"),
        ("a: &x [*x]", 1, "nothing above is marked &x"),
        ("a: !!python/object/apply:os.getcwd []", 1, "cannot start with !"),
        ("a: " + "[" * 90 + "]" * 90, 1, "limit of 80"),
        pytest.param("[" * 5000, 1, "limit of 80", id="unclosed brackets"),
    ],
)
def test_a_mistake_is_given_its_line_and_fix(text, line, fix):
    message = refusal(parse, text)
    assert f"line {line}:" in message
    assert fix in message


def test_aliases_cannot_blow_up():
    wide = ["a0: &a0 [x]"] + [f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]" for n in range(1, 12)]
    assert "200,000 values" in refusal(parse, "\n".join(wide))
    deep = ["a0: &a0 [x]"] + [f"a{n}: &a{n} [*a{n - 1}]" for n in range(1, 100)]
    assert "limit of 80" in refusal(parse, "\n".join(deep))


def test_any_encoding_and_a_size_limit(tmp_path):
    assert read_document(write(tmp_path, "a.yaml", "a: é\r\n".encode("utf-16"))).data == {"a": "é"}
    assert "5 MB" in refusal(read_document, write(tmp_path, "a.yaml", "#" * 5_000_001))


class Die(Settings):
    sides: int = Field(ge=2)


class Table(Settings):
    hand_size: int = 5
    face_up: bool = False
    paper: Literal["a4", "letter"] = "a4"
    deal: int | dict[str, int] = 0
    dice: dict[str, Die] = Field(default_factory=dict)
    title: str = ""


def test_a_section_reports_every_mistake_in_plain_words():
    text = """table:
      hand-szie: 3
      face-up: maybe
      paper: leter
      deal: {main: lots}
      title: [Draft]
      dice:
        red: {sides: 1}
        blue: {side: 6}
    """
    assert refusal(parse(text).section, Table, "table").splitlines() == [
        "a.yaml, line 2: there is no setting `hand-szie`; did you mean `hand-size`?",
        "a.yaml, line 3: `face-up` must be yes or no, not `maybe`",
        "a.yaml, line 4: `paper` must be `a4` or `letter`, not `leter`; did you mean `letter`?",
        "a.yaml, line 5: `main` must be a whole number, not `lots`",
        "a.yaml, line 6: `title` must be text, not a list; if it is text, put it in quotes",
        "a.yaml, line 8: `sides` must be at least 2, not `1`",
        "a.yaml, line 9: `sides` is missing; add it",
        "a.yaml, line 9: there is no setting `side`; did you mean `sides`?",
    ]
