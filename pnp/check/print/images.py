"""Whether the card images are exactly the source's cards."""

from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from pnp import outputs
from pnp.check.built import Built
from pnp.check.likeness import look_alike
from pnp.errors import Place, Problem
from pnp.render.pixels import rasterise_each
from pnp.render.png import encode_png, read_png
from pnp.units import PRINT_DPI

_ALL = slice(None)


def check_images(built: Built, share: slice = _ALL) -> Iterator[Problem]:
    stamps = dict(list(built.stamps.items())[share])
    for key, expected in zip(stamps, rasterise_each(stamps.values()), strict=True):
        file = built.folder / outputs.card_image(key)
        if fault := _fault(file, expected):
            yield Problem(f"{fault}; run `pnp build` again", Place(file, card=key))


def check_stray_images(built: Built) -> Iterator[Problem]:
    wanted = {built.folder / outputs.card_image(card.key) for _, card in built.project.faces()}
    for file in sorted(set((built.folder / "cards").rglob("*.png")) - wanted):
        if not file.name.startswith("."):
            message = "this image is no card of the game; move it out of the card images"
            yield Problem(message, Place(file))


def _fault(file: Path, expected: Image.Image) -> str | None:
    if not file.is_file():
        return "the card has no image"
    data = file.read_bytes()
    if data == encode_png(expected):  # quicker than decoding
        return None
    try:
        with read_png(data) as image:
            if image.size != expected.size:
                return "the image is {} x {} pixels, not {} x {}".format(
                    *image.size, *expected.size
                )
            dpi = round(image.info.get("dpi", (PRINT_DPI,))[0])
            is_alike = look_alike(image.convert("RGB"), expected)
    except (OSError, ValueError, SyntaxError):
        return "the image is damaged"
    if not is_alike:
        return "the image does not show this card as the source has it"
    return None if dpi == PRINT_DPI else f"the image is marked {dpi} dpi, not {PRINT_DPI}"
