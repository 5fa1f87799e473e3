"""A text read and shaped, ready to be set at any size."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path

from pnp.errors import Problem
from pnp.layout.text.fonts import Fonts
from pnp.layout.text.hyphens import hyphen_points, language_of, shortest_in
from pnp.layout.text.icons import Icons
from pnp.layout.text.lines import ICON_MARK, Line, Paragraph, Stretch
from pnp.layout.text.markup import PLAIN, Span
from pnp.layout.text.shaper import Shaper
from pnp.layout.text.style import TextStyle

_LINE_BREAK = re.compile("\r\n|[\n\r\v\f\x85\u2028\u2029]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f\ufeff]")
_NOT_TEXT = re.compile(f"[\ud800-\udfff{ICON_MARK}]")
_MOST_LETTERS_NAMED = 8


class Passage:
    """Lengths are in ems."""

    def __init__(
        self, spans: Iterable[Span], style: TextStyle, shaper: Shaper, fonts: Fonts, icons: Icons
    ) -> None:
        self.style = style
        self.problems: list[Problem] = []
        self.inputs: dict[Path, None] = {}
        self.credits: dict[str, None] = {}
        self.cap_height = shaper.primary(PLAIN).typeface.cap_height
        self._icons = icons
        self._language = shaper.language
        spans = list(spans)
        names = dict.fromkeys(span.span_style.font or style.font for span in spans)
        for family in (*map(fonts.family, names), *fonts.fallbacks):
            self.problems += family.problems
            self.inputs.update(dict.fromkeys(family.inputs))
        self._text = "".join(" " if span.is_icon else span.text for span in spans)
        self.paragraphs = [Paragraph(stretches, shaper) for stretches in self._split(spans)]
        self._review_pieces()
        self.inputs.update(dict.fromkeys(fonts.spare_inputs("".join(span.text for span in spans))))

    def lines(self, width: float) -> list[Line]:
        return [line for paragraph in self.paragraphs for line in paragraph.lines(width)]

    def hyphenate(self, wider_than: float) -> bool:
        """Let long words that are wider than this break. Says whether any can."""
        shortest = shortest_in(self._text)

        def points(word: str) -> Sequence[int]:
            return hyphen_points(word, self._hyphenation_language, shortest)

        return sum(paragraph.hyphenate(points, wider_than) for paragraph in self.paragraphs) > 0

    @cached_property
    def _hyphenation_language(self) -> str:
        return language_of(self._text, self._language)

    def line_height(self, line: Line) -> float:
        """A line grows for an icon or a script that is too tall for it."""
        return max(self.style.line_height, line.least_height)

    def height(self, lines: list[Line]) -> float:
        gaps = (len(self.paragraphs) - 1) * self.style.paragraph_gap
        return sum(map(self.line_height, lines)) + gaps

    def baseline(self, line: Line) -> float:
        """From the top of a line, in the middle of which the capitals sit."""
        return (self.line_height(line) + self.cap_height) / 2

    def _split(self, spans: Iterable[Span]) -> Iterator[list[Stretch]]:
        stretches: list[Stretch] = []
        for span in spans:
            if span.is_icon:
                stretches.append(self._icon(span))
                continue
            text = _NOT_TEXT.sub("\ufffd", _CONTROL.sub("", span.text)).replace("\t", " ")
            for index, part in enumerate(_LINE_BREAK.split(unicodedata.normalize("NFC", text))):
                if index:
                    yield stretches
                    stretches = []
                if part:
                    stretches.append(Stretch(part, span.span_style))
        yield stretches

    def _icon(self, span: Span) -> Stretch:
        found = self._icons.find(span.text)
        self.inputs.update(dict.fromkeys(found.inputs))
        self.problems += found.problems
        if found.icon:
            return Stretch(ICON_MARK, span.span_style, found.icon)
        if not found.problems:
            self.warn(
                f"no icon `{span.text}`, so `{{{span.text}}}` is printed as typed "
                f"(`\\{{` does that without a warning; in a layout, a column takes double braces)"
                + self._icons.hint(span.text)
            )
        return Stretch(f"{{{span.text}}}", span.span_style)

    def _review_pieces(self) -> None:
        missing: dict[str, None] = {}
        for paragraph in self.paragraphs:
            for word in paragraph.words:
                for piece in word.pieces:
                    if piece.credits:
                        self.credits.update(dict.fromkeys(piece.credits))
                    if piece.missing:
                        missing[piece.missing] = None
                    if piece.warning:
                        self.warn(piece.warning)
        if missing:
            named = ", ".join(map(_name_of, list(missing)[:_MOST_LETTERS_NAMED]))
            more = len(missing) - _MOST_LETTERS_NAMED
            self.warn(
                f"no font has {named}{f' and {more} more' if more > 0 else ''}, so a box is "
                "printed instead; put a TTF or OTF file that does in a folder `fonts` "
                "beside the project file or the bare list"
            )

    def warn(self, message: str) -> None:
        self.problems.append(Problem(message, severity="warning"))


def _name_of(letters: str) -> str:
    codes = " ".join(f"U+{ord(letter):04X}" for letter in letters)
    return f"`{letters}` ({codes})" if letters.isprintable() else codes
