"""What every print format is made from, and what it gives back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from pnp.drawing.items import Drawing
from pnp.errors import Problem
from pnp.parallel import OnProgress
from pnp.printing.faces import Faces
from pnp.printing.inspection import inspect
from pnp.printing.low_ink import encode_in_grey
from pnp.printing.selection import faces_shown
from pnp.render.artwork import EncodedImage, Size, encode_for_print
from pnp.render.stamp import Bitmap, Stamp, compile_drawing
from pnp.source.model import Project
from pnp.source.settings.printing import PrintSettings


@dataclass(frozen=True, slots=True)
class Made:
    content: bytes | Mapping[str, bytes]  # a PDF, or a folder's files by their paths
    problems: Sequence[Problem] = ()


@dataclass(frozen=True)
class Job:
    project: Project
    settings: PrintSettings
    copies: Mapping[str, int]  # by Card.key
    faces: Faces
    progress: OnProgress
    discards: Sequence[str] = ()

    @cached_property
    def keys(self) -> list[str]:
        """Of the chosen cards and their backs."""
        return faces_shown(self.project, self.copies, self.settings)

    @cached_property
    def _thinned(self) -> set[str]:
        """The keys of what is in low ink. A standee's back is in view, so it is as its front."""
        faces = self.project.faces()
        if self.settings.low_ink:
            return {card.key for _, card in faces}
        backs = {card.key for deck, card in faces if card.is_back and deck.kind != "standees"}
        return backs if self.settings.low_ink_backs else set()

    def drawings_of(self, keys: Sequence[str]) -> dict[str, Drawing]:
        drawings = self.faces.drawings([key for key in keys if key not in self._thinned])
        drawings |= self.faces.in_low_ink([key for key in keys if key in self._thinned])
        return {key: drawings[key] for key in keys}

    @cached_property
    def drawings(self) -> dict[str, Drawing]:
        return self.drawings_of(self.keys)

    @cached_property
    def stamps(self) -> dict[str, Stamp]:
        coloured = self.faces.stamps([key for key in self.drawings if key not in self._thinned])
        return {key: coloured.get(key) or compile_drawing(d) for key, d in self.drawings.items()}

    @property
    def cut_outs(self) -> dict[str, Stamp]:
        """The tokens that are cut round their pictures, in colour, as low ink may drop those."""
        cards = (card for deck in self.project.decks if deck.is_cut_out for card in deck.cards)
        return self.faces.stamps([card.key for card in cards if card.key in self.copies])

    @cached_property
    def _coloured_art(self) -> set[Bitmap]:
        stamps = (stamp for key, stamp in self.stamps.items() if key not in self._thinned)
        return {bitmap for stamp in stamps for bitmap, _ in stamp.bitmaps()}

    def encode(self, bitmap: Bitmap, size: Size) -> EncodedImage:
        """An Encoder. Art that only low-ink faces show is grey."""
        is_grey = self.settings.low_ink or (self._thinned and bitmap not in self._coloured_art)
        return (encode_in_grey if is_grey else encode_for_print)(bitmap, size)

    @property
    def credits(self) -> tuple[str, ...]:
        for_art = (credit for drawing in self.drawings.values() for credit in drawing.credits)
        return tuple(dict.fromkeys((*self.project.credits, *for_art)))

    def credits_file(self) -> dict[str, bytes]:
        return {"credits.txt": "\n".join((*self.credits, "")).encode()} if self.credits else {}

    def warnings(self, inspected: bool = False) -> dict[str, list[Problem]]:
        """The layouts' own, and if `inspected`, those of what a print shop would print badly."""
        return {
            card.key: [*drawing.problems, *(inspect(card, drawing) if inspected else ())]
            for _, card in self.project.faces()
            if (drawing := self.drawings.get(card.key))
        }

    def problems(self, inspected: bool = False) -> list[Problem]:
        return [problem for each in self.warnings(inspected).values() for problem in each]
