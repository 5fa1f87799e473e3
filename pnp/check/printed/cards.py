"""Names the pieces on the sheets by the card images, and examines each card once."""

import math
from collections.abc import Callable, Container, Hashable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path

from PIL import Image, ImageChops

from pnp import outputs
from pnp.check.built import Built
from pnp.check.printed.card_image import CardImage
from pnp.check.printed.evidence import Evidence
from pnp.check.printed.images import BadImage, image_shows, is_huge, read_image
from pnp.check.printed.pieces import PrintedPiece
from pnp.errors import Place, PnpError, Problem

_GUESSES = 2  # of the cards that are due next, tried before any search
_SEARCHED = 8  # of the cards whose thumbnails are most like a piece
_THUMBNAIL = (48, 48)

OnImage = Callable[[str, CardImage], None]  # with the Card.key


class Cards:
    def __init__(self, built: Built, on_image: OnImage | None = None) -> None:
        self._on_image = on_image
        self._folder = built.folder
        self._faces = {card.key: (deck, card) for deck, card in built.project.faces()}
        self._evidence = Evidence(built.project)
        self._unexamined = dict.fromkeys(self._faces)
        self._matches: set[tuple[Hashable, str]] = set()  # a piece's likeness, and its card
        self._thumbnails: dict[str, Image.Image | None] = {}
        self._problems: list[Problem] = []
        self._images: dict[str, CardImage | None] = {}  # the last two that were wanted
        self._waiting: list[tuple[str, CardImage, PrintedPiece | None]] = []

    def problems(self, elsewhere: Container[str]) -> list[Problem]:
        """Of the cards that were met, and of all others but those examined `elsewhere`."""
        for key in [key for key in self._unexamined if key not in elsewhere]:
            self._examine(key, None)
            self._hold_against_source()
        return list(dict.fromkeys(self._problems))

    @contextmanager
    def on_one_sheet(self) -> Iterator[None]:
        """Pieces are met within this. Examining them in a row at its end is quicker."""
        try:
            yield
        finally:
            self._hold_against_source()

    def shows(self, piece: PrintedPiece, key: str) -> bool:
        deck = self._faces[key][0]
        if not (sized := piece.as_one_of(deck)):
            return False
        if (likeness := sized.likeness) and (likeness, key) in self._matches:
            return True
        if not ((image := self._image(key)) and image_shows(image, sized, deck)):
            return False
        self._matches.add((likeness, key))
        self._examine(key, sized)
        return True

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
                box = Image.Resampling.BOX
                self._thumbnails[key] = image.pixels.resize(_THUMBNAIL, box) if image else None
            if (size := (deck.width, deck.height)) not in seen:
                side = 4 * _THUMBNAIL[0]
                view = (side / deck.width, 0, 0, side / deck.height, 0, 0)
                seen[size] = piece.pixels(view, (side, side)).reduce(4)
            if not (thumbnail := self._thumbnails[key]):
                return math.inf
            counts = ImageChops.difference(seen[size], thumbnail).convert("L").histogram()
            return sum(level * level * count for level, count in enumerate(counts))

        yield from sorted(self._fitting(piece, keys), key=distance)[:_SEARCHED]

    def _image(self, key: str) -> CardImage | None:
        if key in self._images:
            self._images[key] = self._images.pop(key)
        else:
            is_alone = is_huge(self._faces[key][0])
            self._images = {} if is_alone else dict([*self._images.items()][-1:])
            self._images[key] = self._read(key)
        return self._images[key]

    def _read(self, key: str) -> CardImage | None:
        try:
            file = self._folder / outputs.card_image(key)
            return read_image(file, self._faces[key][0])
        except BadImage as fault:
            self._report(key, str(fault))
            return None

    def _examine(self, key: str, piece: PrintedPiece | None) -> None:
        if key not in self._unexamined:
            return
        del self._unexamined[key]
        if image := self._image(key):
            if self._on_image:
                self._on_image(key, image)
            self._waiting.append((key, image.lightened(), piece))
            if is_huge(self._faces[key][0]):
                self._hold_against_source()

    def _hold_against_source(self) -> None:
        while self._waiting:
            key, image, piece = self._waiting.pop(0)
            try:
                for fault in self._evidence.faults(*self._faces[key], image, piece):
                    self._report(key, fault)
            except PnpError as error:
                self._problems += error.problems

    def _report(self, key: str, fault: str) -> None:
        place = Place(self._folder / outputs.card_image(key), card=key)
        self._problems.append(Problem(f"{fault}; run `pnp build` again", place))
