"""CSV and its relatives, with any usual separator."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from pnp.errors import Place, PnpError, failure
from pnp.source.cells import clean
from pnp.source.infer.column_words import exact_meaning
from pnp.source.rows import Grid, Line, ReadOptions, too_large

_SEPARATORS = "\t;,|"  # the earlier wins a tie
_NAMED = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "space": " "}
_NO_SEPARATOR = "\x1f"
_SAMPLE_LETTERS = 300_000
_SAMPLE_ROWS = 200
_MAX_LINE_LETTERS = 1_000_000
_MAX_LINES = 1_100_000  # a spreadsheet can export a million empty rows
_AS_TEXT = re.compile(r'="([^"]*)"')  # how exporters stop Excel from turning 007 into 7


def read_delimited(text: str, path: Path, options: ReadOptions) -> Grid:
    if text.count("\n") > _MAX_LINES:
        raise too_large(f"{_MAX_LINES:,} lines, counting empty ones", Place(path))
    step = _MAX_LINE_LETTERS // 2
    if any(text.find("\n", at - step, at) < 0 for at in range(step, len(text), step)):
        raise too_large(f"{step:,} letters on a line", Place(path))
    text = _without_wrapping(text.replace("\0", ""))
    declared = re.match(r'"?sep=(.)"?[,;\t]*\n', text, re.I)
    separator = _chosen(options.separator, path) or (declared and declared[1]) or _guess(text, path)
    text = text[declared.end() :] if declared else text
    try:
        return _grid(_strict_rows(text, separator), path)
    except csv.Error:
        return _grid(_lenient_rows(text, separator, path), path)


def _without_wrapping(text: str) -> str:
    """A list copied from a chat or a README: without its code fence, or its Markdown rules."""
    if text.lstrip().startswith("```"):
        text = re.sub(r"^```.*$", "", text, flags=re.M)
    rule = r"^\|?(?: *:?-{3,}:? *\|)+(?: *:?-{3,}:? *)? *$"
    return re.sub(rule, "", text, flags=re.M) if "---" in text[:_SAMPLE_LETTERS] else text


def _chosen(typed: str | None, path: Path) -> str | None:
    separator = _NO_SEPARATOR if typed == "none" else _NAMED.get((typed or "").lower(), typed)
    if separator is not None and (len(separator) != 1 or separator in '"\r\n'):
        message = f"`{typed}` is not a separator; use comma, semicolon, tab, none or one character"
        raise failure(message, Place(path))
    return separator


def _grid(rows: Iterator[list[str]], path: Path) -> Grid:
    grid = Grid(Place(path))
    for number, row in enumerate(rows, 1):
        if any(row):
            cells = {
                index: text for index, cell in enumerate(row) if cell and (text := _cell(cell))
            }
            grid.add(Line(number, cells, length=len(row)))
    return grid


def _cell(typed: str) -> str:
    wrapped = typed[0] == "=" and _AS_TEXT.fullmatch(typed)
    return clean(wrapped[1] if wrapped else typed)


def _strict_rows(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)


def _lenient_rows(text: str, separator: str, path: Path) -> Iterator[list[str]]:
    """Hand-typed rows, where a cell such as `"Run!" she said` merely starts with a quote."""
    end = re.escape(separator)
    wholly_quoted = rf'"((?:[^"]++|"")*+)" *+(?={end}|\n|\Z)'
    cell = re.compile(rf' *+(?:{wholly_quoted}|((?:"[^"\n]*+"(?!\w))?[^{end}\n]*+))')
    row: list[str] = []
    number, position = 1, 0
    while position <= len(text) and (match := cell.match(text, position)):
        inside, bare = match.groups()
        if inside is None and bare.startswith('"') and bare.count('"') % 2:
            raise failure(
                f"the quote that opens `{bare[:30]}` is not closed at the end of its cell; "
                'close it, and write a quote inside the cell as ""',
                Place(path, row=number),
            )
        row.append(bare if inside is None else inside.replace('""', '"'))
        position = match.end() + 1
        if text[match.end() : position] != separator:
            yield row
            row, number = [], number + 1


def _guess(text: str, path: Path) -> str:
    sample = text[:_SAMPLE_LETTERS]
    present = [each for each in _SEPARATORS if each in sample]
    return max([*present, _NO_SEPARATOR], key=lambda each: _fitness(sample, each, path))


def _fitness(sample: str, separator: str, path: Path) -> float:
    """How much the text looks like a table when it is split at `separator`."""
    reader = csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True)
    rows: list[list[str]] = []
    with suppress(csv.Error):  # an overlong cell; judge by the rows before it
        rows.extend(islice((row for row in reader if "".join(row).strip()), _SAMPLE_ROWS))
    if not rows:
        return 1.0  # nothing but separators
    if separator == _NO_SEPARATOR:
        header = rows[0][0].strip()
        kind, _ = exact_meaning(header) or ("", 0)
        return 0.55 + (kind in ("name", "text", "flavour") and set(header).isdisjoint(_SEPARATORS))
    lengths = Counter(len(row) for row in rows if len(row) > 1)
    if not lengths:
        return 0.0
    split = sum(lengths.values())
    evenness = (split / len(rows) + max(lengths.values()) / split) / 2
    headers = max(_known_headers(row, separator) for row in islice(rows, 15))
    if separator != "\t" and sample.count(f"{separator} ") > 0.9 * sample.count(separator):
        evenness -= 0.05 if evenness == 1 else 0.4  # it may be the punctuation of sentences
    if _breaks_quotes(sample, separator, path):
        evenness -= 0.3
    return round(evenness, 2) + 0.6 * min(headers, 3)


def _known_headers(row: list[str], separator: str) -> int:
    others = set(_SEPARATORS) - {separator}
    cells = [cell.strip() for cell in row if cell][:30]
    return (len(row) > 1) * sum(others.isdisjoint(c) and bool(exact_meaning(c)) for c in cells)


def _breaks_quotes(sample: str, separator: str, path: Path) -> bool:
    """Whether cells end up with quotes at one end only, as they do under the wrong separator."""
    if '"' not in sample:
        return False
    try:
        rows = list(islice(_lenient_rows(sample, separator, path), 20))
    except PnpError:
        return True
    return any(cell.endswith('"') and cell.count('"') == 1 for row in rows for cell in row)
