"""Art files as small pictures of their own, read without the builder."""

import io
import re
import warnings
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from PIL import Image, ImageChops, ImageOps
from xxhash import xxh3_128_digest

from pnp.check.printed.images import largest_channel
from pnp.check.printed.shapes import Rgb
from pnp.render.made_once import MadeOnce

_SIDE = 192  # pixels
_MOST_KEPT = 256  # pictures
_THUMBNAIL = (16, 16)
_GAP = 8  # a picture is first reduced to no less than this many times a thumbnail, which is quick
_NOISE = 14  # levels of 255, in a thumbnail
_SVG = re.compile(rb"<(\w+:)?svg\b")
# Another reader would not draw these as the builder does, or might be slow or open other files.
_UNCERTAIN = re.compile(
    rb"<(\w+:)?(filter|image|text|flowRoot|foreignObject|pattern|!ENTITY|hatch|solid[cC]olor)\b"
    rb"|<(\w+:)?mesh|\b(var|[\w-]*color|device-\w+|light-dark|\w*lab|\w*lch|hwb)\(|(?i:windowtext)"
)
_OPAQUE = [0] * 250 + [255] * 6

_embedded: MadeOnce[Image.Image] = MadeOnce(10_000)  # thumbnails, by the picture's content


def is_svg(file: Path) -> bool:
    with file.open("rb") as stream:
        return file.suffix.lower() in (".svg", ".svgz") or bool(_SVG.search(stream.read(200)))


@lru_cache(maxsize=_MOST_KEPT)
def small_picture(
    file: Path, colour: Rgb, changed: int
) -> tuple[Image.Image, tuple[int, int]] | None:
    """In RGBA, with the file's own size. `colour` is an SVG's currentColor, and `changed` the time
    of the file's last edit. None if the file cannot serve as evidence."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return _read_svg(file, colour) if is_svg(file) else _read_raster(file)
    except (OSError, ValueError, SyntaxError, RuntimeError, Image.DecompressionBombError):
        return None


def _read_svg(file: Path, colour: Rgb) -> tuple[Image.Image, tuple[int, int]] | None:
    import resvg_py

    if _UNCERTAIN.search(data := file.read_bytes()):
        return None
    png = resvg_py.svg_to_bytes(
        svg_string=data.decode("utf-8-sig"),
        width=_SIDE,
        height=_SIDE,
        dpi=96,
        style_sheet=f"svg {{ color: #{bytes(colour).hex()} }}",
        skip_system_fonts=True,
    )
    picture = Image.open(io.BytesIO(png)).convert("RGBA")
    return picture, picture.size


def _read_raster(file: Path) -> tuple[Image.Image, tuple[int, int]] | None:
    picture: Image.Image
    with Image.open(file) as picture:
        size, profile = picture.size, picture.info.get("icc_profile")
        picture.draft(None, (_SIDE, _SIDE))
        drafted = picture.size
        ImageOps.exif_transpose(picture, in_place=True)
    size = size if picture.size == drafted else (size[1], size[0])
    if picture.mode.startswith("I"):
        picture = picture.point(lambda level: level / 257).convert("L")
    if picture.has_transparency_data or picture.mode not in ("RGB", "L", "CMYK"):
        picture = picture.convert("RGBA")
    picture.thumbnail((_SIDE, _SIDE), Image.Resampling.BOX)
    if profile:
        from PIL import ImageCms

        mode = "RGBA" if picture.mode == "RGBA" else "RGB"
        try:
            source, srgb = (
                ImageCms.ImageCmsProfile(io.BytesIO(profile)),
                ImageCms.createProfile("sRGB"),
            )
            picture = ImageCms.profileToProfile(picture, source, srgb, outputMode=mode) or picture
        except (ImageCms.PyCMSError, OSError):
            return None
    return picture.convert("RGBA"), size


def opaque_part(picture: Image.Image) -> Image.Image:
    return picture.getchannel("A").point(_OPAQUE)


class Same:
    """A picture as a key. It equals another only if both hold the very same picture."""

    def __init__(self, picture: Image.Image) -> None:
        self.picture = picture

    def __hash__(self) -> int:
        return id(self.picture)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Same) and other.picture is self.picture


def embeds(image: Any, art: Image.Image) -> bool:
    """Whether a picture inside a PDF is that art file. Each is decoded once."""
    key = xxh3_128_digest(image.get_data()), image.get_px_size()
    return _looks_like(Same(_embedded.get(key, partial(_embedded_thumbnail, image))), Same(art))


def _embedded_thumbnail(image: Any) -> Image.Image:
    picture: Image.Image = image.get_bitmap().to_pil()
    picture = picture if picture.mode == "RGB" else picture.convert("RGB")
    return picture.resize(_THUMBNAIL, Image.Resampling.BILINEAR, reducing_gap=_GAP)


@lru_cache(maxsize=_MOST_KEPT)
def _looks_like(thumbnail: Same, art: Same) -> bool:
    wanted = art.picture.resize(_THUMBNAIL, Image.Resampling.BILINEAR)
    difference = ImageChops.difference(thumbnail.picture, wanted.convert("RGB"))
    counts = largest_channel(difference).histogram(opaque_part(wanted))
    return sum(counts[_NOISE:]) <= sum(counts) / 20


def main_colours(picture: Image.Image) -> list[Rgb]:
    """The flat colours that each fill a tenth of the picture's middle."""
    width, height = picture.size
    middle = picture.crop((width // 4, height // 4, width * 3 // 4 + 1, height * 3 // 4 + 1))
    area = middle.width * middle.height
    counted: Any = middle.getcolors(area)
    return [colour[:3] for count, colour in counted if colour[3] == 255 and count > area / 10]
