"""The pieces of a build that a worker makes on its own. Each stages its files."""

from collections import deque
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Protocol

from PIL import Image

from pnp import outputs
from pnp.build.cache.memory import Made
from pnp.build.cache.print_art import PrintArt
from pnp.commit.staging import Staging
from pnp.layout.engine import LayoutEngine
from pnp.parallel import cores
from pnp.printing.sheets import standard_pdf
from pnp.render.artwork import size_needed
from pnp.render.pixels import rasterise_each
from pnp.render.png import encode_png, read_png
from pnp.render.silhouette import silhouette
from pnp.render.stamp import Stamp
from pnp.source.model import Project
from pnp.table.sheet_pixels import Asset, changed_rows, compose, cut_out, faces_in, recompose
from pnp.table.sheets import AssetPlan
from pnp.units import PRINT_DPI


class Job(Protocol):
    def run(self, staging: Staging) -> list[Made]: ...


@dataclass(frozen=True)
class EarlierSheet:
    """A sheet as the last build left it, and the PNGs of that time of the faces changed since."""

    file: Path
    faces: Mapping[str, Path]


@dataclass(frozen=True)
class ImagesJob:
    """Some cards' PNGs, and the sheet that shows them, from the same pixels."""

    stamps: Mapping[str, Stamp]
    wanted: Mapping[str, str]  # the recipes of the PNGs to write, by Card.key
    current: Mapping[str, Path]  # the PNGs that are already right
    art: PrintArt
    sheet: AssetPlan | None = None
    sheet_recipe: str = ""
    earlier: EarlierSheet | None = None

    def run(self, staging: Staging) -> list[Made]:
        made: list[Made] = []
        drawn = self._drawn(staging, made)
        if not self.sheet:
            deque(drawn, maxlen=0)
            return made
        if self.sheet.form == "cut-out":
            ((key, face),) = chain(drawn, _read(self.current))
            asset = cut_out(self.sheet, face, silhouette(self.stamps[key], self.sheet.cell_size))
        elif self.earlier:
            asset = self._patched(self.sheet, self.earlier, dict(drawn))
        else:
            asset = compose(self.sheet, chain(drawn, _read(self.current)))
        path = f"{outputs.ASSETS}/{asset.name}"
        shown = dict.fromkeys(self.sheet.faces, "")
        return [*made, Made(self.sheet_recipe, path, staging.write(path, asset.data), shown=shown)]

    def _patched(
        self, sheet: AssetPlan, earlier: EarlierSheet, drawn: Mapping[str, Image.Image]
    ) -> Asset:
        changes = ((key, before, drawn[key]) for key, before in _read(earlier.faces))
        rows = changed_rows(sheet, changes)
        beside = {key: self.current[key] for key in faces_in(sheet, rows) if key not in drawn}
        faces = chain(drawn.items(), _read(beside))
        return recompose(sheet, Asset(earlier.file.read_bytes()), rows, faces)

    def _drawn(self, staging: Staging, made: list[Made]) -> Iterator[tuple[str, Image.Image]]:
        """Each face that has no PNG yet, staging one on the way if that is wanted."""
        stamps = {key: stamp for key, stamp in self.stamps.items() if key not in self.current}
        for key, image in zip(stamps, rasterise_each(stamps.values()), strict=True):
            if key in self.wanted:
                path = outputs.card_image(key)
                made.append(Made(self.wanted[key], path, staging.write(path, encode_png(image))))
                for bitmap, span in stamps[key].bitmaps():  # while the scaled artwork is at hand
                    self.art(bitmap, size_needed(bitmap.artwork, span, PRINT_DPI))
            yield key, image


def _read(files: Mapping[str, Path]) -> Iterator[tuple[str, Image.Image]]:
    with ThreadPoolExecutor(cores()) as readers:
        yield from zip(files, readers.map(_decoded, files.values()), strict=True)


def _decoded(file: Path) -> Image.Image:
    image = read_png(file.read_bytes())
    image.load()
    return image


@dataclass(frozen=True)
class PrintJob:
    project: Project
    stamps: Mapping[str, Stamp]
    art: PrintArt
    paper: str
    recipe: str
    credits: tuple[str, ...]

    def run(self, staging: Staging) -> list[Made]:
        path = outputs.print_pdf(self.project.id, self.paper)
        pdf = standard_pdf(self.project, self.paper, self.stamps, self.art, self.credits)
        return [Made(self.recipe, path, staging.write(path, pdf))]


@dataclass(frozen=True)
class RulebookJob:
    """Its `Made` names the files read and the cards shown; the pipeline notes their contents."""

    project: Project
    recipe: str
    credits: tuple[str, ...]

    def run(self, staging: Staging) -> list[Made]:
        from pnp.rulebook.rulebook import make_rulebook

        book = make_rulebook(self.project, LayoutEngine(self.project).drawing_of, self.credits)
        path = outputs.rulebook_pdf(self.project.id)
        inputs, shown = dict.fromkeys(book.inputs, ""), dict.fromkeys(book.cards, "")
        content = staging.write(path, book.pdf)
        return [Made(self.recipe, path, content, tuple(book.problems), inputs, shown)]
