"""Rows that sum up the cards above them."""

import re
from collections import Counter
from collections.abc import Collection

from pnp.source.cells import is_number, word_set
from pnp.source.identity import words_of
from pnp.source.rows import Line

_WORDS = word_set(
    """total totals subtotal sum summe gesamt totale totaal suma somme razem итого всего σύνολο
    合計 合计 합계 average averages avg moyenne durchschnitt mittelwert promedio"""
)
_FILLERS = word_set("grand sub card cards deck count general number of in the all")
_HINT = re.compile("|".join(sorted(_WORDS)))
_LONGEST_LABEL = 40


def find_totals(body: list[Line], set_apart: Collection[int]) -> set[int]:
    """A card may be called Total or Total War, so a label alone is never enough. `set_apart` are
    the lines that follow an empty row or are bold."""
    labels = {at: words for at, line in enumerate(body) if (words := _label(line))}
    if not labels:
        return set()
    cards = [line for at, line in enumerate(body) if at not in labels and len(line.cells) > 1]
    filled = Counter(index for line in cards for index in line.cells)
    usual_cells = sum(2 * count > len(cards) for count in filled.values())
    totals: set[int] = set()
    whole, section = _Sums(), _Sums()
    for at, line in enumerate(body[: max(labels) + 1]):
        if at in labels:
            is_plain = labels[at] <= _WORDS | _FILLERS
            is_odd = len(line.cells) < usual_cells or at in set_apart
            has_colon = any(cell.endswith(":") for cell in line.cells.values())
            adds_up = max(whole.cards_summed_by(line), section.cards_summed_by(line))
            if is_plain:
                is_last = at == len(body) - 1
                is_total = is_odd or has_colon or adds_up >= (1 if is_last else 2)
            else:
                is_total = is_odd and adds_up > 1
            if is_total and whole.cards:
                totals.add(at)
                section = _Sums()
                continue
        if len(line.cells) > 1:
            whole.add(line)
            section.add(line)
    return totals


def _label(line: Line) -> set[str]:
    """The words of the line's first text, if one of them can mean a total."""
    text = next((cell for cell in line.cells.values() if not is_number(cell)), "")
    if len(text) > _LONGEST_LABEL or not _HINT.search(text.lower()):
        return set()
    words = set(words_of(text))
    return words if words & _WORDS else set()


class _Sums:
    def __init__(self) -> None:
        self.cards = 0
        self._sums: Counter[int] = Counter()
        self._filled: Counter[int] = Counter()

    def add(self, line: Line) -> None:
        self.cards += 1
        for index, cell in line.cells.items():
            self._filled[index] += 1
            self._sums[index] += int(cell) if cell.isdecimal() and len(cell) < 10 else 0

    def cards_summed_by(self, line: Line) -> int:
        """All, if the line holds a column's sum, its blanks counting as 0 or as 1; else none."""
        for index, cell in line.cells.items():
            total, blanks = self._sums[index], self.cards - self._filled[index]
            if total and cell in (str(total), str(total + blanks)):
                return self.cards
        return 0
