"""Tables, with columns as wide as their contents need."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from markdown_it.tree import SyntaxTreeNode

from pnp.drawing.geometry import rectangle
from pnp.drawing.items import Box, Shape
from pnp.errors import Place
from pnp.layout.text.markup import parse
from pnp.layout.text.style import Align, TextStyle
from pnp.rulebook.figures import GUTTER, Figure, Figures
from pnp.rulebook.inline import markup_of, pictures_in
from pnp.rulebook.page_parts import PagePart, gap, indented, joined, shifted, side_by_side
from pnp.rulebook.page_setter import PageSetter
from pnp.rulebook.theme import HAIRLINE
from pnp.units import MM

_ALIGNS: dict[str, Align] = {"text-align:center": "centre", "text-align:right": "right"}
_FIGURE_WIDTH = 22 * MM  # unless a size is given
_TALLEST_ROW = 0.8  # of the page; a taller one is cut
_NEARLY_FULL = 0.6  # a table that needs this much of the page's width takes it all


@dataclass(frozen=True, slots=True)
class _Cell:
    markup: str
    figures: Sequence[Figure]
    style: TextStyle
    place: Place


class Tables:
    def __init__(self, setter: PageSetter, figures: Figures) -> None:
        self._setter = setter
        self._figures = figures
        self._theme = setter.theme

    def parts(self, table: SyntaxTreeNode, room: float) -> list[PagePart]:
        rows = [
            [self._cell(cell, room) for cell in row.children]
            for part in table.children
            for row in part.children
        ]
        margin = min(0.55 * self._theme.size, room / len(rows[0]) / 6)
        widths = self._widths(list(zip(*rows, strict=True)), room - 2 * margin * len(rows[0]))
        total = sum(widths) + 2 * margin * len(widths)
        header = None
        if heading := self._row(rows[0], widths, margin):
            top = joined(heading)
            ground = Shape(
                rectangle(Box(0, 0, total, top.height), (2, 2, 0, 0)), self._theme.accent
            )
            header = PagePart(top.height, (ground, *top.items), keep_with_next=True)
        parts = [header] if header else []
        for index, cells in enumerate(rows[1:], 1):
            for part in self._row(cells, widths, margin):
                shade = Shape(rectangle(Box(0, 0, total, part.height)), self._theme.tint)
                rule = Shape(rectangle(Box(0, part.height - 0.4, total, 0.4)), HAIRLINE)
                items = (*([] if index % 2 else [shade]), *part.items, rule)
                is_low = part.height < 5 * self._theme.size
                held = is_low and index in (1, len(rows) - 2) and index < len(rows) - 1
                parts.append(PagePart(part.height, items, held, header=header))
        return indented(parts, (room - total) / 2)

    def _cell(self, node: SyntaxTreeNode, room: float) -> _Cell:
        style = replace(
            self._theme.body,
            size=0.92 * self._theme.size,
            line_height=1.2,
            align=_ALIGNS.get(str(node.attrs.get("style")), "start"),
        )
        if node.type == "th":
            style = replace(style, weight=700, colour=self._theme.on_accent, one_colour=True)
        inline = node.children[0].children
        figures = [
            figure if figure.is_sized else replace(figure, width=min(figure.width, _FIGURE_WIDTH))
            for figure in self._figures.read(pictures_in(inline), room)
        ]
        return _Cell(
            markup_of(inline).strip(), figures, style, self._setter.manuscript.place_of(node)
        )

    def _widths(self, columns: Sequence[Sequence[_Cell]], room: float) -> list[float]:
        """As a browser does: each gets its longest word, then a share of the rest by need."""
        needs = [[self._needs(cell) for cell in column] for column in columns]
        least = [max(1.0, *(low for low, _ in column)) + 0.01 for column in needs]
        most = [max(1.0, *(high for _, high in column)) + 0.01 for column in needs]
        if sum(most) <= room:
            scale = room / sum(most) if sum(most) > _NEARLY_FULL * room else 1.25
            return [width * scale for width in most]
        # Short columns, such as names, stay on one line.
        fair = room / len(columns) * 0.75
        least = [high if high <= fair else low for low, high in zip(least, most, strict=True)]
        if sum(least) >= room:
            return [width * room / sum(least) for width in least]
        share = (room - sum(least)) / (sum(most) - sum(least))
        return [low + (high - low) * share for low, high in zip(least, most, strict=True)]

    def _needs(self, cell: _Cell) -> tuple[float, float]:
        least, most = self._setter.typesetter.widths(parse(cell.markup), cell.style)
        widths = [figure.width for figure in cell.figures]
        return max([least, *widths]), max(most, sum(widths) + GUTTER * (len(widths) - 1))

    def _row(
        self, cells: Sequence[_Cell], widths: Sequence[float], margin: float
    ) -> list[PagePart]:
        """Nothing, for a row of empty cells."""
        edges = accumulate((width + 2 * margin for width in widths), initial=margin)
        columns = []
        for x, cell, width in zip(edges, cells, widths, strict=False):
            figures = [replace(each, width=min(each.width, width)) for each in cell.figures]
            lines = self._setter.lines(cell.markup, width, cell.style, cell.place)
            columns.append((x, [*self._figures.rows(figures, width), gap(2), *lines]))
        padding = 0.3 * self._theme.size
        limit = _TALLEST_ROW * self._theme.frame.height
        has_figures = any(cell.figures for cell in cells)
        return [
            PagePart(part.height + 2 * padding, shifted(part.items, 0, padding))
            for part in side_by_side(columns, limit, centred=has_figures)
        ]
