"""Picture files as upright sRGB pixels, at the size that a page needs."""

import io
import math
import sys
import warnings
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import cast

from PIL import Image, ImageChops, ImageOps

from pnp.drawing.colours import hex_code
from pnp.drawing.items import Artwork, Colour
from pnp.drawing.picture_files import MAX_SECONDS, lies_sideways, too_slow
from pnp.errors import Place, failure
from pnp.render.stamp import Bitmap
from pnp.time_limit import run_in_process
from pnp.units import pixels

Size = tuple[int, int]

_JPEG_QUALITY = 92
_FLAT_ART_COLOURS = 256  # a picture with no more is line art, which JPEG would smudge
_OPAQUE = 128  # the smoothed edge of a drawing may be a little see-through
_MAX_SVG_PIXELS = 40_000_000
_MOST_RAW_PIXELS = 20_000_000


@dataclass(frozen=True, slots=True)
class EncodedImage:
    width: int
    height: int
    data: bytes
    filter: str  # the PDF filter that decodes `data`; empty for raw pixels
    is_grey: bool
    alpha: bytes = b""  # deflated


Encoder = Callable[[Bitmap, Size], EncodedImage]


def size_needed(artwork: Artwork, span: tuple[float, float], dpi: float) -> Size:
    """The pixels for an artwork drawn over `span` points: no more than the file has."""
    wanted = pixels(span[0], dpi), pixels(span[1], dpi)
    if artwork.is_scalable:
        shrink = min(1.0, math.sqrt(_MAX_SVG_PIXELS / (wanted[0] * wanted[1])))
        return max(1, int(wanted[0] * shrink)), max(1, int(wanted[1] * shrink))
    return min(wanted[0], round(artwork.width)), min(wanted[1], round(artwork.height))


def encode_raw(bitmap: Bitmap, size: Size) -> EncodedImage:
    """Lossless and quick, for a PDF that is only going to be turned into pixels."""
    colour, alpha = _channels(bitmap, size)
    return EncodedImage(*size, colour.tobytes(), "", colour.mode == "L", alpha)


def encode_for_pixels(bitmap: Bitmap, size: Size) -> EncodedImage:
    """Raw pixels are copied several times on their way, which a board's art cannot afford."""
    return (encode_raw if size[0] * size[1] <= _MOST_RAW_PIXELS else encode_for_print)(bitmap, size)


@lru_cache(maxsize=1)  # a board's art is wanted twice in a row, and is large to read again
def encode_for_print(bitmap: Bitmap, size: Size) -> EncodedImage:
    colour, alpha = _channels(bitmap, size)
    is_grey = colour.mode == "L"
    if colour.getcolors(_FLAT_ART_COLOURS):
        return EncodedImage(*size, _deflated(colour), "FlateDecode", is_grey, alpha)
    jpeg = io.BytesIO()
    colour.save(jpeg, "JPEG", quality=_JPEG_QUALITY, subsampling=0)
    return EncodedImage(*size, jpeg.getvalue(), "DCTDecode", is_grey, alpha)


def _deflated(image: Image.Image) -> bytes:
    deflater, (width, height) = zlib.compressobj(), image.size
    bands = (image.crop((0, top, width, min(top + 256, height))) for top in range(0, height, 256))
    return b"".join([*(deflater.compress(band.tobytes()) for band in bands), deflater.flush()])


def _channels(bitmap: Bitmap, size: Size) -> tuple[Image.Image, bytes]:
    image = scaled_pixels(bitmap.artwork, size)
    alpha = image.getchannel("A") if image.mode == "RGBA" else None
    if bitmap.is_mask:
        return alpha or image.convert("L"), b""
    if alpha:
        return image.convert("RGB"), zlib.compress(alpha.tobytes(), 3)
    return image, b""


def scaled_pixels(artwork: Artwork, size: Size) -> Image.Image:
    """RGB, or RGBA if any of it is see-through. The caller must not change it."""
    return (_load_cached if is_small(size) else _load)(artwork, size)


def is_small(size: Size) -> bool:
    """Whether pixels of this size are cheap to keep."""
    return size[0] * size[1] <= 1_200_000


