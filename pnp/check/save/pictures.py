"""Whether the cells of the save's pictures show the cards that they should."""

import math
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageChops, ImageOps
from PIL.JpegImagePlugin import JpegImageFile, get_sampling

from pnp import outputs
from pnp.check.printed.images import is_huge
from pnp.errors import Place, Problem
from pnp.files import file_digest
from pnp.parallel import cores
from pnp.render.png import read_png
from pnp.source.model import Deck
from pnp.units import INCH, pixels

MAX_PIXELS = 4096
SURFACE_PIXELS = (4400, 2600)
UNREADABLE = (OSError, ValueError, SyntaxError, Image.DecompressionBombError)

# JPEG noise averages out over a few pixels, and a change of content does not. So pictures are
# compared as the means of blocks, and the larger the block, the fewer levels it may be off.
_BLOCK = 2
_LEAST_NOISE = 11  # levels of brightness; a build's own JPEGs reach 4
_COLOUR_LIMITS = ((2, 56), (4, 12), (4, 4))  # each: how many times larger, and levels of 255
_MAX_ASPECT_ERROR = 0.01


@dataclass(frozen=True, slots=True)
class Claim:
    """The save says that a cell shows a face. With no `face`, only the cell's shape is judged."""

    asset: str
    columns: int
    rows: int
    slot: int
    deck: str
    face: str | None  # a Card.key
    sideways: bool


class Pictures:
    def __init__(self, folder: Path, decks: Iterable[Deck], dpi: int) -> None:
        self._folder = folder
        self._decks = {deck.id: deck for deck in decks}
        self._dpi = dpi
        self._reference = lru_cache(maxsize=16)(self._load_reference)

    def problems(self, claims: dict[Claim, str]) -> Iterator[Problem]:
        """`claims` has, for each, the key of a card that makes it."""
        by_asset: dict[str, dict[Claim, str]] = {}
        for claim, card in claims.items():
            by_asset.setdefault(claim.asset, {})[claim] = card
        if any(map(is_huge, self._decks.values())):  # a thread would not reuse freed memory
            for name, made in by_asset.items():
                yield from self._judge(name, made)
            return
        with ThreadPoolExecutor(min(cores(), 4)) as pool:  # Pillow works outside the GIL
            for found in pool.map(lambda pair: list(self._judge(*pair)), by_asset.items()):
                yield from found

    def _judge(self, name: str, claims: dict[Claim, str]) -> Iterator[Problem]:
        file = self._folder / outputs.ASSETS / name
        whole = Place(file, card=next(iter(claims.values())))
        try:
            with Image.open(file) as opened:
                if fault := _file_fault(opened, self._decks[next(iter(claims)).deck]):
                    yield Problem(fault, whole)
                    return
                noise = _noise_of(opened)
                sheet = opened.convert("RGB") if opened.mode != "RGB" else opened
                sheet.load()
        except UNREADABLE:
            yield Problem("this picture is damaged, and TTS cannot load it", whole)
            return
        if file_digest(file) != file.stem:
            message = "its name is not the hash of its content, so TTS may show a cached old one"
            yield Problem(message, Place(file), "warning")
        misshapen = set()
        for claim, card in claims.items():
            if fault := self._shape_fault(sheet, claim):
                if fault not in misshapen:
                    yield Problem(fault, Place(file, card=card))
                misshapen.add(fault)
            elif fault := self._face_fault(sheet, noise, claim, claims):
                yield Problem(fault, Place(file, card=card))

    def _shape_fault(self, sheet: Image.Image, claim: Claim) -> str | None:
        grid = f"a grid of {claim.columns} x {claim.rows}"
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

    def _face_fault(
        self, sheet: Image.Image, noise: float, claim: Claim, neighbours: Iterable[Claim]
    ) -> str | None:
        if (face := claim.face) is None:
            return None
        cell = self._cell(sheet, claim)
        blocks = _means(cell, _BLOCK)

        def shows(key: str) -> bool:
            return _alike(blocks, self._reference(key, cell.size), noise)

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

    def _cell(self, sheet: Image.Image, claim: Claim) -> Image.Image:
        """The piece as a player sees it, upright."""
        width, height = sheet.width // claim.columns, sheet.height // claim.rows
        row, column = divmod(claim.slot, claim.columns)
        left, top = column * width, row * height
        deck = self._decks[claim.deck]
        if deck.outline == "hexagon":
            is_reduced = width != pixels(deck.width)
            inner = round(width * deck.height / deck.width) if is_reduced else pixels(deck.height)
            top, height = top + (height - inner) // 2, inner
        cell = sheet.crop((left, top, left + width, top + height))
        return cell.transpose(Image.Transpose.ROTATE_90) if claim.sideways else cell

    def _load_reference(self, key: str, size: tuple[int, int]) -> Image.Image:
        face = read_png((self._folder / outputs.card_image(key)).read_bytes())
        face = face if face.mode == "RGB" else face.convert("RGB")
        face = face if face.size == size else face.resize(size, Image.Resampling.LANCZOS)
        return _means(face, _BLOCK)


def cell_points(deck: Deck, sideways: bool) -> tuple[float, float]:
    """The size that a cell stands for. A hexagon's reaches to its circumscribed circle."""
    height = deck.height / math.sin(math.pi / 3) if deck.outline == "hexagon" else deck.height
    return (height, deck.width) if sideways else (deck.width, height)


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


def _alike(one: Image.Image, other: Image.Image, noise: float) -> bool:
    if _distance(one.convert("L"), other.convert("L")) > noise:
        return False
    for side, limit in _COLOUR_LIMITS:
        one, other = _means(one, side), _means(other, side)
        if _distance(one, other) > limit:
            return False
    return True


def _distance(one: Image.Image, other: Image.Image) -> int:
    """The largest difference in any channel of any pixel."""
    counts = ImageChops.difference(one, other).histogram()
    return max(level % 256 for level, count in enumerate(counts) if count)
