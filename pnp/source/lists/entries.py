"""Cards that are written as entries of YAML or JSON, made into rows."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from pnp.errors import Place, Problem, failure, raise_errors
from pnp.source.cells import clean, quoted
from pnp.source.formats.yaml_tree import MAX_NESTING, TOO_DEEP, Address, Bracketed
from pnp.source.infer.column_words import exact_meaning, kind_of
from pnp.source.infer.headers import list_of
from pnp.source.rows import (
    CardList,
    Grid,
    Line,
    ReadOptions,
    Row,
    check_cell,
    check_extent,
)

Locate = Callable[[Address], Place]


def is_by_column(data: dict[str, Any]) -> bool:
    lengths = {len(value) if isinstance(value, list) else None for value in data.values()}
    return len(lengths) == 1 and None not in lengths and any(map(exact_meaning, data))


def list_from(data: Any, locate: Locate, address: Address, options: ReadOptions) -> CardList:
    """Entries as a list: a list of mappings, of names or of rows, or a mapping by name."""
    whole = locate(address) if address else replace(locate(()), line=None)
    if not data:
        raise failure("the list is empty; add an entry for each card", whole)
    if not isinstance(data, list | dict):
        raise failure(
            "this is not a list of cards; start each with a line like `- name: Fox`", whole
        )
    check_extent(len(data), 0, whole)
    if isinstance(data, list) and all(isinstance(entry, list) for entry in data):
        grid = Grid(whole)
        for number, entry in enumerate(data, 1):
            cells = {at: text for at, cell in enumerate(entry) if (text := _text(cell, whole))}
            grid.add(Line(number, cells))
        return list_of(grid, options)
    spellings: dict[str, str] = {}  # keys that differ only in case make one column
    rows: list[tuple[dict[str, str], Place]] = []
    problems = []
    for step, entry in _with_typed_brackets(list(_entries(data, whole))):
        place, found = locate((*address, step)), dict[str, str]()
        if isinstance(entry, list):
            problems.append(Problem("a card must be `column: value` lines, not a list", place))
            continue
        for key, cell in _flat(entry if isinstance(entry, dict) else {"name": entry}, place):
            check_cell(cell, replace(place, column=key))
            column = spellings.setdefault(key.casefold(), key)
            found[spellings.setdefault(f" {key}", key) if column in found else column] = cell
        check_extent(len(rows) + 1, len(spellings), whole)
        if any(found.values()):
            rows.append((found, place))
    raise_errors(problems)
    if not rows:
        raise failure("the list is empty; add an entry for each card", whole)
    columns = tuple(dict.fromkeys(spellings.values()))
    blank = dict.fromkeys(columns, "")
    return CardList(columns, tuple(Row(blank | found, place) for found, place in rows), whole)


def _entries(data: list[Any] | dict[str, Any], whole: Place) -> Iterator[tuple[str | int, Any]]:
    if isinstance(data, list):
        for at, entry in enumerate(data):
            inner = list(entry.items()) if isinstance(entry, dict) else []
            if len(inner) == 1 and isinstance(inner[0][1], dict) and len(data) > 1:
                key, entry = inner[0]
                entry = entry if exact_meaning(key) else _keyed(key, entry)
            yield at, entry
    elif is_by_column(data):
        for at, cells in enumerate(zip(*data.values(), strict=True)):
            yield at, dict(zip(data, cells, strict=True))
    elif all(value is None or isinstance(value, dict) for value in data.values()):
        yield from ((key, _keyed(key, value or {})) for key, value in data.items())
    elif not any(map(exact_meaning, data)) and all(str(v).isdecimal() for v in data.values()):
        yield from ((key, {"name": key, "quantity": value}) for key, value in data.items())
    else:
        message = f"this holds {quoted(data, 4)}, not a list of cards; "
        raise failure(message + "list the cards one after another, like `- name: Fox`", whole)


def _with_typed_brackets(entries: list[tuple[str | int, Any]]) -> list[tuple[str | int, Any]]:
    """`text: [Action]` is a text in brackets, unless the cards give that column as lists."""
    cells = [pair for _, entry in entries if isinstance(entry, dict) for pair in entry.items()]
    lists = {key for key, cell in cells if isinstance(cell, list) and not _is_phrase(cell)}
    texts = {key for key, cell in cells if isinstance(cell, str)}

    def as_typed(key: str, cell: Any) -> Any:
        is_text = isinstance(cell, Bracketed) and kind_of(key) in ("name", "text", "flavour")
        is_text = is_text and (key not in lists or (key in texts and _is_phrase(cell)))
        return cell.typed if is_text else cell

    return [
        (
            step,
            {k: as_typed(k, cell) for k, cell in entry.items()} if type(entry) is dict else entry,
        )
        for step, entry in entries
    ]


def _is_phrase(cell: list[Any]) -> bool:
    return isinstance(cell, Bracketed) and len(cell) == 1 and not cell[0].endswith((".", "!"))


def _keyed(key: str, entry: dict[str, Any]) -> dict[str, Any]:
    """A card filed under its name, or under its id if it has a name of its own."""
    kinds = {found[0] for found in map(exact_meaning, entry) if found}
    return {"name" if "name" not in kinds else "id" if "id" not in kinds else "key": key} | entry


def _flat(entry: dict[str, Any], place: Place, depth: int = 0) -> Iterator[tuple[str, str]]:
    """`stats: {attack: 2}` becomes the column `stats attack`."""
    if depth > MAX_NESTING:
        raise failure(TOO_DEEP, place)
    for typed, value in entry.items():
        key = " ".join(clean(typed).split()) or "column"
        if isinstance(value, dict):
            yield from ((f"{key} {inner}", cell) for inner, cell in _flat(value, place, depth + 1))
        else:
            yield key, _text(value, place, depth)


def _text(value: Any, place: Place, depth: int = 0) -> str:
    if depth > MAX_NESTING:
        raise failure(TOO_DEEP, place)
    if isinstance(value, dict):
        return ", ".join(f"{key}: {cell}" for key, cell in _flat(value, place, depth + 1))
    if isinstance(value, list):
        items = [text for item in value if (text := _text(item, place, depth + 1))]
        sentences = any(len(item.split()) > 3 or item[-1] in ".!?" for item in items)
        return ("\n" if sentences else ", ").join(items)
    if isinstance(value, bool):
        return str(value).lower()
    return clean(value or "")
