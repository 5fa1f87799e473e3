"""A list in another language: from columns such as `name (fr)`, or from a second file."""

import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

from pnp.errors import Problem, failure, suggestion
from pnp.source.cells import is_number, listed, quoted, share
from pnp.source.identity import words_of
from pnp.source.rows import CardList, Row

# Codes that are also common in headers (id, no, is, to, my, hp...) are left out.
_NAMES = {
    "ar": "arabic", "bg": "bulgarian", "ca": "catalan", "cs": "czech cz", "da": "danish dansk",
    "de": "german deutsch ger deu", "el": "greek", "en": "english eng", "eo": "esperanto",
    "es": "spanish espanol spa", "et": "estonian", "eu": "basque", "fa": "persian",
    "fi": "finnish suomi", "fr": "french francais fra", "gl": "galician", "he": "hebrew",
    "hi": "hindi", "hr": "croatian", "hu": "hungarian magyar", "it": "italian italiano ita",
    "ja": "japanese jp jpn", "ko": "korean kr", "lt": "lithuanian", "lv": "latvian",
    "nb": "norwegian norsk", "nl": "dutch nederlands", "pl": "polish polski",
    "pt": "portuguese portugues", "ro": "romanian", "ru": "russian rus", "sk": "slovak",
    "sl": "slovene", "sr": "serbian", "sv": "swedish svenska", "th": "thai", "tr": "turkish",
    "uk": "ukrainian ua", "vi": "vietnamese", "zh": "chinese cn",
}  # fmt: skip
_CODES = {name: code for code, names in _NAMES.items() for name in (code, *names.split())}
_TAG = r"([^\W\d_]{2,12}(?:[-_](?:[a-z]{2}|hans|hant))?)"
_SUFFIXED = re.compile(rf"(.+?)(?:\s*[(\[]{_TAG}[)\]]|[\s_:.@/-]+{_TAG})", re.I)
_PREFIXED = re.compile(r"([a-z]{2})[_:.]\s*(.+)", re.I)


def language_code(typed: str) -> str:
    """`fr` for `FR` or `French`; `pt-br` for `pt_BR`."""
    first, *rest = words_of(typed) or [""]
    return "-".join((_CODES.get(first, first), *rest))


def is_language(typed: str, declared: frozenset[str]) -> bool:
    code = language_code(typed)
    return code in declared or code.partition("-")[0] in _NAMES


def translated_files(file: Path, declared: frozenset[str]) -> dict[str, Path]:
    """By language, the lists beside `cards.csv` that are named like `cards.fr.csv`."""
    pattern = re.compile(rf"{re.escape(file.stem)}[._-](.+){re.escape(file.suffix)}", re.I)
    return {
        language_code(match[1]): other
        for other in sorted(file.parent.iterdir())
        if (match := pattern.fullmatch(other.name))
        and re.fullmatch(_TAG, match[1], re.I)
        and is_language(match[1], declared)
    }


class Translated:
    """A list's columns by language. `list` has a plain column for each translated one."""

    def __init__(self, card_list: CardList, own: str, declared: frozenset[str]) -> None:
        self._typed = card_list.columns
        plain = {column.casefold(): column for column in card_list.columns}
        tagged = {
            column: found
            for column in card_list.columns
            if (found := _split(column, declared | {own}))
            and share(is_number, card_list.column(column)) < 0.5
        }
        siblings = Counter(base.casefold() for base, _ in tagged.values())
        self.columns: dict[str, dict[str, str]] = {}  # by language, the column for each plain one
        added: dict[str, str] = {}
        for column, (base, code) in tagged.items():
            if base.casefold() in plain or siblings[base.casefold()] > 1:
                base = plain.setdefault(base.casefold(), base)
                self.columns.setdefault(code, {})[base] = column
                if base not in card_list.columns and (base not in added or code == own):
                    added[base] = column
        rows = (
            replace(row, cells={b: row.cells[c] for b, c in added.items()} | dict(row.cells))
            for row in card_list.rows
        )
        self.card_list = (
            replace(card_list, columns=(*added, *card_list.columns), rows=tuple(rows))
            if added
            else card_list
        )

    def doubles(self, language: str) -> bool:
        """Whether a column in this language has a plain one beside it."""
        return any(base in self._typed for base in self.columns.get(language, ()))

    @property
    def tagged(self) -> set[str]:
        return {column for columns in self.columns.values() for column in columns.values()}


