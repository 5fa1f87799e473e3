"""Rewrites an SVG as an editor saved it into the plain SVG that can be drawn."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from pnp.drawing.colours import hex_code, parse_colour
from pnp.drawing.items import Colour
from pnp.layout.expressions.cells import quoted
from pnp.layout.svg.css import Declarations, declarations_in, plain_colour, rules_in, substituted
from pnp.layout.svg.document import Svg

FamilyOf = Callable[[str], str]  # from a CSS list of fonts, to the one family that stands for it

_COLOURED = ("fill", "stroke", "stop-color", "flood-color", "lighting-color", "color")
_KEYWORDS = (
    *("", "none", "inherit", "initial", "unset", "auto"),
    *("currentcolor", "context-fill", "context-stroke"),
)
# Fills that no renderer of ours draws, and what a designer calls them.
_UNDRAWN = {"meshgradient": "mesh gradient", "mesh": "mesh gradient", "hatch": "hatching"}
_SOLID = "solidcolor"
_GREY = "#808080"
_LINK = re.compile(r"""url\(\s*["']?#([^"')\s]+)["']?\s*\)\s*(.*)""")
_FONT_SHORTHAND = re.compile(r"(.{0,200}\d(?:px|pt|r?em|mm|%)\S{0,20}\s+)(\D.*)")
_MAX_RULES = 2000  # that are searched for variables, for each element


def needs_repair(svg: Svg) -> bool:
    for name, value in set(stated_properties(svg)):
        if "var(" in value or (name in _COLOURED and not _is_drawable(value, svg)):
            return True
    return False


def stated_properties(svg: Svg) -> Iterator[tuple[str, str]]:
    """All that any attribute, `style` or style sheet states."""
    styles = set()
    for tag in svg.tags:
        if tag.name == "style":
            yield from (each for _, declarations in rules_in(tag.text) for each in declarations)
        elif tag.name:
            yield from tag.attributes.items()
            styles.add(tag.attributes.get("style", ""))
    for style in styles:
        yield from declarations_in(style)


def _is_drawable(value: str, svg: Svg) -> bool:
    value = value.partition("!")[0].strip()
    if link := _LINK.fullmatch(value):
        return link[1] in svg.ids and svg.ids[link[1]].name.lower() not in (*_UNDRAWN, _SOLID)
    with suppress(ValueError):
        return value.lower() in _KEYWORDS or parse_colour(value) is not None
    return False


class Repair:
    """`data` must have passed `read_svg`, which gave `svg`."""

    def __init__(self, data: bytes, svg: Svg, family_of: FamilyOf) -> None:
        self.warnings: dict[str, None] = {}
        self._svg = svg
        self._family_of = family_of
        self._has_text = svg.has_text
        root = ElementTree.fromstring(data if b"\0" in data[:4] else data.lstrip())
        self._ids = {each.get("id"): each for each in root.iter()}
        sheets = {each: rules_in(each.text or "") for each in root.iter() if _name(each) == "style"}
        rules = [rule for sheet in sheets.values() for rule in sheet]
        self._rules = [
            ({each.strip() for each in selectors.split(",")}, declarations)
            for selectors, declarations in rules
            if any(name.startswith("--") or "var(" in value for name, value in declarations)
        ][:_MAX_RULES]
        # A rule that we cannot match to its elements takes each variable's first value.
        self._anywhere = _variables([each for _, rule in reversed(rules) for each in rule])
        self._mend(root, self._anywhere, is_text=False)
        for element, sheet in sheets.items():
            written = ((names, self._written(rule, self._anywhere)) for names, rule in sheet)
            element.text = "".join(f"{names}{{{body}}}" for names, body in written if body)
        self.source: bytes = ElementTree.tostring(root, encoding="utf-8")

    def _mend(self, element: Element, inherited: Mapping[str, str], *, is_text: bool) -> None:
        name = _name(element)
        names = {"*", name, f"#{element.get('id')}", ":root" if name == "svg" else name}
        names.update(f".{each}" for each in element.get("class", "").split())
        matched = [each for selectors, rule in self._rules if selectors & names for each in rule]
        own = declarations_in(element.get("style", ""))
        declared = _variables([*matched, *own])
        variables = {**inherited, **declared} if declared else inherited
        is_text = is_text or name == "text"
        # Editors leave fonts named on text that they have turned into outlines.
        with_fonts = is_text or bool(len(element))
        for key, value in list(element.attrib.items()):
            if key != "style":
                mended = self._value(key, substituted(value, variables), with_fonts)
                element.set(key, self._grey(value) if mended is None else mended)
        differing = [
            (key, value)
            for key, value in dict(matched).items()
            if substituted(value, variables) != substituted(value, self._anywhere)
        ]
        if differing or own:
            stated = {key: element.attrib[key] for key in _COLOURED if key in element.attrib}
            element.set("style", self._written([*differing, *own], variables, with_fonts, stated))
        for child in element:
            self._mend(child, variables, is_text=is_text)

    def _written(
        self,
        declarations: Declarations,
        variables: Mapping[str, str],
        with_fonts: bool = True,
        fallbacks: Mapping[str, str] | None = None,
    ) -> str:
        """A colour that cannot be read gives way to one stated before it, as in a browser."""
        kept: dict[str, str] = {}
        for name, typed in declarations:
            if not name.startswith("--"):
                value, mark, rank = substituted(typed, variables).partition("!")
                mended = self._value(name, value.strip(), with_fonts)
                if mended is not None:
                    kept[name] = mended + mark + rank
                elif name not in kept and name not in (fallbacks or {}):
                    kept[name] = self._grey(value)
        return ";".join(f"{name}:{value}" for name, value in kept.items())

    def _value(self, name: str, value: str, with_fonts: bool) -> str | None:
        """None for a colour that cannot be read."""
        if with_fonts and self._has_text:
            if name == "font-family" and value != "inherit":
                return f"'{self._family_of(value)}'"
            if name == "font" and (match := _FONT_SHORTHAND.fullmatch(value)):
                return f"{match[1]}'{self._family_of(match[2])}'"
        if name not in _COLOURED or _is_drawable(value, self._svg):
            return value
        link = _LINK.fullmatch(value.strip())
        return self._stand_in(link[1], link[2]) if link else plain_colour(value)

    def _stand_in(self, name: str, fallback: str) -> str:
        """The plain colour for a fill that is missing, or that cannot be drawn."""
        if (fill := self._ids.get(name)) is None:
            if not fallback:
                self._warn(f"is filled with {quoted(name)}, which is not in the file", "left out")
            return plain_colour(fallback) or "none"
        colours = [parse_colour(each) for each in _colours_in(fill)] or [parse_colour(_GREY)]
        if kind := _UNDRAWN.get(_name(fill).lower()):
            self._warn(f"has a {kind}, which pnp cannot draw", "drawn in one plain colour")
        return hex_code(Colour(*(sum(each) / len(colours) for each in zip(*colours, strict=True))))

    def _grey(self, value: str) -> str:
        self._warn(f"has the colour {quoted(value)}, which pnp cannot read", "drawn in grey")
        return _GREY

    def _warn(self, fault: str, outcome: str) -> None:
        message = f"part of this SVG {fault}, so it is {outcome}; export the picture as PNG"
        self.warnings[message] = None


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _variables(declarations: Declarations) -> dict[str, str]:
    return {name: value for name, value in declarations if name.startswith("--")}


def _colours_in(fill: Element) -> Iterator[str]:
    for each in fill.iter():
        for name, value in (*each.attrib.items(), *declarations_in(each.get("style", ""))):
            if name in ("stop-color", "solid-color", "stroke"):
                colour = plain_colour(value)
                yield from [colour] if colour and colour.startswith("#") else []
