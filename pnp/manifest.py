"""manifest.json: what was built from what. It is written last, so it vouches for a whole build."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath

from pnp import __version__
from pnp.errors import Place, failure
from pnp.files import leaving_link, refuse_link
from pnp.outputs import ASSETS, MANIFEST
from pnp.resources import TEMPLATES, cache_folder

FORMAT = 1


@dataclass(frozen=True)
class BuiltCard:
    name: str
    copies: int
    drawing: str  # a hash of all that the card shows


@dataclass(frozen=True)
class Manifest:
    game: str
    sources: Mapping[str, str] = field(default_factory=dict)  # hashes, by `source_name`
    cards: Mapping[str, BuiltCard] = field(default_factory=dict)  # by Card.key
    files: Mapping[str, str] = field(default_factory=dict)  # hashes, by path in the output folder
    credits: tuple[str, ...] = ()
    pnp: str = __version__

    @property
    def assets(self) -> frozenset[str]:
        """The names of the files that the save links to."""
        return frozenset(Path(path).name for path in self.files if path.startswith(f"{ASSETS}/"))

    def encode(self) -> bytes:
        data = {"format": FORMAT, **vars(self)}
        return (json.dumps(data, indent=1, ensure_ascii=False, default=vars) + "\n").encode()


def source_name(file: Path, project_folder: Path) -> str | None:
    """A name for a source file that holds on any machine. Installed fonts and icons have none."""
    if file.is_relative_to(TEMPLATES):
        return f"pnp:{file.relative_to(TEMPLATES).as_posix()}"
    if file.is_relative_to(cache := cache_folder()) and not project_folder.is_relative_to(cache):
        return None  # a picture from a workbook or a link
    if file.is_relative_to(project_folder) and "site-packages" not in file.parts:
        return file.relative_to(project_folder).as_posix()
    return None


def source_file(name: str, project_folder: Path) -> Path:
    return TEMPLATES / name[4:] if name.startswith("pnp:") else project_folder / name


def is_inside(path: str) -> bool:
    """Whether a path from a file that anyone could have written stays in its folder."""
    parsed = PureWindowsPath(path)  # splits on both kinds of slash
    is_a_name = bool(parsed.parts) and not re.search("[\0\ud800-\udfff]", path)
    return is_a_name and not parsed.anchor and ".." not in parsed.parts


def read_manifest(folder: Path) -> Manifest | None:
    """The folder's manifest; None if it is missing, damaged or not ours."""
    if leaving_link(folder, MANIFEST) or not (folder / MANIFEST).is_file():
        return None
    try:
        data = json.loads((folder / MANIFEST).read_bytes())
        if data["pnp"] and data["format"] > FORMAT:
            message = "a newer pnp made this build; upgrade pnp, or choose another folder with -o"
            raise failure(message, Place(folder / MANIFEST))
        manifest = Manifest(
            game=str(data["game"]),
            sources={
                name: content
                for name, content in data["sources"].items()
                if is_inside(name.removeprefix("pnp:"))
            },
            cards={key: BuiltCard(**card) for key, card in data["cards"].items()},
            files=dict(data["files"]),
            credits=tuple(data["credits"]),
            pnp=str(data["pnp"]),
        )
        return manifest if all(map(is_inside, manifest.files)) else None
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None


def finished_build(folder: Path) -> Manifest:
    """The manifest of a build whose files are about to be read."""
    manifest = read_manifest(folder)
    if manifest is None:
        raise failure("there is no finished build here; run `pnp build` first", Place(folder))
    for path in manifest.files:
        refuse_link(folder, path)
    return manifest
