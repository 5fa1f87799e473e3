"""The old home of `pnp.source.settings.text`."""

from pnp.errors import Problem
from pnp.source.formats.documents import Document
from pnp.source.settings.text import (
    FALLBACK,
    FontEntry,
    KeywordEntry,
    TypedColour,
    read_text_settings,
)

__all__ = ["FALLBACK", "FontEntry", "KeywordEntry", "TextSettings", "TypedColour"]


class TextSettings:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.problems: list[Problem] = []
        read = read_text_settings(document, self.problems)
        self.fonts, self.icons, self.keywords = read.fonts, read.icons, read.keywords
        self.fallbacks = read.fallbacks
