"""Rows that sum up the cards above them."""

from collections import Counter
from collections.abc import Collection

from pnp.source.cells import is_number
from pnp.source.identity import words_of
from pnp.source.infer.evidence import LIKELY, weigh, words
from pnp.source.rows import Line

_LONGEST_LABEL = 40


def find_totals(body: list[Line], set_apart: Collection[int], starts: Collection[int]) -> set[int]:
    """A card may be called Total or Total War, so a label alone is never enough. `set_apart` are
    the lines that follow an empty row or are bold, and `starts` are those that open a section."""
    labels = {at: label for at, line in enumerate(body) if (label := _label(line))}
    bare = {at for at, line in enumerate(body) if [*map(is_number, line.cells.values())] == [True]}
    if not (labels or bare) or len(bare) == len(body):
        return set()
    cards = [line for at, line in enumerate(body) if at not in labels and len(line.cells) > 1]
    filled = Counter(index for line in cards for index in line.cells)
    usual_cells = sum(2 * count > len(cards) for count in filled.values())
    totals: set[int] = set()
    whole, section = _Sums(), _Sums()
    for at, line in enumerate(body[: max({*labels, *bare}) + 1]):
        if at in bare and max(whole.cards_summed_by(line), section.cards_summed_by(line)) > 1:
            totals.add(at)
            section = _Sums()
        elif at in labels:
            is_plain = labels[at] <= words("total") | words("around_total")
            summed = max(whole.cards_summed_by(line), section.cards_summed_by(line))
            weight = weigh(
                (1 + is_plain, True),
                (1, len(line.cells) < usual_cells or at in set_apart),
                (1, is_plain and any(cell.endswith(":") for cell in line.cells.values())),
                (1, summed > 1 or (is_plain and summed > 0 and at == len(body) - 1)),
            )
            if weight >= LIKELY and whole.cards:
                totals.add(at)
                section = _Sums()
                continue
        if at in starts:
            section = _Sums()
        elif len(line.cells) > 1:
            whole.add(line)
            section.add(line)
    return totals


def _label(line: Line) -> set[str]:
    """The words of the line's first text, if one of them can mean a total."""
    text = next((cell for cell in line.cells.values() if not is_number(cell)), "")
    parts = set(words_of(text)) if len(text) <= _LONGEST_LABEL else set()
    return parts if parts & words("total") else set()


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