def _load(artwork: Artwork, size: Size) -> Image.Image:
    try:
        image = _read(artwork, size)
    except (OSError, ValueError, SyntaxError, RuntimeError, Image.DecompressionBombError) as error:
        message = f"this picture cannot be read ({error}); export it again"
        raise failure(message, Place(artwork.file)) from None
    if artwork.is_tinted and artwork.colour:
        image = _tinted(image, artwork.colour)
    if image.mode == "RGBA" and image.getchannel("A").getextrema() == (255, 255):
        image = image.convert("RGB")
    # An AVIF holds on to its decoder's threads, and a forked worker that freed it would hang.
    if image.size == size and image.format != "AVIF":
        return image  # spares a copy of a board's art
    return _resized(image, size)


def _resized(image: Image.Image, size: Size) -> Image.Image:
    """pic-scale's Lanczos is four times as quick as Pillow's. But it copies the picture, and is
    less exact for a slight change of size."""
    factors = image.width / size[0], image.height / size[1]
    suits = image.mode == "RGB" and is_small(size) and all(1.5 <= each < 6 for each in factors)
    if suits and sys.version_info < (3, 15):
        import pic_scale

        return cast(Image.Image, pic_scale.resize(image, size, pic_scale.Resampling.LANCZOS))
    return image.resize(size, Image.Resampling.LANCZOS, reducing_gap=3)


_load_cached = lru_cache(maxsize=24)(_load)


def _read(artwork: Artwork, size: Size) -> Image.Image:
    if artwork.is_pdf:
        from pnp.drawing.pdf_pages import draw_pdf

        return Image.frombytes("RGBA", size, draw_pdf(artwork.file, size))
    return _read_svg(artwork, size) if artwork.is_svg else _read_raster(artwork, size)


def _tinted(image: Image.Image, colour: Colour) -> Image.Image:
    """The figure of an opaque picture is what differs in brightness from its top left corner."""
    alpha = image.convert("RGBA").getchannel("A")
    if alpha.getextrema()[0] >= _OPAQUE:  # type: ignore[operator]
        grey = image.convert("L")
        ground = grey.crop((0, 0, 1, 1)).resize(grey.size)
        alpha = ImageOps.autocontrast(ImageChops.difference(grey, ground))
    alpha = alpha.point(lambda level: round(level * colour.alpha))
    tinted = Image.new("RGBA", image.size, hex_code(colour))
    tinted.putalpha(alpha)
    return tinted


def _read_svg(artwork: Artwork, size: Size) -> Image.Image:
    import fontpkg_alegreya_sans
    import resvg_py

    # The system's fonts would make the same source give other pixels on another machine.
    family = "Alegreya Sans"
    zoom = max(size[0] / artwork.width, size[1] / artwork.height)
    draw = partial(
        resvg_py.svg_to_bytes,
        svg_string=artwork.source.decode() or None,
        svg_path=None if artwork.source else str(artwork.file),
        resources_dir=str(artwork.file.parent),
        width=math.ceil(artwork.width * zoom),
        dpi=96,
        style_sheet=f"svg {{ color: {hex_code(artwork.colour)} }}" if artwork.colour else None,
        skip_system_fonts=True,
        font_dirs=list(fontpkg_alegreya_sans.__path__),
        font_files=list(map(str, artwork.fonts)),
        font_family=family,
        serif_family=family,
        sans_serif_family=family,
    )
    png = run_in_process(draw, MAX_SECONDS, too_slow(artwork.file, MAX_SECONDS))
    return Image.open(io.BytesIO(png)).convert("RGBA")


def _read_raster(artwork: Artwork, size: Size) -> Image.Image:
    image: Image.Image
    # The layout has applied our own limit, which is above the size that Pillow warns of.
    warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)
    with Image.open(io.BytesIO(artwork.source) if artwork.source else artwork.file) as image:
        width, height = size[::-1] if lies_sideways(image.getexif()) else size
        image.draft(None, (2 * width, 2 * height))
        ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):  # 16-bit grey, which a plain conversion would clip to white
        image = image.point(lambda level: level / 257).convert("L")
    mode = "RGBA" if image.has_transparency_data else "RGB"
    profile = image.info.get("icc_profile")
    if profile:
        return _to_srgb(image, profile, mode)
    return image if image.mode == mode else image.convert(mode)


def _to_srgb(image: Image.Image, profile: bytes, mode: str) -> Image.Image:
    from PIL import ImageCms

    source = image if image.mode in ("CMYK", "L") and mode == "RGB" else image.convert(mode)
    try:
        embedded = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        srgb = ImageCms.createProfile("sRGB")
        converted = ImageCms.profileToProfile(source, embedded, srgb, outputMode=mode)
    except (ImageCms.PyCMSError, OSError):  # viewers too ignore a profile that does not fit
        converted = None
    return converted or image.convert(mode)
