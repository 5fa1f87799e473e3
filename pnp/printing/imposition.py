"""Which card goes where on which page."""

import math
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, cast

from pnp.drawing.geometry import (
    about,
    centre_of,
    centred,
    moved,
    moved_box,
    multiply,
    outline_contour,
    translation,
)
from pnp.drawing.items import Box, Contour, Matrix
from pnp.errors import failure
from pnp.printing.grid import (
    Grid,
    Mirror,
    best_grid,
    best_tiling,
    box_round,
    duplex_mirror,
    fold_choices,
    grown,
    is_cramped,
    mirrored,
    roomy_grid,
)
from pnp.printing.nets import Net, Panel, die_net, standee_net
from pnp.printing.selection import is_die_net
from pnp.render.pdf import Turn
from pnp.source.model import Card, Deck, Project
from pnp.source.settings.printing import PrintSettings

_LABEL_TITLE = 40  # letters; the rest of a label matters more


class Piece(NamedTuple):
    """One thing to cut out."""

    deck: Deck
    card: Card
    net: Net | None = None

    @property
    def size(self) -> tuple[float, float]:
        shape = self.net or self.deck
        return shape.width, shape.height

    @property
    def back_key(self) -> str | None:
        """What is printed behind it. A net has all its sides in front, and a die has no back."""
        return None if self.net or self.deck.kind == "dice" else self.card.back_key


@dataclass(frozen=True, slots=True)
class Slot:
    piece: Piece
    cut: Box  # what is cut out of this page
    whole: Box  # the whole piece, which for a tile reaches off the page
    turn: Turn
    band: int = 0  # which of the page's grids it is in, from the top
    outer_sides: tuple[bool, ...] = (False,) * 4  # with no neighbour: top, right, bottom, left

    @property
    def deck(self) -> Deck:
        return self.piece.deck

    @property
    def is_tile(self) -> bool:
        return self.cut != self.whole

    @property
    def matrix(self) -> Matrix:
        """From the upright piece to the page."""
        x, y, _, _ = centred(self.whole, *self.piece.size)
        return multiply(about(centre_of(self.whole), self.turn), translation(x, y))

    def panels(self) -> list[Panel]:
        """The faces that it shows, as they lie on the page."""
        if not self.piece.net:
            return [Panel(self.piece.card, self.whole, self.turn)]
        return [
            Panel(card, moved_box(box, self.matrix), cast(Turn, (turn + self.turn) % 360))
            for card, box, turn in self.piece.net.panels
        ]

    def outline(self, beyond: float) -> Contour:
        """The edge of its deck's shape on the page, moved outward."""
        upright = grown(Box(0, 0, *self.piece.size), beyond)
        return moved(outline_contour(self.deck.outline, upright), self.matrix)


@dataclass(frozen=True, slots=True)
class Page:
    slots: tuple[Slot, ...]
    label: str
    is_back: bool = False
    fold: Mirror | None = None


def impose(project: Project, copies: Mapping[str, int], settings: PrintSettings) -> list[Page]:
    """The pages for so many copies of each card.

    Decks of one size share grids, and a few pieces of another size go under a part-filled one.
    """
    by_size: dict[object, list[Piece]] = {}
    for deck in project.decks:
        for piece in _pieces(deck, copies, settings):
            size = (*(round(side, 3) for side in piece.size), piece.net and deck.kind)
            by_size.setdefault(size, []).append(piece)
    fronts: list[Page] = []
    for pieces in by_size.values():
        if not _share_a_page(fronts, pieces, settings):
            fronts += _fronts(pieces, settings)
    is_two_sided = settings.is_duplex and any(s.piece.back_key for p in fronts for s in p.slots)
    backs = {back.key: back for deck in project.decks for back in deck.backs}

    title = textwrap.shorten(project.title, _LABEL_TITLE, placeholder="…")
    pages = []
    for number, front in enumerate(fronts, 1):
        label = f"{title} · sheet {number} of {len(fronts)}{front.label}"
        on_fold = _backs(front, front.fold, backs, settings) if front.fold else ()
        pages.append(replace(front, slots=(*front.slots, *on_fold), label=label))
        if is_two_sided:
            behind = _backs(front, duplex_mirror(settings), backs, settings)
            pages.append(Page(behind, f"{label} · backs", is_back=True))
    return pages


def _pieces(deck: Deck, copies: Mapping[str, int], settings: PrintSettings) -> list[Piece]:
    """What would be too large for a page as a net is printed flat."""

    def if_it_fits(net: Net) -> Net | None:
        return net if best_grid(net.width, net.height, settings, False) else None

    if is_die_net(deck, settings) and (net := if_it_fits(die_net(deck))):
        dice = max(math.ceil(copies.get(f.key, 0) / deck.sides.count(f)) for f in deck.cards)
        return [Piece(deck, deck.cards[0], net)] * dice
    pieces = []
    for card in deck.cards:
        net = if_it_fits(standee_net(deck, card)) if deck.kind == "standees" else None
        pieces += [Piece(deck, card, net)] * copies.get(card.key, 0)
    return pieces


