"""Measures and wraps the text of buttons and the screen UI, in a font a little wider than TTS's."""

import re
from functools import lru_cache
from importlib.resources import files

from PIL import ImageFont

LINE_SPACING = 1.17
_MEASURING_SIZE = 100
_MARKUP = re.compile(
    r"</?(?:b|i|color|size)(?:=[^>]*)?>|\[(?:-|/?(?:[bius]|su[bp])|[0-9a-fA-F]{6,8})\]|\u200b"
)


@lru_cache(maxsize=64)
def font(size: float, bold: bool = False) -> ImageFont.FreeTypeFont:
    file = files("fontpkg_fira_sans") / "files" / f"FiraSans-{'Bold' if bold else 'Regular'}.ttf"
    return ImageFont.truetype(str(file), max(1.0, size), layout_engine=ImageFont.Layout.BASIC)


def without_markup(text: str) -> str:
    return _MARKUP.sub("", text)


@lru_cache(maxsize=4096)
def _letter_width(letter: str, bold: bool) -> float:
    return font(_MEASURING_SIZE, bold).getlength(letter) / _MEASURING_SIZE


def width_of(text: str, size: float, bold: bool = False) -> float:
    """The width of the longest line."""
    lines = text.split("\n")
    return size * max(sum(_letter_width(letter, bold) for letter in line) for line in lines)


def wrap(text: str, size: float, bold: bool, room: float) -> list[str]:
    lines = []
    for paragraph in text.split("\n"):
        line, *words = paragraph.split(" ")
        for word in words:
            if width_of(f"{line} {word}", size, bold) > room:
                lines.append(line)
                line = word
            else:
                line += f" {word}"
        lines.append(line)
    return lines
