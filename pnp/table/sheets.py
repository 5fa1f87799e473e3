"""Plans for the pictures that TTS loads: sheets, backs, and the faces of other pieces."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from pnp.source.cards import COLOURED
from pnp.source.model import Card, Deck, Project
from pnp.table.plan import TablePlan
from pnp.table.sizes import is_sideways, picture_size
from pnp.units import INCH, PRINT_DPI, pixels

MAX_PIXELS = 4096
MAX_COLUMNS, MAX_ROWS = 10, 7
SURFACE_PIXELS = (4400, 2600)
DIE_CELLS = (6, 3, 7, 4, 5, 8)  # where TTS's template of 3 x 3 has the faces 1 to 6
MIN_GRID = 2  # TTS's deck dialog allows no fewer columns or rows


@dataclass(frozen=True, slots=True)
class AssetPlan:
    """One picture file: a grid of equal cells. With its faces' pixels, it fixes every byte."""

    key: str
    deck: str
    cells: tuple[str | None, ...]  # a Card.key each, row by row; None is the plain back
    columns: int
    rows: int
    face_size: tuple[int, int]  # in pixels, upright
    cell_size: tuple[int, int]
    sideways: bool
    form: Literal["grid", "die", "cut-out"] = "grid"

    @property
    def faces(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(key for key in self.cells if key))


@dataclass(frozen=True, slots=True)
class Sheet:
    """The pictures of some cards, in slot order, or of one other piece."""

    cards: tuple[Card, ...]
    front: AssetPlan
    back: AssetPlan | None


def plan_assets(project: Project, plan: TablePlan) -> tuple[AssetPlan, ...]:
    dpi = project.table.dpi
    assets = {
        asset.key: asset
        for deck in (*project.decks, *plan.props)
        for sheet in sheets_of(deck, dpi)
        for asset in (sheet.front, sheet.back)
        if asset
    }
    return tuple(assets.values())


def sheets_of(deck: Deck, dpi: int) -> Iterator[Sheet]:
    """The deck's pictures, at `dpi` or as near to it as TTS's largest picture allows."""
    if deck.kind in COLOURED or (deck.kind == "dice" and len(deck.sides) != len(DIE_CELLS)):
        return  # these are TTS's own models
    width, height = picture_size(deck)
    room = MAX_PIXELS // {"cards": MIN_GRID, "dice": 3}.get(deck.kind, 1)
    dpi = max(1, min(dpi, math.floor(room * INCH / max(width, height))))
    face_size = pixels(deck.width, dpi), pixels(deck.height, dpi)
    if deck.outline == "hexagon":
        if dpi != PRINT_DPI:  # so that a reader can tell its height from the cell's width
            face_size = face_size[0], round(face_size[0] * deck.height / deck.width)
        cell_size = face_size[0], max(face_size[1], pixels(height, dpi))
    else:
        cell_size = pixels(width, dpi), pixels(height, dpi)
    if deck.kind == "surface":
        face_size = cell_size = SURFACE_PIXELS
    back_keys: dict[str | None, str] = {back.id: back.key for back in deck.backs}

    def asset(key: str, cells: list[str | None], grid: tuple[int, int] = (1, 1)) -> AssetPlan:
        return AssetPlan(key, deck.id, tuple(cells), *grid, face_size, cell_size, is_sideways(deck))

    if deck.kind == "dice":
        sides = {cell: face.key for cell, face in zip(DIE_CELLS, deck.sides, strict=True)}
        cells = [sides.get(cell) for cell in range(9)]
        yield Sheet(deck.pieces, replace(asset(f"{deck.id}:die", cells, (3, 3)), form="die"), None)
        return
    if deck.kind != "cards":
        for card in deck.cards:
            front = asset(card.key, [card.key])
            if deck.is_cut_out or deck.kind == "surface":
                yield Sheet(
                    (card,), replace(front, form="cut-out") if deck.is_cut_out else front, None
                )
            else:
                back = back_keys.get(card.back)
                yield Sheet((card,), front, asset(back, [back]) if back else None)
        return
    columns = min(MAX_COLUMNS, MAX_PIXELS // cell_size[0])
    rows = min(MAX_ROWS, MAX_PIXELS // cell_size[1])
    for number, start in enumerate(range(0, len(deck.cards), columns * rows), 1):
        cards = deck.cards[start : start + columns * rows]
        grid = _smallest_grid(len(cards), columns, rows)
        front = asset(f"{deck.id}:faces-{number}", [card.key for card in cards], grid)
        backs = [back_keys.get(card.back) for card in cards]
        if len(set(backs)) > 1:
            yield Sheet(cards, front, asset(f"{deck.id}:backs-{number}", backs, grid))
        else:
            yield Sheet(cards, front, asset(backs[0] or f"{deck.id}:plain-back", backs[:1]))


def _smallest_grid(count: int, most_columns: int, most_rows: int) -> tuple[int, int]:
    grids = (
        (columns, rows)
        for rows in range(MIN_GRID, most_rows + 1)
        for columns in range(MIN_GRID, most_columns + 1)
        if columns * rows >= count
    )
    return min(grids, key=math.prod)
