"""The icon sets that come with pnp. Each is a font, and a list of its glyphs' names."""

import json
from functools import cache
from typing import NamedTuple

from pnp.layout.text.typeface import Typeface, open_font, required_folder

# Words that designers reach for first, and which neither set uses in that sense.
ALIASES = {
    "bolt": "lightning-bolt",
    "card": "cards-playing-outline",
    "club": "cards-club",
    "coin": "star-circle",
    "diamond": "cards-diamond",
    "dice": "dice-multiple",
    "die": "dice-5",
    "drop": "water",
    "gem": "diamond-stone",
    "hand": "hand-back-right",
    "hourglass": "timer-sand",
    "moon": "moon-waning-crescent",
    "pawn": "chess-pawn",
    "player": "account",
    "potion": "bottle-tonic",
    "spade": "cards-spade",
    "sun": "white-balance-sunny",
    "tap": "arrow-u-down-right-bold",
    "tick": "check-bold",
}

# Typed symbols that text fonts seldom have, and the Material icons that stand in for them.
SYMBOLS = {
    letter: name
    for letters, name in {
        "♠": "cards-spade", "♥❤": "cards-heart", "♦": "cards-diamond", "♣": "cards-club",
        "♤": "cards-spade-outline", "♡": "cards-heart-outline", "♢": "cards-diamond-outline",
        "♧": "cards-club-outline", "★⭐": "star", "☆": "star-outline", "✦": "star-four-points",
        "✧": "star-four-points-outline", "✓": "check", "✔": "check-bold", "✕✗": "close",
        "✖✘": "close-thick", "●⬤": "circle", "○◯": "circle-outline", "⬢": "hexagon",
        "⬡": "hexagon-outline", "☐": "checkbox-blank-outline", "☑": "checkbox-marked-outline",
        "☒": "close-box-outline", "►": "play", "➔➜➡": "arrow-right-thick", "➤": "send",
        "⇒": "arrow-right-bold-outline", "⇐": "arrow-left-bold-outline",
        "⇄⇆": "swap-horizontal", "⇅": "swap-vertical", "↻⟳": "reload", "↺⟲": "restore",
        "⚀": "dice-1-outline", "⚁": "dice-2-outline", "⚂": "dice-3-outline",
        "⚃": "dice-4-outline", "⚄": "dice-5-outline", "⚅": "dice-6-outline",
        "♚": "chess-king", "♛": "chess-queen", "♜": "chess-rook", "♝": "chess-bishop",
        "♞": "chess-knight", "♟": "chess-pawn", "⚔": "sword-cross", "⚡": "lightning-bolt",
        "🛡": "shield",
    }.items()
    for letter in letters
}  # fmt: skip


# The Material font stores two icons that look the same as one glyph, under one of their names.
_TWINS = {
    "cards-heart": "heart",
    "cards-heart-outline": "heart-outline",
    "circle": "checkbox-blank-circle",
    "circle-outline": "checkbox-blank-circle-outline",
    "login-variant": "exit-to-app",
    "minus-thick": "window-minimize",
    "music-note-eighth": "music-note",
    "navigation-variant": "near-me",
    "numeric-0": "alpha-o",
    "numeric-0-circle": "alpha-o-circle",
    "numeric-0-circle-outline": "alpha-o-circle-outline",
    "radiobox-blank": "checkbox-blank-circle-outline",
    "roman-numeral-1": "alpha-i",
    "roman-numeral-10": "alpha-x",
    "roman-numeral-5": "alpha-v",
    "size-l": "alpha-l",
    "terrain": "image-filter-hdr",
}


class IconSet(NamedTuple):
    typeface: Typeface
    glyphs: dict[str, int]  # by the icon's name
    height: float  # of a full-size icon, in ems
    credit: str


@cache
def material() -> IconSet:
    folder = required_folder("fonticon_mdi7")
    typeface = open_font(folder / "fonts" / "materialdesignicons-webfont.ttf").instance()
    glyphs = typeface.glyphs_by_name()
    return IconSet(
        typeface,
        glyphs | {name: glyphs[twin] for name, twin in _TWINS.items()},
        height=20 / 24,
        credit="Icons: Material Design Icons by Pictogrammers (pictogrammers.com), Apache 2.0",
    )


@cache
def rpg_awesome() -> IconSet:
    folder = required_folder("tkinter_icons_rpga")
    typeface = open_font(folder / "fonts" / "rpgawesome-webfont.ttf").instance()
    codes = json.loads((folder / "glyphmap.json").read_text(encoding="utf-8"))
    return IconSet(
        typeface,
        {
            name: typeface.glyph_of(chr(int(code, 16)))
            for name, code in codes.items()
            if not name.startswith("ra-")
        },
        height=0.92,
        credit="Icons: RPG Awesome by Daniela Howe and Ivan Montiel, "
        "SIL OFL 1.1, after game-icons.net, CC BY 3.0",
    )


def find_bundled(name: str) -> tuple[IconSet, str] | None:
    """The set that has `name`, and its name there. The prefix `rpg:` or `mdi:` picks the set."""
    prefix, _, bare = name.rpartition(":")
    bare = bare if prefix else ALIASES.get(bare, bare)
    for own_prefix, load in (("mdi", material), ("rpg", rpg_awesome)):
        if prefix in ("", own_prefix) and bare in load().glyphs:
            return load(), bare
    return None


def bundled_names() -> list[str]:
    return [*ALIASES, *material().glyphs, *rpg_awesome().glyphs]
