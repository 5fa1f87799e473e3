"""The table seen from above."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from PIL import Image, ImageDraw, ImageFilter, ImageOps

from pnp.simtable.geometry import footprint, on_view
from pnp.simtable.in_play import table_in_play
from pnp.simtable.knowledge import is_masked
from pnp.simtable.observations import SPECTATOR, Button, Line, Piece
from pnp.simtable.opening import is_marked_out, opening_table
from pnp.simtable.screen import lay_out
from pnp.simtable.screen_picture import draw_screen
from pnp.simtable.sprites import MAX_SIDE, ImageOf, button_sprite, piece_sprite
from pnp.simtable.table import Table
from pnp.table.plan import Area

THUMBNAIL = 256
_PLAIN_KINDS = ("BlockSquare", "Custom_PDF")

_WOOD, _WOOD_EDGE = "#5a3a22", "#382214"
# The colours of the floor, and of the felt in its middle and at its edge.
_DIM, _BRIGHT = ("#17130f", "#2f6b4f", "#173c2d"), ("#f0e6d2", "#55b585", "#38906a")
_RIM = 1.6  # the widths in this module are in the table's units
_HAND_ROOM = 6.5
_MARGIN = 1.2
_CLOSE_UP = 16
_GLOW = 0.13
_SHADOW = 0.1
_SMOOTH = Image.Resampling.BILINEAR
_SNAP_MARK = 0.07
_FLAT = 0.05  # a piece this nearly level with a line lies on it
_WIDEST_LINE = 50  # pixels
_ROOM_FOR_SCREEN = 0.76  # of the usual zoom


class _Camera(NamedTuple):
    x: float
    z: float
    scale: float  # pixels for each unit
    size: tuple[int, int]
    light: tuple[str, str, str] = _DIM

    def point(self, x: float, z: float) -> tuple[float, float]:
        across, down = (x - self.x) * self.scale, (self.z - z) * self.scale
        return self.size[0] / 2 + across, self.size[1] / 2 + down

    def is_near(self, thing: Piece | Button) -> bool:
        return all(abs(part) < MAX_SIDE + max(self.size) for part in self.point(thing.x, thing.z))

    def box(self, half_width: float, half_depth: float) -> tuple[float, ...]:
        return (*self.point(-half_width, half_depth), *self.point(half_width, -half_depth))


def _seen(table: Table, seat: str | None) -> list[Piece]:
    viewers = [seat] if seat else [*table.seated, SPECTATOR]
    return [piece for piece in on_view(table) if not piece.invisible_to.issuperset(viewers)]


def _laid_out(table: Table) -> list[Piece]:
    return [piece for piece in _seen(table, None) if not piece.hand]


def _extent(table: Table, pieces: Sequence[Piece]) -> list[tuple[float, float]]:
    """The ranges of x and z that hold the pieces; without any, the table with its hands."""
    right, far = (side + _HAND_ROOM for side in table.half_size)
    corners = [corner for piece in pieces for corner in footprint(piece)]
    corners += [point for line in table.lines() if pieces for point in line.points]
    corners = [(x, z) for x, z in corners if abs(x) < 2 * right and abs(z) < 2 * far]
    axes = zip(*(corners or [(-right, -far), (right, far)]), strict=True)
    return [(min(axis) - _MARGIN, max(axis) + _MARGIN) for axis in axes]


def _wide_shot(table: Table, pieces: Sequence[Piece], width: int, zoom: float) -> _Camera:
    size, ranges = (width, width * 9 // 16), _extent(table, pieces)
    scale = min(side / (high - low) for side, (low, high) in zip(size, ranges, strict=True))
    return _Camera(sum(ranges[0]) / 2, sum(ranges[1]) / 2, scale * zoom, size)


def _close_up(table: Table, pieces: Sequence[Piece], pixels: int) -> _Camera:
    """A square that is filled with pieces, slid to where it shows the most faces. A table with
    areas is shown whole."""
    ranges = _extent(table, pieces)
    short, long = sorted(high - low for low, high in ranges)
    side = long if is_marked_out(table) else min(long, max(short, _CLOSE_UP))

    def centres(low: float, high: float) -> list[float]:
        play = max(0, high - low - side) / 2
        return [(low + high) / 2 + play * step / 8 for step in sorted(range(-8, 9), key=abs)]

    def faces_shown(centre: tuple[float, float]) -> int:
        return sum(
            1 if piece.face_down else 3
            for piece, corners in outlines
            if all(2 * max(abs(x - centre[0]), abs(z - centre[1])) < side for x, z in corners)
        )

    outlines = [(piece, footprint(piece)) for piece in pieces if piece.kind not in _PLAIN_KINDS]
    candidates = dict.fromkeys(product(centres(*ranges[0]), centres(*ranges[1])))
    return _Camera(*max(candidates, key=faces_shown), pixels / side, (pixels, pixels))


def _furniture(table: Table, camera: _Camera, image_of: ImageOf) -> Image.Image:
    picture = Image.new("RGB", camera.size, camera.light[0])
    half_width, half_depth = (side + 0.5 for side in table.half_size)
    rim = camera.box(half_width + _RIM, half_depth + _RIM)
    edge = max(1, round(0.15 * camera.scale))
    ImageDraw.Draw(picture).rounded_rectangle(rim, 2 * camera.scale, _WOOD, _WOOD_EDGE, edge)
    light = ImageOps.colorize(
        Image.radial_gradient("L"), camera.light[1], camera.light[2], blackpoint=40
    )
    felt = Image.new("1", camera.size)
    ImageDraw.Draw(felt).rounded_rectangle(camera.box(half_width, half_depth), camera.scale, 1)
    picture.paste(light.resize(camera.size, Image.Resampling.BILINEAR), mask=felt)
    if table.surface_link:
        with suppress(OSError, LookupError, ValueError):  # the felt stays if it cannot be had
            cloth = image_of(table.surface_link).convert("RGB")
            left, top, right, bottom = camera.box(*table.half_size)
            across, down = cloth.width / (right - left), cloth.height / (bottom - top)
            matrix = (across, 0, -left * across, 0, down, -top * down)
            shown = cloth.transform(camera.size, Image.Transform.AFFINE, matrix, _SMOOTH, 1, _WOOD)
            picture.paste(shown, mask=felt)
    return picture


def _turned(sprite: Image.Image, turn: float) -> Image.Image:
    angle = round(180 - turn, 1) % 360
    if angle % 90:  # a clear border lets the edges be smoothed
        sprite = ImageOps.expand(sprite.convert("RGBa"), 1)
    return sprite.rotate(angle, Image.Resampling.BICUBIC, expand=True).convert("RGBA")


def _corner(sprite: Image.Image, centre: tuple[float, float]) -> tuple[int, int]:
    return round(centre[0] - sprite.width / 2), round(centre[1] - sprite.height / 2)


def _halo(sprite: Image.Image, radius: float, strength: float) -> Image.Image:
    outline = ImageOps.expand(sprite.getchannel("A"), round(radius * 2) + 1)
    blurred = outline.filter(ImageFilter.BoxBlur(radius))
    return blurred.point([min(255, round(level * strength)) for level in range(256)])


def _draw_piece(picture: Image.Image, camera: _Camera, piece: Piece, sprite: Image.Image) -> None:
    x, y = camera.point(piece.x, piece.z)
    drop = _SHADOW * camera.scale
    layers = min(len(piece.contents) // 6 + 1, 5) if piece.type == "Deck" else 0
    shadow = _halo(sprite, drop, 0.5)
    picture.paste("black", _corner(shadow, (x + drop / 2, y + drop * (0.7 + layers * 0.4))), shadow)
    for layer in range(layers, 0, -1):
        edge = _corner(sprite, (x + layer * drop * 0.2, y + layer * drop * 0.4))
        picture.paste("#d9d4c7" if layer % 2 else "#8f8a7e", edge, sprite)
    if piece.highlight:
        glow = _halo(sprite, _GLOW * camera.scale, 4)
        picture.paste(piece.highlight[:7], _corner(glow, (x, y)), glow)
    picture.paste(sprite, _corner(sprite, (x, y)), sprite)


def _draw_line(picture: Image.Image, camera: _Camera, line: Line) -> None:
    """It is drawn larger and reduced, to be smooth."""
    points = [camera.point(x, z) for x, z in line.points]
    width = min(max(1.0, line.width * camera.scale), _WIDEST_LINE)
    xs, ys = zip(*points, strict=True)
    left, top = max(0, int(min(xs) - width)), max(0, int(min(ys) - width))
    right = min(picture.width, int(max(xs) + width) + 1)
    bottom = min(picture.height, int(max(ys) + width) + 1)
    if left < right and top < bottom:
        mask = Image.new("L", (3 * (right - left), 3 * (bottom - top)))
        path = [(3 * (x - left), 3 * (y - top)) for x, y in points]
        ImageDraw.Draw(mask).line(path, 220, round(3 * width), "curve")
        picture.paste(line.colour, (left, top), mask.reduce(3))


def _draw_snap_points(picture: Image.Image, camera: _Camera, table: Table) -> None:
    """TTS does not show them, but a designer needs to see those on a board."""
    pen, pieces = ImageDraw.Draw(picture, "RGBA"), on_view(table)
    loose = [(piece.x, piece.z) for piece in pieces if not piece.locked]
    boards = [
        Area(piece.x, piece.z, piece.width, piece.depth, piece.turn)
        for piece in pieces
        if piece.locked and piece.type == "Tile"
    ]
    for point in table.snap_points():
        is_on_board = any(board.holds(*point) for board in boards)
        if is_on_board and all(math.dist(point, each) > _SNAP_MARK for each in loose):
            pen.circle(camera.point(*point), _SNAP_MARK * camera.scale, "#ffffffb0", "#00000080")


def _scenery(table: Table, image_of: ImageOf, seat: str | None, camera: _Camera) -> Image.Image:
    picture = _furniture(table, camera, image_of)
    lines = sorted(table.lines(), key=lambda line: -line.y)
    for piece in filter(camera.is_near, _seen(table, seat)):
        while lines and lines[-1].y < piece.y + _FLAT * (not piece.locked):
            _draw_line(picture, camera, lines.pop())
        masked = seat is not None and is_masked(piece, seat)
        sprite = piece_sprite(piece, table.surface(piece.guid), image_of, camera.scale, masked)
        sprite = _turned(sprite, piece.turn)
        if piece.text:
            picture.paste(sprite, _corner(sprite, camera.point(piece.x, piece.z)), sprite)
        else:
            _draw_piece(picture, camera, piece, sprite)
        for button in piece.buttons:
            if button.faces_up and camera.is_near(button):
                sprite = _turned(button_sprite(button, camera.scale), button.turn)
                picture.paste(sprite, _corner(sprite, camera.point(button.x, button.z)), sprite)
    for line in lines:
        _draw_line(picture, camera, line)
    return picture


def draw_table(
    table: Table,
    image_of: ImageOf,
    seat: str | None = None,
    screen: bool = False,
    width: int = 1920,
    whole: bool = False,
) -> Image.Image:
    """A 16:9 picture of the pieces, or of the `whole` table, with nothing hidden; or as `seat`
    sees it from their side. `screen` adds the screen UI of that seat, or of a spectator."""
    framed = () if whole else _seen(table, seat)
    camera = _wide_shot(table, framed, width, _ROOM_FOR_SCREEN if screen and not whole else 1)
    picture = _scenery(table, cache(image_of), seat, camera)
    if any(piece.type == "Hand" and piece.hand == seat and piece.z > 0 for piece in table.pieces()):
        picture = picture.rotate(180)
    if screen:
        draw_screen(picture, lay_out(table, seat or SPECTATOR))
    return picture


def table_picture(save: Mapping[str, Any], image_of: ImageOf, width: int = 1920) -> Image.Image:
    """A 16:9 picture of a game that has just begun."""
    image_of = cache(image_of)
    table = opening_table(save, image_of)
    camera = _wide_shot(table, _laid_out(table), width, 1)
    picture = _scenery(table, image_of, None, camera)
    if is_marked_out(table):
        _draw_snap_points(picture, camera, table)
    return picture


def showcase(save: Mapping[str, Any], image_of: ImageOf, width: int) -> Image.Image:
    """A bright 16:9 picture of a game in progress; without rules, of one that has just begun."""
    image_of = cache(image_of)
    table = table_in_play(save) or opening_table(save, image_of)
    camera = _wide_shot(table, _laid_out(table), width, 1)._replace(light=_BRIGHT)
    return _scenery(table, image_of, None, camera)


def thumbnail(save: Mapping[str, Any], image_of: ImageOf) -> Image.Image:
    """The picture that TTS shows in its list of saves: a game that has just begun."""
    image_of = cache(image_of)
    table = opening_table(save, image_of)
    camera = _close_up(table, _laid_out(table), 2 * THUMBNAIL)
    return _scenery(table, image_of, None, camera).reduce(2)
