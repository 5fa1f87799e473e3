"""Finds the icon that a name means: the project's own first, then the bundled sets."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from pnp.drawing.geometry import bounds, mapping, moved
from pnp.drawing.items import Box, Colour, Contour, Group, Item, Shape
from pnp.drawing.picture_files import SUFFIXES, UNREADABLE_SUFFIXES
from pnp.errors import NOWHERE, Place, PnpError, Problem, problem_of, suggestion
from pnp.layout.text.fonts import Fonts, files_in
from pnp.layout.text.icon_sets import bundled_names, find_bundled
from pnp.source.model import Project
from pnp.source.paths import find_file, fold_name

if TYPE_CHECKING:
    from pnp.layout.art_files import Art

ICON_FOLDER = "icons"
PICTURE_SUFFIXES = tuple(dict.fromkeys((".svg", ".png", ".webp", *SUFFIXES, *UNREADABLE_SUFFIXES)))


@dataclass(frozen=True, slots=True, eq=False)
class Icon:
    """A picture, a contour or some items, in a box that is `aspect` wide and 1 high."""

    aspect: float
    art: "Art | None" = None
    contour: Contour = ()
    colour: Colour | None = None
    scale: float = 1.0
    credits: tuple[str, ...] = ()
    items: tuple[Item, ...] = ()  # of an emoji, which keeps its colours
    _drawn: dict[tuple[Colour, bool], Item] = field(default_factory=dict)

    def item(self, box: Box, colour: Colour, *, tint: bool = False) -> Item:
        """With `tint`, a picture that is all black or all white takes the colour too."""
        if self.contour:
            return Group((Shape(self.contour_in(box), colour),), role="icon")
        unit, tint = Box(0, 0, self.aspect, 1), tint and bool(self.art and self.art.ink)
        if self.art and (colour, tint) not in self._drawn:
            from pnp.layout.art import frame, show, watched

            picture = show(self.art, *frame(self.art, unit, "fit"), colour, tint=tint)
            self._drawn[colour, tint] = picture if tint else watched(picture, self.art)
        items = (self._drawn[colour, tint],) if self.art else self.items
        return Group(items, mapping(unit, box), role="icon")

    def contour_in(self, box: Box) -> Contour:
        return moved(self.contour, mapping(Box(0, 0, self.aspect, 1), box))


@dataclass(frozen=True, slots=True)
class Lookup:
    icon: Icon | None
    inputs: tuple[Path, ...] = ()
    problems: tuple[Problem, ...] = ()  # of the project's own icon; with no icon, it is broken


class Icons:
    def __init__(self, project: Project, fonts: Fonts) -> None:
        self._fonts = fonts
        self._project = project
        self._settings = project.text
        self._declared = {_key(name): name for name in project.text.icons}
        self._found: dict[str, Lookup] = {}
        self._hints: dict[str, str] = {}

    def find(self, name: str) -> Lookup:
        if name not in self._found:
            try:
                self._found[name] = self._look_up(name)
            except PnpError as error:
                files = [problem.place.file for problem in error.problems if problem.place.file]
                self._found[name] = Lookup(None, (self._project.folder, *files), error.problems)
            except OSError as error:
                self._found[name] = Lookup(None, (self._project.folder,), (problem_of(error),))
        return self._found[name]

    def hint(self, name: str) -> str:
        """How to get an icon called `name`."""
        if name not in self._hints:
            alike = (each for each in bundled_names() if each[:1] == name[:1].lower())
            self._hints[name] = (
                suggestion(name, [*self._settings.icons, *self._folder[1]])
                or (len(name) > 3 and suggestion(name, alike))
                or f"; add the picture {ICON_FOLDER}/{name}.svg or .png"
            )
        return self._hints[name]

    def _look_up(self, name: str) -> Lookup:
        declared = self._declared.get(_key(name))
        if declared is None:
            return self._undeclared(name, NOWHERE)
        entry = self._settings.icons[declared]
        place = self._project.document.place("icons", declared)
        found = self._undeclared(entry.icon, place)
        if found.icon is None:
            fix = "; check its path" if _is_path(entry.icon) else self.hint(entry.icon)
            return replace(found, problems=(Problem(f"no icon `{entry.icon}`{fix}", place),))
        credits = (*found.icon.credits, *filter(None, [entry.credit]))
        icon = replace(found.icon, colour=entry.colour, scale=entry.scale, credits=credits)
        return replace(found, icon=icon)

    def _undeclared(self, name: str, place: Place) -> Lookup:
        if _is_path(name):
            found = find_file(self._project, name, place)
            return (
                self._read(found.path, found.inputs) if found.path else Lookup(None, found.inputs)
            )
        folder, files = self._folder
        if file := files.get(_key(name)):
            return self._read(file, (folder, file))
        return Lookup(_bundled(_key(name)), (folder,))

    def _read(self, file: Path, inputs: tuple[Path, ...]) -> Lookup:
        from pnp.layout.art_files import load_art

        art = load_art(file, self._fonts)
        icon = Icon(art.artwork.width / art.artwork.height, art)
        return Lookup(icon, (*inputs, *art.inputs), art.problems)

    @cached_property
    def _folder(self) -> tuple[Path, dict[str, Path]]:
        folder, files = files_in(self._project, ICON_FOLDER, PICTURE_SUFFIXES)
        files.sort(key=lambda file: PICTURE_SUFFIXES.index(file.suffix.lower()), reverse=True)
        return folder, {_key(file.stem): file for file in files}


def _key(name: str) -> str:
    return re.sub(r"[\s_]+", "-", fold_name(name.strip()))


def _is_path(name: str) -> bool:
    return name.lower().endswith(PICTURE_SUFFIXES)


def _bundled(name: str) -> Icon | None:
    found = find_bundled(name)
    if found is None:
        return None
    icon_set, own_name = found
    contour = icon_set.typeface.contour(icon_set.glyphs[own_name])
    ink = bounds(contour)
    if not ink.width:
        return None
    # Small icons, such as a minus, keep their size on the set's grid.
    height = max(icon_set.height, ink.height)
    frame = Box(ink.x, ink.y + (ink.height - height) / 2, ink.width, height)
    aspect = ink.width / height
    contour = moved(contour, mapping(frame, Box(0, 0, aspect, 1)))
    return Icon(aspect, contour=contour, credits=(icon_set.credit,))
