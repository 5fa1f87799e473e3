"""The parts of a rulebook that no page break may cut, and how they fill pages."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from pnp.drawing.geometry import translation
from pnp.drawing.items import Group, Item


@dataclass(frozen=True, slots=True)
class PagePart:
    """Its items are placed from its own top left."""

    height: float
    items: tuple[Item, ...] = ()
    keep_with_next: bool = False
    is_gap: bool = False  # vanishes at the top and bottom of a page
    ends_page: bool = False
    bookmark: tuple[str, int] | None = None  # title and level
    header: "PagePart | None" = None  # repeated above it if it starts a page


PAGE_BREAK = PagePart(0, ends_page=True)


def gap(height: float) -> PagePart:
    return PagePart(height, is_gap=True)


def shifted(items: Sequence[Item], x: float, y: float) -> tuple[Item, ...]:
    return (Group(tuple(items), translation(x, y)),) if items and (x or y) else tuple(items)


def indented(parts: Iterable[PagePart], x: float) -> list[PagePart]:
    return [
        replace(
            part,
            items=shifted(part.items, x, 0),
            header=part.header and indented([part.header], x)[0],
        )
        for part in parts
    ]


def kept(parts: Sequence[PagePart]) -> list[PagePart]:
    """The parts, on the same page as whatever follows them."""
    return [replace(part, keep_with_next=True) for part in parts]


def height_of(parts: Iterable[PagePart]) -> float:
    return sum(part.height for part in parts)


def joined(parts: Sequence[PagePart]) -> PagePart:
    items: list[Item] = []
    y = 0.0
    for part in parts:
        items += shifted(part.items, 0, y)
        y += part.height
    bookmark = next((part.bookmark for part in parts if part.bookmark), None)
    return PagePart(y, tuple(items), bookmark=bookmark)


def chunks(parts: Sequence[PagePart], limit: float) -> list[PagePart]:
    """The parts joined into as few as can be, each at most `limit` high."""
    return [joined(page) for page in paginate(parts, limit)]


def side_by_side(
    columns: Sequence[tuple[float, Sequence[PagePart]]], limit: float, *, centred: bool = False
) -> list[PagePart]:
    """Columns, each with its left edge: one part, unless a column is higher than `limit`."""
    rows: list[PagePart] = []
    for parts in zip_longest(
        *(chunks(column, limit) for _, column in columns), fillvalue=PagePart(0)
    ):
        height = max(part.height for part in parts)
        items = (
            item
            for (x, _), part in zip(columns, parts, strict=True)
            for item in shifted(part.items, x, (height - part.height) / 2 if centred else 0)
        )
        rows.append(PagePart(height, tuple(items)))
    return rows


def paginate(parts: Sequence[PagePart], room: float) -> list[list[PagePart]]:
    """Pages, none of them empty."""
    pages: list[list[PagePart]] = [[]]
    used = 0.0
    for unit in _units(parts, room):
        if unit[0].ends_page or used + height_of(unit) > room + 1e-6:
            pages.append([])
            used = 0.0
        if not pages[-1]:
            unit = [part for part in unit[:1] if not part.is_gap] + unit[1:]
            if unit and unit[0].header:
                unit = [unit[0].header, *unit]
        pages[-1] += (part for part in unit if not part.ends_page)
        used += height_of(unit)
    return [page for page in pages if page]


def _units(parts: Sequence[PagePart], room: float) -> Iterator[list[PagePart]]:
    """Runs that stay on one page, each with the gap before it. Of two gaps the larger counts."""
    unit: list[PagePart] = []
    pending: PagePart | None = None
    for part in parts:
        if part.is_gap:
            pending = part if pending is None or part.height > pending.height else pending
            continue
        addition = [pending, part] if pending and not part.ends_page else [part]
        pending = None
        if unit and (part.ends_page or height_of(unit + addition) > room):
            yield unit
            unit = []
        unit += addition
        if not part.keep_with_next:
            yield unit
            unit = []
    if unit:
        yield unit
