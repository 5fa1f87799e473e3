"""The games that the start page offers, and where it puts new projects."""

import os
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pnp.errors import PnpError, failure
from pnp.files import write_atomically
from pnp.resources import PROJECT_FILE, bundled_games, cache_folder, named_games
from pnp.source.formats.documents import read_document
from pnp.source.identity import slug
from pnp.source.project.decks import title_of

_MOST_RECENT = 12


def projects_folder() -> Path:
    """The variable PNP_PROJECTS overrides it."""
    if chosen := os.environ.get("PNP_PROJECTS"):
        return Path(chosen).resolve()
    from platformdirs import user_documents_path

    return user_documents_path() / "pnp"


@dataclass(frozen=True, slots=True)
class Shelf:
    folder: Path  # for new projects, and for the output of the games that come with pnp

    def new_folder(self, name: str) -> Path:
        if not (made := slug(name, "")):
            raise failure("give the game a name with a letter or a digit in it")
        if (self.folder / made).exists():
            raise failure(f"{self.folder} already holds `{made}`; choose another name")
        return self.folder / made

    def remember(self, source: Path) -> None:
        recent = list(dict.fromkeys([source, *_remembered()]))[:_MOST_RECENT]
        with suppress(OSError):
            write_atomically(_recent_file(), b"\n".join(map(os.fsencode, recent)))

    def describe(self) -> dict[str, Any]:
        made = (file.parent for file in sorted(self.folder.glob(f"*/{PROJECT_FILE}")))
        own = [path for path in dict.fromkeys([*_remembered(), *made]) if path.exists()]
        named = [_entry(name, folder) for name, folder in named_games().items()]
        titles = Counter(each["title"] for each in named)
        for each in named:
            each["title"] += f" ({each['game']})" * (titles[each["title"]] > 1)
        bundled = bundled_games()
        return {
            "folder": str(self.folder),
            "recent": [_entry(str(path), path) for path in own],
            "bundled": [each for each in named if each["game"] in bundled],
            "examples": [each for each in named if each["game"] not in bundled],
        }


def _recent_file() -> Path:
    return cache_folder() / "recent-projects.txt"


def _remembered() -> list[Path]:
    try:
        return [Path(os.fsdecode(line)) for line in _recent_file().read_bytes().splitlines()]
    except OSError:
        return []


def _entry(game: str, source: Path) -> dict[str, str]:
    """From the project file alone, so that a broken project is still offered."""
    entry = {"game": game, "title": title_of(source.stem), "description": "", "players": ""}
    with suppress(PnpError, OSError):
        if (source / PROJECT_FILE).is_file():
            document = read_document(source / PROJECT_FILE)
            stated = {key: document.get(key) for key in ("title", "description", "players")}
            entry |= {key: text for key, text in stated.items() if text and isinstance(text, str)}
    return entry
