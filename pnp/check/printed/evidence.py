"""Whether one card shows what the source says: its words, its art and its colours."""

from collections.abc import Iterator, Sequence
from typing import Any

from PIL import Image

from pnp.check.printed.art import embeds, is_svg, main_colours
from pnp.check.printed.card_image import CardImage
from pnp.check.printed.contents import Content, Contents
from pnp.check.printed.lettering import has_ink, is_hidden_by_design, should_show, style_fault
from pnp.check.printed.objects import EmbeddedPicture, Run, objects_of
from pnp.check.printed.pieces import PrintedPiece
from pnp.check.printed.sketch import Sketch, picture_of
from pnp.check.printed.wording import Wording, letters
from pnp.drawing.geometry import inset, overlap
from pnp.drawing.items import Box
from pnp.source.cells import quoted
from pnp.source.model import Card, Deck, Project
from pnp.units import INCH, PRINT_DPI


class Evidence:
    """Each fault is a message that follows the card's name."""

    def __init__(self, project: Project) -> None:
        self._contents = Contents(project)
        self._has_keywords = bool((project.document.data or {}).get("keywords"))
        self._words: tuple[Any, Any] = (None, None)  # the last page, and its text

    def _objects(self, piece: PrintedPiece) -> tuple[list[Run], list[EmbeddedPicture]]:
        if self._words[0] is not piece.page:
            self._words = piece.page, piece.page.get_textpage()
        return objects_of(piece, self._words[1])

    def has_words_of(self, piece: PrintedPiece, deck: Deck, card: Card) -> bool:
        wording = Wording(self._objects(piece)[0])
        texts = (each for each in self._contents.of(deck, card) if each.kind == "text")
        return all(wording.claim(each) is not None for each in texts)

    def faults(
        self, deck: Deck, card: Card, image: CardImage, piece: PrintedPiece | None
    ) -> Iterator[str]:
        """`piece` shows the same as `image`. A card that is not printed has only its image."""
        contents = self._contents.of(deck, card)
        runs, pictures = self._objects(piece) if piece else ([], [])
        wording, sketch = Wording(runs), Sketch(image, deck)
        is_whole = True
        for content in contents:
            own = wording.claim(content) if piece and content.kind == "text" else []
            sketch.add(content, [run.box for run in own or ()])
            fault = None
            if own is None:
                fault, is_whole = "is missing, or is not printed as the source has it", False
            elif own:
                fault = style_fault(content, own, min(deck.width, deck.height), self._has_keywords)
                fault = fault or _ink_fault(content, own, contents, image)
            elif content.kind in ("icon", "qr") or (content.kind == "text" and not piece):
                fault = _ink_fault(content, (), contents, image)
            elif content.file and piece:
                fault = self._art_fault(content, pictures, contents, image)
            if fault:
                yield f"{_name(content)} {fault}"
        for content in sketch.mismatches():
            yield f"{_name(content)} is not in its place, or has other colours"
        # The placeholder of a missing picture has the file's name on it.
        labels = " ".join(letters(each.value) for each in contents if each.kind == "art")
        extra = [run.text for run in wording.left_over() if letters(run.text) not in labels]
        if extra and is_whole:
            yield f"it has the text {quoted(extra, 3)}, which the source does not give it"

    def _art_fault(
        self,
        content: Content,
        pictures: Sequence[EmbeddedPicture],
        contents: Sequence[Content],
        image: CardImage,
    ) -> str | None:
        frame, found = content.frame, picture_of(content)
        card = Box(0, 0, *(side * INCH / PRINT_DPI for side in image.size))
        if not (content.file and found and frame.unclipped and overlap(frame.room, card)):
            return None
        if is_svg(content.file):
            is_plain = not any(map(content.get, ("mask", "crop", "zoom", "focus", "clip")))
            if frame.box or not is_plain or frame.opacity < 1 or _is_covered(content, contents):
                return None  # the sketch judges one whose place is known
            return None if _has_any(image.pixels, main_colours(found[0])) else "is not on the card"
        room = inset(frame.room, -3, -3, -3, -3)
        near = (each for each in pictures if overlap(room, each.box) or not frame.box)
        same = [each.matrix for each in near if embeds(each.image, found[0])]
        if not same:
            return "is not on the card"
        a, b, c, d, _, _ = frame.matrix
        # A picture's own y runs up. Those that face another way are its mirrors in the bleed.
        is_upright = any(m[0] * a + m[1] * b > 0 > m[2] * c + m[3] * d for m in same)
        is_free = content.get("turn") == "auto" and not frame.box  # its box's shape is not known
        return None if is_upright or is_free else "is mirrored or turned"


def _ink_fault(
    content: Content, runs: Sequence[Run], contents: Sequence[Content], image: CardImage
) -> str | None:
    if not should_show(content) or not (runs or content.frame.box):
        return None
    places = [run.box for run in runs] or [content.frame.room]
    if any(has_ink(image, box) is not False for box in places):
        return None
    return None if is_hidden_by_design(content, places[0], contents) else "cannot be seen"


def _is_covered(content: Content, contents: Sequence[Content]) -> bool:
    at = next(index for index, each in enumerate(contents) if each is content)
    return any(
        (
            each.kind == "art"
            or each.get("fill")
            or (each.kind == "shape" and not each.get("stroke"))
        )
        and not each.frame.is_apart_from(content.frame)
        and overlap(each.frame.room, content.frame.room)
        for each in contents[at + 1 :]
    )


def _has_any(image: Image.Image, colours: Sequence[tuple[int, int, int]]) -> bool:
    if not colours:
        return True
    sample = image.resize((image.width // 2 + 1, image.height // 2 + 1), Image.Resampling.NEAREST)
    present: Any = sample.getcolors(sample.width * sample.height)
    return any(
        abs(red - r) + abs(green - g) + abs(blue - b) <= 3
        for _, (red, green, blue) in sorted(present, reverse=True)[:400]
        for r, g, b in colours
    )


def _name(content: Content) -> str:
    if content.kind in ("text", "art"):
        return f"the {content.kind} {quoted([content.value])}"
    place = content.element.place
    kind = "background" if content.get("background") else content.kind
    return f"the {kind} at line {place.line} of {place.file.name}" if place.file else f"the {kind}"
