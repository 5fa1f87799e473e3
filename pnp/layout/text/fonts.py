"""Finds the family that a name means, and the fonts to fall back on."""

import json
import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from pnp.errors import NOWHERE, Place, PnpError, Problem, failure, problem_of, suggestion
from pnp.layout.text.style import CODE_FAMILY, DEFAULT_FAMILY
from pnp.layout.text.typeface import (
    FONT_SUFFIXES,
    FontFile,
    Typeface,
    open_font,
    package_folder,
    required_folder,
)
from pnp.source.model import Project
from pnp.source.paths import find_file
from pnp.source.settings.text import FALLBACK, FontEntry

BUNDLED_FAMILIES = (DEFAULT_FAMILY, "Fira Sans", "Cinzel", "Lilita One", CODE_FAMILY)
FONT_FOLDER = "fonts"
REGULAR, BOLD = 400, 700
ITALIC_ANGLE = -12.0


class Member(NamedTuple):
    file: Path
    weight: float | None  # None for a variable weight
    italic: bool


@dataclass(frozen=True)
class Family:
    members: tuple[Member, ...]
    axes: Mapping[str, float] = field(default_factory=dict)
    inputs: tuple[Path, ...] = ()
    problems: tuple[Problem, ...] = ()

    def choose(self, weight: float, italic: bool) -> "Choice":
        def distance(member: Member) -> tuple[bool, float, float]:
            own = member.weight or weight
            return member.italic != italic, abs(own - weight), -own if weight > 500 else own

        member = min(self.members, key=distance)
        slant = {"ital": 1.0, "slnt": ITALIC_ANGLE} if italic else {}
        typeface = open_font(member.file).instance(**{"wght": weight, **self.axes, **slant})
        actual = max(typeface.weight, member.weight or 0)
        return Choice(
            typeface,
            actual,
            embolden=weight >= 600 and actual <= 500 and "wght" not in self.axes,
            slant=italic and not member.italic and not typeface.italic,
        )


class Choice(NamedTuple):
    """A typeface, and what must be imitated because the family lacks it."""

    typeface: Typeface
    weight: float = REGULAR
    embolden: bool = False
    slant: bool = False


class Fonts:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._settings = project.text
        self._found: dict[str, Family] = {}
        self._folder_inputs: tuple[Path, ...] = ()
        self._rare_letters: set[str] = set()

    def family(self, name: str) -> Family:
        """If there is no such family: the default, with a problem."""
        if name not in self._found:
            family = self._find_or_default(name, NOWHERE)
            if not open_font(file := family.members[0].file).has_outlines:
                message = (
                    "this font holds pictures, not outlines, so it serves only as a `fallback`"
                )
                problems = (Problem(message, Place(file)),)
                family = Family(default_families()[0].members, {}, family.inputs, problems)
            self._found[name] = family
        return self._found[name]

    @cached_property
    def fallbacks(self) -> tuple[Family, ...]:
        """The project's own."""
        place = self._project.document.place("fonts", FALLBACK)
        return tuple(self._find_or_default(name, place) for name in self._settings.fallbacks)

    def spares(self, letter: str) -> Iterator[Family]:
        """The fonts in the folder `fonts`, for an emoji or a letter that no other font has."""
        self._rare_letters.add(letter)
        with suppress(PnpError, OSError):  # the letter is then reported as missing
            for name in dict.fromkeys(file.family for file in self._readable):
                yield self._in_folder(name)

    def spare_inputs(self, text: str) -> tuple[Path, ...]:
        return () if self._rare_letters.isdisjoint(text) else self._folder_inputs

    def _find_or_default(self, name: str, place: Place) -> Family:
        try:
            for key, entry in self._settings.fonts.items():
                if _slug(key) == _slug(name):
                    return self._declared(key, entry)
            return self._named(name, place)
        except PnpError as error:
            problems = error.problems
        except OSError as error:
            problems = (problem_of(error),)
        inputs = (self._project.folder, *self._folder_inputs)
        return Family(default_families()[0].members, inputs=inputs, problems=problems)

    def _declared(self, name: str, entry: FontEntry) -> Family:
        place = self._project.document.place("fonts", name)
        regular = self._named(entry.regular, place)
        members, inputs = list(regular.members), list(regular.inputs)
        if entry.bold and len(members) == 1 and members[0].weight:
            members = [members[0]._replace(weight=REGULAR)]
        for typed, weight, italic in (
            (entry.bold, BOLD, False),
            (entry.italic, REGULAR, True),
            (entry.bold_italic, BOLD, True),
        ):
            if typed:
                other = self._named(typed, place)
                member = other.members[0]
                members.insert(0, Member(member.file, member.weight and weight, italic))
                inputs += other.inputs
        axes = open_font(regular.members[0].file).axes
        for tag in entry.axes:
            if tag not in axes:
                known = ", ".join(f"`{each}`" for each in axes) or "none"
                raise failure(f"`{entry.regular}` has no axis `{tag}`; it has {known}", place)
        return Family(tuple(members), entry.axes, tuple(inputs))

    def _named(self, name: str, place: Place) -> Family:
        """A font file, a packaged family, or a family or file in the folder `fonts`."""
        if re.search(r"[/\\]|\.(?:[ot]t[fc]|woff2?)\s*$", name, re.IGNORECASE):
            return self._file(name, place)
        if packaged := packaged_family(name):
            return packaged
        if (family := self._in_folder(name)).members:
            return family
        for path in self._folder:  # a file that cannot be read may be the font that is meant
            if _slug(path.stem).replace("_", "").startswith(_slug(name).replace("_", "")):
                open_font(path)
        known = [
            *self._settings.fonts,
            *BUNDLED_FAMILIES,
            *(file.family for file in self._readable),
        ]
        hint = suggestion(name, known) or (
            f"; copy its TTF or OTF files into the project's folder `{FONT_FOLDER}`, "
            f"or use one of {', '.join(dict.fromkeys(known))}"
        )
        raise failure(f"no font `{name}`{hint}", place)

    def _in_folder(self, name: str) -> Family:
        paths = [file.path for file in self._readable if _slug(file.family) == _slug(name)]
        paths = paths or [path for path in self._folder if _slug(path.stem) == _slug(name)]
        return Family(tuple(map(_member, paths)), inputs=self._folder_inputs)

    @cached_property
    def _readable(self) -> list[FontFile]:
        """One bad file in the folder must not hide the others."""
        files = []
        for path in self._folder:
            with suppress(PnpError, OSError):
                files.append(open_font(path))
        return files

    def _file(self, typed: str, place: Place) -> Family:
        found = find_file(self._project, typed, place)
        if found.path is None:
            found = find_file(self._project, f"{FONT_FOLDER}/{typed}", place)
        if found.path is None:
            known = [f"{FONT_FOLDER}/{path.name}" for path in self._folder]
            hint = suggestion(typed, known) or "; give its path from the project's folder"
            raise failure(f"no font file `{typed}`{hint}", place)
        return Family((_member(found.path),), inputs=found.inputs)

    @cached_property
    def _folder(self) -> list[Path]:
        folder, paths = files_in(self._project, FONT_FOLDER, FONT_SUFFIXES)
        self._folder_inputs = (folder, *paths)
        return paths


