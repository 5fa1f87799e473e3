"""A card's colour, from a cell that holds a colour or the name of a group such as a faction."""

import re
import zlib
from collections.abc import Iterable

from pnp.drawing.colours import hex_code, parse_colour
from pnp.source.identity import words_of
from pnp.source.infer.evidence import word_lists

DEFAULT_COLOUR = "#2f5d7c"

# Lists also write codes as programs do, like `0xb5352c` and `181, 53, 44`.
_CODE = re.compile(r"(?:#|0x)?([0-9a-f]{6})(?:[0-9a-f]{2})?|#([0-9a-f]{3})", re.I)
_TRIPLE = re.compile(r"(?:rgb)?\(?\s*(\d{1,3})[, ]\s*(\d{1,3})[, ]\s*(\d{1,3})\s*\)?", re.I)


def is_colour_code(cell: str) -> bool:
    return _code(cell) is not None


def _code(cell: str) -> str | None:
    if match := _CODE.fullmatch(cell):
        return _parsed(f"#{match[1] or match[2]}")
    if (match := _TRIPLE.fullmatch(cell)) and max(map(int, match.groups())) < 256:
        return _parsed(f"rgb({', '.join(match.groups())})")
    return _parsed(cell) if cell.lower().startswith(("rgb", "hsl")) else None


def _parsed(typed: str) -> str | None:
    try:
        colour = parse_colour(typed)
    except ValueError:
        return None
    return hex_code(colour._replace(alpha=1)) if colour.alpha else None


def colours_of(cells: Iterable[str]) -> dict[str, str]:
    """A colour for each distinct cell. Groups get different ones while the inks last."""
    usual = word_lists("inks")
    by_word = {word: ink for ink, words in (usual | word_lists("shades")).items() for word in words}
    keys = {cell: " ".join(words_of(cell[:100])) or cell for cell in set(cells) if cell}
    inks = {key: by_word.get(key) or _parsed(key) for key in set(keys.values())}
    spare: list[str] = []
    for key in sorted(key for key, ink in inks.items() if ink is None):
        spare = spare or [ink for ink in usual if ink not in inks.values()] or list(usual)
        inks[key] = spare.pop(zlib.crc32(key.encode()) % min(len(spare), 5))
    return {cell: _code(cell) or inks[key] or DEFAULT_COLOUR for cell, key in keys.items()}