def _needs_fold(pieces: Sequence[Piece], settings: PrintSettings) -> bool:
    return settings.backs == "gutterfold" and any(piece.back_key for piece in pieces)


def _slots(pieces: Sequence[Piece], grid: Grid, band: int = 0) -> tuple[Slot, ...]:
    turn: Turn = 90 if grid.is_turned else 0
    cells = grid.cells[: len(pieces)]
    columns = sum(cell.y == cells[0].y for cell in cells)

    def outer_sides(at: int) -> tuple[bool, ...]:
        ends_row = (at + 1) % columns == 0 or at + 1 == len(cells)
        return at < columns, ends_row, at + columns >= len(cells), at % columns == 0

    return tuple(
        Slot(piece, cells[at], cells[at], turn, band, outer_sides(at))
        for at, piece in enumerate(pieces)
    )


def _share_a_page(pages: list[Page], pieces: Sequence[Piece], settings: PrintSettings) -> bool:
    """Put all the pieces on the first of the pages that has room for them, if one has."""
    needs_fold = _needs_fold(pieces, settings)
    for index, page in enumerate(pages):
        last = page.slots[-1]
        if last.is_tile or (needs_fold and not page.fold):
            continue
        size, folds = pieces[0].size, [page.fold]
        below = max(slot.cut.y + slot.cut.height for slot in page.slots) + settings.bleed
        grid = roomy_grid(*size, len(pieces), settings, folds, below)
        if pieces[0].net and not grid:  # nets are tall, and often fit only beside the last group
            ink = box_round([slot.cut for slot in page.slots if slot.band == last.band])
            grid = roomy_grid(
                *size, len(pieces), settings, folds, beside=grown(ink, settings.bleed)
            )
        if grid:
            pages[index] = replace(page, slots=page.slots + _slots(pieces, grid, last.band + 1))
            return True
    return False


def _fronts(pieces: Sequence[Piece], settings: PrintSettings) -> Iterator[Page]:
    deck, size = pieces[0].deck, pieces[0].size
    folds = _needs_fold(pieces, settings)
    grid = best_grid(*size, settings, folds)
    if grid is None:
        for piece in pieces:
            yield from _tiles(piece, settings, folds and piece.back_key is not None)
        return
    sheets = math.ceil(len(pieces) / len(grid.cells))
    if (
        settings.format != "cutter"
        and is_cramped(grid, settings)
        and (sheets == 1 or deck.kind != "cards")
    ):
        count = math.ceil(len(pieces) / sheets)
        grid = roomy_grid(*size, count, settings, fold_choices(folds)) or grid
    for start in range(0, len(pieces), len(grid.cells)):
        yield Page(_slots(pieces[start : start + len(grid.cells)], grid), "", fold=grid.fold)


def _tiles(piece: Piece, settings: PrintSettings, folds: bool) -> Iterator[Page]:
    deck, card, _ = piece
    tiling = best_tiling(deck.width, deck.height, settings, folds)
    if tiling is None:
        message = f"the margins leave no room for `{deck.name}`; use larger paper or less margin"
        raise failure(message, deck.place)
    cell = tiling.cell
    for row in range(tiling.rows):
        for column in range(tiling.columns):
            whole = Box(
                cell.x - column * cell.width,
                cell.y - row * cell.height,
                tiling.columns * cell.width,
                tiling.rows * cell.height,
            )
            slot = Slot(piece, cell, whole, 90 if tiling.is_turned else 0)
            part = f"row {row + 1} of {tiling.rows}, column {column + 1} of {tiling.columns}"
            yield Page((slot,), f" · {card.name}: {part}", fold=tiling.fold)


def behind(box: Box, mirror: Mirror, settings: PrintSettings) -> Box:
    """Where to print so as to land on the other side of `box`."""
    box = mirrored(box, mirror, settings)
    if not settings.is_duplex:
        return box
    return box._replace(x=box.x + settings.offset_x, y=box.y + settings.offset_y)


def _backs(
    front: Page, mirror: Mirror, backs: Mapping[str, Card], settings: PrintSettings
) -> tuple[Slot, ...]:
    sides = (0, 3, 2, 1) if mirror == "x" else (2, 1, 0, 3)
    return tuple(
        Slot(
            Piece(slot.deck, backs[slot.piece.back_key]),
            behind(slot.cut, mirror, settings),
            behind(slot.whole, mirror, settings),
            cast(Turn, ((180 if mirror == "y" else 0) - slot.turn) % 360),
            slot.band,
            tuple(slot.outer_sides[side] for side in sides),
        )
        for slot in front.slots
        if slot.piece.back_key
    )
