"""The text of a rules file, read into nested lines."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedInput, v_args

from pnp.rules.language import limits
from pnp.rules.language.faults import Mistake
from pnp.rules.language.reading.syntax import Line, Node

_TEXT_OR_COMMENT = re.compile(r'"(?:\\.|[^"\\])*"?|[“„](?:\\.|[^“”"\\])*[“”"]?|#.*')
_HINTS = {
    "==": "compare with `is`",
    "!=": "compare with `is not`",
    "<>": "compare with `is not`",
    "'s": "write `player.hand` for a player's hand",
    "'": "put text between double quotes",
    '"': "close the text with a double quote on the same line",
    "%": "write `mod(a, b)` for a remainder",
    "=": "compare with `is`",
    "&": "write `and`",
    "|": "write `or`",
}


def _node(op: str, value: Any, *args: Node) -> Node:
    depth = 1 + max((arg.depth for arg in args), default=0)
    if depth > limits.EXPRESSION_DEPTH:
        raise Mistake(f"this is nested more than {limits.EXPRESSION_DEPTH} deep; split it up")
    return Node(op, value, args, depth)


@v_args(inline=True)
class _Builder(Transformer[Token, Any]):
    def line(self, *parts: Any) -> list[list[Node]]:
        """The items before each colon, and after the last."""
        *items, _, rest = parts
        if rest and len(rest) > limits.BLOCK_DEPTH:
            raise Mistake("this line has too many colons; put its steps on lines of their own")
        return [items, *(rest or ())]

    def blank(self, token: Token) -> Node:
        return Node("blank", token[1:-1].casefold())

    def sign(self, token: Token) -> Node:
        return Node("sign", str(token))

    def comma_or(self) -> Node:
        return Node("sign", ", or")

    def where(self, items: Node, condition: Node) -> Node:
        return _node("where", None, items, condition)

    def either(self, left: Node, right: Node) -> Node:
        return _node("binary", "or", left, right)

    def both(self, left: Node, right: Node) -> Node:
        return _node("binary", "and", left, right)

    def negation(self, inner: Node) -> Node:
        return _node("not", None, inner)

    def binary(self, left: Node, sign: Token, right: Node) -> Node:
        return _node("binary", " ".join(sign.casefold().split()), left, right)

    def minus(self, inner: Node) -> Node:
        if inner.op == "number":
            return Node("number", -inner.value)
        return _node("binary", "-", Node("number", 0), inner)

    def dot(self, owner: Node, name: Token) -> Node:
        return _node("dot", name.casefold(), owner)

    def index(self, items: Node, position: Node) -> Node:
        return _node("index", None, items, position)

    def number(self, token: Token) -> Node:
        if len(token) > 12 or int(token) > limits.NUMBER:
            raise Mistake(f"a number is at most {limits.NUMBER:,}")
        return Node("number", int(token))

    def text(self, token: Token) -> Node:
        if len(token) > limits.LENGTH:
            raise Mistake(f"a text has at most {limits.LENGTH:,} characters")
        return Node("text", token[1:-1])

    def name(self, token: Token) -> Node:
        return Node("name", token.casefold())

    def my(self, name: Token) -> Node:
        return _node("dot", name.casefold(), Node("name", "me"))

    def call(self, name: Token, *args: Node) -> Node:
        return _node("call", name[:-1].casefold(), *args)

    def items(self, *args: Node) -> Node:
        return _node("items", None, *args)

    def span(self, low: Node, word: Token, high: Node) -> Node:
        if word.casefold() != "to":
            raise Mistake(f"`{word}` is out of place; a comma or a sign may be missing before it")
        return _node("span", None, low, high)


@cache
def _parser() -> Lark:
    grammar = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", lexer="basic", start="line", transformer=_Builder())


@lru_cache(maxsize=4096)  # an edit leaves most lines as they were
def _parts(text: str) -> list[list[Node]]:
    try:
        parts: Any = _parser().parse(text)
    except UnexpectedInput as error:
        if not isinstance(error, UnexpectedCharacters) and not getattr(error, "token", ""):
            raise Mistake("this line ends too soon; a value or a bracket is missing") from None
        rest = text[error.pos_in_stream or 0 :]
        hint = next((hint for start, hint in _HINTS.items() if rest.startswith(start)), "")
        if re.match(r"\.?[0-9]", rest) and re.search(r"[0-9]\.[0-9]", text):
            hint = "the rules have only whole numbers"
        shown = "".join(c if c.isprintable() else "?" for c in rest[:20].strip())
        raise Mistake(
            f"the line cannot be read from `{shown}` on; {hint or 'check its signs and brackets'}"
        ) from None
    return list(parts)


def parse_expression(text: str) -> Node:
    parts = _parts(text)
    if len(parts) != 1 or len(parts[0]) != 1 or parts[0][0].op in ("sign", "blank"):
        raise Mistake(f"`<{text}>` must hold one value; write \\< for the sign itself")
    return parts[0][0]


def source_lines(text: str) -> list[str]:
    return re.split(r"\r\n|\r|\n", unicodedata.normalize("NFC", text))


@lru_cache(maxsize=4096)
def _without_comment(typed: str) -> tuple[str, int]:
    """A line's words, and how many brackets they leave open."""
    words = _TEXT_OR_COMMENT.sub(lambda found: "" if found[0][0] == "#" else found[0], typed)
    signs = _TEXT_OR_COMMENT.sub("", words)
    return words, sum(map(signs.count, "([")) - sum(map(signs.count, ")]"))


