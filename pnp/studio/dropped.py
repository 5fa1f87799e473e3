"""A spreadsheet that was dropped on the start page, and what pnp makes of its columns."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pnp.errors import failure
from pnp.source.cells import is_picture
from pnp.source.lists.files import LIST_SUFFIXES, MAX_WORKBOOK_BYTES
from pnp.source.project.decks import ReadDeck, title_of
from pnp.source.project.loading import load_source
from pnp.source.request import Request
from pnp.source.settings.roles import Roles, takes_several

MAX_FILE_BYTES = MAX_WORKBOOK_BYTES
_SAMPLES = 3
_SAMPLE_LETTERS = 60
_LONGEST_NAME = 200  # bytes


class Dropped:
    """A browser tells a file's name and contents but not its place, so it is copied to `folder`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._list: Path | None = None

    def place_for(self, name: str) -> Path:
        """A list begins anew, and pictures join it."""
        if (
            set(name) & set('/\\:*?"<>|')
            or not name.isprintable()
            or len(name.encode()) > _LONGEST_NAME
        ):
            raise failure(f"a project cannot hold a file called `{name[:80]}`; rename it")
        if name.lower().endswith(LIST_SUFFIXES):
            shutil.rmtree(self._folder, ignore_errors=True)
            self._list = self._folder / name
        elif not is_picture(name):
            kinds = ", ".join(LIST_SUFFIXES)
            raise failure(f"`{name}` is neither a card list ({kinds}) nor a picture")
        place = self._folder / "art" / name if is_picture(name) else self._folder / name
        place.parent.mkdir(parents=True, exist_ok=True)
        return place

    def request(self, roles: Mapping[str, str], sheet: str, header_row: int | None) -> Request:
        """`roles` are the designer's corrections, by column."""
        if self._list is None:
            raise failure("drop a spreadsheet first; pictures can come with it, or after it")
        corrections = tuple(f"{role}={column}" for column, role in roles.items())
        return Request(
            str(self._list), column=corrections, sheet=sheet or None, header_row=header_row
        )

    def without_folder(self, message: str) -> str:
        """The designer knows the file only by its name."""
        return message.replace(str(self._folder / "_")[:-1], "")


def guesses(request: Request) -> dict[str, Any]:
    loaded = load_source(request)
    if loaded.bare is None:
        raise failure("this is a project file; type its folder under Open, in place of dropping it")
    source = Path(request.game)
    return {
        "file": source.name,
        "name": title_of(source.stem),
        "pictures": len(list(source.parent.glob("art/*"))),
        "roles": [{"role": role, "several": takes_several(role)} for role in Roles.model_fields],
        "lists": list(map(_columns, loaded.decks)),
        "problems": [
            {"severity": problem.severity, "text": str(problem)}
            for problem in loaded.project.problems
            if "--column" not in problem.message or problem.severity != "note"  # the table says it
        ],
    }


def _columns(read: ReadDeck) -> dict[str, Any]:
    cards = read.deck.cards
    role_of = {column: role for role, columns in read.roles.items() for column in columns}
    role_of |= dict.fromkeys(read.roles.type, "type")  # it may give the colour too

    def samples(column: str) -> list[str]:
        cells = dict.fromkeys(filter(None, (card.fields.get(column) for card in cards)))
        return [cell[:_SAMPLE_LETTERS] for cell in list(cells)[:_SAMPLES]]

    return {
        "name": read.deck.name,
        "sheet": read.sheet,
        "different": len(cards),
        "copies": sum(card.copies for card in cards),
        "columns": [
            {"name": column, "role": role_of.get(column, "skip"), "samples": samples(column)}
            for column in read.deck.columns
        ],
    }
