"""A rulebook's file: its front matter read, its template filled in, its Markdown parsed."""

import re
from collections.abc import Mapping, Sequence
from itertools import accumulate
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from pnp.errors import Place, failure
from pnp.layout.expressions.templates import ExpressionError, Template
from pnp.rulebook.theme import FrontMatter
from pnp.source.formats.decoding import read_decoded
from pnp.source.formats.documents import parse_document
from pnp.source.model import Card, Deck, Project

MAX_LETTERS = 500_000
MAX_NESTING = 24  # as the parser counts: a list and its item are two
_MOST_LINES_TRACED = 300  # from what the template wrote back to what was typed

_FRONT_MATTER = re.compile(
    r"\s*---[ \t]*\n((?:(?:#.*)?\n)*[\w-]+:.*\n(?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|$)"
)
_COMMENT = re.compile(r"^ {0,3}<!--(?:(?!<!--).)*?-->", re.MULTILINE | re.DOTALL)
_TAG_LINE = re.compile(
    r"^[ \t]*(\{%(?!\s*(?:end)?raw)(?:(?!%\}).)*[^-\n])%\}[ \t]*\n", re.MULTILINE
)
# What Markdown would act on, but a card's own markup would not.
_MARKDOWN_ONLY = re.compile(
    r"""[|`~] | (?<!\w)_ | _(?!\w) | &(?=\#?\w+;) | (?<=\])[(:] | ^[#>+=-](?=[\s#>=-])
    | (?:(?<=^\d)|(?<=^\d\d))[.)](?=\s) | <(?=[!?])""",
    re.VERBOSE,
)


class Manuscript:
    def __init__(self, project: Project, file: Path, credits: Sequence[str] = ()) -> None:
        self.file = file
        decoded = read_decoded(file)
        self.notes = decoded.notes(file)  # of a code page that was guessed
        self._typed = re.sub(r"\r\n?", "\n", decoded.text)
        self._check_length(self._typed)
        match = _FRONT_MATTER.match(self._typed)
        blank = "\n" * self._typed.count("\n", 0, match.start(1)) if match else ""
        self.header = parse_document(blank + match[1] if match else "", file)
        self.header.check_format()
        self.front = self.header.section(FrontMatter)
        body = "\n" * match[0].count("\n") + self._typed[match.end() :] if match else self._typed
        body = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), body)
        # A tag on a line of its own leaves no blank line, which would end a table.
        source = _TAG_LINE.sub("\\1\n%}", body)
        try:
            text = Template(source, max_size=MAX_LETTERS).render(_context(project, credits))
        except ExpressionError as error:
            raise failure(str(error), Place(file, error.line)) from None
        self._check_length(text)
        self._lines = text.split("\n")
        typed_lines = list(enumerate(body.split("\n"), 1))
        self._line_numbers = {line: number for number, line in reversed(typed_lines)}
        self._templated = [
            (number, re.split(r"\{[{%][^{}]*[}%]\}", line))
            for number, line in typed_lines
            if "{{" in line or "{%" in line
        ][:_MOST_LINES_TRACED]
        self._is_as_typed = text.rstrip() == body.rstrip()
        tokens = _parser().parse(text)
        if _depth(tokens) >= MAX_NESTING:
            message = "lists, quotes or emphasis are nested too deeply; flatten them"
            raise failure(message, Place(file))
        self.blocks = list(SyntaxTreeNode(tokens).children)

    def place_of(self, node: SyntaxTreeNode, snippet: str = "") -> Place:
        """Of a block, or of `snippet` in it."""
        while not node.map and node.parent and not node.parent.is_root:
            node = node.parent
        start, end = node.map or (0, 0)
        index = next((at for at in range(start, end) if snippet in self._lines[at]), start)
        if self._is_as_typed:
            return Place(self.file, index + 1)
        line = self._lines[index]
        return Place(self.file, self._line_numbers.get(line) or self._origin_of(line))

    def _origin_of(self, line: str) -> int | None:
        """The typed line with the most fixed text, of those that may have produced `line`."""
        likeness = {
            number: sum(map(len, parts))
            for number, parts in self._templated
            if line.startswith(parts[0]) and all(part in line for part in parts)
        }
        best = max(likeness, key=likeness.__getitem__, default=None)
        return best if best and likeness[best] else None

    def _check_length(self, text: str) -> None:
        if len(text) > MAX_LETTERS:
            message = f"a rulebook may have {MAX_LETTERS:,} letters; shorten it"
            raise failure(message, Place(self.file))


class _Parser(MarkdownIt):
    """Link targets are file names and card ids, and stay as typed."""

    def normalizeLink(self, url: str) -> str:
        return url

    def validateLink(self, url: str) -> bool:
        return True


def _parser() -> MarkdownIt:
    parser = _Parser("commonmark", {"maxNesting": MAX_NESTING + 4})
    return parser.enable(["table", "strikethrough"]).disable(["text_join", "html_block"])


def _depth(tokens: Sequence[Token]) -> int:
    depths = accumulate(token.nesting for token in tokens)
    inner = (_depth(token.children) for token in tokens if token.children)
    return max((0, *depths, *inner))


def as_markdown(cell: str) -> str:
    """A cell's text as Markdown that looks as it does on a card, even in a table."""
    return re.sub(r"\r\n?|\n|(?<!\\)\\n", "<br>", _MARKDOWN_ONLY.sub(r"\\\g<0>", cell))


def _context(project: Project, credits: Sequence[str]) -> Mapping[str, Any]:
    game = {
        "id": project.id,
        "title": as_markdown(project.title),
        "version": project.version,
        "designer": as_markdown(project.designer),
        "description": project.description,
        "credits": list(dict.fromkeys((*project.credits, *credits))),
        "players": players_of(project),
        "language": project.language,
    }
    decks = {deck.id: _deck(deck) for deck in project.decks}
    return {"game": game, "values": project.values, "decks": decks}


def players_of(project: Project) -> str:
    return "–".join(map(str, dict.fromkeys(project.players)))


def _deck(deck: Deck) -> dict[str, Any]:
    return {
        **deck.values,
        "id": deck.id,
        "name": as_markdown(deck.name),
        "count": sum(card.copies for card in deck.cards),
        "cards": list(map(_card, deck.cards)),
        "backs": list(map(_card, deck.backs)),
    }


def _card(card: Card) -> dict[str, Any]:
    fields = {column: as_markdown(cell) for column, cell in card.fields.items()}
    return {
        **card.values,
        **fields,
        "id": card.id,
        "key": card.key,
        "name": as_markdown(card.name),
        "text": as_markdown(card.text),
        "copies": card.copies,
        "fields": fields,
    }