def _joined(text: str) -> Iterator[tuple[int, int, str]]:
    """The number, the indent and the words of each line, with those that it goes on to."""
    start = indent = depth = 0
    pieces: list[str] = []
    for number, typed in enumerate(source_lines(text), 1):
        words, opened = _without_comment(typed)
        if not words.strip():
            continue
        if not pieces:
            start, indent = number, len(words[: len(words) - len(words.lstrip())].expandtabs(4))
        pieces.append(words.strip())
        depth += opened
        if depth <= 0 and not pieces[-1].endswith(","):
            yield start, indent, " ".join(pieces)
            depth, pieces = 0, []
    if pieces:
        raise Mistake("this line never ends; close its bracket, or remove its last comma", start)


@lru_cache(maxsize=4)
def parse(text: str) -> list[Line]:
    """The lines at the left edge, which must not be changed. Raises Mistake."""
    if len(text) > limits.FILE_CHARACTERS:
        raise Mistake(f"a rules file has at most {limits.FILE_CHARACTERS:,} characters", 1)
    top: list[Line] = []
    open_blocks: list[tuple[int, list[Line], int]] = []  # indent, lines, depth
    opener: Line | None = None
    depth = 0
    for number, indent, words in _joined(text):
        if not open_blocks:
            open_blocks.append((indent, top, 0))
        if opener:
            if indent <= open_blocks[-1][0]:
                break
            open_blocks.append((indent, opener.block, depth))
        elif indent > open_blocks[-1][0]:
            raise Mistake("this line is indented, but the one above ends in no colon", number)
        while len(open_blocks) > 1 and indent < open_blocks[-1][0]:
            open_blocks.pop()
        if indent != open_blocks[-1][0]:
            raise Mistake("this line's indent matches none above it; line it up", number)
        _, block, depth = open_blocks[-1]
        try:
            parts = _parts(words)
        except Mistake as mistake:
            raise Mistake(mistake.message, number) from None
        if not all(parts[:-1]) or not parts[0]:
            raise Mistake("a colon needs words before it", number)
        for items in filter(None, parts):
            line = Line(number, list(items))
            block.append(line)
            block, depth = line.block, depth + 1
        if depth > limits.BLOCK_DEPTH:
            message = f"blocks go at most {limits.BLOCK_DEPTH} deep; move some to a procedure"
            raise Mistake(message, number)
        opener = None if parts[-1] else line
    if opener:
        raise Mistake("this line ends in a colon, so indent the steps below it", opener.number)
    return top
