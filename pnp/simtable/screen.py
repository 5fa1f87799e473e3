"""Lays out the screen UI as Unity does, to draw it and to find text that does not fit."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from pnp.simtable import text_metrics
from pnp.simtable.table import Table

SCREEN = (1920, 1080)
ACROSS, DOWN = 0, 1

_EXTENTS = ("Width", "Height")
_FLOWS = {"HorizontalLayout": ACROSS, "Row": ACROSS, "VerticalLayout": DOWN, "TableLayout": DOWN}
_NUMBER = re.compile(r"-?\d*\.?\d+")
_SLACK = 1.0


class Lettered(NamedTuple):
    lines: list[str]
    size: float
    fits: bool


@dataclass
class Element:
    """`start` and `size` are in pixels, across and down, once it has been laid out."""

    id: str
    tag: str
    text: str
    attributes: dict[str, str]
    children: list["Element"] = field(default_factory=list)
    start: list[float] = field(default_factory=lambda: [0.0, 0.0])
    size: list[float] = field(default_factory=lambda: [0.0, 0.0])

    def numbers(self, name: str, *defaults: float) -> list[float]:
        """An attribute's numbers; one number stands for all."""
        found = [float(number) for number in _NUMBER.findall(self.attributes.get(name, ""))]
        return (found * len(defaults))[: len(defaults)] or list(defaults)

    def number(self, name: str, default: float) -> float:
        return self.numbers(name, default)[0]

    def flag(self, name: str, default: bool) -> bool:
        return self.attributes.get(name, str(default)).lower() in ("true", "1")

    def alignment(self, name: str, default: str) -> tuple[float, float]:
        """From 0 for the left or the top to 1 for the right or the bottom."""
        word = self.attributes.get(name, default).lower()
        across = 0.0 if word.endswith("left") else 1.0 if word.endswith("right") else 0.5
        return across, 0.0 if word.startswith("upper") else 1.0 if word.startswith("lower") else 0.5

    def padding(self, axis: int) -> list[float]:
        return self.numbers("padding", 0, 0, 0, 0)[2 * axis : 2 * axis + 2]

    @property
    def is_bold(self) -> bool:
        return self.attributes.get("fontStyle", "").lower().startswith("bold")

    @property
    def flowing(self) -> list["Element"]:
        """The children that its layout places."""
        is_group = self.tag in _FLOWS or self.tag == "GridLayout"
        return [
            child for child in self.children if is_group and not child.flag("ignoreLayout", False)
        ]

    def lines_at(self, size: float) -> list[str]:
        if self.tag == "Text" and self.attributes.get("horizontalOverflow", "").lower() != "wrap":
            return self.text.split("\n")
        return text_metrics.wrap(self.text, size, self.is_bold, self.size[ACROSS])

    def lettered(self) -> Lettered:
        """Its text at the size that TTS would choose."""
        size = smallest = self.number("fontSize", 14)
        if self.flag("resizeTextForBestFit", False):
            size = min(self.number("resizeTextMaxSize", 40), 300)
            smallest = self.number("resizeTextMinSize", 10)
        while True:
            lines = self.lines_at(size)
            width = text_metrics.width_of("\n".join(lines), size, self.is_bold)
            height = len(lines) * size * text_metrics.LINE_SPACING
            fits = width <= self.size[ACROSS] + _SLACK and height <= self.size[DOWN] + _SLACK
            if fits or size - 1 < max(smallest, 1):
                return Lettered(lines, size, fits)
            size -= 1

    def walk(self) -> Iterator["Element"]:
        yield self
        for child in self.children:
            yield from child.walk()


class _Wish(NamedTuple):
    least: float = 0.0
    preferred: float = 0.0
    flexible: float = 0.0


def _spacing(group: Element) -> float:
    return group.number("cellSpacing" if group.tag == "TableLayout" else "spacing", 0)


def _wishes_of_children(group: Element, axis: int) -> list[_Wish]:
    floor = float(group.flag(f"childForceExpand{_EXTENTS[axis]}", True))
    wishes = (_wish(child, axis) for child in group.flowing)
    return [wish._replace(flexible=max(wish.flexible, floor)) for wish in wishes]


def _natural_wish(element: Element, axis: int) -> _Wish:
    padding = sum(element.padding(axis))
    if element.tag == "Text":
        size = element.number("fontSize", 14)
        if axis == ACROSS:
            return _Wish(0, text_metrics.width_of(element.text, size, element.is_bold))
        return _Wish(0, len(element.lines_at(size)) * size * text_metrics.LINE_SPACING)
    if not element.flowing:
        return _Wish()
    if element.tag == "GridLayout":
        extent = _grid_extent(element, axis) + padding
        return _Wish(extent if axis == DOWN else 0, extent)
    parts = list(zip(*_wishes_of_children(element, axis), strict=True))
    if _FLOWS[element.tag] != axis:
        return _Wish(max(parts[0]) + padding, max(parts[1]) + padding, max(parts[2]))
    padding += _spacing(element) * (len(element.flowing) - 1)
    return _Wish(sum(parts[0]) + padding, sum(parts[1]) + padding, sum(parts[2]))


