"""A card's colour, from a cell that holds a colour or the name of a group such as a faction."""

import re
import zlib
from collections.abc import Iterable

from pnp.drawing.colours import hex_code, parse_colour
from pnp.source.identity import words_of

DEFAULT_COLOUR = "#2f5d7c"

# Inks that print well and carry white text, with the words that call for them.
_INKS = {
    "#b5352c": "red rouge rot rojo rosso vermelho rood красный fire feu feuer fuego attack hearts",
    "#23679e": "blue bleu blau azul blu blauw синий water eau wasser agua defence defense",
    "#3b7d3f": "green vert grun verde groen зеленый nature forest plant grass wood",
    "#6d4494": "purple violet lila violett morado viola roxo paars фиолетовый magic arcane curse",
    "#b8560f": "orange naranja arancione laranja oranje оранжевый",
    "#1c7f7c": "teal turquoise cyan air wind ice",
    "#b83a76": "pink rose rosa roze magenta розовый",
    "#7d5532": "brown brun marron braun marrone bruin коричневый earth terre erde",
    "#dfa81c": "yellow jaune gelb amarillo giallo amarelo geel желтый gold treasure light",
    "#5d6874": "grey gray gris grau grigio grijs серый steel metal stone neutral",
    "#3f4a9c": "indigo",
    "#66721a": "olive",
}
_SHADES = {
    "#26272c": "black noir schwarz negro nero preto zwart черный dark shadow",
    "#e6e1d3": "white blanc weiss blanco bianco branco wit белый",
}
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
    by_word = {word: ink for ink, words in (_INKS | _SHADES).items() for word in words.split()}
    keys = {cell: " ".join(words_of(cell[:100])) or cell for cell in set(cells) if cell}
    inks = {key: by_word.get(key) or _parsed(key) for key in set(keys.values())}
    spare: list[str] = []
    for key in sorted(key for key, ink in inks.items() if ink is None):
        spare = spare or [ink for ink in _INKS if ink not in inks.values()] or list(_INKS)
        inks[key] = spare.pop(zlib.crc32(key.encode()) % min(len(spare), 5))
    return {cell: _code(cell) or inks[key] or DEFAULT_COLOUR for cell, key in keys.items()}
