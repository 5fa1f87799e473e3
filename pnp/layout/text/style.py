"""How a text is to be set, and the result. Lengths are in points."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pnp.drawing.colours import BLACK
from pnp.drawing.items import Colour, Item, Stroke
from pnp.errors import Problem
from pnp.source.settings.text import Case

DEFAULT_FAMILY = "Alegreya Sans"
CODE_FAMILY = "DM Mono"
DEFAULT_FLOOR = 6.0  # about the smallest type that can be read on a printed card

Align = Literal["start", "left", "centre", "right", "justify"]
VerticalAlign = Literal["top", "middle", "bottom"]
Numerals = Literal["lining", "old-style", "tabular"]


@dataclass(frozen=True, slots=True)
class TextStyle:
    font: str = DEFAULT_FAMILY  # a name under `fonts`, a bundled family or a font file
    size: float = 9.0
    min_size: float | None = None  # the floor for shrinking; None is DEFAULT_FLOOR
    shrink: bool = True
    weight: int = 400  # 100 to 900; bold is 700
    italic: bool = False
    colour: Colour = BLACK
    outline: Stroke | None = None  # its width is how far it reaches outside the letters
    align: Align = "start"  # left, or right for a right-to-left paragraph
    valign: VerticalAlign = "top"  # middle centres the capitals, so a lone digit sits true
    line_height: float = 1.15  # times the size
    paragraph_gap: float = 0.0  # more space at each typed line break, times the size
    letter_spacing: float = 0.0
    case: Case = "as-typed"
    numerals: Numerals = "lining"
    wrap: bool = True
    markup: bool = True
    keywords: bool = True  # apply the project's `keywords`; needs markup
    icon_scale: float = 1.0
    one_colour: bool = False  # ignore the colours of spans, keywords and tinted icons
    hyphenate: bool | None = None  # long words, before shrinking; None leaves it to the project
    is_cramped: bool = False  # its stack is short of room, so hyphens may be used to save a line


@dataclass(frozen=True, slots=True)
class SetText:
    items: tuple[Item, ...] = ()
    width: float = 0.0  # of the longest line
    height: float = 0.0  # 0 for an empty text
    size: float = 0.0  # after shrinking
    problems: tuple[Problem, ...] = ()
    inputs: tuple[Path, ...] = ()
    credits: tuple[str, ...] = ()
