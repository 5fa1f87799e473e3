"""A picture of a whole card is trimmed if it has bleed."""

from dataclasses import replace

from pnp.errors import Place, PnpError, Problem
from pnp.source.finished.measuring import Size, bleed_of, pixel_size
from pnp.source.model import Card
from pnp.source.project.backs import PICTURE_LAYOUT
from pnp.source.project.reading import Reading
from pnp.units import MM


def trimmed(cards: list[Card], size: Size, reading: Reading) -> list[Card]:
    return [_trimmed(c, size, reading) if c.layout == PICTURE_LAYOUT else c for c in cards]


def _trimmed(card: Card, size: Size, reading: Reading) -> Card:
    try:
        file = reading.find(card.fields.get("picture") or "?", card.place)
    except PnpError:  # the layout reports it
        return card
    pixels = pixel_size(file) if file else None
    if not pixels or not (bleed := bleed_of(pixels, size)):
        return card
    message = f"pictures of {pixels[0]} x {pixels[1]} pixels have {bleed / MM:.1f} mm of bleed"
    reading.problems.append(
        Problem(f"{message}, which is trimmed", Place(reading.document.file), "note")
    )
    sides = sorted(size, reverse=pixels[0] > pixels[1])
    left, top = (100 * bleed / (side + 2 * bleed) for side in sides)
    trim = " ".join(f"{share:.4f}%" for share in (left, top, 100 - 2 * left, 100 - 2 * top))
    return replace(card, values={**card.values, "trim": trim})
