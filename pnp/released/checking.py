"""What `pnp.check` had in pnp 0.1.0, when it compared the output with cards that it drew afresh."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

from PIL import Image, ImageChops

from pnp import outputs
from pnp.check.built import Built
from pnp.check.printed import pieces
from pnp.check.printed.card_image import CardImage
from pnp.check.printed.images import BadImage, image_shows, read_image
from pnp.drawing.items import Box, Matrix
from pnp.errors import Place, Problem
from pnp.parallel import no_progress
from pnp.printing.faces import Faces
from pnp.render.pixels import rasterise, rasterise_each
from pnp.render.stamp import Stamp
from pnp.source.model import Project
from pnp.source.settings.printing import PrintSettings

_ALL = slice(None)
_NOISE = 40  # of 255; rounding and JPEG stay below it, and a changed letter is far above


def look_alike(first: Image.Image, second: Image.Image) -> bool:
    if first.size != second.size:
        return False
    bands = [band.histogram() for band in ImageChops.difference(first, second).split()]
    half = first.width * first.height / 2
    return not any(sum(band[_NOISE // 8 :]) > half or any(band[_NOISE:]) for band in bands)


def check_images(built: Built, share: slice = _ALL) -> Iterator[Problem]:
    decks = {card.key: deck for deck, card in list(built.project.faces())[share]}
    stamps = Faces(built.project, no_progress).stamps(list(decks))
    for key, expected in zip(stamps, rasterise_each(stamps.values()), strict=True):
        file = built.folder / outputs.card_image(key)
        try:
            if not look_alike(read_image(file, decks[key]).pixels, expected):
                raise BadImage("the image does not show this card as the source has it")
        except BadImage as fault:
            yield Problem(f"{fault}; run `pnp build` again", Place(file, card=key))


@dataclass(frozen=True, slots=True)
class Piece:
    """A PrintedPiece without its page, and equal to any other in the same place."""

    matrix: Matrix
    width: float
    height: float
    shown: Box

    @property
    def scale(self) -> float:
        return math.hypot(*self.matrix[:2])

    @property
    def share(self) -> float:
        return self.shown.width * self.shown.height / (self.width * self.height)


def pieces_on(page: Any, bleed: float) -> Iterator[Piece]:
    return map(_plain, _printed_on(page, bleed))


def _printed_on(page: Any, bleed: float) -> Iterator[pieces.PrintedPiece]:
    return pieces.pieces_on(page, 0, PrintSettings.model_construct(bleed=bleed))


def _plain(piece: pieces.PrintedPiece) -> Piece:
    return Piece(piece.matrix, piece.width, piece.height, piece.shown)


class Recogniser:
    """Names pieces by their pixels."""

    def __init__(self, project: Project, stamps: Mapping[str, Stamp]) -> None:
        self._decks = {card.key: deck for deck, card in project.faces() if card.key in stamps}
        self._stamps = stamps

    def close(self) -> None:
        """It holds nothing open."""

    def shows(self, page: Any, piece: Piece, key: str) -> bool:
        return self._first_shown(page, piece, [key])[0] is not None

    def name(self, page: Any, piece: Piece, due: Sequence[str]) -> tuple[str | None, Piece]:
        """The card, and the piece with its size known. Those that are `due` are tried first."""
        return self._first_shown(page, piece, list(dict.fromkeys(chain(due, self._decks))))

    def _first_shown(self, page: Any, piece: Piece, keys: list[str]) -> tuple[str | None, Piece]:
        there = (each for each in _printed_on(page, 0) if each.matrix == piece.matrix)
        if found := next(there, None):
            printed = replace(found, width=piece.width, height=piece.height, shown=piece.shown)
            for key in keys:
                sized = printed.as_one_of(deck := self._decks[key])
                if sized and image_shows(CardImage(rasterise(self._stamps[key])), sized, deck):
                    return key, _plain(sized)
        return None, piece
