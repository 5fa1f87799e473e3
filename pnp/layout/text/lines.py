"""Words, and the lines that they fill. Lengths are in ems, so one shaping serves every size."""

import math
import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

from pnp.layout.text.breaks import SOFT_HYPHEN, SPACES, clusters, word_ends
from pnp.layout.text.direction import levels_of
from pnp.layout.text.icons import Icon
from pnp.layout.text.markup import SpanStyle
from pnp.layout.text.shaper import Piece, Shaper

ICON_MARK = "\ufffc"  # stands for an icon in a paragraph's text
TOLERANCE = 1e-6
_ICON_CLEARANCE = 0.08  # between the icons of neighbouring lines
_STACKED = re.compile("[\u0e00-\u0eff]")  # Thai and Lao pile vowels and tone marks on a letter
_STACKED_HEIGHT = 1.35


class Stretch(NamedTuple):
    """Text of one style without a line break; or an icon, whose text is ICON_MARK."""

    text: str
    span_style: SpanStyle
    icon: Icon | None = None


class Word(NamedTuple):
    """What stays on one line, with what follows it inside a line and at the end of one."""

    text: str
    pieces: tuple[Piece, ...]
    width: float
    space: tuple[Piece, ...] = ()
    space_width: float = 0.0
    hyphen: tuple[Piece, ...] = ()
    hyphen_width: float = 0.0
    least_height: float = 0.0  # of a line that holds it


class Line(NamedTuple):
    words: Sequence[Word]
    width: float
    least_height: float
    level: int  # the paragraph's
    is_last: bool  # of its paragraph


class Paragraph:
    def __init__(self, stretches: Sequence[Stretch], shaper: Shaper) -> None:
        self._stretches = stretches
        self._shaper = shaper
        self._text = "".join(stretch.text for stretch in stretches)
        self._ends = list(accumulate(len(stretch.text) for stretch in stretches))
        self.level, self._levels = levels_of(self._text, shaper.language)
        self._hyphen_ends: set[int] = set()
        self._whole_words = self.words = self._words(0, word_ends(self._text))

    def hyphenate(self, points: Callable[[str], Sequence[int]], wider_than: float) -> bool:
        """Let the wide words break at their `points`, and no others. Says whether any can."""
        self.words, self._hyphen_ends, start = [], set(), 0
        for word in self._whole_words:
            end = start + len(word.text)
            # A word in which the designer typed a soft hyphen breaks only there.
            is_free = SOFT_HYPHEN not in self._text[max(0, start - 1) : end]
            if is_free and word.width > wider_than and (found := points(word.text)):
                ends = [start + point for point in found]
                self._hyphen_ends.update(ends)
                self.words += self._words(start, [*ends, end])
            else:
                self.words.append(word)
            start = end
        return bool(self._hyphen_ends)

    def break_long_words(self, width: float) -> None:
        """Let the words that are wider than `width` break between any two letters."""
        words: list[Word] = []
        start = 0
        for word in self.words:
            body = word.text.rstrip(SPACES)
            if word.width > width + TOLERANCE:
                ends = list(accumulate(map(len, clusters(body)), initial=start))[1:-1]
                words += self._words(start, [*ends, start + len(word.text)])
            else:
                words.append(word)
            start += len(word.text)
        self.words = words

    def lines(self, width: float = math.inf) -> list[Line]:
        """As many words on each line as fit, and at least one."""
        lines: list[Line] = []
        first, x, used, tallest = 0, 0.0, 0.0, 0.0
        for index, word in enumerate(self.words):
            if x + word.width + word.hyphen_width > width + TOLERANCE and index > first:
                lines.append(Line(self.words[first:index], used, tallest, self.level, False))
                first, x, tallest = index, 0.0, 0.0
            used = x + word.width + word.hyphen_width
            x += word.width + word.space_width
            if word.least_height > tallest:
                tallest = word.least_height
        lines.append(Line(self.words[first:], used, tallest, self.level, True))
        return lines

    def _words(self, start: int, ends: Sequence[int]) -> list[Word]:
        words: list[Word] = []
        for end in ends:
            text = self._text[start:end]
            body_end = start + len(text.rstrip(SPACES))
            pieces, width = self._pieces(start, body_end)
            word = Word(text, pieces, width, *self._pieces(body_end, end))
            if ICON_MARK in text:
                tallest = max(piece.scale for piece in pieces if piece.icon)
                word = word._replace(least_height=tallest + _ICON_CLEARANCE)
            if not text.isascii() and _STACKED.search(text):
                word = word._replace(least_height=max(word.least_height, _STACKED_HEIGHT))
            if (
                (text.endswith(SOFT_HYPHEN) or end in self._hyphen_ends)
                and pieces
                and end < len(self._text)
            ):
                hyphen = self._shaper.pieces("-", pieces[-1].span_style, pieces[-1].level)
                word = word._replace(hyphen=hyphen, hyphen_width=hyphen[0].width)
            words.append(word)
            start = end
        return words

    def _pieces(self, start: int, end: int) -> tuple[tuple[Piece, ...], float]:
        pieces: tuple[Piece, ...] = ()
        while start < end:
            index = bisect_right(self._ends, start)
            stretch, stop = self._stretches[index], min(end, self._ends[index])
            level = 0
            if levels := self._levels:
                level = levels[start]
                stop = next((at for at in range(start, stop) if levels[at] != level), stop)
            if stretch.icon:
                pieces += (self._shaper.icon_piece(stretch.icon, stretch.span_style, level),)
            elif level % 2:  # Arabic joins across a change of style
                context = self._text[max(0, start - 2) : start], self._text[stop : stop + 2]
                pieces += self._shaper.pieces(
                    self._text[start:stop], stretch.span_style, level, context
                )
            else:
                pieces += self._shaper.pieces(self._text[start:stop], stretch.span_style, level)
            start = stop
        return pieces, sum([piece.width for piece in pieces])
