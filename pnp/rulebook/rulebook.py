"""Makes a project's rulebook."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from markdown_it.tree import SyntaxTreeNode

from pnp.drawing.geometry import mapping, rectangle
from pnp.drawing.items import Box, Drawing, Group, Item, Shape
from pnp.errors import Place, Problem, raise_errors
from pnp.layout.text.markup import escape
from pnp.render.pdf import Pdf
from pnp.rulebook.blocks import Blocks, plain_text
from pnp.rulebook.figures import Figures
from pnp.rulebook.inline import markup_of, pictures_in
from pnp.rulebook.manuscript import Manuscript
from pnp.rulebook.page_parts import PAGE_BREAK, PagePart, gap, height_of, paginate, shifted
from pnp.rulebook.page_setter import PageSetter
from pnp.rulebook.theme import HAIRLINE, Theme
from pnp.rulebook.title import title_block
from pnp.source.model import Project


@dataclass(frozen=True, slots=True)
class Rulebook:
    pdf: bytes
    inputs: tuple[Path, ...]
    cards: tuple[str, ...]  # the keys of the cards that it shows
    problems: tuple[Problem, ...]  # warnings; errors are raised


@dataclass(frozen=True, slots=True)
class SetPage:
    items: tuple[Item, ...]
    bookmarks: tuple[tuple[str, int, float], ...]  # the title, level and height of each


@dataclass(frozen=True, slots=True)
class SetRulebook:
    title: str
    page: Box
    pages: tuple[SetPage, ...]
    inputs: tuple[Path, ...]
    cards: tuple[str, ...]
    problems: tuple[Problem, ...]


def make_rulebook(
    project: Project, drawing_of: Callable[[str], Drawing], credits: Sequence[str] = ()
) -> Rulebook:
    """`drawing_of` takes a card's key. `credits` are owed besides the project's own."""
    book = set_rulebook(project, drawing_of, credits)
    pdf = Pdf(book.title, project.designer)
    for page in book.pages:
        pdf.new_page(book.page.width, book.page.height)
        pdf.draw(page.items)
        for bookmark in page.bookmarks:
            pdf.bookmark(*bookmark)
    return Rulebook(pdf.finish(), book.inputs, book.cards, book.problems)


def set_rulebook(
    project: Project,
    drawing_of: Callable[[str], Drawing],
    credits: Sequence[str] = (),
    size: Box | None = None,
) -> SetRulebook:
    """On pages of that `size`, or else on the paper that the manuscript names."""
    assert project.rulebook, "only a project with a rulebook has one made"
    manuscript = Manuscript(project, project.rulebook, credits)
    setter = PageSetter(project, manuscript, drawing_of, size)
    figures = Figures(setter)
    theme = setter.theme
    heading, nodes = _split_title(manuscript.blocks)
    title = manuscript.front.title or heading or escape(project.title)
    levels = (int(node.tag[1]) for node in nodes if node.type == "heading")
    blocks = Blocks(setter, figures, min(levels, default=1))
    parts = [title_block(setter, figures, title), gap(2.2 * theme.gap)]
    parts += blocks.parts(nodes, theme.frame.width)
    parts += _credits(setter, blocks, nodes, credits)
    if (
        abs(theme.frame.height / Theme(manuscript.front).frame.height - 1) > 0.02
    ):  # the author's page breaks were for other pages
        parts = [part for part in parts if part is not PAGE_BREAK]
    pages = paginate(parts, theme.frame.height)
    footers = [_footer(setter, number, len(pages)) for number in range(1, len(pages) + 1)]
    for number, page in enumerate(pages, 1):
        if height_of(page) > theme.frame.height + theme.footer.height:
            message = f"page {number} overflows; shorten its longest caption or table header"
            setter.report([Problem(message, Place(manuscript.file), "warning")])
    raise_errors(setter.problems)

    set_pages = []
    for page, footer in zip(pages, footers, strict=True):
        items: list[Item] = []
        y, bookmarks = theme.frame.y, []
        for part in page:
            if part.bookmark:
                bookmarks.append((*part.bookmark, (y - theme.gap) * theme.zoom))
            items += shifted(part.items, theme.frame.x, y)
            y += part.height
        items += footer
        if size:
            items = [Group(tuple(items), mapping(theme.page, size))]
        set_pages.append(SetPage(tuple(items), tuple(bookmarks)))
    return SetRulebook(
        plain_text(title),
        size or theme.page,
        tuple(set_pages),
        tuple(dict.fromkeys(setter.inputs)),
        tuple(setter.drawings),
        tuple(dict.fromkeys(setter.problems)),
    )


def _split_title(nodes: Sequence[SyntaxTreeNode]) -> tuple[str, Sequence[SyntaxTreeNode]]:
    """A `# heading` at the very top is the title, if it is the only one of its level."""
    tops = [node for node in nodes if node.tag == "h1"]
    if len(tops) != 1 or tops[0] is not nodes[0] or pictures_in(tops):
        return "", nodes
    return markup_of(tops[0].children[0].children), nodes[1:]


def _credits(
    setter: PageSetter, blocks: Blocks, nodes: Sequence[SyntaxTreeNode], more: Sequence[str]
) -> list[PagePart]:
    """They join a last section of the same name, if the author wrote one."""
    owed = dict.fromkeys((*setter.project.credits, *more, *sorted(setter.credits)))
    if not owed:
        return []
    theme, name = setter.theme, setter.manuscript.front.credits_heading
    headings = [node.children[0].content for node in nodes if node.type == "heading"]
    parts: list[PagePart] = []
    if not headings or name.casefold() not in headings[-1].casefold():
        parts += blocks.heading(name, 0, theme.frame.width, None)
    parts.append(gap(theme.gap))
    style = replace(theme.small, keywords=False)
    for credit in owed:
        parts += setter.lines(
            escape(credit), theme.frame.width, style, Place(setter.manuscript.file)
        )
        parts.append(gap(0.3 * theme.gap))
    return parts


def _footer(setter: PageSetter, number: int, count: int) -> tuple[Item, ...]:
    box = setter.theme.footer
    style = replace(setter.theme.small, size=8.5, valign="bottom", wrap=False, keywords=False)
    name = escape(f"{setter.project.title}  {setter.project.version}")
    return (
        Shape(rectangle(Box(box.x, box.y, box.width, 0.4)), HAIRLINE),
        *setter.label(name, box._replace(width=0.85 * box.width), replace(style, min_size=3)),
        *setter.label(f"{number} / {count}", box, replace(style, align="right")),
    )
