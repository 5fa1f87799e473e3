"""Gapless sheets of faces, for Screentop.gg and other tabletops that run in a browser."""

import io
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from PIL import Image, ImageDraw

from pnp.drawing.geometry import hexagon_points
from pnp.drawing.items import Box
from pnp.parallel import parallel_map
from pnp.printing.job import Job, Made
from pnp.printing.selection import other_side
from pnp.printing.services import csv_file
from pnp.render.pixels import rasterise
from pnp.render.png import encode_png
from pnp.render.silhouette import silhouette
from pnp.render.stamp import Stamp
from pnp.source.model import Card, Deck, Project
from pnp.units import INCH, MM, pixels

LONGEST_SIDE = 4096  # pixels
_DPI = 200
_SMALLEST_CELL = 256  # pixels along its longer side
_LARGEST_PNG = 2_000_000  # bytes; past this a sheet is a JPEG, unless it has clear parts
_SMOOTHING = 4


@dataclass(frozen=True, slots=True)
class Sheet:
    name: str
    deck: Deck
    faces: tuple[Card, ...]
    columns: int
    rows: int
    dpi: float

    @property
    def cell(self) -> tuple[int, int]:
        return pixels(self.deck.width, self.dpi), pixels(self.deck.height, self.dpi)


def make_screentop_sheets(job: Job) -> Made:
    sheets = _plan(job.project, job.keys)
    tasks = [(sheet, [job.stamps[face.key] for face in sheet.faces]) for sheet in sheets]
    files: dict[str, bytes] = {}
    for name, data in parallel_map(_sheet_file, tasks):
        files[name] = data
        job.progress("Drawing sheets", len(files), len(sheets))
    named = dict(zip(files, sheets, strict=True))
    files["grid.txt"] = _grid_note(job.project, named)
    files["cards.csv"] = _cells_csv(job.project, job.copies, named)
    return Made(files | job.credits_file(), job.problems())


def _plan(project: Project, keys: Sequence[str]) -> list[Sheet]:
    """Each distinct face once. A deck's backs have sheets of their own."""
    wanted = set(keys)
    return [
        sheet
        for deck in project.decks
        for faces, stem in ((deck.cards, "faces"), (deck.backs, "backs"))
        for sheet in _sheets(deck, [each for each in faces if each.key in wanted], stem)
    ]


def _sheets(deck: Deck, faces: Sequence[Card], stem: str) -> Iterator[Sheet]:
    inches = max(deck.width, deck.height) / INCH
    dpi = min(max(_DPI, _SMALLEST_CELL / inches), LONGEST_SIDE / inches)
    width, height = pixels(deck.width, dpi), pixels(deck.height, dpi)
    across, down = LONGEST_SIDE // width, LONGEST_SIDE // height
    for number, start in enumerate(range(0, len(faces), across * down), 1):
        own = tuple(faces[start : start + across * down])
        rows = math.ceil(len(own) / across)
        yield Sheet(f"{deck.id}-{stem}-{number}", deck, own, math.ceil(len(own) / rows), rows, dpi)


def _sheet_file(task: tuple[Sheet, Sequence[Stamp]]) -> tuple[str, bytes]:
    """Its name and its content, from the stamps of its faces."""
    sheet, stamps = task
    (width, height), deck = sheet.cell, sheet.deck
    is_shaped = deck.is_cut_out or deck.outline in ("circle", "hexagon")
    size = sheet.columns * width, sheet.rows * height
    image = Image.new("RGBA", size) if is_shaped else Image.new("RGB", size, "white")
    for index, stamp in enumerate(stamps):
        face = rasterise(stamp, sheet.dpi)
        if is_shaped:
            face.putalpha(_shape(deck, stamp, face.size))
        image.paste(face, (index % sheet.columns * width, index // sheet.columns * height))
    png = encode_png(image, sheet.dpi)
    if is_shaped or len(png) <= _LARGEST_PNG:
        return f"{sheet.name}.png", png
    image.save(jpeg := io.BytesIO(), "JPEG", quality=90, subsampling=0)
    return f"{sheet.name}.jpg", jpeg.getvalue()


def _shape(deck: Deck, stamp: Stamp, size: tuple[int, int]) -> Image.Image:
    factor = _SMOOTHING if max(size) * _SMOOTHING <= LONGEST_SIDE else 1
    width, height = size[0] * factor, size[1] * factor
    if deck.is_cut_out:
        return silhouette(stamp, (width, height)).reduce(factor)
    mask = Image.new("L", (width, height))
    if deck.outline == "circle":
        ImageDraw.Draw(mask).ellipse((0, 0, width - 1, height - 1), fill=255)
    else:
        ImageDraw.Draw(mask).polygon(hexagon_points(Box(0, 0, width, height)), fill=255)
    return mask.reduce(factor)


def _grid_note(project: Project, sheets: Mapping[str, Sheet]) -> bytes:
    """`sheets` are by file name."""
    lines = [
        f"{project.title}: sheets for a browser tabletop",
        "",
        "Upload each picture as an asset, and give it the columns and rows below. The cells have",
        "no gaps. They are numbered from 1, left to right and then downward. cards.csv says which",
        "cell is the front and the back of each piece, and how many copies there are.",
    ]
    for file, sheet in sheets.items():
        deck, count = sheet.deck, len(sheet.faces)
        lines += (
            "",
            file,
            f"  columns: {sheet.columns}",
            f"  rows: {sheet.rows}",
            f"  cells used: {count} of {sheet.columns * sheet.rows}",
            "  each cell: {} x {} pixels, ".format(*sheet.cell)
            + f"for {round(deck.width / MM, 1):g} x {round(deck.height / MM, 1):g} mm",
        )
    return "\n".join((*lines, "")).encode()


def _cells_csv(project: Project, copies: Mapping[str, int], sheets: Mapping[str, Sheet]) -> bytes:
    cells = {
        face.key: (file, str(number))
        for file, sheet in sheets.items()
        for number, face in enumerate(sheet.faces, 1)
    }
    rows = [("deck", "name", "quantity", "front sheet", "front cell", "back sheet", "back cell")]
    for deck in project.decks:
        for card in deck.cards:
            if card.key in copies:
                back = cells.get(other.key) if (other := other_side(deck, card)) else None
                count = str(copies[card.key])
                rows.append((deck.name, card.name, count, *cells[card.key], *(back or ("", ""))))
    return csv_file(rows)
