"""Drawing some cards' PNGs and their sheet, or mending the sheet after an edit."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from itertools import chain
from pathlib import Path

from PIL import Image

from pnp import outputs
from pnp.build.cache.memory import Made
from pnp.build.cache.print_art import PrintArt
from pnp.build.jobs import EarlierSheet, ImagesJob
from pnp.commit.staging import Staging
from pnp.render.artwork import size_needed
from pnp.render.pixels import Shared, draw_each, rasterise
from pnp.render.png import read_png
from pnp.render.raster import Raster, Size, as_image
from pnp.render.silhouette import silhouette
from pnp.render.stamp import Stamp
from pnp.table.sheet_pixels import (
    THUMBNAIL_PIXELS,
    Asset,
    changed_rows,
    compose,
    cut_out,
    faces_in,
    object_thumbnail,
    recompose,
    rows_used,
)
from pnp.table.sheets import AssetPlan
from pnp.units import INCH, PRINT_DPI

Faces = Iterator[tuple[str, Raster | Image.Image]]


def make_images(job: ImagesJob, staging: Staging) -> list[Made]:
    made: list[Made] = []
    drawn = _drawn(job, staging, made)
    if not (sheet := job.sheet):
        deque(drawn, maxlen=0)
        return made
    if sheet.form == "cut-out":
        ((key, face),) = chain(drawn, _read(job.current))
        asset = cut_out(sheet, as_image(face), silhouette(job.stamps[key], sheet.cell_size))
    elif job.earlier:
        asset = _patched(sheet, job.earlier, drawn, job.current)
    else:
        asset = compose(sheet, chain(drawn, _read(job.current)))
    path = f"{outputs.ASSETS}/{asset.name}"
    shown = dict.fromkeys(sheet.faces, "")
    return [*made, Made(job.sheet_recipe, path, staging.write(path, asset.data), shown=shown)]


def picture_of_object(stamp: Stamp) -> bytes:
    return object_thumbnail(rasterise(stamp, THUMBNAIL_PIXELS * INCH / stamp.height))


def _patched(
    sheet: AssetPlan, earlier: EarlierSheet, faces: Faces, current: Mapping[str, Path]
) -> Asset:
    with ThreadPoolExecutor(2) as readers:  # the save waits for this, so a core is free
        reading = readers.map(_decoded, earlier.faces.values())
        drawn = {key: as_image(face) for key, face in faces}
        before = zip(earlier.faces, reading, strict=True)
        rows = changed_rows(sheet, ((key, image, drawn[key]) for key, image in before))

        def beside(key: str) -> tuple[str, Image.Image]:
            return key, _decoded(current[key], lambda size: rows_used(sheet, key, size, rows))

        others = readers.map(beside, faces_in(sheet, rows) - {*drawn})
        return recompose(
            sheet, Asset(earlier.file.read_bytes()), rows, chain(drawn.items(), others)
        )


def _decoded(file: Path, rows_needed: Callable[[Size], int | None] = lambda _: None) -> Image.Image:
    """Decoding stops after the last row that is needed."""
    image = read_png(file.read_bytes())
    bottom = min(image.height, rows_needed(image.size) or image.height)
    image.tile = [tile._replace(extents=(0, 0, image.width, bottom)) for tile in image.tile]
    image.load()
    return image


@lru_cache(maxsize=1)
def _shared(art: PrintArt) -> Shared:
    """The same for all the jobs of one build."""
    return Shared(art.keeps_pixels)


def _drawn(job: ImagesJob, staging: Staging, made: list[Made]) -> Faces:
    """Each face that has no PNG yet, staging one on the way if that is wanted."""
    stamps = {key: stamp for key, stamp in job.stamps.items() if key not in job.current}
    drawn = draw_each(stamps.values(), job.art.pixels, _shared(job.art))
    for key, (image, png) in zip(stamps, drawn, strict=True):
        if key in job.wanted:
            path = outputs.card_image(key)
            made.append(Made(job.wanted[key], path, staging.write(path, png())))
            for bitmap, span in stamps[key].bitmaps():  # while the scaled artwork is at hand
                job.art.prepare(bitmap, size_needed(bitmap.artwork, span, PRINT_DPI))
        yield key, image


def _read(files: Mapping[str, Path]) -> Faces:
    for key, file in files.items():
        from pnp.render.png_reading import png_pixels  # NumPy, which most builds do without

        yield key, png_pixels(file.read_bytes())
