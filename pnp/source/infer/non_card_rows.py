"""Rows among the cards that are not cards: headings, comments, totals and leftovers."""

import re
from collections import Counter
from dataclasses import replace

from pnp.errors import Place, Problem
from pnp.source.cells import is_number, listed, share
from pnp.source.identity import words_of
from pnp.source.infer.column_words import exact_meaning, kind_of
from pnp.source.infer.columns import is_sentence
from pnp.source.infer.evidence import LIKELY, NEVER, POSSIBLE, SURE, best, weigh, words
from pnp.source.infer.totals import find_totals
from pnp.source.rows import Line, ReadOptions

_RULE = r"[-=*_~#—–─═]"
_DECORATED = re.compile(rf"{_RULE}{{2,}}.*|{_RULE} .* {_RULE}", re.S)
_BANNER = re.compile(r"([-=~—–─═])\1+ ?\w.*\1{2}")  # surely a heading, even with a count beside it
_BRACKETED = re.compile(r"\[[^\[\]]*\]|<[^<>]*>|.*:", re.S)
_UNIT = re.compile(r"\(.{0,20}\)|\[.{0,20}\]")
_CODE = re.compile(r"[^\W\d]{1,4}[ ._-]?\d{1,5}")  # like NO.43
_PLURAL = re.compile(r"[^\Wsui]s$", re.I)
_HEADING = "a section heading"
_FOOTNOTE_LINES = 30
_FILLED_IN = frozenset(("FALSE", "#N/A", "#REF!", "#DIV/0!", "#VALUE!", "-"))


def is_comment(cell: str) -> bool:
    return cell.startswith("//") or bool(
        re.match(r"#+ +(?!of |in |cards?$|copies|\d)\w", cell, re.I)
    )


def card_rows(
    header: Line | None,
    body: list[Line],
    side: set[int],
    place: Place,
    options: ReadOptions,
    problems: list[Problem],
) -> list[Line]:
    """The lines that are cards. Every other one is named. `side` are columns beside the list."""
    verdicts = _Sheet(header, body, side).verdicts() if body else {}
    skipped = {at for at, (weight, _) in verdicts.items() if weight >= LIKELY}
    if len(skipped) == len(body) and header is None:
        return body
    groups: dict[tuple[int, str], list[Line]] = {}
    for at, (weight, what) in sorted(verdicts.items()):
        level = next(each for each in (SURE, LIKELY, POSSIBLE) if weight >= each)
        groups.setdefault((level, what), []).append(body[at])
    keep = options.how("all-rows")
    for (level, what), lines in groups.items():
        rows = named_rows(lines)
        message = {
            SURE: f"skipped {rows} as {what}; to keep every row, use {keep}",
            LIKELY: f"skipped {rows} as {what.replace('a ', 'a likely ', 1)}; if it is a card, "
            f"fill in another of its cells or use {keep}",
            POSSIBLE: f"made a card of {rows}, with nothing but a name; to mark {what} instead, "
            "start it with `# `",
        }[level]
        problems.append(Problem(message, place, "note" if level == SURE else "warning"))
    return [line for at, line in enumerate(body) if at not in skipped]


def numeric_columns(body: list[Line]) -> set[int]:
    full = [line for line in body if len(line.cells) > 1][:200]
    return {
        index
        for index in {index for line in full for index in line.cells}
        if share(is_number, (line.cells.get(index, "") for line in full)) >= 0.65
    }


def repeats_header(header: Line | None, line: Line) -> bool:
    if not header or _first(line).lower() != _first(header).lower():
        return False
    alike = sum(header.cells.get(at, "").lower() == cell.lower() for at, cell in line.cells.items())
    return alike >= max(2, len(line.cells) - 1)


def named_rows(lines: list[Line]) -> str:
    rows = (f"{line.number} (`{_start(_first(line))}`)" for line in lines)
    return f"row{'s' * (len(lines) > 1)} {listed(rows, 6)}"


def _start(cell: str) -> str:
    text = " ".join(cell[:200].split())
    return text if len(text) <= 24 else f"{text[:21].rstrip()}..."


def _first(line: Line) -> str:
    return next(iter(line.cells.values()))


