"""Rows among the cards that are not cards: headings, comments, totals and leftovers."""

import re
from collections import Counter
from dataclasses import replace

from pnp.errors import Place, Problem, failure
from pnp.source.cells import is_number, listed, share
from pnp.source.identity import words_of
from pnp.source.infer.column_words import exact_meaning, kind_of
from pnp.source.infer.totals import find_totals
from pnp.source.rows import Line, ReadOptions

_RULE = r"[-=*_~#—–─═]"
_DECORATED = re.compile(rf"{_RULE}{{2,}}.*|{_RULE} .* {_RULE}", re.S)
_BANNER = re.compile(r"([-=~—–─═])\1+ ?\w.*\1{2}")  # surely a heading, even with a count beside it
_BRACKETED = re.compile(r"\[[^\[\]]*\]|<[^<>]*>|.*:", re.S)
_UNIT = re.compile(r"\(.{0,20}\)|\[.{0,20}\]")
_PLURAL = re.compile(r"[^\Wsui]s$|\b(cards?|deck|section)$", re.I)
_HEADING = "a section heading"
_LIKELY_HEADING = "a likely section heading"
_FOOTNOTE_LINES = 30
_FILLED_IN = frozenset(("FALSE", "#N/A", "#REF!", "#DIV/0!", "#VALUE!", "-"))


def is_comment(cell: str) -> bool:
    return cell.startswith("//") or bool(
        re.match(r"#+ +(?!of |in |cards?$|copies|\d)\w", cell, re.I)
    )


def drop_asides(
    header: Line | None,
    body: list[Line],
    place: Place,
    options: ReadOptions,
    problems: list[Problem],
) -> list[Line]:
    """The lines that are cards. Every other one is named in a note."""
    if not body:
        return body
    sheet = _Sheet(header, body)
    if second := sheet.second_header():
        message = (
            "a second list with other columns starts here; give it a sheet or a file of its own, "
            f"or use {options.how('all-rows')} if the row is a card"
        )
        raise failure(message, replace(place, row=second.number))
    reasons = sheet.asides()
    if len(reasons) == len(body) and header is None:
        return body
    for reason in dict.fromkeys(reasons.values()):
        lines = [body[at] for at in sorted(reasons) if reasons[at] == reason]
        message = f"skipped {named_rows(lines)} as {reason}; "
        keep = options.how("all-rows")
        if reason == _LIKELY_HEADING:
            message += f"if it is a card, fill in another of its cells or use {keep}"
            problems.append(Problem(message, place, "warning"))
        else:
            problems.append(Problem(f"{message}to keep every row, use {keep}", place, "note"))
    if doubtful := [body[at] for at in sheet.bare_names() if at not in reasons]:
        message = (
            f"made a card of {named_rows(doubtful)}, with nothing but a name; "
            "to mark a section heading instead, start it with `# `"
        )
        problems.append(Problem(message, place, "warning"))
    return [line for at, line in enumerate(body) if at not in reasons]


def named_rows(lines: list[Line]) -> str:
    rows = (f"{line.number} (`{_start(_first(line))}`)" for line in lines)
    return f"row{'s' * (len(lines) > 1)} {listed(rows, 6)}"


def _start(cell: str) -> str:
    text = " ".join(cell[:200].split())
    return text if len(text) <= 24 else f"{text[:21].rstrip()}..."


def _first(line: Line) -> str:
    return next(iter(line.cells.values()))


