"""Methods and properties of pnp 0.1.0 that nothing else needs any more. `moved` leads here."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from pnp.errors import Problem
from pnp.layout.art_files import Art
from pnp.layout.engine import LayoutEngine
from pnp.layout.text.icon_sets import IconSet
from pnp.layout.text.icons import Icon
from pnp.parallel import no_progress
from pnp.printing.faces import Faces
from pnp.render.stamp import Stamp
from pnp.source.formats.office import Attributes, Handler, Package
from pnp.source.model import Project

if TYPE_CHECKING:
    from pnp.check.built import Built
    from pnp.watch.pictures import CardPictures


def crediting(self: Project, credits: Iterable[str]) -> Project:
    """The project with these credits too."""
    return replace(self, credits=tuple(dict.fromkeys((*self.credits, *credits))))


def _designer(self: "Built") -> LayoutEngine:
    vars(self)["designer"] = engine = LayoutEngine(self.project)
    return engine


def _stamps(self: "Built") -> dict[str, Stamp]:
    """Every face and back, drawn afresh from the source."""
    keys = [card.key for _, card in self.project.faces()]
    vars(self)["stamps"] = drawn = Faces(self.project, no_progress).stamps(keys)
    return drawn


def warnings(self: Art) -> tuple[Problem, ...]:
    return self.problems


def glyph_of(self: IconSet, name: str) -> int:
    glyph: int | str = self.glyphs[name]  # a set that an old program made holds letters
    return self.typeface.glyph_of(glyph) if isinstance(glyph, str) else glyph


def _letters(self: IconSet) -> dict[str, str]:
    """By the icon's name."""
    font = self.typeface
    by_glyph = {font.glyph_of(chr(code)): chr(code) for code in font.file.harfbuzz.unicodes}
    glyphs = {name: glyph_of(self, name) for name in self.glyphs}
    return {name: by_glyph[glyph] for name, glyph in glyphs.items() if glyph in by_glyph}


def _icon_file(self: Icon) -> Path | None:
    return self.art.artwork.file if self.art else None


designer = property(_designer)
stamps = property(_stamps)
letters = property(_letters)
icon_file = property(_icon_file)


def elements(self: Package, name: str) -> list[tuple[str, dict[str, str]]]:
    """Every element of a small part, with its attributes named without their prefix."""
    found = []

    class Collector(Handler):
        def start(self, tag: str, attributes: Attributes) -> None:
            found.append((tag, {key.rpartition(":")[2]: v for key, v in attributes.items()}))

    if name in self:
        self.parse(name, Collector())
    return found


def show_pictures(self: "CardPictures", stamps: Iterable[Stamp], earlier: Iterable[str]) -> None:
    """The pictures named in `earlier` stay, if they were drawn."""
    files = (self._folder / name for name in earlier)
    kept = {file: file.read_bytes() for file in files if file.is_file()}
    self.show(stamps)
    for file, data in kept.items():
        if not file.exists():
            file.write_bytes(data)
