"""Files of game records: one record, a list of them, or several in a row."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pnp.errors import Place, PnpError, Problem
from pnp.source.formats.decoding import MEGABYTE, read_decoded

MAX_BYTES = 200 * MEGABYTE
MAX_MISTAKES = 20

# Between records: blanks, commas, comments and the fences of a chat message.
_BETWEEN = re.compile(r"(?:[\s,\ufeff]+|```\w*|(?:#|//).*)*")
_NEXT_RECORD = re.compile(r"\n\ufeff?\{")
# What word processors and chat programs make of pasted JSON.
_PASTED = str.maketrans({"“": '"', "”": '"', "„": '"', "\xa0": " ", "\u200b": None})


@dataclass(frozen=True, slots=True)
class Filed:
    """A JSON value and where it stands."""

    value: Any
    place: Place
    number: int | None = None  # in a list of records


def read_records(
    path: Path, encoding: str | None = None, notes: list[Problem] | None = None
) -> Iterator[Filed | Problem]:
    """Each record in turn, or what is wrong in its place. A guess at the file's code page is
    added to `notes`."""
    try:
        decoded = read_decoded(path, limit=MAX_BYTES, encoding=encoding)
    except PnpError as error:
        yield from error.problems
        return
    if notes is not None:
        notes += decoded.notes(path, "--encoding NAME")
    text = decoded.text
    if not text.isascii() and ("\xa0" in text or not re.search(r'\{\s*"', text)):
        text = text.translate(_PASTED)
    is_empty = True
    for found in _values(text, path):
        is_empty = False
        yield found
    if is_empty:
        yield Problem("the file holds no game record; check that it was saved", Place(path))


def _values(text: str, path: Path) -> Iterator[Filed | Problem]:
    decoder = json.JSONDecoder()
    counted, line, mistakes = 0, 1, 0
    start = _skip(text, 0)
    while start < len(text):
        line += text.count("\n", counted, start)
        counted, place = start, Place(path, line)
        try:
            value, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            following = _NEXT_RECORD.search(text, start)
            end = following.start() if following else len(text)
            yield _syntax_problem(error, place, len(text[:end].rstrip()))
            mistakes += 1
            if mistakes == MAX_MISTAKES:
                yield Problem("gave up here; check that this is a file of game records", place)
                return
        else:
            if isinstance(value, list):
                yield from (Filed(each, place, number) for number, each in enumerate(value, 1))
            else:
                yield Filed(value, place)
        start = _skip(text, end)


def _skip(text: str, start: int) -> int:
    between = _BETWEEN.match(text, start)
    return between.end() if between else start


def _syntax_problem(error: Exception, place: Place, end: int) -> Problem:
    """`end` is where the broken record's text stops."""
    if not isinstance(error, json.JSONDecodeError):
        return Problem("this is nested too deeply, or holds too long a number, for a record", place)
    if error.pos >= end or error.msg.startswith("Unterminated"):
        return Problem("the record is cut off; copy all of it, up to its last `}`", place)
    what = error.msg.removesuffix(" at").lower()
    return Problem(
        f"this is not JSON ({what} at column {error.colno}); mend the record, or remove the text "
        "around it",
        Place(place.file, error.lineno),
    )
