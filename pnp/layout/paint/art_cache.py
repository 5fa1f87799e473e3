"""The art that a project's layouts name, each file found and read once."""

from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from pnp.drawing.picture_files import SUFFIXES, UNREADABLE_SUFFIXES
from pnp.errors import NOWHERE, PnpError, Problem, suggestion
from pnp.layout.art_files import Art, load_art
from pnp.layout.expressions.cells import quoted
from pnp.layout.text.fonts import Fonts
from pnp.source.model import Project
from pnp.source.paths import find_file

_SUFFIXES = (*SUFFIXES, *UNREADABLE_SUFFIXES)  # so that the wrong kind is named, not just missing
_MAX_COMPARED = 300  # files of a folder, in the search for a near miss


@dataclass(frozen=True, slots=True)
class FoundArt:
    art: Art | None
    inputs: tuple[Path, ...]
    problems: tuple[Problem, ...] = ()  # one without a place belongs where the art is named


class ArtCache:
    def __init__(self, project: Project, fonts: Fonts | None = None) -> None:
        self._fonts = fonts
        self._project = project
        self._found: dict[tuple[str, tuple[Path | None, ...]], FoundArt] = {}

    def find(self, typed: str, beside: tuple[Path | None, ...]) -> FoundArt:
        """`beside` holds the layout files in whose folders to look first."""
        if (typed, beside) not in self._found:
            self._found[typed, beside] = self._search(typed, beside)
        return self._found[typed, beside]

    def _search(self, typed: str, beside: tuple[Path | None, ...]) -> FoundArt:
        if typed.lower().startswith(("http://", "https://")):
            message = (
                f"{quoted(typed)} is a link, so a placeholder is drawn; save it in the project"
            )
            return FoundArt(None, (), (Problem(message, severity="warning"),))
        inputs: list[Path] = []
        # Windows hides the endings of file names, so people leave them off.
        endings = ("",) if typed.lower().endswith(_SUFFIXES) else ("", *_SUFFIXES)
        try:
            for ending in endings:
                for file in dict.fromkeys(beside):
                    found = find_file(self._project, typed + ending, NOWHERE, beside=file)
                    inputs += found.inputs
                    if found.path:
                        art = load_art(found.path, self._fonts)
                        inputs += art.inputs
                        return FoundArt(art, tuple(dict.fromkeys(inputs)), art.problems)
        except PnpError as error:
            return FoundArt(None, tuple(dict.fromkeys(inputs)), error.problems)
        folders = tuple(dict.fromkeys(inputs))
        message = f"no picture {quoted(typed)}, so a placeholder is drawn{_hint(typed, folders)}"
        if ".." in typed and not self._project.trusted:
            message += " (one outside the project's folder is read only with --trust)"
        return FoundArt(None, folders, (Problem(message, severity="warning"),))


def _hint(typed: str, folders: tuple[Path, ...]) -> str:
    names = [
        file.name
        for folder in folders
        for file in sorted(folder.glob("*"))[:_MAX_COMPARED]
        if file.suffix.lower() in _SUFFIXES
    ]
    wanted = PurePosixPath(typed.replace("\\", "/")).name[:100]
    by_stem = {PurePosixPath(name).stem: name for name in names}
    stem = suggestion(PurePosixPath(wanted).stem, by_stem)
    near = next((name for each, name in by_stem.items() if f"`{each}`" in stem), None)
    return f"; did you mean `{near}`?" if near else "; add the file, or correct its name"
