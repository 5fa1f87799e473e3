"""Images with true bleed, at the pixel sizes that print services ask for."""

import csv
import io
from collections.abc import Iterable, Mapping
from typing import cast

from PIL import Image

from pnp.drawing.items import BLEED
from pnp.parallel import parallel_map
from pnp.printing.job import Job, Made
from pnp.printing.products import Match, match
from pnp.printing.selection import other_side
from pnp.render.pixels import rasterise
from pnp.render.png import encode_png
from pnp.render.stamp import Stamp
from pnp.source.settings.printing import Service
from pnp.units import pixels


def make_service_images(job: Job) -> Made:
    faces = [(deck, card) for deck, card in job.project.faces() if card.key in job.stamps]
    service = cast(Service, job.settings.format)
    matches = {deck.id: match(service, deck) for deck in job.project.decks}
    tasks = [(matches[deck.id], job.stamps[card.key], card.is_back) for deck, card in faces]
    files = {}
    for done, png in enumerate(parallel_map(_image, tasks)):
        files[f"{faces[done][1].key}.png"] = png
        job.progress("Drawing cards", done + 1, len(faces))
    files |= {"quantities.csv": _quantities(job, matches), **job.credits_file()}
    products = dict.fromkeys(matches[deck.id].problem for deck, _ in faces)
    return Made(files, [*job.problems(inspected=True), *products])


def _image(task: tuple[Match, Stamp, bool]) -> bytes:
    (_, upload, is_turned, _), stamp, is_back = task
    width, height = upload[::-1] if is_turned else upload
    # A few templates have more bleed than a drawing has, so its outermost pixels are repeated.
    most_x, most_y = (pixels(side + 2 * BLEED) - 2 for side in (stamp.width, stamp.height))
    extra_x, extra_y = max(0, width - most_x + 1) // 2, max(0, height - most_y + 1) // 2
    image = rasterise(stamp, size=(width - 2 * extra_x, height - 2 * extra_y))
    if extra_x or extra_y:
        image = _widened(_widened(image, extra_x).transpose(Image.Transpose.TRANSPOSE), extra_y)
        image = image.transpose(Image.Transpose.TRANSPOSE)
    if is_turned:
        image = image.transpose(
            Image.Transpose.ROTATE_90 if is_back else Image.Transpose.ROTATE_270
        )
    return encode_png(image)


def _widened(image: Image.Image, extra: int) -> Image.Image:
    width, height = image.size
    wider = image.crop((-extra, 0, width + extra, height))
    for step in range(extra):
        wider.paste(image.crop((0, 0, 1, height)), (step, 0))
        wider.paste(image.crop((width - 1, 0, width, height)), (width + extra + step, 0))
    return wider


def _quantities(job: Job, matches: Mapping[str, Match]) -> bytes:
    rows = [("deck", "name", "quantity", "front", "back", "product")]
    for deck in job.project.decks:
        product = matches[deck.id].product
        for card in deck.cards:
            if card.key in job.copies:
                back = other_side(deck, card) if job.settings.backs != "none" else None
                files = f"{card.key}.png", f"{back.key}.png" if back else ""
                count = str(job.copies[card.key])
                rows.append((deck.name, card.name, count, *files, product.name if product else ""))
    return csv_file(rows)


def csv_file(rows: Iterable[Iterable[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_as_text, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read UTF-8


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@", "\t", "\r")) else cell
