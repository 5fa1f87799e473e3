"""Which card goes where on which page."""

import math
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import cast

from pnp.drawing.geometry import about, centre_of, centred, moved, outline_contour
from pnp.drawing.items import Box, Contour
from pnp.errors import failure
from pnp.printing.grid import (
    Grid,
    Mirror,
    best_grid,
    best_tiling,
    duplex_mirror,
    fold_choices,
    grown,
    is_cramped,
    mirrored,
    roomy_grid,
)
from pnp.render.pdf import Turn
from pnp.source.model import Card, Deck, Project
from pnp.source.settings.printing import PrintSettings

Piece = tuple[Deck, Card]

_LABEL_TITLE = 40  # letters; the rest of a label matters more


@dataclass(frozen=True, slots=True)
class Slot:
    deck: Deck
    card: Card
    cut: Box  # what is cut out of this page
    whole: Box  # the whole piece, which for a tile reaches off the page
    turn: Turn
    band: int = 0  # which of the page's grids it is in, from the top

    def outline(self, beyond: float) -> Contour:
        """The piece's edge on the page, moved outward."""
        upright = grown(centred(self.whole, self.deck.width, self.deck.height), beyond)
        contour = outline_contour(self.deck.outline, upright)
        return moved(contour, about(centre_of(self.whole), self.turn))


@dataclass(frozen=True, slots=True)
class Page:
    slots: tuple[Slot, ...]
    label: str
    is_back: bool = False
    fold: Mirror | None = None


def every_copy(project: Project) -> dict[str, int]:
    return {card.key: card.copies for deck in project.decks for card in deck.cards}


def impose(project: Project, copies: Mapping[str, int], settings: PrintSettings) -> list[Page]:
    """The pages for so many copies of each card.

    Decks of one size share grids, and a few pieces of another size go under a part-filled one.
    """
    by_size: dict[object, list[Piece]] = {}
    for deck in project.decks:
        pieces = [(deck, card) for card in deck.cards for _ in range(copies.get(card.key, 0))]
        if pieces:
            size = (round(deck.width, 3), round(deck.height, 3))
            by_size.setdefault(size, []).extend(pieces)
    fronts: list[Page] = []
    for pieces in by_size.values():
        if not _share_a_page(fronts, pieces, settings):
            fronts += _fronts(pieces, settings)
    is_two_sided = settings.is_duplex and any(s.card.back for p in fronts for s in p.slots)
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


def _needs_fold(pieces: Sequence[Piece], settings: PrintSettings) -> bool:
    return settings.backs == "gutterfold" and any(card.back for _, card in pieces)


def _slots(pieces: Sequence[Piece], grid: Grid, band: int = 0) -> tuple[Slot, ...]:
    turn: Turn = 90 if grid.is_turned else 0
    placed = zip(pieces, grid.cells, strict=False)
    return tuple(Slot(*piece, cell, cell, turn, band) for piece, cell in placed)


def _share_a_page(pages: list[Page], pieces: Sequence[Piece], settings: PrintSettings) -> bool:
    """Put all the pieces on the first of the pages that has room for them, if one has."""
    deck = pieces[0][0]
    needs_fold = _needs_fold(pieces, settings)
    for index, page in enumerate(pages):
        last = page.slots[-1]
        if last.cut != last.whole or (needs_fold and not page.fold):
            continue
        below = last.cut.y + last.cut.height + settings.bleed
        if grid := roomy_grid(deck.width, deck.height, len(pieces), settings, [page.fold], below):
            pages[index] = replace(page, slots=page.slots + _slots(pieces, grid, last.band + 1))
            return True
    return False


def _fronts(pieces: Sequence[Piece], settings: PrintSettings) -> Iterator[Page]:
    deck = pieces[0][0]
    folds = _needs_fold(pieces, settings)
    grid = best_grid(deck.width, deck.height, settings, folds)
    if grid is None:
        for piece in pieces:
            yield from _tiles(*piece, settings, folds and piece[1].back is not None)
        return
    sheets = math.ceil(len(pieces) / len(grid.cells))
    if is_cramped(grid, settings) and (sheets == 1 or deck.kind != "cards"):
        count = math.ceil(len(pieces) / sheets)
        grid = roomy_grid(deck.width, deck.height, count, settings, fold_choices(folds)) or grid
    for start in range(0, len(pieces), len(grid.cells)):
        yield Page(_slots(pieces[start : start + len(grid.cells)], grid), "", fold=grid.fold)


def _tiles(deck: Deck, card: Card, settings: PrintSettings, folds: bool) -> Iterator[Page]:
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
            slot = Slot(deck, card, cell, whole, 90 if tiling.is_turned else 0)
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
    return tuple(
        Slot(
            slot.deck,
            backs[slot.card.back_key],
            behind(slot.cut, mirror, settings),
            behind(slot.whole, mirror, settings),
            cast(Turn, ((180 if mirror == "y" else 0) - slot.turn) % 360),
            slot.band,
        )
        for slot in front.slots
        if slot.card.back_key
    )
