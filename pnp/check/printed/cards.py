"""Names the pieces on the sheets by the card images, and examines each card once."""

import math
from collections.abc import Container, Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path

from isal import isal_zlib
from PIL import Image, ImageChops

from pnp import outputs
from pnp.check.built import Built
from pnp.check.printed.evidence import Evidence
from pnp.check.printed.images import BadImage, image_shows, is_huge, largest_channel, read_image
from pnp.check.printed.pieces import PrintedPiece
from pnp.drawing.items import Box
from pnp.errors import Place, PnpError, Problem

_GUESSES = 2  # of the cards that are due next, tried before any search
_SEARCHED = 8  # of the cards whose thumbnails are most like a piece
_THUMBNAIL = (48, 48)
_ROUNDING = 8  # levels of 255, by which copies of a card may differ
_NUDGE = 0.2371  # keeps edges off the borders of pixels, where rounding is fickle


class Cards:
    def __init__(self, built: Built) -> None:
        self._folder = built.folder
        self._faces = {card.key: (deck, card) for deck, card in built.project.faces()}
        self._evidence = Evidence(built.project)
        self._unexamined = dict.fromkeys(self._faces)
        self._glimpses: dict[str, tuple[Box, bytes]] = {}
        self._thumbnails: dict[str, Image.Image | None] = {}
        self._problems: list[Problem] = []
        self._image = lru_cache(maxsize=2)(self._read)

    def problems(self, elsewhere: Container[str]) -> list[Problem]:
        """Of the cards that were met, and of all others but those examined `elsewhere`."""
        for key in [key for key in self._unexamined if key not in elsewhere]:
            self._examine(key, None)
        self._image.cache_clear()
        return list(dict.fromkeys(self._problems))

    def shows(self, piece: PrintedPiece, key: str) -> bool:
        deck = self._faces[key][0]
        if not (sized := piece.as_one_of(deck)):
            return False
        glimpse = _glimpse(sized)
        if self._is_copy(glimpse, sized, key):
            return True
        if not ((image := self._image(key)) and image_shows(image, sized, deck)):
            return False
        self._glimpses[key] = sized.shown, isal_zlib.compress(glimpse.tobytes(), 1)
        self._examine(key, sized)
        return True

    def _is_copy(self, glimpse: Image.Image, piece: PrintedPiece, key: str) -> bool:
        """Whether the piece is all but the same as one that has been compared with the image."""
        if key not in self._glimpses:
            return False
        shown, packed = self._glimpses[key]
        data = isal_zlib.decompress(packed)
        if math.dist(shown, piece.shown) > 0.01 or len(data) != 3 * math.prod(glimpse.size):
            return False
        difference = ImageChops.difference(glimpse, Image.frombytes("RGB", glimpse.size, data))
        return not any(largest_channel(difference).histogram()[_ROUNDING:])

    def name(
        self, piece: PrintedPiece, due: Iterable[str], file: Path
    ) -> tuple[str | None, PrintedPiece]:
        """The card, and the piece with its size known.

        Cards can differ by less than the eye sees, so those that are `due` come first.
        """
        guesses = list(islice(self._fitting(piece, due), _GUESSES))
        searches = (self._nearest(piece, keys) for keys in (due, self._faces))
        for key in chain(guesses, chain.from_iterable(searches)):
            if self.shows(piece, key):
                return key, piece.as_one_of(self._faces[key][0]) or piece
        for key in guesses:  # no image is like it, so perhaps its own is at fault
            deck, card = self._faces[key]
            if self._evidence.has_words_of(piece, deck, card):
                self._unexamined.pop(key, None)
                if self._image(key):
                    page = f"page {piece.number} of {file.name}"
                    self._report(key, f"the image does not show this card as {page} does")
                return key, piece.as_one_of(deck) or piece
        return None, piece

    def _fitting(self, piece: PrintedPiece, keys: Iterable[str]) -> Iterator[str]:
        return (key for key in keys if piece.as_one_of(self._faces[key][0]))

    def _nearest(self, piece: PrintedPiece, keys: Iterable[str]) -> Iterator[str]:
        seen: dict[tuple[float, float], Image.Image] = {}

        def distance(key: str) -> float:
            deck = self._faces[key][0]
            if key not in self._thumbnails:
                image = self._image(key)
                self._thumbnails[key] = image and image.resize(_THUMBNAIL, Image.Resampling.BOX)
            if (size := (deck.width, deck.height)) not in seen:
                side = 4 * _THUMBNAIL[0]
                view = (side / deck.width, 0, 0, side / deck.height, 0, 0)
                seen[size] = piece.pixels(view, (side, side)).reduce(4)
            if not (thumbnail := self._thumbnails[key]):
                return math.inf
            counts = ImageChops.difference(seen[size], thumbnail).convert("L").histogram()
            return sum(level * level * count for level, count in enumerate(counts))

        yield from sorted(self._fitting(piece, keys), key=distance)[:_SEARCHED]

    def _read(self, key: str) -> Image.Image | None:
        if is_huge(self._faces[key][0]):
            self._image.cache_clear()
        try:
            return read_image(self._folder / outputs.card_image(key), self._faces[key][0])
        except BadImage as fault:
            self._report(key, str(fault))
            return None

    def _examine(self, key: str, piece: PrintedPiece | None) -> None:
        if key not in self._unexamined:
            return
        del self._unexamined[key]
        if image := self._image(key):
            try:
                for fault in self._evidence.faults(*self._faces[key], image, piece):
                    self._report(key, fault)
            except PnpError as error:
                self._problems += error.problems

    def _report(self, key: str, fault: str) -> None:
        place = Place(self._folder / outputs.card_image(key), card=key)
        self._problems.append(Problem(f"{fault}; run `pnp build` again", place))


def _glimpse(piece: PrintedPiece) -> Image.Image:
    """A pixel for every two points: enough for a changed digit to show."""
    x, y, width, height = piece.shown
    size = max(1, int(width / 2 + 0.01) - 2), max(1, int(height / 2 + 0.01) - 2)
    return piece.pixels((0.5, 0, 0, 0.5, _NUDGE - x / 2 - 1, _NUDGE - y / 2 - 1), size)
