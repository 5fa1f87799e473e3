"""How much a layout may ask for. Each limit is far above any real card's needs."""

from collections.abc import Collection, Mapping
from typing import Any

MAX_DEPTH = 30  # of groups and parts inside one another
MAX_CHAIN = 20  # of files that extend or include one another
MAX_WRITTEN = 5_000  # elements in a layout's files
MAX_CHANGES = 500  # to inherited elements, in one file
MAX_REPEAT = 5_000
MAX_ELEMENTS = 20_000  # on one face
MAX_VALUE_SIZE = 100_000  # letters and list entries in one value
MAX_STEPS = 3_000_000  # of all the expressions on one face
MAX_NUMBER = 10**15
MAX_LENGTH = 100_000.0  # points; 35 metres
MAX_SEGMENTS = 1_000_000  # of all the paths on one face

MAX_ART_BYTES = 200_000_000
MAX_ART_PIXELS = 120_000_000
MAX_SVG_BYTES = 30_000_000
MAX_SVG_ELEMENTS = 200_000  # counting every copy that `use` makes
MAX_SVG_DEPTH = 100


class Exhausted(Exception):
    """The whole face has asked for too much, so work on it stops."""


class Budget:
    """The work that is left for one face or document."""

    def __init__(self, max_size: int = MAX_VALUE_SIZE) -> None:
        self.max_size = max_size
        self._steps = MAX_STEPS * max(1, max_size // (4 * MAX_VALUE_SIZE))
        self.elements = 0
        self.segments = 0

    def spend(self, steps: int) -> None:
        self._steps -= steps
        if self._steps < 0:
            raise Exhausted("it takes too many steps; use fewer loops and repeats")

    def count(self, elements: int = 0, segments: int = 0) -> None:
        self.elements += elements
        self.segments += segments
        if self.elements > MAX_ELEMENTS:
            raise Exhausted(f"it draws more than {MAX_ELEMENTS:,} elements; use fewer repeats")
        if self.segments > MAX_SEGMENTS:
            raise Exhausted(f"it draws more than {MAX_SEGMENTS:,} lines and curves; simplify it")

    def allow(self, size: float) -> None:
        if size > self.max_size:
            raise ValueError(
                f"this makes a value of more than {self.max_size:,} letters or entries; "
                "make it smaller"
            )

    def weigh(self, value: Any) -> int:
        """Charge for a value by its size when written out, and refuse a huge one."""
        size, waiting = 0, [value]
        while waiting:
            each = waiting.pop()
            size += 1
            if isinstance(each, str):
                size += len(each)
            elif isinstance(each, int | float):
                if not abs(each) <= MAX_NUMBER:
                    raise ValueError("this makes a number of more than 15 digits; make it smaller")
            elif isinstance(each, dict):
                waiting.extend((*each, *each.values()))
            elif isinstance(each, Collection) and not isinstance(each, Mapping):
                self.allow(size - 1 + len(each))
                waiting.extend(each)
            self.allow(size - 1)  # the value itself is no entry
        self.spend(size)
        return size
