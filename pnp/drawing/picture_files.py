"""The kinds of picture file, and what is known of one before its pixels are read."""

from collections.abc import Mapping
from pathlib import Path

from pnp.errors import Place, Problem

MAX_SECONDS = 30  # to turn one SVG or PDF into pixels

# The endings of the files that can be drawn. Where two differ only in that, the earlier is used.
SUFFIXES = (
    *(".png", ".jpg", ".jpeg", ".webp", ".svg", ".jfif", ".jpe", ".avif"),
    *(".gif", ".bmp", ".tif", ".tiff", ".psd", ".pdf", ".ai"),
)

_AS_PNG = "export it as PNG"
_AS_SVG = "export it as SVG or PDF"
# What cannot be drawn: its name, what to do, its endings, and bytes near the start of its files.
_UNREADABLE: tuple[tuple[str, str, str, tuple[bytes, ...]], ...] = (
    (
        "a HEIC photo",
        "open it in Photos or Preview, and export it as JPEG",
        ".heic .heif",
        (b"ftyphei", b"ftyphev", b"ftypmif1", b"ftypmsf1"),
    ),
    ("a JPEG XL picture", _AS_PNG, ".jxl", (b"\x0cJXL ",)),
    ("a JPEG 2000 picture", _AS_PNG, ".jp2", (b"\x0cjP  ",)),
    ("a camera's raw photo", "export it as JPEG", ".cr2 .cr3 .nef .arw .dng", (b"ftypcrx",)),
    ("a GIMP file", f"in GIMP, choose File > Export As, and {_AS_PNG}", ".xcf", (b"gimp xcf",)),
    ("a Krita file", f"in Krita, choose File > Export, and {_AS_PNG}", ".kra", (b"x-krita",)),
    ("an OpenRaster file", _AS_PNG, ".ora", (b"openraster",)),
    ("a Procreate file", "in Procreate, choose Share > PNG", ".procreate", ()),
    ("a Clip Studio file", _AS_PNG, ".clip", (b"CSFCHUNK",)),
    ("a Paint.NET file", _AS_PNG, ".pdn", (b"PDN3",)),
    ("a large Photoshop file (PSB)", _AS_PNG, ".psb", (b"8BPS\0\2",)),
    ("an Affinity file", f"{_AS_PNG} or SVG", ".af .afdesign .afphoto", (b"\0\xffKA",)),
    ("a PostScript (EPS) drawing", _AS_SVG, ".eps", (b"%!PS", b"\xc5\xd0\xd3\xc6")),
    ("a CorelDRAW file", _AS_SVG, ".cdr", ()),
    ("a Windows metafile", _AS_PNG, ".emf .wmf", (b" EMF", b"\xd7\xcd\xc6\x9a")),
    ("a compressed SVG", "save it as plain SVG", ".svgz", ()),
    ("a Targa picture", _AS_PNG, ".tga", ()),
)
UNREADABLE_SUFFIXES = tuple(suffix for _, _, each, _ in _UNREADABLE for suffix in each.split())

_ORIENTATION = 0x0112
_SIDEWAYS = (5, 6, 7, 8)  # EXIF orientations that swap width and height


def why_unreadable(data: bytes, suffix: str) -> str:
    """What a file is that could not be opened as a picture, and what to do about it."""
    if not data:
        return "this is an empty file; export it again"
    by_content = (kind for kind in _UNREADABLE if any(mark in data[:64] for mark in kind[3]))
    by_suffix = (kind for kind in _UNREADABLE if suffix.lower() in kind[2].split())
    for name, fix, _, _ in (*by_content, *by_suffix):
        return f"this is {name}, which pnp cannot read; {fix}"
    if data.startswith(b"8BPS"):
        return f"pnp reads only Photoshop files of 8 bits a channel; {_AS_PNG}"
    return "this is damaged, or is not a PNG, JPEG, WebP, AVIF, SVG, PDF or PSD; export it again"


def too_slow(file: Path, seconds: float) -> Problem:
    message = (
        f"drawing this picture took more than {seconds} seconds; "
        "remove its filters and effects, or export it as PNG"
    )
    return Problem(message, Place(file))


def lies_sideways(exif: Mapping[int, object]) -> bool:
    return exif.get(_ORIENTATION) in _SIDEWAYS
