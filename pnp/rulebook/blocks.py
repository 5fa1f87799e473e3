"""Markdown's blocks as page parts."""

import re
from collections.abc import Sequence
from dataclasses import replace

from markdown_it.tree import SyntaxTreeNode

from pnp.drawing.geometry import ellipse, rectangle
from pnp.drawing.items import Box, Shape
from pnp.errors import Problem
from pnp.layout.text.direction import levels_of
from pnp.layout.text.markup import escape, parse
from pnp.layout.text.style import CODE_FAMILY
from pnp.rulebook.figures import GUTTER, Figure, Figures
from pnp.rulebook.inline import markup_of, pictures_in
from pnp.rulebook.page_parts import (
    PAGE_BREAK,
    PagePart,
    chunks,
    gap,
    indented,
    kept,
    shifted,
    side_by_side,
)
from pnp.rulebook.page_setter import PageSetter
from pnp.rulebook.tables import Tables
from pnp.rulebook.theme import HAIRLINE

_PAGE_BREAKS = ("\\pagebreak", "\\newpage")
_TALLEST_PANEL = 0.45  # of the page; a taller call-out is cut
_WIDEST_ASIDE = 0.45  # of the page's width, for pictures beside text
_UNREAD = re.compile(r"!\[[^\[\]]*\]\([^()]*\)|</?(?:img|div|p|span|table|center|h\d|a)\b[^<>]*>")


