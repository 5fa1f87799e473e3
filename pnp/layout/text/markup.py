"""The markup of card text. Whatever is not well-formed markup prints as typed."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from pnp.drawing.colours import hex_code, parse_colour
from pnp.drawing.items import Colour
from pnp.layout.text.style import CODE_FAMILY
from pnp.source.styled_text import Run

_TOKEN = re.compile(
    r"""(?P<newline>\\n|(?i:<br\s?/?>))
    | \\(?P<escaped>[\\*{}\[\]<])
    | \{(?P<icon>[\w+-][\w:.+/-]{0,60}(?:[ ][\w.+-]{1,30}){0,3})\}
    | (?P<stars>\*+)
    | <(?P<tag>/?(?i:[bius]|code|sup|sub))>
    | \[(?P<colour>/[\#\w]{0,30}|[\#\w]{3,30})\]""",
    re.VERBOSE,
)
_TAGS: dict[str, dict[str, Any]] = {
    "b": {"bold": True},
    "i": {"italic": True},
    "u": {"underline": True},
    "s": {"strike": True},
    "sup": {"rise": 0.36, "scale": 0.65},
    "sub": {"rise": -0.14, "scale": 0.65},
    "code": {"font": CODE_FAMILY, "scale": 0.85},
}
_STARS = {1: ("italic",), 2: ("bold",), 3: ("bold", "italic")}
_SPACED_SCRIPTS_END = "\u0e00"  # from Thai on, many scripts put no space between words


class SpanStyle(NamedTuple):
    """How a span differs from its text's style."""

    bold: bool = False
    italic: bool = False
    underline: bool = False
    strike: bool = False
    colour: Colour | None = None
    font: str | None = None
    case: str | None = None
    scale: float = 1.0
    rise: float = 0.0  # above the baseline, in ems


PLAIN = SpanStyle()


class Span(NamedTuple):
    """Text of one style, or the name of an icon."""

    text: str
    span_style: SpanStyle = PLAIN
    is_icon: bool = False


@dataclass(slots=True)
class _Token:
    """Printed as `text`, unless it turns out to open or close a span."""

    text: str
    is_icon: bool = False
    kind: str = ""  # of the span, once it has both its ends
    change: dict[str, Any] | None = None  # to the style, if it opens one


def escape(text: str) -> str:
    """`text` as markup that prints exactly as typed."""
    return re.sub(r"[\\*{\[<]", r"\\\g<0>", text)


def markup_of_runs(runs: Iterable[Run], *, has_markup: bool) -> str:
    """A workbook's styles as markup. `has_markup` says if the runs' own text is markup too."""
    marked = []
    for text, style in runs:
        wanted = {"b": style.bold, "i": style.italic, "u": style.underline, "s": style.strike}
        wanted |= {"sup": style.script == "raised", "sub": style.script == "lowered"}
        text = text if has_markup else escape(text)
        for tag in filter(wanted.get, wanted):
            text = f"<{tag}>{text}</{tag}>"
        marked.append(f"[{hex_code(style.colour)}]{text}[/]" if style.colour else text)
    return "".join(marked)


def unmarked(text: str) -> str:
    """The words that `text` prints, for where there are no styles. An icon is its name."""
    return "".join(f"({span.text})" if span.is_icon else span.text for span in parse(text))


def parse(text: str) -> list[Span]:
    if not _TOKEN.search(text):
        return [Span(text)]
    spans: list[Span] = []
    changes: dict[str, list[dict[str, Any]]] = {}  # the open spans of each kind
    span_style = PLAIN
    for token in _Scanner(text).tokens:
        if token.kind:
            stack = changes.setdefault(token.kind, [])
            if token.change:
                stack.append(token.change)
            else:
                stack.pop()
            innermost = (stack[-1] for stack in changes.values() if stack)
            span_style = SpanStyle(
                **{key: value for change in innermost for key, value in change.items()}
            )
        elif spans and not token.is_icon and spans[-1][1:] == (span_style, False):
            spans[-1] = Span(spans[-1].text + token.text, span_style)
        elif token.text:
            spans.append(Span(token.text, span_style, token.is_icon))
    return spans


@lru_cache(maxsize=1024)
def _colour_named(name: str) -> Colour | None:
    try:
        return parse_colour(name)
    except ValueError:
        return None


class _Scanner:
    """Splits text into tokens, and pairs those that open a span with those that close it."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens: list[_Token] = []
        self._waiting: dict[str, list[_Token]] = {}
        end = 0
        for match in _TOKEN.finditer(text):
            self.tokens.append(_Token(text[end : match.start()]))
            end = match.end()
            self._read(match)
        self.tokens.append(_Token(text[end:]))

    def _read(self, match: re.Match[str]) -> None:
        if match["newline"]:
            self.tokens.append(_Token("\n"))
        elif match["escaped"]:
            self.tokens.append(_Token(match["escaped"]))
        elif match["icon"]:
            self.tokens.append(_Token(match["icon"], is_icon=True))
        elif match["stars"]:
            self._read_stars(match)
        elif tag := (match["tag"] or "").lower():
            if tag[0] == "/":
                self._close(tag[1:], match[0])
            else:
                self._open(tag, match[0], _TAGS[tag])
        elif match["colour"][0] == "/":
            self._close("colour", match[0])
        elif colour := _colour_named(match["colour"]):
            self._open("colour", match[0], {"colour": colour})
        else:
            self.tokens.append(_Token(match[0]))

    def _read_stars(self, match: re.Match[str]) -> None:
        before = self.text[match.start() - 1] if match.start() else " "
        after = self.text[match.end() : match.end() + 1] or " "
        count = len(match[0])
        in_word = all(side.isalnum() and side < _SPACED_SCRIPTS_END for side in (before, after))
        is_arithmetic = count == 1 and (in_word or (after == "/" and not before.isalnum()))
        if count > 3 or is_arithmetic:  # 2*3, and a creature's */*
            self.tokens.append(_Token(match[0]))
            return
        for width, kind in ((2, "bold"), (1, "italic")):
            if kind in _STARS[count]:
                stars = "*" * width
                if self._waiting.get(kind) and not before.isspace():
                    self._close(kind, stars)
                elif after.isspace() or after in ",;:)":
                    self.tokens.append(_Token(stars))
                else:
                    self._open(kind, stars, {kind: True})

    def _open(self, kind: str, typed: str, change: dict[str, Any]) -> None:
        self.tokens.append(_Token(typed, change=change))
        self._waiting.setdefault(kind, []).append(self.tokens[-1])

    def _close(self, kind: str, typed: str) -> None:
        self.tokens.append(_Token(typed))
        if waiting := self._waiting.get(kind):
            waiting.pop().kind = self.tokens[-1].kind = kind
