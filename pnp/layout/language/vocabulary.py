"""Every element and key of the layout language. Validation and the JSON Schema both read this."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

from pnp.layout.language import values as q
from pnp.units import UNITS

FORMAT = 1
SHAPES = (
    *("rectangle", "ellipse", "circle", "triangle", "diamond", "hexagon"),
    *("polygon", "star", "sector", "arc", "outline"),
)
STACKS = ("row", "column", "grid")
CONTAINERS = ("group", *STACKS)
AXES = (("left", "right", "x", "width"), ("top", "bottom", "y", "height"))

Form = Literal["value", "values", "paint", "table", "elements"]


@dataclass(frozen=True, slots=True)
class Key:
    help: str
    parse: q.Parser = q.text
    choices: tuple[str, ...] = ()  # what an editor offers
    form: Form = "value"


def _choice(help: str, *choices: str) -> Key:
    return Key(help, q.choice(*choices), choices)


def _flag(help: str) -> Key:
    return Key(help, q.flag, ("true", "false"))


def _values(help: str, parse: q.Parser) -> Key:
    return Key(help, parse, form="values")


FILE_KEYS = {
    "format": Key("The version of the layout language."),
    "extends": Key("The layout that this one changes."),
    "include": Key("Layouts whose vars, styles and parts this one uses.", form="values"),
    "unit": _choice("What a bare number means.", *(unit for unit in UNITS if unit.isalpha())),
    "background": Key("A colour or gradient behind everything.", q.paint, form="paint"),
    "vars": Key("Named values.", form="table"),
    "styles": Key("Named sets of keys.", form="table"),
    "parts": Key("Reusable groups of elements.", form="table"),
    "draw": Key("The elements, from the back to the front.", form="elements"),
}

# These say how an element is put together, so they hold no expressions of their own.
STRUCTURE = {
    "name": Key("Lets a layout that extends this one change the element."),
    "before": Key("Puts it just behind the named element."),
    "after": Key("Puts it just in front of the named element."),
    "style": Key("One or more names from `styles`.", form="values"),
    "as": Key("The name of each entry of `repeat`; `item` by default."),
    "vars": Key("Named values for this element and those inside it.", form="table"),
}

_EVERY = STRUCTURE | {
    "if": Key("Draw it only when this expression holds.", q.condition),
    "repeat": _values("Draw it this many times, or once for each entry of a list.", q.rounds),
    **{
        side: Key(f"Distance from the parent's {side} edge.", q.length)
        for side in ("left", "right", "top", "bottom")
    },
    "inset": _values("Distance from all four edges: top, right, bottom, left.", q.sides),
    "x": Key("Where its centre is, from the parent's left.", q.length),
    "y": Key("Where its centre is, from the parent's top.", q.length),
    "width": Key("A length, or auto.", q.dimension),
    "height": Key("A length, or auto.", q.dimension),
    "size": Key("Width and height at once.", q.extent),
    "opacity": Key("From 0 to 1, or a percentage.", q.share),
    "rotate": Key("Degrees clockwise about its centre.", q.angle),
    "turn": _choice("Turns the content inside its box.", "left", "right", "over", "none"),
    "flip": _choice("Mirrors it.", "horizontal", "vertical", "both", "none"),
    "scale": Key("A factor about its centre.", q.number(0, 100)),
    "clip": Key("Cuts it to its box, a shape or path data.", q.clip(SHAPES), ("true", *SHAPES)),
    "bleed": _flag("False stops it at the cut; true lets text run off the edge."),
    "grow": Key("Its share of the spare room in a row or column.", q.number(0, 1000)),
}

_PAINTED = {
    "fill": Key("A colour, a gradient or none.", q.paint, form="paint"),
    "stroke": Key("The colour of its edge.", q.colour),
    "stroke-width": Key("The width of its edge.", q.extent),
    "dash": _values("Lengths of dashes and gaps.", q.several(q.extent, (), "")),
    "cap": _choice("The ends of lines.", "butt", "round", "square"),
    "join": _choice("The corners of lines.", "miter", "round", "bevel"),
    "radius": _values(
        "Rounds its corners; four go clockwise from the top left.",
        q.several(q.extent, (1, 4), "give one length, or four"),
    ),
    "shadow": Key("The colour of its shadow.", q.colour),
    "shadow-offset": _values(
        "How far the shadow lies to the right and down.",
        q.several(q.length, (1, 2), "give one length, or two"),
    ),
    "shadow-blur": Key("The softness of the shadow.", q.extent),
}

_COLOUR = {"colour": Key("The colour of letters, icons and currentColor.", q.colour)}
_PANEL = _PAINTED | {"padding": _values("Room inside its box.", q.sides)}
_CANVAS = {"canvas": _values("The width and height of its own coordinates.", q.canvas)}
_EVEN_ODD = {"even-odd": _flag("Makes holes where it overlaps itself.")}
_PLACES = ("start", "centre", "end", "left", "right", "top", "middle", "bottom")

_SHAPE = {
    "sides": Key("The sides of a polygon, or points of a star.", q.number(2, 360, whole=True)),
    "inner": Key("A star's inner radius, or the hole in a sector.", q.share),
    "angles": _values(
        "Where it starts and ends, in degrees clockwise from the top.",
        q.several(q.angle, (2,), "give two angles, like `0 90`"),
    ),
}

_TEXT = {
    "font": Key("A font family."),
    "size": Key("The type size; a bare number is in points.", q.in_points(q.extent)),
    "min-size": Key("The floor for shrinking.", q.in_points(q.extent)),
    "shrink": _flag("False keeps the size."),
    "bold": _flag("Bold type."),
    "italic": _flag("Italic type."),
    "weight": Key("From 100 to 900.", q.number(1, 1000, whole=True)),
    "align": _choice("Where the lines sit.", "left", "centre", "right", "justify", "start"),
    "valign": _choice("Where the text sits in its height.", "top", "middle", "bottom", "centre"),
    "line-height": Key("A multiple of the size.", q.number(0.1, 10)),
    "paragraph-gap": Key("Room at each line break, as a multiple of the size.", q.number(0, 10)),
    "letter-spacing": Key("Room between letters, in points.", q.in_points(q.length)),
    "case": _choice("Changes the letters' case.", "upper", "lower", "small-caps", "as-typed"),
    "numerals": _choice("The style of digits.", "lining", "old-style", "tabular"),
    "outline": Key("A colour round the letters.", q.colour),
    "outline-width": Key("How far the outline reaches.", q.extent),
    "wrap": _flag("False keeps each line whole."),
    "hyphenate": _flag("False shrinks a text rather than break its long words."),
    "markup": _flag("False prints markup as typed."),
    "keywords": _flag("False leaves keywords unstyled."),
    "icon-scale": Key("The size of inline icons.", q.number(0.1, 10)),
    "curve": _choice("Sets one line along the circle in its box.", "top", "bottom", "none"),
}

_ART = {
    "turn": _choice(
        "Turns it inside its box; auto, if it is upright and the box is wide.",
        "left",
        "right",
        "over",
        "auto",
        "none",
    ),
    "fit": _choice("How it meets its box.", "fit", "fill", "stretch", "tile"),
    "focus": _values("The point to keep in view.", q.focus),
    "zoom": Key("Enlarges a filling picture about its focus.", q.number(1, 50)),
    "crop": _values(
        "The part to use: left, top, width and height.",
        q.several(q.in_points(q.extent), (4,), "give left, top, width and height"),
    ),
    "tile-size": Key("The width of one tile.", q.extent),
    "tint": Key("Draws the whole picture, such as an icon, in this one colour.", q.colour),
    "mask": Key("A picture whose opaque or light parts let the art through."),
    "essential": _flag("True keeps it in low-ink prints."),
}

_STACK = _PANEL | {
    "gap": _values("Room between its elements.", q.several(q.length, (1, 2), "give one or two")),
    "justify": _choice("Where its elements sit along it.", *_PLACES, "spread"),
    "align": _choice("Where its elements sit across it.", *_PLACES),
}

_GRID = {
    "columns": Key("How many cells across.", q.number(1, 1000, whole=True)),
    "rows": Key("How many cells down.", q.number(1, 1000, whole=True)),
}


def _holder(help: str) -> Key:
    return Key(help, form="elements")


_ELEMENTS: dict[str, tuple[Key, Mapping[str, Key]]] = {
    "shape": (_choice("A basic shape.", *SHAPES), _PAINTED | _SHAPE),
    "line": (
        _values("A line through points.", q.points),
        _PAINTED | {"arrow": _choice("Arrow heads.", "start", "end", "both", "none")},
    ),
    "polygon": (_values("A closed shape through points.", q.points), _PAINTED | _EVEN_ODD),
    "path": (Key("SVG path data.", q.path), _PAINTED | _CANVAS | _EVEN_ODD),
    "qr": (Key("A QR code of this text."), _COLOUR),
    "text": (Key("Text, with markup.", q.styled_text), _PANEL | _COLOUR | _TEXT),
    "icon": (Key("An icon's name."), _COLOUR),
    "art": (Key("A picture file, such as a PNG, JPEG or SVG."), _PAINTED | _COLOUR | _ART),
    "group": (_holder("Elements placed in its box."), _PANEL | _CANVAS),
    "row": (_holder("Elements side by side."), _STACK | {"wrap": _flag("Runs on to more lines.")}),
    "column": (_holder("Elements one under another."), _STACK),
    "grid": (_holder("Elements in equal cells."), _PANEL | _GRID | {"gap": _STACK["gap"]}),
    "use": (
        Key("The name of a part."),
        _PANEL | _CANVAS | {"with": Key("The part's parameters.", form="table")},
    ),
}

# By kind of element, the keys that it takes; the first is the kind itself.
KINDS: dict[str, dict[str, Key]] = {
    kind: {kind: own, **_EVERY, **keys} for kind, (own, keys) in _ELEMENTS.items()
}
PART_KEYS = {
    "draw": FILE_KEYS["draw"],
    **{
        name: key
        for name, key in KINDS["use"].items()
        if name not in ("use", "name", "before", "after", "repeat", "as")
    },
    "with": replace(KINDS["use"]["with"], help="Its parameters, with their defaults."),
}
STYLE_KEYS = {
    name: key
    for keys in KINDS.values()
    for name, key in keys.items()
    if name not in (*KINDS, *STRUCTURE, "with")
}

# Words from other tools, and what they are here.
OTHER_WORDS = {
    **dict.fromkeys(("image", "picture", "png", "svg", "img"), "art"),
    **{shape: f"shape: {shape}" for shape in SHAPES if shape not in (*KINDS, *STYLE_KEYS)},
    **dict.fromkeys(("rect", "box", "square"), "shape: rectangle"),
    **dict.fromkeys(("elements", "layers", "items"), "draw"),
    **{"font-size": "size", "font-family": "font", "text-align": "align", "when": "if"},
    **{"angle": "rotate", "rotation": "rotate", "alpha": "opacity", "id": "name", "w": "width"},
    **{"background": "fill", "colour": "fill", "fill": "colour", "border": "stroke", "h": "height"},
    **{"margin": "inset", "spacing": "gap", "variables": "vars", "stack": "column"},
}
