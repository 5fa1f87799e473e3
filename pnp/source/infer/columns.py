"""What can be seen of one column: its header's meaning, and what its cells look like."""

import re
from collections.abc import Callable
from functools import cached_property
from statistics import fmean

from pnp.source.cells import is_number, share
from pnp.source.infer.column_words import exact_meaning, header_words, meaning
from pnp.source.rows import CardList

LONG = 32  # letters, on average, from which cells are sentences
WIDEST_STAT = 7
_STAT = re.compile(r"(?!.*[^\W\d]{3}).{0,5}\d.{0,5}|[Xx*?∞–—-]")
_SAMPLE_CELLS = 500


def is_unnamed(column: str) -> bool:
    return bool(re.fullmatch("column [A-Z]{1,3}", column))


def is_sentence(cell: str) -> bool:
    return (cell[-1] in ".?!" and " " in cell) or cell[-1] in "。！？"


class Column:
    def __init__(self, card_list: CardList, header: str) -> None:
        self.header = header
        self.words = header_words(header[:80])
        self.kind, self.rank = meaning(header) or ("", 0)
        self.is_exact = exact_meaning(header) is not None  # the header is that word and no more
        self.cells = [cell for cell in card_list.column(header) if cell]
        self.filled = len(self.cells) / len(card_list.rows)
        self.variety = len(set(self.cells)) / len(card_list.rows)
        self.length = fmean(map(len, self.cells)) if self.cells else 0.0
        self.longest = max(map(len, self.cells), default=0)

    def headed(self, kind: str) -> float:
        """About 1 if the header has this meaning, and a little less for a less sure word."""
        return (self.kind == kind) * (1 - self.rank / 100_000)

    def mostly(self, test: Callable[[str], object]) -> bool:
        return share(test, self.cells[:_SAMPLE_CELLS]) > 0.6

    @cached_property
    def is_numeric(self) -> bool:
        return self.mostly(is_number)

    @cached_property
    def is_stat(self) -> bool:
        return self.longest <= WIDEST_STAT and self.mostly(_STAT.fullmatch)

    @cached_property
    def is_padded(self) -> bool:
        """Like the serial number 007."""
        return any(re.fullmatch(r"0\d+", cell) for cell in self.cells)

    @cached_property
    def whole_numbers(self) -> list[int]:
        """Nothing if the cells are mostly something else."""
        found = [int(cell) for cell in self.cells if re.fullmatch(r"0|[1-9][0-9]{0,8}", cell)]
        return found if len(found) > len(self.cells) / 2 else []