class Blocks:
    def __init__(self, setter: PageSetter, figures: Figures, top_level: int) -> None:
        """`top_level` is the number of #s of the highest heading."""
        self._setter = setter
        self._theme = setter.theme
        self._figures = figures
        self._tables = Tables(setter, figures)
        self._top_level = top_level

    def parts(self, nodes: Sequence[SyntaxTreeNode], room: float) -> list[PagePart]:
        parts: list[PagePart] = []
        for node in nodes:
            is_tight = node.parent is not None and node.parent.type == "list_item"
            if parts:
                parts.append(gap(self._theme.gap * (0.4 if is_tight else 1)))
            parts += self._block(node, room)
        return parts

    def heading(
        self, markup: str, level: int, room: float, node: SyntaxTreeNode | None
    ) -> list[PagePart]:
        manuscript = self._setter.manuscript
        place = manuscript.place_of(node) if node else manuscript.header.place()
        style = self._theme.heading(level)
        lines = self._setter.lines(markup, room, style, place)
        if not lines:
            return []
        lines[0] = replace(lines[0], bookmark=(plain_text(markup), level))
        if level == 0:
            lines.append(
                PagePart(3, (Shape(rectangle(Box(0, 1.5, room, 0.9)), self._theme.accent),))
            )
        return [gap(style.size * (1.0 if level == 0 else 0.85)), *kept(lines)]

    def _block(self, node: SyntaxTreeNode, room: float) -> list[PagePart]:
        roomy = gap(1.5 * self._theme.gap)
        match node.type:
            case "heading":
                inline = node.children[0].children
                level = max(0, int(node.tag[1]) - self._top_level)
                figures = self._figures.read(pictures_in(inline), room)
                heading = self.heading(markup_of(inline), level, room, node)
                return heading + self._figures.rows(figures, room)
            case "paragraph":
                return self._paragraph(node, room)
            case "bullet_list" | "ordered_list":
                return self._list(node, room)
            case "blockquote":
                inside = self.parts(node.children, self._narrowed(room, 2.2))
                return [roomy, *self._panel(inside, room, is_call_out=True), roomy]
            case "table":
                return [roomy, *self._tables.parts(node, room), roomy]
            case "hr":
                rule = Shape(rectangle(Box(0, 0, room, 0.5)), HAIRLINE)
                return [roomy, PagePart(0.5, (rule,)), roomy]
        return self._code(node, room)

    def _narrowed(self, room: float, ems: float) -> float:
        return room - min(ems * self._theme.size, room / 5)

    def _paragraph(self, node: SyntaxTreeNode, room: float) -> list[PagePart]:
        inline = node.children[0]
        if inline.content.strip() in _PAGE_BREAKS:
            return [PAGE_BREAK]
        markup = markup_of(inline.children).strip()
        place = self._setter.manuscript.place_of(node)
        if unread := _UNREAD.search(re.sub("<code>.{0,200}?</code>", "", markup)):
            fix = (
                "put a target that has spaces in angle brackets, like ![](<my map.png>)"
                if unread[0][0] == "!"
                else "write it in Markdown, as HTML is not read"
            )
            message = f"`{unread[0][:60]}` is printed as typed; {fix}"
            self._setter.report([Problem(message, place, "warning")])
        if figures := self._figures.read(pictures_in(inline.children), room):
            around = gap(1.4 * self._theme.gap)
            if markup:
                return [around, *self._aside(figures, markup, node, room), around]
            return [around, *self._figures.rows(figures, room), around]
        lines = self._setter.lines(markup, room, self._theme.body, place)
        if markup.endswith(":") and node.next_sibling:  # it introduces what follows
            lines[-1:] = kept(lines[-1:])
        return lines

    def _aside(
        self, figures: Sequence[Figure], markup: str, node: SyntaxTreeNode, room: float
    ) -> list[PagePart]:
        """Pictures beside their paragraph's text: on the left if they come first."""
        wanted = sum(figure.width + GUTTER for figure in figures) - GUTTER
        is_sized = all(figure.is_sized for figure in figures)
        width = min(wanted, room * (0.7 if is_sized else _WIDEST_ASIDE))
        fitted = [replace(each, width=min(each.width, width)) for each in figures]
        pictures = self._figures.rows(fitted, width)
        text_width = self._narrowed(room - width, 1.3)
        place = self._setter.manuscript.place_of(node)
        text = self._setter.lines(markup, text_width, self._theme.body, place)
        if node.children[0].content.startswith("!["):
            columns = [(0.0, pictures), (room - text_width, text)]
        else:
            columns = [(0.0, text), (room - width, pictures)]
        return side_by_side(columns, self._theme.frame.height, centred=True)

    def _list(self, node: SyntaxTreeNode, room: float) -> list[PagePart]:
        theme = self._theme
        first = int(node.attrs.get("start", 1))
        digits = len(str(first + len(node.children) - 1)) if node.type == "ordered_list" else 1
        inner = self._narrowed(room, 1.1 + 0.5 * digits)
        indent = room - inner
        texts = (each.content for each in node.walk() if each.type == "inline")
        is_rtl = levels_of(next(texts, ""), self._setter.project.language)[0] == 1
        is_tight = all(
            child.hidden for item in node.children for child in item.children if child.tag == "p"
        )
        line = theme.body.line_height * theme.size
        parts: list[PagePart] = []
        for number, item in enumerate(node.children, first):
            body = indented(self.parts(item.children, inner), 0 if is_rtl else indent)
            body = body if any(part.items for part in body) else [PagePart(line)]
            box = Box(inner + 0.25 * indent if is_rtl else 0, 0, 0.75 * indent, line)
            if node.type == "ordered_list":
                style = replace(theme.body, weight=700, colour=theme.accent_ink, wrap=False)
                style = replace(style, align="left" if is_rtl else "right", min_size=1)
                marker = self._setter.label(f".{number}" if is_rtl else f"{number}.", box, style)
            else:
                side = 0.3 * theme.size
                dot = Box(
                    box.x + box.width / 2 - side / 2, (line - side) / 2 + side / 5, side, side
                )
                marker = (Shape(ellipse(dot), theme.accent_ink),)
            at = next(index for index, part in enumerate(body) if not part.is_gap)
            body[at] = replace(body[at], items=(*marker, *body[at].items))
            parts += (gap(theme.gap * (0.35 if is_tight else 0.8)), *body)
        return parts[1:]

    def _code(self, node: SyntaxTreeNode, room: float) -> list[PagePart]:
        style = replace(self._theme.body, font=CODE_FAMILY, size=0.8 * self._theme.size)
        text = escape(node.content.rstrip("\n").expandtabs(4))
        place = self._setter.manuscript.place_of(node)
        lines = self._setter.lines(
            text, self._narrowed(room, 2.2), replace(style, keywords=False), place
        )
        return self._panel(lines, room, is_call_out=False)

    def _panel(
        self, inside: Sequence[PagePart], room: float, *, is_call_out: bool
    ) -> list[PagePart]:
        theme = self._theme
        left, padding = 0.55 * (room - self._narrowed(room, 2.2)), 0.6 * theme.size
        parts: list[PagePart] = []
        for part in chunks(inside, _TALLEST_PANEL * theme.frame.height):
            box = Box(0, 0, room, part.height + 2 * padding)
            ground = [Shape(rectangle(box, (0, 3, 3, 0) if is_call_out else 3), theme.tint)]
            if is_call_out:
                ground.append(Shape(rectangle(box._replace(width=3)), theme.accent))
            items = (*ground, *shifted(part.items, left, padding))
            parts.append(PagePart(box.height, items, bookmark=part.bookmark))
        return parts


def plain_text(markup: str) -> str:
    """Without styles; icons are named only if there is nothing else."""
    spans = parse(markup)
    words = "".join(span.text for span in spans if not span.is_icon).split()
    return " ".join(words or [span.text for span in spans])
