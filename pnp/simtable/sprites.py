"""What one piece or button looks like from above, upright and with a transparent surround."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from PIL import Image, ImageDraw

from pnp.simtable import text_metrics
from pnp.simtable.observations import Button, Piece, rgb_of
from pnp.table.sheets import DIE_CELLS

ImageOf = Callable[[str], Image.Image]  # an asset by its link; it may be reduced
Size = tuple[int, int]

MAX_SIDE = 4096
MAX_LABEL = 300  # characters; scripts decide how long labels are, and how large
_SMOOTHING = 3  # shapes are drawn this much larger, then reduced
_CARD_SHAPES = {0: "rounded", 1: "square", 2: "hexagon", 3: "hexagon", 4: "circle"}
_TILE_SHAPES = {0: "square", 1: "hexagon", 2: "circle", 3: "rounded"}
_PIPS = ("4", "26", "246", "0268", "02468", "023568")  # by value, cells of a 3 x 3 grid
_PAPER, _INK = "#f5f0e4", "#2b2620"


@lru_cache(maxsize=64)
def _mask(shape: str, size: Size) -> Image.Image:
    smoothing = _SMOOTHING if max(size) < 500 else 1
    mask = Image.new("L", (size[0] * smoothing, size[1] * smoothing))
    pen, (right, bottom) = ImageDraw.Draw(mask), (mask.width - 1, mask.height - 1)
    if shape == "circle":
        pen.ellipse((0, 0, right, bottom), 255)
    elif shape == "hexagon":
        pen.regular_polygon((right / 2, bottom / 2, max(1, min(right, bottom) / 2)), 6, fill=255)
    else:
        radius = {"rounded": 0.06, "die": 0.18, "button": 0.16}.get(shape, 0) * min(mask.size)
        pen.rounded_rectangle((0, 0, right, bottom), radius, 255)
    return mask.reduce(smoothing)


def _cut(image: Image.Image, shape: str) -> Image.Image:
    image.putalpha(_mask(shape, image.size))
    return image


def _pixels(width: float, depth: float, scale: float) -> Size:
    across, along = (max(1, min(MAX_SIDE, round(abs(side) * scale))) for side in (width, depth))
    return across, along


def _write(image: Image.Image, text: str, centre: float, size: float, colour: str) -> None:
    """Centred text, wrapped and shrunk to fit across the image."""
    text = text_metrics.without_markup(text)[:MAX_LABEL]
    lines = "\n".join(text_metrics.wrap(text, size, True, image.width * 0.8))
    size *= min(1, image.width * 0.8 / max(1, text_metrics.width_of(lines, size, True)))
    place, font = (image.width / 2, image.height * centre), text_metrics.font(size, True)
    ImageDraw.Draw(image).text(place, lines, colour, font, "mm", size * 0.15, "center")


def _printed(
    piece: Piece, surface: dict[str, Any], image_of: ImageOf, scale: float, shows_back: bool
) -> Image.Image:
    """A card's cell of its sheet, or a tile's picture. The picture decides the width."""
    columns = rows = 1
    slot = surface.get("CardID", 0) % 100
    if sheet := surface.get("Sheet"):
        link, shape = (
            sheet["BackURL" if shows_back else "FaceURL"],
            _CARD_SHAPES[sheet.get("Type", 0)],
        )
        if not shows_back or sheet.get("UniqueBack"):
            columns, rows = sheet["NumWidth"], sheet["NumHeight"]
    else:
        custom = surface["CustomImage"]
        link = (shows_back and custom.get("ImageSecondaryURL")) or custom["ImageURL"]
        shape = _TILE_SHAPES[(custom.get("CustomTile") or {}).get("Type", 0)]
        if custom.get("CustomDice") == {"Type": 1}:
            columns, rows, slot, shape = 3, 3, DIE_CELLS[surface["Side"] - 1], "die"
    image = image_of(link)
    row, column = divmod(slot % (columns * rows), columns)
    width, height = image.width / columns, image.height / rows
    cell = (column * width, row * height, (column + 1) * width, (row + 1) * height)
    stretch = piece.scale_x / piece.scale_z * width / height
    size = _pixels(piece.depth * stretch, piece.depth, scale)
    face = image.resize(size, Image.Resampling.LANCZOS, cell, reducing_gap=2)
    if piece.kind == "Custom_Token":
        return face.convert("RGBA")
    face = _cut(face.convert("RGB"), shape)
    return _on_a_base(face) if piece.kind == "Figurine_Custom" else face


def _on_a_base(figure: Image.Image) -> Image.Image:
    """From above a standee is only an edge, so it is drawn as if it leaned back."""
    width, height = figure.size
    margin = max(1, width // 6)
    standee = Image.new("RGBA", (width + 2 * margin, height + 2 * margin))
    base = (0, height - margin, standee.width - 1, standee.height - 1)
    ImageDraw.Draw(standee).ellipse(base, "#e8e6e1", "#8f8a7e")
    standee.paste(figure, (margin, margin), figure)
    return standee


def _pawn(size: Size, tint: tuple[int, ...]) -> Image.Image:
    pawn = Image.new("RGB", size, tint)
    pawn.paste("black", mask=Image.radial_gradient("L").resize(size).point(lambda v: v // 3))
    head = Image.new("RGB", (max(1, size[0] // 2), max(1, size[1] // 2)), tint)
    head.paste("white", mask=Image.radial_gradient("L").resize(head.size).point(_shine))
    pawn.paste(head, (size[0] // 4, size[1] // 4), _mask("circle", head.size))
    return _cut(pawn, "circle")


def _shine(level: int) -> int:
    return max(0, 120 - level)


def _die(piece: Piece, size: Size, tint: tuple[int, ...], masked: bool) -> Image.Image:
    side = min(size[0] * _SMOOTHING, MAX_SIDE)
    die, ink = Image.new("RGB", (side, side), tint), _INK if sum(tint) > 380 else _PAPER
    if masked or not (piece.kind.startswith("Die_6") and piece.value in range(1, 7)):
        _write(die, "?" if masked else str(piece.value), 0.5, side * 0.55, ink)
    else:
        for cell in _PIPS[int(piece.value or 1) - 1]:
            centre = [side * (0.25 + 0.25 * step) for step in divmod(int(cell), 3)[::-1]]
            ImageDraw.Draw(die).circle(centre, side * 0.09, ink)
    return _cut(die.resize(size), "die" if piece.kind.startswith("Die_6") else "hexagon")


def _bag(piece: Piece, size: Size, tint: tuple[int, ...]) -> Image.Image:
    bag = Image.new("RGB", size, tint)
    shade = Image.radial_gradient("L").resize(size).point(lambda level: level * level // 300)
    bag.paste("#1c140c", mask=shade)
    _write(bag, piece.name, 0.44, size[0] * 0.14, _PAPER)
    _write(
        bag,
        "endless" if piece.type == "Infinite" else str(len(piece.contents)),
        0.74,
        size[0] * 0.13,
        _PAPER,
    )
    return _cut(bag, "circle")


def _counter(piece: Piece, size: Size) -> Image.Image:
    counter = Image.new("RGB", size, "#2b3036")
    width, height = size
    window = (width * 0.1, height * 0.26, width * 0.9, height * 0.74)
    ImageDraw.Draw(counter).rounded_rectangle(window, width * 0.05, "#cfdcc0")
    _write(counter, str(piece.value), 0.5, height * 0.4, _INK)
    _write(counter, piece.name, 0.13, height * 0.15, _PAPER)
    _write(counter, "\u2212      +", 0.87, height * 0.18, _PAPER)
    return _cut(counter, "die")


def _words(piece: Piece, ink: tuple[int, ...], scale: float) -> Image.Image:
    text = text_metrics.without_markup(piece.text)[:MAX_LABEL]
    type_size = min(abs(piece.depth) * scale, MAX_SIDE / max(8, text_metrics.width_of(text, 1)))
    height = 1.4 * type_size * (text.count("\n") + 1)
    size = _pixels(text_metrics.width_of(text, type_size) + type_size, height, 1)
    words = Image.new("RGBA", size, (*ink, 0))
    centre, font = (size[0] / 2, size[1] / 2), text_metrics.font(type_size)
    ImageDraw.Draw(words).text(centre, text, ink, font, "mm", align="center")
    return words


def _booklet(piece: Piece, size: Size) -> Image.Image:
    booklet = Image.new("RGB", size, _PAPER)
    pen, (width, height) = ImageDraw.Draw(booklet), size
    pen.rectangle((0, 0, width, height * 0.36), "#3b3f52")
    _write(booklet, piece.name, 0.18, width * 0.11, _PAPER)
    for line in range(8):
        top, right = height * (0.45 + 0.06 * line), width * (0.88 - 0.3 * (line % 4 == 3))
        pen.rectangle((width * 0.12, top, right, top + height * 0.012), "#c9c1ae")
    return _cut(booklet, "square")


def piece_sprite(
    piece: Piece, surface: dict[str, Any], image_of: ImageOf, scale: float, masked: bool
) -> Image.Image:
    """`scale` is in pixels for each of the table's units."""
    if surface.get("Sheet") or surface.get("CustomImage"):
        try:
            return _printed(piece, surface, image_of, scale, masked or piece.face_down)
        except (OSError, LookupError, TypeError, ValueError, ArithmeticError, AttributeError):
            pass  # TTS shows a blank piece too when its picture cannot be had
    size = _pixels(piece.width, piece.depth, scale)
    tint = tuple(bytes.fromhex(surface["Tint"][1:7]))
    if piece.type == "Dice":
        return _die(piece, size, tint, masked)
    if piece.type in ("Bag", "Infinite"):
        return _bag(piece, size, tint)
    if piece.kind == "PlayerPawn":
        return _pawn(size, tint)
    if piece.kind == "Counter":  # it and words read upright at rotY 0, a card at 180
        return _counter(piece, size).rotate(180)
    if piece.kind == "3DText":
        return _words(piece, rgb_of(surface.get("Ink") or {}), scale).rotate(180)
    if piece.kind in ("Custom_PDF", "Notecard"):
        return _booklet(piece, size)
    return _cut(
        Image.new("RGB", size, tint), "rounded" if piece.type in ("Card", "Deck") else "square"
    )


def button_sprite(button: Button, scale: float) -> Image.Image:
    label = text_metrics.without_markup(button.label)[:MAX_LABEL]
    text_size = min(button.font_size * scale, MAX_SIDE / max(8, text_metrics.width_of(label, 1)))
    lines = label.count("\n") + 1
    text = text_metrics.width_of(label, button.font_size) * 1.1, lines * button.font_size * 1.4
    size = _pixels(max(button.width, text[0]), max(button.depth, text[1]), scale)
    sprite = Image.new("RGBA", size, f"{button.font_colour[:7]}00")
    if button.clickable and (opacity := int(button.colour[7:], 16)):
        plate = _mask("button", _pixels(button.width, button.depth, scale))
        corner = ((size[0] - plate.width) // 2, (size[1] - plate.height) // 2)
        sprite.paste(f"{button.colour[:7]}00", (0, 0, *size))
        sprite.paste(f"{button.colour[:7]}{opacity:02x}", corner, plate)
    if label:
        centre, font = (size[0] / 2, size[1] / 2), text_metrics.font(text_size)
        pen = ImageDraw.Draw(sprite)
        pen.text(centre, label, button.font_colour, font, "mm", text_size * 0.2, "center")
    return sprite