class _Sheet:
    def __init__(self, header: Line | None, body: list[Line]) -> None:
        self.header, self.body = header, body
        self.full = [line for line in body if len(line.cells) > 1]
        self.lone = [at for at, line in enumerate(body) if len(line.cells) == 1]
        self.filled = Counter(index for line in self.full for index in line.cells)
        self.numeric = {
            index
            for index in self.filled
            if share(is_number, (line.cells.get(index, "") for line in self.full[:200])) >= 0.65
        }
        self.name = self._name_column()
        self.shouting = share(str.isupper, (line.cells.get(self.name, "") for line in self.full))
        self.bold = sum(line.stands_out for line in self.full) > len(self.full) / 2
        # Whether cards have so much in them that a bare name is odd.
        self.rich = len(self.full) >= 2 and len(self.full) >= len(self.lone)
        self.very_rich = self.rich and sum(self.filled.values()) >= 2.5 * len(self.full)

    def _name_column(self) -> int:
        words = [index for index in sorted(self.filled) if index not in self.numeric]
        headers = self.header.cells if self.header else {}
        named = [
            (found[1], index)
            for index in words
            if (found := exact_meaning(headers.get(index, ""))) and found[0] == "name"
        ]
        return min(named)[1] if named else next(iter(words), min(self.body[0].cells))

    def second_header(self) -> Line | None:
        """A line of usual headers in a new order, after an empty row or a heading."""
        for at, line in enumerate(self.body):
            if not (at and (self._follows_gap(at) or len(self.body[at - 1].cells) == 1)):
                continue
            kinds = [found[0] for found in map(exact_meaning, line.cells.values()) if found]
            is_header = "name" in kinds and len(set(kinds)) > 1 and 2 * len(kinds) > len(line.cells)
            has_numbers = any(map(is_number, line.cells.values()))
            if self.header and is_header and not has_numbers and not self._repeats_header(line):
                return line
        return None

    def asides(self) -> dict[int, str]:
        reasons = {at: why for at, line in enumerate(self.body) if (why := self._reason(at, line))}
        reasons |= self._beside_the_list()
        reasons = dict.fromkeys(self._totals(), "a total") | reasons
        reasons |= dict.fromkeys(self._likely_headings(reasons), _LIKELY_HEADING)
        return reasons | self._tail(reasons)

    def bare_names(self) -> list[int]:
        """Lines of one cell, each just above a full line, in a list of well-filled cards."""
        return [at for at in self.lone if self.very_rich and self._leads(at)]

    def _beside_the_list(self) -> dict[int, str]:
        """Lines with only a note, a cell to the right of the header, or an id filled in ahead."""
        if not self.header:
            return {}
        kinds = {index: kind_of(cell) for index, cell in self.header.cells.items()}
        last, has_names = max(kinds), kinds.get(self.name) == "name"
        found = {}
        for at, line in enumerate(self.body):
            own = [index for index in line.cells if index <= last and kinds.get(index) != "notes"]
            if not own:
                found[at] = "a note beside the list"
            elif has_names and len(own) == 1 and kinds.get(own[0]) == "id":
                found |= {at: "an unused id"} if line.cells[own[0]][-1].isdigit() else {}
        return found if len(found) < len(self.body) else {}

    def _totals(self) -> set[int]:
        set_apart = {
            at
            for at, line in enumerate(self.body)
            if self._follows_gap(at) or (line.stands_out and not self.bold)
        }
        return find_totals(self.body, set_apart)

    def _likely_headings(self, reasons: dict[int, str]) -> list[int]:
        """Bare names with no mark of a heading, which could as well be cards."""
        if not self.rich:
            return []
        lone = [at for at in self.lone if at not in reasons]
        lone = [at for at in lone if not is_number(_first(self.body[at]))]
        leading = [at for at in lone if self._leads(at)]
        groups = [at for at in leading if self._names_a_group(at)]
        divide_all = len(leading) > 1 and all(len(x.cells) == 1 for x in self.body[: leading[0]])
        if not self.very_rich:
            headings = groups if divide_all and groups == leading else []
        elif divide_all and len(self.full) >= 1.5 * len(leading):
            headings = leading
        else:
            headings = groups
        shouted = {
            at
            for at in lone
            if self.shouting < 0.2 and len(text := _first(self.body[at])) > 3 and text.isupper()
        }
        found = {*headings, *shouted.intersection(leading)}
        return sorted(found | {at for at in shouted if at + 1 in found})

    def _names_a_group(self, at: int) -> bool:
        """Whether the line is a plural, such as `Spells`, or the type of the card below it."""
        text = _first(self.body[at])
        below = (cell for index, cell in self.body[at + 1].cells.items() if index != self.name)
        is_type = any(words_of(text) == words_of(cell[:60]) for cell in below)
        return is_type or bool(_PLURAL.search(text[-20:]))

    def _repeats_header(self, line: Line) -> bool:
        if not self.header or _first(line).lower() != _first(self.header).lower():
            return False
        own = self.header.cells
        alike = sum(own.get(at, "").lower() == cell.lower() for at, cell in line.cells.items())
        return alike >= max(2, len(line.cells) - 1)

    def _reason(self, at: int, line: Line) -> str | None:
        cells, first = line.cells, _first(line)
        if is_comment(first) and (len(cells) == 1 or 0 in cells):
            return "a comment"
        if self._repeats_header(line):
            return "a repeated header"
        if len(cells) == 1:
            return _HEADING if self._is_heading(at, line) else None
        if _BANNER.fullmatch(first[:200]) and all(map(is_number, list(cells.values())[1:])):
            return _HEADING
        if not re.search(r"\w", first) and all(
            re.fullmatch(f"{_RULE}{{2,}}", c) for c in cells.values()
        ):
            return "a dividing line"
        return "units" if at == 0 and self._is_units(line) else None

    def _is_heading(self, at: int, line: Line) -> bool:
        ((index, text),) = line.cells.items()
        if _DECORATED.fullmatch(text) and (self.full or text[-1] == text[0]) and "__" not in text:
            return True
        if not self.rich or is_number(text):
            return False
        if line.stands_out and not self.bold:
            return True
        if index != self.name:
            return (index < self.name or index in self.numeric) and self._leads(at)
        marked = _BRACKETED.fullmatch(text) or (self.very_rich and self._follows_gap(at))
        return bool(marked) and self._leads(at)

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
            and bool(in_numbers)
            and not any(map(is_number, in_numbers))
            and len(in_numbers) == len(line.cells)
        )

    def _tail(self, reasons: dict[int, str]) -> dict[int, str]:
        """Below the last card: sums, cells that a formula was dragged over, and footnotes."""
        named = sum(self.name in line.cells for line in self.body)
        is_name = self._kind(self.name) == "name"
        first = min(self.body[0].cells)
        # Ranks, say, are known by a number. Serials and quantities are often filled in ahead.
        is_key = self._kind(first) not in ("id", "serial", "number", "quantity", "amount")
        tail: dict[int, str] = {}
        for at in range(len(self.body) - 1, 0, -1):
            line = self.body[at]
            numbers = all(is_number(cell) or cell in _FILLED_IN for cell in line.cells.values())
            keyed = is_key and first in line.cells
            if at in reasons:
                continue
            if self.name not in line.cells and numbers and not keyed and (is_name or named >= at):
                tail[at] = "numbers below the list"
            elif len(line.cells) == 1 and self.rich and not numbers and self._is_footnote(at):
                tail[at] = "a remark below the list"
            else:
                break
        return tail

    def _kind(self, index: int) -> str:
        return kind_of(self.header.cells.get(index, "")) if self.header else ""

    def _is_footnote(self, at: int) -> bool:
        """Whether the line is in a block of remarks that an empty row sets apart."""
        for start in range(at, max(0, at - _FOOTNOTE_LINES), -1):
            cells = self.body[start].cells
            if len(cells) > 1:
                break
            if self._follows_gap(start):
                text = _first(self.body[start])
                wordy = len(text.split()) > 4 or ":" in text or kind_of(text) == "notes"
                return wordy or self.name not in cells
        return False
