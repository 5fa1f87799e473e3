"""Pictures for the Workshop page: the table, and cards laid out on it."""

import io
import math
from collections.abc import Iterator, Sequence
from pathlib import Path

from PIL import Image, ImageDraw, ImageFilter, ImageOps

from pnp import outputs
from pnp.render.png import read_png
from pnp.simtable.picture import showcase
from pnp.source.model import Card, Deck, Project
from pnp.table.links import file_name
from pnp.table.reading import State
from pnp.units import INCH, PRINT_DPI

SIZE = (1920, 1080)
MAX_BYTES = 1_000_000  # Steam refuses a preview of a megabyte
CARDS_A_PICTURE = 10
MAX_CARD_PICTURES = 5
_MARGIN = 60
_GAP = 36


def previews(
    project: Project, folder: Path, save: State, chosen: Sequence[str]
) -> dict[str, bytes]:
    """JPEG files by name. The cards shown are those `chosen`, or else some of each deck."""
    pictures = {"1-table.jpg": _table(save, folder / outputs.ASSETS)}
    for number, faces in enumerate(_groups(project, chosen), 2):
        pictures[f"{number}-cards.jpg"] = _spread(faces, folder)
    return {name: steam_jpeg(picture) for name, picture in pictures.items()}


def _table(save: State, assets: Path) -> Image.Image:
    def image_of(link: str) -> Image.Image:
        with Image.open(assets / file_name(link)) as picture:
            return picture.copy()

    return showcase(save, image_of, width=SIZE[0])


def _groups(project: Project, chosen: Sequence[str]) -> Iterator[list[tuple[Deck, Card]]]:
    if chosen:
        faces = {card.key: (deck, card) for deck, card in project.faces()}
        for start in range(0, len(chosen), CARDS_A_PICTURE):
            yield [faces[key] for key in chosen[start : start + CARDS_A_PICTURE]]
        return
    groups: dict[tuple[str, str], list[tuple[Deck, Card]]] = {}
    for deck in project.decks:
        together = deck.id if deck.kind == "cards" else ""  # tokens are too small to show apart
        groups.setdefault((deck.kind, together), []).extend((deck, card) for card in deck.cards)
    ranked = sorted(groups.items(), key=lambda pair: (pair[0][0] != "cards", -len(pair[1])))
    for group in [group for _, group in ranked if group][:MAX_CARD_PICTURES]:
        deck = group[0][0]
        backs = [(deck, back) for back in deck.backs[:1] if deck.kind == "cards"]
        count = min(len(group), CARDS_A_PICTURE - len(backs))
        yield [group[index * len(group) // count] for index in range(count)] + backs


def _spread(faces: Sequence[tuple[Deck, Card]], folder: Path) -> Image.Image:
    """The faces in the rows that show them largest, each to the same scale."""
    widest = max(deck.width for deck, _ in faces)
    tallest = max(deck.height for deck, _ in faces)

    def scale_with(columns: int) -> float:
        counts = columns, math.ceil(len(faces) / columns)
        room = [
            (side - 2 * _MARGIN - _GAP * (n - 1)) / n for side, n in zip(SIZE, counts, strict=True)
        ]
        return min(room[0] / widest, room[1] / tallest)

    columns = max(range(1, len(faces) + 1), key=scale_with)
    rows = math.ceil(len(faces) / columns)
    scale = min(scale_with(columns), PRINT_DPI / INCH)  # never beyond the images' own size
    step = widest * scale + _GAP, tallest * scale + _GAP
    placed = []
    shadows = Image.new("L", SIZE)
    for index, (deck, card) in enumerate(faces):
        row, column = divmod(index, columns)
        in_row = min(columns, len(faces) - row * columns)
        size = max(1, round(deck.width * scale)), max(1, round(deck.height * scale))
        left = round(SIZE[0] / 2 + (column - (in_row - 1) / 2) * step[0] - size[0] / 2)
        top = round(SIZE[1] / 2 + (row - (rows - 1) / 2) * step[1] - size[1] / 2)
        image: Image.Image = read_png((folder / outputs.card_image(card.key)).read_bytes())
        image = image.resize(size, Image.Resampling.LANCZOS, reducing_gap=2)
        mask = outline_mask(deck, size, radius=8.5 * scale)
        shadows.paste(110, (left + 3, top + 8), mask)
        placed.append((image, (left, top), mask))
    glow = Image.radial_gradient("L").resize(SIZE, Image.Resampling.BILINEAR)
    picture = ImageOps.colorize(glow, "#fffaf0", "#e3d3b4")
    picture.paste("black", mask=shadows.filter(ImageFilter.BoxBlur(9)))
    for image, corner, mask in placed:
        picture.paste(image, corner, mask)
    return picture


def outline_mask(deck: Deck, size: tuple[int, int], radius: float) -> Image.Image:
    fine = 3  # drawn larger, for a smooth edge
    width, height = size[0] * fine, size[1] * fine
    mask = Image.new("L", (width, height))
    pen = ImageDraw.Draw(mask)
    if deck.outline == "circle":
        pen.ellipse((0, 0, width, height), 255)
    elif deck.outline == "hexagon":
        corners = ((0, 2), (1, 0), (3, 0), (4, 2), (3, 4), (1, 4))
        pen.polygon([(width * x / 4, height * y / 4) for x, y in corners], 255)
    else:
        pen.rounded_rectangle(
            (0, 0, width, height), radius * fine * (deck.outline == "rounded"), 255
        )
    return mask.reduce(fine)


def steam_jpeg(picture: Image.Image) -> bytes:
    """The best quality that Steam takes."""
    for quality in (92, 85, 75, 60, 40, 15):
        stream = io.BytesIO()
        picture.convert("RGB").save(stream, "JPEG", quality=quality)
        if stream.tell() < MAX_BYTES:
            break
    return stream.getvalue()
