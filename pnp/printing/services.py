"""Images with true bleed, at the pixel sizes that print services ask for."""

import csv
import io
from collections.abc import Iterable, Mapping

from PIL import Image

from pnp.printing.selection import other_side
from pnp.render.pixels import rasterise
from pnp.render.png import encode_png
from pnp.render.stamp import Stamp
from pnp.source.model import Project
from pnp.source.settings.printing import Service
from pnp.units import MM, pixels

_BLEED_PIXELS: Mapping[Service, int] = {"game-crafter": 75, "makeplayingcards": 72}  # both sides
# Uploads that are not the cut plus that bleed, by the card's size in whole mm.
_EXCEPTIONS: Mapping[tuple[Service, int, int], tuple[int, int]] = {
    ("game-crafter", 63, 88): (825, 1125),
    ("makeplayingcards", 63, 88): (816, 1110),
}


def upload_size(service: Service, width: float, height: float) -> tuple[int, int]:
    """In portrait, as services take cards."""
    short, long = sorted((width, height))
    extra = _BLEED_PIXELS[service]
    usual = pixels(short) + extra, pixels(long) + extra
    return _EXCEPTIONS.get((service, round(short / MM), round(long / MM)), usual)


def service_image(job: tuple[Service, Stamp, bool]) -> bytes:
    service, stamp, is_back = job
    size = upload_size(service, stamp.width, stamp.height)
    if stamp.width <= stamp.height:
        return encode_png(rasterise(stamp, size=size))
    turn = Image.Transpose.ROTATE_90 if is_back else Image.Transpose.ROTATE_270
    return encode_png(rasterise(stamp, size=size[::-1]).transpose(turn))


def quantities_csv(project: Project, copies: Mapping[str, int], with_backs: bool) -> bytes:
    rows = [("deck", "name", "quantity", "front", "back")]
    for deck in project.decks:
        for card in deck.cards:
            if card.key in copies:
                back = other_side(deck, card) if with_backs else None
                files = f"{card.key}.png", f"{back.key}.png" if back else ""
                rows.append((deck.name, card.name, str(copies[card.key]), *files))
    return csv_file(rows)


def csv_file(rows: Iterable[Iterable[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_as_text, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read UTF-8


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@", "\t", "\r")) else cell
