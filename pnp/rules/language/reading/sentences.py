"""The sentences of a cell, matched to the patterns of phrases."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, NamedTuple

from pnp.rules.language import kinds, limits
from pnp.rules.language.faults import Mistake
from pnp.rules.language.reading.syntax import name_of

Words = tuple[str, ...]

NESTED = (kinds.EFFECT, kinds.CONDITION, kinds.AMOUNT)
_TOKEN = re.compile(r"\{[^{}\n]*\}|[0-9]+|[^\W\d_]+(?:['’][^\W\d_]+)?|\n|[^\s,*]")
_PIECE = re.compile(r"<([^<>]*)>|([^\W\d_]*)\(([^()<>]*)\)")
_SPELT = "zero one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {word: n for n, word in enumerate(_SPELT.split())} | {"a": 1, "an": 1, "no": 0}
_MOST_TRIES = 300_000


class Blank(NamedTuple):
    name: str
    matches: str  # `number`, `word`, `icon`, `text`, one of NESTED, `{an icon}` or a list's name

    @property
    def kind(self) -> str:
        if self.matches in NESTED:
            return self.matches
        return kinds.NUMBER if self.matches == "number" or self.matches[0] == "{" else kinds.TEXT


@dataclass(eq=False)
class Pattern:
    text: str
    pieces: list[Blank | list[Words]]  # a blank, or the words that may stand there
    gives: str = kinds.EFFECT  # the blanks that it can fill; none if it is a whole sentence only

    @property
    def blanks(self) -> list[Blank]:
        return [piece for piece in self.pieces if isinstance(piece, Blank)]


class Match(NamedTuple):
    pattern: Pattern | None  # None for a sentence that matches nothing
    values: tuple[Any, ...]  # by blank: a number, a text or a Match
    text: str


def _tokens(text: str) -> list[tuple[str, int, int]]:
    """Each word with its start and end. Every end of a sentence is one full stop."""
    found: list[tuple[str, int, int]] = []
    for token in _TOKEN.finditer(text):
        word = unicodedata.normalize("NFKC", token[0]).casefold().replace("’", "'")
        word = "." if word in ("!", "?", "\n", "。") else "-" if word in "−–" else word
        if word != "." or (found and found[-1][0] != "."):
            found.append((word, token.start(), token.end()))
    return found


def words_of(text: str) -> Words:
    return tuple(word for word, _, _ in _tokens(text))


def read_pattern(text: str) -> Pattern:
    pieces: list[Blank | list[Words]] = []

    def add_plain(plain: str) -> None:
        pieces.extend([(word,)] for word in words_of("x " + plain)[1:])

    at = 0
    for piece in _PIECE.finditer(text):
        add_plain(text[at : piece.start()])
        at = piece.end()
        if piece[1] is None:
            endings = piece[3].split("|") if "|" in piece[3] else [piece[3], ""]
            pieces.append([words_of(piece[2] + ending) for ending in endings])
            continue
        name, _, matches = (part.strip().casefold() for part in piece[1].partition(":"))
        if not name.isidentifier():
            raise Mistake(f"`{piece[0]}` is no blank; write a name, as in <n> or <x: word>")
        is_icon = matches.startswith("{")
        pieces.append(Blank(name, matches if is_icon else name_of(matches) or "number"))
    add_plain(text[at:])
    if pieces and pieces[-1] == [(".",)]:
        pieces.pop()
    needed = [piece for piece in pieces if isinstance(piece, Blank) or all(piece)]
    if not needed or (len(needed) == 1 and getattr(needed[0], "matches", "") in NESTED):
        raise Mistake("a phrase needs words of its own")
    if len(pieces) > limits.CELL_WORDS // 3:
        raise Mistake(f"a phrase has at most {limits.CELL_WORDS // 3} words")
    return Pattern(text, pieces)


class Matcher:
    """Reads one cell. `lists` has the values that a blank such as <x: land> may take."""

    def __init__(
        self, cell: str, patterns: Sequence[Pattern], lists: Mapping[str, Mapping[Words, str]]
    ) -> None:
        self._cell, self._patterns, self._lists = cell, patterns, lists
        self._tokens = _tokens(cell)
        self._words = tuple(word for word, _, _ in self._tokens)
        self._found: dict[tuple[str, int, int], Match | None] = {}
        self._tries = 0
        if len(self._words) > limits.CELL_WORDS:
            raise Mistake(f"a cell that the rules read has at most {limits.CELL_WORDS} words")

    def sentences(self) -> list[Match]:
        """The reading that leaves the fewest sentences unmatched, with the longest phrases."""
        count = len(self._words)
        ends = [at for at, word in enumerate(self._words) if word == "."]
        if count and self._words[-1] != ".":
            ends.append(count)
        starts = [0, *(end + 1 for end in ends)]
        best: dict[int, tuple[int, list[Match]]] = {starts[-1]: (0, [])}
        for number in reversed(range(len(ends))):
            start, readings = starts[number], []
            for end in reversed(ends[number:]):
                if match := self._phrase("", start, end):
                    match = match._replace(text=self._text(start, min(end + 1, count)))
                    readings.append((best[end + 1][0], [match, *best[end + 1][1]]))
            missed, rest = best[ends[number] + 1]
            unmatched = Match(None, (), self._text(start, min(ends[number] + 1, count)))
            readings.append((missed + 1, [unmatched, *rest]))
            best[start] = min(readings, key=lambda reading: reading[0])
        return best[0][1]

    def _text(self, start: int, end: int) -> str:
        return self._cell[self._tokens[start][1] : self._tokens[end - 1][2]].strip()

    def _phrase(self, gives: str, start: int, end: int) -> Match | None:
        key = (gives, start, end)
        if key not in self._found:
            self._found[key] = None
            for pattern in self._patterns:
                fits = pattern.gives == gives or (not gives and pattern.gives == kinds.EFFECT)
                if fits and (values := self._fill(pattern.pieces, 0, start, end)) is not None:
                    self._found[key] = Match(pattern, values, self._text(start, end))
                    break
        return self._found[key]

    def _fill(
        self, pieces: list[Blank | list[Words]], index: int, at: int, end: int
    ) -> tuple[Any, ...] | None:
        self._tries += 1
        if self._tries > _MOST_TRIES:
            raise Mistake("this cell can be read in too many ways; make it or its phrases simpler")
        if index == len(pieces):
            return () if at == end else None
        piece = pieces[index]
        if not isinstance(piece, Blank):
            for words in piece:
                after = at + len(words)
                fits = after <= end and self._words[at:after] == words
                if fits and (rest := self._fill(pieces, index + 1, after, end)) is not None:
                    return rest
            return None
        for after, value in self._values(piece.matches, at, end) if at < end else ():
            if (rest := self._fill(pieces, index + 1, after, end)) is None:
                continue
            if piece.matches in NESTED and not (value := self._phrase(piece.matches, at, after)):
                continue
            return (value, *rest)
        return None

    def _values(self, matches: str, at: int, end: int) -> Iterator[tuple[int, Any]]:
        """Where a blank that starts here may end, and its value then."""
        words = self._words
        word, following = words[at], words[at + 1] if at + 1 < end else ""
        if matches in NESTED:
            yield from ((after, None) for after in range(at + 1, end + 1))
        elif matches == "text":
            for after in range(at + 1, end + 1):
                if words[after - 1] == ".":
                    break
                yield after, self._text(at, after)
        elif matches == "number":
            if (number := _number(word)) is not None:
                yield at + 1, number
            elif word == "-" and (number := _number(following)) is not None:
                yield at + 2, -number
        elif matches[0] == "{":
            run = next((n for n in range(at, end) if words[n] != matches), end)
            yield from ((after, after - at) for after in range(run, at, -1))
            if following == matches and (number := _number(word)) is not None:
                yield at + 2, number
        elif matches in ("word", "icon"):
            if word[0] == "{" if matches == "icon" else word[0].isalnum():
                yield at + 1, word.strip("{}")
        else:
            values = self._lists[matches]
            if word[0] == "{" and words_of(word[1:-1]) in values:
                yield at + 1, values[words_of(word[1:-1])]
            for after in range(end, at, -1):
                if words[at:after] in values:
                    yield after, values[words[at:after]]


def _number(word: str) -> int | None:
    return int(word) if word.isascii() and word.isdigit() and len(word) < 10 else _NUMBERS.get(word)


def nearest(sentence: str, patterns: Sequence[Pattern]) -> Pattern | None:
    plain = {re.sub(r"<[^<>]*>", "1", each.text).casefold(): each for each in patterns}
    near = get_close_matches(sentence.casefold(), plain, n=1, cutoff=0)
    return plain[near[0]] if near else None
