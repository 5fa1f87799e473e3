"""Slips in portraits.yaml, which the layouts would ignore, or report as their own."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

from pnp.gamekit import (
    TEMPLATES,
    Document,
    Problem,
    Project,
    find_file,
    slug,
    suggestion,
)
from pnp.source.formats.decoding import read_text
from pnp.source.formats.documents import MAX_DOCUMENT_BYTES, parse_document

FILE = "portraits.yaml"

_ENTRIES = ("vars", "portraits")
_PARTS = ("head", "ears", "eyes", "nose", "mouth", "hat", "clothes", "prop", "hair", "extra")
_FOLDERS = {part: part for part in _PARTS} | {"second-prop": "prop"}
# Where, among the vars of the portrait's layout, each key's names are listed.
_COLOURS = {"skin": ("skins",), "dye": ("dyes",), "hat-dye": ("dyes",), "sky": ("choices", "sky")}
_LISTS = _COLOURS | {"build": ("builds",), "pose": ("poses",), "facing": ("choices", "facing")}

_parsed = lru_cache(maxsize=2)(parse_document)


def portrait_problems(project: Project, names: Sequence[str]) -> Iterator[Problem]:
    """`names` are the fighters'. An entry for none of them is only a warning."""
    file = find_file(project, FILE, project.document.place()).path
    if file is None:
        return
    document = _document(file)
    entries = document.get(*_ENTRIES)
    if not isinstance(entries, dict):
        return
    looks = _Looks(project)
    fighters = {slug(name, name) for name in names}
    for name, entry in entries.items():
        place = document.place(*_ENTRIES, name)
        if slug(name, name) not in fighters:
            fix = suggestion(name, names) or "; rename the entry, or remove it"
            yield Problem(f"no fighter is called `{name}`{fix}", place, "warning")
        elif entry and not isinstance(entry, dict):
            yield Problem(f"write the look of `{name}` like {{hat: crown, skin: moss}}", place)
        elif entry:
            for key, value in entry.items():
                if fault := looks.fault(key, value):
                    yield Problem(f"{name}: {fault}", document.place(*_ENTRIES, name, key))


class _Looks:
    """What the portrait's layout offers. One that has been rewritten is left to judge by itself."""

    def __init__(self, project: Project) -> None:
        inside = "layouts/gang-fight/portrait.yaml"
        file = find_file(project, inside, project.document.place()).path or TEMPLATES / inside
        self._layout: Document = _document(file)
        self._keys = [*(self._layout.get("vars", "choices") or ()), *_FOLDERS, *_LISTS]
        self._names = {key: self._layout.get("vars", *at) or () for key, at in _LISTS.items()}
        for key, folder in _FOLDERS.items():
            pictures = _pictures(folder, file.parent, project.folder)
            self._names[key] = pictures and [*pictures, "none"]

    def fault(self, key: str, value: object) -> str | None:
        if key not in self._keys:
            return f"a look has no `{key}`{_fix(key, self._keys)}"
        names = list(self._names.get(key, ()))
        if not names or value is None or value in names or "{{" in str(value):
            return None
        if isinstance(value, str):
            is_listed = slug(value, value) in {slug(name, name) for name in names}
            if is_listed or (key in _COLOURS and _is_colour(value)):
                return None
        return f"there is no {key} `{value}`{_fix(str(value), names)}"


def _document(file: Path) -> Document:
    return _parsed(read_text(file, limit=MAX_DOCUMENT_BYTES), file)


def _pictures(part: str, *folders: Path) -> list[str]:
    return [file.stem for each in folders for file in (each / "portrait" / part).glob("*.svg")]


def _fix(word: str, choices: Sequence[str]) -> str:
    return suggestion(word, choices) or f"; use one of {', '.join(sorted(set(choices)))}"


def _is_colour(text: str) -> bool:
    from PIL import ImageColor

    try:
        ImageColor.getrgb(text)
    except ValueError:
        return "(" in text  # the layouts read more forms of rgb() and hsl()
    return True
