"""Words that get the same style wherever they appear."""

import re
from collections.abc import Iterable, Iterator, Mapping

from pnp.layout.text.markup import Span, SpanStyle
from pnp.source.settings.text import KeywordEntry

# Of the scripts that put spaces between words.
_LETTER = "[0-9A-Za-zÀ-ÖØ-öø-\u0dff\u1e00-\u1fff]"
_NOT_IN_A_WORD = f"(?!(?<={_LETTER}){_LETTER})"
_NARROW_NO_BREAK_SPACE = "\u202f"


class Keywords:
    """Whole words match. One written in lower case matches in any case, others only as written."""

    def __init__(self, entries: Mapping[str, KeywordEntry]) -> None:
        words = sorted((word for word in entries if word.strip()), key=len, reverse=True)
        self._entries = [entries[word] for word in words]
        choices = "|".join(map(_pattern_of, words))
        pattern = f"{_NOT_IN_A_WORD}(?:{choices}){_NOT_IN_A_WORD}"
        self._pattern = re.compile(pattern) if words else None

    def apply(self, spans: Iterable[Span]) -> Iterator[Span]:
        for span in spans:
            if span.is_icon or self._pattern is None:
                yield span
                continue
            end = 0
            for match in self._pattern.finditer(span.text):
                entry = self._entries[(match.lastindex or 1) - 1]
                span_style = _restyled(span.span_style, entry)
                yield Span(span.text[end : match.start()], span.span_style)
                if entry.icon:
                    yield Span(entry.icon.strip("{}"), span_style, is_icon=True)
                    yield Span(_NARROW_NO_BREAK_SPACE, span_style)
                yield Span(match[0], span_style)
                end = match.end()
            yield Span(span.text[end:], span.span_style)


def _pattern_of(word: str) -> str:
    flags = "i" if word.islower() else ""
    return f"((?{flags}:{re.escape(word)}))"


def _restyled(span_style: SpanStyle, entry: KeywordEntry) -> SpanStyle:
    return span_style._replace(
        bold=span_style.bold or entry.bold,
        italic=span_style.italic or entry.italic,
        underline=span_style.underline or entry.underline,
        colour=span_style.colour or entry.colour,
        font=span_style.font or entry.font,
        case=entry.case or span_style.case,
    )
