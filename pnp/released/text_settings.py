"""The `TextSettings` of pnp 0.1.0, which read the project file itself."""

from pnp.errors import Problem
from pnp.source.formats.documents import Document
from pnp.source.settings.text import TextSettings, read_text_settings


class DocumentText(TextSettings):
    """Every entry that is valid, and the problems of those that are not."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.problems: list[Problem] = []
        read = read_text_settings(document, self.problems)
        vars(self).update(vars(read), fallbacks=list(read.fallbacks))
