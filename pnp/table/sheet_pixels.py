"""The pixels of the pictures that TTS loads."""

import colorsys
import io
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain

from PIL import Image, ImageChops, ImageDraw, ImageOps

from pnp.files import digest
from pnp.render.jpeg import BLOCK, encode_jpeg, replace_band
from pnp.render.raster import Raster, as_image
from pnp.table.sheets import AssetPlan

THUMBNAIL_PIXELS = 256

Images = Iterable[tuple[str, Raster | Image.Image]]  # card images, each with its Card.key


@dataclass(frozen=True, slots=True)
class Asset:
    data: bytes
    suffix: str = "jpg"

    @property
    def name(self) -> str:
        return f"{digest(self.data)}.{self.suffix}"


def compose(plan: AssetPlan, faces: Images) -> Asset:
    return Asset(encode_jpeg(_band(plan, range(plan.cell_size[1] * plan.rows), faces)))


def cut_out(plan: AssetPlan, face: Image.Image, shape: Image.Image) -> Asset:
    """A face that is clear outside `shape`. TTS cuts more surely if the very edge is clear too."""
    token, stream = _cell(plan, face).convert("RGBA"), io.BytesIO()
    token.putalpha(ImageOps.expand(ImageOps.crop(shape, 1), 1))
    token.save(stream, "PNG")
    return Asset(stream.getvalue(), "png")


def recompose(plan: AssetPlan, earlier: Asset, rows: range, faces: Images) -> Asset:
    """What `compose` gives, from a file that is right but for `rows`, and the `faces_in` them."""
    if not rows:
        return earlier
    return Asset(replace_band(earlier.data, _band(plan, rows, faces), rows.start))


def changed_rows(plan: AssetPlan, changes: Iterable[tuple[str, Image.Image, Image.Image]]) -> range:
    """The rows of pixels to make again, given some faces' keys and images before and after."""
    height = plan.cell_size[1]
    edges: list[int] = []
    for key, before, after in changes:
        if box := ImageChops.difference(_cell(plan, before), _cell(plan, after)).getbbox():
            tops = (slot // plan.columns * height for slot in _slots(plan, key))
            edges += (top + edge for top in tops for edge in (box[1], box[3]))
    if not edges:
        return range(0)
    bottom = min(max(edges) + -max(edges) % BLOCK, height * plan.rows)
    return range(min(edges) - min(edges) % BLOCK, bottom)


def faces_in(plan: AssetPlan, rows: range) -> set[str]:
    height = plan.cell_size[1]
    first, last = rows.start // height, (rows.stop - 1) // height
    return {key for key in plan.cells[first * plan.columns : (last + 1) * plan.columns] if key}


def rows_used(plan: AssetPlan, key: str, size: tuple[int, int], rows: range) -> int | None:
    """How many of a face's rows lie above the end of `rows`; None if it is turned or resized."""
    if not _is_its_cell(plan, size):
        return None
    tops = (slot // plan.columns * plan.cell_size[1] for slot in _slots(plan, key))
    return max(rows.stop - top for top in tops)


def cell_of(plan: AssetPlan, face: Image.Image | None) -> Image.Image:
    """A face as its sheet has it; without one, the plain back."""
    return _cell(plan, face) if face else _plain_back(plan)


def _is_its_cell(plan: AssetPlan, size: tuple[int, int]) -> bool:
    """Whether a face of this size goes on the sheet as it is."""
    return not plan.sideways and size == plan.face_size == plan.cell_size


def _slots(plan: AssetPlan, key: str | None) -> list[int]:
    return [slot for slot, each in enumerate(plan.cells) if each == key]


def _band(plan: AssetPlan, rows: range, faces: Images) -> Image.Image:
    width, height = plan.cell_size
    is_covered = len(plan.cells) == plan.columns * plan.rows and all(plan.cells)
    band = Image.new("RGB", (width * plan.columns, len(rows)), None if is_covered else "#303030")
    has_plain = None in plan.cells and plan.form == "grid"  # a die's spare cells are its edges
    plain = [(None, _plain_back(plan))] if has_plain else []

    def placed(face: Raster | Image.Image) -> Raster | Image.Image:
        is_whole = len(rows) == height * plan.rows
        return face if is_whole and _is_its_cell(plan, face.size) else _cell(plan, as_image(face))

    for key, cell in chain(((key, placed(face)) for key, face in faces), plain):
        for slot in _slots(plan, key):
            row, column = divmod(slot, plan.columns)
            corner = column * width, row * height - rows.start
            if isinstance(cell, Raster):
                cell.paste_into(band, *corner)
            else:
                band.paste(cell, corner)
    return band


def _cell(plan: AssetPlan, face: Image.Image) -> Image.Image:
    if face.size != plan.face_size:
        face = face.resize(plan.face_size, Image.Resampling.LANCZOS)
    if plan.sideways:
        return face.transpose(Image.Transpose.ROTATE_270)
    if face.size == plan.cell_size:
        return face
    # A hexagon: its top and bottom rows run on, in case TTS cuts a little outside them.
    width, height = plan.cell_size
    top = (height - face.height) // 2
    cell = face.crop((0, face.height - 1, width, face.height)).resize(plan.cell_size)
    cell.paste(face.crop((0, 0, width, 1)).resize((width, top + 1)))
    cell.paste(face, (0, top))
    return cell


def _plain_back(plan: AssetPlan) -> Image.Image:
    """TTS needs a back for every card. The hue tells one deck's from another's."""
    hue = int(digest(plan.deck.encode("utf-8"))[:4], 16) / 0x10000

    def shade(lightness: float) -> tuple[int, ...]:
        return tuple(round(255 * part) for part in colorsys.hls_to_rgb(hue, lightness, 0.35))

    width, height = plan.cell_size
    step = max(1, min(width, height) // 14)
    line = max(1, step // 10)
    back = Image.new("RGB", plan.cell_size, shade(0.27))
    pen = ImageDraw.Draw(back)
    for offset in range(-height, width + 1, step * 2):
        pen.line((offset, 0, offset + height, height), shade(0.33), line)
        pen.line((width - offset, 0, width - offset - height, height), shade(0.33), line)
    pen.rectangle((0, 0, width, height), outline=shade(0.2), width=step)
    if min(width, height) > 2 * step:
        pen.rectangle((step, step, width - step, height - step), outline=shade(0.7), width=line)
    return back


def object_thumbnail(face: Image.Image) -> bytes:
    """The PNG that TTS lists a Saved Object with, from one of its faces."""
    side = THUMBNAIL_PIXELS
    factor = (side - 16) / max(face.size)
    size = max(1, round(face.width * factor)), max(1, round(face.height * factor))
    picture = Image.new("RGB", (side, side), "#2b3036")
    small = face.resize(size, Image.Resampling.BICUBIC, reducing_gap=1.5)
    picture.paste(small, ((side - size[0]) // 2, (side - size[1]) // 2))
    stream = io.BytesIO()
    picture.save(stream, "PNG", compress_level=1)
    return stream.getvalue()