def _wish(element: Element, axis: int) -> _Wish:
    natural, extent = _natural_wish(element, axis), _EXTENTS[axis]
    least = element.number(f"min{extent}", natural.least)
    preferred = max(least, element.number(f"preferred{extent}", natural.preferred))
    return _Wish(least, preferred, element.number(f"flexible{extent}", natural.flexible))


def _grid_counts(grid: Element) -> tuple[int, int]:
    cells, fixed = len(grid.flowing), max(1, int(grid.number("constraintCount", 2)))
    gap, constraint = grid.number("spacing", 0), grid.attributes.get("constraint", "").lower()
    room = grid.size[ACROSS] - sum(grid.padding(ACROSS)) + gap + 0.001
    columns = max(1, int(room // max(1, grid.number("cellSize", 100) + gap)))
    if constraint.startswith("fixed"):
        columns = fixed if "column" in constraint else math.ceil(cells / fixed)
    return min(columns, cells), math.ceil(cells / columns)


def _grid_extent(grid: Element, axis: int) -> float:
    cell, gap = grid.numbers("cellSize", 100, 100)[axis], grid.numbers("spacing", 0, 0)[axis]
    return _grid_counts(grid)[axis] * (cell + gap) - gap


def _place_group(group: Element, axis: int) -> None:
    before, after = group.padding(axis)
    start, room = group.start[axis] + before, group.size[axis] - before - after
    lean = group.alignment("childAlignment", "UpperLeft")[axis]
    if group.tag == "GridLayout":
        cell, gap = group.numbers("cellSize", 100, 100)[axis], group.numbers("spacing", 0, 0)[axis]
        start += (room - _grid_extent(group, axis)) * lean
        columns = _grid_counts(group)[ACROSS]
        for at, child in enumerate(group.flowing):
            place = at // columns if axis == DOWN else at % columns
            child.start[axis], child.size[axis] = start + place * (cell + gap), cell
        return
    wishes = _wishes_of_children(group, axis)
    if _FLOWS[group.tag] != axis:
        for child, wish in zip(group.flowing, wishes, strict=True):
            child.size[axis] = max(wish.least, room if wish.flexible else min(room, wish.preferred))
            child.start[axis] = start + (room - child.size[axis]) * lean
        return
    room -= _spacing(group) * (len(wishes) - 1)
    least, preferred, flexible = map(sum, zip(*wishes, strict=True))
    granted = min(1, max(0, (room - least) / (preferred - least))) if preferred > least else 0
    surplus = max(0, room - preferred)
    start += 0 if flexible else surplus * lean
    for child, wish in zip(group.flowing, wishes, strict=True):
        size = wish.least + (wish.preferred - wish.least) * granted
        size += surplus * wish.flexible / flexible if flexible else 0
        child.start[axis], child.size[axis] = start, size
        start += size + _spacing(group)


def _place_freely(child: Element, parent: Element, axis: int) -> None:
    before, after = (0, 0) if parent.flowing else parent.padding(axis)
    room, extent = parent.size[axis] - before - after, _EXTENTS[axis].lower()
    is_share = child.attributes.get(extent, "%").endswith("%")
    child.size[axis] = child.number(extent, 100) * (room / 100 if is_share else 1)
    offset = child.numbers("offsetXY", 0, 0)[axis] * (-1 if axis == DOWN else 1)
    lean = child.alignment("rectAlignment", "MiddleCenter")[axis]
    child.start[axis] = parent.start[axis] + before + (room - child.size[axis]) * lean + offset


def lay_out(table: Table, who: str) -> Element:
    """The screen of `who`, holding all that they see on it."""
    screen = Element("the screen", "Panel", "", {}, size=list(SCREEN))
    open_elements = [screen]
    for row in table.screen_rows(who):
        text = text_metrics.without_markup(row["text"])
        element = Element(row["id"], row["tag"], text, row["attributes"] or {})
        del open_elements[row["depth"] + 1 :]
        open_elements[-1].children.append(element)
        open_elements.append(element)
    for axis in (ACROSS, DOWN):  # the height of text depends on its width
        for parent in screen.walk():
            for child in parent.children:
                _place_freely(child, parent, axis)
            if parent.flowing:
                _place_group(parent, axis)
    return screen


def _leaves(child: Element, parent: Element) -> bool:
    return any(
        child.start[axis] < parent.start[axis] - _SLACK
        or child.start[axis] + child.size[axis] > parent.start[axis] + parent.size[axis] + _SLACK
        for axis in (ACROSS, DOWN)
    )


def misfits(table: Table, who: str) -> list[str]:
    """What is cut off, or sticks out of its group or the screen, on a screen of 1920 x 1080."""
    screen = lay_out(table, who)
    found = []
    for parent in screen.walk():
        if parent.text and not parent.lettered().fits:
            width, height = map(round, parent.size)
            found.append(
                f"the text of `{parent.id}` does not fit {width} x {height}: {parent.text}"
            )
        held = screen.children if parent is screen else parent.flowing
        found += (
            f"`{child.id}` sticks out of `{parent.id}`" for child in held if _leaves(child, parent)
        )
    return found
