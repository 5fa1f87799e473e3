"""How far each piece's background runs on past its cut."""

from collections.abc import Iterator, Sequence

from pnp.drawing.geometry import inset
from pnp.drawing.items import Box
from pnp.printing.grid import grown
from pnp.printing.imposition import Page, Slot
from pnp.source.settings.printing import PrintSettings
from pnp.units import MM

_SIDES = ("at the top and bottom", "at the sides")


def inked(slot: Slot, page: Page, settings: PrintSettings) -> Box:
    """The piece's cut and its bleed."""
    if not _has_outer_bleed(slot, settings):
        return grown(slot.cut, settings.bleed)
    reaches = (
        max(settings.bleed, min(settings.outer_bleed, room) if is_outer else 0)
        for is_outer, room in zip(slot.outer_sides, _rooms(slot.cut, page, settings), strict=True)
    )
    return inset(slot.cut, *(-reach for reach in reaches))


def shortfall(pages: Sequence[Page], settings: PrintSettings) -> str:
    """Where the paper has no room for all the outer bleed, in words."""
    least = [settings.outer_bleed] * 2
    for page in pages:
        for slot in page.slots:
            if _has_outer_bleed(slot, settings):
                for side, room in enumerate(_rooms(slot.cut, page, settings)):
                    if slot.outer_sides[side]:
                        least[side % 2] = min(least[side % 2], max(room, settings.bleed))
    short = [
        f"{round(reach / MM, 2):g} mm {where}"
        for reach, where in zip(least, _SIDES, strict=True)
        if reach < settings.outer_bleed - 0.01
    ]
    if not short:
        return ""
    return (
        f"the outer bleed is cut down from {round(settings.outer_bleed / MM, 2):g} mm to "
        f"{' and '.join(short)}, as {settings.paper.name} has no room for more"
    )


def _has_outer_bleed(slot: Slot, settings: PrintSettings) -> bool:
    """Only pieces that share straight cuts form a block."""
    deck, is_back = slot.deck, slot.piece.card.is_back
    is_shaped = deck.outline in ("circle", "hexagon") or deck.is_cut_out or slot.piece.net
    is_wanted = settings.outer_bleed > 0 and (is_back or settings.outer_bleed_on == "both")
    return is_wanted and not (is_shaped or slot.is_tile)


def _rooms(cut: Box, page: Page, settings: PrintSettings) -> Iterator[float]:
    """To the margin or the fold: above, to the right, below and to the left."""
    _, width, height = settings.paper
    side, top = settings.margin
    spans = (
        ("y", cut.y, height, top),
        ("x", width - cut.x - cut.width, width, side),
        ("y", height - cut.y - cut.height, height, top),
        ("x", cut.x, width, side),
    )
    for axis, to_edge, whole, margin in spans:
        is_folded = page.fold == axis and to_edge > whole / 2
        yield max(0.0, to_edge - (whole / 2 if is_folded else margin))
