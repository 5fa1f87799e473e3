"""A rough picture of a card, made of its fills and its art files, to hold its image against.

The sketch has a colour only where the source settles it. Wherever something lies that it cannot
draw, such as a star or a shadow, it makes no claim.
"""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from pnp.check.printed.art import Same, opaque_part, small_picture
from pnp.check.printed.card_image import CardImage
from pnp.check.printed.contents import Content, inner_part
from pnp.check.printed.images import beyond_neighbours, largest_channel
from pnp.check.printed.lettering import rgb_of
from pnp.check.printed.pieces import inverse
from pnp.drawing import geometry
from pnp.drawing.items import Box, Colour, Matrix
from pnp.render.raster import Size, Window
from pnp.source.model import Deck

_SIDE = 130  # pixels along the card
_MOST_JUDGED = 255
_SHAPES = ("shape", "path", "polygon", "line", "qr", "icon")
_BLACK = Colour(0, 0, 0)


class _Leeway(NamedTuple):
    levels: int  # of 255, by which a pixel may be off
    share: float  # of an element's pixels, which must not be
    fewest: int  # pixels, on which to judge it


_FILL, _ART = _Leeway(6, 0.3, 12), _Leeway(14, 0.75, 30)


def _below(difference: Image.Image, levels: int) -> Image.Image:
    return difference.point([255] * levels + [0] * (256 - levels))


def picture_of(content: Content) -> tuple[Image.Image, tuple[int, int]] | None:
    file, colour = content.file, rgb_of(content.get("colour", _BLACK))
    found = small_picture(file, colour, file.stat().st_mtime_ns) if file else None
    if not (found and (tint := content.get("tint"))):
        return found
    alpha = found[0].getchannel("A")
    if tint.alpha < 1 or not alpha.histogram()[0]:  # the builder must find an opaque one's figure
        return None
    tinted = Image.new("RGBA", alpha.size, rgb_of(tint))
    tinted.putalpha(alpha)
    return tinted, found[1]


