"""Where pieces of one size lie on a page."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from pnp.drawing.geometry import inset
from pnp.drawing.items import Box
from pnp.source.settings.printing import PrintSettings
from pnp.units import MM

Mirror = Literal["x", "y"]  # the coordinate that a flip or a fold reverses

FOLD_GAP = 2.5 * MM  # from the fold to the nearest ink
LABEL_ROOM = 8 * MM
_MARK_ROOM = 2.5 * MM  # enough of a crop mark to lay a ruler on
_LEAST_MARK = 1 * MM
_BAND_GAP = 11 * MM  # between two grids on a page: the marks of both, and a cut between
_SLACK = 1e-6  # so that an exact fit survives floating point


@dataclass(frozen=True, slots=True)
class Grid:
    cells: tuple[Box, ...]  # the cut pieces, in reading order
    is_turned: bool
    fold: Mirror | None = None


@dataclass(frozen=True, slots=True)
class Tiling:
    """A piece too large for a page, in equal parts that each lie in `cell`."""

    cell: Box
    columns: int
    rows: int
    is_turned: bool
    fold: Mirror | None = None


def grown(box: Box, by: float) -> Box:
    return inset(box, -by, -by, -by, -by)


def box_round(boxes: Sequence[Box]) -> Box:
    left, top = min(box.x for box in boxes), min(box.y for box in boxes)
    right = max(box.x + box.width for box in boxes)
    bottom = max(box.y + box.height for box in boxes)
    return Box(left, top, right - left, bottom - top)


def duplex_mirror(settings: PrintSettings) -> Mirror:
    is_portrait = settings.paper.height >= settings.paper.width
    return "x" if is_portrait == (settings.backs == "long-edge") else "y"


def mirrored(box: Box, mirror: Mirror, settings: PrintSettings) -> Box:
    if mirror == "x":
        return box._replace(x=settings.paper.width - box.x - box.width)
    return box._replace(y=settings.paper.height - box.y - box.height)


def best_grid(width: float, height: float, settings: PrintSettings, folds: bool) -> Grid | None:
    """The arrangement that fits most pieces, upright if that fits as many."""
    grids = [
        _grid(*size, _area(settings, fold), settings, is_turned, fold)
        for is_turned, size in ((False, (width, height)), (True, (height, width)))
        for fold in fold_choices(folds)
    ]
    best = max(grids, key=lambda grid: len(grid.cells))
    return best if best.cells else None


def is_cramped(grid: Grid, settings: PrintSettings) -> bool:
    """Whether its crop marks lie where the printer cannot reach."""
    side, top = settings.margin
    return min(grid.cells[0].x - side, grid.cells[0].y - top) - settings.bleed < _LEAST_MARK


def roomy_grid(
    width: float,
    height: float,
    count: int,
    settings: PrintSettings,
    folds: Iterable[Mirror | None],
    below: float | None = None,
    beside: Box | None = None,
) -> Grid | None:
    """A grid for `count` pieces whose crop marks the printer can reach, upright if that fits.

    With `below`, it goes under the ink that ends at that height. With `beside`, it goes to the
    right of that ink, from the same height down.
    """
    for fold in folds:
        x, y, across, down = _area(settings, fold)
        gap = _BAND_GAP + 2 * settings.outer_bleed
        top = beside.y if beside else y + _MARK_ROOM if below is None else below + gap
        left = beside.x + beside.width + gap if beside else x + _MARK_ROOM
        right = x + across - (0 if fold == "x" else _MARK_ROOM)
        bottom = y + down - (0 if fold == "y" else _MARK_ROOM)
        area = Box(left, top, right - left, bottom - top)
        for is_turned, size in ((False, (width, height)), (True, (height, width))):
            grid = _grid(*size, area, settings, is_turned, fold)
            if len(grid.cells) >= count:
                is_first = below is None and beside is None
                rise = 0.0 if is_first else grid.cells[0].y - settings.bleed - top
                return replace(grid, cells=tuple(c._replace(y=c.y - rise) for c in grid.cells))
    return None


def best_tiling(width: float, height: float, settings: PrintSettings, folds: bool) -> Tiling | None:
    """The split that takes fewest pages; None if the margins leave no room to speak of."""
    tilings = []
    for is_turned, (across, down) in ((False, (width, height)), (True, (height, width))):
        for fold in fold_choices(folds):
            area = _area(settings, fold)
            room_x = area.width - 2 * settings.bleed
            room_y = area.height - 2 * settings.bleed - LABEL_ROOM * (1 if fold == "y" else 2)
            if min(room_x, room_y) < 20 * MM:
                continue
            columns, rows = math.ceil(across / room_x - _SLACK), math.ceil(down / room_y - _SLACK)
            cell = _block(across / columns, down / rows, area, settings.bleed, fold)
            tilings.append(Tiling(cell, columns, rows, is_turned, fold))
    return min(tilings, key=lambda tiling: tiling.columns * tiling.rows, default=None)


def fold_choices(folds: bool) -> tuple[Mirror | None, ...]:
    return ("x", "y") if folds else (None,)


def _area(settings: PrintSettings, fold: Mirror | None) -> Box:
    """Where the fronts may go."""
    _, width, height = settings.paper
    side, top = settings.margin
    right = width / 2 - FOLD_GAP if fold == "x" else width - side
    bottom = height / 2 - FOLD_GAP if fold == "y" else height - top
    return Box(side, top, right - side, bottom - top)


def _block(width: float, height: float, area: Box, bleed: float, fold: Mirror | None) -> Box:
    """Centred in the area, but close to any fold, where the two sides meet best."""
    spare_x, spare_y = area.width - width, area.height - height
    x = area.x + (spare_x - bleed if fold == "x" else spare_x / 2)
    y = area.y + (spare_y - bleed if fold == "y" else spare_y / 2)
    return Box(x, y, width, height)


def _grid(
    width: float,
    height: float,
    area: Box,
    settings: PrintSettings,
    is_turned: bool,
    fold: Mirror | None,
) -> Grid:
    gap = 2 * settings.bleed + settings.gutter
    columns = math.floor((area.width + settings.gutter) / (width + gap) + _SLACK)
    rows = math.floor((area.height + settings.gutter) / (height + gap) + _SLACK)
    block = _block(
        columns * (width + gap) - gap, rows * (height + gap) - gap, area, settings.bleed, fold
    )
    cells = tuple(
        Box(block.x + column * (width + gap), block.y + row * (height + gap), width, height)
        for row in range(rows)
        for column in range(columns)
    )
    return Grid(cells, is_turned, fold)
