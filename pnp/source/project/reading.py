"""One reading of a project: where its lists come from, and what was met on the way."""

import itertools
import math
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from pnp.errors import Place, Problem, Severity, failure, suggestion
from pnp.resources import TEMPLATES
from pnp.source.cells import is_link
from pnp.source.formats.documents import Address, Document
from pnp.source.identity import slug
from pnp.source.lists.files import read_lists
from pnp.source.paths import entries, find_file, fold_name, may_read
from pnp.source.project.downloads import Downloads
from pnp.source.rows import CardList, ReadOptions, Row, check_extent
from pnp.source.settings.project import Source
from pnp.source.settings.text import TextSettings

STARTER = "starter/"
_LAYOUT_DEPTH = 3
_NEAR_FILES = 1000


@dataclass
class Reading:
    folder: Path
    document: Document
    trusted: bool
    bare: Path | str | None = None  # the list or link that the user named, if there is no project
    inputs: dict[Path, None] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    languages: set[str] = field(default_factory=set)  # those that a translation was seen for
    online: bool = False
    is_translated: bool = False  # into the language that it was taken to be in
    text: TextSettings = field(default_factory=TextSettings)
    downloads: Downloads = field(default_factory=Downloads)
    seats: tuple[str, ...] = ()  # their colours
    is_finished: bool = False  # the cards are pictures, and `document` lists them
    has_every_deck: bool = True  # until one cannot be read

    def find(self, typed: str, place: Place) -> Path | None:
        found = find_file(self, typed, place)
        self.inputs.update(dict.fromkeys(found.inputs))
        return found.path

    def require(self, typed: str, place: Place) -> Path:
        if path := self.find(typed, place):
            return path
        near = (each.relative_to(self.folder).as_posix() for each in self._near_files())
        hint = suggestion(typed, near) or "; check its name"
        raise failure(f"there is no file `{typed}` in the project{hint}", place)

    def _near_files(self) -> list[Path]:
        own = entries(self, self.folder)[:_NEAR_FILES]
        inner = (file for each in own if each.is_dir() for file in entries(self, each))
        files = (each for each in itertools.chain(own, inner) if each.suffix)
        return sorted(itertools.islice(files, _NEAR_FILES))

    def is_layout(self, name: str) -> bool:
        if name.lower().endswith((".yaml", ".yml")):
            return self.bare is None or self.find(name, Place()) is not None
        return fold_name(name.replace("\\", "/")) in self.layouts

    @cached_property
    def layouts(self) -> frozenset[str]:
        """The names of the project's layouts and of those that come with pnp."""
        folder = TEMPLATES / "layouts"
        bundled = (file.relative_to(folder).with_suffix("") for file in folder.rglob("*.yaml"))
        return frozenset(map(fold_name, (*self.own_layouts, *map(Path.as_posix, bundled))))

    @cached_property
    def own_layouts(self) -> list[str]:
        top = self.folder / "layouts"
        names, folders = [], [top]
        for _ in range(_LAYOUT_DEPTH):
            self.inputs.update(dict.fromkeys(each for each in folders if may_read(self, each)))
            found = [entry for folder in folders for entry in entries(self, folder)]
            names += [each.relative_to(top) for each in found if each.suffix in (".yaml", ".yml")]
            folders = [each for each in found if each.is_dir()][:_NEAR_FILES]
        return [name.with_suffix("").as_posix() for name in names]

    def card_lists(self, source: Source, address: Address, options: ReadOptions) -> list[CardList]:
        """The lists of a file, a link or rows in the project file."""
        place = self.document.place(*address)
        if not isinstance(source, str):
            from pnp.source.lists.entries import list_from

            card_lists = [list_from(source, lambda at: self.document.place(*at), address, options)]
        elif is_link(source):
            from pnp.source.lists.links import read_link

            self.online = True
            is_own = source == self.bare
            card_lists = read_link(source, options, place, trusted=self.trusted or is_own)
        else:
            is_own = isinstance(self.bare, Path) and source == self.bare.name
            path = self.folder / source if is_own else self.require(source, place)
            self.inputs[path] = None
            card_lists = read_lists(path, options)
        for card_list in card_lists:
            self.problems += card_list.problems
        return card_lists

    def first_list(self, source: Source, address: Address, options: ReadOptions) -> CardList:
        """For where only one list can be used."""
        first, *others = self.card_lists(source, address, options)
        if others:
            message = "the file holds several lists, and only the first is used here"
            self.problems.append(Problem(message, first.place, "warning"))
        return first

    def combined(
        self, sources: dict[str, Source], address: Address, options: ReadOptions
    ) -> CardList:
        """Every pairing of the lists' rows."""
        place = self.document.place(*address)
        lists = {
            key: _keyed(self.first_list(source, (*address, key), options), key)
            for key, source in sources.items()
        }
        for key, card_list in lists.items():
            self._report_repeats(card_list, key)
        others = [column for card_list in lists.values() for column in card_list.columns[1:]]
        clashes = {column for column in others if others.count(column) > 1} | {*lists, "id"}
        check_extent(
            math.prod(len(card_list.rows) for card_list in lists.values()), len(others), place
        )
        rows = []
        for pairing in itertools.product(*(card_list.rows for card_list in lists.values())):
            cells: dict[str, str] = {}
            for (key, card_list), row in zip(lists.items(), pairing, strict=True):
                cells[key] = row.cells[card_list.columns[0]]
                for column in card_list.columns[1:]:
                    cells[f"{key}_{column}" if column in clashes else column] = row.cells[column]
            cells["id"] = slug("-".join(cells[key] for key in lists))
            rows.append(Row(cells, pairing[0].place))
        return CardList(tuple(rows[0].cells), tuple(rows), place)

    def _report_repeats(self, card_list: CardList, key: str) -> None:
        """Rows of a combined list that would give their cards the same ids."""
        severity: Severity = "error" if self.document.get("rules") else "warning"
        column, seen = card_list.columns[0], set()
        for row in card_list.rows:
            cell = row.cells[column]
            if (made := slug(cell, "")) in seen:
                what = f"`{cell[:60]}` repeats an earlier {key}" if cell else "this cell is empty"
                message = f"{what}; give each row its own {key}, as it is part of the cards' ids"
                self.problems.append(Problem(message, row.place_of(column), severity))
            seen.add(made)


def _keyed(card_list: CardList, key: str) -> CardList:
    """The list with the column that is headed `key`, if any, moved to the front."""
    columns = sorted(card_list.columns, key=lambda column: column.casefold() != key.casefold())
    return replace(card_list, columns=tuple(columns))