def files_in(project: Project, name: str, suffixes: tuple[str, ...]) -> tuple[Path, list[Path]]:
    """The project's folder `name`, which may not exist, and its files of some kinds."""
    entries = project.folder.iterdir() if project.folder.is_dir() else ()
    folder = min((each for each in entries if each.name.lower() == name), default=None)
    if folder is None or not folder.is_dir():
        return project.folder / name, []
    found = (
        find_file(project, f"{folder.name}/{path.name}", Place(folder)).path
        for path in sorted(folder.iterdir())
        if path.suffix.lower() in suffixes and not path.name.startswith(".")
    )
    return folder, [path for path in found if path]


def _member(path: Path) -> Member:
    file = open_font(path)
    return Member(path, None if "wght" in file.axes else file.weight, file.italic)


def _slug(name: str) -> str:
    return re.sub(r"[\W_]+", "_", name.strip().casefold())


@cache
def packaged_family(name: str) -> Family | None:
    """A family installed as a `fontpkg-...` package, as the bundled ones are."""
    folder = package_folder(f"fontpkg_{_slug(name)}")
    if folder is None:
        return None
    files = json.loads((folder / "metadata.json").read_text(encoding="utf-8"))["files"]
    weight = BOLD if _slug(name) == "lilita_one" else None  # it calls itself regular
    return Family(
        tuple(
            Member(folder / file["path"], weight or file["weight"], file["style"] == "italic")
            for file in files
        )
    )


def default_families() -> list[Family]:
    for name in BUNDLED_FAMILIES[:2]:
        required_folder(f"fontpkg_{_slug(name)}")
    return [family for name in BUNDLED_FAMILIES[:2] if (family := packaged_family(name))]


def noto_families(letter: str) -> Iterator[Family]:
    """The last resort: emoji, symbols and the scripts that the bundled families lack."""
    words = re.split("[ -]", unicodedata.name(letter, "").title())
    script = words[1] if words[0] == "Extended" else words[0]  # as in Persian's digits
    folder = required_folder("manimgx_fonts")
    likely = (f"NotoSans{script}", "NotoSans", "NotoEmoji", "NotoSansSymbols")
    paths = [folder / f"{stem}[wght].ttf" for stem in likely]
    # Signs such as the Afghani or the rupee mark are not named after their script.
    others = sorted(folder.glob("NotoSans[A-Z]*.ttf")) if letter < "\u2000" else []
    for path in dict.fromkeys((*paths, *others)):
        if path.is_file():
            yield Family((Member(path, None, False),))


def plain_emoji_font() -> Typeface:
    return open_font(required_folder("manimgx_fonts") / "NotoEmoji[wght].ttf").instance(
        wght=REGULAR
    )
