"""A card list in any kind of file, read as columns and rows of text."""

import io
import re
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from pnp.errors import Place, Problem, failure
from pnp.source.formats.decoding import MAX_TEXT_BYTES, MEGABYTE, check_size, decode, open_file
from pnp.source.infer.headers import lists_of
from pnp.source.lists.delimited import read_delimited
from pnp.source.rows import CardList, ReadOptions

MAX_WORKBOOK_BYTES = 200 * MEGABYTE  # pictures may be embedded
MAX_RECORDS_BYTES = 5 * MEGABYTE

_DELIMITED = (".csv", ".tsv", ".tab", ".txt")
_WORKBOOKS = (".xlsx", ".xlsm", ".ods", ".xls")
_JSON = (".json", ".jsonl", ".ndjson")
_YAML = (".yaml", ".yml")
LIST_SUFFIXES = (*_DELIMITED, *_WORKBOOKS, *_JSON, *_YAML)


def read_lists(path: Path, options: ReadOptions) -> list[CardList]:
    if path.name.startswith(("~$", ".~lock.")):
        message = "this is the lock file of an open workbook; name the workbook itself"
        raise failure(message, Place(path))
    with open_file(path) as stream:
        first, *others = lists_in(stream, path, options)
    if any(path.with_name(lock).exists() for lock in _lock_names(path.name)):
        message = "the file is open in a spreadsheet program, so it was read as last saved"
        first = replace(first, problems=(Problem(message, Place(path), "note"), *first.problems))
    return [first, *others]


def _lock_names(name: str) -> tuple[str, ...]:
    return (f"~${name}", f".~lock.{name}#") if len(name.encode(errors="replace")) < 240 else ()


def lists_in(stream: BinaryIO, path: Path, options: ReadOptions) -> list[CardList]:
    """The content decides the reader; the name only tells kinds of text apart."""
    size = stream.seek(0, io.SEEK_END)
    stream.seek(0)
    start = stream.read(4)
    stream.seek(0)
    suffix = path.suffix.lower()
    if start in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"):
        from pnp.source.lists.workbooks import read_workbook

        check_size(size, MAX_WORKBOOK_BYTES if start[0] == ord("P") else MAX_TEXT_BYTES, path)
        return read_workbook(stream, path, options)
    check_size(size, MAX_RECORDS_BYTES if suffix in _JSON + _YAML else MAX_TEXT_BYTES, path)
    decoded = decode(stream.read(), path, options.encoding)
    first, *others = _lists_in_text(decoded.text, path, options)
    notes = decoded.notes(path, options.how("encoding", "NAME"))
    return [replace(first, problems=(*notes, *first.problems)), *others]


def _lists_in_text(text: str, path: Path, options: ReadOptions) -> list[CardList]:
    suffix = path.suffix.lower()
    start = text[:10_000].lstrip()
    if not start and not text.strip():
        raise failure(
            "the file is empty; give it a header row and a row for each card", Place(path)
        )
    if re.match(r"<(!doctype|html|\?xml|head|body|table|svg|meta)\b", start, re.I):
        message = "this is a web page or XML, not a card list; save the cards as .csv or .xlsx"
        raise failure(message, Place(path))
    looks_like_json = re.match(r'\[\s*[{\[]\s*"|\{\s*"[^"]*"\s*:', start)
    if suffix in _JSON + _YAML or looks_like_json:
        from pnp.source.lists.yaml_lists import read_json, read_yaml

        check_size(len(text), MAX_RECORDS_BYTES, path)
        if start.startswith("```"):
            text = re.sub(r"^```.*$", "", text, flags=re.M)
        return (read_yaml if suffix in _YAML else read_json)(text, path, options)
    grid = read_delimited(text, path, options)
    if suffix not in ("", ".md", *_DELIMITED) and sum(len(x.cells) > 1 for x in grid.lines) < max(
        2, len(grid.lines) * 0.8
    ):
        if suffix in _WORKBOOKS:
            raise failure("this is not a workbook, or it is damaged; save it again", Place(path))
        raise failure(f"this is not a card list; pnp reads {', '.join(LIST_SUFFIXES)}", Place(path))
    return lists_of(grid, options, "" if options.sheet == "all" else options.sheet or "")
