"""Finds the art that a list means, even when its cells give only part of a file's name."""

import re
import zlib
from functools import cached_property
from pathlib import Path, PurePosixPath

from pnp.errors import Place, PnpError
from pnp.source.cells import PICTURE_SUFFIXES, is_link, is_picture
from pnp.source.identity import slug
from pnp.source.infer.evidence import words
from pnp.source.paths import Confined, entries, find_file
from pnp.source.picture_cache import cached_picture

_MAX_FOLDERS = 200
_START_BYTES = 1 << 16


class Pictures:
    def __init__(self, project: Confined, folder: Path) -> None:
        """`folder` holds the list."""
        self._project, self._folder = project, folder
        self.inputs: dict[Path, None] = {}
        self._found: dict[str, str | None] = {}

    def find(self, typed: str, place: Place) -> str | None:
        """The path by which a layout reaches the picture. Raises if it is out of bounds."""
        if typed not in self._found:
            self._found[typed] = None if is_link(typed) else self._search(typed, place)
        return self._found[typed]

    def _search(self, typed: str, place: Place) -> str | None:
        path = PurePosixPath(typed.replace("\\", "/"))
        name = path.stem if is_picture(typed) else path.name
        try:
            found = find_file(self._project, typed, place, beside=self._folder)
        except PnpError:
            if copied_in := self.named(name):
                return copied_in
            raise
        self.inputs.update(dict.fromkeys(found.inputs))
        return self._shown(found.path) if found.path else self.named(name)

    def named(self, name: str) -> str | None:
        """The only picture of this name beside the list or in a folder of art."""
        files = self._by_name.get(slug(name, ""), [])
        if len({file.parent for file in files}) != 1 or not name:
            return None
        best = min(files, key=lambda file: PICTURE_SUFFIXES.index(file.suffix.lower()))
        self.inputs[best] = None
        return self._shown(best)

    def is_cut_out(self, shown: str) -> bool:
        """Whether a picture has no background, like an icon, and so must not be cropped."""
        try:
            with (cached_picture(shown) or self._project.folder / shown).open("rb") as stream:
                start = stream.read(_START_BYTES)
            return _is_square(start) if shown.lower().endswith(".svg") else _has_clear_corner(start)
        except (OSError, zlib.error):
            return False  # the layout will report it

    def _shown(self, path: Path) -> str:
        if path == cached_picture(path.name):
            return path.name
        inside = path.is_relative_to(self._project.folder)
        return (path.relative_to(self._project.folder) if inside else path).as_posix()

    @cached_property
    def _by_name(self) -> dict[str, list[Path]]:
        index: dict[str, list[Path]] = {}
        folders = list(dict.fromkeys((self._folder, self._project.folder)))
        tops, seen = len(folders), set(map(Path.resolve, folders))
        for at, folder in enumerate(folders):
            self.inputs[folder] = None
            for entry in entries(self._project, folder):
                is_art = at >= tops or entry.name.lower() in words("art_folder")
                if entry.suffix.lower() in PICTURE_SUFFIXES:
                    index.setdefault(slug(entry.stem, ""), []).append(entry)
                elif is_art and entry.is_dir() and entry.resolve() not in seen:
                    seen.add(entry.resolve())  # a link may lead back to a folder above
                    folders += [entry] if len(folders) < _MAX_FOLDERS else []
        index.pop("", None)
        return index


def _is_square(svg: bytes) -> bool:
    """Icons are drawn in squares; scenes seldom are."""
    box = re.search(rb"viewBox=.[-\d.]+[ ,]+[-\d.]+[ ,]+(\d{1,9})\S*?[ ,]+(\d{1,9})", svg)
    return box is None or abs(int(box[1]) - int(box[2])) <= 0.1 * int(box[1])


def _has_clear_corner(start: bytes) -> bool:
    """Reads only a PNG's first pixel, which no row filter alters."""
    if not start.startswith(b"\x89PNG") or (pixels := start.find(b"IDAT")) < 0:
        return False
    alpha_at = {b"\x08\x06": 4, b"\x08\x04": 2}.get(start[24:26])  # by bit depth and colour type
    if alpha_at is None:
        return b"tRNS" in start[:pixels]
    return zlib.decompressobj().decompress(start[pixels + 4 :], alpha_at + 1)[alpha_at:] == b"\0"