def _split(column: str, declared: frozenset[str]) -> tuple[str, str] | None:
    if len(column) > 80:
        return None
    if (match := _SUFFIXED.fullmatch(column)) and is_language(match[2] or match[3], declared):
        return match[1], language_code(match[2] or match[3])
    if (match := _PREFIXED.fullmatch(column)) and is_language(match[1], declared):
        return match[2], language_code(match[1])
    return None


def cells_from_columns(card_list: CardList, columns: dict[str, str]) -> list[dict[str, str]]:
    return [{base: row.cells[column] for base, column in columns.items()} for row in card_list.rows]


def cells_from_file(
    card_list: CardList,
    other: CardList,
    keys: list[str],
    ids: list[str],
    language: str,
    problems: list[Problem],
) -> list[dict[str, str]]:
    """Each row's cells in a translated list. Its rows are matched by id or name (`keys`), or by
    their order if it is a whole translated copy."""
    own = {column.casefold(): column for column in card_list.columns}
    columns: dict[str, str] = {}
    for column in other.columns:
        base, code = _split(column, frozenset((language,))) or (column, None)
        if code == language and base.casefold() in own:
            columns[own[base.casefold()]] = column
        elif column.casefold() in own:
            columns.setdefault(own[column.casefold()], column)
        elif column != other.columns[0]:
            message = f"the cards have no column `{column}`{suggestion(column, card_list.columns)}"
            problems.append(Problem(message, other.place, "warning"))
    matches = _match(card_list, other, keys, ids, problems)
    return [
        {base: row.cells[column] if row else "" for base, column in columns.items()}
        for row in matches
    ]


def _match(
    card_list: CardList, other: CardList, keys: list[str], ids: list[str], problems: list[Problem]
) -> list[Row | None]:
    known = [[cell.casefold() for cell in cells] for cells in (ids, *map(card_list.column, keys))]
    hits = {
        (column, at): len(set(cells) & {cell.casefold() for cell in other.column(column) if cell})
        for column in other.columns
        for at, cells in enumerate(known)
        if column == other.columns[0] or column.casefold() in ("id", *map(str.casefold, keys))
    }
    column, at = max(hits, key=lambda pair: hits[pair])
    is_copy = len(other.rows) == len(card_list.rows)
    if 2 * hits[column, at] > len(other.rows) and (not is_copy or len(set(known[at])) == len(ids)):
        by_key = {row.cells[column].casefold(): row for row in other.rows}
        for row in other.rows:
            if (cell := row.cells[column]) and by_key[cell.casefold()] is not row:
                message = f"`{cell[:60]}` is translated twice; give both lists an `id` column"
                problems.append(Problem(message, row.place_of(column)))
        for key in sorted(by_key.keys() - set(known[at])):
            typed = by_key[key].cells[column]
            message = f"no card is called `{typed}`{suggestion(key, known[at][:500])}"
            problems.append(Problem(message, by_key[key].place_of(column), "warning"))
        return [by_key.get(key) for key in known[at]]
    if not is_copy:
        message = "these rows cannot be matched to the cards; give both lists an `id` column"
        raise failure(message, other.place)
    message = (
        "matched these rows to the cards by their order; an `id` column in both lists is safer"
    )
    problems.append(Problem(message, other.place, "note"))
    return list(other.rows)


def translate(
    card_list: CardList, cells: list[dict[str, str]], language: str, problems: list[Problem]
) -> CardList:
    """A cell with no translation keeps its text, with a warning."""
    rows, gaps = [], dict[str, list[int]]()
    for row, translated in zip(card_list.rows, cells, strict=True):
        for column, cell in translated.items():
            if row.cells[column] and not cell and not is_number(row.cells[column]):
                gaps.setdefault(column, []).append(row.place.row or row.place.line or 0)
        filled = {column: cell for column, cell in translated.items() if cell}
        rows.append(Row({**row.cells, **filled}, row.place))
    for column, numbers in gaps.items():
        also = f" (also row {listed(numbers[1:])})" if numbers[1:] else ""
        message = f"the cell{also} has no {quoted([language])} translation, so it keeps its text"
        problems.append(
            Problem(
                message,
                replace(card_list.place, line=None, row=numbers[0], column=column),
                "warning",
            )
        )
    return replace(card_list, rows=tuple(rows))
