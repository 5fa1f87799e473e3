"""Turns stretches of text into glyphs, each from the first font that has it. Lengths are in ems."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import chain, groupby
from typing import NamedTuple

from pnp.drawing.colours import TRANSPARENT
from pnp.drawing.geometry import bounds
from pnp.drawing.items import Glyph
from pnp.layout.text.breaks import clusters, is_invisible
from pnp.layout.text.emoji import bundled_emoji, emoji_of, is_emoji
from pnp.layout.text.fonts import (
    BOLD,
    BUNDLED_FAMILIES,
    REGULAR,
    Choice,
    Fonts,
    default_families,
    noto_families,
    plain_emoji_font,
)
from pnp.layout.text.icon_sets import SYMBOLS, material
from pnp.layout.text.icons import Icon
from pnp.layout.text.markup import SpanStyle
from pnp.layout.text.style import DEFAULT_FAMILY, TextStyle
from pnp.layout.text.typeface import Features

ICON_HEIGHT = 0.92
ICON_BEARING = 0.05
MISSING_WIDTH = 0.7
_WIDER_SPACE = 0.04  # the default family's own is too tight at the sizes of card text
_EMOJI_HEIGHT = 0.96
_SYMBOL_SCALE = 0.95
_SMALL_CAPS_SCALE = 0.8

_NUMERALS: dict[str, Features] = {
    "lining": (("lnum", True),),
    "old-style": (("onum", True),),
    "tabular": (("lnum", True), ("tnum", True)),
}
_NO_LIGATURES: Features = (("liga", False), ("clig", False))
_JOINED = re.compile("[\u0600-\u0dff\u0f00-\u109f\u1780-\u18af]")  # letters change by neighbour
_VERTICAL = re.compile("[\u1800-\u18af\ua840-\ua87f]")  # Mongolian and Phags-pa


class Piece(NamedTuple):
    """Glyphs of one font, or an icon, or the box that stands for a missing letter."""

    width: float
    span_style: SpanStyle
    level: int = 0
    choice: Choice | None = None
    glyphs: tuple[Glyph, ...] = ()  # in ems of their own font
    scale: float = 1.0  # of that font; for an icon, its height
    icon: Icon | None = None
    missing: str = ""
    warning: str = ""
    credits: tuple[str, ...] = ()


class _Source(NamedTuple):
    """Neighbouring letters with the same source are shaped together."""

    choice: Choice | None
    script: int = 0
    is_small: bool = False  # a small capital that the font lacks
    is_symbol: bool = False
    emoji: Icon | None = None


class Shaper:
    """For one style. It remembers every stretch, since card texts repeat their words."""

    def __init__(self, fonts: Fonts, style: TextStyle, language: str) -> None:
        self._fonts = fonts
        self._style = style
        self.language = language
        self._spacing = style.letter_spacing / style.size
        self.pieces = cache(self._pieces)
        self.primary = cache(self._primary)
        self._source = cache(self._find_source)

    def icon_piece(self, icon: Icon, span_style: SpanStyle, level: int) -> Piece:
        height = ICON_HEIGHT * self._style.icon_scale * icon.scale * span_style.scale
        width = height * icon.aspect + 2 * ICON_BEARING + self._spacing
        return Piece(width, span_style, level, scale=height, icon=icon, credits=icon.credits)

    def _wanted(self, span_style: SpanStyle) -> tuple[float, bool]:
        weight = self._style.weight
        if span_style.bold:
            weight = BOLD if weight < 600 else 900
        return weight, self._style.italic != span_style.italic  # emphasis in italics is upright

    def _primary(self, span_style: SpanStyle) -> Choice:
        return self._fonts.family(span_style.font or self._style.font).choose(
            *self._wanted(span_style)
        )

    def _pieces(
        self, text: str, span_style: SpanStyle, level: int, context: tuple[str, str] = ("", "")
    ) -> tuple[Piece, ...]:
        case = span_style.case or self._style.case
        text = _in_case(text.replace("\xad", "").replace("\u200b", ""), case, self.language)
        pieces: list[Piece] = []
        for source, group in groupby(clusters(text), lambda each: self._source(each, span_style)):
            if source.emoji:
                for cluster in group:
                    pieces += self._emoji(cluster, source.emoji, span_style, level)
            elif source.choice is None:
                width = MISSING_WIDTH * span_style.scale
                pieces += (Piece(width, span_style, level, missing=each) for each in group)
            elif source.is_symbol:
                symbols = (letter for letter in "".join(group) if letter in SYMBOLS)
                pieces += (self._symbol(letter, span_style, level) for letter in symbols)
            else:
                pieces.append(self._shaped("".join(group), source, span_style, level, context))
        return tuple(pieces)

    def _emoji(self, text: str, icon: Icon, span_style: SpanStyle, level: int) -> list[Piece]:
        """The picture, over the same emoji as invisible text, so that a search finds it."""
        height = _EMOJI_HEIGHT * span_style.scale
        width = height * icon.aspect + 2 * ICON_BEARING + self._spacing
        picture = Piece(width, span_style, level, scale=height, icon=icon, credits=icon.credits)
        choice = Choice(plain_emoji_font())
        glyphs, advance = choice.typeface.shape(text)
        if not advance or not all(glyph.id for glyph in glyphs):
            return [picture]
        hidden = span_style._replace(colour=TRANSPARENT)
        letters = Piece(0.0, hidden, level, choice, glyphs, width / advance)
        return [picture, letters] if level % 2 else [letters, picture]

    def _shaped(
        self,
        text: str,
        source: _Source,
        span_style: SpanStyle,
        level: int,
        context: tuple[str, str],
    ) -> Piece:
        assert source.choice
        typeface = source.choice.typeface
        is_joined = bool(_JOINED.search(text))
        features = _NUMERALS[self._style.numerals]
        if self._spacing and not is_joined:
            features += _NO_LIGATURES
        if (span_style.case or self._style.case) == "small-caps":
            features += (("smcp", True), *_NO_LIGATURES)
        scale = span_style.scale * (_SMALL_CAPS_SCALE if source.is_small else 1.0)
        spacing = self._spacing / scale + (0.03 if source.choice.embolden else 0.0)
        glyphs, width = typeface.shape(
            _in_case(text, "upper", self.language) if source.is_small else text,
            features,
            rtl=bool(level % 2),
            language=self.language,
            spacing=0.0 if is_joined else spacing,
            context=context,
        )
        if text == " " and typeface.file.family == DEFAULT_FAMILY:
            width += _WIDER_SPACE
        warning = ""
        if _VERTICAL.search(text):
            warning = "this script runs downward, which pnp cannot set; use a picture of the text"
        elif is_joined and not typeface.file.harfbuzz.has_layout_substitution:
            warning = (
                f"the font {typeface.file.family} cannot join the letters of this script; "
                "use an OpenType font made for it"
            )
        missing = "".join(glyph.text for glyph in glyphs if not glyph.id)
        return Piece(
            width * scale, span_style, level, source.choice, glyphs, scale, None, missing, warning
        )

    def _symbol(self, letter: str, span_style: SpanStyle, level: int) -> Piece:
        """A bundled icon in a letter's stead. It stays text, so that a search finds it."""
        icons = material()
        glyph = icons.glyphs[SYMBOLS[letter]]
        ink = bounds(icons.typeface.contour(glyph))
        middle = -self.primary(span_style).typeface.cap_height / 2 / _SYMBOL_SCALE
        placed = Glyph(glyph, ICON_BEARING - ink.x, middle - ink.y - ink.height / 2, letter)
        scale = _SYMBOL_SCALE * span_style.scale
        width = (ink.width + 2 * ICON_BEARING) * scale + self._spacing
        choice = Choice(icons.typeface)
        return Piece(width, span_style, level, choice, (placed,), scale, credits=(icons.credit,))

    def _find_source(self, cluster: str, span_style: SpanStyle) -> _Source:
        letters = [letter for letter in cluster if not is_invisible(letter)]
        if not letters or letters[0].isspace():  # HarfBuzz makes up any space that a font lacks
            return _Source(self.primary(span_style))
        if not self._style.one_colour and (emoji := self._colour_emoji(cluster, span_style)):
            return _Source(None, emoji=emoji)
        code = ord(letters[0])
        script = code >> 7 if 0x900 <= code < 0x1100 else 0
        wants_small = (span_style.case or self._style.case) == "small-caps" and cluster.islower()
        for choice in self._candidates(letters[0], span_style):
            if choice is None:
                return _Source(self.primary(span_style), is_symbol=True)
            if all(map(choice.typeface.has, letters)):
                return _Source(choice, script, wants_small and not choice.typeface.has_small_caps)
        return _Source(None)

    def _colour_emoji(self, cluster: str, span_style: SpanStyle) -> Icon | None:
        """None if it is no emoji, or if a font that the designer chose has it in one colour."""
        if not is_emoji(cluster):
            return None
        chosen = (family.choose(REGULAR, False) for family in self._fonts.fallbacks)
        for typeface, *_ in (self.primary(span_style), *chosen):
            if emoji := emoji_of(typeface, cluster):
                return emoji
            is_own = typeface.file.family not in BUNDLED_FAMILIES and not typeface.file.has_colour
            if is_own and typeface.has(cluster[0]) and cluster[1:2] != "\ufe0f":
                return None
        for family in self._fonts.spares(cluster[0]):
            if emoji := emoji_of(family.choose(REGULAR, False).typeface, cluster):
                return emoji
        return bundled_emoji(cluster)

    def _candidates(self, letter: str, span_style: SpanStyle) -> Iterator[Choice | None]:
        """Each font to try in turn; None is the bundled symbols."""
        yield self.primary(span_style)
        weight, italic = self._wanted(span_style)
        wanted = max(weight, self.primary(span_style).weight), italic
        for family in (*self._fonts.fallbacks, *default_families()):
            yield family.choose(*wanted)
        if letter in SYMBOLS:
            yield None
        for family in chain(noto_families(letter), self._fonts.spares(letter)):
            yield family.choose(*wanted)


def _in_case(text: str, case: str, language: str) -> str:
    dotted = language[:2] in ("tr", "az")
    if case == "lower":
        return (text.replace("I", "ı").replace("İ", "i") if dotted else text).lower()
    if case != "upper":
        return text
    capitals = unicodedata.normalize("NFD", (text.replace("i", "İ") if dotted else text).upper())
    without_tonos = re.sub("(?<=[Α-Ω])(\u0308?)\u0301", r"\1", capitals)  # as Greek capitals are
    return unicodedata.normalize("NFC", without_tonos)