class Sketch:
    def __init__(self, image: CardImage, deck: Deck) -> None:
        factor = max(1, round(max(image.size) / _SIDE))
        self._seen = image.means(factor)
        self._scale = image.width / deck.width / factor
        self._card = Box(0, 0, deck.width, deck.height)
        self._colours = Image.new("RGB", self._seen.size)
        self._owners = Image.new("L", self._seen.size)  # 0, or 1 + an index into `_judged`
        self._pen = ImageDraw.Draw(self._owners)
        self._judged: list[Content] = []

    def add(self, content: Content, lettered: Sequence[Box] = ()) -> None:
        """`lettered` is where a text's letters are; without it, they may be all over its room."""
        frame, kind = content.frame, content.kind
        fill = content.get("background") or content.get("fill")
        if kind in _SHAPES and fill is None and not content.get("stroke") and kind != "line":
            fill = _BLACK if "fill" not in content.element.values else None
        stroke = self._stroke_reach(content)
        if content.get("shadow"):
            self.blot(frame.room, stroke + 6)
        if kind in ("path", "polygon", "line"):
            self.blot(self._extent(content), stroke + 4 * bool(content.get("arrow")))
        elif fill or kind in ("qr", "icon"):
            self.blot(frame.room, stroke)
            if kind not in ("qr", "icon"):
                self._fill(content, fill)
        if kind == "art":
            self._art(content)
        if stroke and kind not in ("path", "polygon", "line"):
            self._blot_edge(content, stroke)
        if kind == "text":
            for box in lettered if lettered and "{" not in content.value else [frame.room]:
                self.blot(box, 1)

    def blot(self, box: Box, margin: float = 0.0) -> None:
        """Make no claim about this part of the card."""
        self._owners.paste(0, self._pixels(box, margin * self._scale + 1))

    def mismatches(self) -> Iterator[Content]:
        areas = self._owners.histogram()
        fills = largest_channel(ImageChops.difference(self._seen, self._colours))
        matched = {
            each: self._owners.histogram(_below(fills, each.levels)) for each in (_FILL, _ART)
        }

        def is_off(owner: int, leeway: _Leeway) -> bool:
            area = areas[owner]
            return area >= leeway.fewest and matched[leeway][owner] < leeway.share * area

        leeways = [_ART if each.kind == "art" else _FILL for each in self._judged]
        if any(each is _ART and is_off(owner, each) for owner, each in enumerate(leeways, 1)):
            pair = self._seen, self._colours  # its edges may be a pixel off
            art = ImageChops.darker(beyond_neighbours(*pair), beyond_neighbours(*pair[::-1]))
            matched[_ART] = self._owners.histogram(_below(art, _ART.levels))
        for owner, (content, leeway) in enumerate(zip(self._judged, leeways, strict=True), 1):
            if is_off(owner, leeway):
                yield content

    def _pixels(self, box: Box, margin: float) -> Window:
        """Grown by `margin` pixels, and cut to the sketch."""
        scale, (across, down) = self._scale, self._seen.size
        x, y = box.x * scale, box.y * scale
        left, top = min(max(round(x - margin), 0), across), min(max(round(y - margin), 0), down)
        right = round(x + box.width * scale + margin)
        bottom = round(y + box.height * scale + margin)
        return left, top, max(left, min(right, across)), max(top, min(bottom, down))

    def _claim(self, content: Content, inner: Box | None) -> Window | None:
        """The pixels that are surely inside a box of the content's own space, if any can be."""
        frame = content.frame
        is_square = abs(frame.matrix[0] * frame.matrix[1]) < 1e-6
        if not (inner and frame.unclipped and is_square) or frame.opacity < 1:
            return None
        sure = geometry.overlap(geometry.moved_box(inner, frame.matrix), frame.unclipped)
        if not sure or len(self._judged) == _MOST_JUDGED:
            return None
        left, top, right, bottom = window = self._pixels(sure, -1)
        if right == left or bottom == top:
            return None
        self._judged.append(content)
        return window

    def _fill(self, content: Content, fill: object) -> None:
        box = content.frame.box
        if box and isinstance(fill, Colour) and fill.alpha == 1 and content.kind != "art":
            inner = inner_part(content.element, content.get("shape", "rectangle"), box)
            if window := self._claim(content, inner):
                self._colours.paste(rgb_of(fill), window)
                self._owners.paste(len(self._judged), window)

    def _art(self, content: Content) -> None:
        frame, found = content.frame, picture_of(content) if content.frame.box else None
        back = inverse(frame.matrix)
        is_plain = not any(map(content.get, ("mask", "crop"))) and content.get("fit") != "tile"
        if not (found and frame.box and back and is_plain and min(frame.box[2:]) > 0):
            self.blot(frame.room)
            return
        picture, size = found
        whole = _fitted(content, frame.box, size)
        shown = geometry.overlap(whole, frame.box) or whole
        left, top, right, bottom = self._pixels(geometry.moved_box(shown, frame.matrix), 1)
        if right == left or bottom == top:
            return
        shrink = int(picture.width / (whole.width * math.hypot(*frame.matrix[:2]) * self._scale))
        shrink = shrink if 1 < shrink < min(picture.size) else 1
        small = Box(0, 0, *(-(-side // shrink) for side in picture.size))
        onto = geometry.multiply(geometry.mapping(whole, small), back)
        onto = geometry.multiply(onto, (1 / self._scale, 0, 0, 1 / self._scale, 0, 0))
        window = left, top, right, bottom
        sure = self._claim(content, inner_part(content.element, True, shown))
        touched, claimed = _layer(Same(picture), shrink, onto, self._seen.size, window, sure)
        self._owners.paste(0, window, touched)
        if sure and claimed:
            colours, solid = claimed
            self._colours.paste(colours, sure, solid)
            self._owners.paste(len(self._judged), sure, solid)

    def _stroke_reach(self, content: Content) -> float:
        if not content.get("stroke") and content.kind != "line":
            return 0.0
        box, given = content.frame.box or content.frame.room, content.get("stroke-width")
        width: float = given.of(min(box.width, box.height)) if given else 1.0
        return width * math.hypot(*content.frame.matrix[:2]) / 2 + 0.1

    def _blot_edge(self, content: Content, reach: float) -> None:
        frame = content.frame
        if not frame.box or content.get("shape", "rectangle") not in ("rectangle", "outline"):
            self.blot(frame.room, reach)
            return
        margin = reach * self._scale + 1
        self._pen.rectangle(
            self._pixels(frame.room, margin), outline=0, width=math.ceil(2 * margin)
        )

    def _extent(self, content: Content) -> Box:
        """A path's points need not lie in its box."""
        box, given = content.frame.box, content.get(content.kind)
        if not box:
            return content.frame.room
        if content.kind != "path":
            points = [(box.x + x.of(box.width), box.y + y.of(box.height)) for x, y in given]
            return geometry.moved_box(
                geometry.hull(geometry.polyline(points)), content.frame.matrix
            )
        canvas = content.get("canvas")
        onto = geometry.mapping(Box(*canvas), box) if canvas else geometry.translation(box.x, box.y)
        return geometry.moved_box(
            geometry.hull(given), geometry.multiply(content.frame.matrix, onto)
        )


@lru_cache(maxsize=256)
def _layer(
    art: Same, shrink: int, onto: Matrix, size: Size, window: Window, sure: Window | None
) -> tuple[Image.Image, tuple[Image.Image, Image.Image] | None]:
    """A mask of what the art touches in `window`; and in `sure`, its colours and where it is
    solid. Many cards have the same art in the same place."""
    a, b, c, d, e, f = onto
    layer = art.picture.reduce(shrink).transform(
        size, Image.Transform.AFFINE, (a, c, e, b, d, f), Image.Resampling.BILINEAR
    )
    touched = layer.crop(window).getchannel("A").filter(ImageFilter.BoxBlur(1))
    touched = touched.point([0] + [255] * 255)
    if not sure:
        return touched, None
    part = layer.crop(sure)
    solid = opaque_part(part).filter(ImageFilter.BoxBlur(1)).point([0] * 255 + [255])
    return touched, (part.convert("RGB"), solid)


def _fitted(content: Content, box: Box, size: tuple[int, int]) -> Box:
    """Where the whole picture lies; the box may show only a part of it."""
    fit, zoom = content.get("fit", "fit"), content.get("zoom", 1)
    scale = (max if fit == "fill" else min)(box.width / size[0], box.height / size[1])
    width, height = box[2:] if fit == "stretch" else (size[0] * scale, size[1] * scale)
    sides = []
    for axis, length, focus in zip(
        (0, 1), (width, height), content.get("focus", (0.5, 0.5)), strict=True
    ):
        shown = min(length, box[axis + 2])
        start = box[axis] + (box[axis + 2] - shown) * focus
        hidden = min(max(focus * length * zoom - shown / 2, 0), length * zoom - shown)
        sides.append((start - hidden, length * zoom))
    (x, width), (y, height) = sides
    return Box(x, y, width, height)
