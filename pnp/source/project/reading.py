"""One reading of a project: where its lists come from, and what was met on the way."""

import itertools
import math
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from pnp.errors import Place, Problem, Severity, failure, suggestion
from pnp.resources import TEMPLATES
from pnp.source.cells import is_link
from pnp.source.formats.card_list import ReadOptions, Row, Table, read_tables
from pnp.source.formats.documents import Address, Document
from pnp.source.identity import slug
from pnp.source.paths import find_file, fold_name
from pnp.source.rows import check_extent
from pnp.source.settings.project import Source
from pnp.source.settings.text import TextSettings

STARTER = "starter/"
_LAYOUT_DEPTH = 3


@dataclass
class Reading:
    folder: Path
    document: Document
    trusted: bool
    bare: Path | str | None = None  # the list or link that the user named, if there is no project
    inputs: dict[Path, None] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    languages: set[str] = field(default_factory=set)  # those that a translation was seen for
    text: TextSettings = field(default_factory=TextSettings)
    online: bool = False
    has_every_deck: bool = True  # until one cannot be read
    is_translated: bool = False  # into the language that it was taken to be in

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
        files = itertools.chain(self.folder.glob("*.*"), self.folder.glob("*/*.*"))
        return sorted(itertools.islice(files, 1000))

    def is_layout(self, name: str) -> bool:
        if name.lower().endswith((".yaml", ".yml")):
            return self.bare is None or self.find(name, Place()) is not None
        return fold_name(name.replace("\\", "/")) in self.layouts

    @cached_property
    def layouts(self) -> frozenset[str]:
        """The names of the project's layouts and of those that come with pnp."""
        own = self.folder / "layouts"
        self.inputs[own] = None
        return frozenset(
            fold_name(file.relative_to(folder).with_suffix("").as_posix())
            for folder in (own, TEMPLATES / "layouts")
            for depth in range(_LAYOUT_DEPTH)
            for file in folder.glob("*/" * depth + "*.y*ml")
        )

    def tables(self, source: Source, address: Address, options: ReadOptions) -> list[Table]:
        """The lists of a file, a link or rows in the project file."""
        place = self.document.place(*address)
        if not isinstance(source, str):
            from pnp.source.formats.yaml_lists import table_from

            tables = [table_from(source, lambda at: self.document.place(*at), address, options)]
        elif is_link(source):
            from pnp.source.formats.links import read_link

            self.online = True
            is_own = source == self.bare
            tables = read_link(source, options, place, trusted=self.trusted or is_own)
        else:
            is_own = isinstance(self.bare, Path) and source == self.bare.name
            path = self.folder / source if is_own else self.require(source, place)
            self.inputs[path] = None
            tables = read_tables(path, options)
        for table in tables:
            self.problems += table.problems
        return tables

    def combined(self, sources: dict[str, Source], address: Address, options: ReadOptions) -> Table:
        """Every pairing of the lists' rows."""
        place = self.document.place(*address)
        lists = {
            key: _keyed(self.tables(source, (*address, key), options)[0], key)
            for key, source in sources.items()
        }
        for key, table in lists.items():
            self._report_repeats(table, key)
        others = [column for table in lists.values() for column in table.columns[1:]]
        clashes = {column for column in others if others.count(column) > 1} | {*lists, "id"}
        check_extent(math.prod(len(table.rows) for table in lists.values()), len(others), place)
        rows = []
        for pairing in itertools.product(*(table.rows for table in lists.values())):
            cells: dict[str, str] = {}
            for (key, table), row in zip(lists.items(), pairing, strict=True):
                cells[key] = row.cells[table.columns[0]]
                for column in table.columns[1:]:
                    cells[f"{key}_{column}" if column in clashes else column] = row.cells[column]
            cells["id"] = slug("-".join(cells[key] for key in lists))
            rows.append(Row(cells, pairing[0].place))
        return Table(tuple(rows[0].cells), tuple(rows), place)

    def _report_repeats(self, table: Table, key: str) -> None:
        """Rows of a combined list that would give their cards the same ids."""
        severity: Severity = "error" if self.document.get("rules") else "warning"
        column, seen = table.columns[0], set()
        for row in table.rows:
            cell = row.cells[column]
            if (made := slug(cell, "")) in seen:
                what = f"`{cell[:60]}` repeats an earlier {key}" if cell else "this cell is empty"
                message = f"{what}; give each row its own {key}, as it is part of the cards' ids"
                self.problems.append(Problem(message, row.place_of(column), severity))
            seen.add(made)


def _keyed(table: Table, key: str) -> Table:
    """The table with the column that is headed `key`, if any, moved to the front."""
    columns = sorted(table.columns, key=lambda column: column.casefold() != key.casefold())
    return replace(table, columns=tuple(columns))
