"""The card images as files, and whether one shows the same as a piece on a print sheet."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw

from pnp import outputs
from pnp.check.built import Built
from pnp.check.printed.card_image import BLOCK, CardImage
from pnp.check.printed.objects import shrunk_pictures
from pnp.check.printed.pieces import PrintedPiece
from pnp.drawing.geometry import hexagon_points
from pnp.drawing.items import Box
from pnp.errors import Place, Problem
from pnp.render.png import read_png
from pnp.render.png_reading import lazy_pixels
from pnp.source.model import Deck
from pnp.units import INCH, PRINT_DPI

_WIDE = 8  # blocks a side, where a picture was shrunk in two ways
_EDGE = 3  # blocks; a cut line reaches this far into a piece
_NOISE = 24  # levels of 255
_HUGE = 20_000_000  # pixels
_TINT = 5  # levels, over half of the card


def is_huge(deck: Deck) -> bool:
    """Whether its image is so large that only one may be in memory."""
    return deck.width * deck.height * (PRINT_DPI / INCH) ** 2 > _HUGE


class BadImage(Exception):
    """The message says what is wrong with the file."""


def check_stray_images(built: Built) -> Iterator[Problem]:
    wanted = {built.folder / outputs.card_image(card.key) for _, card in built.project.faces()}
    for file in sorted(set((built.folder / "cards").rglob("*.png")) - wanted):
        if not file.name.startswith("."):
            message = "this image is no card of the game; move it out of the card images"
            yield Problem(message, Place(file))


def read_image(file: Path, deck: Deck) -> CardImage:
    """Raises BadImage."""
    if not file.is_file():
        raise BadImage("the card has no image")
    wanted = [side * PRINT_DPI / INCH for side in (deck.width, deck.height)]
    try:
        image = read_png(data := file.read_bytes())
        if any(abs(has - needs) > 0.51 for has, needs in zip(image.size, wanted, strict=True)):
            sizes = "{} x {} pixels, not {:.0f} x {:.0f}".format(*image.size, *wanted)
            raise BadImage(f"the image is {sizes}")
        if (dpi := round(image.info.get("dpi", (PRINT_DPI,))[0])) != PRINT_DPI:
            raise BadImage(f"the image is marked {dpi} dpi, not {PRINT_DPI}")
        return CardImage(lazy_pixels(data, image))
    except (OSError, ValueError, SyntaxError):
        raise BadImage("the image is damaged") from None


def image_shows(image: CardImage, piece: PrintedPiece, deck: Deck) -> bool:
    """Whether the two agree, inside the cut and on the piece's page."""
    across, down = image.width / deck.width, image.height / deck.height
    x, y, width, height = piece.shown
    left, top = max(0, round(x * across)), max(0, round(y * down))
    right = min(image.width, round((x + width) * across))
    bottom = min(image.height, round((y + height) * down))
    if min(right - left, bottom - top) <= 2 * _EDGE * BLOCK:
        return True
    printed = piece.look_at((across, 0, 0, down, -left, -top), (right - left, bottom - top))
    part = (
        image if printed.size == image.size else CardImage(image.crop((left, top, right, bottom)))
    )
    blocks = ImageChops.difference(part.means(BLOCK), printed.means(BLOCK))
    cut = Box(-left / BLOCK, -top / BLOCK, image.width / BLOCK, image.height / BLOCK)
    inside = _inside(deck.outline, cut, blocks.size)
    difference = ImageChops.darker(largest_channel(blocks), inside)
    if not _is_tinted(counts := difference.histogram()) and not any(counts[_NOISE:]):
        return True
    # Fine patterns differ with the way of shrinking them, so these are held to their means.
    means = (each.means(_WIDE * BLOCK) for each in (part, printed))
    coarse = largest_channel(ImageChops.difference(*means)).resize(difference.size)
    coarse = ImageChops.darker(difference, coarse.point(lambda level: level - 2 * _TINT))
    for x, y, width, height in shrunk_pictures(piece):
        sides = (
            x * across - left,
            y * down - top,
            (x + width) * across - left,
            (y + height) * down - top,
        )
        first, second, third, fourth = (round(side / BLOCK) for side in sides)
        window = first - 1, second - 1, third + 1, fourth + 1
        difference.paste(coarse.crop(window), window)
    if _is_tinted(counts := difference.histogram()):
        return False
    if not any(counts[_NOISE:]):
        return True
    # Rounding may move a letter or an edge by one pixel.
    blocks = difference.point(lambda level: 255 * (level >= _NOISE))
    first, second, third, fourth = blocks.getbbox() or (0, 0, 0, 0)
    window = (first - 1) * BLOCK, (second - 1) * BLOCK, (third + 1) * BLOCK, (fourth + 1) * BLOCK
    one, other = part.pixels.crop(window), printed.pixels.crop(window)
    beyond = ImageChops.lighter(
        beyond_neighbours(one, other), beyond_neighbours(other, one)
    ).reduce(BLOCK)
    suspect = blocks.crop((first - 1, second - 1, third + 1, fourth + 1))
    return not any(beyond.histogram(suspect)[_NOISE:])


def _is_tinted(counts: list[int]) -> bool:
    return sum(counts[_TINT:]) > sum(counts) / 2


def largest_channel(image: Image.Image) -> Image.Image:
    red, green, blue = image.split()
    return ImageChops.lighter(ImageChops.lighter(red, green), blue)


def beyond_neighbours(one: Image.Image, other: Image.Image) -> Image.Image:
    """How far each pixel of `one` is outside the range of those around it in `other`."""
    low = high = other
    for x, y in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        low = ImageChops.darker(low, ImageChops.offset(low, x, y))
        high = ImageChops.lighter(high, ImageChops.offset(high, x, y))
    over, under = ImageChops.subtract(one, high), ImageChops.subtract(low, one)
    return largest_channel(ImageChops.lighter(over, under))


@lru_cache(maxsize=2)
def _inside(outline: str, cut: Box, size: tuple[int, int]) -> Image.Image:
    """A mask of the blocks that are surely the card's."""
    mask = Image.new("L", size)
    pen = ImageDraw.Draw(mask)
    corners = cut.x, cut.y, cut.x + cut.width, cut.y + cut.height
    if outline == "circle":
        pen.ellipse(corners, fill=255, outline=0, width=_EDGE + 1)
    elif outline == "hexagon":
        points = hexagon_points(cut)
        pen.polygon(points, fill=255)
        pen.line([*points, *points[:2]], fill=0, width=2 * _EDGE + 1, joint="curve")
    else:
        pen.rectangle(corners, fill=255)
    pen.rectangle((0, 0, size[0] - 1, size[1] - 1), outline=0, width=_EDGE)
    return mask
