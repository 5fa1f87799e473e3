"""Splits a script into tokens: those of Lua 5.2, and MoonSharp's `|` and `!=`."""

import re
from typing import NamedTuple


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


KEYWORDS = words(
    "and break do else elseif end false for function goto if in local nil not or repeat return "
    "then true until while"
)

_TOKEN = re.compile(
    r"""[\s\ufeff]*(?:
      (?P<name>[^\W\d]\w*)
    | (?P<comment>--(?:\[(?P<level>=*)\[(?s:.*?)\](?P=level)\]|(?!\[=*\[).*)|\A\#!.*)
    | (?P<string>"(?:[^"\\\n]|\\z\s*|\\\r\n|\\(?s:.))*+"|'(?:[^'\\\n]|\\z\s*|\\\r\n|\\(?s:.))*+'
        |\[(?P<depth>=*)\[(?s:.*?)\](?P=depth)\])
    | (?P<number>(?:0[xX](?=\.?[\da-fA-F])[\da-fA-F]*\.?[\da-fA-F]*(?:[pP][-+]?\d+)?
        |(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?))
    | (?P<unfinished>--|\[=*\[|["'])
    | (?P<symbol>\.\.\.?|[=~!<>]=|::|//|<<|>>|\S)
    )""",
    re.VERBOSE,
)


class BadSyntax(Exception):
    def __init__(self, message: str, offset: int) -> None:
        super().__init__(message)
        self.offset = offset


class Token(NamedTuple):
    kind: str  # "name", "string", "number", "comment", "eof", or the keyword or symbol itself
    text: str
    offset: int


def tokenise(source: str) -> list[Token]:
    tokens = []
    for match in _TOKEN.finditer(source.rstrip()):
        kind = match.lastgroup or ""
        text, offset = match[kind], match.start(kind)
        if kind == "unfinished":
            what = "comment" if text == "--" else "string"
            raise BadSyntax(f"this {what} is never closed", offset)
        is_own_kind = kind == "symbol" or text in KEYWORDS
        tokens.append(Token(text if is_own_kind else kind, text, offset))
    return [*tokens, Token("eof", "", len(source))]


def line_at(source: str, offset: int) -> int:
    return source.count("\n", 0, offset) + 1
