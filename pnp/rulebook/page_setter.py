"""What every part of a rulebook is set with, and the record of what they used."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from pnp.drawing.items import Box, Drawing, Item
from pnp.errors import Place, Problem, raise_errors
from pnp.layout.text.markup import parse
from pnp.layout.text.setter import Typesetter
from pnp.layout.text.style import SetText, TextStyle
from pnp.rulebook.manuscript import Manuscript
from pnp.rulebook.page_parts import PagePart
from pnp.rulebook.theme import Theme
from pnp.source.model import Project


class PageSetter:
    def __init__(
        self,
        project: Project,
        manuscript: Manuscript,
        drawing_of: Callable[[str], Drawing],
        page: Box | None = None,
    ) -> None:
        self.project = project
        self.manuscript = manuscript
        self.theme = Theme(manuscript.front, page)
        self.typesetter = Typesetter(project)
        self.problems: list[Problem] = [*manuscript.notes]
        self.inputs: list[Path] = [manuscript.file]
        self.credits: list[str] = []
        self.drawings: dict[str, Drawing] = {}
        self._drawing_of = drawing_of
        self._check_fonts()

    def _check_fonts(self) -> None:
        """Once, and at the front matter's line, rather than at every paragraph."""
        for key, style in (("font", self.theme.body), ("heading-font", self.theme.heading(0))):
            place = self.manuscript.header.place(key)
            raise_errors(self.typesetter.set("a", self.theme.frame, style, place).problems)

    def lines(self, markup: str, width: float, style: TextStyle, place: Place) -> list[PagePart]:
        """A paragraph. Neither its first line nor its last is ever alone on a page."""
        if not markup.strip():
            return []
        lines = self.typesetter.set_lines(parse(markup), width, style, place)
        self._note(lines[0])
        held = {0, len(lines) - 2} if len(lines) > 1 else set()
        return [
            PagePart(line.height, line.items, index in held) for index, line in enumerate(lines)
        ]

    def label(self, markup: str, box: Box, style: TextStyle) -> tuple[Item, ...]:
        """Text that shrinks to fit its box."""
        result = self.typesetter.set(markup, box, style, Place(self.manuscript.file))
        self._note(result)
        return result.items

    def drawing(self, key: str) -> Drawing:
        if key not in self.drawings:
            self.drawings[key] = self._drawing_of(key)
            # Its problems are reported with the card itself.
            self._note(replace(self.drawings[key], problems=()))
        return self.drawings[key]

    def report(self, problems: Iterable[Problem]) -> None:
        self.problems += problems

    def _note(self, used: SetText | Drawing) -> None:
        self.problems += used.problems
        self.inputs += used.inputs
        self.credits += used.credits
