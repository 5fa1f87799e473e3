"""The properties of SVG elements, from attributes, style sheets and `style`."""

import re
from collections.abc import Iterator, Mapping

from pnp.layout.svg.css import without_comments
from pnp.layout.svg.document import Svg, Tag

Style = Mapping[str, str]


class NotVector(Exception):
    """The file uses something that shapes cannot show exactly."""


INHERITED = {
    **{"fill": "black", "fill-opacity": "1", "fill-rule": "nonzero", "clip-rule": "nonzero"},
    **{"stroke": "none", "stroke-opacity": "1", "stroke-width": "1", "stroke-dasharray": "none"},
    **{"stroke-linecap": "butt", "stroke-linejoin": "miter", "stroke-miterlimit": "4"},
    **{"stroke-dashoffset": "0", "paint-order": "normal", "visibility": "visible", "color": ""},
}
_OWN = ("opacity", "display", "clip-path", "stop-color", "stop-opacity", "overflow")
# These change the picture in ways that are not drawn here, unless they have a harmless value.
_UNSUPPORTED = (
    *("filter", "mask", "mask-image", "marker", "marker-start", "marker-mid", "marker-end"),
    *("mix-blend-mode", "vector-effect", "transform-origin", "transform-box", "clip"),
    *("background", "background-color", "systemLanguage", "requiredExtensions", "pathLength"),
)
_ONLY_AS_ATTRIBUTES = ("transform", "d", "x", "y", "r", "rx", "ry", "cx", "cy", "width", "height")
_MAX_RULES = 2000
_HARMLESS = ("none", "normal", "auto", "transparent", "")
_PROPERTIES = frozenset((*INHERITED, *_OWN, *_UNSUPPORTED))
_SELECTOR = re.compile(r"[.#]?[A-Za-z_][\w-]*")


class Styles:
    """Understands style sheets whose selectors are a lone tag, class or id, as editors write."""

    def __init__(self, svg: Svg) -> None:
        self._rules: dict[str, list[tuple[int, dict[str, str]]]] = {}
        self._known: dict[Tag, Style] = {}
        sheet = "".join(
            tag.text
            for tag in svg.tags
            if tag.name == "style" and tag.attributes.get("type", "text/css") == "text/css"
        )
        *rules, rest = without_comments(sheet).split("}")
        if rest.strip() or len(rules) > _MAX_RULES:
            raise NotVector
        for order, rule in enumerate(rules):
            selectors, _, body = rule.partition("{")
            for selector in map(str.strip, selectors.split(",")):
                if not _SELECTOR.fullmatch(selector):
                    raise NotVector
                self._rules.setdefault(selector, []).append((order, dict(_declarations(body))))

    def of(self, tag: Tag) -> Style:
        """What the tag itself says."""
        if tag not in self._known:
            given = tag.attributes
            style = {key: value.strip() for key, value in given.items() if key in _PROPERTIES}
            classes = [f".{name}" for name in given.get("class", "").split()]
            for selectors in ([tag.name], classes, [f"#{given.get('id')}"]):
                rules = dict(rule for each in selectors for rule in self._rules.get(each, ()))
                for order in sorted(rules):
                    style |= rules[order]
            style.update(_declarations(without_comments(given.get("style", ""))))
            if any(style.get(name, "") not in _HARMLESS for name in _UNSUPPORTED):
                raise NotVector
            if any(style.get(name) == "inherit" for name in _OWN):
                raise NotVector
            self._known[tag] = {key: value for key, value in style.items() if value != "inherit"}
        return self._known[tag]

    def under(self, parent: Style, tag: Tag) -> Style:
        return {**{name: parent[name] for name in INHERITED}, **self.of(tag)}

    def in_place(self, tag: Tag, start: Style) -> Style:
        """Its style where it stands in the file, as for a gradient's stop."""
        return self.under(self.in_place(tag.parent, start) if tag.parent else start, tag)


def _declarations(text: str) -> Iterator[tuple[str, str]]:
    for declaration in filter(str.strip, text.split(";")):
        name, _, value = map(str.strip, declaration.partition(":"))
        if "!" in value or "{" in declaration or name in _ONLY_AS_ATTRIBUTES:
            raise NotVector
        if name in _PROPERTIES:
            yield name, value