class _Sheet:
    def __init__(self, header: Line | None, body: list[Line], side: set[int]) -> None:
        self.header, self.all_lines = header, body
        self.kinds = {at: kind_of(cell) for at, cell in (header.cells if header else {}).items()}
        self.beside = self._beside_the_list(side)
        self.body = body = [
            line if at in self.beside else _without(line, side) for at, line in enumerate(body)
        ]
        self.full = [line for line in body if len(line.cells) > 1]
        self.lone = [at for at, line in enumerate(body) if len(line.cells) == 1]
        self.numeric = numeric_columns(body)
        self.name = self._name_column()
        names = [line.cells[self.name] for line in self.full if self.name in line.cells]
        self.shouting = share(str.isupper, names) >= 0.2
        self.wordy_names = share(_is_wordy, names) >= 0.1
        self.named = sum(self.name in line.cells for line in body)
        self.bold = sum(line.stands_out for line in self.full) > len(self.full) / 2
        # Whether cards have so much in them that a single cell is odd.
        self.rich = len(self.full) >= 2 and len(self.full) >= len(self.lone)
        cells = sum(len(line.cells) for line in self.full)
        self.very_rich = self.rich and cells >= 2.5 * len(self.full)
        # Single cells that each lead a run of cards, from the very top.
        leading = [at for at in self.lone if self._leads(at) and not is_number(_first(body[at]))]
        from_top = len(leading) > 1 and all(len(line.cells) == 1 for line in body[: leading[0]])
        self.series = from_top and len(self.full) >= 1.5 * len(leading)
        self.series_of_groups = from_top and all(map(self._names_a_group, leading))

    def verdicts(self) -> dict[int, tuple[float, str]]:
        """For each line that may be no card, what it may be and the weight of that."""
        set_apart = {
            at
            for at, line in enumerate(self.body)
            if self._follows_gap(at) or (line.stands_out and not self.bold)
        }
        marked = {at: what for at in range(len(self.body)) if (what := self._marked_as(at))}
        totals = find_totals(self.body, set_apart, marked)
        found: dict[int, tuple[float, str]] = {}
        is_below = True  # whether no card follows
        for at in reversed(range(len(self.body))):
            if what := self.beside.get(at) or marked.get(at):
                found[at] = SURE, what
                continue
            weights = {"a total": SURE * (at in totals)} | self._weights(
                at, is_below and at > 0, found
            )
            if what := best(weights, weights.__getitem__, POSSIBLE):
                found[at] = weights[what], what
            is_below &= max(weights.values()) >= LIKELY
        return found

    def _weights(
        self, at: int, is_below: bool, later: dict[int, tuple[float, str]]
    ) -> dict[str, float]:
        weights = {"numbers below the list": weigh((10, is_below and self._is_leftover(at)))}
        line = self.body[at]
        if len(line.cells) > 1 or not self.rich or is_number(text := _first(line)):
            return weights
        (index,) = line.cells
        leads, is_name = self._leads(at), index == self.name
        is_shouted = len(text) > 3 and text.isupper() and not self.shouting
        is_long = is_name and _is_wordy(text) and not self.wordy_names
        weight, what = later.get(at + 1, (0, ""))
        heads_a_heading = what == _HEADING and weight >= LIKELY
        weights[_HEADING] = weigh(
            (10, line.stands_out and not self.bold),
            (10, leads and not is_name and (index < self.name or index in self.numeric)),
            (10, leads and is_name and bool(_BRACKETED.fullmatch(text))),
            (10, leads and is_name and self.very_rich and self._follows_gap(at)),
            (1, leads and self.very_rich),
            (2, leads and self.very_rich and self._names_a_group(at)),
            (2, leads and self.very_rich and self.series),
            (3, leads and not self.very_rich and self.series_of_groups),
            (3, (leads or heads_a_heading) and is_shouted),
        )
        weights["a remark"] = weigh(
            (10, is_below and self._is_footnote(at)),
            (NEVER, not (is_name or is_below or index < self.name)),
            (1, is_below and is_name and self.very_rich),
            (2, is_below and is_name and self._follows_gap(at) and " " in text),
            (2, is_below and is_shouted and " " in text),
            (2, is_long),
            (2, is_long and is_sentence(text)),
            (3, is_name and ":" in text and kind_of(text.partition(":")[0]) == "notes"),
        )
        return weights

    def _marked_as(self, at: int) -> str | None:
        """What a line's own marks show it to be."""
        line = self.body[at]
        (first, *others) = cells = list(line.cells.values())
        if is_comment(first) and (not others or 0 in line.cells):
            return "a comment"
        if repeats_header(self.header, line):
            return "a repeated header"
        if not others:
            is_ruled = _DECORATED.fullmatch(first) and (self.full or first[-1] == first[0])
            return _HEADING if is_ruled and "__" not in first else None
        if _BANNER.fullmatch(first[:200]) and all(map(is_number, others)):
            return _HEADING
        if all(re.fullmatch(f"{_RULE}{{2,}}", cell) for cell in cells) and "_" not in first:
            return "a dividing line"
        return "units" if at == 0 and self._is_units(line) else None

    def _name_column(self) -> int:
        filled = sorted({index for line in self.full for index in line.cells} - self.numeric)
        headers = self.header.cells if self.header else {}
        named = [
            (found[1], index)
            for index in filled
            if (found := exact_meaning(headers.get(index, ""))) and found[0] == "name"
        ]
        return min(named)[1] if named else next(iter(filled), min(self.body[0].cells))

    def _beside_the_list(self, side: set[int]) -> dict[int, str]:
        """Lines with only a note, cells to the right of the list, or an id filled in ahead."""
        found = {}
        last, has_names = max(self.kinds, default=0), "name" in self.kinds.values()
        codes = Counter(
            at for x in self.all_lines for at, c in x.cells.items() if _CODE.fullmatch(c)
        )
        ids = {at for at, kind in self.kinds.items() if kind == "id"}
        ids |= {at for at in codes.keys() - self.kinds if codes[at] > 0.9 * len(self.all_lines)}
        for at, line in enumerate(self.all_lines if self.header else ()):
            own = [
                i for i in line.cells.keys() - side if i <= last and self.kinds.get(i) != "notes"
            ]
            if not own:
                found[at] = "a note beside the list"
            elif has_names and len(own) == 1 and own[0] in ids:
                found |= {at: "an unused id"} if line.cells[own[0]][-1].isdigit() else {}
        return found if len(found) < len(self.all_lines) else {}

    def _names_a_group(self, at: int) -> bool:
        """Whether the line is a plural, such as `Spells`, or the type of the card below it."""
        text = _first(self.body[at])
        parts = words_of(text[-200:])
        below = (cell for index, cell in self.body[at + 1].cells.items() if index != self.name)
        is_type = any(parts == words_of(cell[:60]) for cell in below)
        return is_type or bool(_PLURAL.search(text[-20:]) or words("section") & {*parts[-1:]})

    def _leads(self, at: int) -> bool:
        return at + 1 < len(self.body) and len(self.body[at + 1].cells) > 1

    def _follows_gap(self, at: int) -> bool:
        """Whether an empty row sets the line apart, in a list that is not double-spaced."""
        above = self.body[at - 1] if at else self.header
        spaced = self.body[-1].number - self.body[0].number >= 2 * len(self.body) - 2
        return above is not None and above.number < self.body[at].number - 1 and not spaced

    def _is_units(self, line: Line) -> bool:
        in_numbers = [cell for index, cell in line.cells.items() if index in self.numeric]
        if all(_UNIT.fullmatch(cell) for cell in line.cells.values()):
            return True
        return (
            self.name not in line.cells
            and not any(map(is_number, in_numbers))
            and len(in_numbers) == len(line.cells)
        )

    def _is_leftover(self, at: int) -> bool:
        """Whether the line has only sums, or cells that a formula was dragged over."""
        cells, first = self.body[at].cells, min(self.body[0].cells)
        # Ranks, say, are known by a number. Serials and quantities are often filled in ahead.
        is_key = self.kinds.get(first) not in ("id", "serial", "number", "quantity", "amount")
        return (
            self.name not in cells
            and all(is_number(cell) or cell in _FILLED_IN for cell in cells.values())
            and not (is_key and first in cells)
            and (self.kinds.get(self.name) == "name" or self.named >= at)
        )

    def _is_footnote(self, at: int) -> bool:
        """Whether the line is in a block of remarks that an empty row sets apart."""
        for start in range(at, max(0, at - _FOOTNOTE_LINES), -1):
            cells = self.body[start].cells
            if len(cells) > 1:
                break
            if self._follows_gap(start):
                text = _first(self.body[start])
                is_remark = _is_wordy(text) or ":" in text or kind_of(text) == "notes"
                return is_remark or self.name not in cells
        return False


def _is_wordy(cell: str) -> bool:
    """Longer than a name. Chinese and Japanese put no spaces between words."""
    return len(cell.split()) > 4 or (len(cell) > 14 and cell[0] > "\u3000" and " " not in cell)


def _without(line: Line, columns: set[int]) -> Line:
    cells = {index: cell for index, cell in line.cells.items() if index not in columns}
    return replace(line, cells=cells) if columns and cells else line
