"""Whether the cells of the save's pictures show the cards that they should."""

import io
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from pathlib import Path

import numpy
from PIL import Image, ImageChops, ImageOps
from PIL.JpegImagePlugin import JpegImageFile, get_sampling

from pnp import outputs
from pnp.check.printed.card_image import CardImage
from pnp.check.save.claims import MAX_PIXELS, UNREADABLE, Claim, cell_points
from pnp.errors import Place, Problem
from pnp.files import digest
from pnp.render.png import read_png
from pnp.render.png_reading import lazy_pixels
from pnp.render.raster import Size
from pnp.source.model import Deck
from pnp.units import INCH, pixels

SURFACE_PIXELS = (4400, 2600)

# JPEG noise averages out over a few pixels, and a change of content does not. So pictures are
# compared as the means of blocks, and the larger the block, the fewer levels it may be off.
_BLOCK = 2
_LEAST_NOISE = 11  # levels of brightness; a build's own JPEGs reach 4
_COLOUR_LIMITS = ((2, 56), (4, 12), (4, 4))  # each: how many times larger, and levels of 255
_MAX_ASPECT_ERROR = 0.01


class _Sheet:
    """A picture file, decoded when it is first needed. Raises one of UNREADABLE."""

    def __init__(self, data: bytes) -> None:
        self.file = Image.open(io.BytesIO(data))
        self.name = digest(data)
        self._data = data
        self._decoded: dict[int, Image.Image] = {}

    def pixels(self, shrunk: int) -> Image.Image:
        """A JPEG gives the means of its blocks quicker than its pixels."""
        if shrunk not in self._decoded:
            picture = Image.open(io.BytesIO(self._data))
            picture.draft(None, (picture.width // shrunk, picture.height // shrunk))
            picture.load()
            self._decoded[shrunk] = picture if picture.mode == "RGB" else picture.convert("RGB")
        return self._decoded[shrunk]


class Pictures:
    def __init__(self, folder: Path, decks: Iterable[Deck], dpi: int) -> None:
        self._folder = folder
        self._decks = {deck.id: deck for deck in decks}
        self._dpi = dpi
        self._reference = lru_cache(maxsize=16)(partial(_load_reference, folder))
        self._sheet = lru_cache(maxsize=1)(partial(_open, folder))

    def bears_out(self, claim: Claim, image: CardImage) -> bool:
        """Whether `problems` would find nothing wrong with a claim, whose face has this image."""
        try:
            sheet = self._sheet(claim.asset)
            if _file_fault(sheet.file, self._decks[claim.deck]) or self._shape_fault(sheet, claim):
                return False
            size, blocks = self._cell(sheet, claim)
        except UNREADABLE:
            return False
        is_named = sheet.name == Path(claim.asset).stem
        return is_named and _alike(blocks, _reference(image, size), _noise_of(sheet.file))

    def problems(
        self, claims: dict[Claim, str], borne_out: Container[Claim] = ()
    ) -> Iterator[Problem]:
        """`claims` has, for each, the key of a card that makes it."""
        by_asset: dict[str, dict[Claim, str]] = {}
        for claim, card in claims.items():
            by_asset.setdefault(claim.asset, {})[claim] = card
        for name, made in by_asset.items():
            if doubted := [claim for claim in made if claim not in borne_out]:
                try:
                    yield from list(self._judge(name, made, doubted))
                except UNREADABLE:
                    place = Place(self._folder / outputs.ASSETS / name, card=made[doubted[0]])
                    yield Problem("this picture is damaged, and TTS cannot load it", place)

    def _judge(
        self, name: str, claims: dict[Claim, str], doubted: list[Claim]
    ) -> Iterator[Problem]:
        file, sheet = self._folder / outputs.ASSETS / name, _open(self._folder, name)
        if fault := _file_fault(sheet.file, self._decks[doubted[0].deck]):
            yield Problem(fault, Place(file, card=claims[doubted[0]]))
            return
        sheet.pixels(self._shrinking(sheet, doubted[0]))
        if sheet.name != file.stem:
            message = "its name is not the hash of its content, so TTS may show a cached old one"
            yield Problem(message, Place(file), "warning")
        misshapen = set()
        for claim in doubted:
            if fault := self._shape_fault(sheet, claim):
                if fault not in misshapen:
                    yield Problem(fault, Place(file, card=claims[claim]))
                misshapen.add(fault)
            elif fault := self._face_fault(sheet, claim, claims):
                yield Problem(fault, Place(file, card=claims[claim]))

    def _shape_fault(self, picture: _Sheet, claim: Claim) -> str | None:
        sheet, grid = picture.file, f"a grid of {claim.columns} x {claim.rows}"
        if sheet.width % claim.columns or sheet.height % claim.rows:
            return f"{sheet.width} x {sheet.height} pixels do not divide into {grid}"
        deck = self._decks[claim.deck]
        width, height = sheet.width // claim.columns, sheet.height // claim.rows
        wanted = cell_points(deck, claim.sideways)
        if (
            abs(width - height * wanted[0] / wanted[1])
            > 1 + width / height + width * _MAX_ASPECT_ERROR
        ):
            return f"in {grid}, a cell of {width} x {height} pixels is not the shape of the card"
        sharp_enough = min(max(wanted) * self._dpi / INCH, MAX_PIXELS / 2) * 0.9
        if max(width, height) < sharp_enough:
            return f"a cell of {width} x {height} pixels is too coarse for {self._dpi} dpi"
        return None

    def _face_fault(self, sheet: _Sheet, claim: Claim, neighbours: Iterable[Claim]) -> str | None:
        if (face := claim.face) is None:
            return None
        size, blocks = self._cell(sheet, claim)

        def shows(key: str) -> bool:
            return _alike(blocks, self._reference(key, size), _noise_of(sheet.file))

        where = f"slot {claim.slot}" if claim.columns * claim.rows > 1 else "this picture"
        try:
            if shows(face):
                return None
            others = (other.face for other in neighbours if other.face and other.deck == claim.deck)
            found = next(filter(shows, others), None)
        except UNREADABLE:
            return f"{where} cannot be compared, as a card image is missing or damaged"
        if found:
            return f"{where} shows {found}, not {face}"
        return f"{where} does not show what {outputs.card_image(face)} does"

    def _shrinking(self, sheet: _Sheet, claim: Claim) -> int:
        """_BLOCK if the blocks of the cell are also those of a JPEG, or else 1."""
        width, height = sheet.file.size
        is_even = not (width % (claim.columns * _BLOCK) or height % (claim.rows * _BLOCK))
        is_plain = sheet.file.format == "JPEG" and self._decks[claim.deck].outline != "hexagon"
        return _BLOCK if is_even and is_plain else 1

    def _cell(self, sheet: _Sheet, claim: Claim) -> tuple[Size, list[Image.Image]]:
        """The piece as a player sees it, upright: its size, and its `_ever_coarser` means."""
        shrunk = self._shrinking(sheet, claim)
        picture = sheet.pixels(shrunk)
        width, height = picture.width // claim.columns, picture.height // claim.rows
        row, column = divmod(claim.slot, claim.columns)
        left, top = column * width, row * height
        deck = self._decks[claim.deck]
        if deck.outline == "hexagon":
            is_reduced = width != pixels(deck.width)
            inner = round(width * deck.height / deck.width) if is_reduced else pixels(deck.height)
            top, height = top + (height - inner) // 2, inner
        cell = picture.crop((left, top, left + width, top + height))
        cell = cell.transpose(Image.Transpose.ROTATE_90) if claim.sideways else cell
        size = cell.width * shrunk, cell.height * shrunk
        return size, _ever_coarser(cell if shrunk == _BLOCK else _means(cell, _BLOCK))


def _open(folder: Path, name: str) -> _Sheet:
    return _Sheet((folder / outputs.ASSETS / name).read_bytes())


def _load_reference(folder: Path, key: str, size: Size) -> list[Image.Image]:
    data = (folder / outputs.card_image(key)).read_bytes()
    return _reference(CardImage(lazy_pixels(data, read_png(data))), size)


def _reference(face: CardImage, size: Size) -> list[Image.Image]:
    """The `_ever_coarser` means of a card's image, at the size of its cell."""
    if face.size != size:
        return _ever_coarser(_means(face.pixels.resize(size, Image.Resampling.LANCZOS), _BLOCK))
    if size[0] % _BLOCK or size[1] % _BLOCK or min(size) < 2 * _BLOCK:
        return _ever_coarser(_means(face.pixels, _BLOCK))
    whole_blocks = 0, 0, size[0] // (2 * _BLOCK), size[1] // (2 * _BLOCK)
    return _ever_coarser(face.means(_BLOCK), face.means(2 * _BLOCK).crop(whole_blocks))


def _ever_coarser(*known: Image.Image) -> list[Image.Image]:
    """The means of the smallest blocks, and then those for each of _COLOUR_LIMITS."""
    means = list(known)
    for side, _ in _COLOUR_LIMITS[len(known) - 1 :]:
        means.append(_means(means[-1], side))
    return means


def _file_fault(picture: Image.Image, deck: Deck) -> str | None:
    if picture.format not in ("JPEG", "PNG") or picture.mode == "CMYK":
        return f"this is a {picture.mode} {picture.format}; TTS takes RGB PNG and JPEG"
    if deck.is_cut_out:
        return _cut_fault(picture)
    if deck.kind == "surface":
        return None if picture.size == SURFACE_PIXELS else "a surface must be 4400 x 2600 pixels"
    if max(picture.size) > MAX_PIXELS:
        return f"oversized at {picture.width} x {picture.height}; TTS advises {MAX_PIXELS} a side"
    return None


def _cut_fault(picture: Image.Image) -> str | None:
    """TTS cuts a token along its picture's transparency."""
    if picture.mode != "RGBA" or picture.getchannel("A").getextrema() != (0, 255):
        return "this picture has no clear surround, so TTS cannot cut the token out of it"
    inner = ImageOps.crop(picture, 1)
    ink = inner.convert("L").point(lambda level: 255 * (level < 100))
    lost = ImageChops.subtract(ink, inner.getchannel("A")).histogram()[255]
    return "TTS would cut a part of this token off" if lost > 0.02 * ink.histogram()[255] else None


def _means(picture: Image.Image, side: int) -> Image.Image:
    """A pixel for each block. Thin blocks at the far edges are left out, as they are noisier."""
    width, height = picture.size
    if min(width, height) < side:
        return picture.reduce(side)
    return picture.reduce(side, (0, 0, width - width % side, height - height % side))


def _noise_of(picture: Image.Image) -> float:
    """How far a block's brightness may be off: the coarser a JPEG was saved, the further."""
    if not isinstance(picture, JpegImageFile):
        return _LEAST_NOISE
    steps: list[int] = picture.quantization.get(0, [0])
    halved_colour = _LEAST_NOISE if get_sampling(picture) else 0
    return max(_LEAST_NOISE, 4 + sum(steps) / len(steps)) + halved_colour


def _alike(one: Sequence[Image.Image], other: Sequence[Image.Image], noise: float) -> bool:
    # Neither brightness nor a mean can be further off than the channels that it is made of.
    most = _distance(one[0], other[0])
    if most > noise and _distance(one[0].convert("L"), other[0].convert("L")) > noise:
        return False
    return all(
        most <= limit or _distance(one[at], other[at]) <= limit
        for at, (_, limit) in enumerate(_COLOUR_LIMITS, 1)
    )


def _distance(one: Image.Image, other: Image.Image) -> int:
    """The largest difference in any channel of any pixel."""
    return int(numpy.asarray(ImageChops.difference(one, other)).max())
